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
_SHORT_NAMES = {"start": r"s(?=[rcxy]\b)", "goal": r"[ge](?=[rcxy]\b)"}  # as in "sx = 1, sy = 2"
_NAMED_PAIR = re.compile(r"([^\W\d]++)(?:\W{0,3}[:=]\W{0,3}|\s*+[(\[])(\d{1,9})[, ] *+(\d{1,9})\b(?![,. ]+\d)")
_CALL = r"\b(\w++)\(\w++" + r", ?[(\[](\d{1,9}), ?(\d{1,9})[)\]]" * 2  # solve(maze, (0, 1), (2, 0))
_NOT_AN_END = re.compile("(?i)size|shape|dim|path|route|solution|answer|output|range|maze|grid")

_MEANINGS = {
    "wall": r"(?:wall|obstacle|blocked|barrier|impassable)s?(?:_?(?:value|char|symbol))?",
    "floor": "path|open|free|empty|floor|passage|passable|walkable",
} | {role: "|".join(names) for role, names in ROLE_NAMES.items()}
_MEANING = "|".join(rf"\b(?P<{meaning}>{words})\b" for meaning, words in _MEANINGS.items())
# Half of an entry in a legend. A 0 or a 1 may be anywhere in a sentence; another needs its "=", or quotes.
_SYMBOL = r"(?<![\w.,#])(?<!maze )(?<!level )[01](?=(?:'?s)?(?![\w.]|[ ,]++\d))|(?<![\w#])[^\s,'\"`*](?=['\"`*]* *+= )"
_SYMBOL += r"|(?<=['\"`])[^\s,](?=['\"`] )"
_ENTRY = rf"(?i)(?P<symbol>{_SYMBOL})|{_MEANING}"

_MOVES = r"""(?im)(?:(?:^|[,;])[#/* "']*+(?:allowed )?(?:moves|directions)(?: allowed)?"""
_MOVES += r"|\b(?:can|may) (?:only )?move (?:only |in )?)"
_MOVES += r"""["'*]*+ *+[:=]?[ "'*]*+(\w[\w, -]*)"""
_LETTERS = {"U": "U|N|UP|NORTH", "D": "D|S|DOWN|SOUTH", "L": "L|W|LEFT|WEST", "R": "R|E|RIGHT|EAST"}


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
    named = {role: re.search(rf"(?i)\b(?:{_MEANINGS[role]})s?\b{_PLACE}", text) for role in ROLE_NAMES}
    places = {role: found[1] for role, found in named.items() if found}
    return Remarks(start, goal, legend, _moves_in(text), numbers, (*goals[1:],), places)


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
    if not (found := re.search(_MOVES, text)):
        return None
    value = found[1].strip().upper().replace("FOUR", "4").replace("EIGHT", "8")
    if count := re.match(r"([48])(?:$|,|[ -](?:WAY|DIR|CONN|NEIGH))", value):
        return count[1]
    words = re.findall(r"\w+", re.sub(" (?:AND|OR) ", " ", value))
    letters = [
        next((letter for letter, names in _LETTERS.items() if re.fullmatch(names, word)), "?")
        for word in (words if len(words) > 1 else value)
    ]
    return "".join(letters) if "?" not in letters and len({*letters}) == len(letters) > 1 else None  # "RRD" is a route
