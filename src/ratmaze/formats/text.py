"""From text to a maze, in steps: split it into lines, find the grid among them, and read its symbols and ends."""

import re
from dataclasses import replace

from ratmaze.decoding import NOT_TEXT
from ratmaze.errors import MazeError, TooLargeError
from ratmaze.formats import cells
from ratmaze.formats.alphabets import interpret, wall_names
from ratmaze.formats.body import Body, find_body
from ratmaze.formats.ends import BOTH_ENDS, stated_kind
from ratmaze.formats.posts import read_posts
from ratmaze.formats.remarks import (
    after_size,
    check_stated,
    note_skipped,
    numbers_in,
    refuse_sides,
    remarks_in,
    sizes_in,
)
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.source import Options, SeveralGoals, Source, symbols_of
from ratmaze.formats.table import REACH, Lines, Table, is_blank
from ratmaze.formats.thin import thin_table
from ratmaze.formats.thin_walled import block_of, note_blocks
from ratmaze.formats.trim import trimmed
from ratmaze.limits import MAX_CELLS
from ratmaze.rules import make_rules

# The last line of a text whose cells cannot show its ends. See write.py.
_CELL = r"\((\d{1,9}), (\d{1,9})\)"
_CAPTION = (
    rf"(?:# )?(?P<ends>start {_CELL}, goals?(?: {_CELL})++)"
    r"(?:, moves (?P<moves>[\w,]+?))?(?:, wall (?P<wall>\S))?(?P<rooms>, in rooms)?"
)
_PAIR = re.compile(r"\s*+\(?[0-9]{1,9}[ ,]++[0-9]{1,9}\)?\s*+")
# No-break and full-width characters, curled quotes, and characters that cannot be seen.
_PLAINER = {0xA0: " ", 0x3000: " ", 0xFE0F: "", 0x200B: "", 0xFEFF: "", 0x201C: '"', 0x201D: '"'}
_PLAINER |= {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}


def lines_of(text: str) -> list[str]:
    if re.search("[\0-\x08\x0e-\x19]", text[:4096]):
        raise MazeError(NOT_TEXT)
    if len(text) > MAX_CELLS and max(map(text.count, "\r\n")) > MAX_CELLS + REACH:
        raise TooLargeError("the text has more lines than a maze may have cells, 2^28")
    if "\x1b" in text:  # a terminal's colours
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    if not text.isascii():
        for symbol in symbols_in([text]):
            if ord(symbol) in _PLAINER:
                text = text.replace(symbol, _PLAINER[ord(symbol)])
    text = (text.replace("\f", "") if "\f" in text else text).removesuffix("\x1a")
    return text.splitlines() if "\r" in text else text.split("\n")


def read_lines(lines: list[str], options: Options, counted: bool = False) -> Source:
    """The maze in these lines.

    `counted` says that a size or an end is stated elsewhere, as in a record. Its numbers count characters, so "##"
    must then stay two cells.
    """
    found = _caption_in(lines)
    if not found:
        return _read_body(lines, options, counted)
    last, caption = found
    cells = [(int(row), int(col)) for row, col in re.findall(_CELL, caption["ends"])]
    start, *goals = map(block_of, cells) if caption["rooms"] and options.rooms is False else cells
    stated = Options(caption["wall"], start, SeveralGoals([], goals) if len(goals) > 1 else goals[0])
    below = ["", *lines[last + 1 :]] if any(map(str.strip, lines[last + 1 :])) else []
    source = _read_body(lines[:last] + below, options.over(stated), True)
    return with_moves(source, caption["moves"] or "4")


def _caption_in(lines: list[str]) -> tuple[int, re.Match[str]] | None:
    """The line in which ratmaze states a drawing's ends, and its index. Closing remarks or a fence may follow it."""
    last = len(lines) - 1
    while last > 0 and not lines[last].strip():
        last -= 1
    for index in range(last, max(last - 6, 0), -1):
        caption = re.fullmatch(_CAPTION, lines[index].strip()) if "start (" in lines[index][:20] else None
        if caption and (caption["moves"] or caption["rooms"] or "goals" in caption["ends"]):
            return index, caption  # a bare start and goal are read as any other remark
    return None


def with_moves(source: Source, moves: str) -> Source:
    make_rules(moves)
    return replace(source, kind=stated_kind(source.maze, moves), moves=moves)


