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
    from cython.cimports.ratmaze.kernel import Floats
else:
    from ratmaze.counting.diagram.arcs import source_of, target_of
    from ratmaze.counting.diagram.evaluator import Evaluator
    from ratmaze.counting.diagram.layer import Layer
    from ratmaze.counting.diagram.spec import Spec
    from ratmaze.counting.vast import BASE, exact, lowered
    from ratmaze.kernel import Floats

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
        growth: cython.double = self.growth
        base: cython.double = BASE
        arc: cython.Py_ssize_t
        for arc in range(self.slab.first_arc(level), self.slab.first_arc(level + 1)):
            source: cython.Py_ssize_t = 2 * source_of(self.slab.runs[arc])
            target: cython.Py_ssize_t = 2 * target_of(self.slab.runs[arc])
            end: cython.Py_ssize_t = target + (2 * self.slab.joined[arc] if self.slab.gap else 2)
            while target < end:
                value: cython.double = floats[target]
                term: cython.double = floats[source]
                top: cython.double = max(floats[target + 1], floats[source + 1])  # a 0 is at level 0
                is_sum: cython.double = min(value, 1.0)  # the first term is only copied, and need not grow
                if (top - floats[target + 1]) * value + (top - floats[source + 1]) * term:
                    value = lowered(value, cython.cast(cython.longlong, top - floats[target + 1]))
                    term = lowered(term, cython.cast(cython.longlong, top - floats[source + 1]))
                value = (value + term) * (1 + (growth - 1) * is_sum)
                if value >= base:
                    value /= base
                    top += 1
                floats[target] = value
                floats[target + 1] = top
                source += 2
                target += 2
        return 0


def whole_numbers(layer: Layer) -> Any:
    """The weight of each node of a layer, exactly and on one scale."""
    pairs = np.asarray(layer.numbers)[: 2 * layer.nodes].view(np.float64).reshape(-1, 2).tolist()
    least = min([level for value, level in pairs if value])
    return [exact(value, int(level - least)) if value else 0 for value, level in pairs]
