"""Breadth-first search over a table of legal moves, in O(cells reached). distances.pxd holds the C types."""

from __future__ import annotations

from typing import Any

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
    board: Board, rules: Rules, goals: Any, *, limit: int = FAR, until: int = -1, avoid: Any = None
) -> NDArray[np.intc]:
    """For each address, the fewest moves to the nearest of some goals, or FAR. Only the moves and corners count.

    Lengths past `limit`, or past that of the address `until`, are left FAR. Addresses in `avoid` are not passed.
    """
    return _lengths(board, board.entrances(rules.corners), rules.backward.mask, goals, limit, until, avoid)


def lengths_from(board: Board, rules: Rules, start: int, *, limit: int = FAR) -> NDArray[np.intc]:
    """For each address, the fewest moves from `start`, or FAR."""
    return _lengths(board, board.exits(rules.corners), rules.mask, [start], limit, -1, None)


def _lengths(
    board: Board, table: Any, moves: int, sources: Any, limit: int, until: int, avoid: Any
) -> NDArray[np.intc]:
    result = np.full(len(board.cells), FAR, np.intc)
    lengths: Ints = result.data
    queue: Ints = np.empty(len(lengths), np.intc).data
    cells: FixedBytes = board.cells.data
    queued: cython.int = 0
    source: cython.int
    for source in sources:
        if cells[source]:
            queue[queued], lengths[source] = source, 0
            queued += 1
    if avoid is not None:
        result[avoid] = 0
    offsets: Ints = board.offset_view()
    breadth_first(table.data, moves, offsets, lengths, FAR, queue, queued, limit, until, FAR)
    if avoid is not None:
        result[avoid] = FAR
    return result


def breadth_first(
    table: FixedBytes,
    moves: cython.int,
    offsets: Ints,
    lengths: Ints,
    unreached: cython.int,
    queue: Ints,
    queued: cython.int,
    limit: cython.int,
    until: cython.int,
    most: cython.longlong,
) -> cython.int:
    """Spread from the cells in `queue` into those whose length is `unreached`. Returns how many the queue then holds.

    It stops early on coming to a length of `limit` or to the address `until`, or once it has queued `most` cells.
    """
    head: cython.int = 0
    while head < queued < most:
        address: cython.int = queue[head]
        if lengths[address] >= limit or address == until:
            break
        head += 1
        ways: cython.int = table[address] & moves
        while ways:
            other: cython.int = address + offsets[lowest_bit(ways)]
            ways &= ways - 1
            if lengths[other] == unreached:
                lengths[other] = lengths[address] + 1
                queue[queued] = other
                queued += 1
        if (head & 0xFFFFF) == 0:
            breathe()
    return queued
