"""The steps of a ranked sweep: a component's edges, in a sequence that keeps the frontier one *ring*.

Pairings nest like brackets only while the edges taken fill a disc, with the frontier's vertices round its rim. So an
edge is taken only at a *gap* between two neighbours on the ring: it joins them, or puts a new vertex between them.

    a - b - c .     The ring is d, e, c; a and b have left it, as a vertex does with its last edge. The edge from c
    |   |   .       to f may come next, which puts f between e and c. Then the one from e to f closes a face. Of the
    d - e . f .     edges that may come next, the earliest in the schedule does.
    .   .   .

A vertex *wants* 2 more edges while it is untouched, 1 while it holds a strand, and 0 once it is done with. The start
and the goal each get one more edge, which routes must use, to an *anchor*. An anchor stays on the ring and holds its
strand there, as that makes far fewer pairings than a loose strand, which may be anywhere. It is released only when the
face that it lies in is closed, and so never if that is the outside of the maze.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

import cython
import numpy as np

from ratmaze.counting.graph import Component, Graph
from ratmaze.counting.ranked.pairings import JOIN, MAX_STRANDS, RELEASE, TURN, family_size
from ratmaze.kernel import breathe

if cython.compiled:
    from cython.cimports.ratmaze.counting.graph import ARRIVES, EDGE, HEAD, LEAVES, LENGTH, TAIL
    from cython.cimports.ratmaze.kernel import Bytes, Ints
else:
    from ratmaze.counting.graph import ARRIVES, EDGE, HEAD, LEAVES, LENGTH, TAIL
    from ratmaze.kernel import Bytes, Ints

# What a vertex may want, as a mask with bit w for wanting w edges.
DONE, HOLDING, UNTOUCHED = 1, 2, 4
_TALLY_BITS = cython.declare(cython.int, 5)  # enough to count the vertices of a ring


class Change(NamedTuple):
    """What a step does to one of its vertices."""

    wanted: int  # the mask of what it may want before the step
    wants: int  # and after it
    passed: tuple[int, ...]  # by what it wanted, what it wants if the route passes the edge by; -1 if it may not
    used: tuple[int, ...]  # the same if the route uses the edge


class Step(NamedTuple):
    """An edge between two neighbours on the ring (JOIN), an anchor's RELEASE, or a TURN of the last to the front."""

    kind: int
    vertices: list[int]  # in the order of the ring
    changes: tuple[Change, ...]
    before: list[int]  # the vertices that precede them on the ring
    loose: int  # the anchors released before this step
    loops: int  # the faces closed once it is taken
    size: Size  # of the ring once it is taken


class Size(NamedTuple):
    strands: int  # the most that a ring can hold
    configurations: int  # the ways to say what each of its vertices wants
    states: int  # those, each with its pairings


def steps_across(graph: Graph, component: Component, order: Any) -> list[Step] | None:
    """None if the ring grows too long. `order` is that of a `Schedule`, and the vertices are numbered as there."""
    return _Ring(graph, component, order).steps()


