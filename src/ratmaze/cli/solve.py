from dataclasses import dataclass, replace
from typing import Any, BinaryIO

import click

from ratmaze.cli.answers import FORMATS, NO_ROUTE, route_writer
from ratmaze.cli.batches import ONE_PICTURE, Batch, opened
from ratmaze.cli.drawing import wants_picture, write_drawing
from ratmaze.cli.files import is_pattern, names_json
from ratmaze.cli.job import Job, Request, counted
from ratmaze.cli.options import format_option, jobs_option, max_steps_option, maze_options, rule_options
from ratmaze.errors import MazeError
from ratmaze.route import Route


@click.command("solve")
@maze_options
@rule_options
@click.option("--first", is_flag=True, help="The first route in the order of the moves, not a shortest.")
@click.option(
    "--method",
    type=click.Choice(["naive", "backtracking", "memo", "bfs"]),
    help="Run a textbook algorithm, and report its steps.",
)
@max_steps_option
@format_option(FORMATS, help="[default: matrix for a plain matrix, json for records, else drawing]")
@jobs_option
def command(first: bool, method: Any, max_steps: int, form: str | None, jobs: int, **options: Any) -> int:
    """Find a shortest route. With -o FILE.png or FILE.svg, draw it.

    Given JSON Lines, add a "route" to each record, or with -o 'dir/{id}.png' write a file for each.
    """
    if first and method == "bfs":
        raise MazeError("bfs finds a shortest route, not the first: leave out --first, or choose another method")
    request = Request(**options)
    picture = wants_picture(request.output, form)
    file_each = is_pattern(request.output)
    solver = _Solver(first, method, max_steps, form or ("json" if names_json(request.output) else None), picture)
    with opened(request, ONE_PICTURE if picture and not file_each else None) as job:
        if isinstance(job, Batch):
            if file_each or form not in (None, "json"):
                return job.run(solver, jobs, spaced=form in ("matrix", "drawing"))
            return job.run(replace(solver, form="json"), jobs, "route")
    route, effort = solver.find(job)
    with job.request.writing() as stream:
        solver.write(stream, job, route)
    if route is None:
        job.summarise_none(effort)
        return 1
    job.summarise(_described(route) + effort)
    return 0


@dataclass(frozen=True)
class _Solver:
    first: bool
    method: Any
    max_steps: int
    form: str | None
    picture: bool

    def __call__(self, stream: BinaryIO, job: Job) -> tuple[str, int]:
        route, _ = self.find(job)
        self.write(stream, job, route)
        return ("solved", 0) if route else ("with no route", 1)

    def find(self, job: Job) -> tuple[Route | None, str]:
        """The route, and words for the effort that it took."""
        if not self.method:
            return job.routes.first() if self.first else job.routes.shortest(), ""
        from ratmaze.textbook import outcome

        route, steps = outcome(job.routes.trace(self.method, max_steps=self.max_steps))
        return route, f"; {self.method} took {counted(steps, 'step')}"

    def write(self, stream: BinaryIO, job: Job, route: Route | None) -> None:
        form = self.form or ("matrix" if job.source.kind == "classic" else "drawing")
        if self.picture or (route and form == "drawing"):
            write_drawing(stream, job, route, job.request.output)
        elif route:
            stream.write(f"{route_writer(job, form)(route)}\n".encode())
        else:
            stream.write(b"null\n" if form == "json" else f"{NO_ROUTE}\n".encode())


def _described(route: Route) -> str:
    cost = "" if route.cost == route.length else f" that costs {route.cost:.10g}"
    return f"a route of {counted(route.length, 'move')}{cost}"
