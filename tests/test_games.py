"""Range, edits, large units, crowds and waypoints, each against a plain oracle."""

import heapq
import math
import pickle
import random
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
from brute import NAMES, STEPS, Case, cases, random_exits
from hypothesis import example, given
from hypothesis import strategies as st

from ratmaze import Frame, Maze, MazeError
from ratmaze.search.engines import cheapest
from ratmaze.search.indexes import blind_in_strips, strips_of

plain_cases = cases(limits=False, every_cell=False)
seeds = st.integers(0, 2**32)


def cells_of(case):
    return list(product(range(len(case.grid)), range(len(case.grid[0]))))


def move_rules(case):
    return {"moves": case.moves, "corners": case.corners, "diagonal_cost": case.diagonal_cost}


def wide_case(seed, side=10, walls=(0, 0.03, 0.15)):
    """Too large to list its routes, and with room for a large unit or a long line."""
    rng = random.Random(seed)
    rows, cols, share = rng.randint(1, side), rng.randint(1, side), rng.choice(walls)
    prices = rng.choice([None, [1, 1, 1, 1, 1, 4], [0.5, 2, 3]])
    exits = random_exits(rng, rows, cols) if rng.random() < 0.4 else None
    if exits and rng.random() < 0.7:  # fewer of them, or nothing large would fit
        kept = [[rng.random() < 0.2 for _ in range(cols)] for _ in range(rows)]
        shifts = {"L": (0, 1), "U": (1, 0)}
        exits = {move: mask | ~np.roll(kept, shifts.get(move, 0), (0, 1)) for move, mask in exits.items()}
    return Case(
        [[int(rng.random() >= share) for _ in range(cols)] for _ in range(rows)],
        (0, 0),
        (rows - 1, cols - 1),
        NAMES[: rng.choice([4, 8])],
        corners=rng.choice(["never", "one", "always"]),
        costs=prices and [[rng.choice(prices) for _ in range(cols)] for _ in range(rows)],
        exits=exits,
        other_goals=tuple((rng.randrange(rows), rng.randrange(cols)) for _ in range(rng.choice([0, 0, 0, 2]))),
    )


def dijkstra(case, within=math.inf):
    found, waiting = {}, [(0, case.start)] * case.is_open(*case.start)
    while waiting:
        cost, cell = heapq.heappop(waiting)
        if cell not in found and cost <= within * (1 + 1e-9):
            found[cell] = cost
            for other in case.neighbours(cell):
                heapq.heappush(waiting, (cost + case.cost([cell, other]), other))
    return found


def assert_reaches(case, within):
    reach = case.maze.reach(case.start, within=within, **move_rules(case))
    expected = dijkstra(case, math.inf if within is None else within)
    assert reach.cells.shape == (len(reach), 2)
    assert [*map(tuple, reach.cells.tolist())] == sorted(expected)
    assert [*reach] == sorted(expected)
    assert reach.cell_costs.tolist() == pytest.approx([expected[cell] for cell in sorted(expected)])
    assert np.array_equal(np.argwhere(reach.cost < np.inf), reach.cells)
    assert np.array_equal(reach.cost[tuple(reach.cells.T)], reach.cell_costs)
    for cell in cells_of(case) if len(case.grid) < 20 else sorted(expected)[::97]:
        route = reach.route(cell)
        assert (route is not None) == (cell in reach) == (cell in expected)
        if route:
            assert (route[0], route[-1], route.cost) == (case.start, cell, pytest.approx(expected[cell]))
            assert all(there in case.neighbours(here) for here, there in pairwise(route))


@pytest.mark.oracle
@given(plain_cases, st.sampled_from([None, 0, 1, 2, 2.5, 3 * math.sqrt(2), 9, math.inf]))
def test_reach_is_what_dijkstra_finds(case, within):
    assert_reaches(case, within)


@pytest.mark.parametrize("within", [6, 25, 130])
@pytest.mark.parametrize("priced", [False, True])
def test_reach_on_a_map_that_is_cut_into_strips(within, priced):
    rng = np.random.default_rng(within)
    grid, costs = rng.random((300, 330)) > 0.2, rng.integers(1, 4, (300, 330)).tolist() if priced else None
    grid[20, 62] = True
    case = Case(grid.tolist(), (20, 62), (0, 0), NAMES[: 8 if within < 99 else 4], costs=costs)
    before = case.maze.routes(8, goal=(299, 300)).shortest()
    assert_reaches(case, within)
    assert case.maze.routes(8, goal=(299, 300)).shortest() == before  # the two share their working memory


