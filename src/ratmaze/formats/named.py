"""The symbols that a user names as walls or ends, and how a remedy names them back."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from ratmaze.errors import MazeError, quote
from ratmaze.formats import ends
from ratmaze.formats.alphabets import MARKS
from ratmaze.formats.source import End, Options, SeveralGoals, symbols_of
from ratmaze.formats.table import NUMBER, canonical


def wall_names(wall: Any) -> list[str]:
    """The symbols that a `wall` option names.

    >>> wall_names("#, X"), wall_names([1.0, True]), wall_names(","), wall_names("#,,,X")
    (['#', 'X'], ['1', '1'], [','], ['#', ',', 'X'])
    """
    if isinstance(wall, str):
        return [*map(canonical, re.findall(r"([^,]++|,)(?:,|\Z)", wall))]
    values = wall if isinstance(wall, Iterable) and getattr(wall, "ndim", None) != 0 else [] if wall is None else [wall]
    return [canonical(quote(value) if isinstance(value, int) else str(value)) for value in values]


def declared_symbols(options: Options) -> list[str]:
    return wall_names(options.wall) + symbols_of(options.start) + symbols_of(options.goal)


def _matching(name: str, symbols: Collection[str]) -> list[str]:
    name = canonical(name)
    return [name] if name in symbols else [other for other in symbols if other.upper() == name.upper()]


def named_marks(role: str, end: End | SeveralGoals, symbols: Collection[str]) -> list[str]:
    """The symbols that the user names as an end's marks. The maze must have each of them."""
    marks = []
    for name in symbols_of(end):
        if not (matches := _matching(name, symbols)):
            cause = f"no cell is marked {name[:20]!r}, and the {role} must be a symbol of the maze or a cell"
            raise MazeError(cause, {role: ...})
        marks += matches
    return marks


def named_walls(wall: Any, symbols: Collection[str], walls: list[str]) -> list[str]:
    """These `walls` and those that the user names. If there is none and another might be meant, that is a slip."""
    for name in wall_names(wall):
        joined = not NUMBER.fullmatch(name) and name not in ("light", "dark")  # "#X" is "#,X"
        walls += _matching(name, symbols) or [symbol for symbol in name if joined and symbol in symbols]
    kinds = [name for name in symbols if name.upper() not in MARKS]
    if not walls and len(kinds) > 1 and not all(map(NUMBER.fullmatch, kinds + wall_names(wall))):
        raise MazeError(f"no cell is {quote(wall)}: the walls must be among {ends.listed([*map(quote, kinds)])}")
    return walls


def as_wall(names: list[str]) -> Any:
    """The `wall` option for these symbols, or `...` if they are unfit to print.

    >>> as_wall(["1"]), as_wall(["#", "X"])
    (1, '#,X')
    """
    text = ",".join(names)
    if len(text) > 200 or not text.isprintable():
        return ...
    return int(text) if re.fullmatch("0|-?[1-9][0-9]*", text) else text
