"""From the options that commands share to a maze or a batch, and the summary of what came of a maze."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, BinaryIO

from ratmaze import formats
from ratmaze.batch import Input
from ratmaze.cli.output import say, writing
from ratmaze.diagnosis import diagnosed_job, hints, why_none
from ratmaze.errors import MazeError, one_of
from ratmaze.job import Job, Settings
from ratmaze.maze import Maze
from ratmaze.phrases import demands, maze_noun
from ratmaze.saving import is_pattern

ONE_PICTURE = "a picture holds one: put {id} in its name, as in -o 'dir/{id}.png'"


class Request:
    """The shared options: where the maze is, where the results go, and the settings to read it with."""

    def __init__(
        self, path: str, output: str | None, rooms: bool, blocks: bool, costs: str | None = None, **settings: Any
    ) -> None:
        if rooms and blocks:
            raise MazeError("give --rooms or --blocks, not both")
        if settings.get("size") is not None and settings.get("radius") is not None:
            raise MazeError("give --size or --radius, not both")
        settings["folder"] = self.folder = formats.Folder(os.path.dirname(path))
        settings["rooms"] = rooms if rooms or blocks else None
        self.path = path
        self.output = output
        self.inputs = [path, costs]  # no output may replace these
        self.settings = Settings(costs=None if costs is None else formats.NumberFile(costs), **settings)

    def job(self) -> Job:
        """The one maze, for a command that takes no batch."""
        with open_input(self.path) as stream:
            return diagnosed_job(self.settings, formats.read_bytes(stream))

    @contextmanager
    def job_or_batch(self, only_one: str | None = None, *, lone_is_maze: bool = False) -> Iterator[Job | Input]:
        """`only_one`, if given, says why a batch must be of one record. For one maze, this fills in `{id}`.

        A single record is a batch like any other, unless there must be `only_one`, or `lone_is_maze`.
        """
        with open_input(self.path) as stream:
            source = Input(stream)
            data: bytes | dict[str, Any]
            if not source.is_batch():
                data = source.whole()
            elif (only_one or lone_is_maze) and (line := source.lone_line()):
                data = line.record()
            elif only_one:
                raise MazeError(f"the input holds several mazes, but {only_one}")
            else:
                yield source
                return
        job = diagnosed_job(self.settings, data)
        if is_pattern(self.output):
            from ratmaze.batch.id_files import make_folder, path_for

            name = "maze" if self.path == "-" else os.path.splitext(os.path.basename(self.path))[0]
            self.output = path_for(self.output, data.get("id", 0) if isinstance(data, dict) else name)
            make_folder(self.output)
        yield job

    def writing(self) -> AbstractContextManager[BinaryIO]:
        return writing(self.output, self.inputs + self.folder.opened)


def open_input(path: str) -> BinaryIO:
    if path != "-":
        return open(path, "rb")
    if sys.stdin is None or sys.stdin.isatty():
        raise MazeError("no maze: name a file, or pipe one to standard input")
    return sys.stdin.buffer


def summarise(job: Job, result: str) -> None:
    """The notes, then one line: size, ends, the rules in force and the result."""
    moves = f"moves {job.rules.name}"
    if job.settings.moves is None and job.rules.name == "RD":
        moves += " (the default; --moves 4 goes all four ways)"
    describe(job.maze, f"{', '.join([moves, *demands(job.rules)])}: {result}")


def summarise_none(job: Job, effort: str = "") -> None:
    """The summary when there is no route: why, and what would find one."""
    from ratmaze.cli.flags import flag

    summarise(job, f"no route: {why_none(job)}{effort}")
    for hint in hints(job):
        say(f"hint: {hint.message(flag)}")


def describe(maze: Maze, ending: str) -> None:
    """A maze's notes, then its summary line."""
    for note in maze.notes:
        say(f"note: {note}")
    rows, cols = maze.shape
    say(f"{rows}x{cols} {maze_noun(bool(maze.exits))}, {maze.start} to {one_of(maze.goals)}, {ending}")
