"""What grading gives, and how it is put in words and in JSON."""

import json
from dataclasses import dataclass, field, fields
from functools import lru_cache
from json.encoder import encode_basestring_ascii
from operator import attrgetter
from typing import Any, Literal, TypeAlias, get_args

from ratmaze.phrases import counted

Expect: TypeAlias = Literal["route", "all", "count", "length"]
EXPECTATIONS: tuple[Expect, ...] = get_args(Expect)

Reason: TypeAlias = Literal[
    "ok",
    "wrong-start",
    "illegal-move",
    "outside",
    "wall",
    "revisit",
    "stopped-short",
    "overshot",
    "too-long",
    "missed-cells",
    "route-exists",
    "missing-route",
    "repeated-route",
    "wrong-count",
    "wrong-length",
    "unreadable",
    "crash",  # these three come only from `judge`
    "timeout",
    "endless-output",
]

_FAULTS = {
    "wrong-start": "does not begin at the start",
    "illegal-move": "breaks the rules for moving",
    "outside": "leaves the maze",
    "wall": "meets a wall",
    "revisit": "returns to a cell",
    "stopped-short": "ends before the goal",
    "overshot": "goes on from the goal",
    "too-long": "is past the limit on moves",
    "missed-cells": "leaves out open cells",
    "route-exists": "says that there is no route",
    "missing-route": "is not in the list",
    "repeated-route": "is in the list more than once",
}
_FORMS = {
    "route": "is not one route (moves, cells or a solution matrix) or 'none', or it gives a wrong length",
    "all": "is not a list of routes or 'none'",
    "count": "is not a whole number",
    "length": "is not a whole number or 'none'",
}
_ALWAYS_SHOWN = ("valid", "shortest", "length", "best", "at", "reason")
_always_shown = attrgetter(*_ALWAYS_SHOWN)


@dataclass(frozen=True)
class Verdict:
    """How an answer fared, from `Routes.check`. It is true if the answer is valid.

    Verdicts are equal if they say the same, however the answer was worded: `passage` is not compared, nor printed.
    """

    __module__ = "ratmaze.check"  # the name that pickles hold

    valid: bool  # one of the routes, the right list or number, or the right claim that there is no route
    shortest: bool | None  # valid, and no route is cheaper; None if it is valid and a limit left that unknown
    length: int | None  # the answer's number of moves, if it has one
    best: int | None  # the length of a shortest route; None if there is none
    at: int | None  # the index, from 0, of the first bad move; None if no one move is to blame
    reason: Reason
    passage: str | None = field(default=None, compare=False)  # the text that was graded
    route: str | None = None  # in a list of all routes, the directions of one that is missing, repeated or wrong
    count: int | None = None  # the number of routes, where the answer should be that number or that many routes

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        shown = [*_ALWAYS_SHOWN, *(name for name in ("route", "count") if getattr(self, name) is not None)]
        return f"Verdict({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def __getstate__(self) -> list[Any]:
        return [getattr(self, each.name) for each in fields(self)]

    def __setstate__(self, state: list[Any]) -> None:
        Verdict.__init__(self, *state)  # pickles of version 1 hold the first six


def verdict_json(verdict: Verdict) -> str:
    """A JSON object, with `route` and `count` only where they are set. A count is a string, lest it be rounded."""
    passage = "null" if verdict.passage is None else encode_basestring_ascii(verdict.passage)
    text = f'{_opening(_always_shown(verdict))}, "passage": {passage}'
    if verdict.route is not None:
        text += f', "route": "{verdict.route}"'
    if verdict.count is not None:
        text += f', "count": "{verdict.count}"'
    return text + "}"


@lru_cache(maxsize=4096)  # a batch has few different verdicts
def _opening(values: tuple[Any, ...]) -> str:
    return json.dumps(dict(zip(_ALWAYS_SHOWN, values, strict=True)))[:-1]


def explained(verdict: Verdict, expect: Expect) -> str:
    """One line, which begins with the reason.

    >>> explained(Verdict(False, False, 2, 2, 0, "wall"), "route")
    'wall: the move at index 0 meets a wall; a shortest route has 2 moves'
    """
    if verdict.valid:
        return f"ok: {_merit(verdict, expect)}"
    return f"{verdict.reason}: {fault(verdict, expect)}{_best(verdict) if expect in ('route', 'length') else ''}"


def fault(verdict: Verdict, expect: Expect) -> str:
    """What is wrong with an answer that is not valid."""
    if verdict.reason == "unreadable":
        if verdict.passage is None:
            return "no final answer was found, or it is in doubt"
        return f"the answer {_FORMS[expect]}"
    if verdict.reason == "wrong-count":
        return f"the maze has {counted(verdict.count or 0, 'route')}"
    if verdict.reason == "wrong-length":
        return f"the answer is {verdict.length}" + ", but there is no route" * (verdict.best is None)
    subject = "the answer" if verdict.route is None else f"the route {verdict.route or 'of no moves'}"
    if verdict.at is not None:
        subject = f"the move at index {verdict.at}" + f" of {subject}" * (verdict.route is not None)
    return f"{subject} {_FAULTS[verdict.reason]}"


def _merit(verdict: Verdict, expect: Expect) -> str:
    if verdict.count:
        return (
            f"{'the list is complete, with' if expect == 'all' else 'the maze has'} {counted(verdict.count, 'route')}"
        )
    if verdict.length is None:
        return "there is no route"
    moves = counted(verdict.length, "move")
    if verdict.shortest is None:
        return f"a route of {moves}; a limit left it unknown whether it is a cheapest"
    if not verdict.shortest:
        return f"a route of {moves}, but not a cheapest{_best(verdict)}"
    return f"a shortest route has {moves}" if expect == "length" else f"a shortest route, of {moves}"


def _best(verdict: Verdict) -> str:
    return "" if verdict.best is None else f"; a shortest route has {counted(verdict.best, 'move')}"
