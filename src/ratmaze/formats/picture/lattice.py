"""Where the cells of a maze are among the pixels of its picture, and what a reader makes of them."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ratmaze.errors import MazeError
from ratmaze.formats.picture.pixels import Box, Colours, Edges, Mask, shade, typical
from ratmaze.rules import Cell

Positions: TypeAlias = NDArray[np.float64]


class Lattice(NamedTuple):
    """Row r of the maze spans the pixels from rows[r] to rows[r + 1]."""

    rows: Edges
    cols: Edges
    thin: bool = False  # its cells are thin walls and wider rooms by turns

    @property
    def box(self) -> Box:
        return np.s_[self.rows[0] : self.rows[-1], self.cols[0] : self.cols[-1]]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows) - 1, len(self.cols) - 1

    @property
    def sizes(self) -> tuple[float, float]:
        """The mean height and width of a cell."""
        tall, wide = (float(edges[-1] - edges[0]) / (len(edges) - 1) for edges in (self.rows, self.cols))
        return tall, wide

    @property
    def pitch(self) -> float:
        """The pixels from one cell to the next, or from one room to the next if the walls are thin."""
        return max(self.sizes) * (1 + self.thin)

    def part(self, cells: Box) -> "Lattice":
        rows, cols = cells
        return Lattice(self.rows[rows.start : rows.stop + 1], self.cols[cols.start : cols.stop + 1], self.thin)


class Tracing(NamedTuple):
    """The maze that is traced from a picture, once it has been checked against the pixels."""

    lattice: Lattice
    grid: Mask  # True is open. Thin walls and their posts are cells here too.
    walls: Colours  # each colour that a wall has, the commonest first
    floor: Colours  # the commonest colour of the floor
    odd: tuple[Cell, ...] = ()  # the few cells that hold a letter, or a grey of their own
    notes: tuple[str, ...] = ()
    is_freehand: bool = False  # no lattice was found, and the pixels stand in for one
    doubt: MazeError | None = None  # what to ask, unless the user has said which colour is the wall

    @property
    def wall_name(self) -> str:
        return "light" if shade(self.walls[:, 0]) > shade(self.floor) else "dark"

    def part(self, cells: Box) -> "Tracing":
        rows, cols = cells
        odd = [(row, col) for row, col in self.odd if rows.start <= row < rows.stop and cols.start <= col < cols.stop]
        moved = tuple((row - rows.start, col - cols.start) for row, col in odd)
        return self._replace(lattice=self.lattice.part(cells), grid=self.grid[cells], odd=moved)


class Unfit(Exception):
    """A proposal does not account for the picture."""


def require(holds: object, objection: str = "") -> None:
    """Decline the proposal in hand unless this holds. The user sees the `objection` if no other proposal fits."""
    if not holds:
        raise Unfit(objection)


def middles(edges: Edges) -> Edges:
    return (edges[:-1] + edges[1:] - 1) // 2


def room_edges(edges: Edges) -> Edges:
    """From the edges of walls and corridors to those of rooms, which run along the middle of each wall."""
    return (edges[::2] + edges[1::2]) // 2


def whole(edges: ArrayLike) -> Edges:
    return np.floor(np.add(edges, 0.5)).astype(np.intp)


def even_lattice(box: Box, size: float) -> Lattice:
    """As many whole cells as come nearest to this size."""
    rows, cols = (whole(np.linspace(a.start, a.stop, max(1, round((a.stop - a.start) / size)) + 1)) for a in box)
    return Lattice(rows, cols)


def cell_at(edges: Edges, positions: ArrayLike) -> Edges:
    """The cell that holds each pixel. A pixel outside the lattice counts for the nearest cell."""
    return np.searchsorted(edges[1:-1], np.add(positions, 0.5), "right")


def at_middles(pixels: Colours, lattice: Lattice) -> Colours:
    """The pixel in the middle of each cell."""
    if lattice.sizes == (1, 1):
        return pixels[:, *lattice.box]
    return pixels[:, middles(lattice.rows)].take(middles(lattice.cols), axis=2)


class Cores(NamedTuple):
    """Along one axis, the first and last pixel of each cell that are clear of blur and of the lines between cells."""

    firsts: Edges
    lasts: Edges

    @classmethod
    def of(cls, edges: Positions | Edges, line: float = 0) -> "Cores":
        """`line` is the width of any line that is drawn along each edge."""
        inside = np.diff(edges) - line
        inset = line / 2 + np.minimum(inside / 2, np.maximum(1.9, 0.17 * inside))
        return cls((edges[:-1] + inset).astype(np.intp), (edges[1:] - inset).astype(np.intp))

    def spread(self, most: int) -> Edges:
        """For each cell, up to so many pixels, from one end of its core to the other."""
        steps = np.linspace(0, 1, min(most, int(np.median(self.lasts - self.firsts)) + 1 | 1))
        return whole(self.firsts[:, None] + (self.lasts - self.firsts)[:, None] * steps)


def cell_colours(pixels: Colours, rows: Cores, cols: Cores) -> Colours:
    """The colour of each cell. It is taken round the rim of the core, which a letter, a dot or a route leaves bare."""
    down, across = rows.spread(5), cols.spread(5)
    samples = pixels[:, down.ravel()].take(across.ravel(), axis=2).reshape(len(pixels), *down.shape, *across.shape)
    rim = np.ones((down.shape[1], across.shape[1]), bool)
    rim[1:-1, 1:-1] = False
    return typical(samples.swapaxes(2, 3)[..., rim])
