"""The two passes over every character of a text: which symbols it holds, and where some of them are.

Each looks a character up in a table with an entry for every code point, so a pass costs a nanosecond or so a
character whatever the script, and needs no memory beyond its result. A long row of ASCII is compared sixteen
characters at a time instead, which the compiler arranges for a loop with no branch.
"""

from __future__ import annotations

from collections.abc import Iterable

import cython
import numpy as np
from numpy.typing import NDArray

from ratmaze import kernel

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Bytes
else:
    from ratmaze.kernel import Bytes

LONG = 64  # characters that repay the copy of a row as bytes


def _table(texts: list[str]) -> NDArray[np.uint8]:
    """A zero for each character that these texts could hold. Clearing one for all of Unicode would slow small mazes."""
    return np.zeros(128 if all(map(str.isascii, texts)) else 0x110000, np.uint8)


def symbols_in(rows: list[str]) -> list[str]:
    """The distinct symbols, in reading order.

    >>> symbols_in(["#.#", "S█"])
    ['#', '.', 'S', '█']
    """
    seen: Bytes = _table(rows).data
    symbols: list[str] = []
    row: str
    for row in rows:
        if len(row) > LONG and len(symbols) > 1 and row.isascii() and _has_only(row.encode(), symbols[:3]):
            continue
        for symbol in row:
            code: cython.uint = ord(symbol)
            if not seen[code]:
                seen[code] = 1
                symbols.append(chr(code))
        kernel.breathe()
    return symbols


@cython.cfunc
def _has_only(row: bytes, symbols: list[str]) -> cython.bint:
    """Whether a row has just these two or three symbols."""
    first: cython.uchar = min(ord(symbols[0]), 255)
    second: cython.uchar = min(ord(symbols[1]), 255)
    last: cython.uchar = min(ord(symbols[len(symbols) - 1]), 255)
    strays: cython.uchar = 0
    code: cython.uchar
    for code in row:
        strays |= (code != first) & (code != second) & (code != last)
    return strays == 0


def cells_without(rows: list[str], width: cython.Py_ssize_t, symbols: Iterable[str]) -> NDArray[np.bool_]:
    """A grid that is false at these symbols. No row may be longer than `width`; a shorter one ends in true."""
    unwanted = list(symbols)
    table = _table(rows + unwanted)
    table[list(map(ord, unwanted))] = 1
    chosen: Bytes = table.data
    grid = np.ones((len(rows), width), bool)
    cells: Bytes = grid.view(np.uint8).ravel().data
    first: cython.Py_ssize_t = 0
    only: cython.uint = ord(unwanted[0]) if len(unwanted) == 1 else 128
    row: str
    for row in rows:
        address: cython.Py_ssize_t = first
        if only < 128 and len(row) > LONG and row.isascii():
            _mark(row.encode(), only, cells[first:])
        else:
            for symbol in row:
                code: cython.uint = ord(symbol)
                cells[address] = chosen[code] ^ 1
                address += 1
        first += width
        kernel.breathe()
    return grid


@cython.cfunc
def _mark(row: bytes, unwanted: cython.uchar, cells: Bytes) -> None:
    address: cython.Py_ssize_t = 0
    code: cython.uchar
    for code in row:
        cells[address] = code != unwanted
        address += 1  # noqa: SIM113  (enumerate would make a Python number of it)
