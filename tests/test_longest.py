"""The longest route is a route, and none is longer."""

from dataclasses import replace

import numpy as np
import pytest
from brute import cases
from hypothesis import given, settings
from hypothesis import strategies as st
from test_count import THREE_WAYS, larger_cases, open_maze, scattered

import ratmaze


def check_longest(case):
    route = case.routes.longest()
    if case.expected:
        assert route.cells in case.expected
        assert len(route.cells) == max(map(len, case.expected))
    else:
        assert route is None


@pytest.mark.oracle
@given(cases(costs=False))
def test_the_longest_route_agrees_with_brute_force(case):
    check_longest(case)
    check_longest(replace(case, every_cell=False, max_moves=None))


@pytest.mark.oracle
@given(cases(moves=st.sampled_from(THREE_WAYS).map(list), limits=False, every_cell=False, costs=False))
def test_three_straight_moves_agree_with_brute_force(case):
    check_longest(case)


@settings(max_examples=60)
@given(larger_cases())
def test_its_length_is_the_last_that_is_counted(case):
    routes = case.routes
    route = routes.longest()
    assert (route and route.length) == max(routes.count_by_length(), default=None)
    assert route is None or route in routes


@pytest.mark.parametrize(("moves", "length"), [("RD", 1198), ("R,D,SE", 1198), ("RDL", 600 * 600 - 600)])
def test_a_vast_maze_is_no_trouble_where_routes_cannot_wander(moves, length):
    """With an even number of rows, a zigzag must spare one row's worth of cells to end on the right."""
    routes = open_maze(600, 600).routes(moves)
    route = routes.longest(memory="32M")
    assert route.length == length
    assert route in routes


def test_a_tour_is_found_in_a_room_too_wide_to_sweep():
    assert open_maze(31, 31).routes(4, every_cell=True).longest().length == 31 * 31 - 1


def test_a_tour_is_swept_for_where_backtracking_gives_up(monkeypatch):
    monkeypatch.setattr("ratmaze.counting._TOUR_STEPS", 1)
    routes = open_maze(7, 9).routes(4, every_cell=True)
    assert routes.longest() in routes


def test_one_way_slopes_shorten_a_walk_in_the_woods():
    """Junctions five by five, with corridors of five moves. Downhill, all routes are equally long."""
    grid = np.zeros((21, 21), bool)
    grid[::5] = grid[:, ::5] = True
    slopes = np.zeros_like(grid)
    slopes[1::5] = slopes[:, 1::5] = True
    assert ratmaze.Maze(grid).routes(4).longest().length == 24 * 5
    assert ratmaze.Maze(grid, exits={"L": ~slopes, "U": ~slopes}).routes(4).longest().length == 8 * 5


@pytest.mark.parametrize("moves", [4, "RD", "R,D,SE", "RDL"])
def test_the_budget_is_kept(moves):
    with pytest.raises(ratmaze.TooLargeError, match="memory budget"):
        open_maze(600, 600).routes(moves).longest(memory="200K")


def test_the_budget_changes_nothing():
    routes = ratmaze.Maze(scattered(9, 150, 0.05, seed=1)).routes(4)
    assert routes.longest(memory="3M") == routes.longest()
