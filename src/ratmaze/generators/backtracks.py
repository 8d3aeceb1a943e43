"""How often plain backtracking backs out of a cell before it finds its first route.

    S . .        Trying right before down, the rat walks to the end of the top row and backs out of two cells.
    . # #        Then it goes down, and reaches the goal without backing up again: the count is 2.
    . . G

These are the "back" steps of textbook/backtracking.py, which takes a hundred times as long to report them. The arrays
are its stack: `route` holds the cells that are marked, and `tried` how many moves have been tried from each. The count
can be exponential in the maze's size, so it stops at `enough`, and takes O(cells + enough).
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.kernel import breathe
from ratmaze.puzzle import Puzzle

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, Ints
else:
    from ratmaze.kernel import Bytes, FixedBytes, Ints


def backtracks(puzzle: Puzzle, enough: cython.int) -> int:
    """The count, or `enough` if that is less. The puzzle has one goal, an open start, and no limit on moves."""
    size = len(puzzle.board.cells)
    exits: FixedBytes = puzzle.exits
    moves: FixedBytes = memoryview(bytes(puzzle.rules.moves))
    offsets: Ints = puzzle.board.offset_view()
    marked: Bytes = memoryview(bytearray(size))
    route: Ints = np.empty(size, np.intc).data
    tried: Bytes = memoryview(bytearray(size))
    goal: cython.int = puzzle.goal
    depth: cython.int = 0
    count: cython.int = 0
    route[0], marked[puzzle.start] = puzzle.start, 1
    while depth >= 0 and route[depth] != goal and count < enough:
        address: cython.int = route[depth]
        if tried[depth] == len(moves):
            marked[address] = 0
            depth -= 1
            count += 1
            continue
        move: cython.int = moves[tried[depth]]
        onward: cython.int = address + offsets[move]
        tried[depth] += 1
        if ((exits[address] >> move) & 1) and not marked[onward]:
            depth += 1
            route[depth], tried[depth], marked[onward] = onward, 0, 1
            if (depth & 0xFFFFF) == 0:
                breathe()
    return count
