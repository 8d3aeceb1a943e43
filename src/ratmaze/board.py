"""The grid as engines see it, and the one definition of a legal move.

A board is the maze ringed with walls and laid flat, a byte a cell, so that a cell is one int (its *spot*),
a move is an addition and nothing tests for the edge.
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
    """An immutable grid with its costs, and whatever engines have worked out about it."""

    __slots__ = ("cells", "cols", "costs", "kept", "offsets", "rows", "stride")

    def __init__(self, padded: NDArray[np.uint8], costs: NDArray[np.float64] | None = None) -> None:
        """Take over `padded` (1 is open, ringed with 0s) and `costs` (of the same shape, or None)."""
        height: cython.int = len(padded)
        stride: cython.int = padded.size // height
        self.rows: int = height - 2
        self.cols: int = stride - 2
        self.stride: int = stride
        self.cells: NDArray[np.uint8] = _frozen(padded)
        self.costs: NDArray[np.float64] | None = None if costs is None else _frozen(costs)
        # What each direction adds to a spot.
        self.offsets: tuple[int, ...] = (
            1,
            stride,
            -1,
            -stride,
            stride + 1,
            stride - 1,
            -stride - 1,
            1 - stride,
        )
        # Indexes and spare workspaces, under keys of each engine's choosing. Never pickled.
        self.kept: dict[Any, Any] = {}

    @staticmethod
    def of(grid: NDArray[Any]) -> Board:
        """The board of a 2-D array in which true is open."""
        padded = np.zeros((grid.shape[0] + 2, grid.shape[1] + 2), np.uint8)
        padded.view(bool)[1:-1, 1:-1] = grid
        return Board(padded)

    def __reduce__(self) -> tuple[Any, ...]:
        costs = None if self.costs is None else self.costs.reshape(-1, self.stride)
        return Board, (self.cells.reshape(-1, self.stride), costs)

    @property
    def grid(self) -> NDArray[np.bool_]:
        return self.inner(self.cells).view(bool)

    @property
    def open_count(self) -> int:
        if "open count" not in self.kept:
            self.kept["open count"] = int(np.count_nonzero(self.cells))
        return self.kept["open count"]

    @property
    def cost_range(self) -> tuple[float, float]:
        """The least and the greatest cost of an open cell."""
        if "cost range" not in self.kept:
            costs = np.ones(1) if self.costs is None else self.costs[self.cells.view(bool)]
            self.kept["cost range"] = float(costs.min()), float(costs.max())
        return self.kept["cost range"]

    def inner(self, per_spot: NDArray[Any]) -> NDArray[Any]:
        """A view, in the maze's shape, of an array with a value for each spot."""
        return per_spot.reshape(-1, self.stride)[1:-1, 1:-1]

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

    def cell(self, spot: int) -> Cell:
        row, col = divmod(spot, self.stride)
        return row - 1, col - 1

    def exits(self, corners: str) -> NDArray[np.uint8]:
        """For each spot, a byte in which bit d says that a move in direction d is legal. 0 on walls.

        All eight directions are there: mask them with `rules.mask`. A move is legal just where its reverse is.
        """
        key = ("exits", corners)
        if key not in self.kept:
            exits = np.zeros(len(self.cells), np.uint8)
            _find_exits(self.cells.data, self.stride, OPEN_SIDES[corners], exits.data)
            self.kept[key] = _frozen(exits)
        return self.kept[key]


def _frozen(array: NDArray[Any]) -> NDArray[Any]:
    """A flat view that nobody can make writable."""
    if array.base is not None:
        array = array.copy()
    array.setflags(write=False)
    return array.ravel()


@cython.cfunc
def _find_exits(cells: FixedBytes, stride: cython.Py_ssize_t, open_sides: cython.uchar, exits: Bytes) -> None:
    spot: cython.Py_ssize_t
    for spot in range(stride + 1, len(cells) - stride - 1):  # no branches, so the compiler vectorises it
        right: cython.uchar = cells[spot + 1]
        down: cython.uchar = cells[spot + stride]
        left: cython.uchar = cells[spot - 1]
        up: cython.uchar = cells[spot - stride]
        south_east: cython.uchar = cells[spot + stride + 1] & (down + right >= open_sides)
        south_west: cython.uchar = cells[spot + stride - 1] & (down + left >= open_sides)
        north_west: cython.uchar = cells[spot - stride - 1] & (up + left >= open_sides)
        north_east: cython.uchar = cells[spot - stride + 1] & (up + right >= open_sides)
        straight: cython.uchar = right | down << 1 | left << 2 | up << 3
        diagonal: cython.uchar = south_east | south_west << 1 | north_west << 2 | north_east << 3
        exits[spot] = (straight | diagonal << 4) * cells[spot]
