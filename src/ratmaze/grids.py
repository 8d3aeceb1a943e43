"""A user's lists or array, checked and turned into a board."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.board import Board
from ratmaze.errors import MazeError, check_size, quote

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedNumbers
else:
    from ratmaze.kernel import Bytes, FixedNumbers

MAX_COST = 1e100  # with its inverse, the range in which no route's cost overflows or vanishes
_BOOL = np.dtype(bool)
_KERNEL_TYPES = frozenset(np.dtype(name) for name in ("uint8", "int32", "int64", "float32", "float64"))


def make_board(grid: Any, wall: Any, costs: Any) -> Board:
    values = grid if type(grid) is np.ndarray else _as_array(grid, "the grid")
    _check_shape(values.shape)
    rows, cols = values.shape
    padded = np.zeros((rows + 2, cols + 2), np.uint8)
    if wall is not None or not _copied_in_one_pass(values, padded):
        padded[1:-1, 1:-1] = _open_cells(values, wall)
    return Board(padded, None if costs is None else _padded_costs(costs, padded.view(bool)))


def _check_shape(shape: tuple[int, ...]) -> None:
    if 0 in shape:
        raise MazeError("the grid is empty: a maze needs at least one cell")
    if len(shape) != 2:
        raise MazeError(f"the grid must have rows and columns, but its shape is {shape}")
    check_size(shape[0], shape[1])


def _as_array(table: Any, name: str) -> NDArray[Any]:
    if isinstance(table, str | bytes):
        raise MazeError(f"{name} must be rows of cells, not text: ratmaze.parse reads a maze from text")
    if isinstance(table, list | tuple) and table:
        for number, row in enumerate(table):
            if not hasattr(row, "__len__") or getattr(row, "ndim", 1) == 0:
                raise MazeError(f"{name} must be a list of rows, but row {number} is {quote(row)}")
            if len(row) != len(table[0]):
                raise MazeError(f"row {number} of {name} has {len(row)} cells, but row 0 has {len(table[0])}")
            if number == 0:
                check_size(len(table), len(row))
        table = [list(row) if isinstance(row, str) else row for row in table]
    try:
        return np.asarray(table)
    except (TypeError, ValueError):
        raise MazeError(f"each cell of {name} must hold a single value") from None


def _copied_in_one_pass(values: NDArray[Any], padded: NDArray[np.uint8]) -> bool:
    """Copy the usual grid, 0s and one other number. False if it is anything else."""
    flat = values.ravel()
    if flat.dtype == _BOOL:
        flat = flat.view(np.uint8)
    if flat.dtype not in _KERNEL_TYPES or not flat.flags.aligned:
        return False
    return _copy_numbers(flat.data, values.shape[1], padded.ravel().data)


def _copy_numbers(values: FixedNumbers, cols: cython.Py_ssize_t, padded: Bytes) -> bool:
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
        for col in range(cols):
            is_open: cython.uchar = values[source + col] != 0
            strays |= is_open & (values[source + col] != floor)
            padded[target + col] = is_open
    return strays == 0


def _open_cells(values: NDArray[Any], wall: Any) -> NDArray[np.bool_]:
    if values.dtype.kind == "S" or (values.dtype.kind == "O" and all(isinstance(v, str) for v in values.flat)):
        values = np.char.decode(values, "latin-1") if values.dtype.kind == "S" else values.astype(str)
    if values.dtype.kind != "U":
        values = _numbers(values, "the grid")
        _refuse(np.isnan(values), values, "the grid holds {value} at {cell}: a cell must be a wall or open")
    if wall is not None:
        return ~np.isin(values, _wall_values(wall, values))
    is_open: NDArray[np.bool_] = values != ("0" if values.dtype.kind == "U" else 0)
    floor = values.flat[is_open.argmax()]
    message = "the grid holds {value} at {cell}, besides 0 and {floor}: say which values are walls with wall="
    _refuse(is_open & (values != floor), values, message, floor=quote(floor.item()))
    if values.dtype.kind == "U" and floor not in "01":  # nothing says whether a lone symbol is a wall
        raise MazeError(f"the grid holds the symbol {quote(floor.item())}: say which symbols are walls with wall=")
    return is_open


def _wall_values(wall: Any, values: NDArray[Any]) -> list[Any]:
    if isinstance(wall, str):
        walls = wall.split(",") if values.dtype.kind != "U" or ("," in wall and wall != ",") else [wall]
        if values.dtype == "U1":
            walls = list("".join(walls))
    else:
        walls = list(wall) if isinstance(wall, Iterable) and getattr(wall, "ndim", None) != 0 else [wall]
    if values.dtype.kind == "U":
        return [str(value) for value in walls]
    try:
        numbers = [value if isinstance(value, int | np.integer) else float(value) for value in walls]
    except (TypeError, ValueError):
        raise MazeError(f"the grid holds numbers, so wall must be numbers too, not {quote(wall)}") from None
    # 0.1 as a float32 is not 0.1 as a float64.
    return [values.dtype.type(value) for value in numbers] if values.dtype.kind == "f" else numbers


def _numbers(values: NDArray[Any], name: str) -> NDArray[Any]:
    if values.dtype.kind in "biuf":
        return values
    strays = np.frompyfunc(lambda value: not isinstance(value, Real | np.bool_), 1, 1)(values).astype(bool)
    _refuse(strays, values, "{value} at {cell} of {name} is not a number", name=name)
    try:
        return values.astype(float)
    except OverflowError:
        raise MazeError(f"a number in {name} is too large") from None


def _padded_costs(costs: Any, is_open: NDArray[np.bool_]) -> NDArray[np.float64] | None:
    """The costs, 1 on every wall; None if they are all 1."""
    is_open = is_open[1:-1, 1:-1]
    values = _as_array(costs, "costs")
    if values.shape != is_open.shape:
        raise MazeError(f"costs has the shape {values.shape}, but the grid has {is_open.shape}")
    if values.dtype.kind == "O":
        values = np.where(is_open, values, 1)
    padded = np.ones((is_open.shape[0] + 2, is_open.shape[1] + 2))
    inner = padded[1:-1, 1:-1]
    np.copyto(inner, _numbers(values, "costs"), where=is_open)
    least, most = padded.min(), padded.max()
    if not 1 / MAX_COST <= least <= most <= MAX_COST:
        bad = ~((inner >= 1 / MAX_COST) & (inner <= MAX_COST))
        _refuse(bad, values, "the cost of {cell} is {value}: it must be positive and finite (1e-100 to 1e100)")
    return None if least == most == 1 else padded


def _refuse(bad: NDArray[np.bool_], values: NDArray[Any], message: str, **words: str) -> None:
    """Raise for the first bad cell, if there is one."""
    if bad.any():
        cell = divmod(int(bad.argmax()), bad.shape[1])
        raise MazeError(message.format(cell=cell, value=quote(values.item(cell)), **words))
