"""One route. It holds only its word, a letter a move, and works out the rest when asked."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from operator import index as as_int
from operator import methodcaller
from os import PathLike
from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from numpy.typing import DTypeLike, NDArray

from ratmaze.errors import quote
from ratmaze.limits import MAX_CELLS
from ratmaze.rules import LETTERS, NAMES, STEPS, Cell, Rules

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, LongPairs, Longs
    from cython.cimports.ratmaze.puzzle import Puzzle
else:
    from ratmaze.kernel import Bytes, LongPairs, Longs
    from ratmaze.puzzle import Puzzle

if TYPE_CHECKING:
    from ratmaze.maze import Maze


def _by_letter(values: Any, dtype: Any) -> Any:
    """A table of a value for each direction, indexed by its letter's code."""
    table = np.zeros(128, dtype)
    table[list(LETTERS.encode())] = values
    return table


_DOWN = cython.declare(Longs, _by_letter([step[0] for step in STEPS], np.longlong).data)
_RIGHT = cython.declare(Longs, _by_letter([step[1] for step in STEPS], np.longlong).data)
_NAMES = cython.declare(Bytes, _by_letter([f"{name}," for name in NAMES], "S3").view(np.uint8).data)
_empty, _INT64 = np.empty, np.dtype(np.int64)  # looked up once


@cython.cfunc
def _as_tuples(pairs: LongPairs) -> tuple[Cell, ...]:
    return tuple([(pairs[index, 0], pairs[index, 1]) for index in range(len(pairs))])


@cython.cfunc
def _as_cell(given: Any) -> Any:
    """The (row, col) that something equals, or None. A cell may also come as a list, or as a row of an array."""
    listed = given.tolist() if isinstance(given, np.ndarray) else given
    if not isinstance(listed, (tuple, list)) or len(listed) != 2:
        return None
    try:
        cell = int(listed[0]), int(listed[1])
    except (TypeError, ValueError, OverflowError):
        return None
    return cell if cell == tuple(listed) and min(cell) >= 0 and max(cell) < MAX_CELLS else None


