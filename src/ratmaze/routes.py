"""The set of a maze's routes. Each question only picks an engine."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ratmaze import search
from ratmaze.puzzle import Puzzle
from ratmaze.route import Route, RouteStream
from ratmaze.rules import Cell

if TYPE_CHECKING:
    from ratmaze.check import Verdict
    from ratmaze.textbook import Step

Memory: TypeAlias = int | str | None
Progress: TypeAlias = Callable[[int, int], object] | None


class Routes:
    """All routes of a maze under some rules, from `Maze.routes`. Immutable, and never held in memory.

    Routes sort move by move in the order of the moves, which is the order in which backtracking finds them.

    `count`, `count_by_length`, `sample` and `heat` take `memory`, a budget in bytes or as text such as "500M"
    (2 GiB by default), past which they raise `TooLargeError`; and `progress`, which they call now and then
    with the work done and the work in all.
    """

    __slots__ = ("_puzzle",)

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle

    @property
    def start(self) -> Cell:
        return self._puzzle.board.cell(self._puzzle.start)

    @property
    def goal(self) -> Cell:
        return self._puzzle.board.cell(self._puzzle.goal)

    @property
    def moves(self) -> str:
        """The moves in force, spelt out: "RDLU" for 4."""
        return self._puzzle.rules.name

    def first(self) -> Route | None:
        """The first route in order, or None. Polynomial time, except under `every_cell`."""
        word = search.first(self._puzzle)
        return None if word is None else Route(self._puzzle, word)

    def shortest(self) -> Route | None:
        """A cheapest route, the same on every run, or None. Where the rules make all cost the same, the first."""
        word = search.shortest(self._puzzle)
        return None if word is None else Route(self._puzzle, word)

    def why_none(self) -> str | None:
        """Why there is no route, or None if there is one."""
        return search.why_none(self._puzzle)

    def __iter__(self) -> Iterator[Route]:
        """Every route, lazily and in order, with polynomial time between two (except under `every_cell`)."""
        return RouteStream(self._puzzle, search.listing(self._puzzle))

    def __bool__(self) -> bool:
        return search.exists(self._puzzle)

    def __contains__(self, route: object) -> bool:
        """Whether a Route, or a sequence of cells, is one of these routes."""
        from ratmaze.check import holds

        return holds(self._puzzle, route)

    def count(self, mod: int | None = None, *, memory: Memory = None, progress: Progress = None) -> int:
        """The exact number of routes, or its remainder by `mod`."""
        from ratmaze import counting

        return counting.count(self._puzzle, mod, memory, progress)

    def count_by_length(self, *, memory: Memory = None, progress: Progress = None) -> dict[int, int]:
        """How many routes there are of each length that has any, shortest first."""
        from ratmaze import counting

        return counting.count_by_length(self._puzzle, memory, progress)

    def sample(
        self, n: int, seed: int | None = None, *, memory: Memory = None, progress: Progress = None
    ) -> list[Route]:
        """`n` routes drawn exactly uniformly, with replacement; none if there is no route."""
        from ratmaze import counting

        return list(RouteStream(self._puzzle, iter(counting.sample(self._puzzle, n, seed, memory, progress))))

    def heat(self, *, memory: Memory = None, progress: Progress = None) -> NDArray[np.float64]:
        """For each cell, the share of routes that pass through it; zeros if there is no route."""
        from ratmaze import counting

        return counting.heat(self._puzzle, memory, progress)

    def check(self, answer: Any) -> "Verdict":
        """Grade an answer: a Route, moves, cells, a solution matrix, or the claim that there is no route."""
        from ratmaze.check import check

        return check(self._puzzle, answer)

    def trace(
        self,
        method: Literal["naive", "backtracking", "memo", "bfs"],
        *,
        all_routes: bool = False,
        max_steps: int = 100_000,
    ) -> Iterator["Step"]:
        """A textbook search, step by step. `all_routes` carries on past the first route."""
        from ratmaze.textbook import trace

        return trace(self._puzzle, method, all_routes, max_steps)

    def __reduce__(self) -> tuple[Any, ...]:
        return Routes, (self._puzzle,)

    def __repr__(self) -> str:
        return f"<Routes from {self.start} to {self.goal} by {self.moves}>"
