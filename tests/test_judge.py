import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
import student

import ratmaze
from ratmaze import Maze, MazeError
from ratmaze.judging import Program
from ratmaze.judging.trials import MOST_ROUTES, trial_mazes
from ratmaze.rules import NAMES, make_rules

PYTHON = [sys.executable, "-SE"]
STUDENT = [*PYTHON, student.__file__]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")


def judged(expect, moves, bug=None, **options):
    return ratmaze.judge(partial(student.solve, expect=expect, moves=moves, bug=bug), moves, expect=expect, **options)


@pytest.mark.parametrize("expect", ["route", "all", "count", "length"])
@pytest.mark.parametrize("moves", ["RD", "DLRU"])
def test_a_right_function_passes(expect, moves):
    judgement = judged(expect, moves, n=50, square=expect == "count")
    assert judgement and (judgement.passed, judgement.maze, str(judgement)) == (50, None, "Passed all 50 mazes.")


@pytest.mark.parametrize(
    ("expect", "answer"),
    [
        ("route", lambda routes: routes.first()),
        ("route", lambda routes: bool(routes) and routes.first().matrix().tolist()),
        ("route", lambda routes: list(routes.first().cells) if routes else []),
        ("route", lambda routes: f"Path: {routes.first().directions}" if routes else "No path found!"),
        ("length", lambda routes: f"Minimum steps: {routes.shortest().length if routes else -1}"),
        (
            "route",
            lambda routes: f"Enter the size: Enter the maze:\n{routes.first().directions if routes else 'No path'}",
        ),
        ("count", lambda routes: f"Enter rows and cols: Row 1: Row 2: {routes.count()}"),
        ("all", lambda routes: f"{routes.count()}\n{' '.join(route.directions for route in routes)}\n"),
        ("all", lambda routes: f"All paths: {[route.directions for route in routes]}"),
        ("all", lambda routes: (route.directions for route in routes)),
        ("all", lambda routes: {route.directions for route in routes}),
        ("all", lambda routes: [route.cells for route in routes]),
        ("all", lambda routes: "".join(f"{route.directions}\n" for route in routes)),
        ("all", lambda routes: " ".join(route.directions for route in routes)),
    ],
)
@pytest.mark.parametrize("moves", [4, 8])
def test_a_function_may_answer_in_any_form(expect, answer, moves):
    assert ratmaze.judge(lambda grid: answer(Maze(grid).routes(moves)), moves, expect=expect, n=32)


@pytest.mark.parametrize(
    ("bug", "expect", "moves", "reason", "most_cells"),
    [
        ("walled goal", "route", "RD", "wall", 4),
        ("walled start", "route", "RD", "wall", 4),
        ("never unmarks", "all", "DLRU", "missing-route", 6),
        ("never unmarks", "all", "RD", "missing-route", 6),
        ("never unmarks", "count", "RDLU", "wrong-count", 6),
        ("never marks", "route", "RDLU", "crash", 4),
        ("never backs out", "route", "RD", "route-exists", 6),
        ("never pops", "route", "RD", "outside", 4),
        ("never goes up", "route", "RDLU", "route-exists", 15),
        ("assumes a square", "route", "RD", "unreadable", 2),
        ("wraps", "count", "RDLU", "wrong-count", 6),
        ("first for shortest", "length", "DLRU", "wrong-length", 9),
        ("counts cells", "length", "RD", "wrong-length", 1),
    ],
)
def test_a_typical_bug_is_shown_on_a_maze_from_which_nothing_can_go(bug, expect, moves, reason, most_cells):
    judgement = judged(expect, moves, bug)
    grid = judgement.maze.grid.astype(int)
    assert not judgement and judgement.verdict.reason == reason and grid.size <= most_cells
    assert judgement.maze.routes(moves).check(judgement.right_answer, expect=expect)
    smaller = [np.delete(grid, index, axis) for axis in (0, 1) for index in range(grid.shape[axis])]
    smaller += [grid | (np.arange(grid.size) == wall).reshape(grid.shape) for wall in np.flatnonzero(grid == 0)]
    for other in filter(np.size, smaller):
        assert Maze(other).routes(moves).check(student.solve(other.tolist(), expect, moves, bug), expect=expect)


