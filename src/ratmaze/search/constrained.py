"""A cheapest route where the way on depends on the way so far: with turn costs, a move limit, or barred cells.

This is A* over *labels*. A label is one way to reach a cell, with its cost, its length and its last move. A cell may
need several. With a quarter turn at 5, x is reached most cheaply from above, at 7. Yet the label from the left, also at
7, is the one that goes on to G with no further turn:

    S → ↓ #
    ↓ → x G

A label is dropped if another at its cell is no longer, and could turn to face the same way and still be no dearer. To
cut a loop out of a walk saves moves and never adds to the turning, so the cheapest walk is a route.

Cost: O(labels * log labels). A cell has at most one for each direction and, under a limit, each spare move.
constrained.pxd holds the C types.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.errors import TooLargeError
from ratmaze.kernel import breathe, longer
from ratmaze.search.distances import lengths_to

if cython.compiled:
    from cython.cimports.ratmaze.kernel import (
        NO_MOVE,
        FixedBytes,
        Floats,
        Ints,
        cols_right,
        eighths,
        letter_of,
        lowest_bit,
        opposite,
        rows_down,
    )
    from cython.cimports.ratmaze.prices import Prices
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.heap import Heap
else:
    from ratmaze.kernel import (
        NO_MOVE,
        FixedBytes,
        Floats,
        Ints,
        cols_right,
        eighths,
        letter_of,
        lowest_bit,
        opposite,
        rows_down,
    )
    from ratmaze.prices import Prices
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.heap import Heap

MAX_LABELS = 2**26  # under a move limit; 36 bytes each
_INFINITY = cython.declare(cython.double, np.inf)
_LEAN = cython.declare(cython.double, 1 + 1e-12)  # on each guess, so that among ties the one nearest a goal goes first
# The fields of a label.
_ADDRESS = cython.declare(cython.int, 0)
_MOVE = cython.declare(cython.int, 1)
_LENGTH = cython.declare(cython.int, 2)
_PARENT = cython.declare(cython.int, 3)


def cheapest_constrained(puzzle: Puzzle, limit: int | None) -> str | None:
    """Between open and distinct ends."""
    search: Constrained = Constrained(puzzle, limit)
    return search.onward(puzzle.start, search.prices.facing, 0, 0)


class Constrained:
    """Serves many searches on one puzzle. A *state* is a cell and, if turns cost anything, a direction to face."""

    def __init__(self, puzzle: Puzzle, limit: int | None, forwards: bool = True) -> None:
        board, rules = puzzle.board, puzzle.rules
        size = len(board.open)
        self.puzzle, self.forwards = puzzle, forwards
        self.prices = Prices(board, rules)
        self.table: FixedBytes = puzzle.exits if forwards else puzzle.entrances
        self.moves = (rules if forwards else rules.backward).mask
        self.faces = (8 if rules.diagonals else 4) if rules.turn_cost else 1
        self.limited, self.limit = limit is not None, min(size, limit or 0)
        self.cheapest: Floats = np.empty(size * self.faces).data  # by state
        if limit is not None:
            self.to_goal: Ints = lengths_to(board, rules, puzzle.goals, limit=self.limit).data
            self.its_length: Ints = np.empty(size * self.faces, np.intc).data  # of the cheapest label
            self.shortest: Ints = np.empty(size * self.faces, np.intc).data  # of the labels that have been expanded
        self.searches = 0
        # The last search to reach each cell. Its states mean nothing in any other, so they need no clearing.
        self.seen_in: Ints = np.zeros(size, np.intc).data
        # A goal's place is -1. A cell of the route that is being followed has its place on that, from 1.
        self.places: Ints = np.zeros(size, np.intc).data
        self.labels: Ints = np.empty(4 * 1024, np.intc).data
        self.costs: Floats = np.empty(1024).data
        self.heap = Heap()
        self.guided = False
        self.per_longer, self.per_shorter = [rate * board.cost_range[0] * forwards for rate in rules.least_rates]
        self.top = self.left = size
        self.bottom = self.right = 0
        goal: cython.int
        for goal in puzzle.goals:  # the guess aims at the box round them
            self.places[goal] = -1
            self.top, self.bottom = min(self.top, goal // board.stride), max(self.bottom, goal // board.stride)
            self.left, self.right = min(self.left, goal % board.stride), max(self.right, goal % board.stride)

    def guide(self) -> cython.int:
        """Search back from the goals, so that later guesses are exact but for the limit and the barred cells."""
        back: Constrained = Constrained(self.puzzle, None, False)
        back._restart()
        np.asarray(back.cheapest).fill(np.inf)
        for goal in self.puzzle.goals:
            back._add(goal, NO_MOVE, 0, -1, 0, 0)
        back._spread(0, 0)
        self.guided, self.to_go = True, back.cheapest
        return 0

    def guess(self, address: cython.int, move: cython.int, row: cython.int, col: cython.int) -> cython.double:
        """No way on to a goal costs less, after this move into this cell."""
        if self.guided:
            return self.to_go[self._state(address, opposite(move))] * _LEAN
        down: cython.int = max(0, self.top - row, row - self.bottom)
        across: cython.int = max(0, self.left - col, col - self.right)
        return (self.per_longer * max(down, across) + self.per_shorter * min(down, across)) * _LEAN

    def may_enter(self, address: cython.int, length: cython.int, barred: cython.int) -> cython.bint:
        """Whether a route may have this cell after so many moves. It has taken those up to the place `barred`."""
        if 0 < self.places[address] <= barred:
            return False
        return not self.limited or self.to_goal[address] <= self.limit - length

    def onward(self, address: cython.int, facing: cython.int, length: cython.int, banned: cython.int) -> Any:
        """The cheapest word on from a cell, whose first move is none of the mask `banned`; or None.

        The cell comes after the first `length` moves of the route that is being followed.
        """
        self._restart()
        self._add(address, facing, length if self.limited else 0, -1, 0, 0)
        label: cython.int = self._spread(banned, length + 1)
        return None if label < 0 else self._word(label)

    def _restart(self) -> cython.int:
        self.searches += 1
        self.label_count = self.heap.size = 0
        return 0

    def _state(self, address: cython.Py_ssize_t, facing: cython.int) -> cython.Py_ssize_t:
        return address * self.faces + (facing & (self.faces - 1))

    def _spread(self, banned: cython.int, barred: cython.int) -> cython.int:
        """The first label to reach a goal, or -1."""
        stride: cython.int = self.prices.stride
        while self.heap.size:
            label: cython.Py_ssize_t = self.heap.pop()
            address: cython.int = self.labels[4 * label + _ADDRESS]
            facing: cython.int = self.labels[4 * label + _MOVE]
            length: cython.int = self.labels[4 * label + _LENGTH]
            so_far: cython.double = self.costs[label]
            if self.forwards and self.places[address] < 0:
                return label
            if self.labels[4 * label + _PARENT] >= 0 and not self._settle(self._state(address, facing), so_far, length):
                continue
            row: cython.int = address // stride
            col: cython.int = address - row * stride
            length += self.limited  # with no limit, all lengths are 0
            ways: cython.int = self.table[address] & self.moves & ~banned
            banned = 0
            while ways:
                move: cython.int = lowest_bit(ways)
                ways &= ways - 1
                other: cython.int = address + rows_down(move) * stride + cols_right(move)
                cost: cython.double = so_far + self.prices.eighth_cost * eighths(facing, move)
                cost += self.prices.of_move(move, other if self.forwards else address)
                if self._is_beaten(other, move, cost, length) or not self.may_enter(other, length, barred):
                    continue
                key: cython.double = cost + self.guess(other, move, row + rows_down(move), col + cols_right(move))
                if key < _INFINITY:
                    self._add(other, move, length, label, cost, key)
        return -1

    def _settle(self, state: cython.Py_ssize_t, cost: cython.double, length: cython.int) -> cython.bint:
        """Whether a label is still worth expanding. Those of a state come cheapest first, so each must be shorter."""
        if not self.limited:
            return cost <= self.cheapest[state]
        if length >= self.shortest[state]:
            return False
        self.shortest[state] = length
        return True

    def _is_beaten(self, address: cython.int, move: cython.int, cost: cython.double, length: cython.int) -> cython.bint:
        if self.seen_in[address] != self.searches:
            return False
        state: cython.Py_ssize_t = self._state(address, move)
        if not self.limited:
            return cost >= self.cheapest[state]
        return length >= self.shortest[state] or (cost >= self.cheapest[state] and length >= self.its_length[state])

    def _add(
        self,
        address: cython.int,
        move: cython.int,
        length: cython.int,
        parent: cython.int,
        cost: cython.double,
        key: cython.double,
    ) -> cython.int:
        label: cython.Py_ssize_t = self.label_count
        if label == len(self.costs):
            self._make_room()
        self.label_count += 1
        self.labels[4 * label + _ADDRESS], self.labels[4 * label + _MOVE] = address, move
        self.labels[4 * label + _LENGTH], self.labels[4 * label + _PARENT] = length, parent
        self.costs[label] = cost
        is_new: cython.bint = self.seen_in[address] != self.searches
        self.seen_in[address] = self.searches
        facing: cython.int
        for facing in range(self.faces):
            state: cython.Py_ssize_t = self._state(address, facing)
            turned: cython.double = cost + self.prices.eighth_cost * eighths(move, facing)
            before: cython.double = _INFINITY if is_new else self.cheapest[state]
            self.cheapest[state] = min(before, turned)
            if self.limited:
                self.its_length[state] = length if turned < before else self.its_length[state]
                self.shortest[state] = self.limit + 1 if is_new else self.shortest[state]
        if (label & 0xFFFF) == 0xFFFF:
            breathe()
        return self.heap.push(key, label)

    def _make_room(self) -> cython.int:
        if self.limited and self.label_count >= MAX_LABELS:
            raise TooLargeError(
                f"the cheapest route within {self.limit} moves has over {MAX_LABELS:,} part routes to compare: "
                "lower the move limit, or lift it"
            )
        self.costs = longer(self.costs, self.label_count)
        self.labels = longer(self.labels, 4 * self.label_count)
        return 0

    def _word(self, last: cython.Py_ssize_t) -> str:
        """Rounding can swallow the cost of a loop, so each cell is left by way of its earliest label."""
        label: cython.Py_ssize_t = last
        while label >= 0:
            self.seen_in[self.labels[4 * label + _ADDRESS]] = -label  # no search has such a number
            label = self.labels[4 * label + _PARENT]
        backwards = bytearray()
        label = last
        while label:
            backwards.append(letter_of(self.labels[4 * label + _MOVE]))
            label = self.labels[4 * label + _PARENT]
            label = -self.seen_in[self.labels[4 * label + _ADDRESS]]
        return backwards[::-1].decode("ascii")
