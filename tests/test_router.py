"""`Maze.router`, against brute force on small mazes and against flow fields on larger ones."""

import math
import pickle
import threading
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from brute import cases
from hypothesis import given

import ratmaze
from ratmaze import Maze, MazeError, Router, TooLargeError
from ratmaze.search import hubs

SIDE = 40 if ratmaze.COMPILED else 9
SEEDS = range(12 if ratmaze.COMPILED else 2)


def kind_of(router):
    return repr(router).split("with ")[1][:-1]


def random_grid(rng, side=SIDE):
    """Scattered walls, or blocks, or diagonal lines, of any density."""
    rows, cols = rng.integers(side // 2, side, 2)
    grid = rng.random((rows, cols)) >= rng.choice([0, 0.02, 0.1, 0.25, 0.4])
    for row, col, size in rng.integers(0, (rows, cols, side // 3), (rng.choice([0, 6]), 3)):
        block = grid[row : row + size, col : col + size]
        block &= ~np.eye(*block.shape, dtype=bool) if rng.random() < 0.5 else False
    return grid


def thin_walls(rng, shape):
    right, down = rng.random((2, *shape)) >= rng.choice([0.03, 0.3])
    return {"R": right, "L": np.roll(right, 1, 1), "D": down, "U": np.roll(down, 1, 0)}


def assert_agrees_with_fields(router, rng, moves, **rules):
    maze = router.maze
    starts = np.argwhere(np.ones(maze.shape))
    for goal in map(tuple, starts[rng.integers(len(starts), size=3)].tolist()):
        expected = maze.toward(goal, moves, **rules).cost
        costs = router.costs(starts, [goal] * len(starts)).reshape(maze.shape)
        np.testing.assert_allclose(costs, expected, rtol=1e-9)
        for start in map(tuple, starts[rng.integers(len(starts), size=SIDE)].tolist()):
            route = router.route(start, goal)
            assert (route.cost if route else math.inf) == costs[start]
            assert route is None or route in maze.routes(moves, start=start, goal=goal, **rules)


@pytest.mark.oracle
@given(cases(limits=False, every_cell=False, goals=False))
def test_a_route_is_one_of_the_cheapest(case):
    router = case.maze.router(",".join(case.moves), corners=case.corners, diagonal_cost=case.diagonal_cost)
    least = min(map(case.cost, case.expected), default=math.inf)
    route = router.route(case.start, case.goal)
    assert route.cells in case.expected if case.expected else route is None
    assert (route.cost if route else math.inf) == pytest.approx(least)
    assert router.costs([case.start], [case.goal]).tolist() == [pytest.approx(least)]


@pytest.mark.oracle
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("corners", ["never", "one", "always"])
@pytest.mark.parametrize("room", [0, 30, 1000], ids=["no hubs listed", "some listed", "all listed"])
def test_hubs_agree_with_fields(seed, corners, room):
    rng = np.random.default_rng([seed, len(corners), room])
    for moves, diagonal_cost in (4, 1), (8, math.sqrt(2)), (8, rng.choice([1, 1.001, 1.5, 2])):
        grid = random_grid(rng)
        maze = Maze(grid, exits=thin_walls(rng, grid.shape) if rng.random() < 0.3 else None)
        with mock.patch.object(hubs, "BYTES_A_CELL", room):
            router = maze.router(moves, corners=corners, diagonal_cost=diagonal_cost)
        assert kind_of(router) == "hubs"
        assert_agrees_with_fields(router, rng, moves, corners=corners, diagonal_cost=diagonal_cost)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("dearest", [9, 1e9, 1e90])
def test_landmarks_agree_with_fields(seed, dearest):
    rng = np.random.default_rng(seed)
    grid = random_grid(rng)
    costs = rng.choice([1 / dearest, 1, 2.5, dearest], grid.shape, p=[0.01, 0.6, 0.3, 0.09])
    one_way = {"R": rng.random(grid.shape) > 0.2} if seed % 2 else None
    moves = 4 if seed % 3 else 8
    router = Maze(grid, costs=costs, exits=one_way).router(moves)
    assert kind_of(router) == "landmarks"
    assert_agrees_with_fields(router, rng, moves)


def test_landmarks_in_a_maze_that_is_cut_into_strips():
    rng = np.random.default_rng(1)
    maze = Maze.from_costs(rng.integers(0, 6, (310, 330)))
    starts, goals = rng.integers(0, 310, (2, 20, 2))
    routes = [
        maze.routes(8, start=start, goal=tuple(goal)).shortest() for start, goal in zip(starts, goals, strict=True)
    ]
    assert maze.router(8).costs(starts, goals) == pytest.approx([route.cost if route else math.inf for route in routes])


@pytest.mark.parametrize("moves", [4, 8])
def test_runs_of_hundreds_of_cells(moves):
    rng = np.random.default_rng(moves)
    grid = np.ones((600, 560), bool)
    grid[tuple(rng.integers(0, 560, (2, 12)))] = grid[300, 5:] = False
    assert_agrees_with_fields(Maze(grid).router(moves), rng, moves)


@pytest.mark.parametrize(
    ("moves", "rules", "kind"),
    [
        (8, {"diagonal_cost": 3}, "hubs"),
        ("R,D,L,U,SE", {"diagonal_cost": 2, "corners": "one"}, "hubs"),
        (8, {"diagonal_cost": 3, "corners": "always"}, "landmarks"),
        (8, {"diagonal_cost": 0.5}, "landmarks"),
        ("RD", {}, "no index"),
    ],
)
def test_other_rules(moves, rules, kind):
    rng = np.random.default_rng(3)
    router = Maze(rng.random((20, 20)) > 0.2).router(moves, **rules)
    assert kind_of(router) == kind
    assert_agrees_with_fields(router, rng, moves, **rules)


def test_no_landmarks_where_they_would_not_pay():
    rng = np.random.default_rng(1)
    walled, one_way = rng.random((40, 40)) > 0.3, {"R": rng.random((40, 40)) > 0.1}
    nearly_flat = Maze.from_costs(1 + (rng.random((40, 40)) > 0.99))
    assert kind_of(nearly_flat.router(8)) == "no index"
    assert [kind_of(Maze(walled, exits=one_way).router(moves)) for moves in (4, 8)] == ["no index", "landmarks"]


@pytest.mark.parametrize(("length", "kind"), [(300, "landmarks"), (70_000, "no index")])
def test_a_long_row_has_no_room_for_landmarks(length, kind):
    assert kind_of(Maze.from_costs(np.random.default_rng(1).integers(1, 9, (1, length))).router(4)) == kind


@pytest.mark.parametrize("moves", [4, 8])
def test_long_slanting_walls_whose_bends_hide_each_other(moves):
    rows, cols = np.indices((620, 620))
    grid = (abs(cols - rows) < 12) | (cols > rows + 13) | (rows == 600)
    rng = np.random.default_rng(moves)
    router = Maze(grid).router(moves)
    assert kind_of(router) == "hubs"
    assert_agrees_with_fields(router, rng, moves)


@pytest.mark.parametrize("bound", ["WORK_A_CELL", "EDGES_A_CELL"])
def test_past_its_bounds_it_searches(bound):
    rng = np.random.default_rng(1)
    maze = Maze(rng.random((80, 80)) > 0.1)
    with mock.patch.object(hubs, bound, 0):
        router = maze.router(8)
    assert (kind_of(router), kind_of(maze.router(8))) == ("no index", "hubs")
    assert_agrees_with_fields(router, rng, 8)


@pytest.mark.parametrize("count", [0, 1, 10, 150])
@pytest.mark.parametrize(("moves", "priced"), [(8, False), (8, True), ("RDU", False)])
def test_a_table_holds_every_pair(count, moves, priced):
    rng = np.random.default_rng(count)
    grid = rng.random((30, 30)) > 0.3
    router = Maze(grid, costs=rng.integers(1, 9, grid.shape) if priced else None).router(moves)
    cells = rng.integers(0, 30, (count, 2))
    pairs = router.costs(np.repeat(cells, count, 0), np.tile(cells, (count, 1)))
    np.testing.assert_allclose(router.table(cells, threads=3), pairs.reshape(count, count), rtol=1e-12)


def test_threads_change_no_answer_and_may_share_a_router():
    rng = np.random.default_rng(1)
    router = Maze(rng.random((60, 60)) > 0.2).router(8)
    starts, goals = rng.integers(0, 60, (2, 10_000, 2))
    results = []
    asking = [threading.Thread(target=lambda: results.append(router.costs(starts, goals, threads=3))) for _ in range(3)]
    for thread in asking:
        thread.start()
    for thread in asking:
        thread.join()
    assert np.array_equal(results, [router.costs(starts, goals, threads=1)] * 3)


@pytest.mark.parametrize(
    ("moves", "walls", "priced"),
    [(8, 0.005, False), (8, 0.2, False), (4, 0.002, False), (4, 0.38, False), (8, 0.2, True), ("RDU", 0.2, False)],
)
def test_searches_on_several_threads_give_the_costs_of_shortest(moves, walls, priced, monkeypatch):
    monkeypatch.setattr("ratmaze.router._SECONDS_A_THREAD", 1e-12)
    monkeypatch.setattr("ratmaze.router.build_index", lambda *arguments: None)
    rng = np.random.default_rng(2)
    maze = Maze(rng.random((110, 110)) > walls, costs=rng.integers(1, 9, (110, 110)) if priced else None)
    starts, goals = rng.integers(0, 110, (2, 300, 2))
    routes = [maze.routes(moves, start=start, goal=goal).shortest() for start, goal in zip(starts, goals, strict=True)]
    expected = [np.inf if route is None else route.cost for route in routes]
    np.testing.assert_allclose(maze.router(moves).costs(starts, goals, threads=4), expected, rtol=1e-12)


@pytest.mark.parametrize(("moves", "priced"), [(8, False), (4, True), ("RD", False)])
def test_a_pickle_holds_the_index_and_one_of_another_version_is_built_again(moves, priced):
    rng = np.random.default_rng(1)
    grid = rng.random((20, 20)) > 0.2
    router = Maze(grid, costs=rng.integers(1, 9, grid.shape) if priced else None).router(moves, corners="one")
    cells = rng.integers(0, 20, (20, 2))
    stored = pickle.dumps(router)
    with mock.patch.object(Router, "_index", side_effect=AssertionError):
        loaded = pickle.loads(stored)
    rebuilt = Router.__new__(Router)
    rebuilt.__setstate__(router.__getstate__() | {"version": 99, "index": {"unknown": "arrays"}})
    for other in loaded, rebuilt:
        assert repr(other) == repr(router) and np.array_equal(other.table(cells), router.table(cells))


@pytest.mark.parametrize("priced", [False, True])
def test_a_pickle_may_hand_its_arrays_over_read_only(priced):
    rng = np.random.default_rng(1)
    grid, cells, buffers = rng.random((20, 20)) > 0.2, rng.integers(0, 20, (20, 2)), []
    router = Maze(grid, costs=rng.integers(1, 9, grid.shape) if priced else None).router(8)
    loaded = pickle.loads(pickle.dumps(router, 5, buffer_callback=buffers.append), buffers=map(bytes, buffers))
    assert repr(loaded) == repr(router) and np.array_equal(loaded.table(cells), router.table(cells))


@pytest.mark.parametrize("name", ["routers.pkl", "routers-2.pkl"])
def test_the_stored_routers_open(name):
    by_hubs, by_landmarks = pickle.loads((Path(__file__).parent / "stored" / name).read_bytes())
    assert by_hubs.table([(0, 0), (2, 3)]).tolist() == [[0, 5], [5, 0]]
    assert by_landmarks.route((0, 0), (1, 1)).cost == 3


def test_progress_rises_to_its_total_and_may_stop_the_work():
    maze, reports = Maze(np.random.default_rng(1).random((100, 100)) > 0.2), []
    maze.router(8, progress=lambda done, total: reports.append(done / total))
    assert reports == sorted(reports) and 0 < reports[2] < reports[-1] == 1
    with pytest.raises(ZeroDivisionError):
        maze.router(8, progress=lambda done, total: 1 / 0)


@pytest.mark.parametrize("grid", [[[0]], [[1]], [[0, 0], [0, 0]], [[1] * 700]])
@pytest.mark.parametrize("priced", [False, True])
def test_mazes_with_nothing_to_index(grid, priced):
    router = Maze(grid, costs=np.full(np.shape(grid), 2) if priced else None).router(8)
    assert router.table([(0, 0)]).tolist() == [[0 if grid[0][0] else math.inf]]
    assert (router.route((0, 0), (0, 0)) is not None) == grid[0][0]


@pytest.mark.parametrize(
    ("ask", "error", "message"),
    [
        (lambda router: router.route((0, 0), (2, 0)), MazeError, r"goal \(2, 0\) is outside the 2x2 maze"),
        (lambda router: router.costs([(0, 0)] * 20 + [(0, -1)], [(0, 0)] * 21), MazeError, r"start \(0, -1\) is out"),
        (lambda router: router.costs([(0, 0)], [(0, 0), (1, 1)]), MazeError, "go in pairs, but there are 1 and 2"),
        (lambda router: router.costs((0, 0), (1, 1)), MazeError, r"an \(n, 2\) array"),
        (lambda router: router.table(np.zeros((3, 2))), MazeError, "whole numbers"),
        (lambda router: router.table([], threads=0), MazeError, "threads must be"),
        (lambda router: router.table(np.zeros((16_385, 2), int)), TooLargeError, "past the limit of 16,384"),
        (lambda router: router.maze.router(4, progress=True), MazeError, "progress must be a function"),
    ],
)
def test_bad_arguments(ask, error, message):
    with pytest.raises(error, match=message):
        ask(Maze(np.ones((2, 2))).router(4))


@pytest.mark.parametrize("name", ["32room_000", "Berlin_0_256", "maze512-1-0", "maze512-32-0", "random512-10-0"])
def test_every_published_length(outside_data, name):
    queries = np.loadtxt(outside_data / "movingai" / f"{name}.map.scen", skiprows=1, usecols=range(4, 9))
    cells = queries[:, :4].astype(int)
    router = ratmaze.load(outside_data / "movingai" / f"{name}.map").router(8)
    assert router.costs(cells[:, [1, 0]], cells[:, [3, 2]]) == pytest.approx(queries[:, 4], abs=0.01)
