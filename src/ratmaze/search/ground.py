"""What a board's ground is like, judged from a fixed sample of its cells. It picks an engine, never a cost."""

from __future__ import annotations

import cython

if cython.compiled:
    from cython.cimports.ratmaze.board import Board
    from cython.cimports.ratmaze.kernel import FOUR, FixedBytes
else:
    from ratmaze.board import Board
    from ratmaze.kernel import FOUR, FixedBytes

SPACIOUS = 0.6  # the share of open cells with no wall round them, on a map of halls and fields


def is_spacious(board: Board) -> bool:
    cells: FixedBytes = board.open
    stride: cython.int = board.stride
    open_cells: cython.int = 0
    in_the_clear: cython.int = 0
    draw: cython.int
    aside: cython.int
    for draw in range(256):
        address: cython.int = _drawn(draw, len(cells))
        if cells[address]:
            clear: cython.int = cells[address - 1] & cells[address + 1]
            for aside in range(-1, 2):
                clear &= cells[address + aside - stride] & cells[address + aside + stride]
            open_cells += 1
            in_the_clear += clear
    return in_the_clear > SPACIOUS * open_cells


def wall_corners(board: Board) -> tuple[float, float]:
    """The *jutting* and the *inner* corners of walls, for each open cell.

    . . x      In a square of four cells, three walls make an inner corner, and one makes an outer corner. That juts
    . # .      if both cells marked x are open too, as they are at a door or a lone wall, and are not along a slanted
    x . .      or ragged edge. Where one cell in a hundred is a wall, the two numbers are about 0.04 and 0.
    """
    cells: FixedBytes = board.open
    stride: cython.int = board.stride
    jutting: cython.int = 0
    inner: cython.int = 0
    all_open: cython.int = 0
    draw: cython.int
    for draw in range(min(max(1024, len(cells) // 64), 4096, len(cells) // 2)):
        top: cython.int = _drawn(draw, len(cells) - stride - 1)
        open_cells: cython.int = cells[top] + cells[top + 1] + cells[top + stride] + cells[top + stride + 1]
        all_open += open_cells
        inner += open_cells == 1
        if open_cells == 3:
            is_low: cython.int = cells[top] & cells[top + 1]
            is_right: cython.int = cells[top] & cells[top + stride]
            wall: cython.int = top + is_low * stride + is_right
            slant: cython.int = stride - 1 if is_low == is_right else stride + 1
            jutting += cells[wall - slant] & cells[wall + slant]
    return 4.0 * jutting / max(1, all_open), 4.0 * inner / max(1, all_open)


def has_open_square(board: Board) -> bool:
    """This one is exact. Most boards that have such a square show one in their first stretch."""
    exits: FixedBytes = board.exits("never").data
    moves: cython.uchar = 0
    first: cython.Py_ssize_t
    address: cython.Py_ssize_t
    for first in range(0, len(exits), 4096):
        for address in range(first, min(first + 4096, len(exits))):
            moves |= exits[address]
        if moves > FOUR:
            return True
    return False


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _drawn(draw: cython.longlong, size: cython.longlong) -> cython.int:
    """A number below `size`. Multiples of the golden ratio, here in 31 bits, spread successive draws evenly."""
    fraction: cython.longlong = (draw * 0x4F1BBCDD) & 0x7FFFFFFF
    return (fraction * size) >> 31
