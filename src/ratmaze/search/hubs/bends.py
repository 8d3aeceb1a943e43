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
from ratmaze.kernel import breathe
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
        direction_of,
        letter_of,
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
        direction_of,
        letter_of,
    )

_STRAIGHT = cython.declare(cython.longlong, 2**32)
_LONGEST_RUN = cython.declare(cython.int, 254)  # 127 moves, and perhaps more
_LONGEST_SKIP = cython.declare(cython.int, 255)
_ANY = cython.declare(cython.int, 2**30)  # moves, more than any run has


def find_stops(board: Board, rules: Rules) -> NDArray[np.uint8]:
    """For each address, a mask of the moves into it that it stops: 0 but on a bend."""
    exits: FixedBytes = (board.exits(rules.corners) & rules.mask).data
    offsets: Ints = board.offset_view()
    turns: Ints = np.array(_turns(rules), np.intc).ravel().data
    stops = np.zeros(len(exits), np.uint8)
    marks: Bytes = stops.data
    index: cython.Py_ssize_t
    address: cython.Py_ssize_t
    for index in range(0, len(turns), 4):
        breathe()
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
    """Never changed once made. Bends are numbered by their place in `addresses`, and `stops` has the mask of each."""

    def __init__(self, board: Board, rules: Rules, addresses: Any, stops: Any) -> None:
        self.count, self.stride, self.eight = len(addresses), board.stride, rules.mask == EIGHT
        # `in_sight` writes a place for each bend; and for each kind of leg, its start, a spare and its needless halts.
        self.room = self.count + 8 * (3 + max(board.rows, board.cols) // _LONGEST_SKIP)
        numbers, masks = np.full(len(board.cells), -1, np.intc), np.zeros(len(board.cells), np.uint8)
        numbers[addresses], masks[addresses] = np.arange(self.count), stops
        self.numbers: Ints = numbers.data
        self.offsets: Ints = board.offset_view()
        self.legs: Ints = np.array(_legs(rules), np.intc).ravel().data
        self.diagonal_cost = rules.diagonal_cost
        diagonal = min(int(rules.diagonal_cost * 2**32), 2**33 - 1) | 1
        self.weights: Longs = np.array([2**32] * 4 + [diagonal] * 4, np.longlong).data
        self.inverse = pow(diagonal, -1, 2**32)
        self.runs: Bytes = np.zeros(16 * len(masks), np.uint8).data  # for each address, eight runs and eight skips
        exits: FixedBytes = board.exits(rules.corners).data
        to_a_bend: Bytes = np.zeros(len(masks), np.uint8).data  # a mask of the runs that end on one, however long
        for direction in rules.moves:
            breathe()
            self._find_runs(direction, exits, masks.data, to_a_bend)
        for kind in range(len(self.legs) >> 1):
            breathe()
            self._find_skips(kind, exits, masks.data, to_a_bend)

    def _find_runs(self, direction: cython.int, exits: FixedBytes, stops: FixedBytes, to_a_bend: Bytes) -> cython.int:
        """The bytes behind `_run`, each worked out from that of the cell ahead."""
        runs: Bytes = self.runs
        offset: cython.Py_ssize_t = self.offsets[direction]
        index: cython.Py_ssize_t
        for index in range(len(exits)):
            address: cython.Py_ssize_t = index if offset < 0 else len(exits) - 1 - index
            if (exits[address] >> direction) & 1:
                ahead: cython.int = runs[16 * (address + offset) + direction]
                run: cython.int = _LONGEST_RUN if ahead >= _LONGEST_RUN else ahead + 2
                runs[16 * address + direction] = 3 if (stops[address + offset] >> direction) & 1 else run
                to_a_bend[address] |= (stops[address + offset] | to_a_bend[address + offset]) & (1 << direction)
        return 0

    def _find_skips(self, kind: cython.int, exits: FixedBytes, stops: FixedBytes, to_a_bend: Bytes) -> cython.int:
        """A cell's *skip* is how many of a leg's first moves lead to its next *halt*, or 0 if there is none.

        A halt is a cell from which the leg's second move runs to a bend. Where a byte is full, a needless halt does no
        harm. The skip from one halt passes those whose bends are as cheap to reach by way of its own:

            1 . . A . .         A can move alongside the diagonal,
            . 2 . . . B         and so reach B for as little as halt 2 does.
        """
        runs: Bytes = self.runs
        first: cython.int = self.legs[2 * kind]
        second: cython.int = self.legs[2 * kind + 1]
        offset: cython.Py_ssize_t = self.offsets[first]
        index: cython.Py_ssize_t
        for index in range(len(exits)):
            address: cython.Py_ssize_t = index if offset < 0 else len(exits) - 1 - index
            if not (exits[address] >> first) & 1 or (stops[address + offset] >> first) & 1:
                continue
            ahead: cython.int = runs[16 * (address + offset) + 8 + kind]
            is_next: cython.int = (to_a_bend[address + offset] >> second) & 1
            skip: cython.int = 1 if is_next or ahead == _LONGEST_SKIP else ahead + (ahead > 0)
            if skip and (to_a_bend[address] >> second) & 1:
                across: cython.int = self._run(address, second, _ANY) >> 1
                alongside: cython.int = self._run(address + across * self.offsets[second], first, _ANY) >> 1
                while 0 < skip <= alongside and (self._run(address + skip * offset, second, across) >> 1) >= across:
                    ahead = runs[16 * (address + skip * offset) + 8 + kind]
                    if skip + ahead > _LONGEST_SKIP:
                        break
                    skip = skip + ahead if ahead else 0
            runs[16 * address + 8 + kind] = skip
        return 0

    def in_sight(self, address: cython.int, found: Ints, costs: Longs) -> cython.int:
        """List the bends that stop a leg from this cell, with their costs, and return how many there are.

        Some are left out that are as cheap to reach by way of another. Both arrays must be `room` long.
        """
        # First the halts, each with its kind of leg. The kinds take turns, so that they wait for memory side by side.
        kinds: cython.int = len(self.legs) >> 1
        halts: cython.int = kinds
        kind: cython.int
        for kind in range(kinds):
            found[kind], costs[kind] = (address << 3) | kind, 0
        index: cython.Py_ssize_t = 0
        while index < halts:
            here: cython.Py_ssize_t = found[index] >> 3
            kind = found[index] & 7
            skip: cython.int = self.runs[16 * here + 8 + kind]
            found[halts] = found[index] + 8 * skip * self.offsets[self.legs[2 * kind]]
            costs[halts] = costs[index] + skip * self.weights[self.legs[2 * kind]]
            index, halts = index + 1, halts + (skip > 0)
        # Then the run from each takes its place. From the cell itself, there is one in every direction.
        count: cython.int = 0
        for index in range(halts):
            here = found[index] >> 3
            direction: cython.int = index if index < kinds else self.legs[2 * (found[index] & 7) + 1]
            run: cython.int = self._run(here, direction, _ANY)
            found[count] = self.numbers[here + (run >> 1) * self.offsets[direction]]
            costs[count] = costs[index] + (run >> 1) * self.weights[direction]
            count += run & 1
        return count

    def apart(self, start: cython.int, goal: cython.int) -> tuple[cython.int, cython.int]:
        """How many rows down and columns right it is from one address to another."""
        down: cython.int = goal // self.stride - start // self.stride
        return down, goal - start - down * self.stride

    def _leg(self, down: cython.int, right: cython.int) -> tuple[cython.int, cython.int, cython.int, cython.int]:
        """A leg's first direction and its moves that way, which may be none; and the same for its second."""
        rows: cython.int = max(down, -down)
        cols: cython.int = max(right, -right)
        upright: cython.int = U if down < 0 else D
        sideways: cython.int = L if right < 0 else R
        if not self.eight:
            return sideways, cols, upright, rows
        diagonal: cython.int = direction_of(down | 1, right | 1)  # an odd number of the same sign is not 0
        return diagonal, min(rows, cols), upright if rows > cols else sideways, max(rows - cols, cols - rows)

    def leg_cost(self, start: cython.int, goal: cython.int) -> cython.longlong:
        """The cost of the leg between two cells, were it clear. No route between them costs less."""
        down, right = self.apart(start, goal)
        _, moves, _, more = self._leg(down, right)
        return moves * self.weights[SE if self.eight else R] + more * _STRAIGHT

    def is_clear(self, start: cython.int, goal: cython.int) -> cython.bint:
        """Whether the leg from one cell to another is legal, and no bend stops it on the way."""
        down, right = self.apart(start, goal)
        first, moves, second, more = self._leg(down, right)
        if (self._run(start, first, moves) >> 1) < moves:
            return False
        return (self._run(start + moves * self.offsets[first], second, more) >> 1) >= more

    def spell(self, down: cython.int, right: cython.int, letters: Bytes, place: cython.int) -> cython.int:
        """Write a leg's letters from `place` on, and return where they end."""
        first, moves, second, more = self._leg(down, right)
        return _repeat(second, more, letters, _repeat(first, moves, letters, place))

    def as_float(self, cost: cython.longlong) -> cython.double:
        """As `Route.cost` would have it, to the last digit."""
        diagonals: cython.longlong = self._diagonals_in(cost)
        return (self.moves_in(cost) - diagonals) + diagonals * self.diagonal_cost

    def moves_in(self, cost: cython.longlong) -> cython.int:
        diagonals: cython.longlong = self._diagonals_in(cost)
        return diagonals + ((cost - diagonals * self.weights[SE]) >> 32)

    def _diagonals_in(self, cost: cython.longlong) -> cython.longlong:
        return (cython.cast(cython.ulonglong, cost) * self.inverse) & (_STRAIGHT - 1)

    def _run(self, address: cython.Py_ssize_t, direction: cython.int, enough: cython.int) -> cython.int:
        """Twice the moves that can be made straight on, up to the first bend; plus 1 if they end on one.

        The count may stop once it has `enough` moves.
        """
        run: cython.int = self.runs[16 * address + direction]
        total: cython.int = run
        while run == _LONGEST_RUN and (total >> 1) < enough:
            address += (_LONGEST_RUN >> 1) * self.offsets[direction]
            run = self.runs[16 * address + direction]
            total += run
        return total


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _repeat(direction: cython.int, moves: cython.int, letters: Bytes, place: cython.int) -> cython.int:
    letter: cython.uchar = letter_of(direction)
    index: cython.Py_ssize_t
    for index in range(place, place + moves):
        letters[index] = letter
    return place + moves