@pytest.mark.oracle
def test_reach_along_a_thin_corridor_in_a_large_box():
    grid = np.eye(90, dtype=int) | np.eye(90, k=1, dtype=int)
    case = Case(grid.tolist(), (44, 44), (0, 0), NAMES, corners="one", diagonal_cost=0.5)
    assert_reaches(replace(case, grid=np.eye(90, dtype=int).tolist(), corners="always"), 21)
    assert_reaches(case, None)


def test_a_cost_that_rounds_to_just_over_the_limit_is_within_it():
    assert len(Maze([[1] * 5], costs=[[0.1] * 5]).reach((0, 0), 4, within=0.3)) == 4


def test_a_reach_cannot_be_changed_and_pickles():
    reach = Maze([[1, 1, 1]] * 2, costs=[[1, 2, 3]] * 2).reach((1, 0), 8, within=np.float32(3), diagonal_cost=1)
    again = pickle.loads(pickle.dumps(reach))
    assert (repr(again), again.cost.tolist()) == (
        "<Reach from (1, 0) by R,D,L,U,SE,SW,NW,NE within 3>",
        reach.cost.tolist(),
    )
    assert pickle.loads(pickle.dumps(reach.route((0, 1)))).cost == 2
    assert (9, 9) not in reach
    for array in reach.cells, reach.cost, reach.cell_costs:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_a_table_of_costs_stays_right_while_any_view_of_it_is_held():
    rng, maze, held = random.Random(0), Maze(np.ones((7, 9))), []
    rows, cols = np.indices(maze.shape)
    views = [lambda cost: cost, lambda cost: cost[::-1][::-1], lambda cost: cost.T.T, memoryview, np.ma.asarray]
    for _ in range(200):
        row, col, within = rng.randrange(7), rng.randrange(9), rng.randrange(5)
        moves = abs(rows - row) + abs(cols - col)
        view = rng.choice(views)(maze.reach((row, col), 4, within=within).cost)
        held.append((view, np.where(moves <= within, moves, np.inf)))
        assert all(np.array_equal(view, expected) for view, expected in held)
        held = [pair for pair in held if rng.random() < 0.6]


def test_a_table_of_costs_that_is_dropped_is_used_again():
    maze = Maze(np.ones((5, 11)))
    kept = [maze.reach((0, 0), 4).cost for _ in range(3)]
    places = {maze.reach((0, col), 4, within=1).cost.ctypes.data for col in range(9)}
    assert len(places) == 1
    assert places.isdisjoint(cost.ctypes.data for cost in kept)


def test_a_range_without_bound_says_none():
    assert repr(Maze([[1]]).reach((0, 0), 4, within=math.inf)) == "<Reach from (0, 0) by RDLU>"


def random_edit(rng, case, cells):
    """The arguments of an edit among these cells, and the case that should come of it."""
    chosen = rng.sample(cells, min(len(cells), rng.randint(0, 3)))
    walls, floors = chosen[: (cut := rng.randint(0, len(chosen)))], chosen[cut:]
    prices = {rng.choice(cells): rng.choice([0.25, 1, 1, 2, 2, 255, 256]) for _ in range(rng.choice([0, 0, 0, 1, 2]))}
    grid = np.array(case.grid)
    costs = np.where(grid, 1.0 if case.costs is None else case.costs, 1.0)
    for cell in chosen:
        grid[cell] = cell in floors
    for cell, price in prices.items():
        costs[cell] = price
    return {"walls": walls, "floors": floors, "costs": prices}, replace(case, grid=grid.tolist(), costs=costs.tolist())


def answers(maze, case, ends):
    """Enough questions to build every index, whose answers must not depend on how the maze was made."""
    rules = move_rules(case)
    routes = [maze.routes(start=start, goal=goal, **rules).shortest() for start, goal in ends]
    return (
        routes,
        maze.toward(ends[0][1], **rules).cost.tolist(),
        maze.reach(ends[0][0], within=4, **rules).cells.tolist(),
    )


