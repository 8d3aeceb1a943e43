"""The arrays of one owner, which grow as they fill and are handed back to the budget together."""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.counting.budget import ITEM_BYTES, Budget


@cython.final
@cython.cclass
class Account:
    budget: Any = cython.declare(object, visibility="readonly")
    held = cython.declare(cython.Py_ssize_t, visibility="readonly")  # bytes

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.held = 0

    def take(self, size: cython.Py_ssize_t) -> None:
        self.budget.take(size)
        self.held += size

    def lengthen(
        self,
        array: Any,
        length: cython.Py_ssize_t,
        keep: cython.Py_ssize_t,
        dtype: Any = np.ulonglong,
        spare: cython.bint = True,
    ) -> Any:
        """The array if it is `length` long, else a longer one that starts with its first `keep` items."""
        old: cython.Py_ssize_t = len(array)
        if old >= length:
            return array
        budget = self.budget
        item: cython.Py_ssize_t = ITEM_BYTES[dtype]
        if spare:
            free: cython.longlong = max(0, budget.free)
            length += min((length // 2 if keep else length // 4) + 64, free // 8 // item)
        # With nothing to copy, the old array is freed before the new one is written, so the two need not fit together.
        early: cython.Py_ssize_t = 0 if keep else old
        budget.used -= item * early
        try:
            longer = budget.zeros(length, dtype)
        finally:
            budget.used += item * early
        if keep:
            longer[:keep] = memoryview(array)[:keep]
        budget.used -= item * old
        self.held += item * (length - old)
        return longer

    def close(self) -> None:
        self.budget.used -= self.held
        self.held = 0
