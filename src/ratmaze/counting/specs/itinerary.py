"""What each step of `Simpath` does: which vertex it settles, the edges that it decides, and who has which slot.

A step's *links* are its vertex's edges to vertices not yet settled. A vertex is lent the lowest free slot when a step
first touches it, and gives it back once it is settled. For a square with the corners S, a, b and G:

    step    settles    in slot    links to the slots
    0       S          0          1 (a), 2 (b)
    1       a          1          0 (G)
    2       b          2          0 (G)
    3       G          0

Cost: linear in the graph.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.counting.cost_model import SMALL_COMPONENT
from ratmaze.counting.graph import Component

if cython.compiled:
    from cython.cimports.ratmaze.counting.graph import EDGE, HEAD, LENGTH, TAIL, WAYS, Graph
    from cython.cimports.ratmaze.kernel import Ints, Longs
else:
    from ratmaze.counting.graph import EDGE, HEAD, LENGTH, TAIL, WAYS, Graph
    from ratmaze.kernel import Ints, Longs

OUTWARD, INWARD = 1, 2  # the ways in which a link may be walked, seen from the vertex that is settled
_AS_NUMBERED = cython.declare(Longs, np.arange(SMALL_COMPONENT + 1, dtype=np.longlong).data)
_MOST_SLOTS = cython.declare(cython.Py_ssize_t, 56)


class Itinerary:
    def __init__(self, graph: Graph, components: list[Component], schedules: dict[Any, Any]) -> None:
        """A vertex that two components share is settled once in each."""
        self.graph = graph
        sizes = [component.vertices + 1 for component in components]
        self.steps = steps = sum(sizes)
        links = sum([component.edges for component in components])
        self.width = 0  # the slots that are ever lent
        self.guesses: list[tuple[int, Any]] = []  # a component's first step, and the states of each of its steps

        by_step: Ints = graph.budget.zeros(5 * steps + 2, np.intc)
        self.own_slots: Ints = by_step[:steps]
        self.start_slots: Ints = by_step[steps : 2 * steps]  # the slot that it lends to the inlet, or -1
        self.goal_slots: Ints = by_step[2 * steps : 3 * steps]
        self.is_last: Ints = by_step[3 * steps : 4 * steps]  # in its component
        self.first_links: Ints = by_step[4 * steps :]
        self.lent: Longs = graph.budget.zeros(steps, np.longlong)  # a bit for each slot that is lent before the step
        by_link: Ints = graph.budget.zeros(5 * links, np.intc)
        self.edges: Ints = by_link[:links]
        self.slots: Ints = by_link[links : 2 * links]  # of the other vertex
        self.lefts: Ints = by_link[2 * links : 3 * links]  # the edges that the other vertex has left after it
        self.lengths: Ints = by_link[3 * links : 4 * links]
        self.ways: Ints = by_link[4 * links :]

        largest: cython.Py_ssize_t = max(sizes, default=0)
        scratch: Ints = graph.budget.zeros(3 * largest, np.intc)
        self.places: Ints = scratch[:largest]  # by a component's vertex, its place in the turn of settling
        self.degrees: Ints = scratch[largest : 2 * largest]  # by place, its edges not yet decided
        self.holders: Ints = scratch[2 * largest :]  # by place, its slot plus 1
        step: cython.Py_ssize_t = 0
        for component, size in zip(components, sizes, strict=True):
            schedule = schedules.get(component)
            if schedule:
                self.guesses.append((step, schedule.states[::-1]))
                self._list_links(component, step, schedule.order.data)
            else:
                self._list_links(component, step, _AS_NUMBERED)
            outlet: cython.Py_ssize_t = component.own_outlet
            self._lend_slots(step, size, self.places[0], self.places[outlet])
            step += size

    def _list_links(self, component: Component, first_step: cython.Py_ssize_t, order: Longs) -> cython.int:
        """Give each edge to the earlier of its vertices, and leave the later one's place in `slots`.

        A schedule's frontier is of vertices that it has taken, and here it is of those not yet settled. So the
        vertices are settled in the reverse of its `order`.
        """
        graph: Graph = self.graph
        first_vertex: cython.Py_ssize_t = component.first_vertex
        size: cython.Py_ssize_t = component.vertices + 1
        first_edge: cython.Py_ssize_t = component.first_edge
        end_edge: cython.Py_ssize_t = component.end_edge
        index: cython.Py_ssize_t
        for index in range(size):
            self.places[order[index]] = size - 1 - index
            self.degrees[index] = self.holders[index] = 0
        edge: cython.Py_ssize_t
        tail: cython.Py_ssize_t
        head: cython.Py_ssize_t
        for edge in range(first_edge, end_edge):
            tail = self.places[graph.own_vertex(edge, TAIL, first_vertex)]
            head = self.places[graph.own_vertex(edge, HEAD, first_vertex)]
            self.degrees[tail] += 1
            self.degrees[head] += 1
            self.first_links[first_step + min(tail, head) + 2] += 1
        # A counting sort. A step's start is put in the next step's entry, and moves up to its end as its links go in.
        self.first_links[first_step + 1] = self.first_links[first_step]
        for index in range(first_step + 1, first_step + size):
            self.first_links[index + 1] += self.first_links[index]
        for edge in range(first_edge, end_edge):
            tail = self.places[graph.own_vertex(edge, TAIL, first_vertex)]
            head = self.places[graph.own_vertex(edge, HEAD, first_vertex)]
            link: cython.Py_ssize_t = self.first_links[first_step + min(tail, head) + 1]
            self.first_links[first_step + min(tail, head) + 1] += 1
            ways: cython.int = graph.edges[edge * EDGE + WAYS]
            self.ways[link] = ways if tail < head else (ways >> 1) | ((ways & 1) << 1)
            self.edges[link], self.slots[link] = edge, max(tail, head)
            self.lengths[link] = graph.edges[edge * EDGE + LENGTH]
        return 0

    def _lend_slots(
        self, first_step: cython.Py_ssize_t, size: cython.Py_ssize_t, start: cython.Py_ssize_t, goal: cython.Py_ssize_t
    ) -> cython.int:
        """`start` and `goal` are the places of the component's inlet and outlet."""
        one: cython.longlong = 1
        lent: cython.longlong = 0
        step: cython.Py_ssize_t
        link: cython.Py_ssize_t
        for step in range(first_step, first_step + size):
            self.lent[step] = lent
            self.start_slots[step] = self.goal_slots[step] = -1
            first_link: cython.Py_ssize_t = self.first_links[step]
            for link in range(first_link - 1, self.first_links[step + 1]):  # first the step's own vertex
                place: cython.Py_ssize_t = self.slots[link] if link >= first_link else step - first_step
                if not self.holders[place]:
                    slot: cython.Py_ssize_t = 0
                    while (lent >> slot) & 1:
                        slot += 1
                    if slot == _MOST_SLOTS:
                        self.graph.budget.refuse_outright()
                    lent |= one << slot
                    self.holders[place] = slot + 1
                    self.width = max(self.width, slot + 1)
                    if place == start:
                        self.start_slots[step] = slot
                    if place == goal:
                        self.goal_slots[step] = slot
                if link >= first_link:
                    self.degrees[place] -= 1
                    self.slots[link], self.lefts[link] = self.holders[place] - 1, self.degrees[place]
            self.own_slots[step] = self.holders[step - first_step] - 1
            lent ^= one << self.own_slots[step]
        self.is_last[first_step + size - 1] = 1
        return 0

    def touched(self, step: cython.Py_ssize_t) -> Any:
        """A bit for each slot that a step takes edges to or settles."""
        one: cython.longlong = 1
        slots: cython.longlong = one << self.own_slots[step]
        link: cython.Py_ssize_t
        for link in range(self.first_links[step], self.first_links[step + 1]):
            slots |= one << self.slots[link]
        return slots

    def workload(self) -> Any:
        """By step, the schedules' guess at its states."""
        states = np.ones(self.steps)
        for step, guesses in self.guesses:
            states[step : step + len(guesses)] = guesses
        return states
