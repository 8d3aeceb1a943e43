"""All routes in order: backtracking that never walks into the same dead end twice.

Each cell off the current route has a *bound*: the goal is at least that many moves away without crossing the
route. The rat enters a cell only if the bound fits within the move limit. With no limit, moves count 0, so that
a bound says only "perhaps" (0) or "no way" (FAR).

Invariant: along every move between cells off the route, the bound drops by at most one move. That makes the
bounds true. Backing out of a cell restores it: the cell takes the best of its neighbours' bounds plus a move,
and lowers whichever bounds now have a better way through it.

Cost: a fruitless visit raises the cell's bound, and it stays raised until a route is found. So two routes are
O(cells) visits apart with no limit, and O(cells * limit) with one; far fewer where the route has fenced the goal
into a small pocket. Memory is O(cells).
"""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache, partial
from typing import Any

import cython
import numpy as np

from ratmaze.kernel import breathe
from ratmaze.puzzle import Puzzle
from ratmaze.rules import LETTERS
from ratmaze.search.distances import FAR, lengths_to

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, Ints, lowest_bit
else:
    from ratmaze.kernel import Bytes, FixedBytes, Ints, lowest_bit

_FAR = cython.declare(cython.int, FAR)
_ON_ROUTE = cython.declare(cython.int, FAR + 1)
_LETTERS = cython.declare(FixedBytes, memoryview(LETTERS.encode()))
PATIENCE = 256  # visits between two pauses; a power of two


@lru_cache(maxsize=64)
def first_moves(moves: tuple[int, ...]) -> bytes:
    """For each set of directions, as a bit mask, the one to try first."""
    table = np.zeros(256, np.uint8)
    for move in reversed(moves):
        table[np.arange(256) >> move & 1 == 1] = move
    return table.tobytes()


