"""From a command's options to the maze and routes it asks about, and the summary of what came of it."""

import sys
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from ratmaze import formats
from ratmaze.cli.output import say, writing
from ratmaze.errors import MazeError
from ratmaze.maze import Maze
from ratmaze.routes import Routes
from ratmaze.rules import ROOT_TWO, Cell, Corners, MaxMoves


@dataclass(frozen=True)
class Request:
    """The shared options, as given."""

    path: str = "-"
    start: Cell | str | None = None
    goal: Cell | str | None = None
    wall: str | None = None
    cell_size: float | None = None
    output: str | None = None
    moves: str | None = None
    max_moves: MaxMoves = None
    every_cell: bool = False
    corners: Corners = "never"
    diagonal_cost: float = ROOT_TWO
    costs: str | None = None

    def open(self) -> BinaryIO:
        if self.path != "-":
            return open(self.path, "rb")
        if sys.stdin is None or sys.stdin.isatty():
            raise MazeError("no maze: name a file, or pipe one to standard input")
        return sys.stdin.buffer

    def job(self) -> "Job":
        with self.open() as stream:
            return Job(self, stream.read())

    def writing(self) -> AbstractContextManager[BinaryIO]:
        return writing(self.output, [self.path, self.costs])

    @property
    def demands(self) -> list[str]:
        """What the rules ask of a route's length, in words."""
        words = ["every cell"] * self.every_cell
        if self.max_moves is None:
            return words
        return ["fewest moves" if self.max_moves == "fewest" else f"at most {counted(self.max_moves, 'move')}", *words]

    @cached_property
    def cost_table(self) -> NDArray[np.float64] | None:
        return None if self.costs is None else formats.load_numbers(self.costs)


class Job:
    """One maze, read as a request says from the bytes of a file or from a record."""

    def __init__(self, request: Request, data: bytes | dict[str, Any]) -> None:
        self.request = request
        self.data = data
        wall, start, goal = request.wall, request.start, request.goal
        if isinstance(data, dict):
            self.source = formats.from_record(data, wall=wall, start=start, goal=goal)
        else:
            self.source = formats.read(data, wall=wall, start=start, goal=goal, cell_size=request.cell_size)
        maze = self.source.maze
        if request.costs is not None:
            maze = Maze(maze.grid, start=maze.start, goal=maze.goal, costs=request.cost_table, notes=maze.notes)
        self.maze = maze

    @cached_property
    def routes(self) -> Routes:
        return self._routes(self.source.moves if self.request.moves is None else self.request.moves)

    def _routes(self, moves: str) -> Routes:
        request = self.request
        return self.maze.routes(
            moves,
            max_moves=request.max_moves,
            every_cell=request.every_cell,
            corners=request.corners,
            diagonal_cost=request.diagonal_cost,
        )

    def summarise(self, result: str) -> None:
        """The notes, then one line: size, ends, the rules in force and the result."""
        moves = f"moves {self.routes.moves}"
        if self.request.moves is None and self.routes.moves == "RD":
            moves += " (the default; --moves 4 goes all four ways)"
        describe(self.maze, f"{', '.join([moves, *self.request.demands])}: {result}")

    def summarise_none(self, effort: str = "") -> None:
        """The summary when there is no route: why, and what would find one."""
        self.summarise(f"no route: {self.routes.why_none()}{effort}")
        if self.request.every_cell:  # another search through every cell could take as long again
            return
        if self._routes("4"):
            say("hint: --moves 4 would find a route")
        if self.request.wall is None and self.source.digits:
            with suppress(MazeError):
                flipped = Job(replace(self.request, wall="1", costs=None), self.data)
                if flipped.routes:
                    say("hint: --wall 1 would find a route, if 1 is the wall in this file")
                elif flipped._routes("4"):
                    say("hint: --wall 1 --moves 4 would find a route, if 1 is the wall in this file")


def describe(maze: Maze, ending: str) -> None:
    """A maze's notes, then its summary line."""
    for note in maze.notes:
        say(f"note: {note}")
    say(f"{maze.shape[0]}x{maze.shape[1]} maze, {maze.start} to {maze.goal}, {ending}")


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "route"), counted(1200, "move")
    ('1 route', '1,200 moves')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
