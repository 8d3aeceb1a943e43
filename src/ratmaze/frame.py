"""Where a maze lies in the world: from metres to cells and back.

>>> frame = Frame((4, 6), 0.5, (-1, 0, 0))
>>> frame.cell(0.1, 0.1), frame.position([(3, 2), (0, 0)]).tolist()
((3, 2), [[0.25, 0.25], [-0.75, 1.75]])
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ratmaze.errors import MazeError, quote, whole_number
from ratmaze.rules import Cell

_ROUNDING = 1e-9  # of a cell. Without it 0.15 m would fall just short of three cells of 0.05 m.


@dataclass(frozen=True)
class Frame:
    """The place of a grid of that `shape`, as ROS gives it. Immutable and picklable.

    `resolution` is the side of a cell, in metres. `origin` is x, y and yaw: the position of the grid's bottom-left
    corner, and the angle in radians by which the grid is turned anticlockwise about it. With no yaw, x grows with the
    column, and y grows upwards, against the row.
    """

    __module__ = "ratmaze"  # the name that pickles hold

    shape: tuple[int, int]
    resolution: float
    origin: tuple[float, float, float] = (0.0, 0.0, 0.0)

    def __post_init__(self) -> None:
        _finite(self.shape, 2, "a frame's shape must be (rows, cols)")
        shape = tuple(whole_number("each side of a frame's shape", side, 1) for side in self.shape)
        if not _is_finite(self.resolution) or not 1e-100 <= float(self.resolution) <= 1e100:
            raise MazeError(f"resolution must be a positive number of metres, not {quote(self.resolution)}")
        origin = _finite(self.origin, 3, "origin must be three numbers, x, y and yaw")
        vars(self).update(shape=shape, resolution=float(self.resolution), origin=origin)

    def cell(self, x: float, y: float) -> Cell:
        """The (row, col) that holds a position, which must be on the map. A cell has its lower and left edges."""
        x, y = _finite((x, y), 2, "a position must be two numbers, x and y")
        (rows, cols), (left, bottom, yaw) = self.shape, self.origin
        cos, sin = math.cos(yaw) / self.resolution, math.sin(yaw) / self.resolution
        across = (x - left) * cos + (y - bottom) * sin + _ROUNDING
        up = (y - bottom) * cos - (x - left) * sin + _ROUNDING
        if not (0 <= across < cols and 0 <= up < rows):
            (x_from, y_from), (x_to, y_to) = self._placed(np.array([0, cols]), np.array([0, rows]))
            corners = f"({x_from:g} m, {y_from:g} m) to ({x_to:g} m, {y_to:g} m)"
            raise MazeError(f"the position ({x:g} m, {y:g} m) is outside the map, which runs from {corners}")
        return rows - 1 - int(up), int(across)

    def position(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The x and y of the centre of each cell: an (n, 2) array for a route or n cells, and a pair for one."""
        try:
            pairs = np.asarray(cells, float)
        except (TypeError, ValueError, OverflowError):
            pairs = np.zeros(())
        if pairs.shape == (0,):
            pairs = pairs.reshape(0, 2)
        if pairs.shape[-1:] != (2,):
            raise MazeError(f"cells must be a (row, col) or a list of them, not {quote(cells)}")
        return self._placed(pairs[..., 1] + 0.5, self.shape[0] - 0.5 - pairs[..., 0])

    def _placed(self, across: NDArray[Any], up: NDArray[Any]) -> NDArray[np.float64]:
        """The positions of points that are so many cells from the bottom-left corner."""
        left, bottom, yaw = self.origin
        cos, sin = math.cos(yaw) * self.resolution, math.sin(yaw) * self.resolution
        return np.stack([left + across * cos - up * sin, bottom + across * sin + up * cos], axis=-1)

    def __reduce__(self) -> tuple[Any, ...]:
        return Frame, (self.shape, self.resolution, self.origin)


def _is_finite(value: Any) -> bool:
    try:
        return not isinstance(value, bool) and math.isfinite(value)
    except (TypeError, OverflowError):
        return False


def _finite(values: Any, count: int, demand: str) -> tuple[float, ...]:
    is_listed = isinstance(values, list | tuple) or getattr(values, "ndim", None) == 1
    if not is_listed or len(values) != count or not all(map(_is_finite, values)):
        raise MazeError(f"{demand}, not {quote(values)}")
    return tuple(map(float, values))
