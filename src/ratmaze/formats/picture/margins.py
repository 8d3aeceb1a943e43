"""Where in a picture the maze is: margins, captions, a plot's axes and a window's edge lie outside it."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError
from ratmaze.formats import ends
from ratmaze.formats.picture.lattice import Edges, Lattice, Mask, count, is_too_busy, run_bounds, whole
from ratmaze.formats.picture.pixels import patch_boxes

Box = tuple[slice, slice]
LEAST_SIDE = 32  # pixels a side that a drawing needs before anything is taken for its surroundings


def everything(pixels: NDArray[np.generic]) -> Box:
    return np.s_[0 : pixels.shape[0], 0 : pixels.shape[1]]


def has_margin(ink: Mask) -> bool:
    return not ends.border(ink).any()


def holds_maze(blocked: Mask) -> bool:
    """Whether cells are walled in, and too many for that to be chance."""
    return min(blocked.shape) >= 5 and ends.is_mostly_walled(~blocked)


def is_adrift(blocked: Mask) -> bool:
    """Whether the outermost cells are so much emptier than the rest that they must be a margin."""
    return bool(ends.border(blocked).mean() < min(0.1, np.count_nonzero(blocked) / blocked.size / 4))


def between_captions(ink: Mask) -> slice:
    """The rows of pixels that are left by the lines of lettering above and below a drawing.

    In lettering, nearly each row of pixels differs from the last. In a drawing of large cells, few do.
    """
    bands = [*map(slice, *run_bounds(np.any(ink, axis=1)))]
    if len(bands) < 2 or min(ink.shape) < LEAST_SIDE:
        return slice(0, len(ink))

    def is_restless(rows: Mask) -> bool:
        return bool(np.mean(np.any(rows[1:] != rows[:-1], axis=1)) > 0.6)

    main = max(bands, key=lambda band: band.stop - band.start)
    limits = []
    for outer in (bands[: bands.index(main)], bands[: bands.index(main) : -1]):
        last = None
        for band in outer if len(ink[main]) >= LEAST_SIDE else ():
            if (height := len(ink[band])) > 4:  # less may be the dot of an i
                width = np.ptp(np.flatnonzero(np.any(ink[band], axis=0)))
                if 2 * height > len(ink[main]) or width < 1.5 * height or not is_restless(ink[band]):
                    break
                last = band
        limits.append(last)
    above, below = limits
    return slice(above.stop if above else 0, below.start if below else len(ink))


def without_margin(ink: Mask, painted: Mask | None) -> Box:
    """The maze without its margin. Where there is no outer wall, light rows at the edge may be floor, and stay."""
    tight = _box_round(ink)
    if painted is not None and ends.wall_share(~(ink[tight] | painted[tight])) < 0.6:
        tight = _box_round(ink | painted)
    inked = ink[tight]
    framed = min(inked.shape) > 2 and ends.border(inked).mean() >= 0.6 and not inked.all()
    afloat = has_margin(ink) and min(inked.shape) >= LEAST_SIDE and inked.any(axis=0).all() and inked.any(axis=1).all()
    return tight if framed or afloat else everything(ink)


def drawn_on(shade: NDArray[np.uint8]) -> Box:
    """The box round every pixel that is darker than a plain, light background, however slightly."""
    ground = int(ends.border(shade).min())
    return _box_round(shade < ground - 12) if ground >= 128 else everything(shade)


def guesses(ink: Mask, shade: NDArray[np.uint8], likely: Box, soft: bool) -> Iterator[Box]:
    """Where a lattice may be, the best guess first. Some come twice."""
    frames = frames_in(ink)
    for outer in (*frames, everything(ink)):
        yield from _within_frame(ink, outer)
    for frame in frames:
        if soft and np.subtract(ink[likely].shape, ink[frame].shape).max() <= 4:  # the outer wall has a fringe
            yield frame
    darkest = _frames(shade < int(shade.min()) + 64) if soft else []  # a mid-grey frame is half wall, half floor
    yield from (likely, *frames, *darkest, everything(ink), _box_round(ink))


def frames_in(ink: Mask) -> list[Box]:
    """Boxes with a wall all round: first in the largest patch of ink, which omits a colour bar, then in the whole."""
    rows, cols = max(islice(patch_boxes(ink), 1000), key=lambda box: ink[box].size, default=everything(ink))
    return [_moved(box, rows.start, cols.start) for box in _frames(ink[rows, cols])] + _frames(ink)


def unruled(shade: NDArray[np.uint8], box: Box) -> tuple[Edges, Edges] | None:
    """For each row and column of pixels, the one to read instead, so as to look past a plot's grid lines."""
    inside = shade[box]
    grey = (inside > int(inside.min()) + 24) & (inside < int(inside.max()) - 24)
    rows, cols = (np.arange(side) for side in shade.shape)
    ruled = [count(grey, axis) > 0.9 * grey.shape[axis] for axis in (1, 0)]
    for positions, span, lines in zip((rows, cols), box, ruled, strict=True):
        positions[span][lines] = 0
    if not 0 < max(lines.mean() for lines in ruled) < 0.3:
        return None
    return np.maximum.accumulate(rows), np.maximum.accumulate(cols)


def _moved(box: Box, top: int, left: int) -> Box:
    return np.s_[top + box[0].start : top + box[0].stop, left + box[1].start : left + box[1].stop]


