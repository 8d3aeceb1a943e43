"""What a board's ground is like, judged from a fixed sample of its cells. It picks an engine, never an answer."""

from __future__ import annotations

import cython

if cython.compiled:
    from cython.cimports.ratmaze.board import Board
    from cython.cimports.ratmaze.kernel import FixedBytes
else:
    from ratmaze.board import Board
    from ratmaze.kernel import FixedBytes


def is_roomy(board: Board) -> bool:
    """Whether many open cells, three in five, have no wall round them."""
    if "roomy" not in board.kept:
        cells: FixedBytes = board.open
        stride: cython.int = board.stride
        balance: cython.int = 0
        draw: cython.int
        for draw in range(256):
            spot: cython.int = _drawn(draw, len(cells))
            if cells[spot]:
                clear: cython.int = cells[spot - 1] & cells[spot + 1]
                aside: cython.int
                for aside in range(-1, 2):
                    clear &= cells[spot + aside - stride] & cells[spot + aside + stride]
                balance += 2 if clear else -3
        board.kept["roomy"] = balance > 0
    return board.kept["roomy"]


def clutter(board: Board) -> float:
    """The share of cells that are walls standing alone. Each forces turns on all sides, and cuts jumps short."""
    if "clutter" not in board.kept:
        cells: FixedBytes = board.open
        stride: cython.int = board.stride
        draws: cython.int = min(1024, len(cells))
        lone: cython.int = 0
        draw: cython.int
        for draw in range(draws):
            spot: cython.int = stride + _drawn(draw, len(cells) - 2 * stride)
            lone += ~cells[spot] & cells[spot - 1] & cells[spot + 1] & cells[spot - stride] & cells[spot + stride]
        board.kept["clutter"] = lone / float(draws)
    return board.kept["clutter"]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _drawn(draw: cython.longlong, size: cython.longlong) -> cython.int:
    """A number below `size`. The golden ratio spreads successive draws evenly."""
    return (draw * 0x4F1BBCDD & 0x7FFFFFFF) * size >> 31  # a literal past 31 bits would be a Python number
