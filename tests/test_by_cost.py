"""Turn costs, and routes from the cheapest up."""

import heapq
import json
import pickle
from itertools import islice, pairwise
from unittest import mock

import networkx as nx
import numpy as np
import pytest
from brute import cases
from hypothesis import given, settings

from ratmaze import Maze, MazeError, TooLargeError, load
from ratmaze.search import constrained, questions


@pytest.mark.oracle
@settings(max_examples=4 * settings().max_examples)
@given(cases(turns=True))
def test_by_cost_is_every_route_from_the_cheapest_up(case):
    found = list(case.routes.by_cost())
    assert sorted(route.cells for route in found) == sorted(case.expected)
    assert [route.cost for route in found] == pytest.approx(sorted(map(case.cost, case.expected)), rel=1e-11)
    assert [route.cost for route in found] == pytest.approx([case.cost(route.cells) for route in found], rel=1e-12)
    assert case.routes.shortest() == (found[0] if found else None)


@pytest.mark.oracle
@settings(max_examples=2 * settings().max_examples)
@given(cases(turns=True))
def test_check_counts_the_turns(case):
    least = min(map(case.cost, case.expected), default=0)
    cheapest = [cells for cells in case.expected if case.cost(cells) == pytest.approx(least, rel=1e-9)]
    for route in islice(case.routes, 12):
        assert case.routes.check(route).shortest == (route.cells in cheapest)
        # A matrix stands for the cheapest order of its cells.
        assert case.routes.check(route.matrix()).shortest == any({*cells} == {*route.cells} for cells in cheapest)


@pytest.mark.parametrize("seed", range(4))
def test_the_first_hundred_cost_what_networkx_finds(seed):
    rng = np.random.default_rng(seed)
    costs = rng.integers(1, 10, (9, 11))
    graph = nx.grid_2d_graph(9, 11).to_directed()
    nx.set_edge_attributes(graph, {(a, b): costs[b] for a, b in graph.edges}, "cost")
    theirs = islice(nx.shortest_simple_paths(graph, (0, 0), (8, 10), "cost"), 100)
    ours = list(islice(Maze(np.ones((9, 11)), costs=costs).routes(4).by_cost(), 100))
    assert [route.cost for route in ours] == [nx.path_weight(graph, path, "cost") for path in theirs]
    assert len(set(ours)) == 100


def test_ties_do_not_upset_the_order():
    costs = [route.cost for route in islice(Maze(np.ones((5, 9))).routes(8, turn_cost=0.5).by_cost(), 3000)]
    assert costs == sorted(costs)


@pytest.mark.parametrize("seed", range(6))
def test_turns_cost_what_a_plain_search_over_headings_finds(seed):
    rng = np.random.default_rng(seed)
    grid, costs = rng.random((40, 50)) > 0.2, rng.integers(1, 1 + seed + 1, (40, 50))
    grid[:2, :2] = grid[-2:, -2:] = True
    steps, waiting, done = [(0, 1), (1, 0), (0, -1), (-1, 0)], [(0, 0, 0, 2)], {}
    while waiting:
        cost, row, col, heading = heapq.heappop(waiting)
        if 0 <= row < 40 and 0 <= col < 50 and grid[row, col] and (row, col, heading) not in done:
            done[row, col, heading] = cost
            down, right = steps[heading]
            heapq.heappush(
                waiting, (cost + costs[(row + down) % 40, (col + right) % 50], row + down, col + right, heading)
            )
            for turn in (1, 3):
                heapq.heappush(waiting, (cost + 3, row, col, (heading + turn) % 4))
    route = Maze(grid, costs=costs).routes(4, turn_cost=3, facing="L").shortest()
    assert route.cost == min(done[39, 49, heading] for heading in range(4))


@pytest.mark.parametrize("seed", range(20))
def test_costs_that_rounding_swallows_make_no_loop(seed):
    rng = np.random.default_rng(seed)
    costs = rng.choice([1e-3, 1, 1e16], (4, 4))
    routes = Maze(np.ones((4, 4)), costs=costs).routes(8, turn_cost=1.5, max_moves=rng.choice([None, 6]))
    found = list(islice(routes.by_cost(), 60))
    assert all(route in routes for route in found)
    assert len(set(found)) == 60
    assert all(a.cost <= b.cost * (1 + 1e-9) for a, b in pairwise(found))


def test_other_angles_are_in_proportion():
    routes = Maze(np.ones((3, 3))).routes(8, diagonal_cost=1, turn_cost=10, facing="l")
    assert [routes.route(moves).cost for moves in ("SE,SE", "R,R,D,D", "D,NE,D,D,R")] == [17, 34, 55]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"turn_cost": -1}, "turn_cost must be a number from 0 to 1e100, not -1"),
        ({"turn_cost": float("nan")}, "turn_cost must be"),
        ({"turn_cost": "2"}, "turn_cost must be"),
        ({"facing": "east"}, "facing must be R, D, L, U, SE, SW, NW or NE, not 'east'"),
        ({"facing": 0}, "facing must be"),
    ],
)
def test_bad_turn_rules(rules, message):
    with pytest.raises(MazeError, match=message):
        Maze([[1]]).routes(4, **rules)


def test_turn_rules_are_stored(tmp_path, cli):
    maze = Maze(np.ones((3, 3)))
    route = maze.routes(4, turn_cost=2, facing="D").shortest()
    assert (route.directions, route.cost, pickle.loads(pickle.dumps(route)).cost) == ("DDRR", 6, 6)
    maze.save(tmp_path / "turns.json", route=route)
    assert load(tmp_path / "turns.json") == maze
    assert json.loads(cli("solve", "turns.json").out)["route"]["cost"] == 6


def test_the_commands(cli):
    maze = "S..\n...\n..G"
    solved = cli("solve", "--turn-cost", 2, "--facing", "D", "--format", "directions", stdin=maze)
    assert solved.out == "DDRR\n"
    assert "2 a quarter turn, facing D: a route of 4 moves that costs 6" in solved.err
    options = "--by-cost", "--turn-cost", 2, "--facing", "D", "--limit", 2
    assert cli("list", *options, "--format", "directions", stdin=maze).out.split()[0] == "DDRR"
    records = cli("list", *options, stdin=2 * (json.dumps({"maze": maze.split()}) + "\n")).out.splitlines()
    assert [[route["cost"] for route in json.loads(line)["routes"]] for line in records] == [[6, 8]] * 2


def test_limits():
    tours = Maze(np.ones((5, 5))).routes(4, every_cell=True, turn_cost=1).by_cost()
    with mock.patch.object(questions, "MOST_SORTED_TOURS", 100):
        assert next(tours).cost == 24 + 8
        with pytest.raises(TooLargeError, match="over 100 routes pass through every cell"):
            next(tours)
    costs = np.random.default_rng(0).choice([1, 1000], (60, 60), p=[0.6, 0.4])
    with mock.patch.object(constrained, "MAX_LABELS", 1000), pytest.raises(TooLargeError, match="part routes"):
        Maze(np.ones((60, 60)), costs=costs).routes(4, turn_cost=1, max_moves=120).shortest()
