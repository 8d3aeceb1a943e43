"""All routes in order: backtracking that never enters the same dead end twice.

Each cell off the current route has a *bound*: the goal is at least that many moves away without crossing the
route. The rat enters a cell only if the bound fits within the move limit. With no limit, moves count 0, so that
a bound says only "perhaps" (0) or "no way" (FAR).

    → → ↓ .        The route has cut off the cells marked x. The rat tries them once, and their bounds become FAR.
    x x ↓ .        They stay so for all the routes that begin in this way, and drop to 0 only when the rat backs
    # # . G        out of the cell beside them, which opens a way again.

Invariant: along every move between cells off the route, the bound drops by at most one move. That makes the
bounds true. Backing out of a cell restores it: the cell takes the best of its neighbours' bounds plus a move,
and lowers whichever bounds now have a better way through it.

Cost: a fruitless visit raises the cell's bound, and it stays raised until a route is found. So two routes are
O(cells) visits apart with no limit, and O(cells * limit) with one; far fewer where the route has fenced the goal
into a small *pocket*. Memory is O(cells). With several goals, a bound is for the nearest, and the rat enters none.
"""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache, partial
from typing import Any

import cython
import numpy as np

from ratmaze.kernel import breathe
from ratmaze.puzzle import Puzzle
from ratmaze.search.distances import FAR, lengths_to

if cython.compiled:
    from cython.cimports.ratmaze.kernel import SE, Bytes, FixedBytes, Ints, letter_of, lowest_bit
    from cython.cimports.ratmaze.search.distances import breadth_first
else:
    from ratmaze.kernel import SE, Bytes, FixedBytes, Ints, letter_of, lowest_bit
    from ratmaze.search.distances import breadth_first

_FAR = cython.declare(cython.int, FAR)
_ON_ROUTE = cython.declare(cython.int, FAR + 1)
PATIENCE = 256  # visits between two pauses; a power of two


@lru_cache(maxsize=64)
def first_moves(moves: tuple[int, ...]) -> bytes:
    """For each set of directions, as a bit mask, the one to try first."""
    table = np.zeros(256, np.uint8)
    for move in reversed(moves):
        table[((np.arange(256) >> move) & 1) == 1] = move
    return table.tobytes()


