"""A cheapest route in eight directions with no costs: jump point search (Harabor and Grastien, 2011).

Of equally cheap routes, follow only the one that takes its diagonals first (see turns.py). It runs straight on until
a wall forces a turn, so only such cells are queued. Straight runs are looked up in a table that fills in as searches
need it: one query pays only for the ground it sees, later ones for none. Exact for diagonal costs from 1 to 2.
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.search.strips import laid_out
from ratmaze.search.turns import GRAINS, diagonal_grains, forced_turns, onward_moves

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, Ints, Shorts, lowest_bit
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.frontier import Frontier
    from cython.cimports.ratmaze.search.lookout import Lookout
    from cython.cimports.ratmaze.search.strips import Strips
else:
    from ratmaze.kernel import FixedBytes, Ints, Shorts, lowest_bit
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.frontier import Frontier
    from ratmaze.search.lookout import Lookout
    from ratmaze.search.strips import Strips


@cython.final
@cython.cclass
class Jumps:
    """One search. The table of runs is kept on the board, for each corner rule."""

    puzzle: Puzzle
    frontier: Frontier
    exits: FixedBytes
    strips: Strips
    offsets: Ints
    lanes: cython.int
    forced: FixedBytes
    onward: FixedBytes
    # At 4 * place + direction: twice the moves in a straight run, plus 1 if a forced turn ends it; 0 until known.
    runs: Shorts
    goal: cython.int
    goal_row: cython.int
    goal_col: cython.int
    diagonal_cost: cython.double

    def __init__(self, puzzle: Puzzle, frontier: Frontier) -> None:
        board, corners = puzzle.board, puzzle.rules.corners
        self.puzzle, self.frontier, self.strips = puzzle, frontier, frontier.strips
        self.offsets, self.lanes = self.strips.offsets, self.strips.lanes
        self.exits = laid_out(board, corners, board.exits(corners)).data
        self.forced = memoryview(forced_turns(corners != "never"))
        self.onward = memoryview(onward_moves(corners != "never"))
        if ("runs", corners) not in board.kept:
            board.kept["runs", corners] = np.full(4 * len(self.exits), 0, np.ushort).data  # zeros() faults twice a page
        self.runs = board.kept["runs", corners]

    def search(self, lookout: Lookout) -> str | None:
        puzzle: Puzzle = self.puzzle
        frontier: Frontier = self.frontier
        self.diagonal_cost = diagonal_grains(puzzle.rules.diagonal_cost) / GRAINS
        frontier.restart(puzzle, [puzzle.start], 1, lookout)
        self.goal, self.goal_row, self.goal_col = frontier.goal, frontier.goal_row, frontier.goal_col
        index: cython.int
        while True:
            count: cython.int = frontier.next_batch()
            if not count:
                return frontier.word()
            for index in range(count):
                place: cython.int = frontier.batch[index]
                if frontier.cost[place] == frontier.batch_cost[index]:  # if just improved, its parent is out of date
                    self._expand(place)

    @cython.cfunc
    @cython.exceptval(-1)
    def _expand(self, place: cython.int) -> cython.int:
        row: cython.int = self.strips.row(place)
        col: cython.int = self.strips.col(place)
        ways: cython.int = self.exits[place]
        parent: cython.int = self.frontier.parent[place]
        down: cython.int = 0
        arrival: cython.int = -1
        if parent >= 0:
            down = row - self.strips.row(parent)
            right: cython.int = col - self.strips.col(parent)
            across: cython.int = 0 if right > 0 else 2
            along: cython.int = 1 if down > 0 else 3
            arrival = across if abs(right) > abs(down) else along
            if abs(right) == abs(down):
                arrival = 4 + (across >> 1 if down > 0 else 3 - (across >> 1))
            ways = self.onward[256 * arrival + ways]
        while ways:
            move: cython.int = lowest_bit(ways)
            ways &= ways - 1
            if move < 4:
                self._run_straight(place, place, row, col, self.frontier.cost[place], move)
            else:
                self._run_diagonally(place, row, col, move, 3 * abs(down) if move == arrival else 1)
        return 0

    @cython.cfunc
    @cython.exceptval(-1)
    def _run_diagonally(
        self, origin: cython.int, row: cython.int, col: cython.int, move: cython.int, astray: cython.int
    ) -> cython.int:
        """After `astray` moves that lose ground, the rest of the run waits in the queue: it may never be needed."""
        across: cython.int = 0 if move in (4, 7) else 2
        along: cython.int = 1 if move < 6 else 3
        place: cython.int = origin
        cost: cython.double = self.frontier.cost[origin]
        left: cython.int = astray + max(
            0, min((self.goal_row - row) * (2 - along), (self.goal_col - col) * (1 - across))
        )
        while self.exits[place] >> move & 1:
            place += self.offsets[8 * (place & self.lanes) + move]
            row, col, cost = row + 2 - along, col + 1 - across, cost + self.diagonal_cost
            self.frontier.work += 1
            left -= 1
            if self.frontier.cost[place] <= cost:  # a jump point that is known to be as near
                break
            if not left or place == self.goal or self.forced[256 * move + self.exits[place]]:
                return self._offer(place, origin, cost)
            if self.exits[place] >> across & 1:
                self._run_straight(origin, place, row, col, cost, across)
            if self.exits[place] >> along & 1:
                self._run_straight(origin, place, row, col, cost, along)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def _run_straight(
        self,
        origin: cython.int,
        place: cython.int,
        row: cython.int,
        col: cython.int,
        cost: cython.double,
        move: cython.int,
    ) -> cython.int:
        run: cython.int = self.runs[4 * cython.cast(cython.longlong, place) + move] or self._measure(place, move)
        length: cython.int = run >> 1
        down: cython.int = 2 - move if move & 1 else 0
        right: cython.int = 0 if move & 1 else 1 - move
        if (col == self.goal_col) if down else (row == self.goal_row):
            to_goal: cython.int = (self.goal_row - row) * down + (self.goal_col - col) * right
            if 0 < to_goal <= length:
                return self._offer(self.goal, origin, cost + to_goal)
        end: cython.int = place + (down * self.strips.width + right) * length
        if self.lanes:  # add the strips crossed; a call to `strips.place` here would take a twentieth of the search
            crossed: cython.int = (col + right * length >> self.strips.shift) - (col >> self.strips.shift)
            end += crossed * (self.strips.span - self.strips.width)
        if run & 1 & (cost + length < self.frontier.cost[end]):  # one hard branch to predict, not two
            return self._offer(end, origin, cost + length)
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _measure(self, place: cython.longlong, move: cython.int) -> cython.int:
        """Fill in the run from `place`, which has an exit that way, and from each cell on it."""
        end: cython.longlong = place
        lane: cython.int = place  # in its low bits; kept apart from `end`, so that no step waits for the last
        right: cython.int = 0 if move & 1 else 1 - move
        run: cython.int = 0
        while True:
            end += self.offsets[8 * (lane & self.lanes) + move]
            lane += right
            if self.forced[256 * move + self.exits[end]]:
                run = 1
                break
            run = self.runs[4 * end + move]
            if run or not self.exits[end] >> move & 1:
                break
        while end != place:
            end += self.offsets[8 * (lane & self.lanes) + (move ^ 2)]
            lane -= right
            run = run + 2 if run < 0xFFFE else 3  # a needless stop, where a run is too long to store
            self.runs[4 * end + move] = run
        return run

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1)
    def _offer(self, place: cython.int, origin: cython.int, cost: cython.double) -> cython.int:
        fresh: cython.int = self.frontier.fresh
        if cost < self.frontier.cost[place]:
            if fresh == len(self.frontier.fresh_place):
                self.frontier.make_room(fresh + 1)
            self.frontier.cost[place] = self.frontier.fresh_cost[fresh] = cost
            self.frontier.fresh_place[fresh], self.frontier.fresh_parent[fresh] = place, origin
            self.frontier.fresh = fresh + 1
        return 0
