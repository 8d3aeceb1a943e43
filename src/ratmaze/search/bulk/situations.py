"""Remembers each *situation* that the rat has been in: its cell, its pocket and the moves that it has left.

The routes' *tails*, from there to a goal, depend on nothing else. These two routes have come to the same situation:

    → ↓ # #        ↓ x # #        Neither can use the cells marked x. So both go on by the tails RD and DR.
    x ↓ # #        ↓ x # #
    x → @ .        → → @ .
    # # . G        # # . G

A situation has a *branch* for each move into its pocket. A branch runs on while there is only one way to go, and leads
to another situation. Once a situation has been met twice, and if its tails are few, they are spelt out, so that from
then on to list them is to copy them.

All of it lies in one array of numbers and one of text. Past a bound it is forgotten, and found again as it is needed.
Cost: a survey for each branch of a new situation. situations.pxd holds the C types.
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.kernel import breathe, longer
from ratmaze.puzzle import Puzzle
from ratmaze.search.distances import FAR
from ratmaze.search.lister import first_moves

if cython.compiled:
    from cython.cimports.ratmaze.kernel import SPILL, Bytes, FixedBytes, Ints, copy_over, lowest_bit
    from cython.cimports.ratmaze.search.bulk import slots
    from cython.cimports.ratmaze.search.bulk.survey import Survey
else:
    from ratmaze.kernel import SPILL, Bytes, FixedBytes, Ints, copy_over, lowest_bit
    from ratmaze.search.bulk import slots
    from ratmaze.search.bulk.survey import Survey

MOST_NUMBERS = 8 << 20  # 32 MB
MOST_TEXT = 24 << 20
MOST_TAILS = 512  # that are spelt out for one situation,
MOST_TAIL_TEXT = 1 << 15  # and their bytes
_TABLE_BITS = cython.declare(cython.int, 18)
_MIXER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
_ALL_BITS = cython.declare(cython.ulonglong, 2**64 - 1)
_FAR = cython.declare(cython.int, FAR)
_AT_GOAL = cython.declare(cython.int, 1)  # the situation at the end of every route, whose one tail is empty


class Situations:
    """`spelling` has the text of each direction, and then that of each as a route's last move."""

    def __init__(self, puzzle: Puzzle, spelling: list[bytes]) -> None:
        self.survey = Survey(puzzle)
        self.first_move: FixedBytes = memoryview(first_moves(puzzle.rules.moves))
        self.spelling: Bytes = np.array(spelling, f"S{SPILL}").view(np.uint8).data
        self.widths: Ints = np.array([len(text) for text in spelling], np.intc).data
        self.most_numbers, self.most_text = MOST_NUMBERS, MOST_TEXT
        self.most_tails, self.most_tail_text = MOST_TAILS, MOST_TAIL_TEXT
        # Pages that are never touched take no memory.
        self.numbers: Ints = np.empty(2 * MOST_NUMBERS + 2 * slots.CELLS, np.intc).data
        self.text: Bytes = np.empty(2 * MOST_TEXT + SPILL, np.uint8).data
        self.surveyed = 0
        self.forget()

    def forget(self) -> cython.int:
        self.table: Ints = np.zeros(1 << _TABLE_BITS, np.intc).data  # by hash, the first of a linked list
        self.numbers_used = _AT_GOAL + slots.CELLS + 2
        self.text_used = 0
        np.asarray(self.numbers)[: self.numbers_used] = 0
        self.numbers[_AT_GOAL + slots.TAILS], self.numbers[_AT_GOAL + slots.TAIL_COUNT] = _AT_GOAL + slots.CELLS, 1
        return 0

    def is_full(self) -> cython.bint:
        return self.numbers_used > self.most_numbers or self.text_used > self.most_text

    def of(self, rat: cython.int, moves_left: cython.int, size: cython.int) -> cython.int:
        """The situation with the pocket that the survey has just found."""
        if moves_left > size:  # more than it could use
            moves_left = _FAR
        mixed: cython.ulonglong = rat + moves_left
        index: cython.int
        for index in range(size):
            mixed = (33 * mixed + self.survey.pocket[index]) & _ALL_BITS
        bucket: cython.int = ((mixed * _MIXER) & _ALL_BITS) >> (64 - _TABLE_BITS)
        situation: cython.int = self.table[bucket]
        while situation and not self._matches(situation, rat, moves_left, size):
            situation = self.numbers[situation + slots.NEXT]
        if situation:
            return situation
        situation = self._take(slots.CELLS + size)
        for index in range(slots.CELLS):
            self.numbers[situation + index] = 0
        self.numbers[situation + slots.NEXT], self.table[bucket] = self.table[bucket], situation
        self.numbers[situation + slots.RAT], self.numbers[situation + slots.SIZE] = rat, size
        self.numbers[situation + slots.MOVES_LEFT] = moves_left
        for index in range(size):
            self.numbers[situation + slots.CELLS + index] = self.survey.pocket[index]
        return situation

    def _matches(self, situation: cython.int, rat: cython.int, moves_left: cython.int, size: cython.int) -> cython.bint:
        if self.numbers[situation + slots.RAT] != rat or self.numbers[situation + slots.SIZE] != size:
            return False
        differences: cython.int = self.numbers[situation + slots.MOVES_LEFT] ^ moves_left
        index: cython.int
        for index in range(size):
            differences |= self.numbers[situation + slots.CELLS + index] ^ self.survey.pocket[index]
        return not differences

    def branch_out(self, situation: cython.int) -> cython.int:
        """Work out a situation's branches, in order."""
        first: cython.int = situation + slots.CELLS
        last: cython.int = first + self.numbers[situation + slots.SIZE]
        self.surveyed += last - first + 1
        if self.surveyed > 1 << 18:
            self.surveyed = 0
            breathe()
        self.survey.free(self.numbers, first, last)
        ways: cython.int = self.survey.onward(self.numbers[situation + slots.RAT])
        count: cython.int = 0
        move: cython.int
        for move in range(8):
            count += (ways >> move) & 1
        branch: cython.int = self._take(slots.BRANCH_FIELDS * count)
        self.numbers[situation + slots.BRANCHES] = branch
        self.numbers[situation + slots.BRANCHES_END] = branch + slots.BRANCH_FIELDS * count
        while ways:
            move = self.first_move[ways]
            ways ^= 1 << move
            self._reserve_text(3 * (last - first + 1 + self.survey.other_moves))
            self.numbers[branch + slots.TEXT] = self.text_used
            leads_to: cython.int = self._follow(situation, move, first, last)
            self.numbers[branch + slots.TEXT_END], self.numbers[branch + slots.LEADS_TO] = self.text_used, leads_to
            branch += slots.BRANCH_FIELDS
            if ways:
                self.survey.free(self.numbers, first, last)
        return 0

    def _follow(self, situation: cython.int, move: cython.int, first: cython.int, last: cython.int) -> cython.int:
        """Spell a move and those that are forced after it. Returns where they lead, with the pocket barred again."""
        rat: cython.int = self.numbers[situation + slots.RAT]
        moves_left: cython.int = self.numbers[situation + slots.MOVES_LEFT]
        while True:
            rat += self.survey.offsets[move]
            moves_left -= 1
            goes_on: cython.bint = self.survey.step_on(rat)
            piece: cython.int = move if goes_on else 8 + move
            copy_over(self.text, self.text_used, self.spelling, SPILL * piece, self.widths[piece])
            self.text_used += self.widths[piece]
            if not goes_on:
                self.survey.bar(self.numbers, first, last)
                return _AT_GOAL
            ways: cython.int = self.survey.onward(rat)
            if ways & (ways - 1):
                return self.of(rat, moves_left, self.survey.find(rat, moves_left, self.numbers, first, last))
            move = lowest_bit(ways)

    def leave(self, situation: cython.int) -> cython.int:
        """All its routes have been listed. If that has happened before, try to spell out its tails."""
        if not self.numbers[situation + slots.WAS_MET]:
            self.numbers[situation + slots.WAS_MET] = 1
            return 0
        count: cython.int = 0
        size: cython.longlong = 0
        branch: cython.int = self.numbers[situation + slots.BRANCHES]
        while branch < self.numbers[situation + slots.BRANCHES_END]:
            onward: cython.int = self.numbers[branch + slots.LEADS_TO]
            tails: cython.int = self.numbers[onward + slots.TAILS]
            if not tails:
                return 0
            more: cython.int = self.numbers[onward + slots.TAIL_COUNT]
            count += more
            size += more * (self.numbers[branch + slots.TEXT_END] - self.numbers[branch + slots.TEXT])
            size += self.numbers[tails + more] - self.numbers[tails]
            branch += slots.BRANCH_FIELDS
        if count <= self.most_tails and size <= self.most_tail_text:
            self._spell(situation, count, size)
        return 0

    def _spell(self, situation: cython.int, count: cython.int, size: cython.int) -> cython.int:
        """Each of its tails is a branch's text, and then a tail of the situation that the branch leads to."""
        self._reserve_text(size)
        bound: cython.int = self._take(count + 1)
        self.numbers[situation + slots.TAILS], self.numbers[situation + slots.TAIL_COUNT] = bound, count
        at: cython.int = self.text_used
        self.numbers[bound] = at
        branch: cython.int = self.numbers[situation + slots.BRANCHES]
        tail: cython.int
        while branch < self.numbers[situation + slots.BRANCHES_END]:
            head: cython.int = self.numbers[branch + slots.TEXT]
            width: cython.int = self.numbers[branch + slots.TEXT_END] - head
            onward: cython.int = self.numbers[branch + slots.LEADS_TO]
            tails: cython.int = self.numbers[onward + slots.TAILS]
            for tail in range(tails, tails + self.numbers[onward + slots.TAIL_COUNT]):
                length: cython.int = self.numbers[tail + 1] - self.numbers[tail]
                copy_over(self.text, at, self.text, head, width)
                copy_over(self.text, at + width, self.text, self.numbers[tail], length)
                at += width + length
                bound += 1
                self.numbers[bound] = at
            branch += slots.BRANCH_FIELDS
        self.text_used = at
        return 0

    def _take(self, count: cython.int) -> cython.int:
        """The index of so many new numbers."""
        self.numbers_used += count
        if self.numbers_used > len(self.numbers):
            self.numbers = longer(self.numbers, self.numbers_used)
        return self.numbers_used - count

    def _reserve_text(self, size: cython.int) -> cython.int:
        if self.text_used + size + SPILL > len(self.text):
            self.text = longer(self.text, self.text_used + size + SPILL)
        return 0
