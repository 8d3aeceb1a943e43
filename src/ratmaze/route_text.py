"""Routes as text: `(0,0) => (0,1) => end`, a JSON object, or a solution matrix.

This is a kernel because `str` and `json.dumps` take far longer to print a route than a search takes to find it. Routes
that follow each other mostly begin alike, so the text of the last one is kept, and only its end is written anew:

    RRDD    (0,0) => (0,1) => (0,2) => (1,2) => (2,2)
    RDRD    (0,0) => (0,1)                               is kept, and three cells are added

Cost: the moves that differ, and a copy of the text.
"""

from __future__ import annotations

import json
from typing import Any

import cython

from ratmaze.kernel import longer
from ratmaze.puzzle import Puzzle
from ratmaze.route import Route
from ratmaze.rules import DIRECTIONS, NAMES

if cython.compiled:
    from cython.cimports.ratmaze.kernel import SE, SPILL, Bytes, FixedBytes, cols_right, copy_over, rows_down
    from cython.cimports.ratmaze.prices import Prices
else:
    from ratmaze.kernel import SE, SPILL, Bytes, FixedBytes, cols_right, copy_over, rows_down
    from ratmaze.prices import Prices

_DIRECTIONS = cython.declare(FixedBytes, memoryview(DIRECTIONS))
_NAMES = cython.declare(FixedBytes, memoryview("".join([name.ljust(2) for name in NAMES]).encode()))
_MOST_ENDINGS = 10_000  # that are remembered


def route_text(route: Route, form: str) -> str:
    """`form` is "cells", "json" or "matrix". There is no final newline."""
    speller: Speller = Speller(route._puzzle, form)
    speller.follow(f"{route._word}\n".encode("ascii"), 0)
    return speller.text()


def route_json(route: Route) -> str:
    """A route in a maze that has a frame also gets its cells' positions, to the nanometre."""
    text, frame = route_text(route, "json"), route.maze.frame
    if frame is None:
        return text
    return f'{text.removesuffix("}")}, "positions": {json.dumps((frame.position(route).round(9) + 0.0).tolist())}}}'


@cython.final
@cython.no_gc
@cython.cclass
class Buffer:
    """Text that grows and shrinks at its end."""

    letters: Bytes
    length: cython.Py_ssize_t

    def __init__(self, text: bytes, room: cython.Py_ssize_t) -> None:
        self.letters = memoryview(bytearray(text.ljust(len(text) + room + SPILL)))
        self.length = len(text)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def reserve(self, more: cython.Py_ssize_t) -> cython.int:
        if self.length + more + SPILL > len(self.letters):
            self.letters = longer(self.letters, self.length + more + SPILL)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def add(self, other: Buffer) -> cython.int:
        self.reserve(other.length)
        copy_over(self.letters, self.length, other.letters, 0, other.length)
        self.length += other.length
        return 0

    @cython.cfunc
    def view(self) -> Any:
        return memoryview(self.letters)[: self.length]


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _digits(number: cython.uint) -> cython.int:
    digits: cython.int = 1 + (number >= 10)
    while number >= 100:
        number //= 10
        digits += 1
    return digits


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _put_number(text: Bytes, at: cython.Py_ssize_t, number: cython.uint) -> cython.Py_ssize_t:
    """Returns where it ends."""
    end: cython.Py_ssize_t = at + _digits(number)
    last: cython.Py_ssize_t = end - 1
    while number >= 100:
        text[last] = ord("0") + number % 10
        number //= 10
        last -= 1
    text[at] = ord("0") + number // 10  # if there is but one digit, that takes its place
    text[last] = ord("0") + number % 10
    return end


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _put_cell(
    text: Bytes, at: cython.Py_ssize_t, row: cython.int, col: cython.int, as_json: cython.bint
) -> cython.Py_ssize_t:
    """`, [1, 2]` or ` => (1,2)`. Returns where it ends."""
    if as_json:
        text[at], text[at + 1], text[at + 2] = ord(","), ord(" "), ord("[")
    else:
        text[at], text[at + 1], text[at + 2], text[at + 3], text[at + 4] = (
            ord(" "),
            ord("="),
            ord(">"),
            ord(" "),
            ord("("),
        )
    at = _put_number(text, at + (3 if as_json else 5), row)
    text[at], text[at + 1] = ord(","), ord(" ")
    at = _put_number(text, at + 1 + as_json, col)
    text[at] = ord("]") if as_json else ord(")")
    return at + 1


