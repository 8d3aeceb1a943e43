"""The cells that every route passes: in the graph of legal moves, the *dominators* of the goals.

They all lie on any one route. Go along that, and from each of its cells flood those that are off it and not yet
flooded, noting the furthest place at which the flood comes back to the route. A cell is a bottleneck if no flood from
before it has come back beyond it:

    S → a → b → G        The flood from S comes back at b, so a can be avoided. No flood from before b gets past it.
    . . . . . # #

Each cell is flooded once, so this is O(cells). Under a move limit a way round may be too long. Then each cell that is
still in doubt takes a search, whose route clears all those that it avoids.
"""

from __future__ import annotations

from typing import Any

import cython
import numpy as np

from ratmaze.puzzle import Puzzle
from ratmaze.rules import DIRECTIONS
from ratmaze.search.distances import FAR, lengths_from, lengths_to
from ratmaze.search.questions import first, move_limit, shortest

if cython.compiled:
    from cython.cimports.ratmaze.kernel import FixedBytes, Ints, lowest_bit
    from cython.cimports.ratmaze.search.distances import breadth_first
else:
    from ratmaze.kernel import FixedBytes, Ints, lowest_bit
    from ratmaze.search.distances import breadth_first


def bottlenecks(puzzle: Puzzle) -> list[int]:
    """Their addresses in order, with the start; none if there is no route."""
    rules = puzzle.rules
    by_length = Puzzle(puzzle.board.without_costs, rules.by_length, puzzle.start, puzzle.goals)
    word = first(puzzle) if rules.every_cell else shortest(by_length)
    if word is None:
        return []
    moves = np.frombuffer(word.encode("ascii").translate(DIRECTIONS), np.uint8)
    route = np.cumsum(np.concatenate([[puzzle.start], np.take(puzzle.board.offsets, moves)])).astype(np.intc)
    if rules.every_cell or not word:
        return route.tolist()
    passed = _with_no_way_round(puzzle, route)
    if (limit := move_limit(puzzle)) is not None and limit < puzzle.board.open_count - 1:
        passed = _with_no_short_way_round(puzzle, route, passed, limit)
    return route[passed].tolist()


def _with_no_way_round(puzzle: Puzzle, route: Any) -> Any:
    exits: FixedBytes = puzzle.exits
    moves: cython.int = puzzle.rules.mask
    offsets: Ints = puzzle.board.offset_view()
    # A cell of the route holds its place, and the other goals one past its end. The floods leave numbers below 0.
    marks = np.full(len(exits), -FAR - 1, np.intc)
    marks[list(puzzle.goals)], marks[route] = len(route), np.arange(len(route))
    places: Ints = marks.data
    addresses: Ints = route.data
    queue: Ints = np.empty(len(exits), np.intc).data
    passed = np.zeros(len(route), bool)
    furthest: cython.int = 0
    place: cython.int
    index: cython.int
    for place in range(len(addresses)):
        if furthest == place:
            passed[place] = True
        if place == len(addresses) - 1:
            break
        queue[0], places[addresses[place]] = addresses[place], -FAR
        for index in range(breadth_first(exits, moves, offsets, places, -FAR - 1, queue, 1, FAR, -1, FAR)):
            ways: cython.int = exits[queue[index]] & moves
            while ways:
                furthest = max(furthest, places[queue[index] + offsets[lowest_bit(ways)]])
                ways &= ways - 1
    return passed


def _with_no_short_way_round(puzzle: Puzzle, route: Any, passed: Any, limit: int) -> Any:
    """`route` has the fewest moves, so its cell at place k is k moves from the start."""
    board, rules = puzzle.board, puzzle.rules
    to_goal = lengths_to(board, rules, puzzle.goals, limit=limit)
    from_start = lengths_from(board, rules, puzzle.start, limit=limit)
    usable = to_goal <= limit - from_start
    # Every route has a cell at each distance from the start, up to the goal's: so one that has no rival is passed,
    alone = np.bincount(from_start[usable])[: len(route)] == 1
    # and one with a rival on a route of the fewest moves is not.
    in_doubt = ~(passed | alone) & (np.bincount(from_start[to_goal == len(route) - 1 - from_start]) == 1)
    passed = passed | alone
    for place in np.flatnonzero(in_doubt):
        if in_doubt[place]:
            avoid = route[place : place + 1]
            goals = [goal for goal in puzzle.goals if goal != route[place]]
            around = lengths_to(board, rules, goals, limit=limit, until=puzzle.start, avoid=avoid)
            passed[place] = around[puzzle.start] == FAR
            if not passed[place]:
                in_doubt &= np.isin(route, _downhill(puzzle, around.data))
    return passed


def _downhill(puzzle: Puzzle, to_goal: Ints) -> list[int]:
    """The addresses of a route from the start on which these lengths fall by one a move."""
    exits: FixedBytes = puzzle.exits
    offsets: Ints = puzzle.board.offset_view()
    address: cython.int = puzzle.start
    route = [address]
    while to_goal[address]:
        ways: cython.int = exits[address] & puzzle.rules.mask
        while to_goal[address + offsets[lowest_bit(ways)]] >= to_goal[address]:
            ways &= ways - 1
        address += offsets[lowest_bit(ways)]
        route.append(address)
    return route
