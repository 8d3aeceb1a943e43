"""A cheapest route in eight directions with no costs, amid clutter: A* over canonical routes (see canonical.py).

Where a wall forces a turn every few cells, jumps are short and their tests cannot be predicted. So this search takes
one move at a time, with no branch, which is about twice as quick there (benchmarks/thresholds.py).

It counts costs downwards. The start has some *credit*, each move spends its cost, and the best way to a cell is the one
that leaves most. Each search starts with more credit than any cell has from the search before, so nothing is reset.

A waiting cell's *key* is the credit that it would reach the goal with if there were no more walls, in whole half moves.
With a credit of 20 moves, and a diagonal that costs 1.4:

    S a . G      a: 20 - 1 spent - 2 to go = 17 moves, a key of 34
    . b . .      b: 20 - 1.4 spent - 2.4 to go = 16.2 moves, a key of 32

Cells wait in a *bucket* for their key, and the highest key goes first. A move lowers the key by less than 8, so a ring
of 16 buckets serves all keys in turn. A bucket is not sorted, so a cell may be improved after its turn; it then waits
again. Cost: O(cells visited), eight bytes each. Addresses are those of strips.py.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.search.canonical import GRAINS, diagonal_grains, onward_moves
from ratmaze.search.indexes import blind_in_strips, exits_in_strips

if cython.compiled:
    from cython.cimports.ratmaze.kernel import SE, FixedBytes, Longs, lowest_bit
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.lookout import Lookout
    from cython.cimports.ratmaze.search.spelling import spell_marks
    from cython.cimports.ratmaze.search.strips import Strips
else:
    from ratmaze.kernel import SE, FixedBytes, Longs, lowest_bit
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.lookout import Lookout
    from ratmaze.search.spelling import spell_marks
    from ratmaze.search.strips import Strips

# Credit is in multiples of 8, which leaves a cell's mark three low bits for the direction of the move that entered it.
# They are inverted, so that of two ways with the same credit the greater mark has the lower direction.
_DIRECTION_BITS = cython.declare(cython.int, 0b111)
_STRAIGHT_COST = cython.declare(cython.longlong, 8 * GRAINS)
_KEY_SHIFT = cython.declare(cython.int, (8 * GRAINS // 2).bit_length() - 1)  # turns credit into half moves
_MOST_CREDIT = cython.declare(cython.longlong, 2**62)
_BUCKETS = cython.declare(cython.int, 16)
# A table, since calling `lowest_bit` for each move would add a tenth to the search.
_FIRST_WAY = cython.declare(FixedBytes, memoryview(bytes(lowest_bit(ways) & 7 for ways in range(256))))


# An *entry* of a bucket is two numbers: a credit, and then a *task*, which is a cell with the moves left to try from
# it.
@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _task(address: cython.longlong, ways: cython.longlong) -> cython.longlong:
    return (address << 8) | ways


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _address_of(task: cython.longlong) -> cython.longlong:
    return task >> 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _ways_of(task: cython.longlong) -> cython.longlong:
    return task & 0xFF


@cython.final
@cython.cclass
class Stepper:
    """Serves one search at a time, on boards of one shape."""

    strips: Strips
    table: Any  # the array that `exits` views
    exits: FixedBytes
    blind: FixedBytes
    skips: cython.bint  # whether `blind` is in use
    onward: FixedBytes
    goal: cython.int
    diagonal_cost: cython.longlong
    credit: cython.longlong  # of the latest search's start
    marks: Longs  # for each cell, the most credit that it was reached with, and by which direction
    fresh: Longs  # entries on their way to a bucket
    ring: Longs  # the buckets, one after another
    size: cython.longlong  # the numbers in a bucket
    ends: Longs  # where in `ring` each bucket's entries end

    def __init__(self, strips: Strips) -> None:
        self.strips, self.table, self.credit = strips, None, 0
        self.marks = np.zeros(strips.size, np.longlong).data
        self.size = 1040  # no power of two, or all buckets would compete for the same lines of the cache
        self.fresh = np.empty(self.size, np.longlong).data
        self.ring = np.empty(_BUCKETS * self.size, np.longlong).data
        self.ends = np.empty(_BUCKETS, np.longlong).data

    def search(self, puzzle: Puzzle, lookout: Lookout, skips: cython.bint, unlocked: cython.bint) -> str | None:
        """If it `skips` blind moves (see blind.py), it needs a table of them too."""
        board, corners = puzzle.board, puzzle.rules.corners
        table = exits_in_strips(board, corners)
        if table is not self.table:  # to make views takes as long as a short search
            self.table, self.exits, self.onward = table, table.data, memoryview(onward_moves(corners != "never"))
        self.skips = skips
        if skips:
            self.blind = blind_in_strips(board, corners).data
        self.diagonal_cost = 8 * diagonal_grains(puzzle.rules.diagonal_cost)
        self.goal = self.strips.from_board(puzzle.goal)
        start: cython.longlong = self.strips.from_board(puzzle.start)
        if not self.exits[start]:
            return None
        if self.credit >= _MOST_CREDIT:
            np.asarray(self.marks).fill(0)
            self.credit = 0
        stale: cython.longlong = self.credit | _DIRECTION_BITS  # the greatest mark that earlier searches left
        self.credit += 2 * _STRAIGHT_COST * board.rows * board.cols  # more than any route costs
        self.marks[start] = self.fresh[0] = self.credit
        self.fresh[1] = _task(start, self.exits[start])
        bucket: cython.int
        for bucket in range(_BUCKETS):
            self.ends[bucket] = bucket * self.size
        if unlocked:
            with cython.nogil:
                self._spread(self._file(2), lookout)
        else:
            self._spread(self._file(2), lookout)
        if self.marks[self.goal] <= stale:
            return None
        return spell_marks(self.marks, 0, _DIRECTION_BITS, self.strips.offsets, self.strips.lanes, start, self.goal)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _spread(self, key: cython.longlong, lookout: Lookout) -> cython.int:
        """Empty the buckets from that of `key` downwards, until all are empty or none can improve on the goal."""
        bucket: cython.int = key & (_BUCKETS - 1)
        head: cython.longlong = bucket * self.size  # the bucket's next entry
        work: cython.longlong = 0
        look_at: cython.longlong = 0
        safe_moves: cython.longlong = 0  # that can be taken before any bucket might fill
        empty_in_a_row: cython.int = 0
        while empty_in_a_row < _BUCKETS and self._may_improve_goal(key):
            if head == self.ends[bucket]:
                self.ends[bucket] = bucket * self.size
                key, empty_in_a_row = key - 1, empty_in_a_row + 1
                bucket = key & (_BUCKETS - 1)
                head = bucket * self.size
                continue
            if work >= look_at:
                look_at = work + lookout.look(work)
                if look_at == work:
                    break
            if not safe_moves:
                safe_moves = self._make_space(bucket, head)
                head = bucket * self.size
            taken: cython.longlong = (self._step(bucket, head, head + 2 * safe_moves) - head) >> 1
            work, safe_moves, head, empty_in_a_row = work + taken, safe_moves - taken, head + 2 * taken, 0
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _may_improve_goal(self, key: cython.longlong) -> cython.bint:
        """Whether a cell with this key might reach the goal with more credit than the best way so far."""
        ceiling: cython.longlong = (key + 1) << _KEY_SHIFT  # keys are rounded down
        return ceiling > (self.marks[self.goal] & ~_DIRECTION_BITS)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _step(self, bucket: cython.int, head: cython.longlong, stop: cython.longlong) -> cython.longlong:
        """Take one move from each of a bucket's entries from `head` on, to `stop` at most; and say where that ended."""
        straight_cost: cython.longlong = _STRAIGHT_COST
        surcharge: cython.longlong = self.diagonal_cost - straight_cost
        direction_bits: cython.longlong = _DIRECTION_BITS
        end: cython.longlong = self.ends[bucket]
        fresh: cython.longlong = 0
        while head < min(end, stop):
            credit: cython.longlong = self.ring[head]
            task: cython.longlong = self.ring[head + 1]
            head += 2
            address: cython.longlong = _address_of(task)
            if self.marks[address] > (credit | direction_bits):  # it has been improved since
                continue
            # In place of an `if`, an entry is always written down, and its list moves on only if it is of use.
            # First the task's other moves go to the back of this bucket.
            rest: cython.longlong = task & (task - 1)
            self.ring[end], self.ring[end + 1] = credit, rest
            end += 2 * (_ways_of(rest) != 0)
            # Then its first move is taken.
            move: cython.longlong = _FIRST_WAY[_ways_of(task)]
            address += self.strips.offsets[8 * (address & self.strips.lanes) + move]
            credit -= straight_cost + surcharge * (move >= SE)
            before: cython.longlong = self.marks[address]
            self.marks[address] = max(before, credit | (move ^ direction_bits))
            ways: cython.longlong = self.onward[256 * move + self.exits[address]]
            self.fresh[fresh], self.fresh[fresh + 1] = credit, _task(address, ways)
            fresh += 2 * ((credit > before) & (ways != 0))
        self.ends[bucket] = end
        self._file(fresh)
        return head

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _file(self, fresh: cython.longlong) -> cython.longlong:
        """Put the entries in the first so many numbers of `fresh` into their buckets, and return the last one's key."""
        # With no walls, the rest of the way costs so much for each move along its longer side, and along either.
        per_longer: cython.longlong = 2 * _STRAIGHT_COST - self.diagonal_cost
        per_either: cython.longlong = self.diagonal_cost - _STRAIGHT_COST
        # This repeats `strips.row` and `col`, since calls to them would double the search. It also drops their test
        # for a single strip, where rows and columns then come out swapped: that gives the same key.
        shift: cython.int = self.strips.shift
        lanes: cython.int = self.strips.lanes
        span: cython.int = self.strips.span if lanes else self.strips.width
        goal_row: cython.int = (self.goal % span) >> shift
        goal_col: cython.int = ((self.goal // span) << shift) | (self.goal & lanes)
        skips: cython.bint = self.skips  # the compiler makes a copy of the loop for each case
        key: cython.longlong = 0
        index: cython.longlong
        for index in range(0, fresh, 2):
            credit: cython.longlong = self.fresh[index]
            task: cython.longlong = self.fresh[index + 1]
            address: cython.int = _address_of(task)
            down: cython.int = goal_row - ((address % span) >> shift)
            right: cython.int = goal_col - (((address // span) << shift) | (address & lanes))
            down, right = max(down, -down), max(right, -right)  # a compiled `abs` tests for an error
            key = (credit - per_longer * max(down, right) - per_either * (down + right)) >> _KEY_SHIFT
            bucket: cython.longlong = key & (_BUCKETS - 1)
            end: cython.longlong = self.ends[bucket]
            if skips:
                task &= ~(self.blind[address] * ((down != 0) & (right != 0)))
            self.ring[end], self.ring[end + 1] = credit, task
            self.ends[bucket] = end + 2 * (not skips or _ways_of(task) != 0)
        return key

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def _make_space(self, current: cython.int, head: cython.longlong) -> cython.longlong:
        """Drop a bucket's entries before `head`, and say how many moves may be taken before any bucket could fill."""
        size: cython.longlong = self.size
        index: cython.longlong
        self.ends[current] -= head - current * size
        for index in range(self.ends[current] - current * size):
            self.ring[current * size + index] = self.ring[head + index]
        fullest: cython.longlong = 0
        bucket: cython.int
        for bucket in range(_BUCKETS):
            fullest = max(fullest, self.ends[bucket] - bucket * size)
        if 2 * fullest > size:
            with cython.gil:
                self._double_buckets(fullest)
        return (self.size - fullest) // 4  # a move writes two entries, of two numbers each

    @cython.cfunc
    @cython.exceptval(-1)
    def _double_buckets(self, fullest: cython.longlong) -> cython.int:
        ring = np.empty((_BUCKETS, 2 * self.size), np.longlong)
        ring[:, :fullest] = np.reshape(self.ring, (_BUCKETS, self.size))[:, :fullest]
        bucket: cython.int
        for bucket in range(_BUCKETS):
            self.ends[bucket] += bucket * self.size
        self.size *= 2
        self.ring, self.fresh = ring.ravel().data, np.empty(self.size, np.longlong).data
        return 0
