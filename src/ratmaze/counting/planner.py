"""Choosing the spec for a puzzle, and refusing in time what no diagram could hold. `cost_model.py` has the numbers."""

from functools import partial
from math import inf

import numpy as np
from numpy.typing import NDArray

from ratmaze.counting import cost_model
from ratmaze.counting.budget import DEFAULT, Budget
from ratmaze.counting.diagram.spec import NO_LIMIT, Spec
from ratmaze.counting.graph import Component, Graph, is_directed
from ratmaze.counting.ranked import SPEEDUP, RankedCount
from ratmaze.counting.schedule import Schedule
from ratmaze.counting.screening import MANY_JUNCTIONS, hopeless_width
from ratmaze.counting.shortcuts import search_limit
from ratmaze.counting.specs.simpath import Simpath
from ratmaze.counting.specs.terraces import Terraces
from ratmaze.counting.specs.trails import LONGEST_TRAIL, Trails
from ratmaze.puzzle import Puzzle
from ratmaze.rules import FOUR, STEPS, Rules
from ratmaze.search.distances import FAR, lengths_from, lengths_to

_TOO_WIDE = "routes can loop, so memory is exponential in the maze's width, {} here"


class Plan:
    """`spec` is None if there is no route. The puzzle must be one of `goals.parts`, and not `settled`.

    With `use_ranks`, components that are quicker to count by ranked states go in `ranked`, and the spec leaves them
    out. `cost` is then that of the rest, in states.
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
        self._ranked_bytes: dict[Component, int] = {}  # what ranks would need, where that is past the budget
        self._to_goal: NDArray[np.intc] | None = None
        rules = puzzle.rules
        self.cost = 1.0
        self.spec: Spec | None
        if rules.heading and rules.max_moves != "fewest" and not rules.every_cell:
            self.spec = self._along_heading()
        elif rules.every_cell or (rules.max_moves is None and not is_directed(puzzle)):
            self.spec = self._sweep(None, NO_LIMIT, inf)
        elif has_three_ways(rules) and puzzle.board.plain and rules.max_moves is None and not by_length:
            self.spec = Terraces(puzzle, budget)
        else:
            self.spec = self._within_reach()

    def _lengths(self, from_start: bool = False) -> NDArray[np.intc]:
        """The fewest moves from each address to the goal, or to it from the start."""
        puzzle, board, rules = self.puzzle, self.puzzle.board, self.puzzle.rules
        self.budget.exits(puzzle)
        self.budget.take(8 * len(board.cells))  # half is the search's queue, which the heap may keep
        limit = search_limit(rules)
        if from_start:
            return lengths_from(board, rules, puzzle.start, limit=limit)
        until = puzzle.start if rules.max_moves == "fewest" else -1
        return lengths_to(board, rules, puzzle.goals, limit=limit, until=until)

    def _tracked(self, spec: Spec, limit: int = NO_LIMIT) -> Spec:
        if self.by_length or limit < NO_LIMIT:
            spec.track_lengths(self.puzzle.rules.diagonals or self.puzzle.several_goals, limit)
        return spec

    def _along_heading(self) -> Spec | None:
        puzzle, limit = self.puzzle, self.puzzle.rules.max_moves
        to_goal = self._lengths()
        if to_goal[puzzle.start] == FAR:
            return None
        trails = Trails(puzzle, to_goal, None, 0, self.budget)
        return self._tracked(trails, limit if isinstance(limit, int) and limit < trails.steps else NO_LIMIT)

    def _within_reach(self) -> Spec | None:
        """For a limit on the moves, or moves that cannot be undone: both rule out cells."""
        puzzle, rules, budget = self.puzzle, self.puzzle.rules, self.budget
        self._to_goal = to_goal = self._lengths()
        least = int(to_goal[puzzle.start])
        if least == FAR:
            return None
        limit = least if rules.max_moves == "fewest" else FAR - 1 if rules.max_moves is None else rules.max_moves
        slack = limit - least if rules.diagonals else (limit - least) & ~1  # straight moves are wasted in pairs
        if slack <= 2:
            return self._tracked(Trails(puzzle, to_goal, least + slack, slack, budget))

        spare = self._lengths(from_start=True)
        np.subtract(min(limit, FAR - 1), spare, out=spare)
        budget.take(len(spare))
        usable = to_goal <= spare
        cells = int(np.count_nonzero(usable))
        limit = min(limit, cells - 1)
        slack = min(slack, limit - least)
        trail = 1 if _only_turns_back(rules.moves) else slack
        states = cost_model.trail_states(slack, trail, rules, LONGEST_TRAIL)
        if states > cost_model.CHEAP_TRAILS:
            sweep = self._sweep(usable, limit, cells * states)
            if sweep:
                return sweep
        return self._tracked(Trails(puzzle, to_goal, limit, trail, budget))

    def _sweep(self, usable: NDArray[np.bool_] | None, limit: int, rival: float) -> Spec | None:
        """A frontier sweep; None if there is no route, or if it would cost more states than `rival`."""
        puzzle, rules, budget = self.puzzle, self.puzzle.rules, self.budget
        used = budget.used
        budget.cause = "routes can loop, and the maze has many junctions"
        budget.advice = ["moves that cannot loop (such as RD)", "'fewest' as the limit on moves", "a narrower maze"]
        graph = Graph(puzzle, usable, budget, partial(self._screen, usable) if rival == inf else None)
        if not graph.size or (rules.every_cell and graph.cells < puzzle.board.open_count):
            return None
        if limit >= graph.cells - 1:
            limit = NO_LIMIT
        swept: list[Component] = [*graph.components]
        if self.use_ranks and usable is None and not is_directed(puzzle):
            swept = [component for component in swept if not self._is_counted_apart(graph, component)]
        schedules = {
            component: Schedule(graph, component, rival, backward=True)
            for component in swept
            if component.edges > cost_model.SMALL_COMPONENT
        }
        self.cost += sum([schedule.total for schedule in schedules.values()])
        least, likely = self._bytes(schedules)
        # Every spec gives the same count, but may give another sample, longest route or last digit of a heat map. Those
        # must not change with `memory`, so their spec is picked as if the budget were the default.
        room = budget.free if self.use_ranks or self.by_length else DEFAULT
        if self.cost * (cost_model.LENGTHS_COST if limit < NO_LIMIT else 1) > rival or (rival < inf and least > room):
            budget.used = used
            return None
        if least > budget.free:
            budget.refuse(budget.used + likely)
        return self._tracked(Simpath(graph, swept, schedules), limit)

    def _is_counted_apart(self, graph: Graph, component: Component) -> bool:
        """Whether it is one corridor, and so one way; or is better counted by ranks, and has been put in `ranked`."""
        budget = self.budget
        if component.vertices <= cost_model.WIDE_COMPONENT or self.puzzle.rules.mask != FOUR:
            return component.edges == 1
        used = budget.used
        schedule = Schedule(graph, component, inf, SPEEDUP)
        ranked = RankedCount.of(graph, component, self.mod, schedule)
        if ranked and ranked.bytes > budget.free:
            self._ranked_bytes[component] = ranked.bytes
        elif ranked and (ranked.cost < schedule.total or self._least_bytes(component, schedule) > budget.free):
            self.ranked.append(ranked)
            return True
        budget.used = used
        return False

    def _bytes(self, schedules: dict[Component, Schedule]) -> tuple[float, float]:
        """A low guess and a fair one, for the widest component. Its width is named in any refusal, now or later."""
        if not schedules:
            return 0, 0
        component, schedule = max(schedules.items(), key=lambda item: self._least_bytes(*item))
        self.budget.cause = _TOO_WIDE.format(f"about {schedule.width}" if schedule.width <= 100 else "over 100")
        likely = self._ranked_bytes.get(component, schedule.peak * cost_model.STATE_BYTES)
        return self._least_bytes(component, schedule), likely

    def _least_bytes(self, component: Component, schedule: Schedule) -> float:
        return cost_model.least_bytes(schedule.peak, component.vertices, component.edges, self.puzzle.rules)

    def _screen(self, usable: NDArray[np.bool_] | None, junctions: int) -> None:
        """Refuse a vast maze that is plainly too wide, before its graph is built."""
        if junctions <= MANY_JUNCTIONS:
            return
        used = self.budget.used
        to_goal = self._lengths() if self._to_goal is None else self._to_goal
        if width := hopeless_width(self.puzzle, usable, to_goal, self.budget):
            self.budget.cause = _TOO_WIDE.format(f"{width} or more")
            self.budget.refuse_outright()
        self.budget.used = used


def has_three_ways(rules: Rules) -> bool:
    """Whether the moves are three straight ones, such as right, down and left."""
    return len(rules.moves) == 3 and not rules.diagonals


def _only_turns_back(moves: tuple[int, ...]) -> bool:
    """Whether no move loses ground along some line, so that a loop is a move and then its opposite."""
    return any(all(STEPS[move][0] * down + STEPS[move][1] * right >= 0 for move in moves) for down, right in STEPS)
