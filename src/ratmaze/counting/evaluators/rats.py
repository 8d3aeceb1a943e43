"""Rats that walk a diagram from its last layer to its first, and so each pick out a route.

At each node a rat chooses one of the *ways in*. Only the shards that hold a rat are built again, so one rat's walk
costs little beside the pass forward. In the slab that `slab.py` draws, a rat at node 5 has the ways in 3>5 and 4>5. If
it chooses the second, it is at 4, where it has 1>4 and 2>4; and from either of those there is one way in, from 0. The
labels of its three arcs, read forward, spell its route.
"""

from __future__ import annotations

from threading import Lock
from typing import Any

import cython
import numpy as np

from ratmaze.counting.budget import MANY_ROUTES
from ratmaze.counting.diagram.account import Account
from ratmaze.kernel import breathe

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.arcs import label_of, source_of, target_of
    from cython.cimports.ratmaze.counting.diagram.evaluator import Evaluator
    from cython.cimports.ratmaze.counting.diagram.slab import LENGTHS, NODE, Slab
    from cython.cimports.ratmaze.counting.diagram.spec import Spec
    from cython.cimports.ratmaze.kernel import Bytes, Ints, Longs
else:
    from ratmaze.counting.diagram.arcs import label_of, source_of, target_of
    from ratmaze.counting.diagram.evaluator import Evaluator
    from ratmaze.counting.diagram.slab import LENGTHS, NODE, Slab
    from ratmaze.counting.diagram.spec import Spec
    from ratmaze.kernel import Bytes, Ints, Longs

SOURCE, ARC, NEXT, WAY = 0, 1, 2, 3  # a way's fields: its node, its arc, and the next way into the same node or 0
_UNLISTED = cython.declare(cython.int, -1)  # the head of a node that holds no rat
_RAT_BYTES = 64  # for where each rat is, and for sorting them into shards


