"""Notices a walled-in goal while a search from the start is under way.

It floods outwards from the goal, a cell for every sixteen that the search has visited. If the flood runs dry
without meeting the start, there is no route. It takes any open neighbour for a move, so it never says so wrongly.
That is also why it is not the search of distances.py: it must answer before any table of legal moves is built.
lookout.pxd holds the C types.
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.kernel import breathe

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, Ints
    from cython.cimports.ratmaze.puzzle import Puzzle
else:
    from ratmaze.kernel import Bytes, FixedBytes, Ints
    from ratmaze.puzzle import Puzzle


# A look must cost little beside the work that it may save, so each size is a share of that work.
LEAST_CELLS = 100_000  # of a board on which `an_end_is_walled_in` looks at all
_END_SHARE = cython.declare(cython.int, 512)  # it then floods one cell in so many from each end
_FIRST_LOOK = cython.declare(cython.int, 32)  # cells that are flooded before a search begins, at most
_WORK_TO_A_CELL = cython.declare(cython.int, 16)


def an_end_is_walled_in(puzzle: Puzzle) -> bool:
    """A short look from each end, both open, for an engine that would otherwise go over all of a large maze."""
    size: cython.int = len(puzzle.board.open)
    if size < LEAST_CELLS:
        return False
    lookout: Lookout = Lookout(size)
    for from_start in (False, True):
        if not lookout.begin(puzzle, from_start) or not lookout._spread(size // _END_SHARE):
            return True
    return False


class Lookout:
    """Serves one search at a time, on boards of one size. Until it is told to `begin`, it finds no goal walled in."""

    def __init__(self, size: int) -> None:
        self.flooded: Bytes = np.zeros(size, np.uint8).data
        self.queue: Ints = np.empty(size, np.intc).data
        self.head = self.tail = 0

    def begin(self, puzzle: Puzzle, from_start: cython.bint) -> cython.int:
        """Take a first small look from the goals, or else from the start; false if they are walled in."""
        index: cython.int
        for index in range(self.tail):
            self.flooded[self.queue[index]] = 0
        self.cells: FixedBytes = puzzle.board.open
        self.stride = puzzle.board.stride
        self.start, self.goals = puzzle.start, puzzle.goals
        self.squeezes = puzzle.rules.diagonals and puzzle.rules.corners == "always"  # between two walls
        self.head = self.tail = 0
        if from_start:
            self._flood(self.start)
        else:
            for index in self.goals:
                self._flood(index)
        return self._spread(min(_FIRST_LOOK, len(self.cells) // 64))

    def look(self, work: cython.longlong) -> cython.int:
        """How much more work to do before looking again, or 0 if the goal is walled in. Ctrl-C comes in here."""
        if work:
            with cython.gil:
                breathe()
        return min(max(4096, 3 * work), 1 << 20) if self._spread(work // _WORK_TO_A_CELL) else 0

    def _spread(self, cells: cython.longlong) -> cython.bint:
        aside: cython.int
        while self.head < min(self.tail, cells):
            address: cython.int = self.queue[self.head]
            self.head += 1
            self._flood(address + 1)
            self._flood(address - 1)
            for aside in range(-self.squeezes, self.squeezes + 1):
                self._flood(address + aside + self.stride)
                self._flood(address + aside - self.stride)
        if self.head < self.tail or not self.tail:
            return True
        with cython.gil:
            has_met: cython.bint = self._holds_both_ends()
        return has_met

    def _holds_both_ends(self) -> cython.bint:
        goal: cython.int
        for goal in self.goals:  # noqa: SIM110
            if self.flooded[goal] and self.flooded[self.start]:
                return True
        return False

    def _flood(self, address: cython.int) -> cython.int:
        """Queue a cell if it is open and new. It is written down in any case, which saves a branch."""
        self.queue[self.tail] = address
        self.tail += self.cells[address] - self.flooded[address]
        self.flooded[address] = self.cells[address]
        return 0
