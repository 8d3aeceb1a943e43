"""The numbers of a ranked sweep, and the running of a program over them, tile by tile and on every thread.

Numbers are as in `limbs.py`. The bits to spare let a whole program add limbs with no thought of carries. They are
carried once, when the next program loads them:

    stored    [2**48 + 5,  7]      loaded    [5,  8]
    stored    [5,  2**48 + 7]      loaded    [5,  7,  1]    the top limb *spilled*, so every number gains a limb

So a sweep begins with one limb, and takes more only as it needs them. Under a modulus the limbs stop at a limit, and a
spill is multiplied by the remainder of its weight and added back. That needs no division, and keeps each number's
remainder right, so only the very last number is reduced.

A vector that nothing was added to is *absent*: it is neither stored nor added to others. Many are, under `every_cell`.
"""

from __future__ import annotations

from queue import SimpleQueue
from typing import Any

import cython
import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.counting.limbs import LIMB_BITS, from_limbs, to_limbs
from ratmaze.counting.ranked.pairings import Tables, family_sizes
from ratmaze.counting.ranked.programs import Program
from ratmaze.crew import Crew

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
    from cython.cimports.ratmaze.kernel import Ints, Longs, Uint64s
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
    from ratmaze.kernel import Ints, Longs, Uint64s

