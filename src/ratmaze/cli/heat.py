from typing import Any, BinaryIO

import click
import numpy as np
from numpy.typing import NDArray

from ratmaze.cli.answers import write_view
from ratmaze.cli.options import (
    format_option,
    json_by_name,
    maze_options,
    memory_option,
    rule_options,
    threads_option,
    wants_picture,
)
from ratmaze.cli.output import is_terminal, on_closed_pipe, progress_bar, write_lines
from ratmaze.cli.request import Request, summarise, summarise_none
from ratmaze.phrases import counted
from ratmaze.render.heat_table import heat_json, heat_matrix
from ratmaze.render.scene import Scene
from ratmaze.render.terminal import heat_text, heat_view
from ratmaze.saving import extension


@click.command("heat")
@maze_options
@rule_options
@memory_option
@threads_option
@format_option(["drawing", "matrix", "json"], help="[default: drawing in a terminal, else matrix]")
def command(memory: str | None, threads: int | None, form: str | None, **options: Any) -> int:
    """Map the share of routes that pass through each cell. With -o FILE.png or FILE.svg, draw it."""
    request = Request(**options)
    picture = wants_picture(request.output, form)
    form = json_by_name(form, request.output)
    job = request.job()
    with request.writing() as stream:
        with progress_bar("mapping") as progress:
            heat = job.routes.heat(memory=memory, progress=progress, threads=threads)
        has_route = heat[job.maze.start] > 0
        with on_closed_pipe(0 if has_route else 1):
            if picture:
                from ratmaze.saving.stills import still

                stream.write(still(extension(request.output), job.source, heat=heat))
            else:
                _write(stream, Scene.of(job.maze), heat, form, is_terminal(request.output))
            stream.flush()
    if not has_route:
        summarise_none(job)
        return 1
    busy, floor = np.count_nonzero(heat > 0.5 - 1e-9), job.maze._board.open_count
    summarise(job, f"half the routes or more pass through {busy:,} of {counted(floor, 'open cell')}")
    return 0


def _write(stream: BinaryIO, scene: Scene, heat: NDArray[np.float64], form: str | None, terminal: bool) -> None:
    if form == "json":
        stream.writelines(heat_json(heat))
    elif terminal and form != "matrix":
        write_view(stream, heat_view(scene, heat))
    elif form == "drawing":
        write_lines(stream, heat_text(scene, heat))
    else:
        stream.writelines(heat_matrix(heat))
