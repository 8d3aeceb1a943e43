"""A cheapest route from the index.

Each end *visits* the bends that it can see, and climbs on from any whose hubs were not listed. A visit notes that end's
cost to each of the bend's hubs, and a hub that both ends have noted closes a route. As in A*, visits go in the order of
their cost plus a guess at the rest, and stop when none could beat the best route so far.

To spell the route, each end follows its edges up to that hub, the *peak*, and each shortcut is opened into its two
halves until only legs are left.

Cost: a few lists of hubs; and for a route, its moves.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.search.hubs import hierarchy

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, Floats, Ints, Longs, Shorts
    from cython.cimports.ratmaze.search.hubs.bends import Bends
else:
    from ratmaze.kernel import Bytes, FixedBytes, Floats, Ints, Longs, Shorts
    from ratmaze.search.hubs.bends import Bends

_FAR = cython.declare(cython.longlong, hierarchy.FAR)
_LEG_MARK = cython.declare(cython.int, hierarchy.LEG_MARK)
_INFINITY = cython.declare(cython.double, np.inf)
_START = cython.declare(cython.int, 0)
_GOAL = cython.declare(cython.int, 1)


@cython.final
@cython.cclass
class Lookup:
    """The arrays of an index, and the working memory of one thread. A *slot* is twice a bend, plus 1 for the goal."""

    bends: Bends
    addresses: Ints
    first_edge: Ints
    upper: Ints
    edge_cost: Longs
    halves: Ints
    first_hub: Ints
    hub: Ints
    hub_cost: Longs
    way_up: Shorts
    listed: cython.int

    start: cython.int
    goal: cython.int
    noted: Longs  # by slot, the least cost known from that end; all _FAR between queries
    visits: cython.int
    slot: Ints  # by visit
    cost: Longs
    bound: Longs  # no route through it costs less. -1 once its hubs have been noted.
    edge: Ints  # that it climbed by,
    earlier: Ints  # from this visit; -1 if it was in sight
    waiting: cython.int
    queue: Ints  # of visits, with the least bound last
    peak: cython.int
    to_peak: cython.longlong  # from the start; or -1 if the route is just two legs, which meet at the peak
    seen: Ints
    seen_cost: Longs
    unopened: Ints  # a stack of edges
    letters: Bytes

    def __init__(self, bends: Bends, index: Any) -> None:
        self.bends, self.addresses, self.listed = bends, index.addresses.data, index.listed
        self.first_edge, self.upper = index.first_edge.data, index.upper.data
        self.edge_cost, self.halves = index.edge_cost.data, index.halves.data
        self.first_hub, self.hub = index.first_hub.data, index.hub.data
        self.hub_cost, self.way_up = index.hub_cost.data, index.way_up.data
        self.noted = np.full(2 * bends.count, _FAR, np.longlong).data
        # Room for the worst case, since nothing can grow without the interpreter's lock. Only what is written is taken.
        most = 2 * (bends.count + len(self.upper) - self.first_edge[self.listed])
        self.slot, self.edge, self.earlier, self.queue = (row.data for row in np.empty((4, most), np.intc))
        self.cost, self.bound = (row.data for row in np.empty((2, most), np.longlong))
        self.seen, self.seen_cost = np.empty(bends.room, np.intc).data, np.empty(bends.room, np.longlong).data
        self.unopened = np.empty(bends.count, np.intc).data
        self.letters = np.empty(len(bends.numbers), np.uint8).data

    def costs(self, starts: Ints, goals: Ints, is_open: FixedBytes, costs: Floats) -> None:
        index: cython.Py_ssize_t
        with cython.nogil:
            for index in range(len(costs)):
                start: cython.int = starts[index]
                goal: cython.int = goals[index]
                cost: cython.longlong = _FAR
                if is_open[start] and is_open[goal]:
                    is_clear: cython.bint = self.bends.is_clear(start, goal)
                    cost = self.bends.leg_cost(start, goal) if is_clear else self._least(start, goal)
                costs[index] = _INFINITY if cost == _FAR else self.bends.as_float(cost)

    def word(self, start: cython.int, goal: cython.int) -> Any:
        """A cheapest route between open cells, or None."""
        length: cython.int
        if self.bends.is_clear(start, goal):
            length = self._spell_leg(start, goal, 0)
        else:
            cost: cython.longlong = self._least(start, goal)
            if cost == _FAR:
                return None
            length = self.bends.moves_in(cost)
            if self.to_peak < 0:
                self._spell_outer_leg(_START, self.addresses[self.peak], length)
                self._spell_outer_leg(_GOAL, self.addresses[self.peak], length)
            else:
                self._spell_half(_START, self.to_peak, length)
                self._spell_half(_GOAL, cost - self.to_peak, length)
        return str(self.letters[:length], "latin-1")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _least(self, start: cython.int, goal: cython.int) -> cython.longlong:
        """The least cost between ends that are more than a leg apart, or _FAR."""
        self.start, self.goal, self.visits, self.waiting = start, goal, 0, 0
        self._look_round(start, _START)
        self._look_round(goal, _GOAL)
        least: cython.longlong = _FAR
        entry: cython.Py_ssize_t
        while self.waiting and self.bound[self.queue[self.waiting - 1]] < least:
            self.waiting -= 1
            visit: cython.int = self.queue[self.waiting]
            bend: cython.int = self.slot[visit] >> 1
            end: cython.int = self.slot[visit] & 1
            so_far: cython.longlong = self.cost[visit]
            if self.noted[self.slot[visit]] < so_far:  # there is a cheaper way here
                continue
            # The goal does not see a bend that its leg could run past, so those of the start are tried from it too.
            if end == _START and self.earlier[visit] < 0 and self.bends.is_clear(goal, self.addresses[bend]):
                least, self.peak, self.to_peak = self.bound[visit], bend, -1
                break
            self.bound[visit] = -1
            for entry in range(self.first_hub[bend], self.first_hub[bend + 1]):
                slot: cython.Py_ssize_t = 2 * self.hub[entry] + end
                cost: cython.longlong = so_far + self.hub_cost[entry]
                self.noted[slot] = min(self.noted[slot], cost)
                if cost + self.noted[slot ^ 1] < least:
                    least, self.peak = cost + self.noted[slot ^ 1], self.hub[entry]
                    self.to_peak = self.noted[slot ^ 1] if end == _GOAL else cost
            if bend >= self.listed:
                for entry in range(self.first_edge[bend], self.first_edge[bend + 1]):
                    self._plan(self.upper[entry], end, so_far + self.edge_cost[entry], entry, visit)
        self._forget()
        return least

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _look_round(self, address: cython.int, end: cython.int) -> cython.int:
        if self.bends.numbers[address] >= 0:
            return self._plan(self.bends.numbers[address], end, 0, -1, -1)
        index: cython.int
        for index in range(self.bends.in_sight(address, self.seen, self.seen_cost)):
            self._plan(self.seen[index], end, self.seen_cost[index], -1, -1)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _plan(
        self, bend: cython.int, end: cython.int, cost: cython.longlong, edge: cython.int, earlier: cython.int
    ) -> cython.int:
        """Queue a visit, unless this end has as cheap a way to the bend already."""
        if self.noted[2 * bend + end] <= cost:
            return 0
        visit: cython.int = self.visits
        bound: cython.longlong = cost + self.bends.leg_cost(self.addresses[bend], self.start if end else self.goal)
        self.noted[2 * bend + end] = cost
        self.slot[visit], self.cost[visit], self.bound[visit] = 2 * bend + end, cost, bound
        self.edge[visit], self.earlier[visit] = edge, earlier
        place: cython.int = self.waiting
        while place and self.bound[self.queue[place - 1]] < bound:
            self.queue[place] = self.queue[place - 1]
            place -= 1
        self.queue[place] = visit
        self.visits, self.waiting = visit + 1, self.waiting + 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _forget(self) -> cython.int:
        far: cython.longlong = _FAR
        visit: cython.int
        entry: cython.Py_ssize_t
        for visit in range(self.visits):
            slot: cython.int = self.slot[visit]
            self.noted[slot] = far
            if self.bound[visit] < 0:
                for entry in range(self.first_hub[slot >> 1], self.first_hub[(slot >> 1) + 1]):
                    self.noted[2 * self.hub[entry] + (slot & 1)] = far
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _peak_in(self, bend: cython.int) -> cython.Py_ssize_t:
        """Where the peak is among a bend's hubs, or -1."""
        entry: cython.Py_ssize_t
        for entry in range(self.first_hub[bend], self.first_hub[bend + 1]):
            if self.hub[entry] == self.peak:
                return entry
        return -1

    @cython.cfunc
    def _spell_half(self, end: cython.int, cost: cython.longlong, length: cython.int) -> None:
        """The moves between an end and the peak, which come to `cost`, in their places in a route of this length."""
        visit: cython.int = 0
        for visit in range(self.visits):
            bend: cython.int = self.slot[visit] >> 1
            if (self.slot[visit] & 1) == end and (self.bound[visit] < 0 or bend == self.peak):
                entry: cython.Py_ssize_t = self._peak_in(bend)
                if entry >= 0 and self.cost[visit] + self.hub_cost[entry] == cost:
                    break
        bend = self.slot[visit] >> 1
        so_far: cython.longlong = self.cost[visit]
        while bend != self.peak:
            edge: cython.int = self.first_edge[bend] + self.way_up[self._peak_in(bend)]
            self._spell_edge(end, edge, so_far, length)
            bend, so_far = self.upper[edge], so_far + self.edge_cost[edge]
        while self.earlier[visit] >= 0:
            self._spell_edge(end, self.edge[visit], self.cost[self.earlier[visit]], length)
            visit = self.earlier[visit]
        self._spell_outer_leg(end, self.addresses[self.slot[visit] >> 1], length)

    @cython.cfunc
    def _spell_outer_leg(self, end: cython.int, address: cython.int, length: cython.int) -> None:
        """The leg from an end to a bend. The goal's is walked backwards, so its kinds of move swap places."""
        if end == _START:
            self._spell_leg(self.start, address, 0)
            return
        first: cython.int = length - self.bends.moves_in(self.bends.leg_cost(self.goal, address))
        last: cython.int = self._spell_leg(address, self.goal, first) - 1
        while first < last:
            self.letters[first], self.letters[last] = self.letters[last], self.letters[first]
            first, last = first + 1, last - 1

    @cython.cfunc
    def _spell_leg(self, start: cython.int, goal: cython.int, place: cython.int) -> cython.int:
        down, right = self.bends.apart(start, goal)
        return self.bends.spell(down, right, self.letters, place)

    @cython.cfunc
    def _spell_edge(self, end: cython.int, edge: cython.int, so_far: cython.longlong, length: cython.int) -> None:
        """An edge whose lower bend is `so_far` from the end. On the stack, `~edge` is an edge walked downwards."""
        place: cython.int = self.bends.moves_in(so_far)
        if end == _GOAL:
            place, edge = length - self.bends.moves_in(so_far + self.edge_cost[edge]), ~edge
        waiting: cython.Py_ssize_t = 0
        while True:
            downwards: cython.int = edge < 0
            first: cython.int = self.halves[2 * (edge ^ -downwards)]
            second: cython.int = self.halves[2 * (edge ^ -downwards) + 1]
            if first >= 0:  # both halves climb from the middle: go down one, and up the other
                self.unopened[waiting] = first if downwards else second
                waiting += 1
                edge = ~(second if downwards else first)
                continue
            sign: cython.int = 1 - 2 * downwards
            place = self.bends.spell(sign * (first + _LEG_MARK), sign * second, self.letters, place)
            if not waiting:
                return
            waiting -= 1
            edge = self.unopened[waiting]