# A spill has up to 16 bits. Its weight must be this much shorter than a number, for their product to fit in one.
_SPILL_BITS = 17
MOST_TASK_WORDS = 1 << 20  # that one task stores, for the sake of Ctrl-C
LEAST_TASK_WORDS = 1 << 12  # fewer are not worth waking a thread for
_TASKS_PER_THREAD = 8  # so that the threads finish together
_SIZES = cython.declare(Longs, family_sizes().data)
_LINE_WORDS = cython.declare(cython.Py_ssize_t, 8)  # in a line of the cache
_NO_WORDS = np.zeros(0, np.ulonglong).data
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
    # Each thread has a *scratch* among these: a word for each register, 0 if it is absent, and then their numbers.
    words: Uint64s
    idle: Any  # a queue of where the scratches are that no thread is using

    def __init__(self, words: int, configurations: int, tables: Tables, budget: Budget, crew: Crew) -> None:
        """The vectors will never have more than so many words in all, or be more than so many."""
        self.budget, self.crew = budget, crew
        self.spans, self.sources, self.targets = tables.spans.ravel().data, tables.sources, tables.targets
        self.old, self.new = budget.zeros(words, np.ulonglong), budget.zeros(words, np.ulonglong)
        self.old_starts = budget.zeros(configurations, np.longlong)
        self.new_starts = budget.zeros(configurations, np.longlong)
        self.words = _NO_WORDS

    def begin(self, modulus: int) -> None:
        """Start a sweep, with one way to have an empty ring."""
        self.modulus, self.most_limbs = modulus, limbs_under(modulus)
        self.old[0], self.old_starts[0], self.old_limbs, self.spilled = 1, 0, 1, False

    def remainder(self) -> int:
        """The one number that is left when the ring is empty again."""
        return 0 if self.old_starts[0] == _ABSENT else from_limbs(self.old[: self.old_limbs]) % self.modulus

    def run(self, program: Program) -> None:
        self.instructions, self.bounds, self.families = program.listing()
        self.tiles, self.tile_size = program.tiles(), program.tile_size
        self.limbs = min(self.old_limbs + self.spilled, self.most_limbs)
        if self.spilled:
            self.weight = to_limbs(pow(2, LIMB_BITS * self.old_limbs, self.modulus), self.limbs)
        words: cython.Py_ssize_t = self._place_tiles() * self.limbs
        shares = min(words // LEAST_TASK_WORDS, _TASKS_PER_THREAD * self.crew.threads)
        self.tasks = max(words // MOST_TASK_WORDS + 1, shares)
        self._find_scratches(self._place_registers())
        self.tops = 0
        self.crew.run(self.work, self.tasks)
        self.old, self.new, self.old_starts, self.new_starts = self.new, self.old, self.new_starts, self.old_starts
        self.old_limbs, self.spilled = self.limbs, _high(self.tops) != 0

    @cython.cfunc
    def _place_registers(self) -> cython.Py_ssize_t:
        """Returns the words of a scratch that any tile fits in."""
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
            place: cython.Py_ssize_t = registers
            for register in range(registers):
                self.places[strands * registers + register] = place
                place += self._size(register, strands) * self.limbs
            held = max(held, place)
        return held + _LINE_WORDS  # so that no two threads write to one line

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
    def _find_scratches(self, size: cython.Py_ssize_t) -> cython.int:
        """One of so many words for each thread. Where the budget has room for fewer, threads take turns."""
        count: cython.Py_ssize_t = min(self.crew.threads, self.tasks, (len(self.words) + self.budget.free // 8) // size)
        needed: cython.Py_ssize_t = max(1, count) * size
        if needed > len(self.words):
            self.budget.release(8 * len(self.words))
            self.words = _NO_WORDS  # free the old array first, so that the two are never held together
            self.words = self.budget.zeros(max(needed, min(2 * needed, self.budget.free // 8)), np.ulonglong)
        self.idle = SimpleQueue()
        for scratch in range(0, needed, size):
            self.idle.put(scratch)
        return 0

    def work(self, task: cython.Py_ssize_t) -> None:
        """Run the program on one task's share of the tiles."""
        scratch: cython.Py_ssize_t = self.idle.get()
        tops: cython.ulonglong = 0
        tile: cython.Py_ssize_t
        try:
            with cython.nogil:
                for tile in range(self._first_tile(task), self._first_tile(task + 1)):
                    self.words[scratch] = self._prefetch(tile)
                    tops |= self._run_tile(tile, scratch)
        finally:
            self.idle.put(scratch)
        self.tops |= tops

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
    def _run_tile(self, tile: cython.Py_ssize_t, scratch: cython.Py_ssize_t) -> cython.ulonglong:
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
                self.words[scratch + target] = source != _ABSENT
                if source != _ABSENT:
                    self._load(source * self.old_limbs, scratch + self.places[places + target], size)
            elif not self.words[scratch + source]:  # it is absent
                if self.instructions[at + FRESH]:
                    self.words[scratch + target] = False
            elif action == STORE:
                self.new_starts[tile * self.tile_size + target] = start
                tops |= self._store(scratch + self.places[places + source], start * self.limbs, size)
                start += size
            else:
                origin: cython.Py_ssize_t = scratch + self.places[places + source]
                total: cython.Py_ssize_t = scratch + self.places[places + target]
                if self.instructions[at + FRESH] or not self.words[scratch + target]:
                    self.words[scratch + target] = True
                    self._clear(total, size)
                if action == ADD:
                    self._add(origin, total, size * self.limbs)
                else:
                    self._change(origin, total, self._table(at, mask, strands))
        return tops

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _table(self, at: cython.Py_ssize_t, mask: cython.longlong, strands: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Which of the `spans` an instruction uses in a tile: by its change, its family and its place."""
        family: cython.Py_ssize_t = self.families[self.instructions[at + SOURCE]] + strands
        place: cython.Py_ssize_t = self.instructions[at + INSIDE] + bit_count(mask & self.instructions[at + OUTSIDE])
        return (self.instructions[at + ACTION] * len(_SIZES) + family) * STRANDS + place

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _load(self, source: cython.Py_ssize_t, target: cython.Py_ssize_t, size: cython.Py_ssize_t) -> cython.int:
        """Unless a top limb has something to carry, a vector can be treated as one long number."""
        index: cython.Py_ssize_t
        if self.spilled:
            for index in range(size):
                self._load_spilled(source + index * self.old_limbs, target + index * self.limbs)
            return 0
        self.words[target] = _low(self.old[source])
        for index in range(1, size * self.limbs):
            self.words[target + index] = _low(self.old[source + index]) + _high(self.old[source + index - 1])
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _load_spilled(self, source: cython.Py_ssize_t, target: cython.Py_ssize_t) -> cython.int:
        """Load one number, with what spills from its top limb added back at its weight."""
        last: cython.Py_ssize_t = self.limbs - 1
        spill: cython.ulonglong = _high(self.old[source + self.old_limbs - 1])
        carry: cython.ulonglong = 0
        index: cython.Py_ssize_t
        for index in range(last):
            total: cython.ulonglong = _low(self.old[source + index]) + spill * self.weight[index] + carry
            self.words[target + index] = _low(total)
            carry = _high(total) + (_high(self.old[source + index]) if index + 1 < self.old_limbs else 0)
        top: cython.ulonglong = _low(self.old[source + last]) if last < self.old_limbs else 0
        self.words[target + last] = top + spill * self.weight[last] + carry
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _store(self, source: cython.Py_ssize_t, target: cython.Py_ssize_t, size: cython.Py_ssize_t) -> cython.ulonglong:
        """Returns the bits of the top limbs."""
        tops: cython.ulonglong = 0
        index: cython.Py_ssize_t
        for index in range(size * self.limbs):
            self.new[target + index] = self.words[source + index]
        for index in range(size):
            tops |= self.words[source + index * self.limbs + self.limbs - 1]
        return tops

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _clear(self, target: cython.Py_ssize_t, size: cython.Py_ssize_t) -> cython.int:
        index: cython.Py_ssize_t
        for index in range(size * self.limbs):
            self.words[target + index] = 0
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add(self, source: cython.Py_ssize_t, target: cython.Py_ssize_t, length: cython.Py_ssize_t) -> cython.int:
        index: cython.Py_ssize_t
        for index in range(length):
            self.words[target + index] += self.words[source + index]
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _change(self, source: cython.Py_ssize_t, target: cython.Py_ssize_t, table: cython.Py_ssize_t) -> cython.int:
        """The compiler makes a quicker loop of each case in which it knows the limbs."""
        if self.limbs == 1:
            return self._add_by_ranks(source, target, table, 1)
        if self.limbs == 2:
            return self._add_by_ranks(source, target, table, 2)
        if self.limbs == 3:
            return self._add_by_ranks(source, target, table, 3)
        if self.limbs == 4:
            return self._add_by_ranks(source, target, table, 4)
        return self._add_by_ranks(source, target, table, self.limbs)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _add_by_ranks(
        self, source: cython.Py_ssize_t, target: cython.Py_ssize_t, table: cython.Py_ssize_t, limbs: cython.Py_ssize_t
    ) -> cython.int:
        index: cython.Py_ssize_t
        for index in range(self.spans[2 * table], self.spans[2 * table + 1]):
            self._add(source + self.sources[index] * limbs, target + self.targets[index] * limbs, limbs)
        return 0


# These two spell out LIMB_BITS, which makes quicker code of them.


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _low(limb: cython.ulonglong) -> cython.ulonglong:
    return limb ^ ((limb >> 48) << 48)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _high(limb: cython.ulonglong) -> cython.ulonglong:
    return limb >> 48
