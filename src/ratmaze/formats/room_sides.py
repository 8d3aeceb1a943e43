"""Files that give each room its four sides: as named fields, or as the bits of a digit.

Such a file checks itself. A side between two rooms is given twice and must agree, which tells which bit is which side.
The outer wall tells whether a set bit is a wall or a way through. In `BD3` over `C3A` over `D46`, 1 is set all along
the top, so it is the north wall.
"""

import csv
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
from ratmaze.formats.text.dialects import DELIMITERS
from ratmaze.formats.text.lines import Lines, is_blank
from ratmaze.formats.thin_walled import block_of, codes_of, thin_table
from ratmaze.limits import check_size
from ratmaze.rules import Cell

_SIDES = ("n|north|u|up|t|top", "e|east|r|right", "s|south|d|down|b|bottom", "w|west|l|left")
_SIDE = re.compile(rf"(?i)\s*(?:has|is|can)?_?(?:wall|open)?_?(?:({')|('.join(_SIDES)}))_?(?:wall|open)?\s*")
# Which field is north, east, south and west on the page: as named; with y upwards; with a column to a list; both.
_NAMED_ORDERS = ((0, 1, 2, 3), (2, 1, 0, 3), (3, 2, 1, 0), (3, 0, 1, 2))
_TRUTHS = {"1": True, "wall": True, "0": False, "open": False}
_DIGIT = re.compile("(?i)(?:0x)?0?[0-9a-f]|1[0-5]|0b[01]{1,4}")
_END = re.compile("(?i)(?:is_?)?(?:(?P<S>{})|(?P<G>{}))".format(*map("|".join, ROLE_NAMES.values())))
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
    if not all(map(_DIGIT.fullmatch, names)):
        return None
    values = dict(zip(table.symbols, map(_value, names), strict=True))
    bits = [[symbol for symbol, value in values.items() if value >> bit & 1] for bit in range(4)]
    if not all(0 < len(symbols) < len(names) for symbols in bits):
        return None
    masks = np.array([~table.without(symbols) for symbols in bits])
    orders = _best_orders(masks, permutations(range(4)))
    if min(masks.shape) < 2 or len(orders) != 1 or _sameness_of_outer_wall(masks[orders[0]]) < 0.5:
        return None
    north, east, south, west = np.left_shift(1, orders[0])
    notes.append(f"each number is a room, whose sides are {north} north, {east} east, {south} south and {west} west")
    return _blocks(masks[orders[0]], False, {}, notes)


def _value(name: str) -> int:
    return int(name, 10 if name.isdigit() else 16 if len(name) < 3 else 0)


def from_two_sides(rows: list[str], stated: list[list[int]], notes: list[str]) -> Table | None:
    """The blocks of rooms that give two sides each. None unless those make their half of the outer wall.

    Either a character shows both, as "L" or "7" does beside "_" and "|". Or the size is `stated`, over a matrix of
    east walls and one of south walls with an empty line between.
    """
    half, width, symbols = len(rows) // 2, len(rows[0]), {*symbols_in(rows[:1] + rows[-1:])}
    is_two = stated == [[half, width]] and len(rows) % 2 and not rows[half]
    if not (is_two or symbols & {*"L7"}) or {*map(len, filter(None, rows))} != {width}:
        return None
    symbols = {*symbols_in(rows)}
    if symbols == {*"01"}:
        upright, level = np.split(cells_without(rows[:half] + rows[half + 1 :], width, "0"), 2)
    elif len(symbols - {*"_|"}) < 3 and {*"_|"} & symbols and symbols <= {*"L7_|-*."} and all(rows):
        level, upright = (~cells_without(rows, width, sign + "L7") for sign in "_|")
    else:
        return None
    is_south, is_east = "7" not in symbols, "L" not in symbols
    if not (level[-is_south].all() and upright[:, -is_east].all()):
        return None
    notes.append(f"each room gives its {'south' if is_south else 'north'} and {'east' if is_east else 'west'} sides")
    north, west = np.roll(level, is_south, axis=0), np.roll(upright, is_east, axis=1)
    return _blocks(np.array([north, np.roll(west, -1, axis=1), np.roll(north, -1, axis=0), west]), True, {}, [])