def test_the_report_names_the_case_and_a_failed_assert_shows_the_fault():
    judgement = judged("route", "RD", "walled goal")
    assert "(the goal is a wall)" in str(judgement)
    problem = "wall: an empty answer is read as a route of no moves, which meets a wall at (0, 0)"
    assert repr(judgement) == f"<Judgement: on [[0]] it gave ''; {problem}>"


def test_the_report_of_an_unreadable_answer_says_what_can_be_read():
    assert "    a whole number; or -1 for no route" in str(ratmaze.judge(lambda grid: "many", "RD", expect="count"))


def test_a_bug_that_needs_a_large_maze_is_shrunk_from_a_random_one():
    def solve(grid):
        return -1 if len(grid) > 7 else Maze(grid).routes("RD").first()

    assert ratmaze.judge(solve, "RD").maze == Maze([[1]] * 8)
    assert ratmaze.judge(solve, "RD", square=True).maze.shape == (8, 8)


@pytest.mark.parametrize("square", [False, True])
@pytest.mark.parametrize(("moves", "corners"), [("RD", "never"), (4, "never"), (8, "always")])
def test_the_mazes_need_each_move_and_have_few_routes(moves, corners, square):
    rules = make_rules(moves, corners=corners)
    mazes = [Maze(rows) for rows in islice(trial_mazes(rules, 0, square), 45)]
    counts = [maze.routes(moves, corners=corners).count() for maze in mazes]
    assert 0 in counts and 5 < max(counts) <= MOST_ROUTES
    assert all(maze.shape[0] == maze.shape[1] for maze in mazes) == square
    for move in rules.moves:
        others = [NAMES[other] for other in rules.moves if other != move]
        assert any(
            count and not maze.routes(others, corners=corners) for maze, count in zip(mazes, counts, strict=True)
        )


def test_the_same_seed_gives_the_same_mazes():
    def seen(seed):
        grids = []
        assert ratmaze.judge(
            lambda grid: grids.append(str(grid)) or student.solve(grid, "route", "RD"), "RD", seed=seed, n=35
        )
        return grids

    assert seen(1) == seen(1) != seen(2)


@pytest.mark.skipif(sys.platform == "win32", reason="needs an alarm")
@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (lambda grid: [None for _ in iter(int, 1) if False], "timeout"),
        (lambda grid: iter(str, None), "endless-output"),
        (lambda grid: sys.exit(), "crash"),
    ],
)
def test_a_function_that_misbehaves_fails(function, reason):
    assert ratmaze.judge(function, "RD", timeout=0.3).verdict.reason == reason
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs an alarm")
def test_an_alarm_that_rings_at_once_is_put_away():
    handler = signal.getsignal(signal.SIGALRM)
    for _ in range(50):
        ratmaze.judge(lambda grid: "", "RD", n=1, timeout=1e-9)
        assert (signal.getitimer(signal.ITIMER_REAL), signal.getsignal(signal.SIGALRM)) == ((0, 0), handler)


@pytest.mark.parametrize("error", [ValueError("bad"), SyntaxError("bad", ("a.py", 1, 1, "text"))])
def test_a_crash_is_named_by_its_exception_and_not_by_a_note(error):
    def solve(grid):
        raise error

    error.add_note("a note")
    assert ratmaze.judge(solve, "RD").problem == f"crash: the function raised {type(error).__name__}: bad"


@pytest.mark.parametrize("command", ["a.py", b"a.py", Path("a.py"), [], ["a.py", 3]])
def test_a_command_is_a_list_of_words(command):
    with pytest.raises(MazeError, match="a command is a list"):
        Program(command)


def test_a_function_is_judged_where_there_is_no_timer(monkeypatch):
    monkeypatch.delattr(signal, "setitimer")
    assert ratmaze.judge(lambda grid: Maze(grid).routes("RD").first(), "RD", n=5)


@pytest.mark.parametrize("options", [{"n": 0}, {"seed": -1}, {"timeout": 0}, {"expect": "some"}, {"function": "a.py"}])
def test_bad_arguments(options):
    with pytest.raises(MazeError, match=next(iter(options))):
        ratmaze.judge(**{"function": len, "moves": "RD"} | options)


def test_a_right_program_passes(cli):
    result = cli("judge", "--expect", "all", "--moves", "DLRU", "-n", 35, "--", *STUDENT, "all", "DLRU")
    assert result[:2] == (0, "Passed all 35 mazes.\n")


