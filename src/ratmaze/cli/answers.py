"""Routes in each `--format`, and a drawing to suit the output: a picture, colour for a terminal, or plain text."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import BinaryIO

from ratmaze.cli.options import json_by_name, refuse_picture
from ratmaze.cli.output import is_terminal, say, write_lines
from ratmaze.formats import Source
from ratmaze.formats.write import maze_text
from ratmaze.route import Route
from ratmaze.saving import STILLS, extension
from ratmaze.writing import Format, text_of, write_words

NO_ROUTE = "Solution doesn't exist"


def route_form(form: Format | None, output: str | None) -> Format:
    """The `--format` in force for a series of routes."""
    refuse_picture(output)
    return json_by_name(form, output) or "cells"


def write_routes(stream: BinaryIO, source: Source, routes: Sequence[Route], form: str, output: str | None) -> None:
    if is_coloured(form, output):
        write_coloured(stream, source, routes)
    elif routes:
        write_words(stream, routes[0]._puzzle, form, (route._word for route in routes))


def is_coloured(form: str, output: str | None) -> bool:
    return form == "drawing" and is_terminal(output)


def write_coloured(stream: BinaryIO, source: Source, routes: Iterable[Route]) -> int:
    """Draw the routes for a terminal, with an empty line between two, and return how many there were."""
    texts = map(route_writer(source, "drawing", None), routes)
    return write_lines(stream, ("\n" + text if number else text for number, text in enumerate(texts)))


def route_writer(source: Source, form: str, output: str | None) -> Callable[[Route], str]:
    if is_coloured(form, output):  # where the window has room for it
        return lambda route: _coloured(source, route) or text_of(route, form)
    return partial(text_of, form=form)


def write_drawing(stream: BinaryIO, source: Source, route: Route | None, output: str | None) -> None:
    if extension(output) in STILLS:
        from ratmaze.saving.stills import still

        stream.write(still(extension(output), source, route))
    elif is_terminal(output):
        write_view(stream, _coloured(source, route))
    else:
        stream.write((maze_text(source) if route is None else text_of(route, "drawing")).encode())
        stream.write(b"\n")


def write_view(stream: BinaryIO, view: str | None) -> None:
    """A drawing made for the terminal, or advice where it did not fit."""
    if view is None:
        say("hint: the maze is too large for this window; -o FILE.png draws it")
    else:
        stream.write(f"{view}\n".encode())


def _coloured(source: Source, route: Route | None) -> str | None:
    from ratmaze.render.scene import Scene
    from ratmaze.render.terminal import maze_view

    return maze_view(Scene.of(source.maze, route))
