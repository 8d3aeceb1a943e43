"""A tracing of a picture as rooms, with thin lines for walls."""

import numpy as np

from ratmaze.formats import ends
from ratmaze.formats.picture import shapes
from ratmaze.formats.picture.boxes import Region
from ratmaze.formats.picture.combs import Comb, Combs, oblongness
from ratmaze.formats.picture.lattice import Cores, Lattice, Positions, Tracing, cell_colours, middles, require, whole
from ratmaze.formats.picture.pixels import Box, Colours, Edges, Mask, distance, typical
from ratmaze.formats.picture.proof import Crossings, lettered_cells
from ratmaze.formats.picture.side_ink import LEAST_CONTRAST, Scheme, blocks_of, boldest_colour

PALE = 0.55  # of the way from wall to floor: a smoothed line may be this pale


def read_rooms(pixels: Colours, region: Region, combs: Combs, told: str | None, *, plain: bool = False) -> Tracing:
    """`told` is the user's word for the walls, dark or light.

    A `plain` maze has slim walls, one colour of floor, no solid room, and a wall at most of its posts. Any other
    might be tiles between ruled lines, so it is tried after those.
    """
    down, across = (_lines(*axis) for axis in zip(combs, region.box, pixels.shape[1:], strict=True))
    require(_may_be_rooms(combs, min(len(down), len(across)) - 1, plain))
    cores = Cores.of(down, combs[0].width), Cores.of(across, combs[1].width)
    colours = cell_colours(pixels, *cores)
    floor = typical(colours.reshape(len(colours), -1))
    is_one_floor = bool(np.mean(distance(colours, floor) < 2 * LEAST_CONTRAST) > 0.8)
    require(is_one_floor or not plain)
    level = Crossings.of(pixels, down, _reach(combs[0]), cores[1])
    upright = Crossings.of(pixels.swapaxes(1, 2), across, _reach(combs[1]), cores[0])
    wall = boldest_colour(floor, level, upright) if is_one_floor else _post_colour(pixels, down, across)
    scheme = Scheme(wall, floor)
    is_room = distance(colours, wall) > scheme.contrast // 5
    require(scheme.contrast >= LEAST_CONTRAST and is_room.mean() >= (1 if plain else 0.7))
    letters = lettered_cells(pixels, cores, colours, wall[:, None, None], PALE * is_room)
    lattice = Lattice(_edges(down, combs[0], pixels.shape[1]), _edges(across, combs[1], pixels.shape[2]), thin=True)
    grid = blocks_of(level, upright, is_room, scheme)
    _close_at_picture_s_edge(grid, lattice, pixels.shape[1:], combs[0].period)
    odd = tuple((2 * row + 1, 2 * col + 1) for row, col in letters)
    tracing = Tracing(lattice, grid, wall[:, None], floor, odd).part(_walled_part(grid))
    require(told in (None, tracing.wall_name) and _lines_beyond(pixels, tracing.lattice, scheme) < 2)
    margin = typical(level.colours[:, 0, 0].reshape(len(wall), -1))
    _check_outer_wall(tracing.grid, is_on_wall=bool(distance(margin, wall) < scheme.contrast // 4))
    _check_walls(tracing.grid, may_be_sparse=not plain and all(comb.fit > 0.85 and comb.period > 9 for comb in combs))
    _check_floor(tracing.grid, is_one_floor)
    return tracing


def _may_be_rooms(combs: Combs, rooms: int, plain: bool) -> bool:
    """Few rooms a side, or thick walls, must fit well. Rooms of 2 by 1 are square ones that a drawn route halves."""
    fit, thickness = min(comb.fit for comb in combs), max(comb.width / comb.period for comb in combs)
    if rooms < 4:
        return rooms > 1 and fit > 0.85 and thickness < 0.26
    is_halved = abs(oblongness(combs) - 2) < 0.04
    return (
        all(comb.is_thin for comb in combs) and not is_halved and (thickness <= 0.3 or fit > (0.97 if plain else 0.8))
    )


def _lines(comb: Comb, span: slice, side: int) -> Positions:
    """Those of the comb that are in the picture, or that its edge has just cut off."""
    lines, slack = comb.lines(span), comb.width / 2 + 0.1 * comb.period
    return lines[(lines > -slack) & (lines < side + slack)]


def _reach(comb: Comb) -> float:
    return min(comb.period / 2, comb.width / 2 + 2.5 + 0.06 * comb.period)


def _edges(lines: Positions, comb: Comb, side: int) -> Edges:
    """Both faces of each line. One that is off the picture takes the picture's last pixel."""
    width = max(1, round(comb.width))
    edges = (whole(lines - width / 2)[:, None] + [0, width]).ravel()
    edges[1], edges[-2] = max(edges[1], 1), min(edges[-2], side - 1)
    return edges.clip(0, side)


def _post_colour(pixels: Colours, down: Positions, across: Positions) -> Colours:
    """The colour at which the lines cross. Between painted rooms, a strip of bare floor may be bolder than a wall."""
    posts = pixels[:, down[1:-1].astype(np.intp)].take(across[1:-1].astype(np.intp), axis=2)
    return typical(posts.reshape(len(pixels), -1))


def _close_at_picture_s_edge(grid: Mask, lattice: Lattice, shape: tuple[int, ...], period: float) -> None:
    """A window often cuts off the outer wall, or its last two lines. The picture's edge is the wall there."""
    for view, edges, side in (grid, lattice.rows, shape[0]), (grid.T, lattice.cols, shape[1]):
        for index, beside, space in (0, 1, edges[0]), (-1, -2, side - edges[-1]):
            if space <= 0.1 * period and view[index, 1::2].mean() > 0.9 and np.count_nonzero(~view[beside, ::2]) > 1:
                view[index] = False


def _bare_posts(grid: Mask) -> Mask:
    """The posts that no wall meets."""
    padded = np.pad(grid, 1, constant_values=True)
    return padded[:-2:2, 1::2] & padded[2::2, 1::2] & padded[1::2, :-2:2] & padded[1::2, 2::2]


def _walled_part(grid: Mask) -> Box:
    """The rooms that the outer wall encloses. An arrow or a frame may have drawn the lattice out beyond it."""
    bare = grid.copy()
    bare[::2, ::2] = _bare_posts(grid)
    rows, cols = shapes.innermost(bare)
    require(not any(end % 2 for end in (rows.start, cols.start, rows.stop + 1, cols.stop + 1)))
    return rows, cols


def _lines_beyond(pixels: Colours, lattice: Lattice, scheme: Scheme) -> int:
    """How many walls run on outwards from the outer wall, for most of a room. Then it is not the outer wall."""
    found = 0
    for view, edges, along in (pixels, lattice.rows, lattice.cols), (pixels.swapaxes(1, 2), lattice.cols, lattice.rows):
        steps = whole((edges[2] - edges[1]) * np.array([0.3, 0.5, 0.75]))
        for rows in edges[0] - steps, edges[-1] + steps:
            if rows.min() >= 0 and rows.max() < view.shape[1]:
                is_wall = distance(view[:, rows].take(middles(along), axis=2), scheme.wall) < PALE * scheme.contrast
                beside = np.pad(is_wall[:, 1::2].any(axis=0), 1)
                found += int(np.count_nonzero(is_wall[:, ::2].all(axis=0) & ~beside[:-1] & ~beside[1:]))
    return found


def _check_walls(grid: Mask, may_be_sparse: bool) -> None:
    """The lattice must be no finer than the walls need: a fine one fits almost anything."""
    sides = ~grid[2:-1:2, 1::2], ~grid.T[2:-1:2, 1::2]
    for walls in sides:
        used = np.flatnonzero(walls.any(axis=1)) + 1
        is_sealed = walls[[0, -1]].all(axis=1).any()  # a row of rooms with no way in is a window's title bar
        require(len(walls) < 3 or (np.gcd.reduce([len(walls) + 1, *used]) == 1 and not is_sealed))
    in_use = np.concatenate([walls.any(axis=1) for walls in sides])
    require(in_use.sum() + 0.5 >= 0.6 * len(in_use) and not (_is_magnified(sides, 2) or _is_magnified(sides, 3)))
    require(may_be_sparse or _bare_posts(grid)[1:-1, 1:-1].mean() <= 0.2)


def _is_magnified(sides: tuple[Mask, Mask], times: int) -> bool:
    """Whether, on every line of a lattice so many times as coarse, each wall is a whole side of that lattice."""
    if any(walls.shape[1] % times for walls in sides):
        return False
    groups = np.concatenate([walls[times - 1 :: times].reshape(-1, times) for walls in sides])
    return len(groups) > 10 and bool(groups.any() and (groups == groups[:, :1]).all())


def _check_floor(grid: Mask, is_one_floor: bool) -> None:
    """The lines must not be the maze's ways, the outlines of blocks, or ruling. Each cuts the floor into pieces."""
    require(shapes.cohesion(grid) >= (0.98 if shapes.gap_count(grid) > 2 else 0.3 if is_one_floor else 0.8))
    has_way_out = grid[:-1:2, 1::2] | grid[2::2, 1::2] | grid[1::2, :-1:2] | grid[1::2, 2::2]
    require(has_way_out[grid[1::2, 1::2]].mean() >= 0.8)


def _check_outer_wall(grid: Mask, is_on_wall: bool) -> None:
    """There must be one. A line that no wall meets is a window's edge.

    `is_on_wall` says that the margin has the lines' colour. Then it may be no outer wall, if hardly a line meets it.
    """
    outer = [grid[0, 1::2], grid[-1, 1::2], grid[1::2, 0], grid[1::2, -1]]
    require(max(side.mean() for side in outer) <= 0.5 and np.concatenate(outer).mean() <= 0.25)
    require(not shapes.is_cut_through(grid))
    require(len(grid) < 7 or np.count_nonzero(~ends.border(grid[1:-1, 1:-1])) > (2 if is_on_wall else 0))
