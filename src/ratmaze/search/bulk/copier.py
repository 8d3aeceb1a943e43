"""Lists the routes that go on from one situation, as lines of text: backtracking over branches, not over cells.

The *head* is the text of the route so far. At a situation whose tails are spelt out, each line is two copies:

    head  RRDD        tails  RD, DR        lines  RRDDRD, RRDDDR

Where all lines are equally long, each lands on an older one in the buffer, and only what differs is copied.

No branch is a dead end, so two lines are O(situations on a route) steps apart.
"""

from __future__ import annotations

from bisect import bisect_left
from functools import partial
from typing import Any

import cython
import numpy as np

from ratmaze.puzzle import Puzzle

if cython.compiled:
    from cython.cimports.ratmaze.kernel import SPILL, Bytes, Ints, copy_over
    from cython.cimports.ratmaze.search.bulk import slots
    from cython.cimports.ratmaze.search.bulk.situations import Situations
else:
    from ratmaze.kernel import SPILL, Bytes, Ints, copy_over
    from ratmaze.search.bulk import slots
    from ratmaze.search.bulk.situations import Situations

CHUNK_BYTES = 1 << 18  # few enough to stay in the processor's cache
# The first way through a pocket takes a survey at each fork, so this bound on cells times forks is one on the wait.
MOST_WORK = 1 << 19


