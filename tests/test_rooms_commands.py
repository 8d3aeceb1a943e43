"""Rooms and several goals on the command line."""

import json
from pathlib import Path

import pytest

import ratmaze
from ratmaze.cli import COMMANDS

THIN = "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n"
BLOCKS = "#####\n#S..#\n###.#\n#G..#\n#####\n"


@pytest.mark.parametrize("command", [name for name in COMMANDS if name not in ("generate", "judge", "play")])
def test_each_command_reads_either_way(cli, command):
    line = [command, "--answer", "RDL"] if command == "check" else [command]
    assert "2x2 maze of rooms, (0, 0) to (1, 0)" in cli(*line, stdin=THIN).err
    assert "2x2 maze of rooms, (0, 0) to (1, 0)" in cli(*line, "--rooms", stdin=BLOCKS).err
    assert "5x5 maze, (1, 1) to (3, 1)" in cli(*line, "--blocks", stdin=THIN).err
    assert cli(*line, "--rooms", "--blocks", stdin=THIN) == (2, "", "ratmaze: give --rooms or --blocks, not both\n")


def test_a_route_is_printed_between_thin_walls(cli):
    assert cli("solve", stdin=THIN).out == "+--+--+\n|S  ↓ |\n+--+  +\n|G  ← |\n+--+--+\n"


def test_goals_add_up(cli):
    result = cli("list", "--goal", "0,0", "--goal", "x", "--format", "directions", stdin="..S.x\n#####")
    assert sorted(result.out.split()) == ["LL", "RR"] and "(0, 0) or (0, 4)" in result.err
    many = [f"--goal=0,{col}" for col in range(1, 9)]
    assert "to (0, 1), (0, 2), (0, 3) or 5 more," in cli("solve", *many, stdin="S........").err


def test_costs_are_by_room(cli):
    Path("costs.txt").write_text("1 5\n2 3\n")
    assert "3 moves that costs 10" in cli("solve", "--costs", "costs.txt", stdin=THIN).err


def test_what_would_fit_blocks_says_so(cli):
    Path("costs.txt").write_text("1 1 1 1 1\n" * 5)
    for given in ["--goal", "3,3"], ["--costs", "costs.txt"]:
        assert cli("solve", *given, stdin=THIN).err.endswith(": give --blocks\n")
    assert "give --blocks" in cli("solve", stdin=json.dumps({"maze": THIN.split("\n")[:5], "goal": [3, 3]})).out
    assert "--blocks" not in cli("solve", "--goal", "9,9", stdin=THIN).err
    assert "--blocks" not in cli("solve", "--goal", "9,9", stdin=BLOCKS).err


@pytest.mark.parametrize("name", ["maze.txt", "maze.json", "maze.png"])
def test_a_generated_maze_of_rooms_loads_back(cli, name):
    assert "4x6 maze of rooms" in cli("generate", "4x6", "--rooms", "--openings", "--seed", 1, "-o", name).err
    loaded, made = ratmaze.load(name), ratmaze.generate(4, 6, rooms=True, openings=True, seed=1)
    assert loaded == made and str(loaded) == str(made)


@pytest.mark.parametrize("form", [["--format", "matrix"], ["--symbols", "#.AB"]])
@pytest.mark.parametrize("number", [[], ["-n", 2]])
def test_a_form_without_thin_walls_is_refused(cli, form, number):
    result = cli("generate", "3x3", "--rooms", *form, *number, "-o", "out.txt")
    assert (result.status, result.err.count("\n")) == (2, 1) and not Path("out.txt").exists()


def test_a_set_of_rooms(cli):
    line = "generate", "2x2", "--rooms", "--seed", 1
    assert "3 mazes of 2x2 rooms" in cli(*line, "-n", 3, "-o", "train.jsonl").err
    assert cli(*line, "-n", 3, "--jobs", 2).out == Path("train.jsonl").read_text()
    solved = [json.loads(text) for text in cli("solve", "train.jsonl").out.splitlines()]
    assert [record["route"]["length"] for record in solved] == [record["fewest"] for record in solved] == [2, 2, 2]
    cli("show", "train.jsonl", "-o", "train/{id}.png")
    cli("generate", "2x2", "--rooms", "--algorithm", "wilson", "--exclude", "train.jsonl", "-o", "test/{id}.txt")
    assert len({*map(ratmaze.load, Path().glob("t*/*"))}) == 4  # there are no others


def test_a_record_that_is_changed_loses_what_is_no_longer_true(cli):
    record = {"maze": ["..."], "start": [0, 0], "goal": [0, 1], "goals": [[0, 1], [0, 2]], "moves": "4"}
    record |= {"fewest": 1, "count": "1", "mine": 7}

    def shown(*options):
        return json.loads(cli("show", "--format", "json", *options, stdin=json.dumps(record)).out)

    assert shown() == shown("--start", "0,0") == record
    assert shown("--goal", "0,2") == {"maze": ["..."], "start": [0, 0], "goal": [0, 2], "moves": "4", "mine": 7}


def test_a_size_in_blocks_does_not_outlive_them(cli):
    record = {"maze": ["+--+--+", "|S   G|", "+--+--+"], "width": 5, "height": 3, "id": 3}
    shown = cli("show", "--format", "json", stdin=json.dumps(record)).out
    assert json.loads(shown).keys() == {"id", "maze", "start", "goal", "moves", "exits"}
    assert cli("count", "--format", "text", stdin=shown).out == "1\n"


def test_a_set_of_blocks_becomes_a_set_of_rooms(cli):
    blocks = cli("generate", "7x9", "-n", 2, "--seed", 1).out
    rooms = cli("generate", "3x4", "-n", 2, "--seed", 1, "--rooms").out
    converted = cli("show", "--rooms", "--format", "json", stdin=blocks).out
    for ours, made in zip(converted.splitlines(), rooms.splitlines(), strict=True):
        assert json.loads(ours) == {name: value for name, value in json.loads(made).items() if name != "fewest"}
