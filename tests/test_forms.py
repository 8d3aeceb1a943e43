"""Every sample in forms/ reads as expected.json says."""

import json
from pathlib import Path

import pytest

import ratmaze

FORMS = Path(__file__).with_name("forms")
EXPECTED = json.loads((FORMS / "expected.json").read_text())
REFUSALS = {
    "bad-digits-with-marks.csv": "give wall=[01]",
    "bad-elided.txt": "line 1 .* the printout left cells out",
    "bad-empty.txt": "there is no maze",
    "bad-ring-of-ones.txt": "give wall=[01]",
    "bad-short-row.txt": "line 3 has 2 cells, but line 1 has 3",
    "bad-third-value.txt": r"7 on line 2 at \(1, 1\)",
    "bad-typo-in-first-row.txt": "'l' on line 1",
}


def test_every_sample_has_an_expectation():
    assert {path.name for path in FORMS.iterdir()} == {*EXPECTED, "expected.json"}
    assert {name for name in EXPECTED if "error" in EXPECTED[name]} == {*REFUSALS}


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - REFUSALS.keys()))
def test_sample_is_read(name):
    expected = EXPECTED[name]
    maze = ratmaze.load(FORMS / name, wall=expected.get("wall"), rooms=False)
    assert ["".join(map(str, row)) for row in maze.grid.astype(int)] == expected["grid"]
    assert [*map(list, (maze.start, *maze.goals))] == [
        expected["start"],
        *expected.get("goals", [expected.get("goal")]),
    ]
    assert (ratmaze.load(FORMS / name, wall=expected.get("wall")) == maze) != name.startswith("thin-walls")


@pytest.mark.parametrize("name", REFUSALS)
def test_sample_is_refused(name):
    with pytest.raises(ratmaze.MazeError, match=REFUSALS[name]):
        ratmaze.load(FORMS / name)