@pytest.mark.oracle
@given(plain_cases, seeds)
def test_an_edited_maze_has_the_routes_of_brute_force(case, seed):
    rng, maze = random.Random(seed), case.maze
    for _ in range(3):
        ends = [(case.start, case.goals)]
        old, old_case, before = maze, case, answers(maze, case, ends)
        edit, case = random_edit(rng, case, cells_of(case))
        maze = maze.edited(**edit)
        assert (maze, hash(maze), old) == (case.maze, hash(case.maze), old_case.maze)
        assert [route.cells for route in maze.routes(**move_rules(case))] == case.expected
        assert (answers(maze, case, ends), answers(old, old_case, ends)) == (answers(case.maze, case, ends), before)


@pytest.mark.oracle
@pytest.mark.parametrize("seed", range(12))
def test_a_run_of_edits_of_any_size_is_a_new_maze(seed):
    rng, shape = np.random.default_rng(seed), (300, 301) if seed < 2 else (30, 40)
    grid, costs = np.ones(shape, bool), rng.choice([[1.0], [2.0, 3.0], [0.5, 1.0]][seed % 3], shape)
    made = [(Maze(grid, costs=costs), grid, costs)]
    for _ in range(25):
        maze, grid, costs = made[-1]
        chosen = rng.random(shape) < rng.choice([1, 5, 200, 900]) / grid.size
        walls = chosen & (rng.random(shape) < rng.choice([0, 0.4, 1]))
        priced = np.argwhere(rng.random(shape) < rng.choice([0, 0, 3, 300]) * (seed % 2) / grid.size).tolist()
        prices = {(row, col): rng.choice([0.25, 1, 7]) for row, col in priced}
        given = [np.asarray, np.argwhere, lambda mask: np.argwhere(mask).tolist()][rng.integers(3)]
        maze = maze.edited(given(walls), given(chosen & ~walls), prices)
        grid, costs = (grid | chosen) & ~walls, np.where(grid, costs, 1)
        for cell, price in prices.items():
            costs[cell] = price
        made.append((maze, grid, costs))
        if rng.random() < 0.3:
            assert maze.routes(8, start=(9, 9)).shortest() == Maze(grid, costs=costs).routes(8, start=(9, 9)).shortest()
    for maze, grid, costs in made:
        new = Maze(grid, costs=costs)
        assert (maze, maze._board.cost_range) == (new, new._board.cost_range)


def test_an_edited_maze_lets_go_of_the_old_one_when_it_is_used():
    maze = Maze(np.ones((4, 4)))
    cells = weakref.ref(maze._board.cells)
    maze = maze.edited(walls=(1, 1)).edited(walls=(2, 2))
    assert cells() is not None
    assert maze.grid.sum() == 14
    assert cells() is None


@pytest.mark.parametrize("side", [5, 30])
def test_an_array_of_cells_is_checked_however_long(side):
    maze, cells = Maze(np.ones((side, side))), np.argwhere(np.ones((side, side)))
    assert Maze(maze, goal=np.vstack([cells[::-1], cells]).astype(np.uint8)).goals == (*map(tuple, cells[::-1]),)
    for edit, words in [
        ({"walls": cells, "floors": cells[7:8]}, "is among both"),
        ({"walls": cells - 1}, r"wall \(-1, -1\) is outside"),
        ({"floors": cells + np.array([0, 1])}, rf"floor \(0, {side}\) is outside"),
        ({"walls": np.eye(side, dtype=int)}, "a mask of walls must be boolean"),
    ]:
        with pytest.raises(MazeError, match=words):
            maze.edited(**edit)


