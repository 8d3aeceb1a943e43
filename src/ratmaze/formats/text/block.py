"""Which lines of a text are the grid, and which are titles and numbers round it.

The grid's core is the largest run of lines that are not writing. That gives the dialect, the width and the grid's own
symbols. To drop a row is far worse than to refuse a title, so the grid then grows until it meets a line that plainly is
something else, and whatever it takes in must fit. No line that is left outside may look like a row.
"""

import re
from collections import Counter
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from ratmaze.errors import MazeError
from ratmaze.formats.alphabets import KNOWN, WALLS, lacks_floor
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.table import NUMBER
from ratmaze.formats.text.dialects import PACKED, SPACES, Dialect, pick_dialect, without_end_signs
from ratmaze.formats.text.lines import FILLER, NUMBERS, Lines, is_blank, is_writing, words_of

_RULE = re.compile(r"\s*([-=~_*])\1\1++\s*")
_COMMENT = re.compile(r"\s*+(#|//|;|%)(?:\s|$)")


class Block(NamedTuple):
    rows: Lines  # a character a cell
    dialect: Dialect
    numbers: Lines  # the lines of a few numbers above and below the rows
    around: Lines  # the rest, but for blank lines


def find_block(lines: Lines, declared: Collection[str]) -> Block:
    """Part the lines into rows, numbers and the rest. `declared` are the symbols that the user has named."""
    filled = lines.only([index for index, text in enumerate(lines.texts) if text.lstrip(FILLER)])
    core = _core(filled, declared)
    if len(core) == 1 and len(parts := _rows_on_one_line(filled.texts[core[0]], declared)) > 1:
        at = lines.numbers.index(number := filled.numbers[core[0]])
        texts = [*lines.texts[:at], *parts, *lines.texts[at + 1 :]]
        return find_block(
            Lines(texts, [*lines.numbers[:at], *[number] * len(parts), *lines.numbers[at + 1 :]]), declared
        )
    dialect, rows = pick_dialect(filled.texts[core.start : core.stop], declared)
    rows = [*map(dialect.row, filled.texts[: core.start]), *rows, *map(dialect.row, filled.texts[core.stop :])]
    grid = _Grid(filled, rows, core, dialect, declared)
    first, last = grid.extent()
    outside = [*range(first), *range(last, len(rows))]
    numbers = [index for index in outside if grid.is_numbers(index)]
    around = sorted({*outside}.difference(numbers))
    if last - first < 3 and len(around) > (last - first) ** 2:  # prose, in which a line or two look like rows
        raise filled.misfit(around[0])
    rows = without_end_signs(rows[first:last]) if dialect.between == PACKED else rows[first:last]
    body = _with_blank_lines(Lines(rows, filled.numbers[first:last]), lines, dialect, first)
    return Block(body, dialect, filled.only(numbers), filled.only(around))


def _core(filled: Lines, declared: Collection[str]) -> range:
    """The largest run of lines that are not writing, less any numbers at its ends."""
    texts = filled.texts
    if not texts:
        raise MazeError("there is no maze: the text is empty")
    writing = {text: is_writing(text, declared) for text in {*texts}}
    runs = [[*run] for is_prose, run in groupby(range(len(texts)), lambda at: writing[texts[at]]) if not is_prose]
    if not runs and not declared:
        raise filled.misfit(0, ", unless its letters or words are cells", {"wall": ...})
    weight = {text: 1 if _RULE.fullmatch(text) else len(text.strip()) for text in writing}
    run = max(runs or [[0, len(texts) - 1]], key=lambda run: sum(weight[texts[at]] for at in run))
    first, last = run[0], run[-1]
    numbers = {text for text in writing if NUMBERS.fullmatch(text) and not re.match(r" |\d{4}|.*  ", text)}
    plain = [at for at in range(first, last + 1) if texts[at] not in numbers and not _RULE.fullmatch(texts[at])]
    if 2 * len(plain) > len(run) or 3 * sum(weight[texts[at]] for at in plain) > 2 * sum(
        weight[texts[at]] for at in run
    ):
        first, last = plain[0], plain[-1]
    elif first < last:
        first += 1  # a narrow matrix: its first line may be its size
    return range(first, last + 1)


