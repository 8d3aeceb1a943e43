"""The layer between two stages: its states, and the number at each of its nodes.

The shards of one stage append their *pieces* as they finish, so where a state lies depends on the threads. Nothing else
does, since `deal` takes the pieces in the order of their shards. Say shard 1 finished first, and the steady bits of a,
c and d are alike:

    keys      c d a b       the piece of shard 1, then that of shard 0
    order     a c d b       the next stage's shard 0, then its shard 1
    bounds    0     3 4
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.counting.diagram.account import Account

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.keys import mixed
    from cython.cimports.ratmaze.counting.diagram.slab import LENGTHS, NODE, SHORTEST, Slab
    from cython.cimports.ratmaze.kernel import Ints, Longs, Uint64s
else:
    from ratmaze.counting.diagram.keys import mixed
    from ratmaze.counting.diagram.slab import LENGTHS, NODE, SHORTEST, Slab
    from ratmaze.kernel import Ints, Longs, Uint64s

_OWN_BYTES = 2000  # besides its arrays
_MOST_NODES = 2**31 - 1
_NO_WORDS = cython.declare(Uint64s, np.zeros(0, np.ulonglong).data)
_NO_INTS = cython.declare(Ints, np.zeros(0, np.intc).data)


class Layer:
    def __init__(self, budget: Budget, key_size: int, gap: int) -> None:
        self.account = Account(budget)
        self.key_size, self.gap = key_size, gap
        self.close()
        self.account.take(_OWN_BYTES)
        self.clear(0, 1)

    def close(self) -> None:
        """Hand back its memory."""
        self.account.close()
        self.keys: Uint64s = _NO_WORDS
        self.lengths: Ints = _NO_INTS  # as in a slab
        self.numbers: Uint64s = _NO_WORDS
        self.order: Ints = _NO_INTS  # the states, shard by shard, if there are several

    def clear(self, step: cython.Py_ssize_t, words: cython.Py_ssize_t) -> cython.int:
        self.step = step  # that leaves it
        self.words = words  # of 64 bits, to a number
        self.size = self.nodes = 0
        self.pieces: dict[int, tuple[int, int, int]] = {}  # by shard: its first state, its end, and its first node
        self.end = step  # the step before which the next stage stops, at the latest
        self.shards = 1
        return 0

    def reserve(self, size: cython.Py_ssize_t, nodes: cython.Py_ssize_t) -> cython.int:
        """Make room for so many states and nodes in all."""
        if nodes > _MOST_NODES:
            self.account.budget.refuse_outright()
        if size * self.key_size > len(self.keys):
            self.keys = self.account.lengthen(self.keys, size * self.key_size, self.size * self.key_size)
        if self.gap and size * LENGTHS > len(self.lengths):
            self.lengths = self.account.lengthen(self.lengths, size * LENGTHS, self.size * LENGTHS, np.intc)
        if nodes * self.words > len(self.numbers):
            self.numbers = self.account.lengthen(self.numbers, nodes * self.words, self.nodes * self.words)
        return 0

    def append(
        self, shard: cython.Py_ssize_t, slab: Slab, numbers: Uint64s, first: cython.Py_ssize_t, words: cython.Py_ssize_t
    ) -> cython.int:
        """Take a slab's last level, whose numbers are those from the `first` on. One thread at a time may."""
        first_state: cython.Py_ssize_t = slab.first_state(slab.depth)
        size: cython.Py_ssize_t = slab.size - first_state
        nodes: cython.Py_ssize_t = slab.width(slab.depth)
        if words > self.words:
            self.numbers = self.account.lengthen(self.numbers, self.nodes * words, self.nodes * self.words)
            widen(self.numbers, 0, self.nodes, self.words, words)
            self.words = words
        self.reserve(self.size + size, self.nodes + nodes)
        self.pieces[shard] = self.size, self.size + size, self.nodes
        _copy(self.keys, self.size * self.key_size, slab.keys, first_state * self.key_size, size * self.key_size)
        _copy(self.numbers, self.nodes * self.words, numbers, first * words, nodes * words)
        widen(self.numbers, self.nodes * self.words, nodes, words, self.words)
        index: cython.Py_ssize_t
        if self.gap:
            shift: cython.Py_ssize_t = self.nodes - slab.first_node(slab.depth)
            for index in range(size * LENGTHS):
                self.lengths[self.size * LENGTHS + index] = slab.lengths[first_state * LENGTHS + index]
            for index in range(self.size, self.size + size):
                self.lengths[index * LENGTHS + NODE] += shift
        self.size += size
        self.nodes += nodes
        return 0

    def keep_whole(self, end: cython.Py_ssize_t) -> cython.int:
        """Make the next stage one shard."""
        if len(self.pieces) > 1:  # they must still be put in order
            return self.deal(end, [0] * self.key_size, 0)
        self.end, self.shards = end, 1
        self.bounds: Longs = None  # type: ignore[assignment]
        return 0

    def deal(self, end: cython.Py_ssize_t, mask: list, bits: cython.int) -> cython.int:  # type: ignore[type-arg]
        """Sort the states into 2 ** bits shards, by a hash of the part of their keys under a mask."""
        self.end, self.shards = end, 1 << bits
        self.order = self.account.lengthen(self.order, self.size, 0, np.intc)
        bounds = np.zeros(self.shards + 1, np.longlong)
        places: Longs = bounds[1:].data
        masks: Uint64s = np.array(mask, np.ulonglong).data
        state: cython.Py_ssize_t
        shard: cython.Py_ssize_t
        for state in range(self.size):
            places[_shard(self.keys, state, masks, bits)] += 1
        bounds[1:] = bounds.cumsum()[: self.shards]  # each shard's start, which moves up to its end as it fills
        last: cython.Py_ssize_t
        for _, (state, last, _) in sorted(self.pieces.items()):
            while state < last:
                shard = _shard(self.keys, state, masks, bits)
                self.order[places[shard]] = state
                places[shard] += 1
                state += 1
        self.bounds = bounds.data
        return 0

    def shortest(self) -> cython.Py_ssize_t:
        """The length of the first node."""
        return self.lengths[SHORTEST] if self.gap else 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _shard(keys: Uint64s, state: cython.Py_ssize_t, masks: Uint64s, bits: cython.int) -> cython.Py_ssize_t:
    first: cython.Py_ssize_t = state * len(masks)
    folded: cython.ulonglong = ((keys[first] & masks[0]) >> 7) ^ ((keys[first + 1] & masks[1]) >> 6)
    part: cython.Py_ssize_t = 2
    while part < len(masks):
        folded ^= (keys[first + part] & masks[part]) >> (7 - part)
        part += 1
    return (mixed(0, folded) >> 32) >> (32 - bits)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _copy(
    target: Uint64s, at: cython.Py_ssize_t, source: Uint64s, first: cython.Py_ssize_t, count: cython.Py_ssize_t
) -> cython.int:
    index: cython.Py_ssize_t
    for index in range(count):
        target[at + index] = source[first + index]
    return 0


def widen(
    numbers: Uint64s,
    first: cython.Py_ssize_t,
    count: cython.Py_ssize_t,
    words: cython.Py_ssize_t,
    wider: cython.Py_ssize_t,
) -> None:
    """Pad with zeros each of `count` numbers, which begin at the word `first`."""
    number: cython.Py_ssize_t
    word: cython.Py_ssize_t
    for number in range(count - 1 if wider > words else -1, -1, -1):
        for word in range(wider - 1, -1, -1):
            numbers[first + number * wider + word] = numbers[first + number * words + word] if word < words else 0
