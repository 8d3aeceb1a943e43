"""Cheapest routes under any moves, exits, goals and costs: A* to one cell, and Dijkstra's algorithm to all.

Both are one loop, which tries each move from each cell that the open list hands it. Cost: O(cells visited).
Addresses are those of strips.py. astar.pxd holds the C types.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.rules import Rules
from ratmaze.search.indexes import costs_in_strips, entrances_in_strips, exits_in_strips, strips_of

if cython.compiled:
    from cython.cimports.ratmaze.board import Board
    from cython.cimports.ratmaze.kernel import SE, FixedBytes, FixedFloats, FixedNumbers, Floats, Ints
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.lookout import Lookout
    from cython.cimports.ratmaze.search.open_list import OpenList
else:
    from ratmaze.board import Board
    from ratmaze.kernel import SE, FixedBytes, FixedFloats, FixedNumbers, Floats, Ints
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.lookout import Lookout
    from ratmaze.search.open_list import OpenList

_IDLE_LOOKOUT = cython.declare(Lookout, Lookout(0))  # for a search that has no goal to find walled in
_INFINITY = cython.declare(cython.double, np.inf)
_NO_COSTS = cython.declare(FixedFloats, np.ones(1).data)


def astar(puzzle: Puzzle, open_list: OpenList, lookout: Lookout, landmarks: Any, unlocked: cython.bint) -> str | None:
    """With several goals it goes backwards, from all of them at once, so that there is still one cell to aim at."""
    forwards: cython.bint = not puzzle.several_goals
    sources, target = ((puzzle.start,), puzzle.goal) if forwards else (puzzle.goals, puzzle.start)
    open_list.restart(puzzle.rules, sources, target, puzzle.board.cost_range[0], lookout)
    if landmarks is not None:
        open_list.guide(landmarks.costs.data, landmarks.unit)
    _spread(puzzle.board, puzzle.rules, open_list, forwards, unlocked)
    if landmarks is not None:  # the open list may outlive the router
        open_list.guide(None, 0)
    return open_list.word(forwards)


def flow(
    board: Board, rules: Rules, goals: Any, unlocked: cython.bint = False
) -> tuple[NDArray[np.float64], NDArray[np.intc]]:
    """The cost from each cell to the nearest of some open goals, or inf; and where it is finite, the next cell, or -1.

    The goals and the costs go by the board's addresses, and the next cells by those of its strips.
    """
    open_list: OpenList = OpenList(strips_of(board))
    open_list.restart(rules, goals, 0, board.cost_range[0], _IDLE_LOOKOUT)
    _spread(board, rules, open_list, False, unlocked)
    return open_list.strips.joined(np.asarray(open_list.cost)), np.asarray(open_list.parent)


def spread_within(
    board: Board, rules: Rules, start: cython.int, most: cython.double, open_list: OpenList
) -> cython.int:
    """Leave in the open list the cost from `start`, and the parent, of every cell that costs no more than `most`."""
    open_list.restart(rules, (start,) if board.open[start] else (), 0, board.cost_range[0], _IDLE_LOOKOUT)
    open_list.most = most - open_list.per_longer  # from a dearer cell, even the cheapest move goes too far
    _spread(board, rules, open_list, True, False)
    return 0


@cython.cfunc
def _spread(board: Board, rules: Rules, open_list: OpenList, forwards: cython.bint, unlocked: cython.bint) -> None:
    """Cython compiles a copy of the loop for each type that the costs may have."""
    costs = None if board.costs is None else costs_in_strips(board)
    if costs is not None and costs.itemsize == 1:
        as_bytes: FixedBytes = costs.data
        _spread_over(as_bytes, board, rules, open_list, forwards, unlocked)
    else:
        as_floats: FixedFloats = _NO_COSTS
        if costs is not None:
            as_floats = costs.data
        _spread_over(as_floats, board, rules, open_list, forwards, unlocked)


@cython.cfunc
def _spread_over(
    costs: FixedNumbers, board: Board, rules: Rules, open_list: OpenList, forwards: cython.bint, unlocked: cython.bint
) -> None:
    table: FixedBytes = (exits_in_strips if forwards else entrances_in_strips)(board, rules.corners).data
    moves: cython.int = (rules if forwards else rules.backward).mask
    diagonal_cost: cython.double = rules.diagonal_cost
    if unlocked:
        with cython.nogil:
            _expand_all(costs, table, moves, diagonal_cost, open_list, forwards)
    else:
        _expand_all(costs, table, moves, diagonal_cost, open_list, forwards)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def _expand_all(
    costs: FixedNumbers,
    table: FixedBytes,
    moves: cython.int,
    diagonal_cost: cython.double,
    open_list: OpenList,
    forwards: cython.bint,
) -> cython.int:
    """Forwards, a move pays for the cell that it enters. Backwards, from the goals, for the one that it leaves."""
    # In place of two tests in the loop, `x & -1` keeps a number and `x & 0` drops it.
    if_priced: cython.Py_ssize_t = 0 if len(costs) == 1 else -1  # with no costs, all cells share the one at 0
    if_forwards: cython.Py_ssize_t = -1 if forwards else 0
    offsets: Ints = open_list.strips.offsets
    lanes: cython.int = open_list.strips.lanes
    best: Floats = open_list.cost
    batch: Ints = open_list.batch
    fresh_address: Ints = open_list.fresh_address
    fresh_parent: Ints = open_list.fresh_parent
    fresh_cost: Floats = open_list.fresh_cost
    index: cython.Py_ssize_t
    first: cython.int
    move: cython.int
    while True:
        count: cython.int = open_list.next_batch()
        if not count:
            return 0
        if len(batch) != len(open_list.batch) or 8 * count > len(fresh_address):
            open_list.reserve(8 * count)
            batch, fresh_cost = open_list.batch, open_list.fresh_cost
            fresh_address, fresh_parent = open_list.fresh_address, open_list.fresh_parent
        fresh: cython.Py_ssize_t = 0
        # All the straight moves go first, and so win ties: otherwise a route would zigzag where diagonals cost 1.
        for first in range(0, 8 if moves >> SE else 4, 4):
            stretch: cython.double = diagonal_cost if first else 1
            for index in range(count):
                address: cython.Py_ssize_t = batch[index]
                so_far: cython.double = best[address]
                ways: cython.int = (table[address] & moves) >> first
                for move in range(4):  # the compiler unrolls this
                    offset: cython.Py_ssize_t = offsets[8 * (address & lanes) + first + move]
                    other: cython.Py_ssize_t = address + offset
                    paid_for: cython.Py_ssize_t = (address + (offset & if_forwards)) & if_priced
                    cost: cython.double = so_far + costs[paid_for] * stretch
                    # No branch: every move is written down, and only an improvement is kept. The rest go to cell 0.
                    improves: cython.int = (cost < best[other]) & (ways >> move)
                    best[other * improves] = cost
                    fresh_address[fresh], fresh_parent[fresh], fresh_cost[fresh] = other, address, cost
                    fresh += improves
        best[0] = _INFINITY
        open_list.fresh = fresh
