import hashlib
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, islice

import networkx as nx
import numpy as np
import pytest
from brute import STEPS, Case
from hypothesis import given
from hypothesis import strategies as st

import ratmaze
from ratmaze import MazeError, TooLargeError, generate
from ratmaze.generators.backtracks import backtracks
from ratmaze.generators.quota import picks

PERFECT = ["backtracker", "prim", "kruskal", "wilson"]
ALGORITHMS = [*PERFECT, "scatter"]
SEEDS = st.integers(0, 2**70)


def graph(maze, moves="R,D,L,U"):
    case = Case(maze.grid.tolist(), maze.start, maze.goal, moves.split(","))
    cells = map(tuple, np.argwhere(maze.grid).tolist())
    return nx.DiGraph({cell: list(case.neighbours(cell)) for cell in cells})


def fewest(maze, moves="R,D,L,U"):
    return nx.single_source_shortest_path_length(graph(maze, moves), maze.start).get(maze.goal)


def records(result):
    return [json.loads(line) for line in result.out.splitlines()]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("ratmaze.generators.recipe._EFFORT", 200_000)


@pytest.mark.oracle
@given(st.sampled_from(PERFECT), st.integers(3, 14), st.integers(3, 14), st.sampled_from(["R,D,L,U", "R,D"]), SEEDS)
def test_a_perfect_maze_is_a_walled_tree_of_every_room(algorithm, rows, cols, moves, seed):
    maze = generate(rows, cols, algorithm=algorithm, moves=moves, seed=seed)
    last_row, last_col = (max(range(1, size - 1, 2)) for size in (rows, cols))
    assert (maze.shape, maze.start, maze.goal) == ((rows, cols), (1, 1), (last_row, last_col))
    inside = maze.grid[1 : last_row + 1, 1 : last_col + 1]
    assert inside.sum() == maze.grid.sum()
    assert inside[::2, ::2].all()
    assert not inside[1::2, 1::2].any()
    assert nx.is_tree(graph(maze).to_undirected())
    assert fewest(maze, moves) is not None


@pytest.mark.oracle
def test_a_seed_means_the_same_mazes_compiled_or_not():
    digest = hashlib.sha256()
    for algorithm in ALGORITHMS:
        for options in [{}, {"moves": "RD"}, {"ends": "random"}, {"ends": "farthest"}, {"seed": 10**30}]:
            loops = 0 if algorithm == "scatter" else 0.1
            maze = generate(13, 18, **{"algorithm": algorithm, "seed": 7, "loops": loops, **options})
            digest.update(repr((maze.grid.tolist(), maze.start, maze.goal)).encode())
    assert digest.hexdigest()[:16] == "a11bea3a0e85ffa3"


def chi_square(algorithm, rows, cols, kinds):
    draws = 50 * kinds
    tally = Counter(generate(rows, cols, algorithm=algorithm, seed=seed).grid.tobytes() for seed in range(draws))
    assert len(tally) <= kinds
    return sum((seen - 50) ** 2 / 50 for seen in tally.values()) + 50 * (kinds - len(tally))


@pytest.mark.parametrize(("rows", "cols", "trees"), [(7, 7, 192), (5, 11, 209), (9, 6, 56)])
def test_wilson_draws_every_spanning_tree_equally_often(rows, cols, trees):
    assert chi_square("wilson", rows, cols, trees) < trees + 4 * (2 * trees) ** 0.5


def test_the_same_measure_finds_the_bias_of_prim():
    assert chi_square("prim", 7, 7, 192) > 192 + 4 * (2 * 192) ** 0.5


def test_each_algorithm_has_its_known_share_of_dead_ends():
    for algorithm, share in {"backtracker": 0.10, "prim": 0.355, "kruskal": 0.306, "wilson": 0.294}.items():
        grid = generate(401, 401, algorithm=algorithm, seed=1).grid.astype(int)
        ways = grid[:-1:2, 1::2] + grid[2::2, 1::2] + grid[1::2, :-1:2] + grid[1::2, 2::2]
        assert (ways == 1).mean() == pytest.approx(share, abs=0.006)


