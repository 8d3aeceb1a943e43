"""The cells that can be reached from one cell, and the way to each.

A search on a large map may reach only a few cells, so they are kept as a list, in reading order. Each has its cost and
a *link*: the place in the list of the cell before it on a cheapest way. Within two moves of S:

    . S #      cells  (0, 0)  (0, 1)  (1, 0)  (1, 1)
    . . #      costs     1       0       2       1
    . # .      links     1      -1       0       1

Cost: O(cells reached), once the maze has its table of legal moves.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from numbers import Real
from operator import methodcaller
from typing import TYPE_CHECKING, Any
from weakref import ref

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError, quote
from ratmaze.route import Route
from ratmaze.rules import Cell, Rules

if cython.compiled:
    from cython.cimports.ratmaze.board import Board
    from cython.cimports.ratmaze.kernel import Floats, Ints, LongPairs, direction_of, letter_of
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.astar import spread_within
    from cython.cimports.ratmaze.search.open_list import OpenList
    from cython.cimports.ratmaze.search.strips import Strips
    from cython.cimports.ratmaze.search.workspace import Workspace, borrow
else:
    from ratmaze.board import Board
    from ratmaze.kernel import Floats, Ints, LongPairs, direction_of, letter_of
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.astar import spread_within
    from ratmaze.search.open_list import OpenList
    from ratmaze.search.strips import Strips
    from ratmaze.search.workspace import Workspace, borrow

if TYPE_CHECKING:
    from ratmaze.maze import Maze

_INFINITY = cython.declare(cython.double, np.inf)
_THIN = cython.declare(
    cython.longlong, 64
)  # past this many cells in the box for each that is reached, sorting is quicker
_empty, _asarray, _INT64 = np.empty, np.asarray, np.dtype(np.int64)  # looked up once
_AN_INT, _A_FLOAT = array("i", [0]), array("d", [0])  # a multiple of these is quicker to make than a NumPy array
_KEPT_SHEETS = cython.declare(cython.int, 2)  # a loop still holds its last `cost` while it asks for the next


@cython.final
@cython.cclass
class _Sheet:
    """A cost for each address, nearly all inf. To fill one takes far longer than a short search, so it is used again.

    A user sees it through one array. Every view of that array keeps it alive, so when it has gone, the sheet is free.
    """

    values: Floats
    written: Ints
    read_only: Any
    shown: Any  # a weak reference to the user's array

    def __init__(self, board: Board) -> None:
        values = np.full(len(board.open), _INFINITY)
        self.values, self.read_only, self.shown = values.data, board.inner(values).data.toreadonly(), None

    @cython.cfunc
    def show(self, addresses: Ints, costs: Floats) -> Any:
        index: cython.Py_ssize_t
        if self.shown is not None:
            for index in range(len(self.written)):
                self.values[self.written[index]] = _INFINITY
        for index in range(len(addresses)):
            self.values[addresses[index]] = costs[index]
        cost = _asarray(self.read_only)
        self.written, self.shown = addresses, ref(cost)
        return cost


@cython.cfunc
def _free_sheet(sheets: list[Any], board: Board) -> _Sheet:
    """One of a workspace's sheets that nobody sees, or else a new one in place of the oldest."""
    sheet: _Sheet
    for sheet in sheets:
        if sheet.shown() is None:
            return sheet
    sheet = _Sheet(board)
    sheets.append(sheet)
    del sheets[:-_KEPT_SHEETS]
    return sheet


