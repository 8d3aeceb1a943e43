"""A heat map's shares as numbers. Each form comes in pieces, which keeps memory small and lets Ctrl-C in.

This is a kernel because Python takes longer to print a share than counting takes to find it. The matrix is spelt just
as "%.10g" would spell it. A share is multiplied by a power of ten, so that ten digits come before the point:

    0.000012345678904  x  10^14  =  1234567890.4        which is spelt  1.23456789e-05

The product is out by less than 1e-5. Where that might make it round the other way, Python spells the share instead.

Cost: O(cells).
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes, FixedFloats, Ints
else:
    from ratmaze.kernel import Bytes, FixedFloats, Ints

_CELLS_A_PIECE = 1 << 15
_WIDEST = len("1.234567891e-300 ")
_TENS = cython.declare(FixedFloats, np.array([float(10**power) for power in range(200)]).data)
_ELEVEN_DIGITS = cython.declare(cython.longlong, 10**10)


def heat_matrix(heat: NDArray[np.float64]) -> Iterator[bytes]:
    """A line for each row, to ten significant digits. A share is 0 or more, and less than 2."""
    return map(_lines, _pieces(heat))


def heat_json(heat: NDArray[np.float64]) -> Iterator[bytes]:
    """The pieces of one line: an object whose "heat" is a list of rows."""
    for number, rows in enumerate(_pieces(heat)):
        # Most of a large map is 0. So zeros are written into the format string, and only the rest are formatted.
        busy = rows > 0
        codes = np.pad(busy.view(np.uint8), ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()
        pattern = codes.replace(b"\0", b"0.0, ").replace(b"\1", b"%r, ").removesuffix(b", \n").replace(b", \n", b"], [")
        yield (b", " if number else b'{"heat": [') + b"[%s]" % (pattern % tuple(rows[busy].tolist()))
    yield b"]}\n"


def _pieces(heat: NDArray[np.float64]) -> Iterator[NDArray[np.float64]]:
    """Whole rows, a few at a time."""
    rows = max(1, _CELLS_A_PIECE // heat.shape[1])
    for top in range(0, len(heat), rows):
        yield heat[top : top + rows]


def _lines(rows: Any) -> bytes:
    flat = rows.ravel()
    shares: FixedFloats = flat.data
    # For each share above 0, how many places after the point its first digit is.
    places: Ints = (-np.floor(np.log10(flat[flat > 0]))).astype(np.intc).data
    buffer = np.empty(_WIDEST * len(shares), np.uint8)
    text: Bytes = buffer.data
    cols: cython.Py_ssize_t = rows.shape[1]
    end: cython.Py_ssize_t = 0
    busy: cython.Py_ssize_t = 0
    row: cython.Py_ssize_t
    index: cython.Py_ssize_t
    for row in range(len(shares) // cols):
        for index in range(row * cols, (row + 1) * cols):
            if shares[index] > 0:
                end = _put_share(text, end, shares[index], places[busy])
                busy += 1
            else:
                text[end] = ord("0")
                end += 1
            text[end] = ord(" ")
            end += 1
        text[end - 1] = ord("\n")
    return buffer[:end].tobytes()


@cython.cfunc
@cython.exceptval(-1, check=False)
def _put_share(text: Bytes, at: cython.Py_ssize_t, share: cython.double, place: cython.int) -> cython.Py_ssize_t:
    """Returns where it ends."""
    power: cython.int = place + 9
    scaled: cython.double = share * _TENS[power // 2] * _TENS[power - power // 2]  # one float could not hold 10^320
    digits: cython.longlong = cython.cast(cython.longlong, scaled + 0.5)
    if not -0.4999 < scaled - digits < 0.4999:
        for letter in b"%.10g" % share:
            text[at] = letter
            at += 1
        return at
    if digits == _ELEVEN_DIGITS:  # it has rounded up to a power of ten
        digits, place = digits // 10, place - 1
    if 0 < place <= 4:  # as in 0.0001234
        text[at], text[at + 1] = ord("0"), ord(".")
        at = _put_digits(text, at + 2, digits, place + 9)
    else:
        _put_digits(text, at + 1, digits, 10)
        text[at], text[at + 1] = text[at + 1], ord(".")
        at += 11
    while text[at - 1] == ord("0"):
        at -= 1
    at -= text[at - 1] == ord(".")
    if place <= 4:
        return at
    text[at], text[at + 1] = ord("e"), ord("-")
    return _put_digits(text, at + 2, place, 2 if place < 100 else 3)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _put_digits(text: Bytes, at: cython.Py_ssize_t, number: cython.ulonglong, width: cython.int) -> cython.Py_ssize_t:
    """With zeros in front, to fill the width. Returns where it ends."""
    index: cython.Py_ssize_t
    for index in range(at + width - 1, at - 1, -1):
        text[index] = ord("0") + number % 10
        number //= 10
    return at + width
