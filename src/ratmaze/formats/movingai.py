"""The maps of the Moving AI benchmarks, whose G and S are ground and swamp, not marks."""

import re

from ratmaze.errors import MazeError, quote
from ratmaze.formats import ends
from ratmaze.formats.named import wall_names
from ratmaze.formats.source import Options, Source, symbols_of
from ratmaze.formats.table import Table, table_of
from ratmaze.formats.thin_walled import settle_rooms
from ratmaze.limits import check_size

PASSABLE, BLOCKED = ".GS", "@OTW"


def read_map(lines: list[str], options: Options) -> Source:
    filled = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    table, notes = _table(filled), list[str]()
    if options.wall is None and (odd := [symbol for symbol in table.symbols if symbol not in PASSABLE + BLOCKED]):
        cause = f"the {quote(odd[0])} {table.where(odd[0])} is no known terrain"
        raise MazeError(cause, {"wall": ",".join(BLOCKED)}, {"wall": ",".join(BLOCKED + odd[0])})
    notes += ["water (W) is read as wall"] * (options.wall is None and "W" in table.symbols)
    grid = table.without([*"".join(wall_names(BLOCKED if options.wall is None else options.wall))])
    moves = "8" if "octile" in filled[0][1].lower().split() else "4"
    if options.rooms and not (symbols_of(options.start) or symbols_of(options.goal)):
        return Source(settle_rooms(grid, ends.NO_MARKS, options, notes, thin=False).maze, "map", moves)
    return Source(ends.of_map(grid, options, notes), "map", moves)


def _table(filled: list[tuple[int, str]]) -> Table:
    """The rows under the header, which must have the size that it states. `filled` are numbered lines."""
    header = dict(re.findall(r"(height|width)\s+([0-9]{1,18})\b", " ".join(line.lower() for _, line in filled[1:3])))
    if len(header) != 2 or len(filled) < 5 or filled[3][1].lower() != "map":
        raise MazeError("a Moving AI map must have the lines 'type', 'height', 'width' and 'map', and then its rows")
    height, width = int(header["height"]), int(header["width"])
    check_size(height, width)
    numbers, rows = [number for number, _ in filled[4:]], [line for _, line in filled[4:]]
    for number, row in filled[4:]:
        if len(row) != width:
            raise MazeError(f"line {number} has {len(row):,} cells, but the header says width {width}")
    if len(rows) != height:
        raise MazeError(f"the map has {len(rows):,} rows, but the header says height {height}")
    return table_of(rows, {}, numbers)
