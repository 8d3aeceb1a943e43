"""The passes over a diagram: forward to count, then backward to sample or to spread heat.

Going backward needs the layers in reverse. A tape keeps as many as fit its share of the budget, evenly spaced, and
those between are built again from the nearest. So a tight budget costs a few more passes and changes no answer.
"""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate
from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram import Diagram, Layer
    from cython.cimports.ratmaze.kernel import Bytes, Floats, Words
else:
    from ratmaze.counting.diagram import Diagram, Layer
    from ratmaze.kernel import Bytes, Floats, Words

MANY_ROUTES = "the sample is large", "drawing fewer routes at a time"  # a cause and advice
_REPORT_AFTER = cython.declare(cython.Py_ssize_t, 1 << 18)  # units of a diagram's work
_HALVES = cython.declare(Floats, np.ldexp(1.0, -np.arange(1100, dtype=np.intc)).data)  # the last are 0
_HEADER = cython.declare(cython.Py_ssize_t, 4)  # of a record on the tape: step, size, nodes, limbs


def product(factors: list[int], mod: int | None) -> int:
    """In pairs, since many multiplications into one long number take quadratic time."""
    while len(factors) > 1:
        odd = factors[len(factors) & ~1 :]
        factors = [first * second for first, second in zip(factors[::2], factors[1::2], strict=False)] + odd
        if mod:
            factors = [factor % mod for factor in factors]
    return factors[0] % mod if mod else factors[0]


def totals(diagram: Diagram, mod: int | None) -> dict[int, int]:
    """The number of routes of each length; all under 0 if the diagram does not track lengths."""
    if mod and mod < 2**63:
        diagram.mod = mod
    diagram.begin()
    factors = [1]
    step: cython.Py_ssize_t
    for step in range(diagram.steps):
        if step and diagram.after.nodes == 1 and (diagram.after.limbs > 1 or diagram.after.values[0] != 1):
            factors += diagram.numbers()
        diagram.advance(step)
        if not diagram.after.size:
            return {}
        _report(diagram, step, diagram.steps)
    factor = product(factors, mod)
    shortest = diagram.after.states[diagram.key_words] if diagram.gap else 0
    return {shortest + node * diagram.gap: ways * factor for node, ways in enumerate(diagram.numbers()) if ways}


@cython.cfunc
def _report(diagram: Diagram, done: cython.Py_ssize_t, total: cython.Py_ssize_t) -> cython.int:
    if diagram.work > _REPORT_AFTER:
        diagram.work = 0
        diagram.budget.report(done, total)
    return 0


