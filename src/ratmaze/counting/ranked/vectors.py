"""The numbers of a ranked sweep, and the running of a program over them, tile by tile and on every thread.

A number is a few *limbs* of 48 bits, each in a word of 64, the lowest first. The 16 bits to spare let a whole program
add limbs with no thought of carries. They are carried once, when the next program loads them:

    stored    [2**48 + 5,  7]      loaded    [5,  8]
    stored    [5,  2**48 + 7]      loaded    [5,  7,  1]    the top limb *spilled*, so every number gains a limb

So a sweep begins with one limb, and takes more only as it needs them. Under a modulus the limbs stop at a limit, and a
spill is multiplied by the remainder of its weight and added back. That needs no division, and keeps each number's
remainder right, so only the very last number is reduced.

A vector that nothing was added to is *absent*: it is neither stored nor added to others. Many are, under `every_cell`.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.counting.crew import Crew
from ratmaze.counting.ranked.pairings import Tables, family_sizes
from ratmaze.counting.ranked.programs import Program

if cython.compiled:
    from cython.cimports.ratmaze.counting.ranked.programs import (
        ACTION,
        ADD,
        FRESH,
        INSIDE,
        INSTRUCTION,
        LOAD,
        OUTSIDE,
        SOURCE,
        STORE,
        STRANDS,
        TARGET,
        bit_count,
    )
    from cython.cimports.ratmaze.kernel import Bytes, Ints, Longs, Uint64s
else:
    from ratmaze.counting.ranked.programs import (
        ACTION,
        ADD,
        FRESH,
        INSIDE,
        INSTRUCTION,
        LOAD,
        OUTSIDE,
        SOURCE,
        STORE,
        STRANDS,
        TARGET,
        bit_count,
    )
    from ratmaze.kernel import Bytes, Ints, Longs, Uint64s

LIMB_BITS = 48
_BITS = cython.declare(cython.int, LIMB_BITS)
_SPILL_BITS = 17  # a spill times a remainder this much shorter than the limbs leaves the top one almost in range
TASK_WORDS = 1 << 20  # the most that one task stores, for the sake of Ctrl-C
SHARED_WORDS = 1 << 15  # a program that stores fewer is not worth waking a thread for
_TASKS_PER_THREAD = 8  # so that the threads finish together
_SIZES = cython.declare(Longs, family_sizes().data)
_LINE_WORDS = cython.declare(cython.Py_ssize_t, 8)  # in a line of the cache
_ABSENT = cython.declare(cython.Py_ssize_t, -1)


def limbs_under(modulus: int) -> int:
    """The fewest limbs that can keep a number under this modulus."""
    limbs = max(1, modulus.bit_length() // LIMB_BITS)
    while pow(2, LIMB_BITS * limbs, modulus).bit_length() > LIMB_BITS * limbs - _SPILL_BITS:
        limbs += 1
    return limbs


@cython.final
@cython.cclass
class Vectors:
    """A vector for each configuration of the ring. A program reads the old ones and writes the new."""

    budget: Any
    crew: Any
    modulus: Any
    most_limbs: cython.Py_ssize_t
    spans: Longs
    sources: Ints
    targets: Ints

    old: Uint64s
    new: Uint64s
    old_starts: Longs  # by configuration, where its vector is, counted in numbers
    new_starts: Longs
    old_limbs: cython.Py_ssize_t
    limbs: cython.Py_ssize_t
    spilled: cython.bint  # whether some top limb of the old vectors is out of range
    weight: Uint64s  # the limbs of what a spill of 1 is worth

    instructions: Ints  # this and the next four are the program's
    bounds: Ints
    families: Ints
    tiles: Longs
    tile_size: cython.Py_ssize_t
    places: Longs  # by a tile's strands and then by register, where it is in the scratch
    tile_starts: Longs  # by tile, where its new vectors go
    tasks: cython.Py_ssize_t
    tops: cython.ulonglong  # the bits of all the top limbs that were stored
    scratches: list[Any]  # for each idle thread, the room for its registers
    scratch_words: cython.Py_ssize_t

    def __init__(self, words: int, configurations: int, tables: Tables, budget: Budget, crew: Crew) -> None:
        """The vectors will never have more than so many words in all, or be more than so many."""
        self.budget, self.crew = budget, crew
        self.spans, self.sources, self.targets = tables.spans.ravel().data, tables.sources, tables.targets
        self.old, self.new = budget.zeros(words, np.ulonglong), budget.zeros(words, np.ulonglong)
        self.old_starts = budget.zeros(configurations, np.longlong)
        self.new_starts = budget.zeros(configurations, np.longlong)
        self.scratches, self.scratch_words = [], 0

    def begin(self, modulus: int) -> None:
        """Start a sweep, with one way to have an empty ring."""
        self.modulus, self.most_limbs = modulus, limbs_under(modulus)
        self.old[0], self.old_starts[0], self.old_limbs, self.spilled = 1, 0, 1, False

    def remainder(self) -> int:
        """The one number that is left when the ring is empty again."""
        limbs = np.asarray(self.old)[: self.old_limbs].tolist() if self.old_starts[0] != _ABSENT else []
        return sum([limb << (LIMB_BITS * place) for place, limb in enumerate(limbs)]) % self.modulus

    def run(self, program: Program) -> None:
        self.instructions, self.bounds, self.families = program.listing()
        self.tiles, self.tile_size = program.tiles(), program.tile_size
        self.limbs = min(self.old_limbs + self.spilled, self.most_limbs)
        if self.spilled:
            self.weight = _limbs_of(pow(2, LIMB_BITS * self.old_limbs, self.modulus), self.limbs)
        held: cython.Py_ssize_t = self._place_registers()
        words: cython.Py_ssize_t = self._place_tiles() * self.limbs
        self._find_scratch(held, self.budget.threads if words >= SHARED_WORDS else 1)
        self.tasks = words // TASK_WORDS + (_TASKS_PER_THREAD * self.crew.threads if self.crew.threads > 1 else 1)
        self.tops = 0
        self.crew.run(self.work, self.tasks)
        self.old, self.new, self.old_starts, self.new_starts = self.new, self.old, self.new_starts, self.old_starts
        self.old_limbs, self.spilled = self.limbs, _high(self.tops) != 0

    @cython.cfunc
    def _place_registers(self) -> cython.Py_ssize_t:
        """Returns the most words that any tile holds in them."""
        registers: cython.Py_ssize_t = len(self.families)
        most: cython.Py_ssize_t = 0
        held: cython.Py_ssize_t = 0
        tile: cython.Py_ssize_t
        strands: cython.Py_ssize_t
        register: cython.Py_ssize_t
        for tile in range(len(self.tiles) // 2):
            most = max(most, bit_count(self.tiles[2 * tile]))
        self.places = np.empty((most + 1) * registers, np.longlong).data
        for strands in range(most + 1):
            place: cython.Py_ssize_t = 0
            for register in range(registers):
                self.places[strands * registers + register] = place
                place += self._size(register, strands) * self.limbs
            held = max(held, place)
        return held

    @cython.cfunc
    def _place_tiles(self) -> cython.Py_ssize_t:
        """Returns how many numbers they store in all."""
        stored: Longs = np.zeros(STRANDS, np.longlong).data  # by a tile's strands
        self.tile_starts = np.zeros(len(self.tiles) // 2 + 1, np.longlong).data
        tile: cython.Py_ssize_t
        for tile in range(len(self.tiles) // 2):
            strands: cython.Py_ssize_t = bit_count(self.tiles[2 * tile])
            if not stored[strands]:
                stored[strands] = self._stored(strands)
            self.tile_starts[tile + 1] = self.tile_starts[tile] + stored[strands]
        return self.tile_starts[len(self.tiles) // 2]

    @cython.cfunc
    def _stored(self, strands: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """The numbers that a tile with so many strands outside the window stores, as the last thing that it does."""
        total: cython.Py_ssize_t = 0
        at: cython.Py_ssize_t = self.bounds[2 * (strands & 1) + 1] - INSTRUCTION
        while at >= self.bounds[2 * (strands & 1)] and self.instructions[at + ACTION] == STORE:
            total += self._size(self.instructions[at + SOURCE], strands)
            at -= INSTRUCTION
        return total

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _size(self, register: cython.Py_ssize_t, strands: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """The numbers in a register, for a tile with so many strands outside the window."""
        return _SIZES[self.families[register] + strands]

    @cython.cfunc
    def _find_scratch(self, words: cython.Py_ssize_t, threads: cython.Py_ssize_t) -> cython.int:
        """Have room for the registers of one thread, and of as many more as the budget allows."""
        if words > self.scratch_words:
            self.budget.release(8 * self.scratch_words * len(self.scratches))
            self.scratches, self.scratch_words = [], words + min(words // 2, self.budget.free // 64)
        while len(self.scratches) < threads and (not self.scratches or 8 * self.scratch_words <= self.budget.free):
            self.scratches.append(self.budget.zeros(self.scratch_words, np.ulonglong))
        self.crew.threads = min(threads, len(self.scratches))
        return 0

    def work(self, task: cython.Py_ssize_t) -> None:
        """Run the program on one task's share of the tiles."""
        scratch = self.scratches.pop()
        words: Uint64s = scratch
        present: Bytes = np.zeros(len(self.families), np.uint8).data
        tops: cython.ulonglong = 0
        tile: cython.Py_ssize_t
        with cython.nogil:
            for tile in range(self._first_tile(task), self._first_tile(task + 1)):
                words[0] = self._prefetch(tile)
                tops |= self._run_tile(tile, words, present)
        self.tops |= tops
        self.scratches.append(scratch)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _first_tile(self, task: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Each task stores about as much as any other."""
        low: cython.Py_ssize_t = 0
        high: cython.Py_ssize_t = len(self.tile_starts) - 1
        start: cython.Py_ssize_t = (self.tile_starts[high] + 1) * task // self.tasks
        while low < high:
            middle: cython.Py_ssize_t = (low + high) // 2
            low, high = (middle + 1, high) if self.tile_starts[middle] < start else (low, middle)
        return low

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _prefetch(self, tile: cython.Py_ssize_t) -> cython.ulonglong:
        """Read a word of each cache line that a tile will load, so that memory fetches many at once.

        The result means nothing, but must be kept, or the compiler would drop the reading.
        """
        strands: cython.Py_ssize_t = bit_count(self.tiles[2 * tile])
        seen: cython.ulonglong = 0
        at: cython.Py_ssize_t = self.bounds[2 * (strands & 1)]
        while at < self.bounds[2 * (strands & 1) + 1] and self.instructions[at + ACTION] == LOAD:
            start: cython.Py_ssize_t = self.old_starts[self.tiles[2 * tile + 1] + self.instructions[at + SOURCE]]
            end: cython.Py_ssize_t = start + self._size(self.instructions[at + TARGET], strands)
            index: cython.Py_ssize_t = start * self.old_limbs
            while start != _ABSENT and index < end * self.old_limbs:
                seen |= self.old[index]
                index += _LINE_WORDS
            at += INSTRUCTION
        return seen

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _run_tile(self, tile: cython.Py_ssize_t, words: Uint64s, present: Bytes) -> cython.ulonglong:
        """Returns the bits of the top limbs that it stored."""
        mask: cython.longlong = self.tiles[2 * tile]
        strands: cython.Py_ssize_t = bit_count(mask)
        places: cython.Py_ssize_t = strands * len(self.families)
        start: cython.Py_ssize_t = self.tile_starts[tile]
        tops: cython.ulonglong = 0
        at: cython.Py_ssize_t
        for at in range(tile * self.tile_size, (tile + 1) * self.tile_size):
            self.new_starts[at] = _ABSENT
        at = self.bounds[2 * (strands & 1)] - INSTRUCTION
        while (at := at + INSTRUCTION) < self.bounds[2 * (strands & 1) + 1]:
            action: cython.Py_ssize_t = self.instructions[at + ACTION]
            source: cython.Py_ssize_t = self.instructions[at + SOURCE]
            target: cython.Py_ssize_t = self.instructions[at + TARGET]
            size: cython.Py_ssize_t = self._size(source if action == STORE else target, strands)
            if action == LOAD:
                source = self.old_starts[self.tiles[2 * tile + 1] + source]
                present[target] = source != _ABSENT
                if source != _ABSENT:
                    self._load(source * self.old_limbs, size, words, self.places[places + target])
                continue
            if action == STORE:
                if present[source]:
                    self.new_starts[tile * self.tile_size + target] = start
                    tops |= _copy(words, self.places[places + source], self.new, start * self.limbs, size, self.limbs)
                    start += size
                continue
            empty: cython.bint = self.instructions[at + FRESH] != 0 or not present[target]
            present[target] = present[source] or not empty
            if not present[source]:
                continue
            if empty:
                _clear(words, self.places[places + target], size * self.limbs)
            if action == ADD:
                _add(words, self.places[places + source], self.places[places + target], size * self.limbs)
            else:
                table: cython.Py_ssize_t = (3 * action * STRANDS + self.families[source] + strands) * STRANDS
                table += self.instructions[at + INSIDE] + bit_count(mask & self.instructions[at + OUTSIDE])
                self._scatter(words, self.places[places + source], self.places[places + target], table)
        return tops

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _load(
        self, source: cython.Py_ssize_t, size: cython.Py_ssize_t, words: Uint64s, target: cython.Py_ssize_t
    ) -> cython.int:
        if self.spilled:
            return _carry_spills(self.old, source, self.old_limbs, words, target, self.limbs, size, self.weight)
        return _carry(self.old, source, words, target, size * self.limbs)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _scatter(
        self, words: Uint64s, source: cython.Py_ssize_t, target: cython.Py_ssize_t, table: cython.Py_ssize_t
    ) -> cython.int:
        """The compiler makes a quick loop of each case, as it knows the limbs."""
        first: cython.Py_ssize_t = self.spans[2 * table]
        end: cython.Py_ssize_t = self.spans[2 * table + 1]
        if self.limbs == 1:
            return _add_by_ranks(words, source, target, self.sources, self.targets, first, end, 1)
        if self.limbs == 2:
            return _add_by_ranks(words, source, target, self.sources, self.targets, first, end, 2)
        if self.limbs == 3:
            return _add_by_ranks(words, source, target, self.sources, self.targets, first, end, 3)
        if self.limbs == 4:
            return _add_by_ranks(words, source, target, self.sources, self.targets, first, end, 4)
        return _add_by_ranks(words, source, target, self.sources, self.targets, first, end, self.limbs)


def _limbs_of(number: int, limbs: int) -> Any:
    return np.array([(number >> (LIMB_BITS * place)) % (1 << LIMB_BITS) for place in range(limbs)], np.ulonglong).data


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _low(limb: cython.ulonglong) -> cython.ulonglong:
    return limb ^ ((limb >> _BITS) << _BITS)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _high(limb: cython.ulonglong) -> cython.ulonglong:
    return limb >> _BITS


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _carry(
    old: Uint64s, source: cython.Py_ssize_t, words: Uint64s, target: cython.Py_ssize_t, length: cython.Py_ssize_t
) -> cython.int:
    """No top limb has anything to carry, so a vector can be treated as one long number."""
    words[target] = _low(old[source])
    index: cython.Py_ssize_t
    for index in range(1, length):
        words[target + index] = _low(old[source + index]) + _high(old[source + index - 1])
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _carry_spills(
    old: Uint64s,
    source: cython.Py_ssize_t,
    old_limbs: cython.Py_ssize_t,
    words: Uint64s,
    target: cython.Py_ssize_t,
    limbs: cython.Py_ssize_t,
    size: cython.Py_ssize_t,
    weight: Uint64s,
) -> cython.int:
    index: cython.Py_ssize_t
    _: cython.Py_ssize_t
    for _ in range(size):
        spill: cython.ulonglong = _high(old[source + old_limbs - 1])
        carry: cython.ulonglong = 0
        for index in range(limbs - 1):
            total: cython.ulonglong = _low(old[source + index]) + spill * weight[index] + carry
            words[target + index] = _low(total)
            carry = _high(total) + (_high(old[source + index]) if index + 1 < old_limbs else 0)
        top: cython.ulonglong = _low(old[source + limbs - 1]) if limbs == old_limbs else 0
        words[target + limbs - 1] = top + spill * weight[limbs - 1] + carry
        source += old_limbs
        target += limbs
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy(
    words: Uint64s,
    source: cython.Py_ssize_t,
    new: Uint64s,
    target: cython.Py_ssize_t,
    size: cython.Py_ssize_t,
    limbs: cython.Py_ssize_t,
) -> cython.ulonglong:
    """Returns the bits of the top limbs."""
    tops: cython.ulonglong = 0
    index: cython.Py_ssize_t
    for index in range(size * limbs):
        new[target + index] = words[source + index]
    for index in range(size):
        tops |= words[source + index * limbs + limbs - 1]
    return tops


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _clear(words: Uint64s, target: cython.Py_ssize_t, length: cython.Py_ssize_t) -> cython.int:
    index: cython.Py_ssize_t
    for index in range(length):
        words[target + index] = 0
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(words: Uint64s, source: cython.Py_ssize_t, target: cython.Py_ssize_t, length: cython.Py_ssize_t) -> cython.int:
    index: cython.Py_ssize_t
    for index in range(length):
        words[target + index] += words[source + index]
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_by_ranks(
    words: Uint64s,
    source: cython.Py_ssize_t,
    target: cython.Py_ssize_t,
    sources: Ints,
    targets: Ints,
    first: cython.Py_ssize_t,
    end: cython.Py_ssize_t,
    limbs: cython.Py_ssize_t,
) -> cython.int:
    index: cython.Py_ssize_t
    limb: cython.Py_ssize_t
    for index in range(first, end):
        origin: cython.Py_ssize_t = source + sources[index] * limbs
        sum_at: cython.Py_ssize_t = target + targets[index] * limbs
        for limb in range(limbs):
            words[sum_at + limb] += words[origin + limb]
    return 0
