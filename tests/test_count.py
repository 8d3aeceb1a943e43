from collections import Counter

import numpy as np
import pytest
from brute import NAMES, cases
from hypothesis import given
from hypothesis import strategies as st

import ratmaze


def open_maze(rows, cols, **ends):
    return ratmaze.Maze(np.ones((rows, cols), bool), **ends)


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
@given(cases(costs=False))
def test_every_question_agrees_with_brute_force(case):
    check_against_brute_force(case)


@pytest.mark.oracle
@given(cases(moves=st.lists(st.sampled_from(NAMES), min_size=3, max_size=7, unique=True), costs=False))
def test_unusual_moves_agree_with_brute_force(case):
    check_against_brute_force(case)
