"""A tracing of a picture that has no lattice, such as a robot's map or a round maze: a cell for each pixel.

Only the floor's own colour and paint are open, so no route crosses a line, however pale.
"""

import numpy as np

from ratmaze.errors import MazeError
from ratmaze.formats import ends
from ratmaze.formats.picture import shapes
from ratmaze.formats.picture.boxes import LEAST_SIDE
from ratmaze.formats.picture.cell_grid import GREY
from ratmaze.formats.picture.lattice import Cores, Lattice, Tracing, at_middles, cell_colours, even_lattice, require
from ratmaze.formats.picture.paint import hues
from ratmaze.formats.picture.palette import swatches_of
from ratmaze.formats.picture.pixels import (
    COLOURED,
    Box,
    Colours,
    Mask,
    box_round,
    chroma,
    distance,
    everything,
    grown,
    shade,
    some,
)

OUTLINED = "what lies outside the maze's outline is read as wall"
FREE, UNKNOWN = 254, 205  # the shades that ROS gives them


def is_robot_map(pixels: Colours) -> bool:
    if len(pixels) > 1:
        return False
    counts = np.bincount(some(pixels)[0], minlength=256)
    return bool(counts[FREE] and counts[UNKNOWN] and counts[[0, FREE, UNKNOWN]].sum() > 0.98 * counts.sum())


def read_robot_map(pixels: Colours, told: str | None) -> Tracing:
    """Only what is known to be free is open."""
    shades = np.array([[FREE, 0] if told == "light" else [0, FREE]], np.uint8)
    grid = distance(pixels, shades[:, 1]) <= 1
    return Tracing(even_lattice(everything(pixels), 1), grid, shades[:, :1], shades[:, 1], notes=(GREY,))


def read_as_told(pixels: Colours, lattice: Lattice, told: str | None) -> Tracing:
    """Each cell as it is. Dark is wall unless the user says otherwise."""
    dark, light = _extremes(pixels[:, *lattice.box])
    wall, floor = (light, dark) if told == "light" else (dark, light)
    is_fine = min(lattice.sizes) < 8
    cells = at_middles(pixels, lattice) if is_fine else cell_colours(pixels, *map(Cores.of, lattice[:2]))
    near = int(distance(wall, floor)) // (7 if is_fine else 2)
    grid = distance(cells, floor) <= near
    is_grey = ~grid & (distance(cells, wall) > near)
    if len(pixels) > 1:  # paint is floor, and so is the rim in which it fades into the floor
        paint = hues(cells, wall[:, None], floor) > 0
        grid |= paint | grown(paint) & (distance(cells, floor) < distance(cells, wall)) & (chroma(cells) > COLOURED / 2)
    return Tracing(lattice, grid, wall[:, None], floor, notes=(GREY,) * (not grown(~is_grey | grid).all()))


def _extremes(pixels: Colours) -> tuple[Colours, Colours]:
    """The darkest and the lightest of the greys that are more than specks, or else the two commonest colours."""
    swatches, counts, _ = swatches_of(some(pixels), parts=7)
    common = swatches[:, counts > 0.001 * counts.sum()]
    greys = common[:, chroma(common) <= COLOURED]
    common = greys if greys.shape[1] > 1 else common[:, :2]
    dark, light = common[:, shade(common).argmin()], common[:, shade(common).argmax()]
    if distance(dark, light) >= 16:
        return dark, light
    if pixels.max() == 1:  # a mask of 0s and 1s
        return np.zeros_like(dark), np.ones_like(light)
    return (dark, np.full_like(light, 255)) if shade(dark) < 128 else (np.zeros_like(dark), light)


def read_freehand(pixels: Colours, boxes: list[Box], told: str | None) -> Tracing:
    """`boxes` are the places where the maze may be, from the outside inwards."""
    require(is_flat(pixels), "no maze can be made out in this picture, which may be a photograph")
    tracing = read_as_told(pixels, even_lattice(everything(pixels), 1), told)
    if min(tracing.grid.shape) < LEAST_SIDE:
        return tracing
    floor_share = tracing.grid.mean()
    likelier, other = ("light", "dark") if floor_share < 0.15 else ("dark", "light")
    doubt = MazeError("either colour may be the wall", {"wall": likelier}, {"wall": other})
    return _cropped(tracing._replace(is_freehand=True, doubt=doubt if 0 < floor_share < 0.35 else None), pixels, boxes)


def _cropped(tracing: Tracing, pixels: Colours, boxes: list[Box]) -> Tracing:
    """Within the outer wall or the outline, if there is one, so that no route goes round the outside."""
    border = ends.border(tracing.grid)
    for box in boxes if border.any() else ():
        if shapes.is_walled(tracing.grid[box]):
            return tracing.part(box)
    drawn = distance(pixels, tracing.floor) > distance(tracing.walls[:, 0], tracing.floor) // 7
    box = box_round(drawn)
    if not border.all() or (corners := _outside(drawn[box])) is None:
        return tracing
    return tracing.part(box)._replace(grid=tracing.grid[box] & ~corners, notes=(*tracing.notes, OUTLINED))


def is_flat(pixels: Colours) -> bool:
    """Whether a few colours fill nearly all of the picture, but for the edges between them."""
    sample = some(pixels)
    swatches, _, _ = swatches_of(sample, parts=7)
    return bool((distance(sample[:, :, None], swatches[:, None, :5]).min(axis=1) <= 8).mean() > 0.75)


def _outside(drawn: Mask) -> Mask | None:
    """The corners that a round or a tilted maze leaves of its box. None for obstacles, which have no such outline.

    Within an outline, what has ink to its left and right also has ink above and below, and most of it is floor.
    """
    across, down = (
        np.logical_or.accumulate(view, 1) & np.logical_or.accumulate(view[:, ::-1], 1)[:, ::-1]
        for view in (drawn, drawn.T)
    )
    within = across | down.T
    return ~within if (across & down.T).sum() > 0.85 * within.sum() and drawn.sum() < 0.65 * within.sum() else None
