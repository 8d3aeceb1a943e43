"""The live page's server, which each test starts for itself on 127.0.0.1."""

import json
import socket
import sys
import threading
from http.client import HTTPConnection

import numpy as np
import pytest
from brute import cases
from hypothesis import given, settings

import ratmaze
from ratmaze import live
from ratmaze.job import Job, Settings
from ratmaze.live import classroom
from ratmaze.live.server import LARGEST_BODY

RECORD = {"maze": ["...", "..."], "start": [0, 0], "goals": [[1, 2]], "moves": "RD"}
WIDE_OPEN = {"maze": ["." * 12] * 12, "start": [0, 0], "goals": [[11, 11]], "moves": "8"}


@pytest.fixture(scope="module")
def server():
    with live.server(ratmaze.parse(live.CLASSIC), "RD") as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


def send(server, method, path, body=None, **headers):
    connection = HTTPConnection(server.host, timeout=30)
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    with connection.getresponse() as response:
        return response.status, response.read()


def ask(server, question, record=RECORD, **fields):
    status, body = send(server, "POST", server.root + question, json.dumps({"record": record, **fields}))
    return status, json.loads(body)


@pytest.mark.parametrize("moves", ["RD", "4", "DLRU", "8"])
@pytest.mark.parametrize(
    "fields", [{}, {"start": [0, 1]}, {"start": [1, 2]}, {"goals": [[1, 2], [0, 2]]}, {"exits": {"R": ["011", "111"]}}]
)
def test_the_maze_as_text_keeps_its_ends_and_moves(server, fields, moves):
    record = RECORD | fields | {"moves": moves}
    job, again = Job(Settings(), record), Job(Settings(), ask(server, "searches", record)[1]["text"].encode())
    assert (again.maze, again.rules.moves) == (job.maze, job.rules.moves)


def test_it_listens_on_this_computer_alone_with_a_token_of_its_own(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"
    status, page = send(server, "GET", server.root)
    assert status == 200 and b"4\xc3\x974 maze" in page
    with live.server(ratmaze.Maze([[1]]), 4) as other:
        assert other.root != server.root and len(other.root) > 20


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_request_needs_the_token_and_our_host(server, method):
    name, body = ("", None) if method == "GET" else ("count", json.dumps({"record": RECORD}))
    assert send(server, method, server.root + name, body)[0] == 200
    for root in "/", "/x" + server.root[2:-2] + "x/", server.root[:-2] + "/", "/%C3%A9/":
        status, reply = send(server, method, root + name, body)
        assert status == 403 and server.root[1:-1].encode() not in reply
    for host in "example.com", "127.0.0.1", server.host.replace("127.0.0.1", "localhost"), "":
        assert send(server, method, server.root + name, body, Host=host)[0] == 403


@pytest.mark.parametrize("name", ["live.js", "../pyproject.toml", "server.py", "count"])
def test_no_request_names_a_file(server, name):
    assert send(server, "GET", server.root + name)[0] == 404


@pytest.mark.parametrize(("length", "status"), [(LARGEST_BODY + 1, 413), ("9" * 5000, 413), (-1, 411), ("x", 411)])
def test_a_body_is_refused_by_its_length_before_it_is_sent(server, length, status):
    assert send(server, "POST", server.root + "count", Content_Length=str(length))[0] == status


@pytest.mark.parametrize("body", ["", "[]", "{", "[" * 100_000, b"\xff", "{}"], ids=range(6))
def test_a_body_that_is_no_request_is_refused(server, body):
    assert send(server, "POST", server.root + "searches", body)[0] == 400


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"moves": "RX"}, "unknown move 'X'"),
        ({"max_moves": "many"}, "whole number"),
        ({"start": [9, 9]}, "outside"),
        ({"maze": ["." * 257] * 2}, "256 cells a side"),
        ({"costs": "costs.txt"}, "costs"),
    ],
)
def test_a_bad_record_gets_its_reason(server, fields, words):
    status, reply = ask(server, "searches", RECORD | fields)
    assert status == 400 and words in reply["error"]


