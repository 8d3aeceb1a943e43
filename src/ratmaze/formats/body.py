"""Which lines of a text are the grid, and which are titles, sizes, headers and indexes around it.

Dropping a row is far worse than refusing a title, so a line goes only if it is plainly something else, and every
line that goes is named in the notes. Whatever is left must fit the grid.
"""

import re
from collections import Counter
from itertools import groupby
from string import ascii_uppercase

from ratmaze.errors import MazeError, quote
from ratmaze.formats.alphabets import FLOORS, MARKS, WALLS
from ratmaze.formats.table import Lines

FILLER = " \t,;"  # a line of these alone is an empty row
REACH = 200  # only this many lines at each end can be titles, and this many characters decide
_TRUTH = re.compile("true|false|nan|inf", re.IGNORECASE)
_FIELD = re.compile(r"""[^\s,;|"']+""")
_RULE = re.compile(
    r"""([-=~_*`"'])\1\1+;?|["'`];?|[\d\s:./-]*\d{4}[-/.]\d\d[-/.]\d\d[\d\s:]*|\d\d?[-/.]\d\d?[-/.]\d{4}"""
)
_SIZE = re.compile(r"(?:[a-z]+ ?[=:] ?)?(\d{1,9})(?:(?: ?[,;x×] ?|\s+)(?:[a-z]+ ?[=:] ?)?(\d{1,9}))?", re.IGNORECASE)


def is_wordy(line: str) -> bool:
    """Whether a line has more kinds of letter than a row of walls, floor and marks would."""
    letters = {letter for letter in set(_TRUTH.sub("", line.strip()[:REACH]).upper()) if letter.isalpha()}
    return len(letters) > 2 and not (letters <= MARKS | WALLS | FLOORS and len(letters - {"X", "O", "W"}) <= 2)


def fields(line: str) -> list[str]:
    return _FIELD.findall(line)


def is_blank(line: str) -> bool:
    return not line.lstrip(FILLER)


def find_body(lines: Lines, notes: list[str], words_are_cells: bool) -> Lines:
    """The lines from the grid's first row to its last, with any size line or header."""
    texts = lines.texts
    filled = [index for index, text in enumerate(texts) if not is_blank(text)]
    if not filled:
        raise MazeError("there is no maze: the text is empty")
    sample = filled if len(filled) <= 2 * REACH else filled[:REACH] + filled[-REACH:]
    runs = [[*run] for wordy, run in groupby((texts[index] for index in sample), is_wordy) if not wordy]
    if not runs and not words_are_cells:
        raise lines.misfit(filled[0], "; if its letters or words are cells, name the walls with --wall")
    core = max(runs, key=lambda run: sum(map(len, run))) if runs else [texts[index] for index in sample]
    grid = _Likeness(core)
    first, last = 0, len(filled) - 1
    while first < last and grid.is_title(texts[filled[first]]):
        first += 1
    while first < last and grid.is_title(texts[filled[last]]):
        last -= 1
    skipped = filled[:first] + filled[last + 1 :]
    if len(skipped) > (last + 1 - first) ** 2:  # prose, in which a line happens to look like a row
        raise lines.misfit(skipped[0])
    top, bottom = filled[first], filled[last] + 1
    if (
        first
        and len(fields(texts[filled[first - 1]])) >= grid.width > 1
        and _index_start(texts[top:bottom]) is not None
    ):
        lines = _without_index(lines, top, bottom, notes)  # the last title was a header
    note_skipped(lines.only(skipped), notes)
    # A row of spaces or of empty fields may be floor: the table decides.
    while top and texts[top - 1] and is_blank(texts[top - 1]):
        top -= 1
    while bottom < len(texts) and texts[bottom] and is_blank(texts[bottom]):
        bottom += 1
    return lines.cut(top, bottom)


def note_skipped(lines: Lines, notes: list[str]) -> None:
    notes += [
        f"skipped line {number}: {quote(text.strip(FILLER))}" for text, number in zip(*lines.cut(0, 4), strict=True)
    ]
    if len(lines.texts) > 4:
        notes.append(f"skipped {len(lines.texts) - 4:,} more lines, up to line {lines.numbers[-1]}")


