"""A shortest route in four directions with no costs: Hadlock's algorithm, which is A* without a heap.

A move goes either towards the goal or away from it, and a route's length is the distance as the rook goes plus
two for each move away. So the search visits all cells that need no detour, depth-first, then all that need one,
and so on. A cell's first visit is by a shortest route. Where detours pile up, as in a true maze, aiming saves
nothing, and plain breadth-first search is thrice as quick a cell.

Cost: O(cells visited), a byte and an int each. hadlock.pxd holds the C types.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, Ints
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.lookout import Lookout
else:
    from ratmaze.kernel import Bytes, Ints
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.lookout import Lookout

# A mark is 0 on a wall and 1 on an unvisited cell. Any other is even, and says how the cell was entered.
_R = cython.declare(cython.uchar, 2 * ord("R"))
_D = cython.declare(cython.uchar, 2 * ord("D"))
_L = cython.declare(cython.uchar, 2 * ord("L"))
_U = cython.declare(cython.uchar, 2 * ord("U"))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _visit_round(
    spot: cython.Py_ssize_t, stride: cython.Py_ssize_t, marks: Bytes, log: Ints, visited: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """Mark and log a cell's unvisited neighbours. No branch, as walls are too hard to predict."""
    right: cython.int = marks[spot + 1]
    down: cython.int = marks[spot + stride]
    left: cython.int = marks[spot - 1]
    up: cython.int = marks[spot - stride]
    marks[spot + 1], log[visited] = _R if right == 1 else right, spot + 1
    visited += right & 1
    marks[spot + stride], log[visited] = _D if down == 1 else down, spot + stride
    visited += down & 1
    marks[spot - 1], log[visited] = _L if left == 1 else left, spot - 1
    visited += left & 1
    marks[spot - stride], log[visited] = _U if up == 1 else up, spot - stride
    return visited + (up & 1)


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
                visited = _visit_round(log[widened], stride, marks, log, visited)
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

    def flood(self, puzzle: Puzzle, lookout: Lookout) -> cython.int:
        """Search breadth-first."""
        self._restart(puzzle)
        marks: Bytes = self.marks
        log: Ints = self.log
        stride: cython.Py_ssize_t = puzzle.board.stride
        goal: cython.Py_ssize_t = puzzle.goal
        visited: cython.Py_ssize_t = 1
        widened: cython.Py_ssize_t = 0
        while marks[goal] == 1 and widened < visited:
            look_at: cython.Py_ssize_t = widened + lookout.look(widened)
            if look_at == widened:
                break
            while marks[goal] == 1 and widened < min(visited, look_at):
                visited = _visit_round(log[widened], stride, marks, log, visited)
                widened += 1
        self.visited = visited
        return 0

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
            spot += (mark == _L) - (mark == _R) + ((mark == _U) - (mark == _D)) * stride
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
        self.marks[puzzle.start], self.log[0] = 2, puzzle.start
        return 0
