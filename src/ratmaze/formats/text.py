"""The one road from text to a maze: lines, the grid among them, a table of symbols, its alphabet, its ends."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError, quote
from ratmaze.formats import body, cells
from ratmaze.formats.alphabets import interpret, wall_names
from ratmaze.formats.ends import stated_kind
from ratmaze.formats.literals import literal_rows
from ratmaze.formats.source import Options, Source
from ratmaze.formats.table import NUMBER, Lines, Table, canonical
from ratmaze.formats.thin import thin_table
from ratmaze.rules import make_rules

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of trust
# The last line of a text whose cells cannot show its ends. See write.py.
_CAPTION = re.compile(
    r"(?:# )?start \((\d{1,9}), (\d{1,9})\), goal \((\d{1,9}), (\d{1,9})\), moves ([\w,]+?)(?:, wall (\S))?"
)


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A maze is all "mess" to a test made for prose, so that test is off: the first encoding that fits is right.
    matches = from_bytes(data, cp_isolation=ENCODINGS, steps=1, chunk_size=4, threshold=100, preemptive_behaviour=False)
    if not matches:
        raise _binary()
    return str(min(matches, key=lambda match: ENCODINGS.index(match.encoding)))


def _binary() -> MazeError:
    return MazeError("this is a binary file, and no picture or NumPy array: save a maze as text, CSV or PNG")


def lines_of(text: str) -> list[str]:
    if re.search("[\0-\x08\x0e-\x19]", text[:4096]):
        raise _binary()
    text = text.removeprefix("\ufeff").removesuffix("\x1a")
    if not text.isascii():
        text = text.replace("\xa0", " ").replace("\ufe0f", "").replace("\u200b", "")
    return text.splitlines() if "\r" in text else text.split("\n")


def read_lines(lines: list[str], options: Options) -> Source:
    notes: list[str] = []
    last = next((index for index in range(len(lines) - 1, 0, -1) if lines[index].strip()), 0)
    caption = _CAPTION.fullmatch(lines[last].strip()) if last else None
    if caption:
        lines = lines[:last]
        ends = (int(caption[1]), int(caption[2])), (int(caption[3]), int(caption[4]))
        options = options.over(Options(caption[6], *ends))
    table = table_of(lines, options, notes)
    source = interpret(table, options, notes)
    return with_moves(source, caption[5]) if caption else source


def with_moves(source: Source, moves: str) -> Source:
    make_rules(moves)
    return replace(source, kind=stated_kind(source.maze, moves), moves=moves)


def table_of(lines: list[str], options: Options, notes: list[str]) -> Table:
    words = wall_names(options.wall) + [end for end in (options.start, options.goal) if isinstance(end, str)]
    size, grid = _grid_lines(lines, words, notes)
    table = thin_table(grid, words, notes) if options.wall is None else None
    table = table or cells.tabulate(grid, words, notes)
    if size.texts:
        numbers = body.size_of(size)
        if len(table.rows) == 1 and table.width == numbers[0] * numbers[-1] and numbers[0] > 1:  # all on one line
            row, width = table.rows[0], numbers[-1]
            rows = [row[first : first + width] for first in range(0, len(row), width)]
            table = table._replace(rows=rows, width=width, numbers=[grid.numbers[0]] * len(rows))
        shape = len(table.rows), table.width
        if table.numbers is None and [2 * number + 1 for number in sorted(numbers)] == sorted(shape):
            shape = shape[0] // 2, shape[1] // 2  # thin walls
        body.check_size_line(size, *shape, notes)
    return table


def _grid_lines(texts: list[str], words: list[str], notes: list[str]) -> tuple[Lines, Lines]:
    """The size line, if there is one, and the grid's own lines."""
    if literal := literal_rows(texts, notes):
        return literal.cut(0, 0), literal
    lines = body.find_body(Lines(texts, range(1, len(texts) + 1)), notes, words_are_cells=bool(words))
    size, lines = body.take_size(body.without_header(lines, notes, words))
    if len(lines.texts) == 1:  # rows may share a line: "1 0; 1 1" or "10 / 11"
        line = lines.texts[0]
        ending = " / " if " / " in line else ";" if re.search(r"\w[ ,]+\w", line) else "\n"
        rows = [row.strip() if ending in line else row for row in line.split(ending)]
        lines = Lines(rows, [lines.numbers[0]] * len(rows))
    return size, lines


def numbers_of(lines: list[str]) -> NDArray[np.float64]:
    """A table of numbers. A cell that holds anything else, as a wall's may, is NaN."""
    size, grid = _grid_lines(lines, [], [])
    rows, numbers = [], []
    for row, number in zip(cells.split(grid), grid.numbers, strict=True):
        row = row.strip() if isinstance(row, str) else row
        if any(map(str.strip, row)):
            rows.append(row)
            numbers.append(number)
    while rows and all(not row[-1].strip() for row in rows):
        rows = [row[:-1] for row in rows]
    for row, number in zip(rows, numbers, strict=True):
        if len(row) != len(rows[0]):
            raise MazeError(f"line {number} has {len(row):,} cells, but line {numbers[0]} has {len(rows[0]):,}")
    try:
        values = np.array([list(map(float, row)) for row in rows], ndmin=2)
    except ValueError:
        values = np.array(
            [[float(canonical(c)) if NUMBER.fullmatch(c.strip()) else np.nan for c in row] for row in rows]
        )
    if np.isnan(values).all():
        raise MazeError(f"line {grid.numbers[0]} holds no numbers: {quote(grid.texts[0])}")
    if size.texts:
        body.check_size_line(size, len(rows), len(rows[0]), [])
    return values
