"""When a file could mean several things, the readings to offer. Each has been tried, and needs nothing more.

A reader stops at its first doubt, and its remedies settle only that one. So each remedy is tried in turn, and where
that raises a further doubt, its remedies are added: `wall=1` becomes `wall=1, start=(0, 1), goal=(4, 5)`.
"""

from collections.abc import Callable
from typing import NamedTuple

from ratmaze.errors import MazeError, Reading, Remedy
from ratmaze.formats.source import Source
from ratmaze.maze import Maze
from ratmaze.phrases import counted

MOST_READINGS = 6  # that are offered
MOST_TRIES = 40
MOST_CELLS_TRIED = 2**24  # in all, so that a large file is still refused quickly


class _Found(NamedTuple):
    doubt: int  # 0 if it has a route, 1 if it has none, and 2 if an end is on a wall or both are one cell
    maze: Maze
    reading: Reading


def completed(error: MazeError, read: Callable[[Remedy], Source]) -> MazeError:
    """The same error, with readings for remedies. `read` reads the file again with some more options."""
    blanks = [remedy for remedy in error.remedies if _is_blank(remedy)]
    if len(blanks) == len(error.remedies):
        return error
    trial = _Trial(read)
    found = trial.readings(error, {})
    if not found:
        return trial.faults[0] if trial.faults and not blanks else type(error)(error.cause, *blanks)
    readings = [reading for doubt, _, reading in found if doubt < 2] or [each.reading for each in found]
    return type(error)(error.cause, *readings[:MOST_READINGS], *blanks)


def _is_blank(remedy: Remedy) -> bool:
    return any(value is ... for value in remedy.values())


class _Trial:
    def __init__(self, read: Callable[[Remedy], Source]) -> None:
        self.read = read
        self.tried: list[Remedy] = []
        self.mazes: list[Maze] = []
        self.faults: list[MazeError] = []  # that no option would mend

    def readings(self, error: MazeError, given: Remedy) -> list[_Found]:
        """The readings that settle an error, likeliest first. One remedy's cannot crowd out all of the next one's."""
        remedies = [{**given, **remedy} for remedy in error.remedies if not _is_blank(remedy)]
        branches = [self.attempt(remedy) for remedy in remedies[: MOST_READINGS if given else None]]
        # After a remedy's first reading comes the next remedy's, and only then its own second. One with no route drops
        # a few places and no more: many a maze has none, and far-fetched readings that have one must not hide it.
        ranked = [
            (place + 1.5 * within + 3.25 * found.doubt, found)
            for place, branch in enumerate(branches)
            for within, found in enumerate(branch)
        ]
        return [found for _, found in sorted(ranked, key=lambda rank: rank[0])]

    def attempt(self, remedy: Remedy) -> list[_Found]:
        size = self.mazes[0].grid.size if len(self.mazes) > 1 else 0
        if remedy in self.tried or len(self.tried) == MOST_TRIES or len(self.tried) * size > MOST_CELLS_TRIED:
            return []
        self.tried.append(remedy)
        try:
            source = self.read(remedy)
        except MazeError as further:
            self.faults += [further] * (not further.remedies)
            return self.readings(further, remedy)
        if source.maze in self.mazes:
            return []
        self.mazes.append(source.maze)
        return [_described(remedy, source)]


def _described(remedy: Remedy, source: Source) -> _Found:
    maze = source.maze
    ends = f"{maze.start} to {maze.goal}" + " or another goal" * (len(maze.goals) > 1)
    for moves in dict.fromkeys([source.moves, "4"]):
        if route := maze.routes(moves).shortest():
            remark, needed = f"{ends} in {counted(route.length, 'move')}", None if moves == source.moves else moves
            return _Found(0 if route.length else 2, maze, Reading(remedy, remark, needed))
    is_on_floor = maze.grid[maze.start] and any(maze.grid[goal] for goal in maze.goals)
    return _Found(1 if is_on_floor else 2, maze, Reading(remedy, f"no route from {ends}"))
