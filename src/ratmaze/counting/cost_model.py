"""What each way of counting is expected to cost. By these numbers the planner picks an engine, or refuses a maze.

The unit of time is one *state*: what the hashed sweep spends on a state for a step. benchmarks/counting_costs.py
measures the constants, or times the engines on both sides of them.
"""

from math import inf

from ratmaze.rules import Rules

STATE_BYTES = 120  # of a hashed sweep's widest layer: two layers, their room to grow, and the slabs
WORD_COST = 0.09  # of carrying one word of a state's numbers through a step
SEARCH_COST = 100  # of a search for a schedule, for each vertex and each entry of its beam
LENGTHS_COST = 2  # what a limit on the moves multiplies a sweep's cost by, since a state then has several lengths

SMALL_COMPONENT = 32  # edges, up to which any schedule will do
WIDE_COMPONENT = 40  # vertices, up to which ranking is never worth setting up

# A schedule's guess at the states is fitted to open grids, and the memory may turn out smaller by these factors. Those
# that come in pairs are for moves without diagonals, and with them.
OVERGUESS_OPEN = 3
OVERGUESS_WALLED = {False: 150, True: 30}
OVERGUESS_EVERY_CELL = 8  # on top of either
# With fewer vertices than this for each edge, a component is as good as an open grid, which has 1/2 or 1/4.
OPEN_VERTICES = {False: 0.54, True: 0.295}

# The cost of `Trails` for a cell is a factor, times a growth for each move to spare: without diagonals, and with them.
TRAIL_COSTS = {False: (1.3, 2.2), True: (0.5, 4.0)}
GROWTH_WITHOUT_A_MOVE = 0.85  # what that growth is multiplied by, with diagonals, for each of the eight that is missing
CHEAP_TRAILS = 40  # states to a cell, up to which it is not worth planning a sweep to compare with

# The part of a question's time that its first pass forward takes.
FORWARD_SHARES = {"heat": 0.5, "sample": 0.5, "one route": 0.9}


def least_bytes(states: float, vertices: int, edges: int, rules: Rules) -> float:
    """A low guess at a sweep's memory, so that what it refuses could not have fitted."""
    is_open = vertices < OPEN_VERTICES[rules.diagonals] * edges
    overguess = OVERGUESS_OPEN if is_open else OVERGUESS_WALLED[rules.diagonals]
    return states * STATE_BYTES / overguess / (OVERGUESS_EVERY_CELL if rules.every_cell else 1)


def trail_states(slack: int, longest_trail: int, rules: Rules, most: int) -> float:
    """The states of `Trails` for each cell, with `slack` moves to spare; inf if a trail would outgrow `most`."""
    if longest_trail == 1:
        return slack / 4 + 1
    factor, growth = TRAIL_COSTS[rules.diagonals]
    if rules.diagonals:
        growth *= GROWTH_WITHOUT_A_MOVE ** (8 - len(rules.moves))
    return factor * growth**slack if longest_trail <= most else inf
