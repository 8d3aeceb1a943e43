"""Checks an answer against the rules, never against one stored route, in three steps.

1. *Find* the final answer in a reply (`replies`, and for prose `finding`). That text is the *passage*.
2. *Read* it as a walk, a solution matrix, a list of walks, a number or the claim that there is no route (`readings`).
3. *Grade* that reading (`grading`).

The first two never look at whether an answer is right, and where they are in doubt it is `unreadable`.
"""

import re
from typing import Any

from ratmaze.check.grading import Grader, first_fault
from ratmaze.check.notations import Walk, from_table
from ratmaze.check.readings import Reader, as_table
from ratmaze.check.replies import NO_ANSWER, final_answer, pattern_of
from ratmaze.check.verdict import EXPECTATIONS, Expect, Reason, Verdict
from ratmaze.errors import MazeError, one_of, quote
from ratmaze.puzzle import Puzzle
from ratmaze.rules import LETTERS, NAMES

__all__ = ["NO_ANSWER", "Expect", "Reason", "Verdict", "check", "holds", "word_of"]


def check(
    puzzle: Puzzle, reply: Any, expect: Expect = "route", extract: str | re.Pattern[str] | None = None
) -> Verdict:
    if expect not in EXPECTATIONS:
        raise MazeError(f"expect must be {one_of([*map(repr, EXPECTATIONS)])}, not {quote(expect)}")
    reader = Reader(puzzle, expect)
    answer = final_answer(reply, reader, None if extract is None else pattern_of(extract))
    readings = reader.read(answer)
    return Grader(puzzle, expect, answer if isinstance(answer, str) else None).grade(readings)


def holds(puzzle: Puzzle, route: object) -> bool:
    """Whether a Route, or a sequence of cells, is one of the puzzle's routes."""
    table = as_table(route)
    walk = None if table is None else from_table(table)
    return walk is not None and first_fault(puzzle, walk)[0] == "ok"


def word_of(puzzle: Puzzle, directions: Any) -> str:
    """The word of one of the puzzle's routes, from its `Route.directions`."""
    names = (
        directions.split(",") if puzzle.rules.diagonals and isinstance(directions, str) and directions else directions
    )
    if not isinstance(directions, str) or not {*names} <= {*NAMES}:
        raise MazeError(f"{quote(directions)} is not spelt as a route's directions are, such as 'RDD' or 'R,SE'")
    word = "".join(map(dict(zip(NAMES, LETTERS, strict=True)).__getitem__, names))
    reason, at = first_fault(puzzle, Walk(puzzle.board.cell(puzzle.start), word))
    if reason != "ok":
        raise MazeError(
            f"{quote(directions)} is not one of the routes: {reason}" + f" at index {at}" * (at is not None)
        )
    return word
