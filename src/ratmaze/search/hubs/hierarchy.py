"""Ranks the bends, so that a cheapest route only climbs and then only descends: a contraction hierarchy.

The bends are taken out one at a time, the least useful first. Where the cheapest way between two neighbours went
through the one that goes, a *shortcut* joins them (Geisberger and others, 2008):

    A --2-- B --3-- C      becomes      A ----5---- C

A bend keeps the edges that it had when it went, and they all lead to bends that outlasted it. The last to go gets the
number 0, so edges lead to lower numbers.

Cost: about the cube of its number of edges, for each bend. That grows quickly where obstacles are scattered over open
ground, and the work is given up when it passes its bounds.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import cython
import numpy as np

from ratmaze.kernel import longer

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Ints, Longs
    from cython.cimports.ratmaze.search.heap import Heap
    from cython.cimports.ratmaze.search.hubs.bends import Bends
else:
    from ratmaze.kernel import Ints, Longs
    from ratmaze.search.heap import Heap
    from ratmaze.search.hubs.bends import Bends

FAR = 2**61  # dearer than any route, and small enough that three can be added
LEG_MARK = 2**30
_FAR = cython.declare(cython.longlong, FAR)
_LEG = cython.declare(cython.int, -1)  # the middle of an edge that is no shortcut
_WORK_A_REPORT = cython.declare(cython.longlong, 2**23)
# A bend's *worth* is its level, plus so much for each of its edges, and for each shortcut that it needs to an edge.
# Levels alone would make the shortest lists of hubs, but take several times as long.
_EDGE_WEIGHT = cython.declare(cython.double, 0.5)
_SHORTCUT_WEIGHT = cython.declare(cython.double, 16)
_NEARLY_LEAST = cython.declare(cython.double, 4)  # a bend may go if it is worth only so much more than the next


class PastBoundsError(Exception):
    """The hierarchy would take more work or more edges than it may."""


@cython.final
@cython.cclass
class Contraction:
    """A bend's edges lie together in the arrays of edges, with room to spare, and move to the end to get more."""

    first: Ints  # by bend
    degree: Ints
    room: Ints
    level: Ints  # the most edges in a climb that ends here
    near: Longs  # the cost from the neighbour whose ways round are being looked for, or else _FAR
    other: Ints  # by edge
    cost: Longs
    middle: Ints
    used: cython.Py_ssize_t
    wanted: Ints  # pairs of edges of one bend, whose far ends would need a shortcut
    work: cython.longlong  # about the edges that have been looked at
    most_work: cython.longlong
    report: Any
    report_at: cython.longlong
    left: cython.int  # bends that are still in

    def __init__(self, count: int, most_work: int, most_edges: int, report: Callable[[float], object]) -> None:
        """`report` is told the share of the bends that have gone."""
        self.first, self.degree, self.room, self.level = (row.data for row in np.zeros((4, count), np.intc))
        self.near = np.full(count, _FAR, np.longlong).data
        self.other, self.middle = (np.empty(most_edges, np.intc).data for _ in range(2))
        self.cost = np.empty(most_edges, np.longlong).data  # memory is taken only as it is written
        self.wanted = np.empty(1024, np.intc).data
        self.used = self.work = self.report_at = 0
        self.most_work, self.report, self.left = most_work, report, count

    @cython.cfunc
    @cython.inline
    def _mind_the_work(self) -> cython.int:
        """To call `report` also lets Ctrl-C in."""
        if self.work > self.report_at:
            if self.work > self.most_work:
                raise PastBoundsError
            self.report(1 - self.left / float(len(self.degree)))
            self.report_at = self.work + _WORK_A_REPORT
        return 0

    def add_legs(self, bends: Bends, addresses: Ints) -> None:
        """Join the bends that are in sight of each other."""
        found: Ints = np.empty(bends.room, np.intc).data
        costs: Longs = np.empty(len(found), np.longlong).data
        bend: cython.int
        index: cython.int
        for bend in range(len(addresses)):
            count: cython.int = bends.in_sight(addresses[bend], found, costs)
            self._move(bend, count + 1)
            for index in range(count):
                self._append(bend, found[index], costs[index], _LEG)
            self.work += 8 * count
            self._mind_the_work()
        # Legs that were seen from one end only are never needed. The rest can be spelt from either end.
        for bend in range(len(addresses)):
            for index in range(self.first[bend] + self.degree[bend] - 1, self.first[bend] - 1, -1):
                if self._edge(self.other[index], bend) < 0:
                    self.degree[bend] -= 1
                    self._copy(self.first[bend] + self.degree[bend], index)
            self._mind_the_work()

    def ranked(self) -> Any:
        """Take out every bend, and return them from the last to the first.

        A bend's worth changes as others go. It is weighed again when it comes up, and waits if it is no longer least.
        """
        order: Ints = np.empty(self.left, np.intc).data
        waiting: Heap = Heap()
        bend: cython.int
        for bend in range(self.left):
            waiting.push(0, bend)
        while self.left:
            bend = waiting.pop()
            shortcuts: cython.int = self._find_shortcuts(bend)
            edges: cython.double = max(1, self.degree[bend])
            worth: cython.double = self.level[bend] + _EDGE_WEIGHT * edges + _SHORTCUT_WEIGHT * shortcuts / edges
            if waiting.size and worth > waiting.keys[1] + _NEARLY_LEAST:
                waiting.push(worth, bend)
            else:
                self._take_out(bend, shortcuts)
                self.left -= 1
                order[self.left] = bend
        return np.asarray(order)

    @cython.cfunc
    def _find_shortcuts(self, bend: cython.int) -> cython.int:
        """Note in `wanted` the pairs of neighbours that have no other way, of one edge or two, that is as cheap."""
        first: cython.Py_ssize_t = self.first[bend]
        last: cython.Py_ssize_t = first + self.degree[bend]
        if (last - first) * (last - first) > len(self.wanted):
            self.wanted = longer(self.wanted, (last - first) * (last - first))
        count: cython.int = 0
        one: cython.Py_ssize_t
        two: cython.Py_ssize_t
        edge: cython.Py_ssize_t
        self.work += 100
        for one in range(first + 1, last):
            self._mind_the_work()
            source: cython.int = self.other[one]
            for edge in range(self.first[source], self.first[source] + self.degree[source]):
                self.near[self.other[edge]] = self.cost[edge]
            self.near[bend] = _FAR
            for two in range(first, one):
                through: cython.longlong = self.cost[one] + self.cost[two]
                target: cython.int = self.other[two]
                if self.near[target] <= through:
                    continue
                for edge in range(self.first[target], self.first[target] + self.degree[target]):
                    if self.near[self.other[edge]] + self.cost[edge] <= through:
                        self.work += 8 + edge - self.first[target]
                        break
                else:
                    self.wanted[2 * count], self.wanted[2 * count + 1] = one, two
                    count += 1
                    self.work += 8 + self.degree[target]
            for edge in range(self.first[source], self.first[source] + self.degree[source]):
                self.near[self.other[edge]] = _FAR
            self.work += 2 * self.degree[source] + one - first
        return count

    @cython.cfunc
    def _take_out(self, bend: cython.int, shortcuts: cython.int) -> None:
        edge: cython.Py_ssize_t
        for edge in range(self.first[bend], self.first[bend] + self.degree[bend]):
            other: cython.int = self.other[edge]
            back: cython.Py_ssize_t = self._edge(other, bend)
            self.degree[other] -= 1
            self._copy(self.first[other] + self.degree[other], back)
            self.level[other] = max(self.level[other], self.level[bend] + 1)
        index: cython.Py_ssize_t
        for index in range(shortcuts):
            one: cython.int = self.wanted[2 * index]
            two: cython.int = self.wanted[2 * index + 1]
            self._join(self.other[one], self.other[two], self.cost[one] + self.cost[two], bend)
            self._join(self.other[two], self.other[one], self.cost[one] + self.cost[two], bend)

    @cython.cfunc
    def _join(self, bend: cython.int, other: cython.int, cost: cython.longlong, middle: cython.int) -> None:
        """A shortcut replaces any dearer edge between the same two."""
        edge: cython.Py_ssize_t = self._edge(bend, other)
        if edge >= 0:
            self.cost[edge], self.middle[edge] = cost, middle
            return
        if self.degree[bend] == self.room[bend]:
            self._move(bend, 2 * self.room[bend])
        self._append(bend, other, cost, middle)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _edge(self, bend: cython.int, other: cython.int) -> cython.Py_ssize_t:
        edge: cython.Py_ssize_t
        self.work += self.degree[bend]
        for edge in range(self.first[bend], self.first[bend] + self.degree[bend]):
            if self.other[edge] == other:
                return edge
        return -1

    @cython.cfunc
    def _append(self, bend: cython.int, other: cython.int, cost: cython.longlong, middle: cython.int) -> None:
        edge: cython.Py_ssize_t = self.first[bend] + self.degree[bend]
        self.other[edge], self.cost[edge], self.middle[edge] = other, cost, middle
        self.degree[bend] += 1

    @cython.cfunc
    def _move(self, bend: cython.int, room: cython.int) -> None:
        if self.used + room > len(self.other):
            raise PastBoundsError
        index: cython.Py_ssize_t
        for index in range(self.degree[bend]):
            self._copy(self.first[bend] + index, self.used + index)
        self.first[bend], self.room[bend] = self.used, room
        self.used += room

    @cython.cfunc
    def _copy(self, edge: cython.Py_ssize_t, to: cython.Py_ssize_t) -> None:
        self.other[to], self.cost[to], self.middle[to] = self.other[edge], self.cost[edge], self.middle[edge]

    def edges(self, order: Ints, addresses: Ints, bends: Bends) -> tuple[Any, Any, Any, Any]:
        """The arrays of edges for an `Index`, with the bends numbered by their place in `order`.

        A shortcut's halves are the edges from its middle to its lower and its upper bend. A leg has instead the rows
        that it goes down, less `LEG_MARK` to make that negative, and the columns that it goes right.
        """
        numbers: Ints = np.argsort(order).astype(np.intc).data
        starts = np.zeros(len(order) + 1, np.intc)
        np.cumsum(np.asarray(self.degree)[np.asarray(order)], out=starts[1:])
        first: Ints = starts.data
        upper: Ints = np.empty(first[len(order)], np.intc).data
        cost: Longs = np.empty(len(upper), np.longlong).data
        halves: Ints = np.empty(2 * len(upper), np.intc).data
        number: cython.int
        down: cython.int
        right: cython.int
        edge: cython.Py_ssize_t
        for number in range(len(order)):
            bend: cython.int = order[number]
            for edge in range(first[number], first[number + 1]):
                old: cython.Py_ssize_t = self.first[bend] + edge - first[number]
                other: cython.int = self.other[old]
                middle: cython.int = self.middle[old]
                upper[edge], cost[edge] = numbers[other], self.cost[old]
                if middle == _LEG:
                    down, right = bends.apart(addresses[bend], addresses[other])
                    halves[2 * edge], halves[2 * edge + 1] = down - LEG_MARK, right
                else:
                    shift: cython.Py_ssize_t = first[numbers[middle]] - self.first[middle]
                    halves[2 * edge] = self._edge(middle, bend) + shift
                    halves[2 * edge + 1] = self._edge(middle, other) + shift
        return starts, np.asarray(upper), np.asarray(cost), np.asarray(halves)
