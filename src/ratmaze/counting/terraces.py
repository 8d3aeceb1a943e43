"""Counting routes under three straight moves, such as right, down and left.

Call a row's run of open cells a *terrace*. A route never climbs back, and crosses a terrace in just one way between
any two of its cells. So every cell of a terrace has the same number: the sum of those above it. Cost: linear.
"""

import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.puzzle import Puzzle
from ratmaze.rules import FOUR, L, R, U

_NARROW = 8  # cells; a sweep does better than a NumPy call for each row


def count(puzzle: Puzzle, mod: int | None, budget: Budget) -> int | None:
    """The number of routes, perhaps reduced by `mod`; None under other rules."""
    board, rules = puzzle.board, puzzle.rules
    if rules.diagonals or len(rules.moves) != 3 or rules.max_moves is not None or rules.every_cell:
        return None
    missing = (FOUR ^ rules.mask).bit_length() - 1
    grid, start, goal = board.grid, board.cell(puzzle.start), board.cell(puzzle.goal)
    if missing in (R, L):
        grid, start, goal = grid.T, start[::-1], goal[::-1]
    width, onward = grid.shape[1], 1 if missing in (U, L) else -1
    rows = range(start[0], goal[0] + onward, onward)
    if width <= _NARROW:
        return None
    bits = width.bit_length() * len(rows)
    budget.take(width * (96 + min(bits, mod.bit_length() + 32 if mod else bits) // 7))
    ways = np.zeros(width, object)
    ways[start[1]] = 1 if rows else 0
    for done, row in enumerate(rows):
        cells = np.flatnonzero(grid[row])
        if not len(cells):
            return 0
        firsts = np.flatnonzero(np.diff(cells, prepend=-2) > 1)
        sums = np.add.reduceat(ways[cells], firsts)
        ways[:] = 0
        ways[cells] = np.repeat(sums % mod if mod else sums, np.diff(firsts, append=len(cells)))
        budget.report(done, len(rows))
    return int(ways[goal[1]])
