"""Cheapest routes under any moves and costs: A* to one goal, and Dijkstra's algorithm from all cells to several.

Both are one loop. A cell is settled in order of its cost so far plus a guess at the rest that is never too high,
so it is settled at its true cost. Cost: O(cells visited) with whole-number costs, else a logarithm more.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.board import Board
from ratmaze.kernel import breathe
from ratmaze.puzzle import Puzzle
from ratmaze.rules import Rules
from ratmaze.search.frontier import SETTLED, UNSEEN
from ratmaze.search.lookout import FIRST_LOOK, Lookout
from ratmaze.search.spelling import spell

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, FixedFloats, Ints, lowest_bit
    from cython.cimports.ratmaze.search.frontier import Frontier
else:
    from ratmaze.kernel import FixedBytes, FixedFloats, Ints, lowest_bit
    from ratmaze.search.frontier import Frontier


def flow(board: Board, rules: Rules, goals: list[int]) -> tuple[NDArray[np.float64], NDArray[np.intc]]:
    """For each spot, the cost to the nearest goal (inf if none) and, where finite, the next spot (-1 at a goal)."""
    engine: Cheapest = Cheapest(Puzzle(board, rules, 0, 0))
    engine.spread(Puzzle(board, rules.backward, 0, 0), goals, False)
    cost = np.asarray(engine.frontier.cost)
    np.putmask(cost, np.asarray(engine.frontier.state) == UNSEEN, np.inf)
    return cost, np.asarray(engine.frontier.parent)


@cython.final
@cython.cclass
class Cheapest:
    """A workspace for one search at a time on one board."""

    frontier: Frontier
    offsets: Ints
    lookout: Any

    def __init__(self, puzzle: Puzzle) -> None:
        self.frontier = Frontier(len(puzzle.board.cells))
        self.offsets = np.array(puzzle.board.offsets, np.intc).data
        self.lookout = None

    def search(self, puzzle: Puzzle) -> str | None:
        if not self.spread(puzzle, [puzzle.start], True):
            return None
        return spell(self.frontier.parent, puzzle.goal, puzzle.board.stride, True)

    @cython.cfunc
    def spread(self, puzzle: Any, sources: Any, aimed: cython.bint) -> cython.bint:
        """Aimed, go forwards until the goal is settled. Otherwise the moves are reversed ones: settle every cell."""
        board, rules = puzzle.board, puzzle.rules
        frontier: Frontier = self.frontier
        exits: FixedBytes = puzzle.exits
        weighted: cython.bint = board.costs is not None
        costs: FixedFloats = (np.ones(1) if board.costs is None else board.costs).data
        cheapest_cell, dearest_cell = board.cost_range
        moves: cython.int = rules.mask
        diagonal_cost: cython.double = rules.diagonal_cost if rules.diagonals else 2
        # The guess: so much for each step along the longer way to the goal, and so much along the shorter.
        per_longer: cython.double = cheapest_cell * min(1, diagonal_cost)
        per_shorter: cython.double = cheapest_cell * min(1, max(0, diagonal_cost - 1))
        stride: cython.int = board.stride
        goal: cython.int = puzzle.goal if aimed else -1
        goal_row: cython.int = goal // stride
        goal_col: cython.int = goal % stride
        settled: cython.uchar = SETTLED
        frontier.restart(min(dearest_cell, 256 * cheapest_cell) * max(1, diagonal_cost))
        for source in sources:
            frontier.offer(source, -1, 0, 0)
        work: cython.longlong = 0
        look_at: cython.longlong = FIRST_LOOK
        looked: cython.bint = False
        while True:
            spot: cython.int = frontier.take()
            if spot < 0 or spot == goal:
                return spot >= 0
            work += 1
            if aimed and work >= look_at:
                self.lookout = self.lookout or Lookout(puzzle)
                look_at, looked = self.lookout.look(puzzle, work, not looked), True
                if not look_at:
                    return False
            if work & 0xFFFFF == 0:
                breathe()
            so_far: cython.double = frontier.cost[spot]
            ways: cython.int = exits[spot] & moves
            while ways:
                move: cython.int = lowest_bit(ways)
                ways &= ways - 1
                other: cython.int = spot + self.offsets[move]
                if frontier.state[other] == settled:
                    continue
                entering: cython.double = costs[other if aimed else spot] if weighted else 1
                cost: cython.double = so_far + (entering if move < 4 else entering * diagonal_cost)
                if frontier.state[other] and cost >= frontier.cost[other]:
                    continue
                guess: cython.double = 0
                if aimed:
                    down: cython.int = abs(goal_row - other // stride)
                    right: cython.int = abs(goal_col - other % stride)
                    guess = per_longer * max(down, right) + per_shorter * min(down, right)
                frontier.offer(other, spot, cost, cost + guess)