def _read_body(lines: list[str], options: Options, counted: bool) -> Source:
    notes: list[str] = []
    declared = declared_symbols(options)
    posted = read_posts(lines) if options.wall is None else None
    rows, size, around = posted[0] if posted else body_of(lines, declared, notes)
    refuse_sides(around)
    note_skipped(around, notes)
    thin = posted[1] if posted else thin_table(rows, declared, notes) if options.wall is None else None
    table = thin or cells.tabulate(rows, declared, notes)
    note_blocks(table, options, notes)
    if sized := bool(size.texts):
        table = _folded(table, numbers_in(size)[0])
        shape = len(table.rows), table.width
        if thin and sorted(numbers_in(size)[0]) != sorted(shape):
            shape = shape[0] // 2, shape[1] // 2
        size = after_size(size, *shape, notes)
        note_skipped(size, notes)
    elif len(pairs := [index for index, text in enumerate(around.texts) if _PAIR.fullmatch(text)]) == 2:
        size = around.only(pairs)
    name = re.match(r".{0,60}?[=:]\s*[\[{]", lines[rows.numbers[0] - 1][:REACH])  # that a program gives the grid
    said = remarks_in("\n".join(around.texts) + (f"\n{name[0]}" if name else ""), _commented(lines, rows))
    sizes = sizes_in(around)
    counted |= bool(sized or size.texts or sizes or said.start or said.goal)
    if not (counted or thin) and table.rows[0] in rows.texts[0]:  # nothing parts the cells
        table = cells.halved(table, notes)
    source = interpret(table, options, notes, said)
    check_stated(sizes, (len(table.rows), table.width))
    if size.texts and source.kind != "marked" and None in (options.start, options.goal):
        ends = [*source.maze.start, *source.maze.goal]
        if [number for line in numbers_in(size) for number in line] not in (ends, [number + 1 for number in ends]):
            raise size.misfit(0, "; these numbers may be the ends, which count from 0", BOTH_ENDS)
    return source


def _commented(lines: list[str], rows: Lines) -> str:
    """The parts of the grid's own lines that may hold a comment, such as "1 0 1  # 1 = wall"."""
    own = lines[rows.numbers[0] - 1 : rows.numbers[-1]]
    parts = [part for line in own[:50] + own[50:][-50:] for part in (line[:REACH], line[REACH:][-REACH:])]
    return "\n".join(part for part in parts if part.lower() != part.upper() and re.search("[#%/<←-]", part))


def declared_symbols(options: Options) -> list[str]:
    """The symbols that the user named as walls or ends."""
    return wall_names(options.wall) + symbols_of(options.start) + symbols_of(options.goal)


def body_of(texts: list[str], declared: list[str], notes: list[str]) -> Body:
    """The grid's rows, free of brackets, labels and ruling, and the lines round them."""
    lines = Lines(texts, range(1, len(texts) + 1))
    if _is_only_rows(whole := lines if texts and texts[-1] else lines.cut(0, -1)):
        return Body(whole, lines.cut(0, 0), lines.cut(0, 0))
    lines = trimmed(_without_answer(lines, notes), declared, notes)
    heads = [text[:REACH] for text in lines.texts[:REACH] if not re.fullmatch(_CAPTION, text[:REACH])]
    if re.search(r"[{[(\"'`]", "".join(heads)):
        from ratmaze.formats.literals import literal_body

        if body := literal_body(lines, declared):
            return body
    body = find_body(lines, declared)
    if len(body.rows.texts) > 1:
        return body
    line = body.rows.texts[0]  # rows may share a line: "1 0; 1 1" or "10 / 11"
    endings = [r"\n", *["/"] * ("/" not in declared), *[";"] * bool(re.search(r"\w[ ,]+\w", line[:REACH]))]
    ending = next((ending for ending in endings if ending in line), None)
    rows = [row if ending == r"\n" else row.strip() for row in line.split(ending)] if ending else [line]
    return body._replace(rows=Lines(rows, [body.rows.numbers[0]] * len(rows)))


def _is_only_rows(lines: Lines) -> bool:
    """The short cut for a clean file: a rectangle of the commonest symbols has nothing round it to look for."""
    sample = lines.texts[:REACH] + lines.texts[REACH:][-REACH:]
    if len(sample) < 2 or len({*map(len, sample)}) > 1 or is_blank(sample[0]) or is_blank(sample[-1]):
        return False
    symbols = {*symbols_in([text[:REACH] for text in sample])}
    return symbols <= {*"01 ,"} or symbols <= {*"#.SG"}


def _without_answer(lines: Lines, notes: list[str]) -> Lines:
    """A judge's sample has an input and then an output, which may look like a maze too."""
    asked = False
    for index, text in enumerate(lines.texts[:REACH]):
        heading = text[:30].lower().lstrip("#* ").removeprefix("sample ").removeprefix("expected ")
        if asked and heading.startswith("output"):
            notes.append(f"skipped the sample's output, from line {index + 1}")
            return lines.cut(0, index)
        asked |= heading.startswith("input")
    return lines


def _folded(table: Table, size: list[int]) -> Table:
    """A single row that holds all the cells of a grid of this size, cut into its rows."""
    if len(table.rows) > 1 or not table.numbers or table.width != size[0] * size[-1] or size[0] < 2:
        return table
    rows = [table.rows[0][first : first + size[-1]] for first in range(0, table.width, size[-1])]
    return table._replace(rows=rows, width=size[-1], numbers=[table.numbers[0]] * len(rows))