def _rows_on_one_line(line: str, declared: Collection[str]) -> list[str]:
    """Rows may share a line: "1 0; 1 1" or "10 / 11"."""
    endings = [r"\n", *["/"] * ("/" not in declared), *[";"] * bool(re.match(r"\W*+\w[ ,]++\w", line))]
    ending = next((ending for ending in endings if ending in line.rstrip("; ")), None)
    return [row if ending == r"\n" else row.strip() for row in line.split(ending)] if ending else [line]


def _with_blank_lines(body: Lines, lines: Lines, dialect: Dialect, filled_above: int) -> Lines:
    """The rows, with the blank lines among and next to them. Those may be floor: the cells will tell."""
    filled = [index for index, text in enumerate(lines.texts) if text.lstrip(FILLER)]
    first, last = filled[filled_above], filled[filled_above + len(body.texts) - 1] + 1
    while first and lines.texts[first - 1] and is_blank(lines.texts[first - 1]):
        first -= 1
    while last < len(lines.texts) and lines.texts[last] and is_blank(lines.texts[last]):
        last += 1
    if last - first == len(body.texts):
        return body
    rows, whole = iter(body.texts), lines.cut(first, last)
    blank = {text: dialect.row(text).strip(",;") for text in {*whole.texts} if is_blank(text)}
    return Lines([blank[text] if text in blank else next(rows) for text in whole.texts], whole.numbers)


