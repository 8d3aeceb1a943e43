"""What the lines around a grid say about it: its size, its ends, and that 1 is the wall."""

import re
from typing import NamedTuple

from ratmaze.errors import MazeError, quote
from ratmaze.formats.table import FILLER, Lines
from ratmaze.rules import Cell

_CELL = r"[\[({]\s*+(\d{1,9}),\s*+(\d{1,9})\s*+[\])}]"
_AT = r"\w{0,8}+[ \"'*`]*+(?:(?:point|position|cell|is|at)\b[ *]*+){0,3}[:=]?[ *`]*+" + _CELL
_ENDS = (r"(?i)\b(?:start|source|src|entrance)" + _AT, r"(?i)\b(?:goal|end|exit|finish|target|dest|cheese)" + _AT)
_IS = r"""[\s"'*`]*+(?:[=:]|is|are|means?|represents?|denotes?|indicates?|for)[\s"'*`]*+"""
_WALL = r"(?:an? |the )?(?:wall|obstacle|blocked)s?\b"


class Remarks(NamedTuple):
    start: Cell | None = None
    goal: Cell | None = None
    one_is_wall: bool = False


NO_REMARKS = Remarks()


def remarks_in(text: str) -> Remarks:
    """
    >>> remarks_in("1 = wall, 0 = path. The rat starts at (0, 1).")
    Remarks(start=(0, 1), goal=None, one_is_wall=True)
    """
    if not text:
        return NO_REMARKS
    start, goal = (found and (int(found[1]), int(found[2])) for found in (re.search(end, text) for end in _ENDS))
    zero, one = (re.search(rf"(?i)(?<![\w.]){d}(?:'?s)?{_IS}{_WALL}|\b{_WALL}{_IS}{d}(?![\d.])", text) for d in "01")
    return Remarks(start or None, goal or None, bool(one and not zero))


def note_skipped(lines: Lines, notes: list[str]) -> None:
    for text, number in zip(*lines.cut(0, 4), strict=True):
        notes.append(f"skipped line {number}: {quote(text.strip(FILLER))}")
    if len(lines.texts) > 4:
        notes.append(f"skipped {len(lines.texts) - 4:,} more lines, up to line {lines.numbers[-1]}")


def numbers_in(lines: Lines) -> list[list[int]]:
    return [[*map(int, re.findall("[0-9]+", text))] for text in lines.texts]


def after_size(lines: Lines, rows: int, cols: int, notes: list[str]) -> Lines:
    """Check that lines of numbers begin with the size. Returns those that are left, but for a closing line of 0s."""
    numbers = numbers_in(lines)
    for first in (0, 1) if numbers[0] == [1] else (0,):  # a judge's input may begin with its number of cases
        for last in (first + 2, first + 1):
            size = [number for line in numbers[first:last] for number in line]
            like_a_row = not "".join(map(str, size)).strip("01")
            if size in ([rows, cols], [cols, rows]) or (size == [rows] and (rows == cols or not like_a_row)):
                notes.append(f"line {lines.numbers[first]} gives the size: {' by '.join(map(str, size))}")
                return lines.cut(last, None if any(numbers[-1]) else -1)
    raise MazeError(
        f"line {lines.numbers[0]}, {quote(lines.texts[0].strip(FILLER))}, is neither a row of {cols:,} cells "
        f"nor the size of the {rows}x{cols} grid below"
    )