@pytest.mark.parametrize("seed", range(12))
def test_repaired_indexes_are_those_of_a_new_maze(seed):
    rng, generator = random.Random(seed), np.random.default_rng(seed)
    shape = (300, 310) if seed % 2 else (100, 40)  # in strips, or not
    grid = generator.random(shape) > [0.004, 0.004, 0.2][seed % 3]
    costs = generator.integers(1, 4, shape).tolist() if seed % 6 in (1, 2) else None
    exits = {move: generator.random(shape) > 0.1 for move in NAMES} if seed > 7 else None
    case = Case(
        grid.tolist(), (0, 0), (9, 9), NAMES, corners=["never", "one", "always"][seed // 4], costs=costs, exits=exits
    )
    maze = case.maze
    for top, left in [(0, 0), (0, 26), (40, 26), (shape[0] - 12, shape[1] - 12)] * 2:
        cells = list(product(range(top, top + 12), range(left, left + 12)))
        ends = [rng.sample(cells, 2) for _ in range(12)] + [((0, 0), cells[-1])]
        answers(maze, case, ends)
        edit, edited = random_edit(rng, case, cells)
        if costs is None:  # which keeps to the fast paths
            edit, edited = edit | {"costs": {}}, replace(edited, costs=None)
        maze, case = maze.edited(**edit), edited
        assert np.array_equal(maze._board.exits(case.corners), case.maze._board.exits(case.corners))
        assert answers(maze, case, ends) == answers(case.maze, case, ends)


@pytest.mark.oracle
@pytest.mark.parametrize("corners", ["never", "always"])
def test_jumps_forget_the_runs_that_an_edit_changes(corners):
    rng, maze = random.Random(1), Maze(np.ones((33, 9)))
    cells = list(product(range(33), range(9)))
    for _ in range(60):
        cell = rng.choice(cells)
        maze = maze.edited(walls=cell) if maze.grid[cell] else maze.edited(floors=cell)
        for _ in range(3):
            start, goal = rng.sample([cell for cell in cells if maze.grid[cell]], 2)
            kept, new = (
                it.routes(8, start=start, goal=goal, corners=corners)._puzzle for it in (maze, Maze(maze.grid))
            )
            assert cheapest(kept, "jumps") == cheapest(new, "jumps")


@pytest.mark.parametrize("shape", [(90, 70), (310, 300), (5, 100)])
@pytest.mark.parametrize("corners", ["never", "always"])
def test_an_edit_mends_the_table_of_blind_moves(shape, corners):
    rng, grid = np.random.default_rng(1), np.ones(shape, bool)
    grid[::17] = grid[:, ::17] = False  # so that runs are just as long as can be seen
    maze = Maze(grid)
    for cell in map(tuple, rng.integers(0, shape, (60, 2)).tolist()):
        blind_in_strips(maze._board, corners)
        maze = maze.edited(walls=cell) if maze.grid[cell] else maze.edited(floors=cell)
        kept, new = (
            board.inner(strips_of(board).joined(blind_in_strips(board, corners)))
            for board in (maze._board, Maze(maze.grid)._board)
        )
        assert np.array_equal(kept, new)


@pytest.mark.parametrize("price", [1, 7, 255, 256, 2.5, 0.5])
def test_a_large_maze_keeps_any_cost_exactly(price):
    """It holds its costs as bytes if they all fit."""
    maze = Maze(np.ones((300, 300)), costs=np.full((300, 300), 3))
    assert maze.reach((40, 31), "R", within=3).cost[40, 32] == 3
    edited = maze.edited(costs={(40, 32): price})
    for other in edited, Maze(edited.grid, costs=edited.costs):
        assert other.reach((40, 31), "R", within=300).cell_costs[:3].tolist() == [0, price, price + 3]


def test_a_maze_may_be_edited_while_other_threads_search_it():
    grid = np.random.default_rng(1).random((400, 400)) > 0.005
    grid[0, 0] = grid[-1, -1] = True
    grid[200, :390] = False
    maze, walls = Maze(grid), [(row, 395) for row in range(190, 214)]

    def ask(wall):
        return maze.routes(8).shortest(), maze.edited(walls=wall).routes(8).shortest()

    expected = [(Maze(grid).routes(8).shortest(), Maze(maze.edited(wall).grid).routes(8).shortest()) for wall in walls]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(ask, walls)) == expected


def test_an_edit_takes_a_cell_a_list_an_array_a_route_or_a_mask():
    maze = Maze(np.ones((2, 3)), notes=["a note"], frame=Frame((2, 3), 1))
    expected = Maze([[0, 0, 1], [1, 1, 1]])
    route = maze.routes(4, goal=(0, 1)).shortest()
    for walls in [(0, 0), (0, 1)], {(0, 0), (0, 1)}, np.array([[0, 0], [0, 1]]), route, iter(route), ~expected.grid:
        assert maze.edited(walls) == expected
    edited = expected.edited(floors=(0, 0)).edited(floors=[np.array([0, 1])], walls=np.zeros((0, 2), int))
    assert edited == maze == maze.edited()
    assert (maze.edited((1, 1)).notes, maze.edited((1, 1)).frame) == (maze.notes, maze.frame)


