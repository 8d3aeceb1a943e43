"""Rooms whose sides have names: a spreadsheet with a line for each room, as pyamaze saves, or Python's dicts."""

import ast
import csv
import re

from ratmaze.errors import MazeError
from ratmaze.formats.room_sides import from_fields, side_of
from ratmaze.formats.table import Table
from ratmaze.formats.text.dialects import DELIMITERS
from ratmaze.formats.text.lines import Lines, is_blank


def read_side_table(lines: Lines, top: int, notes: list[str]) -> tuple[Table, Lines] | None:
    """The blocks and the lines above them, if line `top` heads such a table."""
    texts = [text.strip(" ") for text in lines.texts[top:] if not is_blank(text)]
    header, below = texts[0].replace('"', ""), "".join(texts[1:2])
    delimiter = next((sign for sign in DELIMITERS if sign in header), " ")
    sides = [side for side in map(side_of, header.split(delimiter)) if side is not None]
    least = 3 if "cell" in header else 4  # pyamaze's header is still its own with a column lost
    if not (least <= len({*sides}) == len(sides) and below.count(delimiter) > 2 and re.search("(?i)[0-9]|true", below)):
        return None
    try:
        if table := from_fields([*csv.DictReader(texts, delimiter=delimiter, skipinitialspace=True)], notes):
            return table, lines.cut(0, top)
        raise MazeError("not all four are 0 or 1")
    except (MazeError, csv.Error) as error:
        raise lines.misfit(top, f", for it heads a table of each cell's sides, but {error}") from None


def read_dicts(lines: Lines, notes: list[str]) -> tuple[Table, Lines] | None:
    """The blocks and the lines round them, for lists of dicts or a dict by cell. `literal_eval` runs no code."""
    before, literal, after = re.split(r"(?s)([\[{].*[\]}]|\Z)", "\n".join(lines.texts), maxsplit=1)
    try:
        rooms = ast.literal_eval(literal)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return None
    if isinstance(rooms, dict) and all(isinstance(cell, tuple) for cell in rooms):
        rooms = [{"cell": cell, "sides": sides} for cell, sides in rooms.items()]
    table = from_fields(rooms, notes) if isinstance(rooms, list) else None
    return table and (table, Lines((before + "\n" * literal.count("\n") + after).split("\n"), lines.numbers))
