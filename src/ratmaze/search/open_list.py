"""The open list of A*: each cell's best cost and parent so far, and the cells that wait to be expanded.

A cell's *key* is its cost plus a guess at the rest that is never too high, rounded down to a fraction of a move.
Cells of the least key come out together, as a *batch*, which an engine can expand with hardly a branch. They are
not sorted, so a cell may be improved after it was expanded; it is then queued again. Once no key is below the
target's cost, that cost is the least.

The queue is a radix heap of base 256, which takes O(1) a cell whatever the costs. A key waits on the *level* of the
highest byte in which it differs from the least key, `now`, in the bucket for its value of that byte. With `now` at
0x0305:

    key 0x0307: level 0, bucket 0x07        key 0x0402: level 1, bucket 0x04

When level 0 is empty, `now` moves up to the first bucket of level 1, here 0x0400, whose keys then drop to level 0.

An engine lowers `cost` itself and lists each improvement in the `fresh` arrays. Addresses are those of strips.py.
open_list.pxd holds the C types.
"""

from __future__ import annotations

from math import frexp
from typing import Any

import cython
import numpy as np

from ratmaze.kernel import longer

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Floats, Ints, Shorts
    from cython.cimports.ratmaze.search.lookout import Lookout
    from cython.cimports.ratmaze.search.spelling import spell_links
    from cython.cimports.ratmaze.search.strips import Strips
else:
    from ratmaze.kernel import Floats, Ints, Shorts
    from ratmaze.search.lookout import Lookout
    from ratmaze.search.spelling import spell_links
    from ratmaze.search.strips import Strips

LANDMARKS = 32  # whose costs from one cell fill a line of the processor's cache
_INFINITY = cython.declare(cython.double, np.inf)
_BEATS = cython.declare(cython.double, 1 - 1e-12)  # an estimate above this share of the target's cost is a tie


