"""The two cells whose shortest route is longest, by breadth-first sweeps.

A sweep from a cell finds the cell farthest from it, and a sweep back from that one often does better. Where moves
can be undone, a sweep also bounds every cell that it reaches: none has a cell farther away than its own distance
plus the sweep's longest. A sweep from the middle of a long route rules out most cells so. The rest are swept in
turn, which makes the answer exact unless the budget, O(cells), runs out. In a perfect maze two sweeps are exact.
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.board import Board
from ratmaze.kernel import breathe
from ratmaze.rules import Rules

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, Ints, lowest_bit
else:
    from ratmaze.kernel import FixedBytes, Ints, lowest_bit


def farthest(board: Board, rules: Rules) -> tuple[int, int]:
    """The spots of a start and a goal. Some cell must be open."""
    sweeper: _Sweeper = _Sweeper(board, rules)
    cells: FixedBytes = board.cells.data
    budget: cython.longlong = 20_000_000 + 3 * board.open_count
    spot: cython.int
    for spot in range(len(cells)):
        if cells[spot] and sweeper.bounds[spot] > sweeper.best and sweeper.visits < budget:
            before: cython.int = sweeper.best
            sweeper.sweep(spot, False)
            if sweeper.best > before:
                sweeper.sweep(sweeper.goal, True)
                sweeper.sweep(sweeper.middle(), False)
    return sweeper.start, sweeper.goal


@cython.final
@cython.cclass
class _Sweeper:
    exits: FixedBytes
    offsets: Ints
    forward: cython.int  # masks of directions
    backward: cython.int
    lengths: Ints  # from the last sweep's origin; -1 where it did not reach
    queue: Ints
    reached: cython.int  # how many cells the last sweep put in the queue
    bounds: Ints
    visits: cython.longlong
    best: cython.int  # the length from `start` to `goal`
    start: cython.int
    goal: cython.int

    def __init__(self, board: Board, rules: Rules) -> None:
        size = len(board.cells)
        self.exits = board.exits(rules.corners).data
        self.offsets = np.array(board.offsets, np.intc).data
        self.forward, self.backward = rules.mask, rules.backward.mask
        self.lengths = np.full(size, -1, np.intc).data
        self.queue = np.empty(size, np.intc).data
        self.bounds = np.full(size, size, np.intc).data
        self.reached = self.visits = self.start = self.goal = 0
        self.best = -1

    @cython.cfunc
    def sweep(self, origin: cython.int, back: cython.bint) -> None:
        head: cython.int
        spot: cython.int = origin
        for head in range(self.reached):
            self.lengths[self.queue[head]] = -1
        self.queue[0], self.lengths[origin] = origin, 0
        mask: cython.int = self.backward if back else self.forward
        tail: cython.int = 1
        head = 0
        while head < tail:
            spot = self.queue[head]
            head += 1
            ways: cython.int = self.exits[spot] & mask
            while ways:
                onward: cython.int = spot + self.offsets[lowest_bit(ways)]
                ways &= ways - 1
                if self.lengths[onward] < 0:
                    self.lengths[onward] = self.lengths[spot] + 1
                    self.queue[tail] = onward
                    tail += 1
            if head & 0xFFFFF == 0:
                breathe()
        self.reached = tail
        self.visits += tail
        longest: cython.int = self.lengths[spot]
        if longest > self.best:
            self.best = longest
            self.start, self.goal = (spot, origin) if back else (origin, spot)
        if self.forward == self.backward:
            for head in range(tail):
                spot = self.queue[head]
                self.bounds[spot] = min(self.bounds[spot], self.lengths[spot] + longest)

    @cython.cfunc
    def middle(self) -> cython.int:
        """The cell halfway along the longest route of the last sweep, which went backward."""
        spot: cython.int = self.queue[self.reached - 1]
        length: cython.int
        for length in range(self.lengths[spot] - 1, self.lengths[spot] // 2, -1):
            ways: cython.int = self.exits[spot] & self.forward
            while self.lengths[spot + self.offsets[lowest_bit(ways)]] != length:
                ways &= ways - 1
            spot += self.offsets[lowest_bit(ways)]
        return spot
