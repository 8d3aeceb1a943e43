import copy
import os
import pickle

import numpy as np
import pytest

import ratmaze
from ratmaze import Maze, MazeError, TooLargeError

GRID = [[1, 1, 0], [0, 1, 1]]


@pytest.mark.oracle
@pytest.mark.skipif(not os.environ.get("CI"), reason="outside CI, the package may run without a compiler")
def test_the_kernels_are_compiled_unless_this_is_the_uncompiled_run():
    assert ratmaze.COMPILED is ("RATMAZE_UNCOMPILED" not in os.environ)


@pytest.mark.oracle
@pytest.mark.parametrize("dtype", [bool, "u1", "i1", "u2", "i4", ">i4", "i8", "u8", "f2", "f4", "f8", object])
@pytest.mark.parametrize("side", [3, 70])
def test_any_array_is_a_grid(dtype, side):
    is_open = np.random.default_rng(side).random((side, 2 * side)) < 0.6
    array = (is_open * 100).astype(dtype)
    for view in (np.s_[:], np.s_[::-1, ::2], np.s_[1:, 1:]):
        assert np.array_equal(Maze(array[view]).grid, is_open[view])
        assert np.array_equal(Maze(array[view].T).grid, is_open[view].T)


@pytest.mark.parametrize(
    ("grid", "wall"),
    [
        (((255, 255, 0), (0, 255, 255)), None),
        ([[True, True, False], [False, True, True]], None),
        (["110", "011"], None),
        ([np.array(row) for row in GRID], None),
        ([[0, 0, 1], [1, 0, 0]], 1),
        ([[0, 5, 1], [2, 7, 0]], [1, 2]),
        ([[0, 5, 1], [2, 7, 0]], "1,2"),
        (np.float32([[0, 0, 0.1], [0.1, 0, 0]]), 0.1),
        ([[1, 2, np.inf], [np.inf, 3, 4]], np.inf),
        (["S.#", "X.G"], "#X"),
        (["..#", "#.."], b"#"),
        (["001", "100"], True),
        (["001", "100"], 1.0),
        (np.float32([[0, 0, 1], [1, 0, 0]]), [1, 1e300]),
        (np.ma.masked_invalid([[1, 1, np.nan], [0, 1, 1]]), None),
        (np.ma.masked_array(np.ones((2, 3), bool), np.logical_not(GRID)), None),
        (list(np.ma.masked_array(np.ones((2, 3)), np.logical_not(GRID))), None),
        (np.ma.masked_equal([[0, 0, 7], [1, 0, 0]], 7), 1),
    ],
)
def test_ways_to_give_one_grid(grid, wall):
    assert Maze(grid, wall=wall) == Maze(GRID)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"grid": []}, "empty"),
        ({"grid": [[]]}, "empty"),
        ({"grid": [1, 0]}, "row 0 is 1"),
        ({"grid": None}, "not None"),
        ({"grid": np.ones((2, 2, 3))}, r"\(2, 2, 3\)"),
        ({"grid": "10\n11"}, "ratmaze.parse"),
        ({"grid": [[1, 0], [1]]}, "row 1 .* has 1 cells, but row 0 has 2"),
        ({"grid": [[1, [0]], [1, 1]]}, "single value"),
        ({"grid": [[1, 0], [2, 1]]}, r"2 at \(1, 0\).*wall="),
        ({"grid": [[1, np.nan]]}, r"nan at \(0, 1\)"),
        ({"grid": [[np.nan, np.nan]]}, r"nan at \(0, 0\)"),
        ({"grid": [[1, None]]}, r"None at \(0, 1\)"),
        ({"grid": ["#.", ".."]}, "wall="),
        ({"grid": GRID, "wall": "#"}, "must be numbers"),
        ({"grid": GRID, "wall": {0: "wall", 1: "floor"}}, "mapping"),
        ({"grid": [".X."], "wall": "x"}, "give wall='X'"),
        ({"grid": [["Wall", "floor"]], "wall": "wall"}, "give wall='Wall'"),
        ({"grid": [".X."], "wall": 1}, "must be symbols"),
        ({"grid": [".X."], "wall": [ord("X")]}, "must be symbols"),
        ({"grid": [".X."], "wall": str.isalpha}, "must be symbols"),
        ({"grid": GRID, "costs": np.ma.masked_equal([[1, 2, 1], [1, 1, 1]], 2)}, r"\(0, 1\) is masked"),
        ({"grid": GRID, "start": (-1, 0)}, r"start \(-1, 0\) is outside the 2x3"),
        ({"grid": GRID, "goal": (0, 3)}, r"goal \(0, 3\) is outside"),
        ({"grid": GRID, "goal": (0, 10**99)}, "outside"),
        ({"grid": GRID, "goal": (0.5, 1)}, "two whole numbers"),
        ({"grid": GRID, "start": 3}, "two whole numbers"),
        ({"grid": GRID, "costs": [[1, 1]]}, r"shape \(1, 2\)"),
        ({"grid": GRID, "costs": [[1, 0, 1], [1, 1, 1]]}, r"\(0, 1\) is 0"),
        ({"grid": GRID, "costs": [[1, 1, 1], [1, -2, 1]]}, r"\(1, 1\) is -2"),
        ({"grid": GRID, "costs": [[1, 1, 1], [1, 1, np.inf]]}, r"\(1, 2\) is inf"),
        ({"grid": GRID, "costs": [[np.nan, 1, 1], [1, 1, 1]]}, r"\(0, 0\) is nan"),
    ],
)
def test_a_bad_maze_gets_one_line_that_names_the_cause(arguments, words):
    with pytest.raises(MazeError, match=words) as caught:
        Maze(**arguments)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"moves": "RX"}, "unknown move 'X'"),
        ({"moves": "RDR"}, "R is repeated"),
        ({"moves": ""}, "no moves"),
        ({"moves": 6}, "unknown move '6'"),
        ({"moves": {"R", "D"}}, "no ordered set"),
        ({"moves": 4, "max_moves": -1}, "not -1"),
        ({"moves": 4, "max_moves": 2.5}, "not 2.5"),
        ({"moves": 4, "max_moves": "least"}, "'fewest'"),
        ({"moves": 4, "every_cell": "no"}, "True or False"),
        ({"moves": 8, "corners": True}, "'never', 'one' or 'always'"),
        ({"moves": 8, "diagonal_cost": 0}, "diagonal_cost"),
        ({"moves": 8, "diagonal_cost": np.nan}, "diagonal_cost"),
        ({"moves": 4, "start": (2, 0)}, "outside"),
    ],
)
def test_bad_rules_are_refused_at_the_call(rules, words):
    with pytest.raises(MazeError, match=words):
        Maze(GRID).routes(**rules)


