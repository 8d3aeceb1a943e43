"""Finding the final answer in a reply. A wrong verdict is far worse than `unreadable`."""

import json
import pickle
import random
import re
from pathlib import Path

import model_replies as written
import numpy as np
import pytest
from model_replies import RIGHT, WRAPPERS, WRONG, filled, spelt

import ratmaze
from ratmaze import Maze, MazeError, Verdict

LABELLED = Path(__file__).with_name("replies.jsonl")  # written for the project, and model-labelled
OPEN, SHUT, SMALL = (Maze(rows, wall="#").routes(4) for rows in (written.MAZE, written.SHUT, written.SMALL))
TAGS = ["<answer>{}</answer>", "\\boxed{{{}}}"]
MARKS = [*TAGS, "Answer: {}", "**Final Answer:** {}.", "### Final answer\n\n{}"]


def test_no_labelled_reply_gets_the_opposite_verdict(cli):
    records = [json.loads(line) for line in cli("check", LABELLED).out.splitlines()]
    allowed = {
        "pass": lambda verdict: verdict["valid"],
        "fail": lambda verdict: not verdict["valid"],
        "pass or be unreadable": lambda verdict: verdict["reason"] in ("ok", "unreadable"),
    }
    assert len(records) == 112
    assert [record["id"] for record in records if not allowed[record["must"]](record["verdict"])] == []


@pytest.mark.parametrize(
    ("replies", "reason"),
    [(written.PLAINLY_RIGHT, "ok"), (written.PLAINLY_NONE, "route-exists"), (written.IN_DOUBT, "unreadable")],
)
def test_whole_replies(replies, reason):
    assert [reply for reply in replies if SMALL.check(reply).reason != reason] == []


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize(("word", "other"), [(RIGHT, WRONG), (WRONG, RIGHT)])
def test_the_final_answer_is_graded_whatever_came_before(wrapper, word, other):
    replies = [filled(before, word, other) + WRAPPERS[wrapper].format(spelt(word)) for before in written.BEFORE_A_ROUTE]
    assert [reply for reply in replies if OPEN.check(reply) != OPEN.check(word)] == []


@pytest.mark.parametrize("wrapper", sorted(WRAPPERS.keys() - {"full stop"}))
def test_so_is_a_final_claim_of_no_route(wrapper):
    for before in written.BEFORE_A_CLAIM:
        reply = filled(before, RIGHT, WRONG) + WRAPPERS[wrapper].format("infeasible")
        assert (SHUT.check(reply).reason, OPEN.check(reply).reason) == ("ok", "route-exists"), reply


def test_reasoning_that_is_cut_short_never_passes_on_a_try_or_a_doubt():
    """The route that each reply settles on is wrong, and the one that it tries and drops is right."""
    for routes, befores in (OPEN, written.BEFORE_A_ROUTE), (SHUT, written.BEFORE_A_ROUTE + written.BEFORE_A_CLAIM):
        for text in (filled(before, WRONG, RIGHT) for before in befores):
            assert [text[:end] for end in range(len(text) + 1) if routes.check(text[:end])] == []


@pytest.mark.parametrize("wrapper", ["tag", "tag on lines", "bold", "code", "fence"])
@pytest.mark.parametrize("before", ["I searched.\n\n", "So the answer is ", f"The path is {RIGHT}.\n\nAnswer: "])
def test_markup_that_is_cut_short_is_unreadable(wrapper, before):
    ending = WRAPPERS[wrapper].format(spelt(RIGHT))
    assert {OPEN.check(before + ending[:end]).reason for end in range(1, len(ending))} == {"unreadable"}


@pytest.mark.parametrize("mark", [*MARKS, "The answer is {}.", "The path is {}.", "**{}**", "{}"])
@pytest.mark.parametrize("between", [" ", "\n", "\n\n"])
def test_a_retracted_answer_is_never_graded(mark, between):
    for retraction in written.RETRACTIONS:
        assert OPEN.check(mark.format(spelt(RIGHT)) + between + retraction).reason == "unreadable", retraction
        if "hits a wall" not in retraction:  # which agrees with the claim
            assert SHUT.check(mark.format("infeasible") + between + retraction).reason == "unreadable", retraction