@pytest.mark.parametrize("algorithm", PERFECT)
@pytest.mark.parametrize("shape", [(5, 200_001), (200_001, 3)])
def test_a_long_thin_maze(algorithm, shape):
    rooms = (shape[0] // 2) * (shape[1] // 2)
    assert generate(*shape, algorithm=algorithm, seed=1).grid.sum() == 2 * rooms - 1


@pytest.mark.parametrize(("loops", "opened"), [(0, 0), (0.25, 25), (1, 100)])
def test_loops_opens_that_share_of_the_inner_walls(loops, opened):
    plain, looped = generate(23, 23, seed=4), generate(23, 23, seed=4, loops=loops)
    assert (looped.grid >= plain.grid).all()
    assert looped.grid.sum() - plain.grid.sum() == opened
    assert not looped.grid[::2, ::2].any()


@pytest.mark.parametrize("density", [0, 0.1, 0.6, 1])
def test_scatter_has_its_density_and_open_ends(density):
    maze = generate(200, 300, algorithm="scatter", density=density, solvable="any", seed=1)
    assert 1 - maze.grid.mean() == pytest.approx(density, abs=0.01)
    assert (maze.start, maze.goal, maze.grid[0, 0], maze.grid[-1, -1]) == ((0, 0), (199, 299), True, True)


@pytest.mark.oracle
@given(
    st.sampled_from(["R,D", "R,D,L,U", ",".join(STEPS)]), st.sampled_from(["corners", "random"]), st.booleans(), SEEDS
)
def test_solvable_holds_under_the_moves(moves, ends, solvable, seed):
    maze = generate(7, 8, algorithm="scatter", moves=moves, ends=ends, solvable=solvable, seed=seed)
    assert (fewest(maze, moves) is not None) == solvable
    assert maze.start != maze.goal
    assert maze.grid[maze.start] & maze.grid[maze.goal]


@pytest.mark.parametrize("shape", [(1, 100), (4, 400), (400, 6)])
def test_a_long_thin_scatter_has_a_route_all_the_same(shape):
    maze = generate(*shape, algorithm="scatter", seed=1)
    assert fewest(maze, "R,D") == sum(shape) - 2
    assert 1 - maze.grid.mean() == pytest.approx(0.25 * (1 - 1 / min(shape)), abs=0.04)


def test_solvable_any_gives_both():
    mazes = [generate(8, 8, algorithm="scatter", solvable="any", seed=seed) for seed in range(30)]
    assert {fewest(maze, "R,D") for maze in mazes} == {None, 14}


@pytest.mark.parametrize("ends", ["corners", "random", "farthest"])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_shortest_route_is_within_its_bounds(algorithm, ends):
    for seed in range(5):
        maze = generate(11, 11, algorithm=algorithm, moves=4, min_moves=24, max_moves=28, ends=ends, seed=seed)
        assert 24 <= fewest(maze) <= 28


@pytest.mark.oracle
@given(
    st.sampled_from([{"algorithm": "prim"}, {"loops": 0.3}, {"algorithm": "scatter", "density": 0.4}]),
    st.sampled_from(["R,D,L,U", "R,D,L,U", "R,D", "L,U,D", "R,L,SE", ",".join(STEPS)]),
    SEEDS,
)
def test_no_two_cells_are_farther_apart_than_the_farthest_ends(options, moves, seed):
    maze = generate(9, 10, ends="farthest", moves=moves, seed=seed, **options)
    lengths = dict(nx.all_pairs_shortest_path_length(graph(maze, moves)))
    assert lengths[maze.start][maze.goal] == max(max(row.values()) for row in lengths.values())


def test_without_a_seed_mazes_differ_and_threads_do_not_disturb_one():
    assert len({generate(21, 21) for _ in range(20)}) == 20
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: generate(101, 101, seed=5), range(40)))) == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rows": 2}, "3 rows"),
        ({"rows": 0, "algorithm": "scatter"}, "rows must be"),
        ({"cols": 9.5}, "cols must be"),
        ({"algorithm": "eller"}, "'eller'"),
        ({"seed": -1}, "seed must be"),
        ({"seed": "1"}, "seed must be"),
        ({"loops": 1.5}, "loops must be"),
        ({"loops": float("nan")}, "loops must be"),
        ({"density": 0.3}, "density is for"),
        ({"algorithm": "scatter", "loops": 0.1}, "loops is for"),
        ({"moves": "RX"}, "unknown move"),
        ({"ends": "middle"}, "ends must be"),
        ({"solvable": None}, "solvable must be"),
        ({"solvable": 80}, "a share from 0 to 1"),
        ({"solvable": float("nan")}, "a share from 0 to 1"),
        ({"solvable": 0.8}, "every backtracker maze has a route"),
        ({"algorithm": "scatter", "solvable": 0.8, "ends": "farthest"}, "no farthest ends"),
        ({"min_backtracks": -1}, "whole number"),
        ({"min_backtracks": 10**40}, "at most 1,000,000"),
        ({"min_backtracks": 5000}, "no perfect .* makes the rat back up 5,000 times"),
        ({"algorithm": "scatter", "density": 0, "min_backtracks": 1}, "backed up at most 0 times"),
        ({"solvable": "no"}, "every backtracker maze has a route"),
        ({"algorithm": "scatter", "solvable": False, "min_moves": 3}, "no length"),
        ({"min_moves": 9, "max_moves": 8}, "at least 9"),
        ({"min_moves": 81}, "no route in a 9x9 maze has 81"),
        ({"min_moves": 70}, "gave up after .* had 12 to"),
        ({"min_moves": 70, "ends": "random"}, "gave up after"),
        ({"max_moves": 11}, "had 12 to"),
        ({"moves": "LU"}, "no maze had a route by the moves LU"),
        ({"algorithm": "scatter", "max_moves": 15}, "RD had 16 moves"),
        ({"algorithm": "scatter", "ends": "farthest", "moves": "RD", "min_moves": 17}, "has 17 moves by RD"),
        ({"algorithm": "scatter", "density": 1}, "lower the density"),
        ({"algorithm": "scatter", "density": 0, "solvable": "no"}, "raise the density"),
    ],
)
def test_what_cannot_be_met_is_a_clear_error(options, words, impatient):
    with pytest.raises(MazeError, match=words):
        generate(**{"rows": 9, "cols": 9, "seed": 1, **options})


