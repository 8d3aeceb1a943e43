"""A shortest route in four directions with no costs: Hadlock's algorithm, which is A* without a heap.

A move goes either towards the goal or away from it, and a route's length is the distance as the rook goes plus
two for each move away. So the search visits all cells that need no detour, depth-first, then all that need one,
and so on. A cell's first visit is by a shortest route. Where detours pile up, as in a true maze, aiming saves
nothing, and breadth-first search from both ends is far quicker a cell.

Cost: O(cells visited), a byte and an int each. hadlock.pxd holds the C types.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.kernel import breathe

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, Ints
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.lookout import Lookout
else:
    from ratmaze.kernel import Bytes, Ints
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.lookout import Lookout

# A mark is 0 on a wall and 1 on an unvisited cell. Any other is even, and says how the cell was entered.
# Marks from the start have the bit 0x80; those from the goal have 0x40 in its place. An end has that bit alone.
_R = cython.declare(cython.uchar, 2 * ord("R"))
_D = cython.declare(cython.uchar, 2 * ord("D"))
_L = cython.declare(cython.uchar, 2 * ord("L"))
_U = cython.declare(cython.uchar, 2 * ord("U"))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _marked(mark: cython.int, letter: cython.int, way: cython.int) -> cython.int:
    """A cell's mark once a move has tried to enter it. As an `if`, this would compile to a branch."""
    return mark + (mark & 1) * ((2 * letter ^ (0 if way > 0 else 0xC0)) - 1)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _visit_round(
    spot: cython.Py_ssize_t, stride: cython.Py_ssize_t, marks: Bytes, log: Ints, end: cython.Py_ssize_t, way: cython.int
) -> cython.Py_ssize_t:
    """Mark a cell's unvisited neighbours, and log them from `end` on. No branch, as walls are too hard to predict.

    `way` is 1 from the start, and -1 from the goal, whose cells are logged backwards.
    """
    right: cython.int = marks[spot + 1]
    down: cython.int = marks[spot + stride]
    left: cython.int = marks[spot - 1]
    up: cython.int = marks[spot - stride]
    marks[spot + 1], log[end] = _marked(right, ord("R"), way), spot + 1
    end += way * (right & 1)
    marks[spot + stride], log[end] = _marked(down, ord("D"), way), spot + stride
    end += way * (down & 1)
    marks[spot - 1], log[end] = _marked(left, ord("L"), way), spot - 1
    end += way * (left & 1)
    marks[spot - stride], log[end] = _marked(up, ord("U"), way), spot - stride
    return end + way * (up & 1)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _marks_round(spot: cython.Py_ssize_t, stride: cython.Py_ssize_t, marks: Bytes) -> cython.int:
    return marks[spot + 1] | marks[spot + stride] | marks[spot - 1] | marks[spot - stride]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _back(mark: cython.uchar, stride: cython.int) -> cython.int:
    """What undoes the move of a mark from the start."""
    return (mark == _L) - (mark == _R) + ((mark == _U) - (mark == _D)) * stride