def test_a_wall_forgets_its_cost():
    maze = Maze([[1, 1, 1]], costs=[[2, 9, 1]]).edited(walls=(0, 1))
    assert maze.costs.tolist() == maze.edited(floors=(0, 1)).costs.tolist() == [[2, 1, 1]]
    assert maze.edited(costs={(0, 0): 1, (0, 1): 0}).costs is None


def thin_walls(case):
    """The pairs of open cells with a side between them that is closed both ways."""
    return [
        ((row, col), (row + down, col + right))
        for (row, col), (down, right) in product(cells_of(case), [(0, 1), (1, 0)])
        if case.is_open(row, col) and case.is_open(row + down, col + right)
        if not case.may_leave(row, col, down, right) and not case.may_leave(row + down, col + right, -down, -right)
    ]


def assert_inflated(case, maze, fits, may_move):
    expected = [[fits((row, col)) for col in range(len(case.grid[0]))] for row in range(len(case.grid))]
    assert maze.grid.tolist() == expected
    for (row, col), (move, (down, right)) in product(np.argwhere(maze.grid).tolist(), STEPS.items()):
        if case.is_open(row + down, col + right) and expected[row + down][col + right]:
            assert maze.exits.get(move, maze.grid)[row, col] == may_move(row, col, down, right)
    assert maze == Maze(expected, start=case.start, goal=case.goals, costs=case.costs, exits=maze.exits)


@pytest.mark.oracle
@given(seeds, st.sampled_from([1, 2, 2, 3, 5, 11]))
def test_a_square_goes_where_all_its_cells_can(seed, size):
    case = wide_case(seed)
    sides = thin_walls(case)

    def under(row, col):
        return set(product(range(row, row + size), range(col, col + size)))

    def fits(cell):
        cells = under(*cell)
        return all(case.is_open(*part) for part in cells) and not any({*side} <= cells for side in sides)

    def may_move(row, col, down, right):
        return all(case.may_leave(*part, down, right) for part in under(row, col))

    assert_inflated(case, case.maze.inflated(size=size), fits, may_move)


@pytest.mark.oracle
@given(seeds, st.sampled_from([0, 0.5, 0.6, 1, 1.1, math.sqrt(2), 1.5, 2, math.sqrt(5), 0.6 / 0.2, 3.3, 20]))
def test_a_disc_keeps_its_distance(seed, radius):
    case = wide_case(seed)
    ringed = product(range(-1, len(case.grid) + 1), range(-1, len(case.grid[0]) + 1))
    walls, sides = [cell for cell in ringed if not case.is_open(*cell)], thin_walls(case)

    def clears_sides(row, col):
        for (top, left), (bottom, right) in sides:
            down, across = abs(row - (top + bottom) / 2), abs(col - (left + right) / 2)
            along, off = (down, across) if top == bottom else (across, down)
            if math.hypot(max(0, along - 0.5), off) < radius - 1e-9:
                return False
        return True

    def fits(cell):
        return (
            case.is_open(*cell)
            and all(math.dist(cell, wall) >= radius - 1e-9 for wall in walls)
            and clears_sides(*cell)
        )

    def may_move(row, col, down, right):
        return case.may_leave(row, col, down, right) and bool(
            (down and right) or clears_sides(row + down / 2, col + right / 2)
        )

    assert_inflated(case, case.maze.inflated(radius=radius), fits, may_move)


def test_a_huge_unit_fits_nowhere_and_is_quick_to_say_so():
    maze = Maze(np.ones((3, 3)), exits={"R": np.eye(3)})
    assert not maze.inflated(10**30).grid.any()
    assert not maze.inflated(radius=10**400).grid.any()


def test_the_command_takes_a_size_or_a_radius(cli):
    hall = "S....\n.....\n#.#..\n.....\nG....\n"
    assert cli("solve", "--format", "directions", stdin=hall).out.count("R") == 1
    assert cli("solve", "--size", 2, "--goal", "3,0", "--format", "directions", stdin=hall).out == "RRRDDDLLL\n"
    cramped = cli("solve", "--size", 2, stdin=hall)
    assert cramped.status == 1
    assert cramped.err.endswith("the unit does not fit at the goal (4, 0)\nhint: --goal 3,0 would find a route\n")
    assert "the unit does not fit at the start (0, 0)" in cli("solve", "--size", 2, stdin="1 0 1\n1 1 1").err
    assert "the start (0, 0) is a wall" in cli("solve", "--size", 2, stdin="0 1 1\n1 1 1").err
    assert cli("show", "--radius", 1.5, stdin="1 1 1\n1 1 1\n1 1 1").out.startswith("###\n#.#\n###\n")
    for options in (
        ["--size", 2, "--radius", 1],
        ["--size", 0],
        ["--radius", "-1"],
        ["--radius", "1m"],
        ["--radius", "nan"],
    ):
        result = cli("solve", *options, stdin=hall)
        assert (result.status, result.err.count("\n")) == (2, 1)


