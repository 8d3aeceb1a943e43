"""Routes in each `--format`."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import BinaryIO

import numpy as np

from ratmaze.cli.drawing import drawing_text, refuse_picture
from ratmaze.cli.files import names_json
from ratmaze.cli.job import Job
from ratmaze.cli.output import write_lines
from ratmaze.cli.route_text import route_cells, route_json
from ratmaze.route import Route

FORMATS = ["matrix", "cells", "directions", "drawing", "json"]
NO_ROUTE = "Solution doesn't exist"


def route_form(form: str | None, output: str | None) -> str:
    """The `--format` in force for a series of routes."""
    refuse_picture(output)
    return form or ("json" if names_json(output) else "cells")


def write_routes(stream: BinaryIO, job: Job, routes: Iterable[Route], form: str) -> int:
    """Write the routes, with an empty line between those that take several, and return how many there were."""
    texts = map(route_writer(job, form), routes)
    if form in ("matrix", "drawing"):
        texts = ("\n" + text if number else text for number, text in enumerate(texts))  # type: ignore[assignment]
    return write_lines(stream, texts)


def route_writer(job: Job, form: str) -> Callable[[Route], str]:
    if form == "directions":
        return attrgetter("directions")
    if form == "cells":
        return route_cells
    if form == "json":
        return route_json
    if form == "matrix":
        return lambda route: _matrix(job.maze.shape, route)
    return lambda route: drawing_text(job, route)


def _matrix(shape: tuple[int, int], route: Route) -> str:
    from ratmaze.formats.write import matrix_text

    on_route = np.zeros(shape, bool)
    on_route[tuple(np.asarray(route).T)] = True
    return matrix_text(on_route)
