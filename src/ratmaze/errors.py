"""The two errors, and the words for what is wrong with a user's value."""

import operator
import os
import reprlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

Remedy: TypeAlias = Mapping[str, Any]
Progress: TypeAlias = Callable[[int, int], object] | None  # is told the work done and the work in all


class Reading(dict[str, Any]):
    """A remedy that has been tried: with these keyword arguments, the file opens.

    `remark` says what comes of it. `moves` are those that its route needs, if the file's usual moves find none.
    """

    def __init__(self, arguments: Remedy, remark: str, moves: str | None = None) -> None:
        super().__init__(arguments)
        self.remark = remark
        self.moves = moves


class MazeError(ValueError):
    """Bad input. The message is one line: the `cause`, and then any `remedies`.

    A remedy is the keyword arguments that would settle the matter, with `...` for a value that only the user knows.
    Where a file could mean several things, the first remedies are its readings, likeliest first.

    >>> error = MazeError("either digit may be the wall", {"wall": 0}, {"wall": 1, "goal": ...})
    >>> print(error)
    either digit may be the wall: give wall=0, or wall=1 and goal=...
    >>> error.remedies[0]
    {'wall': 0}
    """

    def __init__(self, cause: str = "", *remedies: Remedy) -> None:
        super().__init__(cause, *remedies)  # an exception pickles as its arguments
        self.cause = cause
        self.remedies = remedies

    def __str__(self) -> str:
        return self.message(lambda name, value: f"{name}={'...' if value is ... else quote(value)}")

    def message(self, spell: Callable[[str, Any], str]) -> str:
        """The message with each argument as `spell(name, value)` writes it: the command line has flags instead."""
        shown = [remedy for at, remedy in enumerate(self.remedies) if at < 3 or not isinstance(remedy, Reading)]
        offers = [" and ".join(spell(name, value) for name, value in remedy.items()) for remedy in shown]
        between = ", or " if any(len(remedy) > 1 for remedy in shown) else " or "
        return f"{self.cause}: give {between.join(offers)}" if offers else self.cause

    def about(self, subject: str) -> "MazeError":
        """The same error, led by what it concerns, such as a file's name."""
        return type(self)(f"{subject}: {self.cause}", *self.remedies)


class TooLargeError(MazeError):
    """Work past a limit of size, memory or steps."""


def quote(value: object) -> str:
    """A user's value, short and on one line, for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return " ".join(reprlib.repr(value).split())


def one_of(values: Sequence[object]) -> str:
    """A few values, for a message.

    >>> one_of([(0, 1)]), one_of([1, 2, 3]), one_of(range(100))
    ('(0, 1)', '1, 2 or 3', '0, 1, 2 or 97 more')
    """
    *others, last = [*map(str, values)] if len(values) <= 4 else [*map(str, values[:3]), f"{len(values) - 3:,} more"]
    return f"{', '.join(others)} or {last}" if others else last


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise MazeError(f"progress must be a function of (done, total), not {quote(progress)}")


def file_name(path: object) -> str:
    """A user's path as text."""
    if not isinstance(path, str | bytes | os.PathLike):
        raise MazeError(f"a file's path is needed, not {quote(path)}")
    return os.fsdecode(path)


def printable(text: str) -> str:
    r"""A user's text, such as a file's name, with the codes that a terminal would obey spelt out.

    >>> print(printable("caf\xe9 \x1b[2J.txt"))
    café \x1b[2J.txt
    """
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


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