def test_a_batch_takes_a_size_and_drops_the_answers_that_it_makes_untrue(cli):
    record = '{"maze": ["...", "..."], "start": [0, 0], "goal": [0, 1], "moves": "4", "count": 3}\n'
    assert '"count": "1"' in cli("count", "--size", 2, stdin=record * 2).out
    shown = cli("show", "--size", 2, "--format", "json", stdin=record * 2).out
    assert '["..#", "###"]' in shown
    assert "count" not in shown


@pytest.mark.oracle
@given(plain_cases)
def test_a_crowd_steps_as_each_of_its_agents_would(case):
    field, cells = case.maze.toward(case.goals, **move_rules(case)), cells_of(case)
    moved = field.step(np.array(cells))
    assert [*map(tuple, moved.tolist())] == [field.step(cell) or cell for cell in cells]
    for here, there in zip(cells, map(tuple, moved.tolist()), strict=True):
        costs = dijkstra(replace(case, start=here))
        least = min(costs.get(goal, math.inf) for goal in case.goals)
        assert (there == here) == (least in (0, math.inf))
        if there != here:
            assert there in case.neighbours(here)
            assert case.cost([here, there]) + field.cost[there] == pytest.approx(least)


def test_a_crowd_is_any_table_of_whole_numbers():
    rng = np.random.default_rng(1)
    field = Maze(rng.random((300, 340)) > 0.3).toward(np.eye(300, 340, dtype=bool), 8)
    agents = rng.integers(0, 255, (50, 2))
    agents.flags.writeable = False
    expected = [[*(field.step(cell) or cell)] for cell in agents]
    for crowd in agents, agents.astype(np.uint8), np.asfortranarray(agents, ">i4"), agents.tolist(), [*agents]:
        assert field.step(crowd).tolist() == expected
    assert field.step((np.array(3), np.int8(4))) == field.step([3, 4]) == field.step((3, 4))
    assert field.step([]).shape == field.step(agents[:0]).shape == (0, 2)


def test_a_route_is_the_sequence_of_its_cells():
    maze = Maze(np.ones((3, 4)))
    for route in maze.routes(8).shortest(), next(iter(maze.routes(4))), maze.routes(4, goal=(0, 0)).first():
        cells = route.cells
        assert isinstance(route, Sequence)
        assert (bool(route), len(route), tuple(route), (*reversed(route),)) == (True, len(cells), cells, cells[::-1])
        for place in *range(-len(cells), len(cells)), np.int8(0), np.s_[1:], np.s_[::-2], np.s_[9:]:
            assert route[place] == cells[place]
        assert (route.index(cells[-1]), route.count(cells[0]), (2, 0) in route) == (route.length, 1, False)
        for place in len(cells), -len(cells) - 1, 10**30:
            with pytest.raises(IndexError):
                route[place]


@pytest.mark.parametrize("kind", [tuple, list, np.array])
def test_a_route_knows_its_cells_in_any_form(kind):
    route = Maze([[1, 1], [0, 1]]).routes(4).first()
    on, off = kind((0, 1)), kind((1, 0))
    assert (on in route, off in route, route.index(on), route.index(on, 1, 2), route.count(on)) == (
        True,
        False,
        1,
        1,
        1,
    )
    with pytest.raises(ValueError, match="not in"):
        route.index(on, 2)


@given(seeds)
def test_a_route_finds_a_cell_as_its_tuple_would(seed):
    maze = Maze(np.ones((6, 4)))
    (route,) = maze.routes(8).sample(1, seed)
    cells = route.cells
    odd = [(0.0, 0.0), (0.5, 0), (0, 0, 0), ("0", "0"), "00", None, (10**30, 0), (math.nan, 0), (math.inf, 0), ([], 0)]
    for cell in *product(range(-1, 7), repeat=2), *odd:
        assert (cell in route, route.count(cell)) == (cell in cells, cells.count(cell))
    assert [route.index(cell, place - len(cells)) for place, cell in enumerate(cells)] == [*range(len(cells))]