def test_a_huge_maze_is_refused():
    with pytest.raises(TooLargeError):
        generate(10**6, 10**6)


@pytest.mark.parametrize("solving", [[], ["--moves", 4]])
@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--algorithm", "scatter"],
        ["--algorithm", "scatter", "--moves", 4],
        ["--algorithm", "scatter", "--ends", "random"],
    ],
)
def test_what_generate_writes_solve_solves(cli, options, solving):
    for seed in range(10):
        assert cli("solve", *solving, stdin=cli("generate", "21x21", "--seed", seed, *options).out).status == 0


def test_the_summary_tells_a_seed_that_repeats_the_maze(cli):
    first = cli("generate", "15x21")
    seed = int(first.err.split("seed ")[1].split(":")[0])
    assert cli("generate", "15x21", "--seed", seed) == first
    assert ratmaze.parse(first.out) == generate(15, 21, seed=seed)


def test_scatter_writes_a_plain_matrix(cli):
    assert cli("generate", "2x3", "--algorithm", "scatter", "--density", 0).out == "1 1 1\n1 1 1\n"


def test_symbols_and_a_size_line_shape_the_text(cli):
    assert cli("generate", "3x5", "--symbols", "X_AB", "--size-line").out == "3 5\nXXXXX\nXA_BX\nXXXXX\n"


def test_records_carry_true_labels(cli):
    result = cli("generate", "6x7", "-n", 40, "--algorithm", "scatter", "--moves", 4, "--solvable", "any", "--seed", 1)
    for number, record in enumerate(records(result)):
        assert list(record) == ["id", "maze", "start", "goal", "moves", "fewest"]
        maze = ratmaze.Maze(record["maze"], wall="#", start=record["start"], goal=record["goal"])
        assert (record["id"], record["moves"], record["fewest"]) == (number, "RDLU", fewest(maze))
    assert number == 39
    assert '"fewest": null' in result.out


def test_no_maze_appears_twice_even_when_all_are_wanted(cli):
    result = cli("generate", "7x7", "--algorithm", "wilson", "-n", 192, "--seed", 1)
    assert len({tuple(record["maze"]) for record in records(result)}) == 192


def test_asking_for_more_mazes_than_there_are_is_an_error_and_writes_no_file(cli, tmp_path):
    result = cli("generate", "5x5", "-n", 5, "-o", "set.jsonl")
    assert result.status == 2
    assert "only 4 new" in result.err
    assert not list(tmp_path.iterdir())


