"""Answers that hold no route: the claim that there is none, and numbers. Each takes `plain` text, and matches all."""

import re
from collections.abc import Callable
from decimal import Decimal

from ratmaze.check.notations import CELL, NUMBER_WORDS, SO, WRAPPING, cells_named
from ratmaze.rules import Cell

_WORDS_FOR_NONE = {"no", "none", "null", "false", "-1"}
_WAY = r"(?:(?:valid|possible|feasible|viable|such) )?(?:path|route|solution|way)s?"
_GOAL = "goal|exit|end|target|destination"
_SCOPE = (  # words that speak of no less than the whole maze, provided that any cell among them is an end
    r"(?P<scope>(?: (?:exists?|found|possible|available|is|was|can|be|from|to|between|and|in|for|reach|solve|the|this"
    rf"|through(?= th)|given|maze|grid|start(?:ing)?|point|source|{_GOAL}|top.left|bottom.right|corner|cell|[sgeab]"
    rf"|\(?#\)?|\(\)|{CELL})(?![a-z]))*+)"
)
_NO_ROUTE = (
    rf"(?:(?:no|{SO}|sorry|unfortunately|(?:since|because) [^.?]{{1,300}}?,),? )?"
    r"(?P<claim>(?:it is |it's )?(?:infeasible|(?:im|not )possible)|(?:un|not )(?:solvable|reachable)"
    rf"|(?:there(?:'s| is| are| exists) )?no {_WAY}|(?:a |the )?{_WAY} (?:does(?:n't| not) exist|not found)"
    rf"|(?:the|this) maze (?:has no {_WAY}|is (?:un|not )solvable|can(?:not|'t) be solved)"
    rf"|(?:the )?(?:{_GOAL}) (?:is (?:un|not )reachable|is cut off|can(?:not|'t) be reached)"
    rf"|(?:the [a-z]+|you|we) can(?:not|'t) reach the (?:{_GOAL}))"
    rf"{_SCOPE}(?:(?:,? (?:because|since|as)|(?<=ble):) (?!.*\b(?:but|unless|if|wait)\b).*)?"
)
# Every such claim has one of these. Most answers have none, and so the long pattern need not be compiled.
_HINT_OF_NONE = re.compile(r"no|n't|un[sr]|i[mn][pf]|cut")

_UNITS = {"count": "route|path|way|solution", "length": "move|step"}
_NUMBER = (
    r"(?:case #?[0-9]++: *|yes\b[\s,:.]*|[0-9 +*×x()-]++= *)?"
    rf"(?:(?:(?:{SO}),? )?(?:there (?:are|is)|it takes) )?(?:exactly |only |a (?:total|minimum) of )?"
    r"(?P<number>[0-9]{1,3}(?:,[0-9]{3})++|[0-9]{1,100000}+|[a-z]++)(?:\.0)?"
    rf"(?: (?:(?:distinct|different|unique|possible|valid|such) )*(?:UNIT)s?(?: long| in (?:all|total))?{_SCOPE})?"
)
_TOTAL = r"(?:(?:total )?(?:number of )?(?:path|route)s(?: found)?|total|count)[ *:=]++"


def says_no_route(text: str, is_end: Callable[[Cell], bool]) -> bool:
    """Whether it is said of the whole maze. "No path from (2, 3)" speaks of a part, unless that cell is an end."""
    if len(text) > 1000:
        return False
    words = " ".join(text.replace("_", " ").replace("*", "").strip(WRAPPING).split())
    if words in _WORDS_FOR_NONE:
        return True
    claim = _HINT_OF_NONE.search(words) and re.fullmatch(_NO_ROUTE, words)
    return bool(claim) and _is_of_the_whole(claim, is_end)  # type: ignore[arg-type]


def _is_of_the_whole(match: re.Match[str], is_end: Callable[[Cell], bool]) -> bool:
    return all(map(is_end, cells_named(match["scope"] or "")))


def number_in(text: str, expect: str, is_end: Callable[[Cell], bool] = lambda cell: False) -> int | None:
    """A count of routes or a length in moves, with or without its unit.

    >>> number_in("there are 1,024 paths", "count"), number_in("six moves", "length"), number_in("6 moves", "count")
    (1024, 6, None)
    """
    match = re.fullmatch(_NUMBER.replace("UNIT", _UNITS[expect]), text.replace("**", ""))
    if match is None or not _is_of_the_whole(match, is_end):
        return None
    number = match["number"].replace(",", "")
    if number.isalpha():
        return NUMBER_WORDS.index(number) if number in NUMBER_WORDS else None
    return int(Decimal(number)) if expect == "count" or len(number) < 19 else None  # `int` refuses 4,300 digits


def total_in(line: str) -> int | None:
    """The number on a line that counts the routes of a list."""
    return number_in(re.sub(_TOTAL, "", line).strip(WRAPPING), "count")
