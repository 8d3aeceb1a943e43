"""Questions about all the routes at once: how many there are, a fair draw of them, where they go, and the longest.

docs/counting.md tells how the modules fit together.
"""

from bisect import bisect_right
from collections import Counter
from contextlib import suppress
from itertools import accumulate
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratmaze.counting import zigzag
from ratmaze.counting.budget import MANY_ROUTES, Budget
from ratmaze.counting.evaluators import most_moves, sampling, shares, totals
from ratmaze.counting.goals import needs_parts, parts
from ratmaze.counting.pascal import span_heat, span_sampling, triangle
from ratmaze.counting.pascal.span import span_of
from ratmaze.counting.planner import Plan, has_three_ways
from ratmaze.counting.shortcuts import cropped, settled
from ratmaze.errors import Progress, TooLargeError, whole_number
from ratmaze.puzzle import Puzzle
from ratmaze.search import first, listing

_ROUTE_BYTES = 160  # what a sampled route takes besides its letters
_SEARCH_BYTES = 10  # for each cell, of a search for the first route
_SPELLING_BYTES = 3  # for each open cell, of the copies of a route while it is spelt
_TOUR_STEPS = 2_000_000  # that backtracking may take to find a tour, before a sweep does


def count(puzzle: Puzzle, mod: Any, memory: Any, progress: Progress, threads: Any = None) -> int:
    budget = Budget(memory, progress, threads)
    mod = None if mod is None else whole_number("mod", mod, 1)
    total = sum(_count(part, mod, budget) for part in parts(puzzle, budget))
    budget.finish()
    return total % mod if mod else total


def count_by_length(puzzle: Puzzle, memory: Any, progress: Progress, threads: Any = None) -> dict[int, int]:
    budget = Budget(memory, progress, threads)
    counts: Counter[int] = Counter()
    for part in parts(puzzle, budget):
        counts.update(_count_by_length(part, budget))
    budget.finish()
    return {length: total for length, total in sorted(counts.items()) if total}


def sample(puzzle: Puzzle, n: Any, seed: Any, memory: Any, progress: Progress, threads: Any = None) -> list[str]:
    budget = Budget(memory, progress, threads)
    n = whole_number("n", n)
    random = Random(None if seed is None else whole_number("seed", seed))
    words = (_sample_parts if needs_parts(puzzle) else _sample)(puzzle, n, random, budget) if n else []
    budget.finish()
    return words


def heat(puzzle: Puzzle, memory: Any, progress: Progress, threads: Any = None) -> NDArray[np.float64]:
    budget = Budget(memory, progress, threads)
    result = (_heat_of_parts if needs_parts(puzzle) else _heat)(puzzle, budget)
    budget.finish()
    return result


def longest(puzzle: Puzzle, memory: Any, progress: Progress, threads: Any = None) -> str | None:
    budget = Budget(memory, progress, threads)
    words = [word for part in parts(puzzle, budget) if (word := _longest(part, budget)) is not None]
    budget.finish()
    return max(words, key=len, default=None)


def _sample_parts(puzzle: Puzzle, n: int, random: Random, budget: Budget) -> list[str]:
    """First draw each route's goal, in proportion to that goal's routes."""
    ends = list(accumulate(_count(part, None, budget) for part in parts(puzzle, budget, passes=2)))
    if not any(ends):
        return []
    budget.take(n * _ROUTE_BYTES, MANY_ROUTES)
    drawn = [bisect_right(ends, random.randrange(ends[-1])) for _ in range(n)]
    wanted = Counter(drawn)
    words = [
        _sample(part, wanted[index], random, budget) if wanted[index] else []
        for index, part in enumerate(parts(puzzle, budget, passes=2))
    ]
    return [words[index].pop() for index in drawn]


def _heat_of_parts(puzzle: Puzzle, budget: Budget) -> NDArray[np.float64]:
    """The mean of the goals' heat maps, each weighted by its routes."""
    result = _blank_heat(puzzle, budget)
    counts = [_count(part, None, budget) for part in parts(puzzle, budget, passes=2)]
    for routes, part in zip(counts, parts(puzzle, budget, passes=2), strict=True):
        if routes:
            result += _heat(part, budget) * (routes / sum(counts))
    return np.minimum(result, 1, out=result)


