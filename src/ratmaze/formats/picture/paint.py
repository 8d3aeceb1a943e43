"""What is painted on a maze in colours that are neither wall nor floor: patches, which may be marks, and lines."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratmaze.formats import ends
from ratmaze.formats.picture.lattice import Lattice, Tracing, cell_at, middles
from ratmaze.formats.picture.pixels import COLOURED, Box, Colours, Edges, Mask, chroma, grown, length, off_blends, runs
from ratmaze.rules import Cell

# Each hue ends at so many degrees round the colour wheel.
HUES = {"red": 24, "yellow": 68, "green": 174, "blue": 262, "purple": 334}
VIVID = 40  # paint is this far from grey, and from any blend of wall and floor
MOST_PATCHES = 1000


class Patch(NamedTuple):
    cell: Cell
    colour: str
    area: int = 1
    is_dot: bool = True  # filled in, and about as wide as it is tall
    span: float = 1  # of its part within the maze: in cells, or in rooms if the walls are thin


class Paint(NamedTuple):
    patches: list[Patch]
    lines: Mask  # the cells whose middles a line or a large area covers
    notes: list[str]
    is_on_walls: bool = False  # a line runs mostly along what was taken for wall


def hues(pixels: Colours, walls: Colours, floor: Colours) -> NDArray[np.uint8]:
    """For each pixel of paint, the number of its hue from 1; 0 for the rest. A table of 16 levels a channel decides."""
    levels = (np.indices((16, 16, 16), np.uint8) * np.uint8(17)).reshape(3, -1)
    table = hue_of(levels) + 1
    table[chroma(levels) <= VIVID] = 0
    for wall in walls.T:
        table[off_blends(levels, floor, wall, 1.4) <= VIVID] = 0
    red, green, blue = pixels
    return table.astype(np.uint8)[(red >> 4).astype(np.uint16) << 8 | (green & 240 | blue >> 4)]


def hue_of(colours: Colours) -> Edges:
    """The place in HUES of each colour."""
    red, green, blue = colours.astype(float)
    angle = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
    return np.searchsorted([*HUES.values()], angle) % len(HUES)


def paint_on(pixels: Colours, tracing: Tracing) -> Paint:
    """What is painted on the maze, or just outside a gap, as an arrow is."""
    lattice, lines, patches, notes = tracing.lattice, np.zeros(tracing.grid.shape, bool), [], []
    if len(pixels) == 1:
        return Paint([], lines, [])
    pitch = lattice.pitch
    reach = int(max(1.5 * pitch, 0.04 * max(pixels.shape)))
    rows, cols = (slice(max(0, span.start - reach), span.stop + reach) for span in lattice.box)
    numbers = hues(pixels[:, rows, cols], tracing.walls, tracing.floor)
    tracing = tracing._replace(lattice=Lattice(lattice.rows - rows.start, lattice.cols - cols.start, lattice.thin))
    for number, colour in enumerate(HUES, 1):
        if (mask := numbers == number).any():
            found, covered = _patches_and_lines(mask, colour, tracing, pitch)
            patches += found
            lines |= covered
            notes += [f"the {colour} line is read as floor, not as a mark"] * bool(covered.any())
    painted = _middles_of(numbers > 0, tracing.lattice, pitch)
    is_on_walls = not lattice.thin and np.count_nonzero(painted & ~tracing.grid) > max(4, painted.sum() / 2)
    return Paint(_marks_among(patches), lines, notes, bool(is_on_walls))


def _marks_among(patches: list[Patch]) -> list[Patch]:
    """The largest in each cell, without specks, and without a whole row of things outside the maze."""
    if sum(patch.span <= 0 for patch in patches) > 2:
        patches = [patch for patch in patches if patch.span > 0]
    largest = max((patch.area for patch in patches), default=0)
    by_cell = {patch.cell: patch for patch in sorted(patches, key=lambda patch: patch.area)}
    return sorted(patch for patch in by_cell.values() if 10 * patch.area >= largest)


def _patches_and_lines(mask: Mask, colour: str, tracing: Tracing, pitch: float) -> tuple[list[Patch], Mask]:
    """The patches of one colour that may be marks, and the cells whose middles the rest of it covers."""
    lattice = tracing.lattice
    solid = grown(~grown(~mask)) if pitch >= 8 else mask  # without the fringes that JPEG and smoothing leave
    found = [(box, _patch(solid, box, colour, lattice, pitch)) for box in islice(_patch_boxes(solid), MOST_PATCHES)]
    patches = [(box, patch) for box, patch in found if patch and _may_be_mark(patch, tracing, pitch)]
    covered = _covered(mask, [box for box, _ in patches], tracing, pitch)
    if covered.sum() <= 2:
        return [patch for _, patch in patches], np.zeros_like(covered)
    if chroma(tracing.floor) > COLOURED and colour == [*HUES][hue_of(tracing.floor)]:  # the floor has several shades
        return [], np.zeros_like(covered)
    dots = [(box, patch) for box, patch in patches if patch.is_dot and patch.span > 0.45]  # the rest are bits of a line
    return [patch for _, patch in dots], _covered(mask, [box for box, _ in dots], tracing, pitch)


def _may_be_mark(patch: Patch, tracing: Tracing, pitch: float) -> bool:
    """Outside the maze, a mark stands by a gap. Within it, JPEG leaves blots of stray colour round a coloured wall."""
    is_open = bool(tracing.grid[patch.cell])
    if patch.area < min(0.04 * pitch**2, 9):
        return False
    if patch.span <= 0:
        return is_open and ends.is_mostly_walled(tracing.grid)
    if chroma(tracing.walls[:, 0]) <= 20 or (patch.is_dot and patch.span * pitch > min(4.5, 0.4 * pitch) and is_open):
        return True
    has_wall_s_hue = patch.colour == [*HUES][hue_of(tracing.walls[:, 0])]
    return is_open and not has_wall_s_hue and (patch.is_dot or patch.area > 0.2 * pitch**2)


def _covered(mask: Mask, but: list[Box], tracing: Tracing, pitch: float) -> Mask:
    """The open cells whose middles the mask covers, outside these boxes."""
    rest = mask.copy()
    for box in but:
        rest[box] = False
    return _middles_of(rest, tracing.lattice, pitch) & tracing.grid


def _middles_of(mask: Mask, lattice: Lattice, pitch: float) -> Mask:
    return _at_middles(_at_middles(mask, lattice.rows, pitch).T, lattice.cols, pitch).T


def _at_middles(mask: Mask, edges: Edges, pitch: float) -> Mask:
    """For each row of cells, the pixels at its middle or close to it: a thin line may pass a little to one side."""
    near = np.arange(-int(0.16 * pitch), int(0.16 * pitch) + 1)
    return np.any(mask.take(middles(edges)[:, None] + near, axis=0, mode="clip"), axis=1)


def _patch_boxes(mask: Mask) -> Iterator[Box]:
    """A box round each patch that empty rows and columns set apart."""
    for band in runs(np.any(mask, axis=1)):
        for cols in runs(np.any(mask[band], axis=0)):
            for rows in runs(np.any(mask[band, cols], axis=1)):
                yield slice(band.start + rows.start, band.start + rows.stop), cols


def _patch(mask: Mask, box: Box, colour: str, lattice: Lattice, pitch: float) -> Patch | None:
    """None for a line or a large area. A patch outside the maze marks the nearest cell."""
    short, long = sorted(map(length, box))
    area = int(np.count_nonzero(mask[box]))
    is_blob = area >= 0.3 * short * long and long <= 4 * short and long <= max(mask.shape) / 7
    if long > 1.9 * pitch and not (is_blob and (area >= 0.45 * long**2 or pitch < 2)):
        return None
    down, across = np.nonzero(mask[box])
    cell = (
        int(cell_at(lattice.rows, down.mean() + box[0].start)),
        int(cell_at(lattice.cols, across.mean() + box[1].start)),
    )
    inside = [
        min(span.stop, maze.stop) - max(span.start, maze.start) for span, maze in zip(box, lattice.box, strict=True)
    ]
    off_lines = [
        np.abs(edges - end).min()
        for span, edges in zip(box, lattice[:2], strict=True)
        for end in (span.start, span.stop)
    ]
    fills_cells = not lattice.thin and max(off_lines) <= 0.15 * pitch and area >= 0.45 * long * short
    return Patch(cell, colour, area, area >= 0.65 * long**2, min(min(inside) / pitch, 1 if fills_cells else np.inf))


def hides_walls(paint: Paint, lattice: Lattice) -> bool:
    """Whether a mark is so large that it may cover a whole wall. Where a cell is a pixel, marks lie on wide floors."""
    return min(lattice.sizes) > 1 and any(patch.span > (1.6 if lattice.thin else 1.9) for patch in paint.patches)
