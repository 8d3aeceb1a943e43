"""Floats with no limit to their range, and an exactly fair draw by them. Heat and samples use no other numbers.

A *vast* number is a float, which is 0 or at least 1, times 2 ** 256 to the power of its *level*. So none overflows, and
none is lost for lying beside a far larger one. Nothing is subtracted, so each sum adds only a rounding to the relative
error.

For a draw, each sum is multiplied by `GROWTH`, so that it is never less than the true sum of its terms. Say the terms
are 3 and 5, and their sum came out as 8.1. A random point below 8.1 picks the first if it is below 3, the second if it
is below 8, and otherwise neither: that rat is *lost*, and is drawn again from the beginning. A term's chance is then
exactly its ratio to the sum. Along any route those ratios multiply to the same number, so all are equally likely.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Floats, Longs, Shorts
else:
    from ratmaze.kernel import Floats, Longs, Shorts

BASE = 2.0**256
GROWTH = 1 + 2**-50  # more than three roundings can take away
FIRST_BITS = 16  # of a random point, which nearly always decide
_FALLS = cython.declare(Floats, np.ldexp(1.0, -256 * np.arange(6, dtype=np.intc)).data)  # by levels; the last is 0


def lowered(value: cython.double, levels: cython.longlong) -> cython.double:
    """A number's float at so many levels above its own. They may be negative only if it is 0."""
    return value * _FALLS[max(0, min(levels, 5))]


def exact(value: cython.double, level: cython.longlong) -> Any:
    """A number times 2 ** 52, which is whole."""
    return int(value * 2.0**52) << (256 * level)


class Lottery:
    """Put the terms in `values` and `levels`, and `draw` one."""

    def __init__(self, random: Any, batch: int) -> None:
        """It takes from `random` enough for `batch` draws at a time."""
        self.random, self.batch = random, batch
        self.bits = FIRST_BITS
        self.unused = 0  # of the random numbers in `noise`
        self.values: Floats = np.zeros(8).data
        self.levels: Longs = np.zeros(8, np.longlong).data

    def widen(self, count: cython.Py_ssize_t) -> cython.int:
        """Make room for so many terms."""
        if count > len(self.values):
            self.values = np.zeros(2 * count).data
            self.levels = np.zeros(2 * count, np.longlong).data
        return 0

    def draw(self, count: cython.Py_ssize_t, value: cython.double, level: cython.longlong) -> cython.Py_ssize_t:
        """One of the first `count` terms, whose sum is given; or -1 if the rat is lost."""
        bits: cython.int = self.bits
        part: cython.longlong = self._bits()  # the point is in this one of 2 ** bits parts of the sum
        if count > 8:  # many terms have many borders for the point to come near
            part = (part << bits) | self._bits()
            bits *= 2
        parts_to_one: cython.double = (cython.cast(cython.longlong, 1) << bits) / value
        doubt: cython.double = 0.001 * (1 + count // 1024)  # in parts: more than the roundings below come to
        covered: cython.double = 0  # in parts, by the terms so far
        term: cython.Py_ssize_t
        for term in range(count):
            covered += lowered(self.values[term], level - self.levels[term]) * parts_to_one
            if covered > part + 1 + doubt:
                return term
            if covered > part - doubt:
                break
        return self._settle(count, exact(value, level), part, bits)

    def _settle(
        self, count: cython.Py_ssize_t, whole: Any, part: cython.longlong, bits: cython.int
    ) -> cython.Py_ssize_t:
        """Place the point within its part, in whole numbers."""
        point = (part * whole + self.random.randrange(whole)) >> bits
        term: cython.Py_ssize_t
        for term in range(count):
            point -= exact(self.values[term], self.levels[term])
            if point < 0:
                return term
        return -1

    def _bits(self) -> cython.int:
        if not self.unused:
            self.unused = self.batch
            self.noise: Shorts = np.frombuffer(self.random.randbytes(2 * self.batch), "<u2").astype(np.uint16).data
        self.unused -= 1
        return self.noise[self.unused] >> (16 - self.bits)
