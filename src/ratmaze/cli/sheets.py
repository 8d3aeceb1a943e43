"""`-o FILE.pdf`: the worksheet that `show` writes, and the key that `solve` writes."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias

import click

from ratmaze.batch import Input, Outcome
from ratmaze.cli.options import stacked
from ratmaze.cli.output import progress_bar, say
from ratmaze.cli.request import Request
from ratmaze.errors import MazeError
from ratmaze.job import Job
from ratmaze.saving import WORKSHEET, extension, is_pattern

if TYPE_CHECKING:  # ReportLab is imported only for a PDF
    from ratmaze.worksheet import Exercise, Style

Question: TypeAlias = "Callable[[Job], tuple[Exercise, Outcome]]"  # the outcome is what a batch tallies it under
_SMALLEST_CELL = 2  # millimetres, in which a route can still be drawn by hand

sheet_options = stacked(
    click.option("--title", metavar="TEXT", help="The heading of each page of a PDF."),
    click.option("--per-page", type=click.IntRange(min=1), metavar="N", help="Mazes a page. [default: up to 6]"),
    click.option("--paper", metavar="A4|Letter", help="The size of a PDF's pages. [default: A4]"),
    click.option("--font", metavar="FILE", help="A TrueType font for the title."),
)


def asked_style(options: dict[str, Any], **text_options: Any) -> "Style | None":
    """Take `sheet_options` out of a command's options. None if `-o` names no PDF, which `text_options` are for."""
    given = {name: value for name in ("title", "per_page", "paper", "font") if (value := options.pop(name)) is not None}
    if extension(options["output"]) != WORKSHEET:
        refuse_any(given, "is for a worksheet: add -o FILE.pdf")
        return None
    from ratmaze.worksheet import Style

    refuse_any(text_options, f"is for text, but {options['output']} names a PDF: leave one of them out")
    return Style(**given)


def refuse_any(options: dict[str, Any], why: str) -> None:
    for name, value in options.items():
        if value is not None and value is not False:
            raise MazeError(f"--{name.replace('_', '-')} {why}")


def write_sheet(request: Request, exercises: "list[Exercise]", style: "Style", is_key: bool) -> None:
    from reportlab.lib.units import mm

    from ratmaze.worksheet import pdf

    with request.writing() as stream, progress_bar("mazes drawn") as advance:
        stream.write(pdf(exercises, style, is_key, advance))
    layout = style.layout(exercises)
    smallest = min(layout.cell_size(each.scene.grid.shape) for each in exercises if each.scene) / mm
    if smallest < _SMALLEST_CELL:
        say(f"note: the smallest cells are {smallest:.2g} mm wide, which is too fine for a pencil")


def run_sheet(
    request: Request,
    source: Input,
    question: Question,
    jobs: int,
    style: "Style",
    is_key: bool,
) -> int:
    """Put a batch on one worksheet, or with `{id}` each record on its own, and return the exit status.

    A bad record keeps its number and its place.
    """
    from ratmaze.batch.runner import Runner
    from ratmaze.cli.batches import Report, run_batch
    from ratmaze.cli.flags import flag
    from ratmaze.worksheet import Exercise
    from ratmaze.worksheet.exercise import gathered

    if is_pattern(request.output):
        return run_batch(request, source, partial(_as_file, question, style, is_key), jobs, "lines")
    runner = Runner(request.settings, partial(_pickled, question), flag, "lines")
    report = Report(errors_in_output=False)

    def exercises() -> Iterator[Exercise]:
        with closing(runner.run(source, jobs)) as chunks, progress_bar("mazes") as advance:
            for reply in chain.from_iterable(chunks):
                report.add(reply)
                advance(source.bytes_read, source.size())
                yield pickle.loads(reply.data) if reply.error is None else Exercise(None)

    found = gathered(exercises())
    if any(exercise.scene for exercise in found):  # otherwise each has had its error, and an older file is left alone
        write_sheet(request, found, style, is_key)
    return report.finish()


def _pickled(question: Question, job: Job) -> Outcome:
    """The exercise as bytes, since a `Runner` takes any other result for the fields of a record."""
    exercise, outcome = question(job)
    return outcome._replace(result=pickle.dumps(exercise))


def _as_file(question: Question, style: "Style", is_key: bool, job: Job) -> Outcome:
    from ratmaze.worksheet import pdf

    exercise, outcome = question(job)
    return outcome._replace(result=pdf([exercise], style, is_key))
