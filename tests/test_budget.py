"""Counting within limits: memory, progress and Ctrl-C. benchmarks/counting_races.py measures the peaks."""

import signal

import numpy as np
import pytest

import ratmaze
from ratmaze import MazeError, TooLargeError
from ratmaze.counting.cost_model import WORD_COST
from ratmaze.counting.diagram.forecast import Forecast

QUESTIONS = {
    "count": lambda routes, **options: routes.count(**options),
    "lengths": lambda routes, **options: routes.count_by_length(**options),
    "sample": lambda routes, **options: routes.sample(3, seed=1, **options),
    "heat": lambda routes, **options: routes.heat(**options).tolist(),
}
each_question = pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)


def open_routes(rows, cols, moves=4, **rules):
    return ratmaze.Maze(np.ones((rows, cols), bool)).routes(moves, **rules)


@each_question
@pytest.mark.parametrize("moves", [4, 8])
def test_an_open_40x40_is_refused_before_any_sweep(ask, moves):
    reports = []
    with pytest.raises(TooLargeError, match=r"budget of 2 GiB.*exponential in the maze's width.*RD.*'fewest'"):
        ask(open_routes(40, 40, moves), progress=lambda *report: reports.append(report))
    assert reports == []


def scattered(side, walls):
    grid = np.random.default_rng(1).random((side, side)) >= walls
    grid[:2] = grid[:, -2:] = True
    return grid


@pytest.mark.parametrize(("moves", "rules"), [(4, {}), (8, {}), ("R,D,NW", {}), (4, {"max_moves": 3000})])
def test_a_vast_wide_maze_is_refused_in_a_budget_that_its_graph_would_not_fit(moves, rules):
    with pytest.raises(TooLargeError, match=r"width, \d+ or more here"):
        ratmaze.Maze(scattered(700, 0.1)).routes(moves, **rules).count(memory="24M")


def test_a_vast_field_that_no_route_can_use_is_no_reason_to_refuse():
    grid = np.ones((500, 500), bool)
    grid[2] = False
    grid[2, 20] = True  # a route that went in by this one door could not come out
    assert ratmaze.Maze(grid, goal=(1, 499)).routes(4).count() == 2**499


@pytest.mark.parametrize(
    "ask",
    [
        lambda **options: open_routes(8, 8, 8).count(**options),
        lambda **options: open_routes(11, 11).count_by_length(**options),
    ],
    ids=["count", "lengths"],
)
def test_progress_keeps_in_step_with_the_work(ask, monkeypatch):
    monkeypatch.setattr("ratmaze.counting.budget.monotonic", iter(range(1, 10**9)).__next__)
    work, shares, report = [], [], Forecast.report

    def watched(forecast, layer):
        work.append(forecast._sweep.states + WORD_COST * forecast._sweep.words)
        report(forecast, layer)

    monkeypatch.setattr(Forecast, "report", watched)
    ask(progress=lambda done, total: shares.append(done / total))
    np.testing.assert_allclose(shares[:-1], np.divide(work, work[-1]), atol=0.12)


def test_progress_across_a_triangle_allows_for_its_numbers_growing(monkeypatch):
    """Reports come after equal amounts of work."""
    monkeypatch.setattr("ratmaze.counting.budget.monotonic", iter(range(1, 10**9)).__next__)
    shares = []
    open_routes(2500, 2500, "RD").count(progress=lambda done, total: shares.append(done / total))
    np.testing.assert_allclose(shares, np.arange(1, len(shares) + 1) / len(shares), atol=0.05)


@pytest.mark.parametrize("command", ["count", "sample", "heat"])
def test_the_command_refuses_in_one_line_with_no_python_in_it(cli, command):
    result = cli(command, "--moves", 4, stdin=("1" * 40 + "\n") * 40)
    assert (result.status, result.out, result.err.count("\n")) == (3, "", 1)
    assert "'fewest'" in result.err
    assert "=" not in result.err


@each_question
@pytest.mark.parametrize(
    "routes",
    [open_routes(8, 20), open_routes(5, 9, 8), open_routes(90, 90, "RD"), open_routes(9, 9, max_moves=26)],
    ids=["four", "eight", "RD", "limit"],
)
def test_a_budget_either_refuses_or_changes_nothing(ask, routes):
    expected, answered = ask(routes), []
    for memory in (2**power for power in range(10, 27)):
        try:
            assert ask(routes, memory=memory) == expected
            answered.append(memory)
        except TooLargeError as error:
            assert "memory budget" in str(error)
    assert answered == [2**power for power in range(27 - len(answered), 27)]
    assert 0 < len(answered) < 17


