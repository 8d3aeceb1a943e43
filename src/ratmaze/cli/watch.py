import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, BinaryIO

import click

from ratmaze.cli.drawing import PAGES, extension, scene_of, wants_picture
from ratmaze.cli.files import names_json
from ratmaze.cli.job import Job, Request, counted
from ratmaze.cli.options import format_option, max_steps_option, maze_options, rule_options
from ratmaze.cli.output import is_terminal, write_lines
from ratmaze.cli.route_text import route_json
from ratmaze.errors import MazeError
from ratmaze.render.narration import pseudocode, sentence
from ratmaze.render.replay import Replay, Tally
from ratmaze.textbook import EXHAUSTIVE, METHODS, Step

# By default a search plays slowly enough to follow, or else quickly enough to be over in half a minute.
SLOW, SECONDS = 4, 30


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
@click.option("--title", metavar="TEXT", help="A page's heading. [default: the maze's file name]")
def command(
    method: Any,
    all_routes: bool,
    speed: float | None,
    max_steps: int,
    form: str | None,
    title: str | None,
    **options: Any,
) -> int:
    """Watch a textbook search, step by step.

    It plays in the terminal. -o FILE.html writes a player for a browser, with all four methods, and -o FILE.gif
    an animation for slides.
    """
    request = Request(**options)
    drawn = wants_picture(request.output, form, (*PAGES, ".gif"))
    form = form or ("json" if names_json(request.output) else None)
    job = request.job()
    trace = partial(job.routes.trace, all_routes=all_routes, max_steps=max_steps)
    tally = Tally(trace(method))

    def pace(most: int) -> tuple[int, float]:
        """The number of steps, counted no further than `most`, and the speed to show them at."""
        total = sum(step.kind != "cut" for step in islice(trace(method), most))
        return total, speed or max(SLOW, round(total / SECONDS))

    with request.writing() as stream:
        if extension(request.output) == ".gif":
            from ratmaze.render.gif import gif

            stream.write(gif(Replay(scene_of(job.maze), method, tally), *pace(min(max_steps, 2**31 - 1))))
        elif drawn:
            stream.write(_page(job, trace, method, tally, all_routes, title, pace(100_000)[1]))
        elif form is None and is_terminal(request.output) and os.environ.get("TERM") != "dumb":
            from ratmaze.render.animation import animate

            animate(stream, Replay(scene_of(job.maze), method, tally), pace(100_000)[1])
        else:
            _write_steps(stream, method, tally, form)
    return _summarise(job, method, tally)


def _write_steps(stream: BinaryIO, method: str, tally: Tally, form: str | None) -> None:
    if form != "json":
        write_lines(stream, (f"{tally.taken:>6}  {step.kind:<7}  {sentence(method, step)}" for step in tally))
        ending = f"{'':6}  cut      {tally.verdict()}"
    else:
        write_lines(stream, (_record(tally.taken, step) for step in tally))
        ending = json.dumps({"step": tally.taken, "kind": "cut"})
    if tally.cut:
        stream.write(f"{ending}\n".encode())


def _record(number: int, step: Step) -> str:
    text = json.dumps({"step": number, **step._asdict(), "route": None})
    return text if step.route is None else text.removesuffix("null}") + route_json(step.route) + "}"


def _page(
    job: Job,
    trace: Callable[..., Iterator[Step]],
    chosen: str,
    tally: Tally,
    all_routes: bool,
    title: str | None,
    speed: float,
) -> bytes:
    from ratmaze.render import player

    scene, request = scene_of(job.maze), job.request
    player.check_fits(scene)
    recordings: dict[str, dict[str, Any] | str] = {}
    for method in METHODS:
        onward = all_routes and method in EXHAUSTIVE
        try:
            steps = tally if method == chosen else Tally(trace(method, all_routes=onward))
        except MazeError as refusal:
            recordings[method] = str(refusal)
        else:
            code = pseudocode(method, job.routes.moves, request.max_moves is not None, request.every_cell, onward)
            recordings[method] = player.recording(method, steps, code)
    if title is None:
        title = "Rat in a maze" if request.path == "-" else os.path.basename(request.path)
    facts = ["{}×{} maze".format(*job.maze.shape), f"moves {job.routes.moves}", *request.demands]
    facts += ["naive and backtracking find all routes"] * all_routes
    return player.page(scene, title, " · ".join(facts), recordings, chosen, speed)


def _summarise(job: Job, method: str, tally: Tally) -> int:
    found, steps = tally.kinds["found"], counted(tally.taken, "step")
    if tally.cut:
        so_far = f", with {counted(found, 'route')} so far" if found else ""
        job.summarise(f"{method} was cut after {steps}{so_far}; raise --max-steps to see the rest")
        return 3
    if not found:
        job.summarise_none(f"; {method} took {steps}")
        return 1
    job.summarise(f"{method} found {counted(found, 'route')} in {steps}")
    return 0
