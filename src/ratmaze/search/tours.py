"""Routes through every open cell (*tours*), in order: backtracking with pruning. NP-hard, hence the step limit.

A move is dropped if it strands a neighbour: leaves it no way in, or no other way out. Here the rat must go down to x
now. If it went right, x would have one unvisited neighbour left, and a route needs two:

    → @ . .
    # x . G

Where there are still several moves to choose from, a *survey* of the unvisited cells (Tarjan's search for cut vertices)
checks that none is cut off, that each cut cell lies between the rat and the goal, and that the colours of a chessboard
can alternate beyond it. A survey is O(cells).
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.errors import TooLargeError
from ratmaze.kernel import breathe
from ratmaze.puzzle import Puzzle
from ratmaze.search.lister import first_moves

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, Floats, Ints, Longs, eighths, letter_of, lowest_bit
    from cython.cimports.ratmaze.prices import Prices
else:
    from ratmaze.kernel import Bytes, FixedBytes, Floats, Ints, Longs, eighths, letter_of, lowest_bit
    from ratmaze.prices import Prices

MAX_STEPS = 200_000_000  # cells entered or surveyed in search of one route


def cheapest_tour(puzzle: Puzzle) -> str | None:
    """Branch and bound: each route found must beat the one before, and all share one step limit."""
    tours: Tours = Tours(puzzle, improving=True)
    best, least = None, _least_surcharge(puzzle)
    for word in tours:
        best = word
        if tours.ceiling < least:
            break
    return best


def cheaper_tour(puzzle: Puzzle, cost: float) -> str | None:
    """Any route through every cell that costs less than this, or None."""
    board, rules = puzzle.board, puzzle.rules
    entered = board.open_count - 1
    if board.costs is not None:
        entered = board.costs[board.cells.view(bool)].sum() - board.costs[puzzle.start]
    surcharge = cost - entered * min([rules.move_costs[move] for move in rules.moves])
    if surcharge <= _least_surcharge(puzzle):
        return None
    tours: Tours = Tours(puzzle, improving=True)
    tours.ceiling = surcharge
    return next(tours, None)


def _least_surcharge(puzzle: Puzzle) -> float:
    """What no route can avoid paying for its diagonals."""
    return max(0, diagonals_needed(puzzle) * (puzzle.rules.diagonal_cost - 1) * puzzle.board.cost_range[0])


def diagonals_needed(puzzle: Puzzle) -> int:
    """Straight moves alternate the chessboard's colours, so each cell too many of one colour takes a diagonal."""
    board = puzzle.board
    black = np.count_nonzero(board.grid[::2, ::2]) + np.count_nonzero(board.grid[1::2, 1::2])
    # With straight moves alone, there is one black cell more than white if both ends are black, and so on.
    black_ends = sum([sum(board.cell(address)) % 2 == 0 for address in (puzzle.start, puzzle.goal)])
    return abs(int(2 * black - board.open_count - black_ends + 1))


