"""A shortest route in four directions with no costs: Hadlock's algorithm, which is A* without a heap.

A move goes either towards the goal or away from it, and a route's length is the distance as the rook goes plus
two for each move away. So the search visits all cells that need no detour, depth-first, then all that need one,
and so on. A cell's first visit is by a shortest route. Cost: O(cells visited), a byte and an int each.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.puzzle import Puzzle
from ratmaze.search.lookout import FIRST_LOOK, Lookout

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, Ints
else:
    from ratmaze.kernel import Bytes, Ints

# A mark is 0 for a wall, 1 for an unvisited cell, or else the letter of the move that entered the cell.
_R = cython.declare(cython.uchar, ord("R"))
_D = cython.declare(cython.uchar, ord("D"))
_L = cython.declare(cython.uchar, ord("L"))
_U = cython.declare(cython.uchar, ord("U"))


@cython.final
@cython.cclass
class Hadlock:
    """A workspace for one search at a time on one board."""

    marks: Bytes
    log: Ints  # the cells visited, in order
    visited: cython.int
    stack: Ints
    word: Any
    letters: Bytes  # the same memory as `word`
    lookout: Any

    def __init__(self, puzzle: Puzzle) -> None:
        board = puzzle.board
        self.marks = board.cells.copy().data
        self.log = np.empty(len(self.marks), np.intc).data
        self.stack = np.empty(board.rows + board.cols + 4, np.intc).data
        self.letters = self.word = np.empty(len(self.marks), np.uint8).data
        self.visited = 0
        self.lookout = None

    def search(self, puzzle: Puzzle) -> str | None:
        marks: Bytes = self.marks
        log: Ints = self.log
        stack: Ints = self.stack
        stride: cython.int = puzzle.board.stride
        start: cython.int = puzzle.start
        goal: cython.int = puzzle.goal
        goal_row: cython.int = goal // stride
        goal_col: cython.int = goal % stride
        index: cython.int
        for index in range(self.visited):
            marks[log[index]] = 1
        marks[start], log[0], stack[0] = 2, start, start
        top: cython.int = 1
        visited: cython.int = 1
        widened: cython.int = 0  # the log's cells before this have no unvisited neighbour
        look_at: cython.longlong = FIRST_LOOK
        looked: cython.bint = False
        spot: cython.int
        while marks[goal] == 1:
            if visited >= look_at:
                self.lookout = self.lookout or Lookout(puzzle)
                look_at, looked = self.lookout.look(puzzle, visited, not looked), True
                if not look_at:
                    break
            if top:
                top -= 1
                spot = stack[top]
                down: cython.int = goal_row - spot // stride
                right: cython.int = goal_col - spot % stride
                across: cython.int = spot + (1 if right > 0 else -1)
                along: cython.int = spot + (stride if down > 0 else -stride)
                # The last pushed is the first tried: the move along the longer way left, which keeps room to dodge.
                if abs(down) > abs(right):
                    if right and marks[across] == 1:
                        marks[across], log[visited], stack[top] = _R if right > 0 else _L, across, across
                        visited, top = visited + 1, top + 1
                    if marks[along] == 1:
                        marks[along], log[visited], stack[top] = _D if down > 0 else _U, along, along
                        visited, top = visited + 1, top + 1
                else:
                    if down and marks[along] == 1:
                        marks[along], log[visited], stack[top] = _D if down > 0 else _U, along, along
                        visited, top = visited + 1, top + 1
                    if marks[across] == 1:
                        marks[across], log[visited], stack[top] = _R if right > 0 else _L, across, across
                        visited, top = visited + 1, top + 1
                continue
            if widened == visited:
                break
            spot = log[widened]
            widened += 1
            if marks[spot + 1] == 1:
                marks[spot + 1], log[visited], stack[top] = _R, spot + 1, spot + 1
                visited, top = visited + 1, top + 1
            if marks[spot + stride] == 1:
                marks[spot + stride], log[visited], stack[top] = _D, spot + stride, spot + stride
                visited, top = visited + 1, top + 1
            if marks[spot - 1] == 1:
                marks[spot - 1], log[visited], stack[top] = _L, spot - 1, spot - 1
                visited, top = visited + 1, top + 1
            if marks[spot - stride] == 1:
                marks[spot - stride], log[visited], stack[top] = _U, spot - stride, spot - stride
                visited, top = visited + 1, top + 1
        self.visited = visited
        if marks[goal] == 1:
            return None
        spot, index = goal, 0
        while spot != start:
            letter: cython.uchar = marks[spot]
            self.letters[index] = letter
            index += 1
            spot -= 1 if letter == _R else stride if letter == _D else -1 if letter == _L else -stride
        return str(self.word[:index], "latin-1")[::-1]
