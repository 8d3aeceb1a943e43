"""The reachable cell closest to a goal that may itself be out of reach."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratmaze.board import Board
from ratmaze.puzzle import Puzzle
from ratmaze.rules import Cell
from ratmaze.search.distances import FAR, lengths_from
from ratmaze.search.questions import shortest

_HUGE = 2**30  # far more than the side of any maze


def nearest(puzzle: Puzzle, goals: Sequence[int]) -> int | None:
    """`goals` may be walls, which the puzzle has dropped."""
    board = puzzle.board
    if not board.cells[puzzle.start]:
        return None
    # A click on a wall usually has a reachable cell beside it: try that before flooding the map.
    address = _cheapest_of(puzzle, _closest(board.cells, board.stride, goals))
    if address is None:
        reachable = lengths_from(board, puzzle.rules, puzzle.start) != FAR
        address = _cheapest_of(puzzle, _closest(reachable, board.stride, goals))
    return address


def closest_open(board: Board, cells: Sequence[Cell]) -> Cell:
    """The open cell closest to any of these, whether or not it can be reached. There must be one."""
    return board.cell(_closest(board.cells, board.stride, [*map(board.address, cells)])[0])


def _closest(chosen: NDArray[Any], stride: int, goals: Sequence[int]) -> list[int]:
    """The chosen addresses closest to any goal, in reading order. There must be one.

    It looks in an ever wider margin round the goals. The way from a goal to a chosen cell is along the goal's column to
    a corner, and then along the chosen cell's row. So it is enough to know how far each corner is from the nearest goal
    in its column, and from the nearest chosen cell in its row. That takes O(cells), however many goals there are.
    """
    if on_a_goal := [goal for goal in goals if chosen[goal]]:
        return sorted(on_a_goal)
    rows, cols = np.divmod(goals, stride)
    margin = int(max(4, np.ptp(rows), np.ptp(cols)))
    while True:
        top, left = max(0, rows.min() - margin), max(0, cols.min() - margin)
        window = chosen.reshape(-1, stride)[top : rows.max() + margin + 1, left : cols.max() + margin + 1]
        columns, of_goal = np.unique(cols - left, return_inverse=True)
        is_goal = np.zeros((len(columns), len(window)), bool)
        is_goal[of_goal, rows - top] = True
        across = _gaps(window)[:, columns].astype(np.int64)
        squares = across**2 + _gaps(is_goal).T.astype(np.int64) ** 2
        if (least := squares.min()) <= margin**2:
            row, column = np.nonzero(squares == least)
            found = np.add(columns[column] + left, [-across[row, column], across[row, column]])
            addresses = (found + (row + top) * stride)[(found >= 0) & (found < stride)]
            return sorted({*addresses[chosen[addresses] != 0].tolist()})
        margin *= 4


def _gaps(mask: NDArray[Any]) -> NDArray[np.int32]:
    """For each cell, how far it is along its row to one where the mask is true. If there is none, it is huge."""
    cols = np.arange(mask.shape[1], dtype=np.int32)
    before = np.maximum.accumulate(np.where(mask, cols, np.int32(-_HUGE)), axis=1)
    after = np.minimum.accumulate(np.where(mask, cols, np.int32(_HUGE))[:, ::-1], axis=1)[:, ::-1]
    return np.minimum(cols - before, after - cols)


def _cheapest_of(puzzle: Puzzle, addresses: list[int]) -> int | None:
    """The one that is cheapest to reach, and of several the first, which a binary search finds."""
    if (word := shortest(puzzle.toward(tuple(addresses)))) is None:
        return None
    best, most = puzzle.end_of(word), puzzle.cost_of(word) * (1 + 1e-9)
    while earlier := addresses.index(best):
        half = addresses[: (earlier + 1) // 2]
        if (word := shortest(puzzle.toward(tuple(half)))) is not None and puzzle.cost_of(word) <= most:
            best, addresses = puzzle.end_of(word), half
        else:
            addresses = addresses[len(half) :]
    return best
