"""The ways to reach each node, in the floats of `vast.py`. Heat and samples both start from these."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.arcs import source_of, target_of
    from cython.cimports.ratmaze.counting.diagram.evaluator import Evaluator
    from cython.cimports.ratmaze.counting.diagram.layer import Layer
    from cython.cimports.ratmaze.counting.diagram.spec import Spec
    from cython.cimports.ratmaze.counting.vast import BASE, exact, lowered
    from cython.cimports.ratmaze.kernel import Floats, Uint64s
else:
    from ratmaze.counting.diagram.arcs import source_of, target_of
    from ratmaze.counting.diagram.evaluator import Evaluator
    from ratmaze.counting.diagram.layer import Layer
    from ratmaze.counting.diagram.spec import Spec
    from ratmaze.counting.vast import BASE, exact, lowered
    from ratmaze.kernel import Floats, Uint64s

_ONE = np.array([1.0, 0.0]).view(np.ulonglong).tolist()


class Weights(Evaluator):
    """A number is two floats, its value and its level, and `floats` is `numbers` read as such."""

    def __init__(self, spec: Spec, growth: float = 1) -> None:
        """Each sum is multiplied by `growth`."""
        Evaluator.__init__(self, spec)
        self.growth = growth
        self.floats: Floats = np.zeros(0).data

    def one(self) -> list:  # type: ignore[type-arg]
        return _ONE

    def gather(self, layer: Layer, room: cython.Py_ssize_t) -> cython.int:
        Evaluator.gather(self, layer, room)
        if len(self.floats) != len(self.numbers):
            with cython.gil:
                self.floats = memoryview(self.numbers).cast("B").cast("d")
        return 0

    def add_level(self, level: cython.Py_ssize_t) -> cython.int:
        floats: Floats = self.floats
        runs: Uint64s = self.slab.runs
        growth: cython.double = self.growth
        base: cython.double = BASE
        first: cython.Py_ssize_t = self.slab.first_arc(level)
        end: cython.Py_ssize_t = self.slab.first_arc(level + 1)
        arc: cython.Py_ssize_t
        offset: cython.Py_ssize_t
        if self.slab.gap:
            for arc in range(first, end):
                for offset in range(self.slab.joined[arc]):
                    _add(floats, source_of(runs[arc]) + offset, target_of(runs[arc]) + offset, growth, base)
        else:
            for arc in range(first, end):
                _add(floats, source_of(runs[arc]), target_of(runs[arc]), growth, base)
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(
    floats: Floats, source: cython.Py_ssize_t, target: cython.Py_ssize_t, growth: cython.double, base: cython.double
) -> cython.int:
    """Add one node's number to another's. A 0 is always at level 0."""
    value: cython.double = floats[2 * target]
    term: cython.double = floats[2 * source]
    fall: cython.double = floats[2 * target + 1] - floats[2 * source + 1]
    if fall < 0:
        floats[2 * target + 1] = floats[2 * source + 1]
        value = lowered(value, cython.cast(cython.longlong, -fall))
    elif fall > 0:
        term = lowered(term, cython.cast(cython.longlong, fall))
    value += term
    if growth != 1:  # a first term is only copied, so that a rat with one way in need not draw for it
        value *= 1 + (growth - 1) * (floats[2 * target] > 0)
    if value >= base:
        value /= base
        floats[2 * target + 1] += 1
    floats[2 * target] = value
    return 0


def whole_numbers(layer: Layer) -> Any:
    """The weight of each node of a layer, exactly and on one scale."""
    pairs = np.asarray(layer.numbers)[: 2 * layer.nodes].view(np.float64).reshape(-1, 2).tolist()
    least = min([level for value, level in pairs if value])
    return [exact(value, int(level - least)) if value else 0 for value, level in pairs]