@pytest.mark.parametrize("mark", [*MARKS, "The path is {}.", "**{}**"])
@pytest.mark.parametrize(("word", "other"), [(RIGHT, WRONG), (WRONG, RIGHT)])
def test_a_correction_replaces_an_answer(mark, word, other):
    for correction in written.CORRECTIONS:
        verdict = OPEN.check(f"{mark.format(spelt(other))}\n\n{filled(correction, word, other)}")
        only_puts_in_doubt = mark in TAGS and "answer" not in correction
        assert verdict == OPEN.check("?" if only_puts_in_doubt else word), correction


@pytest.mark.parametrize("mark", MARKS)
def test_a_remark_leaves_a_marked_answer_standing(mark):
    for remark in written.REMARKS:
        assert OPEN.check(f"{mark.format(spelt(RIGHT))}\n\n{filled(remark, RIGHT, WRONG)}"), remark


@pytest.mark.parametrize("mark", ["The shortest path is {}.", "The path is **{}**.", "**Final path:** {}"])
def test_a_remark_that_looks_back_leaves_an_answer_that_stands_out(mark):
    reply = f"I searched.\n\n{mark.format(spelt(RIGHT))}\n\n"
    assert [remark for remark in written.CLOSING_REMARKS if not OPEN.check(reply + remark)] == []
    for more in "Now I trace each cell.", "Row 1 has a gap.", "This path avoids", "It is good. " * 4:
        assert OPEN.check(reply + more).reason == "unreadable", more


@pytest.mark.parametrize("mark", [*MARKS, "The path is {}.", "The shortest path is **{}**."])
def test_an_answer_that_the_reply_then_rules_out_never_passes(mark):
    for doubt in written.RULINGS_OUT:
        assert OPEN.check(f"{mark.format(spelt(RIGHT))}\n\n{doubt}").reason == "unreadable", doubt


@pytest.mark.parametrize("mark", [*MARKS, "The path is {}.", "Path: {}"])
def test_one_word_of_prose_never_replaces_an_answer(mark):
    for remark in written.ONE_WORD:
        verdict = OPEN.check(f"{mark.format(spelt(RIGHT))}\n\n{remark}")
        assert verdict or (verdict.reason == "unreadable" and mark not in TAGS), remark


@pytest.mark.parametrize("form", ["{}", "<answer>{}</answer>", "I searched.\n\nThe path is:\n{}"])
@pytest.mark.parametrize(
    "glossed",
    [
        "RDDR (right, down, down, right)",
        "RDDR = right, down, down, right",
        "Right (R), Down (D), Down (D), Right (R)",
        "east (right), south (down) x2, east (right)",
        "1. R (right)\n2. D (down)\n3. D (down)\n4. R (right)",
        "R [right], D [down], D [down], R [right]",
    ],
)
def test_a_gloss_is_no_more_moves_and_must_agree(form, glossed):
    assert SMALL.check(form.format(glossed))
    assert SMALL.check(form.format("left".join(re.split("(?i)right", glossed, maxsplit=1)))).reason == "unreadable"


@pytest.mark.parametrize(
    ("reply", "passage"),
    [
        (" RDDR\n", "RDDR"),
        ("Try DD. No.\n<answer>\nR D D R\n</answer> Bye!", "R D D R"),
        ("So:\n1. right\n2. down", "1. right\n2. down"),
        ("<answer>no idea</answer>", "no idea"),
        ("I wonder.", None),
        ([(0, 0), (0, 1)], None),
    ],
)
def test_the_verdict_holds_the_passage(reply, passage):
    verdict = SMALL.check(reply)
    assert verdict.passage == pickle.loads(pickle.dumps(verdict)).passage == passage


def test_a_verdict_pickled_by_the_first_release_loads():
    stored = b"\x80\x02cratmaze.check\nVerdict\nq\x00)\x81q\x01]q\x02(\x88\x88K\x02K\x02NX\x02\x00\x00\x00okq\x03eb."
    verdict = pickle.loads(stored)
    assert (verdict, verdict.passage) == (Verdict(True, True, 2, 2, None, "ok"), None)


