"""An index from which cheapest routes are looked up, for a map that does not change.

bends.py        the cells at which routes turn, and the legs between them
hierarchy.py    an order of those, with shortcuts
hub_lists.py    for each bend, its costs to a few hubs
lookup.py       the queries
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratmaze.board import Board
from ratmaze.puzzle import Puzzle
from ratmaze.rules import EIGHT, FOUR, Rules, make_rules
from ratmaze.search.hubs.bends import Bends, find_stops
from ratmaze.search.hubs.hierarchy import Contraction, PastBoundsError
from ratmaze.search.hubs.hub_lists import HUB_BYTES, hub_lists
from ratmaze.search.hubs.lookup import Lookup

# The bounds of an index, for each cell of the maze. They count work and not time, so every machine builds the same one.
WORK_A_CELL = 3500  # a little over a second for a 512x512
EDGES_A_CELL = 5  # at any one time, in both directions and with their spare room
BYTES_A_CELL = 100  # of the edges and hubs that are kept
LEAST_CELLS = 2**16  # a smaller maze may use as much as one of so many


class Index(NamedTuple):
    """Bend b has the edges from `first_edge[b]` up to `first_edge[b + 1]`, and likewise for its hubs."""

    addresses: NDArray[np.intc]  # by bend
    stops: NDArray[np.uint8]  # a mask of the moves into it that it stops
    first_edge: NDArray[np.intc]
    upper: NDArray[np.intc]  # by edge: the bend that it climbs to
    edge_cost: NDArray[np.longlong]
    halves: NDArray[np.intc]  # two for each edge: see `Contraction.edges`
    first_hub: NDArray[np.intc]
    hub: NDArray[np.intc]
    hub_cost: NDArray[np.longlong]
    way_up: NDArray[np.ushort]  # which of its bend's edges leads on to the hub
    listed: int  # the bends from this number on have no hub but themselves


def rules_for_hubs(board: Board, rules: Rules) -> Rules | None:
    """Rules that hubs can serve, whose cheapest routes are cheapest under these too; or None if there are none."""
    if board.costs is not None or not board.two_way:
        return None
    if rules.mask == FOUR or (rules.mask == EIGHT and 1 <= rules.diagonal_cost <= 2):
        return rules
    # Two straight moves can stand in for a diagonal that has an open side.
    needs_no_diagonal = (rules.mask & FOUR) == FOUR and rules.diagonal_cost >= 2 and rules.corners != "always"
    return make_rules(4) if needs_no_diagonal else None


def build_index(board: Board, rules: Rules, report: Callable[[float], object]) -> Index | None:
    """None where it would be past its bounds. `report` is told the share that is done."""
    cells = board.rows * board.cols
    allowance = max(cells, LEAST_CELLS)
    stops = find_stops(board, rules)
    addresses = np.flatnonzero(stops).astype(np.intc)
    contraction = Contraction(
        len(addresses), WORK_A_CELL * allowance, EDGES_A_CELL * allowance, lambda share: report(share / 2)
    )
    # A route between two bends may come to each of them by any move, so here they stop all.
    bends = Bends(board, rules, addresses, EIGHT)
    try:
        contraction.add_legs(bends, addresses.data)
        order = contraction.ranked()
    except PastBoundsError:
        return None
    first_edge, upper, edge_cost, _ = edges = contraction.edges(order.data, addresses.data, bends)
    del contraction, bends
    most = (BYTES_A_CELL * cells - sum(array.nbytes for array in edges)) // HUB_BYTES
    hubs = hub_lists(first_edge.data, upper.data, edge_cost.data, most, lambda share: report((1 + share) / 2))
    return Index._make([addresses[order], stops[addresses[order]], *edges, *hubs])


class Hubs:
    """Answers from an index. Each query borrows a `Lookup`, so any number of threads may ask at once."""

    def __init__(self, board: Board, rules: Rules, index: Index) -> None:
        self.index = index
        self._open = board.cells
        self._bends = Bends(board, rules, index.addresses, index.stops)
        self._spares = [Lookup(self._bends, index)]

    def word(self, puzzle: Puzzle) -> str | None:
        if not puzzle.ends_open:
            return None
        lookup = self._borrow()
        word = lookup.word(puzzle.start, puzzle.goal)
        self._spares.append(lookup)
        return word

    def costs(self, starts: NDArray[np.intc], goals: NDArray[np.intc], costs: NDArray[np.float64]) -> None:
        """Fill in `costs`, without the interpreter's lock."""
        lookup = self._borrow()
        lookup.costs(starts.data, goals.data, self._open.data, costs.data)
        self._spares.append(lookup)

    def _borrow(self) -> Lookup:
        try:
            return self._spares.pop()
        except IndexError:
            return Lookup(self._bends, self.index)
