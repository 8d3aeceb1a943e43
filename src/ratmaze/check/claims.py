"""Answers that hold no route: the claim that there is none, and numbers. Each takes `plain` text, and matches all."""

import re
from collections.abc import Callable
from decimal import Decimal

from ratmaze.check.notations import CELL, WRAPPING
from ratmaze.rules import Cell

_WORDS_FOR_NONE = {"no", "none", "null", "false", "-1"}
_WAY = r"(?:(?:valid|possible|feasible|viable|such) )?(?:path|route|solution|way)s?"
_GOAL = "goal|exit|end|target|destination"
_NO_ROUTE = (
    r"(?:(?:no|so|thus|hence|therefore|sorry|unfortunately|(?:since|because) [^.?]{1,300}?,),? )?"
    r"(?P<claim>(?:it is |it's )?(?:infeasible|(?:im|not )possible)|(?:un|not )(?:solvable|reachable)"
    rf"|(?:there(?:'s| is| are| exists) )?no {_WAY}|(?:a |the )?{_WAY} (?:does(?:n't| not) exist|not found)"
    rf"|(?:the|this) maze (?:has no {_WAY}|is (?:un|not )solvable|can(?:not|'t) be solved)"
    rf"|(?:the )?(?:{_GOAL}) (?:is (?:un|not )reachable|can(?:not|'t) be reached)"
    rf"|(?:the [a-z]+|you|we) can(?:not|'t) reach the (?:{_GOAL}))"
    r"(?P<scope>(?: (?:exists?|found|possible|available|is|was|can|be|from|to|between|and|in|for|reach|solve|the|this"
    rf"|through(?= th)|given|maze|grid|start(?:ing)?|point|source|{_GOAL}|[sgeab]|\(?#\)?|\(\)|{CELL})(?![a-z]))*+)"
    r"(?:(?:,? (?:because|since|as)|(?<=ble):) (?!.*\b(?:but|unless|if|wait)\b).*)?"
)
_HINT_OF_NONE = re.compile(r"no|n't|un[sr]|i[mn][pf]")  # most answers are turned away before the long pattern compiles

_SMALL = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_UNITS = {"count": "route|path|way|solution", "length": "move|step"}
_NUMBER = (
    r"(?:case #?[0-9]++: *|yes\b[\s,:.]*|[0-9 +*×x()-]++= *)?(?:there (?:are|is) |it takes )?"
    r"(?:exactly |only |a total of )?([0-9]{{1,3}}(?:,[0-9]{{3}})++|[0-9]{{1,100000}}+|[a-z]++)(?:\.0)?"
    r"(?: (?:(?:distinct|different|unique|possible|valid|such) )*(?:{unit})s?(?: in (?:all|total))?)?"
)


def says_no_route(text: str, is_end: Callable[[Cell], bool]) -> bool:
    """Whether it is said of the whole maze. "No path from (2, 3)" speaks of a part, unless that cell is an end."""
    if len(text) > 1000:
        return False
    words = " ".join(text.replace("_", " ").replace("*", "").strip(WRAPPING).split())
    if words in _WORDS_FOR_NONE:
        return True
    claim = _HINT_OF_NONE.search(words) and re.fullmatch(_NO_ROUTE, words)
    return bool(claim) and all(is_end((int(row), int(col))) for row, col in re.findall(CELL, claim["scope"]))  # type: ignore[index]


def number_in(text: str, expect: str) -> int | None:
    """A count of routes or a length in moves, with or without its unit.

    >>> number_in("there are 1,024 paths", "count"), number_in("six moves", "length"), number_in("6 moves", "count")
    (1024, 6, None)
    """
    number = re.fullmatch(_NUMBER.format(unit=_UNITS[expect]), text.replace("**", ""))
    if number is None or number[1].isalpha():
        return _SMALL.index(number[1]) if number and number[1] in _SMALL else None
    digits = number[1].replace(",", "")
    return int(Decimal(digits)) if expect == "count" or len(digits) < 19 else None  # `int` refuses 4,300 digits
