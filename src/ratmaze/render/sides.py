"""The sides of a maze's rooms: what every drawing with thin walls is made from."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratmaze.render.scene import Scene
from ratmaze.rooms import Mask, has_openings, open_beyond
from ratmaze.rules import NAMES, SE, Cell

# The ways in which a side can be crossed. Onward is right or down, and back is left or up.
CLOSED, ONWARD, BACK, OPEN = range(4)


class Sides(NamedTuple):
    """How each side can be crossed, those of the outer wall included.

    >>> grid, left = np.ones((1, 3), bool), np.array([[True, False, True]])
    >>> sides = sides_of(Scene(grid, {"L": left}, (0, 0), [(0, 2)]))
    >>> sides.upright.tolist() == [[CLOSED, ONWARD, OPEN, CLOSED]]
    True
    """

    upright: NDArray[np.uint8]  # (rows, cols + 1): to the left of each room, and to the right of the last
    level: NDArray[np.uint8]  # (rows + 1, cols): above each room, and below the last

    @classmethod
    def of(cls, grid: Mask, exits: Mapping[str, Mask]) -> "Sides":
        openings = has_openings(exits)
        down, up = (exits[move].T if move in exits else None for move in "DU")
        level = np.ascontiguousarray(_upright_sides(grid.T, down, up, openings).T)
        return cls(_upright_sides(grid, exits.get("R"), exits.get("L"), openings), level)

    def window(self, corner: Cell, shape: tuple[int, ...]) -> "Sides":
        """The sides of just a rectangle of rooms."""
        (top, left), (rows, cols) = corner, shape
        return Sides(
            self.upright[top : top + rows, left : left + cols + 1], self.level[top : top + rows + 1, left : left + cols]
        )

    def one_way(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Which upright sides, and which level ones, can be crossed in only one direction."""
        return (self.upright == ONWARD) | (self.upright == BACK), (self.level == ONWARD) | (self.level == BACK)


def sides_of(scene: Scene) -> Sides | None:
    """None for a maze of blocks."""
    return Sides.of(scene.grid, scene.exits) if scene.exits else None


def closed_diagonals(grid: Mask, exits: Mapping[str, Mask]) -> list[str]:
    """The diagonal moves that are closed somewhere between two open cells. No side of a room can show that."""
    return [move for move in NAMES[SE:] if move in exits and np.any(grid & open_beyond(grid, move) & ~exits[move])]


def _upright_sides(grid: Mask, onward: Mask | None, back: Mask | None, openings: bool) -> NDArray[np.uint8]:
    """With no mask a move is free, but has no opening in the outer wall."""
    ways = np.zeros((grid.shape[0], grid.shape[1] + 1), np.uint8)
    between_open = grid[:, :-1] & grid[:, 1:]
    ways[:, 1:-1] = between_open if onward is None else between_open & onward[:, :-1]
    ways[:, 1:-1] += np.uint8(BACK) * (between_open if back is None else between_open & back[:, 1:])
    for mask, edge in (back, 0), (onward, -1):
        if openings and mask is not None:
            ways[:, edge] = OPEN * (grid[:, edge] & mask[:, edge])
    return ways


def arms(upright: NDArray[np.bool_], level: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """For each corner between rooms, a mask of the directions in which one of these sides leaves it.

    >>> arms(np.array([[True, False]]), np.array([[True], [False]])).tolist()  # right is 1, down 2, left 4 and up 8
    [[3, 4], [8, 0]]
    """
    tall, wide = np.pad(upright.view(np.uint8), ((1, 1), (0, 0))), np.pad(level.view(np.uint8), ((0, 0), (1, 1)))
    return np.asarray(wide[:, 1:] | tall[1:] << 1 | wide[:, :-1] << 2 | tall[:-1] << 3, np.uint8)
