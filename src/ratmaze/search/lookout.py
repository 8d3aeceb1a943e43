"""Notices a walled-in goal while a search from the start is under way.

It floods outwards from the goal, a cell for every sixteen that the search has visited. If the flood runs dry
without meeting the start, there is no route. It takes any neighbour for a move, so it never says so wrongly.
"""

from __future__ import annotations

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, Ints
    from cython.cimports.ratmaze.puzzle import Puzzle
else:
    from ratmaze.kernel import Bytes, FixedBytes, Ints
    from ratmaze.puzzle import Puzzle

FIRST_LOOK = 4096  # the work after which a search should first call `look`


@cython.final
@cython.cclass
class Lookout:
    """Serves one search at a time, and any number of them on one board."""

    cells: FixedBytes
    stride: cython.int
    flooded: Bytes
    queue: Ints
    head: cython.int
    tail: cython.int
    start: cython.int
    diagonals: cython.bint

    def __init__(self, puzzle: Puzzle) -> None:
        self.cells, self.stride = puzzle.board.open, puzzle.board.stride
        self.flooded = np.zeros(len(self.cells), np.uint8).data
        self.queue = np.empty(len(self.cells), np.intc).data
        self.tail = 0

    def begin(self, puzzle: Puzzle) -> bool:
        """Take a first small look, before a search is set up. False if the goal is walled in."""
        index: cython.int
        for index in range(self.tail):
            self.flooded[self.queue[index]] = 0
        self.head = self.tail = 0
        self._flood(puzzle.goal)
        self.start = puzzle.start
        self.diagonals = puzzle.rules.diagonals and puzzle.rules.corners == "always"  # no others cross a wall
        return self.look(512) != 0

    @cython.ccall
    def look(self, work: cython.longlong) -> cython.longlong:
        """The work at which to look again, or 0 if the goal is walled in."""
        while self.head < self.tail and self.head < work >> 4:
            spot: cython.int = self.queue[self.head]
            self.head += 1
            self._flood(spot + 1)
            self._flood(spot - 1)
            aside: cython.int
            for aside in range(-self.diagonals, self.diagonals + 1):
                self._flood(spot + aside + self.stride)
                self._flood(spot + aside - self.stride)
        if self.head == self.tail and not self.flooded[self.start]:
            return 0
        return work + min(3 * work, 1 << 20)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _flood(self, spot: cython.int) -> cython.int:
        self.queue[self.tail] = spot
        self.tail += self.cells[spot] - self.flooded[spot]
        self.flooded[spot] = self.cells[spot]
        return 0
