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
from ratmaze.search.jumps import Jumps
from ratmaze.search.lookout import an_end_is_walled_in
from ratmaze.search.spelling import straight_line
from ratmaze.search.strips import strips_of

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.hadlock import Hadlock
    from cython.cimports.ratmaze.search.lookout import Lookout
else:
    from ratmaze.kernel import FixedBytes
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.hadlock import Hadlock
    from ratmaze.search.lookout import Lookout

_LARGE = cython.declare(cython.int, 1_500_000)  # cells; a workspace takes up to 23 bytes for each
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

    def __init__(self, size: int) -> None:
        self.lookout = Lookout(size)
        self.hadlock = self.frontier = None

    @cython.cfunc
    def search(self, puzzle: Puzzle, diagonals: cython.bint) -> Any:
        rules = puzzle.rules
        weighted: cython.bint = puzzle.board.costs is not None
        if not self.lookout.begin(puzzle) or ((weighted or rules.mask != FOUR) and _spares_the_tables(puzzle)):
            return None
        if not weighted and rules.mask & FOUR == FOUR and not (diagonals and _diagonals_help(puzzle)):
            return self._search_straight(puzzle)
        may_jump: cython.bint = not weighted and rules.mask == EIGHT and 1 <= rules.diagonal_cost <= 2
        # Where a diagonal costs 1, ties abound, and only long jumps are worth their price.
        if may_jump and (rules.diagonal_cost > 1 or _is_roomy(puzzle)):
            return Jumps(puzzle, self._frontier(puzzle)).search(self.lookout)
        return cheapest(puzzle, self._frontier(puzzle), self.lookout)

    @cython.cfunc
    def _search_straight(self, puzzle: Puzzle) -> Any:
        """The choice rests on the puzzle alone, so that the route does not depend on earlier queries."""
        self.hadlock = self.hadlock or Hadlock(puzzle)
        hadlock: Hadlock = self.hadlock
        size: cython.int = len(puzzle.board.open)
        roomy: cython.bint = size > 10_000 and _is_roomy(puzzle)
        if not hadlock.aim(puzzle, self.lookout, size // 16 if roomy else size):
            if roomy and _spares_the_tables(puzzle):
                return None
            if roomy:  # a diagonal that passes no wall and costs 2 is as good as two straight moves
                word = Jumps(puzzle.under(_STAIRS), self._frontier(puzzle)).search(self.lookout)
                return word and word.translate(_STRAIGHTENED)
            hadlock.flood(puzzle, self.lookout)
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
def _is_roomy(puzzle: Puzzle) -> cython.bint:
    """Whether most open cells, in a sample, have no wall round them: ground that suits jump point search."""
    board = puzzle.board
    if "roomy" not in board.kept:
        cells: FixedBytes = board.open
        stride: cython.int = board.stride
        balance: cython.int = 0
        draw: cython.longlong
        for draw in range(256):
            spot: cython.int = (draw * 0x9E3779B1 & 0xFFFFFFFF) * len(cells) >> 32  # spread by the golden ratio
            if cells[spot]:
                clear: cython.int = cells[spot - 1] & cells[spot + 1]
                aside: cython.int
                for aside in range(-1, 2):
                    clear &= cells[spot + aside - stride] & cells[spot + aside + stride]
                balance += 2 if clear else -3
        board.kept["roomy"] = balance > 0
    return board.kept["roomy"]


@cython.cfunc
def _diagonals_help(puzzle: Puzzle) -> cython.bint:
    """Two straight moves can stand in for a diagonal that passes no wall; and none is legal without a 2x2 room."""
    rules, kept = puzzle.rules, puzzle.board.kept
    if rules.corners != "never":
        return True
    if rules.diagonal_cost < 2 and "has a room" not in kept:
        kept["has a room"] = np.max(puzzle.board.exits("never")) > FOUR
    return rules.diagonal_cost < 2 and kept["has a room"]
