"""The ways to write one route. Each takes `plain` text, and must match all of it."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ratmaze.check.walk import spell
from ratmaze.rules import ARROWS, LETTERS, NAMES, STEPS, Cell


class Walk(NamedTuple):
    start: Cell
    word: str


class Matrix(NamedTuple):
    on_route: NDArray[np.bool_]


# What an answer means: one route, all routes, a count or a length. None claims that there is no route.
Reading: TypeAlias = Walk | Matrix | list[Walk] | int | None

WRAPPING = " \t\r\n\ufeff`*_$#\"'“”.!✅"  # quotes, Markdown and a full stop
SO = "so|thus|hence|therefore"
# After a route: "(6 moves)", ", which takes 6 moves", or on a line of its own "6 moves" or "Length: 6".
STATED_LENGTH = re.compile(
    r"(?:(?:\(|(?:,? (?:which|and it)|(?:\A|\n)(?:it|this|that)(?: path| route)?) (?:takes|has|is) |\A|\n)"
    r"([0-9]{1,18}) (?:move|step)s?\)?|(?:\A|\n)(?:path |total )?(?:length|moves|steps)[ *]*[:=][ *]*([0-9]{1,18}))\Z"
)
_MOST_REPEATS = 10**7  # moves that counts may stand for

_SPELLINGS = (
    " ".join(NAMES).lower(),
    "right down left up downright downleft upleft upright",
    "east south west north southeast southwest northwest northeast",
)
_MOVES = {name: letter for names in _SPELLINGS for name, letter in zip(names.split(), LETTERS, strict=True)}
# Each of these is read only where the whole answer is in it: "→" also parts cells, and "s" and "e" name the ends.
_BETWEEN_SIGNS = " \t\r\n,;[]\"'"
_ALPHABETS = [
    (
        re.compile(f"[{re.escape(signs + _BETWEEN_SIGNS)}]*+"),
        str.maketrans(signs, LETTERS[: len(signs)], _BETWEEN_SIGNS),
    )
    for signs in ("rdlu", ARROWS, ">v<^", "eswn")
]
# What is not to be read as compass letters, by whether the moves have diagonals.
_DIAGONAL_NAMES = {False: re.compile(r"\b[ns][ew]\b"), True: re.compile(r"[ns][ew]")}
NUMBER_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_COUNTS = {word: number for number, word in enumerate(NUMBER_WORDS) if number} | {"once": 1, "twice": 2}
_PAUSES = {*",;.\n→>|/", "then", "and"}
_FILLERS = re.compile(
    r"(?:move|step|cell|time|square|space|start|reach|arrive|end)(?:s|e?d|ing)?"
    r"|go|to|at|from|by|the|goal|exit|first|next|finally|again"
)
_WORDS = {*_MOVES, *_COUNTS, *_PAUSES, "column"}
_LONG_WORD = re.compile("[a-z]{4,}+")
_NUMBER = r"-?[0-9]{1,15}+"
CELL = rf"[(\[] *+(?:row[ =:]*+)?({_NUMBER}) *+, *+(?:col(?:umn)?[ =:]*+)?({_NUMBER}) *+[)\]]"
_TIMES = r"x(?= ?[0-9])|(?<=[0-9])x\b|\^(?=\{?[0-9])"
_TOKEN = re.compile(rf"{CELL}|{_TIMES}|([0-9]{{1,7}}+(?![0-9])|[a-z]++|[^-=:×•*_`$\"'()\[\]{{}} \t\r])")
_COUNT_FIRST = re.compile(r"(?<=\s)[0-9]++[rdlu]\b")  # as in "r 2d": it goes with the move that it touches
_LABEL = re.compile(rf"{CELL}|(?<![0-9a-z(])(?:(?:step|move) ?)?([0-9]{{1,9}}+)[.):](?![0-9])")
_FIRST_LABEL = re.compile(r"^\W{0,9}(?:(?:step|move) ?)?([01])[.):](?![0-9])", re.MULTILINE)
_BETWEEN_MARKS = re.compile(r"s\b(.*)\b[ge]", re.DOTALL)
_DIAGONAL = re.compile(r"(?<![\w-])(north|south|up|down)[-_](east|west|left|right)(?![\w-])")
_GAP = r"[\s,;()\[\]{}→=>]*+(?:->[\s(\[]*+)?"
_PAIR = rf"{_NUMBER}(?:\s*+,\s*+{_NUMBER}(?![0-9]|[ \t]*,[ \t]*-?[0-9])|[ \t]++{_NUMBER}(?![ \t]*-?[0-9]))"
_CELLS = re.compile(rf"(?:{_GAP}{_PAIR})++{_GAP}(?:end)?")
_GLOSS = re.compile(r"[(\[](?![0-9])([^()\[\]\n]++)[)\]]")
_SPELT_OUT = re.compile(r"[:=-] ((?:(?:right|down|left|up)[, ]*+)++)$", re.M)  # after letters, a gloss with no brackets
_ENDS_IN_LETTERS = re.compile(r"\b[rdlu]++ ?\Z")
_ROW_ENDS = bytes.maketrans(b"]};/\r\n", b" " * 6)
_BRACKETED_ROW_ENDS = bytes.maketrans(b"]}", b"  ")
_LETTER_WORD = re.compile(r"[rdlu](?<!\w.)[rdlu]++\b")  # a pattern that begins with letters is searched for quickly

_LATEX_ARROWS = {"to": "→", "rightarrow": "→", "downarrow": "↓", "leftarrow": "←", "uparrow": "↑", "times": "x"}
_LATEX_ARROWS |= {"searrow": "↘", "swarrow": "↙", "nwarrow": "↖", "nearrow": "↗", "longrightarrow": "→", "\\": "\n"}
_LATEX = re.compile(
    rf"\\(\\|(?:{'|'.join(filter(str.isalpha, _LATEX_ARROWS))})(?![a-z]))"
    r"|\\(?:text[a-z]*|math[a-z]+|left|right|q?quad|(?:begin|end)\{[a-z]+\*?\})(?![a-z])|\\[()\[\],;:! ]|&"
)


def plain(text: str) -> str:
    """In lower case, with one spelling for each space, dash, apostrophe and arrow, and without LaTeX's commands."""
    text = text.lower()
    if "\\" in text:
        text = _LATEX.sub(lambda match: _LATEX_ARROWS.get(match[1], " "), text.replace("\\_", "_"))
        text = text if '"' in text else text.replace("{", " ").replace("}", " ")  # JSON needs its braces
    if not text.isascii():
        for fancy, simple in zip("\xa0\u202f\u2013\u2014\u2212\u2019➡➔⟶⇒⬇⬅⬆", "  ---'→→→→↓←↑", strict=True):
            text = text.replace(fancy, simple)
    return text.replace("\ufe0f", "")


