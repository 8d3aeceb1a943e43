"""A route's waypoints, less those that a straight line can cut out (string pulling).

A *line* runs from the centre of one cell to that of another. It is *clear* if it crosses each side by a legal move, and
where it passes exactly through a corner, both ways round are legal. So it never touches a wall:

    a . . .      The line from a to c is clear, and b is dropped.
    . . . .      The line from a to d touches the corner of the wall, and c stays.
    b . c .
    . # d .

Nor may a line touch a cell that is dearer than all on the stretch of the route that it cuts out, cost more than that
stretch, or touch a goal on its way. A line pays for each cell by the length that lies in it.

From each waypoint that is kept, lines are tried to later ones, the farthest first: to each of the nearest few, and to
ever fewer beyond. Cost: O(log waypoints) lines for each that is kept, and a line ends at its first wall.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.kernel import breathe

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, FixedFloats, Floats, LongPairs, Longs, direction_of
    from cython.cimports.ratmaze.puzzle import Puzzle
else:
    from ratmaze.kernel import FixedBytes, FixedFloats, Floats, LongPairs, Longs, direction_of
    from ratmaze.puzzle import Puzzle

_ALL_TRIED = cython.declare(
    cython.int, 32
)  # so many waypoints ahead; twice as far, every other one is tried, and so on


def smoothed(puzzle: Puzzle, cells: NDArray[np.int64], turns: NDArray[np.int64]) -> NDArray[np.int64]:
    """Those of `turns` to keep. They are places among the `cells` of one of the puzzle's routes, ends included."""
    sight: Sight = Sight(puzzle, cells)
    while len(kept := sight.pull(turns.data)) < len(turns):  # to drop some brings others near enough to be tried
        turns = kept
    return turns


@cython.final
@cython.cclass
class Sight:
    """The lines between the cells of one route."""

    exits: FixedBytes
    stride: cython.longlong
    cells: LongPairs
    priced: cython.bint
    costs: FixedFloats
    ground: Floats  # the cost of each cell of the route
    spent: Floats  # what the route has cost on coming to each, if it pays as a line does
    goal: cython.longlong
    other_goals: set[int]
    line_cost: cython.double  # these two are of the last line that was walked
    dearest: cython.double

    def __init__(self, puzzle: Puzzle, cells: NDArray[np.int64]) -> None:
        board = puzzle.board
        self.exits, self.stride, self.cells = board.exits("never").data, board.stride, cells.data
        addresses = (cells[:, 0] + 1) * board.stride + cells[:, 1] + 1
        self.goal = addresses[len(cells) - 1]
        self.other_goals = {*puzzle.goals} - {self.goal}
        self.priced = board.costs is not None
        if board.costs is not None:
            ground = board.costs[addresses]
            moves = (
                np.hypot(*np.diff(cells, axis=0).T) * np.convolve(ground, [0.5, 0.5])[1 : len(cells)]
            )  # half in each cell
            self.costs, self.ground, self.spent = board.costs.data, ground.data, np.append(0, moves.cumsum()).data

    @cython.cfunc
    def pull(self, turns: Longs) -> Any:
        """One pass along the route."""
        kept = [turns[0]]
        here: cython.Py_ssize_t = 0
        while here < len(turns) - 1:
            ahead: cython.Py_ssize_t = len(turns) - 1 - here
            while ahead > 1 and not self._is_short_cut(turns[here], turns[here + ahead]):
                ahead -= 1 + (ahead - 1) // _ALL_TRIED
            here += ahead
            kept.append(turns[here])
            breathe()
        return np.array(kept, np.int64)

    @cython.cfunc
    def _is_short_cut(self, first: cython.Py_ssize_t, last: cython.Py_ssize_t) -> cython.bint:
        if not self._walk(first, last):
            return False
        if not self.priced:
            return True
        if self.line_cost > (self.spent[last] - self.spent[first]) * (1 + 1e-9):
            return False
        while first < last and self.ground[last] < self.dearest:
            last -= 1
        return first < last

    @cython.cfunc
    def _walk(self, first: cython.Py_ssize_t, last: cython.Py_ssize_t) -> cython.bint:
        """Whether the line between these two of the route's cells is clear. If so, it has been priced too."""
        down: cython.longlong = self.cells[last, 0] - self.cells[first, 0]
        right: cython.longlong = self.cells[last, 1] - self.cells[first, 1]
        address: cython.longlong = (self.cells[first, 0] + 1) * self.stride + self.cells[first, 1] + 1
        upright: cython.longlong = self.stride if down > 0 else -self.stride
        sideways: cython.longlong = 1 if right > 0 else -1
        # The way along the line is in a unit that makes each crossing a whole number, so that corners are exact.
        per_row: cython.longlong = 2 * max(1, abs(right))
        per_col: cython.longlong = 2 * max(1, abs(down))
        end: cython.longlong = per_row * per_col // 2
        next_row: cython.longlong = per_row // 2 if down else end
        next_col: cython.longlong = per_col // 2 if right else end
        along: cython.longlong = 0
        has_goals: cython.bint = len(self.other_goals) > 0
        goal: cython.longlong = self.goal if last < len(self.cells) - 1 else 0  # only the last line may come to it
        paid: cython.double = 0
        self.dearest = 0
        while True:
            crossing: cython.longlong = min(next_row, next_col, end)
            if self.priced:
                paid += self.costs[address] * (crossing - along)
            if crossing == end:
                self.line_cost = paid / end * cython.cast(cython.double, down * down + right * right) ** 0.5
                return True
            goes_down: cython.int = next_row == crossing
            goes_right: cython.int = next_col == crossing
            if not (self.exits[address] >> direction_of(down * goes_down, right * goes_right)) & 1:
                return False
            one: cython.longlong = address + (upright if goes_down else sideways)  # at a corner, the cells beside it
            other: cython.longlong = address + (sideways if goes_right else upright)
            address += upright * goes_down + sideways * goes_right
            if goal in (one, other, address) or (has_goals and not self.other_goals.isdisjoint((one, other, address))):
                return False
            if self.priced:
                self.dearest = max(self.dearest, self.costs[one], self.costs[other], self.costs[address])
            along, next_row, next_col = crossing, next_row + per_row * goes_down, next_col + per_col * goes_right
