"""Refusing a vast, wide maze from a small window on it, before its whole graph is built.

Take a stretch of some route, and a window that holds it. Within the window, the components between the stretch's ends
each have a move of that route, so each is a part of a component of the whole maze. A part is no wider than the whole.
So if a window is far too wide, the maze is too; and if none is, nothing is lost but a search and a few small graphs.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.counting.cost_model import SMALL_COMPONENT
from ratmaze.counting.graph import Graph
from ratmaze.counting.schedule import Schedule
from ratmaze.counting.shortcuts import cut_out
from ratmaze.puzzle import Puzzle
from ratmaze.search.distances import FAR

MANY_JUNCTIONS = 100_000  # from which a maze is screened
_REACH = 40  # moves of a stretch on either side of its middle
_FOLLOWED = 3000  # moves of the route, at most
_HOPELESS = 1e15  # states in a layer, which no engine on any machine could hold


def hopeless_width(puzzle: Puzzle, usable: Any, to_goal: Any, budget: Budget) -> int:
    """The width of a window that is far too wide, or 0.

    `usable` is as for `Graph`, and `to_goal` holds the fewest moves from each address.
    """
    for stretch in _stretches(_first_moves(puzzle, to_goal.data)):
        graph = Graph(*_window(puzzle, usable, stretch), budget)
        for component in graph.components:
            if component.edges > SMALL_COMPONENT:
                schedule = Schedule(graph, component, _HOPELESS)
                if schedule.peak > _HOPELESS:
                    return schedule.width
    return 0


def _first_moves(puzzle: Puzzle, to_goal: Any) -> list[int]:
    """The addresses with which a shortest route begins."""
    board, exits = puzzle.board, puzzle.exits
    route = [here := puzzle.start]
    while 0 < to_goal[here] < FAR and len(route) <= _FOLLOWED:
        onward = [here + board.offsets[move] for move in puzzle.rules.moves if (exits[here] >> move) & 1]
        route.append(here := min(onward, key=to_goal.__getitem__))
    return route


def _stretches(route: list[int]) -> Iterator[list[int]]:
    for middle in dict.fromkeys([len(route) // 2, min(_REACH, len(route) // 2), max(0, len(route) - _REACH)]):
        if len(stretch := route[max(0, middle - _REACH) : middle + _REACH]) > 1:
            yield stretch


def _window(puzzle: Puzzle, usable: Any, stretch: list[int]) -> tuple[Puzzle, Any]:
    """The puzzle from one end of a stretch to the other, in a square round its middle; and that part of `usable`."""
    board = puzzle.board
    top, left = (max(0, line - _REACH - 1) for line in board.cell(stretch[len(stretch) // 2]))
    square = slice(top, top + 2 * _REACH + 3), slice(left, left + 2 * _REACH + 3)
    part = cut_out(puzzle, *square, board.cell(stretch[0]), board.cell(stretch[-1]))
    inside = None
    if usable is not None:
        inside = np.zeros(len(part.board.cells), bool)
        part.board.inner(inside)[:] = board.inner(usable)[square]
    return part, inside
