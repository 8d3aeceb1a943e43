"""Shards and threads change no answer."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress

import numpy as np
import pytest
from brute import cases
from hypothesis import given, settings
from test_budget import QUESTIONS as SUMMING
from test_budget import open_routes
from test_count import check_against_brute_force, larger_cases
from test_longest import check_longest
from test_sample import CASES, check_uniform

from ratmaze import MazeError, TooLargeError
from ratmaze.batch.pool import mapped
from ratmaze.cores import default_threads
from ratmaze.counting.budget import Budget
from ratmaze.counting.diagram import sweep
from ratmaze.crew import Crew

QUESTIONS = SUMMING | {"longest": lambda routes, **options: routes.longest(**options)}


@pytest.fixture
def tiny_shards(monkeypatch):
    """Deal layers of a few states, so that mazes small enough for brute force take every path of the sweep."""
    for name, value in {"LEAST_DEALT": 4, "SHARD_BULK": 2, "MOST_STEPS": 3, "SLAB_STATES": 4}.items():
        monkeypatch.setattr(sweep, name, value)


@pytest.mark.oracle
@settings(max_examples=settings.default.max_examples // 2)
@given(cases(costs=False))
def test_shards_agree_with_brute_force(tiny_shards, case):
    check_against_brute_force(case)
    check_longest(case)


@pytest.mark.parametrize("name", ["ends inside", "eight ways", "a loose limit", "every cell"])
def test_shards_do_not_bend_the_draw(tiny_shards, name):
    check_uniform(CASES[name])


@settings(max_examples=25)
@given(larger_cases())
def test_no_answer_depends_on_the_threads(monkeypatch, case):
    monkeypatch.setattr(sweep, "LEAST_DEALT", 200)
    monkeypatch.setattr(sweep, "SHARD_BULK", 100)
    for ask in QUESTIONS.values():
        assert ask(case.routes, threads=1) == ask(case.routes, threads=5)


@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)
def test_a_wide_maze_has_the_same_answers_on_any_threads_and_in_any_budget(ask):
    routes, before = open_routes(7, 8, 8), threading.active_count()
    assert ask(routes, threads=1) == ask(routes, threads=3) == ask(routes, threads=64, memory="40M")
    assert threading.active_count() == before


@pytest.mark.parametrize(("name", "limit"), [("count", 41), ("longest", None)])
def test_work_that_goes_on_after_a_refused_array_has_the_same_answer(name, limit, monkeypatch):
    """It goes on with fewer threads, or fewer layers saved. Here each array in turn is the one refused."""
    for constant, value in {"LEAST_DEALT": 50, "SHARD_BULK": 10**6, "SLAB_STATES": 4}.items():  # shards grow the slab
        monkeypatch.setattr(sweep, constant, value)
    monkeypatch.setattr(Crew, "_hire", lambda crew, wanted: 0)  # so that the arrays are asked for in one order
    routes, zeros, asked = open_routes(8, 9, max_moves=limit), Budget.zeros, []
    ask = QUESTIONS[name]
    expected, refused, recovered = ask(routes), 0, 0

    def refuse_one(budget, *array):
        asked.append(array)
        return budget.refuse() if len(asked) == refused else zeros(budget, *array)

    monkeypatch.setattr(Budget, "zeros", refuse_one)
    while len(asked) >= refused:
        asked.clear()
        refused += 1
        with suppress(TooLargeError):
            assert ask(routes, threads=2) == expected
            recovered += len(asked) >= refused
    assert recovered


def test_a_small_budget_starts_few_threads():
    alive = []
    open_routes(14, 14).count(threads=500, memory="20M", progress=lambda *_: alive.append(threading.active_count()))
    assert 0 < max(alive) - threading.active_count() <= 5


def test_a_thread_can_count_after_the_main_one_has_ended():
    program = """
import threading, ratmaze
routes = ratmaze.Maze([[1] * 7] * 7).routes(8)
threading.Thread(target=lambda: threading.main_thread().join() or print(routes.count(threads=2))).start()
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert (result.stdout, result.stderr) == (f"{open_routes(7, 7, 8).count()}\n", "")


def test_a_count_does_without_threads_that_the_system_will_not_start(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert open_routes(7, 7, 8).count(threads=4) == open_routes(7, 7, 8).count(threads=1)


@pytest.mark.parametrize("threads", [0, -1, 1.5, "2"])
def test_bad_threads_are_named(threads):
    with pytest.raises(MazeError, match=r"^threads must be"):
        open_routes(2, 2).count(threads=threads)


def test_an_error_in_a_helper_reaches_the_caller_and_stops_the_rest():
    caller, begun, helped = threading.current_thread(), [], threading.Event()

    def work(task):
        begun.append(task)
        if threading.current_thread() is not caller:
            helped.set()
            raise ZeroDivisionError
        helped.wait(10)
        threading.Event().wait(0.001)

    with Crew(2) as crew, pytest.raises(ZeroDivisionError):
        crew.run(work, 10_000)
    assert len(begun) < 10_000


def threads_and_count(_):
    return default_threads(), open_routes(7, 7, 8).count(threads=2)


def test_a_pools_workers_have_one_thread_each_unless_told():
    """The count before the pool shows that threads which were used before a fork leave nothing to wait on."""
    count = open_routes(7, 7, 8).count(threads=2)
    assert [result for chunk in mapped(threads_and_count, [[1, 2]], jobs=2) for result in chunk] == [(1, count)] * 2
    if hasattr(os, "sched_getaffinity"):
        assert default_threads() == len(os.sched_getaffinity(0))


@pytest.mark.parametrize("command", [["count"], ["heat"], ["sample", "--seed", 1]], ids=lambda words: words[0])
def test_the_commands_take_threads(cli, command, monkeypatch):
    crews = []
    monkeypatch.setattr(sweep, "Crew", lambda threads: crews.append(threads) or Crew(threads))
    one, three = (cli(*command, "--moves", 8, "--threads", n, stdin="1111111\n" * 7) for n in (1, 3))
    assert (one.status, one.out, crews) == (0, three.out, [1, 3])
    assert cli(*command, "--threads", 0, stdin="11\n").status == 2


def test_a_batch_takes_threads(cli):
    record = json.dumps({"grid": np.ones((3, 3), int).tolist()})
    result = cli("count", "--moves", 4, "--threads", 2, "--jobs", 2, "--format", "text", stdin=f"{record}\n" * 2)
    assert (result.status, result.out) == (0, "12\n12\n")
