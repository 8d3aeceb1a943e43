"""What a drawing shows."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ratmaze.rules import ARROWS, STEPS, Cell

_ARROW_OF_STEP = np.zeros((3, 3), np.uint16)  # a step of -1 wraps round to the last place
_ARROW_OF_STEP[tuple(np.transpose(STEPS))] = [*map(ord, ARROWS)]


class _Maze(Protocol):
    @property
    def grid(self) -> NDArray[np.bool_]: ...

    @property
    def exits(self) -> Mapping[str, NDArray[np.bool_]]: ...

    @property
    def start(self) -> Cell: ...

    @property
    def goals(self) -> Sequence[Cell]: ...

    @property
    def costs(self) -> NDArray[np.float64] | None: ...


class Scene(NamedTuple):
    grid: NDArray[np.bool_]
    exits: Mapping[str, NDArray[np.bool_]]  # with any, the cells are drawn as rooms, with thin walls
    start: Cell
    goals: Sequence[Cell]
    cells: NDArray[np.int64] | None = None  # a route's, as (length + 1, 2)
    costs: NDArray[np.float64] | None = None

    @classmethod
    def of(cls, maze: _Maze, route: ArrayLike | None = None) -> "Scene":
        cells = None if route is None else np.asarray(route)
        return cls(maze.grid, maze.exits, maze.start, maze.goals, cells, maze.costs)

    def goal_mask(self) -> NDArray[np.bool_]:
        mask = np.zeros(self.grid.shape, bool)
        mask[tuple(np.transpose(self.goals))] = True
        return mask

    def symbols(self) -> NDArray[np.uint16]:
        """A character's code for each cell: #, ., S, G or an arrow. An end that is a wall stays a wall."""
        symbols = np.where(self.grid, np.uint16(ord(".")), np.uint16(ord("#")))
        if self.cells is not None:
            symbols[self.cells[:-1, 0], self.cells[:-1, 1]] = arrows(self.cells)
        for cells, letter in (self.goals, "G"), ([self.start], "S"):
            for cell in cells:
                if self.grid[cell]:
                    symbols[cell] = ord(letter)
        return symbols


def arrows(cells: NDArray[np.int64]) -> NDArray[np.uint16]:
    """The code of the arrow for each move of a route."""
    steps = cells[1:] - cells[:-1]
    return _ARROW_OF_STEP[steps[:, 0], steps[:, 1]]
