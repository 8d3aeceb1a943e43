"""The *schedule* of a sweep: the sequence in which it takes a component's vertices, which decides its cost.

The *frontier* is the vertices taken that still have an edge to one not taken, and each one there multiplies the states.
On a grid of 2 rows and 100 columns, a sweep column by column has a frontier of 2, and one row by row has 100.

So a sequence is given a *score* after each vertex, the sum of a weight for each vertex of the frontier, which stands
for the logarithm of the states. Rows and columns are tried first. Then comes a beam search, which keeps the best few
sequences and grows each by a vertex at a time. The beam is widened for as long as searching is cheap beside the sweep.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.counting.cost_model import SEARCH_COST
from ratmaze.counting.graph import Component
from ratmaze.kernel import breathe

if cython.compiled:
    from cython.cimports.ratmaze.counting.graph import HEAD, TAIL, Graph
    from cython.cimports.ratmaze.kernel import Floats, Ints, Longs
else:
    from ratmaze.counting.graph import HEAD, TAIL, Graph
    from ratmaze.kernel import Floats, Ints, Longs

_MAX_CUT = cython.declare(cython.Py_ssize_t, 96)  # edges out of a frontier that a beam will follow
_SCORES = cython.declare(cython.Py_ssize_t, 1024)
_STATES = cython.declare(Floats, (1 + 2 ** (0.242 * np.arange(-5, 1019)) / 7).data)  # by score; fitted to open grids
# What the inlet or the outlet adds to the score once it is behind the frontier, as any fragment may then be tied to it.
_END = cython.declare(cython.Py_ssize_t, 5)
_MAX_EFFORT = 600_000  # vertices times the width of a beam
_HOPELESS = 1e16  # states in all, past which a wider beam is not tried
_NARROW = 16  # states to a vertex, up to which the sequence by rows will do


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _weight(degree: cython.Py_ssize_t, left: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """What a vertex with `left` of its edges still to come adds to the score.

    In a state it is untouched, the end of a fragment, or full. With one edge left, or one taken, it can be only two of
    those, and so weighs less. Not so where diagonals make its degree more than four: fragments may then cross, and the
    ways to pair their ends far outnumber the rest.
    """
    return 0 if left == 0 else 8 if degree > 4 else 6 if left == 1 else 7 if degree - left <= 1 else 8


@cython.final
@cython.cclass
class Schedule:
    """The best sequence found for a component, with a guess at the sweep's states: in all, and in its widest layer."""

    order: Any = cython.declare(object, visibility="readonly")  # here the inlet is vertex 0, and the rest follow it
    states: Any = cython.declare(object, visibility="readonly")  # after each vertex of `order`
    total = cython.declare(cython.double, visibility="readonly")
    peak = cython.declare(cython.double, visibility="readonly")
    width = cython.declare(cython.Py_ssize_t, visibility="readonly")  # the vertices in its widest frontier

    budget: Any
    size: cython.Py_ssize_t
    at_first: cython.Py_ssize_t  # the score before any vertex is taken
    at_end: cython.Py_ssize_t  # what taking the inlet or the outlet adds to it
    outlet: cython.Py_ssize_t
    firsts: Ints  # by vertex, its first half-edge
    tails: Ints
    heads: Ints
    left: Ints  # by vertex, its edges to those not taken

    def __init__(
        self, graph: Graph, component: Component, rival: float, discount: float = 1, backward: bool = False
    ) -> None:
        """`rival` is the cost, in states, of doing without the sweep. A sweep `discount` times as quick as a hashed
        one repays that much less searching. A `backward` sweep follows `order` in reverse.
        """
        inlet, _, first_vertex, end_vertex, first_edge, end_edge = component
        self.budget = budget = graph.budget
        used = budget.used
        self.size = end_vertex - first_vertex + 1
        self.outlet = component.own_outlet
        self.at_first = 2 * _END if backward else 0
        self.at_end = -_END if backward else _END
        self._link(graph, first_vertex, first_edge, end_edge)
        self.total = float("inf")
        budget.take(48 * self.size)  # for sorting
        addresses = np.array(graph.addresses[first_vertex - 1 : end_vertex], np.longlong)
        addresses[0] = graph.addresses[cython.cast(cython.Py_ssize_t, inlet)]
        by_rows = addresses.argsort()
        self._consider(by_rows)
        if self.total > _NARROW * self.size:
            by_cols = by_rows[(addresses[by_rows] % graph.puzzle.board.stride).argsort(kind="stable")]
            for vertices in (by_cols, by_rows[::-1], by_cols[::-1]):
                self._consider(vertices)
        starts = [0, self.outlet, int(by_rows[0]), int(by_rows[self.size - 1])]
        breadth = 1
        while min(self.total / discount, rival) > SEARCH_COST * self.size * breadth:
            spread = range(0, self.size, max(1, self.size // breadth))
            self._consider(self._search(breadth, list(dict.fromkeys([*starts, *spread]))[:breadth]))
            breadth *= 4
            if self.size * breadth > _MAX_EFFORT or (breadth > 4 and self.total > _HOPELESS):
                break
        budget.used = used + 16 * self.size

    @cython.cfunc
    def _link(
        self, graph: Graph, first_vertex: cython.Py_ssize_t, first_edge: cython.Py_ssize_t, end_edge: cython.Py_ssize_t
    ) -> cython.int:
        """Sort the edges by vertex. Each is listed twice, as a *half-edge* out of each of its ends."""
        self.firsts = self.budget.zeros(self.size + 1, np.intc)
        self.tails = self.budget.zeros(2 * (end_edge - first_edge), np.intc)
        self.heads = self.budget.zeros(2 * (end_edge - first_edge), np.intc)
        self.left = self.budget.zeros(self.size, np.intc)
        half: cython.Py_ssize_t
        vertex: cython.Py_ssize_t
        for half in range(2 * first_edge, 2 * end_edge):
            self.firsts[graph.own_vertex(half // 2, HEAD if half & 1 else TAIL, first_vertex)] += 1
        for vertex in range(self.size):
            self.firsts[vertex + 1] += self.firsts[vertex]
        for half in range(2 * first_edge, 2 * end_edge):
            vertex = graph.own_vertex(half // 2, HEAD if half & 1 else TAIL, first_vertex)
            self.firsts[vertex] -= 1
            self.tails[self.firsts[vertex]] = vertex
            self.heads[self.firsts[vertex]] = graph.own_vertex(half // 2, TAIL if half & 1 else HEAD, first_vertex)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _take(self, vertex: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Move a vertex behind the frontier, and return the change in the score."""
        degree: cython.Py_ssize_t = self.firsts[vertex + 1] - self.firsts[vertex]
        left: cython.Py_ssize_t = degree
        change: cython.Py_ssize_t = self.at_end if vertex == 0 or vertex == self.outlet else 0
        half: cython.Py_ssize_t
        for half in range(self.firsts[vertex], self.firsts[vertex + 1]):
            other: cython.Py_ssize_t = self.heads[half]
            if self.left[other]:
                edges: cython.Py_ssize_t = self.firsts[other + 1] - self.firsts[other]
                change += _weight(edges, self.left[other] - 1) - _weight(edges, self.left[other])
                self.left[other] -= 1
                left -= 1
        self.left[vertex] = left
        return change + _weight(degree, left)

    @cython.cfunc
    def _consider(self, vertices: Any) -> cython.int:
        if vertices is None:
            return 0
        vertices = np.ascontiguousarray(vertices, np.longlong)
        sequence: Longs = vertices.data
        guesses = np.zeros(self.size)
        states: Floats = guesses.data
        score: cython.Py_ssize_t = self.at_first
        highest: cython.Py_ssize_t = 0
        total: cython.double = 0
        index: cython.Py_ssize_t
        for index in range(self.size):
            score += self._take(sequence[index])
            highest = max(highest, score)
            states[index] = _STATES[min(score, _SCORES - 1)]
            total += states[index]
            if total >= self.total or score >= _SCORES:
                np.asarray(self.left).fill(0)
                break
        if total < self.total:
            self.order, self.states = vertices, guesses
            self.total, self.width = total, (highest - _END) // 6
            self.peak = _STATES[min(highest, _SCORES - 1)]
        return 0

    @cython.cfunc
    def _search(self, breadth: cython.Py_ssize_t, starts: list[int]) -> Any:
        """A sequence by beam search, or None if every frontier grows too wide.

        The beam holds `breadth` entries. Each is a sequence so far, known by its *cut*: the edges from vertices taken
        to those not taken. At each step every entry *offers* each vertex across its cut, and the best offers become
        the next beam.
        """
        zeros = self.budget.zeros
        used = self.budget.used
        history: Ints = zeros(2 * self.size * breadth, np.intc)  # by step and entry: its parent, the vertex taken
        cuts: Ints = zeros(2 * breadth * _MAX_CUT, np.intc)  # this and the next three hold two steps in turn
        lengths: Ints = zeros(2 * breadth, np.intc)
        scores: Ints = zeros(2 * breadth, np.intc)
        codes: Longs = zeros(2 * breadth, np.longlong)  # a hash of the vertices taken
        seen: Longs = zeros(16 * breadth, np.longlong)
        offers: Ints = zeros(3 * (breadth * _MAX_CUT + 1), np.intc)  # parent, vertex, the next offer of that score
        queues: Ints = zeros(_SCORES, np.intc)  # by score, its first offer
        offered: Ints = zeros(self.size, np.intc)
        self.budget.used = used

        count: cython.Py_ssize_t = 1  # at first, the empty sequence
        scores[0] = self.at_first
        turn: cython.Py_ssize_t = 0
        step: cython.Py_ssize_t
        parent: cython.Py_ssize_t
        index: cython.Py_ssize_t
        half: cython.Py_ssize_t
        vertex: cython.Py_ssize_t
        score: cython.Py_ssize_t
        for step in range(self.size):
            old: cython.Py_ssize_t = (step & 1) * breadth
            new: cython.Py_ssize_t = breadth - old
            offer: cython.Py_ssize_t = 0
            lowest: cython.Py_ssize_t = _SCORES
            highest: cython.Py_ssize_t = 0
            for parent in range(count):
                cut: cython.Py_ssize_t = (old + parent) * _MAX_CUT
                length: cython.Py_ssize_t = lengths[old + parent]
                turn += 1
                if (turn & 0x3FFF) == 0:
                    breathe()
                for index in range(length):
                    self.left[self.tails[cuts[cut + index]]] += 1
                first_offer: cython.Py_ssize_t = offer
                for index in range(length if step else len(starts)):
                    vertex = self.heads[cuts[cut + index]] if step else starts[index]
                    if offered[vertex] == turn:
                        continue
                    offered[vertex] = turn
                    change: cython.Py_ssize_t = self._try(vertex)
                    # A vertex that cannot widen the frontier is best taken at once, so it is its entry's only offer.
                    sure: cython.bint = change <= 0 and self._onward(vertex) <= 1
                    offer = first_offer + 3 if sure else offer + 3
                    offers[offer], offers[offer + 1], offers[offer + 2] = parent, vertex, scores[old + parent] + change
                    if sure:
                        break
                for index in range(length):
                    self.left[self.tails[cuts[cut + index]]] = 0

            # Queue the offers by score. Ties stay as they came, so they go to the better parent and the older edge.
            for index in range(offer, 0, -3):
                score = offers[index + 2]
                lowest, highest = min(lowest, score), max(highest, score)
                offers[index + 2], queues[score] = queues[score], index
            count = 0
            for score in range(lowest, highest + 1):
                offer, queues[score] = queues[score], 0
                while offer and count < breadth:
                    parent, vertex, offer = offers[offer], offers[offer + 1], offers[offer + 2]
                    code: cython.longlong = codes[old + parent] ^ _scattered(vertex)
                    if seen[code % len(seen)] == code or lengths[old + parent] + 8 > _MAX_CUT:
                        continue
                    seen[code % len(seen)] = codes[new + count] = code
                    scores[new + count] = score
                    history[2 * (step * breadth + count)], history[2 * (step * breadth + count) + 1] = parent, vertex
                    turn += 1
                    cut = (new + count) * _MAX_CUT
                    length = 0
                    for index in range(lengths[old + parent]):
                        half = cuts[(old + parent) * _MAX_CUT + index]
                        if self.heads[half] == vertex:
                            offered[self.tails[half]] = turn
                        else:
                            cuts[cut + length] = half
                            length += 1
                    for half in range(self.firsts[vertex], self.firsts[vertex + 1]):
                        if offered[self.heads[half]] != turn:
                            cuts[cut + length] = half
                            length += 1
                    lengths[new + count] = length
                    count += 1
            if not count:
                return None

        result = np.empty(self.size, np.longlong)
        sequence: Longs = result.data
        parent = 0
        for step in range(self.size - 1, -1, -1):
            sequence[step] = history[2 * (step * breadth + parent) + 1]
            parent = history[2 * (step * breadth + parent)]
        return result

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _onward(self, vertex: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """How many edges a vertex not yet taken has to others like it."""
        count: cython.Py_ssize_t = 0
        half: cython.Py_ssize_t
        for half in range(self.firsts[vertex], self.firsts[vertex + 1]):
            count += not self.left[self.heads[half]]
        return count

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _try(self, vertex: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """What `_take` would return."""
        first: cython.Py_ssize_t = self.firsts[vertex]
        behind: cython.Py_ssize_t = 0
        half: cython.Py_ssize_t
        for half in range(first, self.firsts[vertex + 1]):
            behind |= (self.left[self.heads[half]] > 0) << (half - first)
        change: cython.Py_ssize_t = self._take(vertex)
        for half in range(first, self.firsts[vertex + 1]):
            self.left[self.heads[half]] += (behind >> (half - first)) & 1
        self.left[vertex] = 0
        return change


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _scattered(vertex: cython.longlong) -> cython.longlong:
    """Bits that look random, with no product past 63 bits."""
    low: cython.longlong = (vertex + 1) * 1_597_334_677 % 2_147_483_647
    return (low << 31) | ((low * low + vertex) % 2_147_483_629)
