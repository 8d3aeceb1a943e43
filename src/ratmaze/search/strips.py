"""A second layout of the board, which keeps neighbours near each other in memory.

Row by row, a search that spreads over a large maze touches a different page of memory for every row of every
array, and spends most of its time waiting for them. So a large maze is cut into narrow upright strips, laid end
to end. With strips two cells wide, the addresses would be:

    on the board      in strips
    0  1  2  3        0  1 | 6  7
    4  5  6  7        2  3 | 8  9
    8  9 10 11        4  5 |10 11

A cell's *lane* is its column within its strip. A small or thin maze is one strip, and keeps the board's addresses.
Rows and columns here count the board's ring of walls. strips.pxd holds the C types.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.rules import Cell

if cython.compiled:
    from cython.cimports.ratmaze.board import Board
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, FixedFloats, Ints, cols_right, rows_down
else:
    from ratmaze.board import Board
    from ratmaze.kernel import Bytes, FixedBytes, FixedFloats, Ints, cols_right, rows_down

# benchmarks/thresholds.py times other values of both.
SHIFT = 5  # strips are 2^SHIFT cells wide
LEAST_SIDE = 300  # of a maze that gains from them


class Strips:
    """What a move adds to an address depends on its lane: it is `offsets[8 * (address & lanes) + direction]`."""

    def __init__(self, board: Board) -> None:
        self.rows, self.stride = board.rows + 2, board.stride
        self.shift = SHIFT if min(board.rows, board.cols) >= LEAST_SIDE else 0
        self.lanes = (1 << self.shift) - 1  # the bits of an address that hold its lane; 0 for a single strip
        self.width = self.lanes + 1 if self.lanes else self.stride
        self.span = self.rows * self.width  # the cells in a strip
        self.size = self.span * ((self.stride + self.width - 1) // self.width)
        self.offsets: Ints = np.empty(8 * (self.lanes + 1), np.intc).data
        lane: cython.int
        move: cython.int
        for lane in range(self.lanes + 1):
            for move in range(8):
                self.offsets[8 * lane + move] = self.address(rows_down(move), lane + cols_right(move)) - lane

    def address(self, row: cython.int, col: cython.int) -> cython.int:
        return row * self.width + ((col >> self.shift) * self.span + (col & self.lanes) if self.lanes else col)

    def from_board(self, board_address: cython.int) -> cython.int:
        return self.address(board_address // self.stride, board_address % self.stride)

    def to_board(self, address: cython.int) -> cython.int:
        return self.row(address) * self.stride + self.col(address) if self.lanes else address

    def row(self, address: cython.int) -> cython.int:
        return (address % self.span) >> self.shift if self.lanes else address // self.width

    def col(self, address: cython.int) -> cython.int:
        return ((address // self.span) << self.shift) | (address & self.lanes) if self.lanes else address % self.width

    def cell(self, address: cython.int) -> Cell:
        """As a user knows it."""
        return self.row(address) - 1, self.col(address) - 1

    def cut(self, in_rows: NDArray[Any]) -> NDArray[Any]:
        """An array of the board's, laid out in strips. Values past the board's right edge mean nothing."""
        if not self.lanes:
            return in_rows
        in_strips = np.empty(self.size, in_rows.dtype)
        self._copy(in_strips, np.ascontiguousarray(in_rows), True)
        return in_strips

    def cut_to_bytes(self, in_rows: FixedFloats) -> NDArray[np.uint8] | None:
        """Like `cut`, for positive numbers that are all whole and fit a byte; and otherwise None."""
        in_strips = np.zeros(self.size, np.uint8)
        target: Bytes = in_strips.data
        row: cython.int
        strip: cython.int
        lane: cython.Py_ssize_t
        for row in range(self.rows):
            misfits: cython.int = 0
            for strip in range(self.size // self.span):
                first: cython.int = strip * self.width
                source: cython.Py_ssize_t = row * self.stride + first
                address: cython.Py_ssize_t = self.address(row, first)
                for lane in range(min(self.width, self.stride - first)):
                    number: cython.double = in_rows[source + lane]
                    whole: cython.int = cython.cast(cython.int, min(number, 255.0))
                    target[address + lane] = whole
                    misfits |= whole != number
            if misfits:
                return None
        return in_strips

    def joined(self, in_strips: NDArray[Any]) -> NDArray[Any]:
        """The reverse of `cut`."""
        if not self.lanes:
            return in_strips
        in_rows = np.empty(self.rows * self.stride, in_strips.dtype)
        self._copy(in_strips, in_rows, False)
        return in_rows

    def _copy(self, in_strips: NDArray[Any], in_rows: NDArray[Any], to_strips: cython.bint) -> None:
        """Copy each row of each strip, one way or the other."""
        source: FixedBytes = (in_rows if to_strips else in_strips).view(np.uint8).data
        target: Bytes = (in_strips if to_strips else in_rows).view(np.uint8).data
        size: cython.Py_ssize_t = in_rows.itemsize
        band: cython.int
        strip: cython.int
        row: cython.int
        index: cython.Py_ssize_t
        for band in range(0, self.rows, 16):  # so few rows stay in the processor's cache from one strip to the next
            for strip in range(self.size // self.span):
                length: cython.Py_ssize_t = size * min(self.width, self.stride - strip * self.width)
                for row in range(band, min(band + 16, self.rows)):
                    of_rows: cython.Py_ssize_t = size * (row * self.stride + strip * self.width)
                    of_strips: cython.Py_ssize_t = size * (row * self.width + strip * self.span)
                    first: cython.Py_ssize_t = of_rows if to_strips else of_strips
                    at: cython.Py_ssize_t = of_strips if to_strips else of_rows
                    for index in range(length):
                        target[at + index] = source[first + index]
