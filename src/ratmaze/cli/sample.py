import os
from typing import Any

import click

from ratmaze.cli.answers import route_form, write_routes
from ratmaze.cli.options import format_option, maze_options, memory_option, rule_options, threads_option
from ratmaze.cli.output import progress_bar
from ratmaze.cli.request import Request, summarise, summarise_none
from ratmaze.phrases import counted
from ratmaze.writing import FORMATS, Format


@click.command("sample")
@maze_options
@rule_options
@click.option("-n", "n", type=click.IntRange(min=1), default=1, show_default=True, metavar="N", help="How many.")
@click.option("--seed", type=click.IntRange(min=0), metavar="S", help="The same seed gives the same routes.")
@memory_option
@threads_option
@format_option(FORMATS, help="[default: cells]")
def command(
    n: int, seed: int | None, memory: str | None, threads: int | None, form: Format | None, **options: Any
) -> int:
    """Draw routes at random, each as likely as any other."""
    request = Request(**options)
    form = route_form(form, request.output)
    job = request.job()
    if seed is None:
        seed = int.from_bytes(os.urandom(4))
    with request.writing() as stream:
        with progress_bar("sampling") as progress:
            routes = job.routes.sample(n, seed=seed, memory=memory, progress=progress, threads=threads)
        write_routes(stream, job.source, routes, form, request.output)
    if not routes:
        summarise_none(job)
        return 1
    summarise(job, f"{counted(n, 'route')} drawn with --seed {seed}")
    return 0
