"""What a user passes for a table, for its walls or for some cells, checked and turned into arrays."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratmaze.board import Board, ringed
from ratmaze.errors import MazeError, quote
from ratmaze.limits import check_size
from ratmaze.rules import NAMES


def as_array(table: Any, name: str) -> NDArray[Any]:
    """A list of rows, or anything that NumPy reads, as an array. A masked array stays one."""
    if isinstance(table, str | bytes):
        raise MazeError(f"{name} must be rows of cells, not text: ratmaze.parse reads a maze from text")
    masked = is_masked(table)
    if isinstance(table, list | tuple) and table:
        for number, row in enumerate(table):
            if not hasattr(row, "__len__") or getattr(row, "ndim", 1) == 0:
                raise MazeError(f"{name} must be a list of rows, but row {number} is {quote(row)}")
            if len(row) != len(table[0]):
                raise MazeError(f"row {number} of {name} has {len(row)} cells, but row 0 has {len(table[0])}")
            if number == 0:
                check_size(len(table), len(row))
        masked = any(map(is_masked, table))
        table = [list(row) if isinstance(row, str) else row for row in table]
    try:
        return np.ma.asarray(table) if masked else np.asarray(table)
    except (TypeError, ValueError):
        raise MazeError(f"each cell of {name} must hold a single value") from None


def is_masked(table: Any) -> bool:
    # Only a subclass of ndarray can be, and to ask about anything else would import numpy.ma, which is slow.
    return type(table) is not np.ndarray and isinstance(table, np.ndarray) and np.ma.isMaskedArray(table)


def open_cells(values: NDArray[Any], wall: Any) -> NDArray[np.bool_]:
    """Which cells of a grid are open. Without `wall`, 0 is the wall. A masked cell is always one."""
    if is_masked(values):
        known = ~np.ma.getmaskarray(values)
        if not known.any():
            return known
        values = np.asarray(values)
        return known & open_cells(np.where(known, values, values.flat[known.argmax()]), wall)
    values = _as_text_or_numbers(values)
    is_text = values.dtype.kind == "U"
    if wall is not None:
        return ~(_symbol_walls(values, wall) if is_text else _number_walls(values, wall))
    is_open: NDArray[np.bool_] = values != ("0" if is_text else 0)
    floor = values.flat[is_open.argmax()]
    message = "the grid holds {value} at {cell}, besides 0 and {floor}: "
    message += ("" if is_text else "for costs use Maze.from_costs, or else ") + "say which values are walls with wall="
    refuse_first(is_open & (values != floor), values, message, floor=quote(floor.item()))
    if is_text and floor not in "01":  # nothing says whether a lone symbol is a wall
        raise MazeError(f"the grid holds the symbol {quote(floor.item())}: say which symbols are walls with wall=")
    return is_open


def split_costs(costs: Any) -> tuple[NDArray[np.bool_], NDArray[Any]]:
    """The grid and the costs of a table in which 0, inf and any masked cell are walls."""
    values = as_array(costs, "costs")
    if values.ndim != 2:
        raise MazeError(f"costs must have rows and columns, but its shape is {values.shape}")
    check_size(*values.shape)
    numbers = as_numbers(np.ma.filled(values, 0) if is_masked(values) else values, "costs")
    return (numbers != 0) & (numbers != np.inf), numbers


def _as_text_or_numbers(values: NDArray[Any]) -> NDArray[Any]:
    if values.dtype.kind == "S":
        return np.char.decode(values, "latin-1")
    if values.dtype.kind in "OT" and all(isinstance(value, str) for value in values.flat):  # T is StringDType
        return np.array(values.tolist())
    if values.dtype.kind != "U":
        values = as_numbers(values, "the grid")
        refuse_first(np.isnan(values), values, "the grid holds {value} at {cell}: a cell must be a wall or open")
    return values


def _listed(wall: Any) -> list[Any]:
    if isinstance(wall, Mapping):
        raise MazeError(f"wall must be a value or a list of values, not the mapping {quote(wall)}")
    return list(wall) if isinstance(wall, Iterable) and getattr(wall, "ndim", None) != 0 else [wall]


def _number_walls(values: NDArray[Any], wall: Any) -> NDArray[np.bool_]:
    walls = wall.split(",") if isinstance(wall, str) else _listed(wall)
    try:
        numbers: list[Any] = [value if isinstance(value, int | np.integer) else float(value) for value in walls]
    except (TypeError, ValueError):
        raise MazeError(f"the grid holds numbers, so wall must be numbers too, not {quote(wall)}") from None
    if values.dtype.kind == "f":  # 0.1 as a float32 is not 0.1 as a float64
        largest = float(np.finfo(values.dtype).max)
        numbers = [values.dtype.type(value) for value in numbers if not largest < abs(value) < np.inf]
    return np.isin(values, numbers)


def _symbol_walls(values: NDArray[Any], wall: Any) -> NDArray[np.bool_]:
    """A grid may have no wall. But a `wall` that misses by its case or its type is a slip, and is refused."""
    if isinstance(wall, str | bytes):
        text = _symbol(wall)
        walls = text.split(",") if "," in text and text != "," else [text]
    else:
        walls = _listed(wall)
    symbols = [_symbol(value) for value in walls]
    if values.dtype == "U1":  # "#X" is two symbols
        symbols = [
            part
            for value, symbol in zip(walls, symbols, strict=True)
            for part in (symbol if isinstance(value, str) else [symbol])
        ]
    is_wall = np.isin(values, symbols)
    if not is_wall.any():
        held = np.unique(values).tolist()
        meant = {symbol.strip().casefold() for symbol in symbols}
        if near := [symbol for symbol in held if symbol.strip().casefold() in meant]:
            raise MazeError(f"no cell of the grid is {quote(wall)}", {"wall": near[0]})
        if not any(isinstance(value, str | bytes) for value in walls) and walls and not any(map(str.isdigit, held)):
            raise MazeError(f"the grid holds symbols, so wall must be symbols too, not {quote(wall)}")
    for symbol in symbols:  # one wall among several may miss, too
        if (other := symbol.swapcase()) not in symbols and other in values and symbol not in values:
            raise MazeError(f"no cell of the grid is {quote(symbol)}", {"wall": [*symbols, other]})
    return is_wall


def _symbol(value: Any) -> str:
    """One of the user's walls, as a grid of text would hold it: 1, 1.0 and True are all "1"."""
    if isinstance(value, np.ndarray) and not value.ndim:
        value = value.item()
    if isinstance(value, str | bytes):
        return value if isinstance(value, str) else value.decode("latin-1")
    if not isinstance(value, Real | np.bool_):
        raise MazeError(f"the grid holds symbols, so wall must be symbols too, not {quote(value)}")
    return quote(int(value)) if isinstance(value, int | np.bool_) else str(value).removesuffix(".0")


