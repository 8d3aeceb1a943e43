"""A table of numbers, such as costs. It has one decimal mark, a point or a comma; the other groups thousands."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError, quote
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.table import NUMBER, canonical
from ratmaze.formats.text.blanks import check_widths
from ratmaze.formats.text.dialects import DELIMITERS, PACKED, SPACES, split
from ratmaze.formats.text.heading import Heading
from ratmaze.formats.text.labels import column_names, without_header
from ratmaze.formats.text.lines import NUMBERS, Lines, is_writing, numbered
from ratmaze.formats.text.literals import literal_rows
from ratmaze.formats.text.ruled import without_ruling
from ratmaze.limits import check_size

_WHOLE = "(?:[1-9][0-9]{0,2}(?:[,][0-9]{3})++|[0-9]++)"  # 1,200 or 1200
_WITH_POINT = re.compile(f"[-+]?(?:{_WHOLE}(?:[.][0-9]*+)?|[.][0-9]++)(?:[eE][-+]?[0-9]++)?")
Shape = tuple[int, int]
_SWAP_MARKS = str.maketrans(".,", ",.")


def numbers_of(texts: list[str], shape: Shape) -> NDArray[np.float64]:
    """A cell that holds no number, as a wall's may, is NaN.

    Some texts are several tables, and the `shape` that is wanted tells which: "12" over "34" has one column or two.

    >>> numbers_of(['"1,200",9.5', "#,2"], (2, 2)).tolist()
    [[1200.0, 9.5], [nan, 2.0]]
    >>> numbers_of(["12", "34"], (2, 1)).tolist(), numbers_of(["12", "34"], (2, 2)).tolist()
    ([[12.0], [34.0]], [[1.0, 2.0], [3.0, 4.0]])
    """
    faults, tables = [], []
    for body in _bodies(without_ruling(numbered(texts)), shape):
        for between in _separators(body.texts):
            try:
                tables.append(_table(body, between, least=shape[1]))
            except MazeError as fault:
                faults.append(fault)
            if tables and tables[-1].shape == shape:
                return tables[-1]
    if faults:
        raise faults[0]
    return tables[0]


def _bodies(lines: Lines, shape: Shape) -> Iterator[Lines]:
    """The lines that may be the rows. A first row can be a header or a size, or can count 1, 2, 3 by chance."""
    if not {*"[{("}.isdisjoint(symbols_in(lines.texts)) and (literal := literal_rows(lines, ())):
        yield literal.rows
        return
    yield (whole := _without_titles(lines))
    first, rest = whole.texts[0], whole.cut(1)
    size = Heading(whole.cut(0, 1)).size_of(shape) if NUMBERS.fullmatch(first) else None
    if rest.texts and (size or column_names(first)):
        yield rest
    yield _without_titles(without_header(lines, (), []))
    if rest.texts and first[0] in DELIMITERS:  # an empty corner, over an index column however short
        yield Lines([text.partition(first[0])[2] for text in rest.texts], rest.numbers)


def _without_titles(lines: Lines) -> Lines:
    filled = [index for index, text in enumerate(lines.texts) if text.strip(' \t,;"')]
    if not filled:
        raise MazeError("there are no numbers: the text is empty")
    rows = [index for index in filled if not _is_title(lines.texts[index])] or filled
    return lines.only([index for index in filled if rows[0] <= index <= rows[-1]])


def _is_title(text: str) -> bool:
    return is_writing(text, ("inf", "nan")) or bool(re.match("# .*[a-z]", text))


def _separators(texts: list[str]) -> list[str]:
    """What may part the cells, likeliest first. A newline parts nothing: each line is then one number."""
    last = texts[-1].strip(" ;")
    signs = [sign for sign in DELIMITERS if sign in last.strip("\t")]
    if signs[:2] == ["\t", ","] and ",\t" in last:
        return [","]
    if signs == [","]:
        return [SPACES] if re.search(r"[\d#] +[\d#]", last) else [",", "\n"]
    if signs:
        return signs[:1]
    if " " in last:
        return [SPACES]
    is_packed = len(last) > 1 and all(re.fullmatch("[0-9#a-zA-Z]++", text.strip()) for text in texts[1:] or texts)
    is_even = len({len(text.strip()) for text in texts[1:]}) < 2
    return [PACKED, "\n"] if is_packed and is_even else ["\n"]


def _table(lines: Lines, between: str, least: int) -> NDArray[np.float64]:
    """An empty column is a margin while over `least` are left: the maze may have a column of walls there."""
    rows = [[text.strip(' \t,;"')] if between == "\n" else _cells(text, between) for text in lines.texts]
    for edge, rest in (-1, np.s_[:-1]), (0, np.s_[1:]):
        while all(len(row) > least and not row[edge].strip() for row in rows):
            rows = [row[rest] for row in rows]
    width = len(rows[-1])
    top = next(at for at, text in enumerate(lines.texts) if not NUMBERS.fullmatch(text) or len(rows[at]) == width)
    if top and Heading(lines.cut(0, top)).size_of((len(rows) - top, width)):
        rows, lines = rows[top:], lines.cut(top)
    check_widths([*map(len, rows)], lines)
    check_size(len(rows), width)
    values = _values(rows, lines.numbers, semicolons=between == ";")
    if np.isnan(values).all():
        raise MazeError(f"line {lines.numbers[0]} holds no numbers: {quote(lines.texts[0])}")
    return values


def _cells(text: str, between: str) -> Sequence[str]:
    cells = split(text.strip(" "), between)
    is_row = len(cells) == 1 and between == "," and "," in cells[0]  # a sheet that has each row in one cell
    return cells[0].split(",") if is_row else cells


def _values(rows: Sequence[Sequence[str]], numbers: Sequence[int], semicolons: bool) -> NDArray[np.float64]:
    """`numbers` are the rows' lines. `semicolons` part the cells of sheets from countries with a decimal comma."""
    if not semicolons:
        with suppress(ValueError):
            return np.array([list(map(float, row)) for row in rows], ndmin=2)
    line_of: dict[str, int] = {}  # each spelling once, with the first line that has it
    for row, number in zip(rows[::-1], numbers[::-1], strict=True):
        line_of |= dict.fromkeys(row, number)
    comma = _has_decimal_comma({cell.strip(): number for cell, number in line_of.items()}, semicolons)
    values = {cell: _value(cell.translate(_SWAP_MARKS) if comma else cell) for cell in line_of}
    return np.array([list(map(values.__getitem__, row)) for row in rows], ndmin=2)


