"""A size in words beside a grid, or in a record's fields, which the grid must have."""

import re
from collections.abc import Iterable
from typing import Any

from ratmaze.errors import MazeError

# The axis that each name gives, if it is only one.
SIZE_NAMES = {"height": 0, "width": 1, "size": None, "shape": None, "dimensions": None} | {
    lead + name: int(name != "rows") for lead in ("", "n", "num", "n_", "num_") for name in ("rows", "cols", "columns")
}
# "Rows: 6", "ROWS = 6", "Size: 6x4" or "6 rows", but not "WIDTH = 40", which a program means in pixels
_STATED = r"""(?i)\b([a-z_]++)"?(?:(?<=s) = |[:=]? *+)(\d{1,9})(?: ?[x×] ?(\d{1,9}))?|(\d{1,9}) ([a-z]++)"""


def sizes_in(around: list[str]) -> list[tuple[str, Any]]:
    """The named numbers on lines that hold nothing else."""
    lines = [text for text in around if len(text) < 200 and not re.search(r"\w", re.sub(_STATED, "", text))]
    return [
        (name or noun, [int(one), int(other)] if other else int(one or count))
        for text in lines
        for name, one, other, count, noun in re.findall(_STATED, text)
        if (name or noun).lower() in SIZE_NAMES
    ]


def check_stated(fields: Iterable[tuple[Any, Any]], shape: tuple[int, ...]) -> None:
    """Refuse a grid whose size is not the one stated beside it, in blocks or in the cells between thin walls."""
    said = [(key, value) for key, value in fields if str(key).lower() in SIZE_NAMES and _sides(key, value, shape)]
    if not said:
        return
    stated = dict(side for key, value in said for side in _sides(key, value, shape))
    views = [shape, *[(shape[0] // 2, shape[1] // 2)] * (shape[0] * shape[1] % 2)]
    if not any(stated.items() <= {*enumerate(view)} or stated == dict(enumerate(view[::-1])) for view in views):
        words = " and ".join(f"{key} {value}" for key, value in said)
        raise MazeError(f"the grid is {shape[0]}x{shape[1]}, but the text gives {words}: mend the grid or its size")


def _sides(key: str, value: Any, shape: tuple[int, ...]) -> list[tuple[int, int]]:
    """The axes that a field gives, with their lengths. None for a size in pixels, or for the number of cells."""
    axis = SIZE_NAMES[key.lower()]
    if axis is None and type(value) is list and [*map(type, value)] == [int, int]:
        return [*enumerate(value)]
    if type(value) is int and (key.lower().endswith("s") or 2 * max(shape) >= value != shape[0] * shape[1]):
        return [(shape.index(value) if axis is None and value in shape else axis or 0, value)]
    return []
