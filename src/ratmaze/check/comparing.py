"""Whether passages give the same answer, which is never a question of whether they are right."""

import re
from typing import TYPE_CHECKING

import numpy as np

from ratmaze.check import wording
from ratmaze.check.claims import says_no_route
from ratmaze.check.notations import CELL, WRAPPING, Matrix, Reading, Walk, cells_of, length_of, plain

if TYPE_CHECKING:
    from ratmaze.check.readings import Reader

_BOTH_ENDS = re.compile(rf"\W*start\W+{CELL}\W+(?:goal|end|exit)\W+{CELL}\W*", re.I)


def answers_in(text: str, reader: "Reader") -> list[Reading]:
    """What a passage of prose means, unless it only sets out the task."""
    readings = reader.read(text) if text.strip(WRAPPING) else []
    if not readings or reader.puzzle.start == reader.puzzle.goal:
        return readings
    first = readings[0]
    return (
        []
        if length_of(first) == 0 or (isinstance(first, Walk) and _sets_out_the_task(text, first, reader))
        else readings
    )


def _sets_out_the_task(text: str, walk: Walk, reader: "Reader") -> bool:
    """Whether it names the two ends, scattered cells, or each move once: "up, down, left"."""
    word = walk.word
    lists_the_moves = len({*word}) == len(word) and (word[:2] in ("UD", "DU", "LR", "RL") or {*word} == {*"RDLU"})
    is_scattered = "?" in word and (walk.start != reader.start or not word.strip("?"))
    return lists_the_moves or is_scattered or bool(_BOTH_ENDS.fullmatch(text))


def agree(one: list[Reading], other: list[Reading]) -> bool:
    """Whether two passages may mean the same. Walks need only make the same moves: prose may count cells from 1."""
    return any(_same(first, second) for first in one for second in other)


def takes_back(text: str, answer: list[Reading], reader: "Reader") -> bool:
    """Whether a text retracts the answer before it: in so many words, by a wall on its way, or by denying any route."""
    if wording.retracts(text, no_route=answer == [None]):
        return True
    if answer in ([None], [0]):
        return False
    walls = wording.cells_called_walls(text)
    if walls and any(walls & _cells(reading) for reading in answer):
        return True
    return any(
        len(clause.split()) > 2 and says_no_route(plain(clause), reader.is_end) for clause in wording.clauses(text)
    )


def repeats_itself(text: str, reader: "Reader") -> bool:
    """Whether the last line says again what those above it say. It might as well be the route's second half."""
    above, _, last = text.rpartition("\n")
    again = reader.read(last) if above and reader.expect == "route" else []
    return bool(again) and (length_of(again[0]) or 0) > 1 and agree(reader.read(above), again)


def _same(first: Reading, second: Reading) -> bool:
    if isinstance(first, Matrix) or isinstance(second, Matrix):
        return _cells(first) == _cells(second)
    if isinstance(first, list) and isinstance(second, list):
        return sorted(first) == sorted(second)
    return first.word == second.word if isinstance(first, Walk) and isinstance(second, Walk) else first == second


def _cells(reading: Reading) -> set[tuple[int, ...]]:
    if isinstance(reading, Matrix):
        return {*map(tuple, np.argwhere(reading.on_route).tolist())}
    return {*cells_of(reading)} if isinstance(reading, Walk) else set()