@cython.final
@cython.cclass
class Tours:
    """An iterator of words. The ends must be open and distinct."""

    ways_out: FixedBytes  # for each cell, a mask of the moves that the rules allow from it,
    ways_in: FixedBytes  # and of the directions from which they allow a move to it
    offsets: Ints
    first_move: FixedBytes
    goal: cython.int
    stride: cython.int
    alternating: cython.bint  # whether every move changes colour
    length: cython.int  # of every route
    visited: Bytes
    # The current route, by depth.
    depth: cython.int
    addresses: Ints
    untried: Bytes
    letters: Bytes
    # Every route enters the same cells, so they differ only in the *surcharge* for turns and the dearer moves.
    improving: cython.bint
    prices: Prices
    facing: Bytes  # by depth
    move_surcharge: Floats
    surcharge: Floats  # by depth
    ceiling: cython.double
    # The survey. Its numbering carries on from one to the next, so that nothing is cleared.
    clock: cython.longlong
    reached_at: Longs
    earliest: Longs  # the least `reached_at` that a cell's subtree touches
    balance: Ints  # white less black cells in its subtree
    stack: Ints
    unexplored: Bytes
    steps: cython.longlong
    max_steps: cython.longlong
    next_breath: cython.longlong

    def __init__(self, puzzle: Puzzle, max_steps: int | None = None, improving: bool = False) -> None:
        board, rules = puzzle.board, puzzle.rules
        size, count = len(board.cells), board.open_count
        self.ways_out = (board.exits(rules.corners) & rules.mask).data
        self.ways_in = (board.entrances(rules.corners) & rules.backward.mask).data
        self.offsets = board.offset_view()
        self.first_move = memoryview(first_moves(rules.moves))
        self.goal, self.stride = puzzle.goal, board.stride
        self.alternating = not rules.diagonals
        self.length = count - 1
        self.visited = np.zeros(size, np.uint8).data
        self.addresses = np.empty(count, np.intc).data
        self.untried = np.empty(count, np.uint8).data
        self.letters = np.empty(count - 1, np.uint8).data
        self.improving = improving
        self.prices = Prices(board, rules)
        self.facing = np.full(count + 1, self.prices.facing, np.uint8).data
        self.move_surcharge = (np.array(rules.move_costs) - min([rules.move_costs[move] for move in rules.moves])).data
        self.surcharge = np.zeros(count).data
        self.ceiling = np.inf
        self.clock = 0
        self.reached_at = np.zeros(size, np.longlong).data
        self.earliest = np.empty(size, np.longlong).data
        self.balance = np.empty(size, np.intc).data
        self.stack = np.empty(count, np.intc).data
        self.unexplored = np.empty(count, np.uint8).data
        self.steps = self.next_breath = 0
        self.max_steps = max_steps or MAX_STEPS
        self.depth = 0
        self._enter(puzzle.start)

    def __iter__(self) -> Tours:
        return self

    def __next__(self) -> str:
        last_step: cython.longlong = self.max_steps + (0 if self.improving else self.steps)
        while self.depth >= 0:
            depth: cython.int = self.depth
            untried: cython.int = self.untried[depth]
            if not untried or self.surcharge[depth] >= self.ceiling:
                self.visited[self.addresses[depth]] = 0
                self.depth -= 1
                continue
            if self.steps > self.next_breath:
                self.next_breath = self.steps + (1 << 16)
                breathe()
                if self.steps > last_step:
                    raise TooLargeError(
                        f"the search for a route through every cell gave up after {self.max_steps:,} steps: "
                        "the problem is NP-hard; counting and sampling reach further on narrow mazes"
                    )
            move: cython.int = self.first_move[untried]
            self.untried[depth] = untried ^ (1 << move)
            onward: cython.int = self.addresses[depth] + self.offsets[move]
            self.letters[depth] = letter_of(move)
            if self.improving:
                cost: cython.double = self.prices.costs[onward] if self.prices.weighted else 1
                cost *= self.move_surcharge[move]
                cost += self.prices.eighth_cost * eighths(self.facing[depth], move)
                self.surcharge[depth + 1], self.facing[depth + 1] = self.surcharge[depth] + cost, move
                if self.surcharge[depth + 1] >= self.ceiling:
                    continue
            if onward != self.goal:
                self.depth += 1
                self._enter(onward)
            elif depth + 1 == self.length:
                if self.improving:
                    self.ceiling = self.surcharge[depth + 1] * (1 - 1e-12)
                return bytes(self.letters).decode("ascii")
        raise StopIteration

    @cython.cfunc
    def _enter(self, address: cython.int) -> None:
        self.steps += 1
        self.addresses[self.depth] = address
        self.visited[address] = 1
        ways: cython.int = self._unvisited_around(address)
        worth_trying: cython.int = ways & self.ways_out[address]
        while ways:
            move: cython.int = lowest_bit(ways)
            ways &= ways - 1
            if self._is_stranded(address + self.offsets[move]):
                worth_trying &= 1 << move  # it is now or never
        if worth_trying & (worth_trying - 1) and not self._survey(address):
            worth_trying = 0
        self.untried[self.depth] = worth_trying

    @cython.cfunc
    @cython.exceptval(check=False)
    def _unvisited_around(self, address: cython.int) -> cython.int:
        ways: cython.int = self.ways_out[address] | self.ways_in[address]
        unvisited: cython.int = 0
        while ways:
            move: cython.int = lowest_bit(ways)
            ways &= ways - 1
            unvisited |= (1 - self.visited[address + self.offsets[move]]) << move
        return unvisited

    @cython.cfunc
    @cython.exceptval(check=False)
    def _is_stranded(self, address: cython.int) -> cython.bint:
        """Whether unvisited cells alone give it no way in and, unless it is the goal, another way out."""
        ways: cython.int = self._unvisited_around(address)
        if not ways & self.ways_in[address]:
            return True
        return address != self.goal and ((ways & self.ways_out[address]) == 0 or (ways & (ways - 1)) == 0)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _colour(self, address: cython.int) -> cython.int:
        return 1 - 2 * ((address // self.stride + address % self.stride) & 1)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _survey(self, rat: cython.int) -> cython.bint:
        """False if the unvisited cells surely hold no route from the rat through them all to the goal."""
        began: cython.longlong = self.clock
        top: cython.int = 0
        self._reach(rat, top)
        while True:
            address: cython.int = self.stack[top]
            ways: cython.int = self.unexplored[top]
            if ways:
                self.unexplored[top] = ways & (ways - 1)
                other: cython.int = address + self.offsets[lowest_bit(ways)]
                if self.reached_at[other] > began:
                    self.earliest[address] = min(self.earliest[address], self.reached_at[other])
                elif not self.visited[other]:
                    top += 1
                    self._reach(other, top)
                continue
            if top == 0:
                return self.clock - began == self.length - self.depth + 1
            top -= 1
            parent: cython.int = self.stack[top]
            if self.earliest[address] >= self.reached_at[parent]:  # past `parent` there is no way back
                if self.reached_at[self.goal] < self.reached_at[address]:  # so the goal must lie beyond it
                    return False
                if self.alternating and 2 * self.balance[address] != self._colour(self.goal) - self._colour(parent):
                    return False
            self.earliest[parent] = min(self.earliest[parent], self.earliest[address])
            self.balance[parent] += self.balance[address]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _reach(self, address: cython.int, top: cython.int) -> cython.int:
        self.steps += 1
        self.clock += 1
        self.reached_at[address] = self.earliest[address] = self.clock
        self.balance[address] = self._colour(address)
        self.stack[top] = address
        self.unexplored[top] = self.ways_out[address] | self.ways_in[address]
        return 0
