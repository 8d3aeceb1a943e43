"""A rectangle of symbols, one character a cell, which every family of text becomes."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ratmaze.errors import MazeError
from ratmaze.formats.scan import cells_without, symbols_in
from ratmaze.formats.source import Grid
from ratmaze.limits import check_size
from ratmaze.rules import Cell

NUMBER = re.compile(r"[-+]?(?:(?:[0-9]++[.,]?[0-9]*+|\.[0-9]++)(?:e[-+]?[0-9]++)?|nan|inf)", re.I | re.ASCII)
TRUTHS = {"true": "1", "false": "0"}
STAND_INS = range(0xF0000, 0x110000)  # private characters, which stand for cells of several


class Table(NamedTuple):
    rows: list[str]  # a row shorter than `width` ends in spaces
    width: int
    symbols: list[str]  # in reading order
    names: dict[str, str]  # what each stand-in stands for
    numbers: Sequence[int] | None = None  # each row's line
    fold: int = 0  # if not 0, there is one string for all the rows, of this many cells each: a tall array has too many
    thin: bool = False  # the rows are the blocks of a drawing with thin walls
    one_way: dict[str, Grid] | None = None  # for such a drawing: false for each move that an arrow forbids
    may_be_ours: bool = False  # spelt as a matrix that ratmaze writes, whose 1s are open wherever its 0s may lead

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), self.width

    def name(self, symbol: str) -> str:
        return self.names.get(symbol, symbol)

    def without(self, symbols: Collection[str]) -> Grid:
        """The grid that is open but for these symbols."""
        rows = [row.ljust(self.width) for row in self.rows] if " " in symbols else self.rows
        return cells_without(rows, self.width, symbols).reshape(-1, self.fold or self.width)

    def cell(self, row: int, col: int) -> Cell:
        """The cell of the maze that a character of `rows` stands for."""
        return divmod(col, self.fold) if self.fold else (row, col)

    def where(self, symbol: str) -> str:
        """Where a symbol first is, for a message."""
        row = next((row for row, text in enumerate(self.rows) if symbol in text.ljust(self.width)), 0)
        cell = self.cell(row, self.rows[row].ljust(self.width).find(symbol))
        return f"at {cell}" if self.numbers is None else f"on line {self.numbers[row]} at {cell}"


def table_of(rows: list[str], names: dict[str, str], numbers: Sequence[int] | None = None) -> Table:
    """The table of these rows, if it is within the limit."""
    check_size(len(rows), width := max(map(len, rows)))
    symbols = symbols_in(rows)
    is_padded = " " not in symbols and min(map(len, rows)) < width
    return Table(rows, width, symbols + [" "] * is_padded, names, numbers)


def canonical(cell: str) -> str:
    """One spelling for each value.

    >>> [canonical(cell) for cell in ("1.000e+00", "0,50", "TRUE", " # ", "", "0011")]
    ['1', '0.5', '1', '#', ' ', '0011']
    """
    cell = cell.strip() or " "
    if len(cell) > 40 and cell.isdigit():  # a packed row among spaced ones, which a message must not quote in full
        return f"{cell[:20]}…"
    if len(cell) > 1 and NUMBER.fullmatch(cell) and not cell.isdigit():
        return repr(float(cell.replace(",", ".")) + 0.0).removesuffix(".0")
    return TRUTHS.get(cell.lower(), cell)


class Shorthand(dict[str, str]):
    """The character for each cell: itself, or a stand-in if it has several."""

    def __init__(self) -> None:
        self.stand_ins: dict[str, str] = {}
        self.names: dict[str, str] = {}  # what each stand-in stands for

    def __missing__(self, cell: str) -> str:
        name = canonical(cell)
        if len(name) > 1 and name not in self.stand_ins:
            if len(self.stand_ins) == len(STAND_INS):
                raise MazeError(f"this is no grid maze: its cells hold over {len(STAND_INS):,} different values")
            self.stand_ins[name] = chr(STAND_INS[len(self.stand_ins)])
            self.names[self.stand_ins[name]] = name
        self[cell] = self.stand_ins.get(name, name)
        return self[cell]

    def name(self, symbol: str) -> str:
        return self.names.get(symbol, symbol)
