"""Other libraries' shortest routes. Each sets up for a table of costs (0 is a wall) and returns a query function.

A query returns the route's cells as an array, or None. Each gets its input in the form that suits it, untimed.
"""

import numpy as np


def nano_astar(costs, diagonal):
    from nano_astar import astar

    blocked = (costs == 0).astype(np.uint8)

    def query(start, goal):
        found = astar(blocked, start, goal, "octile" if diagonal else "manhattan", diagonal)
        return found and found[0]

    return query


def pyastar2d(costs, diagonal):
    from pyastar2d import astar_path

    weights = np.where(costs, costs, np.inf).astype(np.float32)
    return lambda start, goal: astar_path(weights, start, goal, diagonal)


def dijkstra3d(costs, diagonal, **options):
    from dijkstra3d import dijkstra

    weights = np.asfortranarray(np.where(costs, costs, np.inf), np.float32)

    def query(start, goal):
        cells = dijkstra(weights, start, goal, connectivity=8 if diagonal else 4, **options)
        return cells if len(cells) else None

    return query


def tcod(costs, diagonal):
    from tcod.path import AStar

    finder = AStar(costs.astype(np.int8), 2**0.5 if diagonal else 0)

    def query(start, goal):
        cells = finder.get_path(*start, *goal)
        return np.array([start, *cells]) if cells or start == goal else None

    return query


def adjacency(costs):
    """The four-way graph as SciPy wants it."""
    from scipy.sparse import csr_array

    index = np.arange(costs.size, dtype=np.int32).reshape(costs.shape)
    one = np.concatenate([index[:, :-1].ravel(), index[:-1].ravel()])
    other = np.concatenate([index[:, 1:].ravel(), index[1:].ravel()])
    keep = (costs.ravel()[one] > 0) & (costs.ravel()[other] > 0)
    tails, heads = np.concatenate([one[keep], other[keep]]), np.concatenate([other[keep], one[keep]])
    return csr_array((costs.ravel()[heads].astype(float), (tails, heads)), shape=(costs.size, costs.size))


def scipy(costs, diagonal):
    from scipy.sparse.csgraph import breadth_first_order

    graph, cols = adjacency(costs), costs.shape[1]

    def query(start, goal):
        first, trail = start[0] * cols + start[1], [goal[0] * cols + goal[1]]
        parents = breadth_first_order(graph, first)[1].data
        while trail[-1] != first:
            trail.append(parents[trail[-1]])
            if trail[-1] < 0:
                return None
        return np.column_stack(np.divmod(trail[::-1], cols))

    return query


WEIGHTED = {
    "pyastar2d": pyastar2d,
    "dijkstra3d compass": lambda *given: dijkstra3d(*given, compass=True),
    "dijkstra3d bidirectional": lambda *given: dijkstra3d(*given, bidirectional=True),
    "tcod": tcod,
}
EIGHT = {"nano-astar": nano_astar, **WEIGHTED}
FOUR = {**EIGHT, "SciPy": scipy}
