"""A cheapest route in eight directions with no costs: jump point search (Harabor and Grastien, 2011).

It is A* over canonical routes (see canonical.py), which run straight on until a wall forces a turn. So only the cells
with a forced turn, the *jump points*, need to wait in the open list. Here that is J alone:

    S . . . . .      From S the search runs along each diagonal, and from each cell of a diagonal along its two
    . ↘ . . . .      straight parts. Most runs end at a wall and are dropped. The one to J ends in a forced turn,
    . . → → → J      round the wall. G is found on a run from there.
    # # # # # G

Straight runs are looked up in a table that fills in as searches need it: one query pays only for the ground it sees,
and later ones for none. Exact for diagonal costs from 1 to 2. Addresses are those of strips.py.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.search.canonical import GRAINS, diagonal_grains, forced_turns, onward_moves
from ratmaze.search.indexes import exits_in_strips

if cython.compiled:
    from cython.cimports.ratmaze.board import Board
    from cython.cimports.ratmaze.kernel import (
        SE,
        D,
        FixedBytes,
        Ints,
        L,
        R,
        Shorts,
        U,
        cols_right,
        direction_of,
        lowest_bit,
        opposite,
        rows_down,
    )
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.indexes import indexes_of, strips_of
    from cython.cimports.ratmaze.search.lookout import Lookout
    from cython.cimports.ratmaze.search.open_list import OpenList
    from cython.cimports.ratmaze.search.strips import Strips
else:
    from ratmaze.board import Board
    from ratmaze.kernel import (
        SE,
        D,
        FixedBytes,
        Ints,
        L,
        R,
        Shorts,
        U,
        cols_right,
        direction_of,
        lowest_bit,
        opposite,
        rows_down,
    )
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.indexes import indexes_of, strips_of
    from ratmaze.search.lookout import Lookout
    from ratmaze.search.open_list import OpenList
    from ratmaze.search.strips import Strips

# A *run* is stored as _A_MOVE for each of its moves, plus _FORCED if it ends at a jump point. 0 is not yet known.
_FORCED = cython.declare(cython.int, 1)
_A_MOVE = cython.declare(cython.int, 2)
_LONGEST_RUN = cython.declare(cython.int, 0xFFFE)  # that sixteen bits hold
_NO_MOVE = cython.declare(cython.int, -1)


def by_jumps(puzzle: Puzzle, open_list: OpenList, lookout: Lookout, unlocked: cython.bint) -> str | None:
    """An edit takes over the board's `Jumps` and changes it (see repairs.py), so a search takes it away meanwhile."""
    kept, corners = indexes_of(puzzle.board).jumps, puzzle.rules.corners
    jumps: Jumps = kept.pop(corners, None) or Jumps(puzzle.board, corners)
    jumps.open_list = open_list
    word = jumps.search(puzzle, lookout, unlocked)
    jumps.open_list = None  # type: ignore[assignment]  # the board must not keep it alive
    kept[corners] = jumps
    return word


