"""From what a search has left in each cell to the word of its route. spelling.pxd holds the C types.

A search leaves either a link to another cell, or a mark that holds the direction of the move that entered it.
"""

from __future__ import annotations

import cython

if cython.compiled:
    from cython.cimports.ratmaze.kernel import BytesOrLongs, Ints, direction_of, letter_of, opposite
    from cython.cimports.ratmaze.search.strips import Strips
else:
    from ratmaze.kernel import BytesOrLongs, Ints, direction_of, letter_of, opposite
    from ratmaze.search.strips import Strips


def spell_links(links: Ints, address: cython.int, strips: Strips, backwards: cython.bint) -> str:
    """The word of the chain of links from `address` to a link of -1, or of that chain walked `backwards`.

    A link may span many cells: walked as the route goes, it takes its diagonal moves first.
    """
    word = bytearray(256)
    length: cython.Py_ssize_t = 0
    row: cython.int = strips.row(address)
    col: cython.int = strips.col(address)
    index: cython.Py_ssize_t
    while links[address] >= 0:
        address = links[address]
        down: cython.int = strips.row(address) - row
        right: cython.int = strips.col(address) - col
        row, col = row + down, col + right
        rows: cython.int = max(down, -down)
        cols: cython.int = max(right, -right)
        while length + rows + cols > len(word):
            word *= 4
        diagonal: cython.int = direction_of(down, right)
        straight: cython.int = direction_of(down * (rows >= cols), right * (cols > rows))
        first: cython.uchar = letter_of(opposite(straight) if backwards else diagonal)
        second: cython.uchar = letter_of(opposite(diagonal) if backwards else straight)
        turn: cython.int = max(rows - cols, cols - rows) if backwards else min(rows, cols)
        for index in range(max(rows, cols)):
            word[length + index] = first if index < turn else second
        length += max(rows, cols)
    del word[length:]
    if backwards:
        word.reverse()
    return word.decode("latin-1")


def spell_marks(
    marks: BytesOrLongs,
    shift: cython.int,
    flip: cython.int,
    offsets: Ints,
    lanes: cython.int,
    start: cython.int,
    goal: cython.int,
) -> str:
    """The word that leads to `goal`. A mark's direction is its three bits above `shift`, with those of `flip` inverted.

    `offsets` and `lanes` are as in strips.py.
    """
    flip_back: cython.Py_ssize_t = opposite(flip)
    word = bytearray(256)
    length: cython.Py_ssize_t = 0
    address: cython.Py_ssize_t = goal
    while address != start:
        if length == len(word):
            word *= 4
        back: cython.Py_ssize_t = ((marks[address] >> shift) & 7) ^ flip_back
        word[length] = letter_of(opposite(back))
        length += 1
        address += offsets[8 * (address & lanes) + back] if lanes else offsets[back]
    word.reverse()
    return word[len(word) - length :].decode("latin-1")
