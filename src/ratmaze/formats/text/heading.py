"""The lines of a few numbers above and below a grid. They hold its size, and perhaps its ends."""

import re
from itertools import chain

from ratmaze.errors import MazeError, quote
from ratmaze.formats.remarks import Numbers
from ratmaze.formats.table import Table
from ratmaze.formats.text.lines import FILLER, Lines


class Heading:
    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.numbers = [[*map(int, re.findall("[0-9]+", text))] for text in lines.texts]

    def size_of(self, *shapes: tuple[int, int]) -> tuple[int, list[int]] | None:
        """The first line that begins with one of these sizes, either way round, and the size as it is written.

        The two numbers may have a line each. A lone number is the side of a square, or else the number of rows.
        """
        for rows, cols in shapes:
            for index, line in enumerate(self.numbers):
                pair = line[:2] if len(line) > 1 else [*chain(*self.numbers[index : index + 2])]
                if pair in ([rows, cols], [cols, rows]):
                    return index, pair
            for index, line in enumerate(self.numbers):
                if line[0] == rows and len(line) % 2 and (rows == cols or self._is_number_of_rows(line)):
                    return index, line[:1]
        return None

    def _is_number_of_rows(self, line: list[int]) -> bool:
        """A lone number is, unless another lone one may be the width, or it may be a short row such as "11"."""
        return [other for other in self.numbers if len(other) == 1] == [line] and not {*str(line[0])} <= {*"01"}

    def counts(self, rows: Lines) -> bool:
        """Whether a size is stated that takes in all of these rows."""
        inked = [row for row in rows.texts if row.strip()] if self.numbers else []
        return bool(inked and self.size_of((len(inked), len(inked[0].strip()))))

    def folded(self, rows: Lines) -> Lines:
        """A single row that holds all the cells of a grid of the stated size, cut into its rows."""
        size = self.numbers[0] if self.numbers else [0]
        if len(rows.texts) > 1 or size[0] < 2 or len(rows.texts[0]) != size[0] * size[-1]:
            return rows
        cells, width = rows.texts[0], size[-1]
        texts = [cells[first : first + width] for first in range(0, len(cells), width)]
        return Lines(texts, [rows.numbers[0]] * size[0])

    def less_size(self, table: Table, notes: list[str]) -> Numbers | None:
        """The numbers that are not the size. The size of thin walls may count their rooms or their blocks."""
        if not self.numbers:
            return None
        shapes = [(len(table.rows) // 2, table.width // 2)] * table.thin + [table.shape]
        size = self.size_of(*shapes)
        lines = self._without(*size, notes) if size else self.numbers
        values = [*chain(*lines)]
        if not values or (size and [*filter(None, lines)] == [[0, 0]]):  # a judge's input ends with "0 0"
            return None
        first = lines.index(next(filter(None, lines)))
        where = f"line {self.lines.numbers[first]}, {quote(self.lines.texts[first].strip(FILLER))},"
        if size or (table.numbers and self.lines.numbers[first] >= table.numbers[0]):
            return Numbers(values, where, may_be_ends=len(values) == 4)
        rows, cols = shapes[0]
        mismatch = MazeError(f"{where} is neither a row of {cols:,} cells nor the size of the {rows}x{cols} grid")
        sides = {*lines[first][:2]} if len(lines[first]) in (2, 6) else set()  # alone, or before the two ends
        if not table.thin and sides & {rows, cols} and sides != {rows // 2, cols // 2}:
            raise mismatch  # one side fits, so rows or columns have been lost
        return Numbers(values, where, mismatch)

    def _without(self, index: int, size: list[int], notes: list[str]) -> list[list[int]]:
        """The lines less this size, which may take two of them, and less a judge's number of cases."""
        notes.append(f"line {self.lines.numbers[index]} gives the size: {' by '.join(map(str, size))}")
        above, line, below = self.numbers[:index], self.numbers[index], self.numbers[index + 1 :]
        below[: len(line) < len(size)] = [[]] * (len(line) < len(size))
        return [*([] if numbers == [1] else numbers for numbers in above), line[len(size) :], *below]
