"""Proposals for where in a picture the maze is. Margins, captions, a plot's axes and a window's edge lie outside it.

Only changes of colour between neighbouring pixels count, so no colour is taken for the background's.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratmaze.formats.picture.pixels import (
    Box,
    Colours,
    Mask,
    bounds,
    count,
    distance,
    everything,
    length,
    runs,
    shade,
    sharpened,
)

LEAST_SIDE = 24  # pixels a side that a drawing needs before anything is taken for its surroundings
MOST_FRAMES = 4
FRAME = 3  # pixels that hold the line of a frame, and its blur


class Region(NamedTuple):
    box: Box
    is_complete: bool  # nothing but lettering was left out, or a frame runs round it: it needs no outer wall


class Changes(NamedTuple):
    """Whether each pixel differs from the one before it, across and down. Both have the picture's shape."""

    across: Mask
    down: Mask

    def turned(self) -> "Changes":
        return Changes(self.down.T, self.across.T)

    def within(self, box: Box) -> int:
        return int(np.count_nonzero(self.across[box]) + np.count_nonzero(self.down[box]))

    def busy_rows(self, rows: slice, cols: slice) -> Mask:
        return np.any(self.across[rows, cols.start : cols.stop + 1], axis=1)

    def lines(self, rows: slice, cols: slice) -> NDArray[np.float64]:
        """For each boundary between rows, the box's own two included, the share of it at which the colour changes."""
        shares = count(self.down[rows.start : rows.stop + 1, cols], 1) / length(cols)
        return np.pad(shares, (0, length(rows) + 1 - len(shares)))


def regions(pixels: Colours) -> Iterator[Region]:
    """From the outside inwards, and for each way of seeing the changes."""
    seen = []
    for changes in _changes(pixels):
        for region in _regions(changes, everything(pixels)):
            if region.box not in seen:
                seen.append(region.box)
                yield region


def _changes(pixels: Colours) -> Iterator[Changes]:
    """Every faint line; only what stands out from a JPEG's noise; and only the middle of each blurred edge."""
    across, down = _steps(pixels)
    sample = across[:: len(across) // 60 | 1]
    is_noisy = np.count_nonzero((sample > 0) & (sample < 5)) > 0.08 * sample.size
    for share in (0.25, 0.05) if is_noisy else (0.05, 0.25):
        least = max(7, int(share * max(across.max(), down.max())))
        yield Changes(across > least, down > least)
    yield Changes(*_steps(sharpened(shade(pixels))[None]) > 0)


def _steps(pixels: Colours) -> NDArray[np.uint8]:
    across, down = steps = np.zeros((2, *pixels.shape[1:]), np.uint8)
    across[:, 1:], down[1:] = distance(pixels[:, :, 1:], pixels[:, :, :-1]), distance(pixels[:, 1:], pixels[:, :-1])
    return steps


def _regions(changes: Changes, box: Box) -> Iterator[Region]:
    rows, cols = _tight(changes, box)
    if (rows == box[0] or cols == box[1]) and (rows, cols) == _uncaptioned(changes, (rows, cols)):
        yield Region(box, True)  # with no margin and no title, plain rows at the edge are cells
    for depth in range(MOST_FRAMES):
        box = _uncaptioned(changes, _tight(changes, box))
        yield Region(box, depth == 0 or _is_framed(changes, box))
        if not (piece := _largest_piece(changes, box)):
            return
        yield Region(piece, _is_framed(changes, piece))
        box = _between_long_lines(changes, piece)
        if min(map(length, box)) < LEAST_SIDE or changes.within(box) < 0.85 * changes.within(piece):
            return
        yield Region(box, is_framed := _is_framed(changes, box))
        if not is_framed:
            return
        box = slice(box[0].start + FRAME, box[0].stop - FRAME), slice(box[1].start + FRAME, box[1].stop - FRAME)


def _moved(span: slice, by: int) -> slice:
    return slice(span.start + by, span.stop + by)


def _tight(changes: Changes, box: Box) -> Box:
    """Without the rows and columns of one colour at its edges."""
    rows, cols = box
    down, across = changes.busy_rows(rows, cols), changes.turned().busy_rows(cols, rows)
    return _moved(bounds(down), rows.start), _moved(bounds(across), cols.start)


def _bands(changes: Changes, rows: slice, cols: slice) -> list[slice]:
    """The runs of rows that blank rows set apart."""
    busy = changes.busy_rows(rows, cols)
    busy[1:-1] |= busy[:-2] & busy[2:]  # one blank row is only the gap between two tiles
    return [_moved(band, rows.start) for band in runs(busy)] or [rows]


def _uncaptioned(changes: Changes, box: Box) -> Box:
    rows, cols = _tight(changes, (_between_lettering(changes, *box), box[1]))
    return _tight(changes, (rows, _between_lettering(changes.turned(), cols, rows)))


def _between_lettering(changes: Changes, rows: slice, cols: slice) -> slice:
    bands = _bands(changes, rows, cols)
    tallest = max(map(length, bands))
    if tallest < LEAST_SIDE:
        return rows
    drawn = [band for band in bands if 2 * length(band) > tallest or not _is_lettering(changes, band, cols)]
    return slice(drawn[0].start, drawn[-1].stop)


def _is_lettering(changes: Changes, rows: slice, cols: slice) -> bool:
    """In lettering, nearly each row of pixels differs from the last, and no line is long. Not so in a row of cells."""
    lines = changes.lines(rows, cols)
    is_wide = length(bounds(np.any(changes.down[rows, cols], axis=0))) > 1.5 * length(rows)  # unlike a dot
    return bool(np.mean(lines > 0) > 0.6 and lines.max() < 0.8 and is_wide)


def _largest_piece(changes: Changes, box: Box) -> Box | None:
    """What is left when blank rows and columns have cut away all else. None if two pieces could each be the maze."""
    rows, cols = box
    for _ in range(4):  # across, down, and both again
        *others, rows = sorted(_bands(changes, rows, cols), key=length)
        if others and length(others[-1]) > 0.8 * length(rows):
            return None
        changes, rows, cols = changes.turned(), cols, rows
    return _tight(changes, (rows, cols))


def _between_long_lines(changes: Changes, box: Box) -> Box:
    """Without ticks, arrows and whatever else sticks out from an outer wall or a frame."""
    spans = []
    for lines, span in (changes.lines(*box), box[0]), (changes.turned().lines(*box[::-1]), box[1]):
        long = bounds(lines >= 0.35 * lines.max())
        spans.append(slice(span.start + long.start, span.start + long.stop - 1))
    return spans[0], spans[1]


def _is_framed(changes: Changes, box: Box) -> bool:
    sides = changes.lines(*box), changes.turned().lines(*box[::-1])
    return all(min(lines[:3].max(), lines[-3:].max()) > 0.95 for lines in sides)
