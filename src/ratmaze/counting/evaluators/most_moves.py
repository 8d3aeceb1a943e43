"""A diagram's longest route: the sums of a count become maxima, and one rat walks back along them.

A node's number is one more than the most moves that reach it, or 0 if none does. For right, down and their diagonal in
an open 2x3, the rat goes back from the 4 by any arc that leads to a number one less:

    1 2 3
    2 3 4

Cost: that of a count with short numbers.
"""

from __future__ import annotations

import cython

from ratmaze.counting.cost_model import FORWARD_SHARES
from ratmaze.counting.diagram.sweep import Sweep
from ratmaze.counting.diagram.tape import Tape

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.arcs import source_of, target_of
    from cython.cimports.ratmaze.counting.diagram.evaluator import Evaluator
    from cython.cimports.ratmaze.counting.diagram.spec import Spec
    from cython.cimports.ratmaze.counting.evaluators.rats import ARC, NEXT, SOURCE, Rats
else:
    from ratmaze.counting.diagram.arcs import source_of, target_of
    from ratmaze.counting.diagram.evaluator import Evaluator
    from ratmaze.counting.diagram.spec import Spec
    from ratmaze.counting.evaluators.rats import ARC, NEXT, SOURCE, Rats


def find(spec: Spec) -> str | None:
    """The word of a route of the most moves, or None."""
    with Sweep(spec, _MostMoves) as sweep:
        tape = Tape(sweep, FORWARD_SHARES["one route"])
        if not tape.last.size:
            return None
        best = max(range(tape.last.nodes), key=tape.last.numbers.__getitem__)
        return _GreedyRat(spec, 1).walk(sweep, tape, [best])[0]


@cython.final
@cython.cclass
class _MostMoves(Evaluator):
    def __init__(self, spec: Spec) -> None:
        Evaluator.__init__(self, spec, True)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add_level(self, level: cython.Py_ssize_t) -> cython.int:
        arc: cython.Py_ssize_t
        for arc in range(self.slab.first_arc(level), self.slab.first_arc(level + 1)):
            source: cython.Py_ssize_t = source_of(self.slab.runs[arc])
            target: cython.Py_ssize_t = target_of(self.slab.runs[arc])
            end: cython.Py_ssize_t = target + (self.slab.joined[arc] if self.slab.gap else 1)
            while target < end:
                if self.numbers[source]:
                    self.numbers[target] = max(self.numbers[target], self.numbers[source] + self.slab.moves[arc])
                source += 1
                target += 1
        return 0


@cython.final
@cython.cclass
class _GreedyRat(Rats):
    @cython.cfunc
    @cython.exceptval(-2, check=False)
    def choose(self, evaluator: Evaluator, node: cython.Py_ssize_t, way: cython.Py_ssize_t) -> cython.Py_ssize_t:
        while True:
            before: cython.ulonglong = evaluator.numbers[self.ways_in[way + SOURCE]]
            if before and before + evaluator.slab.moves[self.ways_in[way + ARC]] == evaluator.numbers[node]:
                return way
            way = self.ways_in[way + NEXT]
