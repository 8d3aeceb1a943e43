"""What the plain strips round a grid of cells are: its outer wall, rows of its floor, or a margin."""

from typing import NamedTuple

import numpy as np

from ratmaze.formats.picture.lattice import Lattice, middles, require, whole
from ratmaze.formats.picture.palette import DARK, LIGHT, OTHER, Tones
from ratmaze.formats.picture.pixels import Colours, Edges, Mask, box_round, distance, typical

FAINT_LINE = 24  # of contrast
SLACK = 0.03  # of a picture's side: how far off its middle a plot may be


class Strips(NamedTuple):
    """Each array is [[above, below], [left, right]]."""

    tones: Edges
    depths: Edges  # in pixels


NO_STRIPS = Strips(np.full((2, 2), OTHER), np.zeros((2, 2), np.intp))


def strips_round(pixels: Colours, lattice: Lattice, tones: Tones) -> Strips:
    """There are none if a line runs between the cells and a strip of their own colour: that is a frame."""
    found = []
    for view, edges, along in (pixels, lattice.rows, lattice.cols), (pixels.swapaxes(1, 2), lattice.cols, lattice.rows):
        found += [_above(view, edges, along, tones), _above(view[:, ::-1], view.shape[1] - edges[::-1], along, tones)]
    strips = [strip for strip in found if strip]
    return Strips(*np.array(strips).T.reshape(2, 2, 2)) if len(strips) == 4 else NO_STRIPS


def _above(pixels: Colours, rows: Edges, cols: Edges, tones: Tones) -> tuple[int, int] | None:
    """The tone and the depth of the strip above the lattice; None for a frame."""
    top, size = int(rows[0]), int(rows[1] - rows[0])
    if top == 0:
        return OTHER, 0
    first = max(0, top - 1 - min(size // 3, 2 + size // 8))  # clear of blur
    require(not (size > 6 and len(cols) > 3 and first < top - 2 and _has_ticks(pixels[:, first], cols)))
    colour = typical(pixels[:, first, cols[0] : cols[-1]])
    nearest = max(first, top - 3)
    inwards = pixels[:, nearest : middles(rows)[0] + 1].take(middles(cols), axis=2)
    if distance(tones.dark, colour).min() <= tones.tolerance:  # a darker line on dark is a seam between tiles
        inwards = np.maximum(inwards, colour[:, None, None])
    apart = distance(inwards, colour)
    if (alike := apart[-1] <= tones.tolerance).any():
        way = np.median(apart[:, alike], axis=1)
        if way.max() - max(way[0], way[-1]) > min(tones.tolerance, FAINT_LINE):
            return None
    plain = (distance(pixels[:, nearest::-1, cols[0] : cols[-1]], colour) <= tones.contrast * 0.45).all(axis=1)
    near = [tone for tone in (DARK, LIGHT) if distance(tones.colours(tone), colour).min() <= tones.tolerance]
    return [*near, OTHER][0], top - nearest - 1 + int(np.argmin(np.append(plain, False)))


def _has_ticks(row: Colours, cols: Edges) -> bool:
    """Whether the ruled lines run on through this row of pixels, so that the maze is larger than the lattice."""
    apart = distance(row, typical(row.take(middles(cols), axis=1)))
    on_lines = apart.take(cols[1:-1, None] + np.arange(-1, 2), mode="clip").max(axis=1)
    return bool(np.mean(on_lines > FAINT_LINE) > 0.8)


def wall_rows(strips: Strips, wall: int, lattice: Lattice) -> Edges:
    """How many rows of wall the strips hold. A strip that is no whole number of them, or very many, is one."""
    sizes = np.array(lattice.sizes)[:, None]
    cells = strips.depths * (strips.tones == wall) / sizes
    is_whole = (np.abs(cells - cells.round()) * sizes <= 0.1 * sizes).all() and (cells.max() < 2.5 or sizes.max() == 1)
    return whole(cells) if is_whole else (cells > 0.3).astype(np.intp)


def floor_rows(pixels: Colours, strips: Strips, floor: int, lattice: Lattice, grid: Mask) -> Edges:
    """How many rows of floor the strips hold, round a grid with no outer wall.

    The margins are taken to be equal, so one that is wider than the rest by a whole cell holds a row of floor.
    """
    sizes = np.array(lattice.sizes)[:, None]
    depths = strips.depths * (strips.tones == floor)
    may_be_blank = grid.mean() ** min(grid.shape) > 0.002  # by chance, a row has no wall
    may_lack_margin = may_be_blank and (np.ptp(depths) > 0 or sizes.max() == 1)
    for margin in (0, depths.min()) if may_lack_margin else (depths.min(),):
        spare = (depths - margin) / sizes
        is_whole = (np.abs(spare - spare.round()) * sizes <= np.minimum(2.5, 0.15 * sizes)).all()
        if is_whole and (margin == 0 or spare.max() < 2.5):
            return whole(spare)
    return _in_plot(pixels, lattice, depths) if may_be_blank else np.zeros((2, 2), np.intp)


def _in_plot(pixels: Colours, lattice: Lattice, depths: Edges) -> Edges:
    """The rows of floor round a plot with no axes. It is in the middle of its picture, and any title is just above."""
    (top, bottom), (left, right) = depths
    size, slack = lattice.sizes[1], SLACK * max(pixels.shape)
    title = pixels[:, : lattice.rows[0] - top]
    if title.size:
        down, across = box_round(distance(title, title[:, 0, 0]) > 64)
        lean = (left - right) - (across.start - (title.shape[2] - across.stop))
        above = int(top / size)
        side = min(left, left - lean)
        is_cropped = abs(side - down.start) <= slack / 1.5  # then the margin below is as wide as that at the sides
        spare = np.array(
            [[above * size, bottom - (side if is_cropped else lattice.rows[0] - above * size)], [lean, -lean]]
        )
    else:
        spare = np.array([[top - bottom, bottom - top], [left - right, right - left]])
    rows = whole(spare / size)
    fits = size > 1.5 * slack and np.abs(spare - rows * size).max() <= slack and rows.max() <= 3
    require(
        fits, "the maze has no outer wall, so its floor cannot be told from the margin: crop the picture to the maze"
    )
    return rows.clip(0)


def widened(lattice: Lattice, extra: Edges, shape: tuple[int, ...]) -> Lattice:
    """With so many more rows on each side. One that would leave the picture ends at its edge."""
    rows, cols = (
        whole(
            np.r_[edges[0] - size * np.arange(before, 0, -1), edges, edges[-1] + size * np.arange(1, after + 1)]
        ).clip(0, side)
        for edges, size, (before, after), side in zip(lattice[:2], lattice.sizes, extra, shape, strict=True)
    )
    return Lattice(rows, cols)
