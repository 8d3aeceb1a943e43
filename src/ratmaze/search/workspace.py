"""The engines for a cheapest route of any length, and the memory that they keep from one query to the next."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.rules import EIGHT, FOUR
from ratmaze.search.cheapest import cheapest
from ratmaze.search.frontier import Frontier
from ratmaze.search.hadlock import Hadlock
from ratmaze.search.jumps import Jumps
from ratmaze.search.lookout import FIRST_LOOK, Lookout
from ratmaze.search.spelling import straight_line
from ratmaze.search.strips import strips_of

if cython.compiled:
    from cython.cimports.ratmaze.puzzle import Puzzle
else:
    from ratmaze.puzzle import Puzzle


def cheapest_of_all(puzzle: Puzzle, weighted: cython.bint) -> str | None:
    """A cheapest route between open ends. Unless `weighted`, the moves must be all four or all eight."""
    rules = puzzle.rules
    diagonals: cython.bint = rules.diagonals
    if not diagonals or rules.diagonal_cost >= 1:
        word = straight_line(puzzle, diagonals and rules.diagonal_cost <= 2)
        if word is not None:
            return word
    # A workspace that no other thread is using. One that is interrupted is never put back.
    spares: list[Workspace] = puzzle.board.kept.setdefault("workspaces", [])
    workspace: Workspace = spares.pop() if spares else Workspace(puzzle)
    word = workspace.search(puzzle, weighted)
    spares.append(workspace)
    return word


@cython.final
@cython.cclass
class Workspace:
    """Each part is made when a query first needs it."""

    lookout: Any
    hadlock: Any
    frontier: Any
    jumps: dict[str, Jumps]  # by corner rule

    def __init__(self, puzzle: Puzzle) -> None:
        self.lookout = Lookout(puzzle) if len(puzzle.board.open) >= FIRST_LOOK else None
        self.hadlock = self.frontier = None
        self.jumps = {}

    @cython.cfunc
    def search(self, puzzle: Puzzle, weighted: cython.bint) -> Any:
        rules = puzzle.rules
        if self.lookout is not None and not self.lookout.begin(puzzle):
            return None
        if not weighted and rules.mask & FOUR == FOUR and not _diagonals_help(puzzle):
            self.hadlock = self.hadlock or Hadlock(puzzle)
            return self.hadlock.search(puzzle, self.lookout)
        self.frontier = self.frontier or Frontier(strips_of(puzzle.board))
        if weighted or rules.mask != EIGHT or not 1 <= rules.diagonal_cost <= 2:
            return cheapest(puzzle, self.frontier, self.lookout)
        if rules.corners not in self.jumps:
            self.jumps[rules.corners] = Jumps(puzzle, self.frontier)
        return self.jumps[rules.corners].search(puzzle, self.lookout)


@cython.cfunc
def _diagonals_help(puzzle: Puzzle) -> cython.bint:
    """Two straight moves can stand in for a diagonal that passes no wall; and none is legal without a 2x2 room."""
    rules, kept = puzzle.rules, puzzle.board.kept
    if not rules.diagonals or rules.corners != "never":
        return rules.diagonals
    if rules.diagonal_cost < 2 and "has a room" not in kept:
        kept["has a room"] = np.max(puzzle.board.exits("never")) > FOUR
    return rules.diagonal_cost < 2 and kept["has a room"]
