import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from itertools import count, islice
from pathlib import Path
from types import SimpleNamespace

import pytest

import ratmaze
from ratmaze.batch import pool
from ratmaze.batch.pool import mapped
from ratmaze.formats.record import KEYS
from ratmaze.route_text import route_json

OPEN = {"id": "a", "maze": ["..", ".."], "start": [0, 0], "goal": [1, 1], "moves": "RD"}
SHUT = {"id": "b", "maze": [".#", "#."], "start": [0, 0], "goal": [1, 1], "moves": "RD"}
ROUTE = {"cells": [[0, 0], [0, 1], [1, 1]], "directions": "RD", "length": 2, "cost": 2.0}
RATMAZE = [sys.executable, "-m", "ratmaze"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")


def lines(*records):
    return "".join(f"{record if isinstance(record, str) else json.dumps(record)}\n" for record in records)


def records(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_solve_adds_a_route_to_each_record(cli):
    result = cli("solve", stdin=lines(OPEN, SHUT))
    assert records(result) == [OPEN | {"route": ROUTE}, SHUT | {"route": None}]
    assert (result.status, result.err) == (1, "2 records: 1 solved, 1 with no route\n")
    assert cli("solve", stdin=lines(OPEN)).status == 0


def test_count_adds_a_count_as_a_string(cli):
    result = cli("count", stdin=lines(OPEN, SHUT))
    assert (result.status, records(result)) == (0, [OPEN | {"count": "2"}, SHUT | {"count": "0"}])
    assert records(cli("count", "--by-length", stdin=lines(OPEN))) == [OPEN | {"count": {"2": "2"}}]


def test_check_adds_a_verdict_and_ends_with_a_tally(cli, tmp_path):
    (tmp_path / "answer.txt").write_text("RD")
    answers = ["RD", [[0, 0], [1, 0], [1, 1]], "RR", "answer.txt", None]
    result = cli("check", stdin=lines(*(OPEN | {"answer": answer} for answer in answers)))
    reasons = [record["verdict"]["reason"] for record in records(result)]
    assert reasons == ["ok", "ok", "outside", "unreadable", "unreadable"]
    assert (result.status, result.err) == (1, "5 records: 2 ok, 2 unreadable, 1 outside\n")


def test_a_record_with_no_answer_is_bad_and_no_claim(cli):
    result = cli("check", stdin=lines(SHUT))
    assert (result.status, records(result)) == (2, [SHUT | {"error": 'the record has no "answer"'}])


def test_null_is_a_failed_call_and_no_claim(cli):
    given = lines(SHUT | {"answer": None}, SHUT | {"answer": "none"}, {"maze": ["."], "answer": None})
    assert [record["verdict"]["valid"] for record in records(cli("check", stdin=given))] == [False, True, False]


def test_null_in_the_field_that_solve_writes_is_the_claim(cli):
    solved = cli("solve", stdin=lines(OPEN, SHUT)).out + lines(OPEN | {"route": None})
    verdicts = [record["verdict"] for record in records(cli("check", "--answer-field", "route", stdin=solved))]
    assert [verdict["reason"] for verdict in verdicts] == ["ok", "ok", "route-exists"]


def test_the_answer_may_be_in_any_field_and_be_extracted(cli):
    given = lines(OPEN | {"answer": "RR", "reply": "go=RD, I think"}, OPEN | {"answer": "RD"})
    first, second = records(cli("check", "--answer-field", "reply", "--extract", r"go=(\w+)", stdin=given))
    assert (first["verdict"]["passage"], first["verdict"]["valid"]) == ("RD", True)
    assert second["error"] == 'the record has no "reply"'


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_table_by_any_fields(cli, jobs):
    wide = {"maze": ["." * 11], "model": "b", "answer": "R" * 10}
    given = lines(wide, *(OPEN | {"model": "a", "answer": answer} for answer in ["RD", "RR", "DR"]), "oops")
    result = cli("check", "--by", "model", "--jobs", jobs, stdin=given)
    assert result.out == cli("check", stdin=given).out
    assert result.err.splitlines()[1:-1] == [
        "model   records  accuracy  ok  outside  bad",
        "a             3     66.7%   2        1    0",
        "b             1    100.0%   1        0    0",
        "(none)        1      0.0%   0        0    1",
    ]
    table = cli("check", "--by", "fewest", "--by", "size", "--format", "text", stdin=given).err.splitlines()[2:-1]
    assert [row.split()[:3] for row in table] == [["2", "2x2", "3"], ["10", "1x11", "1"], ["(none)", "(none)", "1"]]


def test_list_adds_the_routes_to_each_record(cli, tmp_path):
    result = cli("list", stdin=lines(OPEN, SHUT))
    assert [[route["directions"] for route in record["routes"]] for record in records(result)] == [["RD", "DR"], []]
    assert (result.status, result.err) == (1, "2 records: 1 listed, 1 with no route\n")
    assert cli("list", stdin=result.out) == result
    assert cli("check", "--expect", "all", "--answer-field", "routes", stdin=result.out).status == 0
    assert records(cli("list", "--limit", 1, stdin=lines(OPEN, OPEN)))[1]["routes"] == [ROUTE]
    assert cli("list", "--format", "directions", stdin=lines(OPEN, SHUT)).out == "RD\nDR\n\nSolution doesn't exist\n"
    cli("list", "--format", "directions", "-o", "{id}.out", stdin=lines(OPEN, SHUT))
    assert (tmp_path / "a.out").read_text() == cli("list", "--format", "directions", stdin=lines(OPEN)).out


def test_a_record_with_too_many_routes_to_list_fails_alone(cli):
    result = cli("list", stdin=lines({"maze": ["." * 30] * 30}, OPEN))
    first, second = records(result)
    assert result.status == 3 and "--limit" in first["error"] and len(second["routes"]) == 2


def test_options_override_what_records_say(cli):
    assert records(cli("solve", "--moves", "DR", stdin=lines(OPEN)))[0]["route"]["directions"] == "DR"
    assert records(cli("solve", "--goal", "0,1", stdin=lines(OPEN)))[0]["route"]["directions"] == "R"


def test_other_fields_keep_their_very_spelling(cli):
    line = '{"maze":["."],"note":"é\u2028","n":0.10000000000000000000001,"big":1e999}'
    assert cli("count", stdin=line).out == line[:-1] + ', "count": "1"}\n'


@pytest.mark.oracle
@pytest.mark.parametrize("moves", ["4", "8"])
def test_a_route_is_printed_as_the_json_module_would(moves):
    route = ratmaze.generate(3, 120, algorithm="scatter", moves=moves, seed=1).routes(moves).shortest()
    fields = {"cells": route.cells, "directions": route.directions, "length": route.length, "cost": route.cost}
    assert route_json(route) == json.dumps(fields)


def test_a_result_replaces_an_older_one(cli):
    assert cli("solve", stdin=lines({"route": 1} | OPEN)).out == lines(OPEN | {"route": ROUTE})


@pytest.mark.parametrize("command", ["solve", "count", "check", "show --format json"])
@pytest.mark.parametrize("maze", ['["."]', "5"])
def test_fields_keep_their_spelling_when_others_go(cli, command, maze):
    kept = '"big" : 1e400, "fine":0.10000000000000000000001, "odd\\"}": {"error": [1.50, "é"]}'
    old = '"route": 0, "count": 0, "verdict": 0, "error": "stale"'
    out = cli(*command.split(), stdin=f'{{ {old},{kept} , "answer": "", "maze": {maze} }}').out
    assert kept in out and "stale" not in out
    assert ("error" in json.loads(out)) == (maze == "5")


RULED = {"maze": ["...", "...", "..."], "moves": "8"}
CORNERED = {"maze": [".#", "#."], "moves": "8"}
COSTS = [[1, 9, 1], [1, 9, 1], [1, 1, 1]]


@pytest.mark.parametrize(
    ("plain", "field", "same", "opposite"),
    [
        (RULED, {"max_moves": 1}, "--max-moves 1", "--max-moves 8"),
        (RULED, {"max_moves": 1.0}, "--max-moves 1", "--max-moves 8"),
        (RULED, {"every_cell": True}, "--every-cell", None),
        (RULED, {"diagonal_cost": 3}, "--diagonal-cost 3", f"--diagonal-cost {2**0.5}"),
        (RULED, {"costs": COSTS}, "--costs costs.txt", "--costs ones.txt"),
        (CORNERED, {"corners": "always"}, "--corners always", "--corners never"),
    ],
)
@pytest.mark.parametrize(
    "saved",
    [
        json.dumps,
        lambda record: json.dumps(record, indent=1).encode("utf-16"),
        lambda record: json.dumps([record]),
        lambda record: json.dumps({key.replace("maze", "grid"): value for key, value in record.items()}, indent=1),
    ],
)
def test_a_field_is_as_good_as_its_option_which_overrides_it(cli, plain, field, same, opposite, saved):
    Path("costs.txt").write_text("\n".join(" ".join(map(str, row)) for row in COSTS))
    Path("ones.txt").write_text("1 1 1\n" * 3)
    for command in "solve --format directions", "list --format json":

        def printed(record, options="", command=command):
            return cli(*command.split(), *options.split(), stdin=saved(record))[:2]

        assert printed(plain | field) == printed(plain, same) != printed(plain)
        assert opposite is None or printed(plain | field, opposite) == printed(plain)


def test_a_record_s_rules_hold_for_every_command_and_for_no_other_record(cli):
    limited = RULED | {"max_moves": 2, "answer": "R,R,D,D"}
    given = lines(limited, limited | {"max_moves": None})
    assert [record["count"] for record in records(cli("count", stdin=given))] == ["1", "235"]
    assert [record["verdict"]["reason"] for record in records(cli("check", stdin=given))] == ["too-long", "ok"]
    assert cli("heat", stdin=lines(limited)).out == "1 0 0\n0 1 0\n0 0 1\n"
    assert cli("sample", "-n", 9, "--format", "directions", stdin=lines(limited)).out == "SE,SE\n" * 9
    assert "at most 2 moves" in cli("watch", stdin=lines(limited)).err
    assert records(cli("show", "--format", "json", stdin=json.dumps([limited])))[0]["max_moves"] == 2


@pytest.mark.parametrize(
    "field",
    [{"costs": "costs.txt"}, {"costs": [[1]]}, {"costs": 0.2}, {"max_moves": -1}, {"every_cell": "no"}, {"corners": 4}],
)
def test_a_bad_rule_fails_its_own_record(cli, field):
    first, second = records(cli("solve", stdin=lines(OPEN | field, OPEN)))
    assert next(iter(field)) in first["error"] and second["route"] == ROUTE


WINDING = {"maze": [[1, 0, 1, 1, 1], [1, 1, 1, 0, 1]]}
TITLED = {"maze": "My maze\nS.#\n#.G"}


@pytest.mark.parametrize("command", ["solve", "count"])
def test_notes_and_hints_go_in_the_record(cli, command):
    notes = list(ratmaze.parse(TITLED["maze"]).notes)
    result = cli(command, stdin=lines(WINDING, TITLED, OPEN))
    advice = [record.get("advice") for record in records(result)]
    assert notes and advice == [{"hints": ["--moves 4 would find a route"]}, {"notes": notes}, None]
    assert cli(command, stdin=result.out).out == result.out
    assert "advice" not in records(cli(command, "--moves", 4, stdin=result.out))[0]


def test_notes_and_hints_with_no_room_in_the_output_go_to_standard_error(cli):
    said = cli("solve", "--format", "directions", stdin=lines(TITLED, *[WINDING] * 12)).err
    assert "note: line 1: " in said and "hint: line 10: --moves 4 would" in said and "3 more records" in said
    result = cli("solve", stdin=lines(WINDING | {"advice": "my own"}))
    assert records(result)[0]["advice"] == "my own" and "--moves 4 would" in result.err


@pytest.mark.parametrize("key", [*KEYS["maze"], "Grid"])
def test_a_batch_may_have_another_name_for_its_mazes(cli, key):
    given = {key: [[1, 1], [1, 1]]}
    assert records(cli("solve", stdin=lines(given, given))) == [given | {"route": ROUTE}] * 2


def test_a_cell_may_be_written_as_floats(cli):
    assert records(cli("solve", stdin=lines(OPEN | {"goal": [0.0, 1.0]})))[0]["route"]["directions"] == "R"


def test_two_ends_under_unknown_names_are_refused(cli):
    result = cli("solve", stdin=lines({"maze": ["...", "..."], "from": [0, 1], "to": [1, 0]}))
    assert result.status == 2 and "'from'" in records(result)[0]["error"]


@pytest.mark.parametrize("command", ["solve", "count", "show --format json"])
def test_a_result_can_be_read_again(cli, command):
    once = cli(*command.split(), Path(__file__).parent / "stored" / "generated.jsonl")
    assert [record["route"]["length"] for record in records(cli("solve", stdin=once.out))] == [4, 4]
    assert cli(*command.split(), stdin=once.out) == once


def test_a_path_that_cannot_be_written_fails_one_record(cli, tmp_path):
    (tmp_path / "a").write_text("in the way")
    result = cli("show", "-o", "{id}/maze.txt", stdin=lines(OPEN, OPEN | {"id": "x" * 300}, SHUT))
    assert result.status == 2 and "3 records: 2 bad, 1 shown" in result.err
    assert (tmp_path / "b" / "maze.txt").exists()


def test_a_verdict_that_a_limit_left_open_is_not_a_failure(cli, monkeypatch):
    monkeypatch.setattr(ratmaze.Routes, "check", lambda *_, **__: ratmaze.Verdict(True, None, 2, 2, None, "ok"))
    alone = ["check", "--answer", "RD"]
    result = cli(*alone, "--shortest", stdin=lines(OPEN))
    assert result.status == 3 and "unknown" in result.out and "not a cheapest" not in result.out
    assert cli(*alone, stdin=lines(OPEN)).status == 0
    result = cli("check", "--shortest", stdin=lines(OPEN | {"answer": "RD"}))
    assert (result.status, result.err) == (3, "1 record: 1 ok but not known to be shortest\n")


@pytest.mark.parametrize(
    "bad",
    ['{"maze": ["..', "hello", "7", "{}", '{"maze": 5}', '{"maze": ["."], "moves": "X"}', '{"a": ' + "[" * 10**5],
    ids=lambda bad: bad[:30],
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_bad_record_gets_an_error_and_the_rest_go_on(cli, bad, place):
    given = [OPEN, SHUT]
    given.insert(place, bad)
    result = cli("solve", stdin=lines(*given))
    assert [("error" in record, "route" in record) for record in records(result)] == [
        (index == place, index != place) for index in range(3)
    ]
    assert result.status == 2
    assert f"line {place + 1}: " in result.err


def test_a_line_of_bad_bytes_is_a_bad_record(cli):
    named = json.dumps(OPEN | {"name": "é"}, ensure_ascii=False) + "\n"
    result = cli("solve", stdin=b'{"maze": ["."], "name": "\x81"}\n' + named.encode("cp1252") + named.encode())
    assert records(result) == [{"line": 1, "error": "not UTF-8 text"}, *[OPEN | {"name": "é", "route": ROUTE}] * 2]


def test_a_bad_line_of_utf_16_fails_alone(cli):
    text = lines(OPEN, json.dumps(OPEN | {"name": "\ud800"}, ensure_ascii=False), OPEN)
    result = cli("solve", stdin=text.encode("utf-16", "surrogatepass") + b"{")
    assert ["error" in record for record in records(result)] == [False, True, False, True]


def test_a_record_past_a_limit_does_not_stop_the_rest(cli):
    result = cli("count", "--moves", 4, stdin=lines({"maze": ["." * 40] * 40}, OPEN))
    assert (result.status, [record.get("count") for record in records(result)]) == (3, [None, "2"])


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", "--moves", "X"],
        ["solve", "--costs", "missing"],
        ["count", "--memory", "lots"],
        ["check", "--extract", "("],
    ],
)
def test_a_bad_option_is_one_error(cli, arguments):
    result = cli(*arguments, stdin=lines(OPEN, SHUT))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("block", [50, 1 << 16])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
        lambda text: text.rstrip().encode(),
        lambda text: b"".join(line.encode("utf-8-sig") for line in text.splitlines(keepends=True)),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(cli, monkeypatch, saved, block):
    text = lines(OPEN, json.dumps(SHUT | {"name": "é€" * 40}, ensure_ascii=False), OPEN)
    clean = cli("solve", stdin=text)
    monkeypatch.setattr("ratmaze.batch.READ_SIZE", block)
    assert cli("solve", stdin=saved(text)) == clean


@pytest.mark.parametrize("indent", [None, 2])
def test_one_record_is_a_batch_and_also_a_maze(cli, tmp_path, indent):
    text = json.dumps(OPEN | {"answer": "RD"}, indent=indent)
    assert records(cli("check", stdin=text))[0]["verdict"]["valid"]
    assert cli("check", "--answer", "DD", stdin=text).out.startswith("outside")
    assert cli("solve", "--format", "directions", stdin=text).out == "RD\n"
    assert cli("solve", "-o", "one.png", stdin=text).status == 0
    assert (tmp_path / "one.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "arguments", [["solve", "-o", "all.png"], ["show", "-o", "all.svg"], ["check", "--answer", "RD"]]
)
def test_several_records_are_never_taken_for_one(cli, tmp_path, arguments):
    result = cli(*arguments, stdin=lines(OPEN, SHUT))
    assert (result.status, result.out, list(tmp_path.iterdir())) == (2, "", [])
    assert "several mazes" in result.err


def test_another_format_gives_the_bare_results(cli):
    given = lines(OPEN, SHUT, "x")
    assert cli("solve", "--format", "directions", stdin=given).out.startswith("RD\nSolution doesn't exist\nerror: not")
    assert cli("solve", "--format", "matrix", stdin=lines(OPEN, OPEN)).out == "1 1\n0 1\n\n1 1\n0 1\n"
    assert cli("count", "--format", "text", stdin=lines(OPEN, SHUT)).out == "2\n0\n"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_file_for_each_record(cli, tmp_path, jobs):
    unnamed = {"maze": ["..."]}
    result = cli(
        "solve", "--format", "directions", "-o", "out/{id}.txt", "--jobs", jobs, stdin=lines(OPEN, SHUT, unnamed)
    )
    written = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    assert (result.out, written) == ("", {"a.txt": "RD\n", "b.txt": "Solution doesn't exist\n", "2.txt": "RR\n"})


def test_the_id_of_a_lone_maze_is_the_name_of_its_file(cli, tmp_path):
    (tmp_path / "hall.txt").write_text("1 1 1")
    cli("solve", "hall.txt", "-o", "out/{id}.txt")
    assert (tmp_path / "out/hall.txt").read_text() == "1 1 1\n"


@pytest.mark.parametrize(
    "name", ["../up", "a/b", "a\\b", "..", "", "a\0", "a\nb", "\udc80", "x" * 300, None, ["a"], "a"]
)
def test_an_id_that_escapes_or_repeats_is_a_bad_record(cli, tmp_path, name):
    result = cli("show", "-o", "out/{id}", stdin=lines(OPEN, SHUT | {"id": name}, SHUT))
    assert result.status == 2
    assert sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")) == ["out", "out/a", "out/b"]
    assert ratmaze.load(tmp_path / "out/a").grid.all()


@pytest.mark.parametrize("output", ["a.jsonl", "{id}.jsonl"])
def test_no_output_replaces_the_input(cli, tmp_path, output):
    (tmp_path / "a.jsonl").write_text(lines(OPEN))
    assert cli("solve", "a.jsonl", "-o", output).status == 2
    assert (tmp_path / "a.jsonl").read_text() == lines(OPEN)


@pytest.mark.parametrize("command", ["solve", "count", "check", "show"])
def test_the_bytes_are_the_same_for_any_number_of_jobs(cli, command):
    made = records(cli("generate", "9x9", "-n", 200, "--loops", 0.3, "--seed", 1))
    given = lines(*(record | {"answer": "RRRRRRDDDDDD"} if record["id"] % 50 else "oops" for record in made))
    assert cli(command, stdin=given) == cli(command, "--jobs", 3, stdin=given)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_endless_stream_is_read_only_a_little_ahead(jobs):
    numbers = count()
    with closing(mapped(str, ([number] for number in numbers), jobs)) as chunks:
        assert list(islice(chunks, 50)) == [[str(number)] for number in range(50)]
    assert next(numbers) < 60


def test_a_worker_that_dies_is_an_error():
    with pytest.raises(ratmaze.TooLargeError, match="worker"):
        list(mapped(os._exit, [[1]], 2))


class TestAsIfOnWindows:
    def test_a_pool_has_at_most_61_workers(self, monkeypatch):
        sizes = []
        monkeypatch.setattr(pool, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(os, "cpu_count", lambda: 128)
        monkeypatch.setattr(pool, "_pooled", lambda work, chunks, jobs: (sizes.append(jobs) or ([], 0) for _ in chunks))
        list(mapped(str, [[1]], 100))
        assert sizes == [61]

    def test_a_worker_that_starts_after_the_end_leaves(self, monkeypatch):
        def poll(timeout):
            raise BrokenPipeError

        monkeypatch.setattr(pool, "os", SimpleNamespace(_exit=sys.exit))
        monkeypatch.setattr(pool, "_between_chunks", threading.Lock())
        with pytest.raises(SystemExit):
            pool._end_with_parent(SimpleNamespace(poll=poll))

    def test_no_wait_for_a_result_is_endless(self, monkeypatch):
        waits, wait = [], threading.Condition.wait

        def recorded(self, timeout=None):
            if sys._getframe(1).f_globals["__name__"] == "concurrent.futures._base":
                waits.append(timeout)
            return wait(self, timeout)

        monkeypatch.setattr(threading.Condition, "wait", recorded)
        assert list(mapped(time.sleep, [[0.3]], 2)) == [[None]]
        assert waits and None not in waits


@posix_only
@pytest.mark.parametrize("method", ["fork", "forkserver", "spawn"])
@pytest.mark.parametrize("delay", [0, 0.02, 0.1])
def test_ctrl_c_while_the_workers_start_prints_no_traceback(method, delay):
    script = f"""
import multiprocessing.process, os, signal, threading, ratmaze.cli
multiprocessing.set_start_method("{method}")
start = multiprocessing.process.BaseProcess.start
press = threading.Timer({delay}, os.killpg, (0, signal.SIGINT))
def start_and_press(process):
    if press.ident is None:
        press.start()
    start(process)
multiprocessing.process.BaseProcess.start = start_and_press
threading.Thread(target=threading.Event().wait, daemon=True).start()  # like NumPy's, it can receive the signal
ratmaze.cli.main()
"""
    command = [sys.executable, "-c", script, "generate", "31x31", "-n", "100000000", "--jobs", "2", "-o", os.devnull]
    done = subprocess.run(command, capture_output=True, start_new_session=True, timeout=60)
    assert (done.returncode, done.stderr) == (130, b"ratmaze: interrupted\n")


@pytest.fixture
def launch():
    """Start the command in a process group of its own, and leave none of it behind."""
    started = []

    def call(*arguments):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        started.append(subprocess.Popen([*RATMAZE, *arguments], start_new_session=True, **pipes))
        return started[-1]

    yield call
    for process in started:
        with process, suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


@posix_only
def test_each_answer_comes_before_the_next_record_is_sent(launch):
    process = launch("solve")
    for _ in range(3):
        process.stdin.write(lines(OPEN).encode())
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["route"] == ROUTE


@posix_only
def test_a_closed_pipe_ends_the_workers_quietly(launch):
    process = launch("generate", "31x31", "-n", "100000000", "--jobs", "2")
    process.stdout.readline()
    process.stdout.close()
    assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 0)


@posix_only
@pytest.mark.parametrize(
    ("stop", "sent", "status", "said"),
    [
        (getattr(os, "killpg", None), "SIGINT", 130, b"ratmaze: interrupted\n"),
        (os.kill, "SIGINT", 130, b"ratmaze: interrupted\n"),
        (os.kill, "SIGKILL", -9, b""),
    ],
)
def test_workers_in_the_midst_of_long_work_end_with_the_command(launch, stop, sent, status, said):
    endless = {"maze": ["." * 30] * 28 + ["#" * 30, "." * 30], "start": [0, 0], "goal": [29, 29], "moves": "4"}
    process = launch("solve", "--method", "backtracking", "--max-steps", str(10**12), "--jobs", "2")
    process.stdin.write(lines(*[OPEN] * 7, *[endless] * 9).encode())
    process.stdin.flush()
    assert process.stdout.readline()
    time.sleep(0.1)
    stop(process.pid, getattr(signal, sent))
    # The pipes reach their end only when every worker has gone.
    assert (process.communicate(timeout=30)[1], process.returncode) == (said, status)


def test_the_manual_s_dask_example_agrees_with_one_process(tmp_path):
    pytest.importorskip("distributed")
    page = (Path(__file__).parents[1] / "docs" / "batches.md").read_text(encoding="utf-8")
    (tmp_path / "example.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    done = subprocess.run([sys.executable, "example.py"], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    mazes = {ratmaze.generate(11, 11, loops=0.2, seed=seed) for seed in range(200)}
    assert done.stdout == f"{len(mazes)} mazes, {sum(maze.routes(4).count() for maze in mazes)} routes\n"
