"""The diagram for moves that can loop: settle each vertex in turn, by taking or leaving its edges (Knuth's Simpath).

The edges taken so far form *fragments* of a route. All that matters for the rest is on the *frontier*, the unsettled
vertices that have an edge to a settled one. Each of those is lent a *slot*, which is a byte of the key, and says there
whether it is untouched, full, or the end of a fragment, with the slot of the other end. These two beginnings differ,
but leave the same state on a frontier of a, b and c, and so merge: a is tied to the start, and b and c are each other's
*mates*.

    S─┐ ┌─┐        S ┌───┐
      │ │ │        │ └─┐ │
      a b c        └─a b c

To settle a full vertex, leave its remaining edges. An end takes one of them, and an untouched vertex two or none. So
each child joins two slots or none, and its arc's label has a bit for each edge taken. Nothing assumes that edges do not
cross, so diagonals need no care. Where a move lacks its opposite, an end also says whether it is the fragment's head.

Each component is swept by itself, from the origin's key back to the same key. A step may give a distant end a new mate,
but it stays an end. So states that differ in which distant slots are ends cannot merge, and that makes the shards.

Cost: exponential in the frontier's width.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.counting.graph import Component, is_directed

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.arcs import arc_from, label_of
    from cython.cimports.ratmaze.counting.diagram.keys import copy_key
    from cython.cimports.ratmaze.counting.diagram.slab import ROOM, Slab
    from cython.cimports.ratmaze.counting.diagram.spec import ENTRIES, Spec
    from cython.cimports.ratmaze.counting.graph import ARRIVES, EDGE, HEAD, LEAVES, TAIL, Graph
    from cython.cimports.ratmaze.counting.specs.itinerary import INWARD, OUTWARD, Itinerary
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, Floats, Ints, Uint64s, letter_of, lowest_bit
else:
    from ratmaze.counting.diagram.arcs import arc_from, label_of
    from ratmaze.counting.diagram.keys import copy_key
    from ratmaze.counting.diagram.slab import ROOM, Slab
    from ratmaze.counting.diagram.spec import ENTRIES, Spec
    from ratmaze.counting.graph import ARRIVES, EDGE, HEAD, LEAVES, TAIL, Graph
    from ratmaze.counting.specs.itinerary import INWARD, OUTWARD, Itinerary
    from ratmaze.kernel import Bytes, FixedBytes, Floats, Ints, Uint64s, letter_of, lowest_bit

# A slot's byte. An untouched vertex is its own mate, and so is a slot that is not lent.
_IS_END = cython.declare(cython.Py_ssize_t, 128)
_IS_HEAD = cython.declare(cython.Py_ssize_t, 64)
_MATE = cython.declare(cython.Py_ssize_t, 63)  # the mask of the rest, which is a slot or one of these three:
_TIED = cython.declare(cython.Py_ssize_t, 63)  # the other end is the start or the goal, or it is one of those itself
_FULL = cython.declare(cython.Py_ssize_t, 62)
_DONE = cython.declare(cython.Py_ssize_t, 61)  # in every slot, once the component's route is whole

# The kinds of state, by the byte of the vertex to settle. Each has a queue in the slab's scratch.
_UNTOUCHED_ONES = cython.declare(cython.Py_ssize_t, 0)
_FULL_ONES = cython.declare(cython.Py_ssize_t, 1)
_DONE_ONES = cython.declare(cython.Py_ssize_t, 2)
_TAILS = cython.declare(cython.Py_ssize_t, 3)  # and all ends, where edges have no direction
_HEADS = cython.declare(cython.Py_ssize_t, 4)
# By byte: below _DONE it is a slot, and so its own mate; from _FULL on it is full; from _IS_END on, an end.
_KINDS = cython.declare(FixedBytes, memoryview(bytes([0] * 61 + [2] + [1] * 66 + [3] * 64 + [4] * 64)))
_QUEUE = cython.declare(cython.Py_ssize_t, 256)  # states
_QUEUES = cython.declare(cython.Py_ssize_t, 5)
_QUEUED = cython.declare(cython.Py_ssize_t, _QUEUES * _QUEUE)  # where the queues' lengths are, after the last queue

_MOST_GROWTH = 4  # of the states during a stage, or its shards would outgrow the cache and the budget


@cython.final
@cython.cclass
class Simpath(Spec):
    graph: Graph
    plan: Itinerary
    guesses: Any  # the workload, once it has been asked for
    every_cell: cython.bint
    directed: cython.Py_ssize_t  # _IS_HEAD where edges have a direction, else 0

    def __init__(self, graph: Graph, components: list[Component], schedules: dict[Any, Any]) -> None:
        """The routes across some of the graph's components. `schedules` has those of the larger ones."""
        self.graph = graph
        self.guesses = None
        self.plan = Itinerary(graph, components, schedules)
        self.every_cell = graph.puzzle.rules.every_cell
        self.directed = _IS_HEAD if is_directed(graph.puzzle) else 0
        origin = _words(bytes(range(max(16, (self.plan.width + 7) & ~7))))
        Spec.__init__(self, graph.budget, self.plan.steps, origin, True)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(
        self, step: cython.Py_ssize_t, slab: Slab, first: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """Sort the states by kind, so that each choice of edges is one short loop with no branch to guess."""
        own: cython.Py_ssize_t = self.plan.own_slots[step]
        first_link: cython.Py_ssize_t = self.plan.first_links[step]
        links: cython.Py_ssize_t = self.plan.first_links[step + 1] - first_link
        pairs: cython.Py_ssize_t = links * (links - 1) // (1 if self.directed else 2)
        end = min(end, first + min(_QUEUE, ROOM // (max(links, pairs) + 1)))
        self._tie(slab, first, end, self.plan.start_slots[step], _IS_END | self.directed | _TIED)
        self._tie(slab, first, end, self.plan.goal_slots[step], _IS_END | _TIED)
        _sort(slab.key_bytes, slab.scratch, first, end, 8 * slab.key_size, own)

        required: cython.Py_ssize_t = 0  # the edges that hold cells, where every cell must be visited
        one: cython.Py_ssize_t
        for one in range(links if self.every_cell else 0):
            required |= (self.plan.lengths[first_link + one] > 1) << one
        if not required:
            _leave(slab, slab.keys, slab.key_bytes, _FULL_ONES, own, own)
        if not self.every_cell:
            _leave(slab, slab.keys, slab.key_bytes, _UNTOUCHED_ONES, own, own)
            _leave(slab, slab.keys, slab.key_bytes, _DONE_ONES, own, _DONE)
        for one in range(links):
            self._take(slab, step, one, required)
        for one in range(first_link, first_link + links):
            if self.plan.lefts[one] < 2:
                self._close(slab, self.plan.slots[one])
        if self.plan.is_last[step]:
            for one in range(slab.size, slab.size + slab.children):
                _fill(slab.key_bytes, one, 8 * slab.key_size, -1)
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _take(
        self, slab: Slab, step: cython.Py_ssize_t, one: cython.Py_ssize_t, required: cython.Py_ssize_t
    ) -> cython.int:
        """Write the children that take a step's edge: alone from an end, or on the way in to an untouched vertex."""
        own: cython.Py_ssize_t = self.plan.own_slots[step]
        first_link: cython.Py_ssize_t = self.plan.first_links[step]
        slot: cython.Py_ssize_t = self.plan.slots[first_link + one]
        ways: cython.Py_ssize_t = self.plan.ways[first_link + one]
        label: cython.Py_ssize_t = 1 << one
        if ways & OUTWARD and not required & ~label:
            self._join(slab, _HEADS, own, slot, own, label)
        if not ways & INWARD:
            return 0
        if not required & ~label:
            self._join(slab, _TAILS, slot, own, own, label)
        other: cython.Py_ssize_t
        for other in range(0 if self.directed else one, self.plan.first_links[step + 1] - first_link):
            onward: cython.Py_ssize_t = self.plan.slots[first_link + other]
            label = (1 << one) | (1 << other)
            if onward != slot and self.plan.ways[first_link + other] & OUTWARD and not required & ~label:
                self._join(slab, _UNTOUCHED_ONES, slot, onward, own, label)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _join(
        self,
        slab: Slab,
        kind: cython.Py_ssize_t,
        source: cython.Py_ssize_t,
        target: cython.Py_ssize_t,
        own: cython.Py_ssize_t,
        label: cython.Py_ssize_t,
    ) -> cython.int:
        """For each state of a kind, write the child in which the route goes from one slot to another, if it can.

        Every child is written, and counted only if it is sound. A mate that is no slot points past the child's key,
        where a byte does no harm.
        """
        if not slab.scratch[_QUEUED + kind]:
            return 0
        keys: Uint64s = slab.keys
        key_bytes: Bytes = slab.key_bytes
        queues: Ints = slab.scratch
        arcs: Uint64s = slab.arcs
        key_size: cython.Py_ssize_t = slab.key_size
        directed: cython.Py_ssize_t = self.directed
        child: cython.Py_ssize_t = slab.size + slab.children
        to_arc: cython.Py_ssize_t = slab.arc_count - slab.size
        index: cython.Py_ssize_t
        for index in range(kind * _QUEUE, kind * _QUEUE + queues[_QUEUED + kind]):
            state: cython.Py_ssize_t = queues[index]
            at_source: cython.Py_ssize_t = key_bytes[8 * key_size * state + source]
            at_target: cython.Py_ssize_t = key_bytes[8 * key_size * state + target]
            first: cython.Py_ssize_t = at_source & _MATE  # the two ends of the joined fragment
            last: cython.Py_ssize_t = at_target & _MATE
            copy_key(keys, child, keys, state, key_size)
            at: cython.Py_ssize_t = 8 * key_size * child
            key_bytes[at + source] = _FULL
            key_bytes[at + target] = _FULL
            key_bytes[at + first] = _IS_END | last
            key_bytes[at + last] = _IS_END | directed | first
            key_bytes[at + own] = own
            arcs[child + to_arc] = arc_from(state, label)
            # The source must not be a tail, which is an end but no head, and the target must not be a head.
            backward: cython.Py_ssize_t = (((at_source >> 1) & ~at_source) | at_target) & directed
            sound: cython.bint = (first != _FULL) & (last != _FULL) & (first != target) & (backward == 0)
            if first & last == _TIED and sound:
                sound = self._finish(slab, child)
            child += sound
        slab.children = child - slab.size
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _finish(self, slab: Slab, child: cython.Py_ssize_t) -> cython.bint:
        """The start and the goal have been joined. False if a fragment is left over."""
        size: cython.Py_ssize_t = 8 * slab.key_size
        ends: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t
        for at in range(child * size, (child + 1) * size):
            ends |= slab.key_bytes[at]
        # Under `every_cell` the slots stay as they are, so that later steps can drop a route that missed a cell.
        if not ends & _IS_END and not self.every_cell:
            _fill(slab.key_bytes, child, size, _DONE)
        return not ends & _IS_END

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _tie(
        self, slab: Slab, first: cython.Py_ssize_t, end: cython.Py_ssize_t, slot: cython.int, byte: cython.Py_ssize_t
    ) -> cython.int:
        """Mark the start or the goal as it joins the frontier, unless `slot` is -1."""
        state: cython.Py_ssize_t
        for state in range(first, end if slot >= 0 else first):
            slab.key_bytes[8 * slab.key_size * state + slot] = byte
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _close(self, slab: Slab, slot: cython.Py_ssize_t) -> cython.int:
        """A vertex has too few edges left to be passed through. If untouched it is as good as full, and more merge."""
        size: cython.Py_ssize_t = 8 * slab.key_size
        kept: cython.Py_ssize_t = 0
        child: cython.Py_ssize_t
        for child in range(slab.children):
            at: cython.Py_ssize_t = (slab.size + child) * size + slot
            is_untouched: cython.bint = slab.key_bytes[at] == slot
            if self.every_cell:
                copy_key(slab.keys, slab.size + kept, slab.keys, slab.size + child, slab.key_size)
                slab.arcs[slab.arc_count + kept] = slab.arcs[slab.arc_count + child]
                kept += not is_untouched
            else:
                slab.key_bytes[at] += (_FULL - slot) * is_untouched
                kept += 1
        slab.children = kept
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def moves(self, step: cython.Py_ssize_t, label: cython.Py_ssize_t) -> cython.Py_ssize_t:
        moves: cython.Py_ssize_t = 0
        link: cython.Py_ssize_t = self.plan.first_links[step]
        while label:
            moves += self.plan.lengths[link] * (label & 1)
            label >>= 1
            link += 1
        return moves

    def steady(self, step: cython.Py_ssize_t, bits: int, end: cython.Py_ssize_t) -> tuple[int, list[int]]:
        """Whether each of the slots that the stage leaves alone is an end."""
        alone = self.plan.lent[step] & ~self.plan.touched(step)
        guesses = self.workload()
        most = _MOST_GROWTH * guesses[step]
        step += 1
        while step < end and (alone & ~self.plan.touched(step)).bit_count() >= bits and guesses[step] <= most:
            alone &= ~self.plan.touched(step)
            step += 1
        return step, _words(bytes([_IS_END * ((alone >> slot) & 1) for slot in range(8 * self.key_size)]))

    def workload(self) -> Any:
        if self.guesses is None:
            self.guesses = self.plan.workload()
        return self.guesses

    def ledger(self, heat: Any) -> Any:
        """By step, the share of routes that take each of its edges."""
        return self.budget.zeros(self.steps * ENTRIES, np.float64)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def credit(
        self, slab: Slab, level: cython.Py_ssize_t, flows: Floats, ledger: Floats, offset: cython.Py_ssize_t
    ) -> cython.int:
        first: cython.Py_ssize_t = slab.first_arc(level)
        end: cython.Py_ssize_t = slab.first_arc(level + 1)
        arc: cython.Py_ssize_t = first
        while arc < end:
            label: cython.Py_ssize_t = label_of(slab.arcs[arc])
            flow: cython.double = 0
            while arc < end and label_of(slab.arcs[arc]) == label:
                flow += flows[arc - first]
                arc += 1
            entry: cython.Py_ssize_t = offset + (slab.begin + level - 1) * ENTRIES
            while label:
                ledger[entry] += flow * (label & 1)
                label >>= 1
                entry += 1
        return 0

    def spread(self, ledger: Floats, heat: Floats) -> None:
        """A route through a vertex takes two of its edges."""
        graph: Graph = self.graph
        step: cython.Py_ssize_t
        link: cython.Py_ssize_t
        side: cython.Py_ssize_t
        address: cython.Py_ssize_t
        for step in range(self.steps):
            for link in range(self.plan.first_links[step], self.plan.first_links[step + 1]):
                share: cython.double = ledger[step * ENTRIES + link - self.plan.first_links[step]]
                edge: cython.Py_ssize_t = self.plan.edges[link]
                if self.plan.lengths[link] > 1:
                    for address in graph.corridor(edge):
                        heat[address] = min(share, 1.0)
                for side in range(2):
                    address = graph.addresses[graph.edges[edge * EDGE + (HEAD if side else TAIL)]]
                    heat[address] = min(heat[address] + share / 2, 1.0)

    @cython.cfunc
    def spell(self, labels: FixedBytes, first: cython.Py_ssize_t) -> str:
        """Link only the edges taken, which leaves one corridor, and follow it."""
        graph: Graph = self.graph
        length: cython.Py_ssize_t = 0
        step: cython.Py_ssize_t
        for step in range(graph.size):
            graph.links[graph.addresses[step]] = 0
        for step in range(self.steps):
            label: cython.Py_ssize_t = labels[first + step]
            while label:
                link: cython.Py_ssize_t = self.plan.first_links[step] + lowest_bit(label)
                edge: cython.Py_ssize_t = self.plan.edges[link] * EDGE
                graph.links[graph.addresses[graph.edges[edge + TAIL]]] |= 1 << graph.edges[edge + LEAVES]
                graph.links[graph.addresses[graph.edges[edge + HEAD]]] |= 1 << graph.edges[edge + ARRIVES]
                length += self.plan.lengths[link]
                label &= label - 1
        letters: bytearray = bytearray(length)
        address: cython.Py_ssize_t = graph.addresses[0]
        direction: cython.Py_ssize_t = 8  # none: the start has only one link
        for step in range(length):
            direction = graph.onward(address, direction)
            letters[step] = letter_of(direction)
            address += graph.offsets[direction]
        return letters.decode()


def _words(key: Any) -> list[int]:
    return memoryview(key).cast("Q").tolist()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sort(
    key_bytes: Bytes,
    queues: Ints,
    first: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    size: cython.Py_ssize_t,
    own: cython.Py_ssize_t,
) -> cython.int:
    """Queue the states by kind."""
    kind: cython.Py_ssize_t
    for kind in range(_QUEUES):
        queues[_QUEUED + kind] = 0
    state: cython.Py_ssize_t
    for state in range(first, end):
        kind = _KINDS[key_bytes[state * size + own]]
        length: cython.int = queues[_QUEUED + kind]
        queues[kind * _QUEUE + length] = state
        queues[_QUEUED + kind] = length + 1
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _leave(
    slab: Slab,
    keys: Uint64s,
    key_bytes: Bytes,
    kind: cython.Py_ssize_t,
    own: cython.Py_ssize_t,
    byte: cython.Py_ssize_t,
) -> cython.int:
    """For each state of a kind, write the child that takes no edge, and has this byte in the vertex's slot."""
    key_size: cython.Py_ssize_t = slab.key_size
    count: cython.Py_ssize_t = slab.scratch[_QUEUED + kind]
    child: cython.Py_ssize_t = slab.size + slab.children
    index: cython.Py_ssize_t
    for index in range(count):
        slab.arcs[slab.arc_count + slab.children + index] = arc_from(slab.scratch[kind * _QUEUE + index], 0)
    for index in range(count):
        copy_key(keys, child + index, keys, slab.scratch[kind * _QUEUE + index], key_size)
        key_bytes[8 * key_size * (child + index) + own] = byte
    slab.children += count
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fill(key_bytes: Bytes, state: cython.Py_ssize_t, size: cython.Py_ssize_t, byte: cython.Py_ssize_t) -> cython.int:
    """Put a byte in every slot of a key; -1 makes each untouched."""
    slot: cython.Py_ssize_t
    for slot in range(size):
        key_bytes[state * size + slot] = slot if byte < 0 else byte
    return 0
