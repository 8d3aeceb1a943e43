"""Square cells in a terminal: two characters each, or half a character where that is all that fits."""

import os
import shutil
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratmaze.render import colours
from ratmaze.render.scene import ARROWS, Scene

RESET = "\x1b[0m"
# From the 256 colours that every terminal has.
WALL, FLOOR, ROUTE, START, GOAL, ABANDONED, QUEUED, BLACK, WHITE = 240, 255, 75, 29, 166, 222, 183, 16, 231
HEAT = (230, 229, 222, 221, 215, 209, 203, 167, 125, 89)  # by tenths


class Tile(NamedTuple):
    text: str  # two characters
    paper: int
    ink: int = BLACK
    plain: str | None = None  # what stands for it without colour, if not its text


TILES = {
    "#": Tile("  ", WALL, plain="██"),
    ".": Tile("  ", FLOOR, plain="· "),
    "S": Tile("S ", START, WHITE),
    "G": Tile("G ", GOAL, WHITE),
} | {arrow: Tile(arrow + " ", ROUTE) for arrow in ARROWS}


def has_colour() -> bool:
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def tile_line(tiles: Iterable[Tile]) -> str:
    if not has_colour():
        return "".join(tile.plain or tile.text for tile in tiles)
    return _coloured((tile.text, tile.paper, tile.ink) for tile in tiles)


def _coloured(pieces: Iterable[tuple[str, int, int]]) -> str:
    runs = groupby(pieces, itemgetter(1, 2))
    return "".join(f"\x1b[48;5;{paper};38;5;{ink}m" + "".join(p[0] for p in run) for (paper, ink), run in runs) + RESET


def _cells_per_line(shape: tuple[int, ...], spare_lines: int) -> int:
    """How many rows of cells must share a line for the maze to fit the window: 1 or 2, or 0 if neither will do."""
    (rows, cols), (width, height) = shape, shutil.get_terminal_size()
    if 2 * cols <= width and rows <= height - spare_lines:
        return 1
    return 2 if has_colour() and cols <= width and rows <= 2 * (height - spare_lines) else 0


def _lines(tiles: Sequence[Sequence[Tile]], per_line: int) -> str:
    if per_line == 1:
        return "\n".join(map(tile_line, tiles))
    lines = [
        _coloured(("▀", below.paper, above.paper) for above, below in zip(upper, lower, strict=True))
        for upper, lower in zip(tiles[::2], tiles[1::2], strict=False)
    ]
    if len(tiles) % 2:
        lines.append("".join(f"\x1b[38;5;{tile.paper}m▀" for tile in tiles[-1]) + RESET)
    return "\n".join(lines)


def scene_tiles(scene: Scene) -> list[list[Tile]]:
    return [[TILES[chr(code)] for code in row] for row in scene.symbols().tolist()]


def maze_view(scene: Scene) -> str | None:
    """The maze and its route, or None if the window is too small."""
    per_line = _cells_per_line(scene.grid.shape, spare_lines=2)
    return _lines(scene_tiles(scene), per_line) if per_line else None


def heat_view(scene: Scene, heat: NDArray[np.float64]) -> str | None:
    """A heat map and its legend, or None if the window is too small."""
    per_line = _cells_per_line(scene.grid.shape, spare_lines=3)
    if not per_line:
        return None
    tiles = scene_tiles(scene)
    for row, col in np.argwhere(heat > 0).tolist():
        if (row, col) not in (scene.start, scene.goal):
            tiles[row][col] = _heat_tile(heat[row, col])
    if not has_colour():
        return f"{_lines(tiles, per_line)}\n{colours.HEAT_TITLE}, in % (** is all)"
    ramp = tile_line(Tile("  ", shade) for shade in HEAT)
    return f"{_lines(tiles, per_line)}\n0% {ramp} 100%  {colours.HEAT_TITLE}"


def _heat_tile(share: float) -> Tile:
    digits = {">99": "99", "100": "**"}.get(colours.percent(share), colours.percent(share))
    return Tile("  ", HEAT[min(9, int(share * 10))], plain=digits.rjust(2))
