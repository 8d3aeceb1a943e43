"""From text to a maze: find the grid among the lines, account for every other line, and read the grid's symbols."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import repeat
from operator import contains

from ratmaze.errors import quote
from ratmaze.formats.ends import stated_kind
from ratmaze.formats.named import declared_symbols
from ratmaze.formats.reading import interpret
from ratmaze.formats.remarks import NO_REMARKS, check_stated, remarks_in, sizes_in
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.source import Options, SeveralGoals, Source
from ratmaze.formats.table import Table
from ratmaze.formats.text.blanks import rectangle
from ratmaze.formats.text.block import Block, find_block
from ratmaze.formats.text.dialects import PACKED, pick_dialect
from ratmaze.formats.text.heading import Heading
from ratmaze.formats.text.labels import without_header, without_labels
from ratmaze.formats.text.lines import FILLER, NUMBERS, Lines, is_blank, is_writing, lines_of, numbered, words_of
from ratmaze.formats.text.ruled import without_ruling
from ratmaze.formats.text.wide import narrowed, unspaced
from ratmaze.formats.thin_walled import block_of
from ratmaze.limits import check_size
from ratmaze.rules import make_rules

__all__ = ["lines_of", "read_lines", "with_moves"]
NO_LINES = numbered([])
# The last line of a text whose cells cannot show its ends. See write.py.
_CELL = r"\((\d{1,9}), (\d{1,9})\)"
_CAPTION = (
    rf"\s*(?:# )?(?P<ends>start {_CELL}, goals?(?: {_CELL})++)"
    r"(?:, moves (?P<moves>[\w,]+?))?(?:, wall (?P<wall>\S))?(?P<rooms>, in rooms)?\s*"
)


def read_lines(lines: list[str], options: Options, counted: bool = False) -> Source:
    """The maze in these lines.

    `counted` says that a size or an end is stated elsewhere, as in a record. Its numbers count characters, so "##"
    must then stay two cells.
    """
    for index in [index for index, line in enumerate(lines) if "(" in line and "start (" in line]:
        caption = re.fullmatch(_CAPTION, lines[index])
        if caption and (caption["moves"] or caption["rooms"] or "goals" in caption["ends"]):  # else it is any remark
            cells = [(int(row), int(col)) for row, col in re.findall(_CELL, caption["ends"])]
            start, *goals = map(block_of, cells) if caption["rooms"] and options.rooms is False else cells
            stated = Options(caption["wall"], start, SeveralGoals([], goals) if len(goals) > 1 else goals[0])
            source = _read(numbered([*lines[:index], "", *lines[index + 1 :]]), options.over(stated), True)
            return with_moves(source, caption["moves"] or "4")
    return _read(numbered(lines), options, counted)


def with_moves(source: Source, moves: str) -> Source:
    make_rules(moves)
    return replace(source, kind=stated_kind(source.maze, moves), moves=moves)


def _read(lines: Lines, options: Options, counted: bool) -> Source:
    notes: list[str] = []
    declared = declared_symbols(options)
    if options.wall is None and (rooms := _rigid_rooms(lines, notes)):
        table, outside = rooms
        is_numbers = [bool(NUMBERS.fullmatch(text)) for text in outside.texts]
        numbers, around = (outside.only([at for at, it in enumerate(is_numbers) if it == kind]) for kind in (1, 0))
        said = remarks_in("\n".join(around.texts))
    elif plain := _plain_table(lines, declared):
        table, numbers, around, said = plain if counted else narrowed(plain, notes), NO_LINES, NO_LINES, NO_REMARKS
    else:
        block, remarks = block_of_text(lines, declared, notes)
        numbers, around = block.numbers, block.around
        said = remarks_in("\n".join(around.texts), "\n".join(remarks))
        counted |= bool(said.start or said.goal or sizes_in(around.texts))
        table = table_of(block, options, counted, notes)
    notes[:0] = _skipped(around)
    source = interpret(table, options, notes, said._replace(numbers=Heading(numbers).less_size(table, notes)))
    check_stated(sizes_in(around.texts), (len(table.rows), table.width))
    return with_moves(source, said.moves) if said.moves and not _is_length(source, said.moves) else source


def table_of(block: Block, options: Options, counted: bool, notes: list[str]) -> Table:
    """The block's rows as a rectangle. If the text is `counted` in characters, each stays a cell."""
    declared, heading, is_packed = declared_symbols(options), Heading(block.numbers), block.dialect.between == PACKED
    if is_packed and options.wall is None and (thin := _thin_table(block.rows, declared)):
        return thin
    rows = heading.folded(block.rows)
    table = rectangle(rows, block.dialect, declared, heading.counts(rows), notes)
    if not is_packed or heading.size_of((len(table.rows), table.width)):
        return table
    table, said = unspaced(table), [*notes]
    narrow = table if counted else narrowed(table, said)
    if heading.numbers and not heading.size_of((len(narrow.rows), narrow.width)):
        return table
    notes[:] = said
    return narrow


