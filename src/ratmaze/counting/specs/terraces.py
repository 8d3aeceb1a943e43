"""The diagram for three straight moves, such as right, down and left.

Call a row's run of open cells a *terrace*. A route never climbs back, and crosses a terrace in just one way between
any two of its cells, so it need only choose where to leave each. A state is a run of cells: at first a whole terrace,
then the piece of it that holds the way down. A label is a byte, so a wide row takes a step for each digit of that
piece. Where the missing move is sideways, read columns for rows.

    S . . # .      The start's terrace has two ways down, at its first cell and its third, and they lead to the
    . # . . .      terraces of one cell and of three. Only the second of those has a way down to the goal's terrace,
    # # . . G      from each of its cells. So there are 1 * 3 routes.

Cost: linear in the maze.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.counting.zigzag import axes
from ratmaze.kernel import breathe, opposite
from ratmaze.puzzle import Puzzle
from ratmaze.rules import LETTERS

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.arcs import label_of, source_of
    from cython.cimports.ratmaze.counting.diagram.slab import ROOM, Slab
    from cython.cimports.ratmaze.counting.diagram.spec import Spec
    from cython.cimports.ratmaze.kernel import FixedBytes, Floats
else:
    from ratmaze.counting.diagram.arcs import label_of, source_of
    from ratmaze.counting.diagram.slab import ROOM, Slab
    from ratmaze.counting.diagram.spec import Spec
    from ratmaze.kernel import FixedBytes, Floats

_DIGIT_BITS = cython.declare(cython.int, 7)


@cython.final
@cython.cclass
class Terraces(Spec):
    """A key is a run's first address, and its number of cells. A label is the piece chosen, from 1."""

    cells: FixedBytes
    start: cython.Py_ssize_t
    goal: cython.Py_ssize_t
    down: cython.Py_ssize_t  # what a move to the next row adds to an address
    right: cython.Py_ssize_t  # and one along a row
    corner: cython.Py_ssize_t  # the first address of the start's row
    rows: cython.Py_ssize_t  # from the start's to the goal's
    width: cython.Py_ssize_t
    digits: cython.Py_ssize_t  # the steps to a row
    below: cython.Py_ssize_t  # the latest terrace stepped down to, and its cells; states come in order along the row
    below_length: cython.Py_ssize_t
    letters: Any  # for right, left and down

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        board = puzzle.board
        down, right, self.corner, self.rows, self.width = axes(puzzle)
        self.cells, self.start, self.goal = board.cells.data, puzzle.start, puzzle.goal
        self.down, self.right = board.offsets[down], board.offsets[right]
        self.digits = (int.bit_length(self.width) + _DIGIT_BITS - 1) // _DIGIT_BITS
        self.letters = [LETTERS[direction].encode() for direction in (right, opposite(right), down)]
        first = self._first(self.start)
        Spec.__init__(self, budget, self.rows * self.digits, [first, self._length(first)])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _first(self, address: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Where the terrace that holds an open address begins."""
        while self.cells[address - self.right]:
            address -= self.right
        return address

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _length(self, first: cython.Py_ssize_t) -> cython.Py_ssize_t:
        length: cython.Py_ssize_t = 1
        while self.cells[first + length * self.right]:
            length += 1
        return length

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(
        self, step: cython.Py_ssize_t, slab: Slab, first: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        piece: cython.Py_ssize_t = 1 << (_DIGIT_BITS * (self.digits - 1 - step % self.digits))  # in cells
        if first == slab.first_state(slab.depth):
            self.below = self.below_length = 0
        state: cython.Py_ssize_t
        index: cython.Py_ssize_t
        for state in range(first, end):
            if slab.children + (1 << _DIGIT_BITS) > ROOM:
                return state
            run: cython.Py_ssize_t = slab.keys[2 * state]
            length: cython.Py_ssize_t = slab.keys[2 * state + 1]
            for index in range((length + piece - 1) // piece):
                address: cython.Py_ssize_t = run + index * piece * self.right
                if piece > 1:
                    slab.add(address, min(piece, length - index * piece), state, index + 1)
                elif step == self.steps - 1:
                    if address == self.goal:
                        slab.add(0, 0, state, index + 1)
                elif self.cells[address + self.down]:
                    if address + self.down >= self.below + self.below_length * self.right:
                        self.below = self._first(address + self.down)
                        self.below_length = self._length(self.below)
                    slab.add(self.below, self.below_length, state, index + 1)
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def credit(
        self, slab: Slab, level: cython.Py_ssize_t, flows: Floats, ledger: Floats, offset: cython.Py_ssize_t
    ) -> cython.int:
        """The ledger is the heat itself. Until `spread`, an address holds the share that leave their terrace there."""
        if (slab.begin + level) % self.digits:
            return 0
        first: cython.Py_ssize_t = slab.first_arc(level)
        arc: cython.Py_ssize_t
        for arc in range(first, slab.first_arc(level + 1)):
            run: cython.Py_ssize_t = slab.keys[2 * source_of(slab.arcs[arc])]
            ledger[run + (label_of(slab.arcs[arc]) - 1) * self.right] = flows[arc - first]
        return 0

    def spread(self, ledger: Any, heat: Floats) -> None:
        """A route passes the cells from where it enters a terrace to where it leaves, and those two are independent."""
        later_entries: Floats = self.budget.zeros(self.width + 1, np.float64)  # from each cell to its terrace's end
        later_exits: Floats = self.budget.zeros(self.width + 1, np.float64)
        row: cython.Py_ssize_t
        col: cython.Py_ssize_t
        address: cython.Py_ssize_t
        for row in range(self.rows - 1, -1, -1):
            for col in range(self.width - 1, -1, -1):
                address = self.corner + row * self.down + col * self.right
                entry: cython.double = heat[address - self.down] + (address == self.start)
                later_entries[col] = (later_entries[col + 1] + entry) * self.cells[address]
                later_exits[col] = (later_exits[col + 1] + heat[address]) * self.cells[address]
            entries: cython.double = 0  # so far along the terrace
            exits: cython.double = 0
            for col in range(self.width):
                address = self.corner + row * self.down + col * self.right
                entry = heat[address - self.down] + (address == self.start)
                exits = (exits + heat[address]) * self.cells[address]
                total: cython.double = (entries + later_entries[col]) * self.cells[address]
                if total:
                    passing: cython.double = entries / total * later_exits[col] + later_entries[col + 1] / total * exits
                    heat[address] = min(entry + passing, 1.0)
                entries = (entries + entry) * self.cells[address]
            if self.width > 256 or not row & 255:
                breathe()

    @cython.cfunc
    def spell(self, labels: FixedBytes, first: cython.Py_ssize_t) -> str:
        right, left, down = self.letters
        word = bytearray()
        address: cython.Py_ssize_t = self.start
        row: cython.Py_ssize_t
        step: cython.Py_ssize_t
        for row in range(self.rows):
            along: cython.Py_ssize_t = 0
            for step in range(row * self.digits, (row + 1) * self.digits):
                along = (along << _DIGIT_BITS) | (labels[first + step] - 1)
            moves: cython.Py_ssize_t = (self._first(address) - address) // self.right + along
            word += (right * moves if moves > 0 else left * -moves) + down
            address += moves * self.right + self.down
        word.pop()  # the last row is not left
        return word.decode()
