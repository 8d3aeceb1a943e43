"""A table's symbols, by name: how often each occurs, and where."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from ratmaze.errors import quote
from ratmaze.formats.source import Grid
from ratmaze.formats.table import NUMBER, Table
from ratmaze.rules import ARROWS, Cell

Names = list[str]
MOST_KINDS = 60  # of symbols that are counted. With more, a table is no drawing with marks.
MOST_MARKS = 7  # of one symbol that are looked for: a message lists no more


class Census:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.symbols = {table.name(symbol): symbol for symbol in table.symbols if symbol not in ARROWS}

    def count(self, name: str) -> int:
        rows = self.table.rows
        padding = len(rows) * self.table.width - sum(map(len, rows)) if name == " " else 0
        return padding + sum(row.count(self.symbols[name]) for row in rows)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter({name: self.count(name) for name in self.symbols} if len(self.symbols) <= MOST_KINDS else {})

    def total(self, names: Iterable[str]) -> int:
        return sum(map(self.counts.__getitem__, names))

    def commonest(self, names: Iterable[str]) -> list[str]:
        return sorted(names, key=self.counts.__getitem__, reverse=True)

    def without(self, names: Names) -> Grid:
        """The grid that is open but for these symbols."""
        return self.table.without([self.symbols[name] for name in names])

    def cells(self, names: Names, most: int = MOST_MARKS) -> list[Cell]:
        """The first few cells that hold any of these symbols."""
        cells: list[Cell] = []
        for symbol in map(self.symbols.__getitem__, names):
            for row, text in enumerate(self.table.rows):
                col = text.find(symbol)
                while col >= 0 and len(cells) < most:
                    cells.append(self.table.cell(row, col))
                    col = text.find(symbol, col + 1)
        return sorted(cells)

    def where(self, name: str) -> str:
        """A symbol and its first place, for a message."""
        shown = "an empty cell" if name == " " else name if NUMBER.fullmatch(name) else quote(name)
        return f"{shown} {self.table.where(self.symbols[name])}"
