"""The engines for a cheapest route of any length, and the memory that they keep from one query to the next.

Fresh memory can cost more than the search that uses it. So workspaces belong to a shape, not to a maze, and a map
that keeps changing reuses them. Only a large maze has its own, which go when it does.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import cython
import numpy as np

from ratmaze.rules import EIGHT, FOUR, LETTERS, SE, make_rules
from ratmaze.search.cheapest import cheapest
from ratmaze.search.frontier import Frontier
from ratmaze.search.ground import clutter, is_roomy
from ratmaze.search.jumps import Jumps
from ratmaze.search.lookout import an_end_is_walled_in
from ratmaze.search.spelling import straight_line
from ratmaze.search.stepper import Stepper
from ratmaze.search.strips import strips_of

if cython.compiled:
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.hadlock import Hadlock
    from cython.cimports.ratmaze.search.lookout import Lookout
else:
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.hadlock import Hadlock
    from ratmaze.search.lookout import Lookout

_LARGE = cython.declare(cython.int, 1_500_000)  # cells; a workspace takes up to 31 bytes for each
_STAIRS = make_rules(8, diagonal_cost=2)
_STRAIGHTENED = str.maketrans(dict(zip(LETTERS[SE:], ("RD", "LD", "LU", "RU"), strict=True)))


@lru_cache(maxsize=2)
def _spares_for(rows: Any, cols: Any) -> list[Any]:
    return []


def cheapest_of_all(puzzle: Puzzle) -> str | None:
    """A cheapest route between open ends."""
    board, rules = puzzle.board, puzzle.rules
    diagonals: cython.bint = rules.diagonals
    if not diagonals or rules.diagonal_cost >= 1:
        word = straight_line(puzzle, diagonals and rules.diagonal_cost <= 2)
        if word is not None:
            return word
    spares = (
        board.kept.setdefault("workspaces", []) if len(board.open) > _LARGE else _spares_for(board.rows, board.cols)
    )
    # A workspace that no other thread is using. One that is interrupted is never put back.
    workspace: Workspace
    try:
        workspace = spares.pop()
    except IndexError:
        workspace = Workspace(len(board.open))
    word = workspace.search(puzzle, diagonals)
    spares.append(workspace)
    return word


@cython.final
@cython.cclass
class Workspace:
    """Each engine's part is made when a query first needs it."""

    lookout: Lookout
    hadlock: Any
    frontier: Any
    stepper: Any

    def __init__(self, size: int) -> None:
        self.lookout = Lookout(size)
        self.hadlock = self.frontier = self.stepper = None

    @cython.cfunc
    def search(self, puzzle: Puzzle, diagonals: cython.bint) -> Any:
        board, rules = puzzle.board, puzzle.rules
        weighted: cython.bint = board.costs is not None
        if not self.lookout.begin(puzzle) or ((weighted or rules.mask != FOUR) and _spares_the_tables(puzzle)):
            return None
        if not weighted and rules.mask & FOUR == FOUR and not (diagonals and _diagonals_help(puzzle)):
            return self._search_straight(puzzle)
        diagonal_cost: cython.double = rules.diagonal_cost
        diagonals_first: cython.bint = not weighted and rules.mask == EIGHT and 1 <= diagonal_cost <= 2
        # Near a cost of 1 or 2, ties abound. Among many walls, plain A* then beats steps, and steps beat jumps.
        if diagonals_first and (diagonal_cost > 1 or is_roomy(board)):
            if clutter(board) < (0.0125 if diagonal_cost > 1.05 else 0.0025):
                return Jumps(puzzle, self._frontier(puzzle)).search(self.lookout)
            if diagonal_cost <= 1.9:
                self.stepper = self.stepper or Stepper(strips_of(board))
                return self.stepper.search(puzzle, self.lookout)
        return cheapest(puzzle, self._frontier(puzzle), self.lookout)

    @cython.cfunc
    def _search_straight(self, puzzle: Puzzle) -> Any:
        """The choice rests on the puzzle alone, so that the route does not depend on earlier queries."""
        self.hadlock = self.hadlock or Hadlock(puzzle)
        hadlock: Hadlock = self.hadlock
        size: cython.int = len(puzzle.board.open)
        roomy: cython.bint = size > 10_000 and is_roomy(puzzle.board)
        if not hadlock.aim(puzzle, self.lookout, size // 16 if roomy else size):
            if roomy and _spares_the_tables(puzzle):
                return None
            if roomy:  # a diagonal that passes no wall and costs 2 is as good as two straight moves
                word = Jumps(puzzle.under(_STAIRS), self._frontier(puzzle)).search(self.lookout)
                return word and word.translate(_STRAIGHTENED)
            hadlock.flood(puzzle)
        return hadlock.word(puzzle)

    @cython.cfunc
    def _frontier(self, puzzle: Puzzle) -> Any:
        self.frontier = self.frontier or Frontier(strips_of(puzzle.board))
        return self.frontier


@cython.cfunc
def _spares_the_tables(puzzle: Puzzle) -> cython.bint:
    """Whether an end is found walled in before the board's tables, which go over every cell, are first built."""
    return ("exits", puzzle.rules.corners) not in puzzle.board.kept and an_end_is_walled_in(puzzle)


@cython.cfunc
def _diagonals_help(puzzle: Puzzle) -> cython.bint:
    """Two straight moves can stand in for a diagonal that passes no wall; and none is legal without a 2x2 room."""
    rules, kept = puzzle.rules, puzzle.board.kept
    if rules.corners != "never":
        return True
    if rules.diagonal_cost < 2 and "has a room" not in kept:
        kept["has a room"] = np.max(puzzle.board.exits("never")) > FOUR
    return rules.diagonal_cost < 2 and kept["has a room"]
