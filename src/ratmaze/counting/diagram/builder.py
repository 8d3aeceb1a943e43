"""Building a slab a level at a time: the spec writes children, and a hash table merges those that are equal.

The table holds states by their number in the slab. Those of earlier levels count as empty places, so it need not be
cleared between steps. With states 0 to 2 built, and the children p, q, p:

    child    the table says    so
    p        1, which is old   p is state 3
    q        0, which is old   q is state 4
    p        3                 the keys match, and the arc leads to state 3

Cost: constant for each arc.
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.kernel import breathe

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.arcs import arc_from, arc_to, label_of, source_of, target_of
    from cython.cimports.ratmaze.counting.diagram.keys import copy_key, mixed
    from cython.cimports.ratmaze.counting.diagram.layer import Layer
    from cython.cimports.ratmaze.counting.diagram.slab import LENGTHS, LONGEST, NODE, ROOM, SHORTEST, Slab
    from cython.cimports.ratmaze.counting.diagram.spec import Spec
    from cython.cimports.ratmaze.kernel import Ints, Uint64s
else:
    from ratmaze.counting.diagram.arcs import arc_from, arc_to, label_of, source_of, target_of
    from ratmaze.counting.diagram.keys import copy_key, mixed
    from ratmaze.counting.diagram.layer import Layer
    from ratmaze.counting.diagram.slab import LENGTHS, LONGEST, NODE, ROOM, SHORTEST, Slab
    from ratmaze.counting.diagram.spec import Spec
    from ratmaze.kernel import Ints, Uint64s

_SPARSENESS = cython.declare(cython.Py_ssize_t, 8)  # places of the table to a state, while it fits in the cache
_LEAST_PLACES = cython.declare(cython.Py_ssize_t, 1024)  # so that a small diagram allocates only once
_CACHED_BITS = cython.declare(cython.int, 18)
_BREATH = cython.declare(cython.Py_ssize_t, 1 << 20)  # arcs
_LONGEST_ROUTE = cython.declare(cython.Py_ssize_t, 2**31 - 1)


class Builder:
    def __init__(self, spec: Spec, slab: Slab) -> None:
        self.spec, self.slab = spec, slab
        self.table: Ints = slab.origins  # any empty array will do, until the first step
        self.bits = 0  # of a place in the table
        self.work = 0  # since Ctrl-C was last let in

    def load(self, layer: Layer, shard: cython.Py_ssize_t) -> cython.int:
        """Begin the slab anew, with a shard as its level 0."""
        dealt: cython.bint = layer.bounds is not None
        first: cython.Py_ssize_t = layer.bounds[shard] if dealt else 0
        size: cython.Py_ssize_t = layer.bounds[shard + 1] - first if dealt else layer.size
        self.slab.size = self.slab.nodes = self.slab.arc_count = self.slab.depth = self.bits = 0
        self.slab.begin = layer.step
        self.slab.reserve(size + 2 * ROOM)
        if size > len(self.slab.origins):
            with cython.gil:
                self.slab.origins = self.slab.account.lengthen(self.slab.origins, size, 0, np.intc)
        index: cython.Py_ssize_t
        state: cython.Py_ssize_t
        for index in range(size):
            state = layer.order[first + index] if dealt else index
            copy_key(self.slab.keys, index, layer.keys, state, layer.key_size)
            self.slab.origins[index] = state
        self.slab.size = self.slab.nodes = size
        if layer.gap:
            self.slab.nodes = 0
            for index in range(size):
                state = self.slab.origins[index] * LENGTHS
                shortest: cython.Py_ssize_t = layer.lengths[state + SHORTEST]
                longest: cython.Py_ssize_t = layer.lengths[state + LONGEST]
                self.slab.lengths[index * LENGTHS + SHORTEST] = shortest
                self.slab.lengths[index * LENGTHS + LONGEST] = longest
                self.slab.lengths[index * LENGTHS + NODE] = self.slab.nodes
                self.slab.origins[index] = layer.lengths[state + NODE]
                self.slab.nodes += ((longest - shortest) >> (layer.gap - 1)) + 1
        return self.slab.close_level()

    def step(self) -> cython.int:
        """Add a level."""
        step: cython.Py_ssize_t = self.slab.begin + self.slab.depth
        parent: cython.Py_ssize_t = self.slab.first_state(self.slab.depth)
        first: cython.Py_ssize_t = self.slab.size
        first_arc: cython.Py_ssize_t = self.slab.arc_count
        self._rehash(first, first - parent)
        while parent < first:
            self.slab.reserve(ROOM)
            self.slab.children = 0
            parent = self.spec.expand(step, self.slab, parent, first)
            if self.slab.measured:
                self._measure(step)
            if self.spec.limit < _LONGEST_ROUTE:
                self._prune()
            if 2 * (self.slab.size - first + self.slab.children) >> self.bits:
                self._rehash(first, self.slab.size - first + self.slab.children)
            _merge(self.slab, self.slab.keys, self.slab.arcs, self.table, self.bits, first)
            self.work += self.slab.children
            if self.work > _BREATH:
                self.work = 0
                with cython.gil:
                    breathe()
        if self.slab.gap:
            self._number_nodes(first, first_arc)
            self._join_nodes(first_arc)
        else:
            self.slab.nodes = self.slab.size
        self.slab.depth += 1
        return self.slab.close_level()

    def _rehash(self, first: cython.Py_ssize_t, size: cython.Py_ssize_t) -> cython.int:
        """Make the table large enough for a level of this size, and enter the states from `first` on."""
        bits: cython.int = max(self.bits, 6)
        while size * (_SPARSENESS if bits < _CACHED_BITS else 2) >> bits:
            bits += 1
        if bits == self.bits:
            return 0
        self.bits = bits
        places: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, 1) << bits
        if places > len(self.table):
            with cython.gil:
                self.table = self.slab.account.lengthen(self.table, max(places, _LEAST_PLACES), 0, np.intc, False)
        place: cython.Py_ssize_t
        for place in range(places):
            self.table[place] = 0
        state: cython.Py_ssize_t
        for state in range(first, self.slab.size):
            place = _hash(self.slab.keys, state * self.slab.key_size, self.slab.key_size) >> (64 - bits)
            while self.table[place]:
                place = (place + 1) & (places - 1)
            self.table[place] = state
        return 0

    def _measure(self, step: cython.Py_ssize_t) -> None:
        """Note the moves of each child's arc."""
        label: cython.Py_ssize_t = 0
        moves: cython.Py_ssize_t = 0
        arc: cython.Py_ssize_t
        for arc in range(self.slab.arc_count, self.slab.arc_count + self.slab.children):
            if label_of(self.slab.arcs[arc]) != label:
                label = label_of(self.slab.arcs[arc])
                moves = self.spec.moves(step, label)
            self.slab.moves[arc] = moves

    def _prune(self) -> None:
        """Drop the children from which no route can end within the limit."""
        size: cython.Py_ssize_t = self.slab.size
        first_arc: cython.Py_ssize_t = self.slab.arc_count
        kept: cython.Py_ssize_t = 0
        child: cython.Py_ssize_t
        for child in range(self.slab.children):
            arc: cython.ulonglong = self.slab.arcs[first_arc + child]
            moves: cython.Py_ssize_t = self.slab.moves[first_arc + child]
            needed: cython.Py_ssize_t = moves + self.spec.needed(self.slab, size + child)
            copy_key(self.slab.keys, size + kept, self.slab.keys, size + child, self.slab.key_size)
            self.slab.arcs[first_arc + kept] = arc
            self.slab.moves[first_arc + kept] = moves
            kept += self.slab.lengths[source_of(arc) * LENGTHS + SHORTEST] + needed <= self.spec.limit
        self.slab.children = kept

    def _number_nodes(self, first: cython.Py_ssize_t, first_arc: cython.Py_ssize_t) -> None:
        """Give each new state its shortest length, its longest, and a node for each length between."""
        lengths: Ints = self.slab.lengths
        state: cython.Py_ssize_t
        for state in range(first, self.slab.size):
            lengths[state * LENGTHS + SHORTEST] = _LONGEST_ROUTE
            lengths[state * LENGTHS + LONGEST] = 0
        arc: cython.Py_ssize_t
        for arc in range(first_arc, self.slab.arc_count):
            source: cython.Py_ssize_t = source_of(self.slab.arcs[arc]) * LENGTHS
            target: cython.Py_ssize_t = target_of(self.slab.arcs[arc]) * LENGTHS
            moves: cython.int = self.slab.moves[arc]
            lengths[target + SHORTEST] = min(lengths[target + SHORTEST], lengths[source + SHORTEST] + moves)
            lengths[target + LONGEST] = max(lengths[target + LONGEST], lengths[source + LONGEST] + moves)
        for state in range(first, self.slab.size):
            shortest: cython.Py_ssize_t = lengths[state * LENGTHS + SHORTEST]
            longest: cython.Py_ssize_t = lengths[state * LENGTHS + LONGEST]
            if self.spec.limit < _LONGEST_ROUTE:
                longest = min(longest, self.spec.limit - self.spec.needed(self.slab, state))
                lengths[state * LENGTHS + LONGEST] = longest
            lengths[state * LENGTHS + NODE] = self.slab.nodes
            self.slab.nodes += ((longest - shortest) >> (self.slab.gap - 1)) + 1

    def _join_nodes(self, first_arc: cython.Py_ssize_t) -> None:
        """Turn each new arc into a run of arcs between nodes."""
        lengths: Ints = self.slab.lengths
        halve: cython.Py_ssize_t = self.slab.gap - 1
        arc: cython.Py_ssize_t
        for arc in range(first_arc, self.slab.arc_count):
            source: cython.Py_ssize_t = source_of(self.slab.arcs[arc]) * LENGTHS
            target: cython.Py_ssize_t = target_of(self.slab.arcs[arc]) * LENGTHS
            shortest: cython.int = lengths[source + SHORTEST] + self.slab.moves[arc]
            longest: cython.int = min(lengths[source + LONGEST] + self.slab.moves[arc], lengths[target + LONGEST])
            node: cython.Py_ssize_t = lengths[target + NODE] + ((shortest - lengths[target + SHORTEST]) >> halve)
            self.slab.runs[arc] = arc_to(arc_from(lengths[source + NODE], label_of(self.slab.arcs[arc])), node)
            self.slab.joined[arc] = ((longest - shortest) >> halve) + 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _merge(
    slab: Slab, keys: Uint64s, arcs: Uint64s, table: Ints, bits: cython.int, first: cython.Py_ssize_t
) -> cython.int:
    """Find or make the state of each child, in a level that begins at `first`.

    Whether a child is new is a coin toss that the processor would often guess wrong, so nothing branches on it: every
    child is copied to where a new state would go, and only `size` tells whether it stays.
    """
    key_size: cython.Py_ssize_t = slab.key_size
    last_place: cython.Py_ssize_t = (cython.cast(cython.Py_ssize_t, 1) << bits) - 1
    size: cython.Py_ssize_t = slab.size
    child: cython.Py_ssize_t = size
    arc: cython.Py_ssize_t
    for arc in range(slab.arc_count, slab.arc_count + slab.children):
        place: cython.Py_ssize_t = _hash(keys, child * key_size, key_size) >> (64 - bits)
        state: cython.Py_ssize_t = table[place]
        is_new: cython.Py_ssize_t = state < first
        while _difference(keys, child, state + (child - state) * is_new, key_size):
            place = (place + 1) & last_place
            state = table[place]
            is_new = state < first
        state += (size - state) * is_new
        table[place] = state
        arcs[arc] = arc_to(arcs[arc], state)
        copy_key(keys, size, keys, child, key_size)
        size += is_new
        child += 1
    slab.size = size
    slab.arc_count += slab.children
    return 0


# Most keys are two words, so these deal with those before they loop.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _hash(keys: Uint64s, first: cython.Py_ssize_t, key_size: cython.Py_ssize_t) -> cython.ulonglong:
    code: cython.ulonglong = mixed(mixed(0, keys[first]), keys[first + 1])
    part: cython.Py_ssize_t = 2
    while part < key_size:
        code = mixed(code, keys[first + part])
        part += 1
    return code


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _difference(
    keys: Uint64s, one: cython.Py_ssize_t, other: cython.Py_ssize_t, key_size: cython.Py_ssize_t
) -> cython.ulonglong:
    """0 if two states have the same key."""
    one *= key_size
    other *= key_size
    bits: cython.ulonglong = (keys[one] ^ keys[other]) | (keys[one + 1] ^ keys[other + 1])
    part: cython.Py_ssize_t = 2
    while part < key_size:
        bits |= keys[one + part] ^ keys[other + part]
        part += 1
    return bits
