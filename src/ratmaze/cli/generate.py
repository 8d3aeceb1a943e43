import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext
from functools import partial
from io import BytesIO
from typing import Any

import click

from ratmaze import formats
from ratmaze.batch import Input
from ratmaze.batch.id_files import IdFiles, path_for
from ratmaze.cli.mazes import FORMATS, MazeWriter
from ratmaze.cli.options import format_option, jobs_option, output_option, text_options
from ratmaze.cli.output import is_terminal, progress_bar, say, writing
from ratmaze.cli.request import ONE_PICTURE, describe, open_input
from ratmaze.errors import MazeError, quote
from ratmaze.formats.write import maze_record
from ratmaze.generators import fresh_seed
from ratmaze.generators.recipe import ALGORITHMS, DENSITY, ENDS, Recipe
from ratmaze.generators.series import fingerprint, series
from ratmaze.maze import Maze
from ratmaze.phrases import counted
from ratmaze.rules import D, R
from ratmaze.saving import WORKSHEET, extension, is_pattern


def _size(context: click.Context, option: click.Parameter, text: str) -> tuple[int, int]:
    if size := re.fullmatch(r"([0-9]{1,18})(?:[xX×,]([0-9]{1,18}))?", text):
        return int(size[1]), int(size[2] or size[1])
    raise click.BadParameter(f"{quote(text)} is not a size such as 21x31")


def _solvable(context: click.Context, option: click.Parameter, text: str) -> str | float:
    try:
        return float(text)
    except ValueError:
        return text


@click.command("generate")
@click.argument("size", metavar="ROWSxCOLS", callback=_size)
@click.option("--algorithm", type=click.Choice(ALGORITHMS), default="backtracker", show_default=True)
@click.option("--seed", type=click.IntRange(min=0), metavar="N", help="The same seed gives the same bytes.")
@click.option("--loops", type=float, default=0, metavar="P", help="Open this share of a perfect maze's inner walls.")
@click.option("--density", type=float, metavar="P", help=f"Scatter's chance of a wall. [default: {DENSITY}]")
@click.option("--moves", metavar="MOVES", help="The moves that solve it. [default: RD for a plain matrix, else 4]")
@click.option(
    "--solvable",
    default="yes",
    show_default=True,
    metavar="yes|no|any|P",
    callback=_solvable,
    help="Whether there is a route, or the share of mazes with one.",
)
@click.option("--min-moves", type=click.IntRange(min=0), metavar="N", help="The shortest route has at least N moves.")
@click.option("--max-moves", type=click.IntRange(min=0), metavar="N", help="The shortest route has at most N moves.")
@click.option("--min-backtracks", type=click.IntRange(min=0), metavar="N", help="The rat must back up N times or more.")
@click.option("--ends", type=click.Choice(ENDS), default="corners", show_default=True)
@click.option("--rooms", is_flag=True, help="Thin walls: the size, the ends and lengths count rooms.")
@click.option("--openings", is_flag=True, help="Cut an entrance and an exit in the outer wall.")
@click.option(
    "-n", "number", type=click.IntRange(0, sys.maxsize), metavar="N", help="N different mazes, as JSON Lines."
)
@click.option("--exclude", multiple=True, metavar="FILE", help="Repeat no maze of FILE. May be given again.")
@output_option
@format_option(FORMATS, help="[default: json with -n, matrix for a plain matrix, else drawing]")
@text_options
@jobs_option
def command(
    size: tuple[int, int],
    seed: int | None,
    number: int | None,
    exclude: Sequence[str],
    output: str | None,
    form: str | None,
    symbols: str | None,
    size_line: bool,
    jobs: int,
    **difficulty: Any,
) -> None:
    """Make a random maze of exactly this many cells, or many. With -o 'dir/{id}.png', a file for each."""
    if extension(output) == WORKSHEET:  # its mazes could not be read back for the key
        raise MazeError(f"cannot write {output}: give -o set.jsonl, and then show and solve make a PDF and its key")
    recipe = Recipe(*size, **difficulty)
    usual = "matrix" if _is_classic(recipe) else "drawing"
    streamed = number is not None and not is_pattern(output)
    writer = MazeWriter.asked(form, symbols, size_line, output, "json" if streamed and not size_line else usual)
    if streamed and number != 1 and writer.form == "picture":
        raise MazeError(f"-n asks for several mazes, but {ONE_PICTURE}")
    seed = fresh_seed() if seed is None else seed
    excluded = {fingerprint(maze) for path in exclude for maze in _mazes_in(path)}
    origin = f"moves {recipe.rules.name}, {recipe.algorithm}, seed {seed}"
    if number is None:
        with closing(series(recipe, seed, lambda maze: maze, excluded)) as mazes:
            maze = next(mazes)
        _write(writer, iter([_finished(recipe, writer, maze)]), 1, exclude)
        fewest = recipe.fewest(maze)
        describe(maze, f"{origin}: {'no route' if fewest is None else 'solved in ' + counted(fewest, 'move')}")
    else:
        with closing(series(recipe, seed, partial(_finished, recipe, writer), excluded, jobs)) as results:
            _write(writer, results, number, exclude)
        say(f"{counted(number, 'maze')} of {recipe.rows}x{recipe.cols}{' rooms' * recipe.rooms}, {origin}")


def _is_classic(recipe: Recipe) -> bool:
    """Whether a plain matrix says it all. Other mazes get marks, so that `solve` will not take them for RD."""
    return not recipe.perfect and recipe.ends == "corners" and set(recipe.rules.moves) <= {R, D}


def _mazes_in(path: str) -> Iterator[Maze]:
    with open_input(path) as stream:
        yield from Input(stream).mazes(f"--exclude {path}")


def _finished(recipe: Recipe, writer: MazeWriter, maze: Maze) -> bytes:
    """A maze's output, but for the id of a record, which is not known until repeats are dropped."""
    source = formats.Source(maze, "classic" if _is_classic(recipe) else "marked", recipe.rules.name)
    if writer.form == "json":
        record = maze_record(source, symbols=writer.symbols)
        return f"{json.dumps(record | {'fewest': recipe.fewest(maze)})}\n".encode()
    stream = BytesIO()
    writer.write(stream, source, {})
    return stream.getvalue()


def _write(writer: MazeWriter, results: Iterator[bytes], number: int, inputs: Sequence[str]) -> None:
    output, files = writer.output, IdFiles(inputs)
    watched = is_terminal(output)  # there the mazes themselves show progress
    with nullcontext() if is_pattern(output) else writing(output, inputs) as stream, progress_bar("mazes") as advance:
        for maze_id, data in zip(range(number), results, strict=False):
            if writer.form == "json":
                data = b'{"id": %d, %s' % (maze_id, data[1:])
            if stream:
                stream.write(b"\n" + data if maze_id and writer.form != "json" else data)
            else:
                files.write(path_for(str(output), maze_id), data)
            if watched:
                sys.stdout.flush()
            else:
                advance(maze_id + 1, number)