def test_the_report_shows_the_maze_the_output_the_fault_and_a_right_answer(cli):
    result = cli("judge", "--", *STUDENT, "route", "RD", "never pops")
    assert (result.status, result.out.splitlines()) == (
        1,
        [
            *[
                "Failed on maze 3 (one column). Shrunk to 2x1, it is:",
                "    2 1",
                "    1",
                "    1",
                "It printed:",
                "    RD",
            ],
            *["What is wrong:", "    outside: the move at index 0 leaves the maze, from (0, 0) to (0, 1)"],
            *["A right answer:", "    D"],
        ],
    )


def test_the_record_of_a_failure_can_be_checked_again(cli):
    result = cli("judge", "--expect", "all", "--format", "json", "--", *STUDENT, "all", "RD", "never unmarks")
    record = json.loads(result.out)
    assert result.status == 1 and record["verdict"]["reason"] == "missing-route"
    again = cli("check", "--expect", "all", "--answer-field", "output", stdin=result.out)
    assert json.loads(again.out)["verdict"] == record["verdict"]


@pytest.mark.parametrize(
    ("options", "given"),
    [
        ([], "1 1\n1\n1 3\n1 1 1\n"),
        (["--square"], "1\n1\n2\n1 1\n1 1\n"),
        (["--symbols", "#.AB"], "1 1\n.\n1 3\n...\n"),
    ],
)
def test_what_a_program_is_given(cli, options, given):
    script = "import sys; open('given', 'a').write(sys.stdin.read())"
    cli("judge", *options, *PYTHON, "-c", script)
    assert Path("given").read_text().startswith(given)


def has_ended(pid):
    for _ in range(500):
        try:
            if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] in "ZX":
                return True
        except OSError:
            return True
        time.sleep(0.01)
    return False


WITH_A_CHILD = """
import os, sys, time
if not (child := os.fork()):
    time.sleep(60)
with open("pids.new", "w") as file:
    print(os.getpid(), child, file=file)
os.rename("pids.new", "pids")
"""


@linux_only
@pytest.mark.parametrize(
    ("script", "timeout", "words"),
    [
        ("1 / 0", 30, ["crash: the program ended with status 1", "ZeroDivisionError"]),
        ("os.kill(os.getpid(), 11)", 30, ["crash: the program was killed by signal 11"]),
        ("print('so far', flush=True); time.sleep(60)", 1, ["timeout: the program had not ended after 1 s", "so far"]),
        ("while True: print('R' * 999)", 30, ["endless-output: the program printed over 1 MiB", "more lines"]),
        ("sys.stdout.buffer.write(b'\\x1b[2J')", 30, ["unreadable", "\\x1b[2J"]),
    ],
)
def test_a_mishap_is_a_failure_and_leaves_no_process(cli, script, timeout, words):
    result = cli("judge", "--timeout", timeout, "--", *PYTHON, "-c", WITH_A_CHILD + script)
    assert result.status == 1 and all(word in result.out for word in words) and len(result.out) < 4000
    assert all(map(has_ended, Path("pids").read_text().split()))


@linux_only
@pytest.mark.parametrize(("number", "options"), [("SIGINT", []), ("SIGTERM", []), ("SIGTERM", ["-o", "report.txt"])])
def test_a_judge_that_is_stopped_leaves_no_process(tmp_path, number, options):
    program = *PYTHON, "-c", WITH_A_CHILD + "time.sleep(60)"
    command = [sys.executable, "-m", "ratmaze", "judge", "--timeout", "60", *options, *program]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        while not (tmp_path / "pids").exists() and process.poll() is None:
            time.sleep(0.01)
        os.kill(process.pid, getattr(signal, number))
    assert process.returncode == 128 + getattr(signal, number)
    assert all(map(has_ended, (tmp_path / "pids").read_text().split()))
    assert os.listdir(tmp_path) == ["pids"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "no program"),
        (["--", "./missing"], "cannot run ./missing"),
        (["--", "echo R; echo D"], "cannot run"),
        (["--symbols", "##", "--", "x"], "symbols"),
        (["--moves", "X", "--", "x"], "unknown move"),
    ],
)
def test_a_program_that_cannot_start_is_bad_input(cli, arguments, words):
    result = cli("judge", *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1) and words in result.err


def test_progress_must_be_a_function():
    with pytest.raises(ratmaze.MazeError, match="progress must be a function"):
        ratmaze.judge(lambda grid: None, "RD", progress=True)
