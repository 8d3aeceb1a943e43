"""The checks of a tracing against the pixels: inside each cell, and on each side between two cells."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratmaze.formats.picture.lattice import Cores, Positions, require
from ratmaze.formats.picture.pixels import Colours, Edges, Mask, count, distance, off_blends
from ratmaze.rules import Cell

MOST_SPOILT = 4  # cells whose lettering may run out of their cores


def lettered_cells(
    pixels: Colours,
    cores: tuple[Cores, Cores],
    own: Colours,
    opposite: Colours,
    near: NDArray[np.floating],
    is_ruled: bool = False,
) -> list[Cell]:
    """The cells whose cores hold their `opposite` colour: the wall's on the floor, or the floor's in a wall.

    A pixel has it if it is as `near` as this share of the way. That must be a letter or a dot, which leaves the
    rim of the core bare. Anything else is a wall or a way that the lattice has missed, and makes the tracing unfit.
    Where the cells may be `ruled`, a line that crosses them all is excused.
    """
    (down, row_starts, heights), (across, col_starts, widths) = map(_core_pixels, cores)
    cell_of = np.arange(len(heights)).repeat(heights), np.arange(len(widths)).repeat(widths)
    stray = _strays(pixels[:, down].take(across, axis=2), cell_of, own, np.broadcast_to(opposite, own.shape), near)
    if not stray.any():
        return []
    if is_ruled and np.median(widths) >= 8:
        _wipe_ruling(stray, (near > 0).take(cell_of[1], axis=1)[cell_of[0]])
    in_rows = np.add.reduceat(stray, col_starts, 1, np.int32)  # for each row of pixels and column of cells
    in_cols = np.add.reduceat(stray, row_starts, 0, np.int32)
    area = np.add.reduceat(in_rows, row_starts, 0)
    on_rim = in_rows[row_starts] + in_rows[row_starts + heights - 1]
    spoilt = (on_rim + in_cols[:, col_starts] + in_cols[:, col_starts + widths - 1]) > 0
    share = area / np.outer(heights, widths)
    require(not (in_rows == widths).any() and not (in_cols == heights[:, None]).any())
    require(spoilt.sum() <= min(MOST_SPOILT, spoilt.size // 8) and (share[spoilt] <= 0.45).all())
    return [(row, col) for row, col in np.argwhere((area > 2) & (share > 0.03)).tolist()]


def _wipe_ruling(stray: Mask, judged: Mask) -> None:
    """Excuse the few lines of pixels that stray in every cell: a plot's grid, or the seams of a terminal's blocks."""
    for view, among in (stray, judged), (stray.T, judged.T):
        ruled = count(view, 1) > 0.9 * count(among, 1)
        if ruled.mean() < 0.17:
            view[ruled] = False


def _strays(
    cores: Colours, cell_of: tuple[Edges, Edges], own: Colours, opposite: Colours, near: NDArray[np.floating]
) -> Mask:
    """The pixels that have gone far from their cell's colour towards the opposite. Paint goes another way."""
    limit = (distance(own, opposite) * near).astype(np.uint8)
    stray = (
        distance(cores, opposite.take(cell_of[1], axis=2)[:, cell_of[0]]) < limit.take(cell_of[1], axis=1)[cell_of[0]]
    )
    if len(cores) > 1 and stray.any():
        down, across = np.nonzero(stray)
        cells = cell_of[0][down], cell_of[1][across]
        stray[down, across] = off_blends(cores[:, down, across], own[:, *cells], opposite[:, *cells]) < 45
    return stray


def _core_pixels(cores: Cores) -> tuple[Edges, Edges, Edges]:
    """The pixels of all cores in a row, where each core begins among them, and its size."""
    sizes = cores.lasts - cores.firsts + 1
    starts = np.cumsum(sizes) - sizes
    return np.arange(sizes.sum()) + (cores.firsts - starts).repeat(sizes), starts, sizes


class Crossings(NamedTuple):
    """Short runs of pixels that cross the sides of cells, from the floor before a side to the floor after it.

    The axes are: channel, pixel of the run, line of the lattice, cell along that line, and run.
    """

    colours: Colours

    @classmethod
    def of(cls, pixels: Colours, lines: Positions, reach: float, cells: Cores) -> "Crossings":
        """Across these level lines, `reach` pixels to either side."""
        offsets = np.arange(-int(reach), int(reach) + 1)
        down = np.floor(offsets[:, None] + lines).astype(np.intp).clip(0, pixels.shape[1] - 1)
        along = cells.spread(5 if len(lines) > 60 else 7)
        taken = pixels[:, down.ravel()].take(along.ravel(), axis=2)
        return cls(taken.reshape(len(pixels), *down.shape, *along.shape))

    def ridges(self) -> NDArray[np.uint8]:
        """How far each pixel is lighter or darker than both ends of its run. A step from one to the other is none."""
        before, after = self.colours[:, :1], self.colours[:, -1:]
        return distance(self.colours, self.colours.clip(np.minimum(before, after), np.maximum(before, after)))


def middle_run(values: NDArray[np.generic]) -> NDArray[np.float32]:
    """For each side, the median over its runs."""
    return np.sort(values, axis=-1)[..., values.shape[-1] // 2].astype(np.float32)