def test_a_route_is_still_one_answer():
    routes = Maze(np.ones((2, 2))).routes(4)
    assert all(routes.check(answer).valid for route in routes for answer in (route, list(route)))
    assert routes.check(list(routes), expect="all").valid
    assert not routes.check([routes.first()], expect="all").valid
    assert np.array(list(routes)).shape == (2, 3, 2)


def turns_of(cells):
    steps = [None, *((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)), "end"]
    return tuple(cell for cell, (before, after) in zip(cells, pairwise(steps), strict=True) if before != after)


def touched(one, other):
    """Each cell that a line touches, with the stretch of the line, from 0 to 1, that lies in it."""
    spans = {}
    for cell in product(*(range(min(ends), max(ends) + 1) for ends in zip(one, other, strict=True))):
        low, high = 0, 1
        for middle, start, end in zip(cell, one, other, strict=True):
            if start != end:
                near, far = sorted(Fraction(2 * (middle - start) + side, 2 * (end - start)) for side in (-1, 1))
                low, high = max(low, near), min(high, far)
        if low <= high:
            spans[cell] = low, high
    return spans


def cuts_out(case, stretch):
    """Whether a straight line may stand in for these cells of a route."""
    spans = touched(stretch[0], stretch[-1])
    crossed = sorted((cell for cell, (low, high) in spans.items() if low < high), key=spans.get)
    strict = replace(case, moves=NAMES, corners="never")
    if not all(there in strict.neighbours(here) for here, there in pairwise(crossed)):
        return False

    def price(cell):
        return case.costs[cell[0]][cell[1]] if case.costs else 1

    def paid(one, other):
        return math.dist(one, other) * sum(
            price(cell) * (high - low) for cell, (low, high) in touched(one, other).items()
        )

    return (
        not spans.keys() & {*case.goals} - {*stretch}
        and max(map(price, spans.keys() - {stretch[0]})) <= max(map(price, stretch[1:]))
        and paid(stretch[0], stretch[-1]) <= sum(paid(*move) for move in pairwise(stretch)) * (1 + 1e-9)
    )


@pytest.mark.oracle
@given(seeds, st.booleans())
@example(374718, True)  # a line could cut through the goal that the route comes to later
def test_waypoints_are_the_turns_less_those_that_a_clear_line_cuts_out(seed, wanders):
    case = wide_case(seed, side=8, walls=(0, 0.1, 0.2))
    case = replace(case, moves=random.Random(seed).sample(case.moves, len(case.moves)))
    route = case.routes.first() if wanders else case.routes.shortest()
    if route is None:
        return
    turns, smooth = route.waypoints(), route.waypoints(smooth=True)
    assert turns == turns_of(route.cells)
    assert (smooth[0], smooth[-1], smooth) == (route[0], route[-1], tuple(cell for cell in turns if cell in smooth))
    for here, there in product(smooth, repeat=2):
        apart, stretch = smooth.index(there) - smooth.index(here), route[route.index(here) : route.index(there) + 1]
        if 1 < apart <= 32:
            assert not cuts_out(case, stretch)
        elif apart == 1 and turns.index(there) - turns.index(here) > 1:
            assert cuts_out(case, stretch)


def test_a_long_staircase_is_one_line():
    route = Maze(np.ones((700, 1000))).routes(4).shortest()
    assert (len(route.waypoints()) > 1000, route.waypoints(smooth=True)) == (True, ((0, 0), (699, 999)))


@pytest.mark.parametrize("wall", [0, np.inf])
@pytest.mark.parametrize("kind", [list, np.float32, np.array, np.ma.asarray])
def test_a_table_of_costs_is_a_maze(wall, kind):
    maze = Maze.from_costs(kind([[1, wall, 2], [3, 1, 1]]), start=(0, 2), goal=(0, 0))
    assert maze == Maze([[1, 0, 1], [1, 1, 1]], costs=[[1, 1, 2], [3, 1, 1]], start=(0, 2), goal=(0, 0))
    assert Maze.from_costs(np.ma.masked_invalid([[1, np.nan]])) == Maze.from_costs([[True, False]]) == Maze([[1, 0]])


