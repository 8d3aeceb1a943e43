import numpy as np
import pytest
from brute import cases
from hypothesis import given, settings

import ratmaze


@pytest.mark.oracle
@settings(max_examples=6 * settings().max_examples)
@given(cases(turns=True))
def test_bottlenecks_are_on_every_route(case):
    first = case.expected[0] if case.expected else ()
    assert case.routes.bottlenecks() == tuple(cell for cell in first if all(cell in route for route in case.expected))


@pytest.mark.parametrize("spare", [None, 0, 2, 6, 20])
@pytest.mark.parametrize("seed", range(5))
def test_to_wall_one_off_leaves_no_route(seed, spare):
    maze = ratmaze.generate(25, 31, seed=seed, loops=0.1)
    route = maze.routes(4).shortest()
    limit = None if spare is None else route.length + spare

    def is_needed(cell):
        grid = np.array(maze.grid)
        grid[cell] = False
        return not ratmaze.Maze(grid, start=maze.start, goal=maze.goal).routes(4, max_moves=limit)

    assert maze.routes(4, max_moves=limit).bottlenecks() == tuple(filter(is_needed, route.cells))
