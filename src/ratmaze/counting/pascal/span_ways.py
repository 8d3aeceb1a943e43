"""The ways between one end of a span and each of its cells, in floats: Pascal's triangle with holes, row by row.

The numbers are those of `vast.py`. Each open cell is the sum of those above it and to its left:

    1 1 1 1
    1 # 1 2
    1 1 2 4

Cost: linear in the span.
"""

from __future__ import annotations

from math import isqrt

import cython
import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.counting.pascal.span import Span
from ratmaze.kernel import opposite
from ratmaze.puzzle import Puzzle

if cython.compiled:
    from cython.cimports.ratmaze.counting.vast import BASE, lowered
    from cython.cimports.ratmaze.kernel import FixedBytes, Floats, Ints
else:
    from ratmaze.counting.vast import BASE, lowered
    from ratmaze.kernel import FixedBytes, Floats, Ints


class Ways:
    """Rows and columns count from the end. It holds the latest row; or, `in_strips`, the latest strip of rows and the
    last row of every strip, from which any strip can be built again.
    """

    def __init__(
        self, puzzle: Puzzle, span: Span, budget: Budget, *, from_goal: bool, in_strips: bool = False, growth: float = 1
    ) -> None:
        """Each sum is multiplied by `growth`."""
        sign = -1 if from_goal else 1
        self.cells: FixedBytes = puzzle.board.cells.data
        # The bit of `exits` for the diagonal move toward the end, or 0 if the moves lack it.
        self.entry = 0 if span.diagonal < 0 else 1 << (span.diagonal if from_goal else opposite(span.diagonal))
        self.exits: FixedBytes = budget.exits(puzzle) if self.entry else self.cells
        self.end = puzzle.goal if from_goal else puzzle.start
        self.down, self.across = sign * span.down.offset, sign * span.across.offset
        self.rows, self.cols = span.down.moves + 1, span.across.moves + 1
        self.growth = growth
        self.strip = isqrt(self.rows) if in_strips else 0  # its rows
        held = self.strip + self.rows // self.strip if in_strips else 1
        self.values: Floats = budget.zeros(held * self.cols, np.float64)
        self.levels: Ints = budget.zeros(held * self.cols, np.intc)

    @cython.exceptval(check=False)
    def first(self, row: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Where a row begins in `values` and `levels`.

        With strips of three rows, the places hold: row -1, which is all 0; the first two rows of the latest strip;
        and then rows 2, 5, 8 and so on, each the last of its strip.
        """
        if not self.strip:
            return 0
        within: cython.Py_ssize_t = (row + 1) % self.strip
        return (within if within else self.strip - 1 + (row + 1) // self.strip if row >= 0 else 0) * self.cols

    @cython.exceptval(check=False)
    def address(self, row: cython.Py_ssize_t, col: cython.Py_ssize_t) -> cython.Py_ssize_t:
        return self.end + row * self.down + col * self.across

    @cython.exceptval(check=False)
    def advance(self, row: cython.Py_ssize_t) -> cython.int:
        """Work out a row from the one before."""
        source: cython.Py_ssize_t = self.first(row - 1)
        target: cython.Py_ssize_t = self.first(row)
        address: cython.Py_ssize_t = self.address(row, 0)
        across: cython.Py_ssize_t = self.across
        entry: cython.int = self.entry
        growth: cython.double = self.growth
        base: cython.double = BASE
        value: cython.double = 0 if row else 1  # of the cell before
        level: cython.int = 0
        slanted: cython.double = 0  # of the cell above that one
        slanted_level: cython.int = 0
        col: cython.Py_ssize_t
        for col in range(self.cols):
            above: cython.double = self.values[source + col]
            above_level: cython.int = self.levels[source + col]
            slanted *= (self.exits[address] & entry) != 0
            if level == above_level and level == slanted_level:
                value += above + slanted
            else:
                top: cython.int = max(level if value else 0, above_level if above else 0)
                top = max(top, slanted_level if slanted else 0)
                value = lowered(value, top - level) + lowered(above, top - above_level)
                value += lowered(slanted, top - slanted_level)
                level = top
            value *= self.cells[address] * growth
            if value >= base:
                value /= base
                level += 1
            self.values[target + col], self.levels[target + col] = value, level
            slanted, slanted_level = above, above_level
            address += across
        return 0
