"""The oracle: plain backtracking that shares no code with ratmaze, and small random cases to put to it."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from hypothesis import strategies as st

import ratmaze

STEPS = {
    "R": (0, 1),
    "D": (1, 0),
    "L": (0, -1),
    "U": (-1, 0),
    "SE": (1, 1),
    "SW": (1, -1),
    "NW": (-1, -1),
    "NE": (-1, 1),
}
NAMES = list(STEPS)


@dataclass
class Case:
    grid: list
    start: tuple
    goal: tuple
    moves: list
    max_moves: int | str | None = None
    every_cell: bool = False
    corners: str = "never"
    diagonal_cost: float = math.sqrt(2)
    costs: list | None = None
    exits: dict | None = None
    other_goals: tuple = ()
    turn_cost: float = 0
    facing: str | None = None

    @property
    def goals(self):
        return [self.goal, *self.other_goals]

    @cached_property
    def maze(self):
        return ratmaze.Maze(self.grid, start=self.start, goal=self.goals, costs=self.costs, exits=self.exits)

    @property
    def routes(self):
        return self.maze.routes(
            ",".join(self.moves),
            max_moves=self.max_moves,
            every_cell=self.every_cell,
            corners=self.corners,
            diagonal_cost=self.diagonal_cost,
            turn_cost=self.turn_cost,
            facing=self.facing,
        )

    def is_open(self, row, col):
        return 0 <= row < len(self.grid) and 0 <= col < len(self.grid[0]) and bool(self.grid[row][col])

    def may_leave(self, row, col, down, right):
        """Whether a step leads to an open cell and its mask, if it has one, allows it."""
        move = next(name for name, step in STEPS.items() if step == (down, right))
        masks = self.exits or {}
        barred = move in masks and self.is_open(row, col) and not masks[move][row][col]
        return self.is_open(row + down, col + right) and not barred

    def neighbours(self, cell):
        """The cells one legal move away, in order."""
        row, col = cell
        for down, right in (STEPS[move] for move in self.moves):
            walls_passed = 0
            if down and right:
                walls_passed += not (self.may_leave(row, col, down, 0) and self.may_leave(row + down, col, 0, right))
                walls_passed += not (self.may_leave(row, col, 0, right) and self.may_leave(row, col + right, down, 0))
            if self.may_leave(row, col, down, right) and walls_passed <= ["never", "one", "always"].index(self.corners):
                yield row + down, col + right

    @cached_property
    def expected(self):
        """Every route as a tuple of cells, in order."""
        onward = {
            (r, c): list(self.neighbours((r, c))) for r in range(len(self.grid)) for c in range(len(self.grid[0]))
        }

        goals = self.goals

        def extend(route):
            if route[-1] in goals:
                yield route
                return
            for cell in onward[route[-1]]:
                if cell not in route:
                    yield from extend((*route, cell))

        found = list(extend((self.start,))) if self.is_open(*self.start) else []
        if self.every_cell:
            found = [route for route in found if len(route) == sum(map(sum, self.grid))]
        if found and self.max_moves is not None:
            limit = min(map(len, found)) - 1 if self.max_moves == "fewest" else self.max_moves
            found = [route for route in found if len(route) - 1 <= limit]
        return found

    def cost(self, cells):
        steps = [STEPS[self.facing]] if self.facing else []
        steps += [(row - r, col - c) for (r, c), (row, col) in pairwise(cells)]
        angles = [abs(cmath.phase(complex(*after) / complex(*before))) for before, after in pairwise(steps)]
        return self.turn_cost * sum(round(4 * angle / math.pi) for angle in angles) / 2 + sum(
            (self.diagonal_cost if r != row and c != col else 1) * (self.costs[row][col] if self.costs else 1)
            for (r, c), (row, col) in pairwise(cells)
        )


def closes_a_diagonal(case):
    """Whether a mask bars a diagonal between two open cells, which no drawing in text can show."""
    return any(
        case.is_open(row, col) and case.is_open(row + down, col + right) and not case.may_leave(row, col, down, right)
        for row in range(len(case.grid))
        for col in range(len(case.grid[0]))
        for down, right in map(STEPS.get, NAMES[4:])
    )


def move_sets():
    return st.one_of(
        st.permutations(NAMES[:2]),
        st.permutations(NAMES[:4]),
        st.permutations(NAMES[:4]),
        st.permutations(NAMES),
        st.permutations(["R", "D", "SE"]),
        st.lists(st.sampled_from(NAMES), min_size=1, unique=True),
    )


def random_exits(rng, rows, cols):
    """Thin walls, or masks that have nothing to do with each other and so make one-way sides."""
    share = rng.choice([0.05, 0.15, 0.3])

    def mask():
        return [[rng.random() >= share for _ in range(cols)] for _ in range(rows)]

    if rng.random() < 0.5:
        return {move: mask() for move in NAMES if rng.random() < 0.6}
    right, down = mask(), mask()
    return {"R": right, "D": down, "L": [row[-1:] + row[:-1] for row in right], "U": down[-1:] + down[:-1]}


@st.composite
def cases(draw, moves=None, limits=True, every_cell=True, costs=True, exits=True, goals=True, turns=False):
    """Cases small enough for brute force. Most have a route, and about half have exits or several goals."""
    moves = draw(move_sets() if moves is None else moves)
    rng = draw(st.randoms(use_true_random=True))
    area = 12 if len(moves) > 5 else 16 if len(moves) > 4 else 25
    rows = rng.choice([1, 2, 3, 3, 4, 4, 5, 6])
    cols = min(7, area // rows) if rng.random() < 0.7 else rng.randint(1, min(7, area // rows))
    density = rng.choice([0, 0.1, 0.2, 0.3])
    grid = [[int(rng.random() >= density) for _ in range(cols)] for _ in range(rows)]
    start, goal = (0, 0), (rows - 1, cols - 1)
    if rng.random() < 0.5:
        start, goal = ((rng.randrange(rows), rng.randrange(cols)) for _ in range(2))
    if rng.random() < 0.9:
        grid[start[0]][start[1]] = grid[goal[0]][goal[1]] = 1
    prices = rng.choice([[1, 2, 3, 9], [0.25, 1, 1.1, 300.5]]) if costs and rng.random() < 0.3 else None
    more_goals = rng.choice([1, 1, 2, 3, 6]) if goals and rng.random() < 0.3 else 0
    return Case(
        grid,
        start,
        goal,
        moves,
        max_moves=rng.choice([None, None, "fewest", rng.randint(0, 8), rng.randint(4, 16)]) if limits else None,
        every_cell=every_cell and rng.random() < 0.2,
        corners=rng.choice(["never", "one", "always"]),
        diagonal_cost=rng.choice([math.sqrt(2), math.sqrt(2), 1, 2, 3, 0.5]),
        costs=prices and [[rng.choice(prices) for _ in range(cols)] for _ in range(rows)],
        exits=random_exits(rng, rows, cols) if exits and rng.random() < 0.35 else None,
        other_goals=tuple((rng.randrange(rows), rng.randrange(cols)) for _ in range(more_goals)),
        turn_cost=rng.choice([0, 0.3, 1, 2, 1000]) if turns else 0,
        facing=rng.choice([None, rng.choice(NAMES)]) if turns else None,
    )
