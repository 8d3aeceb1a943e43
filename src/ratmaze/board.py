"""The grid as engines see it, and the one definition of a legal move.

A board is the maze ringed with walls and laid flat, a byte a cell, so that a cell is one int (its *spot*),
a move is an addition and nothing tests for the edge. board.pxd holds the C types.
"""

from __future__ import annotations

from operator import index
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError, quote
from ratmaze.rules import OPEN_SIDES, Cell

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes
else:
    from ratmaze.kernel import Bytes, FixedBytes

COMPILED: bool = cython.compiled


class Board:
    """A grid with its costs, never changed, and whatever engines have worked out about it."""

    def __init__(
        self,
        cells: NDArray[np.uint8],
        stride: cython.int,
        costs: NDArray[np.float64] | None = None,
        cost_range: tuple[float, ...] = (1.0, 1.0),
    ) -> None:
        """Take over flat arrays with rows of `stride`: `cells` (1 is open, ringed with 0s) and their costs."""
        self.cells = cells
        self.open: FixedBytes = cells.data  # the same, for kernels
        self.stride = stride
        self.rows = len(self.open) // stride - 2
        self.cols = stride - 2
        self.costs = costs
        self.cost_range = cost_range  # the least and greatest cost of an open cell
        # Indexes and spare workspaces, under keys of each engine's choosing. Never pickled.
        self.kept: dict[Any, Any] = {}

    @staticmethod
    def of(grid: NDArray[Any]) -> Board:
        """The board of a 2-D array in which true is open."""
        padded = np.zeros((grid.shape[0] + 2, grid.shape[1] + 2), np.uint8)
        padded.view(bool)[1:-1, 1:-1] = grid
        return Board(padded.ravel(), padded.shape[1])

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.cells, self.stride, self.costs, self.cost_range)

    @property
    def grid(self) -> NDArray[np.bool_]:
        return self.shown(self.cells).view(bool)

    @property
    def offsets(self) -> tuple[int, ...]:
        """What each direction adds to a spot."""
        stride = self.stride
        return 1, stride, -1, -stride, stride + 1, stride - 1, -stride - 1, 1 - stride

    @property
    def open_count(self) -> int:
        if "open count" not in self.kept:
            self.kept["open count"] = int(np.count_nonzero(self.cells))
        return self.kept["open count"]

    @property
    def without_costs(self) -> Board:
        """The same grid, sharing all that has been worked out about it."""
        if self.costs is None:
            return self
        board: Board = Board(self.cells, self.stride)
        board.kept = self.kept
        return board

    def inner(self, per_spot: NDArray[Any]) -> NDArray[Any]:
        """A view, in the maze's shape, of an array with a value for each spot."""
        return per_spot.reshape(-1, self.stride)[1:-1, 1:-1]

    def shown(self, per_spot: NDArray[Any]) -> NDArray[Any]:
        """Like `inner`, for a user: nobody can make it writable."""
        return self.inner(np.asarray(per_spot.data.toreadonly()))

    def spot(self, cell: Any, name: str = "cell") -> int:
        """The spot of a user's (row, col). `name` is what an error calls it."""
        try:
            row, col = cell
            row, col = index(row), index(col)
        except (TypeError, ValueError):
            raise MazeError(f"{name} must be (row, col), two whole numbers, not {quote(cell)}") from None
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise MazeError(f"{name} ({quote(row)}, {quote(col)}) is outside the {self.rows}x{self.cols} maze")
        return (row + 1) * self.stride + col + 1

    def cell(self, spot: cython.int) -> Cell:
        return spot // self.stride - 1, spot % self.stride - 1

    def exits(self, corners: str) -> NDArray[np.uint8]:
        """For each spot, a byte in which bit d says that a move in direction d is legal. 0 on walls.

        All eight directions are there: mask them with `rules.mask`. A move is legal just where its reverse is.
        """
        key = ("exits", corners)
        if key not in self.kept:
            exits = np.zeros(len(self.open), np.uint8)
            _find_exits(self.open, self.stride, OPEN_SIDES[corners], exits.data)
            self.kept[key] = exits
        return self.kept[key]


@cython.cfunc
def _find_exits(cells: FixedBytes, stride: cython.Py_ssize_t, open_sides: cython.uchar, exits: Bytes) -> None:
    spot: cython.Py_ssize_t
    for spot in range(stride + 1, len(cells) - stride - 1):  # bytes only, and no branches: the compiler vectorises it
        right: cython.uchar = cells[spot + 1]
        down: cython.uchar = cells[spot + stride]
        left: cython.uchar = cells[spot - 1]
        up: cython.uchar = cells[spot - stride]
        # Bit 2 of (open sides + slack) says that enough of a diagonal's sides are open.
        slack: cython.uchar = 4 - open_sides
        south_east: cython.uchar = cells[spot + stride + 1] << 4 & (down + right + slack) << 2
        south_west: cython.uchar = cells[spot + stride - 1] << 5 & (down + left + slack) << 3
        north_west: cython.uchar = cells[spot - stride - 1] << 6 & (up + left + slack) << 4
        north_east: cython.uchar = cells[spot - stride + 1] << 7 & (up + right + slack) << 5
        straight: cython.uchar = right | down << 1 | left << 2 | up << 3
        exits[spot] = (straight | south_east | south_west | north_west | north_east) * cells[spot]
