"""Drawings that look square because each cell is two or three characters wide: `# # #` or `######`."""

from ratmaze.formats.alphabets import FLOORS, WALLS
from ratmaze.formats.ends import is_mostly_walled
from ratmaze.formats.scan import cells_without, symbols_in
from ratmaze.formats.table import Table, with_padding


def unspaced(table: Table) -> Table:
    """A walled drawing whose every other column is blank, without those columns. Any other is unchanged."""
    if " " not in table.symbols or table.width < 4 or any(row[1::2].strip(" ") for row in table.rows):
        return table
    spaced = _with_rows(table, [row[::2] for row in table.rows])
    grid = cells_without(spaced.rows, spaced.width, [symbol for symbol in table.symbols if symbol != " "])
    return spaced if len(grid) > 3 and is_mostly_walled(grid) else table


def narrowed(table: Table, notes: list[str]) -> Table:
    """The table with a character for each cell, if that makes a walled maze and leaves no doubt. Else it is unchanged.

    What ratmaze writes of a maze with wide corridors has a caption, or marks of one character on a floor that is not
    blank, and so is never narrowed.
    """
    walls = [symbol for symbol in table.symbols if symbol.upper() in WALLS]
    floors = [symbol for symbol in table.symbols if symbol.upper() in FLOORS]
    if len(walls) != 1 or len(floors) != 1:
        return table
    for size in (2, 3):
        rows = _every_nth(table, size, walls[0], floors[0])
        if rows and _is_walled(narrow := _with_rows(table, rows), walls):
            if floors != [" "] and any(len({row[step::size] for step in range(size)}) > 1 for row in table.rows):
                notes.append(f"each character is read as a cell, as a mark is one wide, though the rest is {size} wide")
                return table
            notes.append(f"each cell is {size} characters wide")
            return narrow
    return table


def _with_rows(table: Table, rows: list[str]) -> Table:
    return table._replace(rows=rows, width=max(map(len, rows)), symbols=with_padding(symbols_in(rows), rows))


def _is_walled(table: Table, walls: list[str]) -> bool:
    """Whether there are 5x5 cells, an outer wall, a wall inside it, and a third of the inside open."""
    grid = cells_without(table.rows, table.width, walls)
    inside = grid[1:-1, 1:-1]
    return min(grid.shape) >= 5 and is_mostly_walled(grid) and 1 / 3 <= inside.mean() < 1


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
