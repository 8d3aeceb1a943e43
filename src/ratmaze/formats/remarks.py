"""What the lines around a grid say about it: its ends, its legend and its moves."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise
from typing import NamedTuple

from ratmaze.errors import MazeError
from ratmaze.rules import Cell

END_KEYS = {  # a record's field of such a name must be a cell
    "start": ("start", "entrance", "entry", "source"),
    "goal": ("goal", "end", "exit", "finish", "target", "destination"),
}
# These count too where a cell follows them.
ROLE_NAMES = {"start": (*END_KEYS["start"], "src", "origin"), "goal": (*END_KEYS["goal"], "dest", "dst", "cheese")}
AXES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j"))  # the row's name, then the column's
_LONGEST_REMARK = 2000  # characters. A longer line is data, such as a route.

_AXIS = r"row|column|col|[rcxy]"
# A role's word may be inflected or joined to another: "starts", "start_pos", "startX". "Starter" is another word.
_ENDING = rf"(?:s|ed|ing)?(?:(?:_|(?-i:(?<=[a-z])[A-Z])|pos|point|loc|node|cell)[a-z_]{{0,12}}|{_AXIS})?\b"
_FILLER = (
    rf"[^\w.]|(?:point|pos|position|location|coord\w*|state|cell|square|room|node|is|at|in|new|{_AXIS})\b|\w+(?=[({{])"
)
# Such as " is at (0, 1)", ": 0 1", " = new Point(0, 1)", "_row = 0; start_col = 1" or " = {x: 1, y: 0}"
_LEAD = rf"{_ENDING}(?!\W*\[\[)(?:{_FILLER}){{0,40}}+"
_AT = rf"({_LEAD})(\d{{1,9}})(?:\1{_ENDING}|int\b|{_FILLER}){{1,40}}+(\d{{1,9}})(?!\.?\d|,? ?\d)"
_PLACE = r"(?:\W|(?:is|at|in|the|cell)\b){1,20}+((?:top|upper|bottom|lower)[ -](?:left|right)|(?-i:[A-Z])\d{1,3})\b"
_FROM_TO = rf"(?i)\bfrom({_PLACE}(?: corner| cell)?) to(?={_PLACE})"
_SHORT_NAMES = {"start": r"s(?=[rcxy]\b)", "goal": r"[ge](?=[rcxy]\b)"}  # as in "sx = 1, sy = 2"
_NAMED_PAIR = re.compile(r"([^\W\d]++)(?:\W{0,3}[:=]\W{0,3}|\s*+[(\[])(\d{1,9})[, ] *+(\d{1,9})\b(?![,. ]+\d)")
_CALL = r"\b(\w++)\(\w++" + r", ?[(\[](\d{1,9}), ?(\d{1,9})[)\]]" * 2  # solve(maze, (0, 1), (2, 0))
_NOT_AN_END = re.compile("(?i)size|shape|dim|path|route|solution|answer|output|range|maze|grid")

_MEANINGS = {
    "wall": r"(?:wall|obstacle|blocked|barrier|impassable)s?(?:_?(?:value|char|symbol))?",
    "floor": "path|open|free|empty|floor|passage|passable|walkable",
} | {role: "|".join(names) for role, names in ROLE_NAMES.items()}
_MEANING = "|".join(rf"\b(?P<{meaning}>{words})\b" for meaning, words in _MEANINGS.items())
# Half of an entry in a legend. A 0 or a 1 may be anywhere in a sentence. Another symbol needs its "=", or quotes and
# a word that links it to its meaning: "from 'S' to 'G' avoiding walls" is no legend.
_SYMBOL = r"(?<![\w.,#])(?<!maze )(?<!level )[01](?=(?:'?s)?(?![\w.]|[ ,]++\d))|(?<![\w#])[^\s,'\"`*](?=['\"`*]* *+= )"
_LINK = r"(?:are |(?:is|for|means|marks|represents|denotes|indicates) (?:an? |the )?)?"
_SYMBOL += rf"|(?<=['\"`])[^\s,](?=['\"`] {_LINK}(?:{'|'.join(_MEANINGS.values())})\b)"
_SYMBOL += r"|(?:(?<= is ['\"`])|(?<= are ['\"`]))[^\s,](?=['\"`])"
_ENTRY = rf"(?i)(?P<symbol>{_SYMBOL})|{_MEANING}"

_LETTERS = {"U": "up|north|u|n", "D": "down|south|d|s", "L": "left|west|l|w", "R": "right|east|r|e"}
_WAY = r"\b(?:{})(?:wards?)?\b".format("|".join(f"(?P<{letter}>{names})" for letter, names in _LETTERS.items()))
_ANY_WAY = re.sub(r"\?P<.>", "?:", _WAY)
_AND = r"""(?:[ ,/()"'*-]|(?:and|or)\b)++"""
# "Moves:" or "may move", and then a number of directions, a list of them, or their letters.
_MOVES = (
    r"""(?im)(?:(?:^|[,;])[#/* "']*+(?:allowed )?(?:moves|directions)(?: allowed)?["'*]*+ *+[:=]?[ "'*]*+"""
    r"|\b(?P<sentence>can|may) (?:only )?move (?:(?:only|in|all|any|of|the|either|one|cell|square|step|to) )*+"
    r"(?:(?:two|three|[23]) directions\W++)?)"
    r"(?:(?P<count>[48]|four|eight)(?= *+(?:$|[^\w -])|[ -](?:way|dir|conn|neigh))"
    rf"|(?P<ways>{_ANY_WAY}(?:{_AND}{_ANY_WAY})++)(?P<diagonal>{_AND}(?:diag|[ns][ew]\b|north|south))?"
    r"|(?P<letters>[udlrnsew]{2,4}) *+(?:$|[^\w ,-]))"
)
_WRAPPED = r"(?i)(,| and| or) *+\n[#/* ]*+|\n[#/* ]*+(?=and |or )"  # a line's end within a list


class Numbers(NamedTuple):
    """Numbers beside a grid that are neither its size nor plainly its ends."""

    values: list[int]
    where: str  # their first line, for a message
    mismatch: MazeError | None = None  # if no size is stated, these may be one that the grid does not have
    may_be_ends: bool = False  # there are four, with no name, and the size is not among them


class Remarks(NamedTuple):
    start: Cell | None = None
    goal: Cell | None = None
    legend: Mapping[str, str] = {}  # the symbol for any of "wall", "floor", "start" and "goal"
    moves: str | None = None
    numbers: Numbers | None = None
    more_goals: tuple[Cell, ...] = ()
    places: Mapping[str, str] = {}  # for an end that has no numbers, such words as "top right" or "B3"


NO_REMARKS = Remarks()


def remarks_in(text: str, beside: str = "") -> Remarks:
    """`beside` are comments on the grid's own lines, which may hold a legend.

    >>> remarks_in("1 = wall, 0 = path. The rat starts at (0, 1).")[:3]
    ((0, 1), None, {'wall': '1', 'floor': '0'})
    """
    if not (text.strip() or beside):
        return NO_REMARKS
    text = "\n".join(line[:_LONGEST_REMARK] for line in text.split("\n"))
    text = re.sub(r"(\w), (\w++ = )([(\[]\d++, ?\d++[)\]]), ", r"\1 = \3; \2", text)  # start, end = (0, 1), (2, 1)
    starts, goals = ([*dict.fromkeys(_ends_in(text, role))] for role in ROLE_NAMES)
    legend = dict(entry for line in f"{text}\n{beside}".split("\n") for entry in _entries(line))
    if re.search(r"""(?i)\b(?:walls|obstacle\w*+)["']?\s*+[=:]\s*+[\[{]""", text):  # the name of the grid itself
        legend.setdefault("wall", "1")
    start, goal = (cells[0] if cells else None for cells in (starts, goals))
    numbers = _other_cells(text, starts + goals)
    return Remarks(start, goal, legend, _moves_in(text), numbers, (*goals[1:],), _places_in(text))


def _places_in(text: str) -> dict[str, str]:
    """
    >>> _places_in("Go from the top right to A4.")
    {'start': 'top right', 'goal': 'A4'}
    """
    text = re.sub(r"(?i)\breach\w*", "goal", re.sub(_FROM_TO, r"start\1 goal", text))
    named = {role: re.search(rf"(?i)\b(?:{_MEANINGS[role]})s?\b{_PLACE}", text) for role in ROLE_NAMES}
    return {role: found[1] for role, found in named.items() if found}


def _ends_in(text: str, role: str) -> Iterator[Cell]:
    for found in re.finditer(rf"(?i)\b({_MEANINGS[role]}|{_SHORT_NAMES[role]}){_AT}", text):
        one, other = int(found[3]), int(found[4])
        axis = re.search(rf"(?i)(?:\b|_|(?-i:(?=[A-Z])))({_AXIS})\b", found[2])
        yield (other, one) if axis and axis[1][0] in "cxCX" else (one, other)


def _other_cells(text: str, known: list[Cell]) -> Numbers | None:
    """Cells under names that we do not know, as in "from (0, 1) to (1, 2)". A line with more is a list of something."""
    lines = [pairs for line in text.split("\n") if len(pairs := _NAMED_PAIR.findall(line)) < 3 and line.count(",") < 5]
    pairs = [(name, int(one), int(other)) for name, one, other in chain(*lines) if not _NOT_AN_END.search(name)]
    if not pairs and (call := re.search(_CALL, text)):
        pairs = [(call[1], int(call[at]), int(call[at + 1])) for at in (2, 4)]
    pairs = [pair for pair in pairs if pair[1:] not in known and pair[:0:-1] not in known]
    if not pairs or len(pairs) + len(known) < 2:
        return None
    return Numbers([number for pair in pairs for number in pair[1:]], f"the text, after {pairs[0][0][:20]!r},")


def _entries(line: str) -> Iterator[tuple[str, str]]:
    """A legend's meanings with their symbols. It is read in the direction of its first entry."""
    halves = [(str(found.lastgroup), found[0]) for found in re.finditer(_ENTRY, line)]
    for (kind, text), (next_kind, next_text) in pairwise(halves):
        if (kind == "symbol") == (halves[0][0] == "symbol") != (next_kind == "symbol"):
            meaning, symbol = (next_kind, text) if kind == "symbol" else (kind, next_text)
            if meaning in ("wall", "floor") or kind == "symbol":  # in "start: 1", the 1 is no symbol
                yield meaning, symbol


def _moves_in(text: str) -> str | None:
    """
    >>> [_moves_in(text) for text in ("Moves: 8-way", "moves = up, right", "Directions: NSEW", "moves: RRD")]
    ['8', 'UR', 'UDRL', None]
    """
    if not (found := re.search(_MOVES, re.sub(_WRAPPED, r"\1 ", text))):
        return None
    if found["count"]:
        return "4" if found["count"].lower() in ("4", "four") else "8"
    ways = re.finditer(_WAY, (found["ways"] or " ".join(found["letters"])).lower())
    letters = "".join(str(way.lastgroup) for way in ways)
    if len({*letters}) < len(letters) or (found["sentence"] and {*letters} in ({*"UD"}, {*"LR"})):
        return None  # "RRD" is a route, and what "can move up and down" is not the rat
    if found["diagonal"]:
        return "8" if len(letters) == 4 else None
    return letters
