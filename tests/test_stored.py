"""What the samples that release 0.2.0 wrote hold. Never edit a sample: files like it exist."""

import json
import pickle
from math import inf
from pathlib import Path

import pytest

import ratmaze
from ratmaze import Maze

STORED = Path(__file__).with_name("stored")
RING = Maze(["111", "101", "111"])
TERRAIN = Maze(RING, costs=[[1, 2, 3], [1, 1, 1], [1, 1.5, 1]])
GOALS = Maze(["1111", "0111"], goal=[(1, 1), (0, 3)])
COMB = Maze([[1, 1, 1]] * 2, exits={move: [[0, 0, 0], [1, 1, 1]] for move in "RL"})
MAZES = {
    "blank-floor.txt": Maze(["0000000", "0101010", "0101010", "0111110", "0000000"], start=(1, 1), goal=(3, 5)),
    "costs.png": RING,  # a PNG's note holds no costs
    "goals-note.png": GOALS,
    "goals-solved.txt": GOALS,
    "heat.json": TERRAIN,
    "openings.txt": COMB,
    "openings-solved.png": COMB,
    "rules.json": TERRAIN,
    "symbols.jsonl": Maze(["00000", "01110", "00000"], start=(1, 1), goal=(1, 3)),
}


def records(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("name", MAZES)
def test_a_file_holds_its_maze(name):
    assert ratmaze.load(STORED / name) == MAZES[name]


@pytest.mark.parametrize("name", ["openings.txt", "openings-solved.png"])
def test_openings_are_kept(name):
    lines = str(ratmaze.load(STORED / name)).splitlines()
    assert (lines[0], lines[-1]) == ("+  +--+--+", "+--+--+  +")


def test_a_png_holds_the_moves_of_its_route(cli):
    assert "moves R,D,L,U,SE,SW,NW,NE" in cli("solve", STORED / "goals-note.png").err


def test_a_record_holds_its_costs_and_rules(cli):
    (solved,) = records(cli("solve", STORED / "rules.json").out)
    assert (solved["route"]["directions"], solved["route"]["cost"]) == ("R,SE,D", 8.5)  # each rule bears on this cost


def test_a_graded_batch_holds_its_rules_and_answers(cli):
    path = STORED / "graded.jsonl"
    assert [record["count"] for record in records(cli("count", path).out)] == ["3", "1", "0"]
    verdicts = [record["verdict"] for record in records(cli("check", path, "--expect", "all").out)]
    assert [(each["reason"], each.get("route")) for each in verdicts] == [("missing-route", "DRR"), *[("ok", None)] * 2]
    assert cli("check", path, "--expect", "all", "--answer-field", "routes").status == 0


def test_old_advice_is_dropped_once_it_is_taken(cli):
    (counted,) = records(cli("count", STORED / "advised.jsonl", "--moves", 4).out)
    assert counted == {"maze": [".#...", "...#."], "count": "1"}


@pytest.mark.oracle
def test_pickles_hold_what_a_game_uses():
    held = pickle.loads((STORED / "games.pkl").read_bytes())
    for route in held["turning route"], held["turning routes"].shortest():
        assert (route.maze, route.directions, route.cost) == (TERRAIN, "DDRR", 10.5)
    assert held["edited"] == Maze(["101", "111", "111"], costs=[[1, 1, 3], [1, 7, 1], [1, 1.5, 1]])
    assert held["inflated"] == Maze(["1110", "1110", "0000"], goal=(1, 2))
    assert [route.directions for route in held["routes to goals"]] == ["RR", "D"]
    assert held["field"].cost.tolist() == [[0, 1, inf]]
    assert held["router"].table([(0, 0), (1, 1)]).tolist() == [[0, 2], [inf, 0]]


def test_pickled_verdicts_hold_their_passage_route_and_count():
    verdicts = pickle.loads((STORED / "verdicts.pkl").read_bytes())
    assert [(each.reason, each.passage, each.route, each.count) for each in verdicts] == [
        ("ok", "RD", None, None),
        ("missing-route", "RD", "DR", None),
        ("wrong-count", "3", None, 2),
    ]
