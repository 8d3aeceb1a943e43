"""The way from every cell to the nearest of some goals."""

from collections.abc import Sequence
from operator import methodcaller
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from ratmaze.arguments import as_cells, goal_addresses
from ratmaze.board import Board
from ratmaze.errors import quote
from ratmaze.maze import Maze, maze_of
from ratmaze.puzzle import Puzzle
from ratmaze.route import Route
from ratmaze.rules import Cell, Rules
from ratmaze.search.astar import flow
from ratmaze.search.crowds import Crowds
from ratmaze.search.indexes import strips_of
from ratmaze.search.spelling import spell_links

_LISTS = (list, tuple)


class Field:
    """A flow field, from `Maze.toward`: each cell's cost to the nearest goal, and its next cell on the way there.

    Immutable, picklable and safe to share between threads.
    """

    __slots__ = ("_board", "_cost", "_crowds", "_goals", "_maze", "_next", "_rules")

    def __init__(self, board: Board, rules: Rules, goals: Any, maze: Maze | None = None) -> None:
        """Pickles of version 1 call this with its first three arguments."""
        self._board, self._rules = board, rules
        self._goals = sorted(goal_addresses(board, goals))
        self._maze = maze or maze_of(Puzzle(board, rules, self._goals[0], self._goals[0]))
        is_open = board.cells.data
        self._cost, self._next = flow(board, rules, [goal for goal in self._goals if is_open[goal]])
        self._crowds = Crowds(strips_of(board), self._cost, self._next)

    def __reduce__(self) -> tuple[Any, ...]:
        return methodcaller("toward", self._goal_cells(), **self._rules.move_arguments), (self._maze,)

    def __repr__(self) -> str:
        return f"<Field toward {quote(self._goal_cells())} by {self._rules.name}>"

    def _repr_png_(self) -> bytes:
        from ratmaze.render.display import field_as_png
        from ratmaze.render.scene import Scene

        goals = self._goal_cells()
        return field_as_png(Scene(self._maze.grid, self._maze.exits, goals[0], goals), self.cost)

    def _goal_cells(self) -> list[Cell]:
        return [self._board.cell(address) for address in self._goals]

    @property
    def cost(self) -> NDArray[np.float64]:
        """A read-only array of the cost from each cell to the nearest goal; inf on walls and where there is no way."""
        return self._board.shown(self._cost)

    @overload
    def step(self, cell: Cell) -> Cell | None: ...

    @overload
    def step(self, cell: NDArray[Any] | Sequence[Cell]) -> NDArray[np.int64]: ...

    def step(self, cell: Any) -> Any:
        """The next cell on a cheapest way from `cell`, in O(1); None at a goal, and where there is no way.

        Given a crowd, as an (n, 2) array or a list of cells, it returns a new array. There, an agent at a goal or with
        no way stays where it is: its `cost` is 0 or inf.

        >>> field = Maze([[1, 1, 0, 1]]).toward((0, 0), 4)
        >>> field.step((0, 1)), field.step((0, 3))
        ((0, 0), None)
        >>> field.step([(0, 0), (0, 1), (0, 3)]).tolist()
        [[0, 0], [0, 0], [0, 3]]
        """
        if _is_crowd(cell):
            agents = as_cells(cell)
            if (stray := self._crowds.move(agents.data)) >= 0:
                self._board.address(np.asarray(cell)[stray].tolist(), f"agent {stray} at")  # which raises
            return agents
        address = self._board.address(cell)
        if not 0 < self._cost.item(address) < np.inf:
            return None
        strips = strips_of(self._board)
        return strips.cell(self._next.item(strips.from_board(address)))

    def route(self, cell: Cell) -> Route | None:
        """A cheapest route from `cell` to the nearest goal, or None. O(its length).

        >>> Maze([[1, 1, 1, 1]]).toward([(0, 0), (0, 3)], 4).route((0, 2))
        <Route from (0, 2): R>
        """
        board, address = self._board, self._board.address(cell)
        if self._cost.item(address) == np.inf:
            return None
        strips = strips_of(board)
        word = spell_links(self._next.data, strips.from_board(address), strips, False)
        puzzle = Puzzle(board, self._rules, address, address, self._maze)
        return Route(puzzle.toward(puzzle.end_of(word)), word)


def _is_crowd(cells: Any) -> bool:
    """Whether these are many cells, or none, and not the two numbers of one."""
    if isinstance(cells, _LISTS):
        return not cells or isinstance(cells[0], _LISTS) or getattr(cells[0], "ndim", 0) > 0
    return getattr(cells, "ndim", 0) > 1 or isinstance(cells, Route)