def _frames(ink: Mask) -> list[Box]:
    """The box that the fullest lines of pixels mark out, if it has a wall all round."""
    rows, cols = (_bounds(2 * full > full.max()) for full in (count(ink, 1), count(ink, 0)))
    inked = ink[rows, cols]
    return [(rows, cols)] if min(inked.shape) >= LEAST_SIDE and ends.border(inked).mean() >= 0.75 else []


def _within_frame(ink: Mask, outer: Box) -> Iterator[Box]:
    """A walled maze that floats inside a closed frame, round which a route would otherwise go."""
    framed = ink[outer]
    rows, cols = (_bounds(~np.all(framed, axis=axis)) for axis in (1, 0))
    inside = framed[rows, cols][2:-2, 2:-2]
    if min(inside.shape) >= LEAST_SIDE and framed[rows, cols].size < framed.size and has_margin(inside):
        top, left = outer[0].start + rows.start + 2, outer[1].start + cols.start + 2
        yield from (_moved(box, top, left) for box in _frames(inside))


def refitted(lattice: Lattice, grid: Mask, ink: Mask, clear_rows: slice) -> tuple[Lattice, Mask]:
    """Settle, now that the cells are known, which rows of floor at the edge are margin.

    Round an outer wall, all are margin. Without one, the four margins are taken to be equal: where one is wider than
    the others by a whole cell, that is a row of floor. `clear_rows` are the rows of pixels between the captions.
    """
    (rows, cols, scale, thin), shape = lattice, ink.shape
    down, across = _box_round(~grid)
    if has_margin(~grid) and ends.is_mostly_walled(core := grid[down, across]) and core.any():
        return Lattice(rows[down.start : down.stop + 1], cols[across.start : across.stop + 1], scale), core
    size = (cols[-1] - cols[0]) / (len(cols) - 1)
    if size < 8 or ends.is_mostly_walled(grid):
        return lattice, grid
    margins = np.array([[rows[0], shape[0] - rows[-1]], [cols[0], shape[1] - cols[-1]]])
    drawing = ink[clear_rows][_box_round(ink[clear_rows])]
    bare = np.abs(np.subtract(drawing.shape, ink[lattice.box].shape)).max() <= 2 and ends.border(drawing).mean() < 0.9
    if clear_rows.start and bare and size > 0.03 * max(shape) and ends.border(ink[lattice.box]).any():
        extra = _under_title(ink[: clear_rows.start], margins, size, slack=0.02 * max(shape))
    else:
        spare = (margins - margins.min()) / size
        extra = spare.round().astype(int)
        if np.abs(spare - extra).max() * size > 2 or extra.max() > 2 or clear_rows != slice(0, shape[0]):
            return lattice, grid
    scale += ", taking some of the margin for floor" * bool(extra.any())
    rows, cols = (
        whole(np.r_[edges[0] - size * np.arange(before, 0, -1), edges, edges[-1] + size * np.arange(1, after + 1)])
        for edges, (before, after) in zip((rows, cols), extra, strict=True)
    )
    lattice = Lattice(rows.clip(0, shape[0]), cols.clip(0, shape[1]), scale, thin and not extra.any())
    return lattice, np.pad(grid, extra, constant_values=True)


def _under_title(title: Mask, margins: Edges, size: float, slack: float) -> Edges:
    """The rows and columns of floor on each side of a plot that has neither axes nor an outer wall.

    Blank floor looks like margin there, so the layout must tell. The title is centred over the whole grid, just
    above it. The margin below is as wide as that above or, in a tightly cropped figure, as those at the sides.
    """
    (top, bottom), (left, right) = margins
    down, across = _box_round(title)
    lean = (across.start - left - (title.shape[1] - across.stop - right)) / size  # more floor on the right, if positive
    above, before, after = int((top - len(title)) / size), max(0, -round(lean)), max(0, round(lean))
    top, sides = top - above * size, np.array([left - before * size, right - after * size])
    spare = bottom - (sides[0] if np.ptp([*sides, down.start]) <= slack else top)
    below = max(0, round(spare / size))
    off = abs(spare - below * size) > slack or abs(lean - round(lean)) * size > 6
    if off or max(above, below, before, after) > 3 or sides.min() < -2:
        raise MazeError(
            "the maze has no outer wall, so its floor cannot be told from the margin: crop the picture to the maze"
        )
    return np.array([[above, below], [before, after]])


def outside(ink: Mask) -> Mask | None:
    """The corners that a round or a tilted maze leaves of its box. None if it has no smooth outline."""
    if min(ink.shape) < 2 * LEAST_SIDE:
        return None
    beyond = []
    for view in (ink, ink.T):
        first, last = view.argmax(axis=1), view.shape[1] - 1 - view[:, ::-1].argmax(axis=1)
        if max(np.mean(np.abs(np.diff(side)) > 3) for side in (first, last)) > 0.1 or is_too_busy(view):
            return None
        positions = np.arange(view.shape[1])
        beyond.append((positions < first[:, None]) | (positions > last[:, None]))
    corners: Mask = beyond[0] & beyond[1].T
    return corners if corners.any() else None


def _box_round(mask: Mask) -> Box:
    return _bounds(np.any(mask, axis=1)), _bounds(np.any(mask, axis=0))


def _bounds(present: Mask) -> slice:
    return slice(int(present.argmax()), len(present) - int(present[::-1].argmax()))
