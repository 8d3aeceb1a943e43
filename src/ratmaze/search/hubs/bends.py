"""The few cells at which a cheapest route may have to turn, and which of them a cell can see.

Between two cells in open ground, the cheapest ways take two kinds of move in any order. A *leg* is the one that takes
its diagonals first; or with four moves, goes left or right first. Any other turn is needless, unless a wall bars the
other way round. A cell with such a turn is a *bend* (a subgoal, in Uras, Koenig and Hernández, 2013). With eight moves
that pass no wall, the bends are the cells at a wall's corners:

    . . . . .
    . B . B .       A rat that goes right along the upper row may have to turn at the second B,
    . . # . .       but not at the first: it could have turned sooner.
    . B . B .

So any cheapest route can be rearranged into legs, each of which but the last ends on a bend that *stops* its last move.
Those are Harabor and Grastien's jump points, and a cell has few of them *in sight*, one leg away.

Costs here are whole numbers, so that equal ones are equal exactly. A straight move is 2^32, and a diagonal the odd
number nearest to its share of that. The low 32 bits of a cost then tell how many diagonals it holds.

Cost: O(cells) to build, and O(1) for each bend in sight. bends.pxd holds the C types.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze.board import Board
from ratmaze.rules import EIGHT, STEPS, Rules

if cython.compiled:
    from cython.cimports.ratmaze.kernel import (
        NE,
        NW,
        SE,
        SW,
        Bytes,
        D,
        FixedBytes,
        Ints,
        L,
        Longs,
        R,
        U,
        cols_right,
        direction_of,
        letter_of,
        rows_down,
    )
else:
    from ratmaze.kernel import (
        NE,
        NW,
        SE,
        SW,
        Bytes,
        D,
        FixedBytes,
        Ints,
        L,
        Longs,
        R,
        U,
        cols_right,
        direction_of,
        letter_of,
        rows_down,
    )

_STRAIGHT = cython.declare(cython.longlong, 2**32)
_LONGEST_RUN = cython.declare(cython.int, 254)  # 127 moves, and perhaps more


def find_stops(board: Board, rules: Rules) -> NDArray[np.uint8]:
    """For each address, a mask of the moves into it that it stops: 0 but on a bend."""
    exits: FixedBytes = (board.exits(rules.corners) & rules.mask).data
    offsets: Ints = np.array(board.offsets, np.intc).data
    turns: Ints = np.array(_turns(rules), np.intc).ravel().data
    stops = np.zeros(len(exits), np.uint8)
    marks: Bytes = stops.data
    index: cython.Py_ssize_t
    address: cython.Py_ssize_t
    for index in range(0, len(turns), 4):
        into: cython.int = turns[index]
        out: cython.int = turns[index + 1]
        first: cython.int = turns[index + 2]
        second: cython.int = turns[index + 3]
        to_middle: cython.Py_ssize_t = offsets[into]
        to_other: cython.Py_ssize_t = offsets[first] if second >= 0 else 0
        second = second if second >= 0 else first
        for address in range(board.stride + 1, len(exits) - board.stride - 1):
            turn: cython.uchar = (exits[address] >> into) & (exits[address + to_middle] >> out)
            other_way: cython.uchar = (exits[address] >> first) & (exits[address + to_other] >> second)
            marks[address + to_middle] |= (turn & ~other_way & 1) << into
    return stops


def _legs(rules: Rules) -> list[tuple[int, int]]:
    """The two kinds of move in a leg, in their order."""
    if rules.diagonals:
        return [(SE, R), (SE, D), (SW, D), (SW, L), (NW, L), (NW, U), (NE, U), (NE, R)]
    return [(R, D), (R, U), (L, D), (L, U)]


def _turns(rules: Rules) -> list[tuple[int, int, int, int]]:
    """Each pair of moves that turns, and two others that end in the same cell for no more; or one other, and -1."""
    turns = []
    for into in rules.moves:
        for out in rules.moves:
            down, right = STEPS[into][0] + STEPS[out][0], STEPS[into][1] + STEPS[out][1]
            if into == out or not (down or right) or (into, out) in _legs(rules):
                continue
            way: cython.int = direction_of(down, right)
            if rules.diagonals and abs(down) < 2 and abs(right) < 2:
                turns.append((into, out, way, -1))
            else:
                turns.append((into, out, out, into) if down and right else (into, out, way, way))
    return turns


class Bends:
    """Never changed once made. Bends are numbered by their place in `addresses`."""

    def __init__(self, board: Board, rules: Rules, addresses: Any, stops: Any) -> None:
        self.count, self.stride, self.eight = len(addresses), board.stride, rules.mask == EIGHT
        numbers = np.full(len(board.cells), -1, np.intc)
        numbers[addresses] = np.arange(self.count)
        self.numbers: Ints = numbers.data
        self.offsets: Ints = np.array(board.offsets, np.intc).data
        self.legs: Ints = np.array(_legs(rules), np.intc).ravel().data
        self.diagonal_cost = rules.diagonal_cost
        diagonal = min(int(rules.diagonal_cost * 2**32), 2**33 - 1) | 1
        self.weights: Longs = np.array([2**32] * 4 + [diagonal] * 4, np.longlong).data
        self.inverse = pow(diagonal, -1, 2**32)
        self.runs: Bytes = _runs(board.exits(rules.corners).data, stops.data, self.offsets, self.legs)

    def in_sight(self, address: cython.int, found: Ints, costs: Longs) -> cython.int:
        """List the bends that stop a leg from this cell, with their costs, and return how many there are.

        One is left out if it is plainly as cheap to reach by way of another.
        """
        count: cython.int = 0
        kind: cython.int
        index: cython.Py_ssize_t
        for kind in range(len(self.legs) >> 1):
            run: cython.int = self._run(address, kind)
            found[count] = address + (run >> 1) * self.offsets[kind]
            costs[count] = (run >> 1) * self.weights[kind]
            count += run & 1
        for kind in range(len(self.legs) >> 1):
            first: cython.int = self.legs[2 * kind]
            second: cython.int = self.legs[2 * kind + 1]
            here: cython.int = address
            steps: cython.int = 0
            # An earlier bend hides those that are as far across, for so many steps as it can move alongside.
            hides_from: cython.int = 0
            hides_until: cython.int = -1
            while True:
                run = self._run(here, second)
                if run & 1:
                    across: cython.int = run >> 1
                    bend: cython.int = here + across * self.offsets[second]
                    if across <= hides_from or steps > hides_until:
                        found[count], costs[count] = bend, steps * self.weights[first] + across * self.weights[second]
                        count += steps > 0 and (across < hides_from or steps > hides_until)
                        hides_from, hides_until = across, steps + (self._run(bend, first) >> 1)
                skip: cython.int = self.runs[16 * cython.cast(cython.Py_ssize_t, here) + 8 + kind]
                if not skip:
                    break
                here, steps = here + skip * self.offsets[first], steps + skip
        for index in range(count):
            found[index] = self.numbers[found[index]]
        return count

    def leg_cost(self, start: cython.int, goal: cython.int) -> cython.longlong:
        """The cost of the leg between two cells, were it clear. No route between them costs less."""
        down: cython.int = goal // self.stride - start // self.stride
        right: cython.int = goal - start - down * self.stride
        down, right = max(down, -down), max(right, -right)
        diagonals: cython.int = min(down, right) if self.eight else 0
        return diagonals * self.weights[SE] + (down + right - 2 * diagonals) * self.weights[R]

    def is_clear(self, start: cython.int, goal: cython.int) -> cython.bint:
        """Whether the leg from one cell to another is legal, and no bend stops it on the way."""
        down: cython.int = goal // self.stride - start // self.stride
        right: cython.int = goal - start - down * self.stride
        while down or right:
            direction: cython.int = direction_of(down if self.eight or not right else 0, right)
            moves: cython.int = _moves_along(direction, down, right)
            if (self._run(start, direction) >> 1) < moves:
                return False
            start += moves * self.offsets[direction]
            down, right = down - moves * rows_down(direction), right - moves * cols_right(direction)
        return True

    def spell(self, down: cython.int, right: cython.int, letters: Bytes, place: cython.int) -> cython.int:
        """Write a leg's letters from `place` on, and return where they end."""
        while down or right:
            direction: cython.int = direction_of(down if self.eight or not right else 0, right)
            moves: cython.int = _moves_along(direction, down, right)
            letter: cython.uchar = letter_of(direction)
            index: cython.Py_ssize_t
            for index in range(place, place + moves):
                letters[index] = letter
            place += moves
            down, right = down - moves * rows_down(direction), right - moves * cols_right(direction)
        return place

    def as_float(self, cost: cython.longlong) -> cython.double:
        """As `Route.cost` would have it, to the last digit."""
        diagonals: cython.longlong = self._diagonals_in(cost)
        return (self.moves_in(cost) - diagonals) + diagonals * self.diagonal_cost

    def moves_in(self, cost: cython.longlong) -> cython.int:
        diagonals: cython.longlong = self._diagonals_in(cost)
        return diagonals + ((cost - diagonals * self.weights[SE]) >> 32)

    def _diagonals_in(self, cost: cython.longlong) -> cython.longlong:
        return (cython.cast(cython.ulonglong, cost) * self.inverse) & (_STRAIGHT - 1)

    def _run(self, address: cython.Py_ssize_t, direction: cython.int) -> cython.int:
        """Twice the moves that can be made straight on, up to the first bend; plus 1 if they end on one."""
        run: cython.int = self.runs[16 * address + direction]
        total: cython.int = run
        while run == _LONGEST_RUN:
            address += (_LONGEST_RUN >> 1) * self.offsets[direction]
            run = self.runs[16 * address + direction]
            total += run
        return total


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _moves_along(direction: cython.int, down: cython.int, right: cython.int) -> cython.int:
    """How far a leg goes in one of its directions."""
    down, right = max(down, -down), max(right, -right)
    return min(down, right) if direction >= SE else down if direction & 1 else right


