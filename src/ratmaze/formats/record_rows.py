"""The rows of a JSON record: strings of a character a cell, lists of cells, or objects with each room's sides."""

from typing import Any

import numpy as np

from ratmaze.errors import MazeError, quote
from ratmaze.formats.alphabets import is_stroke, lacks_floor
from ratmaze.formats.named import declared_symbols
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.source import Grid, Options
from ratmaze.formats.table import Shorthand, Table, table_of
from ratmaze.formats.text.dialects import PACKED, pick_dialect
from ratmaze.formats.text.lines import numbered

_MEANINGS = {pair: bytes(pair.find(chr(code)) % 3 for code in range(256)) for pair in ("#.", "01")}  # 2 for neither
_DIGITS = b"0123456789".ljust(256, b"?")


def own_rows(rows: Any, symbols: str) -> Grid | None:
    """The short cut for what we write, which batches hold by the hundred thousand: equal rows of two symbols alone."""
    try:
        cells = "".join(rows).encode().translate(_MEANINGS[symbols])
    except (TypeError, UnicodeError):
        return None
    if not cells or 2 in cells or isinstance(rows, str) or len({*map(len, rows)}) > 1:
        return None
    return np.ndarray((len(rows), len(rows[0])), bool, cells)


def table_of_rows(rows: list[Any], record: dict[Any, Any], options: Options, notes: list[str]) -> Table:
    if not any(rows):
        raise MazeError("there is no maze: the record's grid is empty")
    if all(isinstance(row, str) for row in rows):
        return _of_strings(rows, options)
    rows = _folded(rows, record)
    if isinstance(rows[0][0] if isinstance(rows[0], list) and rows[0] else rows[0], dict):
        from ratmaze.formats.room_sides import from_fields

        if table := from_fields(rows, notes):
            return table
    shorthand = Shorthand()
    shorthand["None"] = " "
    texts = [_digits(row) or _cells(row, number, shorthand) for number, row in enumerate(rows)]
    _check_widths(texts)
    return table_of(texts, shorthand.names)


def _cells(row: Any, number: int, shorthand: Shorthand) -> str:
    if not isinstance(row, list) or not {*map(type, row)} <= {int, float, bool, str, type(None)}:
        raise MazeError(f"row {number} of the maze must be a list of numbers or symbols, not {quote(row)}")
    return "".join(map(shorthand.__getitem__, map(str, row)))


def _check_widths(rows: list[str]) -> None:
    if odd := next((number for number, row in enumerate(rows) if len(row) != len(rows[0])), 0):
        raise MazeError(f"row {odd} of the maze has {len(rows[odd])} cells, but row 0 has {len(rows[0])}")


def _of_strings(rows: list[str], options: Options) -> Table:
    """Each character is a cell, commas and spaces too, unless they part a whole rectangle of cells: "1, 0, 1"."""
    declared, symbols = declared_symbols(options), symbols_in(rows)
    if options.may_be_thin and any(map(is_stroke, symbols)) and (thin := _thin(rows, declared)):
        return thin
    if not {*symbols}.isdisjoint(" ,;\t") and (parted := _parted(rows, declared)):
        return parted
    if " " not in symbols and not lacks_floor(symbols, rows):  # or an editor may have stripped the floor from a row
        _check_widths(rows)
    return table_of(rows, {})


def _thin(rows: list[str], declared: list[str]) -> Table | None:
    from ratmaze.formats.text.thin import read_posts, read_thin

    posted = read_posts(numbered(rows), 0)
    return posted[0] if posted and not posted[1].texts else read_thin(numbered(rows), declared)


def _parted(rows: list[str], declared: list[str]) -> Table | None:
    dialect, rows = pick_dialect(rows, declared)
    symbols = symbols_in(rows)
    if dialect.between == PACKED or " " in symbols or len({*map(len, rows)}) > 1 or {*symbols} <= {*declared}:
        return None
    return table_of(rows, dialect.shorthand.names)


def _folded(cells: list[Any], record: dict[Any, Any]) -> list[Any]:
    """A flat list of cells, cut to the width that its record states."""
    width = next((record[key] for key in ("width", "cols", "columns") if type(record.get(key)) is int), 0)
    if width < 1 or not isinstance(cells[0], int | float | dict):
        return cells
    return [cells[first : first + width] for first in range(0, len(cells), width)]


def _digits(row: Any) -> str:
    """The short cut for a list of whole numbers below ten; "" for anything else."""
    try:
        digits = bytes(row).translate(_DIGITS).decode() if isinstance(row, list) else ""
    except (TypeError, ValueError):
        return ""
    return "" if "?" in digits else digits
