"""The third step: whether what was read is right."""

import math
from dataclasses import replace
from typing import cast

from ratmaze import search
from ratmaze.check.covering import any_tour, is_cheapest_tour, through
from ratmaze.check.notations import Matrix, Reading, Walk, length_of
from ratmaze.check.verdict import Expect, Reason, Verdict
from ratmaze.check.walk import follow
from ratmaze.errors import TooLargeError
from ratmaze.puzzle import Puzzle
from ratmaze.rules import LETTERS, NAMES

_NAMES = dict(zip(LETTERS, NAMES, strict=True))


def first_fault(puzzle: Puzzle, walk: Walk) -> tuple[Reason, int | None]:
    """The reason, which is "ok" for a route, and the index of the move to blame."""
    if walk.start != puzzle.board.cell(puzzle.start):
        return "wrong-start", None
    limit = search.move_limit(puzzle)
    most = len(walk.word) if limit is None else min(limit, len(walk.word))
    return cast("tuple[Reason, int | None]", follow(puzzle, walk.word, most))


class Grader:
    """Grades one answer, and searches for a shortest route at most once. Its verdicts hold `passage`."""

    def __init__(self, puzzle: Puzzle, expect: Expect, passage: str | None) -> None:
        self.puzzle = puzzle
        self.expect = expect
        self.passage = passage
        self.found: list[str | None] = []

    @property
    def best(self) -> str | None:
        """The word of a shortest route; under `every_cell` of any, since all are as long."""
        # Not a cached_property: in Python 3.11 that has one lock for all instances, so threads would take turns.
        self.found = self.found or [(any_tour if self.puzzle.rules.every_cell else search.shortest)(self.puzzle)]
        return self.found[0]

    def grade(self, readings: list[Reading]) -> Verdict:
        """An answer that can be read in two ways gets the better verdict."""
        if len(readings) == 1:
            return self._grade(readings[0])
        verdicts = [*map(self._grade, readings)] or [self.failed("unreadable")]
        return max(verdicts, key=lambda verdict: (verdict.valid, bool(verdict.shortest)))

    def _grade(self, reading: Reading) -> Verdict:
        if isinstance(reading, Walk):
            reason, at = first_fault(self.puzzle, reading)
            return self.passed(reading.word) if reason == "ok" else self.failed(reason, len(reading.word), at)
        if isinstance(reading, Matrix):
            return self._grade_matrix(reading)
        if self.expect == "all":
            return self._grade_list(reading if isinstance(reading, list) else [])
        if self.expect == "count":
            return self._grade_count(reading if isinstance(reading, int) else 0)
        if isinstance(reading, int):
            right = self.best is not None and len(self.best) == reading
            return self.right(reading) if right else self.failed("wrong-length", reading)
        return self.right() if self.best is None else self.failed("route-exists")

    def passed(self, word: str) -> Verdict:
        """The verdict on a route."""
        puzzle, rules, length = self.puzzle, self.puzzle.rules, len(word)
        try:
            if rules.every_cell:
                return Verdict(True, is_cheapest_tour(puzzle, word), length, length, None, "ok", self.passage)
            best = self.best
        except TooLargeError:  # the answer is valid, but whether it is a cheapest is not known
            return Verdict(True, None, length, length if rules.every_cell else None, None, "ok", self.passage)
        assert best is not None
        cheapest = word == best or math.isclose(puzzle.cost_of(word), puzzle.cost_of(best), rel_tol=1e-9)
        return Verdict(True, cheapest, length, len(best), None, "ok", self.passage)

    def right(self, length: int | None = None, count: int | None = None) -> Verdict:
        """The verdict on a right answer that is not one route, and so could not be cheaper."""
        return Verdict(True, True, length, self._best_length(), None, "ok", self.passage, None, count)

    def failed(self, reason: Reason, length: int | None = None, at: int | None = None) -> Verdict:
        return Verdict(False, False, length, self._best_length(), at, reason, self.passage)

    def _best_length(self) -> int | None:
        try:
            return None if self.best is None else len(self.best)
        except TooLargeError:  # the verdict stands, whatever the best may be
            return None

    def _grade_count(self, stated: int) -> Verdict:
        from ratmaze import counting

        count = counting.count(self.puzzle, None, None, None)
        return self.right(count=count) if stated == count else replace(self.failed("wrong-count"), count=count)

    def _grade_list(self, walks: list[Walk]) -> Verdict:
        """However many routes the maze has, this lists at most one more than the answer does."""
        given: set[str] = set()
        for walk in walks:
            reason, at = first_fault(self.puzzle, walk)
            if reason != "ok" or walk.word in given:
                return self._blame(walk.word, "repeated-route" if reason == "ok" else reason, at)
            given.add(walk.word)
        missing = next((word for word in search.listing(self.puzzle) if word not in given), None)
        return self.right(count=len(given)) if missing is None else self._blame(missing, "missing-route", None)

    def _blame(self, word: str, reason: Reason, at: int | None) -> Verdict:
        commas = self.puzzle.rules.diagonals or any(map(str.isdigit, word))
        directions = ",".join(_NAMES.get(letter, letter) for letter in word) if commas else word
        return replace(self.failed(reason, len(word), at), route=directions)

    def _grade_matrix(self, matrix: Matrix) -> Verdict:
        puzzle, board, length = self.puzzle, self.puzzle.board, length_of(matrix)
        assert length is not None
        if not matrix.on_route[board.cell(puzzle.start)]:
            return self.failed("wrong-start", length)
        if (matrix.on_route > board.grid).any():
            return self.failed("wall", length)
        if not any(matrix.on_route[board.cell(goal)] for goal in puzzle.goals):
            return self.failed("stopped-short", length)
        tours = through(puzzle, matrix.on_route)
        # Most matrices are the first route through their own cells, or have none: both are quick to find out.
        word = search.first(tours.under(tours.rules.unlimited))
        try:
            word = any_tour(tours) if word is not None and len(word) < length else word
        except TooLargeError:  # to put a matrix's cells in order is NP-hard
            return self.failed("unreadable")
        if word is None:
            return self.failed("illegal-move", length)
        reason, _ = first_fault(puzzle, Walk(board.cell(puzzle.start), word))
        if reason != "ok":
            return self.failed(reason, length)
        verdict = self.passed(word)
        try:
            if not verdict.shortest and self._order_matters(length):
                return self.passed(search.shortest(tours) or word)
        except TooLargeError:
            return replace(verdict, shortest=None)
        return verdict

    def _order_matters(self, length: int) -> bool:
        """Whether the same cells in another order, with other diagonals or turns, might be a cheapest route."""
        puzzle, rules = self.puzzle, self.puzzle.rules
        if rules.moves_cost_alike or rules.every_cell or self.best is None:
            return rules.every_cell and not rules.moves_cost_alike
        least = length * min(rules.move_costs) * puzzle.board.cost_range[0]
        return least <= puzzle.cost_of(self.best) * (1 + 1e-9)
