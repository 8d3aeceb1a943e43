"""Where in a picture the maze is: margins, captions, a plot's axes and a window's edge lie outside it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ratmaze.formats import ends
from ratmaze.formats.lattice import Lattice, Mask, count, is_too_busy, whole

Box = tuple[slice, slice]
ROOMY = 32  # pixels a side that a drawing needs before anything is taken for its surroundings


def everything(pixels: NDArray[np.generic]) -> Box:
    return np.s_[0 : pixels.shape[0], 0 : pixels.shape[1]]


def has_margin(ink: Mask) -> bool:
    return not ends.border(ink).any()


def without_margin(ink: Mask, painted: Mask | None) -> Box:
    """The maze without its margin. Where there is no outer wall, light rows at the edge may be floor, and stay."""
    tight = _box_round(ink)
    if painted is not None and ends.wall_share(~(ink[tight] | painted[tight])) < 0.6:
        tight = _box_round(ink | painted)
    inked = ink[tight]
    framed = min(inked.shape) > 2 and ends.border(inked).mean() >= 0.6 and not inked.all()
    afloat = has_margin(ink) and min(inked.shape) >= ROOMY and inked.any(axis=0).all() and inked.any(axis=1).all()
    return tight if framed or afloat else everything(ink)


def drawn_on(shade: NDArray[np.uint8]) -> Box:
    """All that differs from a plain, light ground, however faintly."""
    ground = int(ends.border(shade).min())
    return _box_round(shade < ground - 12) if ground >= 128 else everything(shade)


def guesses(ink: Mask, shade: NDArray[np.uint8], likely: Box, soft: bool) -> Iterator[Box]:
    """Where a lattice may be, the best guess first. Some come twice."""
    frames = _frames(ink)
    for outer in (*frames, everything(ink)):
        yield from _within_frame(ink, outer)
    for frame in frames:
        if soft and np.subtract(ink[likely].shape, ink[frame].shape).max() <= 4:  # the outer wall has a fringe
            yield frame
    darkest = _frames(shade < int(shade.min()) + 64) if soft else []  # a mid-grey frame is half wall, half floor
    yield from (likely, *frames, *darkest, everything(ink), _box_round(ink))


def _frames(ink: Mask) -> list[Box]:
    """The box that the fullest lines of pixels mark out, if it has a wall all round."""
    rows, cols = (_bounds(2 * full > full.max()) for full in (count(ink, 1), count(ink, 0)))
    inked = ink[rows, cols]
    return [(rows, cols)] if min(inked.shape) >= ROOMY and ends.border(inked).mean() >= 0.75 else []


def _within_frame(ink: Mask, outer: Box) -> Iterator[Box]:
    """A walled maze that floats inside a closed frame, round which a route would otherwise go."""
    framed = ink[outer]
    rows, cols = (_bounds(~np.all(framed, axis=axis)) for axis in (1, 0))
    inside = framed[rows, cols][2:-2, 2:-2]
    if min(inside.shape) >= ROOMY and framed[rows, cols].size < framed.size and has_margin(inside):
        top, left = outer[0].start + rows.start + 2, outer[1].start + cols.start + 2
        for down, across in _frames(inside):
            yield np.s_[top + down.start : top + down.stop, left + across.start : left + across.stop]


def refitted(lattice: Lattice, grid: Mask, shape: tuple[int, ...]) -> tuple[Lattice, Mask]:
    """Settle, now that the cells are known, which rows of floor at the edge are margin.

    Round an outer wall, all are. Without one, margins that differ by whole cells are equal margins and rows of floor.
    """
    rows, cols, scale = lattice
    down, across = _box_round(~grid)
    if has_margin(~grid) and ends.is_walled(core := grid[down, across]) and core.any():
        return Lattice(rows[down.start : down.stop + 1], cols[across.start : across.stop + 1], scale), core
    size = (cols[-1] - cols[0]) / (len(cols) - 1)
    margins = np.array([[rows[0], shape[0] - rows[-1]], [cols[0], shape[1] - cols[-1]]])
    spare = (margins - margins.min()) / size
    extra = spare.round().astype(int)
    if size < 8 or np.abs(spare - extra).max() * size > 2 or not 0 < extra.max() <= 2 or ends.is_walled(grid):
        return lattice, grid
    rows, cols = (
        whole(np.r_[edges[0] - size * np.arange(before, 0, -1), edges, edges[-1] + size * np.arange(1, after + 1)])
        for edges, (before, after) in zip((rows, cols), extra, strict=True)
    )
    return Lattice(rows.clip(0, shape[0]), cols.clip(0, shape[1]), scale), np.pad(grid, extra, constant_values=True)


def outside(ink: Mask) -> Mask | None:
    """The corners that a round or a tilted maze leaves of its box. None if it has no smooth outline."""
    if min(ink.shape) < 2 * ROOMY:
        return None
    beyond = []
    for view in (ink, ink.T):
        first, last = view.argmax(axis=1), view.shape[1] - 1 - view[:, ::-1].argmax(axis=1)
        if max(np.mean(np.abs(np.diff(side)) > 3) for side in (first, last)) > 0.1 or is_too_busy(view):
            return None
        places = np.arange(view.shape[1])
        beyond.append((places < first[:, None]) | (places > last[:, None]))
    corners: Mask = beyond[0] & beyond[1].T
    return corners if corners.any() else None


def _box_round(mask: Mask) -> Box:
    return _bounds(np.any(mask, axis=1)), _bounds(np.any(mask, axis=0))


def _bounds(present: Mask) -> slice:
    return slice(int(present.argmax()), len(present) - int(present[::-1].argmax()))