@cython.final
@cython.cclass
class Copier:
    puzzle: Any
    spelling: list[bytes]
    situations: Situations
    root: tuple[Any, ...]  # the rat, its moves left, its pocket and the length of the head where the listing began
    head: Bytes
    chunk: Bytes
    chunk_bytes: cython.Py_ssize_t
    # The current route, by depth.
    depth: cython.int
    stack: Ints  # of situations
    next_branch: Ints
    head_length: Ints
    # The tails that are still to be copied, after so much of the head.
    tail: cython.int
    last_tail: cython.int
    width: cython.int
    equal_lines: cython.bint
    # How much of the head has stayed the same since this chunk began, and throughout the one before.
    steady: cython.int
    steady_before: cython.int

    def __init__(self, puzzle: Puzzle, spelling: list[bytes]) -> None:
        self.puzzle, self.spelling = puzzle, spelling
        self.situations = Situations(puzzle, spelling)
        self.chunk_bytes = CHUNK_BYTES
        rules = puzzle.rules
        self.equal_lines = puzzle.has_one_length or (rules.max_moves == "fewest" and not rules.diagonals)

    def take_over(self, route: Any, moves: bytes, limit: int) -> int | None:
        """Get ready to list what follows a route, among those that begin as it does. `route` lacks the goal.

        Returns how many moves they all share with it, which is as few as can be afforded; or None if none can.
        """
        shared = bisect_left(range(len(route)), True, key=partial(self._is_affordable, route, limit))
        if shared == len(route):
            return None
        size = self._survey(route, limit, shared)
        pieces = [self.spelling[move + 8 * (place == len(moves))] for place, move in enumerate(moves, 1)]
        line, width = b"".join(pieces), sum(map(len, pieces[:shared]))
        self.root = int(route[shared]), limit - shared, np.array(self.situations.survey.pocket[:size]), width
        most_moves = size + 1 + self.situations.survey.other_moves
        longest: cython.Py_ssize_t = width + 3 * most_moves
        self.head = np.empty(longest + SPILL, np.uint8).data
        self.chunk = np.empty(self.chunk_bytes + longest + 2 * SPILL, np.uint8).data
        self.stack, self.next_branch, self.head_length = [np.empty(most_moves, np.intc).data for _ in range(3)]
        self.width, self.steady = width, 0
        self._go_past(line)
        return shared

    def _is_affordable(self, route: Any, limit: int, shared: int) -> bool:
        size = self._survey(route, limit, shared)
        return size <= MOST_WORK and size * self.situations.survey.forks(size) <= MOST_WORK

    def _survey(self, route: Any, limit: int, shared: int) -> int:
        if not self.situations.survey.needs_pockets:
            return 0
        is_free = self.puzzle.board.cells.copy()
        is_free[route[: shared + 1]] = is_free[list(self.puzzle.goals)] = 0
        cells: Ints = np.flatnonzero(is_free).astype(np.intc).data
        self.situations.survey.free(cells, 0, len(cells))
        return self.situations.survey.find(int(route[shared]), limit - shared, cells, 0, len(cells))

    @cython.cfunc
    def _go_past(self, text: bytes) -> None:
        """Go down from the root by the branches that spell this text, as if all that begins so had been listed."""
        situations: Situations = self.situations
        rat, moves_left, pocket, width = self.root
        np.asarray(self.head)[: len(text)] = np.frombuffer(text, np.uint8)
        np.asarray(situations.survey.pocket)[: len(pocket)] = pocket
        situation: cython.int = situations.of(rat, moves_left, len(pocket))
        self.depth, self.tail, self.last_tail = -1, 0, 0
        while width < len(text):
            self._enter(situation, width)
            while True:
                branch: cython.int = self.next_branch[self.depth]
                self.next_branch[self.depth] += slots.BRANCH_FIELDS
                first: cython.int = situations.numbers[branch + slots.TEXT]
                spelt = bytes(situations.text[first : situations.numbers[branch + slots.TEXT_END]])
                if text.startswith(spelt, width):
                    break
            situation, width = situations.numbers[branch + slots.LEADS_TO], width + len(spelt)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _enter(self, situation: cython.int, width: cython.int) -> cython.int:
        if not self.situations.numbers[situation + slots.BRANCHES]:
            self.situations.branch_out(situation)
        self.depth += 1
        self.stack[self.depth], self.head_length[self.depth] = situation, width
        self.next_branch[self.depth] = self.situations.numbers[situation + slots.BRANCHES]
        return 0

    def next_chunk(self, most: cython.longlong) -> tuple[memoryview, int]:
        """Up to `most` more lines, and their number, which is 0 at the end. The next chunk overwrites them."""
        size: cython.Py_ssize_t = 0
        count: cython.longlong = 0
        self.steady_before, self.steady = self.steady if self.equal_lines else 0, self.width
        while size < self.chunk_bytes and count < most and (self.tail < self.last_tail or self._next_tails()):
            first: cython.int = self.tail
            size = self._copy_tails(size, first + min(self.last_tail - first, most - count))
            count += self.tail - first
            if self.tail == self.last_tail and self.situations.is_full():
                self.situations.forget()
                self._go_past(bytes(self.head[: self.width]))
        return np.asarray(self.chunk)[:size].data, count

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _next_tails(self) -> cython.int:
        """Backtrack to the next situation whose tails are spelt out. False if there is none."""
        situations: Situations = self.situations
        while self.depth >= 0:
            depth: cython.int = self.depth
            branch: cython.int = self.next_branch[depth]
            if branch == situations.numbers[self.stack[depth] + slots.BRANCHES_END]:
                situations.leave(self.stack[depth])
                self.depth -= 1
                continue
            self.next_branch[depth] = branch + slots.BRANCH_FIELDS
            first: cython.int = situations.numbers[branch + slots.TEXT]
            length: cython.int = situations.numbers[branch + slots.TEXT_END] - first
            copy_over(self.head, self.head_length[depth], situations.text, first, length)
            self.steady = min(self.steady, self.head_length[depth])
            onward: cython.int = situations.numbers[branch + slots.LEADS_TO]
            self.width = self.head_length[depth] + length
            if situations.numbers[onward + slots.TAILS]:
                self.tail = situations.numbers[onward + slots.TAILS]
                self.last_tail = self.tail + situations.numbers[onward + slots.TAIL_COUNT]
                return True
            self._enter(onward, self.width)
        return False

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _copy_tails(self, size: cython.Py_ssize_t, last: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Add a line for each tail before `last`, or until the chunk is full. Returns the chunk's new size."""
        chunk: Bytes = self.chunk
        head: Bytes = self.head
        text: Bytes = self.situations.text
        bounds: Ints = self.situations.numbers
        width: cython.Py_ssize_t = self.width
        full: cython.Py_ssize_t = self.chunk_bytes
        kept: cython.Py_ssize_t = max(SPILL, min(self.steady, self.steady_before))
        tail: cython.Py_ssize_t = self.tail
        while tail < last and size < full:
            first: cython.Py_ssize_t = bounds[tail]
            length: cython.Py_ssize_t = bounds[tail + 1] - first
            copy_over(chunk, size, head, 0, SPILL)  # even if it was kept, since the line before has spilt over it
            if kept < width:
                copy_over(chunk, size + kept, head, kept, width - kept)
            copy_over(chunk, size + width, text, first, length)
            size += width + length
            tail += 1
        self.tail = tail
        return size
