import json

import pytest

import ratmaze

CLASSIC = "1 0 0\n1 1 0\n0 1 1\n"
MARKED = "#####\n#G.S#\n#####\n"


@pytest.mark.parametrize(
    ("text", "arguments", "shown"),
    [
        (CLASSIC, [], ".##\n..#\n#..\n"),
        (CLASSIC, ["--format", "matrix"], CLASSIC),
        (CLASSIC, ["--format", "matrix", "--size-line"], "3 3\n" + CLASSIC),
        (MARKED, [], MARKED),
        (MARKED, ["--symbols", "# SG"], "#####\n#G S#\n#####\n"),
        (MARKED, ["--symbols", "*_AB", "--size-line"], "3 5\n*****\n*B_A*\n*****\n"),
        (MARKED, ["--start", "1,2"], "#####\n#GS.#\n#####\n"),
    ],
)
def test_show_writes_the_form_asked_for(cli, text, arguments, shown):
    result = cli("show", *arguments, stdin=text)
    assert (result.status, result.out) == (0, shown)


@pytest.mark.parametrize("text", [CLASSIC, MARKED])
@pytest.mark.parametrize("name", ["maze.txt", "maze.json", "maze.png"])
def test_a_converted_maze_loads_back(cli, text, name):
    assert cli("show", "-o", name, stdin=text)[:2] == (0, "")
    assert ratmaze.load(name) == ratmaze.parse(text)


def test_the_extension_picks_json_or_svg(cli, tmp_path):
    cli("show", "-o", "maze.json", stdin=MARKED)
    cli("show", "-o", "maze.svg", stdin=MARKED)
    assert json.loads((tmp_path / "maze.json").read_text())["start"] == [1, 3]
    assert "<svg" in (tmp_path / "maze.svg").read_text()


@pytest.mark.parametrize("text", [CLASSIC, MARKED])
def test_a_matrix_keeps_the_ends(cli, text):
    result = cli("show", "--format", "matrix", stdin=text)
    assert ratmaze.parse(result.out) == ratmaze.parse(text)
    assert "note" not in result.err


@pytest.mark.parametrize("algorithm", ["backtracker", "scatter"])
@pytest.mark.parametrize("seed", range(5))
def test_a_generated_matrix_is_solved_between_its_own_ends(cli, algorithm, seed):
    making = ["generate", "9x11", "--algorithm", algorithm, "--ends", "random", "--seed", seed, "--format"]
    record = json.loads(cli(*making, "json").out)
    cells = json.loads(cli("solve", "--format", "json", stdin=cli(*making, "matrix").out).out)["cells"]
    assert (cells[0], cells[-1], len(cells) - 1) == (record["start"], record["goal"], record["fewest"])


def test_records_are_shown_one_after_another_or_keep_their_fields(cli):
    given = '{"id": 7, "maze": ["S.G"]}\n{"maze": ["G.S"]}\n'
    assert cli("show", stdin=given).out == "S.G\n\nG.S\n"
    first = json.loads(cli("show", "--format", "json", stdin=given).out.splitlines()[0])
    assert (first["id"], first["maze"], first["goal"]) == (7, ["..."], [0, 2])


def test_a_record_that_names_its_walls_converts_to_the_same_maze(cli):
    given = '{"maze": [[0, 1], [0, 0]], "wall": 1}'
    assert ratmaze.parse(cli("show", "--format", "json", stdin=given).out) == ratmaze.parse(given)


def test_a_bad_record_leaves_json_lines_whole(cli):
    result = cli("show", "--format", "json", stdin='{"id": 1, "maze": 5}\n{"maze": ["S.G"]}\n')
    assert ["error" in json.loads(line) for line in result.out.splitlines()] == [True, False]
