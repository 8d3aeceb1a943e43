"""Diagonals first: the order that picks one of the many equally cheap routes in eight directions.

A route in that order goes straight on, or splits a diagonal into its two straight moves, unless a wall *forces* another
turn. Some cheapest route to every cell is in that order, if a diagonal costs more than 1 and less than 2.
"""

from functools import cache
from typing import Any

import numpy as np

from ratmaze.rules import STEPS

GRAINS = 2**30  # to a straight move: costs are whole numbers of them, so that sums are exact and ties are true ties


def diagonal_grains(diagonal_cost: float) -> int:
    """A cost from 1 to 2, kept just inside those."""
    return min(max(round(diagonal_cost * GRAINS), GRAINS + 1), 2 * GRAINS - 1)


@cache
def forced_turns(cuts_corners: bool) -> bytes:
    """At 256 * direction + exits: the turns that a route arriving that way could not have made sooner."""
    exits = np.arange(256)

    def way(down: int, right: int) -> Any:
        return exits & 1 << STEPS.index((down, right))

    table = np.zeros((8, 256), int)
    for turns, (down, right) in zip(table, STEPS, strict=True):
        if down and right:
            if cuts_corners:
                turns += np.where(way(-down, 0), 0, way(-down, right)) + np.where(way(0, -right), 0, way(down, -right))
            continue
        for aside in ((right, down), (-right, -down)):
            ahead, behind = way(aside[0] + down, aside[1] + right), way(aside[0] - down, aside[1] - right)
            turns += np.where(way(*aside), 0, ahead) if cuts_corners else np.where(behind, 0, way(*aside) + ahead)
    return table.astype(np.uint8).tobytes()


@cache
def onward_moves(cuts_corners: bool) -> bytes:
    """At 256 * direction + exits: the moves that a route arriving that way may take next."""
    unforced = [sum(1 << STEPS.index(step) for step in {(r, c), (r, 0), (0, c)} - {(0, 0)}) for r, c in STEPS]
    return bytes((turns | unforced[at >> 8]) & at for at, turns in enumerate(forced_turns(cuts_corners)))
