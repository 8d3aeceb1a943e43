"""Square cells in a terminal: two characters each, or half a character where that is all that fits."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratmaze.render import colours
from ratmaze.render.scene import ARROWS, Scene

RESET = "\x1b[0m"
# From the 256 colours that every terminal has.
WALL, FLOOR, ROUTE, START, GOAL, BLACK, WHITE = 240, 255, 75, 29, 166, 16, 231
RAT, ABANDONED, AGAIN, QUEUED, STOP = 19, 223, 214, 183, 124
HEAT = (230, 229, 222, 221, 215, 209, 202, 166, 160, 124)  # by tenths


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


def cells_per_line(shape: tuple[int, ...], width: int, height: int) -> int:
    """How many rows of cells must share a line for the maze to fit that space: 1 or 2, or 0 if neither will do."""
    rows, cols = shape
    if 2 * cols <= width and rows <= height:
        return 1
    return 2 if has_colour() and cols <= width and rows <= 2 * height else 0


def tile_lines(tiles: Sequence[Sequence[Tile]], per_line: int) -> str:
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
    width, height = shutil.get_terminal_size()
    per_line = cells_per_line(scene.grid.shape, width, height - 2)
    return tile_lines(scene_tiles(scene), per_line) if per_line else None


def heat_view(scene: Scene, heat: NDArray[np.float64]) -> str | None:
    """A heat map and its legend, or None if the window is too small."""
    width, height = shutil.get_terminal_size()
    per_line = cells_per_line(scene.grid.shape, width if has_colour() else width // 2, height - 3)
    if not per_line:
        return None
    if not has_colour():
        return "\n".join(heat_text(scene, heat))
    tiles = scene_tiles(scene)
    for row, col in np.argwhere(heat > 0).tolist():
        if (row, col) not in (scene.start, scene.goal):
            tiles[row][col] = Tile("  ", HEAT[min(9, int(heat[row, col] * 10))])
    ramp = tile_line(Tile("  ", shade) for shade in HEAT)
    return f"{tile_lines(tiles, per_line)}\n0% {ramp} 100%  {colours.HEAT_TITLE}"


def heat_text(scene: Scene, heat: NDArray[np.float64]) -> Iterator[str]:
    """The lines of a heat map without colour: a percentage a cell, # for a wall and . where no route goes."""
    for is_open, shares in zip(scene.grid, heat, strict=True):
        cells = zip(is_open.tolist(), shares.tolist(), strict=True)
        yield "".join(f"{colours.percent(share) if share else '.' if floor else '#':>4}" for floor, share in cells)
    yield f"{colours.HEAT_TITLE}, in %"
