"""Where each maze goes. It depends on the mazes and their tasks alone, so a sheet and its key are laid out alike.

Lengths are in points, from the top left of the space below a page's heading. A *slot* is one maze's share of that:

    3  Move only right or down.     its number and task, in as many lines as the longest task takes
    +---------------+
    |               |               the maze, with square cells
    +---------------+
    6 moves: DRDDRR                 a line for the answer
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth

from ratmaze.errors import MazeError
from ratmaze.worksheet.exercise import Exercise
from ratmaze.worksheet.fonts import BOLD, PLAIN

PENCIL = 4 * mm  # the least cell through which a route is easily drawn
LARGEST_CELL = 30 * mm
GUTTER = 7 * mm
_USUAL = (6, 4, 2, 1)  # mazes a page
_SPACING = 1.25  # from one line to the next, in font sizes


class Layout(NamedTuple):
    per_page: int
    columns: int
    width: float  # of a slot
    height: float
    font_size: float
    indent: float  # of a task, past its number
    tasks: dict[str, list[str]]  # the lines of each
    task_lines: int  # the most that any has

    @property
    def leading(self) -> float:
        return _SPACING * self.font_size

    @property
    def above(self) -> float:
        """The height of a slot's number and task."""
        return (self.task_lines + 0.5) * self.leading

    def corner(self, index: int) -> tuple[float, float]:
        """The top left of a maze's slot."""
        row, column = divmod(index % self.per_page, self.columns)
        return column * (self.width + GUTTER), row * (self.height + GUTTER)

    def cell_size(self, shape: tuple[int, ...]) -> float:
        return min(self.width / shape[1], (self.height - self.above - 1.5 * self.leading) / shape[0])


def laid_out(exercises: Sequence[Exercise], width: float, height: float, per_page: int | None) -> Layout:
    """The layout with the largest cells. With no `per_page`, the fullest page that leaves room for a pencil."""
    shapes = {exercise.scene.grid.shape for exercise in exercises if exercise.scene}
    tasks = {exercise.task for exercise in exercises}

    def smallest_cell(layout: Layout) -> float:
        return min(map(layout.cell_size, shapes))

    for count in [per_page] if per_page else [min(count, len(exercises)) for count in _USUAL]:
        best = max(_layouts(count, width, height, tasks, len(exercises)), key=smallest_cell)
        if smallest_cell(best) >= PENCIL:
            break
    if smallest_cell(best) <= 0:
        raise MazeError("with so many to a page, the rules leave no room for the mazes", {"per_page": ...})
    return best


def _layouts(per_page: int, width: float, height: float, tasks: set[str], last_number: int) -> Iterator[Layout]:
    """One for each number of columns."""
    font_size = 10 if per_page <= 6 else 8 if per_page <= 20 else 6.5
    indent = stringWidth(f"{last_number}  ", BOLD, font_size * 1.2) if last_number > 1 else 0
    for columns in range(1, per_page + 1):
        rows = math.ceil(per_page / columns)
        slot = (width + GUTTER) / columns - GUTTER, (height + GUTTER) / rows - GUTTER
        lines = {task: simpleSplit(task, PLAIN, font_size, slot[0] - indent) for task in tasks}
        yield Layout(per_page, columns, *slot, font_size, indent, lines, max(1, *map(len, lines.values())))
