"""From text to a maze: find the grid among the lines, account for every other line, and read the grid's symbols."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import repeat
from operator import contains
from typing import NamedTuple

from ratmaze.errors import MazeError, quote
from ratmaze.formats.ends import stated_kind
from ratmaze.formats.named import declared_symbols
from ratmaze.formats.reading import interpret
from ratmaze.formats.remarks import remarks_in
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.source import Options, SeveralGoals, Source
from ratmaze.formats.stated_size import check_stated, sizes_in
from ratmaze.formats.table import Table
from ratmaze.formats.text.blanks import rectangle
from ratmaze.formats.text.block import Block, find_block
from ratmaze.formats.text.dialects import PACKED, pick_dialect
from ratmaze.formats.text.heading import Heading
from ratmaze.formats.text.labels import with_signs_inside, without_answer, without_header, without_labels
from ratmaze.formats.text.lines import FILLER, NUMBERS, Lines, is_blank, is_writing, lines_of, numbered
from ratmaze.formats.text.ruled import without_ruling
from ratmaze.formats.text.wide import single_width
from ratmaze.formats.thin_walled import block_of
from ratmaze.limits import check_size

__all__ = ["lines_of", "read_lines", "with_moves"]
_NO_LINES = numbered([])
_PLAIN_SYMBOLS = {*"01#█.SG", *FILLER, *'e+"'}  # with what parts cells, and what spells 1 as 1.0e+00
_CELL = r"\((\d{1,9}), (\d{1,9})\)"
# The line in which ratmaze states what a drawing's cells cannot show: "start (0, 2), goal (1, 2), moves RD".
_CAPTION = (
    rf"\s*(?:# )?(?P<ends>start {_CELL}, goals?(?: {_CELL})++)"
    r"(?:, moves (?P<moves>[\w,]+?))?(?:, wall (?P<wall>\S))?(?P<rooms>, in rooms)?\s*"
)
_TWO_ROWS = re.compile(r" *+([01](?: [01]){2,}+) {3,}+([01](?: [01]){2,}+) *+")
_FIRST_POST = re.compile(r" *+[+o][- ]")
_WEST = re.compile(r"(?i)(?:\b[wl]\b|left|west)")  # sides that have names have this one


class _Account(NamedTuple):
    """What became of every line of a text."""

    table: Table
    numbers: Lines = _NO_LINES
    around: Lines = _NO_LINES
    remarks: Sequence[str] = ()  # that shared a line with a row
    is_packed: bool = False  # a character a cell, though a cell may be drawn wider


def read_lines(lines: list[str], options: Options, counted: bool = False) -> Source:
    """The maze in these lines.

    `counted` says that a size or an end is stated elsewhere, as in a record. Its numbers count characters, so "##"
    must then stay two cells.
    """
    for index in [index for index, line in enumerate(lines) if "(" in line and "start (" in line]:
        caption = re.fullmatch(_CAPTION, lines[index])
        # A bare start and goal are no caption: people write those too, and they are read as any other remark.
        if caption and (caption["moves"] or caption["rooms"] or "goals" in caption["ends"]):
            rest = numbered([*lines[:index], "", *lines[index + 1 :]])
            source = _read(rest, options.over(_stated_in(caption, as_blocks=options.rooms is False)), True)
            return with_moves(source, options.checked(caption["moves"]) or "4")
    return _read(numbered(lines), options, counted)


def _stated_in(caption: re.Match[str], as_blocks: bool) -> Options:
    cells = [(int(row), int(col)) for row, col in re.findall(_CELL, caption["ends"])]
    start, *goals = map(block_of, cells) if caption["rooms"] and as_blocks else cells
    return Options(caption["wall"], start, SeveralGoals([], goals) if len(goals) > 1 else goals[0])


def with_moves(source: Source, moves: str) -> Source:
    return replace(source, kind=stated_kind(source.maze, moves), moves=moves)


def _read(lines: Lines, options: Options, counted: bool) -> Source:
    notes: list[str] = []
    table, numbers, around, remarks, is_packed = (
        _plain(lines, options) or _rigid_rooms(lines, options, notes) or _any_dialect(lines, options, notes)
    )
    halves = (_TWO_ROWS.fullmatch(lines.texts[number - 1]) for number in (table.numbers or [1])[: len(table.rows)])
    if not is_packed and all(found and len(found[1]) == len(found[2]) for found in halves):
        raise MazeError("two matrices seem to stand side by side: keep one, or part all cells alike")
    notes[:0] = _skipped(around)
    said = remarks_in("\n".join(around.texts), "\n".join(remarks))
    sizes, heading = sizes_in(around.texts), Heading(numbers)
    if is_packed:
        table = single_width(table, heading, any((counted, said.start, said.goal, sizes)), notes)
    elif " ".join(table.rows[0][:99]) in (text[:197] for text in lines.texts[:2]):  # under a size, or not
        table = table._replace(may_be_ours=True)
    source = interpret(table, options, notes, said._replace(numbers=heading.less_size(table, notes) or said.numbers))
    check_stated(sizes, table.shape)
    return with_moves(source, said.moves) if said.moves and not _is_length(source, said.moves) else source


def _is_length(source: Source, moves: str) -> bool:
    """Whether "Moves: 8" gives the length of the route, and not the directions."""
    route = source.maze.routes(4).shortest() if moves.isdigit() else None
    return route is not None and route.length == int(moves)


def _skipped(lines: Lines) -> list[str]:
    shown = zip(*lines.cut(0, 4), strict=True)
    notes = [f"skipped line {number}: {quote(text.strip(FILLER))}" for text, number in shown]
    if len(lines.texts) > 4:
        notes.append(f"skipped {len(lines.texts) - 4:,} more lines, up to line {lines.numbers[-1]}")
    return notes


def _plain(lines: Lines, options: Options) -> _Account | None:
    """The short cut for a rectangle of the commonest symbols, which has nothing round it to look for."""
    texts = lines.texts if lines.texts and lines.texts[-1] else lines.texts[:-1]
    if len(texts) < 3 or len({*map(len, texts)}) > 1 or not {*symbols_in(texts[:1])} <= _PLAIN_SYMBOLS:
        return None
    dialect, rows = pick_dialect(texts, declared_symbols(options))
    symbols, is_packed = symbols_in(rows), dialect.between == PACKED
    ground = {*symbols} - {"S", "G"}
    is_plain = {*symbols} <= {*"01"} or ground <= {*"#."} or (is_packed and _has_no_margin(rows, ground))
    if not (symbols and is_plain) or len({*map(len, rows)}) > 1:
        return None
    check_size(len(rows), len(rows[0]))
    return _Account(Table(rows, len(rows[0]), symbols, {}, lines.numbers), is_packed=is_packed)


def _has_no_margin(rows: list[str], ground: set[str]) -> bool:
    """Whether a drawing on a blank floor has a wall in every row, and in its first and last column."""
    wall = max(ground)
    if ground not in ({"#", " "}, {"█", " "}) or not all(map(contains, rows, repeat(wall))):
        return False
    return any(row[0] == wall for row in rows[1:]) and any(row[-1] == wall for row in rows[1:])


def _rigid_rooms(lines: Lines, options: Options, notes: list[str]) -> _Account | None:
    """The forms of rooms that their first line tells: posts, and sides by name."""
    found = None
    for top, text in enumerate(lines.texts if options.may_be_thin else ()):
        if _FIRST_POST.match(text):
            from ratmaze.formats.text.thin import read_posts

            found = read_posts(lines, top)
            break
        if _WEST.search(text[:200]):
            from ratmaze.formats.room_sides import read_side_table

            found = read_side_table(lines, top, notes)
        if found or not (is_blank(text) or len(text.strip()) < 2 or NUMBERS.fullmatch(text) or is_writing(text)):
            break
    if not found:
        return None
    table, rest = found
    around = rest.where(lambda text: not (NUMBERS.fullmatch(text) or is_blank(text)))
    return _Account(table, rest.where(NUMBERS.fullmatch), around)


def _any_dialect(lines: Lines, options: Options, notes: list[str]) -> _Account:
    declared = declared_symbols(options)
    lines, remarks = without_labels(without_answer(lines, notes), notes)
    lines = without_header(lines if "|" in declared else without_ruling(lines), declared, notes)
    block = _literal(lines, declared, remarks) or find_block(with_signs_inside(lines, notes), declared)
    is_packed, heading = block.dialect.between == PACKED, Heading(block.numbers)
    if options.may_be_thin and (table := _rooms(block.rows, is_packed, heading, declared, notes)):
        return _Account(table, block.numbers, block.around, remarks)
    rows = heading.folded(block.rows)
    table = rectangle(rows, block.dialect, declared, heading.counts(rows), notes)
    return _Account(table, block.numbers, block.around, remarks, is_packed)


def _literal(lines: Lines, declared: Collection[str], remarks: list[str]) -> Block | None:
    if not any(any(map(contains, lines.texts, repeat(sign))) for sign in "[{(\"'`"):
        return None
    from ratmaze.formats.text.literals import literal_rows

    if not (found := literal_rows(lines, declared)):
        return None
    remarks += found.remarks
    dialect, rows = pick_dialect(found.rows.texts, declared)
    return Block(Lines(rows, found.rows.numbers), dialect, _NO_LINES, found.around)


def _rooms(rows: Lines, is_packed: bool, heading: Heading, declared: Collection[str], notes: list[str]) -> Table | None:
    is_drawn = is_packed and any("|" in row or "-" in row or "_" in row or not row.isascii() for row in rows.texts)
    if not (is_drawn or (heading.numbers and "" in rows.texts)):
        return None
    from ratmaze.formats.room_sides import from_two_sides
    from ratmaze.formats.text.thin import read_thin

    return from_two_sides(rows.texts, heading.numbers, notes) or (read_thin(rows, declared) if is_drawn else None)
