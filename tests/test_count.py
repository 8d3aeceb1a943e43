"""Counts, lengths and heat are right: against brute force, plain loops, published counts and symmetry."""

import csv
import math
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from brute import NAMES, STEPS, Case, cases, random_exits
from hypothesis import given, settings
from hypothesis import strategies as st

import ratmaze
from ratmaze.counting.budget import Budget
from ratmaze.counting.planner import Plan

THREE_WAYS = ["RDL", "RUL", "DRU", "DLU"]


def open_maze(rows, cols, **ends):
    return ratmaze.Maze(np.ones((rows, cols), bool), **ends)


def scattered(rows, cols, walls, seed):
    """A grid whose top row and last column are open, so that it has a route."""
    grid = np.random.default_rng(seed).random((rows, cols)) >= walls
    grid[0] = grid[:, -1] = True
    return grid


def check_against_brute_force(case):
    routes, expected = case.routes, case.expected
    assert routes.count() == len(expected)
    assert routes.count(7) == len(expected) % 7
    assert list(routes.count_by_length().items()) == sorted(Counter(len(cells) - 1 for cells in expected).items())
    visits = np.zeros(case.maze.shape)
    for cell, times in Counter(cell for cells in expected for cell in cells).items():
        visits[cell] = times
    np.testing.assert_allclose(routes.heat(), visits / max(1, len(expected)), rtol=1e-12, atol=0)
    drawn = routes.sample(5, seed=1)
    assert len(drawn) == (5 if expected else 0)
    assert {route.cells for route in drawn} <= set(expected)


@pytest.mark.oracle
@given(cases())
def test_every_question_agrees_with_brute_force(case):
    check_against_brute_force(case)


@pytest.mark.oracle
@given(cases(moves=st.lists(st.sampled_from(NAMES), min_size=3, max_size=7, unique=True), costs=False))
def test_unusual_moves_agree_with_brute_force(case):
    check_against_brute_force(case)


@pytest.mark.oracle
@given(cases(moves=st.sampled_from(THREE_WAYS).map(list), limits=False, every_cell=False, costs=False))
def test_three_straight_moves_agree_with_brute_force(case):
    check_against_brute_force(case)


@pytest.mark.oracle
@given(cases(costs=False))
def test_every_cell_agrees_with_brute_force(case):
    check_against_brute_force(replace(case, every_cell=True))


@pytest.mark.oracle
@given(cases(every_cell=False, costs=False), st.integers(0, 12))
def test_each_number_of_spare_moves_agrees_with_brute_force(case, spare):
    least = min(map(len, replace(case, max_moves=None).expected), default=1) - 1
    check_against_brute_force(replace(case, max_moves=least + spare))


@given(st.integers(0, 10**6), st.sampled_from([None, None, "fewest", 22, 30]))
def test_mazes_of_corridors_and_blocks_agree_with_brute_force(seed, limit):
    grid = ratmaze.generate(11, 13, algorithm="kruskal", loops=0.3, seed=seed).grid
    start, goal = random.Random(seed).sample([tuple(cell) for cell in np.argwhere(grid).tolist()], 2)
    check_against_brute_force(Case(grid.tolist(), start, goal, NAMES[:4], max_moves=limit))


def turned(case):
    """A quarter turn clockwise."""
    rows = len(case.grid)
    return moved(case, lambda table: np.rot90(table, -1), lambda row, col: (col, rows - 1 - row))


def mirrored(case):
    cols = len(case.grid[0])
    return moved(case, np.fliplr, lambda row, col: (row, cols - 1 - col))


def moved(case, change, place):
    names = {step: name for name, step in STEPS.items()}
    turn = {move: names[tuple(np.subtract(place(*step), place(0, 0)).tolist())] for move, step in STEPS.items()}
    return replace(
        case,
        grid=change(case.grid).tolist(),
        start=place(*case.start),
        goal=place(*case.goal),
        other_goals=tuple(place(*goal) for goal in case.other_goals),
        moves=[turn[move] for move in case.moves],
        exits=case.exits and {turn[move]: change(mask).tolist() for move, mask in case.exits.items()},
    )


