"""A size in words beside a grid, or in a record's fields, which the grid must have."""

import re
from collections.abc import Iterable
from typing import Any

from ratmaze.errors import MazeError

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


def sizes_in(around: list[str]) -> list[tuple[str, Any]]:
    """The named numbers on lines that hold nothing else."""
    sizes: list[tuple[str, Any]] = []
    for text in around:
        if len(text) < 200 and not re.search(r"\w", re.sub(_STATED, "", text)):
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
