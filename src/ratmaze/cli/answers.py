"""Routes in each `--format`."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, BinaryIO

import numpy as np

from ratmaze.cli.job import Job
from ratmaze.cli.output import write_lines
from ratmaze.route import Route

FORMATS = ["matrix", "cells", "directions", "drawing", "json"]
NO_ROUTE = "Solution doesn't exist"


def route_record(route: Route) -> dict[str, Any]:
    cells = np.asarray(route).tolist()
    return {"cells": cells, "directions": route.directions, "length": route.length, "cost": route.cost}


def write_routes(stream: BinaryIO, job: Job, routes: Iterable[Route], form: str) -> int:
    """Write the routes, with an empty line between those that take several, and return how many there were."""
    texts = map(_writer(job, form), routes)
    if form in ("matrix", "drawing"):
        texts = ("\n" + text if number else text for number, text in enumerate(texts))  # type: ignore[assignment]
    return write_lines(stream, texts)


def _writer(job: Job, form: str) -> Callable[[Route], str]:
    if form == "directions":
        return attrgetter("directions")
    if form == "cells":
        return lambda route: "".join([f"({row},{col}) => " for row, col in route.cells]) + "end"
    if form == "json":
        import json

        return lambda route: json.dumps(route_record(route))
    if form == "matrix":
        return lambda route: _matrix(job.maze.shape, route)
    from ratmaze.cli.drawing import drawing_text

    return lambda route: drawing_text(job, route)


def _matrix(shape: tuple[int, int], route: Route) -> str:
    from ratmaze.formats.write import matrix_text

    on_route = np.zeros(shape, bool)
    on_route[tuple(np.asarray(route).T)] = True
    return matrix_text(on_route)
