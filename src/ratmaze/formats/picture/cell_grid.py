"""From the colours of a lattice's cells to a grid of wall and floor, within the maze's true extent."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ratmaze.errors import MazeError
from ratmaze.formats import ends
from ratmaze.formats.picture import margins, polarity, shapes
from ratmaze.formats.picture.lattice import Lattice, Tracing, at_middles, require
from ratmaze.formats.picture.palette import DARK, LIGHT, OTHER, Labels, Tones, tones_of
from ratmaze.formats.picture.pixels import COLOURED, Colours, Edges, Mask, chroma, shade
from ratmaze.rooms import has_posts
from ratmaze.rules import Cell

WALLS = ("dark", "light")
GREY = "the grey areas, which a robot's map uses for the unknown, are read as wall"
MOST_MARKS = 10


class Cells(NamedTuple):
    lattice: Lattice
    colours: Colours
    tones: Tones
    letters: Sequence[Cell] = ()
    is_ruled: bool = False  # then the lines show the extent of the floor, whatever is round it


def read_cells(pixels: Colours, lattice: Lattice, told: str | None) -> Tracing:
    """The tracing of a lattice that needs no proof, since each of its cells is of one colour."""
    colours = at_middles(pixels, lattice)
    tones = tones_of(colours)
    labels = tones.of_cells
    require(not tones.is_noisy or np.count_nonzero(labels == OTHER) < 0.2 * labels.size)  # the grain of a photograph
    part = _inside_plain_rows(labels), _inside_plain_rows(labels.T)
    return tracing_of(pixels, Cells(lattice.part(part), colours[:, *part], tones._replace(of_cells=labels[part])), told)


def _inside_plain_rows(labels: Labels) -> slice:
    """Without the rows at each end that are all of one and the same tone."""

    def plain_rows(view: Labels) -> int:
        return next((number for number, row in enumerate(view) if (row != view[0, 0]).any()), 0)

    first, last = plain_rows(labels), len(labels) - plain_rows(labels[::-1])
    return slice(first, last) if first < last else slice(0, len(labels))


def tracing_of(pixels: Colours, cells: Cells, told: str | None, is_complete: bool = True) -> Tracing:
    """Unless the cells are known to be `complete`, they may be part of something larger, and need an outer wall."""
    strips = margins.strips_round(pixels, cells.lattice, cells.tones)
    dark, light = (polarity.Side.of(wall, cells.tones.of_cells, strips, cells.lattice) for wall in (DARK, LIGHT))
    side, is_sure = ((dark, light)[WALLS.index(told)], True) if told else polarity.choose(dark, light, cells.tones)
    tracing = _widened(_with_wall(cells, side.wall), side.extra, False, pixels)
    if side.wall == LIGHT and not told:
        tracing = tracing._replace(notes=("the lighter colour is read as wall", *tracing.notes))
    if not is_sure:
        remedies = {"wall": WALLS[side.wall]}, {"wall": WALLS[1 - side.wall]}
        tracing = tracing._replace(doubt=MazeError("either colour may be the wall", *remedies))
    maze = tracing.part(shapes.innermost(tracing.grid))
    require(
        is_complete
        or cells.is_ruled
        or (shapes.is_enclosed(maze.grid) and (has_posts(maze.grid) or not side.extra.any()))
    )
    if shapes.is_walled(maze.grid):
        return maze
    if cells.is_ruled:
        return tracing
    return _widened(
        tracing, margins.floor_rows(pixels, strips, 1 - side.wall, cells.lattice, tracing.grid), True, pixels
    )


def _widened(tracing: Tracing, extra: Edges, is_open: bool, pixels: Colours) -> Tracing:
    """With so many more rows of floor or of wall on each side."""
    if not extra.any():
        return tracing
    top, left = extra[:, 0].tolist()
    return tracing._replace(
        lattice=margins.widened(tracing.lattice, extra, pixels.shape[1:]),
        grid=np.pad(tracing.grid, extra, constant_values=is_open),
        odd=tuple((row + top, col + left) for row, col in tracing.odd),
    )


def _with_wall(cells: Cells, wall: int) -> Tracing:
    """Greys that are even less like the wall than the floor is are floor: what a painted search has left bare."""
    tones = cells.tones
    grid, others = tones.of_cells != wall, tones.of_cells == OTHER
    tracing = Tracing(cells.lattice, grid, tones.colours(wall), tones.colours(1 - wall)[:, 0], tuple(cells.letters))
    if not others.any():
        return tracing
    is_grey = chroma(cells.colours) <= COLOURED
    shades, floor = shade(cells.colours), shade(tracing.floor)
    is_past_floor = (shades > floor if wall == DARK else shades < floor) & (np.count_nonzero(others & is_grey) > 2)
    return _with_paint(_with_greys(tracing, others & is_grey & ~is_past_floor), others & ~is_grey, cells.colours)


def _with_greys(tracing: Tracing, greys: Mask) -> Tracing:
    """A grey cell or two are marks. Where a cell is a pixel, grey is a map's unknown. More grey cells are in doubt."""
    if min(tracing.lattice.sizes) < 2:
        return tracing._replace(grid=tracing.grid & ~greys, notes=(GREY,) * bool(greys.any()))
    if np.count_nonzero(greys) <= 2:
        return tracing._replace(odd=(*tracing.odd, *[(row, col) for row, col in np.argwhere(greys).tolist()]))
    return _in_doubt(tracing, greys)


def _with_paint(tracing: Tracing, paint: Mask, colours: Colours) -> Tracing:
    """A few coloured cells are marks, and one patch is a route or a search that was drawn in. Both are floor.

    Any more are in doubt, and so is a line round the edge. They go with the tone that is nearer in shade.
    """
    is_strewn = np.count_nonzero(paint) * (1 - shapes.cohesion(paint)) > MOST_MARKS
    if not (is_strewn or (ends.border(paint).mean() > 0.5 and shapes.bulk(paint) < 0.5)):
        return tracing
    to_wall, to_floor = (np.abs(shade(colours) - float(shade(tone))) for tone in (tracing.walls[:, 0], tracing.floor))
    return _in_doubt(tracing, paint & (to_wall < to_floor))


def _in_doubt(tracing: Tracing, blocked: Mask) -> Tracing:
    doubt = MazeError("the picture has a third colour, which may be wall or floor", {"wall": tracing.wall_name})
    return tracing._replace(grid=tracing.grid & ~blocked, doubt=doubt)