def length_of(reading: Reading) -> int | None:
    """The number of moves, if the reading is of one route."""
    if isinstance(reading, Matrix):
        return max(0, int(np.count_nonzero(reading.on_route)) - 1)
    return len(reading.word) if isinstance(reading, Walk) else None


def cells_named(text: str) -> list[Cell]:
    return [(int(row), int(col)) for row, col in re.findall(CELL, text)]


def cells_of(walk: Walk) -> list[Cell]:
    """From the start, up to any jump."""
    steps = (STEPS[LETTERS.index(letter)] for letter in walk.word.partition("?")[0])
    return list(accumulate(steps, lambda cell, step: (cell[0] + step[0], cell[1] + step[1]), initial=walk.start))


def begins_as_prose(text: str) -> bool:
    """Whether an early word belongs to no notation. That saves trying each notation on all of a long reply.

    >>> begins_as_prose("go to an open cell"), begins_as_prose("go down twice, then right")
    (True, False)
    """
    words = _LONG_WORD.findall(text, 0, 100)[:-1]  # the last may have been cut
    return not all(word in _WORDS or _FILLERS.fullmatch(word) or _word_of(word) for word in words)


def are_several_routes(text: str) -> bool:
    """Whether letters come as words that are each a route, as in "RD DR", and not as the runs of one: "RR DD"."""
    words = [] if text.isalpha() else _LETTER_WORD.findall(text)
    return len(words) > 1 and any(word.strip(word[0]) for word in words)


def unglossed(text: str) -> str | None:
    """Without moves in brackets that spell those before them again; None if they spell others.

    >>> unglossed("rd (right, down)"), unglossed("r (right), d (down)"), unglossed("rd (down, right)")
    ('rd ', 'r , d ', None)
    """
    text = _SPELT_OUT.sub(_bracketed, text)
    kept, done, since = [], 0, 0
    for gloss in _GLOSS.finditer(text):
        before, since = text[since : gloss.start()], gloss.end()
        said, item = _word_of(before), _word_of(re.split("[,;\n]", before.rstrip())[-1])
        if (said or item) and (again := _word_of(gloss[1])):
            if again not in (said, item):
                return None
            kept.append(text[done : gloss.start()])
            done = since
    return "".join(kept) + text[done:]


def _bracketed(spelt: re.Match[str]) -> str:
    before = spelt.string[max(0, spelt.start() - 20) : spelt.start()]
    return f" ({spelt[1]})" if _ENDS_IN_LETTERS.search(before) else spelt[0]


def _word_of(text: str) -> str | None:
    return next((text.translate(table) for signs, table in _ALPHABETS if signs.fullmatch(text)), None) or _moves(text)


def from_table(cells: NDArray[np.int64]) -> Walk | None:
    return Walk(tuple(cells[0].tolist()), spell(cells)) if cells.shape[1] == 2 else None


