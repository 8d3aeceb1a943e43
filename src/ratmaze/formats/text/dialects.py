"""The ways of writing a row on a line: cells between delimiters, between spaces, or packed a character each.

Each dialect parses all of the lines or declines. The one that makes the most even rectangle is right. So `f,,f` under
`ffff` is packed, with commas for its floor, and `# # #` under `#####` has spaces for its floor.
"""

import csv
import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from itertools import islice
from operator import ne
from typing import NamedTuple

from ratmaze.errors import MazeError
from ratmaze.formats.alphabets import KNOWN, lacks_floor
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.table import NUMBER, Shorthand
from ratmaze.formats.text.lines import FILLER, is_blank

PACKED, SPACES = "", " "
DELIMITERS = ";\t,"  # in order: where one of the first two parts the cells, a comma is a decimal mark
_FIRST_CELL = re.compile(r'("?)[0-9](\.0*+(?:e\+00)?)?\1([ ,;\t] *+)')


class Dialect(NamedTuple):
    between: str  # what parts the cells
    shorthand: Shorthand

    def row(self, line: str) -> str:
        """The line's cells, a character each. An empty cell is a space."""
        cells = split(line, self.between)
        return cells if isinstance(cells, str) else "".join(map(self.shorthand.__getitem__, cells))


def pick_dialect(lines: list[str], declared: Collection[str]) -> tuple[Dialect, list[str]]:
    """The dialect of these lines, none of them blank, and their rows. `declared` are cells that the user has named."""
    best, rows = Dialect(PACKED, Shorthand()), [*map(split_packed, lines)]
    fewest = _changes_of_width(rows)
    delimiters = [sign for sign in DELIMITERS if sign not in declared and _is_on_most(lines, sign)]
    for between in [*delimiters, SPACES]:
        dialect = Dialect(between, Shorthand())
        if (parsed := _parse(dialect, lines, fewest)) and _are_cells(dialect, parsed[0], declared):
            best, (rows, fewest) = dialect, parsed
            fewest -= 1  # a later dialect must do better
            if fewest < 0:
                break
    return best, rows


def _is_on_most(lines: list[str], sign: str) -> bool:
    """The search ends as soon as half of the lines lack it."""
    lacking = (line for line in lines if sign not in line)
    return next(islice(lacking, (len(lines) - 1) // 2, None), None) is None


def _parse(dialect: Dialect, lines: list[str], most: int) -> tuple[list[str], int] | None:
    """The rows, and how uneven they are. None as soon as that is more than `most`: a wrong dialect fails early."""
    row_of = cache(dialect.row) if len(lines[0]) < 50 < len(lines) else dialect.row  # many short lines repeat
    rows: list[str] = []
    uneven = 0
    while len(rows) < len(lines):
        more = [*map(row_of, lines[len(rows) : 4 * len(rows) + 4])]
        lone = Counter(row for row in more if len(row.strip()) == 1)  # perhaps a line that has not been parted at all
        uneven += sum(n for row, n in lone.items() if not _is_cell(dialect.shorthand.name(row.strip()), len(row) == 1))
        uneven += _changes_of_width(rows[-1:] + more)
        if uneven > most:
            return None
        rows += more
    return rows, uneven


def _changes_of_width(rows: list[str]) -> int:
    widths = [*map(len, rows)]
    return sum(map(ne, widths, widths[1:]))


def _is_cell(name: str, alone: bool = False) -> bool:
    """Whether a field is a symbol, a number or a word, and not a piece of a packed row such as "##" or "XOOX"."""
    if len(name) == 1 or name.startswith(("0x", "0b")):
        return True
    if NUMBER.fullmatch(name):
        return not (name.isdigit() and (alone or len(name) > 3))
    return not alone and bool(re.fullmatch(r"[^\W\d_][\w ]*", name)) and not {*name.upper()} <= KNOWN


def _are_cells(dialect: Dialect, rows: list[str], declared: Collection[str]) -> bool:
    """Whether most fields are cells, and spaces between them cannot be the floor."""
    names, is_spaced = dialect.shorthand.names, dialect.between == SPACES
    odd = {symbol for symbol, name in names.items() if name not in declared and not _is_cell(name)}
    if odd and (5 if is_spaced else 2) * sum(map(odd.__contains__, ink := "".join(rows).replace(" ", ""))) > len(ink):
        return False
    is_matrix = len(rows[0]) > 1 and rows[0][0] in "01"  # which needs no blank for its floor
    return not is_spaced or is_matrix or not _may_be_drawn(rows, names, declared)


def _may_be_drawn(rows: list[str], names: dict[str, str], declared: Collection[str]) -> bool:
    """Whether the spaces may be cells: in thin walls, round a single column, or as the only floor."""
    symbols = symbols_in(rows)
    drawn = {*symbols, *"".join(names.values())}
    if ("|" in drawn and not drawn.isdisjoint("-_")) or (max(map(len, rows)) == 1 and not names):
        return True
    are_named_letters = bool(declared) and len(symbols) > 1 and "".join(symbols).isalpha()
    return not are_named_letters and lacks_floor(drawn - names.keys(), rows)


def split(line: str, between: str) -> Sequence[str]:
    """A line's cells: a string if each is one character.

    >>> split('1, "a,b",', ","), split("1.0 0.0", " "), split("#  #", "")
    (['1', 'a,b', ''], '10', '#  #')
    """
    if between == PACKED:
        return split_packed(line)
    if between == SPACES:
        line = line.strip(FILLER)
    if cells := _evenly_spaced(line, between):
        return cells
    if between == SPACES or (between not in line and '"' not in line):
        return line.split()
    try:
        return next(csv.reader([line.strip(" " if between == ";" else " ;")], delimiter=between, skipinitialspace=True))
    except csv.Error:  # a field of over 128 KB
        raise MazeError(f"a cell is too long to be a wall or floor: {line[:20]!r}...") from None


def split_packed(line: str) -> str:
    return line.rstrip("\t").expandtabs() if "\t" in line else line


def _evenly_spaced(line: str, between: str) -> str:
    """The cells of a line such as "#,.,#" or "1.0 0.0 1.0", found without a string for each; else ""."""
    if line[1:2] == between and line[1::2] == between * (len(line) // 2) and len(line) % 2:
        return "" if between in (cells := line[::2]) or '"' in cells else cells
    first = _FIRST_CELL.match(line)
    if not first or first[3][0] != between:
        return ""
    # With the first cell's digit in every cell, the line must be that cell over and over.
    lead, codes = len(first[1]), bytearray(line + first[3], "utf-8", "replace")
    digits = codes[lead :: first.end()]
    codes[lead :: first.end()] = digits[:1] * len(digits)
    return digits.decode() if digits.isdigit() and codes == first[0].encode() * len(digits) else ""


def without_end_signs(rows: list[str]) -> list[str]:
    """Packed rows, less the commas or semicolons that end them where none is a cell."""
    bare = [row.rstrip(",;") for row in rows]
    return rows if any("," in row or ";" in row for row in bare if not is_blank(row)) else bare
