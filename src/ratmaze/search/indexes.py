"""What the shortest-route engines have worked out about a board, kept for later queries.

Each index is built when a query first needs it. Two threads may build the same one, which wastes a little time and
does no harm, since both come out alike. indexes.pxd holds the C types.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.search import ground
from ratmaze.search.blind import blind_moves

if cython.compiled:  # it has no loop, but a short search takes no longer than Python takes to look these up
    from cython.cimports.ratmaze.board import Board
    from cython.cimports.ratmaze.search.strips import Strips
else:
    from ratmaze.board import Board
    from ratmaze.search.strips import Strips


class Indexes:
    """It holds no reference to its board, so that both go as soon as the maze does."""

    def __init__(self) -> None:
        self.strips: Any = None
        self.costs: Any = None  # in strips
        self.is_spacious: Any = None
        self.wall_corners: Any = None
        self.has_open_square: Any = None
        # These four are in strips, and by corner rule.
        self.exits: dict[str, NDArray[np.uint8]] = {}
        self.entrances: dict[str, NDArray[np.uint8]] = {}
        self.blind: dict[str, NDArray[np.uint8]] = {}
        self.jumps: dict[str, Any] = {}
        self.workspaces: list[Any] = []  # spare ones, if the board is too large to share them (see workspace.py)


def indexes_of(board: Board) -> Indexes:
    if board._without_costs is not None:
        board = board._without_costs
    if board.search_indexes is None:
        board.search_indexes = Indexes()
    return board.search_indexes


def strips_of(board: Board) -> Strips:
    indexes: Indexes = indexes_of(board)
    if indexes.strips is None:
        indexes.strips = Strips(board)
    return indexes.strips


def exits_in_strips(board: Board, corners: str) -> NDArray[np.uint8]:
    tables = indexes_of(board).exits
    if corners not in tables:
        tables[corners] = strips_of(board).cut(board.exits(corners))
    return tables[corners]


def entrances_in_strips(board: Board, corners: str) -> NDArray[np.uint8]:
    if board.plain:
        return exits_in_strips(board, corners)
    tables = indexes_of(board).entrances
    if corners not in tables:
        tables[corners] = strips_of(board).cut(board.entrances(corners))
    return tables[corners]


def blind_in_strips(board: Board, corners: str) -> NDArray[np.uint8]:
    tables = indexes_of(board).blind
    if corners not in tables:
        tables[corners] = strips_of(board).cut(blind_moves(board.exits(corners), board.stride, corners))
    return tables[corners]


def costs_in_strips(board: Board) -> NDArray[Any]:
    """As bytes if they all fit, as a game's mostly do: an edit then has an eighth as much to copy. Otherwise floats."""
    indexes: Indexes = indexes_of(board)
    if indexes.costs is None:
        assert board.costs is not None
        strips = strips_of(board)
        as_bytes = strips.cut_to_bytes(board.costs.data) if strips.lanes else None
        indexes.costs = strips.cut(board.costs) if as_bytes is None else as_bytes
    return indexes.costs


def is_spacious(board: Board) -> bool:
    indexes: Indexes = indexes_of(board)
    if indexes.is_spacious is None:
        indexes.is_spacious = ground.is_spacious(board)
    return indexes.is_spacious


def wall_corners(board: Board) -> tuple[float, float]:
    indexes: Indexes = indexes_of(board)
    if indexes.wall_corners is None:
        indexes.wall_corners = ground.wall_corners(board)
    return indexes.wall_corners


def has_open_square(board: Board) -> bool:
    """Whether any diagonal passes no wall, which takes four open cells in a square."""
    indexes: Indexes = indexes_of(board)
    if indexes.has_open_square is None:
        indexes.has_open_square = ground.has_open_square(board)
    return indexes.has_open_square
