"""A board with some cells changed, which shares or repairs all that it can of the old one.

An edit of a few cells is only checked and noted, as *changes*. They are applied when the new maze is first used, so a
run of edits pays for one copy. Changes are always to a finished board: no maze keeps a chain of older ones alive.

Only the arrays that change are copied. A new wall leaves its cost where it was, since nothing pays to enter a wall: so
walls come and go without a copy of the costs, which take eight times the room.
"""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Real
from typing import Any, TypeAlias

import cython
import numpy as np

from ratmaze.arguments import cell_addresses
from ratmaze.errors import MazeError, quote
from ratmaze.grids import MAX_COST
from ratmaze.search.repairs import hand_down

if cython.compiled:
    from cython.cimports.ratmaze.board import Board
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, FixedFloats, Floats
else:
    from ratmaze.board import Board
    from ratmaze.kernel import Bytes, FixedBytes, FixedFloats, Floats

Changes: TypeAlias = dict[int, float]  # the cost that each of these addresses is to have, with 0 for a wall
MOST_CHANGES = 256  # that wait to be applied. Each edit copies them, so they must stay few.


def edited(board: Board, waiting: Changes | None, walls: Any, floors: Any, costs: Any) -> tuple[Board, Changes | None]:
    """A board and its changes, after one more edit. The last three arguments are a user's, as for `Maze.edited`."""
    built, opened = cell_addresses(board, walls, "wall"), cell_addresses(board, floors, "floor")
    if len(built) and len(opened):
        _refuse_both(board, built, opened)
    changes: dict[int, float] = dict(waiting) if waiting else {}
    if len(built) + len(opened) > MOST_CHANGES:
        board, changes = _in_bulk(applied(board, changes), built, opened), {}
    else:
        address: cython.int
        for address in built:
            changes[address] = 0.0
        for address in opened:
            if not changes.get(address, board.open[address]):
                changes[address] = 1.0
    if costs is not None:
        _note_costs(board, changes, costs)
    return (applied(board, changes), None) if len(changes) > MOST_CHANGES else (board, changes or None)


@cython.cfunc
def _refuse_both(board: Board, built: Any, opened: Any) -> None:
    is_few: cython.bint = len(built) + len(opened) <= MOST_CHANGES
    both = {*built}.intersection(opened) if is_few else np.extract(np.isin(built, opened), built)
    if len(both):
        raise MazeError(f"{board.cell(min(both))} is among both the walls and the floors")


@cython.cfunc
def _note_costs(board: Board, changes: dict[int, float], costs: Any) -> None:
    """A user's costs. Those of walls are ignored, as they are in a new maze."""
    if type(costs) is not dict and not isinstance(costs, Mapping):
        raise MazeError(f"costs must map cells to costs, as in {{(0, 1): 5}}, not {quote(costs)}")
    for cell, cost in costs.items():
        address: cython.int = board.address(cell)
        if not changes.get(address, board.open[address]):
            continue
        price = float(cost) if isinstance(cost, np.floating) else cost  # a float32 would overflow at the bounds
        if not isinstance(price, (int, float, Real)) or not 1 / MAX_COST <= price <= MAX_COST:  # type: ignore[operator]
            demand = "it must be positive and finite (1e-100 to 1e100), and a wall goes among the walls"
            raise MazeError(f"the cost of {board.cell(address)} is {quote(cost)}: {demand}")
        changes[address] = float(price)


def applied(old: Board, changes: Changes) -> Board:
    """The board with these changes. To apply them a second time does no harm."""
    address: cython.int
    flipped = [address for address, price in changes.items() if old.open[address] != (price > 0)]
    cells = old.cells
    if flipped:
        cells = cells.copy()
        is_open: Bytes = cells.data
        for address in flipped:
            is_open[address] ^= 1
    prices = {address: price for address, price in changes.items() if price}
    costs = _repriced(old, prices)
    least, most = old.cost_range
    if prices:
        least, most = min(least, min(prices.values())), max(most, max(prices.values()))
    # The range shrinks only at an end whose cost a changed cell had.
    lost = (1.0,) if old.costs is None else [old.costs.item(address) for address in changes]
    if costs is not None and (least in lost or most in lost):
        least, most = _cost_range(cells.data, costs.data, least, most, least in lost, most in lost)
    board: Board = _successor(old, cells, costs, least, most)
    hand_down(old, board, flipped, prices)
    return board


@cython.cfunc
def _repriced(old: Board, prices: dict[int, float]) -> Any:
    """The old costs but for `prices`: the same array, or None, if those change nothing."""
    costs = old.costs
    address: cython.int
    if any([price != (1.0 if costs is None else costs.item(address)) for address, price in prices.items()]):  # noqa: C419
        costs = np.ones(len(old.open)) if costs is None else costs.copy()
        written: Floats = costs.data
        for address, price in prices.items():
            written[address] = price
    return costs


@cython.cfunc
def _in_bulk(old: Board, built: Any, opened: Any) -> Board:
    """The board with many new walls and floors, made an array at a time."""
    cells, costs = old.cells.copy(), old.costs
    cells[built], cells[opened] = 0, 1
    least, most = old.cost_range
    if costs is not None:
        if len(opened):
            costs, least, most = np.where(old.cells, costs, 1.0), min(least, 1.0), max(most, 1.0)
        least, most = _cost_range(cells.data, costs.data, least, most, True, True)
    board: Board = _successor(old, cells, costs, least, most)
    hand_down(old, board, None, {})
    return board


@cython.cfunc
def _successor(old: Board, cells: Any, costs: Any, least: cython.double, most: cython.double) -> Board:
    """Searches go by the range of the costs, so `least` and `most` must be just what a new maze would have."""
    if costs is None or least >= 1 >= most:
        return Board(cells, old.stride, closed=old.closed)
    board: Board = Board(cells, old.stride, costs, (least, most), old.closed)
    board.walls_keep_costs = old.walls_keep_costs or cells is not old.cells
    return board


@cython.cfunc
def _cost_range(
    cells: FixedBytes,
    costs: FixedFloats,
    low: cython.double,
    high: cython.double,
    low_in_doubt: cython.bint,
    high_in_doubt: cython.bint,
) -> tuple[float, float]:
    """The least and the greatest cost of an open cell. They lie from `low` to `high`, so it stops on meeting both."""
    least: cython.double = np.inf if low_in_doubt else low
    most: cython.double = 0 if high_in_doubt else high
    address: cython.Py_ssize_t
    for address in range(len(cells)):
        if cells[address]:
            least, most = min(least, costs[address]), max(most, costs[address])
            if least == low and most == high:
                break
    return least, most
