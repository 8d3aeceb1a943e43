"""Generate and test: make each route of the same grid without its walls, and only then look at the walls.

A wall on the first move spoils every candidate that begins with it, and each is still made and tested.
"""

from collections.abc import Iterator

from ratmaze.textbook.backtracking import backtracking
from ratmaze.textbook.course import Course, CourseWithoutWalls
from ratmaze.textbook.steps import Step, Why


def naive(course: Course) -> Iterator[Step]:
    candidate: list[Step] = []  # the step that entered each of its cells
    for step in backtracking(CourseWithoutWalls(course)):
        if step.kind == "enter":
            candidate[step.depth :] = [step]
        if step.kind == "found":
            yield from _test(course, candidate, found=step)
        else:
            yield step


def _test(course: Course, candidate: list[Step], found: Step) -> Iterator[Step]:
    """Walk a finished candidate from the start, as far as its first wall."""
    for step in candidate:
        why: Why | None
        if step.move is None:
            why = None if course.is_open(step.cell) else "wall"
        else:
            why = course.wall_in_the_way(candidate[step.depth - 1].cell, step.move, step.cell)
        if why:
            yield step._replace(kind="reject", why=why)
            return
        yield step._replace(kind="test")
    if course.cells_due in (None, len(candidate)):
        yield found
    else:
        yield Step("reject", found.cell, found.depth, why="cells left")