@cython.final
@cython.cclass
class _Tape:
    """A stack of saved layers. A record is a header, states, values, and last its own length."""

    diagram: Diagram
    words: Words
    top: cython.Py_ssize_t
    capacity: cython.Py_ssize_t

    def __init__(self, diagram: Diagram) -> None:
        self.diagram = diagram
        self.capacity = min(diagram.budget.free // 8 // 3, 2**50)
        self.words = diagram.budget.zeros(min(self.capacity, 1024), np.ulonglong)
        self.top = 0
        diagram.begin()
        self._push(0)

    @cython.cfunc
    def replay(self, step: cython.Py_ssize_t) -> cython.bint:
        """Leave the diagram just past `step`, which counts down from call to call. False if there is no route."""
        diagram: Diagram = self.diagram
        origin: cython.Py_ssize_t = self._restore(step)
        base: cython.Py_ssize_t = self.top
        share: cython.Py_ssize_t = (self.capacity - base) // 2  # the rest is for filling the gaps later
        spacing: cython.Py_ssize_t = 1
        at: cython.Py_ssize_t
        for at in range(origin + 1, step + 2):
            diagram.advance(at - 1)
            if not diagram.after.size:
                return False
            _report(diagram, at if step == diagram.steps - 1 else 2 * diagram.steps - step - 1, 2 * diagram.steps)
            length: cython.Py_ssize_t = self._length()
            if 8 * length > self.capacity:
                diagram.budget.refuse()
            while at < step and (at - origin) & (spacing - 1) == 0 and length <= share:
                if self.top - base + length <= share:
                    self._push(at)
                    break
                spacing *= 2
                self._thin(base, origin, spacing)
        return True

    @cython.cfunc
    def _length(self) -> cython.Py_ssize_t:
        layer: Layer = self.diagram.after
        return _HEADER + layer.size * self.diagram.stride + layer.nodes * layer.limbs + 1

    @cython.cfunc
    def _push(self, step: cython.Py_ssize_t) -> cython.int:
        layer: Layer = self.diagram.after
        length: cython.Py_ssize_t = self._length()
        at: cython.Py_ssize_t = self.top
        if at + length > len(self.words):
            self.words = self.diagram.room(self.words, at + length, at)
        self.words[at], self.words[at + 1] = step, layer.size
        self.words[at + 2], self.words[at + 3] = layer.nodes, layer.limbs
        states: cython.Py_ssize_t = layer.size * self.diagram.stride
        index: cython.Py_ssize_t
        for index in range(states):
            self.words[at + _HEADER + index] = layer.states[index]
        for index in range(layer.nodes * layer.limbs):
            self.words[at + _HEADER + states + index] = layer.values[index]
        self.words[at + length - 1] = length
        self.top += length
        return 0

    @cython.cfunc
    def _restore(self, step: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Drop the layers past `step`, make the latest of the rest `after`, and return its step."""
        at: cython.Py_ssize_t = self.top - self.words[self.top - 1]
        while cython.cast(cython.Py_ssize_t, self.words[at]) > step:
            self.top = at
            at -= self.words[at - 1]
        layer: Layer = self.diagram.after
        layer.size, layer.nodes, layer.limbs = self.words[at + 1], self.words[at + 2], self.words[at + 3]
        states: cython.Py_ssize_t = layer.size * self.diagram.stride
        if states > len(layer.states) or layer.nodes * layer.limbs + 1 > len(layer.values):
            layer.states = self.diagram.room(layer.states, states, 0)
            layer.values = self.diagram.room(layer.values, layer.nodes * layer.limbs + 1, 0)
        index: cython.Py_ssize_t
        for index in range(states):
            layer.states[index] = self.words[at + _HEADER + index]
        for index in range(layer.nodes * layer.limbs):
            layer.values[index] = self.words[at + _HEADER + states + index]
        return self.words[at]

    @cython.cfunc
    def _thin(self, base: cython.Py_ssize_t, origin: cython.Py_ssize_t, spacing: cython.Py_ssize_t) -> cython.int:
        at: cython.Py_ssize_t = base
        end: cython.Py_ssize_t = self.top
        self.top = base
        while at < end:
            states: cython.Py_ssize_t = self.words[at + 1] * self.diagram.stride
            length: cython.Py_ssize_t = _HEADER + states + self.words[at + 2] * self.words[at + 3] + 1
            if (self.words[at] - origin) & (spacing - 1) == 0:
                index: cython.Py_ssize_t
                for index in range(length):
                    self.words[self.top + index] = self.words[at + index]
                self.top += length
            at += length
        return 0


def samples(diagram: Diagram, n: cython.Py_ssize_t, random: Any) -> list[str]:
    """The words of `n` uniform routes.

    Each walker stands on a node with a rank below that node's number. The arcs into the node share out those ranks,
    so the rank picks an arc and, less the arcs passed over, is a rank at its source.
    """
    budget = diagram.budget
    steps: cython.Py_ssize_t = diagram.steps
    labels: Bytes = budget.zeros(n * cython.cast(object, steps), np.uint8, MANY_ROUTES)
    places: Words = budget.zeros(n, np.ulonglong)
    behind: Words = budget.zeros(n, np.ulonglong)  # walkers queue at nodes; these hold a walker plus 1
    queues: Words = budget.zeros(0, np.ulonglong)
    ranks: Words = queues
    tape: _Tape = _Tape(diagram)
    width: cython.Py_ssize_t = 0
    step: cython.Py_ssize_t
    walker: cython.Py_ssize_t
    index: cython.Py_ssize_t
    source: cython.Py_ssize_t
    target: cython.Py_ssize_t
    joined: cython.Py_ssize_t
    offset: cython.Py_ssize_t
    for step in range(steps - 1, -1, -1):
        if not tape.replay(step):
            return []
        before: Layer = diagram.before
        after: Layer = diagram.after
        if step == steps - 1 or (after.nodes == 1 and (after.limbs > 1 or after.values[0] > 1)):
            width = after.limbs
            ranks = diagram.room(ranks, n * width, 0)
            _draw(diagram.numbers(), random, places, ranks, width)
        if after.nodes > len(queues):
            queues = diagram.room(queues, after.nodes, 0)
        for walker in range(n):
            behind[walker] = queues[places[walker]]
            queues[places[walker]] = walker + 1
        for index in range(diagram.arc_count):
            source, target, joined = diagram.ends(diagram.arcs[index])
            for offset in range(joined):
                waiting: cython.Py_ssize_t = queues[target + offset]
                queues[target + offset] = 0
                while waiting:
                    walker = waiting - 1
                    waiting = behind[walker]
                    if _passes_over(ranks, walker * width, min(width, after.limbs), before, source + offset):
                        behind[walker] = queues[target + offset]
                        queues[target + offset] = walker + 1
                    else:
                        places[walker] = source + offset
                        labels[walker * steps + step] = diagram.arcs[index] & 15
        diagram.work += n
    budget.release(8 * len(tape.words))
    del tape
    words = []
    for walker in range(n):
        words.append(diagram.spell(labels, walker * steps))
        budget.take(len(words[walker]), MANY_ROUTES)
    return words


@cython.cfunc
def _draw(numbers: list[int], random: Any, places: Words, ranks: Words, width: cython.Py_ssize_t) -> cython.int:
    firsts = [0, *accumulate(numbers)]
    total = firsts.pop()
    randrange = random.randrange
    walker: cython.Py_ssize_t
    limb: cython.Py_ssize_t
    for walker in range(len(places)):
        rank = randrange(total)
        node = bisect_right(firsts, rank) - 1
        places[walker] = node
        rank -= firsts[node]
        for limb in range(width):
            ranks[walker * width + limb] = rank & 0xFFFFFFFFFFFFFFFF
            rank >>= 64
    return 0


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _passes_over(
    ranks: Words, rank: cython.Py_ssize_t, limbs: cython.Py_ssize_t, layer: Layer, node: cython.Py_ssize_t
) -> cython.bint:
    """Take a node's number from a rank, unless the rank is below it. The rank is at most a limb longer."""
    number: cython.Py_ssize_t = node * layer.limbs
    limb: cython.Py_ssize_t = layer.limbs - 1
    if limbs <= layer.limbs or not ranks[rank + layer.limbs]:
        while limb and ranks[rank + limb] == layer.values[number + limb]:
            limb -= 1
        if ranks[rank + limb] < layer.values[number + limb]:
            return False
    borrow: cython.ulonglong = 0
    for limb in range(limbs):
        have: cython.ulonglong = ranks[rank + limb]
        owed: cython.ulonglong = layer.values[number + limb] if limb < layer.limbs else 0
        ranks[rank + limb] = (have - owed - borrow) & 0xFFFFFFFFFFFFFFFF
        borrow = (have < owed) | ((have == owed) & borrow)
    return True


def warm(diagram: Diagram, heat: Floats) -> bool:
    """Credit each arc with its share of the routes. False if there is no route.

    A node's share flows back along its arcs in proportion to their sources' numbers. Shares lie between 0 and 1 and
    nothing is subtracted, so each step adds only a rounding to the relative error.
    """
    diagram.floating = True
    diagram.after.limbs = 2
    tape: _Tape = _Tape(diagram)
    shares: Floats = diagram.budget.zeros(0, np.float64)
    earlier: Floats = shares
    step: cython.Py_ssize_t
    index: cython.Py_ssize_t
    source: cython.Py_ssize_t
    target: cython.Py_ssize_t
    joined: cython.Py_ssize_t
    offset: cython.Py_ssize_t
    for step in range(diagram.steps - 1, -1, -1):
        if not tape.replay(step):
            return False
        before: Layer = diagram.before
        after: Layer = diagram.after
        if step == diagram.steps - 1:
            numbers = diagram.numbers()
            total = sum(numbers)
            shares = diagram.budget.zeros(len(numbers), np.float64)
            for index in range(len(numbers)):
                shares[index] = numbers[index] / total
        elif after.nodes == 1:
            shares[0] = 1
        if before.nodes > len(earlier):
            diagram.budget.release(8 * len(earlier))
            earlier = diagram.budget.zeros(before.nodes + before.nodes // 4, np.float64)
        for index in range(before.nodes):
            earlier[index] = 0
        for index in range(diagram.arc_count):
            arc: cython.ulonglong = diagram.arcs[index]
            source, target, joined = diagram.ends(arc)
            flow: cython.double = 0
            for offset in range(joined):
                part: cython.double = before.values[2 * (source + offset)]
                if part:
                    lower: cython.ulonglong = (
                        after.values[2 * (target + offset) + 1] - before.values[2 * (source + offset) + 1]
                    )
                    whole: cython.double = after.values[2 * (target + offset)]
                    part = part / whole * _HALVES[min(lower, 1099)] * shares[target + offset]
                    earlier[source + offset] += part
                    flow += part
            if arc & 15:
                diagram.credit(step, arc >> 4 & 0x3FFFFFFF, flow, heat)
        shares, earlier = earlier, shares
    diagram.spread(heat)
    return True
