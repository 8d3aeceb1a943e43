"""Several goals. The routes to each are a set of their own, in which the other goals are out of bounds."""

from collections.abc import Iterator

from ratmaze.counting.budget import Budget
from ratmaze.counting.shortcuts import search_limit
from ratmaze.puzzle import Puzzle
from ratmaze.search.distances import FAR, lengths_from


def parts(puzzle: Puzzle, budget: Budget, passes: int = 1) -> Iterator[Puzzle]:
    """Puzzles that a diagram can serve, and that share out this one's routes. `passes` is for the report of progress.

    Where no route can come back to a cell, one diagram serves all goals. A sweep across the maze serves only one.
    """
    if not needs_parts(puzzle):
        yield puzzle
        return
    board = puzzle.board
    used = budget.used
    budget.exits(puzzle)
    budget.take(11 * len(board.cells))  # the lengths with their queue, and then a part's own board
    lengths = lengths_from(board, puzzle.rules, puzzle.start, limit=search_limit(puzzle.rules))
    goals = [goal for goal in puzzle.goals if lengths[goal] != FAR]
    allowed = board.cells.astype(bool)
    allowed[list(puzzle.goals)] = False
    budget.parts = passes * len(goals)
    held = budget.used
    for goal in goals:
        allowed[goal] = True
        part = puzzle.kept_to(board.inner(allowed)).toward(goal)
        allowed[goal] = False
        budget.stint = 0.0, 1.0
        yield part
        budget.part += 1
        budget.used = held
    budget.used = used


def needs_parts(puzzle: Puzzle) -> bool:
    rules = puzzle.rules
    if not puzzle.several_goals:
        return False
    if not puzzle.ends_open or rules.every_cell:  # there is no route: a tour would have to pass another goal
        return False
    return not (rules.heading or rules.max_moves == "fewest")
