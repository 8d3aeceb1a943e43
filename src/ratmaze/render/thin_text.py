"""A maze of rooms as text, with thin walls.

+--+--+--+
|S  → >↓ |      S and G are the ends, and the arrows in the rooms are a route.
+--+^^+  +      >, <, vv and ^^ are sides that can be crossed only that way.
|##|   G |      ## is a solid cell.
+--+--+--+
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError
from ratmaze.render.scene import arrows
from ratmaze.render.sides import Sides, closed_diagonals
from ratmaze.rooms import Mask
from ratmaze.rules import Cell


def thin_text(
    grid: Mask,
    exits: Mapping[str, Mask],
    start: Cell,
    goals: Sequence[Cell],
    cells: NDArray[np.int64] | None = None,
    moves: str | None = None,
) -> str:
    """The drawing, with no final newline. `cells` are a route's, as (length + 1, 2).

    Where marks cannot show the ends, a last line states them, and `moves` if they are given.

    >>> print(thin_text(np.ones((1, 3), bool), {"L": np.array([[False, False, True]])}, (0, 0), [(0, 2)]))
    +--+--+--+
    |S >   G |
    +--+--+--+
    """
    if closed := closed_diagonals(grid, exits):
        raise MazeError(f"a drawing in text cannot show this maze's closed {closed[0]} exits: write JSON or a PNG")
    sides = Sides.of(grid, exits)
    across, down = _spelt(sides.upright, "|>< "), _spelt(sides.level, "-v^ ")
    if not (across == ord("|")).any() and not (down == ord("-")).any():  # posts alone would not show what this is
        down[0] = ord("-")
    text = np.full((2 * grid.shape[0] + 1, 3 * grid.shape[1] + 2), ord("\n"), "<u2")
    text[::2, ::3], text[1::2, ::3] = ord("+"), across
    for half in (text[:, 1:-1:3], text[:, 2:-1:3]):
        half[::2], half[1::2] = down, np.where(grid, np.uint16(ord(" ")), np.uint16(ord("#")))
    symbols = text[1::2, 1:-1:3]
    if cells is not None:
        symbols[cells[:-1, 0], cells[:-1, 1]] = arrows(cells)
    if marked := can_mark(grid, start, goals):
        symbols[start], symbols[tuple(np.transpose(goals))] = ord("S"), ord("G")
    drawing = str(text.ravel()[:-1].data, "utf-16-le")
    if marked and [*goals] == sorted(goals):
        return drawing
    return f"{drawing}\n{caption(start, goals, moves, in_rooms=True)}"


def can_mark(grid: Mask, start: Cell, goals: Sequence[Cell]) -> bool:
    """Whether each end has an open cell of its own, to hold its mark."""
    return start not in goals and all(grid[cell] for cell in (start, *goals))


def caption(start: Cell, goals: Sequence[Cell], moves: str | None = None, in_rooms: bool = False) -> str:
    """The line that states a drawing's ends.

    >>> caption((0, 0), [(2, 1), (0, 3)], "R, D")
    'start (0, 0), goals (2, 1) (0, 3), moves R,D'
    """
    line = f"start {start}, goal{'s' * (len(goals) > 1)} {' '.join(map(str, goals))}"
    line += "" if moves is None else f", moves {''.join(moves.split())}"
    return line + ", in rooms" * in_rooms


def _spelt(sides: NDArray[np.uint8], symbols: str) -> NDArray[np.uint16]:
    """`symbols` are for a side that is closed, open onward, open back and open both ways."""
    return np.array([*map(ord, symbols)], np.uint16)[sides]