def walk_in(text: str, start: Cell, goal_near: Callable[[Cell], Cell], diagonals: bool) -> Walk | None:
    """Moves from `start`, cells, or both. `goal_near` says which goal a G stands for, after some cell."""
    for signs, alphabet in _ALPHABETS:
        if signs.fullmatch(text) and not _DIAGONAL_NAMES[diagonals].search(text):
            return Walk(start, text.translate(alphabet))
    if inner := _BETWEEN_MARKS.fullmatch(text):
        text = inner[1]
    if _CELLS.fullmatch(text):
        listed = np.array(re.findall(_NUMBER, text), np.int64).reshape(-1, 2)
        if inner:  # the marks stand for the ends, unless those are spelt out too
            goal = goal_near(tuple(listed[-1].tolist()))
            first, last = int(tuple(listed[0]) == start), len(listed) - (tuple(listed[-1]) == goal)
            listed = np.vstack([start, listed[first:last], *[goal] * (start != goal)])
        return from_table(listed)
    if diagonals or not _DIAGONAL.fullmatch(text):  # otherwise a lone "down-right" is two moves
        text = _DIAGONAL.sub(r"\1\2", text)
    told = _moves_and_cells(_unnumbered(text))
    if told is None or not any(told):
        return None
    word, stops = told
    if stops:
        named = np.array([cell for _, cell in stops], np.int64)
        if word:  # "(0,0) to (1,0): down, (1,0) to (1,1): right" names each cell twice
            named = named[np.append(True, np.diff(named, axis=0).any(axis=1))]
        if (walk := from_table(named)) and word in ("", walk.word):
            return walk
        # Otherwise each cell that is named must be where the moves so far have led.
        start = start if stops[0][0] else stops[0][1]
        cells = cells_of(Walk(start, word))
        if any(cells[moves] != cell for moves, cell in stops):
            return None
    return Walk(start, word)


def moves_in(line: str) -> str | None:
    """The word of a line that could be part of a list of moves or cells, which is "" for cells alone; or else None."""
    return _moves(("(" in line and unglossed(line)) or line)


def _moves(line: str) -> str | None:
    told = _moves_and_cells(_LABEL.sub(lambda match: "" if match[3] else match[0], line))
    return told[0] if told is not None and any(told) else None


def _unnumbered(text: str) -> str:
    """A list without its "1." or "step 1:". Numbers out of turn stay, as the 3 of "1. down 3. 2. right" does."""
    first = _FIRST_LABEL.search(text)
    if first is None:
        return text
    due = int(first[1])

    def dropped(match: re.Match[str]) -> str:
        nonlocal due
        if match[3] != str(due):
            return match[0]
        due += 1
        return ","

    return _LABEL.sub(dropped, text)


def _moves_and_cells(text: str) -> tuple[str, list[tuple[int, Cell]]] | None:
    """The word, and each cell with the number of moves before it. A count goes with the one move beside it."""
    parts, stops = [], []
    length = count = 0  # a count waits for its move
    last = ""  # a move that may yet get a count
    for match in _TOKEN.finditer(text):
        if not match.lastindex:
            continue
        row, col, token = match.groups()
        moves = ""
        if row or token in _PAUSES:
            if count:
                return None
            last = ""
            if row:
                stops.append((length, (int(row), int(col))))
        elif token in _MOVES or not token.strip("rdlu"):
            moves = _MOVES.get(token) or token.upper()
            if count and len(moves) > 1:
                return None
            moves, last, count = moves * (count or 1), "" if count or len(moves) > 1 else moves, 0
        elif token in _COUNTS or (token.isascii() and token.isdigit()):
            number = _COUNTS.get(token) or int(token)
            if _COUNT_FIRST.match(text, match.start()):
                last = ""
            if count or not 0 < number <= _MOST_REPEATS - length:
                return None
            moves, last, count = last * (number - 1), "", 0 if last else number
        elif not _FILLERS.fullmatch(token):
            return None
        parts.append(moves)
        length += len(moves)
    return None if count else ("".join(parts), stops)


def matrix_in(text: str, rows: int, cols: int) -> Matrix | None:
    if len(text) < rows * cols or not text.isascii():
        return None
    text = text.replace(".0", "").replace(".", "")  # as floats print
    if text.count("]") + text.count("}") >= rows:  # a bracketed row may span lines
        lines = text.encode().translate(_BRACKETED_ROW_ENDS, b" \t\r\n,()[{\"'").split()
    else:
        lines = text.encode().translate(_ROW_ENDS, b" \t,[{\"'").split()
    if len(lines) != rows or any(len(line) != cols for line in lines):
        return None
    digits = np.frombuffer(b"".join(lines), np.uint8) - np.uint8(ord("0"))
    return Matrix(digits.view(bool).reshape(rows, cols)) if digits.max() <= 1 else None