@cython.final
@cython.cclass
class _Ring:
    """The two anchors, and their edges, are numbered after the rest. Edge e has the half-edges 2e and 2e + 1."""

    every_cell: cython.bint
    owners: Ints  # by half-edge, its vertex
    turns: Ints  # by edge, its position in the schedule
    needed: Bytes  # by edge, whether every route must use it
    fans: list[list[int]]  # by vertex, its half-edges still to take, clockwise
    owed: Ints  # by vertex, how many of those are needed
    wants: Bytes  # by vertex
    entered: Bytes  # by vertex, whether it has joined the ring
    ring: list[int]
    tally: cython.longlong  # for each mask of wants, a count of the ring's vertices
    loose: cython.int
    loops: cython.int
    taken: list[Step]

    def __init__(self, graph: Graph, component: Component, order: Any) -> None:
        _, _, first_vertex, _, first_edge, end_edge = component
        edges = np.reshape(graph.edges, (-1, EDGE))[first_edge:end_edge]
        owners = np.maximum(edges[:, [TAIL, HEAD]] - (first_vertex - 1), 0)
        ends, anchors = (0, component.own_outlet), (len(order), len(order) + 1)
        self.every_cell = graph.puzzle.rules.every_cell
        self.owners = np.append(owners, np.transpose([ends, anchors])).astype(np.intc).data
        self.turns = np.append(_turns(owners, order), [-1, -1]).astype(np.intc).data
        holds_cells = edges[:, LENGTH] > 1
        needed = np.append(holds_cells & bool(self.every_cell), [True, True])
        self.needed = needed.view(np.uint8).data
        # Each anchor owes one more, since its release counts as an edge.
        owed = np.bincount(np.append(np.asarray(self.owners)[needed.repeat(2)], anchors))
        self.owed = owed.astype(np.intc).data
        self.fans = [[] for _ in owed]
        half: cython.Py_ssize_t
        for half in np.argsort(edges[:, [LEAVES, ARRIVES]], axis=None).tolist():  # R, D, L and U go clockwise
            self.fans[self.owners[half]].append(half)
        for half in range(2 * len(edges), len(self.owners), 2):
            fan = self.fans[self.owners[half]]
            fan.insert(fan.index(self._last_corner(fan)), half)
            self.fans[self.owners[half + 1]].append(half + 1)
        self.wants = np.full(len(owed), UNTOUCHED, np.uint8).data
        self.entered = np.zeros(len(owed), np.uint8).data
        self.ring, self.taken = [], []
        self.tally = self.loose = self.loops = 0
        self._enter(self._last_corner(self.fans[order[0]]), 0)

    @cython.cfunc
    def _last_corner(self, fan: list[int]) -> cython.int:
        """The half-edge of a fan that follows, clockwise, the face that is closed last."""
        return max([(self._face(half), half) for half in fan])[1]

    @cython.cfunc
    def _face(self, first: cython.int) -> list[int]:
        """The turns, latest first, of the edges round the face that lies anticlockwise of a half-edge."""
        turns: list[int] = []
        half: cython.int = first
        while half != first or not turns:
            turns.append(self.turns[half >> 1])
            fan = self.fans[self.owners[half ^ 1]]
            half = fan[(fan.index(half ^ 1) + 1) % len(fan)]
        return sorted(turns, reverse=True)

    @cython.cfunc
    def _enter(self, half: cython.int, place: cython.Py_ssize_t) -> cython.int:
        """Put a half-edge's vertex on the ring, with its fan turned to begin there."""
        vertex: cython.int = self.owners[half]
        fan: list[int] = self.fans[vertex]
        self.fans[vertex] = fan[fan.index(half) :] + fan[: fan.index(half)]
        self.ring.insert(place, vertex)
        self.entered[vertex] = True
        self.tally += _tally_of(self.wants[vertex])
        return 0

    def steps(self) -> list[Step] | None:
        index: cython.Py_ssize_t
        for index in range(len(self.turns)):
            if len(self.ring) >= MAX_STRANDS - 2:
                return None
            self._take_earliest()
            if (index & 0xFFF) == 0:
                breathe()
        while self.ring:
            self._step(RELEASE, 0, 1, True)
        return self.taken

    @cython.cfunc
    def _take_earliest(self) -> cython.int:
        """Look at the two edges that flank each gap. Anchors have none, and do not stand in the way."""
        fans: list[list[int]] = [self.fans[vertex] for vertex in self.ring if self.fans[vertex]]
        fan: list[int] = fans[len(fans) - 1]
        earliest: cython.int = len(self.turns)
        half: cython.int = 0
        clockwise: cython.bint = False
        following: list[int]
        for following in fans:
            last: cython.int = fan[len(fan) - 1]
            first: cython.int = following[0]
            if self.turns[last >> 1] < earliest and (last == first ^ 1 or not self.entered[self.owners[last ^ 1]]):
                earliest, half, clockwise = self.turns[last >> 1], last, True
            if self.turns[first >> 1] < earliest and not self.entered[self.owners[first ^ 1]]:
                earliest, half, clockwise = self.turns[first >> 1], first, False
            fan = following
        return self._take(half, clockwise)

    @cython.cfunc
    def _take(self, half: cython.int, clockwise: cython.bint) -> cython.int:
        """`clockwise` is whether the half-edge is at that end of its fan."""
        ring: list[int] = self.ring
        vertex: cython.int = self.owners[half]
        other: cython.int = self.owners[half ^ 1]
        if self.entered[other]:
            while ring[(ring.index(vertex) + 1) % len(ring)] != other:  # an anchor is in the face that closes
                self._step(RELEASE, (ring.index(vertex) + 1) % len(ring), 1, True)
            if ring[0] == other:
                self._turn()
            self.loops += 1
        else:
            self._enter(half ^ 1, ring.index(vertex) + clockwise)
        self.fans[vertex].remove(half)
        self.fans[other].remove(half ^ 1)
        return self._step(JOIN, ring.index(vertex if clockwise else other), 2, self.needed[half >> 1] != 0)

    @cython.cfunc
    def _turn(self) -> cython.int:
        vertex: cython.int = self.ring.pop()
        self.ring.insert(0, vertex)
        changes = (Change(self.wants[vertex], self.wants[vertex], (-1, -1, -1), (0, 1, 2)),)
        self.taken.append(Step(TURN, [vertex], changes, [], self.loose, self.loops, _size(self.tally, self.loose)))
        return 0

    @cython.cfunc
    def _step(self, kind: Any, place: cython.Py_ssize_t, count: cython.Py_ssize_t, needed: cython.bint) -> cython.int:
        """Take an edge of so many vertices, from this place on the ring."""
        vertices: list[int] = self.ring[place : place + count]
        changes = tuple([self._use(vertex, needed) for vertex in vertices])
        size = _size(self.tally, self.loose + (kind == RELEASE))
        self.taken.append(Step(kind, vertices, changes, self.ring[:place], self.loose, self.loops, size))
        self.loose += kind == RELEASE
        return 0

    @cython.cfunc
    def _use(self, vertex: cython.int, needed: cython.bint) -> Any:
        """Account for an edge of a vertex, which leaves the ring if that was its last."""
        self.owed[vertex] -= needed
        left: cython.Py_ssize_t = max(len(self.fans[vertex]), self.owed[vertex])
        change = _change(self.wants[vertex], needed, left, self.owed[vertex], self.every_cell)
        self.tally -= _tally_of(self.wants[vertex])
        self.wants[vertex] = change.wants
        if left:
            self.tally += _tally_of(self.wants[vertex])
        else:
            self.ring.remove(vertex)
        return change