@settings(max_examples=40)
@given(cases())
def test_any_maze_comes_back_as_it_went(server, case):
    rules = case.routes._puzzle.rules
    page = classroom.Classroom(case.maze, rules, "backtracking", False, 50, "").page.decode()
    opening = json.JSONDecoder().raw_decode(page.partition('type="application/json">')[2])[0]
    assert ask(server, "count", opening["record"])[1]["exact"] == str(len(case.expected))
    assert ask(server, "heat", opening["record"])[1]["shares"] == case.routes.heat().ravel().tolist()
    assert ratmaze.parse(json.dumps(opening["record"])).routes(**rules.arguments).count() == len(case.expected)


def test_long_traces_come_in_two_helpings(server):
    record = WIDE_OPEN | {"maze": ["." * 7] * 7, "goals": [[6, 6]], "moves": "RD", "all_routes": True}
    quick, whole = (ask(server, "searches", record, quick=quick)[1]["methods"] for quick in (True, False))
    assert [method["growing"] for method in quick + whole] == [True, True] + [False] * 6
    assert whole[1]["verdict"].startswith("Found 924 routes")


@pytest.mark.parametrize(("limit", "value"), [("COUNT_SECONDS", 0), ("COUNT_MEMORY", "1M")])
def test_a_count_that_is_too_large_says_so(server, monkeypatch, limit, value):
    monkeypatch.setattr(classroom, limit, value)
    assert ask(server, "count", WIDE_OPEN)[1] == {"text": "Too large to count here", "exact": None}
    assert ask(server, "heat", WIDE_OPEN)[1] == {"shares": None}


def test_a_count_may_have_any_number_of_digits(server):
    rows = ["." * 256, "." * 256, "#" * 255 + ".", "." * 256, "." * 256, "." + "#" * 255] * 42
    usual = sys.get_int_max_str_digits()  # any test of a command lifts the limit
    sys.set_int_max_str_digits(4300)
    try:
        reply = ask(server, "count", RECORD | {"maze": rows, "goals": [[251, 0]], "moves": "4"})[1]
    finally:
        sys.set_int_max_str_digits(usual)
    assert reply["exact"].isdecimal() and len(reply["exact"]) > 4300 and reply["text"].startswith("About")


def test_work_stops_when_the_page_stops_waiting(server, monkeypatch):
    stopped = threading.Event()

    def endless(request, check):
        try:
            while not stopped.wait(0.01):
                check()
        finally:
            stopped.set()

    monkeypatch.setitem(server.classroom.questions, "count", endless)
    with socket.create_connection(server.server_address) as connection:
        connection.sendall(f"POST {server.root}count HTTP/1.1\r\nHost: {server.host}\r\n".encode())
        connection.sendall(b"Content-Length: 2\r\n\r\n{}")
        assert ask(server, "searches")[0] == 200 and not stopped.is_set()
    assert stopped.wait(30)


@pytest.mark.parametrize("kind", classroom.RANDOM_KINDS)
@pytest.mark.parametrize("moves", ["RD", "8", "LU"])
def test_a_random_maze_keeps_the_size_and_has_a_route(server, kind, moves):
    maze = ratmaze.parse(json.dumps(ask(server, "random", WIDE_OPEN | {"moves": moves}, kind=kind)[1]))
    assert maze.shape == (12, 12) and bool(maze.exits) == (kind == "rooms")
    assert maze.routes("4" if moves == "LU" else moves)


def test_what_cannot_be_shown_is_refused_before_serving():
    with pytest.raises(ratmaze.TooLargeError, match="256 cells a side"):
        live.server(ratmaze.Maze(np.ones((3, 300))), 4)
    with pytest.raises(ratmaze.MazeError, match="cannot find all routes"):
        live.server(ratmaze.Maze([[1]]), 4, method="bfs", all_routes=True)
