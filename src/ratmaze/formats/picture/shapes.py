"""What a grid's shape says of it: whether a wall encloses it, and whether its floor hangs together."""

import numpy as np

from ratmaze.formats import ends
from ratmaze.formats.picture.pixels import Box, Mask, box_round, everything
from ratmaze.maze import Maze
from ratmaze.rules import Cell


def piece(mask: Mask, cell: Cell) -> Mask:
    """The cells of the mask that are joined to this one."""
    return np.isfinite(Maze(mask).toward(cell, 4).cost)


def cohesion(mask: Mask) -> float:
    """The share of the mask that is in its largest piece. Below a half, it may be less than the truth."""
    left, total, largest = mask.copy(), np.count_nonzero(mask), 0
    for _ in range(5):
        places = np.flatnonzero(left)
        if len(places) <= largest:
            break
        found = piece(mask, divmod(int(places[len(places) * 4 // 7]), mask.shape[1]))
        left &= ~found
        largest = max(largest, int(np.count_nonzero(found)))
    return largest / max(int(total), 1)


def gap_count(grid: Mask) -> int:
    ring = ends.border(grid)
    return int(np.count_nonzero(ring & ~np.roll(ring, 1)))


def is_walled(grid: Mask) -> bool:
    """Whether most of the border is wall, in a grid too large for that to be chance."""
    return min(grid.shape) >= 5 and ends.is_mostly_walled(grid) and any(row.any() for row in grid[1:-1])


def is_enclosed(grid: Mask) -> bool:
    """Whether the outer wall has no more gaps than a maze has ways in and out."""
    return is_walled(grid) and gap_count(grid) <= 4 and ends.wall_share(grid) >= 0.85


def is_cut_through(grid: Mask) -> bool:
    """Whether a blank row runs right through a walled grid, as under a title bar, and is not just the maze's way."""
    has_blank_row = any(np.all(grid, axis=axis).any() for axis in (0, 1))
    return has_blank_row and is_walled(grid) and (gap_count(grid) > 2 or cohesion(grid) < 1)


def innermost(grid: Mask) -> Box:
    """The walled maze within any blank rows, and within a frame that is set apart from it by blank rows.

    A wall with one gap, within a blank ring, is the middle of a maze whose corridor runs all round.
    """
    has_blank_row = any(row.all() for row in (grid[0], grid[-1], grid[:, 0], grid[:, -1]))
    box = box_round(~grid) if has_blank_row else everything(grid)
    if not is_walled(grid[box]):
        return everything(grid)
    if ends.border(grid[box]).any() or 0 < ends.wall_share(grid[box][1:-1, 1:-1]) < 1:
        return box
    inside = _within(box, box_round(grid[box]))
    maze = _within(inside, box_round(~grid[inside]))
    is_afloat = ends.border(grid[inside]).all() and 3 * grid[maze].size > grid[inside].size
    return maze if is_afloat and is_enclosed(grid[maze]) and gap_count(grid[maze]) != 1 else box


def _within(outer: Box, inner: Box) -> Box:
    rows, cols = (slice(a.start + b.start, a.start + b.stop) for a, b in zip(outer, inner, strict=True))
    return rows, cols


def is_magnified(walls: Mask) -> bool:
    """Whether wall meets floor mostly on every second, third or fourth line, both ways."""
    changes = [np.count_nonzero(view[1:] != view[:-1], axis=1) for view in (walls, walls.T)]
    excess = 0.3 if min(walls.shape) < 24 else 0.18  # chance plays a larger part in a small grid
    return any(
        all(
            np.bincount(np.arange(len(line)) % times, line).max() > (1 / times + excess) * line.sum()
            for line in changes
        )
        for times in range(2, min(5, min(walls.shape) // 4 + 1))
    )


def needs_each_line(walls: Mask) -> bool:
    """Whether the lines between rows at which wall meets floor are often three together."""
    used = (walls[1:] != walls[:-1]).any(axis=1)
    return len(used) < 5 or bool(0 < used.sum() <= 5 * np.sum(used[:-2] & used[1:-1] & used[2:]))


def bulk(mask: Mask) -> float:
    """The share of a mask that lies in squares of two by two."""
    squares = np.pad(mask[1:, 1:] & mask[1:, :-1] & mask[:-1, 1:] & mask[:-1, :-1], 1)
    covered = squares[1:, 1:] | squares[1:, :-1] | squares[:-1, 1:] | squares[:-1, :-1]
    return int(np.count_nonzero(covered)) / max(int(np.count_nonzero(mask)), 1)