@cython.final
@cython.cclass
class Lister:
    """An iterator of words. The ends must be open and distinct."""

    puzzle: Any
    exits: FixedBytes
    entrances: FixedBytes
    offsets: Ints
    first_move: FixedBytes
    forward: cython.int  # masks of directions
    backward: cython.int
    diagonals: cython.bint
    is_goal: Bytes
    limit: cython.int
    move_length: cython.int  # 1, or 0 with no limit
    bound: Ints
    queue: Ints
    # The current route, by depth.
    depth: cython.int
    addresses: Ints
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
        self.exits, self.entrances = puzzle.exits, puzzle.entrances
        self.offsets = board.offset_view()
        self.first_move = memoryview(first_moves(rules.moves))
        self.forward = rules.mask
        self.backward = 0 if rules.heading else rules.backward.mask  # with no loops, no bound is ever too high
        self.diagonals = rules.diagonals
        self.is_goal = np.zeros(size, np.uint8).data
        goal: cython.int
        for goal in puzzle.goals:
            self.is_goal[goal] = 1
        if rules.max_moves == "fewest":
            self.bound = lengths_to(board, rules, puzzle.goals, until=start).data
            self.limit, self.move_length = 0 if self.bound[start] == FAR else self.bound[start], 1
        elif rules.max_moves is not None and rules.max_moves < board.open_count - 1:
            self.bound = lengths_to(board, rules, puzzle.goals, limit=rules.max_moves).data
            self.limit, self.move_length = rules.max_moves, 1
        else:
            self.bound = np.zeros(size, np.intc).data
            self.limit, self.move_length = 0, 0
        self.queue = np.empty(size, np.intc).data
        self.addresses = np.empty(size, np.intc).data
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
        if (self.calls & 0xFF) == 0:
            breathe()
        depth: cython.int = self.depth
        visits: cython.longlong = 0
        while depth >= 0:
            untried: cython.int = self.untried[depth]
            if untried:
                move: cython.int = self.first_move[untried]
                self.untried[depth] = untried ^ (1 << move)
                onward: cython.int = self.addresses[depth] + self.offsets[move]
                if self.bound[onward] <= self.limit - (depth + 1) * self.move_length:
                    self.letters[depth] = letter_of(move)
                    if self.is_goal[onward]:
                        self.depth = depth
                        return self.word[: depth + 1].decode("latin-1")
                    depth += 1
                    self._enter(onward, depth)
                    visits += 1
                    if (visits & (self.patience - 1)) == 0:
                        self.depth = depth
                        visits = self._pause(visits)
                        depth = self.depth
                continue
            self._leave(self.addresses[depth])
            depth -= 1
        self.depth = depth
        raise StopIteration

    def route(self) -> Any:
        """The addresses of the route that was found last, without its goal; none once all have been found."""
        return np.asarray(self.addresses)[: self.depth + 1]

    def most_moves(self) -> int:
        return self.limit if self.move_length else FAR

    def back_out(self, moves: cython.int) -> None:
        """Skip every route that shares so many first moves with the one that was found last."""
        while self.depth >= moves:
            self._leave(self.addresses[self.depth])
            self.depth -= 1

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _enter(self, address: cython.int, depth: cython.int) -> cython.int:
        """Put a cell on the route, with the moves from it whose bounds fit."""
        moves_left: cython.int = self.limit - (depth + 1) * self.move_length
        hopeful: cython.int = 0
        move: cython.int
        for move in range(SE):
            hopeful |= (self.bound[address + self.offsets[move]] <= moves_left) << move
        if self.diagonals:
            for move in range(SE, 8):
                hopeful |= (self.bound[address + self.offsets[move]] <= moves_left) << move
        self.bound[address] = _ON_ROUTE
        self.addresses[depth] = address
        self.untried[depth] = self.exits[address] & self.forward & hopeful
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _leave(self, address: cython.int) -> cython.int:
        """Take a cell off the route, give it a bound, and pass that on to the cells that gain by it."""
        least: cython.int = _FAR
        ways: cython.int = self.exits[address] & self.forward
        while ways:
            least = min(least, self.bound[address + self.offsets[lowest_bit(ways)]] + self.move_length)
            ways &= ways - 1
        self.bound[address] = least if least <= self.limit else _FAR
        head: cython.int = 0
        tail: cython.int = 0
        while True:
            through: cython.int = self.bound[address] + self.move_length
            ways = self.entrances[address] & self.backward if through <= self.limit else 0
            while ways:
                before: cython.int = address + self.offsets[lowest_bit(ways)]
                ways &= ways - 1
                if through < self.bound[before] < _ON_ROUTE:
                    self.bound[before] = through
                    self.queue[tail] = before
                    tail += 1
            if head == tail:
                return 0
            address = self.queue[head]
            head += 1

    @cython.cfunc
    def _pause(self, visits: cython.longlong) -> cython.longlong:
        """The next route is slow to come: look for a short cut. Returns the visits to count on from."""
        if (visits & 0xFFFF) == 0:
            breathe()
            if self.move_length and visits > len(self.exits):
                self._retreat()
                return 0
        if not self.move_length and self.backward and (visits & (visits - 1)) == 0:  # each time that the visits double
            self._keep_to_pocket(64 + visits // 16)  # so the looks add a small share to the work
        return visits

    @cython.cfunc
    def _keep_to_pocket(self, most: cython.longlong) -> None:
        """If under `most` cells can still reach a goal, drop the untried moves that are cut off from them."""
        # With no limit a bound is 0 or at least FAR, so the search can borrow them: in the pocket, they count from 1.
        goals: cython.int = 0
        goal: cython.int
        for goal in self.puzzle.goals:
            self.queue[goals], self.bound[goal] = goal, 1
            goals += 1
        size: cython.int = breadth_first(
            self.entrances, self.backward, self.offsets, self.bound, 0, self.queue, goals, _FAR, -1, most
        )
        depth: cython.int = self.depth if size < most else -1
        inward: cython.int = 0
        while depth >= 0 and not inward:  # backing out of a cell beside the pocket will open it again
            ways: cython.int = self.exits[self.addresses[depth]] & self.forward
            while ways:
                move: cython.int = lowest_bit(ways)
                ways &= ways - 1
                inward |= (0 < self.bound[self.addresses[depth] + self.offsets[move]] < _FAR) << move
            self.untried[depth] &= inward
            depth -= 1
        index: cython.int
        for index in range(size):
            self.bound[self.queue[index]] = 0

    def _retreat(self) -> None:
        """Back out of a large dead end at once: under a limit, its bounds would rise only a little a visit."""
        route = self.route()
        # A binary search finds the last cell of the route from which the goal can still be reached in time.
        depth = max(0, bisect_left(range(len(route)), True, key=partial(self._is_hopeless, route)) - 1)
        bound = self._lengths_around(route[: depth + 1], self.limit)
        bound[route[: depth + 1]] = _ON_ROUTE
        self.bound, self.depth = bound.data, depth

    def _is_hopeless(self, route: Any, depth: int) -> bool:
        return self._lengths_around(route[:depth], self.limit - depth)[route[depth]] == FAR

    def _lengths_around(self, addresses: Any, limit: int) -> Any:
        return lengths_to(self.puzzle.board, self.puzzle.rules, self.puzzle.goals, limit=limit, avoid=addresses)
