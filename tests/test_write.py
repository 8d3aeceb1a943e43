"""`Routes.write`, and the bulk listing behind it."""

import codecs
import io
import json
from contextlib import contextmanager
from itertools import islice
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
from brute import cases
from hypothesis import given, settings
from hypothesis import strategies as st

import ratmaze
from ratmaze import Frame, Maze, MazeError, writing
from ratmaze.cli import output
from ratmaze.search import bulk
from ratmaze.search.bulk import copier, situations


@contextmanager
def copying_at_once(work=1 << 19, numbers=1 << 16, tails=64, chunk=1 << 12):
    """Hand over after the first route, with bounds that a small maze reaches."""
    with (
        mock.patch.multiple(bulk, FIRST_SECONDS=-1, SURVEY_SHARE=1e9),
        mock.patch.multiple(copier, MOST_WORK=work, CHUNK_BYTES=chunk),
        mock.patch.multiple(situations, MOST_NUMBERS=numbers, MOST_TEXT=numbers, MOST_TAILS=tails),
        mock.patch.object(writing, "_CHUNK_BYTES", chunk),
    ):
        yield


def written(routes, *arguments, **options):
    file = io.BytesIO()
    return routes.write(file, *arguments, **options), file.getvalue().decode()


def plainly(route, form):
    if form == "cells":
        return "".join(f"({row},{col}) => " for row, col in route.cells) + "end\n"
    if form == "json":
        fields = {"cells": route.cells, "directions": route.directions, "length": route.length, "cost": route.cost}
        return json.dumps(fields) + "\n"
    if form == "matrix":
        return "".join(" ".join(map(str, row)) + "\n" for row in route.matrix())
    return route.directions + "\n"


def expected(routes, form):
    texts = [plainly(route, form) for route in routes]
    return len(texts), ("\n" if form == "matrix" else "").join(texts)


bounds = st.fixed_dictionaries(
    {
        "work": st.sampled_from([1 << 19, 1 << 19, 60, 10, 0]),
        "numbers": st.sampled_from([1 << 16, 1 << 16, 2000, 300]),
        "tails": st.sampled_from([64, 3]),
        "chunk": st.sampled_from([1 << 12, 300, 1]),
    }
)


@pytest.mark.oracle
@settings(max_examples=3 * settings().max_examples)
@given(cases(turns=True), bounds, st.sampled_from(["directions", "directions", "cells", "json", "matrix"]), st.data())
def test_what_is_written_is_what_backtracking_finds(case, bounds, form, data):
    routes = list(case.routes)
    assert [route.cells for route in routes] == case.expected
    limit = data.draw(st.none() | st.integers(0, len(routes) + 1))
    with copying_at_once(**bounds):
        assert written(case.routes, form, limit) == expected(routes[:limit], form)