FEW_MOVES = open_routes(14, 14, "R,D,NW", max_moves=38)


def test_few_moves_with_a_diagonal_make_few_trails():
    assert all(route in FEW_MOVES for route in FEW_MOVES.sample(2, memory="30M"))


def test_the_budget_may_pick_the_spec_for_a_count_but_not_for_a_sample(monkeypatch):
    expected = FEW_MOVES.count()
    monkeypatch.setattr("ratmaze.counting.cost_model.GROWTH_WITHOUT_A_MOVE", 1)  # so that the sweep seems the quicker
    assert FEW_MOVES.count(memory="30M") == expected
    with pytest.raises(TooLargeError):
        FEW_MOVES.sample(2, memory="30M")


def test_sampling_and_heat_need_not_hold_every_layer():
    routes = open_routes(8, 200)  # whose layers come to some 40 MB
    assert routes.sample(3, seed=1, memory="2M") == routes.sample(3, seed=1)
    assert np.array_equal(routes.heat(memory="2M"), routes.heat())


def test_a_refusal_never_guesses_less_than_the_budget():
    with pytest.raises(TooLargeError, match=r"budget of 20 MiB \(it would take roughly [2-9]\d"):
        open_routes(15, 15).count(memory="20M")


def test_the_sample_itself_is_in_the_budget():
    with pytest.raises(TooLargeError, match="fewer routes"):
        open_routes(3, 3).sample(10**12)
    with pytest.raises(TooLargeError, match="fewer routes"):
        open_routes(2, 5000, "RD").sample(1000, memory="4M")


@pytest.mark.parametrize("memory", [1 << 20, 1e6, "1M", "1 MiB", "1.5mb", "1000000"])
def test_a_budget_is_bytes_or_a_size(memory):
    assert open_routes(4, 4).count(memory=memory) == 184


@pytest.mark.parametrize(
    "options",
    [{"memory": 0}, {"memory": "lots"}, {"memory": "-1G"}, {"memory": 0.5}, {"mod": 0}, {"mod": 2.5}, {"progress": 1}],
    ids=str,
)
def test_a_bad_option_is_named(options):
    with pytest.raises(MazeError, match=f"^{next(iter(options))} must be"):
        open_routes(2, 2).count(**options)


@pytest.mark.parametrize(("n", "seed", "name"), [(-1, 0, "n"), (1.5, 0, "n"), (1, -1, "seed"), (1, "x", "seed")])
def test_a_bad_sample_is_named(n, seed, name):
    with pytest.raises(MazeError, match=f"^{name} must be"):
        open_routes(2, 2).sample(n, seed)


TWO_GOALS = ratmaze.Maze(np.ones((10, 10)), goal=[(9, 9), (9, 2)]).routes(4)
LONG_WORK = pytest.mark.parametrize(
    "routes",
    [open_routes(10, 11), open_routes(7, 7, 8), open_routes(1100, 1000, "RD"), TWO_GOALS],
    ids=["four", "eight", "RD", "two goals"],
)


@each_question
@LONG_WORK
def test_progress_only_rises_and_ends_full(ask, routes, monkeypatch):
    monkeypatch.setattr("ratmaze.counting.budget.monotonic", iter(range(1, 10**9)).__next__)  # let every report through
    reports = []
    ask(routes, progress=lambda done, total: reports.append(done / total))
    assert reports == sorted(reports)
    assert 0 <= reports[0] < reports[-1] == 1


@each_question
@LONG_WORK
def test_interrupted_work_leaves_the_same_routes_fit_to_ask_again(ask, routes):
    def interrupt(done, total):
        assert done < total
        raise KeyboardInterrupt

    expected = ask(routes)
    with pytest.raises(KeyboardInterrupt):
        ask(routes, progress=interrupt)
    assert ask(routes) == expected


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer that sends a signal")
@each_question
def test_a_signal_stops_work_that_would_take_minutes(ask):
    """With no `progress` to call, only the kernels themselves can let the signal in."""
    routes = open_routes(13, 3000)
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.2, 1)  # again, if a callback of the collector swallows it
            ask(routes)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    assert routes.first() in routes
