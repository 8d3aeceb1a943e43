"""A spreadsheet with a line for each room and a column for each of its sides, as pyamaze saves."""

import csv
import re

from ratmaze.errors import MazeError
from ratmaze.formats.room_sides import from_fields, side_of
from ratmaze.formats.table import Table
from ratmaze.formats.text.dialects import DELIMITERS
from ratmaze.formats.text.lines import Lines, is_blank


def read_side_table(lines: Lines, top: int, notes: list[str]) -> Table | None:
    """The blocks, if line `top` heads such a table."""
    texts = [text.strip(" ") for text in lines.texts[top:] if not is_blank(text)]
    delimiter = next((sign for sign in DELIMITERS if sign in texts[0]), " ")
    sides = [side for side in map(side_of, texts[0].replace('"', "").split(delimiter)) if side is not None]
    is_over_numbers = any(text.count(delimiter) > 2 and re.search("(?i)[0-9]|true", text) for text in texts[1:2])
    least = 3 if "cell" in texts[0] else 4  # pyamaze's header is still its own with a column lost
    if not (is_over_numbers and least <= len({*sides}) == len(sides)):
        return None
    try:
        rooms = [*csv.DictReader(texts, delimiter=delimiter, skipinitialspace=True)]
        table = from_fields(rooms, notes) if rooms else None
    except (MazeError, csv.Error) as error:
        raise lines.misfit(top, f", for it heads a table of each cell's sides, but {error}") from None
    if table is None:
        raise lines.misfit(top, ", for it heads a table of each cell's sides, but not all four are 0 or 1")
    return table
