"""What the lines around a grid say about it: its size, its ends, and that 1 is the wall."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from ratmaze.errors import MazeError
from ratmaze.rules import Cell

ROLE_NAMES = ("start|source|src|entrance|entry", "goal|end|exit|finish|target|dest|dst|cheese")
_NUMBER = r"""(?:(row|col|column|[rcxy])["']?\s*+[:=]\s*+)?(\d{1,9})"""  # perhaps with the name of its axis
# After a role's word: " is at (0, 1)", ": 0 1", " = new Point(0, 1)", "_row = 0; start_col = 1", " = {x: 1, y: 0}"
_AT = (
    r"""(?:s|ed|ing|ination)?(?:(?:_|(?-i:(?<=[a-z])[A-Z])|pos|point|row|col|loc|node|cell)\w{0,12}?|[rcxy])??"""
    r"""[ "'*`]*+(?:(?:point|position|cell|is|at)\b[ *]*+){0,3}[:=]?[ *`]*+(?:new )?(?:\w*+[\[({]\s*+)?["']?"""
    rf"""{_NUMBER}[,;\s]++(?:\w++ )??["']?(?:\1\w{{0,12}}?)?{_NUMBER}(?!\.?\d|,? ?\d)"""
)
_IS = r"""[\s"'*`]*+(?:[=:(→-]>?|is|are|as|means?|represents?|denotes?|indicates?|for)[\s"'*`]*+"""
_WALL = r"(?:wall|obstacle|blocked|barrier)s?\b"
_FLOOR = r"(?:path|open|free|empty|floor|passage|walkable)\b"
SIZE_NAMES = {
    "rows": 0,
    "height": 0,
    "cols": 1,
    "columns": 1,
    "width": 1,
    "size": None,
    "shape": None,
    "dimensions": None,
}
SIZE_NAMES |= {
    lead + name: SIZE_NAMES[name] for lead in ("n", "num", "n_", "num_") for name in ("rows", "cols", "columns")
}
# "Rows: 6", "ROWS = 6", "Size: 6x4" or "6 rows", but not "WIDTH = 40", which a program means in pixels
_STATED = (
    r"""(?i)\b([a-z_]++)"?(?:(?<=s) = |[:=]? *+)(\d{1,9})(?: ?[x×] ?(\d{1,9}))?"""
    r"|(\d{1,9}) ([a-z]++)"
)
_MOVES = r"""(?im)(?:^|[,;])[#/* "']*+moves["'*]*+ *+[:=]?[ "'*]*+([48]|[RDLU]{2,4})["']?(?:[,;]| *+$)"""


class Numbers(NamedTuple):
    """Bare numbers beside a grid that are not its size."""

    values: list[int]
    where: str  # their first line, for a message
    mismatch: MazeError | None  # if no size is stated, these may be one that the grid does not have


class Remarks(NamedTuple):
    start: Cell | None = None
    goal: Cell | None = None
    one_is_wall: bool = False
    moves: str | None = None
    numbers: Numbers | None = None


NO_REMARKS = Remarks()


def remarks_in(text: str, beside: str = "") -> Remarks:
    """`beside` are lines of the grid itself, whose comments may hold a legend.

    >>> remarks_in("1 = wall, 0 = path. The rat starts at (0, 1).")[:3]
    ((0, 1), None, True)
    """
    legend = f"{text}\n{beside}"
    if not legend.strip():
        return NO_REMARKS
    zero, one = (_says(legend, wall, _WALL) or _says(legend, floor, _FLOOR) for wall, floor in ("01", "10"))
    named = re.search(r"""(?i)\b(?:walls|obstacle\w*+)["']?\s*+[=:]\s*+[\[{]""", text)
    start, goal = (_end_in(text, names) for names in ROLE_NAMES)
    moves = re.search(_MOVES, text)
    is_valid = moves and len({*moves[1].upper()}) == len(moves[1])  # "moves: RRD" is a route
    return Remarks(start, goal, bool(one or named) and not zero, moves[1].upper() if moves and is_valid else None)


def _says(text: str, digit: str, meaning: str) -> bool:
    """Whether a legend gives a digit this meaning. It is read in the direction of its first entry."""
    either = f"(?:{_WALL}|{_FLOOR})"
    forward = r"(?<![\w.]){}(?:'?s)?" + _IS + "(?:(?:an?|the|that|cell|is) )*+{}"
    backward = r"\b{1}(?:" + _IS + r"|(?<=(?-i:[A-Z])) ++){0}(?![\d.]|[ ,]++\d)"
    first = re.search(f"(?i)({forward.format('[01]', either)})|{backward.format('[01]', either)}", text)
    return bool(first and re.search("(?i)" + (forward if first[1] else backward).format(digit, meaning), text))


def _end_in(text: str, names: str) -> Cell | None:
    found = re.search(rf"(?i)\b({names}){_AT}", text)
    if not found:
        return None
    one, other = int(found[3]), int(found[5])
    return (other, one) if (found[2] or "row")[0] in "cxCX" else (one, other)


def sizes_in(around: list[str]) -> list[tuple[str, Any]]:
    """The named numbers on lines that hold nothing else."""
    sizes: list[tuple[str, Any]] = []
    for text in around:
        if not re.search(r"\w", re.sub(_STATED, "", text)):
            for name, one, other, count, noun in re.findall(_STATED, text):
                sizes.append((name or noun, [int(one), int(other)] if other else int(one or count)))
    return [(name, value) for name, value in sizes if name.lower() in SIZE_NAMES]


def check_stated(fields: Iterable[tuple[Any, Any]], shape: tuple[int, ...]) -> None:
    """Refuse a grid whose size is not the one stated beside it, in blocks or in the cells between thin walls."""
    stated: dict[int, int] = {}
    said = []
    for key, value in fields:
        if (name := str(key).lower()) not in SIZE_NAMES:
            continue
        axis = SIZE_NAMES[name]
        if axis is None and type(value) is list and [*map(type, value)] == [int, int]:
            stated |= enumerate(value)
        elif type(value) is int and (name.endswith("s") or 2 * max(shape) >= value != shape[0] * shape[1]):
            stated[shape.index(value) if axis is None and value in shape else axis or 0] = value
        else:
            continue  # a size in pixels, or the number of cells
        said.append(f"{key} {value}")
    if not stated:
        return
    views = [shape, *[tuple(side // 2 for side in shape)] * (shape[0] % 2 and shape[1] % 2)]
    views += [view[::-1] for view in views if len(stated) == 2]
    if not any(all(view[axis] == value for axis, value in stated.items()) for view in views):
        raise MazeError(
            f"the grid is {shape[0]}x{shape[1]}, but the text gives {' and '.join(said)}: mend the grid or its size"
        )
