"""One step along a flow field for each of many agents, in a few nanoseconds an agent."""

from __future__ import annotations

import cython
import numpy as np
from numpy.typing import NDArray

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Floats, Ints, LongPairs
    from cython.cimports.ratmaze.search.strips import Strips
else:
    from ratmaze.kernel import Floats, Ints, LongPairs
    from ratmaze.search.strips import Strips

_INFINITY = cython.declare(cython.double, np.inf)


@cython.final
@cython.cclass
class Crowds:
    """Holds the two arrays of `astar.flow`, since to take hold of them anew costs as much as to move fifty agents."""

    strips: Strips
    cost: Floats
    onward: Ints

    def __init__(self, strips: Strips, cost: NDArray[np.float64], onward: NDArray[np.intc]) -> None:
        self.strips, self.cost, self.onward = strips, cost.data, onward.data

    def move(self, agents: LongPairs) -> cython.Py_ssize_t:
        """Move each (row, col) in place. Return the index of the first that is outside the maze, or -1."""
        strips: Strips = self.strips
        index: cython.Py_ssize_t
        for index in range(len(agents)):
            row: cython.longlong = agents[index, 0]
            col: cython.longlong = agents[index, 1]
            if not (0 <= row < strips.rows - 2 and 0 <= col < strips.stride - 2):
                return index
            if 0 < self.cost[(row + 1) * strips.stride + col + 1] < _INFINITY:
                address: cython.int = self.onward[strips.address(row + 1, col + 1)]
                agents[index, 0], agents[index, 1] = strips.row(address) - 1, strips.col(address) - 1
        return -1
