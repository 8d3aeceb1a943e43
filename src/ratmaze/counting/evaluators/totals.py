"""Counting a diagram's routes: one pass forward, in exact numbers or under a modulus.

An exact number is a few words side by side, as in `limbs.py`. A level's numbers are carried only when some word is
nearly full, and all gain a limb only if that does not make room.
"""

from __future__ import annotations

from functools import partial
from typing import Any

import cython

from ratmaze.counting.diagram.forecast import Forecast
from ratmaze.counting.diagram.sweep import Sweep
from ratmaze.counting.limbs import LIMB_BITS, from_limbs
from ratmaze.kernel import breathe

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.arcs import source_of, target_of
    from cython.cimports.ratmaze.counting.diagram.evaluator import Evaluator
    from cython.cimports.ratmaze.counting.diagram.layer import Layer, widen
    from cython.cimports.ratmaze.counting.diagram.slab import Slab
    from cython.cimports.ratmaze.counting.diagram.spec import Spec
    from cython.cimports.ratmaze.kernel import Uint64s
else:
    from ratmaze.counting.diagram.arcs import source_of, target_of
    from ratmaze.counting.diagram.evaluator import Evaluator
    from ratmaze.counting.diagram.layer import Layer, widen
    from ratmaze.counting.diagram.slab import Slab
    from ratmaze.counting.diagram.spec import Spec
    from ratmaze.kernel import Uint64s

_BITS = cython.declare(cython.int, LIMB_BITS)
_BREATH = cython.declare(cython.Py_ssize_t, 1 << 24)  # words


def product(factors: list[int], mod: int | None) -> int:
    """In pairs, since many multiplications into one long number take quadratic time."""
    while len(factors) > 1:
        odd = factors[len(factors) & ~1 :]
        factors = [first * second for first, second in zip(factors[::2], factors[1::2], strict=False)] + odd
        if mod:
            factors = [factor % mod for factor in factors]
    return factors[0] % mod if mod else factors[0]


