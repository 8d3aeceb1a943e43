import json
from functools import partial
from io import BytesIO
from typing import Any

import click

from ratmaze.batch import Outcome
from ratmaze.batch.restating import restated
from ratmaze.cli.mazes import FORMATS, MazeWriter
from ratmaze.cli.options import format_option, jobs_option, maze_options, text_options
from ratmaze.cli.request import ONE_PICTURE, Request, describe
from ratmaze.formats.write import maze_record
from ratmaze.job import Job
from ratmaze.phrases import counted
from ratmaze.saving import is_pattern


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
    only_one = ONE_PICTURE if writer.form == "picture" and not is_pattern(request.output) else None
    with request.job_or_batch(only_one) as job:
        if not isinstance(job, Job):
            from ratmaze.cli.batches import run_batch

            if writer.form == "json":
                return run_batch(request, job, partial(_restated, symbols), jobs, "records")
            return run_batch(request, job, partial(_bare, writer), jobs, "paragraphs")
    with request.writing() as stream:
        writer.write(stream, job.source, job.stated)
    describe(job.maze, f"{job.source.kind}: {counted(int(job.maze.grid.sum()), 'open cell')}")
    return 0


def _restated(symbols: str | None, job: Job) -> Outcome:
    outcome = restated(job)
    if symbols is None:
        return outcome
    assert not isinstance(outcome.result, bytes)
    record = maze_record(job.source, symbols=symbols)
    return outcome._replace(result={**outcome.result, **{name: json.dumps(record[name]) for name in ("maze", "wall")}})


def _bare(writer: MazeWriter, job: Job) -> Outcome:
    stream = BytesIO()
    writer.write(stream, job.source, {})
    return Outcome(stream.getvalue(), "shown")
