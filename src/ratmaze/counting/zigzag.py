"""The longest route by three straight moves, such as right, down and left.

A route never climbs back, and it crosses each row in one direction. So the most moves to a cell are those of coming
down onto it, or along its row from the left, or from the right; and each of those takes one pass along the row. Where
the missing move is sideways, read columns for rows.

    S . .      0 1 2      The middle row is entered after 1, 2 or 3 moves. Its left cell is best reached from the right,
    . . .      5 4 3      in 3 + 2.
    . . G      6 7 8

Cost: linear in the maze, and a byte for each cell.
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.kernel import lowest_bit, opposite
from ratmaze.puzzle import Puzzle
from ratmaze.rules import FOUR, LETTERS, D, R

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, Ints
else:
    from ratmaze.kernel import Bytes, FixedBytes, Ints

# A cell's notes have two bits for each way along a row: that the pass in that direction came from the cell before, and
# that this pass gave the cell its most moves.
_CAME_ALONG = cython.declare(cython.int, 1)
_IS_BEST = cython.declare(cython.int, 2)


def axes(puzzle: Puzzle) -> tuple[int, int, int, int, int]:
    """The directions that stand for down and right; the first address of the start's row; the rows, and their cells.

    The rows are those from the start's to the goal's, or just one if the goal is behind the start.
    """
    board = puzzle.board
    down = opposite(lowest_bit(FOUR ^ puzzle.rules.mask))  # away from the move that is missing
    right, axis = (R, 0) if down & 1 else (D, 1)
    start, goal = board.cell(puzzle.start), board.cell(puzzle.goal)
    rows = max(0, (goal[axis] - start[axis]) * (1 if board.offsets[down] > 0 else -1)) + 1
    return down, right, puzzle.start - start[1 - axis] * board.offsets[right], rows, board.rows if axis else board.cols


def longest(puzzle: Puzzle, budget: Budget) -> str | None:
    """The puzzle has one goal, and no limit on its moves."""
    return _Zigzag(puzzle, budget).longest()


@cython.final
@cython.cclass
class _Zigzag:
    budget: Budget
    exits: FixedBytes
    offsets: Ints
    notes: Bytes  # by address
    entered: Ints  # by column, the most moves that come down onto this row, plus 1; or 0 if none do
    best: Ints  # and the most that reach its cell in any way
    start: cython.Py_ssize_t
    goal: cython.Py_ssize_t
    down: cython.int
    right: cython.int
    corner: cython.Py_ssize_t
    rows: cython.Py_ssize_t
    width: cython.Py_ssize_t

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.budget = budget
        self.exits = budget.exits(puzzle)
        self.offsets = puzzle.board.offset_view()
        self.start, self.goal = puzzle.start, puzzle.goal
        self.down, self.right, self.corner, self.rows, self.width = axes(puzzle)
        self.notes = budget.zeros(len(self.exits), np.uint8)
        self.entered = budget.zeros(self.width, np.intc)
        self.best = budget.zeros(self.width, np.intc)

    def longest(self) -> str | None:
        across: cython.Py_ssize_t = self.offsets[self.right]
        row: cython.Py_ssize_t
        col: cython.Py_ssize_t
        moves: cython.Py_ssize_t = 0  # to the goal, plus 1
        first: cython.Py_ssize_t = self.corner  # of the row
        for row in range(self.rows):
            first = self.corner + row * self.offsets[self.down]
            for col in range(self.width):
                above: cython.Py_ssize_t = first + col * across - self.offsets[self.down]
                comes_down: cython.int = self.best[col] and (self.exits[above] >> self.down) & 1
                self.entered[col] = self.best[col] + 1 if comes_down else first + col * across == self.start
                self.best[col] = self.entered[col]
            self._pass(first, 0)
            self._pass(first, 1)
            if row % ((1 << 18) // self.width + 1) == 0:
                self.budget.report(row, self.rows)
        for col in range(self.width):
            if first + col * across == self.goal:
                moves = self.best[col]
        return self._spell(moves - 1) if moves else None

    @cython.cfunc
    @cython.exceptval(check=False)
    def _pass(self, first: cython.Py_ssize_t, side: cython.int) -> cython.int:
        """Along the row that begins at `first`: to the right if `side` is 0, or to the left if it is 1."""
        direction: cython.int = self.right ^ (2 * side)
        arriving: cython.int = 0  # as in `entered`, but from the cell before
        index: cython.Py_ssize_t
        for index in range(self.width):
            col: cython.Py_ssize_t = self.width - 1 - index if side else index
            address: cython.Py_ssize_t = first + col * self.offsets[self.right]
            notes: cython.int = _CAME_ALONG * (arriving > self.entered[col]) + _IS_BEST * (arriving > self.best[col])
            self.notes[address] |= notes << (2 * side)
            self.best[col] = max(self.best[col], arriving)
            arriving = max(arriving, self.entered[col])
            arriving = (arriving + 1) * (arriving > 0) * ((self.exits[address] >> direction) & 1)
        return 0

    @cython.cfunc
    def _spell(self, moves: cython.Py_ssize_t) -> str:
        """From the goal back, a row at a time."""
        self.budget.take(2 * moves)
        word: bytearray = bytearray(moves)
        letters: FixedBytes = memoryview(LETTERS.encode())
        address: cython.Py_ssize_t = self.goal
        while moves:
            side: cython.int = (self.notes[address] >> 2) & _IS_BEST != 0  # if both were best, the second won
            along: cython.int = (self.notes[address] >> (2 * side)) & _IS_BEST
            while along:
                moves -= 1
                word[moves] = letters[self.right ^ (2 * side)]
                address -= self.offsets[self.right ^ (2 * side)]
                along = (self.notes[address] >> (2 * side)) & _CAME_ALONG
            if moves:
                moves -= 1
                word[moves] = letters[self.down]
                address -= self.offsets[self.down]
        return word.decode()
