"""Questions about all the routes at once: how many there are, a fair draw of them, and where they go."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ratmaze.counting import lattice, passes, terraces
from ratmaze.counting.budget import Budget
from ratmaze.counting.choice import Choice, cropped
from ratmaze.errors import whole_number
from ratmaze.puzzle import Puzzle

Progress: TypeAlias = Callable[[int, int], object] | None
_ROUTE_BYTES = 128  # what a sampled route takes besides its letters


def count(puzzle: Puzzle, mod: Any, memory: Any, progress: Progress) -> int:
    budget = Budget(memory, progress)
    mod = None if mod is None else whole_number("mod", mod, 1)
    total = _count(puzzle, mod, budget)
    budget.finish()
    return total % mod if mod else total


def count_by_length(puzzle: Puzzle, memory: Any, progress: Progress) -> dict[int, int]:
    budget = Budget(memory, progress)
    length = _only_length(puzzle)
    if length is not None:
        counts = {length: total} if (total := _count(puzzle, None, budget)) else {}
    else:
        diagram = Choice(cropped(puzzle, budget)[0], budget, by_length=True).diagram
        counts = passes.totals(diagram, None) if diagram else {}
    budget.finish()
    return counts


def sample(puzzle: Puzzle, n: Any, seed: Any, memory: Any, progress: Progress) -> list[str]:
    budget = Budget(memory, progress)
    n = whole_number("n", n)
    random = Random(None if seed is None else whole_number("seed", seed))
    words: list[str] = []
    settled = _settled(puzzle)
    diagram = Choice(cropped(puzzle, budget)[0], budget).diagram if n and settled is None else None
    if diagram or settled:
        budget.take(n * _ROUTE_BYTES, passes.MANY_ROUTES)
        words = passes.samples(diagram, n, random) if diagram else [""] * n
    budget.finish()
    return words


def heat(puzzle: Puzzle, memory: Any, progress: Progress) -> NDArray[np.float64]:
    budget = Budget(memory, progress)
    part, (top, left) = cropped(puzzle, budget)
    board = part.board
    shares = budget.zeros(len(board.cells), np.float64)
    diagram = Choice(part, budget).diagram if _settled(part) is None else None
    if _settled(part) or (diagram and passes.warm(diagram, shares)):
        shares[part.start] = shares[part.goal] = 1.0
    result = board.inner(np.asarray(shares))
    if part is not puzzle:
        whole = np.reshape(budget.zeros(puzzle.board.grid.size, np.float64), puzzle.board.grid.shape)
        whole[top : top + board.rows, left : left + board.cols] = result
        result = whole
    budget.finish()
    return result


def _count(puzzle: Puzzle, mod: int | None, budget: Budget) -> int:
    total = _settled(puzzle)
    if total is None:
        total = lattice.count(puzzle, mod, budget)
    if total is None:
        total = terraces.count(puzzle, mod, budget)
    if total is not None:
        return total
    choice = Choice(cropped(puzzle, budget)[0], budget, rank=True, mod=mod)
    if not choice.diagram:
        return 0
    budget.stages = len(choice.rooms) + 1
    factors = [sum(passes.totals(choice.diagram, mod).values())]
    for room in choice.rooms:
        budget.stage += 1
        factors.append(room.count(budget))
    return passes.product(factors, mod)


def _settled(puzzle: Puzzle) -> int | None:
    """The number of routes, where the ends alone decide it."""
    if not puzzle.ends_open:
        return 0
    if puzzle.start == puzzle.goal:
        return int(not puzzle.rules.every_cell or puzzle.board.open_count == 1)
    return None


def _only_length(puzzle: Puzzle) -> int | None:
    """The length of every route, where the rules fix it."""
    board, rules = puzzle.board, puzzle.rules
    if rules.every_cell:
        return board.open_count - 1
    if _settled(puzzle) is not None or (rules.heading and not rules.diagonals):
        (top, left), (row, col) = board.cell(puzzle.start), board.cell(puzzle.goal)
        return abs(row - top) + abs(col - left)
    return None
