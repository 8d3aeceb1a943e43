"""The eight directions, and the rules that routes obey: validated once, here."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from numbers import Integral, Real
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError, quote, whole_number

Cell: TypeAlias = tuple[int, int]
Goals: TypeAlias = Cell | Iterable[Cell] | NDArray[Any]  # a cell, several, or a boolean mask
Moves: TypeAlias = str | int | Sequence[str]
MaxMoves: TypeAlias = int | Literal["fewest"] | None
Corners: TypeAlias = Literal["never", "one", "always"]

# A direction is an index into these tables. They are so arranged that `direction ^ 2` is its opposite.
NAMES = ("R", "D", "L", "U", "SE", "SW", "NW", "NE")
ARROWS = "→↓←↑↘↙↖↗"
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1))
BEARINGS = (0, 2, 4, 6, 1, 3, 5, 7)  # in eighths of a turn, clockwise from R
R, D, L, U, SE, SW, NW, NE = range(8)
RIGHT_DOWN, FOUR, EIGHT = 0b11, 0b1111, 0b11111111  # *masks*: sets of directions, with bit d for direction d
# Engines spell a route as a *word*, one letter a move. Diagonals take their keys on a number pad.
LETTERS = "RDLU3179"
DIRECTIONS = bytes((LETTERS + chr(code)).index(chr(code)) for code in range(256))  # by a letter's code; 8 for no letter

# Of the two cells that a diagonal passes between, how many must be open.
OPEN_SIDES = {"never": 2, "one": 1, "always": 0}
ROOT_TWO = math.sqrt(2)
_SHORTHANDS = {"4": "RDLU", "8": ",".join(NAMES)}


@dataclass(frozen=True)
class Rules:
    """Valid rules, from `make_rules`. Pickles of version 1 hold these fields, so a new one needs a default."""

    moves: tuple[int, ...]  # directions, in the order to try them
    max_moves: MaxMoves
    every_cell: bool
    corners: Corners
    diagonal_cost: float
    turn_cost: float = 0.0  # of a quarter turn
    facing: str | None = None  # the name of the direction that the rat looks in before its first move

    @cached_property
    def mask(self) -> int:
        """Bit d is set if direction d is among the moves."""
        return sum(1 << move for move in self.moves)

    @cached_property
    def diagonals(self) -> bool:
        return max(self.moves) >= SE

    @cached_property
    def name(self) -> str:
        """The moves as a user writes them."""
        return ("," if self.diagonals else "").join(NAMES[move] for move in self.moves)

    @property
    def arguments(self) -> dict[str, Any]:
        """The keyword arguments that make these rules."""
        return {field.name: getattr(self, field.name) for field in fields(self)} | {"moves": self.name}

    @property
    def move_arguments(self) -> dict[str, Any]:
        """Those of them that are about single moves, which is all that a field or a router takes."""
        return {"moves": self.name, "corners": self.corners, "diagonal_cost": self.diagonal_cost}

    @cached_property
    def move_costs(self) -> tuple[float, ...]:
        """The cost of each of the eight directions, before the cost of the cell entered."""
        return (1.0,) * 4 + (self.diagonal_cost,) * 4

    @cached_property
    def moves_cost_alike(self) -> bool:
        """Whether every move costs the same, whatever the one before, but for the cell that it enters."""
        return not self.turn_cost and len({self.move_costs[move] for move in self.moves}) == 1

    @cached_property
    def least_rates(self) -> tuple[float, float]:
        """With no walls or costs, a route costs at least so much a cell along its longer side, plus its shorter.

        With eight moves these are 1 and 0.414: going 5 columns and 2 rows takes 3 straight moves and 2 diagonals.
        """
        diagonal_cost = self.diagonal_cost if self.diagonals else 2
        return min(1, diagonal_cost), min(1, max(0, diagonal_cost - 1))

    @cached_property
    def heading(self) -> Cell | None:
        """A vector along which every move gains ground, or None where the moves can form a loop.

        For right and down it is (1, 1): each move adds to row + column, so no route can come back to a cell.
        """
        for down in (1, 2, 0, -1, -2):
            for right in (1, 2, 0, -1, -2):
                if all(STEPS[move][0] * down + STEPS[move][1] * right > 0 for move in self.moves):
                    return down, right
        return None

    def most_moves(self, rows: int, cols: int) -> int:
        """No route in a maze of this shape is longer: it visits no cell twice, and gains ground along any heading."""
        if self.heading is None:
            return rows * cols - 1
        return min(rows * cols - 1, abs(self.heading[0]) * (rows - 1) + abs(self.heading[1]) * (cols - 1))

    @cached_property
    def same_cost(self) -> bool:
        """Whether all routes between two cells cost the same, in a maze without costs.

        They do if a move's cost is a linear function of what the rules fix: the rows and columns crossed,
        and under "fewest" or `every_cell` the length too.
        """
        if self.turn_cost:
            return False
        fixed_length = self.every_cell or self.max_moves == "fewest"
        if not self.diagonals:
            return fixed_length or self.heading is not None
        fixed = np.array([(*STEPS[move], fixed_length) for move in self.moves], float)
        costs = np.array([self.move_costs[move] for move in self.moves])
        return np.allclose(fixed @ np.linalg.lstsq(fixed, costs, rcond=None)[0], costs, rtol=1e-10, atol=0)

    @cached_property
    def backward(self) -> "Rules":
        """The rules of the same routes, walked from the goal to the start."""
        return replace(self, moves=tuple(move ^ 2 for move in self.moves))

    @cached_property
    def unlimited(self) -> "Rules":
        """The same moves, with no demand on a route's length."""
        return replace(self, max_moves=None, every_cell=False)

    @cached_property
    def touring(self) -> "Rules":
        """The same moves, through every cell, however long that takes."""
        return replace(self, max_moves=None, every_cell=True)

    @cached_property
    def by_length(self) -> "Rules":
        """The same moves, all at one cost, with free turns."""
        return replace(self, diagonal_cost=1.0, turn_cost=0.0)


