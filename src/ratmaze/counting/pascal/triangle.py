"""Counting routes that only approach the goal, such as right and down: Pascal's triangle with holes.

The cells of an antidiagonal do not depend on each other, so each is one vector addition. Numbers are as in
`limbs.py`, and one *plane* holds the same limb of every cell. A plane runs through a *band* of diagonals on its own,
while it is in the cache; carries move up only between bands. Cost: cells times limbs.

    1 1 1 1      Each open cell is the sum of those above it and to its left, which both lie on the antidiagonal
    1 # 1 2      before: 1, then 1 1, then 1 # 1, and so on to the goal's 4.
    1 1 2 4
"""

from __future__ import annotations

from functools import partial

import cython
import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.counting.limbs import LIMB_BITS, from_limbs
from ratmaze.counting.pascal.span import Side, Span
from ratmaze.kernel import opposite
from ratmaze.puzzle import Puzzle

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, Uint64s
else:
    from ratmaze.kernel import FixedBytes, Uint64s

_BITS = cython.declare(cython.int, LIMB_BITS)


def count(puzzle: Puzzle, span: Span, mod: int | None, budget: Budget) -> int:
    """The number of routes in a span, perhaps reduced by `mod`."""
    short, long = sorted([span.down, span.across])
    entry = 0 if span.diagonal < 0 else 1 << opposite(span.diagonal)
    used = budget.used
    total = _Triangle(puzzle, short, long, entry, mod if mod and mod < 2**62 else 0, budget).count()
    budget.used = used
    return total


def _share_done(done: int, short: int, long: int, exact: bool) -> float:
    """The share of the time that so many diagonals take. Each costs its cells times their limbs, which may grow."""
    diagonals = np.linspace(0, short + long, 256)
    costs = (np.minimum(diagonals, diagonals[::-1]).clip(max=short) + 1) * (diagonals if exact else 1)
    return float(costs[diagonals < done].sum() / costs.sum())


