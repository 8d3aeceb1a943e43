"""Counting without walking: the routes from a cell are those from the cells that it can move to, added up.

That holds only where no move can lead back, so that the cells can be taken from the goal's side to the start's.
"""

from ratmaze.rules import Cell
from ratmaze.textbook.course import Course, neighbour


def ways(course: Course, cells: list[Cell], goals: set[Cell], heading: Cell) -> dict[Cell, int]:
    """The number of routes to a goal from each of the open `cells`. Every move gains ground along `heading`."""
    counts: dict[Cell, int] = {}
    for cell in sorted(cells, key=lambda cell: cell[0] * heading[0] + cell[1] * heading[1], reverse=True):
        onward = [neighbour(cell, move) for move in course.moves if not course.obstacle(cell, move, 0)]
        counts[cell] = 1 if cell in goals else sum(counts[after] for after in onward)
    return counts