class OpenList:
    """Serves one search at a time, on boards of one shape."""

    def __init__(self, strips: Strips) -> None:
        self.strips = strips
        size = strips.size
        self.cost: Floats = np.full(size, np.inf).data
        self.parent: Ints = np.empty(size, np.intc).data  # means nothing where the cost is infinite
        self.log: Ints = np.empty(size // 16 + 1, np.intc).data  # the cells to reset; if it is full, all of them
        self.logged = self.levels = 0
        self.fresh_address: Ints = np.empty(1024, np.intc).data
        self.fresh_parent: Ints = np.empty(1024, np.intc).data
        self.fresh_cost: Floats = np.empty(1024).data
        self.fresh = 0
        # 256 buckets for each of 8 levels. A bucket is a linked list of entries, ended by 0.
        self.buckets: Ints = np.zeros(8 * 256, np.intc).data
        self.entry_address: Ints = np.empty(1024, np.intc).data
        self.entry_next: Ints = np.empty(1024, np.intc).data
        self.entry_cost: Floats = np.empty(1024).data
        self.batch: Ints = np.empty(1024, np.intc).data
        self.batch_cost: Floats = np.empty(1024).data

    def restart(
        self, rules: Any, sources: Any, target: cython.int, cheapest_cell: cython.double, lookout: Lookout
    ) -> cython.int:
        """Forget the last search, and start a new one. Its ends are addresses on the board.

        A target of 0, which is a wall, makes the search go everywhere.
        """
        index: cython.int
        if self.logged == len(self.log):
            np.asarray(self.cost).fill(np.inf)
        else:
            for index in range(self.logged):
                self.cost[self.log[index]] = _INFINITY
        for index in range(256 * self.levels):
            self.buckets[index] = 0
        self.levels = 1  # that hold any entry
        self.logged = self.queued = self.spare = self.now = self.work = 0
        self.used = 1  # entries ever taken; those since freed are the list `spare`
        self.lookout, self.look_at = lookout, 0
        self.landmark_unit = 0.0
        self.most = _INFINITY  # an engine may lower this, and then no cell that costs as much is expanded
        self.target = self.strips.from_board(target)
        self.target_row, self.target_col = self.strips.row(self.target), self.strips.col(self.target)
        # The guess: so much for each step along the longer way to the target, and so much along the shorter.
        self.per_longer, self.per_shorter = rules.least_rates
        self.per_longer *= cheapest_cell
        self.per_shorter *= cheapest_cell
        # Keys to a unit of cost: a power of two that gives the cheapest move two to four keys (with no target, half).
        self.scale = 2.0 ** ((2 if self.target else 1) - frexp(self.per_longer)[1])
        self.reserve(len(sources))
        self.fresh = len(sources)
        for index in range(self.fresh):
            address: cython.int = self.strips.from_board(sources[index])
            self.fresh_address[index], self.fresh_parent[index] = address, -1
            self.fresh_cost[index] = self.cost[address] = 0
        return 0

    def guide(self, landmark_costs: Any, unit: cython.double) -> cython.int:
        """Let this search guess by landmarks too (landmarks.py). It must go forwards."""
        self.landmark_costs: Shorts = landmark_costs
        self.landmark_unit = unit
        return 0

    def reserve(self, count: cython.int) -> cython.int:
        """Let the `fresh` arrays hold `count` improvements."""
        if count > len(self.fresh_address):
            with cython.gil:
                self.fresh_address = longer(self.fresh_address, count)
                self.fresh_parent, self.fresh_cost = longer(self.fresh_parent, count), longer(self.fresh_cost, count)
        return 0

    def next_batch(self) -> cython.int:
        """Queue the fresh cells, put the next to expand in `batch` and return how many; 0 when the search is over."""
        self._queue_fresh()
        if self.work >= self.look_at:
            self.look_at = self.work + self.lookout.look(self.work)
            if self.look_at == self.work:
                return 0
        to_beat: cython.double = min(self.cost[self.target] * _BEATS, self.most)
        count: cython.int = 0
        while self.queued and not count:
            self._advance()
            if self.now >= to_beat * self.scale:
                return 0
            entry: cython.int = self.buckets[self.now & 255]
            self.buckets[self.now & 255] = 0
            while entry:
                address: cython.int = self.entry_address[entry]
                cost: cython.double = self.entry_cost[entry]
                self.batch[count], self.batch_cost[count] = address, cost
                if to_beat == _INFINITY or self._estimate(address, cost) < to_beat:
                    count += cost == self.cost[address]  # or else it has been improved since
                following: cython.int = self.entry_next[entry]
                self.entry_next[entry], self.spare = self.spare, entry
                self.queued -= 1
                entry = following
        self.work += count
        return count

    def word(self, from_sources: cython.bint) -> Any:
        """Once the search is over, the way from a source to the target, or else from the target back; or None."""
        if self.cost[self.target] == _INFINITY:
            return None
        return spell_links(self.parent, self.target, self.strips, from_sources)

    def _queue_fresh(self) -> cython.int:
        if self.queued + self.fresh >= len(self.batch):
            with cython.gil:
                self._make_room(self.queued + self.fresh + 1)
        index: cython.int
        for index in range(min(self.fresh, len(self.log) - self.logged)):
            self.log[self.logged + index] = self.fresh_address[index]
        self.logged = min(self.logged + self.fresh, len(self.log))
        for index in range(self.fresh):
            entry: cython.int = self.spare
            if entry:
                self.spare = self.entry_next[entry]
            else:
                entry = self.used
                self.used += 1
            self.parent[self.fresh_address[index]] = self.fresh_parent[index]
            self.entry_address[entry], self.entry_cost[entry] = self.fresh_address[index], self.fresh_cost[index]
            self._file(entry)
        self.queued += self.fresh
        self.fresh = 0
        return 0

    def _make_room(self, entries: cython.int) -> cython.int:
        self.entry_address, self.entry_next = longer(self.entry_address, entries), longer(self.entry_next, entries)
        self.entry_cost, self.batch = longer(self.entry_cost, entries), longer(self.batch, entries)
        self.batch_cost = longer(self.batch_cost, entries)
        return 0

    def _estimate(self, address: cython.int, cost: cython.double) -> cython.double:
        if not self.target:
            return cost
        down: cython.int = abs(self.target_row - self.strips.row(address))
        right: cython.int = abs(self.target_col - self.strips.col(address))
        estimate: cython.double = cost + self.per_longer * max(down, right) + self.per_shorter * min(down, right)
        if not self.landmark_unit:
            return estimate
        here: cython.Py_ssize_t = address
        there: cython.Py_ssize_t = self.target
        most: cython.ushort = 0
        index: cython.Py_ssize_t
        for index in range(32):  # LANDMARKS. The compiler takes eight at a time.
            from_here: cython.ushort = self.landmark_costs[32 * here + index]
            gain: cython.ushort = from_here - min(from_here, self.landmark_costs[32 * there + index])
            most = max(most, gain)
        return max(estimate, cost + (most - 1.01) * self.landmark_unit)  # each cost was rounded down by under 1

    def _file(self, entry: cython.int) -> cython.int:
        estimate: cython.double = self._estimate(self.entry_address[entry], self.entry_cost[entry])
        key: cython.longlong = max(self.now, cython.cast(cython.longlong, min(estimate * self.scale, 2.0**62)))
        level: cython.int = 0
        while ((key ^ self.now) >> (8 * level)) > 255:
            level += 1
            self.levels = max(self.levels, level + 1)
        bucket: cython.int = 256 * level + ((key >> (8 * level)) & 255)
        self.entry_next[entry], self.buckets[bucket] = self.buckets[bucket], entry
        return 0

    def _advance(self) -> cython.int:
        """Raise `now` to the least key. Something must be queued."""
        level: cython.int = 0
        while True:
            bucket: cython.int = 256 * level + ((self.now >> (8 * level)) & 255)
            while bucket < 256 * (level + 1) and not self.buckets[bucket]:
                bucket += 1
            if bucket == 256 * (level + 1):
                level += 1
                continue
            higher_bytes: cython.longlong = (self.now >> (8 * level)) & ~255
            self.now = (higher_bytes | (bucket & 255)) << (8 * level)
            if level == 0:
                return 0
            entry: cython.int = self.buckets[bucket]
            self.buckets[bucket] = level = 0
            while entry:
                following: cython.int = self.entry_next[entry]
                self._file(entry)
                entry = following