@pytest.mark.parametrize(
    ("grid", "wall"), [([[0, 0]], 1), ([[0, 0]], np.inf), (["00"], 1), (["S."], "#"), ([".."], [])]
)
def test_a_grid_may_hold_none_of_its_walls(grid, wall):
    assert Maze(grid, wall=wall).grid.all()


@pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) < "2.0.0", reason="StringDType came with NumPy 2")
def test_an_array_of_variable_strings_is_a_grid():
    assert Maze(np.array([list("..#"), list("#..")], np.dtypes.StringDType()), wall="#") == Maze(GRID)
    with pytest.raises(MazeError, match="not a number"):
        Maze(np.array([["1", None]], np.dtypes.StringDType(na_object=None)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("number", [np.float16, np.float32, np.longdouble, np.int8])
def test_any_number_is_a_diagonal_cost(number):
    assert Maze(np.ones((2, 2))).routes("SE", diagonal_cost=number(3)).first().cost == 3


def test_a_huge_limit_is_no_limit():
    routes = Maze(GRID, costs=[[1, 2, 3]] * 2).routes(8, max_moves=10**30)
    assert [routes.first().directions, routes.shortest().directions, routes.count()] == ["R,D,R", "R,D,R", 1]


@pytest.mark.parametrize("grid", [np.broadcast_to(True, (2**14 + 1, 2**14)), [[1] * 2**14] * (2**14 + 1)])
def test_a_maze_past_the_limit_is_refused(grid):
    with pytest.raises(TooLargeError, match="16385x16384"):
        Maze(grid)


def test_costs_on_walls_are_ignored():
    assert Maze(GRID, costs=[[2, 2, np.nan], [-1, 2, 2]]) == Maze(GRID, costs=[[2, 2, None], [7, 2, 2]])


@pytest.mark.parametrize("dtype", [bool, np.uint8, float, str])
def test_a_maze_of_any_shape_is_ringed_with_walls(dtype):
    for shape in [(rows, cols) for rows in (1, 2, 3, 20) for cols in range(1, 35)]:
        expected = np.pad(np.ones(shape, np.uint8), 1).ravel()
        np.ones_like(expected)  # leave 1s in the memory that the maze is likely to get
        assert np.array_equal(Maze(np.ones(shape, int).astype(dtype))._board.cells, expected)


def test_a_maze_never_changes_with_the_callers_arrays():
    grid, costs = np.array(GRID, bool), np.full((2, 3), 2.0)
    maze = Maze(grid, costs=costs)
    grid[:], costs[:] = False, 5
    assert maze.routes(4).shortest().cost == 6


@pytest.mark.parametrize(
    "copied", [lambda it: it, copy.deepcopy, *(lambda it, n=n: pickle.loads(pickle.dumps(it, n)) for n in (0, 5))]
)
def test_nothing_can_be_changed(copied):
    original = Maze(GRID, goal=(1, 1), costs=[[1, 2, 3]] * 2, notes=["a note"])
    maze, routes, route = map(copied, (original, original.routes(4), original.routes(4).first()))
    assert (maze, maze.notes, list(routes), route.cost) == (original, ("a note",), [route], 4)
    for array in (maze.grid, maze.costs):
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True
    for thing, name in [(maze, "start"), (maze, "grid"), (maze, "new"), (routes, "moves"), (route, "cells")]:
        with pytest.raises(AttributeError):
            setattr(thing, name, None)
    np.asarray(route)[:] = route.matrix()[:] = 9
    assert route.cells == ((0, 0), (0, 1), (1, 1))


def test_mazes_are_equal_by_grid_ends_and_costs():
    same = [Maze(GRID), Maze(GRID, goal=(1, 2), notes=["x"]), Maze(GRID, costs=np.ones((2, 3)))]
    others = [Maze(np.ones((2, 3))), Maze(GRID, start=(0, 1)), Maze(GRID, costs=np.full((2, 3), 2))]
    assert len({*same}) == 1
    assert len({*same, *others}) == 4


def test_routes_are_equal_by_their_cells():
    route = Maze(GRID).routes("RD").first()
    assert {route} == {Maze([*GRID, [1, 1, 1]], goal=(1, 2)).routes(8).shortest()}
    assert route != Maze([[0, *row] for row in GRID], start=(0, 1)).routes("RD").first()


def test_a_set_of_routes_has_members_and_no_len():
    routes = Maze(GRID).routes(4)
    assert routes.first() in routes
    assert [(0, 0), (0, 1), (1, 1), (1, 2)] in routes
    assert Maze(np.ones((2, 3))).routes("RD").first() not in routes
    assert "RDR" not in routes
    with pytest.raises(TypeError):
        len(routes)


def test_a_route_of_no_moves_is_true():
    route = Maze([[1]]).routes(4).first()
    assert route
    assert (route.cells, route.directions, route.cost) == (((0, 0),), "", 0)


@pytest.mark.parametrize("wall", ["x#", ["x", "#"]])
def test_one_wall_among_several_may_not_miss_by_its_case(wall):
    with pytest.raises(MazeError, match="no cell of the grid is 'x'"):
        Maze([".X#"], wall=wall)
    assert Maze([".xX#"], wall=wall).grid.tolist() == [[True, False, True, False]]


@pytest.mark.parametrize("copies", [1, 2])
def test_a_records_bad_moves_matter_only_if_they_are_used(cli, copies):
    records = '{"maze": ["..", ".."], "moves": "X"}\n' * copies
    assert cli("solve", "--moves", 4, stdin=records).status == 0
    assert "unknown move 'X'" in "".join(cli("solve", stdin=records)[1:])
