"""What a reader is asked, and what it returns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import index
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError, quote
from ratmaze.maze import Maze
from ratmaze.rules import Cell, make_rules

if TYPE_CHECKING:
    from PIL.Image import Image

Grid: TypeAlias = NDArray[np.bool_]  # True is open
End: TypeAlias = Cell | str | None  # a cell, or the symbol that marks it
Kind: TypeAlias = Literal["classic", "marked", "walled", "picture", "map"]

NOTE_KEY = "ratmaze"  # of the text chunk in which a PNG carries its maze


@dataclass(frozen=True)
class SeveralGoals:
    """Several goals: the cells that these symbols mark, and `cells`, which is a list or a mask, as `Maze` takes."""

    symbols: list[str]
    cells: Any = None


class Options(NamedTuple):
    """What the user said about a file. It overrides what the file says."""

    wall: Any = None
    start: End = None
    goal: End | SeveralGoals = None
    classic: bool = False
    rooms: bool | None = None
    stated: tuple[str, ...] = ()  # "start" and "goal", if they are the file's and not the user's
    has_moves: bool = False  # the user gives the moves

    def over(self, stated: "Options") -> "Options":
        """These options, with what the file states where they are silent."""
        wall, start, goal, classic, rooms, taken, has_moves = self
        if start is None and stated.start is not None:
            start, taken = stated.start, (*taken, "start")
        if goal is None and stated.goal is not None:
            goal, taken = stated.goal, (*taken, "goal")
        return Options(stated.wall if wall is None else wall, start, goal, classic, rooms, taken, has_moves)

    def checked(self, moves: Any) -> str | None:
        """The moves that a file states, as text. Invalid ones are refused, unless the user has overruled them."""
        try:
            name = None if moves is None else make_rules(moves).name
        except MazeError:
            if not self.has_moves:
                raise
            return None
        return moves if type(moves) is str else name

    @property
    def may_be_thin(self) -> bool:
        """Walls that the user names are cells, unless rooms are asked for too."""
        return self.wall is None or bool(self.rooms)

    def as_rooms(self, thin: bool) -> bool:
        """Whether to read a file as rooms, given whether it has `thin` walls."""
        return thin if self.rooms is None else self.rooms


def symbols_of(end: End | SeveralGoals) -> list[str]:
    """The symbols by which the user names an end."""
    return [end] if isinstance(end, str) else end.symbols if isinstance(end, SeveralGoals) else []


def cells_of(end: End | SeveralGoals) -> Any:
    """What the user gives of an end in cells, as `Maze` takes it; None if nothing."""
    return end.cells if isinstance(end, SeveralGoals) else None if isinstance(end, str) else end


def check_goal(goal: Any) -> End | SeveralGoals:
    """One cell or symbol, or several of them, or a mask."""
    goal = [*goal] if isinstance(goal, Iterator) else goal
    try:
        return check_end("goal", goal)
    except MazeError:
        if isinstance(goal, list | tuple | set | frozenset) and any(isinstance(part, str) for part in goal):
            cells = [part for part in goal if not isinstance(part, str)]
            return SeveralGoals([part for part in goal if isinstance(part, str)], cells or None)
        if not isinstance(goal, Iterable):
            raise
        return SeveralGoals([], goal)


def check_end(role: str, end: Any) -> End:
    if end is None or isinstance(end, str):
        return end
    try:
        row, col = end
        return index(row), index(col)
    except (TypeError, ValueError):
        raise MazeError(f"{role} must be (row, col) or the symbol that marks it, not {quote(end)}") from None


class Picture(NamedTuple):
    """The picture that a maze came from. Row r spans the pixels from row_edges[r] to row_edges[r + 1]."""

    image: "Image"
    row_edges: NDArray[np.intp]
    col_edges: NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class Source:
    """A maze, with what its file says beyond the grid."""

    maze: Maze
    kind: Kind
    moves: str  # the command line's default
    digits: bool = False  # a grid of 0s and 1s, which might have meant 1 as the wall
    picture: Picture | None = None
    rule_fields: dict[str, Any] | None = None  # of a file that is one record: its costs, move limit and so on
