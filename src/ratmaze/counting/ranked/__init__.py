"""Counting the four-way routes across a wide component, with no hash table.

A state of the sweep is two things. Its *configuration* says which vertices of the frontier hold a strand of the route,
and its *pairing* says which strands are joined behind the frontier:

    S ─┐  ┌─────┐
       │  │     │
    0  1  1  0  1      the configuration
       x  (     )      the pairing

Each configuration has a vector of numbers, with a place for every pairing of so many strands. So a state is found by
arithmetic, and no key is stored. Most edges only move a strand along, and add one whole vector to another. Ranking
states is Iwashita and others' idea (2013); here they are ranked in two parts, which lets the frontier take any shape.

    ring.py       turns the schedule into steps, each an edge, that keep the frontier one ring
    pairings.py   ranks the pairings, and tabulates what a step does to them
    programs.py   compiles several steps into one pass over memory
    vectors.py    holds the numbers, and runs the programs on every thread

Cost: the edges, times the states (some 3 to the power of the width), times the length of the numbers. Where the numbers
do not fit in memory, there is a sweep under each of several moduli, and the Chinese remainder theorem joins them.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from math import gcd
from typing import Any

import numpy as np

from ratmaze.counting.budget import Budget
from ratmaze.counting.graph import Component, Graph
from ratmaze.counting.limbs import LIMB_BITS
from ratmaze.counting.ranked.pairings import (
    JOIN,
    MAX_STRANDS,
    OPEN,
    Table,
    Tables,
    table_bytes,
    tables_up_to,
    tabulating_bytes,
)
from ratmaze.counting.ranked.programs import Layout, Program
from ratmaze.counting.ranked.ring import Step, steps_across
from ratmaze.counting.ranked.vectors import Vectors, limbs_under
from ratmaze.counting.schedule import Schedule
from ratmaze.crew import Crew

# Costs are in the states of a hashed sweep, as in `cost_model.py`.
# `python -m benchmarks.ranked_costs` measures these four.
STEP_COST = 1200.0  # of planning and compiling a step
LIMB_COST = 0.04  # of a step, for each limb of each state
BITS_PER_LOOP = {False: 0.8, True: 0.5}  # that a number gains, by `every_cell`
SPEEDUP = 15.0  # over a hashed sweep of a wide component, which tells how long to search for a schedule

_STEP_BYTES = 800
_PROGRAM_BYTES = 1 << 20  # its instructions
_TILE_BYTES = 24  # for listing one, and there are no more tiles than configurations
# A tile holds at most this factor times this power of the most states. On 900 random mazes the factor was up to 2.6.
_TILE_FACTOR, _TILE_POWER = 4, 0.8


class RankedCount:
    """`bytes` is the least memory that `count` can do with, and `cost` is its time where it has plenty."""

    def __init__(self, steps: list[Step], every_cell: bool, mod: int | None) -> None:
        self._steps, self._every_cell, self._mod = steps, every_cell, mod
        self._states = np.array([step.size.states for step in steps], float)
        self._loops = np.array([step.loops for step in steps])
        self._configurations = max(step.size.configurations for step in steps)
        self._tables = _tables_for(steps)
        # Any two routes differ by the edges round some set of faces, so there are at most 2 ** loops of them.
        self._exact_limbs = steps[-1].loops // LIMB_BITS + 1
        self.bytes = self._bytes(1)
        self.cost = float(self._costs(limbs_under(mod) if mod else self._exact_limbs).sum())

    @staticmethod
    def of(graph: Graph, component: Component, mod: int | None, schedule: Schedule) -> RankedCount | None:
        """None if the component is so narrow that hashing must be quicker, or so wide that nothing could count it.

        Its moves must be the four straight ones, and go both ways. The plan is charged to the graph's budget.
        """
        edges = component.edges
        if schedule.total < STEP_COST * edges or schedule.width > MAX_STRANDS:
            return None
        if _STEP_BYTES * edges > graph.budget.free:
            return None
        graph.budget.take(_STEP_BYTES * edges)
        steps = steps_across(graph, component, schedule.order)
        return RankedCount(steps, graph.puzzle.rules.every_cell, mod) if steps else None

    def count(self, budget: Budget) -> int:
        """The routes; or, under `mod`, a number with the same remainder."""
        if not self._states.all():
            return 0
        used = budget.used
        moduli = self._moduli(budget.free)
        limbs = limbs_under(moduli[0])
        costs = np.cumsum(self._costs(limbs))
        tables = Tables(self._tables, budget)
        budget.take(_TILE_BYTES * self._configurations)
        total, product = 0, 1
        with Crew(budget.threads) as crew:
            vectors = Vectors(self._words(limbs), self._configurations, tables, budget, crew)
            for index, modulus in enumerate(moduli):
                vectors.begin(modulus)
                for program in self._programs():
                    vectors.run(program)
                    budget.report(int(index * costs[-1] + costs[program.end - 1]), int(len(moduli) * costs[-1]))
                total += product * ((vectors.remainder() - total) * pow(product, -1, modulus) % modulus)
                product *= modulus
        budget.used = used
        return total

    def _programs(self) -> Iterator[Program]:
        done, layout = 0, Layout({})
        while done < len(self._steps):
            yield (program := Program(self._steps, done, layout))
            done, layout = program.end, program.after

    def _moduli(self, free: int) -> list[int]:
        """A modulus for each sweep: as few as the memory allows, and all of the same number of limbs."""
        most = max(1, bisect_right(range(1, self._exact_limbs + 1), free, key=self._bytes))
        if self._mod and limbs_under(self._mod) <= most:
            return [self._mod]
        sweeps = -(-self._exact_limbs // most)
        candidate = 1 << (LIMB_BITS * -(-self._exact_limbs // sweeps))
        moduli, product = [], 1
        while product <= (1 << self._steps[-1].loops):
            if gcd(candidate, product) == 1:
                moduli.append(candidate)
                product *= candidate
            candidate -= 1
        return moduli

    def _words(self, limbs: int) -> int:
        """The most that the vectors can hold at once, if no number takes more than so many limbs."""
        return int((self._states * np.minimum(self._loops // LIMB_BITS + 1, limbs)).max(initial=1))

    def _bytes(self, limbs: int) -> int:
        """With one thread. Others join in where there is room for their tiles."""
        old_and_new = 2 * (self._words(limbs) + self._configurations)
        tile = int(_TILE_FACTOR * self._states.max() ** _TILE_POWER) * limbs
        sweep = 8 * (old_and_new + tile) + _TILE_BYTES * self._configurations + _PROGRAM_BYTES
        return table_bytes(self._tables) + max(sweep, tabulating_bytes(self._tables))

    def _costs(self, limbs: int) -> Any:
        """Of each step. Numbers are shorter than their bound, so this goes by their usual length."""
        usual = self._loops * BITS_PER_LOOP[self._every_cell] // LIMB_BITS + 1
        return STEP_COST + LIMB_COST * self._states * np.minimum(usual, limbs)


def _tables_for(steps: list[Step]) -> list[Table]:
    most: dict[tuple[int, int], int] = {}  # strands, by the kind of step and the loose ends
    strands = 0
    for step in steps:
        if strands >= most.get((step.kind, step.loose), 0):
            most[step.kind, step.loose] = strands
        strands = step.size.strands
    most |= {(OPEN, loose): strands for (kind, loose), strands in most.items() if kind == JOIN}
    return [table for (change, loose), strands in most.items() for table in tables_up_to(change, loose, strands)]
