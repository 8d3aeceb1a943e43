"""From rows to a rectangle: which blanks are floor, and which are a margin or an empty line."""

import re
from collections.abc import Collection, Container
from itertools import chain, groupby, pairwise
from operator import methodcaller

from ratmaze.errors import MazeError
from ratmaze.formats.alphabets import FLOORS, MARKS, WALLS, lacks_floor
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.table import Table, table_of
from ratmaze.formats.text.dialects import PACKED, Dialect
from ratmaze.formats.text.lines import Lines
from ratmaze.limits import check_size
from ratmaze.phrases import counted

_NOT_WALL = {" ", *MARKS, *map(str.lower, MARKS)}


def rectangle(body: Lines, dialect: Dialect, declared: Collection[str], sized: bool, notes: list[str]) -> Table:
    """`sized` says that the text states how many rows there are, so that they are surely one grid."""
    names, symbols = dialect.shorthand.names, symbols_in(body.texts)
    if dots := [symbol for symbol in symbols if names.get(symbol, symbol) in ("...", "..", "…")]:
        raise elided(body.where(lambda row: dots[0] in row).numbers[0])
    if not "".join(symbols).strip():
        raise MazeError("there is no maze: every cell is empty")
    is_sheet = dialect.between != PACKED
    if _has_blank_floor(body.texts, symbols, is_sheet, declared):
        body = _with_blank_floor(body, symbols, is_sheet, notes)
    else:
        body = _without_empty_lines(Lines([row.strip(" ") for row in body.texts], body.numbers), sized, notes)
        check_widths([*map(len, body.texts)], body)
    return table_of(body.texts, names, body.numbers)


def elided(number: int) -> MazeError:
    return MazeError(f"line {number} has '...' where the printout left cells out: save it all, as with numpy.savetxt")


