"""A board with a few cells changed, which shares or repairs all that it can of the old one.

An edit copies only the arrays that it changes. A new wall leaves its cost where it was, since nothing pays to enter a
wall: so walls come and go without a copy of the costs, which take eight times the room.
"""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Real
from typing import Any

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


def edited(old: Board, walls: Any, floors: Any, costs: Any) -> Board:
    """The arguments are a user's, as for `Maze.edited`."""
    built, opened = cell_addresses(old, walls, "wall"), cell_addresses(old, floors, "floor")
    if built and opened and (both := {*built}.intersection(opened)):
        raise MazeError(f"{old.cell(min(both))} is among both the walls and the floors")
    address: cython.int
    built = [address for address in built if old.open[address]]
    opened = [address for address in opened if not old.open[address]]
    cells = old.cells.copy() if built or opened else old.cells
    is_open: Bytes = cells.data
    for address in built:
        is_open[address] = 0
    for address in opened:
        is_open[address] = 1
    prices = dict.fromkeys(opened, 1.0)
    if costs is not None:
        prices |= _prices(old, is_open, costs)
    board: Board = _priced(old, cells, built, prices)
    hand_down(old, board, built + opened, prices)
    return board


@cython.cfunc
def _prices(board: Board, is_open: FixedBytes, costs: Any) -> dict[int, float]:
    """A user's costs, by address. Those of walls are ignored, as they are in a new maze."""
    if not isinstance(costs, Mapping):
        raise MazeError(f"costs must map cells to costs, as in {{(0, 1): 5}}, not {quote(costs)}")
    prices = {}
    for cell, cost in costs.items():
        address: cython.int = board.address(cell)
        if not is_open[address]:
            continue
        price = float(cost) if isinstance(cost, np.floating) else cost  # a float32 would overflow at the bounds
        if not (type(price) is int or isinstance(price, Real)) or not 1 / MAX_COST <= price <= MAX_COST:  # type: ignore[operator]
            demand = "it must be positive and finite (1e-100 to 1e100), and a wall goes among the walls"
            raise MazeError(f"the cost of {board.cell(address)} is {quote(cost)}: {demand}")
        prices[address] = float(price)
    return prices


@cython.cfunc
def _priced(old: Board, cells: Any, built: list[int], prices: dict[int, float]) -> Board:
    """The board of these cells, with the old costs but for `prices`."""
    costs = old.costs
    address: cython.int
    if any([price != (1.0 if costs is None else costs.item(address)) for address, price in prices.items()]):  # noqa: C419
        costs = np.ones(len(cells)) if costs is None else costs.copy()
        written: Floats = costs.data
        for address, price in prices.items():
            written[address] = price
    if costs is None:
        return Board(cells, old.stride, closed=old.closed)
    least, most = old.cost_range
    if prices:
        least, most = min(least, min(prices.values())), max(most, max(prices.values()))
    # Searches go by the range, so it must be just what a new maze would have. It shrinks only if it has lost an end.
    if old.costs is None or any([old.costs.item(address) in (least, most) for address in (*built, *prices)]):  # noqa: C419
        least, most = _cost_range(cells.data, costs.data, least, most)
    if least >= 1 >= most:
        return Board(cells, old.stride, closed=old.closed)
    board: Board = Board(cells, old.stride, costs, (least, most), old.closed)
    board.walls_keep_costs = old.walls_keep_costs or bool(built)
    return board


@cython.cfunc
def _cost_range(cells: FixedBytes, costs: FixedFloats, low: cython.double, high: cython.double) -> tuple[float, float]:
    """The least and the greatest cost of an open cell. They lie from `low` to `high`, so it stops on meeting both."""
    least: cython.double = np.inf
    most: cython.double = 0
    address: cython.Py_ssize_t
    for address in range(len(cells)):
        if cells[address]:
            least, most = min(least, costs[address]), max(most, costs[address])
            if least == low and most == high:
                break
    return least, most
