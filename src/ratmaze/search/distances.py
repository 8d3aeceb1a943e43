"""The least number of moves from each cell to one cell: breadth-first search backwards, in O(cells)."""

from __future__ import annotations

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.board import Board
from ratmaze.kernel import breathe
from ratmaze.rules import Rules

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, Ints, lowest_bit
else:
    from ratmaze.kernel import FixedBytes, Ints, lowest_bit

FAR = 2**30  # more moves than any route has


def lengths_to(
    board: Board,
    rules: Rules,
    goal: cython.int,
    *,
    limit: cython.int = FAR,
    until: cython.int = -1,
    avoid: NDArray[np.intc] | None = None,
) -> NDArray[np.intc]:
    """For each spot, the fewest moves to `goal`, or FAR if there is no way. Only the moves and corners count.

    Lengths past `limit`, or past that of the spot `until`, are left FAR. Spots in `avoid` are not passed.
    """
    result = np.full(len(board.cells), FAR, np.intc)
    if not board.cells[goal]:
        return result
    if avoid is not None:
        result[avoid] = 0
    lengths: Ints = result.data
    queue: Ints = np.empty(len(lengths), np.intc).data
    exits: FixedBytes = board.exits(rules.corners).data
    offsets: Ints = np.array(board.offsets, np.intc).data
    backward: cython.int = rules.backward.mask
    far: cython.int = FAR
    head: cython.int = 0
    tail: cython.int = 1
    queue[0], lengths[goal] = goal, 0
    while head < tail:
        spot: cython.int = queue[head]
        if lengths[spot] >= limit or spot == until:
            break
        head += 1
        ways: cython.int = exits[spot] & backward
        while ways:
            before: cython.int = spot + offsets[lowest_bit(ways)]
            ways &= ways - 1
            if lengths[before] == far:
                lengths[before] = lengths[spot] + 1
                queue[tail] = before
                tail += 1
        if head & 0xFFFFF == 0:
            breathe()
    if avoid is not None:
        result[avoid] = FAR
    return result