class _Likeness:
    """What the grid's rows look like, judged from the lines that surely are rows."""

    def __init__(self, core: list[str]) -> None:
        core = [line.strip(FILLER) for line in core]
        weights = Counter({length: count * length for length, count in Counter(map(len, core)).items()})
        self.length = weights.most_common(1)[0][0]
        typical = [line[:REACH] for line in core if len(line) == self.length]
        self.own = set("".join(fields(" ".join(typical[:20] + typical[-20:]).upper())))
        self.inner = "".join(line[:REACH] for line in core[1:-1]) or typical[0]
        self.width = len(fields(typical[0]))

    def is_title(self, line: str) -> bool:
        line = line.strip(FILLER)
        as_long = len(line) == self.length
        line = line[:REACH]
        if _RULE.fullmatch(line):
            may_be_row = line[0] in WALLS | FLOORS and (
                line[0] in self.inner or (as_long and not self.own & {"0", "1"})
            )
            return not may_be_row
        ink = "".join(fields(line.upper()))
        foreign = [symbol for symbol in ink if symbol not in self.own]
        letters = [symbol for symbol in foreign if symbol.isalpha()]
        if not letters or 2 * len(foreign) < len(ink) or _SIZE.fullmatch(line):
            return False
        if not is_wordy(line) and ({*letters} <= MARKS | WALLS | FLOORS or as_long) and ":" not in line:
            return False
        if as_long and ink[0] == ink[-1] and ink[0] in self.own & WALLS:
            return False
        # A label may share its line with the first row.
        stretches = "".join(symbol if symbol in self.own or symbol in FILLER else "\n" for symbol in line.upper())
        return not any(len(part.strip(FILLER)) >= max(self.length, 4) for part in stretches.split("\n"))


def take_size(lines: Lines) -> tuple[Lines, Lines]:
    """Split off the lines of one or two numbers that stand above the grid and are no rows of it."""
    filled = [index for index, text in enumerate(lines.texts[:REACH]) if not is_blank(text)]
    last = next(text for text in reversed(lines.texts) if not is_blank(text))
    taken = []
    for index in filled[: min(3, len(filled) - 1)]:
        text = lines.texts[index].strip(FILLER)
        if not _SIZE.fullmatch(text) or _shape(text) == _shape(last[:REACH]):
            break
        taken.append(index)
    return lines.only(taken), lines.cut(taken[-1] + 1) if taken else lines


def _shape(line: str) -> tuple[int, bool]:
    """The number of cells, and whether they are numbers."""
    cells = fields(line)
    numeric = all(cell[0] in "0123456789-+" and cell[-1] in "0123456789." for cell in cells)
    return len(cells[0]) if len(cells) == 1 else -len(cells), numeric


def size_of(lines: Lines) -> list[int]:
    numbers = [int(number) for text in lines.texts for number in re.findall("[0-9]+", text)]
    # A judge's input may begin with its number of cases.
    return numbers[1:] if len(lines.texts) > 1 and lines.texts[0].strip() == "1" else numbers


def check_size_line(lines: Lines, rows: int, cols: int, notes: list[str]) -> None:
    size = size_of(lines)
    text = quote(" ".join(text.strip(FILLER) for text in lines.texts))
    like_a_row = not "".join(map(str, size)).strip("01")
    if size not in ([rows, cols], [cols, rows]) and not (size == [rows] and (rows == cols or not like_a_row)):
        raise MazeError(
            f"line {lines.numbers[0]}, {text}, is neither a row nor the size of the {rows}x{cols} grid below"
        )
    notes.append(f"line {lines.numbers[0]} gives the size: {text}")


def without_header(lines: Lines, notes: list[str], given: list[str]) -> Lines:
    """Drop a first line that numbers or letters the columns, and the index column under it."""
    first = next(index for index, text in enumerate(lines.texts) if not is_blank(text))
    header, rows = lines.texts[first], lines.texts[first + 1 :]
    if not rows or len(set(fields(header[:REACH])[:3])) < min(3, len(fields(header[:REACH]))):
        return lines
    names = fields(header)
    indexed = _index_start(rows) is not None and len(fields(rows[0])) == len(names) + 1
    counts = [str(number) for number in range(len(names) + 1)]
    numbered = names == counts[:-1] or (names == counts[1:] and (indexed or len(names) > 4))
    if numbered and not indexed:  # in a grid of several values, a row can count too
        numbered = (
            len(names) > 2 and names[-1] not in given and not any(names[-1] in fields(row) for row in rows[:REACH])
        )
    lettered = len(names) > 2 and "".join(names).upper() == ascii_uppercase[: len(names)]
    named = (
        len(names) > 1 and len({*names}) == len(names) and all(re.fullmatch(r"[^\W\d]+_?\d+", name) for name in names)
    )
    if not (numbered or lettered or named):
        return lines
    notes.append(f"skipped line {lines.numbers[first]}, a header")
    return (_without_index(lines, first + 1, len(lines.texts), notes) if indexed else lines).cut(first + 1)


_INDEX = re.compile(r"""[ |]*"?([0-9]{1,9})"?(?: *[,;\t|]| )""")


def _index_start(rows: list[str]) -> int | None:
    """0 or 1 if the rows begin by counting from it."""
    start = None
    for count, row in enumerate(row for row in rows if not is_blank(row)):
        label = _INDEX.match(row)
        if label and count == 0 and label[1] in ("0", "1"):
            start = int(label[1])
        if not label or start is None or label[1] != str(start + count):
            return None
    return start


def _without_index(lines: Lines, top: int, bottom: int, notes: list[str]) -> Lines:
    notes.append("dropped the first column, which numbers the rows")
    texts = list(lines.texts)
    texts[top:bottom] = [text[label.end() :] if (label := _INDEX.match(text)) else text for text in texts[top:bottom]]
    return Lines(texts, lines.numbers)
