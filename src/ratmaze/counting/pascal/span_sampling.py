"""Drawing a span's routes uniformly: each rat moves to a cell in proportion to that cell's ways to the goal.

In an open 2x3 the start has 3 ways to the goal, of which 2 are to its right and 1 below: so two rats in three go right.
`vast.py` tells why the draw is exact, though the ways are floats.

Cost: two passes over the span, and the routes' moves.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.counting import vast
from ratmaze.counting.budget import MANY_ROUTES, Budget
from ratmaze.counting.pascal.span import Span
from ratmaze.puzzle import Puzzle
from ratmaze.rules import LETTERS

if cython.compiled:
    from cython.cimports.ratmaze.counting.pascal.span_ways import Ways
    from cython.cimports.ratmaze.counting.vast import Lottery
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, Ints
else:
    from ratmaze.counting.pascal.span_ways import Ways
    from ratmaze.counting.vast import Lottery
    from ratmaze.kernel import Bytes, FixedBytes, Ints

# The moves, as bits: one that gains a column, one that gains a row, and both.
_ACROSS = cython.declare(cython.int, 1)
_DOWN = cython.declare(cython.int, 2)


def draw(puzzle: Puzzle, span: Span, n: int, random: Any, budget: Budget) -> list[str]:
    """The words of `n` uniform routes, or none if there is no route."""
    used = budget.used
    rats: _Rats = _Rats(puzzle, span, random, budget)
    words: list[str] = []
    while len(words) < n and rats.find_ways():
        words += rats.run(n - len(words))
    if not words:
        budget.used = used
    return words


@cython.final
@cython.cclass
class _Rats:
    budget: Budget
    lottery: Lottery
    ways: Ways  # from the goal, so a rat's row and column fall to 0
    letters: FixedBytes  # by move
    work: cython.Py_ssize_t  # since the last report

    def __init__(self, puzzle: Puzzle, span: Span, random: Any, budget: Budget) -> None:
        self.budget = budget
        self.ways = Ways(puzzle, span, budget, from_goal=True, in_strips=True, growth=vast.GROWTH)
        directions = 0, span.across.direction, span.down.direction, span.diagonal
        self.letters = memoryview("".join([LETTERS[direction] for direction in directions]).encode())
        self.lottery = Lottery(random, min(4096, 8 * (self.ways.rows + self.ways.cols)))
        self.work = 0

    @cython.cfunc
    def find_ways(self) -> cython.bint:
        """False if there is no route."""
        ways: Ways = self.ways
        row: cython.Py_ssize_t
        for row in range(ways.rows):
            ways.advance(row)
            self._report(ways.cols, row)
        return ways.values[ways.first(ways.rows - 1) + ways.cols - 1] > 0

    @cython.cfunc
    def run(self, count: cython.Py_ssize_t) -> list[str]:
        """The words of those among `count` rats who arrive. All cross one strip before the next is built."""
        ways: Ways = self.ways
        longest: cython.Py_ssize_t = ways.rows + ways.cols - 2
        self.budget.take(count * longest, MANY_ROUTES)  # the words
        used = self.budget.used
        words: Bytes = self.budget.zeros(count * longest, np.uint8, MANY_ROUTES)
        lengths: Ints = self.budget.zeros(count, np.intc, MANY_ROUTES)  # -1 once a rat is lost
        crossed: Ints = self.budget.zeros(count, np.intc, MANY_ROUTES)  # columns
        self.budget.used = used
        rat: cython.Py_ssize_t
        row: cython.Py_ssize_t
        end: cython.Py_ssize_t = ways.rows
        while end:
            first: cython.Py_ssize_t = (end - 1) // ways.strip * ways.strip
            for row in range(first, end if end < ways.rows else first):  # the last strip is there already
                ways.advance(row)
                self._report(ways.cols, 2 * ways.rows - end)
            for rat in range(count):
                row = end - 1
                col: cython.Py_ssize_t = ways.cols - 1 - crossed[rat]
                length: cython.Py_ssize_t = lengths[rat]
                while length >= 0 and row >= first and row + col:
                    move: cython.int = self._choose(row, col)
                    words[rat * longest + length] = self.letters[move]
                    length = length + 1 if move else -1
                    row -= (move & _DOWN) != 0
                    col -= move & _ACROSS
                self._report(length - lengths[rat] + 1, 2 * ways.rows - end)
                lengths[rat], crossed[rat] = length, ways.cols - 1 - col
            end = first
        spelt = np.asarray(words).data
        arrived = []
        for rat in range(count):
            if lengths[rat] >= 0:
                arrived.append(str(spelt[rat * longest : rat * longest + lengths[rat]], "ascii"))
                self._report(longest + 100, 2 * ways.rows)
        return arrived

    @cython.cfunc
    def _choose(self, row: cython.Py_ssize_t, col: cython.Py_ssize_t) -> cython.int:
        """A move, or 0 if the rat is lost."""
        ways: Ways = self.ways
        move: cython.int
        moves: cython.int = 3 if ways.entry else 2
        for move in range(1, moves + 1):
            there: cython.Py_ssize_t = self._target(row, col, move)
            self.lottery.values[move - 1] = ways.values[there] if there >= 0 else 0
            self.lottery.levels[move - 1] = ways.levels[there] if there >= 0 else 0
        here: cython.Py_ssize_t = ways.first(row) + col
        return self.lottery.draw(moves, ways.values[here], ways.levels[here]) + 1

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _target(self, row: cython.Py_ssize_t, col: cython.Py_ssize_t, move: cython.int) -> cython.Py_ssize_t:
        """Where the ways of the cell that a move leads to are held; -1 if there is no such move."""
        if (move & _ACROSS and not col) or (move & _DOWN and not row):
            return -1
        if move == (_ACROSS | _DOWN) and not self.ways.exits[self.ways.address(row, col)] & self.ways.entry:
            return -1
        return self.ways.first(row - 1 if move & _DOWN else row) + col - (move & _ACROSS)

    @cython.cfunc
    def _report(self, work: cython.Py_ssize_t, done: cython.Py_ssize_t) -> cython.int:
        self.work += work
        if self.work > (1 << 18):
            self.work = 0
            self.budget.report(done, 2 * self.ways.rows)
        return 0
