"""A maze, a route or a heat map as a file, of the type that its name says."""

import os
from typing import TypeGuard

from numpy.typing import ArrayLike

from ratmaze.errors import MazeError, file_name, printable
from ratmaze.maze import Maze
from ratmaze.route import Route

# File types, by extension. Any other name gets text.
STILLS = (".png", ".svg")
LESSONS = (".html", ".htm", ".gif")
JSON = (".json", ".jsonl", ".ndjson")
WORKSHEET = ".pdf"
# Text in a file with such a name would be a surprise. Nothing writes them, but for those who offer a worksheet.
UNWRITTEN = (".jpg", ".jpeg", ".bmp", ".webp", ".tif", ".tiff", ".pgm", ".ppm", ".pbm", WORKSHEET)
PICTURES = STILLS + LESSONS + UNWRITTEN


def extension(path: str | None) -> str:
    return os.path.splitext(path or "")[1].lower()


def is_pattern(path: str | None) -> TypeGuard[str]:
    """Whether a path stands for a file for each maze, as "dir/{id}.png" does."""
    return path is not None and "{id}" in path


def save(
    path: str | os.PathLike[str], maze: Maze | None, route: Route | None = None, heat: ArrayLike | None = None
) -> None:
    """Write a maze with its route and heat map, if given. With no maze, write the route alone. See `Maze.save`."""
    from ratmaze.saving.contents import contents
    from ratmaze.saving.drafts import writing

    name = file_name(path)
    if extension(name) in {*UNWRITTEN, ".npy"} - {WORKSHEET}:
        raise MazeError(f"cannot write {printable(name)}: the types are .png, .svg, .pdf, .gif, .html, .json and text")
    with writing(name) as stream:
        stream.writelines(contents(extension(name), maze, route, heat))
