"""Routes from the cheapest up: Yen's algorithm (1971), with Lawler's split, and no search until it is needed.

Every other route follows the cheapest for a while, and then makes a *detour*. So the rest fall into one set for each
place at which they leave it. If the cheapest is RRD, the sets are:

    those that begin with a move other than R;    R, and then not R;    RR, and then not D.

The next route is the cheapest of some set, which then splits in the same way. A set waits under a lower bound: the cost
of its beginning and its best next move, plus the cost on from there if no cell were barred. One search back from the
goals gives all of those. Only when a set comes to the front is it searched, and that search seldom has to stray.

Cost: that one search, and then about O(length) a route; at worst a search of the maze for each of its cells. Memory
grows by O(length) a route.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

import cython
import numpy as np

from ratmaze.rules import DIRECTIONS

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Floats, Ints, eighths, lowest_bit
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.constrained import Constrained
else:
    from ratmaze.kernel import Floats, Ints, eighths, lowest_bit
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.constrained import Constrained

_TIE = 1 + 1e-12  # on each bound, so that a route that is in hand goes before a set that could at best tie with it


class Found(NamedTuple):
    """A route, and the set that it is the cheapest of: those that share so many moves, and go on by none `banned`."""

    word: str
    shared: int
    banned: int


def from_the_cheapest(puzzle: Puzzle, cheapest: str, limit: int | None) -> Iterator[str]:
    """Every route of at most `limit` moves, beginning with this one."""
    yield cheapest
    detours = Detours(puzzle, limit)
    # Of a route's sets, only the one of the least bound waits here. Serial numbers settle ties, the newest first.
    waiting: list[tuple[float, int, Found, Any]] = []
    serial = count(0, -1)

    def wait(found: Found, sets: Iterator[tuple[float, int]]) -> None:
        for bound, shared in sets:
            return heappush(waiting, (bound * _TIE, next(serial), found, (shared, sets)))

    found = Found(cheapest, 0, 0)
    wait(found, detours.bounds(found))
    while waiting:
        _, _, found, unsearched = heappop(waiting)
        if unsearched is None:
            yield found.word
            wait(found, detours.bounds(found))
            continue
        shared, sets = unsearched
        wait(found, sets)
        if detour := detours.cheapest(found, shared):
            heappush(waiting, (puzzle.cost_of(detour.word), next(serial), detour, None))


@cython.final
@cython.cclass
class Detours:
    search: Constrained
    offsets: Ints
    # The route that is being followed.
    word: str
    moves: bytes
    addresses: Ints

    def __init__(self, puzzle: Puzzle, limit: int | None) -> None:
        self.search = Constrained(puzzle, limit)
        self.search.guide()
        self.offsets = puzzle.board.offset_view()
        self.word, self.moves = "", b""
        self.addresses = np.empty(len(puzzle.board.open), np.intc).data

    def bounds(self, found: Found) -> Iterator[tuple[float, int]]:
        """For each set that a route's own splits into, least first: its bound, and how many moves it shares."""
        self._follow(found.word)
        search: Constrained = self.search
        result = np.full(len(self.moves), np.inf)
        bounds: Floats = result.data
        so_far: cython.double = 0
        first: cython.int = found.shared
        shared: cython.int
        for shared in range(len(self.moves)):
            address: cython.int = self.addresses[shared]
            facing: cython.int = self._facing(shared)
            ways: cython.int = 0 if shared < first else search.table[address] & search.moves
            ways &= ~self._banned(found, shared) if ways else 0
            while ways:
                move: cython.int = lowest_bit(ways)
                ways &= ways - 1
                other: cython.int = address + self.offsets[move]
                if search.may_enter(other, shared + 1, shared + 1):
                    bound: cython.double = so_far + self._price(address, facing, move) + search.guess(other, move, 0, 0)
                    bounds[shared] = min(bounds[shared], bound)
            so_far += self._price(address, facing, self.moves[shared])
        order = np.argsort(result, kind="stable")[: np.count_nonzero(result < np.inf)]
        return zip(result[order].data, order.data, strict=True)

    def cheapest(self, found: Found, shared: cython.int) -> Found | None:
        """The cheapest of those in a route's set that leave it after so many moves."""
        self._follow(found.word)
        banned: cython.int = self._banned(found, shared)
        rest = self.search.onward(self.addresses[shared], self._facing(shared), shared, banned)
        return None if rest is None else Found(self.word[:shared] + rest, shared, banned)

    @cython.cfunc
    def _follow(self, word: str) -> None:
        """Give each cell of a route, but for its goal, its place."""
        if word is self.word:
            return
        index: cython.int
        for index in range(len(self.moves)):
            self.search.places[self.addresses[index]] = 0
        self.word, self.moves = word, word.encode("ascii").translate(DIRECTIONS)
        address: cython.int = self.search.puzzle.start
        for index in range(len(self.moves)):
            self.addresses[index], self.search.places[address] = address, index + 1
            address += self.offsets[self.moves[index]]

    @cython.cfunc
    def _facing(self, shared: cython.int) -> cython.int:
        return self.moves[shared - 1] if shared else self.search.prices.facing

    @cython.cfunc
    def _banned(self, found: Any, shared: cython.int) -> cython.int:
        move: cython.int = self.moves[shared]
        return (1 << move) | (found.banned if shared == found.shared else 0)

    @cython.cfunc
    def _price(self, address: cython.int, facing: cython.int, move: cython.int) -> cython.double:
        turn: cython.double = self.search.prices.eighth_cost * eighths(facing, move)
        return turn + self.search.prices.of_move(move, address + self.offsets[move])
