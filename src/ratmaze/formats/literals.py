"""The rows of a grid that is written as a literal of some programming language. Nothing is evaluated.

A *row* is a string, or brackets round plain values. Rows in the same brackets make a grid; brackets round a single
row, as in `list("#.#")`, pass it on. One pass with a stack finds every grid, whatever the language.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ratmaze.errors import MazeError
from ratmaze.formats.body import REACH, is_wordy
from ratmaze.formats.cells import elided
from ratmaze.formats.table import Lines

_STRING = r"""(?:"[^"\n]*+"|'[^'\n]*+')"""
_TOKEN = re.compile(
    rf"""(?P<size>(?<=\w)(?:\[[\w ,]{{0,20}}+\])++(?![,;]?\s*[\[\]]))
    |(?P<plain>[\[{{(][^][{{}}()"'/\n]*+[\]}})])
    |(?P<open>[\[{{(])|(?P<close>[\]}})])
    |(?P<long>\"\"\"[^"]*+\"\"\"|'''[^']*+'''|`[^`]++`(?!`))
    |(?P<string>{_STRING})
    |(?P<comment>(?://|[\#%]|--[ ])[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))
    |(?P<text>[^][{{}}()"'`/\#%-]++|.)""",
    re.VERBOSE,
)
_CELL = re.compile(rf"""{_STRING}|[^\s,"']++""")
_STRAY = re.compile(r"(?<![\w.])\d|\w\s*,")  # between rows, a value that belongs to none


@dataclass(slots=True)
class _Group:
    """What one pair of brackets holds so far."""

    line: int
    bracket: str
    parts: list[tuple[int, str]] = field(default_factory=list)  # text and strings, each with its line
    rows: list[tuple[int, str, str]] = field(default_factory=list)  # line, bracket and cells
    nested: bool = False  # it holds a grid, so it is no row


def literal_rows(lines: list[str], notes: list[str]) -> Lines | None:
    """The rows of the one grid among the brackets and strings of a text, or None if the maze is not there."""
    if not any(sign in line for line in lines for sign in "[{(\"'`"):
        return None
    found = [(grid, fault) for grid, fault in _grids("\n".join(lines)) if _is_gridlike(grid)]
    if not found:
        return None
    # Next to the maze, a program often has a list of steps, which is two wide, and a grid of zeros.
    found.sort(
        key=lambda pair: (_width(pair[0]) > 2, len(pair[0].texts) > 1, _has_variety(pair[0]), _bulk(pair[0])),
        reverse=True,
    )
    best, fault = found[0]
    first, last = best.numbers[0], best.numbers[-1]
    outside = [index for index in (*range(first - 1), *range(last, len(lines))) if _is_bare(lines[index])]
    if sum(len(lines[index]) for index in outside) > _bulk(best) / 2:
        return None  # the brackets are in a title
    text = Lines(lines, range(1, len(lines) + 1))
    if fault:
        raise fault
    for index in outside:
        if len(re.findall("[01]", lines[index])) >= max(_width(best), 3):
            raise text.misfit(index, ", for it is outside the brackets")
    for other, _ in found[1:]:
        if len(other.texts) > 1 and _has_variety(other) and (_width(other) > 2 or _width(best) <= 2):
            one, two = sorted([first, other.numbers[0]])
            raise MazeError(f"there is more than one grid, on line {one} and on line {two}: keep only the maze")
    rest = [index for index in (*range(first - 1), *range(last, len(lines))) if re.search(r"\w", lines[index])]
    if len(best.texts) == 1 and (rest or len(found) > 1 or re.search(r"\w\[\d|=\s*\d|\*\s*\d", lines[first - 1])):
        raise text.misfit(min([*rest, first - 1]), "; a grid needs brackets round each row, or a line for each")
    if rest:
        notes.append(f"read the grid on lines {first} to {last}, and skipped the text round it")
    return best


def _is_bare(line: str) -> bool:
    """Whether a line looks like a row with no brackets or quotes."""
    return len(line.strip()) > 1 and not re.search(r"""[][{}()"'`=:/]""", line) and not is_wordy(line)


def _is_gridlike(grid: Lines) -> bool:
    sample = grid.texts[:20]
    return any(map(str.strip, sample)) and 2 * sum(map(is_wordy, sample)) <= len(sample)


def _width(grid: Lines) -> int:
    row = grid.texts[0][:REACH]
    return len(cells) if len(cells := _CELL.findall(row)) > 1 else len(row)


def _bulk(grid: Lines) -> int:
    return sum(map(len, grid.texts))


def _has_variety(grid: Lines) -> bool:
    return len(set(grid.texts)) > 1 or len(set(_CELL.findall(grid.texts[0][:REACH]))) > 1


