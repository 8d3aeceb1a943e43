import sys
from itertools import islice
from typing import Any

import click

from ratmaze.cli.answers import FORMATS, route_form, write_routes
from ratmaze.cli.job import Request, counted
from ratmaze.cli.options import format_option, maze_options, rule_options


@click.command("list")
@maze_options
@rule_options
@click.option("--limit", type=click.IntRange(1, sys.maxsize), metavar="N", help="Stop after N routes.")
@format_option(FORMATS, help="[default: cells]")
def command(limit: int | None, form: str | None, **options: Any) -> int:
    """List every route, in the order that backtracking finds them."""
    request = Request(**options)
    form = route_form(form, request.output)
    job = request.job()
    with request.writing() as stream:
        found = write_routes(stream, job, islice(job.routes, limit), form)
    if not found:
        job.summarise_none()
        return 1
    job.summarise(counted(found, "route") + (", stopped at --limit" if found == limit else ""))
    return 0
