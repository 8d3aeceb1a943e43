"""The options that commands share, defined once."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import click

from ratmaze.errors import quote
from ratmaze.rules import OPEN_SIDES, ROOT_TWO, Cell

Decorator: TypeAlias = Callable[[Callable[..., Any]], Callable[..., Any]]


def _end(context: click.Context, option: click.Parameter, text: str | None) -> Cell | str | None:
    if text is None or len(text) == 1 or "," not in text:
        return text
    if cell := re.fullmatch(r"[ (\[]*(-?\d{1,18}) *, *(-?\d{1,18})[ )\]]*", text):
        return int(cell[1]), int(cell[2])
    raise click.BadParameter(f"{quote(text)} is neither ROW,COL nor a symbol")


def _max_moves(context: click.Context, option: click.Parameter, text: str | None) -> int | str | None:
    if text is None or text == "fewest":
        return text
    if not re.fullmatch(r"[0-9]+", text):
        raise click.BadParameter(f"{quote(text)} is neither a whole number, 0 or more, nor 'fewest'")
    return int(text)


def _stacked(*decorators: Decorator) -> Decorator:
    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


moves_option = click.option(
    "--moves",
    metavar="MOVES",
    help="Directions, in the order to try them: RD, DLRU, R,D,SE, 4 or 8. "
    "[default: RD for a plain matrix, 8 for a Moving AI map, else 4]",
)
corners_option = click.option(
    "--corners",
    type=click.Choice(list(OPEN_SIDES)),
    default="never",
    show_default=True,
    help="A diagonal may pass: never a wall, one wall, or always.",
)
output_option = click.option("-o", "--output", metavar="FILE", help="Write to FILE, not to standard output.")
memory_option = click.option("--memory", metavar="SIZE", help="Memory budget, such as 500M or 8G. [default: 2G]")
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
text_options = _stacked(
    click.option("--symbols", metavar="WFSG", help="Draw text with these for wall, floor, start and goal: '#.AB'."),
    click.option("--size-line", is_flag=True, help="Begin the text with its numbers of rows and columns."),
)

# These two fill the fields of a `Request`.
maze_options = _stacked(
    click.argument("path", metavar="[MAZE]", default="-"),
    click.option("--start", metavar="R,C|SYMBOL", callback=_end, help="The start: a cell from 0,0, or its mark."),
    click.option("--goal", metavar="R,C|SYMBOL", callback=_end, help="The goal, likewise."),
    click.option("--wall", metavar="SYMBOLS", help="The walls' symbols or numbers, comma-separated; or 'light'."),
    click.option("--cell-size", type=float, metavar="PIXELS", help="A picture's pixels per cell."),
    output_option,
)
rule_options = _stacked(
    moves_option,
    click.option("--max-moves", metavar="N|fewest", callback=_max_moves, help="Only routes of at most N moves."),
    click.option("--every-cell", is_flag=True, help="Only routes through all open cells."),
    corners_option,
    click.option("--diagonal-cost", type=float, default=ROOT_TWO, help="Cost of a diagonal move. [default: 1.414]"),
    click.option("--costs", metavar="FILE", help="A table of the cost of entering each cell."),
)


def format_option(choices: Sequence[str], help: str) -> Decorator:
    """`--format`, passed to the command as `form`."""
    return click.option("--format", "form", type=click.Choice(choices), help=help)
