"""Random mazes of a set difficulty."""

import os
from typing import Literal

from ratmaze.errors import whole_number
from ratmaze.generators.recipe import Recipe
from ratmaze.maze import Maze
from ratmaze.rules import Moves


def generate(
    rows: int,
    cols: int,
    *,
    algorithm: Literal["backtracker", "prim", "kruskal", "wilson", "scatter"] = "backtracker",
    seed: int | None = None,
    loops: float = 0,
    density: float | None = None,
    moves: Moves | None = None,
    solvable: bool | float | Literal["yes", "no", "any"] = True,
    min_moves: int | None = None,
    max_moves: int | None = None,
    min_backtracks: int | None = None,
    ends: Literal["corners", "random", "farthest"] = "corners",
    rooms: bool = False,
    openings: bool = False,
) -> Maze:
    """A random maze of exactly `rows` by `cols` cells. The same seed gives the same maze.

    "scatter" makes each cell a wall with the chance `density` (0.25). The other algorithms make a perfect maze,
    walled all round, and then open the share `loops` of the walls between its rooms. With `rooms`, those walls are
    thin, and the size, the ends and lengths count rooms. `openings` cuts the outer wall beside each end.

    `solvable` and the bounds on the shortest route, `min_moves` and `max_moves`, hold under `moves`: by default
    "RD" for scatter from corner to corner, and otherwise 4. A number for `solvable` is the chance of a route. The
    textbook's backtracking, trying `moves` in their order, takes at least `min_backtracks` "back" steps before it finds
    a route or gives up. What cannot be met raises `MazeError`.

    A maze takes about O(cells). Where chance must meet a demand, mazes are drawn until one does, up to 100 million
    cells.

    >>> generate(21, 21, seed=1).routes(4).count()
    1
    >>> generate(9, 9, algorithm="scatter", min_moves=10, max_moves=5)
    Traceback (most recent call last):
    ratmaze.errors.MazeError: no route has at least 10 moves and at most 5
    """
    recipe = Recipe(
        rows,
        cols,
        algorithm,
        loops,
        density,
        moves,
        solvable,
        min_moves,
        max_moves,
        ends,
        rooms,
        openings,
        min_backtracks,
    )
    seed = fresh_seed() if seed is None else whole_number("seed", seed)
    return next(recipe.in_turn(seed)).maze(seed)


def fresh_seed() -> int:
    """From the system, so that forked workers never share one. 53 bits, which JSON readers keep exact."""
    return int.from_bytes(os.urandom(7)) >> 3