@cython.final
@cython.cclass
class _Triangle:
    """A position on a diagonal is the moves left along the maze's short side, so the goal is at position 0.

    With diagonal moves a plane has a second half, for the diagonal before.
    """

    budget: Budget
    cells: FixedBytes
    exits: FixedBytes
    entry: cython.int  # the bit of `exits` for the way back along a diagonal move, or 0 without them
    start: cython.Py_ssize_t
    short: cython.Py_ssize_t  # moves to make along each side,
    long: cython.Py_ssize_t
    short_move: cython.Py_ssize_t  # and what each adds to an address
    long_move: cython.Py_ssize_t
    mod: cython.ulonglong
    band: cython.Py_ssize_t  # the diagonals that the spare bits are good for
    half: cython.Py_ssize_t
    width: cython.Py_ssize_t  # of a plane
    limbs: cython.Py_ssize_t
    planes: Uint64s
    masks: Uint64s  # for each diagonal of a band, all ones where a cell is open; then, where a diagonal move enters it
    carries: Uint64s

    def __init__(self, puzzle: Puzzle, short: Side, long: Side, entry: int, mod: int, budget: Budget) -> None:
        self.budget = budget
        self.cells = puzzle.board.cells.data
        self.exits = budget.exits(puzzle) if entry else self.cells
        self.entry = entry
        self.start = puzzle.start
        self.short, self.short_move = short.moves, short.offset
        self.long, self.long_move = long.moves, long.offset
        self.mod = mod
        self.band = (64 - max(_BITS, mod.bit_length())) // (2 if entry else 1)
        self.half = self.short + 2
        self.width = self.half * (2 if entry else 1)
        self.limbs = 1
        self.planes = budget.zeros(2 * self.width, np.ulonglong)
        self.masks = budget.zeros(self.band * self.width, np.ulonglong)
        self.carries = budget.zeros(self.width, np.ulonglong)

    def count(self) -> int:
        last: cython.Py_ssize_t = self.short + self.long
        low: cython.Py_ssize_t = self.short  # the positions outside these two hold 0
        high: cython.Py_ssize_t = self.short
        self.planes[low] = 1
        done: cython.Py_ssize_t = 0
        work: cython.Py_ssize_t = 0
        while done < last:
            band: cython.Py_ssize_t = min(self.band, last - done)
            low = max(low - band, 0)
            self._find_masks(done, band, low, high)
            limb: cython.Py_ssize_t
            for limb in range(self.limbs):
                self._sweep(limb * self.width, band, low, high)
            self._carry(low, high + 1)
            while low <= high and self._is_zero(low):
                low += 1
            while low <= high and self._is_zero(high):
                high -= 1
            if low > high:
                return 0
            done += band
            work += (high - low + 8) * (self.limbs + 4)
            if work > (1 << 20):
                work = 0
                self.budget.report_share(partial(_share_done, done, self.short, self.long, not self.mod))
        return from_limbs(self.planes[: self.limbs * self.width : self.width])

    @cython.cfunc
    @cython.exceptval(check=False)
    def _find_masks(
        self, done: cython.Py_ssize_t, band: cython.Py_ssize_t, low: cython.Py_ssize_t, high: cython.Py_ssize_t
    ) -> cython.int:
        ones: cython.ulonglong = 0xFFFFFFFFFFFFFFFF
        width: cython.Py_ssize_t = self.width
        half: cython.Py_ssize_t = self.half
        long_move: cython.Py_ssize_t = self.long_move
        position: cython.Py_ssize_t
        line: cython.Py_ssize_t
        for position in range(low, high + 1):
            along: cython.Py_ssize_t = done + 1 - (self.short - position)  # the long side, on the band's first diagonal
            address: cython.Py_ssize_t = self.start + (self.short - position) * self.short_move + along * long_move
            first: cython.Py_ssize_t = max(0, -along)
            end: cython.Py_ssize_t = min(band, self.long - along + 1)
            if end - first < band:
                for line in range(band):
                    self.masks[line * width + position] = 0
            for line in range(first, end):
                self.masks[line * width + position] = ones * self.cells[address + line * long_move]
            if self.entry:
                for line in range(first, end):
                    enters: cython.ulonglong = (self.exits[address + line * long_move] & self.entry) != 0
                    self.masks[line * width + half + position] = ones * enters
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _sweep(
        self, plane: cython.Py_ssize_t, band: cython.Py_ssize_t, low: cython.Py_ssize_t, high: cython.Py_ssize_t
    ) -> cython.int:
        values: Uint64s = self.planes
        masks: Uint64s = self.masks
        half: cython.Py_ssize_t = self.half if self.entry else 0
        # High limbs are 0 toward both ends of a diagonal.
        first: cython.Py_ssize_t = low
        while first <= high and not values[plane + first] | values[plane + half + first]:
            first += 1
        while first <= high and not values[plane + high] | values[plane + half + high]:
            high -= 1
        line: cython.Py_ssize_t
        position: cython.Py_ssize_t
        for line in range(band):
            first = max(first - 1, low)
            mask: cython.Py_ssize_t = line * self.width - plane
            if half:
                for position in range(plane + first, plane + high + 1):
                    straight: cython.ulonglong = values[position]
                    slanted: cython.ulonglong = values[position + half + 1] & masks[mask + half + position]
                    values[position] = (straight + values[position + 1] + slanted) & masks[mask + position]
                    values[position + half] = straight
            else:
                for position in range(plane + first, plane + high + 1):
                    values[position] = (values[position] + values[position + 1]) & masks[mask + position]
        return 0

    @cython.cfunc
    def _carry(self, low: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.int:
        if (self.limbs + 1) * self.width > len(self.planes):
            longer: Uint64s = self.budget.zeros(2 * len(self.planes), np.ulonglong)
            longer[: len(self.planes)] = self.planes
            self.budget.release(8 * len(self.planes))
            self.planes = longer
        values: Uint64s = self.planes
        carries: Uint64s = self.carries
        bits: cython.int = _BITS
        keep: cython.ulonglong = (cython.cast(cython.ulonglong, 1) << bits) - 1
        top: cython.ulonglong = 0
        side: cython.Py_ssize_t
        limb: cython.Py_ssize_t
        position: cython.Py_ssize_t
        for side in range(2 if self.entry else 1):
            if self.mod:
                for position in range(side * self.half + low, side * self.half + end):
                    values[position] %= self.mod
                continue
            for limb in range(self.limbs + 1):  # the plane past the last is 0, so it leaves the carries 0 too
                plane: cython.Py_ssize_t = limb * self.width + side * self.half
                for position in range(low, end):
                    total: cython.ulonglong = values[plane + position] + carries[position]
                    values[plane + position] = total & keep
                    carries[position] = total >> bits
            for position in range(low, end):
                top |= values[self.limbs * self.width + side * self.half + position]
        self.limbs += top != 0
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _is_zero(self, position: cython.Py_ssize_t) -> cython.bint:
        bits: cython.ulonglong = 0
        index: cython.Py_ssize_t
        for index in range(self.limbs * (2 if self.entry else 1)):
            bits |= self.planes[index * self.half + position]
        return bits == 0
