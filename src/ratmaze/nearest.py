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
    """The chosen addresses closest to any goal, in reading order. There must be one. Looks in ever larger squares."""
    if on_a_goal := [goal for goal in goals if chosen[goal]]:
        return sorted(on_a_goal)
    radius = 1
    while True:
        least = radius**2
        found: set[int] = set()
        for goal in goals:
            row, col = divmod(goal, stride)
            top, left = max(0, row - radius), max(0, col - radius)
            rows, cols = np.nonzero(chosen.reshape(-1, stride)[top : row + radius + 1, left : col + radius + 1])
            squares = (rows + top - row) ** 2 + (cols + left - col) ** 2
            if len(squares) and squares.min() < least:
                least, found = int(squares.min()), set()
            found |= {*((rows + top) * stride + cols + left)[squares == least].tolist()}
        if found:
            return sorted(found)
        radius *= 2


def _cheapest_of(puzzle: Puzzle, addresses: list[int]) -> int | None:
    """The one that is cheapest to reach. To settle a tie, search again among those that come before it."""
    best, least = None, float("inf")
    while addresses and (word := shortest(puzzle.toward(tuple(addresses)))) is not None:
        if puzzle.cost_of(word) > least * (1 + 1e-9):
            break
        best, least = puzzle.end_of(word), min(least, puzzle.cost_of(word))
        addresses = addresses[: addresses.index(best)]
    return best
