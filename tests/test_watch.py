import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from brute import cases
from hypothesis import given, settings
from PIL import Image, ImageSequence

import ratmaze
from ratmaze.lesson import Lesson, gif
from ratmaze.lesson.animation import frame
from ratmaze.lesson.narration import event, pseudocode, sentence
from ratmaze.lesson.replay import Replay, Tally
from ratmaze.lesson.tree import Tree
from ratmaze.render import colours
from ratmaze.render.scene import Scene
from ratmaze.rules import make_rules
from ratmaze.textbook import EXHAUSTIVE, METHODS

LESSON = Path(__file__).parents[1] / "examples" / "lesson.txt"
# An open room whose goal is walled in: backtracking would take for ever to rule it out.
TRAP = "\n".join(["1" * 12] * 10 + ["1" * 11 + "0", "1" * 10 + "01"])


def replay_of(maze, method, moves="RD", **options):
    return Replay(Scene.of(maze), method, Tally(maze.routes(moves).trace(method, **options)))


@settings(max_examples=60)
@given(cases())
def test_every_step_has_a_sentence_a_line_of_pseudocode_and_a_true_replay(case):
    for method in EXHAUSTIVE if case.every_cell else METHODS:
        onward = method in EXHAUSTIVE
        code = pseudocode(method, case.routes.moves, case.max_moves is not None, case.every_cell, onward)
        tally = Tally(case.routes.trace(method, all_routes=onward, max_steps=200))
        replay = Replay(Scene.of(case.maze), method, tally)
        while not tally.ended:
            replay.advance(1)
            step = replay.last
            assert "None" not in sentence(method, step) + sentence(method, step, limit=99)
            assert sum(event(step) in line.events for line in code) == 1
            assert step.kind != "found" or np.array_equal(replay.route(), step.route)


def test_piped_it_prints_a_line_a_step(cli):
    result = cli("watch", stdin="1 0\n1 1")
    assert result.out.splitlines() == [
        "     1  enter    Start at (0, 0) and mark it.",
        "     2  blocked  Cannot go right: (0, 1) is a wall.",
        "     3  enter    Go down to (1, 0) and mark it.",
        "     4  enter    Go right to (1, 1) and mark it.",
        "     5  found    At the goal: a route of length 2.",
    ]
    assert result.status == 0 and "backtracking found 1 route in 5 steps" in result.err


def test_steps_as_json(cli):
    steps = [json.loads(line) for line in cli("watch", "--format", "json", stdin="1 0\n1 1").out.splitlines()]
    blocked = {"step": 2, "kind": "blocked", "cell": [0, 1], "depth": 1, "move": "R", "why": "wall", "route": None}
    assert steps[1] == blocked
    assert steps[-1]["route"]["directions"] == "DR"
    cli("watch", "-o", "steps.jsonl", stdin="1 0\n1 1")
    assert list(map(json.loads, Path("steps.jsonl").read_text().splitlines())) == steps


def test_all_carries_on_as_listing_does(cli):
    steps = map(json.loads, cli("watch", LESSON, "--all", "--format", "json").out.splitlines())
    routes = [step["route"]["directions"] for step in steps if step["route"]]
    assert routes == cli("list", LESSON, "--format", "directions").out.split()


def test_no_route_says_why(cli):
    result = cli("watch", "--method", "memo", stdin=TRAP)
    assert result.status == 1 and "no route" in result.err


@pytest.mark.parametrize("arguments", [[], ["--format", "json"], ["-o", "out.html"], ["-o", "out.gif"]])
def test_a_cut_trace_never_says_that_there_is_no_route(cli, arguments):
    result = cli("watch", "--max-steps", 20, *arguments, stdin=TRAP)
    assert result.status == 3 and "cut after 20 steps" in result.err and "--max-steps" in result.err
    assert "no route" not in (result.out + result.err).lower()
    assert Path(arguments[1]).exists() if "-o" in arguments else "cut" in result.out.splitlines()[20]


@pytest.mark.parametrize(
    "arguments",
    [["--speed", 0], ["--speed", "nan"], ["--all", "--method", "bfs"], ["--method", "memo", "--every-cell"]],
)
def test_bad_options_get_one_line(cli, arguments):
    result = cli("watch", LESSON, "-o", "out.html", *arguments)
    assert result.status == 2 and len(result.err.splitlines()) == 1 and not Path("out.html").exists()


def test_the_lesson_states_the_true_step_counts():
    lesson = (LESSON.parents[1] / "docs" / "lesson.md").read_text(encoding="utf-8")
    routes = ratmaze.load(LESSON).routes("RD")
    for method in METHODS:
        kinds = [step.kind for step in routes.trace(method)]
        assert f"| `{method}` | {len(kinds):,} | {kinds.count('enter'):,} |" in lesson


