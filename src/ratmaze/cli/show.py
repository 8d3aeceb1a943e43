from functools import partial
from typing import Any, BinaryIO

import click

from ratmaze.cli.batches import ONE_PICTURE, RECORD, Batch, opened
from ratmaze.cli.files import is_pattern
from ratmaze.cli.job import Job, Request, counted, describe
from ratmaze.cli.mazes import FORMATS, MazeWriter
from ratmaze.cli.options import format_option, jobs_option, maze_options, text_options
from ratmaze.cli.output import say


@click.command("show")
@maze_options
@format_option(FORMATS, help="[default: drawing]")
@text_options
@jobs_option
def command(form: str | None, symbols: str | None, size_line: bool, jobs: int, **options: Any) -> int:
    """Draw a maze, or convert it. With -o FILE.png or FILE.svg, as a picture.

    Given JSON Lines, show each maze, or with -o 'dir/{id}.png' write a file for each.
    """
    request = Request(**options)
    writer = MazeWriter.asked(form, symbols, size_line, request.output, "drawing")
    with opened(request, ONE_PICTURE if writer.form == "picture" and not is_pattern(request.output) else None) as job:
        if isinstance(job, Batch):
            return job.run(
                partial(_show, writer), jobs, RECORD if writer.form == "json" else None, spaced=writer.form != "json"
            )
    with job.request.writing() as stream:
        _show(writer, stream, job)
    if writer.form == "matrix" and job.source.kind != "classic":
        say("note: a matrix holds no ends; a drawing or JSON does")
    describe(job.maze, f"{job.source.kind}: {counted(int(job.maze.grid.sum()), 'open cell')}")
    return 0


def _show(writer: MazeWriter, stream: BinaryIO, job: Job) -> tuple[str, int]:
    writer.write(stream, job.source, job.data if isinstance(job.data, dict) else {})
    return "shown", 0
