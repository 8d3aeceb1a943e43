import os
from typing import Any

import click

from ratmaze.cli.options import format_option, json_by_name, max_steps_option, maze_options, rule_options, wants_picture
from ratmaze.cli.output import is_terminal, write_lines
from ratmaze.cli.request import Request, summarise, summarise_none
from ratmaze.errors import MazeError
from ratmaze.job import Job
from ratmaze.lesson import TITLE, Lesson
from ratmaze.lesson.replay import Tally
from ratmaze.phrases import counted
from ratmaze.saving import LESSONS, STILLS, extension
from ratmaze.textbook import METHODS


def _speed(context: click.Context, option: click.Parameter, speed: float | None) -> float | None:
    if speed is not None and not 0.1 <= speed <= 1e9:
        raise click.BadParameter(f"{speed:g} is not from 0.1 to 1e9 steps a second")
    return speed


@click.command("watch")
@maze_options
@rule_options
@click.option(
    "--method", type=click.Choice(list(METHODS)), default="backtracking", show_default=True, help="The algorithm."
)
@click.option("--all", "all_routes", is_flag=True, help="Carry on past the first route (naive and backtracking).")
@click.option("--speed", type=float, callback=_speed, metavar="N", help="Steps a second. [default: to suit the search]")
@max_steps_option
@format_option(["text", "json"], help="A line a step. [default: text, unless in a terminal]")
@click.option("--tree", is_flag=True, help="Draw the recursion tree as a slide, to -o FILE.svg or FILE.png.")
@click.option("--title", metavar="TEXT", help="A page's heading. [default: the maze's file name]")
def command(
    method: Any,
    all_routes: bool,
    speed: float | None,
    max_steps: int,
    form: str | None,
    tree: bool,
    title: str | None,
    **options: Any,
) -> int:
    """Watch a textbook search, step by step.

    It plays in the terminal. -o FILE.html writes a player for a browser, with all four methods, and -o FILE.gif
    an animation for slides. To change the maze as you watch, use `ratmaze play`.
    """
    request = Request(**options)
    kind = extension(request.output)
    if tree and kind not in STILLS:
        raise MazeError("--tree draws a slide: give -o FILE.svg or -o FILE.png (a page has the tree already)")
    if kind in STILLS and not tree:
        raise MazeError(f"cannot write {request.output}: a search plays as .html or .gif, not {kind}", {"tree": True})
    drawn = wants_picture(request.output, form, STILLS if tree else LESSONS)
    form = json_by_name(form, request.output)
    job = request.job()
    lesson = Lesson(job.maze, job.rules, method, all_routes=all_routes, max_steps=max_steps, speed=speed)
    if title is None:
        title = TITLE if request.path == "-" else os.path.basename(request.path)
    with request.writing() as stream:
        if tree:
            stream.write(lesson.tree(kind))
        elif drawn:
            stream.write(lesson.gif() if kind == ".gif" else lesson.page(title))
        elif form is None and is_terminal(request.output) and os.environ.get("TERM") != "dumb":
            lesson.play(stream)
        else:
            write_lines(stream, lesson.records() if form == "json" else lesson.sentences())
    return _summarise(job, method, lesson.tally)


def _summarise(job: Job, method: str, tally: Tally) -> int:
    found, steps = tally.kinds["found"], counted(tally.taken, "step")
    if tally.cut:
        so_far = f", with {counted(found, 'route')} so far" if found else ""
        summarise(job, f"{method} was cut after {steps}{so_far}; raise --max-steps to see the rest")
        return 3
    if not found:
        summarise_none(job, f"; {method} took {steps}")
        return 1
    summarise(job, f"{method} found {counted(found, 'route')} in {steps}")
    return 0