def test_under_a_limit_a_dead_end_is_one_only_with_so_many_moves_left(cli):
    lines = cli("watch", LESSON, "--method", "memo", "--moves", 4, "--max-moves", 12).out
    hopeless, entered_again = {}, 0
    for line in lines.splitlines():
        if match := re.search(r"(\(.*\)) is a dead end with at most (\d+)", line):
            hopeless[match[1]] = int(match[2])
        elif match := re.search(r"with (\d+) moves? left, (\(.*\)) is a known", line):
            assert int(match[1]) <= hopeless[match[2]]
        elif (match := re.search(r"to (\(.*\)) and mark it, with (\d+)", line)) and match[1] in hopeless:
            assert int(match[2]) > hopeless[match[1]]
            entered_again += 1
        else:
            assert "dead end" not in line
    assert entered_again


@settings(max_examples=100)
@given(cases(limits=False, every_cell=False))
def test_the_counts_in_the_cells_are_the_routes_from_each(case):
    rules = case.routes._puzzle.rules
    counts = Lesson(case.maze, rules, max_steps=1).data()["ways"].get("counts")
    assert (counts is None) == (rules.heading is None)
    for cell, count in zip(np.ndindex(case.maze.shape), counts or (), strict=False):
        assert int(count or 0) == len(list(case.maze.routes(start=cell, **rules.arguments)))


class TestTree:
    def texts(self, cli, *arguments, stdin=""):
        cli("watch", *arguments, "--tree", "-o", "tree.svg", stdin=stdin)
        root = ElementTree.parse("tree.svg").getroot()
        texts = list(root.iter("{http://www.w3.org/2000/svg}text"))
        assert all(0 < float(text.get("x")) < 1600 and 0 < float(text.get("y")) < 900 for text in texts)
        return [text.text for text in texts]

    @settings(max_examples=60)
    @given(cases())
    def test_each_route_is_a_branch_and_each_call_tries_every_move(self, case):
        steps = list(case.routes.trace("backtracking", all_routes=True, max_steps=2000))
        moves = case.routes.moves.split(",") if case.routes._puzzle.rules.diagonals else case.routes.moves
        tree = Tree([step for step in steps if step.kind != "cut"], moves, case.maze.goals)

        def branch(call):
            return (*branch(call.parent), call.cell) if call else ()

        assert [branch(call) for call in tree.calls if call.found] == [step.route.cells for step in steps if step.route]
        assert all(call in tree.stack() for call in tree.calls if call.untried)

    def test_memos_saving_shows(self, cli):
        backtracking, memo = self.texts(cli, LESSON), self.texts(cli, LESSON, "--method", "memo")
        assert "41 calls, 18 repeated" in backtracking and backtracking.count("2,3") == 7
        assert "23 calls, 0 repeated, 5 saved" in memo and "to try: D" in memo
        assert not any("cut" in text for text in backtracking + memo)

    def test_a_large_tree_is_cut_with_a_note(self, cli):
        note = self.texts(cli, LESSON, "--method", "naive")[-1]
        assert re.fullmatch(r"The tree is cut to fit: it shows the first \d+ of 11,861 steps.", note)

    def test_a_corridor_is_folded(self, cli):
        assert {"0,0", "+198", "0,199", "200 calls, 0 repeated"} <= {*self.texts(cli, stdin="1" * 200)}

    def test_a_start_on_a_wall_has_no_calls(self, cli):
        assert "0 calls, 0 repeated" in self.texts(cli, stdin="0 1\n1 1")

    def test_as_a_png(self, cli):
        assert cli("watch", LESSON, "--tree", "-o", "tree.png").status == 0
        assert (np.asarray(Image.open("tree.png"))[:, 440:] == colours.AGAIN).all(axis=-1).sum() > 18 * 500

    @pytest.mark.parametrize("arguments", [["--tree"], ["--tree", "-o", "out.gif"], ["-o", "out.svg"]])
    def test_a_tree_and_a_still_picture_go_together(self, cli, arguments):
        result = cli("watch", LESSON, *arguments)
        assert result.status == 2 and "--tree" in result.err and not list(Path().iterdir())

    def test_another_type_of_file_is_refused(self):
        with pytest.raises(ratmaze.MazeError, match=r"not '\.jpg'"):
            Lesson(ratmaze.load(LESSON), make_rules("RD")).tree(".jpg")


