"""Finding routes. Each function here picks an engine from the rules and the board, and answers in words."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ratmaze.puzzle import Puzzle
from ratmaze.search.cheapest import Cheapest
from ratmaze.search.distances import FAR, lengths_to
from ratmaze.search.hadlock import Hadlock
from ratmaze.search.jumps import Jumps
from ratmaze.search.limited import cheapest_within
from ratmaze.search.lister import Lister
from ratmaze.search.right_down import first_right_down
from ratmaze.search.spelling import straight_line
from ratmaze.search.tours import Tours, cheapest_tour

# Masks of directions.
RIGHT_DOWN, FOUR, EIGHT = 0b11, 0b1111, 0b11111111


def listing(puzzle: Puzzle) -> Iterator[str]:
    """Every route, in order."""
    rules = puzzle.rules
    if not puzzle.ends_open or (rules.every_cell and not _tour_fits(puzzle)):
        return iter(())
    if puzzle.start == puzzle.goal:
        return iter([""])
    return Tours(puzzle) if rules.every_cell else Lister(puzzle)


def first(puzzle: Puzzle) -> str | None:
    rules = puzzle.rules
    if rules.mask != RIGHT_DOWN or rules.every_cell:
        return next(listing(puzzle), None)
    word = first_right_down(puzzle) if puzzle.ends_open else None
    return word if word is not None and _fits(len(word), puzzle) else None


def shortest(puzzle: Puzzle) -> str | None:
    rules, weighted = puzzle.rules, puzzle.board.costs is not None
    if puzzle.start == puzzle.goal or (rules.same_cost and not weighted):
        return first(puzzle)
    if not puzzle.ends_open:
        return None
    if rules.every_cell:
        if len({rules.move_costs[move] for move in rules.moves}) == 1:
            return first(puzzle)
        return cheapest_tour(puzzle) if _tour_fits(puzzle) else None
    word = _cheapest(puzzle)
    if word is None or rules.max_moves is None or (rules.max_moves != "fewest" and len(word) <= rules.max_moves):
        return word
    least = fewest(puzzle) if weighted or rules.diagonals else len(word)
    assert least is not None
    limit = least if rules.max_moves == "fewest" else rules.max_moves
    if least > limit:
        return None
    return word if len(word) <= limit else cheapest_within(puzzle, limit)


def fewest(puzzle: Puzzle) -> int | None:
    """The least length of a route under the moves and corners alone."""
    if not puzzle.ends_open:
        return None
    board, rules = puzzle.board, puzzle.rules
    if rules.mask == RIGHT_DOWN:
        word = first_right_down(puzzle)
    elif rules.mask == FOUR:
        word = _pooled(Hadlock, puzzle)
    elif rules.mask == EIGHT:
        word = _pooled(Jumps, puzzle.under(replace(rules, diagonal_cost=1.0)), rules.corners)
    else:
        length = int(lengths_to(board, rules, puzzle.goal, until=puzzle.start)[puzzle.start])
        return None if length == FAR else length
    return None if word is None else len(word)


def exists(puzzle: Puzzle) -> bool:
    least = fewest(puzzle)
    if least is None or not _fits(least, puzzle):
        return False
    return not puzzle.rules.every_cell or first(puzzle) is not None


def why_none(puzzle: Puzzle) -> str | None:
    board, rules = puzzle.board, puzzle.rules
    for name, spot in (("start", puzzle.start), ("goal", puzzle.goal)):
        if not board.cells[spot]:
            return f"the {name} {board.cell(spot)} is a wall"
    least = fewest(puzzle)
    if least is None:
        return f"the goal is cut off from the start under the moves {rules.name}"
    if rules.every_cell and not _fits(board.open_count - 1, puzzle):
        return f"the limit of {rules.max_moves} moves is below the {board.open_count - 1} that visit every cell"
    if not _fits(least, puzzle):
        return f"the limit of {rules.max_moves} moves is below the least length, {least}"
    if rules.every_cell and first(puzzle) is None:
        return "no route passes through every open cell"
    return None


def _fits(length: int, puzzle: Puzzle) -> bool:
    return not isinstance(puzzle.rules.max_moves, int) or length <= puzzle.rules.max_moves


def _tour_fits(puzzle: Puzzle) -> bool:
    length = puzzle.board.open_count - 1
    return _fits(length, puzzle) and (length == 0) == (puzzle.start == puzzle.goal)


def _cheapest(puzzle: Puzzle) -> str | None:
    """A cheapest route between open ends, of any length."""
    board, rules = puzzle.board, puzzle.rules
    # Two straight moves can stand in for a diagonal that passes no wall; and none is legal without a 2x2 room.
    diagonals = rules.diagonals and not (
        rules.corners == "never"
        and rules.mask & FOUR == FOUR
        and board.costs is None
        and (rules.diagonal_cost >= 2 or not _has_room(puzzle))
    )
    if not diagonals or rules.diagonal_cost >= 1:
        word = straight_line(puzzle, diagonals and rules.diagonal_cost <= 2)
        if word is not None:
            return word
    if board.costs is None:
        if not diagonals and rules.mask & FOUR == FOUR:
            return _pooled(Hadlock, puzzle)
        if rules.mask == EIGHT and 1 <= rules.diagonal_cost <= 2:
            return _pooled(Jumps, puzzle, rules.corners)
    return _pooled(Cheapest, puzzle)


def _has_room(puzzle: Puzzle) -> bool:
    kept = puzzle.board.kept
    if "has room" not in kept:
        kept["has room"] = puzzle.board.exits("never").max() > FOUR
    return kept["has room"]


def _pooled(engine: Any, puzzle: Puzzle, variant: str = "") -> str | None:
    """Search in a workspace that no other thread is using. One that is interrupted is never used again."""
    spares = puzzle.board.kept.setdefault((engine, variant), [])
    try:
        workspace = spares.pop()
    except IndexError:
        workspace = engine(puzzle)
    word = workspace.search(puzzle)
    spares.append(workspace)
    return word