@st.composite
def larger_cases(draw):
    """Too large for brute force, and so large enough for the engines that small cases never reach."""
    case = draw(cases(every_cell=False, costs=False))
    rng = draw(st.randoms(use_true_random=True))
    rows, cols = rng.randint(5, 6 if len(case.moves) > 4 else 9), rng.randint(7, 12)
    grid = scattered(rows, cols, rng.choice([0, 0.05, 0.15]), rng.randrange(1000))
    ends = [(0, 0), (rows - 1, cols - 1)]
    if rng.random() < 0.4:
        ends = rng.sample([tuple(cell) for cell in np.argwhere(grid).tolist()], 2)
    limit = rng.choice([None, None, "fewest", rng.randint(10, 30)])
    every_cell = rng.random() < 0.1
    case = replace(case, grid=grid.tolist(), start=ends[0], goal=ends[1], max_moves=limit, every_cell=every_cell)
    others = tuple((rng.randrange(rows), rng.randrange(cols)) for _ in case.other_goals)
    return replace(case, other_goals=others, exits=case.exits and random_exits(rng, rows, cols))


@settings(max_examples=100)
@given(larger_cases())
def test_turning_or_mirroring_a_maze_changes_no_answer(case):
    routes = case.routes
    count, lengths, heat = routes.count(), routes.count_by_length(), routes.heat()
    for other, expected in ((turned(case), np.rot90(heat, -1)), (mirrored(case), np.fliplr(heat))):
        assert (other.routes.count(), other.routes.count_by_length()) == (count, lengths)
        np.testing.assert_allclose(other.routes.heat(), expected, rtol=1e-11)


@settings(max_examples=100)
@given(larger_cases(), st.sampled_from([1, 2, 10**9 + 7, 2**50, 2**62 - 1, 2**63 - 25, 2**64, 10**30]))
def test_the_questions_agree_with_each_other(case, mod):
    routes = case.routes
    count, lengths = routes.count(), routes.count_by_length()
    assert (sum(lengths.values()), routes.count(mod)) == (count, count % mod)
    cells = sum((length + 1) * number for length, number in lengths.items())
    assert routes.heat().sum() == pytest.approx(cells / max(count, 1), rel=1e-11)
    assert [route in routes for route in routes.sample(3, seed=0)] == [True] * (3 if count else 0)


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from(["RDLU", "RDL", "R,D,L,U,SE,SW,NW,NE"]))
def test_a_cells_heat_is_the_share_of_routes_that_a_wall_there_would_stop(seed, moves):
    grid = scattered(6, 30, 0.15, seed)
    routes = ratmaze.Maze(grid).routes(moves, corners="always")
    cell = tuple(random.Random(seed).choice(np.argwhere(grid).tolist()))
    grid[cell] = False
    count, left = routes.count(), ratmaze.Maze(grid).routes(moves, corners="always").count()
    assert routes.heat()[cell] == pytest.approx((count - left) / count, rel=1e-11)


def ways_from_the_corner(grid, diagonal):
    """By cell, in plain long numbers. A diagonal move may pass walls."""
    ways = np.zeros(np.add(grid.shape, 1), object)
    for row, col in np.argwhere(grid).tolist():
        ways[row + 1, col + 1] = ways[row, col + 1] + ways[row + 1, col] + diagonal * ways[row, col] + (row + col == 0)
    return ways[1:, 1:]


@pytest.mark.parametrize("moves", ["RD", "R,D,SE"])
@pytest.mark.parametrize(("rows", "cols", "walls"), [(400, 380, 0.1), (3, 5000, 0), (900, 150, 0.02)])
def test_long_numbers_agree_with_a_plain_loop(moves, rows, cols, walls):
    grid = scattered(rows, cols, walls, seed=1)
    forward = ways_from_the_corner(grid, moves != "RD")
    backward = ways_from_the_corner(grid[::-1, ::-1], moves != "RD")[::-1, ::-1]
    routes, total = ratmaze.Maze(grid).routes(moves, corners="always"), forward[-1, -1]
    assert routes.count() == total
    assert [routes.count(mod) for mod in (97, 2**61 - 1, 2**70)] == [total % mod for mod in (97, 2**61 - 1, 2**70)]
    np.testing.assert_allclose(routes.heat(), (forward * backward / total).astype(float), rtol=1e-11, atol=1e-200)


