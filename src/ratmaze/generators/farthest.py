"""The two cells whose shortest route is longest, by breadth-first searches.

A search from a cell finds the cell farthest from it, and a search back from that one often does better. Where moves
can be undone, a search also bounds every cell that it reaches: none has a cell farther away than its own distance
plus the search's longest. A search from the middle of a long route rules out most cells so. The rest are searched from
in turn, which makes the answer exact unless the budget, O(cells), runs out. In a perfect maze two searches are exact.
"""

from __future__ import annotations

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.board import Board
from ratmaze.rules import Rules
from ratmaze.search.distances import FAR, lengths_from

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, Ints, lowest_bit
    from cython.cimports.ratmaze.search.distances import breadth_first
else:
    from ratmaze.kernel import FixedBytes, Ints, lowest_bit
    from ratmaze.search.distances import breadth_first

_BUDGET = 20_000_000  # cells visited


def farthest(board: Board, rules: Rules) -> tuple[int, int]:
    """The addresses of a start and a goal. Some cell must be open."""
    searcher: _Searcher = _Searcher(board, rules)
    cells: FixedBytes = board.cells.data
    budget: cython.longlong = _BUDGET + 3 * board.open_count
    address: cython.int
    for address in range(len(cells)):
        if cells[address] and searcher.bounds[address] > searcher.best and searcher.visits < budget:
            before: cython.int = searcher.best
            searcher.search(address, False)
            if searcher.best > before:
                searcher.search(searcher.goal, True)
                searcher.search(searcher.middle(), False)
    return searcher.start, searcher.goal


def farthest_among(board: Board, rules: Rules, addresses: NDArray[np.intp]) -> tuple[int, int]:
    """The same among a few cells: a search from each, or past the budget from whichever the last one found farthest."""
    untried = dict.fromkeys(addresses.tolist())
    start = next(iter(untried))
    best = 0, start, start
    for _ in range(min(len(untried), 2 + _BUDGET // len(board.cells))):
        del untried[start]
        lengths = lengths_from(board, rules, start)[addresses] % FAR  # 0 where there is no way
        goal = int(addresses[lengths.argmax()])
        best = max(best, (int(lengths.max()), start, goal))
        start = goal if goal in untried else next(iter(untried), start)
    return best[1], best[2]


@cython.final
@cython.cclass
class _Searcher:
    exits: FixedBytes
    entrances: FixedBytes
    offsets: Ints
    forward: cython.int  # masks of directions
    backward: cython.int
    lengths: Ints  # from the last search's origin; -1 where it did not reach
    queue: Ints
    reached: cython.int  # how many cells the last search put in the queue
    bounds: Ints
    visits: cython.longlong
    best: cython.int  # the length from `start` to `goal`
    start: cython.int
    goal: cython.int

    def __init__(self, board: Board, rules: Rules) -> None:
        size = len(board.cells)
        self.exits, self.entrances = board.exits(rules.corners).data, board.entrances(rules.corners).data
        self.offsets = board.offset_view()
        self.forward, self.backward = rules.mask, rules.backward.mask
        self.lengths = np.full(size, -1, np.intc).data
        self.queue = np.empty(size, np.intc).data
        self.bounds = np.full(size, size, np.intc).data
        self.reached = self.visits = self.start = self.goal = 0
        self.best = -1

    @cython.cfunc
    def search(self, origin: cython.int, back: cython.bint) -> None:
        index: cython.int
        for index in range(self.reached):
            self.lengths[self.queue[index]] = -1
        self.queue[0], self.lengths[origin] = origin, 0
        table: FixedBytes = self.entrances if back else self.exits
        moves: cython.int = self.backward if back else self.forward
        tail: cython.int = breadth_first(table, moves, self.offsets, self.lengths, -1, self.queue, 1, FAR, -1, FAR)
        address: cython.int = self.queue[tail - 1]
        self.reached = tail
        self.visits += tail
        longest: cython.int = self.lengths[address]
        if longest > self.best:
            self.best = longest
            self.start, self.goal = (address, origin) if back else (origin, address)
        if self.forward == self.backward:
            for index in range(tail):
                address = self.queue[index]
                self.bounds[address] = min(self.bounds[address], self.lengths[address] + longest)

    @cython.cfunc
    def middle(self) -> cython.int:
        """The cell halfway along the longest route of the last search, which went backward."""
        address: cython.int = self.queue[self.reached - 1]
        length: cython.int
        for length in range(self.lengths[address] - 1, self.lengths[address] // 2, -1):
            ways: cython.int = self.exits[address] & self.forward
            while self.lengths[address + self.offsets[lowest_bit(ways)]] != length:
                ways &= ways - 1
            address += self.offsets[lowest_bit(ways)]
        return address
