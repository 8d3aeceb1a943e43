"""The library names keyword arguments. Here they become the flags that a person types."""

import shlex
from itertools import starmap
from typing import Any

from ratmaze.errors import MazeError, Reading

_PLACEHOLDERS = {"start": "ROW,COL", "goal": "ROW,COL", "wall": "SYMBOLS", "moves": "MOVES"}


def flag(name: str, value: Any) -> str:
    """One keyword argument as it is typed. `...` stands for a value that only the user knows.

    >>> flag("wall", "#"), flag("wall", -1), flag("goal", (2, 3)), flag("classic", True), flag("max_steps", ...)
    ("--wall '#'", '--wall=-1', '--goal 2,3', '--classic', '--max-steps N')
    >>> flag("rooms", False), flag("goal", [(2, 3), "G"])
    ('--blocks', '--goal 2,3 --goal G')
    """
    if name == "rooms" and value is False:
        return "--blocks"
    if name == "goal" and isinstance(value, list) and not isinstance(value[0], int):
        return " ".join(flag(name, goal) for goal in value)
    option = "--" + name.replace("_", "-")
    if value is True:
        return option
    if value is ...:
        return f"{option} {_PLACEHOLDERS.get(name, 'N')}"
    text = ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    return f"{option}{'=' if text.startswith('-') else ' '}{shlex.quote(text)}"


def message(error: MazeError) -> str:
    return error.message(flag)


def question(error: MazeError) -> tuple[str, list[str]]:
    """An error's line without its readings, and a line to paste for each of them.

    >>> question(MazeError("either may be the wall", Reading({"wall": "X"}, "no route", "4")))
    ('either may be the wall', ['try: --wall X --moves 4  # no route'])
    """
    lines = []
    for reading in error.remedies:
        if isinstance(reading, Reading):
            arguments = reading | ({"moves": reading.moves} if reading.moves else {})
            lines.append(f"try: {' '.join(starmap(flag, arguments.items()))}  # {reading.remark}")
    others = [remedy for remedy in error.remedies if not isinstance(remedy, Reading)]
    return message(MazeError(error.cause, *others)), lines
