"""The working memory that the shortest-route engines keep from one query to the next.

Fresh memory can cost more than the search that uses it. So workspaces belong to a shape, not to a maze, and a map
that keeps changing reuses them. Only a large maze has its own, which go when it does. workspace.pxd holds the C types.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import cython

from ratmaze.search.open_list import OpenList

if cython.compiled:
    from cython.cimports.ratmaze.board import Board
    from cython.cimports.ratmaze.search.indexes import indexes_of, strips_of
    from cython.cimports.ratmaze.search.lookout import Lookout
else:
    from ratmaze.board import Board
    from ratmaze.search.indexes import indexes_of, strips_of
    from ratmaze.search.lookout import Lookout

# At up to 32 bytes a cell, this keeps what outlives its maze under 50 MB a workspace, besides two sheets of 12 MB.
MOST_SHARED_CELLS = 1_500_000


class Workspace:
    """Each engine's part is made when a query first needs it."""

    def __init__(self, size: int, spares: list[Any]) -> None:
        self.lookout = Lookout(size)
        self.hadlock: Any = None
        self.open_list: Any = None
        self.stepper: Any = None
        self.sheets: list[Any] = []  # for the `cost` of reach.py
        self.spares: list[Any] | None = spares

    def open_list_for(self, board: Board) -> Any:
        if self.open_list is None:
            self.open_list = OpenList(strips_of(board))
        return self.open_list

    def give_back(self) -> cython.int:
        """Let a later query have it. A search that is interrupted leaves its workspace in a muddle, and keeps it."""
        spares, self.spares = self.spares, None  # or the list and the workspace would keep each other alive
        assert spares is not None
        spares.append(self)
        return 0


def borrow(board: Board) -> Workspace:
    """A workspace that no other thread is using."""
    size: cython.int = len(board.open)
    spares = indexes_of(board).workspaces if size > MOST_SHARED_CELLS else _spares_for(board.rows, board.cols)
    try:
        workspace: Workspace = spares.pop()
    except IndexError:
        return Workspace(size, spares)
    workspace.spares = spares
    return workspace


@lru_cache(maxsize=2)
def _spares_for(rows: Any, cols: Any) -> list[Any]:
    return []
