"""The frontier of a best-first search: each cell's best cost and parent so far, and a priority queue.

Keys never fall below the last one taken, and rise by little. So the queue is a ring of buckets, each a linked
list, and a binary heap sorts only the bucket at hand (and keys too far ahead for the ring). Keys equal to the
last one taken skip the heap and come out newest first, so that ties go depth-first. With whole-number costs the
heap stays empty and each operation is O(1); at worst it is O(log n). The order is exact either way.

frontier.pxd holds the C types.
"""

from __future__ import annotations

from math import frexp
from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, Floats, Ints
else:
    from ratmaze.kernel import Bytes, Floats, Ints

# A cell's state.
UNSEEN, WAITING, SETTLED = 0, 1, 2
_WAITING = cython.declare(cython.uchar, WAITING)
_SETTLED = cython.declare(cython.uchar, SETTLED)
_RING = cython.declare(cython.int, 512)
_TIE = cython.declare(cython.double, 1 + 1e-14)  # keys this close differ only by rounding
_HEAP_ALONE = cython.declare(cython.int, 4)  # a heap this small beats a walk past empty buckets


def _doubled(view: Any) -> Any:
    return np.concatenate([view, view]).data


class Frontier:
    """A workspace for one search at a time."""

    def __init__(self, size: int) -> None:
        self.cost: Floats = np.empty(size).data  # these two mean nothing for an unseen cell
        self.parent: Ints = np.empty(size, np.intc).data
        self.state: Bytes = np.zeros(size, np.uint8).data
        self.log: Ints = np.empty(size, np.intc).data  # the cells seen, to undo their states
        self.seen = 0
        self.ring: Ints = np.empty(_RING, np.intc).data  # each bucket's first entry, or 0
        self.entry_spot: Ints = np.empty(256, np.intc).data
        self.entry_next: Ints = np.empty(256, np.intc).data
        self.entry_key: Floats = np.empty(256).data
        self.heap_spot: Ints = np.empty(256, np.intc).data
        self.heap_key: Floats = np.empty(256).data
        self.restart(1)

    def restart(self, dearest_move: cython.double) -> cython.int:
        """Forget the last search. `dearest_move` only sets the buckets' width."""
        index: cython.int
        for index in range(self.seen):
            self.state[self.log[index]] = 0
        for index in range(_RING):
            self.ring[index] = 0
        self.seen = self.in_ring = self.heap_size = 0
        self.free, self.used = 0, 1  # the list of spare entries, and how many have ever been taken
        self.scale = _RING / 2.0 ** (frexp(dearest_move)[1] + 1)  # buckets to a unit of cost
        self.now = 0.0  # the last key taken
        self.bucket = 0.0  # the bucket at hand,
        self.slot = 0  # and its place in the ring, where the keys equal to `now` wait
        return 0

    def offer(self, spot: cython.int, parent: cython.int, cost: cython.double, key: cython.double) -> cython.int:
        """Record a cheaper way to `spot`, and queue it."""
        if not self.state[spot]:
            self.log[self.seen] = spot
            self.seen += 1
        self.state[spot], self.cost[spot], self.parent[spot] = _WAITING, cost, parent
        if key <= self.now * _TIE:
            return self._link(self.slot, spot, key)
        ahead: cython.double = key * self.scale - self.bucket
        if 1 <= ahead < _RING and self.heap_size >= _HEAP_ALONE:
            return self._link((self.slot + cython.cast(cython.int, ahead)) & (_RING - 1), spot, key)
        return self._heap_push(spot, key)

    def take(self) -> cython.int:
        """Settle the waiting cell of least key and return it, or -1 if there is none."""
        while True:
            spot: cython.int = self._pop()
            if spot < 0:
                return -1
            if self.state[spot] == _WAITING:
                self.state[spot] = _SETTLED
                return spot

    def _link(self, slot: cython.int, spot: cython.int, key: cython.double) -> cython.int:
        entry: cython.int = self.free
        if entry:
            self.free = self.entry_next[entry]
        else:
            entry = self.used
            self.used += 1
            if entry == len(self.entry_spot):
                self.entry_spot, self.entry_next = _doubled(self.entry_spot), _doubled(self.entry_next)
                self.entry_key = _doubled(self.entry_key)
        self.entry_spot[entry], self.entry_key[entry], self.entry_next[entry] = spot, key, self.ring[slot]
        self.ring[slot] = entry
        self.in_ring += 1
        return 0

    def _pop(self) -> cython.int:
        while True:
            entry: cython.int = self.ring[self.slot]
            if entry:
                self.ring[self.slot], self.entry_next[entry] = self.entry_next[entry], self.free
                self.free = entry
                self.in_ring -= 1
                return self.entry_spot[entry]
            if not self.in_ring:
                if not self.heap_size:
                    return -1
                self.bucket = float(cython.cast(cython.longlong, min(self.heap_key[0] * self.scale, 1e18)))
                return self._heap_pop()
            if self.heap_size and self.heap_key[0] * self.scale - self.bucket < 1:
                return self._heap_pop()
            self.bucket += 1
            self.slot = (self.slot + 1) & (_RING - 1)
            self.now = self.bucket / self.scale
            previous: cython.int = 0
            entry = self.ring[self.slot]
            while entry:  # keys at the very start of the bucket stay; the rest need sorting
                following: cython.int = self.entry_next[entry]
                if self.entry_key[entry] <= self.now * _TIE:
                    previous = entry
                else:
                    if previous:
                        self.entry_next[previous] = following
                    else:
                        self.ring[self.slot] = following
                    self.entry_next[entry], self.free = self.free, entry
                    self.in_ring -= 1
                    if self.state[self.entry_spot[entry]] == _WAITING:
                        self._heap_push(self.entry_spot[entry], self.entry_key[entry])
                entry = following

    def _heap_push(self, spot: cython.int, key: cython.double) -> cython.int:
        child: cython.int = self.heap_size
        if child == len(self.heap_spot):
            self.heap_spot, self.heap_key = _doubled(self.heap_spot), _doubled(self.heap_key)
        self.heap_size += 1
        while child:
            above: cython.int = (child - 1) >> 1
            if self.heap_key[above] <= key:
                break
            self.heap_spot[child], self.heap_key[child] = self.heap_spot[above], self.heap_key[above]
            child = above
        self.heap_spot[child], self.heap_key[child] = spot, key
        return 0

    def _heap_pop(self) -> cython.int:
        first: cython.int = self.heap_spot[0]
        self.now = self.heap_key[0]
        self.heap_size -= 1
        size: cython.int = self.heap_size
        key: cython.double = self.heap_key[size]
        above: cython.int = 0
        child: cython.int = 1
        while child < size:
            child += self.heap_key[child + 1] < self.heap_key[child]  # at worst `key` itself, just past the end
            if key <= self.heap_key[child]:
                break
            self.heap_spot[above], self.heap_key[above] = self.heap_spot[child], self.heap_key[child]
            above, child = child, 2 * child + 1
        self.heap_spot[above], self.heap_key[above] = self.heap_spot[size], key
        return first
