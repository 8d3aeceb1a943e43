"""A spreadsheet with a line for each room and a column for each of its sides, as pyamaze saves."""

import csv

from ratmaze.errors import MazeError
from ratmaze.formats.room_sides import from_fields, side_of
from ratmaze.formats.table import Table
from ratmaze.formats.text.dialects import DELIMITERS
from ratmaze.formats.text.lines import Lines, is_blank, words_of


def read_side_table(lines: Lines, top: int, notes: list[str]) -> Table | None:
    """The blocks, if line `top` heads such a table."""
    header = lines.texts[top]
    delimiter = next((sign for sign in DELIMITERS if sign in header), None)
    sides = [side for side in map(side_of, words_of(header)) if side is not None]
    if delimiter is None or len({*sides}) < 4 - ("cell" in header) or len(sides) > 4:
        return None
    try:
        rooms = [*csv.DictReader((text for text in lines.texts[top:] if not is_blank(text)), delimiter=delimiter)]
        table = from_fields(rooms, notes) if rooms else None
    except (MazeError, csv.Error) as error:
        raise lines.misfit(top, f", for it heads a table of each cell's sides, but {error}") from None
    if table is None:
        raise lines.misfit(top, ", for it heads a table of each cell's sides, but not all four are 0 or 1")
    return table