@cython.cfunc
def _runs(exits: FixedBytes, stops: FixedBytes, offsets: Ints, legs: Ints) -> Any:
    """Sixteen numbers for each address, each worked out from that of the cell ahead.

    The first eight are behind `Bends._run`. The others are *skips*, one for each kind of leg: how many of its first
    moves lead to the next cell from which its second move runs to a bend, or 0 if there is none.
    """
    runs: Bytes = np.zeros(16 * len(exits), np.uint8).data
    to_a_bend: Bytes = np.zeros(len(exits), np.uint8).data  # a mask of the runs that end on one, however long
    kind: cython.int
    index: cython.Py_ssize_t
    for kind in range(len(legs) >> 1):
        offset: cython.Py_ssize_t = offsets[kind]
        for index in range(len(exits)):
            address: cython.Py_ssize_t = index if offset < 0 else len(exits) - 1 - index
            if (exits[address] >> kind) & 1:
                ahead: cython.int = runs[16 * (address + offset) + kind]
                run: cython.int = _LONGEST_RUN if ahead >= _LONGEST_RUN else ahead + 2
                runs[16 * address + kind] = 3 if (stops[address + offset] >> kind) & 1 else run
                to_a_bend[address] |= (stops[address + offset] | to_a_bend[address + offset]) & (1 << kind)
    for kind in range(len(legs) >> 1):
        first: cython.int = legs[2 * kind]
        offset = offsets[first]
        for index in range(len(exits)):
            address = index if offset < 0 else len(exits) - 1 - index
            if (exits[address] >> first) & 1 and not (stops[address + offset] >> first) & 1:
                ahead = runs[16 * (address + offset) + 8 + kind]
                is_next: cython.int = (to_a_bend[address + offset] >> legs[2 * kind + 1]) & 1
                # Where a byte is full, a needless halt does no harm.
                runs[16 * address + 8 + kind] = 1 if is_next or ahead == 255 else ahead + (ahead > 0)
    return runs
