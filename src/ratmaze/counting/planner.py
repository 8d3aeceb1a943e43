"""Choosing the diagram for a puzzle, and refusing in time what no diagram could hold."""

from math import inf

import numpy as np
from numpy.typing import NDArray

from ratmaze.counting.budget import Budget
from ratmaze.counting.diagram import NO_LIMIT, Diagram
from ratmaze.counting.graph import Graph, is_directed
from ratmaze.counting.ranked import SPEEDUP, RankedCount
from ratmaze.counting.schedule import Schedule
from ratmaze.counting.simpath import Simpath
from ratmaze.counting.terraces import Terraces
from ratmaze.counting.trails import MAX_SLACK, Trails
from ratmaze.puzzle import Puzzle
from ratmaze.rules import FOUR, STEPS
from ratmaze.search.distances import FAR, lengths_from, lengths_to

_SMALL_COMPONENT = 12  # vertices; any sequence will do
_WIDE_COMPONENT = 40  # vertices; fewer are never worth ranking
_STATE_BYTES = 80  # two layers, their arcs and the hash table


class Plan:
    """`diagram` is None if there is no route. The puzzle must be one of `goals.parts`, and not `settled`.

    With `use_ranks`, components that are quicker to count by ranked states go in `ranked`, and the diagram
    leaves them out.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        budget: Budget,
        *,
        by_length: bool = False,
        use_ranks: bool = False,
        mod: int | None = None,
    ) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.by_length, self.use_ranks, self.mod = by_length, use_ranks, mod
        self.ranked: list[RankedCount] = []
        rules = puzzle.rules
        three_ways = len(rules.moves) == 3 and not rules.diagonals
        self.diagram: Diagram | None
        if rules.heading and rules.max_moves != "fewest" and not rules.every_cell:
            self.diagram = self._along_heading()
        elif rules.every_cell or (rules.max_moves is None and not is_directed(puzzle)):
            self.diagram = self._sweep(None, NO_LIMIT, inf)
        elif three_ways and puzzle.board.plain and rules.max_moves is None and not by_length:
            self.diagram = Terraces(puzzle, budget)
        else:
            self.diagram = self._within_reach()

    def _lengths(self, from_start: bool = False) -> NDArray[np.intc]:
        """The fewest moves from each address to the goal, or to it from the start."""
        puzzle, board, rules = self.puzzle, self.puzzle.board, self.puzzle.rules
        self.budget.exits(puzzle)
        self.budget.take(8 * len(board.cells))  # half is the search's queue, which the heap may keep
        limit = min(rules.max_moves, FAR) if isinstance(rules.max_moves, int) else FAR
        if from_start:
            return lengths_from(board, rules, puzzle.start, limit=limit)
        until = puzzle.start if rules.max_moves == "fewest" else -1
        return lengths_to(board, rules, puzzle.goals, limit=limit, until=until)

    def _tracked(self, diagram: Diagram, limit: int = NO_LIMIT) -> Diagram:
        if self.by_length or limit < NO_LIMIT:
            diagram.track_lengths(self.puzzle.rules.diagonals or self.puzzle.several_goals, limit)
        return diagram

    def _along_heading(self) -> Diagram | None:
        puzzle, limit = self.puzzle, self.puzzle.rules.max_moves
        to_goal = self._lengths()
        if to_goal[puzzle.start] == FAR:
            return None
        trails = Trails(puzzle, to_goal, None, 0, self.budget)
        return self._tracked(trails, limit if isinstance(limit, int) and limit < trails.steps else NO_LIMIT)

    def _within_reach(self) -> Diagram | None:
        """For a limit on the moves, or moves that cannot be undone: both rule out cells."""
        puzzle, rules, budget = self.puzzle, self.puzzle.rules, self.budget
        to_goal = self._lengths()
        least = int(to_goal[puzzle.start])
        if least == FAR:
            return None
        limit = least if rules.max_moves == "fewest" else FAR - 1 if rules.max_moves is None else rules.max_moves
        slack = limit - least if rules.diagonals else (limit - least) & ~1
        if slack <= 2:
            return self._tracked(Trails(puzzle, to_goal, least + slack, slack, budget))

        spare = self._lengths(from_start=True)
        np.subtract(min(limit, FAR - 1), spare, out=spare)
        budget.take(len(spare))
        usable = to_goal <= spare
        cells = int(np.count_nonzero(usable))
        limit = min(limit, cells - 1)
        slack = min(slack, limit - least)
        if _only_turns_back(rules.moves):
            trail, cost = 1, cells * (slack / 4 + 1)
        else:
            trail, cost = slack, cells * (4.0 if rules.diagonals else 1.8) ** slack if slack <= MAX_SLACK else inf
        if cost > 16 * cells:
            sweep = self._sweep(usable, limit, cost)
            if sweep:
                return sweep
        return self._tracked(Trails(puzzle, to_goal, limit, trail, budget))

    def _sweep(self, usable: NDArray[np.bool_] | None, limit: int, rival: float) -> Diagram | None:
        """A frontier sweep; None if there is no route, or if it would cost more states than `rival`."""
        puzzle, rules, budget = self.puzzle, self.puzzle.rules, self.budget
        used = budget.used
        budget.cause = "routes can loop, and the maze has many junctions"
        budget.advice = ["moves that cannot loop (such as RD)", "'fewest' as the limit on moves", "a narrower maze"]
        graph = Graph(puzzle, usable, budget)
        if not graph.size or (rules.every_cell and graph.cells < puzzle.board.open_count):
            return None
        if limit >= graph.cells - 1:
            limit = NO_LIMIT
        use_ranks = self.use_ranks and rules.mask == FOUR and usable is None and puzzle.board.two_way

        budget.take(8 * graph.size)
        sequence = np.arange(graph.size, dtype=np.longlong)
        cost = needed = likely = 0.0
        for component in graph.components:
            size = component[3] - component[2]
            if size <= _SMALL_COMPONENT:
                continue
            rankable = use_ranks and size > _WIDE_COMPONENT
            schedule = Schedule(graph, component, rival, SPEEDUP if rankable else 1)
            before = budget.used
            ranked = RankedCount.of(graph, component, self.mod, schedule) if rankable else None
            fits = ranked is not None and ranked.bytes <= budget.free
            least = _least_bytes(schedule.peak, size / (component[5] - component[4]), rules.every_cell)
            if ranked and fits and (ranked.cost < schedule.total or least > budget.free):
                self.ranked.append(ranked)
                graph.bypass(component)
                continue
            budget.used = before
            sequence[component[2] : component[3]] = schedule.vertices
            cost += schedule.total
            if least > needed:
                needed, likely = least, ranked.bytes if ranked else schedule.peak * _STATE_BYTES
                width = schedule.width if schedule.width <= 100 else "over 100"
                budget.cause = f"routes can loop, so memory is exponential in the maze's width, about {width} here"
        if limit < NO_LIMIT:
            cost *= 4  # a state has several lengths
        if cost > rival or (needed > budget.free and rival < inf):
            budget.used = used
            return None
        if needed > budget.free:
            budget.refuse(likely)
        return self._tracked(Simpath(graph, sequence), limit)


def _least_bytes(states: float, sparseness: float, every_cell: bool) -> float:
    """A low guess, so that what it refuses could not have fitted. Walls make the guess at the states too high."""
    return states * _STATE_BYTES / (2 if sparseness < 0.54 else 100) / (8 if every_cell else 1)


def _only_turns_back(moves: tuple[int, ...]) -> bool:
    """Whether no move loses ground along some line, so that a loop is a move and then its opposite."""
    return any(all(STEPS[move][0] * down + STEPS[move][1] * right >= 0 for move in moves) for down, right in STEPS)
