"""Which lines of a text are the grid, and which are titles and numbers round it.

The grid's core is the largest run of lines that are not writing. That gives the dialect, the width and the grid's own
symbols. To drop a row is far worse than to refuse a title, so the grid then grows until it meets a line that plainly is
something else, and whatever it takes in must fit. No line that is left outside may look like a row.
"""

import re
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from ratmaze.errors import MazeError
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.text.dialects import PACKED, Dialect, pick_dialect, without_end_signs
from ratmaze.formats.text.likeness import Likeness
from ratmaze.formats.text.lines import FILLER, NUMBERS, ROUTE, RULE, Lines, is_blank, is_writing, words_of

_LAID_OUT = re.compile(r" |\d{4}|.*  ")  # digits that are indented, packed or aligned are more likely a row than a size


class Block(NamedTuple):
    rows: Lines  # a character a cell
    dialect: Dialect
    numbers: Lines  # the lines of a few numbers above and below the rows
    around: Lines  # the rest, but for blank lines


def find_block(lines: Lines, declared: Collection[str]) -> Block:
    """Part the lines into rows, numbers and the rest. `declared` are the symbols that the user has named."""
    indexes = [index for index, text in enumerate(lines.texts) if text.lstrip(FILLER)]
    filled = lines.only(indexes)
    core = _core(filled, declared)
    if len(core) == 1 and (unfolded := _unfolded(lines, indexes[core.start], declared)):
        return find_block(unfolded, declared)
    dialect, rows = pick_dialect(filled.texts[core.start : core.stop], declared)
    rows = [*map(dialect.row, filled.texts[: core.start]), *rows, *map(dialect.row, filled.texts[core.stop :])]
    like = Likeness(filled.texts, rows, core, dialect, declared)
    first, last = _extent(like)
    _refuse_other_rows(filled, like, first, last)
    outside = [*range(first), *range(last, len(rows))]
    numbers = [*filter(like.is_numbers, outside)] + [first - 1] * _is_size_of_two_columns(like, first - 1, last)
    around = sorted({*outside}.difference(numbers))
    if last - first < 3 and len(around) > (last - first) ** 2:  # prose, in which a line or two look like rows
        raise filled.misfit(around[0])
    rows = without_end_signs(rows[first:last]) if dialect.between == PACKED else rows[first:last]
    body = _with_blank_lines(rows, lines, range(indexes[first], indexes[last - 1] + 1), dialect)
    return Block(body, dialect, filled.only(sorted({*numbers})), filled.only(around))


def _core(filled: Lines, declared: Collection[str]) -> range:
    """The largest run of lines that are not writing, less any numbers, rules and routes at its ends."""
    texts = filled.texts
    if not texts:
        raise MazeError("there is no maze: the text is empty")
    distinct = {*texts}
    writing = {text for text in distinct if is_writing(text, declared) or _parts_others(texts, text)}
    runs = [[*run] for is_prose, run in groupby(range(len(texts)), lambda at: texts[at] in writing) if not is_prose]
    if not runs and not declared:
        raise filled.misfit(0, ", unless its letters or words are cells", {"wall": ...})
    sizes = {text: 1 if RULE.fullmatch(text) or ROUTE.fullmatch(text) else len(text.strip()) for text in distinct}

    def bulk(indexes: list[int]) -> int:
        return sum(map(sizes.__getitem__, map(texts.__getitem__, indexes)))

    run = max(runs, key=bulk, default=[*range(len(texts))])
    trimmings = {*filter(_is_trimming, sizes)}
    rest = [index for index in run if texts[index] not in trimmings]
    if 2 * len(rest) >= max(len(run), 3) or 3 * bulk(rest) > 2 * bulk(run):
        return range(rest[0], rest[-1] + 1)
    return range(min(run[0] + 1, run[-1]), run[-1] + 1)  # a narrow matrix is all numbers, and the first may be its size


def _parts_others(texts: list[str], line: str) -> bool:
    """Whether this is a rule between two lines that have neither its length nor its symbol."""
    index = texts.index(line) if RULE.fullmatch(line) else 0
    rule, beside = line.strip(), texts[index - 1 : index + 2 : 2] if index else []
    return len(beside) == 2 and all(len(text.strip()) != len(rule) and rule[0] not in text for text in beside)


