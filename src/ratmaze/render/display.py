"""How a maze, a route or a field shows itself: to `print`, to a pipe and in Jupyter."""

import sys

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError
from ratmaze.render.scene import Scene
from ratmaze.render.thin_text import can_mark, caption, thin_text
from ratmaze.rules import ARROWS, NAMES, SE

NOTEBOOK_SIDE = 400  # pixels


def as_text(scene: Scene) -> str:
    """The drawing for `str`. If standard output has no arrows, as in Windows' cp1252, a route is drawn with stars."""
    try:
        text = route_drawing(scene)
    except MazeError:  # text cannot show closed diagonals, but `print` must not fail
        straight = {move: mask for move, mask in scene.exits.items() if move in NAMES[:SE]}
        text = route_drawing(scene._replace(exits=straight)) + "\nclosed diagonal exits are not shown"
    if ARROWS.encode(getattr(sys.stdout, "encoding", None) or "utf-8", "replace").count(b"?"):
        return text.translate(dict.fromkeys(map(ord, ARROWS), "*"))
    return text


def route_drawing(scene: Scene) -> str:
    """Thin walls, or else a character a cell, with no final newline.

    A last line states the ends where marks cannot show them, or where many Gs might be taken for a kind of ground.

    >>> grid, cells = np.array([[1, 1, 1], [0, 1, 1]], bool), np.array([[0, 0], [0, 1], [1, 2]])
    >>> print(route_drawing(Scene(grid, {}, (0, 0), [(1, 2)], cells)))
    S↘.
    #.G
    """
    grid, exits, start, goals, cells, _ = scene
    if exits:
        return thin_text(grid, exits, start, goals, cells)
    lines = np.full((grid.shape[0], grid.shape[1] + 1), ord("\n"), "<u2")
    lines[:, :-1] = scene.symbols()
    text = str(lines.ravel()[:-1].data, "utf-16-le")
    if not can_mark(grid, start, goals):
        text = text.replace("S", ".").replace("G", ".")
    elif len(goals) == 1:
        return text
    return f"{text}\n{caption(start, goals)}"


def as_png(scene: Scene) -> bytes:
    from ratmaze.render.figures import figure_cell_size, maze_figure
    from ratmaze.render.png import Png

    return maze_figure(Png, scene, figure_cell_size(scene, NOTEBOOK_SIDE, 40)).encode()


def field_as_png(scene: Scene, cost: NDArray[np.float64]) -> bytes:
    from ratmaze.render.field_figure import field_figure
    from ratmaze.render.png import Png

    return field_figure(Png, scene, cost, NOTEBOOK_SIDE).encode()
