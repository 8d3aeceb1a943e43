import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import networkx as nx
import numpy as np
import pytest
from brute import NAMES, Case, move_sets, random_exits
from hypothesis import given, settings
from hypothesis import strategies as st

import ratmaze
from ratmaze import Maze, MazeError
from ratmaze.search import strips, workspace
from ratmaze.search.blind import LONGEST_VIEW, blind_moves
from ratmaze.search.canonical import forced_turns
from ratmaze.search.engines import cheapest, pick_engine

SIDE = 45 if ratmaze.COMPILED else 12


@st.composite
def maps(draw, moves=None):
    """Too large for brute force: scattered walls or bars, sometimes with costs or exits."""
    moves = draw(moves or st.one_of(st.just(NAMES), st.just(NAMES), st.just(NAMES[:4]), move_sets()))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = rng.integers(1, SIDE, 2)
    grid = rng.random(shape) >= rng.choice([0, 0.03, 0.1, 0.25, 0.4])
    for row, col in rng.integers(0, shape, (rng.choice([0, 0, 5, 15]), 2)):
        height, width = rng.permutation([1, rng.integers(2, 20)])
        grid[row : row + height, col : col + width] = False
    costs = [rng.integers(1, 10, shape), rng.random(shape) + 0.01, 10.0 ** rng.integers(-3, 20, shape), *[None] * 4]
    costs = costs[rng.integers(len(costs))]
    case = Case(
        grid.tolist(),
        (0, 0),
        (0, 0),
        moves,
        corners=str(rng.choice(["never", "one", "always"])),
        diagonal_cost=float(rng.choice([1, math.sqrt(2), math.sqrt(2), 1.9, 2, 3, 0.6])),
        costs=None if costs is None else costs.tolist(),
        exits=random_exits(rng, *shape) if rng.random() < 0.4 else None,
    )
    return case, [tuple(cell) for cell in rng.integers(0, shape, (12, 2)).tolist()]


