"""A maze cut down to what its routes can use: junctions, the corridors between them, and the components that they form.

Dead ends are filled in, each corridor becomes one edge, and a depth-first search finds the biconnected *components*:
the parts that no one cell cuts in two. Routes use only the chain of them from the start to the goal, and pass every
vertex where two meet, the *outlet* of one and the *inlet* of the next. Here the chain is a square, an edge and a
square, and the dead end x is dropped:

    S . # # #
    . a . b .
    # x # . G

Cost: linear in the maze.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import cython
import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.kernel import breathe
from ratmaze.puzzle import Puzzle

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, Ints, lowest_bit, opposite
else:
    from ratmaze.kernel import Bytes, FixedBytes, Ints, lowest_bit, opposite

# An edge's fields: its vertices, its direction out of each, its moves, and 1 if the rules let it be walked from tail
# to head plus 2 if from head to tail.
TAIL, HEAD, LEAVES, ARRIVES, LENGTH, WAYS, EDGE = 0, 1, 2, 3, 4, 5, 6

# A vertex's fields during the search.
_ADDRESS = cython.declare(cython.Py_ssize_t, 0)
_PARENT = cython.declare(cython.Py_ssize_t, 1)
_LOW = cython.declare(cython.Py_ssize_t, 2)  # the earliest vertex that its subtree has an edge to
_UNTRIED = cython.declare(cython.Py_ssize_t, 3)  # directions
_COMPONENT = cython.declare(cython.Py_ssize_t, 4)
_VERTEX = cython.declare(cython.Py_ssize_t, 5)

_COMPONENT_BYTES = 300  # a tuple of six ints
_DEGREE = cython.declare(FixedBytes, memoryview(bytes(bits.bit_count() for bits in range(256))))


def both_ways(mask: int) -> int:
    """A mask of directions, with the opposite of each."""
    return mask | sum([1 << opposite(move) for move in range(8) if (mask >> move) & 1])


def is_directed(puzzle: Puzzle) -> bool:
    """Whether some legal move cannot be undone."""
    return both_ways(puzzle.rules.mask) != puzzle.rules.mask or not puzzle.board.two_way


class Component(NamedTuple):
    """Its vertices are its inlet and a range of the graph's. Within it, the inlet is vertex 0 and the rest follow."""

    inlet: int
    outlet: int
    first_vertex: int
    end_vertex: int
    first_edge: int
    end_edge: int

    @property
    def vertices(self) -> int:
        """How many, besides its inlet."""
        return self.end_vertex - self.first_vertex

    @property
    def edges(self) -> int:
        return self.end_edge - self.first_edge

    @property
    def own_outlet(self) -> int:
        """The outlet's number within it."""
        return self.outlet - self.first_vertex + 1


