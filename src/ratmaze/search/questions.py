"""Each question about single routes, reduced by its rules to a job for one engine."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

import cython

from ratmaze.errors import TooLargeError
from ratmaze.rules import EIGHT, FOUR, RIGHT_DOWN, make_rules
from ratmaze.search.constrained import cheapest_constrained
from ratmaze.search.distances import FAR, lengths_to
from ratmaze.search.engines import cheapest
from ratmaze.search.limited import cheapest_within
from ratmaze.search.lister import Lister
from ratmaze.search.lookout import an_end_is_walled_in
from ratmaze.search.right_down import first_right_down
from ratmaze.search.tours import Tours, cheapest_tour

if cython.compiled:  # it has no loop, but a small maze takes no longer to solve than Python takes to get through it
    from cython.cimports.ratmaze.puzzle import Puzzle
else:
    from ratmaze.puzzle import Puzzle

MOST_SORTED_TOURS = 1_000_000


def listing(puzzle: Puzzle, max_steps: int | None = None) -> Iterator[str]:
    """Every route, in order. `max_steps` replaces the usual limit on the search for one through every cell."""
    rules = puzzle.rules
    if not puzzle.ends_open or an_end_is_walled_in(puzzle) or (rules.every_cell and not _tour_fits(puzzle)):
        return iter(())
    if puzzle.start == puzzle.goal:
        return iter([""])
    return Tours(puzzle, max_steps) if rules.every_cell else Lister(puzzle)


def first(puzzle: Puzzle) -> str | None:
    rules = puzzle.rules
    if not _is_classic(puzzle) or rules.every_cell:
        return next(listing(puzzle), None)
    word = first_right_down(puzzle) if puzzle.ends_open else None
    return word if word is not None and _fits(len(word), puzzle) else None


def shortest(
    puzzle: Puzzle, landmarks: Any = None, skips: cython.bint = False, unlocked: cython.bint = False
) -> str | None:
    """All but the puzzle are for a router: see `cheapest`."""
    rules = puzzle.rules
    if puzzle.start == puzzle.goal or _all_cost_the_same(puzzle):
        return first(puzzle)
    if not puzzle.ends_open:
        return None
    if rules.every_cell:
        if rules.moves_cost_alike:  # and all enter the same cells
            return first(puzzle)
        return cheapest_tour(puzzle) if _tour_fits(puzzle) else None
    if not rules.turn_cost:
        word = cheapest(puzzle, None, landmarks, skips, unlocked)
    else:
        word = None if an_end_is_walled_in(puzzle) else cheapest_constrained(puzzle, None)
    if word is None or rules.max_moves is None or (rules.max_moves != "fewest" and len(word) <= rules.max_moves):
        return word
    least = fewest(puzzle) if puzzle.board.costs is not None or rules.diagonals or rules.turn_cost else len(word)
    assert least is not None
    limit = least if rules.max_moves == "fewest" else rules.max_moves
    if least > limit:
        return None
    if len(word) <= limit:
        return word
    return cheapest_constrained(puzzle, limit) if rules.turn_cost else cheapest_within(puzzle, limit)


def by_cost(puzzle: Puzzle) -> Iterator[str]:
    """Every route, from the cheapest up. The first is that of `shortest`."""
    rules = puzzle.rules
    if puzzle.start == puzzle.goal or _all_cost_the_same(puzzle) or (rules.every_cell and rules.moves_cost_alike):
        yield from listing(puzzle)
    elif (word := shortest(puzzle)) is not None and rules.every_cell:
        yield word
        yield from _other_tours_by_cost(puzzle, word)
    elif word is not None:
        from ratmaze.search.yen import from_the_cheapest

        yield from from_the_cheapest(puzzle, word, move_limit(puzzle))


def _other_tours_by_cost(puzzle: Puzzle, cheapest: str) -> list[str]:
    """To find even the next cheapest is NP-hard, so all are listed and sorted."""
    words = list(islice(listing(puzzle), MOST_SORTED_TOURS + 1))
    if len(words) > MOST_SORTED_TOURS:
        raise TooLargeError(f"over {MOST_SORTED_TOURS:,} routes pass through every cell, too many to sort by cost")
    words.remove(cheapest)
    return sorted(words, key=puzzle.cost_of)


def fewest(puzzle: Puzzle) -> int | None:
    """The least length of a route under the moves and corners alone."""
    if not puzzle.ends_open:
        return None
    board, rules = puzzle.board, puzzle.rules
    if _is_classic(puzzle):
        word = first(puzzle.under(rules.unlimited))
    elif rules.mask in (FOUR, EIGHT):
        word = cheapest(Puzzle(board.without_costs, rules.by_length, puzzle.start, puzzle.goals))
    elif an_end_is_walled_in(puzzle):
        return None
    else:
        length = int(lengths_to(board, rules, puzzle.goals, until=puzzle.start)[puzzle.start])
        return None if length == FAR else length
    return None if word is None else len(word)


def exists(puzzle: Puzzle) -> bool:
    least = _length_to_fit(puzzle)
    if least is None or not _fits(least, puzzle):
        return False
    return not puzzle.rules.every_cell or first(puzzle) is not None


def why_none(puzzle: Puzzle) -> str | None:
    board, rules = puzzle.board, puzzle.rules
    for name, address in (("start", puzzle.start), ("goal", puzzle.goal)):
        if not board.cells[address]:
            return f"the {name} {board.cell(address)} is a wall"
    least = _length_to_fit(puzzle)
    if least is None:
        return (
            f"{'every' if puzzle.several_goals else 'the'} goal is cut off from the start under the moves {rules.name}"
        )
    if rules.every_cell and puzzle.several_goals:
        return "a route through every open cell would pass through a second goal"
    if rules.every_cell and not _fits(board.open_count - 1, puzzle):
        return f"the move limit, {rules.max_moves}, is below the length through every cell, {board.open_count - 1}"
    if not _fits(least, puzzle):
        return f"the move limit, {rules.max_moves}, is below the least length, {least}"
    if rules.every_cell and first(puzzle) is None:
        return "no route passes through every open cell"
    return None


def move_limit(puzzle: Puzzle) -> int | None:
    """`max_moves` as a number, or None where it rules out nothing."""
    limit = puzzle.rules.max_moves
    if limit == "fewest":  # through every cell, all routes are equally long
        return None if puzzle.rules.every_cell else fewest(puzzle)
    return limit


@cython.cfunc
def _is_classic(puzzle: Puzzle) -> bool:
    """Right and down, on a plain board, to one goal."""
    return puzzle.rules.mask == RIGHT_DOWN and puzzle.board.plain and not puzzle.several_goals


@cython.cfunc
def _all_cost_the_same(puzzle: Puzzle) -> bool:
    rules = puzzle.rules
    if puzzle.several_goals:  # their routes cross different numbers of rows and columns
        return puzzle.board.costs is None and rules.max_moves == "fewest" and not (rules.diagonals or rules.turn_cost)
    return puzzle.board.costs is None and rules.same_cost


def _length_to_fit(puzzle: Puzzle) -> int | None:
    """The least length; or with no limit to fit, the length of whichever route is quickest to find."""
    rules = puzzle.rules
    # Two straight moves can stand in for a diagonal that has an open side.
    if (rules.mask & FOUR) == FOUR and rules.corners != "always" and not isinstance(rules.max_moves, int):
        puzzle = puzzle.under(make_rules(4))
    return fewest(puzzle)


def _fits(length: int, puzzle: Puzzle) -> bool:
    return not isinstance(puzzle.rules.max_moves, int) or length <= puzzle.rules.max_moves


def _tour_fits(puzzle: Puzzle) -> bool:
    length = puzzle.board.open_count - 1
    return _fits(length, puzzle) and (length == 0) == (puzzle.start == puzzle.goal) and not puzzle.several_goals