def from_fields(rows: Sequence[Any], notes: list[str]) -> Table | None:
    """The blocks of rooms that are objects, in rows or each with its position. None if none has sides."""
    is_nested = all(isinstance(row, list) and row for row in rows)
    listed = {(r, c): room for r, row in enumerate(rows if is_nested else [rows]) for c, room in enumerate(row)}
    if not all(isinstance(room, dict) for room in listed.values()) or not any(map(_sides, listed.values())):
        return None
    rooms = _placed([*listed.values()]) or (listed if is_nested else {})
    masks = np.zeros((4, *_shape(rooms, len(listed))), bool)
    for cell, room in rooms.items():
        if (sides := _sides(room)) is None:
            raise MazeError(f"the room {cell} does not give each of its four sides as true or false: {quote(room)}")
        masks[:, *cell] = sides
    return _blocks(_in_order(masks, notes), "wall" in str([*rooms[0, 0]]).lower(), _marks(rooms), notes)


def read_side_table(lines: Lines, top: int, notes: list[str]) -> tuple[Table, Lines] | None:
    """The blocks and the lines above them, if line `top` heads a sheet with a line for each room, as pyamaze's."""
    texts = [text.strip(" ") for text in lines.texts[top:] if not is_blank(text)]
    header, below = texts[0].replace('"', ""), "".join(texts[1:2])
    delimiter = next((sign for sign in DELIMITERS if sign in header), " ")
    names = header.lower().split(delimiter)
    sides = [side for side in map(side_of, names) if side is not None]
    if delimiter == " " and len(header.split()) > 4 and not any({*axes} <= {*names} for axes in (*AXES, ["cell"])):
        return None  # a sentence, such as "from the top left to the bottom right"
    least = 3 if "cell" in header else 4  # pyamaze's header is still its own with a column lost
    if not (least <= len({*sides}) == len(sides) and below.count(delimiter) > 2 and re.search("(?i)[0-9]|true", below)):
        return None
    try:
        if table := from_fields([*csv.DictReader(texts, delimiter=delimiter, skipinitialspace=True)], notes):
            return table, lines.cut(0, top)
        raise MazeError("not all four are 0 or 1")
    except (MazeError, csv.Error) as error:
        raise lines.misfit(top, f", for it heads a table of each cell's sides, but {error}") from None


def _in_order(masks: Grid, notes: list[str]) -> Grid:
    """North, east, south and west on the page."""
    if not (orders := _best_orders(masks, _NAMED_ORDERS)):
        raise MazeError(f"the room {_first_clash(masks)} and the next disagree about the side between them")
    if orders[0] != [0, 1, 2, 3]:
        notes.append("the sides agree only in another order than their names give, so they are read so")
    return masks[orders[0]]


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
            sides = {side_of(name): _TRUTHS.get(canonical(str(truth)).lower()) for name, truth in value.items()}
            if all(sides.get(side) is not None for side in range(4)):
                return [bool(sides[side]) for side in range(4)]
        is_list = isinstance(value, list | str) and re.search("(?i)wall|open|exit|door|passage", str(key))
        if is_list and None not in (named := [*map(side_of, value)]):
            return [side in named for side in range(4)]
    return None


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
    words = [(cell, name if value in (True, "1") else value) for cell in rooms for name, value in rooms[cell].items()]
    return {cell: str(end.lastgroup) for cell, word in words if isinstance(word, str) and (end := _END.fullmatch(word))}


def _best_orders(masks: Grid, orders: Iterable[Sequence[int]]) -> list[list[int]]:
    """Of the orders in which all neighbours agree, those with the most complete outer wall."""
    sides = {order: [masks[index] for index in order] for order in orders}
    sameness = {order: _sameness_of_outer_wall(four) for order, four in sides.items() if _first_clash(four) is None}
    return [[*order] for order, value in sameness.items() if value == max(sameness.values())]


def _outer_wall(sides: Iterable[Grid]) -> Grid:
    north, east, south, west = sides
    return np.concatenate([north[0], south[-1], west[:, 0], east[:, -1]])


def _sameness_of_outer_wall(sides: Iterable[Grid]) -> float:
    """1 if its sides are all set or all clear, and 0 if half are."""
    return abs(2 * float(_outer_wall(sides).mean()) - 1)


def _first_clash(sides: Iterable[Grid]) -> Cell | None:
    """The first room that disagrees with the next about the side between them."""
    north, east, south, west = sides
    for clashes in east[:, :-1] != west[:, 1:], south[:-1] != north[1:]:
        if clashes.any():
            row, col = np.argwhere(clashes)[0].tolist()
            return row, col
    return None


def _blocks(sides: Iterable[Grid], says_wall: bool, marks: Mapping[Cell, str], notes: list[str]) -> Table:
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
    codes = codes_of(walls)
    for room, mark in marks.items():
        codes[block_of(room)] = ord(mark)
    return thin_table(codes)
