"""Backtracking that remembers its dead ends, and so finds the same first route without entering a cell twice.

Under a limit on moves, a cell is a dead end only for a rat with no more moves in hand than the one that left it.
"""

from collections.abc import Iterator

from ratmaze.rules import Cell
from ratmaze.textbook.backtracking import backtracking
from ratmaze.textbook.course import Course
from ratmaze.textbook.steps import Step


def memo(course: Course) -> Iterator[Step]:
    """Right up to the first route only: after it, a cell may be left for other reasons than a dead end."""
    dead_ends: dict[Cell, int] = {}  # with the depth at which each was given up

    def is_dead_end(cell: Cell, depth: int) -> bool:
        return cell in dead_ends and (course.max_moves is None or depth >= dead_ends[cell])

    for step in backtracking(course, is_dead_end):
        if step.kind == "back":
            dead_ends[step.cell] = step.depth
        yield step
