"""What every engine is asked about. puzzle.pxd holds the C types."""

from __future__ import annotations

from typing import Any

import cython

from ratmaze.rules import Rules

if cython.compiled:
    from cython.cimports.ratmaze.board import Board
else:
    from ratmaze.board import Board


class Puzzle:
    """A board, rules and two ends, all valid. Never changed once made."""

    def __init__(self, board: Board, rules: Rules, start: cython.int, goal: cython.int) -> None:
        self.board = board
        self.rules = rules
        self.start = start  # spots on the board; either may be a wall
        self.goal = goal

    def __reduce__(self) -> tuple[Any, ...]:
        return Puzzle, (self.board, self.rules, self.start, self.goal)

    @property
    def ends_open(self) -> bool:
        return self.board.open[self.start] == self.board.open[self.goal] == 1

    @property
    def exits(self) -> memoryview:
        return self.board.exits(self.rules.corners).data

    def under(self, rules: Rules) -> Puzzle:
        return Puzzle(self.board, rules, self.start, self.goal)
