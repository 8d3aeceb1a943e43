"""A better guess for A* on a map that does not change: landmarks (Goldberg and Harrelson, 2005).

The cost from every cell to a few far-flung cells is worked out once. If a landmark costs 90 from here and 30 from the
goal, then the goal costs at least 60 from here. That holds under any costs and exits, and unlike a straight line it
knows of the walls and the dear ground between.

Cost: for each landmark, a flow field and two bytes a cell.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratmaze.board import Board
from ratmaze.puzzle import Puzzle
from ratmaze.rules import Rules
from ratmaze.search.astar import flow
from ratmaze.search.engines import pick_engine
from ratmaze.search.indexes import strips_of
from ratmaze.search.open_list import LANDMARKS

_SEEDS = 8  # cells that are tried, to find the largest part of the maze
_FARTHEST = 65535
# Where routes cost less than so many times the plain guess, a better one does not repay the time to look it up.
_LEAST_DETOUR = 1.03


class Landmarks(NamedTuple):
    costs: NDArray[np.ushort]  # to each landmark, for each address in strips: in whole units, rounded down
    unit: float


def find_landmarks(board: Board, rules: Rules, report: Callable[[float], object]) -> Landmarks | None:
    """Each is the cell farthest from all those before it. None where they would not make searches quicker."""
    if pick_engine(Puzzle(board, rules, 0, 0)) != "astar":  # no other engine reads them
        return None
    nearest = _costs_to_a_seed(board, rules)
    reached = nearest < np.inf
    if nearest[reached].sum() <= _LEAST_DETOUR * _plain_guesses(board, rules, reached, int(nearest.argmin())):
        return None
    # A few cells that cost a fortune must not make the unit coarse. A cost that is cut down is still a bound.
    unit = 3 * float(np.quantile(nearest[reached], 0.9)) / _FARTHEST
    strips = strips_of(board)
    costs = np.empty((strips.size, LANDMARKS), np.ushort)
    for number in range(LANDMARKS):
        to_landmark = flow(board, rules, [int(np.where(reached, nearest, -1).argmax())])[0]
        costs[:, number] = strips.cut(np.minimum(to_landmark / unit, _FARTHEST).astype(np.ushort))
        nearest = np.minimum(nearest, to_landmark)
        report((number + 1) / LANDMARKS)
    return Landmarks(costs.ravel(), unit)


def _plain_guesses(board: Board, rules: Rules, cells: NDArray[np.bool_], goal: int) -> float:
    """The sum of what A* would guess without landmarks, from each of these cells."""
    rows, cols = np.divmod(np.flatnonzero(cells), board.stride)
    rows, cols = abs(rows - goal // board.stride), abs(cols - goal % board.stride)
    per_longer, per_shorter = rules.least_rates
    moves = per_longer * np.maximum(rows, cols).sum() + per_shorter * np.minimum(rows, cols).sum()
    return board.cost_range[0] * float(moves)


def _costs_to_a_seed(board: Board, rules: Rules) -> NDArray[np.float64]:
    floor = np.flatnonzero(board.cells)
    best, most = np.full(len(board.cells), np.inf), 0
    for seed in floor[len(floor) // _SEEDS // 2 :: len(floor) // _SEEDS + 1].tolist():
        if best[seed] == np.inf and 2 * most < len(floor):
            costs = flow(board, rules, [seed])[0]
            if (count := int(np.count_nonzero(costs < np.inf))) > most:
                best, most = costs, count
    return best
