"""Two ways in which a tracing can fit the pixels and still not be the maze: a legend over it, and too few pixels."""

import numpy as np

from ratmaze.formats.picture.lattice import Tracing
from ratmaze.formats.picture.paint import HUES, hue_of, hues
from ratmaze.formats.picture.palette import FEW_COLOURS
from ratmaze.formats.picture.pixels import COLOURED, Colours, Edges, chroma, distance, off_blends, shade

STROKES = 4  # upright strokes that make a word
MOST_WORDS = 2000  # runs of strokes that are looked at; a legend has a few hundred
INK = 170  # lettering is darker than this shade, and a legend's box is lighter even over a black wall
THUMBNAIL = 200  # pixels a side, at most
LEAST_PITCH = {False: 7, True: 9}  # pixels that a smoothed block, or a room, needs to be clear of its neighbours' blur
TINGE = 18  # so far from any blend of wall and floor is what is left of a small mark


def is_thumbnail(pixels: Colours, tracing: Tracing) -> bool:
    """Whether the picture has been shrunk until much of each cell is a blend of wall and floor."""
    lattice, wall, floor = tracing.lattice, tracing.walls[:, 0], tracing.floor
    if max(pixels.shape) > THUMBNAIL or lattice.pitch >= LEAST_PITCH[lattice.thin]:
        return False
    maze = pixels[:, *lattice.box]
    is_blend = np.minimum(distance(maze, wall), distance(maze, floor)) > distance(wall, floor) // 6
    return bool(is_blend.mean() > 0.1) and len(np.unique(shade(maze))) > FEW_COLOURS


def is_tinged(pixels: Colours, tracing: Tracing) -> bool:
    """Whether the maze has some green or red that its wall and floor do not explain."""
    maze = pixels[:, *tracing.lattice.box]
    tinged = maze[:, off_blends(maze, tracing.floor, tracing.walls[:, 0], 1.4) > TINGE]
    return len(maze) > 1 and any([*HUES][hue] in ("green", "red") for hue in np.unique(hue_of(tinged)))


def has_legend(pixels: Colours, tracing: Tracing) -> bool:
    """Whether a plot's legend lies over the maze. Its box hides walls, and its keys would pass for marks.

    A key is a small sample of paint with a word to its right, and with the same paint elsewhere in the maze.
    """
    if len(pixels) == 1 or tracing.lattice.pitch < 6:
        return False
    maze = pixels[:, *tracing.lattice.box]
    rows, cols, widths = _words(maze, tracing.lattice.pitch)
    if not 0 < len(np.unique(rows)) < 0.3 * maze.shape[1]:  # or else it is a texture, or a number in each cell
        return False
    paint = hues(maze, tracing.walls, tracing.floor)
    return any(
        _has_key(paint, row, col, width)
        for row, col, width in zip(rows[:MOST_WORDS].tolist(), cols.tolist(), widths.tolist(), strict=False)
        if len({*rows[(np.abs(rows - row) < 4) & (np.abs(cols - col) <= width)]}) > 3  # a word is several pixels tall
    )


def _words(maze: Colours, pitch: float) -> tuple[Edges, Edges, Edges]:
    """The row, first column and width of each run of grey strokes that are closer together than walls can be."""
    shades = shade(maze)
    rows, cols = np.divmod(np.flatnonzero((shades[:, 1:] < INK) & (shades[:, :-1] >= INK)), shades.shape[1] - 1)
    is_grey = np.maximum(chroma(maze[:, rows, cols]), chroma(maze[:, rows, cols + 1])) <= COLOURED
    rows, cols = rows[is_grey], cols[is_grey]
    firsts, lasts = np.s_[: 1 - STROKES], np.s_[STROKES - 1 :]
    widths = cols[lasts] - cols[firsts]
    is_word = (rows[lasts] == rows[firsts]) & (widths < 2 * pitch)
    return rows[firsts][is_word], cols[firsts][is_word], widths[is_word]


def _has_key(paint: Colours, row: int, col: int, width: int) -> bool:
    """A route may pass a word too, but it then runs on: upwards, downwards or far to the left."""
    left = max(col - 3 * width, 0)
    for end in (left + np.flatnonzero(paint[row, left:col] > paint[row, left + 1 : col + 1])).tolist():
        same = paint == paint[row, end]
        near = np.s_[max(row - width, 0) : row + width + 1, max(end - 4 * width, 0) : end + width]
        is_sample = same[near[0], end].sum() < width and 2 < same[row, near[1]].sum() < 4 * width
        if is_sample and same.sum() > 1.3 * same[near].sum():
            return True
    return False
