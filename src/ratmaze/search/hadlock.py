"""A shortest route in four directions with no costs: Hadlock's algorithm, which is A* without a heap.

A move goes either towards the goal or away from it, and a route's length is the distance as the rook goes plus
two for each move away. So the search visits all cells that need no detour, depth-first, then all that need one,
and so on. A cell's first visit is by a shortest route. Here each cell shows its detours:

    S 0 # 1 G        The goal is 4 moves away as the rook goes, and its route has one detour, the move down.
    1 1 1 1 1        So the route has 4 + 2 moves.

Where detours pile up, as in a true maze, aiming saves nothing, and breadth-first search from both ends is far
quicker a cell. That search is written here without a branch, which makes it several times as quick as distances.py.

Cost: O(cells visited), a byte and an int each. hadlock.pxd holds the C types.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.kernel import breathe

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FOUR, Bytes, D, FixedBytes, Ints, L, R, U, opposite
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.lookout import Lookout
    from cython.cimports.ratmaze.search.spelling import spell_marks
else:
    from ratmaze.kernel import FOUR, Bytes, D, FixedBytes, Ints, L, R, U, opposite
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.lookout import Lookout
    from ratmaze.search.spelling import spell_marks

# A cell's mark is 0 on a wall and _UNVISITED on the floor, as on the board. A visited cell's mark is even: the bit of
# the end that the search came from, plus twice the direction of the move that entered it.
_UNVISITED = cython.declare(cython.int, 1)
_FROM_START = cython.declare(cython.int, 0x80)
_FROM_GOAL = cython.declare(cython.int, 0x40)
_AT_THE_GOAL = cython.declare(cython.int, 0x20)  # in place of a direction, since no move entered it
# Aiming is given up after this many detours, and one more for each so many moves between the ends.
_DETOURS = cython.declare(cython.int, 5)
_MOVES_TO_A_DETOUR = cython.declare(cython.int, 32)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _visit_round(
    address: cython.Py_ssize_t,
    ways: cython.int,
    stride: cython.Py_ssize_t,
    marks: Bytes,
    origin: cython.int,
    log: Ints,
    end: cython.Py_ssize_t,
    growth: cython.int,
) -> cython.Py_ssize_t:
    """Mark the unvisited neighbours that `ways` lead to, log them from `end` on, and return the log's new end.

    `origin` is _FROM_START, whose cells are logged upwards (a `growth` of 1), or _FROM_GOAL (-1). Walls are too hard to
    predict for an `if`: so every neighbour is written down, and the log moves on only past those that were new.
    """
    right: cython.int = marks[address + 1]
    down: cython.int = marks[address + stride]
    left: cython.int = marks[address - 1]
    up: cython.int = marks[address - stride]
    new: cython.int = right & (ways >> R) & 1
    marks[address + 1], log[end] = right + new * (origin + 2 * R - 1), address + 1
    end += growth * new
    new = down & (ways >> D) & 1
    marks[address + stride], log[end] = down + new * (origin + 2 * D - 1), address + stride
    end += growth * new
    new = left & (ways >> L) & 1
    marks[address - 1], log[end] = left + new * (origin + 2 * L - 1), address - 1
    end += growth * new
    new = up & (ways >> U) & 1
    marks[address - stride], log[end] = up + new * (origin + 2 * U - 1), address - stride
    return end + growth * new


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _marks_round(address: cython.Py_ssize_t, ways: cython.int, stride: cython.Py_ssize_t, marks: Bytes) -> cython.int:
    """The bits of the marks that `ways` lead to."""
    across: cython.int = (marks[address + 1] * ((ways >> R) & 1)) | (marks[address - 1] * ((ways >> L) & 1))
    return across | (marks[address + stride] * ((ways >> D) & 1)) | (marks[address - stride] * ((ways >> U) & 1))


class Hadlock:
    """Serves one search at a time, on boards of one shape. A plain board needs no table of exits."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.cells: Any = None  # of the board that the marks were made from
        self.marks: Bytes = np.empty(len(puzzle.board.open), np.uint8).data
        self.offsets: Ints = puzzle.board.offset_view()
        # The cells visited, in turn; and past the size of the board, the depth-first stack.
        self.log: Ints = np.empty(len(self.marks) + puzzle.board.rows + puzzle.board.cols + 4, np.intc).data
        self.visited = 0

    def aim(self, puzzle: Puzzle, lookout: Lookout, most: cython.Py_ssize_t, unlocked: cython.bint) -> cython.int:
        """Search towards the goal. False if that was given up: after many detours, or past `most` cells."""
        self._restart(puzzle)
        exits: FixedBytes = puzzle.board.open  # not read
        if not puzzle.board.plain:
            exits = puzzle.exits
        if unlocked:
            with cython.nogil:
                return self._aim(puzzle, exits, lookout, most)
        return self._aim(puzzle, exits, lookout, most)

    def _aim(self, puzzle: Puzzle, exits: FixedBytes, lookout: Lookout, most: cython.Py_ssize_t) -> cython.int:
        marks: Bytes = self.marks
        log: Ints = self.log
        plain: cython.bint = puzzle.board.plain
        unvisited: cython.int = _UNVISITED
        from_start: cython.int = _FROM_START
        stride: cython.int = puzzle.board.stride
        goal: cython.int = puzzle.goal
        goal_row: cython.int = goal // stride
        goal_col: cython.int = goal % stride
        address: cython.int = puzzle.start
        apart: cython.int = abs(goal_row - address // stride) + abs(goal_col - address % stride)
        detours_left: cython.int = _DETOURS + apart // _MOVES_TO_A_DETOUR
        bottom: cython.Py_ssize_t = len(marks)
        top: cython.Py_ssize_t = bottom + 1
        log[bottom] = address
        visited: cython.Py_ssize_t = 1
        widened: cython.Py_ssize_t = 0  # the log's cells before this have no unvisited neighbour
        detour_end: cython.Py_ssize_t = 0  # and those before this need fewer detours than any unvisited cell
        look_at: cython.Py_ssize_t = lookout.look(0)
        index: cython.Py_ssize_t
        move: cython.int
        while marks[goal] == unvisited and (top > bottom or widened < visited):
            if top > bottom:  # go on towards the goal
                top -= 1
                address = log[top]
                down: cython.int = goal_row - address // stride
                right: cython.int = goal_col - address % stride
                # The last pushed is tried first: the move along the longer way left, which leaves space to dodge.
                steep: cython.bint = abs(down) > abs(right)
                for index in range(2):
                    if steep == index:
                        other: cython.int = address + ((down > 0) - (down < 0)) * stride
                        move = D if down > 0 else U
                    else:
                        other = address + (right > 0) - (right < 0)
                        move = R if right > 0 else L
                    if marks[other] == unvisited and (plain or (exits[address] >> move) & 1):
                        marks[other], log[visited], log[top] = from_start + 2 * move, other, other
                        visited, top = visited + 1, top + 1
            else:  # take a move away from it, from the cell that has waited longest
                if widened == detour_end:
                    detour_end, detours_left = visited, detours_left - 1
                before: cython.Py_ssize_t = visited
                address = log[widened]
                ways: cython.int = FOUR if plain else exits[address]
                visited = _visit_round(address, ways, stride, marks, from_start, log, visited, 1)
                widened += 1
                for index in range(before, visited):
                    log[top] = log[index]
                    top += 1
            if visited > most or not detours_left:
                self.visited = visited
                return False
            if visited >= look_at:
                look_at = visited + lookout.look(visited)
                if look_at == visited:
                    break
        self.visited = visited
        return True

    def flood(self, puzzle: Puzzle, unlocked: cython.bint) -> cython.int:
        """Search breadth-first from both ends, a cell from each in turn, until they meet or one runs dry.

        The first meeting is within one move of the shortest route, and all routes have the same parity.
        """
        self._restart(puzzle)
        exits: FixedBytes = puzzle.board.open  # neither is read on a plain board
        entrances: FixedBytes = puzzle.board.open
        if not puzzle.board.plain:
            exits, entrances = puzzle.exits, puzzle.entrances
        if unlocked:
            with cython.nogil:
                return self._flood(puzzle, exits, entrances)
        return self._flood(puzzle, exits, entrances)

    def _flood(self, puzzle: Puzzle, exits: FixedBytes, entrances: FixedBytes) -> cython.int:
        marks: Bytes = self.marks
        log: Ints = self.log
        plain: cython.bint = puzzle.board.plain
        from_start: cython.int = _FROM_START
        from_goal: cython.int = _FROM_GOAL
        stride: cython.Py_ssize_t = puzzle.board.stride
        last: cython.Py_ssize_t = len(marks) - 1
        marks[puzzle.goal], log[last] = from_goal + _AT_THE_GOAL, puzzle.goal
        visited: cython.Py_ssize_t = 1
        behind: cython.Py_ssize_t = last - 1  # the goal's cells are those after this
        widened: cython.Py_ssize_t = 0
        address: cython.Py_ssize_t = 0
        # With a constant for the ways the C compiler drops the tests for thin walls, which saves a fifth.
        while widened < min(visited, last - behind):
            address = log[widened]
            if plain:
                if _marks_round(address, FOUR, stride, marks) & from_goal:
                    break
                visited = _visit_round(address, FOUR, stride, marks, from_start, log, visited, 1)
                address = log[last - widened]
                if _marks_round(address, FOUR, stride, marks) & from_start:
                    break
                behind = _visit_round(address, FOUR, stride, marks, from_goal, log, behind, -1)
            else:
                if _marks_round(address, exits[address], stride, marks) & from_goal:
                    break
                visited = _visit_round(address, exits[address], stride, marks, from_start, log, visited, 1)
                address = log[last - widened]
                if _marks_round(address, entrances[address], stride, marks) & from_start:
                    break
                behind = _visit_round(address, entrances[address], stride, marks, from_goal, log, behind, -1)
            widened += 1
            if not widened & 0xFFF:
                with cython.gil:
                    breathe()
        if widened < min(visited, last - behind):
            self._join(address, FOUR if plain else entrances[address] if marks[address] & from_goal else exits[address])
        else:  # they never met
            marks[puzzle.goal] = _UNVISITED
        index: cython.Py_ssize_t
        for index in range(last - behind):  # one log, for `_restart` to undo
            log[visited + index] = log[behind + 1 + index]
        self.visited = visited + last - behind
        return 0

    def _join(self, address: cython.int, ways: cython.int) -> cython.int:
        """One of a cell's `ways` leads to the other search: carry the marks from the start on to the goal."""
        from_goal: cython.bint = (self.marks[address] & _FROM_GOAL) != 0
        move: cython.int  # as the route goes
        for move in range(4):
            way: cython.int = opposite(move) if from_goal else move
            other: cython.int = address + self.offsets[way]
            if (ways >> way) & 1 and self.marks[other] & (_FROM_START if from_goal else _FROM_GOAL):
                break
        address = address if from_goal else other
        while True:
            mark: cython.int = self.marks[address]
            self.marks[address] = _FROM_START + 2 * move
            if mark & _AT_THE_GOAL:
                return 0
            move = opposite((mark >> 1) & 3)
            address += self.offsets[move]

    def word(self, puzzle: Puzzle) -> Any:
        """The way to the goal once a search is over, or None."""
        if self.marks[puzzle.goal] == _UNVISITED:
            return None
        return spell_marks(self.marks, 1, 0, self.offsets, 0, puzzle.start, puzzle.goal)

    def _restart(self, puzzle: Puzzle) -> cython.int:
        """Undo the last search's marks; or where that would be slower, or it was on another board, copy them all."""
        index: cython.Py_ssize_t
        unvisited: cython.int = _UNVISITED
        if self.visited > len(self.marks) // 32 or self.cells is not puzzle.board.cells:
            self.marks[:] = puzzle.board.open
            self.cells = puzzle.board.cells
        else:
            for index in range(self.visited):
                self.marks[self.log[index]] = unvisited
        self.marks[puzzle.start], self.log[0] = _FROM_START, puzzle.start
        return 0
