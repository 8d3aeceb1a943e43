"""Which of a picture's two tones is the wall. The maze's structure decides, and "dark is wall" only breaks a tie."""

from typing import NamedTuple

import numpy as np

from ratmaze.formats.picture import shapes
from ratmaze.formats.picture.lattice import Lattice
from ratmaze.formats.picture.margins import Strips, wall_rows
from ratmaze.formats.picture.palette import DARK, LIGHT, OTHER, Labels, Tones
from ratmaze.formats.picture.pixels import COLOURED, Edges, Mask, chroma, length, runs
from ratmaze.rooms import has_posts

PASTEL = 90  # a light colour that is no further from grey than this is a floor's, by custom
SURE = 2  # the lead in votes that settles a grid with no outer wall


class Side(NamedTuple):
    """The grid that results if this tone is the wall."""

    wall: int
    grid: Mask
    extra: Edges  # rows of wall that were added from the strips round it
    beside_floor: Mask  # whether each strip is of the other tone

    @classmethod
    def of(cls, wall: int, labels: Labels, strips: Strips, lattice: Lattice) -> "Side":
        grid, extra = labels != wall, wall_rows(strips, wall, lattice)
        # A row that is all wall but for a gap may be the outer wall itself, and more wall would only seal its gap.
        is_outer = np.array([[0 < row.mean() < 0.25 for row in view[[0, -1]]] for view in (grid, grid.T)])
        for less in (0 * extra, extra * ~is_outer) if extra.any() and (is_outer.any() or not grid[0].any()) else ():
            if has_posts(padded := np.pad(grid, less)) and shapes.is_walled(padded):
                extra = less
                break
        return cls(wall, np.pad(grid, extra) if extra.any() else grid, extra, strips.tones == 1 - wall)

    @property
    def maze(self) -> Mask:
        return self.grid[shapes.innermost(self.grid)]

    @property
    def cohesion(self) -> float:
        """Of the floor, with a row from each strip that may be floor."""
        return shapes.cohesion(np.pad(self.grid, self.beside_floor.astype(int), constant_values=True))


def choose(dark: Side, light: Side, tones: Tones) -> tuple[Side, bool]:
    """The likelier side, and whether it is sure."""
    side, is_sure = _likelier(dark, light, tones)
    return side, is_sure and not _rings_a_maze(side.maze)


def _rings_a_maze(grid: Mask) -> bool:
    """Whether the floor looks like the walls of another maze, and the outer wall like that maze's margin."""
    for _ in range(2):  # down and across, keep what lies between the unbroken lines of wall
        grid = grid[max(runs(np.any(grid, axis=1)), key=length, default=slice(None))].T
    inner = ~grid
    return shapes.is_enclosed(inner) and has_posts(inner) and (not shapes.gap_count(inner) or shapes.cohesion(grid) < 1)


def _likelier(dark: Side, light: Side, tones: Tones) -> tuple[Side, bool]:
    enclosed = [side for side in (dark, light) if shapes.is_enclosed(side.maze)]
    with_posts = [side for side in enclosed if has_posts(side.maze)]
    if len(enclosed) == 1 and with_posts and with_posts[0] is dark:  # the usual case, which needs no search
        return dark, True
    if mazes := [side for side in with_posts if shapes.cohesion(side.maze) > 0.8]:
        return max(mazes, key=_rank), True
    votes = _votes_for_dark(dark, light, tones)
    votes += sum(3 if side is dark else -3 for side in enclosed if not side.extra.any())
    votes += sum(side is dark and bool(side.extra.any()) for side in enclosed)
    custom = int(chroma(tones.dark[:, 0]) <= COLOURED) + int(chroma(tones.light[:, 0]) <= PASTEL)
    return dark if votes + custom >= 0 else light, votes + custom <= -SURE or (votes >= 0 and votes + custom >= SURE)


def _rank(side: Side) -> tuple[int, ...]:
    """Where each tone rings the other, the inner ring is the outer wall and the other is a margin.

    But a ring with one gap is a corridor with one wall across it.
    """
    maze = side.maze
    return shapes.cohesion(maze) == 1, shapes.gap_count(maze) != 1, -maze.size


def _votes_for_dark(dark: Side, light: Side, tones: Tones) -> int:
    """Floor hangs together, is the commoner, and holds the corners where nothing is marked."""
    labels = tones.of_cells
    together = dark.cohesion - light.cohesion
    light_share = np.count_nonzero(labels == LIGHT) / (np.count_nonzero(labels != OTHER) or 1)
    corners = {labels[0, 0], labels[-1, -1]}
    return (
        int(np.clip(together / 0.18, -3, 3))
        + int(np.digitize(light_share, [0.25, 0.4, 0.6, 0.75]) - 2)
        + int(corners == {LIGHT})
        - int(corners == {DARK})
    )