class TestGif:
    def test_rows_and_columns_are_numbered(self, cli):
        cli("watch", LESSON, "-o", "out.gif", "--speed", 1000)
        picture = np.asarray(Image.open("out.gif").convert("RGB"))[: -gif.TEXT_HEIGHT]
        top, left = np.argwhere((picture == colours.WALL).all(axis=-1)).min(axis=0)  # walls touch both edges
        inked = picture.min(axis=-1) < 200
        above, beside = inked[:top, left:].any(axis=0), inked[top:, :left].any(axis=1)
        assert {*(np.flatnonzero(above) // gif.LARGEST_CELL)} == {*range(8)}
        assert {*(np.flatnonzero(beside) // gif.LARGEST_CELL)} == {*range(6)}

    def test_a_frame_a_step_and_the_route_last(self, cli):
        assert cli("watch", "-o", "out.gif", "--speed", 2, stdin="1 0\n1 1").status == 0
        frames = [
            (np.asarray(f.convert("RGB")), f.info["duration"]) for f in ImageSequence.Iterator(Image.open("out.gif"))
        ]
        assert [duration for _, duration in frames] == [500] * 5 + [3000]
        mazes = [picture[: -gif.TEXT_HEIGHT] for picture, _ in frames]
        assert [(maze == colours.ROUTE).all(axis=-1).any() for maze in mazes] == [False] * 2 + [True] * 4

    def test_a_long_trace_drops_frames(self, cli):
        cli("watch", "-o", "out.gif", "--max-steps", 20_000, stdin=TRAP)
        assert Image.open("out.gif").n_frames <= gif.MOST_FRAMES + 2
        assert Path("out.gif").stat().st_size < 3_000_000

    def test_a_large_maze_is_seen_through_a_window(self, cli):
        assert cli("watch", "-o", "out.gif", "--speed", 2000, stdin=("1" * 400 + "\n") * 400).status == 0
        assert max(Image.open("out.gif").size) < 800


class TestFrame:
    @pytest.fixture(autouse=True)
    def window(self, monkeypatch):
        for name, value in {"COLUMNS": "60", "LINES": "10", "NO_COLOR": "1"}.items():
            monkeypatch.setenv(name, value)

    def test_it_shows_the_route_abandoned_cells_and_counters(self):
        replay = replay_of(ratmaze.load(LESSON), "backtracking")
        replay.advance(18)
        assert frame(replay).splitlines() == [
            "S → → ↓ ░░██· · ",
            "· · · ↓ ▒▒██· · ",
            "· ██· @ × · · ██",
            "· · ████· · · · ",
            "· · · · · ██· · ",
            "██· · · · · · G ",
            "backtracking, step 18",
            "entered 9   blocked 6   backed up 3   routes 0",
            "Cannot go right: (2, 4) is a wall.",
        ]

    def test_it_follows_the_rat_through_a_large_maze(self):
        replay = replay_of(ratmaze.Maze(np.ones((80, 80))), "memo", "DULR")
        for _ in range(40):
            replay.advance(37)
            lines = frame(replay).splitlines()
            assert len(lines) == 10 and max(map(len, lines)) < 60 and "@" in "".join(lines)


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux: apt-get install tmux")
class TestInTmux:
    @pytest.fixture
    def tmux(self, tmp_path):
        def call(*arguments):
            line = ["tmux", "-u", "-f", os.devnull, "-S", "socket", *arguments]
            environment = {**os.environ, "NO_COLOR": ""}
            return subprocess.run(line, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8").stdout

        yield call
        call("kill-server")

    def start(self, tmux, *options):
        watch = shlex.join([sys.executable, "-m", "ratmaze", "watch", str(LESSON), *options])
        tmux("new-session", "-d", "-x", "120", "-y", "30", "sh", "-c", f"trap : INT; {watch}; echo status $?; read end")

    def screen_with(self, tmux, words):
        deadline = time.monotonic() + 30
        while words not in (screen := tmux("capture-pane", "-p", "-e")):
            assert time.monotonic() < deadline, screen
            time.sleep(0.05)
        return screen

    def modes(self, tmux):
        return tmux("display", "-p", "alternate #{alternate_on} cursor #{cursor_flag}").strip()

    def test_it_plays_to_the_end_and_leaves_the_last_frame(self, tmux):
        self.start(tmux, "--speed", "500")
        screen = self.screen_with(tmux, "status 0")
        assert "Found a route in 103 steps." in screen and "→" in screen and "\x1b[48;5;" in screen
        assert self.modes(tmux) == "alternate 0 cursor 1"

    def test_ctrl_c_restores_the_terminal(self, tmux):
        self.start(tmux, "--method", "naive")
        self.screen_with(tmux, "naive, step")
        assert self.modes(tmux) == "alternate 1 cursor 0"
        tmux("send-keys", "C-c")
        assert "Traceback" not in self.screen_with(tmux, "status 130")
        assert self.modes(tmux) == "alternate 0 cursor 1"


def test_the_tree_of_naive_goes_on_through_a_goal_that_is_a_wall():
    maze = ratmaze.Maze([[1, 0, 1]], goal=[(0, 1), (0, 2)])
    assert b">0,2<" in Lesson(maze, make_rules("RD"), "naive").tree()
