"""The indexes of an edited board, from those of the board that it was made from.

A cell that becomes a wall or a floor changes the legal moves of only the 3x3 cells round it. So each table is copied,
and put right there. What comes out is just what would have been built anew, so the same routes are found.
"""

from __future__ import annotations

from typing import Any

import cython

from ratmaze.search.blind import LONGEST_VIEW, blind_moves

if cython.compiled:
    from cython.cimports.ratmaze.board import Board
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes
    from cython.cimports.ratmaze.search.indexes import Indexes, indexes_of
    from cython.cimports.ratmaze.search.strips import Strips
else:
    from ratmaze.board import Board
    from ratmaze.kernel import Bytes, FixedBytes
    from ratmaze.search.indexes import Indexes, indexes_of
    from ratmaze.search.strips import Strips

_ROWS_TO_AN_EDIT = cython.declare(cython.int, 32)  # with more edits than that, to build a table anew is quicker


def hand_down(old: Board, board: Board, changed: list[int] | None, prices: dict[int, float]) -> None:
    """`changed` are the addresses that became walls or floors, and `prices` the costs that were set, by address.

    None stands for an edit that was too large to list, in either.
    """
    is_small: cython.bint = changed is not None and len(changed) <= max(1, board.rows // _ROWS_TO_AN_EDIT)
    if is_small:
        board.take_tables(old, changed or [])
    before: Indexes = old.without_costs.search_indexes
    if before is None:
        return
    indexes: Indexes = indexes_of(board)
    indexes.strips, indexes.workspaces = before.strips, before.workspaces
    if board.costs is old.costs:
        indexes.costs = before.costs
    elif before.costs is not None and board.costs is not None and changed is not None:
        indexes.costs = _repriced(before.costs, board, prices, before.strips)
    if is_small and before.strips is not None:
        _repair_moves(before, indexes, board, changed)


@cython.cfunc
def _repair_moves(before: Indexes, indexes: Indexes, board: Board, changed: Any) -> None:
    strips: Strips = before.strips
    near = [address + offset for address in changed for offset in (0, *board.offsets)]
    for corners, table in before.exits.copy().items():  # another thread may be adding to these
        indexes.exits[corners] = _repaired(table, board.exits(corners), near, strips)
    for corners, table in before.entrances.copy().items():
        indexes.entrances[corners] = _repaired(table, board.entrances(corners), near, strips)
    for corners, table in before.blind.copy().items():
        indexes.blind[corners] = _blind_repaired(table, board, corners, changed, strips) if changed else table
    for corners in [*before.jumps] if changed else ():
        # Its runs are too large to copy, and are filled in as searches need them: so the new board takes it over.
        if corners in indexes.exits and (jumps := before.jumps.pop(corners, None)) is not None:
            jumps.repair(indexes.exits[corners].data, near)
            indexes.jumps[corners] = jumps


@cython.cfunc
def _repaired(in_strips: Any, on_board: Any, addresses: list[int], strips: Strips) -> Any:
    """The old board's table in strips, with the new board's moves at these addresses."""
    if not strips.lanes or not addresses:
        return in_strips if strips.lanes else on_board
    in_strips = in_strips.copy()
    target: Bytes = in_strips.data
    source: FixedBytes = on_board.data
    address: cython.int
    for address in addresses:
        target[strips.from_board(address)] = source[address]
    return in_strips


@cython.cfunc
def _blind_repaired(in_strips: Any, board: Board, corners: str, changed: list[int], strips: Strips) -> Any:
    """The old board's blind moves, but for those near a change. They come from a band of rows round it."""
    in_strips = in_strips.copy()
    target: Bytes = in_strips.data
    stride: cython.int = board.stride
    reach: cython.int = LONGEST_VIEW + 1
    address: cython.int
    row: cython.int
    col: cython.int
    for address in changed:
        top: cython.int = max(0, address // stride - 2 * reach)
        rows = slice(top * stride, (address // stride + 2 * reach + 1) * stride)
        band: FixedBytes = blind_moves(board.exits(corners)[rows], stride, corners).data
        for row in range(max(1, address // stride - reach), min(board.rows, address // stride + reach) + 1):
            for col in range(max(1, address % stride - reach), min(board.cols, address % stride + reach) + 1):
                target[strips.address(row, col)] = band[(row - top) * stride + col]
    return in_strips


@cython.cfunc
def _repriced(in_strips: Any, board: Board, prices: dict[int, float], strips: Strips) -> Any:
    """The old costs in strips, with these prices. None has them made anew, if they are bytes and a price is not."""
    if not strips.lanes:
        return board.costs
    in_strips = in_strips.copy()
    for address, price in prices.items():
        if in_strips.itemsize == 1 and (price > 255 or not price.is_integer()):
            return None
        in_strips[strips.from_board(address)] = price
    return in_strips
