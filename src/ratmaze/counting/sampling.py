"""Drawing a diagram's routes uniformly: walkers go back through its layers, all in one pass.

Cost: the tape's passes, and a step of each walker for each layer.
"""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate
from typing import Any

import cython
import numpy as np

from ratmaze.counting.budget import MANY_ROUTES

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram import Diagram
    from cython.cimports.ratmaze.counting.layer import Layer
    from cython.cimports.ratmaze.counting.tape import Tape
    from cython.cimports.ratmaze.kernel import Bytes, Longs, Words
else:
    from ratmaze.counting.diagram import Diagram
    from ratmaze.counting.layer import Layer
    from ratmaze.counting.tape import Tape
    from ratmaze.kernel import Bytes, Longs, Words


def draw(diagram: Diagram, n: int, random: Any) -> list[str]:
    """The words of `n` uniform routes, or none if there is no route."""
    walkers: _Walkers = _Walkers(diagram, n, random)
    words: list[str] = []
    walker: cython.Py_ssize_t
    while len(words) < n and walkers.walk(n - len(words)):
        for walker in range(walkers.count):
            if walkers.places[walker] >= 0:
                words.append(word := diagram.spell(walkers.labels, walker * diagram.steps))
                diagram.budget.take(len(word), MANY_ROUTES)
    return words


@cython.final
@cython.cclass
class _Walkers:
    """Each goes from the last layer to the first, standing on a node with a uniform rank below its mantissa.

    The arcs into the node share out those ranks, so the rank picks an arc. Less the arcs passed over, and with fresh
    bits below it where the exponent falls, it is a rank at the arc's source. Numbers are rounded up, so a rank may
    belong to no arc. That walker is lost, which is very rare, and drawn again. The chances along any route multiply
    to 1 over the last layer's number, so the draw is exactly uniform, yet it handles no long numbers.
    """

    diagram: Diagram
    random: Any
    count: cython.Py_ssize_t
    labels: Bytes  # by walker and step
    places: Longs  # by walker, its node; -1 once it is lost
    ranks: Words
    queues: Words  # by node, the first walker there, plus 1
    behind: Words  # by walker, the next in its queue, plus 1
    noise: Words  # random words, of which the first `unused` are
    unused: cython.Py_ssize_t

    def __init__(self, diagram: Diagram, n: int, random: Any) -> None:
        zeros = diagram.budget.zeros
        self.diagram = diagram
        self.random = random
        self.count = self.unused = 0
        self.labels = zeros(n * diagram.steps, np.uint8, MANY_ROUTES)
        self.places = zeros(n, np.longlong, MANY_ROUTES)
        self.ranks = zeros(n, np.ulonglong, MANY_ROUTES)
        self.behind = zeros(n, np.ulonglong, MANY_ROUTES)
        self.queues = self.noise = zeros(0, np.ulonglong)

    @cython.cfunc
    def walk(self, count: cython.Py_ssize_t) -> cython.bint:
        """False if there is no route."""
        self.count = count
        tape: Tape = Tape(self.diagram)
        step: cython.Py_ssize_t
        for step in range(self.diagram.steps - 1, -1, -1):
            if not tape.replay(step):
                return False
            if step == self.diagram.steps - 1:
                self._place(self.diagram.after)
            self._step_back(step)
        tape.close()
        return True

    @cython.cfunc
    def _place(self, layer: Layer) -> cython.int:
        firsts = [0, *accumulate(layer.floating_numbers())]
        total = firsts.pop()
        walker: cython.Py_ssize_t
        for walker in range(self.count):
            node: cython.Py_ssize_t = bisect_right(firsts, self.random.randrange(total)) - 1 if len(firsts) > 1 else 0
            self.places[walker] = node
            self.ranks[walker] = self.random.randrange(layer.values[2 * node])
        return 0

    @cython.cfunc
    def _step_back(self, step: cython.Py_ssize_t) -> cython.int:
        diagram: Diagram = self.diagram
        before: Layer = diagram.before
        after: Layer = diagram.after
        if after.nodes > len(self.queues):
            self.queues = diagram.budget.lengthen(self.queues, after.nodes, 0)
        index: cython.Py_ssize_t
        for index in range(after.nodes):
            self.queues[index] = 0
        walker: cython.Py_ssize_t
        for walker in range(self.count):
            if self.places[walker] >= 0:
                self.behind[walker] = self.queues[self.places[walker]]
                self.queues[self.places[walker]] = walker + 1
                self.places[walker] = -1
        first_source: cython.Py_ssize_t
        first_target: cython.Py_ssize_t
        joined: cython.Py_ssize_t
        target: cython.Py_ssize_t
        for index in range(diagram.arc_count):
            first_source, first_target, joined = diagram.ends(diagram.arcs[index])
            for target in range(first_target, first_target + joined):
                source: cython.Py_ssize_t = target - first_target + first_source
                waiting: cython.Py_ssize_t = self.queues[target]
                if not waiting or not before.values[2 * source]:
                    continue
                self.queues[target] = 0
                portion: cython.ulonglong = before.portion(source, after.exponent(target))
                fall: cython.longlong = after.exponent(target) - before.exponent(source)
                while waiting:
                    walker = waiting - 1
                    waiting = self.behind[walker]
                    if self.ranks[walker] >= portion:
                        self.ranks[walker] -= portion
                        self.behind[walker] = self.queues[target]
                        self.queues[target] = walker + 1
                    elif not fall or self._refine(walker, fall, before.values[2 * source]):
                        self.places[walker] = source
                        self.labels[walker * diagram.steps + step] = diagram.arcs[index] & 255
        diagram.work += self.count
        return 0

    @cython.cfunc
    def _refine(self, walker: cython.Py_ssize_t, fall: cython.longlong, mantissa: cython.ulonglong) -> cython.bint:
        """Put `fall` random bits below a rank. False if it is then past the mantissa."""
        while fall and self.ranks[walker] < mantissa:
            if not self.unused:
                self.unused = 256
                self.noise = np.frombuffer(self.random.randbytes(8 * 256), "<u8").astype(np.ulonglong).data
            self.unused -= 1
            bits: cython.longlong = (fall - 1) % 62 + 1  # after a longer fall, only a rank of 0 is still below it
            if fall > 62 and self.noise[self.unused] >> (64 - bits):
                return False
            self.ranks[walker] = self.ranks[walker] << bits | self.noise[self.unused] >> (64 - bits)
            fall -= bits
        return self.ranks[walker] < mantissa