@pytest.mark.parametrize("moves", ["RD", "DR", 4, "ULDR", 8, "RDL", "R,D,SE"])
@pytest.mark.parametrize("seed", range(8))
def test_larger_mazes_are_written_as_they_are_iterated(moves, seed):
    rng = np.random.default_rng(seed)
    rows, cols = rng.integers(8, 45, 2)
    ends = {"goal": [(rows - 1, cols - 1), (rows // 2, cols // 2)][: 1 + seed % 2]}
    while not (routes := Maze(rng.random((rows, cols)) > 0.2, **ends).routes(moves)):
        pass
    limit = [None, "fewest", routes.shortest().length + 4][seed % 3]
    routes = routes.first().maze.routes(moves, max_moves=limit)
    found = list(islice(routes, 3000))
    for limit, bounds in (3000, {"numbers": 1 << 22}), (3000, {"work": 3000, "numbers": 20_000}), (200, {"work": 100}):
        with copying_at_once(**bounds):
            assert written(routes, limit=limit) == expected(found[:limit], "directions")


def test_the_copier_does_nearly_all_of_a_long_listing():
    routes = Maze(np.ones((6, 6))).routes(4)
    with (
        mock.patch.object(writing, "_as_chunk", wraps=writing._as_chunk) as by_the_lister,
        copying_at_once(numbers=1 << 20),
    ):
        count, text = written(routes)
    assert by_the_lister.call_count == 1
    assert count == 1_262_816
    assert text.split() == [route.directions for route in routes]


@pytest.mark.parametrize("form", ["cells", "json", "matrix"])
def test_numbers_that_gain_and_lose_digits(form):
    routes = Maze(np.ones((102, 12)), start=(98, 8), costs=np.arange(1224).reshape(102, 12) / 7 + 1).routes(
        8, max_moves=4
    )
    assert written(routes, form) == expected(routes, form)


@pytest.mark.parametrize("moves", ["RD", "R,D,SE", "R,D,NE"])
def test_moves_that_cannot_loop_need_no_survey_at_any_size(moves):
    grid = np.random.default_rng(1).random((300, 300)) > 0.1
    routes = Maze(grid | np.eye(300, dtype=bool) | np.eye(300, k=1, dtype=bool)).routes(moves)
    with copying_at_once(work=0):
        chunks = list(bulk.chunks(routes._puzzle, False, 2000))
        assert written(routes, limit=2000) == expected(islice(routes, 2000), "directions")
    assert sum(len(chunk) for chunk in chunks if isinstance(chunk, list)) == 1  # the lister's share


def test_any_kind_of_file(tmp_path):
    class Sips(io.RawIOBase):
        taken = b""

        def write(self, data):
            self.taken += bytes(data[:2])
            return len(data[:2])

    class OnlyWrite:
        taken = b""

        def write(self, data):
            self.taken += data

    routes, text, raw, bare = Maze([[1, 1], [1, 1]]).routes(4), io.StringIO(), Sips(), OnlyWrite()
    assert [routes.write(file) for file in (text, raw, bare, tmp_path / "a.txt", str(tmp_path / "b.txt"))] == [2] * 5
    assert text.getvalue() == (tmp_path / "a.txt").read_text() == (tmp_path / "b.txt").read_text() == "RD\nDR\n"
    routes.write(codecs.getwriter("utf-8")(wrapped := io.BytesIO()))
    assert raw.taken == bare.taken == wrapped.getvalue() == b"RD\nDR\n"


def test_an_object_may_keep_what_it_is_given():
    routes, kept = Maze(np.ones((4, 4))).routes(4), []
    with copying_at_once(chunk=100):
        routes.write(SimpleNamespace(write=kept.append))
    assert b"".join(kept).decode() == expected(routes, "directions")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((io.BytesIO(), "csv"), "format must be .* not 'csv'"),
        ((io.BytesIO(), "cells", -1), "limit must be"),
        ((None,), "file must be an open file or a path, not None"),
        (("no/such/folder.txt",), "cannot write"),
        (("routes.PNG",), "cannot write routes.PNG: a list of routes is text"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(MazeError, match=message):
        Maze([[1]]).routes(4).write(*arguments)


def test_progress_must_be_a_function():
    with pytest.raises(MazeError, match="progress must be a function"):
        Maze([[1]]).routes(4).write(io.BytesIO(), progress=True)


def test_drawings_have_an_empty_line_between_them(cli):
    count, text = written(ratmaze.parse("S.\n.G").routes(4), "drawing")
    assert (count, len(text.split("\n\n"))) == (2, 2)
    assert cli("list", "--format", "drawing", stdin="S.\n.G").out == text


def test_positions_go_with_the_cells():
    routes = Maze([[1, 1]], frame=Frame((1, 2), 0.05, (-0.025, 1.5, 0))).routes(4)
    assert json.loads(written(routes, "json")[1])["positions"] == [[0, 1.525], [0.05, 1.525]]


def test_progress_counts_the_routes():
    calls = []
    assert written(Maze(np.ones((4, 4))).routes(4), progress=lambda *call: calls.append(call))[0] == 184
    assert calls == sorted(calls)
    assert calls[-1] == (184, None)


def test_a_bar_with_no_total_tells_how_many_are_done(monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setenv("TERM", "xterm")
    with mock.patch.object(output, "perf_counter", side_effect=[0, 1]), output.progress_bar("routes") as advance:
        advance(1_234_567, None)
    assert "1,234,567" in screen.getvalue()


def test_what_was_found_before_an_interruption_is_written():
    def two_routes_and_then_ctrl_c(puzzle):
        yield from ("RD", "DR")
        raise KeyboardInterrupt

    file = io.StringIO()
    with mock.patch.object(bulk, "listing", two_routes_and_then_ctrl_c), pytest.raises(KeyboardInterrupt):
        Maze([[1, 1], [1, 1]]).routes(4).write(file)
    assert file.getvalue() == "RD\nDR\n"