def as_numbers(values: NDArray[Any], name: str) -> NDArray[Any]:
    if values.dtype.kind in "biuf":
        return values
    is_number = np.frompyfunc(lambda value: isinstance(value, Real | np.bool_), 1, 1)
    refuse_first(
        ~is_number(values.astype(object)).astype(bool), values, "{value} at {cell} of " + name + " is not a number"
    )
    try:
        return values.astype(float)
    except OverflowError:
        raise MazeError(f"a number in {name} is too large") from None


def refuse_first(bad: NDArray[np.bool_], values: NDArray[Any], message: str, **blanks: str) -> None:
    """Raise for the first bad cell, if there is one. The message may name its {cell} and its {value}."""
    if bad.any():
        cell = divmod(int(bad.argmax()), bad.shape[1])
        raise MazeError(message.format(cell=cell, value=quote(values.item(cell)), **blanks))


def goal_addresses(board: Board, goals: Any) -> tuple[int, ...]:
    """The goals in the order given, each once. There must be one."""
    if type(goals) is tuple and len(goals) == 2 and type(goals[0]) is int:  # the usual case, in the least time
        return (board.address(goals, "goal"),)
    addresses = cell_addresses(board, goals, "goal")
    if not len(addresses):
        raise MazeError("no goals were given: at least one cell must be a goal")
    return tuple(dict.fromkeys(addresses if isinstance(addresses, list) else addresses.tolist()))


