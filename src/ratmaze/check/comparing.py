"""Whether passages give the same answer, which is never a question of whether they are right."""

from typing import TYPE_CHECKING

import numpy as np

from ratmaze.check.notations import WRAPPING, Matrix, Reading, Walk, cells_of, length_of

if TYPE_CHECKING:
    from ratmaze.check.readings import Reader


def answers_in(text: str, reader: "Reader") -> list[Reading]:
    """What a passage of prose means. Prose names single cells in passing, and they are no answer."""
    readings = reader.read(text) if text.strip(WRAPPING) else []
    return [] if readings and length_of(readings[0]) == 0 and reader.puzzle.start != reader.puzzle.goal else readings


def agree(one: list[Reading], other: list[Reading]) -> bool:
    """Whether two passages may mean the same. Walks need only make the same moves: prose may count cells from 1."""
    return any(_same(first, second) for first in one for second in other)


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
