"""From cells to a route's word."""

from __future__ import annotations

import cython

from ratmaze.rules import LETTERS, STEPS

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedBytes, Ints
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.strips import Strips
else:
    from ratmaze.kernel import Bytes, FixedBytes, Ints
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.strips import Strips

# The direction of each step, at 3 * down + right + 4.
_DIRECTIONS = cython.declare(
    FixedBytes,
    memoryview(
        bytes(STEPS.index(step) if any(step) else 0 for step in [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1)])
    ),
)
_LETTERS = cython.declare(FixedBytes, memoryview(LETTERS.encode()))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _direction(down: cython.int, right: cython.int) -> cython.int:
    return _DIRECTIONS[3 * ((down > 0) - (down < 0)) + (right > 0) - (right < 0) + 4]


def spell(links: Ints, place: cython.int, strips: Strips, backwards: cython.bint) -> str:
    """The word of the chain of links from `place` to a link of -1, or of that chain walked `backwards`.

    A link may span many cells: walked as the route goes, it takes its diagonal moves first.
    """
    length: cython.int = 0
    end: cython.int = place
    while links[end] >= 0:
        length += max(abs(strips.row(links[end]) - strips.row(end)), abs(strips.col(links[end]) - strips.col(end)))
        end = links[end]
    word = bytearray(length)
    letters: Bytes = memoryview(word)
    index: cython.int = length - 1 if backwards else 0
    while links[place] >= 0:
        down: cython.int = strips.row(links[place]) - strips.row(place)
        right: cython.int = strips.col(links[place]) - strips.col(place)
        place = links[place]
        while down or right:
            # Backwards, the straight moves come first.
            step_down: cython.int = 0 if backwards and abs(down) < abs(right) else (down > 0) - (down < 0)
            step_right: cython.int = 0 if backwards and abs(right) < abs(down) else (right > 0) - (right < 0)
            letters[index] = _LETTERS[_direction(step_down, step_right) ^ (2 * backwards)]
            index += -1 if backwards else 1
            down, right = down - step_down, right - step_right
    return word.decode("latin-1")


def straight_line(puzzle: Puzzle, diagonal: cython.bint) -> str | None:
    """The word that keeps closest to the straight line between the ends, if it touches no wall and no dear cell.

    It takes as many diagonal moves as it can if `diagonal`, and otherwise none. Cost: O(its length).
    """
    board = puzzle.board
    cells: FixedBytes = board.open
    moves: cython.int = puzzle.rules.mask
    stride: cython.int = board.stride
    spot: cython.int = puzzle.start
    goal: cython.int = puzzle.goal
    down: cython.int = goal // stride - spot // stride
    right: cython.int = goal % stride - spot % stride
    rows: cython.int = abs(down)
    cols: cython.int = abs(right)
    costs = None if board.costs is None else board.costs.data
    drift: cython.int = 0  # rows * (columns crossed) - cols * (rows crossed): 0 on the line
    word = bytearray(max(rows, cols) if diagonal else rows + cols)
    index: cython.Py_ssize_t
    for index in range(len(word)):
        goes_right: cython.bint = 2 * drift + rows - cols < 0
        goes_down: cython.bint = not goes_right
        if diagonal:
            goes_right, goes_down = 2 * drift + rows - 2 * cols < 0, 2 * drift + 2 * rows - cols > 0
        move: cython.int = _direction(down * goes_down, right * goes_right)
        across: cython.int = (1 if right > 0 else -1) * goes_right
        onward: cython.int = spot + (stride if down > 0 else -stride) * goes_down + across
        if not (moves >> move & cells[onward] & cells[spot + across] & cells[onward - across]):
            return None
        if costs is not None and costs[onward] != board.cost_range[0]:
            return None
        word[index] = _LETTERS[move]
        drift += rows * goes_right - cols * goes_down
        spot = onward
    return word.decode("latin-1")
