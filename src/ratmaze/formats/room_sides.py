"""Files that give each room its four sides: as named fields, or as the bits of a digit.

Such a file checks itself. A side between two rooms is given twice and must agree, which tells which bit is which side.
The outer wall tells whether a set bit is a wall or a way through. In `BD3` over `C3A` over `D46`, 1 is set all along
the top, so it is the north wall.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import Any

import numpy as np

from ratmaze.errors import MazeError, quote
from ratmaze.formats.remarks import AXES, ROLE_NAMES
from ratmaze.formats.scan import cells_without, symbols_in
from ratmaze.formats.source import Grid
from ratmaze.formats.table import Table, canonical
from ratmaze.limits import check_size
from ratmaze.rules import Cell

_SIDES = ("n|north|u|up|t|top", "e|east|r|right", "s|south|d|down|b|bottom", "w|west|l|left")
_SIDE = re.compile(rf"(?i)\s*(?:has|is|can)?_?(?:wall|open)?_?(?:({')|('.join(_SIDES)}))_?(?:wall|open)?\s*")
# Which field is north, east, south and west on the page: as named; with y upwards; with a column to a list; both.
_NAMED_ORDERS = ((0, 1, 2, 3), (2, 1, 0, 3), (3, 2, 1, 0), (3, 0, 1, 2))
Room = Mapping[str, Any]


def side_of(name: object) -> int | None:
    """0 to 3 for north, east, south and west, under any usual name.

    >>> side_of("N"), side_of("rightWall"), side_of("wall_down"), side_of("visited")
    (0, 1, 2, None)
    """
    found = _SIDE.fullmatch(str(name))
    return found.lastindex - 1 if found and found.lastindex else None


def from_digits(table: Table, notes: list[str]) -> Table | None:
    """The blocks of a table with a number from 0 to 15 for each room; None if its bits are not sides."""
    names = [*map(table.name, table.symbols)]
    if not all(re.fullmatch("(?i)(?:0x)?0?[0-9a-f]|1[0-5]|0b[01]{1,4}", name) for name in names):
        return None
    values = [int(name, 10 if name.isdigit() else 16 if len(name) < 3 else 0) for name in names]
    bits = [
        [symbol for symbol, value in zip(table.symbols, values, strict=True) if value >> bit & 1] for bit in range(4)
    ]
    if not all(0 < len(symbols) < len(names) for symbols in bits):
        return None
    masks = [
        ~cells_without(table.rows, table.width, symbols).reshape(-1, table.fold or table.width) for symbols in bits
    ]
    orders = _best_orders(masks, permutations(range(4)))
    if min(masks[0].shape) < 2 or len(orders) != 1 or _sameness_of_outer_wall([masks[bit] for bit in orders[0]]) < 0.5:
        return None
    north, east, south, west = (1 << bit for bit in orders[0])
    notes.append(f"each number is a room, whose sides are {north} north, {east} east, {south} south and {west} west")
    return _blocks([masks[bit] for bit in orders[0]], False, {}, notes)


def from_two_matrices(rows: list[str], notes: list[str]) -> Table | None:
    """The blocks of a matrix of east walls over one of south walls; None unless each has its part of the outer wall."""
    east, south = np.split(cells_without(rows, max(map(len, rows)), "0"), 2)
    if not (
        {*symbols_in(rows)} == {"0", "1"} and len({*map(len, rows)}) == 1 and east[:, -1].all() and south[-1].all()
    ):
        return None
    notes.append("the first matrix gives each room's east side, and the second its south side")
    return _blocks([np.roll(south, 1, axis=0), east, south, np.roll(east, 1, axis=1)], True, {}, notes)


def from_fields(rows: Sequence[Any], notes: list[str]) -> Table | None:
    """The blocks of rooms that are objects, in rows or each with its position. None if the first has no sides."""
    is_nested = isinstance(rows[0], list)
    if not all(isinstance(row, list if is_nested else dict) and row for row in rows):
        return None
    listed = {(r, c): room for r, row in enumerate(rows if is_nested else [rows]) for c, room in enumerate(row)}
    if not all(isinstance(room, dict) for room in listed.values()) or not any(map(_sides, listed.values())):
        return None
    rooms = _placed([*listed.values()]) or (listed if is_nested else {})
    shape = _shape(rooms, len(listed))
    masks = np.zeros((4, *shape), bool)
    for cell, room in rooms.items():
        if (sides := _sides(room)) is None:
            raise MazeError(f"the room {cell} does not give each of its four sides as true or false: {quote(room)}")
        masks[:, cell[0], cell[1]] = sides
    orders = _best_orders([*masks], _NAMED_ORDERS) or [  # a list of four has no names to go by
        order for order in _best_orders([*masks], permutations(range(4))) if _outer_wall([*masks[[*order]]]).all()
    ]
    order = next(iter(orders), None)
    if order is None:
        raise MazeError(f"the room {_first_clash([*masks])} and the next disagree about the side between them")
    notes += ["the sides agree only in another order than their names give, so they are read so"] * (
        order != (0, 1, 2, 3)
    )
    says_wall = any("wall" in str(name).lower() for name in rooms[0, 0])
    return _blocks([*masks[[*order]]], says_wall, _marks(rooms), notes)


def _shape(rooms: Mapping[Cell, Room], count: int) -> tuple[int, int]:
    if not rooms:
        raise MazeError("the rooms are in one list, and do not say their rows and columns")
    rows, cols = (max(axis) + 1 for axis in zip(*rooms, strict=True))
    if not len(rooms) == count == rows * cols:
        raise MazeError(f"{count:,} rooms are given, which do not fill their {rows}x{cols} grid once each")
    check_size(rows, cols)
    return rows, cols


def _sides(room: Room) -> list[bool] | None:
    """North, east, south and west: fields of the room or of an object in it, or a list of the names that are true."""
    for key, value in [("", room), *room.items()]:
        if isinstance(value, dict):
            sides = {side_of(name): _truth(truth) for name, truth in value.items()}
            if all(sides.get(side) is not None for side in range(4)):
                return [bool(sides[side]) for side in range(4)]
        elif isinstance(value, list | str) and re.search("(?i)wall|open|exit|door|passage", str(key)):
            if len(value) == 4 and all(isinstance(truth, int) for truth in value):
                return [*map(bool, value)]
            if None not in (named := [*map(side_of, value)]):
                return [side in named for side in range(4)]
    return None


def _truth(value: Any) -> bool | None:
    word = canonical(str(value)).lower()
    return True if word in ("1", "wall") else False if word in ("0", "open") else None


def _placed(rooms: list[Room]) -> dict[Cell, Room]:
    """The rooms by the positions that they give, from 0. Empty if any gives none."""
    cells = [_position({str(name).strip().lower(): value for name, value in room.items()}) for room in rooms]
    if any(len(cell) != 2 for cell in cells):
        return {}
    top, left = (min(axis) for axis in zip(*cells, strict=True))
    return {(row - top, col - left): room for (row, col), room in zip(cells, rooms, strict=True)}


def _position(room: Room) -> list[int]:
    axes = next((axes for axes in AXES if {*axes} <= room.keys()), ("cell",))
    return [int(number) for axis in axes for number in re.findall(r"[0-9]{1,9}", str(room.get(axis, "")))]


def _marks(rooms: Mapping[Cell, Room]) -> dict[Cell, str]:
    """The rooms that say that they are an end, as in `"isStart": true` or `"type": "goal"`."""
    roles = [
        (re.compile(rf"(?i)(?:is_?)?(?:{'|'.join(names)})"), mark)
        for names, mark in zip(ROLE_NAMES.values(), "SG", strict=True)
    ]

    def words(room: Room) -> Iterable[Any]:
        return (
            str(name) if value in (True, "1") else value for name, value in room.items() if isinstance(value, int | str)
        )

    return {
        cell: mark
        for cell, room in rooms.items()
        for word in words(room)
        for role, mark in roles
        if isinstance(word, str) and len(word) > 2 and role.fullmatch(word)
    }


def _best_orders(masks: list[Grid], orders: Iterable[Sequence[int]]) -> list[Sequence[int]]:
    """Of the orders in which all neighbours agree, those with the most complete outer wall."""
    sides = {order: [masks[index] for index in order] for order in orders}
    sameness = {order: _sameness_of_outer_wall(four) for order, four in sides.items() if _first_clash(four) is None}
    return [order for order, value in sameness.items() if value == max(sameness.values())]


def _outer_wall(sides: list[Grid]) -> Grid:
    north, east, south, west = sides
    return np.concatenate([north[0], south[-1], west[:, 0], east[:, -1]])


def _sameness_of_outer_wall(sides: list[Grid]) -> float:
    """1 if its sides are all set or all clear, and 0 if half are."""
    return abs(2 * float(_outer_wall(sides).mean()) - 1)


def _first_clash(sides: list[Grid]) -> Cell | None:
    """The first room that disagrees with the next about the side between them."""
    north, east, south, west = sides
    for clashes in east[:, :-1] != west[:, 1:], south[:-1] != north[1:]:
        if clashes.any():
            row, col = np.argwhere(clashes)[0].tolist()
            return row, col
    return None


def _blocks(sides: list[Grid], says_wall: bool, marks: Mapping[Cell, str], notes: list[str]) -> Table:
    north, east, south, west = sides
    rows, cols = north.shape
    walls = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    walls[:-1:2, 1::2], walls[-1, 1::2], walls[1::2, :-1:2], walls[1::2, -1] = north, south[-1], west, east[:, -1]
    is_closed = _outer_wall(sides).mean() > 0.5
    if not is_closed and says_wall:  # the outer wall goes without saying
        walls[[0, -1]] = walls[:, [0, -1]] = True
    elif not is_closed:
        walls = ~walls
    walls[::2, ::2], walls[1::2, 1::2] = True, False
    notes.append(f"a side that is set is {'a wall' if is_closed or says_wall else 'open'}")
    codes = np.where(walls, np.uint8(ord("#")), np.uint8(ord(" ")))
    for (row, col), mark in marks.items():
        codes[2 * row + 1, 2 * col + 1] = ord(mark)
    drawn = [line.tobytes().decode() for line in codes]
    return Table(drawn, len(drawn[0]), symbols_in(drawn), {}, thin=True)
