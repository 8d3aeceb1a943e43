from typing import Any, BinaryIO

import click
import numpy as np
from numpy.typing import NDArray

from ratmaze.cli.drawing import extension, scene_of, wants_picture, write_view
from ratmaze.cli.files import names_json
from ratmaze.cli.job import Request, counted
from ratmaze.cli.options import format_option, maze_options, memory_option, rule_options
from ratmaze.cli.output import is_terminal, progress_bar, write_lines
from ratmaze.render.scene import Scene


@click.command("heat")
@maze_options
@rule_options
@memory_option
@format_option(["drawing", "matrix", "json"], help="[default: drawing in a terminal, else matrix]")
def command(memory: str | None, form: str | None, **options: Any) -> int:
    """Map the share of routes that pass through each cell. With -o FILE.png or FILE.svg, draw it."""
    request = Request(**options)
    picture = wants_picture(request.output, form)
    form = form or ("json" if names_json(request.output) else None)
    job = request.job()
    with request.writing() as stream:
        with progress_bar("Mapping") as progress:
            heat = job.routes.heat(memory=memory, progress=progress)
        if picture:
            stream.write(_picture(scene_of(job.maze), heat, extension(request.output)))
        else:
            _write(stream, scene_of(job.maze), heat, form, is_terminal(request.output))
    if not heat.any():
        job.summarise_none()
        return 1
    busy, floor = np.count_nonzero(heat > 0.5 - 1e-9), np.count_nonzero(job.maze.grid)
    job.summarise(f"half the routes or more pass through {busy:,} of {counted(int(floor), 'open cell')}")
    return 0


def _picture(scene: Scene, heat: NDArray[np.float64], kind: str) -> bytes:
    from ratmaze.render.figures import heat_figure

    if kind == ".svg":
        from ratmaze.render.svg import Svg

        return heat_figure(Svg, scene, heat).encode()
    from ratmaze.render.png import Png

    return heat_figure(Png, scene, heat).encode()


def _write(stream: BinaryIO, scene: Scene, heat: NDArray[np.float64], form: str | None, terminal: bool) -> None:
    if form == "json":
        for number, row in enumerate(heat):  # a row at a time, to keep memory small and let Ctrl-C in
            stream.write((b", " if number else b'{"heat": [') + b"[%s]" % _spelt(row, b"%r", b", "))
        stream.write(b"]}\n")
    elif terminal and form != "matrix":
        from ratmaze.render.terminal import heat_view

        write_view(stream, heat_view(scene, heat))
    elif form == "drawing":
        from ratmaze.render.terminal import heat_text

        write_lines(stream, heat_text(scene, heat))
    else:
        stream.writelines(_spelt(row, b"%.10g", b" ") + b"\n" for row in heat)


def _spelt(shares: NDArray[np.float64], number: bytes, gap: bytes) -> bytes:
    """Most of a large map is 0, which is spelt once and not for each cell."""
    busy = shares > 0
    pattern = busy.tobytes().replace(b"\0", number % 0.0 + gap).replace(b"\1", number + gap)
    return pattern.removesuffix(gap) % tuple(shares[busy].tolist())
