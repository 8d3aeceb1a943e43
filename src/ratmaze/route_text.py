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
    from cython.cimports.ratmaze.kernel import (
        SE,
        SPILL,
        Bytes,
        FixedBytes,
        cols_right,
        copy_over,
        eight_alike,
        rows_down,
    )
    from cython.cimports.ratmaze.prices import Prices
else:
    from ratmaze.kernel import SE, SPILL, Bytes, FixedBytes, cols_right, copy_over, eight_alike, rows_down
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
            self._grow(self.length + more + SPILL)  # apart, so that the test above is small enough to be inlined
        return 0

    @cython.cfunc
    def _grow(self, room: cython.Py_ssize_t) -> None:
        self.letters = longer(self.letters, room)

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
    cell_room: cython.Py_ssize_t  # the most letters that a move adds to `cells`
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
        self.cell_room = 7 + _digits(board.rows) + _digits(board.cols)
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
            self.cells.letters[2 * (self.row * self.cols + self.col)] = ord("1")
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
        shared: cython.Py_ssize_t = 0
        most: cython.Py_ssize_t = min(self.length, len(words) - first)
        while shared + 8 <= most and eight_alike(words, first + shared, before, self.first + shared):
            shared += 8
        while shared < most and words[first + shared] == before[self.first + shared]:
            shared += 1
        length: cython.Py_ssize_t = shared
        while words[first + length] != ord("\n"):
            length += 1
        if not self.as_matrix:
            self.cells.reserve((length - shared) * self.cell_room)
        self._change_cells(self.cells.letters, words, first, shared, length)
        if self.as_json:
            self.names.reserve(3 * (length - shared))
            self._change_names(self.names.letters, words, first, shared, length)
            cost: cython.double = self.prices.of_word(self.start, words, first, first + length)
            if cost != self.cost or length != self.length:
                self.cost, self.ending = cost, self._json_ending(length, cost)
        self.words, self.first, self.length = words, first, length
        return first + length + 1

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _change_cells(
        self, text: Bytes, words: bytes, first: cython.Py_ssize_t, shared: cython.Py_ssize_t, length: cython.Py_ssize_t
    ) -> cython.int:
        """Take back the last route's moves after the `shared` ones, and make this one's.

        It works in local variables, since after each letter that is written the compiler must read attributes again.
        """
        as_json: cython.bint = self.as_json
        as_matrix: cython.bint = self.as_matrix
        row: cython.int = self.row
        col: cython.int = self.col
        end: cython.Py_ssize_t = self.cells.length
        index: cython.Py_ssize_t
        move: cython.int
        for index in range(self.first + self.length - 1, self.first + shared - 1, -1):
            if as_matrix:
                text[2 * (row * self.cols + col)] = ord("0")
            else:
                end -= (6 if as_json else 7) + _digits(row) + _digits(col)
            move = _DIRECTIONS[self.words[index]]
            row, col = row - rows_down(move), col - cols_right(move)
        for index in range(first + shared, first + length):
            move = _DIRECTIONS[words[index]]
            row, col = row + rows_down(move), col + cols_right(move)
            if as_matrix:
                text[2 * (row * self.cols + col)] = ord("1")
            else:
                end = _put_cell(text, end, row, col, as_json)
        self.row, self.col, self.cells.length = row, col, end
        return 0

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def _change_names(
        self, text: Bytes, words: bytes, first: cython.Py_ssize_t, shared: cython.Py_ssize_t, length: cython.Py_ssize_t
    ) -> cython.int:
        """The same for the directions, which have commas between them if there are diagonals."""
        end: cython.Py_ssize_t = self.names.length
        index: cython.Py_ssize_t
        if not self.diagonals:
            end -= self.length
            for index in range(shared, length):
                text[end + index] = words[first + index]
            self.names.length = end + length
            return 0
        for index in range(shared, self.length):
            end -= 1 + (_DIRECTIONS[self.words[self.first + index]] >= SE) + (index > 0)
        for index in range(shared, length):
            move: cython.int = _DIRECTIONS[words[first + index]]
            text[end] = ord(",")
            end += index > 0
            text[end], text[end + 1] = _NAMES[2 * move], _NAMES[2 * move + 1]
            end += 1 + (move >= SE)
        self.names.length = end
        return 0

    @cython.cfunc
    def _json_ending(self, length: int, cost: float) -> Buffer:
        key = length, cost
        if key not in self.endings:
            if len(self.endings) > _MOST_ENDINGS:
                self.endings.clear()
            self.endings[key] = Buffer(f'", "length": {length}, "cost": {cost!r}}}\n'.encode(), 0)
        return self.endings[key]