def cell_addresses(board: Board, given: Any, noun: str) -> list[int] | NDArray[np.intp]:
    """A cell, several, or a boolean mask of the maze's shape, in order. Errors call one a `noun`."""
    if type(given) in (list, tuple) and len(given) < 2:  # the usual edit, in the least time
        if not given:
            return []
        if type(given[0]) is tuple and given[0] and type(given[0][0]) is int:
            return [board.address(given[0], noun)]
    if isinstance(given, Mapping):
        raise MazeError(f"{noun}s have no values, so those of {quote(given)} would be lost: give a list of cells")
    if not isinstance(given, Iterable) or getattr(given, "ndim", None) == 0:
        raise MazeError(f"a {noun} must be (row, col), two whole numbers, or a list of such cells, not {quote(given)}")
    if isinstance(given, tuple) and [getattr(part, "ndim", 0) for part in given] == [1, 1]:
        raise MazeError(
            f"a pair of arrays may be two {noun}s, or rows and columns from numpy.where: "
            "give a list of cells, or the mask itself"
        )
    cells = np.asarray(given) if hasattr(given, "__array__") and not is_masked(given) else given
    cells = cells if isinstance(cells, np.ndarray) else list(cells)
    if not len(cells):
        return []
    if not isinstance(cells[0], Iterable):
        return [board.address(tuple(cells), noun)]
    if is_masked(cells) or isinstance(next(iter(cells[0]), None), bool | np.bool_):
        return np.flatnonzero(ringed(as_mask(board, cells, f"the mask of {noun}s").view(np.uint8)).view(bool))
    if isinstance(cells, np.ndarray) and cells.dtype.kind in "iu" and cells.ndim == 2:
        return _array_addresses(board, cells, noun)
    return [board.address(cell, noun) for cell in cells]


def _array_addresses(board: Board, cells: NDArray[Any], noun: str) -> list[int] | NDArray[np.intp]:
    if cells.shape[1] != 2 and cells.shape == (board.rows, board.cols):
        raise MazeError(f"a mask of {noun}s must be boolean, not {cells.dtype}: give mask != 0")
    if len(cells) > 16 and cells.shape[1] == 2:  # fewer are quicker one by one, which also names a cell that is outside
        rows, cols = cells.astype(np.intp).T
        if min(rows.min(), cols.min()) >= 0 and rows.max() < board.rows and cols.max() < board.cols:
            addresses: NDArray[np.intp] = (rows + 1) * board.stride + cols + 1
            return addresses
    return [board.address(cell, noun) for cell in cells.tolist()]


def as_cells(cells: Any) -> NDArray[np.int64]:
    """A user's list or array of cells, as a new (n, 2) array."""
    try:
        table = np.asarray(cells)
    except ValueError:
        table = np.zeros(())
    if table.shape in ((0,), (0, 2)):
        return np.zeros((0, 2), np.int64)
    if table.shape[1:] != (2,) or table.dtype.kind not in "iu":
        given = f"{table.dtype} of the shape {table.shape}" if isinstance(cells, np.ndarray) else quote(cells)
        raise MazeError(f"cells must be an (n, 2) array of whole numbers, a (row, col) for each, not {given}")
    return table.astype(np.int64, order="C")


def addresses_of(board: Board, cells: Any, noun: str) -> NDArray[np.intc]:
    """The address of each of a user's list or array of cells. Errors call one a `noun`."""
    return np.asarray(_array_addresses(board, as_cells(cells), noun), np.intc)


def closed_moves(board: Board, exits: Any) -> NDArray[np.uint8]:
    """For each address, the directions whose mask in `exits` is false there."""
    if not isinstance(exits, Mapping):
        raise MazeError(f"exits must map moves to masks, as in {{'R': mask}}, not {quote(exits)}")
    closed = np.zeros((board.rows, board.cols), np.uint8)
    for move, mask in exits.items():
        if not isinstance(move, str) or move not in NAMES:
            raise MazeError(f"unknown move {quote(move)} in exits: use {', '.join(NAMES[:-1])} or {NAMES[-1]}")
        is_closed = ~as_mask(board, mask, f"the mask of exits for {move}")
        closed |= is_closed.view(np.uint8) * np.uint8(1 << NAMES.index(move))
    return ringed(closed)


def as_mask(board: Board, table: Any, name: str) -> NDArray[np.bool_]:
    """A true or false for each cell. A masked cell is false."""
    values = as_array(table, name)
    if values.shape != (board.rows, board.cols):
        raise MazeError(f"{name} has the shape {values.shape}, but the grid has {(board.rows, board.cols)}")
    if is_masked(values):
        values = np.ma.filled(values, False)
    if values.dtype != bool:
        message = name + " holds {value} at {cell}, which is neither true nor false"
        refuse_first(~np.isin(as_numbers(values, name), (0, 1)), values, message)
    return values.astype(bool, copy=False)
