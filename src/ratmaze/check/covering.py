"""Routes that cover given cells, as under `every_cell` or for a solution matrix. NP-hard: may raise TooLargeError."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ratmaze import search
from ratmaze.errors import TooLargeError
from ratmaze.puzzle import Puzzle
from ratmaze.rules import LETTERS
from ratmaze.search.tours import cheaper_tour

_FIRST_TRY = 2_000_000  # steps
_SWEEP_MEMORY = "64M"  # which keeps a sweep to a few seconds


def any_tour(puzzle: Puzzle) -> str | None:
    """Backtracking is quick in wide rooms and can lose itself in long, narrow ones; a sweep is the reverse."""
    with suppress(TooLargeError):
        return next(search.listing(puzzle, _FIRST_TRY), None)
    from ratmaze import counting

    with suppress(TooLargeError):
        return next(iter(counting.sample(puzzle, 1, 0, _SWEEP_MEMORY, None)), None)
    return search.first(puzzle)


def is_cheapest_tour(puzzle: Puzzle, word: str) -> bool:
    """Whether no other route through every cell costs less than this one."""
    rules = puzzle.rules
    if not word or rules.moves_cost_alike:  # all enter the same cells
        return True
    to_beat = puzzle.cost_of(word) * (1 - 1e-9)
    # A route of only the cheaper kind of move cannot be beaten, and is often far quicker to find.
    cheap = tuple(move for move in rules.moves if rules.move_costs[move] == min(rules.move_costs))
    if not rules.turn_cost and any(LETTERS.index(letter) not in cheap for letter in {*word}):
        with suppress(TooLargeError):
            if (rival := next(search.listing(puzzle.under(replace(rules, moves=cheap)), _FIRST_TRY), None)) is not None:
                return puzzle.cost_of(rival) >= to_beat
    return cheaper_tour(puzzle, to_beat) is None


def through(puzzle: Puzzle, on_route: NDArray[np.bool_]) -> Puzzle:
    """The routes through exactly these cells, whatever the limit on moves."""
    part = puzzle.kept_to(on_route)
    return part.under(part.rules.touring)
