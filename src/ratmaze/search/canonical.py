"""*Canonical* routes, which take their diagonals first: one of the many equally cheap routes in eight directions.

From S, three routes of one diagonal and two straight moves reach G. Only the one drawn is canonical:

    S . . .
    . → → G

A canonical route goes straight on, or leaves a diagonal for one of its two straight parts, unless a wall *forces*
another turn. Here the turn down at x is forced, since the wall barred the diagonal that would have come first:

    S → x
    # # G

If a diagonal costs more than 1 and less than 2, some cheapest route to every cell is canonical. So a search that
follows only these tries two or three moves from a cell, not eight (Sturtevant and Rabin, 2016).
"""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from ratmaze.rules import STEPS

GRAINS = 2**30  # to a straight move: costs are whole numbers of them, so that sums are exact and ties are true ties


@lru_cache(maxsize=8)
def diagonal_grains(diagonal_cost: float) -> int:
    """A cost from 1 to 2, kept just inside those."""
    return min(max(round(diagonal_cost * GRAINS), GRAINS + 1), 2 * GRAINS - 1)


@cache
def forced_turns(cuts_corners: bool) -> bytes:
    """A mask at `256 * direction + exits`: the turns that a route arriving that way could not have made sooner."""
    exits = np.arange(256)

    def way(down: int, right: int) -> Any:
        """For each mask of exits, the bit of this move, or 0 if it lacks it."""
        return exits & (1 << STEPS.index((down, right)))

    table = np.zeros((8, 256), int)
    for turns, (down, right) in zip(table, STEPS, strict=True):
        if down and right:
            if cuts_corners:  # a diagonal that has just passed a wall may turn round it
                turns += np.where(way(-down, 0), 0, way(-down, right)) + np.where(way(0, -right), 0, way(down, -right))
            continue
        for aside in ((right, down), (-right, -down)):
            ahead, behind = way(aside[0] + down, aside[1] + right), way(aside[0] - down, aside[1] - right)
            turns += np.where(way(*aside), 0, ahead) if cuts_corners else np.where(behind, 0, way(*aside) + ahead)
    return table.astype(np.uint8).tobytes()


@cache
def onward_moves(cuts_corners: bool) -> bytes:
    """A mask at `256 * direction + exits`: the moves that a canonical route arriving that way may take next."""
    forced = forced_turns(cuts_corners)
    unforced = [sum(1 << STEPS.index(step) for step in {(r, c), (r, 0), (0, c)} - {(0, 0)}) for r, c in STEPS]
    return bytes((forced[256 * move + exits] | unforced[move]) & exits for move in range(8) for exits in range(256))
