"""The diagram for moves that can loop: take or leave each edge in turn (Knuth's Simpath).

The edges taken so far form fragments of a route. All that matters for the rest is on the frontier, the vertices with
edges on both sides of the sweep. A state has a byte for each: untouched, full, or the end of a fragment, with where
its other end is. Nothing assumes that edges do not cross, so diagonals need no care. Where a move lacks its opposite,
an end also says whether it is the fragment's head. Cost: exponential in the width of the frontier.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.counting.graph import both_ways
from ratmaze.rules import LETTERS

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram import Diagram
    from cython.cimports.ratmaze.counting.graph import ARRIVES, EDGE, HEAD, LEAVES, LENGTH, TAIL, WAYS, Graph
    from cython.cimports.ratmaze.kernel import FixedBytes, Floats, Ints, Longs
else:
    from ratmaze.counting.diagram import Diagram
    from ratmaze.counting.graph import ARRIVES, EDGE, HEAD, LEAVES, LENGTH, TAIL, WAYS, Graph
    from ratmaze.kernel import FixedBytes, Floats, Ints, Longs

# A vertex's byte.
_UNTOUCHED = cython.declare(cython.Py_ssize_t, 0)
_FULL = cython.declare(cython.Py_ssize_t, 1)
_TIED = cython.declare(cython.Py_ssize_t, 2)  # the other end is the start or the goal, or it is one of those itself
_MATE = cython.declare(cython.Py_ssize_t, 3)  # plus the slot of the other end
_IS_HEAD = cython.declare(cython.Py_ssize_t, 128)
_MAX_SLOTS = cython.declare(cython.Py_ssize_t, 120)
_DONE = cython.declare(cython.ulonglong, 0xFF)  # the first word of the state whose route is whole; the rest are 0

# A step's fields: its edge; then, for its tail and for its head, the vertex's slot, its byte if this is its first
# edge, and the edges that it has left.
_SLOT = cython.declare(cython.Py_ssize_t, 0)
_FRESH = cython.declare(cython.Py_ssize_t, 1)
_LEFT = cython.declare(cython.Py_ssize_t, 2)
_SIDE = cython.declare(cython.Py_ssize_t, 3)
_STEP = cython.declare(cython.Py_ssize_t, 7)
_LETTERS = cython.declare(FixedBytes, memoryview(LETTERS.encode()))


@cython.final
@cython.cclass
class Frontier(Diagram):
    graph: Graph
    plan: Ints
    shares: Floats  # by step, of the routes that take its edge
    every_cell: cython.bint
    heading: cython.Py_ssize_t  # _IS_HEAD where edges have a direction, else 0

    def __init__(self, graph: Graph, order: Any) -> None:
        """`order` lists the graph's vertices."""
        rules = graph.puzzle.rules
        self.graph = graph
        self.every_cell = rules.every_cell
        self.heading = 0 if both_ways(rules.mask) == rules.mask else _IS_HEAD
        slots: cython.Py_ssize_t = self._plan(order.data)
        Diagram.__init__(self, graph.budget, len(self.plan) // _STEP, (slots + 7) // 8)
        self.shares = None  # type: ignore[assignment]

    @cython.cfunc
    def _plan(self, order: Longs) -> cython.Py_ssize_t:
        """Take each edge with the later of its vertices, and lend each vertex a slot. Returns how many slots."""
        graph: Graph = self.graph
        budget = graph.budget
        used = budget.used
        scratch: Ints = budget.zeros(3 * graph.size + _MAX_SLOTS, np.intc)
        places: Ints = scratch[: graph.size]
        left: Ints = scratch[graph.size : 2 * graph.size]
        slots: Ints = scratch[2 * graph.size : 3 * graph.size]  # plus 1
        lent: Ints = scratch[3 * graph.size :]
        budget.take(24 * graph.edge_count)
        turns = np.empty(graph.edge_count, np.longlong)
        turn: Longs = turns.data
        index: cython.Py_ssize_t
        for index in range(graph.size):
            places[order[index]] = index
        steps: cython.Py_ssize_t = 0
        for index in range(graph.edge_count):
            tail: cython.Py_ssize_t = graph.edges[index * EDGE + TAIL]
            head: cython.Py_ssize_t = graph.edges[index * EDGE + HEAD]
            turn[index] = graph.size * graph.size  # an edge of no length was removed, and sorts last
            if graph.edges[index * EDGE + LENGTH]:
                turn[index] = max(places[tail], places[head]) * graph.size + min(places[tail], places[head])
                left[tail] += 1
                left[head] += 1
                steps += 1
        edges: Longs = turns.argsort(kind="stable").astype(np.longlong, copy=False).data
        self.plan = budget.zeros(steps * _STEP, np.intc)
        budget.used = used + 4 * len(self.plan)

        most: cython.Py_ssize_t = 0
        side: cython.Py_ssize_t
        for index in range(steps):
            self.plan[index * _STEP] = edges[index]
            for side in range(2):
                vertex: cython.Py_ssize_t = graph.edges[edges[index] * EDGE + (HEAD if side else TAIL)]
                fields: cython.Py_ssize_t = index * _STEP + 1 + side * _SIDE
                if not slots[vertex]:
                    slot: cython.Py_ssize_t = 0
                    while lent[slot]:
                        slot += 1
                        if slot == _MAX_SLOTS:
                            budget.refuse(2**50)
                    lent[slot] = slots[vertex] = slot + 1
                    most = max(most, slot + 1)
                    if vertex == 0 or vertex == graph.goal:
                        self.plan[fields + _FRESH] = _TIED if vertex else _TIED | self.heading
                left[vertex] -= 1
                self.plan[fields + _SLOT], self.plan[fields + _LEFT] = slots[vertex] - 1, left[vertex]
            for side in range(2):
                fields = index * _STEP + 1 + side * _SIDE
                if not self.plan[fields + _LEFT]:
                    lent[self.plan[fields + _SLOT]] = 0
        return most

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def expand(self, step: cython.Py_ssize_t) -> cython.int:
        edge: cython.Py_ssize_t = self.plan[step * _STEP] * EDGE
        tail: cython.Py_ssize_t = step * _STEP + 1
        head: cython.Py_ssize_t = tail + _SIDE
        ways: cython.Py_ssize_t = self.graph.edges[edge + WAYS] if self.heading else 1
        self.moves = self.graph.edges[edge + LENGTH]
        optional: cython.bint = self.moves == 1 or not self.every_cell
        state: cython.Py_ssize_t
        for state in range(self.before.size):
            self._load(state)
            if self.key[0] == _DONE:
                self.add(state, 0, 0)
                continue
            at_tail: cython.Py_ssize_t = self._get(self.plan[tail + _SLOT]) | self.plan[tail + _FRESH]
            at_head: cython.Py_ssize_t = self._get(self.plan[head + _SLOT]) | self.plan[head + _FRESH]
            if optional and self._settle(tail, at_tail) and self._settle(head, at_head):
                self.add(state, 0, 0)
            if at_tail != _FULL and at_head != _FULL:
                if ways & 1 and self._join(state, tail, at_tail, head, at_head):
                    self.add(state, 1, 0)
                if ways & 2 and self._join(state, head, at_head, tail, at_tail):
                    self.add(state, 1, 0)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _join(
        self,
        state: cython.Py_ssize_t,
        source: cython.Py_ssize_t,
        at_source: cython.Py_ssize_t,
        target: cython.Py_ssize_t,
        at_target: cython.Py_ssize_t,
    ) -> cython.bint:
        """Put in `key` the state after a move from one side of the step to the other. False if there is none."""
        if (at_source and at_source & _IS_HEAD != self.heading) or at_target & _IS_HEAD:
            return False
        # The two ends of the joined fragment, each as the byte that points to it.
        first: cython.Py_ssize_t = at_source & ~_IS_HEAD if at_source else _MATE + self.plan[source + _SLOT]
        last: cython.Py_ssize_t = at_target if at_target else _MATE + self.plan[target + _SLOT]
        if first == _MATE + self.plan[target + _SLOT]:
            return False  # a loop
        self._load(state)
        if at_source and first != _TIED:
            self._put(first - _MATE, last)
        if at_target and last != _TIED:
            self._put(last - _MATE, first | self.heading)
        if not self._settle(source, _FULL if at_source else last):
            return False
        if not self._settle(target, _FULL if at_target else first | self.heading):
            return False
        if first == _TIED and last == _TIED:
            slot: cython.Py_ssize_t
            for slot in range(8 * self.key_words):
                if self._get(slot) > _FULL:
                    return False  # a fragment is left over
            if not self.every_cell:  # under which the sweep goes on, to find any cell that was missed
                for slot in range(self.key_words):
                    self.key[slot] = 0 if slot else _DONE
        return True

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _settle(self, side: cython.Py_ssize_t, byte: cython.Py_ssize_t) -> cython.bint:
        """Store a vertex's byte after the step. False if the edges that it has left cannot complete it."""
        left: cython.Py_ssize_t = self.plan[side + _LEFT]
        if byte == _UNTOUCHED and left < 2:
            if self.every_cell:
                return False
            byte = _FULL  # as good as full, and so more states merge
        self._put(self.plan[side + _SLOT], byte if left else _UNTOUCHED)
        return left > 0 or byte == _FULL

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _load(self, state: cython.Py_ssize_t) -> cython.void:
        word: cython.Py_ssize_t
        self.key[0] = self.before.states[state * self.stride]
        for word in range(1, self.key_words):
            self.key[word] = self.before.states[state * self.stride + word]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _get(self, slot: cython.Py_ssize_t) -> cython.Py_ssize_t:
        return self.key[slot >> 3] >> 8 * (slot & 7) & 255

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _put(self, slot: cython.Py_ssize_t, byte: cython.Py_ssize_t) -> cython.void:
        self.key[slot >> 3] ^= cython.cast(cython.ulonglong, self._get(slot) ^ byte) << 8 * (slot & 7)

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def credit(
        self, step: cython.Py_ssize_t, target: cython.Py_ssize_t, share: cython.double, heat: Floats
    ) -> cython.int:
        if self.shares is None:
            self.shares = self.budget.zeros(self.steps, np.float64)
        self.shares[step] += share
        return 0

    def spread(self, heat: Floats) -> None:
        """A route through a vertex takes two of its edges."""
        graph: Graph = self.graph
        step: cython.Py_ssize_t
        side: cython.Py_ssize_t
        spot: cython.Py_ssize_t
        for step in range(self.steps):
            edge: cython.Py_ssize_t = self.plan[step * _STEP]
            if graph.edges[edge * EDGE + LENGTH] > 1:
                for spot in graph.corridor(edge):
                    heat[spot] = min(self.shares[step], 1.0)
            for side in range(2):
                spot = graph.spots[graph.edges[edge * EDGE + (HEAD if side else TAIL)]]
                heat[spot] = min(heat[spot] + self.shares[step] / 2, 1.0)

    @cython.cfunc
    def spell(self, labels: FixedBytes, first: cython.Py_ssize_t) -> str:
        """Link only the edges taken, which leaves one corridor, and follow it."""
        graph: Graph = self.graph
        length: cython.Py_ssize_t = 0
        step: cython.Py_ssize_t
        side: cython.Py_ssize_t
        direction: cython.Py_ssize_t
        spot: cython.Py_ssize_t
        for step in range(self.steps):
            edge: cython.Py_ssize_t = self.plan[step * _STEP] * EDGE
            taken: cython.Py_ssize_t = labels[first + step]
            length += taken * graph.edges[edge + LENGTH]
            for side in range(2):
                spot = graph.spots[graph.edges[edge + (HEAD if side else TAIL)]]
                direction = graph.edges[edge + (ARRIVES if side else LEAVES)]
                graph.links[spot] = graph.links[spot] & ~(1 << direction) | taken << direction
        letters: bytearray = bytearray(length)
        spot = graph.spots[0]
        direction = 8  # none: the start has only one link
        for step in range(length):
            direction = graph.onward(spot, direction)
            letters[step] = _LETTERS[direction]
            spot += graph.offsets[direction]
        return letters.decode()