def _turns(owners: Any, order: Any) -> Any:
    """By edge, its position in the schedule: with its later vertex, and first if the earlier one then leaves."""
    earlier, later = np.sort(np.argsort(order)[owners]).T
    leaves_at = np.zeros(len(order), np.longlong)
    np.maximum.at(leaves_at, earlier, later)
    return np.argsort(np.lexsort((earlier, leaves_at[earlier] != later, later)))


@lru_cache(1024)
def _change(wanted: int, needed: bool, left: int, owed: int, every_cell: bool) -> Change:
    """For a vertex with `left` edges to come after this one, `owed` of them needed."""
    kept = [0, 1, 2 if left >= 2 or every_cell else 0]  # with too few edges left, the route passes it by
    kept = [want if owed <= want <= left else -1 for want in kept]
    passed, used = (-1, -1, -1) if needed else tuple(kept), (-1, kept[0], kept[1])
    after = {future[want] for future in (passed, used) for want in range(3) if (wanted >> want) & 1}
    return Change(wanted, sum([1 << want for want in after if want >= 0]), passed, used)


@cython.cfunc
def _tally_of(wants: cython.int) -> cython.longlong:
    one: cython.longlong = 1
    return one << (_TALLY_BITS * wants)


@lru_cache(1024)
def _size(tally: int, loose: int) -> Size:
    ways = [1]  # by the number of strands, the configurations
    for wants in range(8):
        without = bool(wants & DONE) + bool(wants & UNTOUCHED)
        for _ in range((tally >> (_TALLY_BITS * wants)) % (1 << _TALLY_BITS)):
            fewer = [0, *ways] if wants & HOLDING else [0] * len(ways)
            ways = [without * same + more for same, more in zip([*ways, 0], fewer, strict=False)]
    return Size(len(ways) - 1, sum(ways), sum([many * family_size(loose, held) for held, many in enumerate(ways)]))
