"""A cheapest route in eight directions with no costs, amid clutter: A* that takes diagonals first (see turns.py).

Where a wall forces a turn every few cells, jumps are short and their tests cannot be predicted. So this search takes
one move at a time, with no branch. Cells wait in a ring of buckets, each for estimates within half a move. A bucket is
not sorted, so a cell may be improved after its turn; it then waits again. Cost: O(cells visited), eight bytes each.
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.rules import LETTERS
from ratmaze.search.strips import laid_out
from ratmaze.search.turns import GRAINS, diagonal_grains, onward_moves

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, Longs, lowest_bit
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.lookout import Lookout
    from cython.cimports.ratmaze.search.strips import Strips
else:
    from ratmaze.kernel import FixedBytes, Longs, lowest_bit
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.lookout import Lookout
    from ratmaze.search.strips import Strips

_MOVE = cython.declare(cython.longlong, 8 * GRAINS)  # 2^33: a cost leaves three low bits for a direction
# Calling `lowest_bit` for each move would add a tenth to the search.
_FIRST_WAY = cython.declare(FixedBytes, memoryview(bytes(lowest_bit(ways) & 7 for ways in range(256))))
_LETTERS = cython.declare(FixedBytes, memoryview(LETTERS.encode()))


@cython.final
@cython.cclass
class Stepper:
    """Serves one search at a time, on boards of one shape.

    A search starts with some *credit*, which its moves spend. It gets so much more than the search before that it
    improves on every cell of that one, and so nothing needs to be reset.
    """

    strips: Strips
    exits: FixedBytes
    onward: FixedBytes
    goal: cython.int
    diagonal: cython.longlong
    credit: cython.longlong
    best: Longs  # the most credit that a place was reached with, plus 7 less the direction of that move
    # An entry is two numbers: its credit, and 256 * its place + the moves left to try from there.
    fresh: Longs  # entries on their way to a bucket
    ring: Longs  # sixteen buckets of `size` numbers: a move changes an estimate by less than eight of them
    size: cython.longlong
    ends: Longs  # where in `ring` each bucket's entries end

    def __init__(self, strips: Strips) -> None:
        self.strips, self.credit = strips, 0
        self.best = np.zeros(strips.size, np.longlong).data
        self.size = 1040  # no power of two, or all buckets would compete for the same lines of the cache
        self.fresh = np.empty(self.size, np.longlong).data
        self.ring = np.empty(16 * self.size, np.longlong).data
        self.ends = np.empty(16, np.longlong).data

    def search(self, puzzle: Puzzle, lookout: Lookout) -> str | None:
        board, corners = puzzle.board, puzzle.rules.corners
        self.exits = laid_out(board, corners, board.exits(corners)).data
        self.onward = memoryview(onward_moves(corners != "never"))
        self.diagonal = 8 * diagonal_grains(puzzle.rules.diagonal_cost)
        self.goal = self.strips.place_of(puzzle.goal)
        start: cython.longlong = self.strips.place_of(puzzle.start)
        if not self.exits[start]:
            return None
        if self.credit >> 62:
            np.asarray(self.best).fill(0)
            self.credit = 0
        unreached: cython.longlong = self.credit + 7
        self.credit += 2 * _MOVE * board.rows * board.cols
        self.best[start] = self.fresh[0] = self.credit
        self.fresh[1] = start << 8 | self.exits[start]
        bucket: cython.int
        for bucket in range(16):
            self.ends[bucket] = bucket * self.size
        self._spread(self._file(2), lookout)
        return self._word(start) if self.best[self.goal] > unreached else None

    @cython.cfunc
    @cython.exceptval(-1)
    def _spread(self, now: cython.longlong, lookout: Lookout) -> cython.int:
        """Empty the buckets from that of the key `now` downwards, until none can improve on the goal."""
        head: cython.longlong = (now & 15) * self.size
        work: cython.longlong = 0
        look_at: cython.longlong = 0
        room: cython.longlong = 0
        idle: cython.int = 0
        while idle < 16 and now + 1 << 32 > self.best[self.goal] & ~7:
            bucket: cython.int = now & 15
            if head == self.ends[bucket]:
                self.ends[bucket] = bucket * self.size
                now, idle = now - 1, idle + 1
                head = (now & 15) * self.size
                continue
            if work >= look_at:
                look_at = work + lookout.look(work)
                if look_at == work:
                    break
            if not room:
                room = self._make_room(bucket, head)
                head = bucket * self.size
            count: cython.longlong = self._step(bucket, head, head + 2 * room) - head >> 1
            work, room, head, idle = work + count, room - count, head + 2 * count, 0
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _step(self, bucket: cython.int, head: cython.longlong, stop: cython.longlong) -> cython.longlong:
        """Take one move from each of a bucket's entries from `head` on, to `stop` at most; and say where that ended."""
        dearer: cython.longlong = self.diagonal - _MOVE
        straight: cython.longlong = _MOVE
        end: cython.longlong = self.ends[bucket]
        fresh: cython.longlong = 0
        while head < min(end, stop):
            credit: cython.longlong = self.ring[head]
            entry: cython.longlong = self.ring[head + 1]
            head += 2
            if self.best[entry >> 8] > credit + 7:  # improved since
                continue
            # The entry's other moves, and the cell that this one reaches, are both written down, and kept if of use.
            rest: cython.longlong = entry & entry - 1
            self.ring[end], self.ring[end + 1] = credit, rest
            end += 2 * (rest & 255 != 0)
            move: cython.longlong = _FIRST_WAY[entry & 255]
            place: cython.longlong = entry >> 8
            place += self.strips.offsets[8 * (place & self.strips.lanes) + move]
            credit -= straight + dearer * (move >> 2)
            before: cython.longlong = self.best[place]
            self.best[place] = max(before, credit | move ^ 7)
            ways: cython.longlong = self.onward[256 * move + self.exits[place]]
            self.fresh[fresh], self.fresh[fresh + 1] = credit, place << 8 | ways
            fresh += 2 * ((credit > before) & (ways != 0))
        self.ends[bucket] = end
        self._file(fresh)
        return head

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _file(self, fresh: cython.longlong) -> cython.longlong:
        """Put the fresh entries in their buckets, and return the last one's *key*.

        That is the credit, in half moves, that it would reach the goal with if there were no more walls.
        """
        per_longer: cython.longlong = 2 * _MOVE - self.diagonal
        per_either: cython.longlong = self.diagonal - _MOVE
        # Calls to `strips.row` and `col` would double the search. In a single strip the two swap, to the same key.
        shift: cython.int = self.strips.shift
        lanes: cython.int = self.strips.lanes
        band: cython.int = self.strips.span if lanes else self.strips.width
        goal_row: cython.int = self.goal % band >> shift
        goal_col: cython.int = self.goal // band << shift | self.goal & lanes
        key: cython.longlong = 0
        index: cython.longlong
        for index in range(0, fresh, 2):
            credit: cython.longlong = self.fresh[index]
            entry: cython.longlong = self.fresh[index + 1]
            place: cython.int = entry >> 8
            down: cython.int = goal_row - (place % band >> shift)
            right: cython.int = goal_col - (place // band << shift | place & lanes)
            down, right = max(down, -down), max(right, -right)  # a compiled `abs` tests for an error
            key = credit - per_longer * max(down, right) - per_either * (down + right) >> 32
            end: cython.longlong = self.ends[key & 15]
            self.ring[end], self.ring[end + 1], self.ends[key & 15] = credit, entry, end + 2
        return key

    @cython.cfunc
    @cython.exceptval(-1)
    def _make_room(self, current: cython.int, head: cython.longlong) -> cython.longlong:
        """Drop a bucket's entries before `head`, and say how many moves may be taken before any bucket could fill."""
        size: cython.longlong = self.size
        index: cython.longlong
        self.ends[current] -= head - current * size
        for index in range(self.ends[current] - current * size):
            self.ring[current * size + index] = self.ring[head + index]
        fullest: cython.longlong = 0
        bucket: cython.int
        for bucket in range(16):
            fullest = max(fullest, self.ends[bucket] - bucket * size)
        if 2 * fullest > size:
            self.size = 2 * size
            ring = np.empty((16, self.size), np.longlong)
            ring[:, :fullest] = np.reshape(self.ring, (16, size))[:, :fullest]
            self.ring, self.fresh = ring.ravel().data, np.empty(self.size, np.longlong).data
            for bucket in range(16):
                self.ends[bucket] += bucket * size
        return (self.size - fullest) // 4

    @cython.cfunc
    def _word(self, start: cython.int) -> str:
        word = bytearray()
        place: cython.int = self.goal
        while place != start:
            move: cython.int = ~self.best[place] & 7
            word.append(_LETTERS[move])
            place += self.strips.offsets[8 * (place & self.strips.lanes) + (move ^ 2)]
        word.reverse()
        return word.decode("latin-1")