@cython.final
@cython.cclass
class Reach:
    """A field *from* a cell, from `Maze.reach`: the cells within some cost of it, and a cheapest route to each.

    `len(reach)` is their number, `cell in reach` tests one, and a loop goes over them. Immutable, picklable and safe
    to share between threads.

    >>> from ratmaze import Maze
    >>> reach = Maze([[1, 1, 0], [1, 1, 0], [1, 0, 1]]).reach((0, 1), 4, within=2)
    >>> reach.cells.tolist(), reach.cell_costs.tolist(), (2, 0) in reach
    ([[0, 0], [0, 1], [1, 0], [1, 1]], [1.0, 0.0, 2.0, 1.0], False)
    """

    _maze: Any
    _board: Board
    _rules: Any
    _start: cython.int
    _within: Any
    _count: cython.Py_ssize_t
    _addresses: Ints
    _costs: Floats
    _links: Ints
    _cells: Any  # these two are made when they are first asked for
    _cost: Any

    def __init__(self, maze: Maze, board: Board, rules: Rules, start: Any, within: Any) -> None:
        self._maze, self._board, self._rules, self._start = maze, board, rules, board.address(start, "start")
        self._within, self._cells, self._cost = _checked(within), None, None
        most: cython.double = 1e300 if within is None else self._within * (1 + 1e-9)  # costs so close are equal
        workspace: Workspace = borrow(board)
        open_list: OpenList = workspace.open_list_for(board)
        spread_within(board, rules, self._start, most, open_list)
        self._list_cells(open_list, most)
        self._link_cells(open_list)
        workspace.give_back()

    @cython.cfunc
    def _list_cells(self, open_list: OpenList, most: cython.double) -> None:
        """Scan the box round the cells in the open list's log; or if they lie too thinly in it, sort them."""
        strips: Strips = open_list.strips
        top: cython.int = strips.rows
        left: cython.int = strips.stride
        bottom: cython.int = 0
        right: cython.int = 0
        index: cython.Py_ssize_t
        row: cython.int
        col: cython.int
        if open_list.logged == len(open_list.log):  # it has overflowed
            top, left, bottom, right = 0, 0, strips.rows, strips.stride
        else:
            for index in range(open_list.logged):
                row, col = strips.row(open_list.log[index]), strips.col(open_list.log[index])
                top, left, bottom, right = min(top, row), min(left, col), max(bottom, row + 1), max(right, col + 1)
        area: cython.Py_ssize_t = max(0, bottom - top) * (right - left)
        if area > _THIN * open_list.logged:
            found = set()  # the log names a cell each time that it was improved
            for index in range(open_list.logged):
                if open_list.cost[open_list.log[index]] <= most:
                    found.add(strips.to_board(open_list.log[index]))
            self._keep(memoryview(array("i", sorted(found) * 2)), len(found))
            return
        addresses: Ints = _AN_INT * (2 * area)  # type: ignore[assignment]
        count: cython.Py_ssize_t = 0
        for row in range(top, bottom):
            for col in range(left, right):
                addresses[count] = row * strips.stride + col
                count += open_list.cost[strips.address(row, col)] <= most
        self._keep(addresses, count)

    @cython.cfunc
    def _keep(self, addresses: Ints, count: cython.Py_ssize_t) -> None:
        """The links share the addresses' array, since making another would take as long as searching twenty cells."""
        self._addresses, self._links, self._count = addresses[:count], addresses[count : 2 * count], count

    @cython.cfunc
    def _link_cells(self, open_list: OpenList) -> None:
        """The search is over, so its table of parents is overwritten, to look up each cell's place in the list."""
        costs: Floats = _A_FLOAT * self._count  # type: ignore[assignment]
        links: Ints = self._links
        index: cython.Py_ssize_t
        for index in range(self._count):
            address: cython.int = open_list.strips.from_board(self._addresses[index])
            costs[index], links[index] = open_list.cost[address], open_list.parent[address]
            open_list.parent[address] = index
        for index in range(self._count):
            if links[index] >= 0:
                links[index] = open_list.parent[links[index]]
        self._costs = costs

    @property
    def cells(self) -> NDArray[np.int64]:
        """A read-only (n, 2) array of the cells, in reading order. The start is among them, unless it is a wall."""
        if self._cells is not None:
            return self._cells
        cells = _empty((self._count, 2), _INT64)
        pairs: LongPairs = cells.data
        stride: cython.int = self._board.stride
        index: cython.Py_ssize_t
        for index in range(self._count):
            address: cython.int = self._addresses[index]
            pairs[index, 0], pairs[index, 1] = address // stride - 1, address % stride - 1
        cells.setflags(write=False)
        self._cells = cells
        return cells

    @property
    def cell_costs(self) -> NDArray[np.float64]:
        """A read-only array of the cost from the start to each of `cells`."""
        return np.asarray(memoryview(self._costs).toreadonly())

    @property
    def cost(self) -> NDArray[np.float64]:
        """The same costs in the maze's shape, with inf for every other cell.

        It takes O(cells reached) where it can use the memory of one that has been dropped, and otherwise O(cells).
        """
        if self._cost is None:
            workspace: Workspace = borrow(self._board)
            self._cost = _free_sheet(workspace.sheets, self._board).show(self._addresses, self._costs)
            workspace.give_back()
        return self._cost

    def route(self, cell: Cell) -> Route | None:
        """A cheapest route from the start to `cell`, or None if that is not among the cells. O(its length).

        >>> from ratmaze import Maze
        >>> Maze([[1, 1, 1, 1]]).reach((0, 2), 4).route((0, 0))
        <Route from (0, 2): LL>
        """
        goal: cython.int = self._board.address(cell)
        place: cython.Py_ssize_t = self._place_of(goal)
        if place < 0:
            return None
        stride: cython.int = self._board.stride
        word = bytearray()
        while self._links[place] >= 0:
            here: cython.int = self._addresses[place]
            place = self._links[place]
            before: cython.int = self._addresses[place]
            word.append(letter_of(direction_of(here // stride - before // stride, here % stride - before % stride)))
        word.reverse()
        return Route(Puzzle(self._board, self._rules, self._start, goal, self._maze), word.decode("latin-1"))

    @cython.cfunc
    def _place_of(self, address: cython.int) -> cython.Py_ssize_t:
        """Where an address is in the list, by binary search; or -1."""
        low: cython.Py_ssize_t = 0
        high: cython.Py_ssize_t = self._count
        while low < high:
            middle: cython.Py_ssize_t = (low + high) // 2
            if self._addresses[middle] < address:
                low = middle + 1
            else:
                high = middle
        return low if low < self._count and self._addresses[low] == address else -1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Cell]:
        return map(self._board.cell, self._addresses)

    def __contains__(self, cell: object) -> bool:
        """What is no cell of the maze, such as a click beside it, is not reached."""
        try:
            return self._place_of(self._board.address(cell)) >= 0
        except MazeError:
            return False

    def __reduce__(self) -> tuple[Any, ...]:
        rules = self._rules.move_arguments
        return methodcaller("reach", self._board.cell(self._start), within=self._within, **rules), (self._maze,)

    def __repr__(self) -> str:
        within = "" if self._within is None or self._within >= 1e300 else f" within {self._within:g}"
        return f"<Reach from {self._board.cell(self._start)} by {self._rules.name}{within}>"

    def _repr_png_(self) -> bytes:
        from ratmaze.render.display import field_as_png
        from ratmaze.render.scene import Scene

        scene = Scene(self._maze.grid, self._maze.exits, self._board.cell(self._start), ())
        return field_as_png(scene, self.cost)


@cython.cfunc
def _checked(within: Any) -> Any:
    """A user's limit on the cost, as a float that is far from overflowing; or None."""
    if within is None:
        return None
    if not (type(within) is int or (isinstance(within, Real) and not isinstance(within, bool))) or not within >= 0:  # type: ignore[operator]
        raise MazeError(f"within must be a cost, 0 or more, not {quote(within)}")
    return float(min(within, 1e300)) if type(within) is int else min(float(within), 1e300)
