import os
from typing import Any

import click

from ratmaze import live
from ratmaze.cli.options import max_steps_option, maze_options, rule_options
from ratmaze.cli.output import say, write_lines
from ratmaze.cli.request import Request, summarise
from ratmaze.job import Job
from ratmaze.lesson import TITLE
from ratmaze.textbook import METHODS


@click.command("play")
@maze_options
@rule_options
@click.option(
    "--method", type=click.Choice(list(METHODS)), default="backtracking", show_default=True, help="The first on show."
)
@click.option("--all", "all_routes", is_flag=True, help="Begin by asking for all routes.")
@max_steps_option
@click.option("--title", metavar="TEXT", help="The page's heading. [default: the maze's file name]")
@click.option("--no-browser", is_flag=True, help="Print the page's address, but do not open it.")
def command(method: str, all_routes: bool, max_steps: int, title: str | None, no_browser: bool, **options: Any) -> None:
    """Change a maze in a browser, and watch the searches change with it.

    With no MAZE it begins on the classic 4x4; - is standard input. It serves this computer alone, until Ctrl-C.
    """
    request = Request(output=None, **options)
    is_named = click.get_current_context().get_parameter_source("path") != click.core.ParameterSource.DEFAULT
    job = request.job() if is_named else Job(request.settings, live.CLASSIC.encode())
    if title is None:
        title = TITLE if request.path == "-" else os.path.basename(request.path)

    def announce(address: str) -> None:
        with request.writing() as stream:
            write_lines(stream, iter([address]))
        if job.maze.costs is not None:
            say("note: the page leaves out this maze's costs, and so do its downloads")
        summarise(job, "live until Ctrl-C" + ("" if is_named else "; for another maze name its file, or - for a pipe"))

    live.play(
        job.maze,
        browser=not no_browser,
        ready=announce,
        method=method,
        all_routes=all_routes,
        max_steps=max_steps,
        title=title,
        **job.rules.arguments,
    )


# It writes no file, and no textbook search looks at costs.
_NOT_TAKEN = ("output", "costs", "diagonal_cost", "turn_cost", "facing")
command.params = [option for option in command.params if option.name not in _NOT_TAKEN]
