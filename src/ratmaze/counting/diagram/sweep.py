"""The sweep: taking a layer through a stage, shard by shard, on as many threads as there are.

Say that the next three steps leave two slots of the frontier alone. Whether each is an end then stays as it is, so
states that differ there cannot merge, and two such bits deal the layer into as many as four shards:

    layer      deal           build three steps, each on any thread      hand over
    a b c d    a c  (0, 1)    slab: a c -> ... -> p q                    p q r
               b d  (1, 1)    slab: b d -> ... -> r

How a layer is dealt, and where a stage ends, depend on the diagram alone and never on the threads or the budget. So
every sum of floats is made in the same order, and a seed draws the same routes.
"""

from __future__ import annotations

from collections.abc import Callable
from threading import Lock
from typing import Any

import cython
import numpy as np

from ratmaze.crew import Crew
from ratmaze.errors import TooLargeError

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.evaluator import Evaluator
    from cython.cimports.ratmaze.counting.diagram.layer import Layer
    from cython.cimports.ratmaze.counting.diagram.slab import LENGTHS, Slab
    from cython.cimports.ratmaze.counting.diagram.spec import Spec
else:
    from ratmaze.counting.diagram.evaluator import Evaluator
    from ratmaze.counting.diagram.layer import Layer
    from ratmaze.counting.diagram.slab import LENGTHS, Slab
    from ratmaze.counting.diagram.spec import Spec

# A layer's *bulk* is its states, and a little for each further node. benchmarks/counting_costs.py tries other values.
LEAST_DEALT = 6000  # the bulk from which a layer is dealt into shards
SHARD_BULK = 1024  # at least, on average
MOST_STEPS = 10  # in a stage of several shards
SLAB_STATES = 4096  # at which a stage of one shard ends, unless its layers are wide
_SLAB_LAYERS = 4  # a slab of wide layers has room for so many, or it would spend its time copying the first and last
_SPARE_BITS = 1  # steady bits beyond those that number the shards, which even out their sizes
_MANY_BITS = 7  # past which shards grow in size as well as number, since each steady bit shortens a stage
_THREAD_BYTES = 8 << 20  # of free budget, at least, for each further thread


