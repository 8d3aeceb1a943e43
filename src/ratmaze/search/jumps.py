"""A cheapest route in eight directions with no costs: jump point search (Harabor and Grastien, 2011).

Of equally cheap routes, follow only the one that takes its diagonals first. It runs straight on until a wall
*forces* a turn, so only such cells are queued. Straight runs are looked up in a table that fills in as searches
need it: one query pays only for the ground it sees, later ones for none. Exact for diagonal costs from 1 to 2.
"""

from __future__ import annotations

from functools import cache
from typing import Any

import cython
import numpy as np

from ratmaze.rules import STEPS
from ratmaze.search.spelling import spell

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, Ints, lowest_bit
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.frontier import Frontier
else:
    from ratmaze.kernel import FixedBytes, Ints, lowest_bit
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.frontier import Frontier

_GRAIN = 2.0**-30  # costs are multiples of this, so that sums are exact and ties are true ties


@cache
def _forced_turns(cuts_corners: bool) -> bytes:
    """At 256 * direction + exits: the turns that a route arriving that way could not have made sooner."""
    exits = np.arange(256)

    def way(down: int, right: int) -> Any:
        return exits & 1 << STEPS.index((down, right))

    table = np.zeros((8, 256), int)
    for turns, (down, right) in zip(table, STEPS, strict=True):
        if down and right:
            if cuts_corners:
                turns += np.where(way(-down, 0), 0, way(-down, right)) + np.where(way(0, -right), 0, way(down, -right))
            continue
        for aside in ((right, down), (-right, -down)):
            ahead, behind = way(aside[0] + down, aside[1] + right), way(aside[0] - down, aside[1] - right)
            turns += np.where(way(*aside), 0, ahead) if cuts_corners else np.where(behind, 0, way(*aside) + ahead)
    return table.astype(np.uint8).tobytes()


