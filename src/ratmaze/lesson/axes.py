"""Row and column numbers beside a drawn maze, since sentences and trees name cells by them."""

from itertools import count

from ratmaze.render.canvas import Canvas, Point
from ratmaze.render.colours import FAINT_INK
from ratmaze.rules import Cell

FONT = 15  # pixels


def draw_axes(canvas: Canvas, at: Point, size: int, first: Cell, shape: tuple[int, ...], gap: int) -> None:
    """Number a view of `shape` cells that begins with the cell `first`, at the point `at`, from `gap` pixels away."""
    for row in _numbered(first[0], shape[0], size, FONT * 1.2):
        canvas.text((at[0] - gap, at[1] + (row - first[0] + 0.5) * size), str(row), FONT, FAINT_INK, "end")
    for col in _numbered(first[1], shape[1], size, text_width(first[1] + shape[1] - 1) + 4):
        canvas.text((at[0] + (col - first[1] + 0.5) * size, at[1] - gap - FONT / 2), str(col), FONT, FAINT_INK)


def text_width(number: int) -> int:
    return round(len(str(number)) * FONT * 0.6)


def _numbered(first: int, cells: int, size: int, needed: float) -> range:
    """Every cell, or every 2nd, 5th, 10th and so on, so that each number has the pixels that it needs.

    >>> list(_numbered(3, 20, 4, 18))
    [5, 10, 15, 20]
    """
    strides = (digit * 10**power for power in count() for digit in (1, 2, 5))
    stride = next(stride for stride in strides if stride * size >= needed)
    return range(first + -first % stride, first + cells, stride)