class _Grid:
    """What the rows of the core have in common, to judge other lines by. No line here is blank."""

    def __init__(self, lines: Lines, rows: list[str], core: range, dialect: Dialect, declared: Collection[str]) -> None:
        self.lines, self.rows, self.dialect, self.declared = lines, rows, dialect, declared
        self.widths = [*map(len, map(str.rstrip, rows) if dialect.between == PACKED else rows)]
        counts = Counter(reversed(self.widths[core.start : core.stop]))
        self.width = max(counts, key=lambda width: width * counts[width])
        usual = [index for index in core if self.widths[index] == self.width]
        self.first, self.last = usual[0], usual[-1] + 1
        symbols = symbols_in(inner := rows[self.first : self.last])
        self.has_blank_floor = lacks_floor(symbols, inner) or (
            " " in symbols and any(" " in row.strip() for row in inner)
        )
        self.is_numeric = any(NUMBER.fullmatch(dialect.shorthand.name(symbol)) for symbol in symbols)
        self.own = {*symbols, *map(dialect.shorthand.__getitem__, declared)} - {" "}
        self.own |= WALLS.intersection(symbols_in(rows[core.start : core.stop])) if self.has_blank_floor else {*()}
        self.own |= {"0", "1"} if self.own <= {"0", "1"} else {*()}

    def extent(self) -> tuple[int, int]:
        """The first line of the grid, and the line after its last."""
        last = self.last
        above = (index for index in range(self.first) if self.is_short_row(index + 1) and self.is_surely_row(index))
        first = next(above, self.first)  # the rows go on above a short one
        while first and self.may_be_row(first - 1):
            first -= 1
        sized = any(map(self.is_numbers, range(first)))
        while last < len(self.rows) and (self.may_be_row(last) or (self.is_short_row(last) and not sized)):
            last += 1
        while first < last - 1 and self.is_numbers(first):
            first += 1
        first += self.is_size_of_two_columns(first, last)
        odd = [index for index in range(first, last) if self.widths[index] != self.width and not self.fits(index)]
        breaks = [index for index in odd if not (self.may_be_row(index) or self.is_short_row(index))]
        breaks += [first - 1] * any(map(self.is_surely_row, range(first)))
        breaks += [last] * any(map(self.is_surely_row, range(last, len(self.rows))))
        if breaks:
            raise self.lines.misfit(breaks[0], ", and there are rows on both sides: a file holds one maze")
        return first, last

    def fits(self, index: int) -> bool:
        """Whether a line is as wide as a row, with or without the blanks round it."""
        row, usual = self.rows[index], self.rows[self.first]
        is_shifted = (
            self.dialect.between == PACKED and not self.has_blank_floor and len(row.strip()) == len(usual.strip())
        )
        return self.widths[index] == self.width or len(row) == len(usual) or is_shifted

    def share(self, index: int) -> float:
        """How much of a line is made of the grid's own symbols."""
        row = self.rows[index]
        own = self.own if len(self.own) < 10 else self.own.intersection(row)
        return sum(map(row.count, own)) / max(len(row) - row.count(" "), 1)

    def is_numbers(self, index: int) -> bool:
        """Whether a line is a few numbers that would not make a rectangle with the rows."""
        text, row = self.lines.texts[index], self.rows[index]
        if not NUMBERS.fullmatch(text):
            return False
        is_placed = self.has_blank_floor and (self.fits(index) or " " in (row[0], row[-1]))
        is_long = self.dialect.between != PACKED and 4 * len(row.strip()) >= 3 * max(self.width, 5)
        if self.share(index) == 1 and (is_placed or is_long):
            return False
        if not self.fits(index) or not self.is_numeric:
            return True
        if self.dialect.between == PACKED:
            return len(words_of(text)) > 1 or (not text.strip().isdigit() and self.share(index) <= 0.5)
        return self.share(index) < 1 and 2 * len(row.strip()) <= self.width  # a sheet fills out its lines

    def is_short_row(self, index: int) -> bool:
        return self.share(index) == 1 and self.is_numbers(index)

    def is_size_of_two_columns(self, first: int, last: int) -> bool:
        """Whether a line that could be a row of two cells is their size, and holds a number that no cell holds."""
        if self.width != 2 or sorted(size := words_of(self.lines.texts[first])) != sorted([str(last - first - 1), "2"]):
            return False
        return bool({*size} - {*words_of(" ".join(self.lines.texts[first + 1 : last])), *self.declared})

    def is_underline(self, index: int) -> bool:
        above, line = (self.lines.texts[at].strip() for at in (index - 1, index))
        return bool(index and _RULE.fullmatch(line)) and len(line) == len(above) != self.width and is_writing(above)

    def is_surely_row(self, index: int) -> bool:
        row, share = self.rows[index].strip(), self.share(index)
        is_mostly_row = share > 0.7 and 2 * len(row) > self.width > 1
        holds_row = share * len(row.replace(" ", "")) >= self.width > 4
        return (is_mostly_row or holds_row) and not (self.is_numbers(index) or self.is_underline(index))

    def may_be_row(self, index: int) -> bool:
        """Whether a line next to the grid could be a row, even a damaged one."""
        text, cells, share = self.lines.texts[index], self.rows[index].replace(" ", ""), self.share(index)
        comment = _COMMENT.match(text)
        if (
            self.is_numbers(index)
            or self.is_underline(index)
            or (comment and comment[1] not in self.own and share < 0.6)
        ):
            return False
        fits = self.fits(index)
        if not is_writing(text, self.declared):
            is_known = {*cells.upper()} <= KNOWN | self.own
            return (
                fits
                or share >= 0.5
                or (is_known and share > 0)
                or (self.has_blank_floor and (is_known or len(text.strip(FILLER)) == 1))
            )
        if share > 0.5:
            return fits or self.dialect.between == PACKED or cells[0] in self.own  # but not "goal 1 1"
        return fits and self.is_damaged_row(text, cells)

    def is_damaged_row(self, text: str, cells: str) -> bool:
        """Whether writing of a row's width may be a row. A title does not repeat itself or hold the grid's symbols."""
        shared = self.own.intersection(cells)
        if self.dialect.between == PACKED:
            is_drawn = not all(map(str.isalnum, shared)) and not re.fullmatch(r"\w{3,}\.\w+", text)  # a file's name
            return " " not in text.strip() and (is_drawn or bool(self.declared))
        if self.dialect.between == SPACES:
            return len({*cells}) < len(cells) and "=" not in cells
        return len({*cells}) < len(cells) or bool(shared)