def check_widths(widths: list[int], lines: Lines) -> None:
    if len({*widths}) < 2:
        return
    usual = sorted(widths)[len(widths) // 2]
    odd, even = next(row for row, width in enumerate(widths) if width != usual), widths.index(usual)
    one, other = (f"line {lines.numbers[row]}" for row in (odd, even))
    if one == other:
        one, other = f"row {odd}, on {one},", f"row {even}"
    raise MazeError(f"{one} has {counted(widths[odd], 'cell')}, but {other} has {usual:,}")


def _has_blank_floor(rows: list[str], symbols: list[str], is_sheet: bool, declared: Collection[str]) -> bool:
    """Whether blanks are cells: they are among the others, or nothing else can be the floor."""
    if lacks_floor(symbols, rows) or (" " in symbols and {*symbols} <= {*_NOT_WALL, *declared}):
        return True
    if " " not in symbols:
        return False
    if not is_sheet:  # blanks within a row, or that fill rows out to one width
        widths = [len({*map(len, filter(None, texts))}) for texts in (rows, map(str.strip, rows))]
        return widths[0] == 1 < widths[1] or any(" " in row.strip() for row in rows)
    if {*symbols} == {"1", " "} and any(" " in row[:-1] for row in rows):  # the 1s may be the walls
        return True
    cropped = _cropped(rows)
    width = max(map(len, cropped))
    return any(crop and " " in crop.ljust(min(width, len(row))) for row, crop in zip(rows, cropped, strict=True))


def _cropped(rows: list[str]) -> list[str]:
    indent = min(len(row) - len(row.lstrip(" ")) for row in rows if row.strip(" "))
    return [row[indent:].rstrip(" ") for row in rows]


def _without_empty_lines(body: Lines, sized: bool, notes: list[str], but: Container[int] = ()) -> Lines:
    """Empty lines between rows are skipped, unless they may part two grids."""
    if all(body.texts):
        return body
    kept = [index for index, row in enumerate(body.texts) if row or index in but]
    groups = [[index for _, index in run] for _, run in groupby(enumerate(kept), lambda pair: pair[1] - pair[0])]
    grids = [group for group in groups if len(group) > 1]
    if len(grids) > 1 and not sized and not _is_one_walled_maze([body.only(group).texts for group in groups]):
        number = body.numbers[grids[1][0]]
        raise MazeError(f"a second maze seems to begin on line {number}: keep one, or remove the empty line above it")
    if len(groups) > 1:
        notes.append(f"skipped the empty lines between rows, from line {body.numbers[groups[0][-1] + 1]}")
    return body.only(kept)


def _is_one_walled_maze(groups: list[list[str]]) -> bool:
    """Whether one outer wall goes round all the groups, and they do not meet wall to wall."""
    rows = [*chain(*groups)]
    wall, width = rows[0][:1], len(rows[0])
    meetings = [above[-1] + below[0] for above, below in pairwise(groups)]
    if min(len(rows), width) < 5 or not all(rows) or {rows[0][-1], rows[-1][0], rows[-1][-1]} != {wall}:
        return False
    border = _border(rows, width)
    return len(border) - border.count(wall) <= 2 and all(8 * both.count(wall) < 7 * len(both) for both in meetings)


def _with_blank_floor(body: Lines, symbols: list[str], is_sheet: bool, notes: list[str]) -> Lines:
    """Blanks round a drawing that has an outer wall are its margin. With no such wall they are floor, and stay."""
    texts = body.texts if is_sheet else _with_marks_inside(body.texts, symbols, notes)
    rows = _cropped(texts)
    inked = [*filter(None, rows)]
    check_size(len(inked), width := max(map(len, inked)))
    if not is_sheet and len(symbols) < 4 and len({*map(len, texts)}) > 1:
        _refuse_sticking_out(rows, inked, body)
    if _is_framed(inked, width) and (not is_sheet or min(len(inked), width) >= 5):
        body = _without_empty_lines(Lines(rows, body.numbers), False, notes, but=_floor_rows(texts, rows, width))
    else:
        is_indented = not is_sheet and all(text.startswith("  ") and text.strip() for text in texts if text)
        is_margin = is_indented and len(inked) > 2 and _is_mostly_inked(inked, width)
        body = _with_blank_edges(Lines(rows if is_margin else texts, body.numbers), notes)
    width = max(map(len, body.texts))
    if short := body.where(lambda row: len(row) < width).numbers:
        notes.append(f"padded {counted(len(short), 'short row')} with floor, from line {short[0]}")
    return body


def _refuse_sticking_out(rows: list[str], inked: list[str], body: Lines) -> None:
    """A few rows may go past an outer wall. To pad the rest would hide that wall, and so the gaps in it."""
    usual = sorted(map(len, inked))[len(inked) // 2]
    if len(inked) > 3 and _is_framed([row[:usual] for row in inked], usual):
        check_widths([max(len(row), usual) for row in rows], body)


def _with_blank_edges(body: Lines, notes: list[str]) -> Lines:
    """A drawing with no outer wall. Blanks at its edges are floor if they are written out, and on most rows."""
    if len(body.texts) > 3 and not any(body.texts[1::2]):  # double spaced
        body = _without_empty_lines(body, True, notes)
    lengths = sorted(len(row) for row in body.texts if row)
    width = max(lengths[(len(lengths) - 1) // 2], *(len(row.rstrip(" ")) for row in body.texts))
    kept = [index for index, row in enumerate(body.texts) if row.strip(" ") or len(row) >= width]
    body = Lines([row[:width] for row in body.texts], body.numbers).cut(kept[0], kept[-1] + 1)
    if lengths[0] >= width:  # no editor has stripped these rows, so an empty line is no row of floor
        return _without_empty_lines(body, False, notes) if len(body.texts) > 3 else body
    return body


def _floor_rows(texts: list[str], rows: list[str], width: int) -> set[int]:
    """The blank rows inside an outer wall that are corridors from side to side."""
    inked = [index for index, row in enumerate(rows) if row]
    blank = [index for index in range(inked[0], inked[-1]) if not rows[index]]
    if len(blank) == 1:  # an editor may have stripped its spaces: it counts if the maze has no other gap or mark
        drawn = [rows[index].ljust(width) for index in inked]
        cut = rows[blank[0] - 1] == rows[blank[0] + 1] == rows[inked[0]]  # as between two mazes
        if " " not in _border(drawn, width) and len(symbols_in(drawn)) < 3 and not cut:
            return {*blank}
    return {index for index in blank if len(texts[index]) == len(texts[inked[0]]) >= width}


def _border(rows: list[str], width: int) -> str:
    """The outermost cells. A drawing such as "# # #" has cells in every other column only."""
    top, bottom = rows[0].ljust(width), rows[-1].ljust(width)
    step = 1 if (top[1::2] + bottom[1::2]).strip() else 2
    return top[::step] + bottom[::step] + "".join(row[0] + (row[width - 1 :] or " ") for row in rows[1:-1])


def _is_framed(rows: list[str], width: int) -> bool:
    """Whether three quarters of the border are wall, or all of it is wall and marks."""
    border = _border(rows, width)
    is_walled = " " not in border or 4 * sum(map(border.count, _NOT_WALL.intersection(border))) <= len(border)
    return min(len(rows), width) > 2 and is_walled


def _is_mostly_inked(rows: list[str], width: int) -> bool:
    return 4 * (border := _border(rows, width)).count(" ") <= len(border)


def _with_marks_inside(rows: list[str], symbols: list[str], notes: list[str]) -> list[str]:
    """The rows with nothing outside their outer wall, since padding would turn the outside into floor.

    A first row that lost its indent gets it back, a mark outside moves into the gap beside it, and arrows outside
    are dropped. If anything else is outside, the rows stay as they are.
    """
    wall = next((symbol for symbol in symbols if symbol.upper() in WALLS), "#")
    walled = [index for index, row in enumerate(rows) if wall in row]
    if len(walled) < 3:
        return rows
    top, bottom, below = walled[0], walled[-1], [rows[index] for index in walled[1:]]
    left, right = min(map(methodcaller("find", wall), below)), max(map(methodcaller("rfind", wall), below)) + 1
    if (left, len(walled), max(map(len, rows))) == (0, len(rows), right):
        return rows  # nothing is outside
    mended, said = [*rows], []
    if left and len(rows[top].rstrip()) == right - left and rows[top][0] == wall:
        mended[top] = " " * left + rows[top]
        said.append("the first row has lost its indent, and is read in line with the rest")
    box = _moved_inside(mended, range(top, bottom + 1), range(left, right), said)
    if not (said and box and _is_boxed([row.rstrip(" ") for row in box], right - left, wall)):
        return rows
    notes += dict.fromkeys(said)
    return [""] * top + box + [""] * (len(rows) - 1 - bottom)


def _moved_inside(texts: list[str], rows: range, cols: range, said: list[str]) -> list[str] | None:
    """The box of these rows and columns. None if anything is outside but arrows, and marks that are near a gap."""
    box = [texts[row][cols.start : cols.stop].ljust(len(cols)) for row in rows]
    for row, text in enumerate(texts):
        outside = text[: cols.start] + " " * len(cols) + text[cols.stop :] if row in rows else text
        said += ["skipped the arrows outside the wall"] * bool(re.search(r"[<>^v→←↓↑]", outside))
        for found in re.finditer(r"[^ <>^v→←↓↑=-]", outside):
            down, across = row - rows.start, found.start() - cols.start
            near, col = min(max(down, 0), len(rows) - 1), min(max(across, 0), len(cols) - 1)
            if (
                found[0].upper() not in MARKS
                or box[near][col] not in FLOORS
                or abs(down - near) + abs(across - col) > 3
            ):
                return None
            box[near] = box[near][:col] + found[0] + box[near][col + 1 :]
            said.append(f"the {found[0]!r} outside the wall is read as in the gap beside it")
    return box


def _is_boxed(rows: list[str], width: int, wall: str) -> bool:
    corners = [row[:1] + row[width - 1 :] for row in (rows[0], rows[-1])]
    return corners == [wall * 2] * 2 and all(rows) and _is_mostly_inked(rows, width)
