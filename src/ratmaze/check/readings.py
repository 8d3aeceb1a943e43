"""What an answer may mean. It is matched against a few grammars, whole: nothing is fished out of prose."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ratmaze.check.walk import spell
from ratmaze.puzzle import Puzzle
from ratmaze.route import Route
from ratmaze.rules import LETTERS, NAMES, Cell


class Walk(NamedTuple):
    start: Cell
    word: str


class Matrix(NamedTuple):
    on_route: NDArray[np.bool_]


Reading: TypeAlias = Walk | Matrix | None  # None claims that there is no route

_NO_ROUTE = re.compile(
    r"no|none|null|-1|infeasible|impossible|unsolvable|unreachable|no (route|path|solution)( exists| found)?"
    r"|solution (doesn['\u2019]t|does not) exist"
)
_WRAPPING = " \t\r\n\ufeff`*\"'.!"  # quotes, Markdown and a full stop
_FENCE = re.compile(r"\A\s*```\w*\r?\n")
_JUDGE = re.compile(r"(?:yes\b[\s,:./]*+)?(?:([0-9]{1,18})[ \t]*+(?:[\r\n/]|\Z|(?=[a-z(\[])))?(.*)", re.DOTALL)
_ARROWS = re.compile(r"[-=]>|→")
_MOVE_GAPS = str.maketrans(dict.fromkeys(",;[]()\"'-", " "))
_HYPHENATED = re.compile(r"(?<![\w-])(north|south|up|down)-(east|west|left|right)(?![\w-])")
_WORDS = {
    **{name.lower(): letter for name, letter in zip(NAMES, LETTERS, strict=True)},
    **dict(zip(["right", "down", "left", "up", "downright", "downleft", "upleft", "upright"], LETTERS, strict=True)),
    **dict(
        zip(
            ["east", "south", "west", "north", "southeast", "southwest", "northwest", "northeast"], LETTERS, strict=True
        )
    ),
}
_NUMBER = r"-?[0-9]{1,15}+"
_GAP = r"[\s,;()\[\]{}]*+"
_PAIR = rf"{_NUMBER}(?:\s*+,\s*+{_NUMBER}(?![0-9]|[ \t]*,[ \t]*-?[0-9])|[ \t]++{_NUMBER}(?![ \t]*-?[0-9]))"
_CELLS = re.compile(rf"(?:{_GAP}{_PAIR})++{_GAP}")
_ROW_ENDS = bytes.maketrans(b"]};/\r\n", b" " * 6)
_BRACKETED_ROW_ENDS = bytes.maketrans(b"]}", b"  ")


def readings(puzzle: Puzzle, answer: Any) -> list[Reading]:
    """Each meaning of the answer, the likeliest first; none if it is unreadable.

    There can be two: in a maze of two columns, a solution matrix looks like a list of cells.
    """
    if answer is None or (isinstance(answer, int | np.integer) and answer == -1):
        return [None]
    if isinstance(answer, bytes):
        return _from_text(puzzle, answer.decode(errors="replace"))
    if isinstance(answer, str):
        return _from_text(puzzle, answer)
    if isinstance(answer, Mapping):
        return _from_object(puzzle, answer)
    if isinstance(answer, list | tuple) and all(isinstance(item, str) for item in answer):
        return _from_text(puzzle, "\n".join(answer))
    table = as_table(answer)
    if table is None:
        return []
    is_matrix = table.shape == puzzle.board.grid.shape and not isinstance(answer, Route) and not (table >> 1).any()
    return _likeliest_first(puzzle, as_walk(table), Matrix(table == 1) if is_matrix else None)


def as_table(value: Any) -> NDArray[np.int64] | None:
    """A Route, or rows of whole numbers, as an array."""
    if not isinstance(value, Route | list | tuple) and not hasattr(value, "__len__"):
        return None
    try:
        table = np.asarray(value)
    except (TypeError, ValueError):
        return None
    if table.ndim != 2 or not table.size or table.dtype.kind not in "biuf":
        return None
    if table.dtype.kind == "f" and not ((abs(table.astype(float)) < 2**53) & (table == np.floor(table))).all():
        return None
    return (np.minimum(table, 2**62) if table.dtype == np.uint64 else table).astype(np.int64, copy=False)


def as_walk(table: NDArray[np.int64]) -> Walk | None:
    return Walk(tuple(table[0].tolist()), spell(table)) if table.shape[1] == 2 else None


def _likeliest_first(puzzle: Puzzle, walk: Walk | None, matrix: Matrix | None) -> list[Reading]:
    both = (walk, matrix) if walk and walk.start == puzzle.board.cell(puzzle.start) else (matrix, walk)
    return [reading for reading in both if reading is not None]


def _from_object(puzzle: Puzzle, answer: Mapping[Any, Any]) -> list[Reading]:
    """What `--format json` writes. Its cells, directions and length must all tell of one walk."""
    parts = [answer[key] for key in ("cells", "directions") if key in answer]
    if not all(isinstance(part, str | list | tuple | np.ndarray) for part in parts):
        return []
    walks = [[reading for reading in readings(puzzle, part) if isinstance(reading, Walk)] for part in parts]
    if not walks or not all(walks) or walks[0][0].word != walks[-1][0].word:
        return []
    length = answer.get("length", len(walks[0][0].word))
    return [walks[0][0]] if isinstance(length, int | float | np.integer) and length == len(walks[0][0].word) else []


def _from_text(puzzle: Puzzle, text: str) -> list[Reading]:
    text = _FENCE.sub("", text).strip(_WRAPPING).lower()
    if len(text) < 40 and _NO_ROUTE.fullmatch(" ".join(text.split())):
        return [None]
    if text.startswith("{") and '"' in text:
        import json

        try:
            return _from_object(puzzle, json.loads(text))
        except (ValueError, RecursionError):
            return []
    return _from_body(puzzle, text) or _from_judge(puzzle, text)


def _from_judge(puzzle: Puzzle, text: str) -> list[Reading]:
    """YES, a length, or both, and then the route."""
    length, body = _JUDGE.fullmatch(text).groups()  # type: ignore[union-attr]
    if body == text or not (body or length):
        return []
    found = _from_body(puzzle, body.strip(_WRAPPING))
    return [reading for reading in found if length is None or length_of(reading) == int(length)]


def length_of(reading: Reading) -> int | None:
    if reading is None:
        return None
    return len(reading.word) if isinstance(reading, Walk) else max(0, int(np.count_nonzero(reading.on_route)) - 1)


def _from_body(puzzle: Puzzle, text: str) -> list[Reading]:
    matrix = _matrix(text, puzzle.board.rows, puzzle.board.cols)
    if matrix and puzzle.board.cols != 2:
        return [matrix]
    text = _ARROWS.sub(";", text)
    word = _word(text, puzzle.rules.diagonals)
    if word is not None:
        return [Walk(puzzle.board.cell(puzzle.start), word)]
    return _likeliest_first(puzzle, _cells(text.removesuffix("end")), matrix)


def _word(text: str, diagonals: bool) -> str | None:
    if diagonals:  # without them, "down-right" is two moves
        text = _HYPHENATED.sub(r"\1\2", text)
    tokens = text.translate(_MOVE_GAPS).split()
    if any(token not in _WORDS and token.strip("rdlu") for token in tokens):
        return None
    return "".join([_WORDS.get(token) or token.upper() for token in tokens])


def _cells(text: str) -> Walk | None:
    if not _CELLS.fullmatch(text):
        return None
    return as_walk(np.array(re.findall(_NUMBER, text), np.int64).reshape(-1, 2))


def _matrix(text: str, rows: int, cols: int) -> Matrix | None:
    if len(text) < rows * cols or not text.isascii():
        return None
    if text.count("]") + text.count("}") >= rows:  # a bracketed row may span lines
        lines = text.encode().translate(_BRACKETED_ROW_ENDS, b" \t\r\n,[{\"'").split()
    else:
        lines = text.encode().translate(_ROW_ENDS, b" \t,[{\"'").split()
    digits = np.frombuffer(b"".join(lines), np.uint8) - np.uint8(ord("0"))
    if len(lines) != rows or any(len(line) != cols for line in lines) or digits.max() > 1:
        return None
    return Matrix(digits.view(bool).reshape(rows, cols))
