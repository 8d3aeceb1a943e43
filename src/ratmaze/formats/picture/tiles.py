"""A tracing of a picture as blocks: each cell is a tile of wall or of floor, with or without ruled lines between."""

from contextlib import suppress

import numpy as np

from ratmaze.formats.picture import shapes
from ratmaze.formats.picture.boxes import Region
from ratmaze.formats.picture.cell_grid import WALLS, Cells, tracing_of
from ratmaze.formats.picture.combs import Combs
from ratmaze.formats.picture.lattice import (
    Cores,
    Lattice,
    Positions,
    Tracing,
    Unfit,
    at_middles,
    cell_colours,
    require,
    whole,
)
from ratmaze.formats.picture.palette import DARK, LIGHT, OTHER, Tones, tones_of
from ratmaze.formats.picture.pixels import Colours, Edges, Mask, distance, shade
from ratmaze.formats.picture.proof import Crossings, lettered_cells, middle_run
from ratmaze.rooms import has_posts
from ratmaze.rules import Cell

NEAR = 0.28  # of the way from one tone to the other. Blur, and a plot's grey grid lines, are further from both.
PART = 0.3  # of a cell: less than this, at the edge of the maze, is no row


def read_tiles(pixels: Colours, region: Region, combs: Combs, told: str | None) -> Tracing:
    """With a cell between each two lines of the combs."""
    require(all(comb.width <= 0.3 * comb.period for comb in combs))
    edges = [_inside(comb.lines(span), span, PART * comb.period) for comb, span in zip(combs, region.box, strict=True)]
    tracing = _verified(pixels, region, edges, max(comb.width for comb in combs), told)
    for view, along, comb in zip((tracing.grid, tracing.grid.T), tracing.lattice[:2], combs, strict=True):
        is_uneven = np.abs(np.diff(along) - comb.period) > 0.2 * comb.period + 1
        require((view[is_uneven].mean(axis=1) <= 0.3).all())  # only an outer wall may be thicker or thinner than a cell
    return tracing


def read_bands(pixels: Colours, region: Region, combs: Combs, told: str | None) -> Tracing:
    """With a cell for each line of the combs too: posts and rooms by turns, of any widths."""
    least = min(min(comb.width, comb.period - comb.width) for comb in combs)
    is_thin = any(comb.is_thin for comb in combs)
    require(least >= 0.9 and min(comb.fit for comb in combs) >= 0.85 if is_thin else least >= 1.8)
    edges = [
        _inside(comb.faces(span), span, max(0.6, PART * least)) for comb, span in zip(combs, region.box, strict=True)
    ]
    tracing = _verified(pixels, region, edges, 0, told)
    require(has_posts(tracing.grid) and min(tracing.grid.shape) >= 7 and (not is_thin or _is_tunnelled(tracing, told)))
    return tracing


def _inside(lines: Positions, span: slice, least: float) -> Positions:
    """The edges of the cells. The outermost are where the span ends, unless a line is just within it."""
    inner = (lines > span.start + least) & (lines < span.stop - least)
    first = max([span.start, *lines[lines <= span.start + least]])
    return np.r_[first, lines[inner], min([span.stop, *lines[lines >= span.stop - least]])]


def _is_tunnelled(tracing: Tracing, told: str | None) -> bool:
    """Whether the thin lines are the floor, and surely so: they are all joined, and they do not ring the rest."""
    sizes = np.diff(tracing.lattice.cols)
    if sizes[1] > sizes[2] or tracing.grid[1::2, 1::2].mean() < 0.9:  # a drawn route passes through only some rooms
        return False
    return bool(told) or (shapes.cohesion(tracing.grid) == 1 and shapes.gap_count(~tracing.grid[1:-1, 1:-1]) > 2)


def _verified(pixels: Colours, region: Region, edges: list[Positions], line: float, told: str | None) -> Tracing:
    """`line` is the width of any ruling."""
    lattice = Lattice(whole(edges[0]), whole(edges[1]))
    require(min(np.diff(lattice.rows).min(), np.diff(lattice.cols).min()) >= 1 and np.prod(lattice.shape) >= 4)
    cores = Cores.of(edges[0], line), Cores.of(edges[1], line)
    colours, tones = _colours(pixels, lattice, cores)
    cells = Cells(lattice, colours, tones, _letters(pixels, lattice, cores, colours, tones))

    def is_ruled(floor: Colours) -> bool:
        alike = distance(colours, floor) <= tones.tolerance
        level = _is_ruled(pixels, alike, edges[0], cores[1], line, tones)
        return _is_ruled(pixels.swapaxes(1, 2), alike.T, edges[1], cores[0], line, tones) and level

    with suppress(Unfit):  # light walls may have seams of their own
        cells = cells._replace(is_ruled=line > 0.3 and is_ruled(tones.light[:, 0]))
    tracing = tracing_of(pixels, cells, told, region.is_complete)
    if (others := tones.of_cells == OTHER).any():
        lettered_cells(pixels, cores, colours, tracing.walls[:, :1, None], NEAR * others)
    tracing = tracing.part(
        (_without_slivers(tracing.grid, tracing.lattice.rows), _without_slivers(tracing.grid.T, tracing.lattice.cols))
    )
    require(not shapes.is_cut_through(tracing.grid))
    walls = tones.of_cells == WALLS.index(tracing.wall_name)
    require(tracing.grid.mean() > 0.12 and (region.is_complete or min(lattice.sizes) > 3.2))
    require(
        not _is_too_fine(walls, is_ruled(tracing.floor) and line > 0.3, min(lattice.sizes)) or has_posts(tracing.grid)
    )
    return tracing