@cython.final
@cython.cclass
class Lister:
    """An iterator of words. The ends must be open and distinct."""

    puzzle: Any
    exits: FixedBytes
    offsets: Ints
    first_move: FixedBytes
    forward: cython.int  # masks of directions
    backward: cython.int
    diagonals: cython.bint
    goal: cython.int
    limit: cython.int
    move_length: cython.int  # 1, or 0 with no limit
    bound: Ints
    queue: Ints
    in_pocket: Bytes
    # The current route, by depth.
    depth: cython.int
    spots: Ints
    untried: Bytes
    letters: Bytes
    word: bytearray  # the same memory as `letters`
    calls: cython.longlong
    patience: cython.int

    def __init__(self, puzzle: Puzzle) -> None:
        board, rules = puzzle.board, puzzle.rules
        size = len(board.cells)
        start: cython.int = puzzle.start
        self.puzzle = puzzle
        self.exits = puzzle.exits
        self.offsets = np.array(board.offsets, np.intc).data
        self.first_move = memoryview(first_moves(rules.moves))
        self.forward = rules.mask
        self.backward = 0 if rules.heading else rules.backward.mask  # with no loops, no bound is ever too high
        self.diagonals = rules.diagonals
        self.goal = puzzle.goal
        if rules.max_moves == "fewest":
            self.bound = lengths_to(board, rules, self.goal, until=start).data
            self.limit, self.move_length = self.bound[start] % FAR, 1
        elif rules.max_moves is not None and rules.max_moves < board.open_count - 1:
            self.bound = lengths_to(board, rules, self.goal, limit=rules.max_moves).data
            self.limit, self.move_length = rules.max_moves, 1
        else:
            self.bound = np.zeros(size, np.intc).data
            self.limit, self.move_length = 0, 0
        self.queue = np.empty(size, np.intc).data
        self.in_pocket = np.zeros(size, np.uint8).data
        self.spots = np.empty(size, np.intc).data
        self.untried = np.empty(size, np.uint8).data
        self.word = bytearray(size)
        self.letters = memoryview(self.word)
        self.calls, self.patience = 0, PATIENCE
        self.depth = 0
        self._enter(start, 0)

    def __iter__(self) -> Lister:
        return self

    def __next__(self) -> str:
        self.calls += 1
        if self.calls & 0xFF == 0:
            breathe()
        depth: cython.int = self.depth
        visits: cython.longlong = 0
        while depth >= 0:
            untried: cython.int = self.untried[depth]
            if untried:
                move: cython.int = self.first_move[untried]
                self.untried[depth] = untried ^ (1 << move)
                onward: cython.int = self.spots[depth] + self.offsets[move]
                if self.bound[onward] <= self.limit - (depth + 1) * self.move_length:
                    self.letters[depth] = _LETTERS[move]
                    if onward == self.goal:
                        self.depth = depth
                        return self.word[: depth + 1].decode("latin-1")
                    depth += 1
                    self._enter(onward, depth)
                    visits += 1
                    if visits & (self.patience - 1) == 0:
                        self.depth = depth
                        visits = self._pause(visits)
                        depth = self.depth
                continue
            self._leave(self.spots[depth])
            depth -= 1
        self.depth = depth
        raise StopIteration

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _enter(self, spot: cython.int, depth: cython.int) -> cython.int:
        room: cython.int = self.limit - (depth + 1) * self.move_length
        hopeful: cython.int = 0
        move: cython.int
        for move in range(4):
            hopeful |= (self.bound[spot + self.offsets[move]] <= room) << move
        if self.diagonals:
            for move in range(4, 8):
                hopeful |= (self.bound[spot + self.offsets[move]] <= room) << move
        self.bound[spot] = _ON_ROUTE
        self.spots[depth] = spot
        self.untried[depth] = self.exits[spot] & self.forward & hopeful
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _leave(self, spot: cython.int) -> cython.int:
        least: cython.int = _FAR
        ways: cython.int = self.exits[spot] & self.forward
        while ways:
            least = min(least, self.bound[spot + self.offsets[lowest_bit(ways)]] + self.move_length)
            ways &= ways - 1
        self.bound[spot] = least if least <= self.limit else _FAR
        head: cython.int = 0
        tail: cython.int = 0
        while True:
            through: cython.int = self.bound[spot] + self.move_length
            ways = self.exits[spot] & self.backward if through <= self.limit else 0
            while ways:
                before: cython.int = spot + self.offsets[lowest_bit(ways)]
                ways &= ways - 1
                if through < self.bound[before] < _ON_ROUTE:
                    self.bound[before] = through
                    self.queue[tail] = before
                    tail += 1
            if head == tail:
                return 0
            spot = self.queue[head]
            head += 1

    @cython.cfunc
    def _pause(self, visits: cython.longlong) -> cython.longlong:
        """The next route is slow to come: look for a short cut. Returns the visits to count on from."""
        if visits & 0xFFFF == 0:
            breathe()
            if self.move_length and visits > len(self.exits):
                self._retreat()
                return 0
        if not self.move_length and self.backward and visits & (visits - 1) == 0:
            self._keep_to_pocket(64 + visits // 16)
        return visits

    @cython.cfunc
    def _keep_to_pocket(self, most: cython.longlong) -> None:
        """If under `most` cells can still reach the goal, drop the untried moves that are cut off from them."""
        self.queue[0], self.in_pocket[self.goal] = self.goal, 1
        head: cython.int = 0
        tail: cython.int = 1
        ways: cython.int
        while head < tail < most:
            ways = self.exits[self.queue[head]] & self.backward
            while ways:
                before: cython.int = self.queue[head] + self.offsets[lowest_bit(ways)]
                ways &= ways - 1
                if not self.in_pocket[before] and self.bound[before] != _ON_ROUTE:
                    self.queue[tail], self.in_pocket[before] = before, 1
                    tail += 1
            head += 1
        depth: cython.int = self.depth if head == tail else -1
        inward: cython.int = 0
        while depth >= 0 and not inward:  # backing out of a cell beside the pocket will open it again
            ways = self.exits[self.spots[depth]] & self.forward
            while ways:
                move: cython.int = lowest_bit(ways)
                ways &= ways - 1
                inward |= self.in_pocket[self.spots[depth] + self.offsets[move]] << move
            self.untried[depth] &= inward
            depth -= 1
        for head in range(tail):
            self.in_pocket[self.queue[head]] = 0

    def _retreat(self) -> None:
        """Back out of a large dead end at once: under a limit, its bounds would rise only a little a visit."""
        route = np.asarray(self.spots)[: self.depth + 1]
        depth = max(0, bisect_left(range(len(route)), True, key=partial(self._is_hopeless, route)) - 1)
        bound = self._lengths_around(route[: depth + 1], self.limit)
        bound[route[: depth + 1]] = _ON_ROUTE
        self.bound, self.depth = bound.data, depth

    def _is_hopeless(self, route: Any, depth: int) -> bool:
        return self._lengths_around(route[:depth], self.limit - depth)[route[depth]] == FAR

    def _lengths_around(self, spots: Any, limit: int) -> Any:
        return lengths_to(self.puzzle.board, self.puzzle.rules, self.goal, limit=limit, avoid=spots)
