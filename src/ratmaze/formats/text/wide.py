"""Drawings that look square because each cell is two or three characters wide: `# # #` or `######`."""

from ratmaze.formats.alphabets import FLOORS, WALLS
from ratmaze.formats.ends import is_mostly_walled
from ratmaze.formats.source import Grid
from ratmaze.formats.table import Table, table_of
from ratmaze.formats.text.heading import Heading


def single_width(table: Table, heading: Heading, counted: bool, notes: list[str]) -> Table:
    """A character for each cell, unless the numbers in the text count characters. If `counted`, some may."""
    if heading.size_of(table.shape):
        return table
    table = _unspaced(table)
    narrow, note = (table, "") if counted else _narrowed(table)
    if not note or (heading.numbers and not heading.size_of(narrow.shape)):
        return table
    notes.append(note)
    return narrow


def _unspaced(table: Table) -> Table:
    """A walled drawing whose every other column is blank, without those columns. Any other is unchanged."""
    if " " not in table.symbols or table.width < 4 or any(row[1::2].strip(" ") for row in table.rows):
        return table
    spaced = table_of([row[::2] for row in table.rows], table.names, table.numbers)
    return spaced if len(table.rows) > 3 and is_mostly_walled(spaced.without({*table.symbols} - {" "})) else table


def _narrowed(table: Table) -> tuple[Table, str]:
    """The table with a character for each cell, if that makes a walled maze and leaves no doubt; and a note.

    What ratmaze writes of a maze with wide corridors has a caption, or marks of one character on a floor that is not
    blank, and so is never narrowed.
    """
    walls, floors = ([symbol for symbol in table.symbols if symbol.upper() in kind] for kind in (WALLS, FLOORS))
    for size in (2, 3) if len(walls) == len(floors) == 1 else ():
        rows = _every_nth(table, size, walls[0], floors[0])
        if not (rows and is_mostly_walled(table.without(walls))):  # without an outer wall, ours has no caption
            continue
        if _is_walled((narrow := table_of(rows, table.names, table.numbers)).without(walls)):
            if floors == [" "] or all(row[::size] == row[1::size] == row[size - 1 :: size] for row in table.rows):
                return narrow, f"each cell is {size} characters wide"
            return table, f"each character is read as a cell, as a mark is one wide, though the rest is {size} wide"
    return table, ""


def _is_walled(grid: Grid) -> bool:
    """Whether there are 5x5 cells, an outer wall, a wall inside it, and a third of the inside open."""
    return min(grid.shape) >= 5 and is_mostly_walled(grid) and 1 / 3 <= grid[1:-1, 1:-1].mean() < 1


def _every_nth(table: Table, size: int, wall: str, floor: str) -> list[str] | None:
    """A character for each `size`, if no wall begins or ends within them. A mark may fill only part of its cell."""
    rows = table.rows
    if table.width % size or all(rows[::size] == rows[step::size] for step in range(size)):
        return None  # a drawing that is enlarged both ways may mean its wide corridors
    narrow = []
    for row in rows:
        parts = [row.ljust(table.width)[step::size] for step in range(size)]
        if parts.count(parts[0]) < size:
            cells = [{*cell} for cell in zip(*parts, strict=True)]
            if any(len(cell) > 1 and (wall in cell or len(cell - {floor}) > 1) for cell in cells):
                return None
            parts = ["".join(min(cell, key=floor.__eq__) for cell in cells)]
        narrow.append(parts[0])
    return narrow
