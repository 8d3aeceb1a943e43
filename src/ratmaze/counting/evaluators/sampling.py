"""Drawing a diagram's routes uniformly: each rat picks a way into its node in proportion to the ways behind it.

`vast.py` tells why that is exact. Cost: the tape's passes, and a step of each rat for each layer.
"""

from __future__ import annotations

from bisect import bisect_right
from functools import partial
from itertools import accumulate
from random import Random
from typing import Any

import cython

from ratmaze.counting import vast
from ratmaze.counting.cost_model import FORWARD_SHARES
from ratmaze.counting.diagram.sweep import Sweep
from ratmaze.counting.diagram.tape import Tape
from ratmaze.counting.evaluators.weights import whole_numbers

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.evaluator import Evaluator
    from cython.cimports.ratmaze.counting.diagram.spec import Spec
    from cython.cimports.ratmaze.counting.evaluators.rats import NEXT, SOURCE, Rats
    from cython.cimports.ratmaze.counting.evaluators.weights import Weights
    from cython.cimports.ratmaze.counting.vast import Lottery
else:
    from ratmaze.counting.diagram.evaluator import Evaluator
    from ratmaze.counting.diagram.spec import Spec
    from ratmaze.counting.evaluators.rats import NEXT, SOURCE, Rats
    from ratmaze.counting.evaluators.weights import Weights
    from ratmaze.counting.vast import Lottery


def draw(spec: Spec, n: int, random: Any) -> list[str]:
    """The words of `n` uniform routes, or none if there is no route."""
    rats = _FairRats(spec, n, random)
    words: list[str] = []
    with Sweep(spec, partial(Weights, growth=vast.GROWTH)) as sweep:
        while len(words) < n:
            tape = Tape(sweep, FORWARD_SHARES["one route" if n == 1 else "sample"])
            if not tape.last.size:
                break
            ends = list(accumulate(whole_numbers(tape.last)))
            routes = ends.pop()
            wanted = range(n - len(words))
            nodes = [bisect_right(ends, random.randrange(routes)) if ends else 0 for _ in wanted]
            words += rats.walk(sweep, tape, nodes)
    return words


@cython.final
@cython.cclass
class _FairRats(Rats):
    random: Any
    seed: Any  # of a stage with several shards, each of which has random numbers of its own; otherwise None
    lottery: Lottery

    def __init__(self, spec: Spec, count: int, random: Any) -> None:
        Rats.__init__(self, spec, count)
        self.random = random
        self.lottery = Lottery(random, 1)

    def begin_stage(self, shards: int) -> None:
        self.seed = self.random.getrandbits(128) << 32 if shards > 1 else None

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def enter(self, shard: cython.Py_ssize_t, moves: cython.Py_ssize_t) -> cython.int:
        self.lottery.random = self.random if self.seed is None else Random(self.seed | shard)
        self.lottery.batch = min(moves, 4096)
        self.lottery.unused = 0
        return 0

    @cython.cfunc
    @cython.exceptval(-2, check=False)
    def choose(self, evaluator: Evaluator, node: cython.Py_ssize_t, way: cython.Py_ssize_t) -> cython.Py_ssize_t:
        weights: Weights = cython.cast(Weights, evaluator)
        count: cython.Py_ssize_t = 0
        other: cython.Py_ssize_t = way
        while other:
            count += 1
            other = self.ways_in[other + NEXT]
        self.lottery.widen(count)
        term: cython.Py_ssize_t
        other = way
        for term in range(count):
            source: cython.Py_ssize_t = 2 * self.ways_in[other + SOURCE]
            self.lottery.values[term] = weights.floats[source]
            self.lottery.levels[term] = cython.cast(cython.longlong, weights.floats[source + 1])
            other = self.ways_in[other + NEXT]
        level: cython.longlong = cython.cast(cython.longlong, weights.floats[2 * node + 1])
        term = self.lottery.draw(count, weights.floats[2 * node], level)
        if term < 0:
            return -1
        for _ in range(term):
            way = self.ways_in[way + NEXT]
        return way