class Rats:
    """A subclass says how a rat chooses."""

    def __init__(self, spec: Spec, count: int) -> None:
        self.spec = spec
        self.account = Account(spec.budget)
        self.lock = Lock()
        self.labels: Bytes = spec.budget.zeros(count * spec.steps, np.uint8, MANY_ROUTES)  # by rat and step
        spec.budget.take(count * _RAT_BYTES, MANY_ROUTES)
        self.heads: Ints = np.zeros(0, np.intc).data  # by node of one level, its first way in
        self.ways_in: Ints = self.heads

    def enter(self, shard: cython.Py_ssize_t, moves: cython.Py_ssize_t) -> cython.int:
        """Rats are about to cross a shard, with so many choices to make among them."""
        return 0

    def choose(self, evaluator: Evaluator, node: cython.Py_ssize_t, way: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """One of a node's ways in, of which `way` is the first and not the only one; or -1 if the rat is lost."""
        raise NotImplementedError

    def begin_stage(self, shards: int) -> None:
        """Called on one thread, before any shard is entered."""

    def walk(self, sweep: Any, tape: Any, last_nodes: Any) -> list[str]:
        """The words of the rats who arrive, from these nodes of the last layer."""
        nodes = np.array(last_nodes, np.longlong)  # -1 for a rat who is lost
        for layer, starts in tape.backward():
            self.begin_stage(layer.shards)
            nodes = self._cross_stage(sweep, layer, starts, nodes)
        words = []
        rat: cython.Py_ssize_t
        for rat in np.flatnonzero(nodes >= 0).tolist():
            words.append(word := self.spec.spell(self.labels, rat * self.spec.steps))
            self.spec.budget.take(len(word), MANY_ROUTES)
        return words

    def _cross_stage(self, sweep: Any, layer: Any, starts: dict[int, int], nodes: Any) -> Any:
        """Where each rat is in this layer, from where it was in the next."""
        herds = _herds(nodes, starts)
        earlier = nodes.copy()

        def visit(evaluator: Evaluator, shard: int) -> None:
            rats = herds[shard]
            places = nodes[rats] + (evaluator.last - starts[shard])
            with self.lock:
                self.enter(shard, len(rats) * evaluator.slab.depth)
                self._cross(evaluator, rats.astype(np.longlong).data, places.data)
            earlier[rats] = places

        if herds:
            sweep.replay(layer, np.array(list(herds)), visit)
        return earlier

    def _cross(self, evaluator: Evaluator, rats: Longs, nodes: Longs) -> cython.int:
        """Move `nodes` from the slab's last level to the layer that the slab came from."""
        slab: Slab = evaluator.slab
        level: cython.Py_ssize_t
        index: cython.Py_ssize_t
        for level in range(slab.depth, 0, -1):
            self._list_ways_in(slab, level, nodes)
            first: cython.Py_ssize_t = slab.first_node(level)
            for index in range(len(rats)):
                if nodes[index] < 0:
                    continue
                way: cython.Py_ssize_t = self.heads[nodes[index] - first]
                if self.ways_in[way + NEXT]:
                    way = self.choose(evaluator, nodes[index], way)
                nodes[index] = self.ways_in[way + SOURCE] if way >= 0 else -1
                if way >= 0:
                    label: cython.Py_ssize_t = label_of(slab.runs[self.ways_in[way + ARC]])
                    self.labels[rats[index] * self.spec.steps + slab.begin + level - 1] = label
            if len(rats) > 1000:
                breathe()
        for index in range(len(rats)):
            if nodes[index] >= 0:
                nodes[index] = _in_layer(slab, nodes[index])
        return 0

    def _list_ways_in(self, slab: Slab, level: cython.Py_ssize_t, nodes: Longs) -> cython.int:
        """Of each node of a level that holds a rat."""
        first: cython.Py_ssize_t = slab.first_node(level)
        width: cython.Py_ssize_t = slab.width(level)
        if width > len(self.heads):
            self.heads = self.account.lengthen(self.heads, width, 0, np.intc)
        index: cython.Py_ssize_t
        for index in range(width):
            self.heads[index] = _UNLISTED
        for index in range(len(nodes)):
            if nodes[index] >= 0:
                self.heads[nodes[index] - first] = 0
        way: cython.Py_ssize_t = 0
        arc: cython.Py_ssize_t
        for arc in range(slab.first_arc(level), slab.first_arc(level + 1)):
            target: cython.Py_ssize_t = target_of(slab.runs[arc]) - first
            for index in range(target, target + (slab.joined[arc] if slab.gap else 1)):
                if self.heads[index] == _UNLISTED:
                    continue
                way += WAY
                if way + WAY > len(self.ways_in):
                    self.ways_in = self.account.lengthen(self.ways_in, way + WAY, min(way, len(self.ways_in)), np.intc)
                self.ways_in[way + SOURCE] = source_of(slab.runs[arc]) + index - target
                self.ways_in[way + ARC] = arc
                self.ways_in[way + NEXT] = self.heads[index]
                self.heads[index] = way
        return 0


def _herds(nodes: Any, starts: dict[int, int]) -> dict[int, Any]:
    """By shard, the rats in its piece of a layer.

    `starts` is in the order of the layer. Where several pieces start at one node, all but the last are empty.
    """
    rats = np.flatnonzero(nodes >= 0)
    if len(starts) == 1:
        return dict.fromkeys(starts, rats) if len(rats) else {}
    shards = np.array(list(starts))[np.searchsorted(list(starts.values()), nodes[rats], "right") - 1]
    order = shards.argsort(kind="stable")
    found, firsts = np.unique(shards[order], return_index=True)
    return dict(zip(found.tolist(), np.split(rats[order], firsts[1:]), strict=False))


@cython.cfunc
@cython.exceptval(check=False)
def _in_layer(slab: Slab, node: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Where a node of level 0 is in the layer that it came from."""
    if not slab.gap:
        return slab.origins[node]
    state: cython.Py_ssize_t = 0
    end: cython.Py_ssize_t = slab.first_state(1)
    while end - state > 1:
        middle: cython.Py_ssize_t = (state + end) // 2
        if slab.lengths[middle * LENGTHS + NODE] <= node:
            state = middle
        else:
            end = middle
    return slab.origins[state] + node - slab.lengths[state * LENGTHS + NODE]
