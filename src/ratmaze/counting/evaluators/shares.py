"""The heat of a diagram's routes, in one pass backward.

The share of all routes that take an arc is the ways to its source, times the ways on from its target, over all the
routes. The pass forward found the first. This one finds the rest, a node's *worth*: the share that each way to it
stands for. A node's worth is the sum of those that its arcs lead to. For right and down in an open 2x3:

    ways    1 1 1      worth    3/3 2/3 1/3      heat    1   2/3 1/3
            1 2 3               1/3 1/3 1/3              1/3 2/3 1

A worth is scaled by its node's level, so that it is a plain float. Nothing is subtracted, and at each stage the shares
are made to add up to 1 again, so rounding errors do not pile up.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.counting.cost_model import FORWARD_SHARES
from ratmaze.counting.diagram.account import Account
from ratmaze.counting.diagram.sweep import Sweep
from ratmaze.counting.diagram.tape import Tape
from ratmaze.counting.evaluators.weights import whole_numbers

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.arcs import source_of, target_of
    from cython.cimports.ratmaze.counting.diagram.layer import Layer
    from cython.cimports.ratmaze.counting.diagram.spec import ENTRIES, Spec
    from cython.cimports.ratmaze.counting.evaluators.weights import Weights
    from cython.cimports.ratmaze.counting.vast import lowered
    from cython.cimports.ratmaze.kernel import Floats
else:
    from ratmaze.counting.diagram.arcs import source_of, target_of
    from ratmaze.counting.diagram.layer import Layer
    from ratmaze.counting.diagram.spec import ENTRIES, Spec
    from ratmaze.counting.evaluators.weights import Weights
    from ratmaze.counting.vast import lowered
    from ratmaze.kernel import Floats

_NOTHING = np.zeros(0).data


def fill(spec: Spec, heat: Any) -> bool:
    """Set `heat`, by address, to the share of routes there. False, and `heat` is left 0, if there is no route."""
    ledger = spec.ledger(heat)
    with Sweep(spec, _Shares) as sweep:
        tape = Tape(sweep, FORWARD_SHARES["heat"])
        if not tape.last.size:
            return False
        backward = _Backward(sweep, tape.last, ledger)
        for layer, starts in tape.backward():
            backward.cross(layer, starts)
        backward.account.close()
    spec.spread(ledger, heat)
    return True


class _Backward:
    """Holds the worth of each node of one layer, and takes it back through a stage."""

    def __init__(self, sweep: Any, last: Layer, ledger: Any) -> None:
        self.sweep, self.ledger = sweep, ledger
        self.account = Account(sweep.budget)
        ways = whole_numbers(last)
        routes, values = sum(ways), np.asarray(last.numbers).view(np.float64)[::2].tolist()
        self.later = self.account.lengthen(_NOTHING, last.nodes, 0, np.float64)
        for node, number in enumerate(ways):
            self.later[node] = number / routes / values[node] if number else 0.0
        self.earlier = _NOTHING
        self.total = 1.0  # of the shares of `later`

    def cross(self, layer: Layer, starts: dict[int, int]) -> None:
        self.earlier = self.account.lengthen(self.earlier, layer.nodes, 0, np.float64)
        totals = [0.0] * layer.shards
        # Several shards each keep their own page of the ledger, so that the pages can be added in a fixed order.
        first, entries = layer.step * ENTRIES, (layer.end - layer.step) * ENTRIES
        pages: Any = np.zeros((layer.shards, entries)) if layer.shards > 1 else None

        def visit(shares: _Shares, shard: int) -> None:
            ledger, offset = (self.ledger, 0) if pages is None else (np.zeros(entries).data, -first)
            totals[shard] = shares.flow_back(self.later, starts[shard], 1 / self.total, self.earlier, ledger, offset)
            if pages is not None:
                pages[shard] = ledger

        self.sweep.replay(layer, None, visit)
        if pages is not None:
            np.asarray(self.ledger)[first : first + entries] = pages.sum(axis=0)
        self.later, self.earlier, self.total = self.earlier, self.later, sum(totals)


@cython.final
@cython.cclass
class _Shares(Weights):
    worth: Floats  # by node of the slab
    flows: Floats  # by arc into one level, the share of routes that take it

    def __init__(self, spec: Spec) -> None:
        Weights.__init__(self, spec)
        self.worth = self.flows = _NOTHING

    def flow_back(
        self,
        later: Floats,
        start: cython.Py_ssize_t,
        scale: cython.double,
        earlier: Floats,
        ledger: Floats,
        offset: cython.Py_ssize_t,
    ) -> float:
        """From the worth of the last level, in `later` from `start` on, put that of level 0 in `earlier`.

        Returns the share of the routes that come through this slab.
        """
        level: cython.Py_ssize_t
        arcs: cython.Py_ssize_t = 0
        for level in range(1, self.slab.depth + 1):
            arcs = max(arcs, self.slab.first_arc(level + 1) - self.slab.first_arc(level))
        self.flows = self.account.lengthen(self.flows, arcs, 0, np.float64)
        self.worth = self.account.lengthen(self.worth, self.slab.nodes, 0, np.float64)
        node: cython.Py_ssize_t
        total: cython.double
        with cython.nogil:
            for node in range(self.last):
                self.worth[node] = 0
            for node in range(self.last, self.slab.nodes):
                self.worth[node] = later[start + node - self.last] * scale
            for level in range(self.slab.depth, 0, -1):
                self._flow(level)
                self.spec.credit(self.slab, level, self.flows, ledger, offset)
            total = self._scatter(earlier)
        return total

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _flow(self, level: cython.Py_ssize_t) -> cython.int:
        first: cython.Py_ssize_t = self.slab.first_arc(level)
        arc: cython.Py_ssize_t
        for arc in range(first, self.slab.first_arc(level + 1)):
            source: cython.Py_ssize_t = source_of(self.slab.runs[arc])
            target: cython.Py_ssize_t = target_of(self.slab.runs[arc])
            end: cython.Py_ssize_t = target + (self.slab.joined[arc] if self.slab.gap else 1)
            flow: cython.double = 0
            while target < end:
                worth: cython.double = self.worth[target]
                fall: cython.double = self.floats[2 * target + 1] - self.floats[2 * source + 1]
                if fall:
                    worth = lowered(worth, cython.cast(cython.longlong, fall))
                # A node that no way reaches is worth nothing, or its worth could grow without bound.
                self.worth[source] += worth * min(self.floats[2 * source], 1.0)
                flow += self.floats[2 * source] * worth
                source += 1
                target += 1
            self.flows[arc - first] = flow
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _scatter(self, earlier: Floats) -> cython.double:
        total: cython.double = 0
        end: cython.Py_ssize_t = 0
        state: cython.Py_ssize_t
        node: cython.Py_ssize_t
        for state in range(self.slab.first_state(1)):
            first: cython.Py_ssize_t = end
            end = self.slab.end_node(state)
            for node in range(first, end):
                earlier[self.slab.origins[state] + node - first] = self.worth[node]
                total += self.floats[2 * node] * self.worth[node]
        return total
