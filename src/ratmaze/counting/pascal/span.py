"""The rectangle between the ends, where the rules let a route do nothing but approach the goal."""

from typing import NamedTuple

from ratmaze.puzzle import Puzzle
from ratmaze.rules import STEPS


class Side(NamedTuple):
    moves: int  # that a route makes along it
    offset: int  # what each adds to an address
    direction: int


class Span(NamedTuple):
    """Under "fewest", a span with no route in it settles nothing: the fewest moves may take a detour."""

    down: Side
    across: Side
    diagonal: int  # the direction that gains on both sides, or -1 if the moves lack it
    may_detour: bool


def span_of(puzzle: Puzzle) -> Span | None:
    """None if some route may do other than approach the goal, or if more than walls stand in its way."""
    board, rules = puzzle.board, puzzle.rules
    if not board.plain or puzzle.several_goals:
        return None
    (top, left), (bottom, right) = board.cell(puzzle.start), board.cell(puzzle.goal)
    rows, cols = abs(bottom - top), abs(right - left)
    down, across = (1 if bottom >= top else -1), (1 if right >= left else -1)
    vertical, horizontal, diagonal = STEPS.index((down, 0)), STEPS.index((0, across)), STEPS.index((down, across))
    limit = rules.max_moves
    if rules.every_cell or (rows and vertical not in rules.moves) or (cols and horizontal not in rules.moves):
        return None
    if isinstance(limit, int) and limit < rows + cols:
        return None
    if rules.diagonals:
        if {*rules.moves} != {vertical, horizontal, diagonal} or limit == "fewest":
            return None
    elif not (rules.heading or limit in ("fewest", rows + cols, rows + cols + 1)):
        return None
    may_detour = limit == "fewest" and not rules.heading
    sides = Side(rows, down * board.stride, vertical), Side(cols, across, horizontal)
    return Span(*sides, diagonal if rules.diagonals else -1, may_detour)