def _is_trimming(text: str) -> bool:
    is_numbers = NUMBERS.fullmatch(text) and not _LAID_OUT.match(text)
    return bool(is_numbers or RULE.fullmatch(text) or ROUTE.fullmatch(text))


def _unfolded(lines: Lines, index: int, declared: Collection[str]) -> Lines | None:
    """The lines with a line for each row, if the rows share this one: "1 0; 1 1" or "10 / 11"."""
    line = lines.texts[index]
    is_sheet = any(";" in text and NUMBERS.fullmatch(text) for text in lines.texts[:index])  # "1,0;0,0" has two cells
    has_rows = bool(re.match(r"\W*+\w[ ,]++\w", line)) and not is_sheet
    endings = [r"\n", *["/"] * ("/" not in declared), *[";"] * has_rows]
    ending = next((ending for ending in endings if ending in line.rstrip("; ")), None)
    if ending is None:
        return None
    rows = [row if ending == r"\n" else row.strip() for row in line.split(ending)]
    numbers = [*lines.numbers[:index], *[lines.numbers[index]] * len(rows), *lines.numbers[index + 1 :]]
    return Lines([*lines.texts[:index], *rows, *lines.texts[index + 1 :]], numbers)


def _extent(like: Likeness) -> tuple[int, int]:
    """The first line of the grid, and the line after its last."""
    above_short_row = (at for at in range(like.sure.start) if like.is_short_row(at + 1) and like.is_surely_row(at))
    first, last = next(above_short_row, like.sure.start), like.sure.stop
    while first and like.may_be_row(first - 1):
        first -= 1
    is_sized = any(map(like.is_numbers, range(first)))  # then a missing row would be noticed
    while last < len(like.rows) and (like.may_be_row(last) or (like.is_short_row(last) and not is_sized)):
        last += 1
    while first < last - 1 and like.is_numbers(first):
        first += 1
    return first + (_is_size_of_two_columns(like, first, last) or _is_title_of_marks(like, first, last)), last


def _is_title_of_marks(like: Likeness, first: int, last: int) -> bool:
    """Whether the first line, such as "A B", has a blank and letters that the rows lack, and they have a floor."""
    title, rows = like.rows[first].strip(), like.rows[first + 1 : last]
    if like.between != PACKED or len(rows) < 2 or " " not in title or not title.replace(" ", "").isalpha():
        return False
    return len(symbols := symbols_in(rows)) > 1 and {*title}.isdisjoint(symbols)


def _is_size_of_two_columns(like: Likeness, index: int, last: int) -> bool:
    """Whether a line that could be a row of two cells is their size, and holds a number that no cell holds."""
    size = words_of(like.texts[index]) if 0 <= index < last - 1 and like.width == 2 else []
    if sorted(size) != sorted([str(last - index - 1), "2"]):
        return False
    return bool({*size} - {*words_of(" ".join(like.texts[index + 1 : last])), *like.declared})


def _refuse_other_rows(filled: Lines, like: Likeness, first: int, last: int) -> None:
    odd = [index for index in range(first, last) if like.widths[index] != like.width and not like.fits(index)]
    breaks = [index for index in odd if not (like.may_be_row(index) or like.is_short_row(index))]
    breaks += [first - 1] * any(map(like.is_surely_row, range(min(first, like.sure.start))))
    breaks += [last] * any(map(like.is_surely_row, range(last, len(like.rows))))
    if breaks:
        raise filled.misfit(breaks[0], ", and there are rows on both sides: a file holds one maze")


def _with_blank_lines(rows: list[str], lines: Lines, span: range, dialect: Dialect) -> Lines:
    """The rows, with the blank lines among and next to them. Those may be floor: the cells will tell."""
    first, last = span.start, span.stop
    while first and lines.texts[first - 1] and is_blank(lines.texts[first - 1]):
        first -= 1
    while last < len(lines.texts) and lines.texts[last] and is_blank(lines.texts[last]):
        last += 1
    whole, inked = lines.cut(first, last), iter(rows)
    if last - first > len(rows):
        rows = [dialect.row(text).strip(",;") if is_blank(text) else next(inked) for text in whole.texts]
    return Lines(rows, whole.numbers)
