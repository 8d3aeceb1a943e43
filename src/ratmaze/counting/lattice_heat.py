"""The heat of routes that only approach the goal: ways from the start, times ways to the goal, over all routes.

Each kind of ways is Pascal's triangle with holes, summed a row at a time. A number is a float, which is 0 or at
least 1, times `_BASE` to the power of its *level*, so none overflows and none is lost beside a larger neighbour.
Nothing is subtracted, so each move adds only a rounding or two to the relative error. Cost: linear in the span.
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.counting.span import Span
from ratmaze.puzzle import Puzzle

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, Floats, Ints
else:
    from ratmaze.kernel import FixedBytes, Floats, Ints

_BASE = cython.declare(cython.double, 2.0**256)
_FALLS = cython.declare(Floats, np.ldexp(1.0, -256 * np.arange(6, dtype=np.intc)).data)  # by levels; the last is 0


def fill(puzzle: Puzzle, span: Span, heat: Floats, budget: Budget) -> bool:
    """Set `heat`, by spot, to the share of routes there. False, and `heat` is left 0, if there is no route."""
    used = budget.used
    levels: Ints = budget.zeros(len(heat), np.intc)
    cols: cython.Py_ssize_t = span.across.moves + 1
    rows: cython.Py_ssize_t = span.down.moves + 1
    row: cython.Py_ssize_t
    col: cython.Py_ssize_t
    spot: cython.Py_ssize_t
    rows_to_a_report: cython.Py_ssize_t = (1 << 18) // cols + 1

    ways: _Row = _Row(puzzle, span, 1, budget)
    for row in range(rows):
        ways.advance()
        for col in range(cols):
            spot = ways.first + col * ways.across
            heat[spot] = ways.values[col]
            levels[spot] = ways.levels[col]
        if row % rows_to_a_report == 0:
            budget.report(row, 2 * rows)
    total: cython.double = ways.values[cols - 1]
    total_level: cython.int = ways.levels[cols - 1]
    scale: cython.double = 1 / total if total else 0

    ways = _Row(puzzle, span, -1, budget)
    for row in range(rows):
        ways.advance()
        for col in range(cols):
            spot = ways.first + col * ways.across
            fall: cython.int = max(0, min(total_level - levels[spot] - ways.levels[col], 5))
            heat[spot] = min(heat[spot] * ways.values[col] * scale * _FALLS[fall], 1.0)
        if row % rows_to_a_report == 0:
            budget.report(rows + row, 2 * rows)
    budget.used = used
    return total > 0


@cython.final
@cython.cclass
class _Row:
    """The ways between one end and each cell of a row of the span. It starts just before that end's own row."""

    cells: FixedBytes
    exits: FixedBytes
    entry: cython.int  # the bit of `exits` for the way back along a diagonal move, or 0 without them
    down: cython.Py_ssize_t
    across: cython.Py_ssize_t
    first: cython.Py_ssize_t  # the spot of column 0
    seed: cython.double  # the ways into column 0 from outside: 1 for the end's own row
    values: Floats
    levels: Ints

    def __init__(self, puzzle: Puzzle, span: Span, sign: int, budget: Budget) -> None:
        """`sign` is 1 to count from the start, and -1 from the goal."""
        self.cells = puzzle.board.cells.data
        self.entry = 0 if span.diagonal < 0 else 1 << (span.diagonal ^ 2 if sign > 0 else span.diagonal)
        self.exits = puzzle.exits if self.entry else self.cells
        self.down, self.across = sign * span.down.offset, sign * span.across.offset
        self.first = (puzzle.start if sign > 0 else puzzle.goal) - self.down
        self.seed = 1
        self.values = budget.zeros(span.across.moves + 1, np.float64)
        self.levels = budget.zeros(span.across.moves + 1, np.intc)

    @cython.cfunc
    @cython.exceptval(check=False)
    def advance(self) -> cython.int:
        self.first += self.down
        value: cython.double = self.seed  # of the cell before
        level: cython.int = 0
        self.seed = 0
        slanted: cython.double = 0  # of the cell above that one
        slanted_level: cython.int = 0
        col: cython.Py_ssize_t
        for col in range(len(self.values)):
            spot: cython.Py_ssize_t = self.first + col * self.across
            above: cython.double = self.values[col]
            above_level: cython.int = self.levels[col]
            slanted *= self.exits[spot] & self.entry != 0
            if level == above_level and level == slanted_level:
                value += above + slanted
            else:
                top: cython.int = max(level if value else 0, above_level if above else 0)
                top = max(top, slanted_level if slanted else 0)
                value = _raised(value, level, top) + _raised(above, above_level, top)
                value += _raised(slanted, slanted_level, top)
                level = top
            value *= self.cells[spot]
            if value >= _BASE:
                value /= _BASE
                level += 1
            self.values[col], self.levels[col] = value, level
            slanted, slanted_level = above, above_level
        return 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _raised(value: cython.double, level: cython.int, top: cython.int) -> cython.double:
    """A number's float at a level no lower than its own, unless it is 0."""
    return value * _FALLS[max(0, min(top - level, 5))]