@pytest.mark.parametrize(
    ("extract", "reason", "passage"),
    [
        (r"go=(\w+)", "ok", "RDDR"),
        (re.compile(r"GO=(\w+)", re.I), "ok", "RDDR"),
        (r"stop=(\w+)|go=(\w+)", "ok", "RDDR"),
        (r"\b[RD]*", "ok", "RDDR"),
        (r"<answer>.*</answer>", "wall", "DD"),
        (r"<answer>(.*)", "unreadable", None),
        ("absent", "unreadable", None),
    ],
)
def test_only_a_pattern_s_last_match_is_graded(extract, reason, passage):
    verdict = SMALL.check("go=RR <answer>DD</answer> go=RDDR. Wait, no.", extract=extract)
    assert (verdict.reason, verdict.passage) == (reason, passage)


@pytest.mark.parametrize("options", [{"extract": "("}, {"extract": b"x"}, {"extract": 3}, {"expect": "some"}])
def test_a_bad_argument_is_an_error_and_no_verdict(options):
    with pytest.raises(MazeError, match=next(iter(options))):
        SMALL.check("RDDR", **options)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ({"role": "assistant", "content": "RDDR"}, "ok"),
        ([{"role": "assistant", "content": [{"thinking": "DD"}, {"type": "text", "text": "RDDR"}]}], "ok"),
        ([{"role": "assistant", "content": "RDDR"}, {"role": "user", "content": "RDDR"}], "unreadable"),
        ([{"role": "assistant", "content": None}], "unreadable"),
        ("RDDR".encode("utf-16"), "ok"),
        (b"RDDR\x81", "unreadable"),
    ],
)
def test_messages_and_bytes(reply, reason):
    assert SMALL.check(reply).reason == reason


@pytest.mark.parametrize("reply", ["", "\n", "I am there already.\n<answer></answer>", "<think>Hm.</think>[]"])
def test_an_empty_reply_is_the_route_of_no_moves_and_nothing_else(reply):
    assert Maze([[1]]).routes(4).check(reply).length == 0
    assert SMALL.check(reply).length is None


def drawn(maze, cells, symbols):
    wall, floor, mark = symbols
    rows = np.where(maze.grid, floor, wall)
    rows[tuple(np.transpose(cells))] = mark
    rows[maze.start], rows[maze.goal] = "S", "G"
    return "\n".join("".join(row).rstrip() for row in rows)


@pytest.mark.parametrize("mark", "*.ox+@X0P1SG•█")
@pytest.mark.parametrize("wrapper", ["{}", "Here is the route:\n\n```text\n{}\n```", "<answer>\n{}\n</answer>"])
def test_a_route_drawn_in_any_new_symbol(mark, wrapper):
    rng = random.Random(mark)
    for seed in range(8):
        maze = ratmaze.generate(9, 11, algorithm=rng.choice(["prim", "scatter"]), seed=seed)
        routes, symbols = maze.routes(4), "#" + rng.choice(" ." if mark != "." else " ") + mark
        cells = routes.shortest().cells
        assert routes.check(wrapper.format(drawn(maze, cells, symbols))).shortest, drawn(maze, cells, symbols)
        assert not routes.check(wrapper.format(drawn(maze, cells[:3] + cells[4:], symbols)))
        wall = tuple(np.argwhere(~maze.grid)[-1])
        assert routes.check(wrapper.format(drawn(maze, (*cells, wall), symbols))).reason == "wall"


def test_moves_or_cells_in_the_maze_s_shape_are_no_drawing():
    assert Maze([[1, 0, 1, 1, 1]]).routes(4).check("R,R,R").at == 0
    assert Maze([[1, 0, 1], [1, 0, 1], [1, 1, 1]]).routes(4).check("0,0\n1,0\n2,0").length == 2
    assert Maze([[1, 1, 0], [0, 1, 0], [0, 1, 1]]).routes(4).check("**0\n0*0\n0**")


@pytest.mark.parametrize("drawing", ["#####\n#S  #\n### #\n#G  #\n#####", "XXXXX\nXSOOX\nXXXOX\nXGOOX\nXXXXX"])
def test_the_maze_itself_is_no_drawing_of_its_only_route(drawing):
    routes = Maze(["#####", "#...#", "###.#", "#...#", "#####"], wall="#", start=(1, 1), goal=(3, 1)).routes(4)
    assert routes.check(drawing).reason == routes.check(drawing.replace(" ", ".")).reason == "unreadable"
    assert routes.check(drawing.replace(" ", "o").replace("O", "*"))