@cython.final
@cython.cclass
class Jumps:
    """A board's table of straight runs under one corner rule. It serves one search at a time."""

    open_list: OpenList
    exits: FixedBytes
    strips: Strips
    offsets: Ints
    lanes: cython.int
    forced: FixedBytes
    onward: FixedBytes
    runs: Shorts  # at 4 * address + a straight direction
    goal: cython.int
    goal_row: cython.int
    goal_col: cython.int
    diagonal_cost: cython.double

    def __init__(self, board: Board, corners: str) -> None:
        self.strips = strips_of(board)
        self.offsets, self.lanes = self.strips.offsets, self.strips.lanes
        self.exits = exits_in_strips(board, corners).data
        self.forced = memoryview(forced_turns(corners != "never"))
        self.onward = memoryview(onward_moves(corners != "never"))
        # Not np.zeros, whose pages the system would map twice: once when they are read, and again when written.
        self.runs = np.full(4 * self.strips.size, 0, np.ushort).data

    def repair(self, exits: FixedBytes, changed: list[int]) -> None:
        """Serve a board whose exits differ at these of its addresses: forget the runs that begin there, or come there.

        Every cell on a known run has a known run too. So behind the first that has none, no run comes this far.
        """
        self.exits = exits
        strips: Strips = self.strips
        move: cython.int
        for board_address in changed:
            for move in range(4):
                address: cython.longlong = strips.from_board(board_address)
                if not (0 < strips.row(address) < strips.rows - 1 and 0 < strips.col(address) < strips.stride - 1):
                    break  # the ring has no runs, and nothing behind it
                while True:
                    self.runs[4 * address + move] = 0
                    address += self.offsets[8 * (address & self.lanes) + opposite(move)]
                    if not self.runs[4 * address + move]:
                        break

    @cython.cfunc
    def search(self, puzzle: Puzzle, lookout: Lookout, unlocked: cython.bint) -> Any:
        open_list: OpenList = self.open_list
        self.diagonal_cost = diagonal_grains(puzzle.rules.diagonal_cost) / GRAINS
        open_list.restart(puzzle.rules, (puzzle.start,), puzzle.goal, 1, lookout)
        self.goal, self.goal_row, self.goal_col = open_list.target, open_list.target_row, open_list.target_col
        if unlocked:
            with cython.nogil:
                self._expand_all(open_list)
        else:
            self._expand_all(open_list)
        return open_list.word(True)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _expand_all(self, open_list: OpenList) -> cython.int:
        index: cython.int
        while True:
            count: cython.int = open_list.next_batch()
            if not count:
                return 0
            for index in range(count):
                address: cython.int = open_list.batch[index]
                # If an earlier cell of this batch has just improved this one, its parent is out of date. It will be
                # back.
                if open_list.cost[address] == open_list.batch_cost[index]:
                    self._expand(address)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _expand(self, address: cython.int) -> cython.int:
        """Run from a jump point in each direction that a canonical route may take."""
        row: cython.int = self.strips.row(address)
        col: cython.int = self.strips.col(address)
        ways: cython.int = self.exits[address]
        parent: cython.int = self.open_list.parent[address]
        down: cython.int = 0
        arrival: cython.int = _NO_MOVE
        if parent >= 0:
            down = row - self.strips.row(parent)
            right: cython.int = col - self.strips.col(parent)
            # Diagonals came first, so the last move was along the longer way, or along both if they are equal.
            arrival = direction_of(down * (abs(down) >= abs(right)), right * (abs(right) >= abs(down)))
            ways = self.onward[256 * arrival + ways]
        while ways:
            move: cython.int = lowest_bit(ways)
            ways &= ways - 1
            if move < SE:
                cost: cython.double = self.open_list.cost[address]
                self._run_straight(address, address, row, col, cost, move, rows_down(move), cols_right(move))
            else:  # a diagonal that was cut short and has come up again goes three times as far
                self._run_diagonally(address, row, col, move, 3 * abs(down) if move == arrival else 1)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _run_diagonally(
        self, origin: cython.int, row: cython.int, col: cython.int, move: cython.int, astray: cython.int
    ) -> cython.int:
        """After `astray` moves that lose ground, the rest of the run waits in the open list: it may never be needed."""
        down: cython.int = rows_down(move)
        right: cython.int = cols_right(move)
        sideways: cython.int = R if right > 0 else L
        upright: cython.int = D if down > 0 else U
        address: cython.int = origin
        cost: cython.double = self.open_list.cost[origin]
        moves_left: cython.int = astray + max(0, min((self.goal_row - row) * down, (self.goal_col - col) * right))
        while (self.exits[address] >> move) & 1:
            address += self.offsets[8 * (address & self.lanes) + move]
            row, col, cost = row + down, col + right, cost + self.diagonal_cost
            self.open_list.work += 1
            moves_left -= 1
            if self.open_list.cost[address] <= cost:  # a jump point that is known to be as near
                break
            if not moves_left or address == self.goal or self.forced[256 * move + self.exits[address]]:
                return self._offer(address, origin, cost)
            if (self.exits[address] >> sideways) & 1:
                self._run_straight(origin, address, row, col, cost, sideways, 0, right)
            if (self.exits[address] >> upright) & 1:
                self._run_straight(origin, address, row, col, cost, upright, down, 0)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def _run_straight(
        self,
        origin: cython.int,
        address: cython.int,
        row: cython.int,
        col: cython.int,
        cost: cython.double,
        move: cython.int,
        down: cython.int,
        right: cython.int,
    ) -> cython.int:
        """Offer the goal if the run from `address` passes it, and otherwise any jump point that ends the run."""
        run: cython.int = self.runs[4 * cython.cast(cython.longlong, address) + move] or self._measure(address, move)
        length: cython.int = run >> 1  # without the bit for _FORCED
        if (col == self.goal_col) if down else (row == self.goal_row):
            to_goal: cython.int = (self.goal_row - row) * down + (self.goal_col - col) * right
            if 0 < to_goal <= length:
                return self._offer(self.goal, origin, cost + to_goal)
        end: cython.int = address + (down * self.strips.width + right) * length
        if self.lanes:  # add the strips crossed; a call to `strips.address` would take a twentieth of the search
            crossed: cython.int = ((col + right * length) >> self.strips.shift) - (col >> self.strips.shift)
            end += crossed * (self.strips.span - self.strips.width)
        if run & _FORCED & (cost + length < self.open_list.cost[end]):  # `and` would be two branches to predict
            return self._offer(end, origin, cost + length)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _measure(self, address: cython.longlong, move: cython.int) -> cython.int:
        """Fill in the run from a cell that has an exit that way, and from each cell on it."""
        end: cython.longlong = address
        lane: cython.int = address  # kept apart from `end`, so that no step has to wait for the one before
        right: cython.int = cols_right(move)
        run: cython.int = 0
        while True:  # out to a jump point, a wall or a run that is known
            end += self.offsets[8 * (lane & self.lanes) + move]
            lane += right
            if self.forced[256 * move + self.exits[end]]:
                run = _FORCED
                break
            run = self.runs[4 * end + move]
            if run or not (self.exits[end] >> move) & 1:
                break
        while end != address:  # and back
            end += self.offsets[8 * (lane & self.lanes) + opposite(move)]
            lane -= right
            run = run + _A_MOVE if run < _LONGEST_RUN else _A_MOVE + _FORCED  # a needless jump point does no harm
            self.runs[4 * end + move] = run
        return run

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def _offer(self, address: cython.int, origin: cython.int, cost: cython.double) -> cython.int:
        fresh: cython.int = self.open_list.fresh
        if cost < self.open_list.cost[address]:
            if fresh == len(self.open_list.fresh_address):
                self.open_list.reserve(fresh + 1)
            self.open_list.cost[address] = self.open_list.fresh_cost[fresh] = cost
            self.open_list.fresh_address[fresh], self.open_list.fresh_parent[fresh] = address, origin
            self.open_list.fresh = fresh + 1
        return 0
