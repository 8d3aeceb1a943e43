from typing import Any

import click

from ratmaze.cli.answers import FORMATS, NO_ROUTE, write_routes
from ratmaze.cli.drawing import wants_picture, write_drawing
from ratmaze.cli.job import Request, counted
from ratmaze.cli.options import format_option, maze_options, max_steps_option, rule_options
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
@format_option(FORMATS, help="[default: matrix for a plain matrix, else drawing]")
def command(first: bool, method: Any, max_steps: int, form: str | None, **options: Any) -> int:
    """Find a shortest route. With -o FILE.png or FILE.svg, draw it."""
    request = Request(**options)
    picture = wants_picture(request.output, form)
    job = request.job()
    effort = ""
    if method:
        from ratmaze.textbook import outcome

        route, steps = outcome(job.routes.trace(method, max_steps=max_steps))
        effort = f"; {method} took {counted(steps, 'step')}"
    else:
        route = job.routes.first() if first else job.routes.shortest()
    form = form or ("matrix" if job.source.kind == "classic" else "drawing")
    with request.writing() as stream:
        if picture or (route and form == "drawing"):
            write_drawing(stream, job, route, request.output)
        elif route:
            write_routes(stream, job, [route], form)
        else:
            stream.write(b"null\n" if form == "json" else f"{NO_ROUTE}\n".encode())
    if route is None:
        job.summarise_none(effort)
        return 1
    job.summarise(_described(route) + effort)
    return 0


def _described(route: Route) -> str:
    cost = "" if route.cost == route.length else f" that costs {route.cost:.10g}"
    return f"a route of {counted(route.length, 'move')}{cost}"
