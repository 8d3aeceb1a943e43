"""Finds the rat's *pocket*: the cells that the rest of its route could still use. survey.pxd holds the C types.

    → → ↓ #        The cells marked x are off the route, yet of no use. The only way on from those above is back through
    x x @ #        the rat at @, and the one below is a dead end. The pocket is the three dots.
    # # . .
    # x . G

Take all the goals as one cell, and join it to the rat. A cell is of use only if some loop passes through it and that
join, and Tarjan's depth-first search finds those cells. It treats every move as two-way and knows no limit. So where a
move cannot be undone, or moves are limited, two breadth-first searches go first: they keep the cells that the rat can
reach, and leave for a goal, in the moves that it has left.

Where the moves cannot loop and no limit binds, a route is never in its own way. Then no pocket is needed: every cell
that leads to a goal stays free throughout, and a survey finds nothing.

Invariant: every move from the rat into its pocket begins a route. Cost: O(cells surveyed).
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.puzzle import Puzzle
from ratmaze.search.distances import FAR, lengths_to

if cython.compiled:
    from cython.cimports.ratmaze.kernel import SE, Bytes, FixedBytes, Ints, lowest_bit
    from cython.cimports.ratmaze.search.distances import breadth_first
else:
    from ratmaze.kernel import SE, Bytes, FixedBytes, Ints, lowest_bit
    from ratmaze.search.distances import breadth_first

# A cell's *mark* is one of these, or else the time at which the depth-first search reached it.
_GOAL = cython.declare(cython.int, 0)
_FREE = cython.declare(cython.int, FAR)
_BARRED = cython.declare(cython.int, FAR + 1)


class Survey:
    """Works among the cells that were last set `free`, which must be barred again before others are."""

    def __init__(self, puzzle: Puzzle) -> None:
        board, rules = puzzle.board, puzzle.rules
        size = len(board.cells)
        ways_out, ways_in = np.asarray(puzzle.exits) & rules.mask, np.asarray(puzzle.entrances) & rules.backward.mask
        self.ways_out: FixedBytes = ways_out.data
        self.ways_in: FixedBytes = ways_in.data
        self.links: FixedBytes = (ways_out | ways_in).data
        self.two_way = np.array_equal(ways_out, ways_in)
        self.diagonals = rules.diagonals
        self.offsets: Ints = board.offset_view()
        self.beside_goal: FixedBytes = (lengths_to(board, rules, puzzle.goals, limit=1) == 1).view(np.uint8).data
        marks = np.full(size, _BARRED, np.intc)
        self.needs_pockets = not (puzzle.has_one_length or (rules.heading and rules.max_moves is None))
        # The most moves that a route may make outside its pocket.
        self.other_moves = 0 if self.needs_pockets else rules.most_moves(board.rows, board.cols)
        if not self.needs_pockets:
            marks[lengths_to(board, rules, puzzle.goals) != FAR] = _FREE
        marks[list(puzzle.goals)] = _GOAL
        self.marks: Ints = marks.data
        self.to_goal: Ints = np.zeros(size, np.intc).data
        self.from_rat: Ints = np.zeros(size, np.intc).data
        self.pocket: Ints = np.empty(size, np.intc).data  # the result, and before that the searches' queue
        # The depth-first search, by depth.
        self.places: Ints = np.empty(size, np.intc).data  # of each cell in `pocket`
        self.earliest: Ints = np.empty(size, np.intc).data  # the least mark that its subtree touches
        self.unexplored: Bytes = np.empty(size, np.uint8).data

    def free(self, cells: Ints, first: cython.int, last: cython.int) -> cython.int:
        index: cython.int
        for index in range(first, last):
            self.marks[cells[index]] = _FREE
        return 0

    def bar(self, cells: Ints, first: cython.int, last: cython.int) -> cython.int:
        index: cython.int
        for index in range(first, last):
            self.marks[cells[index]] = _BARRED
        return 0

    def step_on(self, address: cython.int) -> cython.bint:
        """Bar a free cell, since the route now holds it. False for a goal, where the route ends."""
        if self.marks[address] == _GOAL:
            return False
        self.marks[address] = _BARRED if self.needs_pockets else _FREE
        return True

    def onward(self, address: cython.int) -> cython.int:
        """The moves from a cell into a free one or a goal."""
        ways: cython.int = 0
        move: cython.int
        for move in range(8):
            ways |= (self.marks[address + self.offsets[move]] != _BARRED) << move
        return ways & self.ways_out[address]

    def find(
        self, rat: cython.int, moves_left: cython.int, cells: Ints, first: cython.int, last: cython.int
    ) -> cython.int:
        """Put the pocket at the head of `pocket`, always in the same order, and return its size.

        `cells[first:last]` are those that were set free, and are all barred afterwards.
        """
        if not self.needs_pockets:
            return 0
        if not self.two_way or moves_left <= last - first:
            self._keep_within_reach(rat, moves_left, cells, first, last)
        size: cython.int = self._keep_on_loops(rat)
        self.bar(cells, first, last)
        return size

    def forks(self, size: cython.int) -> cython.int:
        """How many cells of the pocket that was just found have three or more neighbours in it."""
        self.free(self.pocket, 0, size)
        forks: cython.int = 0
        index: cython.int
        move: cython.int
        for index in range(size):
            address: cython.int = self.pocket[index]
            neighbours: cython.int = 0
            for move in range(8):
                neighbours += (self.links[address] >> move) & (self.marks[address + self.offsets[move]] != _BARRED)
            forks += neighbours > 2
        self.bar(self.pocket, 0, size)
        return forks

    def _keep_within_reach(
        self, rat: cython.int, moves_left: cython.int, cells: Ints, first: cython.int, last: cython.int
    ) -> cython.int:
        """The searches spread only into lengths of _FREE, and leave none of those behind."""
        queue: Ints = self.pocket
        queued: cython.int = 0
        index: cython.int
        for index in range(first, last):
            address: cython.int = cells[index]
            self.to_goal[address] = self.from_rat[address] = self.marks[address]
            if self.beside_goal[address] and self.marks[address] == _FREE:
                queue[queued], self.to_goal[address] = address, 1
                queued += 1
        breadth_first(self.ways_in, 255, self.offsets, self.to_goal, _FREE, queue, queued, moves_left, -1, _FREE)
        queue[0], self.from_rat[rat] = rat, 0
        breadth_first(self.ways_out, 255, self.offsets, self.from_rat, _FREE, queue, 1, moves_left, -1, _FREE)
        for index in range(first, last):
            address = cells[index]
            if self.to_goal[address] > min(moves_left, _FREE - 1) - self.from_rat[address]:
                self.marks[address] = _BARRED
            self.to_goal[address] = self.from_rat[address] = 0
        return 0

    def _keep_on_loops(self, rat: cython.int) -> cython.int:
        clock: cython.int = 1  # the rat's time
        size: cython.int = 0
        depth: cython.int = 0
        address: cython.int = rat
        ways: cython.int = self._look_around(rat, 0)
        self.marks[rat] = clock
        while ways or depth:
            if ways:
                other: cython.int = address + self.offsets[lowest_bit(ways)]
                ways &= ways - 1
                if self.marks[other] == _FREE:
                    self.unexplored[depth] = ways
                    depth += 1
                    clock += 1
                    address = other
                    self.marks[address], self.pocket[size], self.places[depth] = clock, address, size
                    size += 1
                    ways = self._look_around(address, depth)
                continue
            depth -= 1
            address = self.pocket[self.places[depth]] if depth else rat
            if self.earliest[depth + 1] >= self.marks[address]:  # the only way out of that subtree is through here
                size = self.places[depth + 1]
            self.earliest[depth] = min(self.earliest[depth], self.earliest[depth + 1])
            ways = self.unexplored[depth]
        self.marks[rat] = _BARRED
        return size

    def _look_around(self, address: cython.int, depth: cython.int) -> cython.int:
        """Note the least mark among a cell's neighbours, and return the directions of those that are free."""
        links: cython.int = self.links[address]
        least: cython.int = _BARRED
        free: cython.int = 0
        first: cython.int
        move: cython.int
        for first in range(0, 8 if self.diagonals else SE, 4):
            for move in range(first, first + 4):  # no branch: a move with no link looks at address 0, which is barred
                mark: cython.int = self.marks[(address + self.offsets[move]) * ((links >> move) & 1)]
                least = min(least, mark)
                free |= (mark == _FREE) << move
        self.earliest[depth] = least
        return free