@cython.final
@cython.no_gc
@cython.freelist(8)
@cython.cclass
class Route:
    """Open cells from a start to a goal, each one move from the last. Immutable; equal by its cells.

    Routes come from `Maze.routes`. One takes a byte a move, and works out its cells each time that they are asked for,
    in O(length). `np.asarray(route)` is the (length + 1, 2) array of them. A route is also the sequence of its
    cells, so its `len` is one more than its `length`, and it is always true.

    >>> from ratmaze import Maze
    >>> route = Maze([[1, 1], [0, 1]]).routes(4).first()
    >>> route.directions, route.cells, route.length
    ('RD', ((0, 0), (0, 1), (1, 1)), 2)
    >>> len(route), route[1], route[-2:], (0, 1) in route
    (3, (0, 1), ((0, 1), (1, 1)), True)
    """

    _puzzle = cython.declare(Puzzle, visibility="readonly")  # for its board, rules and start
    _word = cython.declare(str, visibility="readonly")
    _diagonals: cython.bint
    _indexed: Any  # the array of cells, once the route has been indexed or searched

    def __init__(self, puzzle: Puzzle, word: str) -> None:
        self._indexed = None
        self._puzzle = puzzle
        self._word = word
        self._diagonals = puzzle.rules.diagonals

    @property
    def maze(self) -> Maze:
        """The maze that this route is in. It keeps its own ends, even if the route was asked for between others."""
        from ratmaze.maze import maze_of

        return maze_of(self._puzzle)

    @property
    def length(self) -> int:
        """The number of moves."""
        return len(self._word)

    @property
    def directions(self) -> str:
        """The moves, as in "DRDDRR"; comma-separated where the rules include diagonals."""
        if not self._diagonals:
            return self._word
        letters: bytes = self._word.encode("ascii")
        text = bytearray(3 * len(letters))
        end: cython.Py_ssize_t = 0
        index: cython.Py_ssize_t
        for index in range(len(letters)):
            name: cython.int = 3 * letters[index]
            text[end], text[end + 1], text[end + 2] = _NAMES[name], _NAMES[name + 1], _NAMES[name + 2]
            end += 3 if _NAMES[name + 2] else 2
        return text[: max(0, end - 1)].decode("latin-1")

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Each (row, col), from the start to the goal. For a long route, `np.asarray(route)` is far quicker."""
        return _as_tuples(self._array().data)

    @property
    def cost(self) -> float:
        """The sum, over the moves, of 1 (or the diagonal cost) times the cost of the cell entered."""
        return self._puzzle.cost_of(self._word)

    def matrix(self) -> NDArray[np.int64]:
        """The puzzle's *solution matrix*: an array of the maze's shape, 1 on the route and 0 elsewhere. O(cells).

        >>> from ratmaze import Maze
        >>> Maze([[1, 1], [1, 1]]).routes("RD").first().matrix().tolist()
        [[1, 1], [0, 1]]
        """
        matrix = np.zeros((self._puzzle.board.rows, self._puzzle.board.cols), np.int64)
        cells = self._array()
        matrix[cells[:, 0], cells[:, 1]] = 1
        return matrix

    def waypoints(self, smooth: bool = False) -> tuple[Cell, ...]:
        """The route's ends and the cells at which it turns, in O(length).

        `smooth` also drops those that a straight line between two others can cut out. Such a line runs from centre to
        centre. It touches no wall, not even at a corner, and crosses no side that is closed that way. It touches no
        ground dearer than the dearest that it cuts out, and costs no more in all.

        >>> from ratmaze import Maze
        >>> route = Maze([[1, 1, 1], [1, 1, 1], [0, 0, 1]]).routes(4).route("RDRD")
        >>> route.waypoints(), route.waypoints(smooth=True)
        (((0, 0), (0, 1), (1, 1), (1, 2), (2, 2)), ((0, 0), (1, 2), (2, 2)))
        """
        cells = self._array()
        letters: bytes = f"({self._word})".encode("ascii")  # the brackets make each end a turn
        turns = np.array([place for place in range(len(letters) - 1) if letters[place] != letters[place + 1]], _INT64)
        if smooth:
            from ratmaze.search.sight import smoothed

            turns = smoothed(self._puzzle, cells, turns)
        return _as_tuples(cells.take(turns, 0).data)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the route to a file, of the type that its name says, whole or not at all.

        ".png" and ".svg" draw it in its maze, ".gif" shows the rat running it, ".json" holds its cells, directions,
        length and cost, and most other names get a drawing in text. See `Maze.save`. A drawing takes O(cells).

        >>> import pathlib, tempfile
        >>> from ratmaze import Maze
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "route.json")
        ...     Maze([[1, 1]]).routes(4).first().save(path)
        ...     print(path.read_text(), end="")
        {"cells": [[0, 0], [0, 1]], "directions": "R", "length": 1, "cost": 1.0}
        """
        from ratmaze.saving import save

        save(path, None, self)

    def __len__(self) -> int:
        return len(self._word) + 1

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __getitem__(self, place: Any) -> Any:
        """A cell, or for a slice a tuple of them. The first takes O(length), and each after that O(1)."""
        cells = self._kept_array()
        if isinstance(place, slice):
            return _as_tuples(cells[place].copy().data)
        if not -len(self) <= (place := as_int(place)) < len(self):
            raise IndexError(f"a route of {len(self):,} cells has no cell {place}")
        return cells.item(place, 0), cells.item(place, 1)

    def __contains__(self, cell: Any) -> bool:
        return self._place_of(cell) >= 0

    def index(self, cell: Cell, start: int = 0, stop: int = sys.maxsize) -> int:
        """The number of moves that the route takes to come to `cell`. It raises ValueError if it never does."""
        place = self._place_of(cell)
        if place not in range(len(self))[start:stop]:
            raise ValueError(f"{quote(cell)} is not in the route")
        return place

    def count(self, cell: Cell) -> int:
        """1 if the route passes through `cell`, and otherwise 0."""
        return int(cell in self)

    @cython.cfunc
    def _place_of(self, given: Any) -> cython.Py_ssize_t:
        """Where a cell is, or -1. From n rows or columns away it takes n moves at least, so those can be skipped."""
        cell = _as_cell(given)
        if cell is None:
            return -1
        row: cython.longlong = cell[0]
        col: cython.longlong = cell[1]
        pairs: LongPairs = self._kept_array().data
        place: cython.Py_ssize_t = 0
        while place < len(pairs):
            away: cython.longlong = max(abs(pairs[place, 0] - row), abs(pairs[place, 1] - col))
            if not away:
                return place
            place += away
        return -1

    @cython.cfunc
    def _kept_array(self) -> Any:
        if self._indexed is None:
            self._indexed = self._array()
        return self._indexed

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        cells = self._array()
        return cells if dtype is None else cells.astype(dtype, copy=False)

    @cython.cfunc
    def _array(self) -> Any:
        letters: bytes = self._word.encode("ascii")
        cells = _empty((len(letters) + 1, 2), _INT64)
        pairs: LongPairs = cells  # type: ignore[assignment]  # it is only written, so it needs no memoryview
        start: cython.longlong = self._puzzle.start
        stride: cython.longlong = self._puzzle.board.stride
        row: cython.longlong = start // stride - 1
        col: cython.longlong = start % stride - 1
        pairs[0, 0], pairs[0, 1] = row, col
        index: cython.Py_ssize_t
        for index in range(len(letters)):
            letter: cython.uchar = letters[index]
            row += _DOWN[letter]
            col += _RIGHT[letter]
            pairs[index + 1, 0], pairs[index + 1, 1] = row, col
        return cells

    @cython.cfunc
    def _start(self) -> Any:
        return self._puzzle.board.cell(self._puzzle.start)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        route: Route = other
        return self._word == route._word and self._start() == route._start()

    def __hash__(self) -> int:
        return hash((self._start(), self._word))

    def __reduce__(self) -> tuple[Any, ...]:
        """As `routes.route(directions)`. Pickles of version 1 call `Route(puzzle, word)`."""
        from ratmaze.routes import Routes

        # Without the demands on its length, which could take a search to check again.
        puzzle: Puzzle = self._puzzle.under(self._puzzle.rules.unlimited)
        if self._word and puzzle.start == puzzle.goal:  # version 1 gave a field's routes no goal of their own
            puzzle = puzzle.toward(puzzle.end_of(self._word))
        return methodcaller("route", self.directions), (Routes(puzzle),)

    def __repr__(self) -> str:
        moves = self.directions
        shown = moves if len(moves) <= 60 else f"{moves[:48]}... ({self.length:,} moves)"
        return f"<Route from {self._start()}: {shown or 'no moves'}>"

    def __str__(self) -> str:
        from ratmaze.render.display import as_text

        return as_text(self._scene())

    def _repr_png_(self) -> bytes:
        from ratmaze.render.display import as_png

        return as_png(self._scene())

    @cython.cfunc
    def _scene(self) -> Any:
        from ratmaze.render.scene import Scene

        maze = self.maze
        return Scene(maze.grid, maze.exits, self._start(), self._asked()[1], self._array(), maze.costs)

    def _asked(self) -> tuple[Rules, tuple[Cell, ...]]:
        """The rules and the goals that this route was asked for with, for drawing and saving it."""
        puzzle, own = self._puzzle, self.maze._goals
        goals, end = puzzle.goals, puzzle.end_of(self._word)
        if end not in goals:  # version 1 gave a field's routes no goal of their own
            goals = (end,)
        elif puzzle.toward(own).goals == goals:  # the maze's, with those that the puzzle dropped
            goals = own
        return puzzle.rules, tuple(map(puzzle.board.cell, goals))


Sequence.register(Route)


@cython.final
@cython.cclass
class RouteStream:
    """Wraps each of an engine's words as a Route, in a few nanoseconds."""

    _words: Any
    _puzzle: Puzzle
    _diagonals: cython.bint

    def __init__(self, puzzle: Puzzle, words: Iterator[str]) -> None:
        self._words = words
        self._puzzle = puzzle
        self._diagonals = puzzle.rules.diagonals

    def __iter__(self) -> RouteStream:
        return self

    def __next__(self) -> Route:
        route: Route = Route.__new__(Route)
        route._word = next(self._words)
        route._puzzle = self._puzzle
        route._indexed = None
        route._diagonals = self._diagonals
        return route
