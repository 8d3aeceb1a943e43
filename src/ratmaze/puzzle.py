"""What every engine is asked about. puzzle.pxd holds the C types."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.board import ringed
from ratmaze.rules import LETTERS, Rules

if cython.compiled:
    from cython.cimports.ratmaze.board import Board
    from cython.cimports.ratmaze.prices import Prices
else:
    from ratmaze.board import Board
    from ratmaze.prices import Prices


class Puzzle:
    """A board, rules, a start and the goals, all valid. Never changed once made.

    A route ends at a goal and passes through no other. Where there are several, all are open and none is the start.
    """

    def __init__(self, board: Board, rules: Rules, start: cython.int, goals: Any, maze: Any = None) -> None:
        """The ends are addresses, and may be walls. `goals` is one or a tuple; pickles of version 1 give one."""
        self.board = board
        self.rules = rules
        self.start = start
        self.goals: tuple[int, ...] = goals if type(goals) is tuple else (goals,)
        if len(self.goals) > 1:  # drop those at which no route can end
            self.goals = (
                (start,) if start in goals else tuple([goal for goal in goals if board.open[goal]]) or goals[:1]
            )
        self.goal = self.goals[0]
        self.several_goals = len(self.goals) > 1
        self.maze = maze  # the user's, for a Route to hand back; engines never look at it

    @property
    def ends_open(self) -> bool:
        return self.board.open[self.start] == self.board.open[self.goal] == 1

    @property
    def has_one_length(self) -> bool:
        """Whether the moves alone make all routes equally long, as right and down to one goal do."""
        return bool(self.rules.heading) and not self.rules.diagonals and not self.several_goals

    @property
    def exits(self) -> memoryview:
        return self.board.exits(self.rules.corners).data

    @property
    def entrances(self) -> memoryview:
        return self.board.entrances(self.rules.corners).data

    def under(self, rules: Rules) -> Puzzle:
        return Puzzle(self.board, rules, self.start, self.goals, self.maze)

    def toward(self, goals: Any) -> Puzzle:
        return Puzzle(self.board, self.rules, self.start, goals, self.maze)

    def kept_to(self, chosen: NDArray[np.bool_]) -> Puzzle:
        """The puzzle whose routes may use only these of the open cells."""
        board, rules = self.board, self.rules
        cells, closed = ringed(chosen.view(np.uint8)), board.closed
        if rules.diagonals:  # a diagonal may still pass the other cells, so this table decides, and not the corners
            closed, rules = ~board.exits(rules.corners), replace(rules, corners="always")
        return Puzzle(Board(cells, board.stride, board.costs, board.cost_range, closed), rules, self.start, self.goals)

    def end_of(self, word: str) -> int:
        """The address that a word leads to from the start."""
        return self.start + sum(
            [word.count(letter) * step for letter, step in zip(LETTERS, self.board.offsets, strict=True)]
        )

    def cost_of(self, word: str) -> float:
        prices: Prices = Prices(self.board, self.rules)
        return prices.of_word(self.start, word.encode("ascii"), 0, len(word))
