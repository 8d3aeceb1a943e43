import json
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING, Any

import click

from ratmaze.batch import Outcome
from ratmaze.batch.restating import restated
from ratmaze.cli.mazes import FORMATS, MazeWriter
from ratmaze.cli.options import format_option, jobs_option, maze_options, rule_options, text_options
from ratmaze.cli.request import ONE_PICTURE, Request, describe
from ratmaze.cli.sheets import asked_style, refuse_any, run_sheet, sheet_options, write_sheet
from ratmaze.formats.record import RULE_FIELDS
from ratmaze.formats.write import maze_record
from ratmaze.job import Job
from ratmaze.phrases import counted
from ratmaze.saving import is_pattern

if TYPE_CHECKING:
    from ratmaze.worksheet import Exercise, Style


@click.command("show")
@maze_options
@format_option(FORMATS, help="[default: drawing]")
@text_options
@sheet_options
@rule_options
@jobs_option
def command(form: str | None, symbols: str | None, size_line: bool, jobs: int, **options: Any) -> int:
    """Draw a maze, or convert it. With -o FILE.png or FILE.svg, as a picture; with -o FILE.pdf, as a worksheet.

    Given JSON Lines, show each maze, or with -o 'dir/{id}.png' write a file for each. A worksheet holds them all, and
    states the rules, such as --moves.
    """
    if style := asked_style(options, format=None if form == "drawing" else form, symbols=symbols, size_line=size_line):
        return _show_sheet(Request(**options), style, jobs)
    rules = {name: options[name] for name in ("moves", *RULE_FIELDS) if name != "costs"}
    refuse_any(rules, "is a rule, which show states only in a PDF")
    request = Request(**options)
    writer = MazeWriter.asked(form, symbols, size_line, request.output, "drawing")
    if writer.form != "picture":
        refuse_any({"costs": options["costs"]}, "is shown only in a picture or a PDF")
    only_one = ONE_PICTURE if writer.form == "picture" and not is_pattern(request.output) else None
    with request.job_or_batch(only_one) as job:
        if not isinstance(job, Job):
            from ratmaze.cli.batches import run_batch

            if writer.form == "json":
                return run_batch(request, job, partial(_restated, symbols), jobs, "records")
            return run_batch(request, job, partial(_bare, writer), jobs, "paragraphs")
    with request.writing() as stream:
        writer.write(stream, job.source, job.stated)
    _summarise(job)
    return 0


def _show_sheet(request: Request, style: "Style", jobs: int) -> int:
    with request.job_or_batch() as job:
        if not isinstance(job, Job):
            return run_sheet(request, job, _exercise, jobs, style, is_key=False)
    write_sheet(request, [_exercise(job)[0]], style, is_key=False)
    _summarise(job)
    return 0


def _summarise(job: Job) -> None:
    describe(job.maze, f"{job.source.kind}: {counted(job.maze._board.open_count, 'open cell')}")


def _exercise(job: Job) -> "tuple[Exercise, Outcome]":
    from ratmaze.worksheet import Exercise

    return Exercise.of(job.routes), Outcome(b"", "shown")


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