def test_a_maze_is_its_grid_to_numpy():
    from matplotlib.figure import Figure

    maze = Maze([[1, 0], [1, 1]], costs=[[1, 2], [3, 4]])
    assert np.asarray(maze).tolist() == Figure().subplots().imshow(maze).get_array().tolist() == maze.grid.tolist()
    copy = np.array(maze)
    copy[:] = False
    assert (np.asarray(maze, int).sum(), np.asarray(maze).flags.writeable) == (3, False)


@given(plain_cases)
def test_a_maze_made_from_a_maze_keeps_what_is_not_given(case):
    frame = Frame(case.maze.shape, 0.5)
    maze = Maze(case.maze, notes=["a note"], frame=frame)
    assert Maze(maze) == case.maze
    assert Maze(maze, start=case.goal) == replace(case, start=case.goal).maze
    assert Maze(maze, exits={}) == replace(case, exits=None).maze
    assert Maze(maze, costs=np.ones(maze.shape)) == replace(case, costs=None).maze
    for other in Maze(maze, goal=(0, 0)), maze.inflated(2), maze.inflated(radius=1), pickle.loads(pickle.dumps(maze)):
        assert (other.notes, other.frame) == (("a note",), frame)


SQUARE = Maze(np.ones((2, 2)))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: SQUARE.reach((2, 0), 4), r"start \(2, 0\) is outside"),
        (lambda: SQUARE.reach((0, 0), 4, within=-1), "within must be"),
        (lambda: SQUARE.reach((0, 0), 4, within=math.nan), "within must be"),
        (lambda: SQUARE.reach((0, 0), 4, within="6"), "within must be"),
        (lambda: SQUARE.reach((0, 0), 4).route((0, -1)), "outside"),
        (lambda: SQUARE.edited(walls=[(0, 2)]), r"wall \(0, 2\) is outside"),
        (lambda: SQUARE.edited(floors=3), "a floor must be"),
        (lambda: SQUARE.edited(walls=np.where(SQUARE.grid)), "numpy.where"),
        (lambda: SQUARE.edited(walls=[(0, 1)], floors=[(0, 1)]), r"\(0, 1\) is among both"),
        (lambda: SQUARE.edited(costs=np.ones((2, 2))), "must map cells"),
        *[(lambda cost=cost: SQUARE.edited(costs={(0, 1): cost}), "positive") for cost in (0, np.inf, np.nan, "2")],
        (lambda: SQUARE.inflated(), "size=... or radius=..."),
        (lambda: SQUARE.inflated(2, radius=1), "size=... or radius=..."),
        (lambda: SQUARE.inflated(1.5), "size must be a whole number"),
        (lambda: SQUARE.inflated(radius=math.nan), "radius must be"),
        (lambda: SQUARE.toward((0, 0), 4).step([(0, 0), (-1, 1)]), r"agent 1 at \(-1, 1\) is outside"),
        (lambda: SQUARE.toward((0, 0), 4).step(np.uint64([[2**63, 0]])), "agent 0 at .* outside"),
        (lambda: SQUARE.toward((0, 0), 4).step(np.ones((3, 2))), "whole numbers.* float64"),
        (lambda: SQUARE.toward((0, 0), 4).step(np.ones((2, 3), int)), r"\(2, 3\)"),
        (lambda: SQUARE.toward((0, 0), 4).step([(0, 0), (1,)]), r"an \(n, 2\) array"),
        (lambda: Maze([[1, 2], [0, 5]]), "Maze.from_costs"),
        (lambda: Maze([[1, np.inf]]), "Maze.from_costs"),
        (lambda: Maze.from_costs([[1, -1]]), r"\(0, 1\) is -1"),
        (lambda: Maze.from_costs([[1, np.nan]]), r"\(0, 1\) is nan"),
        (lambda: Maze.from_costs(np.ones(3)), "rows and columns"),
        (lambda: Maze.from_costs(SQUARE), "a Maze already"),
        (lambda: Maze(SQUARE, wall=1), "has its walls already"),
        (lambda: Maze(SQUARE, frame=Frame((3, 2), 1)), r"shape, \(2, 2\), not \(3, 2\)"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(call, words):
    with pytest.raises(MazeError, match=words) as caught:
        call()
    assert "\n" not in str(caught.value)