@pytest.fixture(autouse=True)
def narrow_strips(request, monkeypatch):
    """Lay out even small mazes as large ones are, unless a side is very short or the test is of the shipped sizes."""
    if "shipped" not in request.node.name:
        monkeypatch.setattr(strips, "SHIFT", 2)
        monkeypatch.setattr(strips, "LEAST_SIDE", SIDE // 3)
    workspace._spares_for.cache_clear()
    yield
    workspace._spares_for.cache_clear()


def by_engine(routes, engine):
    """The route that one engine finds, or with None the one that `shortest` gives."""
    if engine is None or not routes._puzzle.ends_open or routes.start == routes.goal:
        return routes.shortest()
    word = cheapest(routes._puzzle, engine)
    return None if word is None else ratmaze.Route(routes._puzzle, word)


def engines_for(case):
    """Each engine is exact under the rules that it serves, even on ground that does not suit it."""
    engines = [None, "astar"]
    if case.costs is None and {*case.moves} == {*NAMES[:4]}:
        engines += ["hadlock"] if case.exits else ["hadlock", "hadlock then jumps"]
    if case.costs is None and not case.exits and len(case.moves) == 8 and 1 <= case.diagonal_cost <= 2:
        engines += ["jumps", "stepper", "skipping stepper"]
    return engines


def graph_of(case):
    graph = nx.DiGraph()
    for cell in map(tuple, np.argwhere(case.grid).tolist()):
        graph.add_node(cell)
        graph.add_weighted_edges_from((cell, other, case.cost([cell, other])) for other in case.neighbours(cell))
    return graph


def rules_of(case):
    return {"moves": ",".join(case.moves), "corners": case.corners, "diagonal_cost": case.diagonal_cost}


def costs_from(graph, cell):
    return nx.single_source_dijkstra_path_length(graph, cell) if cell in graph else {}


def assert_route(route, graph, start, goals, cost):
    assert (route is None) == (cost is None)
    if route:
        assert route.cells[0] == start
        assert route.cells[-1] in goals
        assert nx.is_simple_path(graph, route.cells)
        assert route.cost == pytest.approx(cost, rel=1e-9)


@pytest.mark.oracle
@given(maps())
def test_many_queries_on_one_maze_agree_with_dijkstra(drawn):
    case, cells = drawn
    graph = graph_of(case)
    best = {start: costs_from(graph, start) for start in cells[:3]}
    for engine in engines_for(case):
        for start, goal in product(best, cells):
            route = by_engine(case.maze.routes(start=start, goal=goal, **rules_of(case)), engine)
            assert_route(route, graph, start, [goal], best[start].get(goal))
        # Earlier queries leave no trace in a later one.
        fresh = pickle.loads(pickle.dumps(case.maze))
        assert by_engine(fresh.routes(start=start, goal=goal, **rules_of(case)), engine) == route


@pytest.mark.oracle
@given(maps(), st.integers(2, 9))
def test_of_several_goals_the_nearest_is_reached_first(drawn, count):
    case, cells = drawn
    graph, goals = graph_of(case), cells[3 : 3 + count]
    for start in cells[:4]:
        cost = min((cost for cell, cost in costs_from(graph, start).items() if cell in goals), default=None)
        route = case.maze.routes(start=start, goal=goals, **rules_of(case)).shortest()
        assert_route(route, graph, start, goals, cost)
        assert not route or {*route.cells[:-1]}.isdisjoint(goals)


@pytest.mark.oracle
@pytest.mark.parametrize("one_way", [0, 0.03])
@pytest.mark.parametrize("loops", [0, 0.05, 0.3])
def test_four_moves_among_rooms_agree_with_breadth_first_search(loops, one_way):
    rng = np.random.default_rng(1)
    maze = ratmaze.generate(30, 35, rooms=True, loops=loops, seed=1)
    exits = {move: mask & (rng.random(maze.shape) >= one_way) for move, mask in maze.exits.items()}
    case = Case(maze.grid.tolist(), (0, 0), (0, 0), NAMES[:4], exits=exits)
    graph, cells = graph_of(case), list(map(tuple, rng.integers(0, maze.shape, (SIDE, 2)).tolist()))
    for start in cells[:5]:
        best = nx.single_source_shortest_path_length(graph, start)
        for goal in cells:
            assert_route(case.maze.routes(4, start=start, goal=goal).shortest(), graph, start, [goal], best.get(goal))


@pytest.mark.parametrize("moves", [NAMES[:4], NAMES])
@pytest.mark.parametrize(("shape", "corner"), [((301, 333), (0, 0)), ((1300, 1250), (1170, 1095))])
def test_the_shipped_strips_and_workspaces_agree_with_dijkstra(moves, shape, corner):
    """The floor spans several strips, and the larger maze keeps workspaces of its own. Walls spare the oracle."""
    assert min(shape) >= strips.LEAST_SIDE and (math.prod(shape) > workspace.MOST_SHARED_CELLS) == any(corner)
    rng = np.random.default_rng(2)
    grid = np.zeros(shape, bool)
    floor = grid[corner[0] :, corner[1] :][-130:, -155:]
    floor[:] = rng.random(floor.shape) > 0.15
    case = Case(grid.tolist(), (0, 0), (0, 0), moves)
    graph = graph_of(case)
    start, *goals = map(tuple, rng.choice(np.argwhere(grid), 25).tolist())
    best = costs_from(graph, start)
    for engine, goal in product(engines_for(case), goals):
        route = by_engine(case.maze.routes(",".join(moves), start=start, goal=goal), engine)
        assert_route(route, graph, start, [goal], best.get(goal))
    field = case.maze.toward(start, ",".join(moves))
    assert [field.cost[cell] for cell in best] == pytest.approx(list(best.values()))
    assert np.isfinite(field.cost).sum() == len(best)
    assert_route(field.route(goals[0]), graph, goals[0], [start], best[goals[0]])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("moves", ["RDLU", "ULDR"])
def test_four_moves_on_a_spacious_map_agree_with_breadth_first_search(seed, moves):
    rng = np.random.default_rng(seed)
    grid = np.ones((110, 130), bool)
    for row, col in rng.integers(0, grid.shape, (30, 2)):
        height, width = rng.permutation([1, rng.integers(10, 70)])
        grid[row : row + height, col : col + width] = False
    case = Case(grid.tolist(), (0, 0), (0, 0), list(moves))
    graph = graph_of(case)
    start, *goals = map(tuple, rng.choice(np.argwhere(grid), 60).tolist())
    best = nx.single_source_shortest_path_length(graph, start)
    for goal in goals:
        assert_route(case.maze.routes(moves, start=start, goal=goal).shortest(), graph, start, [goal], best.get(goal))
    assert pick_engine(case.routes._puzzle) == "hadlock then jumps"


@pytest.mark.oracle
@pytest.mark.parametrize("loops", [0, 0.05, 0.2])
def test_four_moves_in_a_true_maze_agree_with_breadth_first_search(loops):
    grid = ratmaze.generate(61, 71, loops=loops, seed=1).grid.copy()
    grid[50] = False
    case = Case(grid.tolist(), (0, 0), (0, 0), NAMES[:4])
    graph = graph_of(case)
    cells = list(map(tuple, np.random.default_rng(1).choice(np.argwhere(grid), SIDE).tolist()))
    for start in cells[:5]:
        best = nx.single_source_shortest_path_length(graph, start)
        for goal in cells:
            assert_route(case.maze.routes(4, start=start, goal=goal).shortest(), graph, start, [goal], best.get(goal))


@pytest.mark.parametrize("corners", ["never", "one", "always"])
@pytest.mark.parametrize(("density", "diagonal_cost"), [(0.03, 1), (0.1, 1.05), (0.25, math.sqrt(2)), (0.35, 1.9)])
def test_eight_moves_amid_clutter_agree_with_dijkstra(corners, density, diagonal_cost):
    rng = np.random.default_rng(6)
    grid = rng.random((130, 110)) > density
    grid[100, 3:] = grid[115] = False  # a long way round, and a part that is cut off
    case = Case(grid.tolist(), (0, 0), (0, 0), NAMES, corners=corners, diagonal_cost=diagonal_cost)
    graph = graph_of(case)
    start, *goals = map(tuple, rng.choice(np.argwhere(grid), 60).tolist())
    best = costs_from(graph, start)
    for goal in goals:
        route = case.maze.routes(start=start, goal=goal, **rules_of(case)).shortest()
        assert_route(route, graph, start, [goal], best.get(goal))
    assert pick_engine(case.routes._puzzle).endswith("stepper")


@pytest.mark.parametrize("corners", ["never", "one", "always"])
@pytest.mark.parametrize("side", [3, 6, 9, 17, 19])
def test_skipping_blind_moves_among_rooms_loses_no_route(corners, side):
    rng = np.random.default_rng(side)
    grid = np.ones((100, 90), bool)
    grid[::side] = grid[:, ::side] = False
    grid |= rng.random(grid.shape) < 1.5 / side
    maze = Maze(grid)
    for goal, *starts in rng.choice(np.argwhere(grid), (5, 40)).tolist():
        field = maze.toward(goal, 8, corners=corners)
        for start in starts:
            route = by_engine(maze.routes(8, start=start, goal=goal, corners=corners), "skipping stepper")
            assert (route.cost if route else math.inf) == pytest.approx(field.cost[tuple(start)], rel=1e-9)


@pytest.mark.oracle
@pytest.mark.parametrize("shape", [(1, 40), (40, 2), (5, 5), (24, 21)])
@pytest.mark.parametrize("corners", ["never", "always"])
def test_a_move_is_blind_if_it_runs_into_a_wall_within_view_and_forces_no_turn(shape, corners):
    board = Maze(np.random.default_rng(2).random(shape) > 0.02)._board
    exits, forced = board.exits(corners).tolist(), forced_turns(corners != "never")
    blind = blind_moves(board.exits(corners), board.stride, corners)

    def is_blind(address, move):
        for _ in range(LONGEST_VIEW):
            address += board.offsets[move]
            if forced[256 * move + exits[address]] or not exits[address] >> move & 1:
                return not forced[256 * move + exits[address]]
        return False

    moves = [(address, move) for address, ways in enumerate(exits) for move in range(4) if ways >> move & 1]
    assert [bool(blind[address] >> move & 1) for address, move in moves] == [is_blind(*move) for move in moves]


@pytest.mark.oracle
@pytest.mark.parametrize("diagonal_cost", [1, math.sqrt(2)])
@pytest.mark.parametrize(("density", "engine"), [(0, "jumps"), (0.03, "stepper")])
@pytest.mark.parametrize("width", [1, 2])
def test_jumps_are_for_ground_without_clutter(diagonal_cost, density, engine, width):
    walls = np.random.default_rng(1).random((60, 60)) < density
    grid = ~(walls | np.roll(walls, width - 1, axis=1))
    grid[20, 5:35] = False
    assert pick_engine(Maze(grid).routes(8, diagonal_cost=diagonal_cost)._puzzle) == engine


@pytest.mark.parametrize(("side", "engine"), [(6, "skipping stepper"), (21, "jumps")])
def test_doors_are_clutter_where_rooms_are_small(side, engine):
    grid = np.ones((210, 210), bool)
    grid[::side] = grid[:, ::side] = False
    grid[::side, 2::side] = grid[2::side, ::side] = True
    assert pick_engine(Maze(grid).routes(8, start=(1, 1))._puzzle) == engine


def test_a_long_search_amid_clutter_agrees_with_the_field():
    """So many cells wait at once that their buckets must grow."""
    grid = np.random.default_rng(7).random((900, 900)) > 0.15
    grid[:3] = grid[-3:] = grid[:, :3] = grid[:, -3:] = True
    grid[-4, 1:] = False
    maze = Maze(grid)
    assert maze.routes(8).shortest().cost == pytest.approx(maze.toward(maze.goal, 8).cost[0, 0], rel=1e-12)


def test_searches_amid_clutter_outlast_their_credit():
    """Each search of 2^24 cells takes a sixteenth of it."""
    grid = np.zeros((4096, 4096), bool)
    grid[:30, :30] = np.random.default_rng(8).random((30, 30)) > 0.2
    small, large = Maze(grid[:30, :30]), Maze(grid)
    for start, goal in np.random.default_rng(9).choice(np.argwhere(small.grid), (80, 2)).tolist():
        routes = [by_engine(maze.routes(8, start=start, goal=goal), "stepper") for maze in (small, large)]
        assert routes[0] == routes[1]


@pytest.mark.oracle
@settings(max_examples=settings().max_examples // 2)
@given(maps(), st.integers(1, 3))
def test_a_field_holds_the_cost_to_the_nearest_goal(drawn, count):
    case, cells = drawn
    graph, goals = graph_of(case), cells[:count]
    field = case.maze.toward(goals if count > 1 else goals[0], **rules_of(case))
    expected = np.full(case.maze.shape, np.inf)
    for goal in goals:
        for cell, cost in costs_from(graph.reverse(copy=False), goal).items():
            expected[cell] = min(expected[cell], cost)
    np.testing.assert_allclose(field.cost, expected, rtol=1e-12)
    for cell in cells:
        route = field.route(cell)
        assert_route(route, graph, cell, goals, expected[cell] if expected[cell] < np.inf else None)
        assert field.step(cell) == (route.cells[1] if route and route.length else None)


@pytest.mark.oracle
@settings(max_examples=settings().max_examples // 2)
@given(maps())
def test_nearest_is_the_closest_reachable_cell_then_the_cheapest(drawn):
    case, (start, *goals) = drawn
    case.diagonal_cost = math.sqrt(2)
    best = costs_from(graph_of(case), start)
    for chosen in (goals[:1], goals[1:2], goals[2:4], goals[4:]):
        cell = case.maze.nearest(",".join(case.moves), start=start, goal=chosen, corners=case.corners)
        if not best:
            assert cell is None
            continue
        squares = {(r, c): min((r - row) ** 2 + (c - col) ** 2 for row, col in chosen) for r, c in best}
        least = min(squares.values())
        assert squares[cell] == least
        cheapest = pytest.approx(min(best[other] for other in best if squares[other] == least), rel=1e-9)
        assert cell == min(other for other in best if squares[other] == least and best[other] == cheapest)


def test_nearest_looks_far_and_among_many_ties():
    grid = np.ones((300, 300), bool)
    assert Maze(grid).nearest(4, goal=np.eye(300, dtype=bool)[::-1]) == (0, 299)
    grid[100:] = False
    assert Maze(grid).nearest(4, goal=(299, 7)) == (99, 7)
    assert Maze(grid).nearest(4, start=(0, 150), goal=[(250, col) for col in range(0, 300, 4)]) == (99, 148)


@settings(max_examples=settings().max_examples // 4)
@given(maps(), st.integers(0, 6), st.sampled_from([1, 1, 3, 7]))
def test_the_cheapest_route_within_a_limit(drawn, slack, count):
    case, (start, *cells) = drawn
    graph = graph_of(case)
    goals = [goal for goal in cells[:count] if goal in costs_from(graph, start)]
    if not goals:
        return
    limit = min(nx.shortest_path_length(graph, start, goal) for goal in goals) + slack
    best = {start: 0}
    for _ in range(limit):
        for cell, cost in list(best.items()):
            for other, move in graph[cell].items():
                best[other] = min(best.get(other, math.inf), cost + move["weight"])
    route = case.maze.routes(start=start, goal=goals, max_moves=limit, **rules_of(case)).shortest()
    assert route.length <= limit
    assert_route(route, graph, start, goals, min(best.get(goal, math.inf) for goal in goals))


@pytest.mark.parametrize("name", ["32room_000", "Berlin_0_256", "maze512-1-0", "maze512-32-0", "random512-10-0"])
def test_moving_ai_queries_have_their_published_lengths(outside_data, name):
    maze = ratmaze.load(outside_data / "movingai" / f"{name}.map")
    for line in (outside_data / "movingai" / f"{name}.map.scen").read_text().splitlines()[1::37]:
        x, y, goal_x, goal_y, length = line.split()[4:]
        route = maze.routes(8, start=(int(y), int(x)), goal=(int(goal_y), int(goal_x))).shortest()
        assert route.cost == pytest.approx(float(length), abs=0.01)
        assert all(maze.grid[[r, r, row], [c, col, c]].all() for (r, c), (row, col) in pairwise(route.cells))


@pytest.mark.parametrize("rules", [{"moves": 4}, {"moves": 8}, {"moves": 8, "diagonal_cost": 1, "corners": "always"}])
@pytest.mark.parametrize("costs", [None, np.full((60, 200), 3)])
def test_in_open_ground_a_route_keeps_to_the_straight_line(rules, costs):
    maze = Maze(np.ones((60, 200)), costs=costs)
    for start, goal in [((0, 0), (59, 199)), ((50, 3), (2, 120)), ((59, 40), (0, 20)), ((7, 190), (7, 0))]:
        cells = np.asarray(maze.routes(start=start, goal=goal, **rules).shortest()) - start
        down, right = cells[-1]
        assert np.abs(cells[:, 0] * right - cells[:, 1] * down).max() <= math.hypot(down, right)


@pytest.mark.parametrize("moves", [4, 8])
def test_a_maze_100_000_wide(moves):
    grid = np.ones((3, 100_000), bool)
    grid[:2, 10] = grid[1:, 99_990] = False
    expected = 99_999 + (6 if moves == 4 else 6 * (math.sqrt(2) - 1))
    for shaped in (grid, grid.T):
        assert Maze(shaped).routes(moves).shortest().cost == pytest.approx(expected)


@pytest.mark.parametrize("rules", [{"moves": 4}, {"moves": 8}, {"moves": 8, "corners": "one", "diagonal_cost": 3}])
def test_a_walled_in_goal_spoils_no_later_query(rules):
    grid = np.random.default_rng(3).random((200, 200)) > 0.05
    grid[150:161, 150:161] = False
    grid[151:160, 151:160] = grid[:2, :2] = grid[-2:, -2:] = True
    maze = Maze(grid)
    assert maze.routes(goal=(155, 155), **rules).shortest() is None
    assert maze.routes(start=(155, 155), **rules).shortest() is None
    assert maze.routes(**rules).shortest() == Maze(grid).routes(**rules).shortest() is not None


def test_ties_with_diagonals_that_cost_1_make_no_zigzag():
    costs = np.ones((16, 50))
    costs[15, 0] = 0.5
    maze = Maze(np.ones((16, 50)), start=(7, 0), goal=(7, 49), costs=costs)
    for route in (maze.routes(8, diagonal_cost=1).shortest(), maze.toward((7, 49), 8, diagonal_cost=1).route((7, 0))):
        assert route.directions == ",".join("R" * 49)


@pytest.mark.parametrize(
    "rules", [{"moves": "R,D,SE"}, {"moves": 4, "max_moves": "fewest"}, {"moves": 8}, {"moves": "RD"}]
)
@pytest.mark.parametrize("ends", [{"start": (50, 50)}, {"goal": (50, 50)}])
def test_no_engine_goes_over_the_map_for_a_walled_in_end(rules, ends):
    grid = np.ones((400, 400), bool)
    grid[45:56, 45:56] = False
    grid[46:55, 46:55] = True
    maze = Maze(grid, **ends)
    routes = maze.routes(**rules)
    assert (routes.first(), routes.shortest(), bool(routes)) == (None, None, False)
    assert not maze._board.has_exits("never")  # which any search of the whole would have built


def test_the_fewest_moves_take_no_heed_of_costs():
    maze = Maze(
        [[1, 1, 1], [1, 0, 1], [1, 1, 1], [1, 1, 1]], start=(2, 0), goal=(0, 1), costs=[[1] * 3, [99, 1, 1]] * 2
    )
    assert maze.routes(8, corners="always").shortest().directions == "R,NE,NW"
    assert maze.routes(8, corners="always", max_moves="fewest").shortest().directions == "U,NE"


def test_a_goal_that_only_a_diagonal_reaches_is_not_walled_in():
    grid = np.random.default_rng(4).random((200, 200)) > 0.2
    grid[:3, :3] = grid[-5:, -5:] = True
    grid[-2, -1] = grid[-1, -2] = False
    assert Maze(grid).routes(8, corners="always").shortest().directions.endswith("SE")
    assert Maze(grid).routes(8, corners="one").shortest() is None


def test_eight_threads_query_one_maze():
    rng = np.random.default_rng(5)
    grid = rng.random((150, 150)) > 0.3
    ends = [(tuple(start), tuple(goal)) for start, goal in rng.integers(0, 150, (60, 2, 2)).tolist()]

    def answers(maze):
        rules = [{"moves": 4}, {"moves": 8}, {"moves": 8, "diagonal_cost": 0.5}, {"moves": 4, "max_moves": "fewest"}]
        return [maze.routes(start=start, goal=goal, **rule).shortest() for start, goal in ends for rule in rules]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(answers, [Maze(grid)] * 8)) == [answers(Maze(grid))] * 8


@pytest.mark.parametrize(
    "goals",
    [
        *[[], 7, None, (0, 5), [(0, 0), (-1, 0)], [(0, 0, 0)], "ab"],
        *[np.where([[1, 1]]), np.where([[0, 1]]), {(0, 0): 5}, [[False, False]], np.ones((2, 2), bool)],
    ],
)
def test_bad_goals_are_refused(goals):
    with pytest.raises(MazeError, match="goal"):
        Maze([[1, 1]]).toward(goals, 4)


@pytest.mark.parametrize("form", [np.asarray, np.ndarray.tolist, np.argwhere, lambda mask: list(np.argwhere(mask))])
def test_goals_may_be_a_mask_or_its_cells(form):
    mask = np.array([[False, True], [False, False], [True, False]])
    assert Maze(np.ones((3, 2))).toward(form(mask), 4).cost.tolist() == [[1, 0], [1, 1], [0, 1]]


def test_a_field_is_read_only_after_pickling_too():
    field = pickle.loads(pickle.dumps(Maze([[1, 1, 0]]).toward((0, 0), 4)))
    assert field.cost.tolist() == [[0, 1, math.inf]]
    with pytest.raises(ValueError, match="read-only"):
        field.cost[0, 0] = 1