def _grids(text: str) -> Iterator[tuple[Lines, MazeError | None]]:
    """Each grid, with the reason to refuse it, if any, should it be the maze."""
    stack, line = [_Group(1, "")], 1
    for token in _TOKEN.finditer(text):
        kind, word, group = token.lastgroup, token[0], stack[-1]
        if kind == "plain":
            if ";" in word or len(word) <= REACH:
                yield from _close(_Group(line, word[0], [(line, word[1:-1])]), group)
            else:
                group.rows.append((line, word[0], word[1:-1]))
        elif kind == "open":
            if len(stack) > REACH:
                raise MazeError(f"line {line} does not fit a grid maze: its brackets are nested too deeply")
            stack.append(_Group(line, word))
        elif kind == "close" and len(stack) > 1:
            yield from _close(stack.pop(), stack[-1])
        elif kind == "long":
            rows = word.strip(word[0]).removeprefix("\\").split("\n")
            kept = [index for index, row in enumerate(rows) if row.strip()]
            if len(kept) > 1:
                yield Lines(rows, range(line, line + len(rows))).cut(kept[0], kept[-1] + 1), None
        elif kind in ("string", "text"):
            group.parts.append((line, word))
        line += word.count("\n")
    if len(stack) > 1:
        unclosed = MazeError(f"the bracket on line {stack[-1].line} is never closed: the text may have been cut short")
        yield from ((_lines(group.rows), unclosed) for group in stack if group.rows)
        return
    top = stack[0]
    for bracket in "[{(":
        if alike := [row for row in top.rows if row[1] == bracket]:
            yield _lines(alike), None
    strings = _strings(top.parts)
    stacked = len({line for line, _, _ in strings}) == len(strings) > 1 or any("\\n" in part for _, part in top.parts)
    loose = "".join(part for _, part in top.parts if not _is_string(part))
    if strings and stacked and not re.search(r"^\d|,\s*\d", loose):
        yield _lines(strings), None


def _close(group: _Group, parent: _Group) -> Iterator[tuple[Lines, MazeError | None]]:
    """Hand a group to its parent as a row, or yield it as a grid."""
    rows, strings = group.rows, _strings(group.parts)
    loose = "".join(part for _, part in group.parts if not _is_string(part))
    if not rows and (
        not strings or all(len(cell) == 1 or (cell[:1].isdigit() and "." in cell) for _, _, cell in strings)
    ):
        body = "".join(part for _, part in group.parts)
        if not body.strip() or group.nested:
            parent.nested |= group.nested
            return
        parent.rows.append((group.line, group.bracket, _cells(body)))
        # On its own, a flat list whose rows end in semicolons or at the ends of lines is a grid too.
        pieces = [
            (group.line + down, "", _cells(piece))
            for down, row in enumerate(body.split("\n"))
            for piece in row.split(";")
        ]
        if len(pieces := [piece for piece in pieces if piece[2]]) > 1:
            parent.rows[-1] = (group.line, group.bracket, "\n".join(cells for _, _, cells in pieces))
        return
    if strings and all(is_wordy(row) for _, _, row in rows):
        rows = strings
    elif strings and not any(is_wordy(row) for _, _, row in strings) and ":" not in loose:
        rows = sorted(rows + strings, key=lambda row: row[0])
    if len(rows) == 1:
        parent.rows.append((rows[0][0], group.bracket, rows[0][2]))
        return
    parent.nested = True
    between = [(line, part) for line, part in group.parts if not _is_string(part) and line <= rows[-1][0] + 1]
    fault = None
    for line, part in between:
        if dots := re.search(r"\.\.\.|…", part):
            fault = fault or elided(line + part.count("\n", 0, dots.start()))
        elif (stray := _STRAY.search(part)) and "=" not in loose:
            line += part.count("\n", 0, stray.start())
            fault = fault or MazeError(f"line {line} does not fit a grid maze: it has a value outside any row")
    yield _lines(rows), fault


def _is_string(part: str) -> bool:
    return len(part) > 1 and part[0] in "\"'"


def _strings(parts: list[tuple[int, str]]) -> list[tuple[int, str, str]]:
    texts = [(line, part[1:-1].replace("\\r", "").removesuffix("\\n")) for line, part in parts if _is_string(part)]
    return [(line, '"', row) for line, text in texts for row in text.split("\\n") if row]


def _cells(body: str) -> str:
    if '"' not in body and "'" not in body:
        return body.strip(" \t\n,")
    return ",".join(cell[1:-1] if _is_string(cell) else cell for cell in _CELL.findall(body))


def _lines(rows: list[tuple[int, str, str]]) -> Lines:
    if len(rows) == 1:
        texts = rows[0][2].split("\n")
        return Lines(texts, range(rows[0][0], rows[0][0] + len(texts)))
    # Among others, a row that runs over several lines is still one row.
    return Lines(
        [cells.replace("\n", ", " if "," in cells else " ") for _, _, cells in rows], [line for line, _, _ in rows]
    )