@cython.final
@cython.no_gc
@cython.cclass
class Speller:
    """Turns words into text in one form. A route's text is its `cells`, for JSON its `names`, and its `ending`."""

    as_json: cython.bint
    as_matrix: cython.bint
    diagonals: cython.bint
    prices: Prices
    start: cython.int
    cols: cython.Py_ssize_t
    cells: Buffer
    names: Buffer
    ending: Buffer
    endings: dict[tuple[int, float], Buffer]
    chunk: Buffer
    # The last route: where its word is, and where it ends.
    words: bytes
    first: cython.Py_ssize_t
    length: cython.Py_ssize_t
    cost: cython.double
    row: cython.int
    col: cython.int

    def __init__(self, puzzle: Puzzle, form: str) -> None:
        board = puzzle.board
        self.as_json, self.as_matrix, self.diagonals = form == "json", form == "matrix", puzzle.rules.diagonals
        self.start, self.cols = puzzle.start, board.cols
        self.row, self.col = board.cell(self.start)
        self.words, self.first, self.length, self.cost = b"", 0, 0, -1
        self.chunk = None  # type: ignore[assignment]
        if self.as_json:
            self.cells = Buffer(f'{{"cells": [[{self.row}, {self.col}]'.encode(), 1024)
            self.names = Buffer(b'], "directions": "', 256)
            self.prices, self.endings = Prices(board, puzzle.rules), {}
        elif self.as_matrix:
            self.cells = Buffer((b"0 " * (self.cols - 1) + b"0\n") * board.rows, 0)
            self.cells.length -= 1
            self._mark(ord("1"))
            self.ending = Buffer(b"\n\n", 0)
        else:
            self.cells = Buffer(f"({self.row},{self.col})".encode(), 1024)
            self.ending = Buffer(b" => end\n", 0)

    def lines(self, words: bytes, first: cython.Py_ssize_t, size: cython.Py_ssize_t) -> tuple[memoryview, int, int]:
        """The text for the lines of `words` from `first` on, until it has `size` bytes. An empty line follows a matrix.

        Also returns how many routes that was, and where the next begins. The next call overwrites the text.
        """
        self.chunk = self.chunk or Buffer(b"", 1024)
        self.chunk.length = 0
        count: cython.Py_ssize_t = 0
        while first < len(words) and self.chunk.length < size:
            first = self.follow(words, first)
            self.chunk.add(self.cells)
            if self.as_json:
                self.chunk.add(self.names)
            self.chunk.add(self.ending)
            count += 1
        return self.chunk.view(), count, first

    @cython.cfunc
    def text(self) -> str:
        buffers = [self.cells, self.names, self.ending] if self.as_json else [self.cells, self.ending]
        return b"".join([cython.cast(Buffer, buffer).view() for buffer in buffers]).decode("ascii").rstrip("\n")

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def follow(self, words: bytes, first: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Change to the route whose word is the line at `first`. Returns where the next line begins."""
        before: bytes = self.words
        old_length: cython.Py_ssize_t = self.length
        shared: cython.Py_ssize_t = 0
        old_first: cython.Py_ssize_t = self.first
        while shared < old_length and words[first + shared] == before[old_first + shared]:
            shared += 1
        while self.length > shared:
            self._step_back(_DIRECTIONS[before[old_first + self.length - 1]])
        while words[first + self.length] != ord("\n"):
            self._step(_DIRECTIONS[words[first + self.length]])
        self.words, self.first = words, first
        if self.as_json:
            cost: cython.double = self.prices.of_word(self.start, words, first, first + self.length)
            if cost != self.cost or self.length != old_length:
                self.cost, self.ending = cost, self._json_ending(cost)
        return first + self.length + 1

    @cython.cfunc
    def _json_ending(self, cost: float) -> Buffer:
        key = self.length, cost
        if key not in self.endings:
            if len(self.endings) > _MOST_ENDINGS:
                self.endings.clear()
            self.endings[key] = Buffer(f'", "length": {self.length}, "cost": {cost!r}}}\n'.encode(), 0)
        return self.endings[key]

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def _step(self, move: cython.int) -> cython.int:
        self.row += rows_down(move)
        self.col += cols_right(move)
        self.length += 1
        if self.as_matrix:
            return self._mark(ord("1"))
        self.cells.reserve(32)  # a number has at most 9 digits
        self.cells.length = _put_cell(self.cells.letters, self.cells.length, self.row, self.col, self.as_json)
        if self.as_json:
            self.names.reserve(3)
            at: cython.Py_ssize_t = self.names.length + (self.diagonals and self.length > 1)
            self.names.letters[self.names.length] = ord(",")
            self.names.letters[at], self.names.letters[at + 1] = _NAMES[2 * move], _NAMES[2 * move + 1]
            self.names.length = at + 1 + (move >= SE)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _step_back(self, move: cython.int) -> cython.int:
        if self.as_matrix:
            self._mark(ord("0"))
        else:
            self.cells.length -= (6 if self.as_json else 7) + _digits(self.row) + _digits(self.col)
        if self.as_json:
            self.names.length -= 1 + (move >= SE) + (self.diagonals and self.length > 1)
        self.row -= rows_down(move)
        self.col -= cols_right(move)
        self.length -= 1
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _mark(self, digit: cython.uchar) -> cython.int:
        self.cells.letters[2 * (self.row * self.cols + self.col)] = digit
        return 0
