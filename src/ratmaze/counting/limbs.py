"""Exact numbers as arrays of *limbs*, the lowest first.

A limb is 48 bits in a word of 64. The bits to spare let an engine add whole arrays many times over before it must carry
anything. In decimal, with limbs of one digit in words of two:

    [7, 4] + [8, 6] + [9, 9] = [24, 19], which is 24 + 19 * 10

Each engine carries in a loop of its own, which suits how it lays its numbers out in memory.
"""

from typing import Any

import numpy as np

LIMB_BITS = 48
_FEW_LIMBS = 16  # up to which a loop is quicker than NumPy


def from_limbs(limbs: Any) -> int:
    """The number in a view of some words, whether or not they have been carried.

    >>> from_limbs(np.array([2**48 + 5, 7], np.ulonglong)) == 5 + 8 * 2**48
    True
    """
    if len(limbs) <= _FEW_LIMBS:
        number = 0
        for limb in reversed(limbs):
            number = (number << LIMB_BITS) + int(limb)
        return number
    # A word is four parts of 16 bits. The first three are the limb, and the last belongs at the foot of the next one.
    parts = np.ascontiguousarray(limbs, "<u8").view("<u2").reshape(-1, 4)
    carries = np.zeros((len(parts) + 1, 3), "<u2")
    carries[1:, 0] = parts[:, 3]
    return int.from_bytes(parts[:, :3].tobytes(), "little") + int.from_bytes(carries.tobytes(), "little")


def to_limbs(number: int, count: int) -> Any:
    """A view of its lowest so many.

    >>> to_limbs(5 + 8 * 2**48, 3).tolist()
    [5, 8, 0]
    """
    return np.array([(number >> (LIMB_BITS * place)) % (1 << LIMB_BITS) for place in range(count)], np.ulonglong).data
