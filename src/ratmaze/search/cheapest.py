"""Cheapest routes under any moves and costs: A* to one goal, and Dijkstra's algorithm from all cells to several.

Both are one loop, which tries each move from each cell that the frontier hands it. Cost: O(cells visited).
"""

from __future__ import annotations

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.board import Board
from ratmaze.rules import Rules
from ratmaze.search.strips import laid_out, strips_of

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, FixedFloats, Floats, Ints
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.frontier import Frontier
    from cython.cimports.ratmaze.search.lookout import Lookout
else:
    from ratmaze.kernel import FixedBytes, FixedFloats, Floats, Ints
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.frontier import Frontier
    from ratmaze.search.lookout import Lookout


def cheapest(puzzle: Puzzle, frontier: Frontier, lookout: Lookout) -> str | None:
    frontier.restart(puzzle, [puzzle.start], puzzle.board.cost_range[0], lookout)
    _spread(puzzle, frontier, True)
    return frontier.word()


def flow(board: Board, rules: Rules, goals: list[int]) -> tuple[NDArray[np.float64], NDArray[np.intc]]:
    """The cost from each spot to the nearest goal (inf if none); and where it is finite, each place's next (or -1)."""
    puzzle: Puzzle = Puzzle(board, rules.backward, 0, 0)
    frontier: Frontier = Frontier(strips_of(board))
    frontier.restart(puzzle, goals, board.cost_range[0], Lookout(0))
    _spread(puzzle, frontier, False)
    return frontier.strips.by_spot(np.asarray(frontier.cost)), np.asarray(frontier.parent)


@cython.cfunc
def _spread(puzzle: Puzzle, frontier: Frontier, forwards: cython.bint) -> None:
    """Forwards, a move pays for the cell that it enters; backwards, for the one that it leaves."""
    board, rules = puzzle.board, puzzle.rules
    exits: FixedBytes = laid_out(board, rules.corners, board.exits(rules.corners)).data
    costs: FixedFloats = (np.ones(1) if board.costs is None else laid_out(board, "costs", board.costs)).data
    priced: cython.Py_ssize_t = 0 if board.costs is None else -1  # a mask: with no costs, all cells share one
    entering: cython.Py_ssize_t = -1 if forwards else 0  # a mask too
    offsets: Ints = frontier.strips.offsets
    lanes: cython.int = frontier.strips.lanes
    infinity: cython.double = np.inf
    moves: cython.int = rules.mask
    diagonal_cost: cython.double = rules.diagonal_cost
    best: Floats = frontier.cost
    batch: Ints = frontier.batch
    fresh_place: Ints = frontier.fresh_place
    fresh_parent: Ints = frontier.fresh_parent
    fresh_cost: Floats = frontier.fresh_cost
    index: cython.Py_ssize_t
    first: cython.int
    move: cython.int
    while True:
        count: cython.int = frontier.next_batch()
        if not count:
            return
        if len(batch) != len(frontier.batch) or 8 * count > len(fresh_place):
            frontier.make_room(8 * count)
            batch, fresh_cost = frontier.batch, frontier.fresh_cost
            fresh_place, fresh_parent = frontier.fresh_place, frontier.fresh_parent
        fresh: cython.Py_ssize_t = 0
        # All the straight moves go first, and so win ties: otherwise a route would zigzag where diagonals cost 1.
        for first in range(0, 8 if moves > 15 else 4, 4):
            stretch: cython.double = diagonal_cost if first else 1
            for index in range(count):
                place: cython.Py_ssize_t = batch[index]
                so_far: cython.double = best[place]
                ways: cython.int = (exits[place] & moves) >> first
                for move in range(4):  # the compiler unrolls this
                    offset: cython.Py_ssize_t = offsets[8 * (place & lanes) + first + move]
                    other: cython.Py_ssize_t = place + offset
                    cost: cython.double = so_far + costs[place + (offset & entering) & priced] * stretch
                    # No branch: every move is written down, and only an improvement is kept. Place 0 takes the rest.
                    improves: cython.int = (cost < best[other]) & ways >> move
                    best[other * improves] = cost
                    fresh_place[fresh], fresh_parent[fresh], fresh_cost[fresh] = other, place, cost
                    fresh += improves
        best[0] = infinity
        frontier.fresh = fresh