class Hadlock:
    """Serves one search at a time, on boards of one shape."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.cells: Any = None  # of the board that the marks were made from
        self.marks: Bytes = np.empty(len(puzzle.board.open), np.uint8).data
        # The cells visited, in order; and past the size of the board, the depth-first stack.
        self.log: Ints = np.empty(len(self.marks) + puzzle.board.rows + puzzle.board.cols + 4, np.intc).data
        self.visited = 0

    def aim(self, puzzle: Puzzle, lookout: Lookout, most: cython.Py_ssize_t) -> cython.int:
        """Search towards the goal. False if that was given up: after many detours, or past `most` cells."""
        self._restart(puzzle)
        marks: Bytes = self.marks
        log: Ints = self.log
        stride: cython.int = puzzle.board.stride
        goal: cython.int = puzzle.goal
        goal_row: cython.int = goal // stride
        goal_col: cython.int = goal % stride
        spot: cython.int = puzzle.start
        patience: cython.int = 5 + (abs(goal_row - spot // stride) + abs(goal_col - spot % stride)) // 32  # detours
        bottom: cython.Py_ssize_t = len(marks)
        top: cython.Py_ssize_t = bottom + 1
        log[bottom] = spot
        visited: cython.Py_ssize_t = 1
        widened: cython.Py_ssize_t = 0  # the log's cells before this have no unvisited neighbour
        detour_end: cython.Py_ssize_t = 0  # and those before this need fewer detours than any unvisited cell
        look_at: cython.Py_ssize_t = lookout.look(0)
        index: cython.Py_ssize_t
        entered: cython.uchar
        while marks[goal] == 1 and (top > bottom or widened < visited):
            if top > bottom:
                top -= 1
                spot = log[top]
                down: cython.int = goal_row - spot // stride
                right: cython.int = goal_col - spot % stride
                # The last pushed is tried first: the move along the longer way left, which keeps room to dodge.
                steep: cython.bint = abs(down) > abs(right)
                for index in range(2):
                    if steep == index:
                        other: cython.int = spot + ((down > 0) - (down < 0)) * stride
                        entered = _D if down > 0 else _U
                    else:
                        other = spot + (right > 0) - (right < 0)
                        entered = _R if right > 0 else _L
                    if marks[other] == 1:
                        marks[other], log[visited], log[top] = entered, other, other
                        visited, top = visited + 1, top + 1
            else:
                if widened == detour_end:
                    detour_end, patience = visited, patience - 1
                before: cython.Py_ssize_t = visited
                visited = _visit_round(log[widened], stride, marks, log, visited, 1)
                widened += 1
                for index in range(before, visited):
                    log[top] = log[index]
                    top += 1
            if visited > most or not patience:
                self.visited = visited
                return False
            if visited >= look_at:
                look_at = visited + lookout.look(visited)
                if look_at == visited:
                    break
        self.visited = visited
        return True

    def flood(self, puzzle: Puzzle) -> cython.int:
        """Search breadth-first from both ends, a cell from each in turn, until they meet or one runs dry.

        The first meeting is within one move of the shortest route, and all routes have the same parity.
        """
        self._restart(puzzle)
        marks: Bytes = self.marks
        log: Ints = self.log
        stride: cython.Py_ssize_t = puzzle.board.stride
        last: cython.Py_ssize_t = len(marks) - 1
        marks[puzzle.goal], log[last] = 0x40, puzzle.goal
        visited: cython.Py_ssize_t = 1
        behind: cython.Py_ssize_t = last - 1  # the goal's cells are those after this
        widened: cython.Py_ssize_t = 0
        while widened < min(visited, last - behind):
            spot: cython.Py_ssize_t = log[widened]
            if _marks_round(spot, stride, marks) & 0x40:
                self._join(spot, stride)
                break
            visited = _visit_round(spot, stride, marks, log, visited, 1)
            spot = log[last - widened]
            if _marks_round(spot, stride, marks) & 0x80:
                self._join(spot, stride)
                break
            behind = _visit_round(spot, stride, marks, log, behind, -1)
            widened += 1
            if not widened & 0xFFF:
                breathe()
        if marks[puzzle.goal] == 0x40:  # they never met
            marks[puzzle.goal] = 1
        index: cython.Py_ssize_t
        for index in range(last - behind):  # one log, for `_restart` to undo
            log[visited + index] = log[behind + 1 + index]
        self.visited = visited + last - behind
        return 0

    def _join(self, spot: cython.int, stride: cython.int) -> cython.int:
        """Where the searches meet, at or beside `spot`, carry the marks from the start on to the goal."""
        entered: cython.uchar
        for entered in (_R, _D, _L, _U):
            if self.marks[spot] & 0x40 and self.marks[spot + _back(entered, stride)] & 0x80:
                break
            if self.marks[spot] & 0x80 and self.marks[spot - _back(entered, stride)] & 0x40:
                spot -= _back(entered, stride)
                break
        while True:
            mark: cython.uchar = self.marks[spot] ^ 0xC0
            self.marks[spot] = entered
            if mark == 0x80:
                return 0
            spot += _back(mark, stride)
            entered = mark ^ (_R ^ _L if mark in (_R, _L) else _D ^ _U)  # the opposite move

    def word(self, puzzle: Puzzle) -> Any:
        """The way to the goal once a search is over, or None."""
        spot: cython.int = puzzle.goal
        if self.marks[spot] == 1:
            return None
        word = bytearray(256)
        length: cython.Py_ssize_t = 0
        stride: cython.int = puzzle.board.stride
        while spot != puzzle.start:
            if length == len(word):
                word *= 4
            mark: cython.uchar = self.marks[spot]
            word[length] = mark >> 1
            length += 1
            spot += _back(mark, stride)
        word.reverse()
        return word[len(word) - length :].decode("latin-1")

    def _restart(self, puzzle: Puzzle) -> cython.int:
        index: cython.Py_ssize_t
        if self.visited > len(self.marks) >> 5 or self.cells is not puzzle.board.cells:
            self.marks[:] = puzzle.board.open
            self.cells = puzzle.board.cells
        else:
            for index in range(self.visited):
                self.marks[self.log[index]] = 1
        self.marks[puzzle.start], self.log[0] = 0x80, puzzle.start
        return 0