def test_exclude_keeps_two_sets_apart(cli):
    arguments = ("generate", "7x7", "--algorithm", "wilson", "--seed", 1)
    train = cli(*arguments, "-n", 150)
    cli(*arguments, "-n", 150, "-o", "train.jsonl")
    cli(*arguments, "--exclude", "train.jsonl", "-o", "one.txt")
    test = cli(*arguments, "-n", 41, "--ends", "random", "--exclude", "train.jsonl", "--exclude", "one.txt")
    one = cli("show", "one.txt", "--format", "json")
    assert len({tuple(record["maze"]) for result in (train, one, test) for record in records(result)}) == 192


@pytest.mark.parametrize(
    "options", [["7x7", "--algorithm", "wilson"], ["9x9", "--algorithm", "scatter", "--ends", "random"]]
)
def test_the_bytes_are_the_same_for_any_number_of_jobs(cli, options):
    results = [cli("generate", *options, "-n", 150, "--seed", 9, "--jobs", jobs) for jobs in (1, 2, 5)]
    assert results[0] == results[1] == results[2]
    assert results[0].out.startswith(cli("generate", *options, "-n", 20, "--seed", 9).out)


@pytest.mark.parametrize("extension", ["txt", "json", "png"])
def test_a_file_for_each_maze(cli, tmp_path, extension):
    arguments = ("generate", "9x11", "-n", 3, "--seed", 1, "--ends", "random")
    assert cli(*arguments, "-o", "new/dir/{id}." + extension)[:2] == (0, "")
    written = [ratmaze.load(path) for path in sorted((tmp_path / "new/dir").iterdir())]
    assert written == [ratmaze.parse(line) for line in cli(*arguments).out.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["9by9"], "not a size"),
        (["9x9", "-n", 2, "-o", "all.png"], "{id}"),
        (["9x9", "-n", 2, "--format", "matrix", "--symbols", "#.AB"], "--symbols"),
        (["9x9", "--size-line", "-o", "one.png"], "--size-line"),
        (["9x9", "--symbols", "#"], "symbols"),
        (["9x9", "-n", 2, "--exclude", "missing.jsonl"], "missing.jsonl"),
        (["9x9", "-n", 2, "--exclude", "0.jsonl", "-o", "0.jsonl"], "is an input"),
        (["9x9", "-n", 2, "--exclude", "0.jsonl", "-o", "{id}.jsonl"], "is an input"),
        (["9x9", "-n", 2, "--exclude", "broken.jsonl"], "broken.jsonl, line 2"),
    ],
)
def test_the_command_refuses_bad_options(cli, tmp_path, arguments, words):
    (tmp_path / "0.jsonl").write_text('{"maze": ["..."]}\n')
    (tmp_path / "broken.jsonl").write_text('{"maze": ["..."]}\n{"maze": [\n')
    result = cli("generate", *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert words in result.err
    assert (tmp_path / "0.jsonl").read_text() == '{"maze": ["..."]}\n'


def back_steps(maze, moves, enough):
    steps = (step for step in maze.routes(moves).trace("backtracking", max_steps=10**7) if step.kind == "back")
    return len([*islice(steps, enough)])


@pytest.mark.oracle
@given(st.sampled_from(ALGORITHMS), st.sampled_from(["RD", "DR", "4", "DLRU", "8"]), st.integers(1, 60), SEEDS)
def test_backtracks_are_counted_as_the_textbook_takes_them(algorithm, moves, enough, seed):
    kind = {} if algorithm == "scatter" else {"loops": 0.2, "rooms": seed % 2}
    maze = generate(6, 7, algorithm=algorithm, ends="random", solvable="any", seed=seed, **kind)
    assert backtracks(maze.routes(moves)._puzzle, enough) == back_steps(maze, moves, enough)


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--rooms", "--openings"],
        ["--moves", "RD"],
        ["--moves", "DR", "--algorithm", "kruskal"],
        ["--loops", 0.2, "--moves", "DLRU", "--min-moves", 18],
        ["--algorithm", "scatter"],
        ["--algorithm", "scatter", "--moves", 8, "--ends", "random"],
        ["--algorithm", "scatter", "--solvable", 0.5],
    ],
)
def test_the_rat_must_back_up(cli, options):
    made = records(cli("generate", "11x11", "-n", 30, "--min-backtracks", 6, "--seed", 1, *options))
    assert [back_steps(ratmaze.parse(json.dumps(record)), record["moves"], 6) for record in made] == [6] * 30


