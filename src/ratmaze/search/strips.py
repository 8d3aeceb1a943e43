"""A numbering of cells that keeps neighbours near each other in memory.

Row by row, a search that spreads over a large maze touches a different page of memory for every row of every
array, and spends most of its time waiting for them. So a large maze is cut into narrow upright strips, laid end
to end; a cell's number there is its *place*. A small or thin maze is one strip, and its places are its spots.
Rows and columns here count the board's ring of walls. strips.pxd holds the C types.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.rules import STEPS, Cell

if cython.compiled:
    from cython.cimports.ratmaze.board import Board
    from cython.cimports.ratmaze.kernel import Ints
else:
    from ratmaze.board import Board
    from ratmaze.kernel import Ints

SHIFT = 5  # strips are 2^SHIFT cells wide
LEAST_SIDE = 300  # of a maze that gains from them


class Strips:
    """A move from a place adds `offsets[8 * (place & lanes) + direction]`."""

    def __init__(self, board: Board) -> None:
        self.rows, self.stride = board.rows + 2, board.stride
        self.shift = SHIFT if min(board.rows, board.cols) >= LEAST_SIDE else 0
        self.lanes = (1 << self.shift) - 1
        self.width = self.lanes + 1 if self.lanes else self.stride
        self.span = self.rows * self.width  # the places in a strip
        self.size = self.span * ((self.stride + self.width - 1) // self.width)
        self.offsets: Ints = np.empty(8 * (self.lanes + 1), np.intc).data
        lane: cython.int
        move: cython.int
        for lane in range(self.lanes + 1):
            for move, (down, right) in enumerate(STEPS):
                self.offsets[8 * lane + move] = self.place(down, lane + right) - lane

    def place(self, row: cython.int, col: cython.int) -> cython.int:
        return row * self.width + ((col >> self.shift) * self.span + (col & self.lanes) if self.lanes else col)

    def place_of(self, spot: cython.int) -> cython.int:
        return self.place(spot // self.stride, spot % self.stride)

    def row(self, place: cython.int) -> cython.int:
        return place % self.span >> self.shift if self.lanes else place // self.width

    def col(self, place: cython.int) -> cython.int:
        return place // self.span << self.shift | place & self.lanes if self.lanes else place % self.width

    def cell(self, place: cython.int) -> Cell:
        """As a user knows it."""
        return self.row(place) - 1, self.col(place) - 1

    def by_place(self, per_spot: NDArray[Any]) -> NDArray[Any]:
        """The same values in the order of places. Those past the board's right edge mean nothing."""
        if not self.lanes:
            return per_spot
        per_place = np.empty(self.size, per_spot.dtype)
        for strips, rows in self._blocks(per_place, per_spot):
            strips[...] = rows
        return per_place

    def by_spot(self, per_place: NDArray[Any]) -> NDArray[Any]:
        if not self.lanes:
            return per_place
        per_spot = np.empty(self.rows * self.stride, per_place.dtype)
        for strips, rows in self._blocks(per_place, per_spot):
            rows[...] = strips
        return per_spot

    def _blocks(self, per_place: NDArray[Any], per_spot: NDArray[Any]) -> list[Any]:
        """Matching views of both: the full strips, and the part of a strip that is left."""
        full, left = divmod(self.stride, self.width)
        strips, rows = per_place.reshape(-1, self.rows, self.width), per_spot.reshape(self.rows, self.stride)
        cut_rows = rows[:, : full * self.width].reshape(self.rows, full, self.width).swapaxes(0, 1)
        return [(strips[:full], cut_rows), (strips[-1, :, :left], rows[:, full * self.width :])]


def laid_out(board: Board, name: str, per_spot: NDArray[Any]) -> NDArray[Any]:
    """One of the board's own arrays in the order of places, kept under `name`."""
    key = ("by place", name)
    if key not in board.kept:
        board.kept[key] = strips_of(board).by_place(per_spot)
    return board.kept[key]


def strips_of(board: Board) -> Strips:
    if "strips" not in board.kept:
        board.kept["strips"] = Strips(board)
    return board.kept["strips"]
