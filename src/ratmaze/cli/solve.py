from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from ratmaze.batch import Outcome
from ratmaze.cli.answers import NO_ROUTE, route_writer, write_drawing
from ratmaze.cli.options import (
    format_option,
    jobs_option,
    json_by_name,
    max_steps_option,
    maze_options,
    memory_option,
    rule_options,
    threads_option,
    wants_picture,
)
from ratmaze.cli.output import on_closed_pipe, progress_bar
from ratmaze.cli.request import ONE_PICTURE, Request, summarise, summarise_none
from ratmaze.cli.sheets import asked_style, run_sheet, sheet_options, write_sheet
from ratmaze.errors import MazeError
from ratmaze.job import Job
from ratmaze.phrases import counted
from ratmaze.route import Route
from ratmaze.routes import Progress
from ratmaze.saving import is_pattern
from ratmaze.writing import FORMATS

if TYPE_CHECKING:
    from ratmaze.worksheet import Exercise, Style


@click.command("solve")
@maze_options
@rule_options
@click.option("--first", is_flag=True, help="The first route in the order of the moves, not a shortest.")
@click.option("--longest", is_flag=True, help="A route of the most moves, not a shortest.")
@memory_option
@threads_option
@click.option(
    "--method",
    type=click.Choice(["naive", "backtracking", "memo", "bfs"]),
    help="Run a textbook algorithm, and report its steps.",
)
@max_steps_option
@format_option(FORMATS, help="[default: matrix for a plain matrix, json for records, else drawing]")
@sheet_options
@jobs_option
def command(
    first: bool,
    longest: bool,
    memory: str | None,
    threads: int | None,
    method: Any,
    max_steps: int,
    form: str | None,
    jobs: int,
    **options: Any,
) -> int:
    """Find a shortest route. With -o FILE.png or FILE.svg, draw it; with -o FILE.pdf, write an answer key.

    Given JSON Lines, add a "route" to each record, or with -o 'dir/{id}.png' write a file for each.
    """
    if first and method == "bfs":
        raise MazeError("bfs finds a shortest route, not the first: leave out --first, or choose another method")
    if longest and (first or method):
        raise MazeError(f"give --longest or {'--first' if first else '--method'}, not both")
    solver = _Solver(first, {"memory": memory, "threads": threads} if longest else None, method, max_steps)
    if style := asked_style(options, format=None if form == "drawing" else form):
        return _solve_sheet(Request(**options), solver, style, jobs)
    request = Request(**options)
    picture = wants_picture(request.output, form)
    file_each = is_pattern(request.output)
    solver = replace(solver, form=json_by_name(form, request.output), picture=picture, output=request.output)
    with request.job_or_batch(ONE_PICTURE if picture and not file_each else None) as job:
        if not isinstance(job, Job):
            from ratmaze.cli.batches import run_batch
            from ratmaze.route_text import route_json

            if file_each or form not in (None, "json"):
                spaced = form in ("matrix", "drawing")
                return run_batch(request, job, solver.bare, jobs, "paragraphs" if spaced else "lines")
            return run_batch(request, job, partial(solver.as_field, route_json), jobs, "records", "route")
    with progress_bar("searching") as progress:
        route, effort = solver.find(job, progress)
    with on_closed_pipe(0 if route else 1), request.writing() as stream:
        solver.write(stream, job, route)
    return _summarised(job, route, effort)


def _solve_sheet(request: Request, solver: "_Solver", style: "Style", jobs: int) -> int:
    from ratmaze.worksheet import Exercise

    with request.job_or_batch() as job:
        if not isinstance(job, Job):
            return run_sheet(request, job, solver.as_exercise, jobs, style, is_key=True)
    exercise = Exercise.of(job.routes)
    route, effort = solver.find(job)
    write_sheet(request, [exercise.answered(route)], style, is_key=True)
    return _summarised(job, route, effort)


def _summarised(job: Job, route: Route | None, effort: str) -> int:
    """The exit status, after the summary."""
    if route is None:
        summarise_none(job, effort)
        return 1
    summarise(job, _described(route) + effort)
    return 0


@dataclass(frozen=True)
class _Solver:
    first: bool
    longest: dict[str, Any] | None  # its arguments, if that is the route to find
    method: Any
    max_steps: int
    form: str | None = None
    picture: bool = False
    output: str | None = None

    def find(self, job: Job, progress: Progress = None) -> tuple[Route | None, str]:
        """The route, and a phrase for the effort that it took."""
        if self.longest:
            return job.routes.longest(**self.longest, progress=progress), ""
        if not self.method:
            return job.routes.first() if self.first else job.routes.shortest(), ""
        from ratmaze.textbook import outcome

        route, steps = outcome(job.routes.trace(self.method, max_steps=self.max_steps))
        return route, f"; {self.method} took {counted(steps, 'step')}"

    def write(self, stream: BinaryIO, job: Job, route: Route | None) -> None:
        form = self.form or ("matrix" if job.source.kind == "classic" else "drawing")
        if self.picture or (route and form == "drawing"):
            write_drawing(stream, job.source, route, self.output)
        elif route:
            stream.write(f"{route_writer(job.source, form, self.output)(route)}\n".encode())
        else:
            stream.write(b"null\n" if form == "json" else f"{NO_ROUTE}\n".encode())

    def bare(self, job: Job) -> Outcome:
        route, stream = self.find(job)[0], BytesIO()
        self.write(stream, job, route)
        return _outcome(stream.getvalue(), route)

    def as_field(self, to_json: Callable[[Route], str], job: Job) -> Outcome:
        route = self.find(job)[0]
        return _outcome({"route": to_json(route) if route else "null"}, route)

    def as_exercise(self, job: Job) -> "tuple[Exercise, Outcome]":
        from ratmaze.worksheet import Exercise

        exercise, route = Exercise.of(job.routes), self.find(job)[0]
        return exercise.answered(route), _outcome(b"", route)


def _outcome(result: bytes | dict[str, str], route: Route | None) -> Outcome:
    return Outcome(result, "solved") if route else Outcome(result, "with no route", "failed", no_route=True)


def _described(route: Route) -> str:
    cost = "" if route.cost == route.length else f" that costs {route.cost:.10g}"
    return f"a route of {counted(route.length, 'move')}{cost}"
