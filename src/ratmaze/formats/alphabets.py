"""What symbols usually mean. This is only a prior: `legend.py` looks at the grid.

A symbol means nothing by itself: `*` is a wall among dots, `.` is Pac-Man's goal, `G` is ground on a game map.
"""

from collections.abc import Collection, Iterable

import numpy as np

from ratmaze.formats import ends
from ratmaze.formats.source import Grid
from ratmaze.rules import ARROWS

# Letters match in either case. Û is a DOS █, read as Windows text.
WALLS = frozenset("#%X*█▓▒■◼⬛🟫🧱ÛW+")
FLOORS = frozenset(" .·_-O░□◻⬜")
ENDS = ("SG", "SE", "SF", "AB", "RC", "MC", "ST", "SD", "RE", "🐀🧀", "🐁🧀", "🐭🧀", "🟩🟥", "🟢🔴")  # start, goal
MARKS = frozenset("".join(ENDS) + "P")
KNOWN = MARKS | WALLS | FLOORS | {*ARROWS}
SURE_FLOORS = (" ", ".", "·")
SURE_WALLS = ("#", "█", "▓", "■", "⬛", "🧱", "WALL")  # beside a symbol that means nothing by itself
# Several of these are several goals. Several of any other mark may be something else: E for empty, C for coins.
SURE_GOALS = ("G", "🧀")
# From the likeliest start to the likeliest goal. So E is the entrance beside an X, and the end beside a B.
_START_TO_GOAL = "SIAPRM@HBO?EDCTQXYZ$%*!FG"


def is_stroke(name: str) -> bool:
    """Whether a symbol is a piece of a line."""
    return name in ("-", "_", "|") or "─" <= name <= "╿"


def goal_likeness(name: str) -> int:
    """
    >>> sorted(["exit", "in", "~", "start"], key=goal_likeness)
    ['start', 'in', '~', 'exit']
    """
    initial = name[0].upper()
    return _START_TO_GOAL.index(initial if initial in _START_TO_GOAL else "?")


def known_alphabet(names: Iterable[str]) -> tuple[str, str] | None:
    """The wall and the pair of ends, in capitals, if these are one usual wall, floor and pair. The wall may be ""."""
    present = {name.upper() for name in names}
    floors = present & FLOORS
    walls = present & WALLS.union("|" * (floors <= {*" ."}))
    pair = next((pair for pair in ENDS if present - walls - floors <= {*pair}), None)
    if pair and len(walls) < 2 and (len(floors) < 2 or floors in ({*" ."}, {*" ·"})):
        return "".join(walls), pair
    return ("%", "P.") if present <= {*"% P."} or present <= {*"%-P."} else None  # Pac-Man


def lacks_floor(symbols: Collection[str], rows: list[str]) -> bool:
    """Whether the symbols are only a wall and marks, so that the floor must be blank.

    A letter that is in `rows` three times or more is taken for the floor, not for a mark.
    """
    rest = {symbol.upper() for symbol in symbols} - MARKS - {*ARROWS, " "}
    if len(rest) > 1 or not rest <= WALLS:
        return False
    return all(sum(row.count(symbol) for row in rows) < 3 for symbol in symbols if symbol.upper() in MARKS)


def are_few_goals(count: int, grid: Grid) -> bool:
    """Whether so many cells with the goal's mark are too few to be a kind of ground, such as G for grass."""
    floor = int(np.count_nonzero(grid)) - count - 1
    return count == 1 or (count <= 9 and count < floor) or 20 * count <= floor


def is_ringed(grid: Grid) -> bool:
    """Whether a grid looks like a walled maze whose walls are the cells that were taken for open."""
    if min(grid.shape) < 3 or ends.wall_share(grid) > 0.25:
        return False
    inside = grid[1:-1, 1:-1]
    return 3 * int(np.count_nonzero(inside)) <= 2 * inside.size and len(ends.gaps(~grid)) <= 2


def is_plainly_ringed(grid: Grid) -> bool:
    """Whether the open cells ring the grid too well for chance. Below 10x10, that takes a better ring."""
    if min(grid.shape) < 8 or not is_ringed(grid):
        return False
    return sum(grid.shape) >= 20 or (ends.is_plainly_walled(~grid) and bool(grid[1:-1, 1:-1].mean() <= 0.6))
