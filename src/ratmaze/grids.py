"""A user's lists or array, checked and turned into a board."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import cython
import numpy as np

from ratmaze.arguments import as_array, as_numbers, closed_moves, is_masked, open_cells, refuse_first
from ratmaze.board import Board
from ratmaze.errors import MazeError, quote
from ratmaze.limits import MAX_CELLS, check_size

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, FixedNumbers, Floats
else:
    from ratmaze.kernel import Bytes, FixedBytes, FixedNumbers, Floats

MAX_COST = 1e100  # with its inverse, the range in which no route's cost overflows or vanishes
# Looked up once: small mazes come by the million.
_ARRAY, _empty, _BYTE, _BOOL = np.ndarray, np.empty, np.dtype(np.uint8), np.dtype(bool)
_KERNEL_TYPES = frozenset(np.dtype(name) for name in ("uint8", "int32", "int64", "float32", "float64"))


def make_board(grid: Any, wall: Any, costs: Any, exits: Any) -> Board:
    values = grid if type(grid) is _ARRAY else as_array(grid, "the grid")
    shape: tuple[int, ...] = values.shape
    if len(shape) != 2 or not 0 < values.size <= MAX_CELLS:
        _refuse_shape(grid, shape)
    rows: cython.int = shape[0]
    cols: cython.int = shape[1]
    cells = _empty((rows + 2) * (cols + 2), _BYTE)
    if wall is not None or type(values) is not _ARRAY or not _copied_in_one_pass(values, cols, cells):  # type: ignore[arg-type]
        cells.fill(0)
        cells.reshape(rows + 2, cols + 2)[1:-1, 1:-1] = open_cells(values, wall)
    board = Board(cells, cols + 2)
    if exits is not None and not (isinstance(exits, Mapping) and not exits):
        board = Board(cells, cols + 2, closed=closed_moves(board, exits))
    return board if costs is None else _with_costs(board, costs)


def _refuse_shape(grid: Any, shape: tuple[int, ...]) -> None:
    if not shape:
        raise MazeError(f"the grid must be a list of rows or an array, not {quote(grid)}")
    if 0 in shape:
        raise MazeError("the grid is empty: a maze needs at least one cell")
    if len(shape) != 2:
        raise MazeError(f"the grid must have rows and columns, but its shape is {shape}")
    check_size(shape[0], shape[1])


@cython.cfunc
def _copied_in_one_pass(values: Any, cols: cython.Py_ssize_t, padded: Bytes) -> cython.bint:
    """Copy the usual grid, 0s and one other number, and ring it with walls. False if it is anything else."""
    dtype = values.dtype
    if dtype is _BOOL or dtype is _BYTE:
        as_bytes: FixedBytes = values.tobytes() if len(padded) < 4096 else values.ravel().data
        return _copy_numbers(as_bytes, cols, padded, dtype is _BYTE)
    flat = values.ravel()
    return dtype in _KERNEL_TYPES and flat.flags.aligned and _copy_any_numbers(flat.data, cols, padded)


def _copy_any_numbers(values: FixedNumbers, cols: cython.Py_ssize_t, padded: Bytes) -> bool:
    """Cython compiles a copy of this for each type. To pick among them takes longer than to copy a small maze."""
    return _copy_numbers(values, cols, padded, True)


@cython.cfunc
def _copy_numbers(values: FixedNumbers, cols: cython.Py_ssize_t, padded: Bytes, may_stray: cython.bint) -> cython.bint:
    first_open: cython.Py_ssize_t = 0
    while first_open < len(values) - 1 and values[first_open] == 0:
        first_open += 1
    floor = values[first_open]
    strays: cython.uchar = 0
    row: cython.Py_ssize_t
    col: cython.Py_ssize_t
    for row in range(len(values) // cols):
        source: cython.Py_ssize_t = row * cols
        target: cython.Py_ssize_t = (row + 1) * (cols + 2) + 1
        # Sixteen cells are copied at a time, so a row is rounded up to that. The next rows overwrite what spills over.
        for col in range(min((cols + 15) & ~15, len(values) - source)):
            is_open: cython.uchar = values[source + col] != 0
            if may_stray:
                strays |= is_open & (values[source + col] != floor)
            padded[target + col] = is_open
        padded[target + cols] = padded[target + cols + 1] = 0
    for col in range(cols + 3):
        padded[col] = 0
    for col in range(len(padded) - cols - 2, len(padded)):
        padded[col] = 0
    return strays == 0


def _with_costs(board: Board, costs: Any) -> Board:
    values = as_array(costs, "costs")
    if values.shape != (board.rows, board.cols):
        raise MazeError(f"costs has the shape {values.shape}, but the grid has {(board.rows, board.cols)}")
    if is_masked(values):
        refuse_first(np.ma.getmaskarray(values) & board.grid, values, "the cost of {cell} is masked, but it is open")
        values = np.asarray(values)
    numbers = as_numbers(np.where(board.grid, values, 1) if values.dtype.kind == "O" else values, "costs")
    if numbers.dtype not in _KERNEL_TYPES or not numbers.flags.aligned:
        with np.errstate(over="ignore"):  # a long double past the range becomes inf, which is refused below
            numbers = numbers.astype(float)
    padded = np.ones(len(board.cells))
    least, most = _copy_costs(numbers.ravel().data, board.cols, board.cells.data, padded.data)
    if least < 1 / MAX_COST or most > MAX_COST:
        bad = ~((board.inner(padded) >= 1 / MAX_COST) & (board.inner(padded) <= MAX_COST))
        refuse_first(bad, values, "the cost of {cell} is {value}: it must be positive and finite (1e-100 to 1e100)")
    return board if least >= 1 >= most else Board(board.cells, board.stride, padded, (least, most), board.closed)


def _copy_costs(
    values: FixedNumbers, cols: cython.Py_ssize_t, cells: FixedBytes, padded: Floats
) -> tuple[float, float]:
    """Copy the open cells' costs, and return the least (0 for NaN) and the greatest."""
    least: cython.double = np.inf
    most: cython.double = 0
    row: cython.Py_ssize_t
    col: cython.Py_ssize_t
    for row in range(len(values) // cols):
        for col in range(cols):
            address: cython.Py_ssize_t = (row + 1) * (cols + 2) + col + 1
            if cells[address]:
                cost: cython.double = values[row * cols + col]
                padded[address] = cost
                least, most = min(least, cost if cost > 0 else 0), max(most, cost)
    return least, most