class Sweep:
    """Use it in a `with`, which ends its threads and hands back its evaluators' memory."""

    def __init__(self, spec: Spec, make_evaluator: Callable[[Any], Any]) -> None:
        self.spec, self.budget = spec, spec.budget
        self.states = self.words = 0.0  # that the stages so far have stepped from, and the words of their numbers
        self._make_evaluator = make_evaluator
        self._idle = [make_evaluator(spec)]
        self._crew = Crew(self.budget.threads)
        self._lock = Lock()
        self._built: Any = None  # the layer whose stage is in the slab, if that stage is one shard

    def __enter__(self) -> Sweep:
        return self

    def __exit__(self, *error: object) -> None:
        self._crew.__exit__()
        self._dismiss()

    def blank(self) -> Layer:
        spec: Spec = self.spec
        return Layer(self.budget, spec.key_size, spec.gap)

    def origin(self) -> Layer:
        """Layer 0."""
        evaluator: Evaluator = self._idle[0]
        layer: Layer = self.blank()
        one = evaluator.one()
        layer.words = len(one)
        layer.reserve(1, 1)
        layer.size = layer.nodes = 1
        index: cython.Py_ssize_t
        for index in range(layer.key_size):
            layer.keys[index] = self.spec.origin[index]
        for index in range(layer.words):
            layer.numbers[index] = one[index]
        for index in range(LENGTHS if layer.gap else 0):
            layer.lengths[index] = 0
        layer.pieces[0] = 0, 1, 0
        return layer

    def advance(self, layer: Layer, into: Layer) -> None:
        """Make `into` the layer after the next stage. If the budget refuses, it may be tried again with more room."""
        try:
            self.deal(layer)
            if layer.shards == 1:
                evaluator: Evaluator = self._build_whole(layer)
                into.clear(layer.end, evaluator.words)
                self._hand_over(into, evaluator, 0)
            else:
                self._on_threads(layer, None, lambda evaluator, shard: self._hand_over(into, evaluator, shard), into)
        except TooLargeError:
            self._start_afresh()
            raise

    def replay(self, layer: Layer, shards: Any, visit: Callable[[Any, int], object]) -> None:
        """Build the slabs of some shards again (None is all), and call `visit(evaluator, shard)` on each.

        Visits come on any thread and in any order, and one may be repeated.
        """
        if layer.shards > 1:
            self._on_threads(layer, shards, visit, None)
        else:
            visit(self._idle[0] if layer is self._built else self._build_whole(layer), 0)

    def deal(self, layer: Layer) -> None:
        """Settle the shards of the stage that leaves a layer."""
        spec: Spec = self.spec
        bulk = _bulk(layer.size, layer.nodes)
        if not spec.divisible or bulk < LEAST_DEALT or layer.step == spec.steps - 1:
            layer.keep_whole(spec.steps)
            return
        bits = max(1, (min(bulk // SHARD_BULK, layer.size)).bit_length() - 1)
        bits = min(bits, (bits + _MANY_BITS) // 2)
        # The last step is left to one shard, so that the last layer is one state.
        end, mask = spec.steady(layer.step, bits + _SPARE_BITS, min(layer.step + MOST_STEPS, spec.steps - 1))
        layer.deal(end, mask, bits)

    def _build_whole(self, layer: Layer) -> Evaluator:
        """A stage of one shard goes on until its slab is full, or a level is fit to deal. Sets `layer.end`."""
        evaluator: Evaluator = self._idle[0]
        slab: Slab = evaluator.slab
        spec: Spec = self.spec
        first: cython.Py_ssize_t = layer.nodes if evaluator.keeps_all else layer.size
        least: cython.Py_ssize_t = SLAB_STATES
        most: cython.Py_ssize_t = max(least, _SLAB_LAYERS * min(first, least * layer.words))
        dealt: cython.Py_ssize_t = LEAST_DEALT
        self._built = None
        with cython.nogil:
            evaluator.builder.load(layer, 0)
            while True:
                evaluator.builder.step()
                size: cython.Py_ssize_t = slab.size - slab.first_state(slab.depth)
                nodes: cython.Py_ssize_t = slab.width(slab.depth)
                full: cython.Py_ssize_t = slab.nodes if evaluator.keeps_all else _bulk(slab.size, slab.nodes)
                if not size or slab.begin + slab.depth == spec.steps or full >= most:
                    break
                if spec.divisible and _bulk(size, nodes) >= dealt:
                    break
                if nodes == 1 and 4 * full >= least and not evaluator.keeps_all:  # a count can start afresh here
                    break
            evaluator.evaluate(layer)
        layer.end = slab.begin + slab.depth
        self._built = layer
        return evaluator

    def _on_threads(self, layer: Layer, shards: Any, visit: Callable[[Any, int], object], into: Layer | None) -> None:
        sizes = np.diff(layer.bounds)
        shards = np.flatnonzero(sizes) if shards is None else shards
        shards = shards[np.argsort(-sizes[shards], kind="stable")].tolist()  # the largest must not come last
        self._built = None
        each = max(_THREAD_BYTES, 4 * self._idle[0].account.held)
        threads = min(self._crew.threads, len(self._idle) + self.budget.free // each)
        while True:
            try:
                if into is not None:
                    into.clear(layer.end, layer.words)
                    into.reserve(layer.size, layer.nodes)
                self._crew.run(lambda task: self._build_shard(layer, shards[task], visit), len(shards), threads)
                return
            except TooLargeError:
                if threads == len(self._idle) == 1:
                    raise
            self._start_afresh()  # one thread's slab may fit where several do not
            threads = self._crew.threads = 1

    def _build_shard(self, layer: Layer, shard: cython.Py_ssize_t, visit: Callable[[Any, int], object]) -> None:
        with self._lock:
            evaluator: Evaluator = self._idle.pop() if self._idle else self._make_evaluator(self.spec)
        _: cython.Py_ssize_t
        try:
            with cython.nogil:
                evaluator.builder.load(layer, shard)
                for _ in range(layer.end - layer.step):
                    evaluator.builder.step()
                evaluator.evaluate(layer)
            visit(evaluator, shard)
        finally:
            self._idle.append(evaluator)

    def _hand_over(self, into: Layer, evaluator: Evaluator, shard: cython.Py_ssize_t) -> None:
        slab: Slab = evaluator.slab
        with self._lock:
            into.append(shard, slab, evaluator.numbers, evaluator.last, evaluator.words)
            self.states += slab.first_state(slab.depth)
            self.words += slab.first_node(slab.depth) * evaluator.words

    def _start_afresh(self) -> None:
        """A refusal may leave a slab with only some of its arrays grown, so no evaluator is used again after one."""
        self._dismiss()
        self._idle.append(self._make_evaluator(self.spec))

    def _dismiss(self) -> None:
        self._built = None
        while self._idle:
            self._idle.pop().account.close()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bulk(size: cython.Py_ssize_t, nodes: cython.Py_ssize_t) -> cython.Py_ssize_t:
    return size + (nodes - size) // 8
