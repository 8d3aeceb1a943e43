"""For each bend, the few others that its cheapest routes to anywhere peak at: hub labels (Abraham and others, 2011).

Any two bends have a hub in common that lies on a cheapest route between them. So that route's cost is the least sum
over their two lists:

    hubs of A:  A 0   C 5   D 9
    hubs of B:  B 0   C 6   D 1        the least of 5 + 6 and 9 + 1

A bend's hubs are itself and those of the bends that its edges climb to, less any that is as cheap to reach through a
higher one. So the lists are made from the top down, for as long as there is room. Each bend that is left has only
itself, and a query climbs from it.

Cost: about the square of a list's length, for each bend.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import cython
import numpy as np

from ratmaze.search.hubs.hierarchy import FAR

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Ints, Longs, Shorts
else:
    from ratmaze.kernel import Ints, Longs, Shorts

HUB_BYTES = 14
_FAR = cython.declare(cython.longlong, FAR)


def hub_lists(
    first_edge: Ints, upper: Ints, edge_cost: Longs, most: cython.Py_ssize_t, report: Callable[[float], object]
) -> tuple[Any, Any, Any, Any, int]:
    """The arrays of hubs for an `Index`, with about `most` in all, and how many bends are listed."""
    count: cython.int = len(first_edge) - 1
    room = max(0, most) + 2 * count  # memory is taken only as it is written
    first: Ints = np.zeros(count + 1, np.intc).data
    hubs: Ints = np.empty(room, np.intc).data
    costs: Longs = np.empty(room, np.longlong).data
    ways_up: Shorts = np.empty(room, np.ushort).data
    best: Longs = np.full(count, _FAR, np.longlong).data  # by hub
    best_way: Shorts = np.empty(count, np.ushort).data
    offered: Ints = np.empty(count + 1, np.intc).data
    used: cython.Py_ssize_t = 0
    listed: cython.int = 0
    bend: cython.int
    edge: cython.Py_ssize_t
    entry: cython.Py_ssize_t
    index: cython.Py_ssize_t
    hub: cython.int
    for bend in range(count):
        if not bend & 1023:
            report(bend / float(count))
        hubs[used], costs[used], ways_up[used] = bend, 0, 0
        used += 1
        offers: cython.Py_ssize_t = 0
        if used + count - bend <= most:
            listed = bend + 1
            for edge in range(first_edge[bend], first_edge[bend + 1]):
                for entry in range(first[upper[edge]], first[upper[edge] + 1]):
                    hub = hubs[entry]
                    cost: cython.longlong = edge_cost[edge] + costs[entry]
                    if cost < best[hub]:
                        offered[offers] = hub
                        offers += best[hub] == _FAR
                        best[hub], best_way[hub] = cost, edge - first_edge[bend]
        for index in range(offers):
            hub = offered[index]
            for entry in range(first[hub] + 1, first[hub + 1]):
                if best[hubs[entry]] + costs[entry] <= best[hub]:
                    break
            else:
                hubs[used], costs[used], ways_up[used] = hub, best[hub], best_way[hub]
                used += 1
        for index in range(offers):
            best[offered[index]] = _FAR
        first[bend + 1] = used
    return np.asarray(first), np.asarray(hubs)[:used], np.asarray(costs)[:used], np.asarray(ways_up)[:used], listed
