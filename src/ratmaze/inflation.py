"""The maze for a unit that is larger than a cell: its open cells are those where the whole unit fits.

Robotics calls this the configuration space, and image processing calls it erosion. A 2x2 unit is placed by its top-left
cell, and a disc by its centre:

    the maze         size 2           radius 1.5
    . . . . .        . . . # #        # # # # #
    . . . . #        . . . # #        # . . # #
    . . . . .        . . . . #        # . . # #
    . . . . .        # # # # #        # # # # #
"""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from ratmaze.errors import MazeError, quote, whole_number
from ratmaze.rooms import Mask, from_blocks

Exits: TypeAlias = Mapping[str, Mask]


def check_unit(size: Any, radius: Any) -> None:
    if (size is None) == (radius is None):
        raise MazeError("a unit is either a square or a disc", {"size": ...}, {"radius": ...})
    if size is not None:
        whole_number("size", size, 1)
    elif not isinstance(radius, Real) or isinstance(radius, bool) or not 0 <= radius < math.inf:  # type: ignore[operator]
        raise MazeError(f"radius must be a number, 0 or more, not {quote(radius)}")


def inflated(grid: Mask, exits: Exits, size: Any, radius: Any) -> tuple[Mask, Exits]:
    """The grid and the exits for a square or a disc. A unit wider than the maze fits nowhere, however wide."""
    check_unit(size, radius)
    widest = min(grid.shape) + 1
    if size is not None:
        return _for_square(grid, exits, min(int(size), widest))
    return _for_disc(grid, exits, float(widest if radius > widest else radius))


def _for_square(grid: Mask, exits: Exits, size: int) -> tuple[Mask, Exits]:
    """No thin wall may run through the unit, and it makes a move only if each of its cells may."""
    fits = _all_in_box(grid, size, size, outside=False)
    if exits and size > 1:
        on_right, below = _thin_walls(grid, exits)
        fits &= _all_in_box(~on_right, size, size - 1, outside=True) & _all_in_box(~below, size - 1, size, outside=True)
    return fits, {move: _all_in_box(mask, size, size, outside=True) for move, mask in exits.items()}


def _all_in_box(mask: Mask, rows: int, cols: int, outside: bool) -> Mask:
    """For each cell, whether the mask is true all over the box of which that is the top left. O(cells × log side)."""
    boxes = np.pad(mask, ((0, rows - 1), (0, cols - 1)), constant_values=outside)
    for side in rows, cols:
        covered = 1
        while covered < side:  # two boxes that overlap or touch make one of up to twice the length
            shift = min(covered, side - covered)
            boxes, covered = boxes[:-shift] & boxes[shift:], covered + shift
        boxes = boxes.T
    return boxes


def _for_disc(grid: Mask, exits: Exits, radius: float) -> tuple[Mask, Exits]:
    """The disc also keeps its distance from each thin wall's line, both in a cell and on its way to the next."""
    fits = _clear_within(grid, radius, outside=False)
    if not exits or radius <= 0.5:
        return fits, exits
    # As blocks, the middles and ends of the thin walls are cells, and all distances are doubled.
    on_right, below = _thin_walls(grid, exits)
    walls = np.zeros((2 * grid.shape[0] + 1, 2 * grid.shape[1] + 1), bool)
    for along in np.s_[:-2:2], np.s_[1::2], np.s_[2::2]:
        walls[along, 2::2] |= on_right
        walls[2::2, along] |= below
    centres, sides = from_blocks(_clear_within(~walls, 2 * radius, outside=True))
    return fits & centres, {**exits, **{move: side & exits.get(move, True) for move, side in sides.items()}}


def _clear_within(mask: Mask, radius: float, outside: bool) -> Mask:
    """For each cell, whether the mask is true there and at every cell nearer than `radius`. O(cells × radius).

    The disc is a stack of rows, which widen from its top and bottom to its middle. So one table, of whether a row of
    the width in hand is clear, is widened as it goes.
    """
    squared = max(0, math.ceil(radius**2 * (1 - 1e-9)) - 1)  # the greatest squared distance that is too near
    reach, (rows, cols) = math.isqrt(squared), mask.shape
    if not outside and 2 * reach >= min(rows, cols):
        return np.zeros_like(mask)
    padded = np.pad(mask, reach, constant_values=outside)
    clear, clear_rows, half_width = mask.copy(), padded[:, reach : reach + cols].copy(), 0
    for down in range(reach, -1, -1):
        while (half_width + 1) ** 2 + down**2 <= squared:
            half_width += 1
            for left in reach - half_width, reach + half_width:
                clear_rows &= padded[:, left : left + cols]
        for top in {reach - down, reach + down}:
            clear &= clear_rows[top : top + rows]
    return clear


def _thin_walls(grid: Mask, exits: Exits) -> tuple[Mask, Mask]:
    """The open cells with a thin wall on their right, and those with one below: a side that is closed both ways."""
    right, down, left, up = (grid & ~exits.get(move, np.True_) for move in "RDLU")
    on_right, below = np.zeros_like(grid), np.zeros_like(grid)
    on_right[:, :-1], below[:-1] = right[:, :-1] & left[:, 1:], down[:-1] & up[1:]
    return on_right, below
