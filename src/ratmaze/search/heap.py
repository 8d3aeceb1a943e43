"""A binary heap of numbered items, by a float key. heap.pxd holds the C types."""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.kernel import longer

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Floats, Ints
else:
    from ratmaze.kernel import Floats, Ints


class Heap:
    """The children of place i are 2i and 2i + 1, and the least key is at 1."""

    def __init__(self) -> None:
        self.keys: Floats = np.empty(256).data
        self.items: Ints = np.empty(256, np.intc).data
        self.size = 0

    def push(self, key: cython.double, item: cython.int) -> cython.int:
        self.size += 1
        if self.size == len(self.keys):
            self.keys, self.items = longer(self.keys, self.size), longer(self.items, self.size)
        return self._rise(self.size, key, item)

    def pop(self) -> cython.int:
        """Sink the gap to the bottom, which takes no branch, and let the last item rise from there."""
        least: cython.int = self.items[1]
        last: cython.Py_ssize_t = self.size
        self.size -= 1
        place: cython.Py_ssize_t = 1
        while 2 * place < last:
            child: cython.Py_ssize_t = 2 * place + (self.keys[2 * place + 1] < self.keys[2 * place])
            self.keys[place], self.items[place] = self.keys[child], self.items[child]
            place = child
        if place < last:
            self._rise(place, self.keys[last], self.items[last])
        return least

    def _rise(self, place: cython.Py_ssize_t, key: cython.double, item: cython.int) -> cython.int:
        while place > 1 and key <= self.keys[place >> 1]:
            self.keys[place], self.items[place] = self.keys[place >> 1], self.items[place >> 1]
            place >>= 1
        self.keys[place], self.items[place] = key, item
        return 0
