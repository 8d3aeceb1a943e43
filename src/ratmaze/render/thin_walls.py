"""Thin walls on a canvas."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratmaze.render.canvas import Canvas
from ratmaze.render.colours import ONE_WAY, Colour
from ratmaze.render.sides import BACK, CLOSED, ONWARD, Sides

POINTED = 6  # the least room, in pixels, at which an arrowhead can be made out
_ARROWHEAD = np.array([(-0.6, -1), (0.6, 0), (-0.6, 1)])  # pointing right


def wall_width(size: int) -> int:
    """In pixels, between rooms of that size. Past 1 it is even, so that it lies equally in both rooms."""
    return max(1, 2 * ((size + 14) // 28))


def draw_sides(canvas: Canvas, corner: tuple[int, int], size: int, sides: Sides, colour: Colour) -> None:
    """A line on each closed side. One that can be crossed one way has a finer line, and an arrowhead that way."""
    width = wall_width(size)
    if any(mask.any() for mask in sides.one_way()):
        canvas.grid_lines(corner, size, *sides.one_way(), 1, ONE_WAY)
        if size >= POINTED:
            _draw_arrowheads(canvas, corner, size, sides)
    canvas.grid_lines(corner, size, sides.upright == CLOSED, sides.level == CLOSED, width, colour)


def _draw_arrowheads(canvas: Canvas, corner: tuple[int, int], size: int, sides: Sides) -> None:
    for places, shape in arrowheads(sides):
        pixels = (places * size + corner).astype(np.int64)
        canvas.stamps(pixels, shape * max(2, size * 0.16) + 0.5, max(1, size * 0.06), ONE_WAY)


def arrowheads(sides: Sides) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """For each direction: the middles of the one-way sides that go that way, in rooms, and the points of a head."""
    for ways, middle, onward in (sides.upright, (0, 0.5), _ARROWHEAD), (sides.level, (0.5, 0), _ARROWHEAD[:, ::-1]):
        for way, shape in (ONWARD, onward), (BACK, -onward):
            yield np.argwhere(ways == way)[:, ::-1] + middle, shape