@pytest.mark.parametrize(("moves", "limit"), [("RD", None), ("R,D,NW", "fewest")])
def test_heat_keeps_a_small_number_that_lies_beside_a_vast_one(moves, limit):
    """Half the routes cross a field and then a corridor, and half the reverse. Midway, their ways are 2**1200 to 1."""
    side = 620
    grid = np.zeros((2 * side + 3, 2 * side + 3), bool)
    grid[0, :2] = grid[:side, 2 : side + 2] = grid[side - 1, 2:] = grid[side:, -1] = True
    routes = ratmaze.Maze(grid | grid[::-1, ::-1]).routes(moves, max_moves=limit)
    assert routes.heat()[side + 1, [0, -1]] == pytest.approx([0.5, 0.5], abs=1e-9)
    assert 160 < sum(route.directions[0] == "R" for route in routes.sample(400, seed=1)) < 240


@pytest.mark.parametrize("cols", [127, 128, 129, 20_000])
def test_three_straight_moves_leave_each_row_at_any_column(cols):
    routes = open_maze(3, cols).routes("RDL")
    assert routes.count() == cols**2
    np.testing.assert_allclose(routes.heat()[0], 1 - np.arange(cols) / cols, rtol=1e-9)
    assert all(route in routes for route in routes.sample(20, seed=1))


def test_a_count_may_have_more_digits_than_python_prints():
    assert open_maze(2, 20_000).routes(4).count() == 2**19_999


@pytest.mark.parametrize("shape", [(12, 13), (13, 12)])
@pytest.mark.parametrize("seed", range(2))
def test_a_wide_maze_with_a_few_thin_walls_is_counted_by_ranks(shape, seed):
    right, down = np.random.default_rng(seed).random((2, *shape)) > 0.04
    exits = {"R": right, "D": down, "L": np.roll(right, 1, 1), "U": np.roll(down, 1, 0)}
    routes = ratmaze.Maze(np.ones(shape), exits=exits).routes(4)
    assert Plan(routes._puzzle, Budget(None, None), use_ranks=True).ranked
    assert routes.count() == sum(routes.count_by_length().values())  # which hashes its states


def test_a_perfect_maze_has_one_route():
    routes = ratmaze.generate(301, 301, seed=1).routes(4)
    route = routes.first()
    assert (routes.count(), routes.count_by_length(), routes.sample(2)) == (1, {route.length: 1}, [route, route])
    assert np.array_equal(routes.heat(), route.matrix())


def test_open_squares_in_a_row_multiply():
    grid = np.zeros((19, 19), bool)
    grid[:9, :9] = grid[10:, 10:] = grid[9, 8:11] = True
    assert ratmaze.Maze(grid).routes(4).count() == 3_266_598_486_981_642**2


def test_a_limit_makes_a_vast_maze_small():
    routes = open_maze(2000, 2000, start=(1000, 1000), goal=(1003, 1004)).routes(4, max_moves=8)
    assert routes.count(memory="4M") == math.comb(7, 3)
    assert routes.heat().sum() == pytest.approx(8)


def test_known_counts_under_a_limit_and_through_every_cell():
    assert open_maze(7, 7, goal=(6, 0)).routes(4, every_cell=True).count() == 88_418
    assert open_maze(10, 10).routes(4, max_moves=30).count() == 3_098_247_352


# From the OEIS, by sequence: the moves, whether through every cell, and the counts for open squares by their side.
OEIS = {
    "A007764": (4, False, {5: 8512, 7: 575780564, 9: 3266598486981642, 13: 64528039343270018963357185158482118}),
    "A140518": (8, False, {3: 235, 4: 96371, 5: 447544629, 7: 10621309947362277575}),
    "A333580": (4, True, {5: 104, 7: 111712}),
    "A008288": ("R,D,SE", False, {3: 13, 5: 321, 6: 1683}),
}


@pytest.mark.parametrize("sequence", OEIS)
def test_open_squares_have_their_published_counts(sequence):
    moves, every_cell, counts = OEIS[sequence]
    assert {side: open_maze(side, side).routes(moves, every_cell=every_cell).count() for side in counts} == counts


def test_published_counts(outside_data):
    """The wider squares take from seconds to years, and some are in the benchmarks."""
    widest = {"4": 15, "8": 9, "R,D,SE": math.inf}
    with open(outside_data / "counts.csv") as file:
        rows = [row for row in csv.DictReader(file) if min(int(row["rows"]), int(row["cols"])) <= widest[row["moves"]]]
    assert len(rows) > 250
    for row in rows:
        routes = open_maze(int(row["rows"]), int(row["cols"])).routes(
            row["moves"], every_cell=row["every_cell"] == "true"
        )
        assert routes.count() == int(row["routes"]), row
