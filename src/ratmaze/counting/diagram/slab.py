"""A piece of a diagram: a few layers in a row, which are its *levels*, and the arcs between them.

States, nodes and arcs are each numbered straight through the slab. The diagram of an open 2x3 is this slab:

    level         0    1         2              3
    states        0    1, 2      3, 4           5
    arcs into it       0>1, 0>2  1>3, 1>4, 2>4  3>5, 4>5

A state's *key* is `key_size` words of 64 bits, two at least. An evaluator reads `runs`, which are the arcs again, but
between nodes. Where lengths matter each stands for `joined` arcs side by side, one for each length.

A spec writes its *children*, which are new states not yet merged, just past the last state and the last arc.
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.counting.diagram.account import Account

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.arcs import arc_from
    from cython.cimports.ratmaze.kernel import Bytes, Ints, Uint64s
else:
    from ratmaze.counting.diagram.arcs import arc_from
    from ratmaze.kernel import Bytes, Ints, Uint64s

ROOM = 512  # for children, between two merges
SHORTEST, LONGEST, NODE, LENGTHS = 0, 1, 2, 3  # a state's fields in `lengths`; NODE is its first
_MOST = cython.declare(cython.Py_ssize_t, 1 << 28)  # states or nodes that an arc can tell apart
_SPARE = cython.declare(cython.Py_ssize_t, 4)  # states past the children, on which a spec may scribble
_NO_WORDS = cython.declare(Uint64s, np.zeros(0, np.ulonglong).data)
_NO_INTS = cython.declare(Ints, np.zeros(0, np.intc).data)


class Slab:
    def __init__(self, account: Account, key_size: int, gap: int, measured: bool) -> None:
        """`gap` is as in `Spec`. If `measured`, `moves` holds the moves that each arc makes."""
        self.account = account
        self.key_size, self.gap, self.measured = key_size, gap, measured
        self.begin = 0  # the step that leaves level 0
        self.depth = 0  # the last level
        self.size = self.nodes = self.arc_count = self.children = self.capacity = 0
        self.keys: Uint64s = _NO_WORDS
        self.arcs: Uint64s = _NO_WORDS
        self.runs: Uint64s = _NO_WORDS
        self.lengths: Ints = _NO_INTS
        self.moves: Ints = _NO_INTS
        self.joined: Ints = _NO_INTS
        self.origins: Ints = _NO_INTS  # by state of level 0, its first node in the layer that it came from
        self.marks: Ints = account.lengthen((), 128, 0, np.intc)  # by level, its first state, node and arc
        self.scratch: Ints = account.lengthen((), 3 * ROOM, 0, np.intc, False)  # for the spec

    def first_state(self, level: cython.Py_ssize_t) -> cython.Py_ssize_t:
        return self.marks[3 * level]

    def first_node(self, level: cython.Py_ssize_t) -> cython.Py_ssize_t:
        return self.marks[3 * level + 1]

    def first_arc(self, level: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Of those into the level."""
        return self.marks[3 * level + 2]

    def width(self, level: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """The nodes of a level."""
        return self.first_node(level + 1) - self.first_node(level)

    def end_node(self, state: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """The node after a state's last."""
        if not self.gap:
            return state + 1
        lengths: cython.Py_ssize_t = self.lengths[state * LENGTHS + LONGEST] - self.lengths[state * LENGTHS + SHORTEST]
        return self.lengths[state * LENGTHS + NODE] + (lengths >> (self.gap - 1)) + 1

    def close_level(self) -> cython.int:
        """Note where level `depth` ends."""
        mark: cython.Py_ssize_t = 3 * (self.depth + 1)
        if mark + 3 > len(self.marks) or self.nodes >= _MOST:
            with cython.gil:
                if self.nodes >= _MOST:
                    self.account.budget.refuse_outright()
                self.marks = self.account.lengthen(self.marks, 4 * mark, mark, np.intc)
        self.marks[mark] = self.size
        self.marks[mark + 1] = self.nodes
        self.marks[mark + 2] = self.arc_count
        return 0

    def add(
        self, first: cython.ulonglong, second: cython.ulonglong, source: cython.Py_ssize_t, label: cython.Py_ssize_t
    ) -> None:
        """Write a child whose key is two words. The label is 0 if its arc makes no move, and below 256."""
        child: cython.Py_ssize_t = 2 * (self.size + self.children)
        self.keys[child] = first
        self.keys[child + 1] = second
        self.arcs[self.arc_count + self.children] = arc_from(source, label)
        self.children += 1

    def reserve(self, more: cython.Py_ssize_t) -> cython.int:
        """Make room for so many more states, and as many arcs."""
        if self.size + more + _SPARE > self.capacity or self.arc_count + more > len(self.arcs):
            with cython.gil:
                self._grow(more)
        return 0

    def _grow(self, more: cython.Py_ssize_t) -> cython.int:
        lengthen = self.account.lengthen
        states: cython.Py_ssize_t = self.size + more + _SPARE
        if states >= _MOST:
            self.account.budget.refuse_outright()
        self.keys = keys = lengthen(self.keys, states * self.key_size, self.size * self.key_size)
        self.key_bytes: Bytes = memoryview(keys).cast("B")
        self.capacity = len(self.keys) // self.key_size
        self.arcs = lengthen(self.arcs, self.arc_count + more, self.arc_count)
        if self.measured:
            self.moves = lengthen(self.moves, len(self.arcs), self.arc_count, np.intc)
        if self.gap:
            self.lengths = lengthen(self.lengths, self.capacity * LENGTHS, self.size * LENGTHS, np.intc)
            self.runs = lengthen(self.runs, len(self.arcs), self.arc_count)
            self.joined = lengthen(self.joined, len(self.arcs), self.arc_count, np.intc)
        else:
            self.runs = self.arcs
        return 0
