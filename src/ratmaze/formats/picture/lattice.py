"""Where the cells of a maze are among the pixels of its picture.

Wall meets floor only on the lines of a lattice, so counting such meetings along each row and column of pixels shows
the lines. Two models are fitted to them: blocks of one size, and thin walls between wider corridors. Lines along
which nothing happens to change are filled in from the spacing. A fit counts only if painting its cells back gives
the picture again, so the worst that can happen is that no lattice is found.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ratmaze.formats.ends import border

Mask: TypeAlias = NDArray[np.bool_]
Positions: TypeAlias = NDArray[np.float64]
Edges: TypeAlias = NDArray[np.intp]
Turns: TypeAlias = list[list[NDArray[np.int32]]]

FAINT = 0.2  # of the strongest line: less is taken for blur or noise, if the picture fits no lattice exactly


class Lattice(NamedTuple):
    """Row r of the maze spans the pixels from rows[r] to rows[r + 1]."""

    rows: Edges
    cols: Edges
    scale: str  # in words, for the notes
    thin: bool = False  # its cells are thin walls and wider corridors by turns

    @property
    def box(self) -> tuple[slice, slice]:
        return np.s_[self.rows[0] : self.rows[-1], self.cols[0] : self.cols[-1]]

    def within(self, box: tuple[slice, slice]) -> "Lattice":
        """A lattice of part of a picture, in the coordinates of the whole."""
        return Lattice(self.rows + box[0].start, self.cols + box[1].start, self.scale, self.thin)

    def sample(self, pixels: NDArray[Any]) -> NDArray[Any]:
        """The pixel at the middle of each cell."""
        if self.rows[-1] - self.rows[0] == len(self.rows) - 1 and self.cols[-1] - self.cols[0] == len(self.cols) - 1:
            return pixels[self.box]
        return pixels[middles(self.rows)].take(middles(self.cols), axis=1)


def middles(edges: Edges) -> Edges:
    return (edges[:-1] + edges[1:] - 1) // 2


def room_edges(edges: Edges) -> Edges:
    """From the edges of walls and corridors to those of rooms, which run along the middle of each wall."""
    return (edges[::2] + edges[1::2]) // 2


def even_lattice(shape: tuple[int, ...], size: float) -> Lattice:
    """As many whole cells as come nearest to this size."""
    rows, cols = (whole(np.linspace(0, side, max(1, round(side / size)) + 1)) for side in shape)
    return Lattice(rows, cols, "one pixel a cell" if size == 1 else f"{size:.3g} pixels a cell")


def find_lattice(walls: Mask, painted: Mask | None, soft: bool) -> Lattice | None:
    """The lattice that `walls` is drawn on.

    Letters and specks on the floor are wiped from `walls`. `painted` pixels, those of marks, may hide anything.
    Posts that are notched or faded are filled in. A `soft` picture was smoothed, which rounds its corners.
    """
    if is_too_busy(walls):
        return None
    framed = bool(border(walls).mean() >= 0.6)
    for lattice in _fits(walls, framed, soft):
        if _repaints(lattice, walls, painted, soft):
            if soft:
                _mend_posts(lattice, walls)
            return lattice
        if (wiped := _wiped(lattice, walls)) is not None and _repaints(lattice, wiped, painted, soft):
            walls[:] = wiped
            return lattice._replace(scale=f"{lattice.scale}, ignoring a letter or a speck on the floor")
    # Thick strokes with flat ends leave notches in the posts. Look past those, and fill them in.
    outer = int(np.median(walls[:, :: max(1, walls.shape[1] // 61)].argmin(axis=0)))
    for reach in (outer, 2 * outer) if framed and 3 <= outer < min(walls.shape) / 8 else ():
        turns = _turns(walls, reach)
        for lattice in (*_thin_fits(walls, turns, 0), *_thin_fits(walls, turns, FAINT)):
            axes = zip((lattice.rows, lattice.cols), walls.shape, strict=True)
            posts = [np.searchsorted(edges, range(side), "right") % 2 == 1 for edges, side in axes]
            if _repaints(lattice, squared := walls | np.outer(*posts), painted, soft):
                walls[:] = squared
                return lattice
    return None


def is_too_busy(walls: Mask) -> bool:
    """Whether the picture changes too often for cells of several pixels: the quick way out for a pixel a cell."""
    sample = walls[:: max(1, len(walls) // 61)]
    changes = sample[:, 1:] != sample[:, :-1]
    return int(np.count_nonzero(changes[:, 1:] & changes[:, :-1])) > 0.15 * sample.size


def _turns(walls: Mask, reach: int = 0) -> Turns:
    """For each axis, how often floor turns to wall just before each pixel, and how often wall turns to floor.

    With a `reach`, only turns count that are still there so many pixels along.
    """
    turns = []
    for view in (walls, walls.T):
        onto, off = view[1:] > view[:-1], view[1:] < view[:-1]
        turns.append([count(turn[:, reach:] & turn[:, :-reach] if reach else turn, 1) for turn in (onto, off)])
    return turns


def _thin_fits(walls: Mask, turns: Turns, faint: float) -> Iterator[Lattice]:
    rows, cols = (
        _thin(_lines(onto, faint), _lines(off, faint), side)
        for (onto, off), side in zip(turns, walls.shape, strict=True)
    )
    if rows is not None and cols is not None:
        wall, corridor = np.diff(cols)[2::2].mean(), np.diff(cols)[1::2].mean()
        scale = f"walls of {wall:.3g} pixels and corridors of {corridor:.3g} each became a cell"
        thin = bool(corridor >= 1.5 * wall and corridor > wall + 2)  # less may be equal blocks, scaled or blurred
        if min(np.diff(whole(rows)).min(), np.diff(whole(cols)).min()) >= 0:
            yield Lattice(whole(rows), whole(cols), scale, thin)
        if wall < 3:
            yield Lattice(_sharpened(whole(rows), walls), _sharpened(whole(cols), walls.T), scale, thin)


def _fits(walls: Mask, framed: bool, soft: bool) -> Iterator[Lattice]:
    height, width = walls.shape
    turns = _turns(walls)
    for faint in (0, FAINT):
        if framed:
            yield from _thin_fits(walls, turns, faint)
        down, across = (_lines(onto + off, faint) for onto, off in turns)
        if down is None or across is None:
            continue
        inner = np.concatenate([np.diff(down), np.diff(across)])
        every = np.concatenate([np.diff([0, *down, height]), np.diff([0, *across, width])])
        sizes = [(least(inner),) * 2, (least(every),) * 2]
        oblong = least(np.diff(down)), least(np.diff(across))
        if min(len(down), len(across)) >= 4:  # enough to trust cells that are not square
            sizes.insert(0 if min(len(down), len(across)) >= 12 else 2, oblong)
        for tall, wide in sizes:
            if min(tall, wide) < (3 if faint else 2) or len(down) + len(across) < (4 if tall < 8 else 1):
                continue
            rows, cols = _blocks(down, height, tall, framed), _blocks(across, width, wide, framed)
            if rows is None or cols is None or (faint and min(len(down), len(across)) < 3):
                continue
            found = [float(np.median(np.diff(edges))) for edges in (rows, cols)]
            if abs(found[0] - tall) + abs(found[1] - wide) <= 1.5 + 0.1 * wide:
                tall, wide = (float(edges[-1] - edges[0]) / (len(edges) - 1) for edges in (rows, cols))
                if soft and abs(tall - wide) > 0.12 * wide and wide < 5:
                    continue  # blur has shifted the lines of small cells
                size = f"{wide:.3g}" if abs(tall - wide) < 0.05 * wide else f"{wide:.3g} by {tall:.3g}"
                yield Lattice(whole(rows), whole(cols), f"{size} pixels a cell")
    if soft:  # blur may leave no line standing by itself, but the lines' beat is still there
        tall, wide = (_beat(onto + off) for onto, off in turns)
        if abs(tall - wide) < 0.05 * wide:
            yield even_lattice(walls.shape, (tall + wide) / 2)


def _beat(turns: NDArray[np.int32]) -> float:
    """The cell size that best fits the changes between wall and floor: their strongest period. 0 if none fits."""
    side = len(turns) + 1
    strength = np.fft.rfft(np.pad(turns, (1, 0))).real[3 : int(side / 2.4)]
    return side / (3 + int(np.argmax(strength >= 0.9 * strength.max()))) if len(strength) else 0


def _mend_posts(lattice: Lattice, walls: Mask) -> None:
    """Fill in each post that a wall touches. Blur can fade the tip of a thin wall, and open a way round it."""
    widths = np.diff(lattice.cols)
    if len(widths) > 2 and 3 * widths[::2].max() < widths[1::2].min():
        walls[np.ix_(middles(lattice.rows)[::2], middles(lattice.cols)[::2])] = grown(lattice.sample(walls))[::2, ::2]


def _sharpened(edges: Edges, walls: Mask) -> Edges:
    """The edges with each wall cut to the one line of pixels that has most ink. Its other lines may fade at posts."""
    fullness, edges = np.count_nonzero(walls, axis=1), edges.copy()
    for wall in range(0, len(edges), 2):
        edges[wall] += np.argmax([*fullness[edges[wall] : edges[wall + 1]], 0])
        edges[wall + 1] = edges[wall] + 1
    return edges


def _lines(turns: NDArray[np.int32], faint: float) -> Positions | None:
    """The positions at which many pixels change between wall and floor. None if one is too smeared to be a line."""
    strong = turns > faint * turns.max(initial=0)
    firsts, lasts = run_bounds(strong)
    if np.any(lasts - firsts > (3 if faint else 1)):
        return None
    weights = np.where(strong, turns, 0).astype(float)
    return np.add.reduceat(weights * np.arange(1, len(turns) + 1), firsts) / np.add.reduceat(weights, firsts)


def least(gaps: Positions) -> float:
    """The size of one cell: the mean of the smallest gaps between lines. Larger gaps span several cells."""
    return float(gaps[gaps <= max(1.4 * gaps.min(), gaps.min() + 1)].mean()) if len(gaps) else 0


def filled(lines: Positions, size: float) -> Positions | None:
    """The lines with those that are missing between them, if they are evenly spaced."""
    steps = np.concatenate([[0], np.cumsum(np.round(np.diff(lines) / size))])
    if len(lines) < 2:
        return lines
    if np.any(np.diff(steps) == 0) or (size < 4 and steps[-1] > 3 * len(lines)):
        return None
    slope, _ = np.polyfit(steps, lines, 1)
    if np.ptp(lines - slope * steps) > (1.1 if size < 3 else max(1.5, min(0.25 * size, 2 + 0.05 * size))):
        return None
    return np.interp(np.arange(steps[-1] + 1), steps, lines)


def _blocks(lines: Positions, side: int, size: float, framed: bool) -> Positions | None:
    """Edges for cells of one size. An outer wall may have any thickness, and a hairline frame is left out."""
    inner = filled(lines, size) if len(lines) else np.zeros(1)
    if inner is None:
        return None
    outer = []
    for line, end in ((inner[0], 0), (inner[-1], side)):
        cells = abs(end - line) / size
        if not framed and abs(cells - round(cells)) * size > max(1, 0.1 * size):
            return None
        outer.append(np.linspace(line, end, (round(cells) or (cells > 0.3)) + 1)[1:])
    edges = np.concatenate([outer[0][::-1], inner, outer[1]])
    return edges if len(edges) > 1 else None


def _thin(onto: Positions | None, off: Positions | None, side: int) -> Positions | None:
    """Edges for walls and corridors by turns, from the lines where walls begin and where they end."""
    if onto is None or off is None or min(len(onto), len(off)) < 2 or onto[0] >= off[-1]:
        return None
    if len(onto) != len(off) or np.any(onto < off):  # along some line, walls only begin or only end
        inner = onto[onto < off[-1]]
        thickness = least(off[np.searchsorted(off, inner)] - inner)
        onto, off = _with(onto, off[1:] - thickness), _with(off, onto[:-1] + thickness)
    if len(onto) != len(off):
        return None
    walls, corridors = off[1:] - onto[:-1], onto - off
    if min(walls.min(), corridors.min()) < 1 or np.ptp(walls) > max(1.5, 0.25 * walls.mean()):
        return None
    wall = float(walls.mean())
    corridor = least(corridors)
    # Walls of one pixel a few pixels apart are how a pixel a cell looks.
    if corridor < (2 if wall > 1.2 else 4) or abs(corridor - wall) < 1:
        return None
    ends = filled(np.concatenate([off, onto[-1:] + wall]), wall + corridor)
    if ends is None:
        return None
    begins = ends[1:] - np.interp(ends[1:], off[1:], walls)
    begins[-1] = onto[-1]
    return np.array([0, *np.column_stack([ends[:-1], begins]).ravel(), side])


def _with(lines: Positions, more: Positions) -> Positions:
    """The lines, with those of `more` that are not within a pixel or so of one of them."""
    is_new = np.searchsorted(lines, more - 1.5) == np.searchsorted(lines, more + 1.5)
    return np.sort(np.append(lines, more[is_new]))


def whole(edges: Positions) -> Edges:
    return np.floor(edges + 0.5).astype(np.intp)


def _repaints(lattice: Lattice, walls: Mask, painted: Mask | None, soft: bool) -> bool:
    """Whether the cells account for the picture, but for a pixel or so along their edges."""
    rows, cols = lattice[:2]
    if min(np.diff(rows).min(), np.diff(cols).min()) < 1:
        return False
    cells = lattice.sample(walls)
    (row_cores, row_of), (col_cores, col_of) = _cores(rows, soft), _cores(cols, soft)
    wrong = walls[row_cores].take(col_cores, axis=1) != cells.take(col_of, axis=1)[row_of]
    if painted is not None:
        wrong &= ~painted[row_cores].take(col_cores, axis=1)
    if wrong.any():
        return False
    # A wall of one pixel could hide along an edge, but not from a line through the middles of the cells.
    for pixels, grid, edges, cores, hidden in (
        (walls, cells, rows, col_cores, painted),
        (walls.T, cells.T, cols, row_cores, None if painted is None else painted.T),
    ):
        lines = pixels[middles(edges), cores[0] : cores[-1] + 1]
        extra = np.count_nonzero(np.diff(lines), axis=1) != np.count_nonzero(np.diff(grid), axis=1)
        if np.any(extra if hidden is None else extra & ~hidden[middles(edges)].any(axis=1)):
            return False
    return True


def _wiped(lattice: Lattice, walls: Mask) -> Mask | None:
    """The walls without what floats in the middle of a few large cells, such as an S. None if nothing does."""
    rows, cols = lattice[:2]
    if min(len(rows), len(cols)) < 8 or min(np.diff(rows).min(), np.diff(cols).min()) < 1 or np.diff(cols).max() < 8:
        return None
    inside = walls[rows[0] : rows[-1], cols[0] : cols[-1]].copy()
    for view, edges in ((inside, rows - rows[0]), (inside.T, cols - cols[0])):
        view[edges[:-1]] = view[edges[1:] - 1] = False
    ink = np.add.reduceat(np.add.reduceat(inside, cols[:-1] - cols[0], 1, np.int32), rows[:-1] - rows[0], 0)
    specked = np.argwhere((ink > 0) & (3 * ink < np.outer(np.diff(rows) - 2, np.diff(cols) - 2)))
    if not 0 < len(specked) <= 4:
        return None
    wiped = walls.copy()
    for row, col in specked:
        cell = wiped[rows[row] : rows[row + 1], cols[col] : cols[col + 1]]
        if min(cell.shape) < 8 or cell.all(axis=0).any() or cell.all(axis=1).any():  # a wall runs through it
            return None
        cell[:] = False
    return wiped


def _cores(edges: Edges, soft: bool) -> tuple[Edges, Edges]:
    """The pixels that are well inside a cell, and the cell of each."""
    sizes = np.diff(edges)
    cell_of = np.repeat(np.arange(len(sizes)), sizes)
    pixels = np.arange(edges[0], edges[-1])
    inset = np.minimum((sizes - 1) // 2, 2 + sizes // (4 if soft else 12))[cell_of]
    inside = (pixels - edges[cell_of] >= inset) & (edges[cell_of + 1] - pixels > inset)
    inside &= (sizes[cell_of] > 4) | (pixels == middles(edges)[cell_of])
    return pixels[inside], cell_of[inside]


def count(mask: Mask, axis: int) -> NDArray[np.int32]:
    """As numpy.count_nonzero, which is several times slower along an axis."""
    counts: NDArray[np.int32] = np.add.reduce(mask.view(np.uint8), axis=axis, dtype=np.int32)
    return counts


def run_bounds(present: Mask) -> tuple[Edges, Edges]:
    """Where each run of true values begins, and where it has ended."""
    bounds = np.flatnonzero(np.diff(present, prepend=False, append=False))
    return bounds[::2], bounds[1::2]


def grown(mask: Mask) -> Mask:
    """The mask, with every pixel that touches it."""
    wider = mask.copy()
    for view in (wider, wider.T):
        view[1:] |= view[:-1].copy(order="K")
        view[:-1] |= view[1:].copy(order="K")
    return wider