def test_a_maze_that_has_enough_backtracks_is_kept():
    for seed in range(20):
        maze = generate(11, 11, seed=seed)
        count = back_steps(maze, 4, 1000)
        assert generate(11, 11, seed=seed, min_backtracks=count) == maze
        assert generate(11, 11, seed=seed, min_backtracks=count + 1) != maze


@given(st.integers(1, 999), SEEDS)
def test_every_beginning_of_a_series_has_the_share(thousandths, seed):
    counts = accumulate(islice(picks(thousandths / 1000, seed), 1000))
    assert all(abs(1000 * count - thousandths * n) < 1000 for n, count in enumerate(counts, 1))


def test_a_place_in_the_series_does_not_tell_whether_there_is_a_route():
    chances = np.mean([[*islice(picks(0.7, seed), 12)] for seed in range(2000)], axis=0)
    assert chances == pytest.approx([0.7] * 12, abs=0.04)


@pytest.mark.parametrize(
    "options", [["8x8"], ["3x4"], ["7x7", "--moves", 4, "--min-moves", 14], ["6x6", "--ends", "random"]]
)
def test_a_set_has_exactly_the_share_that_is_solvable(cli, options):
    """Among 3x4 mazes there are many repeats, which must not upset it."""
    line = ["generate", *options, "--algorithm", "scatter", "--solvable", 0.8, "--seed", 5]
    made = records(cli(*line, "-n", 100))
    lengths = [fewest(ratmaze.parse(json.dumps(record)), ",".join(record["moves"])) for record in made]
    assert lengths == [record["fewest"] for record in made]
    assert lengths.count(None) == 20
    assert min(filter(None, lengths)) >= (14 if "--min-moves" in options else 1)
    assert len({tuple(record["maze"]) for record in made}) == 100
    assert records(cli(*line, "-n", 60, "--jobs", 2)) == made[:60]


def test_a_share_is_a_lone_mazes_chance(cli):
    mazes = [generate(6, 6, algorithm="scatter", solvable=0.3, seed=seed) for seed in range(400)]
    assert sum(bool(maze.routes("RD")) for maze in mazes) == pytest.approx(120, abs=30)
    for seed in range(8):
        line = ["generate", "6x6", "--algorithm", "scatter", "--seed", seed, "--solvable"]
        assert ratmaze.parse(cli(*line, 0.3).out) == mazes[seed]
        assert (cli(*line, 1), cli(*line, 0)) == (cli(*line, "yes"), cli(*line, "no"))


@pytest.mark.parametrize(
    "symbols", ["#.AB", "# SG", "10SG", "0123", "⬛⬜🐀🧀", " .SG", "#,SG", "*o@$", "#.GS", '"\\[]']
)
@pytest.mark.parametrize(
    "options",
    [
        ["7x9", "--openings"],
        ["1x6", "--algorithm", "scatter", "--solvable", "any"],
        ["3x3", "--algorithm", "scatter", "--ends", "random"],
    ],
)
def test_records_in_other_symbols_load_back(cli, symbols, options):
    line = ["generate", *options, "-n", 12, "--seed", 1]
    plain, spelt = cli(*line), cli(*line, "--symbols", symbols, "--format", "json")
    for usual, record in zip(records(plain), records(spelt), strict=True):
        assert ratmaze.parse(json.dumps(record)) == ratmaze.parse(json.dumps(usual))
        assert {cell for row in record["maze"] for cell in row} <= {*symbols}
    assert records(cli("show", "--format", "json", stdin=spelt.out)) == records(plain)
    assert records(cli("show", "--format", "json", "--symbols", symbols, stdin=plain.out)) == records(spelt)


def test_a_record_in_other_symbols_marks_its_ends(cli):
    assert cli("generate", "3x5", "-n", 1, "--symbols", "X AB", "-o", "set.jsonl").status == 0
    assert json.loads(cli("solve", "set.jsonl").out)["maze"] == ["XXXXX", "XA BX", "XXXXX"]