@cython.final
@cython.cclass
class Jumps:
    """A workspace for one search at a time on one board, under one corner rule."""

    frontier: Frontier
    exits: FixedBytes
    offsets: Ints
    forced: FixedBytes
    # At 4 * spot + direction: twice the moves in a straight run, plus 1 if a forced turn ends it; 0 until known.
    runs: Ints
    stride: cython.int
    goal: cython.int
    goal_row: cython.int
    goal_col: cython.int
    diagonal_cost: cython.double

    def __init__(self, puzzle: Puzzle, frontier: Frontier) -> None:
        board = puzzle.board
        self.frontier = frontier
        self.exits = puzzle.exits
        self.offsets = np.array(board.offsets, np.intc).data
        self.forced = memoryview(_forced_turns(puzzle.rules.corners != "never"))
        self.runs = np.zeros(4 * len(board.cells), np.intc).data
        self.stride = board.stride

    def search(self, puzzle: Puzzle, lookout: Any) -> str | None:
        frontier: Frontier = self.frontier
        self.goal = puzzle.goal
        self.goal_row, self.goal_col = self.goal // self.stride, self.goal % self.stride
        # Just inside 1 and 2, where diagonals first is the one cheapest way across open ground.
        self.diagonal_cost = min(max(round(puzzle.rules.diagonal_cost / _GRAIN) * _GRAIN, 1 + _GRAIN), 2 - _GRAIN)
        frontier.restart(puzzle, [puzzle.start], 1, lookout)
        index: cython.int
        while True:
            count: cython.int = frontier.next_batch()
            if not count:
                return (
                    None if frontier.cost[self.goal] == np.inf else spell(frontier.parent, self.goal, self.stride, True)
                )
            for index in range(count):
                spot: cython.int = frontier.batch[index]
                if frontier.cost[spot] == frontier.batch_cost[index]:  # if just improved, its parent is out of date
                    self._expand(spot)

    @cython.cfunc
    @cython.exceptval(-1)
    def _expand(self, spot: cython.int) -> cython.int:
        row: cython.int = spot // self.stride
        col: cython.int = spot - row * self.stride
        ways: cython.int = self.exits[spot]
        parent: cython.int = self.frontier.parent[spot]
        if parent >= 0:
            down: cython.int = row - parent // self.stride
            right: cython.int = col - parent % self.stride
            across: cython.int = 0 if right > 0 else 2
            along: cython.int = 1 if down > 0 else 3
            arrival: cython.int = across if abs(right) > abs(down) else along
            onward: cython.int = 1 << arrival
            if abs(right) == abs(down):
                arrival = 4 + (across >> 1 if down > 0 else 3 - (across >> 1))
                onward = 1 << arrival | 1 << across | 1 << along
            ways &= onward | self.forced[256 * arrival + ways]
        while ways:
            move: cython.int = lowest_bit(ways)
            ways &= ways - 1
            if move < 4:
                self._run_straight(spot, spot, row, col, self.frontier.cost[spot], move)
            else:
                self._run_diagonally(spot, row, col, move)
        return 0

    @cython.cfunc
    @cython.exceptval(-1)
    def _run_diagonally(self, origin: cython.int, row: cython.int, col: cython.int, move: cython.int) -> cython.int:
        across: cython.int = 0 if move in (4, 7) else 2
        along: cython.int = 1 if move < 6 else 3
        spot: cython.int = origin
        cost: cython.double = self.frontier.cost[origin]
        while self.exits[spot] >> move & 1:
            spot += self.offsets[move]
            row, col, cost = row + 2 - along, col + 1 - across, cost + self.diagonal_cost
            self.frontier.work += 1
            if spot == self.goal or self.forced[256 * move + self.exits[spot]]:
                return self._offer(spot, origin, cost)
            if self.exits[spot] >> across & 1:
                self._run_straight(origin, spot, row, col, cost, across)
            if self.exits[spot] >> along & 1:
                self._run_straight(origin, spot, row, col, cost, along)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def _run_straight(
        self,
        origin: cython.int,
        spot: cython.int,
        row: cython.int,
        col: cython.int,
        cost: cython.double,
        move: cython.int,
    ) -> cython.int:
        run: cython.int = self.runs[4 * cython.cast(cython.longlong, spot) + move] or self._measure(spot, move)
        length: cython.int = run >> 1
        down: cython.int = 2 - move if move & 1 else 0
        right: cython.int = 0 if move & 1 else 1 - move
        if (col == self.goal_col) if down else (row == self.goal_row):
            to_goal: cython.int = (self.goal_row - row) * down + (self.goal_col - col) * right
            if 0 < to_goal <= length:
                return self._offer(self.goal, origin, cost + to_goal)
        if run & 1:
            end: cython.int = spot + length * self.offsets[move]
            return self._offer(end, origin, cost + length)
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _measure(self, spot: cython.longlong, move: cython.int) -> cython.int:
        """Fill in the run from `spot`, which has an exit that way, and from each cell on it."""
        offset: cython.int = self.offsets[move]
        end: cython.longlong = spot + offset
        run: cython.int = 0
        while True:
            self.frontier.work += 1
            if self.forced[256 * move + self.exits[end]]:
                run = 1
                break
            run = self.runs[4 * end + move]
            if run or not self.exits[end] >> move & 1:
                break
            end += offset
        while end != spot:
            end -= offset
            run += 2
            self.runs[4 * end + move] = run
        return run

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def _offer(self, spot: cython.int, origin: cython.int, cost: cython.double) -> cython.int:
        fresh: cython.int = self.frontier.fresh
        if cost < self.frontier.cost[spot]:
            if fresh == len(self.frontier.fresh_spot):
                self.frontier.make_room(fresh + 1)
            self.frontier.cost[spot] = self.frontier.fresh_cost[fresh] = cost
            self.frontier.fresh_spot[fresh], self.frontier.fresh_parent[fresh] = spot, origin
            self.frontier.fresh = fresh + 1
        return 0
