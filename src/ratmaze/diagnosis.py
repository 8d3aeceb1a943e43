"""When a maze has no route, or cannot be read as asked: which other settings would do."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ratmaze.errors import MazeError, Remedy
from ratmaze.job import Job, Settings
from ratmaze.nearest import closest_open
from ratmaze.rules import Cell

_IF_ONE_IS_WALL = ", if 1 is the wall in this file"


class Hint(NamedTuple):
    remedy: Remedy  # keyword arguments that would find a route
    proviso: str = ""

    def message(self, spell: Callable[[str, Any], str]) -> str:
        """The hint with each argument as `spell(name, value)` writes it, as in `MazeError.message`."""
        arguments = " ".join(spell(name, value) for name, value in self.remedy.items())
        return f"{arguments} would find a route{self.proviso}"


def why_none(job: Job) -> str | None:
    """As `Routes.why_none`, but an end that is a wall only for a large unit is not called one."""
    cramped = [(role, cells[0]) for role, cells in _cramped_ends(job).items()]
    if cramped and all(job.bare_maze.grid[cell] for _, cell in cramped):
        return "the unit does not fit at " + " or at ".join(f"the {role} {cell}" for role, cell in cramped)
    return job.routes.why_none()


def hints(job: Job) -> list[Hint]:
    """For a job with no route, try the usual slips: too few moves, an end in a tight spot, and 1 as the wall.

    >>> [hint.remedy for hint in hints(Job(Settings(), b"0 1\\n0 0"))]
    [{'wall': '1'}]
    """
    if job.rules.every_cell:  # another search through every cell could take as long again
        return []
    found = [Hint({"moves": 4})] if _has_four_way_route(job) else []
    if job.maze is not job.bare_maze:
        found += _where_the_unit_fits(job)
    if job.settings.wall is None and job.source.digits:
        with suppress(MazeError):
            # Costs cannot make a route, and may be missing on what were walls.
            flipped = Job(replace(job.settings, wall="1"), job.data, without_costs=True)
            if flipped.routes:
                found.append(Hint({"wall": "1"}, _IF_ONE_IS_WALL))
            elif _has_four_way_route(flipped):
                found.append(Hint({"wall": "1", "moves": 4}, _IF_ONE_IS_WALL))
    return found


def _where_the_unit_fits(job: Job) -> list[Hint]:
    """For each end that is too near a wall for a large unit, the closest cell that is not."""
    maze, cramped = job.maze, _cramped_ends(job)
    if not cramped or not maze.grid.any():
        return []
    remedy: dict[str, Any] = {role: closest_open(maze._board, cells) for role, cells in cramped.items()}
    if not maze.routes(job.moves, **job.other_rules | remedy):
        return []
    return [Hint(remedy)]


def _cramped_ends(job: Job) -> dict[str, tuple[Cell, ...]]:
    """The start, if it is a wall, and the goals, if they all are."""
    ends = {"start": (job.maze.start,), "goal": job.maze.goals}
    return {role: cells for role, cells in ends.items() if not any(job.maze.grid[cell] for cell in cells)}


def diagnosed_job(settings: Settings, data: bytes | dict[str, Any]) -> Job:
    """The job. If it has ends or costs that do not fit its rooms but would fit blocks, the error says so."""
    try:
        return Job(settings, data)
    except MazeError as error:
        given = any(cells is not None for cells in (settings.start, settings.goal, settings.costs))
        may_count_blocks = settings.rooms is None and (given or isinstance(data, dict))
        if may_count_blocks and not error.remedies and _is_readable(replace(settings, rooms=False), data):
            raise MazeError(f"{error.cause}, in rooms; to count walls and posts too", {"rooms": False}) from None
        raise


def _is_readable(settings: Settings, data: bytes | dict[str, Any]) -> bool:
    with suppress(MazeError):
        return bool(Job(settings, data))
    return False


def _has_four_way_route(job: Job) -> bool:
    return bool(job.maze.routes(4, **job.other_rules))
