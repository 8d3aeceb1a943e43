"""The set of a maze's routes. Each question only picks an engine."""

import sys
from collections.abc import Callable, Iterator
from itertools import islice
from operator import methodcaller
from os import PathLike
from typing import IO, TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ratmaze import search
from ratmaze.errors import MazeError, file_name, one_of, printable, quote, whole_number
from ratmaze.errors import Progress as Progress
from ratmaze.puzzle import Puzzle
from ratmaze.route import Route, RouteStream
from ratmaze.rules import Cell

if TYPE_CHECKING:
    from re import Pattern

    from ratmaze.check import Expect, Verdict
    from ratmaze.textbook import Step
    from ratmaze.writing import Format

Memory: TypeAlias = int | str | None


class Routes:
    """All routes of a maze under some rules, from `Maze.routes`. Immutable, and never held in memory.

    Routes sort move by move in the order of the moves, which is the order in which backtracking finds them.

    `count`, `count_by_length`, `sample` and `heat` list no routes. Where the moves cannot loop, as with "RD", their
    work is about linear in the cells. Where they can, it is exponential in the maze's *width*: the number of corridors
    that a line must cut as it sweeps across. All four take `memory`, a budget in bytes or as text such as "500M" (2 GiB
    by default), past which they raise `TooLargeError`; `progress`, which they call now and then with the work done and
    the work in all; and `threads`, by default one for each core, whose number changes no answer. So does `longest`.

    >>> from ratmaze import Maze
    >>> routes = Maze([[1, 1, 1], [1, 1, 1]]).routes(4)
    >>> [route.directions for route in routes]
    ['RRD', 'RDR', 'DRR', 'DRURD']
    """

    __slots__ = ("_goals", "_puzzle")

    def __init__(self, puzzle: Puzzle, goals: tuple[int, ...] = ()) -> None:
        self._puzzle = puzzle
        self._goals = goals or puzzle.goals  # as they were given; the puzzle drops those at which no route can end

    @property
    def start(self) -> Cell:
        """Where these routes begin, as (row, col)."""
        return self._puzzle.board.cell(self._puzzle.start)

    @property
    def goal(self) -> Cell:
        """Where these routes end, as (row, col); of several goals, the first."""
        return self._puzzle.board.cell(self._goals[0])

    @property
    def goals(self) -> tuple[Cell, ...]:
        """Every goal. A route ends at one of them, and passes through no other."""
        return tuple(map(self._puzzle.board.cell, self._goals))

    @property
    def moves(self) -> str:
        """The moves in force, spelt out: "RDLU" for 4."""
        return self._puzzle.rules.name

    def first(self) -> Route | None:
        """The first route in order, or None: the one that backtracking finds, whatever its length.

        It takes O(cells), times any limit on moves. Under `every_cell` it is NP-hard, and may raise `TooLargeError`.

        >>> from ratmaze import Maze
        >>> routes = Maze([[1, 1, 1], [1, 1, 1]]).routes(4)
        >>> routes.first()
        <Route from (0, 0): RRD>
        """
        word = search.first(self._puzzle)
        return None if word is None else Route(self._puzzle, word)

    def shortest(self) -> Route | None:
        """A route of the least cost to any goal, the same on every run, or None. Where all cost the same, the first.

        This is A* (Hart, Nilsson and Raphael, 1968) or a fast path for it, in O(cells visited). Indexes that it builds
        stay on the maze for later queries. Under `every_cell` it may raise `TooLargeError`.

        >>> from ratmaze import Maze
        >>> Maze([[1, 1, 1], [1, 1, 1]], goal=(0, 2), costs=[[1, 9, 1], [1, 1, 1]]).routes(4).shortest()
        <Route from (0, 0): DRRU>
        """
        word = search.shortest(self._puzzle)
        return None if word is None else Route(self._puzzle, word)

    def longest(self, *, memory: Memory = None, progress: Progress = None, threads: int | None = None) -> Route | None:
        """A route of the most moves, the same on every run, or None.

        Where the moves cannot loop it takes O(cells). Where they can it is NP-hard, and costs about as much as `count`.

        >>> from ratmaze import Maze
        >>> Maze([[1, 1, 1], [1, 1, 1]]).routes(4).longest()
        <Route from (0, 0): DRURD>
        """
        from ratmaze import counting

        word = counting.longest(self._puzzle, memory, progress, threads)
        return None if word is None else Route(self._puzzle, word)

    def why_none(self) -> str | None:
        """Why there is no route, in a sentence; or None if there is one. It costs about as much as `shortest`.

        >>> from ratmaze import Maze
        >>> Maze([[1, 1, 1]]).routes(4, max_moves=1).why_none()
        'the move limit, 1, is below the least length, 2'
        """
        return search.why_none(self._puzzle)

    def __iter__(self) -> Iterator[Route]:
        """Every route, lazily and in order, with polynomial time between two (except under `every_cell`)."""
        return RouteStream(self._puzzle, search.listing(self._puzzle))

    def by_cost(self) -> Iterator[Route]:
        """Every route, lazily and from the cheapest up, the same on every run. The first is that of `shortest`.

        This is Yen's algorithm (1971). After one search of the maze, a route mostly takes O(its length), in time and
        in memory. Under `every_cell`, where routes differ in cost, they are sorted, which may raise `TooLargeError`.

        >>> from ratmaze import Maze
        >>> routes = Maze([[1, 1, 1], [1, 1, 1]], costs=[[1, 1, 9], [2, 1, 1]]).routes(4)
        >>> [(route.directions, route.cost) for route in routes.by_cost()]
        [('RDR', 3.0), ('DRR', 4.0), ('RRD', 11.0), ('DRURD', 14.0)]
        """
        return RouteStream(self._puzzle, search.by_cost(self._puzzle))

    def write(
        self,
        file: IO[Any] | str | PathLike[str],
        format: "Format" = "directions",
        limit: int | None = None,
        *,
        by_cost: bool = False,
        progress: Callable[[int, None], object] | None = None,
    ) -> int:
        """Write every route, or the first `limit`, as `ratmaze list` does, and return how many were written.

        `file` is open, for bytes or for text; or it is a path, whose file appears whole or not at all. `format` is
        "directions", "cells" or "json", a line each, or "matrix" or "drawing", with an empty line between two.
        `progress` is called now and then with the number so far, and None for the total, which is not known.

        This is many times quicker than a loop over the routes. However many they are, it needs O(cells) and 70 MB.

        >>> import sys
        >>> from ratmaze import Maze
        >>> Maze([[1, 1], [1, 1]]).routes(4).write(sys.stdout, "cells")
        (0,0) => (0,1) => (1,1) => end
        (0,0) => (1,0) => (1,1) => end
        2
        """
        from ratmaze import writing

        writing.check_options(format, progress)
        most = sys.maxsize if limit is None else min(whole_number("limit", limit), sys.maxsize)
        if isinstance(file, str | PathLike):
            from ratmaze.saving import PICTURES, drafts, extension

            if extension(name := file_name(file)) in PICTURES:
                raise MazeError(f"cannot write {printable(name)}: a list of routes is text; Route.save draws a picture")
            with drafts.writing(name) as stream:
                return self.write(stream, format, limit, by_cost=by_cost, progress=progress)
        if not hasattr(file, "write"):
            raise MazeError(f"file must be an open file or a path, not {quote(file)}")
        if by_cost:
            return writing.write_words(file, self._puzzle, format, islice(search.by_cost(self._puzzle), most), progress)
        return writing.write_all(file, self._puzzle, format, most, progress)

    def bottlenecks(self) -> tuple[Cell, ...]:
        """The cells that every route passes, in order, from the start on; none if there is no route.

        It takes O(cells). Under a move limit, it may take a search for each cell of a shortest route, and under
        `every_cell`, where the order is that of `first`, as much as that does.

        >>> from ratmaze import Maze
        >>> Maze([[1, 1, 0], [1, 1, 1]]).routes(4).bottlenecks()
        ((0, 0), (1, 1), (1, 2))
        """
        from ratmaze.search.bottlenecks import bottlenecks

        return tuple(map(self._puzzle.board.cell, bottlenecks(self._puzzle)))

    def __bool__(self) -> bool:
        """Whether there is any route. It costs no more than `shortest`."""
        return search.exists(self._puzzle)

    def __contains__(self, route: object) -> bool:
        """Whether a Route, or a sequence of cells, is one of these routes. O(its length)."""
        from ratmaze.check import holds

        return holds(self._puzzle, route)

    def route(self, directions: str) -> Route:
        """The one of these routes that has such `directions`, as a `Route` spells them. O(its length).

        It turns a stored answer back into a Route, and raises `MazeError` if that is not one of them.

        >>> from ratmaze import Maze
        >>> routes = Maze([[1, 1, 1], [1, 1, 1]]).routes(4)
        >>> routes.route("DRR").cells
        ((0, 0), (1, 0), (1, 1), (1, 2))
        """
        from ratmaze.check import word_of

        return Route(self._puzzle, word_of(self._puzzle, directions))

    def count(
        self, mod: int | None = None, *, memory: Memory = None, progress: Progress = None, threads: int | None = None
    ) -> int:
        """The exact number of routes, or its remainder by `mod`, which is quicker where the count is long.

        Routes that can loop are counted by Knuth's Simpath, in time and memory exponential in the maze's width.

        >>> from ratmaze import Maze
        >>> routes = Maze([[1, 1, 1], [1, 1, 1]]).routes(4)
        >>> routes.count(), routes.count(mod=3)
        (4, 1)
        """
        from ratmaze import counting

        return counting.count(self._puzzle, mod, memory, progress, threads)

    def count_by_length(
        self, *, memory: Memory = None, progress: Progress = None, threads: int | None = None
    ) -> dict[int, int]:
        """How many routes there are of each length that has any, shortest first. A length is a number of moves.

        It costs as much as `count`, times the number of lengths.

        >>> from ratmaze import Maze
        >>> routes = Maze([[1, 1, 1], [1, 1, 1]]).routes(4)
        >>> routes.count_by_length()
        {3: 3, 5: 1}
        """
        from ratmaze import counting

        return counting.count_by_length(self._puzzle, memory, progress, threads)

    def sample(
        self,
        n: int,
        seed: int | None = None,
        *,
        memory: Memory = None,
        progress: Progress = None,
        threads: int | None = None,
    ) -> list[Route]:
        """`n` random routes, each exactly as likely as any other, with repeats; none if there is no route.

        The same `n` and `seed` give the same routes. It costs a few times `count`, once for all `n`, and then the
        routes' moves: so ask for many in one call.

        >>> from ratmaze import Maze
        >>> routes = Maze([[1, 1, 1], [1, 1, 1]]).routes(4)
        >>> routes.sample(2, seed=1) == routes.sample(2, seed=1)
        True
        """
        from ratmaze import counting

        return list(RouteStream(self._puzzle, iter(counting.sample(self._puzzle, n, seed, memory, progress, threads))))

    def heat(
        self, *, memory: Memory = None, progress: Progress = None, threads: int | None = None
    ) -> NDArray[np.float64]:
        """For each cell, the share of all routes that pass through it, to within 1e-9; zeros if there is no route.

        It costs a few times `count`.

        >>> from ratmaze import Maze
        >>> routes = Maze([[1, 1, 1], [1, 1, 1]]).routes(4)
        >>> routes.heat().round(2).tolist()
        [[1.0, 0.75, 0.5], [0.5, 0.75, 1.0]]
        """
        from ratmaze import counting

        return counting.heat(self._puzzle, memory, progress, threads)

    def check(
        self, answer: Any, *, expect: "Expect" = "route", extract: "str | Pattern[str] | None" = None
    ) -> "Verdict":
        """Grade an answer: a Route, moves, cells, a solution matrix, or the claim that there is no route (None).

        Any right answer passes, and a bad one gets a `Verdict` that says why. It costs a pass over the answer and one
        `shortest`; to put the cells of a matrix in order can take a search.

        Of a longer reply only the final answer counts, or the last match of the regular expression `extract` (its first
        group, if it has one). `expect` may instead be "all", for every route in any order; "count", for their number,
        which costs a `count`; or "length", for the number of moves in a shortest one.

        >>> from ratmaze import Maze
        >>> routes = Maze([[1, 1, 1], [1, 1, 1]]).routes(4)
        >>> routes.check("down, right, right").valid, routes.check("DD").reason
        (True, 'outside')
        >>> routes.check("RRD RDR DRR", expect="all").route, routes.check("There are 4 paths.", expect="count").valid
        ('DRURD', True)
        """
        from ratmaze.check import check

        return check(self._puzzle, answer, expect, extract)

    def trace(
        self,
        method: Literal["naive", "backtracking", "memo", "bfs"],
        *,
        all_routes: bool = False,
        max_steps: int = 100_000,
    ) -> Iterator["Step"]:
        """A textbook search as a lazy stream of `Step`s, each O(1). `all_routes` carries on past the first route.

        "naive" and "backtracking" can take exponentially many steps, so a trace ends in a "cut" after `max_steps`.

        >>> from ratmaze import Maze
        >>> routes = Maze([[1, 1, 1], [1, 1, 1]]).routes(4)
        >>> [(step.kind, step.cell) for step in routes.trace("backtracking")][2:5]
        [('enter', (0, 2)), ('blocked', (0, 3)), ('enter', (1, 2))]
        """
        from ratmaze.textbook import trace

        return trace(self._puzzle, method, all_routes, max_steps)

    def __reduce__(self) -> tuple[Any, ...]:
        """As `maze.routes(...)`. Pickles of version 1 call `Routes(puzzle)`."""
        from ratmaze.maze import maze_of

        maze = maze_of(self._puzzle)
        goals = None if self._goals == maze._goals else list(self.goals)  # a long list is stored once, with the maze
        return methodcaller("routes", start=self.start, goal=goals, **self._puzzle.rules.arguments), (maze,)

    def __repr__(self) -> str:
        return f"<Routes from {self.start} to {one_of(self.goals)} by {self.moves}>"
