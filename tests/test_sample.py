"""Samples are uniform, and a seed fixes them."""

import json
import math
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from brute import NAMES, Case

import ratmaze
from ratmaze.counting import vast

HOLED = [[1, 1, 1, 1], [1, 0, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1]]
OPEN = [[1] * 5] * 5
CASES = {
    "right and down": Case(OPEN, (0, 0), (4, 4), ["R", "D"]),
    "with a diagonal": Case(HOLED, (0, 0), (3, 3), ["R", "D", "SE"], corners="one"),
    "three ways": Case(HOLED, (0, 1), (3, 2), ["R", "D", "L"]),
    "four ways": Case(HOLED, (0, 0), (3, 3), NAMES[:4]),
    "ends inside": Case(HOLED, (2, 1), (1, 2), NAMES[:4]),
    "eight ways": Case([[1] * 3] * 3, (0, 0), (2, 2), NAMES),
    "moves without opposites": Case(OPEN[:3], (0, 0), (2, 4), ["R", "D", "NW"]),
    "fewest": Case(OPEN[:3], (1, 0), (1, 4), NAMES, max_moves="fewest"),
    "a tight limit": Case(HOLED, (0, 0), (3, 3), NAMES[:4], max_moves=8),
    "a loose limit": Case([[1] * 4] * 4, (0, 0), (3, 3), NAMES[:4], max_moves=12),
    "every cell": Case(OPEN, (0, 0), (4, 4), NAMES[:4], every_cell=True),
    "one-way sides": Case(HOLED, (0, 0), (3, 3), NAMES[:4], exits={"U": [[1, 1, 0, 0]] * 4}),
    "several goals": Case(HOLED, (0, 0), (3, 3), NAMES[:4], other_goals=((0, 3), (2, 1))),
    "several goals, right and down": Case(OPEN, (0, 0), (4, 4), ["R", "D"], other_goals=((0, 3), (3, 1))),
}


def assert_uniform(drawn, kinds):
    """Pearson's chi-square, made normal as Wilson and Hilferty do, is within four deviations either way."""
    seen, mean, freedom = Counter(drawn), len(drawn) / len(kinds), len(kinds) - 1
    assert set(seen) == set(kinds)
    chi_square = sum((times - mean) ** 2 / mean for times in seen.values())
    variance = 2 / (9 * freedom)
    assert abs((chi_square / freedom) ** (1 / 3) - (1 - variance)) < 4 * math.sqrt(variance)


def check_uniform(case):
    drawn = case.routes.sample(300 * len(case.expected), seed=1)
    assert_uniform([route.cells for route in drawn], case.expected)


@pytest.mark.parametrize("name", CASES)
def test_every_route_is_as_likely_as_any_other(name):
    check_uniform(CASES[name])


@pytest.mark.parametrize(
    "name", ["right and down", "with a diagonal", "three ways", "four ways", "fewest", "a tight limit"]
)
def test_grown_numbers_do_not_bend_the_draw(name, monkeypatch):
    """With these, whole numbers decide most moves and many rats are lost."""
    monkeypatch.setattr(vast, "GROWTH", 1.1)
    monkeypatch.setattr(vast, "FIRST_BITS", 1)
    check_uniform(CASES[name])


def test_the_first_route_of_each_seed_is_uniform_too():
    case = CASES["ends inside"]
    assert_uniform([case.routes.sample(1, seed)[0].cells for seed in range(2000)], case.expected)


@pytest.mark.parametrize(
    ("moves", "rows", "cols"),
    [("RD", 200, 170), ("R,D,SE", 150, 160), ("R,D,NE", 40, 50), (4, 5, 60), ("RDL", 20, 140)],
)
def test_samples_follow_the_heat_where_counts_pass_a_machine_word(moves, rows, cols):
    grid = np.random.default_rng(2).random((rows, cols)) > 0.05
    grid[0] = grid[:, -1] = True
    routes, n = ratmaze.Maze(grid).routes(moves), 4000
    assert routes.count() > 2**70
    visits = sum(route.matrix().astype(int) for route in routes.sample(n, seed=1))
    heat = routes.heat()
    assert (np.abs(visits - n * heat) <= 5 * np.sqrt(n * heat * (1 - heat)) + 2).all()


def test_a_seed_fixes_the_routes():
    routes = ratmaze.Maze(np.ones((7, 7))).routes(4)
    assert routes.sample(9, seed=5) == routes.sample(9, seed=5) != routes.sample(9, seed=6)
    assert routes.sample(9) != routes.sample(9)


DRAWS = """
import json, numpy, ratmaze
questions = [
    ((150, 150), "RD", {}), ((30, 30), "R,D,NE", {}), ((4, 30), 4, {}), ((6, 6), 4, {}), ((4, 5), 8, {}),
    ((12, 130), "RDL", {}), ((5, 5), "R,D,NW", {}), ((5, 6), 4, {"max_moves": 17}),
    ((5, 5), 4, {"every_cell": True}),
]
drawn = [ratmaze.Maze(numpy.ones(shape)).routes(moves, **rules).sample(5, 7) for shape, moves, rules in questions]
print(json.dumps([ratmaze.COMPILED, [route.directions for routes in drawn for route in routes]]))
"""


@pytest.mark.skipif(not ratmaze.COMPILED, reason="there is nothing to compare with")
def test_a_seed_gives_the_same_routes_compiled_or_not(tmp_path, capsys):
    shutil.copytree(Path(ratmaze.__file__).parent, tmp_path / "ratmaze", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    plain = subprocess.run([sys.executable, "-c", DRAWS], cwd=tmp_path, capture_output=True, check=True)
    exec(DRAWS, {})
    _, words = json.loads(capsys.readouterr().out)
    assert len(words) == 45
    assert json.loads(plain.stdout) == [False, words]


def test_an_empty_sample_needs_no_count():
    assert ratmaze.Maze(np.ones((40, 40))).routes(4).sample(0) == []


def test_the_command_draws_what_the_library_draws(cli):
    result = cli("sample", "-n", 3, "--seed", 4, "--moves", 4, "--format", "directions", stdin="1111\n" * 4)
    expected = ratmaze.Maze(np.ones((4, 4))).routes(4).sample(3, seed=4)
    assert (result.status, result.out.split()) == (0, [route.directions for route in expected])