class Graph:
    """Vertex 0 is the start, and `size` is 0 if the goal is cut off. `components` go from the start to the goal."""

    def __init__(self, puzzle: Puzzle, usable: Any, budget: Budget, screen: Any = None) -> None:
        """`usable` is None, or by address whether a route may go there.

        `screen` is called with the number of junctions before the costly part, which it may prevent by raising.
        """
        board = puzzle.board
        self.puzzle = puzzle
        self.budget = budget
        self.mask = puzzle.rules.mask
        self.exits: FixedBytes = budget.exits(puzzle)
        self.offsets: Ints = board.offset_view()
        self.components: list[Component] = []
        self.size = self.edge_count = 0
        self.cells = 0  # in all the components
        self.links: Bytes = budget.zeros(len(board.cells), np.uint8)  # by address, the directions of its neighbours
        links = np.asarray(self.links)
        if board.two_way:
            np.bitwise_and(self.exits, both_ways(self.mask), out=links)
        else:  # two cells are neighbours if either may move to the other
            np.bitwise_and(puzzle.entrances, puzzle.rules.backward.mask, out=links)
            links |= np.bitwise_and(self.exits, self.mask)
        if usable is not None:
            _fence(self.links, usable.view(np.uint8).data, self.offsets)
        junctions: cython.Py_ssize_t = self._fill_dead_ends(puzzle.start, puzzle.goal)
        if screen:
            screen(junctions)
        self._explore(puzzle.start, puzzle.goal, junctions)

    @cython.exceptval(check=False)
    def onward(self, address: cython.Py_ssize_t, direction: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """The way out of a corridor's cell that was entered in `direction`."""
        return lowest_bit(self.links[address] & ~(1 << opposite(direction)))

    @cython.exceptval(check=False)
    def own_vertex(
        self, edge: cython.Py_ssize_t, end: cython.Py_ssize_t, first_vertex: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """An edge's TAIL or HEAD, by its number within the edge's component. Only the inlet precedes `first_vertex`."""
        return max(self.edges[edge * EDGE + end] - first_vertex + 1, 0)

    @cython.exceptval(check=False)
    def _ways(self, address: cython.Py_ssize_t, direction: cython.Py_ssize_t) -> cython.int:
        """1 if this move is legal, plus 2 if its reverse is."""
        there: cython.int = ((self.exits[address] & self.mask) >> direction) & 1
        back: cython.int = ((self.exits[address + self.offsets[direction]] & self.mask) >> opposite(direction)) & 1
        return there + 2 * back

    def corridor(self, edge: cython.Py_ssize_t) -> Iterator[int]:
        """The addresses between an edge's two vertices."""
        address: cython.Py_ssize_t = self.addresses[self.edges[edge * EDGE + TAIL]]
        direction: cython.Py_ssize_t = self.edges[edge * EDGE + LEAVES]
        _: cython.Py_ssize_t
        for _ in range(self.edges[edge * EDGE + LENGTH] - 1):
            address += self.offsets[direction]
            yield address
            direction = self.onward(address, direction)

    def _fill_dead_ends(self, start: cython.Py_ssize_t, goal: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Returns the number of junctions left, and leaves in `edge_count` a bound on the edges."""
        links: Bytes = self.links
        address: cython.Py_ssize_t
        for address in range(len(links)):
            end: cython.Py_ssize_t = address
            while _DEGREE[links[end]] == 1 and end != start and end != goal:
                direction: cython.Py_ssize_t = lowest_bit(links[end])
                links[end] = 0
                end += self.offsets[direction]
                links[end] ^= 1 << opposite(direction)
            if (address & 0x3FFFFF) == 0x3FFFFF:
                breathe()
        junctions: cython.Py_ssize_t = 2
        stubs: cython.Py_ssize_t = 4
        for address in range(len(links)):
            degree: cython.Py_ssize_t = _DEGREE[links[address]]
            junctions += degree > 2
            stubs += degree if degree > 2 else 0
        self.edge_count = stubs // 2
        return junctions

    def _explore(self, start: cython.Py_ssize_t, goal: cython.Py_ssize_t, junctions: cython.Py_ssize_t) -> cython.int:
        scratch: cython.Py_ssize_t = 4 * (len(self.links) + junctions * _VERTEX)
        self.edges: Ints = self.budget.zeros(self.edge_count * EDGE, np.intc)
        numbers: Ints = self.budget.zeros(len(self.links), np.intc)  # by address, its vertex plus 1
        found: Ints = self.budget.zeros(junctions * _VERTEX, np.intc)
        self.edge_count = 0
        numbers[start] = 1
        found[_ADDRESS], found[_PARENT], found[_UNTRIED] = start, -1, self.links[start]
        size: cython.Py_ssize_t = 1
        vertex: cython.Py_ssize_t = 0
        while vertex >= 0:
            here: cython.Py_ssize_t = vertex * _VERTEX
            if not found[here + _UNTRIED]:
                vertex = found[here + _PARENT]
                if vertex >= 0:
                    found[vertex * _VERTEX + _LOW] = min(found[vertex * _VERTEX + _LOW], found[here + _LOW])
                continue
            leaves: cython.Py_ssize_t = lowest_bit(found[here + _UNTRIED])
            found[here + _UNTRIED] ^= 1 << leaves
            direction: cython.Py_ssize_t = leaves
            address: cython.Py_ssize_t = found[here + _ADDRESS] + self.offsets[direction]
            length: cython.Py_ssize_t = 1
            ways: cython.int = self._ways(found[here + _ADDRESS], direction)
            while _DEGREE[self.links[address]] == 2 and address != start and address != goal:
                direction = self.onward(address, direction)
                ways &= self._ways(address, direction)
                address += self.offsets[direction]
                length += 1
            other: cython.Py_ssize_t = numbers[address] - 1
            deeper: cython.Py_ssize_t = vertex
            if other < 0:
                other = deeper = size
                size = numbers[address] = size + 1
                there: cython.Py_ssize_t = other * _VERTEX
                found[there + _ADDRESS], found[there + _PARENT], found[there + _LOW] = address, vertex, other
                found[there + _UNTRIED] = self.links[address]
                if (size & 0xFFFFF) == 0:
                    breathe()
            found[other * _VERTEX + _UNTRIED] &= ~(1 << opposite(direction))
            found[here + _LOW] = min(found[here + _LOW], other)
            edge: cython.Py_ssize_t = self.edge_count * EDGE
            self.edge_count += 1
            self.edges[edge + TAIL], self.edges[edge + HEAD], self.edges[edge + LENGTH] = vertex, other, length
            self.edges[edge + LEAVES], self.edges[edge + ARRIVES] = leaves, opposite(direction)
            self.edges[edge + WAYS] = ways
            vertex = deeper
        if numbers[goal]:
            self._keep_components(found, size, numbers[goal] - 1)
        self.budget.release(scratch)
        return 0

    def _keep_components(self, found: Ints, size: cython.Py_ssize_t, goal: cython.Py_ssize_t) -> cython.int:
        """Number the vertices and edges of each component on the way to the goal in turn, and unlink the rest."""
        # A component goes by its first vertex after the inlet. An edge is in the component of its later vertex.
        vertex: cython.Py_ssize_t
        for vertex in range(1, size):
            parent: cython.Py_ssize_t = found[vertex * _VERTEX + _PARENT]
            opens: cython.bint = found[vertex * _VERTEX + _LOW] >= parent
            found[vertex * _VERTEX + _COMPONENT] = vertex if opens else found[parent * _VERTEX + _COMPONENT]
        scratch: Ints = self.budget.zeros(4 * size, np.intc)
        outlets: Ints = scratch[:size]  # by component; 0 unless it is kept
        next_vertex: Ints = scratch[size : 2 * size]  # by component
        next_edge: Ints = scratch[2 * size : 3 * size]
        renamed: Ints = scratch[3 * size :]
        vertex = goal
        component: cython.Py_ssize_t
        while vertex:
            component = found[vertex * _VERTEX + _COMPONENT]
            outlets[component] = vertex
            vertex = found[component * _VERTEX + _PARENT]

        edges: Ints = self.edges
        edge: cython.Py_ssize_t
        index: cython.Py_ssize_t
        for index in range(self.edge_count):
            edge = index * EDGE
            tail: cython.Py_ssize_t = edges[edge + TAIL]
            head: cython.Py_ssize_t = edges[edge + HEAD]
            component = found[max(tail, head) * _VERTEX + _COMPONENT]
            if tail != head and outlets[component]:
                next_edge[component] += 1
            else:
                self.links[found[tail * _VERTEX + _ADDRESS]] &= ~(1 << edges[edge + LEAVES])
                self.links[found[head * _VERTEX + _ADDRESS]] &= ~(1 << edges[edge + ARRIVES])
                edges[edge + LENGTH] = 0
        for vertex in range(1, size):
            next_vertex[found[vertex * _VERTEX + _COMPONENT]] += 1
        self.size = 1
        kept: cython.Py_ssize_t = 0
        for component in range(size):
            if outlets[component]:
                self.size, next_vertex[component] = self.size + next_vertex[component], self.size
                kept, next_edge[component] = kept + next_edge[component], kept

        self.addresses: Ints = self.budget.zeros(self.size, np.intc)
        self.addresses[0] = found[_ADDRESS]
        for vertex in range(1, size):
            component = found[vertex * _VERTEX + _COMPONENT]
            if outlets[component]:
                renamed[vertex] = next_vertex[component]
                next_vertex[component] += 1
                self.addresses[renamed[vertex]] = found[vertex * _VERTEX + _ADDRESS]
        self.edges = self.budget.zeros(kept * EDGE, np.intc)
        self.cells = self.size
        field: cython.Py_ssize_t
        for index in range(self.edge_count):
            edge = index * EDGE
            if edges[edge + LENGTH]:
                component = found[max(edges[edge + TAIL], edges[edge + HEAD]) * _VERTEX + _COMPONENT]
                edges[edge + TAIL], edges[edge + HEAD] = renamed[edges[edge + TAIL]], renamed[edges[edge + HEAD]]
                for field in range(EDGE):
                    self.edges[next_edge[component] * EDGE + field] = edges[edge + field]
                next_edge[component] += 1
                self.cells += edges[edge + LENGTH] - 1
        self.edge_count = kept

        self.budget.take(_COMPONENT_BYTES * int(np.count_nonzero(outlets)))
        inlet, first_vertex, first_edge = 0, 1, 0
        for component in range(size):
            if outlets[component]:
                outlet = renamed[outlets[component]]
                self.components.append(
                    Component(inlet, outlet, first_vertex, next_vertex[component], first_edge, next_edge[component])
                )
                inlet, first_vertex, first_edge = outlet, next_vertex[component], next_edge[component]
        self.budget.release(4 * (len(scratch) + len(edges)))
        return 0


@cython.cfunc
def _fence(links: Bytes, usable: Bytes, offsets: Ints) -> cython.int:
    """Unlink the cells that are not usable."""
    address: cython.Py_ssize_t
    direction: cython.Py_ssize_t
    for address in range(len(links)):
        if not usable[address]:
            links[address] = 0
        elif links[address]:
            for direction in range(8):
                if not usable[address + offsets[direction]]:
                    links[address] &= ~(1 << direction)
    return 0
