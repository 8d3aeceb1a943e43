"""The diagram that follows a route from its start, for rules under which it need remember little of where it was.

A state is an address and a *trail*: the last few moves, back to the oldest cell that the route could still run into.

- Where every move gains ground along a heading there is no trail, and a layer is a line across the heading. A move
  that gains several lines waits for the layers to catch up.
- Otherwise a layer is a number of moves made. Coming back to a cell wastes moves, so under a limit the trail is
  shorter than the *slack*, the moves to spare: empty for "fewest". If the only loop is a move and its opposite, as
  with "RDL", the trail is one move.

With two moves to spare, say, a route can come back only to the cell that it has just left. So its trail is one move,
and all ways that reach a cell by the same last move, after as many moves, merge.

Cost: the cells that routes can use, times a factor that is exponential in the slack.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.kernel import lowest_bit
from ratmaze.puzzle import Puzzle
from ratmaze.rules import LETTERS, STEPS
from ratmaze.search.distances import FAR

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.arcs import label_of, target_of
    from cython.cimports.ratmaze.counting.diagram.slab import ROOM, Slab
    from cython.cimports.ratmaze.counting.diagram.spec import Spec
    from cython.cimports.ratmaze.kernel import FixedBytes, Floats, Ints, Longs
else:
    from ratmaze.counting.diagram.arcs import label_of, target_of
    from ratmaze.counting.diagram.slab import ROOM, Slab
    from ratmaze.counting.diagram.spec import Spec
    from ratmaze.kernel import FixedBytes, Floats, Ints, Longs

LONGEST_TRAIL = 20  # a trail is three bits a move, latest lowest, under a leading 1
_DOWN = cython.declare(Longs, np.array([down for down, _ in STEPS], np.longlong).data)
_RIGHT = cython.declare(Longs, np.array([right for _, right in STEPS], np.longlong).data)
_FIRST_MOVE = cython.declare(FixedBytes, memoryview(bytes([max(0, lowest_bit(mask)) for mask in range(256)])))
_SPELLING = bytes.maketrans(bytes(range(1, 9)), LETTERS.encode())


@cython.final
@cython.cclass
class Trails(Spec):
    """A key is the address << 2 | the layers left to wait, and then the trail. A label is a direction plus 1."""

    exits: FixedBytes
    to_goal: Ints
    offsets: Longs
    waits: Longs  # by direction
    mask: cython.int
    goal: cython.Py_ssize_t
    most_moves: cython.Py_ssize_t
    far: cython.Py_ssize_t
    timed: cython.bint  # whether a layer is a number of moves
    diagonals: cython.bint
    longest_trail: cython.Py_ssize_t

    def __init__(self, puzzle: Puzzle, to_goal: Any, limit: int | None, longest_trail: int, budget: Budget) -> None:
        """`to_goal` holds the fewest moves from each address. With no `limit`, the layers follow the heading."""
        board, rules = puzzle.board, puzzle.rules
        waits = [0] * 8
        steps = limit
        if steps is None:
            assert rules.heading
            down, right = rules.heading
            waits = [row * down + col * right - 1 for row, col in STEPS]
            top, left = board.cell(puzzle.start)
            steps = max([(row - top) * down + (col - left) * right for row, col in map(board.cell, puzzle.goals)])
        self.most_moves = steps
        # A route that has arrived waits on the first goal, and with several that may take one more step.
        Spec.__init__(self, budget, steps + puzzle.several_goals, [puzzle.start << 2, 1])
        self.exits = budget.exits(puzzle)
        self.to_goal = to_goal.data
        self.offsets = np.array(board.offsets, np.longlong).data
        self.waits = np.array(waits, np.longlong).data
        self.mask = rules.mask
        self.goal = puzzle.goal
        self.far = FAR
        self.timed = limit is not None
        self.diagonals = rules.diagonals
        self.longest_trail = longest_trail

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def expand(
        self, step: cython.Py_ssize_t, slab: Slab, first: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        moves_left: cython.Py_ssize_t = self.most_moves - step - 1 if self.timed else self.far - 1
        state: cython.Py_ssize_t
        for state in range(first, end):
            if slab.children + 8 > ROOM:
                return state
            standing: cython.Py_ssize_t = slab.keys[2 * state]
            address: cython.Py_ssize_t = standing >> 2
            if standing & 3 or self.to_goal[address] == 0:
                slab.add(standing - 1 if standing & 3 else self.goal << 2, 1, state, 0)
                continue
            exits: cython.int = self.exits[address] & self.mask
            while exits:
                direction: cython.int = _FIRST_MOVE[exits]
                exits &= exits - 1
                onward: cython.Py_ssize_t = address + self.offsets[direction]
                if self.to_goal[onward] > moves_left:
                    continue
                trail: cython.ulonglong = 1
                if self.longest_trail:
                    trail = self._trimmed((slab.keys[2 * state + 1] << 3) | direction, onward, moves_left)
                if trail:
                    slab.add((onward << 2) | self.waits[direction], trail, state, direction + 1)
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def needed(self, slab: Slab, state: cython.Py_ssize_t) -> cython.Py_ssize_t:
        return self.to_goal[slab.keys[2 * state] >> 2]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _trimmed(
        self, trail: cython.ulonglong, address: cython.Py_ssize_t, moves_left: cython.Py_ssize_t
    ) -> cython.ulonglong:
        """What still matters of a trail that ends here, with `moves_left` moves to go; 0 if it crosses itself."""
        if self.to_goal[address] == 0:
            return 1
        rest: cython.ulonglong = trail
        rows: cython.longlong = 0
        cols: cython.longlong = 0
        back: cython.Py_ssize_t = 0
        kept: cython.Py_ssize_t = 0
        while rest > 1:
            direction: cython.Py_ssize_t = rest & 7
            rest >>= 3
            back += 1
            address -= self.offsets[direction]
            rows += _DOWN[direction]
            cols += _RIGHT[direction]
            high: cython.longlong = max(rows, -rows)
            wide: cython.longlong = max(cols, -cols)
            away: cython.Py_ssize_t = max(high, wide) if self.diagonals else high + wide
            if not away:
                return 0
            if back <= self.longest_trail and away + self.to_goal[address] <= moves_left:
                kept = back
        lead: cython.ulonglong = cython.cast(cython.ulonglong, 1) << (3 * kept)
        return lead | (trail & (lead - 1))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def credit(
        self, slab: Slab, level: cython.Py_ssize_t, flows: Floats, ledger: Floats, offset: cython.Py_ssize_t
    ) -> cython.int:
        """The ledger is the heat itself."""
        first: cython.Py_ssize_t = slab.first_arc(level)
        arc: cython.Py_ssize_t
        for arc in range(first, slab.first_arc(level + 1)):
            if label_of(slab.arcs[arc]):
                address: cython.Py_ssize_t = slab.keys[2 * target_of(slab.arcs[arc])] >> 2
                ledger[address] = min(ledger[address] + flows[arc - first], 1.0)
        return 0

    @cython.cfunc
    def spell(self, labels: FixedBytes, first: cython.Py_ssize_t) -> str:
        return bytes(labels[first : first + self.steps]).translate(_SPELLING, b"\0").decode()
