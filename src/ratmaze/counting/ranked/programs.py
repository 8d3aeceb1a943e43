"""Several steps of a sweep, compiled into one program, so that they share one pass over memory.

A *configuration* says what each vertex of the ring wants. It has a *vector* of numbers, one for each pairing of its
strands. A few steps touch only a few vertices, their *window*. So the configurations that agree outside the window
form a *tile* that needs no other, fits in the processor's cache, and runs the same program as every other tile.

A program keeps vectors in *registers*. Here is the one for an edge between two vertices that each have more to come:

    wants   register   if routes pass the edge by    if they use it
    2, 2    a          stays 2, 2                    becomes 1, 1:   OPEN a into d
    2, 1    b          stays 2, 1                    becomes 1, 0:   ADD b into a new register
    1, 2    c          stays 1, 2                    becomes 0, 1:   ADD c into a new register
    1, 1    d          stays 1, 1                    becomes 0, 0:   JOIN d into a new register

A strand that only moves along keeps its pairing, so whole vectors are added. A vector with one future just gets a new
name, and that costs nothing at all: most edges are like that, as they are the last of one of their vertices.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from math import isqrt
from typing import Any

import cython
import numpy as np

from ratmaze.counting.ranked import pairings
from ratmaze.counting.ranked.ring import DONE, UNTOUCHED, Change, Step

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Ints, Longs
else:
    from ratmaze.kernel import Ints, Longs

# What an instruction does. The first four change pairings.
OPEN, JOIN, RELEASE, TURN = pairings.OPEN, pairings.JOIN, pairings.RELEASE, pairings.TURN
ADD, LOAD, STORE = 4, 5, 6
# Its fields. SOURCE and TARGET are registers, except that a LOAD reads, and a STORE writes, the window's part of a
# configuration's number. FRESH is 1 if the target holds nothing yet. The rest place a change among the strands: those
# before it are INSIDE strands of the window, and those of the other vertices in the mask OUTSIDE.
ACTION, SOURCE, TARGET, FRESH, INSIDE, OUTSIDE, INSTRUCTION = 0, 1, 2, 3, 4, 5, 6
STRANDS = pairings.MAX_STRANDS + 1  # a family of pairings goes by its loose strands times this, plus all its strands

MAX_GROWTH = 1 << 15  # of any number in one program: the room that a limb has to spare
MAX_WINDOW = 200  # configurations; with more, a tile outgrows the cache
LEAST_WINDOW = 32  # configurations: with fewer, starting each program is most of the work. One step may need 9.
_MAX_VERTICES = 30  # in a window, as each has two bits of a code
_HOLDING_BITS = cython.declare(cython.longlong, int("01" * _MAX_VERTICES, 2))
_WANTED = [[want for want in range(3) if (wants >> want) & 1] for wants in range(8)]  # by mask


class Layout:
    """How configurations are numbered: in mixed radix, with a digit for each vertex, the lowest first.

    A vertex that can want only 0, or only 2, needs none.
    """

    def __init__(self, wants: dict[int, int]) -> None:
        self.wants, self.strides, self.size = wants, {}, 1
        for vertex, mask in wants.items():
            self.strides[vertex] = self.size
            self.size *= bit_count(mask)

    def combinations(self, wants: dict[int, int], bits: dict[int, int], holding: cython.bint) -> Any:
        """Two numbers for each way in which some vertices can want: a code, and their part of a configuration's number.

        The code has what each wants at its bit; or, with `holding`, only whether that is 1.
        """
        count: cython.Py_ssize_t = 2
        for mask in wants.values():
            count *= bit_count(mask)
        result = np.zeros(count, np.longlong).data
        pairs: Longs = result
        digit: cython.Py_ssize_t
        index: cython.Py_ssize_t
        count = 2
        for vertex, mask in wants.items():
            stride: cython.longlong = self.strides.get(vertex, 0)
            bit: cython.longlong = bits[vertex]
            wanted: list[int] = _WANTED[mask]
            for digit in range(len(wanted) - 1, -1, -1):
                want: cython.longlong = wanted[digit]
                for index in range(0, count, 2):
                    pairs[digit * count + index] = pairs[index] + bit * (want & 1 if holding else want)
                    pairs[digit * count + index + 1] = pairs[index + 1] + digit * stride
            count *= len(wanted)
        return result


@cython.final
@cython.cclass
class _Registers:
    """By code, the register that holds its vector. With a dict, compiling would take twice as long."""

    slots: Longs  # pairs: a code, or -1, and its register

    def __init__(self, most: int) -> None:
        self.slots = np.full(2 * (2 * most + 1), -1, np.longlong).data

    @cython.cfunc
    @cython.exceptval(check=False)
    def slot(self, code: cython.longlong) -> cython.Py_ssize_t:
        """Where a code is, or would go."""
        at: cython.Py_ssize_t = 2 * (code % (len(self.slots) // 2))
        while self.slots[at] >= 0 and self.slots[at] != code:
            at = at + 2 if at + 2 < len(self.slots) else 0
        return at

    @cython.cfunc
    @cython.exceptval(check=False)
    def get(self, code: cython.longlong) -> cython.int:
        """-1 if it has none."""
        return self.slots[self.slot(code) + 1]

    @cython.cfunc
    @cython.exceptval(check=False)
    def put(self, code: cython.longlong, register: cython.int) -> cython.int:
        at: cython.Py_ssize_t = self.slot(code)
        self.slots[at], self.slots[at + 1] = code, register
        return register

    @cython.cfunc
    def clear(self) -> cython.int:
        at: cython.Py_ssize_t
        for at in range(len(self.slots)):
            self.slots[at] = -1
        return 0


@cython.final
@cython.cclass
class Program:
    """The steps from `first` to `end`, which lead from the layout `before` to the layout `after`.

    Within the window a configuration goes by a *code*, with two bits for what each vertex wants. Strands that are not
    loose come in pairs, so a tile with an even number of them outside the window uses half of the codes, and one with
    an odd number the other half. Each kind has its own instructions.
    """

    before: Any = cython.declare(object, visibility="readonly")
    after: Any = cython.declare(object, visibility="readonly")
    end = cython.declare(cython.Py_ssize_t, visibility="readonly")
    tile_size = cython.declare(cython.Py_ssize_t, visibility="readonly")  # its configurations afterwards
    _others: dict[int, int]  # what the vertices outside the window may want
    _bits: dict[int, int]  # and their bits in a mask
    _shifts: dict[int, int]  # by vertex of the window, where its bits are in a code

    _instructions: Ints
    _bounds: Ints  # where the instructions for even tiles start and end, and then those for odd tiles
    _registers: cython.Py_ssize_t
    _families: Ints  # by register: its family of pairings, but for the strands outside the window
    _growths: Longs  # by register: a bound on its numbers, as a multiple of the largest that is loaded
    _most_growth: cython.longlong
    _held: _Registers
    _held_before: _Registers  # before the step in hand
    _spare: Ints  # by family, a register that is free, or -1
    _next_spare: Ints  # by free register, another of its family, or -1

    # Of the step in hand: the window's vertices before it and the others, as masks; and its `most_merged`.
    _inside: cython.longlong
    _outside: cython.int
    _merged: cython.int

    def __init__(self, steps: list[Step], first: int, before: Layout) -> None:
        window, last, most = _window(steps, first, before)
        self._others = {vertex: wants for vertex, wants in before.wants.items() if vertex not in window}
        self._bits = {vertex: 1 << index for index, vertex in enumerate(self._others)}
        self._shifts = {vertex: 2 * index for index, vertex in enumerate(window)}
        self._bits.update({vertex: 1 << shift for vertex, shift in self._shifts.items()})
        room = 2 * (last - first + 1) * most  # a step has at most two instructions for a code
        self._instructions = np.empty(2 * room * INSTRUCTION, np.intc).data
        self._bounds = np.array([0, 0, room * INSTRUCTION, room * INSTRUCTION], np.intc).data
        self._families = np.empty(room, np.intc).data
        self._growths = np.empty(room, np.longlong).data
        self._spare, self._next_spare = np.full(3 * STRANDS, -1, np.intc).data, np.empty(room, np.intc).data
        self._held, self._held_before = _Registers(most), _Registers(most)
        self._registers = self._most_growth = self._outside = 0

        self._load(window, before, steps[first].loose)
        self.end = first
        while self.end < last and self._take(steps[self.end]):
            for vertex, change in zip(steps[self.end].vertices, steps[self.end].changes, strict=True):
                window[vertex] = change.wants
            self.end += 1
        tile = Layout({vertex: wants for vertex, wants in window.items() if wants not in (DONE, UNTOUCHED)})
        self.before, self.after, self.tile_size = before, Layout(tile.wants | self._others), tile.size
        self._store(tile, window)

    def listing(self) -> tuple[Any, Any, Any]:
        """The instructions, their bounds, and the registers' families."""
        return self._instructions, self._bounds, self._families[: self._registers]

    def tiles(self) -> Any:
        """For each: the mask of the vertices outside the window that hold a strand, and their part of the number."""
        return self.before.combinations(self._others, self._bits, True)

    @cython.cfunc
    def _load(self, window: dict[int, int], layout: Any, loose: cython.int) -> cython.int:
        pairs: Longs = layout.combinations(window, self._bits, False)
        index: cython.Py_ssize_t
        for index in range(0, len(pairs), 2):
            register: cython.int = self._new_register(loose, pairs[index])
            self._growths[register] = 1
            self._emit(register, LOAD, pairs[index + 1], register, True, 0)
        return 0

    @cython.cfunc
    def _store(self, tile: Any, window: dict[int, int]) -> cython.int:
        pairs: Longs = tile.combinations(window, self._bits, False)
        index: cython.Py_ssize_t
        for index in range(0, len(pairs), 2):
            register: cython.int = self._held.get(pairs[index])
            if register >= 0:
                self._emit(register, STORE, register, pairs[index + 1], False, 0)
        return 0

    @cython.cfunc
    def _take(self, step: Any) -> cython.bint:
        """Add a step to the program, unless some number could then grow too much."""
        even, odd, registers = self._bounds[1], self._bounds[3], self._registers
        self._held, self._held_before = self._held_before, self._held
        self._held.clear()
        self._inside = self._outside = 0
        for vertex in step.before:
            bit: cython.longlong = self._bits.get(vertex, 0)
            if vertex in self._shifts:
                self._inside |= bit
            else:
                self._outside |= bit
        self._merged = pairings.most_merged(step.loose, step.size.strands)
        self._branch(self._shifts[step.vertices[0]], self._shifts[step.vertices[len(step.vertices) - 1]], step)
        if self._most_growth <= MAX_GROWTH:
            return True
        self._held, self._bounds[1], self._bounds[3], self._registers = self._held_before, even, odd, registers
        return False

    @cython.cfunc
    def _branch(self, left: cython.longlong, right: cython.longlong, step: Any) -> cython.int:
        """Send each vector on to its futures. `left` and `right` are the shifts of the step's vertices."""
        slots: Longs = self._held_before.slots
        digit: cython.longlong = 3
        digits: cython.longlong = (digit << left) | (digit << right)
        at: cython.Py_ssize_t
        for wanted, passed, used, action in _futures(step.kind, step.changes):
            case: cython.longlong = _digits(wanted, left, right)
            kept: cython.longlong = _digits(passed, left, right)
            changed: cython.longlong = _digits(used, left, right)
            for at in range(0, len(slots), 2):
                if slots[at] >= 0 and (slots[at] & digits) == case:
                    # What the other vertices want. To set these bits in a -1, which is no future, leaves it -1.
                    rest: cython.longlong = slots[at] ^ case
                    self._hand_on(slots[at + 1], kept | rest, changed | rest, action, bit_count(rest & self._inside))
        return 0

    @cython.cfunc
    def _hand_on(
        self,
        source: cython.int,
        kept: cython.longlong,
        changed: cython.longlong,
        action: cython.int,
        inside: cython.int,
    ) -> cython.int:
        """A vector goes to the code `kept` as it is, and to `changed` by `action`. One may take its register."""
        if action == ADD and (kept < 0 or self._held.get(kept) >= 0):
            kept, changed = changed, kept
        if changed >= 0:
            self._send(source, changed, action, inside)
        if kept >= 0 and self._held.get(kept) < 0:
            return self._held.put(kept, source)
        if kept >= 0:
            self._send(source, kept, ADD, 0)
        self._next_spare[source], self._spare[self._families[source]] = self._spare[self._families[source]], source
        return 0

    @cython.cfunc
    def _send(self, source: cython.int, code: cython.longlong, action: cython.int, inside: cython.int) -> cython.int:
        """Add a register, with its pairings changed by `action`, to the one for a code."""
        target: cython.int = self._held.get(code)
        fresh: cython.bint = target < 0
        if fresh:
            target = self._new_register(self._families[source] // STRANDS + (action == RELEASE), code)
            self._growths[target] = 0
        self._growths[target] += self._growths[source] * (self._merged if action in (JOIN, RELEASE) else 1)
        self._most_growth = max(self._most_growth, self._growths[target])
        return self._emit(target, action, source, target, fresh, inside)

    @cython.cfunc
    def _new_register(self, loose: cython.int, code: cython.longlong) -> cython.int:
        family: cython.int = loose * STRANDS + bit_count(code & _HOLDING_BITS)
        register: cython.int = self._spare[family]
        if register >= 0:
            self._spare[family] = self._next_spare[register]
        else:
            register, self._registers = self._registers, self._registers + 1
            self._families[register] = family
        return self._held.put(code, register)

    @cython.cfunc
    def _emit(
        self,
        register: cython.int,
        action: cython.int,
        source: cython.int,
        target: cython.int,
        fresh: cython.bint,
        inside: cython.int,
    ) -> cython.int:
        """Give an instruction to the tiles that use this register."""
        odd: cython.int = (self._families[register] + self._families[register] // STRANDS) & 1
        at: cython.Py_ssize_t = self._bounds[2 * odd + 1]
        fields: Ints = self._instructions
        fields[at + ACTION], fields[at + SOURCE], fields[at + TARGET] = action, source, target
        fields[at + FRESH], fields[at + INSIDE], fields[at + OUTSIDE] = fresh, inside, self._outside
        self._bounds[2 * odd + 1] += INSTRUCTION
        return 0


def _window(steps: list[Step], first: cython.Py_ssize_t, layout: Layout) -> tuple[dict[int, int], int, int]:
    """What its vertices may want at first, the end of the steps that keep to it, and its most configurations.

    A program is compiled once, and run once for each tile. So a small ring gets about as many codes as tiles.
    """
    limit: cython.Py_ssize_t = min(MAX_WINDOW, isqrt(layout.size) + LEAST_WINDOW)
    window: dict[int, int] = {}
    size: cython.Py_ssize_t = 1
    most: cython.Py_ssize_t = 1
    end: cython.Py_ssize_t
    for end in range(first, len(steps)):
        new: dict[int, int] = {}
        widest: cython.Py_ssize_t = most
        for vertex, change in zip(steps[end].vertices, steps[end].changes, strict=True):
            if vertex in window:
                size //= bit_count(change.wanted)
            else:
                new[vertex] = change.wanted
                widest *= bit_count(change.wanted)  # it multiplies the codes of every step so far
            size *= bit_count(change.wants)
        if max(widest, size) > limit or len(window) + len(new) > _MAX_VERTICES:
            return window, end, most
        window.update(new)
        most = max(widest, size)
    return window, len(steps), most


@lru_cache(1024)
def _futures(kind: int, changes: tuple[Change, ...]) -> list[tuple[int, int, int, int]]:
    """For each thing that a step's first and last vertex may have wanted: that, what they want if the step is passed
    by, and if it is used, and the action that using it takes. What two want is a number in base 3, or -1 for no future.

    Those that want least come first, so that a vector has its new name before others are added to it.
    """
    first, last = changes[0], changes[len(changes) - 1]
    table = []
    for left, right in product(_WANTED[first.wanted], _WANTED[last.wanted]):
        pairs = (first.passed[left], last.passed[right]), (first.used[left], last.used[right])
        passed, used = [3 * one + other if min(one, other) >= 0 else -1 for one, other in pairs]
        action = kind if left == right == 1 else OPEN if kind == JOIN and left == right else ADD
        if kind == JOIN or left == right:  # other steps have one vertex
            table.append((3 * left + right, passed, used, action))
    return table


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _digits(wants: cython.longlong, left: cython.longlong, right: cython.longlong) -> cython.longlong:
    return ((wants // 3) << left) | ((wants % 3) << right) if wants >= 0 else -1


@cython.exceptval(check=False)
def bit_count(bits: cython.longlong) -> cython.int:
    count: cython.int = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count