def make_rules(
    moves: Moves,
    max_moves: MaxMoves = None,
    every_cell: bool = False,
    corners: Corners = "never",
    diagonal_cost: float = ROOT_TWO,
    turn_cost: float = 0.0,
    facing: str | None = None,
) -> Rules:
    """Validate a user's rules.

    >>> make_rules(8).name
    'R,D,L,U,SE,SW,NW,NE'
    >>> make_rules("RDR")
    Traceback (most recent call last):
    ratmaze.errors.MazeError: the move R is repeated in 'RDR'
    """
    try:
        return _remembered(moves, max_moves, every_cell, corners, diagonal_cost, turn_cost, facing)
    except TypeError:  # a value that cannot be hashed, such as a list of moves
        return _validate(moves, max_moves, every_cell, corners, diagonal_cost, turn_cost, facing)


def _validate(
    moves: Any, max_moves: Any, every_cell: Any, corners: Any, diagonal_cost: Any, turn_cost: Any, facing: Any
) -> Rules:
    if isinstance(max_moves, str):
        if max_moves != "fewest":
            raise MazeError(f"max_moves must be a whole number or 'fewest', not {quote(max_moves)}")
    elif max_moves is not None:
        max_moves = whole_number("max_moves", max_moves)
    if not isinstance(every_cell, Integral | np.bool_):
        raise MazeError(f"every_cell must be True or False, not {quote(every_cell)}")
    if not isinstance(corners, str) or corners not in OPEN_SIDES:
        raise MazeError(f"corners must be 'never', 'one' or 'always', not {quote(corners)}")
    prices = _price("diagonal_cost", diagonal_cost, 1e-100), _price("turn_cost", turn_cost, 0)
    if facing is not None and (not isinstance(facing, str) or facing.upper() not in NAMES):
        raise MazeError(f"facing must be R, D, L, U, SE, SW, NW or NE, not {quote(facing)}")
    return Rules(_directions(moves), max_moves, bool(every_cell), corners, *prices, facing and facing.upper())  # type: ignore[arg-type]


def _price(name: str, value: Any, least: float) -> float:
    if isinstance(value, np.floating):  # a float32 would overflow on meeting the bounds
        value = float(value)
    if not isinstance(value, Real) or not least <= value <= 1e100:  # type: ignore[operator]
        raise MazeError(f"{name} must be a number from {least} to 1e100, not {quote(value)}")
    return float(value)


_remembered = lru_cache(maxsize=256, typed=True)(_validate)


def _directions(moves: Any) -> tuple[int, ...]:
    usage = "use 4, 8, letters from RDLU, or a comma list that may add SE, SW, NW and NE"
    if isinstance(moves, list | tuple) and all(isinstance(name, str) for name in moves):
        text = ",".join(moves)
    elif isinstance(moves, str | Integral):
        text = moves if isinstance(moves, str) else quote(int(moves))
    else:
        raise MazeError(f"{quote(moves)} is no ordered set of moves: {usage}")
    text = _SHORTHANDS.get(text.strip(), text).upper()
    names = text.replace(",", " ").split()
    if len(names) == 1 and names[0] not in NAMES:
        names = list(names[0])
    if not names:
        raise MazeError(f"no moves were given: {usage}")
    for index, name in enumerate(names):
        if name not in NAMES:
            raise MazeError(f"unknown move {quote(name)} in {quote(moves)}: {usage}")
        if name in names[:index]:
            raise MazeError(f"the move {name} is repeated in {quote(moves)}")
    return tuple(NAMES.index(name) for name in names)
