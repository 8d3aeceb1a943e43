"""What a kind of diagram must say about itself. The kinds are in `specs/`."""

from __future__ import annotations

from typing import Any

import cython

from ratmaze.counting.budget import Budget

if cython.compiled:
    from cython.cimports.ratmaze.counting.diagram.slab import Slab
    from cython.cimports.ratmaze.kernel import FixedBytes, Floats
else:
    from ratmaze.counting.diagram.slab import Slab
    from ratmaze.kernel import FixedBytes, Floats

NO_LIMIT = 2**40
ENTRIES = 8  # of a divisible spec's ledger, to a step


class Spec:
    """A *divisible* spec can say which states will not merge. Several threads then share it, so it must not change."""

    def __init__(self, budget: Budget, steps: int, origin: list[int], divisible: bool = False) -> None:
        self.budget = budget
        self.steps = steps  # the last layer has one state, or none if there is no route
        self.origin = origin  # the key of layer 0
        self.key_size = len(origin)
        self.divisible = divisible
        self.gap = 0  # between the lengths of a state's nodes; 0 where lengths do not matter
        self.limit = NO_LIMIT  # on a route's moves

    def track_lengths(self, any_parity: bool, limit: int) -> None:
        self.gap = 1 if any_parity else 2  # straight moves to one goal fix the parity of a state's lengths
        self.limit = limit

    def expand(
        self, step: cython.Py_ssize_t, slab: Slab, first: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """Write the children of the states from `first` towards `end`, `ROOM` at most. Returns the first state left."""
        return end

    def moves(self, step: cython.Py_ssize_t, label: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """How many an arc makes."""
        return label > 0

    def needed(self, slab: Slab, state: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """No route ends in fewer moves from this state."""
        return 0

    def spell(self, labels: FixedBytes, first: cython.Py_ssize_t) -> str:
        """The word of the route whose arcs have the labels from `first` on."""
        raise NotImplementedError

    def steady(self, step: int, bits: int, end: int) -> tuple[int, list[int]]:
        """For a divisible spec: a later step, `end` at most, and a mask of a key's bits that no step changes till then.

        The mask should have about so many `bits`. States that differ in them cannot merge on the way.
        """
        raise NotImplementedError

    def workload(self) -> Any:
        """By step, a guess at its states, on any scale. None if all steps are much alike."""
        return None

    def ledger(self, heat: Any) -> Any:
        """The floats in which `credit` adds up shares of the routes. A divisible spec has `ENTRIES` to a step."""
        return heat

    def credit(
        self, slab: Slab, level: cython.Py_ssize_t, flows: Floats, ledger: Floats, offset: cython.Py_ssize_t
    ) -> cython.int:
        """Add `flows`, the share of the routes on each arc into a level, to the ledger: entry e is at `e + offset`."""
        return 0

    def spread(self, ledger: Any, heat: Any) -> None:
        """Turn the full ledger into the heat by address."""
