"""Cheapest routes under any moves and costs: A* to one goal, and Dijkstra's algorithm from all cells to several.

Both are one loop, which tries each move from each cell that the frontier hands it. Cost: O(cells visited).
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.board import Board
from ratmaze.rules import Rules
from ratmaze.search.spelling import spell

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, FixedFloats, Floats, Ints
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.frontier import Frontier
else:
    from ratmaze.kernel import FixedBytes, FixedFloats, Floats, Ints
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.frontier import Frontier


def cheapest(puzzle: Puzzle, frontier: Frontier, lookout: Any) -> str | None:
    frontier.restart(puzzle, [puzzle.start], puzzle.board.cost_range[0], lookout)
    _spread(puzzle, frontier, True)
    return None if frontier.cost[puzzle.goal] == np.inf else spell(frontier.parent, puzzle.goal, frontier.stride, True)


def flow(board: Board, rules: Rules, goals: list[int]) -> tuple[NDArray[np.float64], NDArray[np.intc]]:
    """For each spot, the cost to the nearest goal (inf if none) and, where finite, the next spot (-1 at a goal)."""
    puzzle: Puzzle = Puzzle(board, rules.backward, 0, 0)
    frontier: Frontier = Frontier(len(board.cells))
    frontier.restart(puzzle, goals, board.cost_range[0], None)
    _spread(puzzle, frontier, False)
    return np.asarray(frontier.cost), np.asarray(frontier.parent)


@cython.cfunc
def _spread(puzzle: Puzzle, frontier: Frontier, forwards: cython.bint) -> None:
    """Forwards, a move pays for the cell that it enters; backwards, for the one that it leaves."""
    board, rules = puzzle.board, puzzle.rules
    exits: FixedBytes = puzzle.exits
    costs: FixedFloats = (np.ones(1) if board.costs is None else board.costs).data
    priced: cython.Py_ssize_t = 0 if board.costs is None else -1  # a mask: with no costs, all cells share one
    entering: cython.Py_ssize_t = -1 if forwards else 0  # a mask too
    offsets: Ints = np.array(board.offsets, np.intc).data
    infinity: cython.double = np.inf
    moves: cython.int = rules.mask
    diagonal_cost: cython.double = rules.diagonal_cost
    best: Floats = frontier.cost
    batch: Ints = frontier.batch
    fresh_spot: Ints = frontier.fresh_spot
    fresh_parent: Ints = frontier.fresh_parent
    fresh_cost: Floats = frontier.fresh_cost
    index: cython.Py_ssize_t
    move: cython.int
    while True:
        count: cython.int = frontier.next_batch()
        if not count:
            return
        if len(batch) != len(frontier.batch) or 8 * count > len(fresh_spot):
            frontier.make_room(8 * count)
            batch, fresh_cost = frontier.batch, frontier.fresh_cost
            fresh_spot, fresh_parent = frontier.fresh_spot, frontier.fresh_parent
        fresh: cython.Py_ssize_t = 0
        for index in range(count):
            spot: cython.Py_ssize_t = batch[index]
            so_far: cython.double = best[spot]
            ways: cython.int = exits[spot] & moves
            for move in range(8):  # the compiler unrolls this
                if move == 4 and moves < 16:
                    break
                offset: cython.Py_ssize_t = offsets[move]
                other: cython.Py_ssize_t = spot + offset
                cost: cython.double = so_far + costs[spot + (offset & entering) & priced] * (
                    diagonal_cost if move > 3 else 1
                )
                # No branch: every move is written down, and only an improvement is kept. Spot 0 takes the rest.
                improves: cython.int = (cost < best[other]) & ways >> move
                best[other * improves] = cost
                fresh_spot[fresh], fresh_parent[fresh], fresh_cost[fresh] = other, spot, cost
                fresh += improves
        best[0] = infinity
        frontier.fresh = fresh
