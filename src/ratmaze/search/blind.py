"""*Blind* moves: straight ones after which a canonical route (see canonical.py) can only run on into a wall.

    # # # # # #      From a, the move right is blind: no turn is forced before the wall. From b it is not, since the
    . a . . . #      door forces a turn. A search may skip a blind move, unless the goal lies in that row or column.
    . b . . . #      In a map of rooms, that saves it over half of its moves.
    # # # . # #

A cell's *view* is a byte about a rat that enters it and runs on for so many cells. Its low four bits say in which
directions that run ends at a wall with no turn forced, and its high four in which no turn is forced. Joining a view to
the one where it ends doubles its length, so four passes see 16 cells. A longer run counts as not blind. Cost: O(cells).
"""

from __future__ import annotations

from functools import cache

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.search.canonical import forced_turns

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FOUR, Bytes, D, FixedBytes, L, R, U
else:
    from ratmaze.kernel import FOUR, Bytes, D, FixedBytes, L, R, U

LONGEST_VIEW = 16  # a cell's blind moves depend only on the exits within so many rows and columns of it


def blind_moves(exits: NDArray[np.uint8], stride: cython.Py_ssize_t, corners: str) -> NDArray[np.uint8]:
    """A mask for each address of a plain board's table of exits, or of some whole rows of it."""
    views = np.frombuffer(bytearray(exits.data).translate(_first_views(corners != "never")), np.uint8)
    longer = np.zeros_like(views)
    length: cython.Py_ssize_t = 1
    while length < LONGEST_VIEW:
        _look_ahead(views.data, stride, length, longer.data, True)
        views, longer, length = longer, views, 2 * length
    _look_ahead(views.data, stride, 1, longer.data, False)
    return longer


@cache
def _first_views(cuts_corners: bool) -> bytes:
    """The view of one cell, by its exits."""
    forced = forced_turns(cuts_corners)
    unforced = [sum((not forced[256 * move + exits]) << move for move in range(4)) for exits in range(256)]
    return bytes([(moves << 4) | (moves & ~exits) for exits, moves in enumerate(unforced)])


@cython.cfunc
@cython.inline
def _look_ahead(
    views: FixedBytes, stride: cython.Py_ssize_t, length: cython.Py_ssize_t, result: Bytes, join: cython.bint
) -> None:
    """Find the view from `length` cells ahead in each direction. Join each cell's own to it, or keep its low bits."""
    rows: cython.Py_ssize_t = len(views) // stride
    row: cython.Py_ssize_t
    address: cython.Py_ssize_t
    for row in range(1, rows - 1):
        # A run that would leave the board has ended before that, so any view may stand in for the one out there.
        across: cython.Py_ssize_t = min(length, stride)
        down: cython.Py_ssize_t = min(length, rows - 1 - row) * stride
        up: cython.Py_ssize_t = min(length, row) * stride
        for address in range(row * stride, (row + 1) * stride):
            ahead: cython.uchar = (
                (views[address + across] & (0x11 << R))
                | (views[address + down] & (0x11 << D))
                | (views[address - across] & (0x11 << L))
                | (views[address - up] & (0x11 << U))
            )
            own: cython.uchar = views[address]
            result[address] = (ahead & (own >> 4)) | (own & (ahead | FOUR)) if join else ahead & FOUR