def _without_slivers(grid: Mask, edges: Edges) -> slice:
    """An outer wall that is a little thicker than a cell is still one row."""
    sizes = np.diff(edges)
    before, after = (
        len(grid) > 4 and bool(sizes[end] + sizes[beside] < 1.7 * sizes[like] and grid[beside].mean() < 0.25)
        for end, beside, like in ((0, 1, 3), (-1, -2, -4))
    )
    return slice(int(before), len(grid) - after)


def _colours(pixels: Colours, lattice: Lattice, cores: tuple[Cores, Cores]) -> tuple[Colours, Tones]:
    """The colour and tone of each cell. Where blur has mixed the rims of cells, their middles may still be pure."""
    cells = cell_colours(pixels, *cores)
    tones = tones_of(cells)
    if np.count_nonzero(tones.of_cells == OTHER) > 2 and tones.is_noisy:
        middles = at_middles(pixels, lattice)
        purer = tones_of(middles, is_blurred=min(lattice.sizes) < 6)
        if 2 * np.count_nonzero(purer.of_cells == OTHER) < np.count_nonzero(tones.of_cells == OTHER):
            return middles, purer
    return cells, tones


def _letters(pixels: Colours, lattice: Lattice, cores: tuple[Cores, Cores], cells: Colours, tones: Tones) -> list[Cell]:
    """The cells that hold a letter, once it is seen that none holds a part of a cell of the other tone."""
    letters = []
    for tone in DARK, LIGHT:
        opposite, near = tones.colours(1 - tone)[:, :1, None], NEAR * (tones.of_cells == tone)
        letters += lettered_cells(pixels, cores, cells, opposite, near, is_ruled=min(lattice.shape) > 3)
    darkest = pixels[:, *lattice.box].min(axis=(1, 2))
    if distance(tones.dark, darkest).min() > 100:  # lines in a third colour may be the real walls
        lettered_cells(pixels, cores, cells, darkest[:, None, None], np.full(lattice.shape, NEAR))
    return letters


def _is_too_fine(walls: Mask, is_ruled: bool, size: float) -> bool:
    """Whether the walls could do with larger cells. Small cells fit almost any picture, so more is asked of them."""
    if np.count_nonzero(walls) <= 2 < min(walls.shape) - 2:  # those are marks, and the walls have been missed
        return True
    if size < 2.9 or (size < 7 and min(walls.shape) > 11 and max(shapes.bulk(walls), shapes.bulk(~walls)) > 0.85):
        return True
    is_needed = shapes.needs_each_line(walls) and shapes.needs_each_line(walls.T) and not shapes.is_magnified(walls)
    return not (is_ruled or is_needed)


def _is_ruled(pixels: Colours, floor: Mask, lines: Positions, along: Cores, width: float, tones: Tones) -> bool:
    """Whether lines run between the cells of floor. One that stops short is a thin wall, and a lone one a frame."""
    between = floor[1:] & floor[:-1]
    if not between.any():
        return False
    size = float(np.median(np.diff(lines)))
    reach = min(np.diff(lines)[1:-1].min(initial=size) / 2, max(width / 2 + 2.5, 0.2 * size))
    crossings = Crossings.of(pixels, lines[1:-1], reach, along)
    ridges = middle_run(crossings.ridges().max(axis=0))
    shades = middle_run(shade(crossings.colours[:, crossings.colours.shape[1] // 2]))
    spread = shades.max(axis=1, initial=0, where=between) - shades.min(axis=1, initial=255, where=between)
    strongest, weakest = ridges.max(axis=1, initial=0, where=between), ridges.min(axis=1, initial=255, where=between)
    is_bold = strongest > max(24, (0.25 if tones.is_noisy else 0.15) * tones.contrast)
    is_ruled = bool(np.median(weakest[between.any(axis=1)]) > 6)
    is_odd = spread.max() > 100 if is_ruled else size < 20 and is_bold[[0, -1]].any()
    require(not is_odd and not (is_bold & (weakest < 0.3 * strongest)).any())
    return is_ruled
