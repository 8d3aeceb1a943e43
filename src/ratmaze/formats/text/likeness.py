"""Whether a line near a grid is one of its rows, a few numbers, or something else, judged by the grid's sure rows."""

import re
from collections import Counter
from collections.abc import Collection

from ratmaze.formats.alphabets import KNOWN, WALLS, lacks_floor
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.table import NUMBER
from ratmaze.formats.text.dialects import PACKED, SPACES, Dialect
from ratmaze.formats.text.lines import FILLER, NUMBERS, ROUTE, RULE, is_writing, words_of

_COMMENT = re.compile(r"\s*+(#|//|;|%)(?:\s|$)")
_FILE_NAME = re.compile(r"\w{3,}\.\w+")


class Likeness:
    """What the sure rows have in common: a width, and their own symbols. Each method judges the line at an index.

    `rows` are all the `texts`, none of them blank, parsed as if they were rows. The sure ones run from the first line
    of the `core` that has the usual width to the last.
    """

    def __init__(
        self, texts: list[str], rows: list[str], core: range, dialect: Dialect, declared: Collection[str]
    ) -> None:
        self.texts, self.rows, self.between, self.declared = texts, rows, dialect.between, declared
        self.widths = [*map(len, map(str.rstrip, rows) if self.between == PACKED else rows)]
        counts = Counter(reversed(self.widths[core.start : core.stop]))  # in a tie, the later line is the row
        self.width = max(counts, key=lambda width: width * counts[width])
        usual = [index for index in core if self.widths[index] == self.width]
        self.sure = range(usual[0], usual[-1] + 1)
        symbols = symbols_in(sure := rows[usual[0] : usual[-1] + 1])
        self.indent = min(len(row) - len(row.lstrip(" ")) for row in sure) if self.between == PACKED else 0
        has_inner_blank = " " in symbols and any(" " in row.strip() for row in sure)
        self.has_blank_floor = has_inner_blank or lacks_floor(symbols, sure)
        self.is_numeric = any(map(NUMBER.fullmatch, map(dialect.shorthand.name, symbols)))
        self.own = {*symbols, *map(dialect.shorthand.__getitem__, declared)} - {" "}
        if self.has_blank_floor and self.own.isdisjoint(WALLS):  # the sure rows may be few, and all floor
            self.own |= WALLS.intersection(symbols_in(rows[core.start : core.stop]))
        if self.own <= {"0", "1"}:
            self.own = {"0", "1"}

    def fits(self, index: int) -> bool:
        """Whether a line is as wide as a row, with or without the blanks round it."""
        row, usual = self.rows[index], self.rows[self.sure.start]
        if self.widths[index] == self.width or len(row) == len(usual):
            return True
        return self.between == PACKED and not self.has_blank_floor and len(row.strip()) == len(usual.strip())

    def share(self, index: int) -> float:
        """How much of a line is made of the grid's own symbols."""
        row = self.rows[index]
        own = self.own if len(self.own) < 10 else self.own.intersection(row)  # whichever is quicker to go through
        return sum(map(row.count, own)) / max(len(row) - row.count(" "), 1)

    def is_numbers(self, index: int) -> bool:
        """Whether a line is a few numbers, such as a size, and no row of a matrix."""
        text = self.texts[index]
        if not NUMBERS.fullmatch(text) or self._is_row_of_digits(index):
            return False
        if not (self.fits(index) and self.is_numeric):
            return True
        if self.between == PACKED:  # "1 3" over "101", or "4x6"; but "01x01" is a row with a mark
            return len(words_of(text)) > 1 or (not text.strip().isdigit() and self.share(index) <= 0.5)
        return self.share(index) < 1 and 2 * len(self.rows[index].strip()) <= self.width  # "4,6,,,," in a sheet

    def _is_row_of_digits(self, index: int) -> bool:
        """Whether the grid's own digits lie among blanks as its walls would, or are nearly a whole row."""
        row = self.rows[index]
        is_placed = self.has_blank_floor and (self.fits(index) or " " in (row[0], row[-1]))
        is_long = self.between != PACKED and 4 * len(row.strip()) >= 3 * max(self.width, 5)
        return (is_placed or is_long) and self.share(index) == 1

    def is_short_row(self, index: int) -> bool:
        """Whether a line of numbers could as well be a row that has lost cells."""
        return self.is_numbers(index) and self.share(index) == 1

    def is_surely_row(self, index: int) -> bool:
        """Whether a line is so like a row that it may not be skipped, wherever it is."""
        row, share = self.rows[index].strip(), self.share(index)
        span, within = self.width - self.indent, self.rows[index][self.indent : self.width].replace(" ", "")
        is_mostly_row = share > 0.7 and 2 * len(row) > span > 1
        begins_as_row = self.has_blank_floor and len(within) > 1 and self.own.issuperset(within)  # and ends in a remark
        holds_row = span > 4 and (begins_as_row or share * len(row.replace(" ", "")) >= span)
        return (is_mostly_row or holds_row) and not self._is_something_else(index)

    def may_be_row(self, index: int) -> bool:
        """Whether a line next to the grid could be a row, even a damaged one."""
        if self._is_something_else(index) or self._is_comment(index):
            return False
        cells = self.rows[index].replace(" ", "")
        if is_writing(self.texts[index], self.declared):
            return self._is_damaged_row(index, cells)
        if self.fits(index) or self.share(index) >= 0.5:
            return True
        is_known = {*cells.upper()} <= KNOWN | self.own
        if self.has_blank_floor:  # a row may be a lone mark
            return is_known or len(self.texts[index].strip(FILLER)) == 1
        return is_known and self.share(index) > 0

    def _is_something_else(self, index: int) -> bool:
        is_route = ROUTE.fullmatch(self.texts[index]) and self.share(index) < 1 and not self.fits(index)
        return bool(is_route) or self.is_numbers(index) or self._is_underline(index)

    def _is_underline(self, index: int) -> bool:
        above, line = self.texts[index - 1].strip(), self.texts[index].strip()
        return bool(index and RULE.fullmatch(line)) and len(line) == len(above) != self.width and is_writing(above)

    def _is_comment(self, index: int) -> bool:
        comment = _COMMENT.match(self.texts[index])
        return bool(comment and comment[1] not in self.own and self.share(index) < 0.6)

    def _is_damaged_row(self, index: int, cells: str) -> bool:
        """Whether writing may be a row. A title has another width, or neither repeats itself nor holds our symbols."""
        text, shared = self.texts[index], self.own.intersection(cells)
        if self.share(index) > 0.5:
            return self.fits(index) or self.between == PACKED or cells[0] in self.own  # but not "goal 1 1"
        if not self.fits(index):
            return False
        if self.between == PACKED:
            is_drawn = not all(map(str.isalnum, shared)) and not _FILE_NAME.fullmatch(text)
            return " " not in text.strip() and (is_drawn or bool(self.declared))
        repeats = len({*cells}) < len(cells)
        return repeats and "=" not in cells if self.between == SPACES else repeats or bool(shared)
