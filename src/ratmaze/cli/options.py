"""The options that commands share, defined once."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias, TypeVar

import click

from ratmaze.errors import MazeError, quote
from ratmaze.job import Metres, Position
from ratmaze.rules import OPEN_SIDES, Cell
from ratmaze.saving import JSON, PICTURES, STILLS, extension

Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]
Form = TypeVar("Form", bound=str)

_NUMBER = r"[-+]?(?:\d{1,18}\.?\d*|\.\d+)(?:e[-+]?\d\d?)?"


def _end(context: click.Context, option: click.Parameter, text: str | None) -> Cell | str | Position | None:
    if text is None or len(text) == 1 or "," not in text:
        return text
    if cell := re.fullmatch(r"[ (\[]*(-?\d{1,18}) *, *(-?\d{1,18})[ )\]]*", text):
        return int(cell[1]), int(cell[2])
    if position := re.fullmatch(rf"[ (\[]*({_NUMBER}) *m *, *({_NUMBER}) *m[ )\]]*", text):
        return Position(float(position[1]), float(position[2]))
    raise click.BadParameter(f"{quote(text)} is neither ROW,COL nor a symbol, nor x and y in metres as in 1.5m,-2m")


def _radius(context: click.Context, option: click.Parameter, text: str | None) -> float | Metres | None:
    if text is None:
        return None
    if not (radius := re.fullmatch(rf" *({_NUMBER}) *(m?) *", text)) or float(radius[1]) < 0:
        raise click.BadParameter(f"{quote(text)} is neither a number of cells, 0 or more, nor metres as in 0.2m")
    return Metres(float(radius[1])) if radius[2] else float(radius[1])


def _goals(context: click.Context, option: click.Parameter, texts: Sequence[str]) -> Any:
    goals = [_end(context, option, text) for text in texts]
    return goals if len(goals) > 1 else goals[0] if goals else None


def _max_moves(context: click.Context, option: click.Parameter, text: str | None) -> int | str | None:
    if text is None or text == "fewest":
        return text
    if not re.fullmatch(r"[0-9]+", text):
        raise click.BadParameter(f"{quote(text)} is neither a whole number, 0 or more, nor 'fewest'")
    return int(text)


def _memory(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    """It is checked here, so that a bad size is one error, and not one for each record of a batch."""
    if text is not None:
        from ratmaze.counting.sizes import in_bytes

        in_bytes(text)
    return text


def stacked(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


moves_option = click.option(
    "--moves",
    metavar="MOVES",
    help="Directions, in the order to try them: RD, DLRU, R,D,SE, 4 or 8. "
    "[default: RD for a plain matrix, 8 for a Moving AI or ROS map, else 4]",
)
corners_option = click.option(
    "--corners",
    type=click.Choice(list(OPEN_SIDES)),
    help="A diagonal may pass: never a wall, one wall, or always. [default: never]",
)
expect_option = click.option(
    "--expect",
    type=click.Choice(["route", "all", "count", "length"]),
    default="route",
    show_default=True,
    help="The answer should be one route, all of them, their number, or the length of a shortest.",
)
output_option = click.option("-o", "--output", metavar="FILE", help="Write to FILE, not to standard output.")
memory_option = click.option(
    "--memory", metavar="SIZE", callback=_memory, help="Memory budget, such as 500M or 8G. [default: 2G]"
)
threads_option = click.option(
    "--threads", type=click.IntRange(min=1), metavar="N", help="Use N threads. [default: every core; 1 under --jobs]"
)
max_steps_option = click.option(
    "--max-steps",
    type=click.IntRange(min=1),
    default=100_000,
    show_default=True,
    metavar="N",
    help="Stop a textbook algorithm after N steps.",
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(min=1), default=1, metavar="N", help="Share a batch among N processes."
)
text_options = stacked(
    click.option("--symbols", metavar="WFSG", help="Draw text with these for wall, floor, start and goal: '#.AB'."),
    click.option("--size-line", is_flag=True, help="Begin the text with its numbers of rows and columns."),
)

# These two give the arguments of a `Request`. A rule that is not given is None, so that a record's own can stand.
maze_options = stacked(
    click.argument("path", metavar="[MAZE]", default="-"),
    click.option(
        "--start",
        metavar="R,C|SYMBOL",
        callback=_end,
        help="The start: a cell from 0,0, or its mark; on a ROS map, also x and y, as in 1.5m,-2m.",
    ),
    click.option(
        "--goal", metavar="R,C|SYMBOL", multiple=True, callback=_goals, help="A goal, likewise. May be given again."
    ),
    click.option("--rooms", is_flag=True, help="Read blocks as rooms with thin walls between them."),
    click.option("--blocks", is_flag=True, help="Read thin walls as blocks: each wall and post is a cell."),
    click.option("--wall", metavar="SYMBOLS", help="The walls' symbols or numbers, comma-separated; or 'light'."),
    click.option("--cell-size", type=float, metavar="PIXELS", help="A picture's pixels per cell."),
    click.option("--classic", is_flag=True, help="Go from corner to corner, by default right and down."),
    click.option("--size", type=click.IntRange(min=1), metavar="N", help="For a unit N cells square, by its top left."),
    click.option("--radius", metavar="R", callback=_radius, help="For a disc: in cells, or on a ROS map as in 0.2m."),
    output_option,
)
rule_options = stacked(
    moves_option,
    click.option("--max-moves", metavar="N|fewest", callback=_max_moves, help="Only routes of at most N moves."),
    click.option("--every-cell", is_flag=True, default=None, help="Only routes through all open cells."),
    corners_option,
    click.option("--diagonal-cost", type=float, help="Cost of a diagonal move. [default: 1.414]"),
    click.option("--turn-cost", type=float, help="Cost of a quarter turn. [default: 0]"),
    click.option("--facing", metavar="MOVE", help="The direction that the rat starts in, for --turn-cost."),
    click.option("--costs", metavar="FILE", help="A table of the cost of entering each cell."),
)


def format_option(choices: Sequence[str], help: str) -> Decorator:
    """`--format`, passed to the command as `form`."""
    return click.option("--format", "form", type=click.Choice(choices), help=help)


def json_by_name(form: Form | None, output: str | None) -> Form | Literal["json"] | None:
    """The `--format` that was given, or else "json" if the name after `-o` says so."""
    return form or ("json" if extension(output) in JSON else None)


def wants_picture(output: str | None, form: str | None, kinds: tuple[str, ...] = STILLS) -> bool:
    """Whether `-o` names a picture of one of these kinds. `form` is the `--format`, if one was given."""
    kind = extension(output)
    if kind not in kinds:
        if kind in PICTURES:
            raise MazeError(
                f"cannot write {output}: this command draws no {kind} files; name a {kinds[0]} or {kinds[-1]}"
            )
        return False
    if form not in (None, "drawing"):
        raise MazeError(f"--format {form} is text, but {output} names a {kind} file: leave one of them out")
    return True


def refuse_picture(output: str | None) -> None:
    """For a command that writes only text."""
    if extension(output) in PICTURES:
        raise MazeError(f"cannot write {output}: this command writes text; show, solve and heat draw pictures")