def _is_length(source: Source, moves: str) -> bool:
    """Whether "Moves: 8" gives the length of the route, and not the directions."""
    route = source.maze.routes(4).shortest() if moves.isdigit() else None
    return route is not None and route.length == int(moves)


def _rigid_rooms(lines: Lines, notes: list[str]) -> tuple[Table, Lines] | None:
    """The forms of rooms that their first line tells: posts, and a table of sides. Also the lines round them."""
    for top, text in enumerate(lines.texts):
        if text.lstrip()[:2] in ("+-", "+ ", "o-", "o "):
            from ratmaze.formats.text.posts import read_posts

            return read_posts(lines, top)
        if len(text) < 100 and len({*text.lower()} & {*"nsewudlrtb"}) > 3 and 3 < len(words_of(text)) < 12:
            from ratmaze.formats.text.side_table import read_side_table

            if table := read_side_table(lines, top, notes):
                return table, lines.only([above for above in range(top) if not is_blank(lines.texts[above])])
        if not (is_blank(text) or NUMBERS.fullmatch(text) or is_writing(text)):
            break
    return None


def _thin_table(rows: Lines, declared: Collection[str]) -> Table | None:
    if not any("|" in row or "-" in row or not row.isascii() for row in rows.texts):
        return None
    from ratmaze.formats.text.thin import read_thin

    return read_thin(rows, declared)


def block_of_text(lines: Lines, declared: Collection[str], notes: list[str]) -> tuple[Block, list[str]]:
    """The grid's rows, free of brackets, labels and ruling; and the remarks that shared their lines."""
    lines, remarks = without_labels(_without_answer(lines, notes), notes)
    lines = without_header(lines if "|" in declared else without_ruling(lines), declared, notes)
    if any(any(map(contains, lines.texts, repeat(sign))) for sign in "[{(\"'`"):
        from ratmaze.formats.text.literals import literal_rows

        if found := literal_rows(lines, declared):
            dialect, rows = pick_dialect(found.rows.texts, declared)
            return Block(Lines(rows, found.rows.numbers), dialect, NO_LINES, found.around), remarks + found.remarks
    return find_block(lines, declared), remarks


def _plain_table(lines: Lines, declared: Collection[str]) -> Table | None:
    """The short cut for a rectangle of the commonest symbols, which has nothing round it to look for."""
    texts = lines.texts if lines.texts and lines.texts[-1] else lines.texts[:-1]
    if len(texts) < 3 or len({*map(len, texts)}) > 1 or texts[0].lstrip()[:1] not in ("0", "1", "#", ".", "S", "G"):
        return None
    rows = pick_dialect(texts, declared)[1]
    symbols = symbols_in(rows)
    if len({*map(len, rows)}) > 1 or not ({*symbols} <= {*"01"} or {*symbols} <= {*"#.SG"}):
        return None
    check_size(len(rows), len(rows[0]))
    return Table(rows, len(rows[0]), symbols, {}, lines.numbers)


def _without_answer(lines: Lines, notes: list[str]) -> Lines:
    """A judge's sample has an input and then an output, which may look like a maze too."""
    asked = False
    for index, text in enumerate(lines.texts):
        if heading := re.match(r"(?i)[#* ]{0,9}+(?:sample |expected )?(in|out)put", text):
            if asked and heading[1].lower() == "out":
                notes.append(f"skipped the sample's output, from line {index + 1}")
                return lines.cut(0, index)
            asked |= heading[1].lower() == "in"
    return lines


def _skipped(lines: Lines) -> list[str]:
    notes = [
        f"skipped line {number}: {quote(text.strip(FILLER))}" for text, number in zip(*lines.cut(0, 4), strict=True)
    ]
    if len(lines.texts) > 4:
        notes.append(f"skipped {len(lines.texts) - 4:,} more lines, up to line {lines.numbers[-1]}")
    return notes
