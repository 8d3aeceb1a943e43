"""The second step: what an answer means, be it a passage of text, an array or what JSON holds."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratmaze.check.claims import number_in, says_no_route, total_in
from ratmaze.check.drawings import drawn_routes
from ratmaze.check.notations import (
    STATED_LENGTH,
    WRAPPING,
    Matrix,
    Reading,
    Walk,
    are_several_routes,
    begins_as_prose,
    from_table,
    length_of,
    matrix_in,
    moves_in,
    plain,
    unglossed,
    walk_in,
)
from ratmaze.check.replies import final_answer
from ratmaze.check.verdict import Expect
from ratmaze.puzzle import Puzzle
from ratmaze.route import Route
from ratmaze.rules import Cell

_DEEPEST = 5  # objects within objects
_ANY_KEYS = ("answer", "final_answer")
_KEYS = {
    "route": (*_ANY_KEYS, "route", "path", "solution", "matrix", "moves", "steps", "actions"),
    "all": (*_ANY_KEYS, "routes", "paths", "solutions"),
    "count": (*_ANY_KEYS, "count", "routes", "paths"),
    "length": (*_ANY_KEYS, "length", "distance", "steps"),
}
# What a program puts before its answer.
_PREFIX = re.compile(
    r"(?:(?:case #?[0-9]++:|(?:[a-z]+_)?(?:path|route|sol|solution|ans|answer|res|result|moves)s? ?=(?!>))\s*+)?"
    r"(?:(?:np\.)?array)?"
)
_YES_AND_LENGTH = re.compile(r"(yes\b[\s,:./]*+)?(?:([0-9]{1,18})[ \t]*+(?:[\r\n/]|\Z|(?=[a-z(\[])))?")
_JSON = re.compile(r"""\[\s*+\]|[\[{][\s\[{]*+["']""")  # a list of cells is quicker to read as text
_PYTHON_TO_JSON = str.maketrans("'()", '"[]')
# In a list of all routes: the label of a line, and a route as a word.
_ROUTE_LABEL = r"(?:[-•*] |(?:(?:path|route|solution) ?#?[0-9]*+[ *]*+:|[0-9]++[.):](?= )))"
_ROUTE_WORD = r"[rdlu]++|(?:[rdlu]|[ns][ew])(?:,(?:[rdlu]|[ns][ew]))*+"


class Reader:
    """Reads answers to one puzzle. It knows the maze's shape and ends, but never asks whether an answer is right."""

    def __init__(self, puzzle: Puzzle, expect: Expect, depth: int = 0) -> None:
        self.puzzle = puzzle
        self.expect = expect
        self._depth = depth
        self._texts: dict[str, list[Reading]] = {}  # to find an answer takes reading it, and it is then read again

    @property
    def start(self) -> Cell:
        return self.puzzle.board.cell(self.puzzle.start)

    def is_end(self, cell: Cell) -> bool:
        return cell == self.start or cell in map(self.puzzle.board.cell, self.puzzle.goals)

    def read(self, answer: Any) -> list[Reading]:
        """Each meaning of the answer, the likeliest first; none if it is unreadable.

        There can be two: in a maze of two columns, a solution matrix looks like a list of cells.
        """
        if isinstance(answer, str):
            if answer not in self._texts:
                self._texts[answer] = self._text(answer)
            return self._texts[answer]
        if isinstance(answer, np.ndarray) and answer.ndim and (answer.dtype.kind in "UO" or answer.ndim == 3):
            answer = answer.tolist()
        if self.expect == "all" and isinstance(answer, list | tuple | set | frozenset):
            return self._list(answer if isinstance(answer, list | tuple) else sorted(answer, key=repr))
        if isinstance(answer, list | tuple):
            return self._sequence(answer)
        if answer is None or answer is False:
            return [None]
        if isinstance(answer, int | float | np.number):
            return self._number(answer)
        if isinstance(answer, Mapping):
            return self._object({key.lower(): answer[key] for key in answer if isinstance(key, str)})
        return self._table(answer) if self.expect == "route" else []

    def _part(self, value: Any, expect: Expect | None = None) -> list[Reading]:
        """The meanings of a value within the answer, which may be a whole reply."""
        if self._depth >= _DEEPEST:
            return []
        reader = Reader(self.puzzle, expect or self.expect, self._depth + 1)
        return reader.read(final_answer(value, reader))

    def _number(self, number: Any) -> list[Reading]:
        if number == -1:
            return [None]
        is_whole = not isinstance(number, bool | np.complexfloating) and 0 <= number < np.inf and number % 1 == 0
        return [int(number)] if is_whole and self.expect in ("count", "length") else []

    def _nothing(self) -> list[Reading]:
        """An empty text is no answer, unless no move is needed."""
        if self.puzzle.start != self.puzzle.goal or self.expect in ("count", "length"):
            return []
        return [[Walk(self.start, "")]] if self.expect == "all" else [Walk(self.start, "")]

    def _sequence(self, items: list[Any] | tuple[Any, ...]) -> list[Reading]:
        if self.expect != "route":
            return []
        if not items:
            return (self.puzzle.ends_open and self._nothing()) or [None]
        if all(isinstance(item, str) for item in items):
            winding = sum(len({*(moves_in(plain(item)) or "")}) > 1 for item in {*items})
            return [] if winding > 1 else self.read("\n".join(items))  # several routes are not the parts of one
        if all(isinstance(item, Mapping) for item in items):
            items = [(item.get("row"), item.get("col", item.get("column"))) for item in items]
        return self._table(items)

    def _table(self, value: Any) -> list[Reading]:
        table, board = as_table(value), self.puzzle.board
        if table is None:
            return []
        is_matrix = table.shape == (board.rows, board.cols) and not isinstance(value, Route) and not (table >> 1).any()
        return self._likeliest_first(from_table(table), Matrix(table == 1) if is_matrix else None)

    def _likeliest_first(self, walk: Walk | None, matrix: Matrix | None) -> list[Reading]:
        both = (walk, matrix) if matrix and walk and walk.start == self.start else (matrix, walk)
        return [reading for reading in both if reading is not None]

    def _object(self, fields: dict[str, Any]) -> list[Reading]:
        """Its cells, directions and length, where it has them, must all tell of one walk."""
        if fields.get("solvable") is False:
            return [None]
        keys = [key for key in ("cells", "directions") if fields.get(key) is not None and self.expect == "route"]
        parts = [self._part(fields[key]) for key in keys or [key for key in _KEYS[self.expect] if key in fields][:1]]
        if not parts or (len(parts) == 2 and not _words(parts[0]) & _words(parts[1])):
            return []
        if keys and _words(parts[0]):  # what is called cells is no solution matrix, even in a maze of two columns
            parts[0] = [reading for reading in parts[0] if isinstance(reading, Walk)]
        length = fields.get("length")
        if length is None or parts[0] == [None] or self.expect != "route":
            return parts[0]
        return _of_length(parts[0], length) if isinstance(length, int | float | np.integer) else []

    def _text(self, written: str) -> list[Reading]:
        if self.expect == "route" and written and not written.strip("RDLUrdlu"):  # the usual case, and far quicker
            return [Walk(self.start, written.upper())]
        if self.expect == "route" and (drawn := drawn_routes(self.puzzle, written)):
            return [*drawn]
        text = plain(written).strip(WRAPPING)
        if not text:
            return [] if written.strip() else self._nothing()
        text = text[_PREFIX.match(text).end() :]  # type: ignore[union-attr]
        if _JSON.match(text) or (self.expect == "all" and text.startswith("[")):
            for spelling in (text, text.translate(_PYTHON_TO_JSON).replace(": none", ": null")):
                with suppress(ValueError, RecursionError):
                    return self._part(json.loads(spelling))
            if text.count("[") != text.count("]"):
                return []
        if self.expect == "route":
            found = self._with_length(text) or self._route(text)
        elif self.expect == "all":
            found = self._lines(text)
        else:
            found = [] if re.match(r"\s*\.[0-9]", written) else self._stated_number(text)
        return [None] if not found and says_no_route(text, self.is_end) else found

    def _stated_number(self, text: str) -> list[Reading]:
        """A length may be followed by a route in brackets, and a count by the routes, which must agree with it."""
        if (number := number_in(text, self.expect, self.is_end)) is not None:
            return [number]
        stated, _, gloss = text.rpartition(" (")
        if not gloss.endswith(")") or (number := number_in(stated, self.expect, self.is_end)) is None:
            return []
        shown = self._part(gloss[:-1], "route" if self.expect == "length" else "all")
        return (
            [number] if number in [len(each) if isinstance(each, list) else length_of(each) for each in shown] else []
        )

    def _with_length(self, text: str) -> list[Reading]:
        """A route after YES or its length, as an online judge wants it, or followed by its length."""
        opening = _YES_AND_LENGTH.match(text)
        assert opening is not None
        length, body = opening[2], text[opening.end() :]
        if length is None and (stated := STATED_LENGTH.search(body, max(1, len(body) - 50))):
            length, body = stated[1] or stated[2], body[: stated.start()]
        if body == text or not (body or (length and opening[1])):
            return []
        found = self._route(body.strip(WRAPPING))
        return found if length is None else _of_length(found, int(length))

    def _route(self, text: str) -> list[Reading]:
        board = self.puzzle.board
        matrix = matrix_in(text, board.rows, board.cols)
        if matrix and board.cols != 2:
            return [matrix]
        bare = None if begins_as_prose(text) else unglossed(text)
        if bare is None or are_several_routes(bare):
            return []
        return self._likeliest_first(walk_in(bare, self.start, self._goal_near, self.puzzle.rules.diagonals), matrix)

    def _goal_near(self, cell: Cell) -> Cell:
        """The goal that a cell is, or else one that is a move away from it, or else the first."""
        puzzle, board = self.puzzle, self.puzzle.board
        if puzzle.several_goals and 0 <= cell[0] < board.rows and 0 <= cell[1] < board.cols:
            address = board.address(cell)
            ways = [board.offsets[move] for move in puzzle.rules.moves if (puzzle.exits[address] >> move) & 1]
            return board.cell(next((address + way for way in [0, *ways] if address + way in puzzle.goals), puzzle.goal))
        return board.cell(puzzle.goal)

    def _lines(self, text: str) -> list[Reading]:
        """All routes as text: a line holds one in any form, or several as words. One at an end may count them."""
        lines = [line for line in map(str.strip, text.splitlines()) if line]
        if len(lines) == 1 and (total := total_in(text)) is not None:  # the route of no moves is a blank line
            return self._nothing() if total == 1 else [None] * (total == 0)
        total = None
        for end in (0, -1):
            if total is None and len(lines) > 1:
                total = total_in(lines[end])
                lines = lines if total is None else lines[1:] if end == 0 else lines[:-1]
        routes = [route for line in lines for route in _routes_on(line)]
        return self._list(routes) if total in (None, len(routes)) else []

    def _list(self, routes: list[Any] | tuple[Any, ...]) -> list[Reading]:
        """All routes, of which each must be a walk: a solution matrix may stand for several."""
        one = Reader(self.puzzle, "route", self._depth + 1)
        if not routes or (len(routes) == 1 and one.read(routes[0]) == [None]):
            return [None]
        walks = []
        for route in routes:
            walk = next((reading for reading in one.read(route) if isinstance(reading, Walk)), None)
            if walk is None:
                return []
            walks.append(walk)
        return [walks]


def _routes_on(line: str) -> list[str]:
    """The words of "rd, dr" or "r,d se". A line such as "r, d" or "(0,0) (0,1)" is one route."""
    if line.isalpha():
        return [line]
    line = re.sub(rf"\A{_ROUTE_LABEL}", "", line)
    words = [word.strip("[]{},;\"'`*") for word in re.split(r"\s+|(?<=[rdlu]{2}),", line)]
    words = [word for word in words if word not in ("", "and")]
    are_routes = all(re.fullmatch(_ROUTE_WORD, word) for word in words)
    return words if are_routes and any(len(word) > 2 or word[1:] in [*"rdlu"] for word in words) else [line]


def as_table(value: Any) -> NDArray[np.int64] | None:
    """A Route, or rows of whole numbers, as an array."""
    if not isinstance(value, Route | list | tuple) and not hasattr(value, "__len__"):
        return None
    try:
        table = np.asarray(value)
        table = table.astype(float) if table.dtype.kind == "U" else table  # as a CSV reader gives them
    except (TypeError, ValueError):
        return None
    if table.ndim != 2 or not table.size or table.dtype.kind not in "biuf":
        return None
    if table.dtype.kind == "f" and not ((abs(table.astype(float)) < 2**53) & (table == np.floor(table))).all():
        return None
    return (np.minimum(table, 2**62) if table.dtype == np.uint64 else table).astype(np.int64, copy=False)


def _words(readings: list[Reading]) -> set[str]:
    return {reading.word for reading in readings if isinstance(reading, Walk)}


def _of_length(readings: list[Reading], length: Any) -> list[Reading]:
    return [reading for reading in readings if length_of(reading) == length]
