"""The two errors, and the checks that several parts share."""

import operator
import reprlib
from typing import Any

MAX_CELLS = 2**28


class MazeError(ValueError):
    """Bad input. The message is one line that names the cause."""


class TooLargeError(MazeError):
    """Work past a limit of size, memory or steps."""


def quote(value: object) -> str:
    """A user's value, short and on one line, for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return " ".join(reprlib.repr(value).split())


def check_size(rows: int, cols: int) -> None:
    """Refuse a maze past the cell limit. Call this before allocating it."""
    if rows * cols > MAX_CELLS:
        size = f"{quote(rows)}x{quote(cols)}"
        raise TooLargeError(f"a maze of {size} is past the limit of 2^28 ({MAX_CELLS:,}) cells")


def whole_number(name: str, value: Any, least: int = 0) -> int:
    """`value` as an int of at least `least`.

    >>> whole_number("n", -1)
    Traceback (most recent call last):
    ratmaze.errors.MazeError: n must be a whole number, 0 or more, not -1
    """
    try:
        if not isinstance(value, bool) and operator.index(value) >= least:
            return operator.index(value)
    except TypeError:
        pass
    raise MazeError(f"{name} must be a whole number, {least} or more, not {quote(value)}")