def by_length(spec: Spec, mod: int | None) -> dict[int, int]:
    """The number of routes of each length; all under 0 if the spec does not track lengths."""
    if not spec.steps:
        return {0: 1}
    word_mod = mod if mod and mod < 2**63 else 0
    factors = [1]
    with Sweep(spec, partial(_Totals, mod=word_mod)) as sweep:
        forecast = Forecast(sweep, numbers_grow=not word_mod)
        layer: Layer = sweep.origin()
        spare: Layer = sweep.blank()
        while layer.size and layer.step < spec.steps:
            if layer.nodes == 1 and layer.step:  # every route passes this node, so its number is a factor of the rest
                factors.append(_number(layer, 0))
                layer.words = layer.numbers[0] = 1
            sweep.advance(layer, spare)
            layer, spare = spare, layer
            forecast.report(layer)
        spare.close()
    factor = product(factors, mod)
    spec.budget.take(layer.nodes * (160 + 7 * layer.words + factor.bit_length() // 7))
    numbers = {layer.shortest() + node * spec.gap: _number(layer, node) * factor for node in range(layer.nodes)}
    layer.close()
    return {length: number for length, number in numbers.items() if number}


@cython.cfunc
def _number(layer: Layer, node: cython.Py_ssize_t) -> Any:
    return from_limbs(layer.numbers[node * layer.words : (node + 1) * layer.words])


@cython.final
@cython.cclass
class _Totals(Evaluator):
    """It keeps only two levels, which take turns in the two halves of `numbers`."""

    mod: cython.ulonglong
    half: cython.Py_ssize_t  # in numbers
    work: cython.Py_ssize_t  # since Ctrl-C was last let in

    def __init__(self, spec: Spec, mod: int) -> None:
        Evaluator.__init__(self, spec)
        self.keeps_all = False
        self.mod = mod
        self.work = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def evaluate(self, layer: Layer) -> cython.int:
        level: cython.Py_ssize_t
        self.half = 0
        for level in range(self.slab.depth + 1):
            self.half = max(self.half, self.slab.width(level))
        self.gather(layer, 2 * self.half)
        for level in range(1, self.slab.depth + 1):
            self.add_level(level)
        self.last = (self.slab.depth & 1) * self.half
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add_level(self, level: cython.Py_ssize_t) -> cython.int:
        first: cython.Py_ssize_t = (level & 1) * self.half
        width: cython.Py_ssize_t = self.slab.width(level)
        word: cython.Py_ssize_t
        for word in range(first * self.words, (first + width) * self.words):
            self.numbers[word] = 0
        # What turns a node of the level before, and one of this level, into its place among the numbers.
        back: cython.Py_ssize_t = self.half - first - self.slab.first_node(level - 1)
        here: cython.Py_ssize_t = first - self.slab.first_node(level)
        arc: cython.Py_ssize_t = self.slab.first_arc(level)
        end: cython.Py_ssize_t = self.slab.first_arc(level + 1)
        if self.mod:
            _add_under(self.slab, self.numbers, arc, end, back, here, self.mod)
            return 0
        while arc < end:
            arc = _add(self.slab, self.numbers, arc, end, back, here, self.words)
            if arc < 0:
                arc = -arc
                self._carry_both(level)
        self.work += width * self.words
        if self.work > _BREATH:
            self.work = 0
            with cython.gil:
                breathe()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _carry_both(self, level: cython.Py_ssize_t) -> cython.int:
        """Make room in each word of a level and of the one before, with one more limb if need be."""
        first: cython.Py_ssize_t = self.slab.width(level - (level & 1))
        second: cython.Py_ssize_t = self.slab.width(level - 1 + (level & 1))
        words: cython.Py_ssize_t = self.words
        if not (_carry(self.numbers, 0, first, words) | _carry(self.numbers, self.half, second, words)) >> (_BITS + 8):
            return 0
        if 2 * self.half * (words + 1) > len(self.numbers):
            with cython.gil:
                self.numbers = self.account.lengthen(self.numbers, 2 * self.half * (words + 1), 2 * self.half * words)
        widen(self.numbers, 0, self.half + second, words, words + 1)
        self.words += 1
        _carry(self.numbers, 0, first, self.words)
        _carry(self.numbers, self.half, second, self.words)
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(
    slab: Slab,
    numbers: Uint64s,
    first: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    back: cython.Py_ssize_t,
    here: cython.Py_ssize_t,
    words: cython.Py_ssize_t,
) -> cython.Py_ssize_t:
    """Add along the arcs from `first` to `end`. Returns the next arc, negated if it is time to carry."""
    arc: cython.Py_ssize_t
    word: cython.Py_ssize_t
    total: cython.ulonglong
    for arc in range(first, end):
        source: cython.Py_ssize_t = (source_of(slab.runs[arc]) + back) * words
        target: cython.Py_ssize_t = (target_of(slab.runs[arc]) + here) * words
        bits: cython.ulonglong = 0
        if slab.gap or words > 4:
            for word in range(words * slab.joined[arc] if slab.gap else words):
                total = numbers[target + word] + numbers[source + word]
                numbers[target + word] = total
                bits |= total
        else:  # the same, but the compiler unrolls it, where it would spend longer setting up vectors
            for word in range(4):
                if word < words:
                    total = numbers[target + word] + numbers[source + word]
                    numbers[target + word] = total
                    bits |= total
        if bits >> 62:
            return -(arc + 1)
    return end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_under(
    slab: Slab,
    numbers: Uint64s,
    first: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    back: cython.Py_ssize_t,
    here: cython.Py_ssize_t,
    mod: cython.ulonglong,
) -> cython.int:
    arc: cython.Py_ssize_t
    offset: cython.Py_ssize_t
    for arc in range(first, end):
        source: cython.Py_ssize_t = source_of(slab.runs[arc]) + back
        target: cython.Py_ssize_t = target_of(slab.runs[arc]) + here
        for offset in range(slab.joined[arc] if slab.gap else 1):
            total: cython.ulonglong = numbers[target + offset] + numbers[source + offset]
            numbers[target + offset] = total - mod * (total >= mod)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _carry(
    numbers: Uint64s, first: cython.Py_ssize_t, count: cython.Py_ssize_t, words: cython.Py_ssize_t
) -> cython.ulonglong:
    """Bring every limb but the last down to size. Returns the bits that are set in any last limb."""
    keep: cython.ulonglong = (cython.cast(cython.ulonglong, 1) << _BITS) - 1
    tops: cython.ulonglong = 0
    number: cython.Py_ssize_t
    word: cython.Py_ssize_t
    for number in range(first, first + count):
        last: cython.Py_ssize_t = (number + 1) * words - 1
        carry: cython.ulonglong = 0
        for word in range(number * words, last):
            limb: cython.ulonglong = numbers[word]
            numbers[word] = (limb & keep) + carry
            carry = limb >> _BITS
        numbers[last] += carry
        tops |= numbers[last]
    return tops
