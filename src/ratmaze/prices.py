"""The one definition of what a route costs. prices.pxd holds the C types.

A move costs 1, or `diagonal_cost`, times the cost of the cell entered; and before it comes any turn. The three kinds
are added up apart and priced once, so that routes of whole-numbered costs that tie in truth tie as floats too.
"""

from __future__ import annotations

import cython

from ratmaze.board import Board
from ratmaze.rules import DIRECTIONS, NAMES, Rules

if cython.compiled:
    from cython.cimports.ratmaze.kernel import NO_MOVE, SE, FixedBytes, FixedFloats, cols_right, eighths, rows_down
else:
    from ratmaze.kernel import NO_MOVE, SE, FixedBytes, FixedFloats, cols_right, eighths, rows_down

_DIRECTIONS = cython.declare(FixedBytes, memoryview(DIRECTIONS))


class Prices:
    def __init__(self, board: Board, rules: Rules) -> None:
        self.weighted = board.costs is not None
        if board.costs is not None:
            self.costs: FixedFloats = board.costs.data
        self.stride = board.stride
        self.diagonal_cost = rules.diagonal_cost
        self.eighth_cost = rules.turn_cost / 2
        self.facing = NO_MOVE if rules.facing is None else NAMES.index(rules.facing)
        self.by_length = not (self.weighted or rules.diagonals or rules.turn_cost)

    def of_move(self, move: cython.int, entered: cython.int) -> cython.double:
        return (self.costs[entered] if self.weighted else 1) * (self.diagonal_cost if move >= SE else 1)

    def of_word(
        self, start: cython.int, letters: bytes, first: cython.Py_ssize_t, last: cython.Py_ssize_t
    ) -> cython.double:
        """The cost of the word `letters[first:last]` from an address."""
        if self.by_length:
            return float(last - first)
        straight: cython.double = 0
        diagonal: cython.double = 0
        turned: cython.longlong = 0
        address: cython.int = start
        before: cython.int = self.facing
        index: cython.Py_ssize_t
        for index in range(first, last):
            move: cython.int = _DIRECTIONS[letters[index]]
            address += rows_down(move) * self.stride + cols_right(move)
            entered: cython.double = self.costs[address] if self.weighted else 1
            straight += entered * (move < SE)
            diagonal += entered * (move >= SE)
            turned += eighths(before, move)
            before = move
        return straight + diagonal * self.diagonal_cost + turned * self.eighth_cost