def _has_decimal_comma(line_of: dict[str, int], semicolons: bool) -> bool:
    """Whether the comma is the decimal mark. "9,5" or "9.5" shows which it is, but "1,200" and "1.200" do not."""
    by_point = {cell for cell in line_of if _WITH_POINT.fullmatch(cell)}
    by_comma = {cell for cell in line_of if _WITH_POINT.fullmatch(cell.translate(_SWAP_MARKS))}

    def first(cells: set[str]) -> str:
        number, cell = min((line_of[cell], cell) for cell in cells)
        return f"{quote(cell)} on line {number}"

    points, commas = by_point - by_comma, by_comma - by_point
    if points and commas:
        raise MazeError(f"{first(points)} has a decimal point, but {first(commas)} a decimal comma: keep to one")
    if points or commas:
        return bool(commas)
    marks = ",." if semicolons and any(map(str.isdigit, by_point)) else ","  # what prints 1.200 would print 5.000 too
    if doubtful := {cell for cell in by_point if {*marks} & {*cell}}:
        cause = f"{first(doubtful)} may be a fraction or thousands, and no other cell shows the decimal mark"
        raise MazeError(f"{cause}: write numbers with no mark between thousands, as 1200 and 1.2")
    return False


def _value(cell: str) -> float:
    if _WITH_POINT.fullmatch(cell.strip()):
        return float(cell.replace(",", ""))
    name = canonical(cell)  # such as "inf" or "TRUE"
    return float(name) if NUMBER.fullmatch(name) else np.nan