def _blank_heat(puzzle: Puzzle, budget: Budget) -> NDArray[np.float64]:
    return np.reshape(budget.zeros(puzzle.board.grid.size, np.float64), puzzle.board.grid.shape)


def _heat(puzzle: Puzzle, budget: Budget) -> NDArray[np.float64]:
    part, (top, left) = cropped(puzzle, budget)
    by_address = budget.zeros(len(part.board.cells), np.float64)
    if _fill_heat(part, by_address, budget):
        by_address[part.start] = 1.0
        if not part.several_goals:
            by_address[part.goal] = 1.0
    result = part.board.inner(np.asarray(by_address))
    if part is not puzzle:
        whole = _blank_heat(puzzle, budget)
        whole[top : top + part.board.rows, left : left + part.board.cols] = result
        result = whole
    return result


def _count(puzzle: Puzzle, mod: int | None, budget: Budget) -> int:
    if (known := settled(puzzle)) is not None:
        return known
    if (span := span_of(puzzle)) and ((total := triangle.count(puzzle, span, mod, budget)) or not span.may_detour):
        return total
    plan = Plan(cropped(puzzle, budget)[0], budget, use_ranks=True, mod=mod)
    if not plan.spec:
        return 0
    costs = list(accumulate([plan.cost, *[ranked.cost for ranked in plan.ranked]]))
    budget.stint = 0.0, costs[0] / costs[-1]
    factors = [sum(totals.by_length(plan.spec, mod).values())]
    for ranked, cost in zip(plan.ranked, costs[1:], strict=True):
        budget.stint = budget.stint[1], cost / costs[-1]
        factors.append(ranked.count(budget))
    return totals.product(factors, mod)


def _count_by_length(puzzle: Puzzle, budget: Budget) -> dict[int, int]:
    if puzzle.rules.every_cell:
        return {puzzle.board.open_count - 1: _count(puzzle, None, budget)}
    if (known := settled(puzzle)) is not None:
        return {0: known}
    span = None if puzzle.rules.diagonals else span_of(puzzle)
    if span and ((total := triangle.count(puzzle, span, None, budget)) or not span.may_detour):
        return {span.down.moves + span.across.moves: total}
    spec = Plan(cropped(puzzle, budget)[0], budget, by_length=True).spec
    return totals.by_length(spec, None) if spec else {}


def _sample(puzzle: Puzzle, n: int, random: Random, budget: Budget) -> list[str]:
    if (known := settled(puzzle)) == 0:
        return []
    budget.take(n * _ROUTE_BYTES, MANY_ROUTES)
    if known:
        return [""] * n
    span = span_of(puzzle)
    if span and ((words := span_sampling.draw(puzzle, span, n, random, budget)) or not span.may_detour):
        return words
    part, _ = cropped(puzzle, budget)
    spec = Plan(part, budget).spec
    if not spec:
        return []
    budget.take(_SPELLING_BYTES * part.board.open_count)
    return sampling.draw(spec, n, random)


def _longest(puzzle: Puzzle, budget: Budget) -> str | None:
    rules = puzzle.rules
    if (known := settled(puzzle)) is not None:
        return "" if known else None
    if rules.every_cell:  # any tour will do, and backtracking finds one at once in rooms too wide to sweep
        with suppress(TooLargeError):
            return next(listing(puzzle, _TOUR_STEPS), None)
    elif rules.max_moves == "fewest" or puzzle.has_one_length:
        budget.take(len(puzzle.board.cells) * _SEARCH_BYTES)
        return first(puzzle)  # all are equally long
    elif has_three_ways(rules) and rules.max_moves is None:
        return zigzag.longest(puzzle, budget)
    part, _ = cropped(puzzle, budget)
    spec = Plan(part, budget).spec
    budget.take(_SPELLING_BYTES * part.board.open_count)
    return most_moves.find(spec) if spec else None


def _fill_heat(puzzle: Puzzle, by_address: Any, budget: Budget) -> bool:
    """Whether there is a route. The ends are left to the caller."""
    if (known := settled(puzzle)) is not None:
        return bool(known)
    if (span := span_of(puzzle)) and (
        (found := span_heat.fill(puzzle, span, by_address, budget)) or not span.may_detour
    ):
        return found
    spec = Plan(puzzle, budget).spec
    return spec is not None and shares.fill(spec, by_address)
