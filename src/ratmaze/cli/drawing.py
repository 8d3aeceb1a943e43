"""A maze and its route as the output asks: PNG, SVG, colour for a terminal, or plain text."""

import os
from typing import TYPE_CHECKING, BinaryIO, Protocol

import numpy as np

from ratmaze.cli.output import is_terminal, say
from ratmaze.errors import MazeError
from ratmaze.maze import Maze
from ratmaze.route import Route

if TYPE_CHECKING:
    from ratmaze.cli.job import Job
    from ratmaze.formats import Source
    from ratmaze.render.scene import Scene

PICTURES = (".png", ".svg")
PAGES = (".html", ".htm")
# Text in a file with one of these names would be a surprise.
OTHER_PICTURES = (*PAGES, ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".pgm", ".ppm", ".pbm", ".pdf")


class Subject(Protocol):
    """What a drawing needs of a job."""

    @property
    def source(self) -> "Source": ...

    @property
    def maze(self) -> Maze: ...


def extension(path: str | None) -> str:
    return os.path.splitext(path or "")[1].lower()


def wants_picture(path: str | None, form: str | None, kinds: tuple[str, ...] = PICTURES) -> bool:
    """Whether `-o path` names a picture of one of these kinds. `form` is the `--format`, if one was given."""
    kind = extension(path)
    if kind not in kinds:
        if kind in PICTURES + OTHER_PICTURES:
            raise MazeError(f"cannot write {path}: this command draws {kinds[0]} and {kinds[-1]} files, not {kind}")
        return False
    if form not in (None, "drawing"):
        raise MazeError(f"--format {form} is text, but {path} names a {kind} file: leave one of them out")
    return True


def refuse_picture(path: str | None) -> None:
    """For a command that writes only text."""
    if extension(path) in PICTURES + OTHER_PICTURES:
        raise MazeError(f"cannot write {path}: this command writes text; show, solve and heat draw pictures")


def scene_of(maze: Maze, route: Route | None = None) -> "Scene":
    from ratmaze.render.scene import Scene

    return Scene(maze.grid, maze.start, maze.goal, None if route is None else np.asarray(route))


def write_drawing(stream: BinaryIO, job: Subject, route: Route | None, path: str | None) -> None:
    if extension(path) in PICTURES:
        stream.write(_picture(job.source, scene_of(job.maze, route), extension(path)))
    elif is_terminal(path):
        from ratmaze.render.terminal import maze_view

        write_view(stream, maze_view(scene_of(job.maze, route)))
    else:
        stream.write(_plain(job, route).encode())
        stream.write(b"\n")


def write_view(stream: BinaryIO, view: str | None) -> None:
    """A drawing made for the terminal, or advice where it did not fit."""
    if view is None:
        say("hint: the maze is too large for this window; -o FILE.png draws it")
    else:
        stream.write(f"{view}\n".encode())


def drawing_text(job: "Job", route: Route) -> str:
    """One of a series of drawings: in colour where a terminal has room for it, and otherwise plain."""
    if is_terminal(job.request.output):
        from ratmaze.render.terminal import maze_view

        return maze_view(scene_of(job.maze, route)) or _plain(job, route)
    return _plain(job, route)


def _plain(job: Subject, route: Route | None) -> str:
    if route is not None:
        return str(route)
    from ratmaze.formats.write import maze_text

    return maze_text(job.source)


def _picture(source: "Source", scene: "Scene", kind: str) -> bytes:
    from ratmaze.render.figures import cell_size, maze_figure, overlay_figure

    original = None if scene.cells is None else source.picture
    size = cell_size(scene.grid.shape)
    if kind == ".svg":
        from ratmaze.render.svg import Svg

        if original:
            return overlay_figure(Svg, scene, original.image, original.row_edges, original.col_edges).encode()
        return maze_figure(Svg, scene, size).encode()
    from ratmaze.formats.write import png_note
    from ratmaze.render.png import Png

    if original:
        note = png_note(source, original.row_edges.tolist(), original.col_edges.tolist())
        return overlay_figure(Png, scene, original.image, original.row_edges, original.col_edges).encode(note)
    row_edges, col_edges = (range(0, (cells + 1) * size, size) for cells in scene.grid.shape)
    return maze_figure(Png, scene, size).encode(png_note(source, row_edges, col_edges))
