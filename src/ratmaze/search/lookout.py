"""Notices a walled-in goal while a search from the start is under way.

It floods outwards from the goal, a cell for every sixteen that the search has visited. If the flood runs dry
without meeting the start, there is no route. It takes any neighbour for a move, so it never says so wrongly.
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.kernel import breathe
from ratmaze.puzzle import Puzzle

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, Ints
else:
    from ratmaze.kernel import Bytes, FixedBytes, Ints

FIRST_LOOK = 1024  # the work after which a search should first call `look`


@cython.final
@cython.cclass
class Lookout:
    """Serves one search at a time, and any number of them on one board."""

    cells: FixedBytes
    offsets: Ints
    flooded: Bytes
    queue: Ints
    head: cython.int
    tail: cython.int

    def __init__(self, puzzle: Puzzle) -> None:
        self.cells = puzzle.board.cells.data
        self.offsets = np.array(puzzle.board.offsets, np.intc).data
        self.flooded = np.zeros(len(self.cells), np.uint8).data
        self.queue = np.empty(len(self.cells), np.intc).data
        self.head = self.tail = 0

    def look(self, puzzle: Puzzle, work: cython.longlong, first: cython.bint) -> int:
        """The work at which to look again, or 0 if the goal is walled in. Also lets Ctrl-C in."""
        breathe()
        start: cython.int = puzzle.start
        goal: cython.int = puzzle.goal
        index: cython.int
        if first:
            for index in range(self.tail):
                self.flooded[self.queue[index]] = 0
            self.queue[0], self.flooded[goal] = goal, 1
            self.head, self.tail = 0, 1
        directions: cython.int = 8 if puzzle.rules.diagonals and puzzle.rules.corners == "always" else 4
        while self.head < self.tail and self.head < work >> 4:
            spot: cython.int = self.queue[self.head]
            self.head += 1
            for index in range(directions):
                other: cython.int = spot + self.offsets[index]
                if self.cells[other] > self.flooded[other]:
                    self.flooded[other] = 1
                    self.queue[self.tail] = other
                    self.tail += 1
        if self.head == self.tail and not self.flooded[start]:
            return 0
        return work + min(3 * work, 1 << 20)
