"""What all kernels share: names for their typed views and for directions, and a way to let Ctrl-C in.

A kernel is a module that says `import cython`; the build compiles it. Compiled, it takes these names from kernel.pxd,
where the views are C arrays and the functions are a few machine instructions. Uncompiled, it takes them from here.
"""

from typing import Any, TypeAlias

import numpy as np

from ratmaze.rules import BEARINGS, FOUR, LETTERS, NE, NW, SE, STEPS, SW, D, L, R, U

__all__ = ["FOUR", "NE", "NW", "SE", "SW", "D", "L", "R", "U"]

Bytes: TypeAlias = "memoryview[int]"  # uint8
FixedBytes: TypeAlias = "memoryview[int]"  # uint8, read-only
Shorts: TypeAlias = "memoryview[int]"  # uint16
Ints: TypeAlias = "memoryview[int]"  # int32
Longs: TypeAlias = "memoryview[int]"  # int64
LongPairs: TypeAlias = "memoryview[int]"  # int64, in two dimensions
Uint64s: TypeAlias = "memoryview[int]"
Floats: TypeAlias = "memoryview[Any]"  # float64
FixedFloats: TypeAlias = "memoryview[Any]"  # float64, read-only
FixedNumbers: TypeAlias = "memoryview[Any]"  # uint8, int32, int64, float32 or float64, read-only
BytesOrLongs: TypeAlias = "memoryview[int]"

NO_MOVE = 8  # in place of a direction, before a first move that may go any way
SPILL = 32  # the bytes that `copy_over` moves at a time


def breathe() -> None:
    """Let Ctrl-C and other threads in: the interpreter sees to both on entering any uncompiled function."""


def longer(view: Any, length: int) -> Any:
    """A copy of a view, at the head of a new one that is twice `length` long. Kernels import this one as Python."""
    array = np.empty(2 * length, np.asarray(view).dtype)
    array[: len(view)] = view
    return array.data


def copy_over(target: Bytes, at: int, source: Bytes, first: int, length: int) -> None:
    """Copy so many bytes, and up to `SPILL` more, for which both arrays need room. That saves finding the exact end."""
    length = max(SPILL, length + -length % SPILL)
    target[at : at + length] = source[first : first + length]


def eight_alike(one: bytes, at: int, other: bytes, first: int) -> bool:
    """Whether the eight bytes from these places are the same. Both must have so many."""
    return one[at : at + 8] == other[first : first + 8]


def lowest_bit(mask: int) -> int:
    """The first direction in a mask of them."""
    return (mask & -mask).bit_length() - 1


def opposite(direction: int) -> int:
    return direction ^ 2


def eighths(before: int, after: int) -> int:
    """How many eighths of a turn lie between two directions, the shorter way round; 0 if the first is `NO_MOVE`."""
    apart = 0 if before == NO_MOVE else abs(BEARINGS[before] - BEARINGS[after])
    return min(apart, 8 - apart)


def rows_down(direction: int) -> int:
    """What a move adds to the row: 1, 0 or -1."""
    return STEPS[direction][0]


def cols_right(direction: int) -> int:
    return STEPS[direction][1]


def direction_of(down: int, right: int) -> int:
    """The direction that has the signs of these two numbers, which are not both 0."""
    return STEPS.index(((down > 0) - (down < 0), (right > 0) - (right < 0)))


def letter_of(direction: int) -> int:
    """The code of a direction's letter in a word."""
    return ord(LETTERS[direction])
