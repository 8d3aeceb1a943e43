"""The cheapest route within a move limit, when the cheapest of all is too long: Bellman and Ford's rounds.

Round k finds the cells that k moves reach more cheaply than fewer moves did, and that are still near enough to
the goal. Each such way is a *label*, and a cell may have several. With these costs, x gets a label of cost 10 in round
2, through the 9, and another of cost 4 in round 4, round it. Only the first leaves time to reach G within 3 moves.

    S 9 x G
    1 1 1 #

Moves cost more than nothing, so no label's way visits a cell twice.
Cost: O(labels), at most cells * (limit - fewest moves + 1).
"""

from __future__ import annotations

import cython
import numpy as np

from ratmaze.errors import TooLargeError
from ratmaze.kernel import breathe
from ratmaze.puzzle import Puzzle
from ratmaze.rules import LETTERS
from ratmaze.search.distances import lengths_to

if cython.compiled:
    from cython.cimports.ratmaze.kernel import SE, Bytes, FixedBytes, FixedFloats, Floats, Ints, lowest_bit
else:
    from ratmaze.kernel import SE, Bytes, FixedBytes, FixedFloats, Floats, Ints, lowest_bit

MAX_LABELS = 2**27  # 17 bytes each


def cheapest_within(puzzle: Puzzle, limit: cython.int) -> str:
    """There must be a route of at most `limit` moves."""
    board, rules = puzzle.board, puzzle.rules
    start: cython.int = puzzle.start
    to_goal: Ints = lengths_to(board, rules, puzzle.goals, limit=limit).data
    exits: FixedBytes = puzzle.exits
    offsets: Ints = board.offset_view()
    moves: cython.int = rules.mask
    diagonal_cost: cython.double = rules.diagonal_cost
    weighted: cython.bint = board.costs is not None
    costs: FixedFloats = (np.ones(1) if board.costs is None else board.costs).data
    capacity: cython.int = min(MAX_LABELS, len(board.cells) * (int(limit - to_goal[start]) + 1))
    label_address: Ints = np.empty(capacity + 2, np.intc).data
    label_cost: Floats = np.empty(capacity + 2).data
    label_parent: Ints = np.empty(capacity + 2, np.intc).data
    label_move: Bytes = np.empty(capacity + 2, np.uint8).data
    newest: Ints = np.zeros(len(board.cells), np.intc).data  # each cell's cheapest label so far
    label_cost[0] = np.inf  # label 0 stands for none
    label_address[1], label_cost[1], newest[start] = start, 0, 1
    round_start: cython.int = 1
    labels: cython.int = 2
    best: cython.int = 0  # the cheapest label on a goal
    length: cython.int
    label: cython.int
    for length in range(1, limit + 1):
        round_end: cython.int = labels
        for label in range(round_start, round_end):
            if (label & 0xFFFFF) == 0:
                breathe()
            address: cython.int = label_address[label]
            ways: cython.int = exits[address] & moves if label_cost[label] < label_cost[best] else 0
            while ways:
                move: cython.int = lowest_bit(ways)
                ways &= ways - 1
                other: cython.int = address + offsets[move]
                entering: cython.double = costs[other] if weighted else 1
                cost: cython.double = label_cost[label] + (entering if move < SE else entering * diagonal_cost)
                if length + to_goal[other] > limit or cost >= label_cost[newest[other]]:
                    continue
                if newest[other] < round_end:
                    if labels > capacity:
                        raise TooLargeError(
                            f"the cheapest route within {limit} moves has over {MAX_LABELS:,} part routes to compare: "
                            "lower the move limit, or lift it"
                        )
                    newest[other] = labels
                    labels += 1
                child: cython.int = newest[other]
                label_address[child], label_cost[child] = other, cost
                label_parent[child], label_move[child] = label, move
                if to_goal[other] == 0 and cost < label_cost[best]:
                    best = child
        round_start = round_end
    backwards = []
    label = best
    while label != 1:
        backwards.append(LETTERS[label_move[label]])
        label = label_parent[label]
    return "".join(reversed(backwards))
