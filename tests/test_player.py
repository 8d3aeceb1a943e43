"""The page that `watch -o lesson.html` writes, in a real browser."""

import base64
import io
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from browsing import NOTE_WRITING, axes, chromium, expect, labels, painted, position
from PIL import Image

import ratmaze
from ratmaze.lesson.replay import Replay, Tally
from ratmaze.lesson.tree import Tree
from ratmaze.render import colours
from ratmaze.render.scene import Scene
from ratmaze.textbook import METHODS

LESSON = Path(__file__).parents[1] / "examples" / "lesson.txt"
LADDER = "111111\n010101\n010101\n011111"  # four routes, by four moves
OPEN = ("1" * 10 + "\n") * 10


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def watch(browser, cli):
    """Write a page and open it. It must log nothing and ask the network for nothing."""
    page = browser.new_page()
    page.add_init_script(NOTE_WRITING)
    trouble = []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: "/lesson.html" in request.url or trouble.append(request.url))

    def open_page(*arguments, stdin="", address=""):
        cli("watch", *arguments, "-o", "lesson.html", stdin=stdin)
        page.goto("about:blank")
        page.goto(Path("lesson.html").resolve().as_uri() + address)
        page.wait_for_selector("#code li")
        return page

    yield open_page
    page.close()
    assert trouble == []


def test_buttons_step_and_jump(watch):
    page = watch(LESSON)
    for button, expected in [("back", 0), ("forward", 1), ("forward", 2), ("back", 1), ("last", 103), ("forward", 103)]:
        page.click(f"#{button}")
        assert position(page) == expected
    assert page.text_content("#verdict") == "Found a route in 103 steps."
    assert page.text_content("#code .lit").strip() == "report the route and stop"
    assert painted(page, colours.ROUTE) > 1000
    page.click("#first")
    assert position(page) == 0 and page.text_content("#verdict") == ""


def test_keys_do_the_same(watch):
    page = watch(LESSON)
    for key, expected in [
        ("ArrowRight", 1),
        ("PageDown", 7),
        ("ArrowLeft", 6),
        ("PageUp", 0),
        ("End", 103),
        ("Home", 0),
    ]:
        page.keyboard.press(key)
        assert position(page) == expected
    page.keyboard.press("ArrowUp")
    assert page.text_content("#pace") == "8 steps a second"
    page.keyboard.press("ArrowDown")
    assert page.text_content("#pace") == "4 steps a second"


def test_it_plays_pauses_and_stops_at_the_end(watch):
    page = watch(LESSON, "--speed", 1)
    page.click("#play")
    expect(page.locator("#scrub")).not_to_have_value("0")
    page.keyboard.press("Space")  # with the focus on the button, which must be pressed only once
    assert page.text_content("#play") == "Play"
    paused = position(page)
    page.locator("#speed").fill("10")
    page.wait_for_timeout(100)
    assert position(page) == paused
    page.keyboard.press("Space")  # with the focus on the slider
    expect(page.locator("#scrub")).to_have_value("103")
    assert page.text_content("#play") == "Play"


@pytest.mark.parametrize("limit", [None, 11])
def test_scrubbing_either_way_shows_what_python_would(watch, limit):
    page = watch(LESSON, "--moves", 8, "--max-steps", 300, *["--max-moves", limit] * bool(limit))
    maze = ratmaze.load(LESSON)
    for number, method in enumerate(METHODS, 1):
        page.keyboard.press(str(number))
        total = int(page.get_attribute("#scrub", "max"))
        for stop in (total, total // 3, total // 2, 2):
            page.locator("#scrub").fill(str(stop))
            replay = Replay(Scene.of(maze), method, Tally(maze.routes(8, max_moves=limit).trace(method)), limit)
            replay.advance(stop)
            assert page.text_content("#sentence") == replay.caption()
            assert page.locator("dd").all_text_contents() == [
                word for word in replay.counters().split() if word.isdigit()
            ]
            stack = page.locator("#stack li").all_text_contents()
            if method == "bfs":
                assert len(stack) == replay.tally.kinds["queue"] - replay.tally.kinds["enter"]
            else:
                assert stack == [str(tuple(cell)) for cell in replay.route().tolist()[::-1][:30]]


def test_the_methods_stand_side_by_side(watch):
    page = watch(LESSON, "--method", "memo")
    assert page.locator("nav .total").all_text_contents() == ["11,861 steps", "103 steps", "49 steps", "81 steps"]
    assert page.text_content("[aria-pressed=true] b") == "memo"
    page.click("nav button:has-text('bfs')")
    assert page.text_content("#stack-name") == "Queue: 0"


def test_a_method_that_refuses_the_rules_says_so(watch):
    page = watch("--every-cell", "--moves", 4, stdin="1 1 1\n1 1 1")
    assert page.locator("nav :disabled b").all_text_contents() == ["memo", "bfs"]
    page.keyboard.press("3")
    assert page.text_content("[aria-pressed=true] b") == "backtracking"


def test_a_long_trace_is_small_and_plainly_cut(watch):
    grid = np.random.default_rng(1).random((400, 400)) > 0.2
    grid[:3, :3], grid[-2:, -2:] = True, [[False, False], [False, True]]
    page = watch("--moves", 8, stdin="\n".join("".join(map(str, row)) for row in grid.astype(int).tolist()))
    assert Path("lesson.html").stat().st_size < 2_000_000
    assert page.locator("nav .total").all_text_contents() == ["cut at 100,000"] * 4
    page.keyboard.press("End")
    assert page.text_content("#verdict") == "Cut after 100,000 steps, with the search unfinished."
    assert page.text_content("#view").startswith("showing")


def test_a_name_stays_text(watch):
    name = "<script>alert(1)<img src=x>$css &amp;.txt"
    shutil.copy(LESSON, name)
    page = watch(name)
    assert page.title() == page.text_content("h1") == name
    title = "</title></script><script>alert(1)</script><!--"
    page = watch(LESSON, "--title", title)
    assert page.title() == page.text_content("h1") == title and page.locator("script").count() == 2


def test_it_fits_a_phone_and_a_projector_in_light_and_dark(watch):
    page = watch(LESSON, "--moves", 8, "--max-moves", 30, "--all", "--max-steps", 500, "--title", "long " * 40)
    page.uncheck("#show-tree")
    for width, height in (320, 600), (390, 800), (1024, 768), (1920, 1080):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert width < 800 or page.evaluate("document.documentElement.scrollHeight") == height
        assert page.locator("#maze").bounding_box()["width"] > width / 2.5
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 21, 28)")
    page.keyboard.press("t")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_maze_too_large_for_a_page_is_refused(cli):
    result = cli("watch", "-o", "lesson.html", stdin=("1" * 2100 + "\n") * 2100)
    assert result.status == 3 and ".gif" in result.err and not Path("lesson.html").exists()


def test_rooms_have_thin_walls_and_a_blocked_move_shows_on_one(watch):
    page = watch(stdin="+--+--+--+\n|S |   G |\n+  +  +--+\n|     >G |\n+--+--+--+\n")
    page.locator("#scrub").fill("2")
    data = page.evaluate("maze.toDataURL()").partition(",")[2]
    picture = np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB"))
    walls, cross, goals = (
        np.argwhere((picture == colour).all(axis=-1)) for colour in (colours.WALL, colours.STOP, colours.GOAL)
    )
    corner, room = walls.min(axis=0), np.ptp(walls, axis=0) / (2, 3)
    assert (cross.mean(axis=0) - corner) / room == pytest.approx((0.5, 1), abs=0.05)
    assert np.unique((goals - corner) // room, axis=0).tolist() == [[0, 2], [1, 2]]
    assert painted(page, colours.ONE_WAY) > 50 and page.is_visible("#one-way-key")


def test_routes_are_listed_marked_and_drawn_when_chosen(watch):
    page = watch("--all", "--moves", 4, stdin=LADDER)
    steps = list(ratmaze.parse(LADDER).routes(4).trace("backtracking", all_routes=True))
    finds = {number: step.route.directions for number, step in enumerate(steps, 1) if step.route}
    listed = [f"{number}. {directions}" for number, directions in enumerate(finds.values(), 1)]
    assert page.locator("#marks i").count() == 4 and not page.is_visible("#routes")
    drawn = []
    for known, find in enumerate(finds, 1):
        page.click("#skip")
        assert position(page) == find and page.locator("#routes button").all_text_contents() == listed[:known]
        drawn.append(painted(page, colours.ROUTE))
    page.click("#skip")
    assert position(page) == len(steps) and painted(page, colours.ROUTE) == pytest.approx(drawn[-1], rel=0.05)
    page.click("#routes button:first-child")
    assert position(page) == min(finds) and painted(page, colours.ROUTE) == drawn[0] < drawn[-1] * 0.8
    assert page.locator("#routes button").all_text_contents() == listed
    assert page.locator("nav .total").all_text_contents()[2:] == ["one route only"] * 2
    assert page.locator("#versus option").all_text_contents()[1:] == ["Beside naive"]


def test_a_single_route_is_spelt_out_and_many_come_by_the_hundred(watch):
    page = watch(LESSON, "--moves", 8, address="#step=100000")
    assert page.text_content("#routes") == f"Route: {ratmaze.load(LESSON).routes(8).first().directions}"
    page = watch("--all", stdin="111111\n" * 6, address="#step=100000")
    routes = [route.directions for route in ratmaze.Maze(np.ones((6, 6))).routes("RD")]
    assert page.text_content("#routes [aria-current=true]") == f"252. {routes[251]}"
    page.click("text=earlier routes")
    assert page.text_content("#routes [aria-current=true]") == f"200. {routes[199]}"
    page.click("text=later routes")
    assert page.text_content("#routes [aria-current=true]") == f"201. {routes[200]}"


def test_playing_waits_at_a_route(watch):
    page = watch("--all", "--speed", 50, stdin="11\n11")
    page.clock.install()
    page.clock.pause_at(2**32)
    page.click("#play")
    page.clock.run_for(1000)
    assert page.text_content("#sentence") == "At the goal: a route of length 2."
    page.clock.run_for(2500)
    assert page.text_content("#verdict").startswith("Found 2 routes")


def test_each_method_has_a_pace_that_can_be_followed_and_can_be_hurried(watch):
    page = watch("--moves", 8, "--max-moves", 12, "--max-steps", 5000, stdin=OPEN)
    assert page.text_content("#pace") == "10 steps a second" and "cut" not in page.text_content("#position")
    page.keyboard.press("f")
    assert (page.text_content("#pace"), page.text_content("#play")) == ("500 steps a second", "Pause")
    page.keyboard.press("n")
    assert page.text_content("#position") == "Step 5,000 of 5,000, where the trace was cut"
    page.keyboard.press("+")
    page.keyboard.press("1")
    assert page.text_content("#pace") == "10 steps a second"
    page.keyboard.press("2")
    assert page.text_content("#pace") == "20 steps a second"


@pytest.mark.parametrize("size", [(375, 667), (640, 720), (667, 375), (1366, 768)])
def test_the_maze_the_sentence_and_the_lit_line_are_in_view_together(watch, size):
    page = watch(LESSON, "--moves", 8, "--max-moves", 11, "--max-steps", 1500, "--title", "A long title. " * 6)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    for view in "tree=0", "tree=1", "tree=1&versus=bfs":
        for step in 1, 200, 1500:
            page.goto(f"{page.url.partition('#')[0]}#method=memo&step={step}&{view}")
            expect(page.locator("#scrub")).to_have_value(str(min(step, int(page.get_attribute("#scrub", "max")))))
            for part in ["#maze", "#sentence", "#code .lit", "#play"] + ["#stack", "#counters"] * (view == "tree=0"):
                expect(page.locator(part)).to_be_in_viewport(ratio=0.95)
            assert min(number["size"] for number in axes(page)) >= 12
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_keys_are_left_to_what_has_the_focus_and_to_scrolling(watch):
    page = watch(LESSON)
    page.focus("#forward")
    page.keyboard.press("Space")
    assert (position(page), page.text_content("#play")) == (1, "Play")
    page.focus("#speed")
    page.keyboard.press("ArrowRight")
    assert (position(page), page.text_content("#pace")) == (1, "8 steps a second")
    page.locator("#speed").blur()
    page.set_viewport_size({"width": 300, "height": 350})
    page.keyboard.press("End")
    page.wait_for_function("scrollY > 0")
    assert position(page) == 1


def test_the_address_keeps_the_method_and_the_step(watch):
    page = watch(LESSON)
    page.keyboard.press("3")
    page.select_option("#versus", "bfs")
    page.locator("#scrub").fill("30")
    page.reload()
    expect(page.locator("#position")).to_have_text("Step 30 of 81")
    assert page.locator(".name").all_text_contents() == ["memo", "bfs"]
    page = watch(LESSON, address="#method=<b>&step=x&versus=backtracking")
    assert page.locator(".name").all_text_contents() == ["backtracking"] and position(page) == 0


def test_two_methods_share_one_clock(watch):
    page = watch(LESSON, address="#versus=memo&step=60")
    assert page.locator(".sentence").all_text_contents() == [
        "Cannot go down: (3, 2) is a wall.",
        "At the goal: a route of length 12.",
    ]
    assert page.locator(".verdict").all_text_contents() == ["", "Found a route in 49 steps."]


def test_in_the_dark_no_mark_looks_like_a_wall(watch):
    page = watch(LESSON)
    page.emulate_media(color_scheme="dark")

    def luminance(name):
        colour = page.eval_on_selector(f"#palette .{name}", "(swatch) => getComputedStyle(swatch).backgroundColor")
        parts = np.array(re.findall(r"\d+", colour), float) / 255
        return ((parts + 0.055) / 1.055) ** 2.4 @ [0.2126, 0.7152, 0.0722] + 0.05

    assert all(luminance("wall") / luminance(name) > 3 for name in ("floor", "trail", "abandoned", "again", "queued"))


@pytest.mark.parametrize("method", METHODS)
def test_the_tree_grows_as_pythons_does(watch, method):
    page = watch(LESSON, "--max-steps", 100, "--method", method)
    page.set_viewport_size({"width": 2400, "height": 900})
    maze = ratmaze.load(LESSON)
    steps = list(maze.routes("RD").trace(method))
    for stop in 49, 5, 18, 33:
        page.locator("#scrub").fill(str(stop))
        tree = Tree(steps[:stop], "RD", maze.goals)
        for mark, calls in {
            "g": tree.calls,
            "g.repeated": [call for call in tree.calls if call.repeated],
            "g.saved": [call for call in tree.calls if call.saved],
            "g.on-stack": tree.stack()[::-1],
        }.items():
            assert page.locator(f"#tree {mark} .cell").all_text_contents() == ["{},{}".format(*c.cell) for c in calls]
        untried = [f"try {' '.join(call.untried)}" for call in tree.stack()[::-1] if call.untried and tree.is_recursive]
        assert page.locator("#tree .untried").all_text_contents() == untried
    page.click("#tree .cell >> nth=0")
    assert position(page) == 1


def test_a_huge_tree_follows_the_rat(watch):
    page = watch("--moves", 8, "--max-moves", 12, "--max-steps", 20_000, stdin=OPEN, address="#step=19000")
    expect(page.locator("#tree .rat")).to_be_in_viewport()
    assert page.locator("#tree g").count() < 300


def test_cells_show_distances_counts_and_moves_left(watch):
    page = watch(stdin="110\n111\n011", address="#method=bfs&step=99")
    assert labels(page) == ["0", "1", "1", "2", "3", "3", "4"]
    page.check("#show-ways")
    assert labels(page) == ["4", "2", "2", "2", "1", "1", "1"]
    page = watch("--moves", 4, "--max-moves", 4, stdin="111\n100\n111", address="#method=memo&step=99")
    assert labels(page) == ["≤3", "≤2"] and "so few moves left" in page.text_content("figcaption")
    page.check("#show-ways")
    assert "do not add up" in page.text_content("figcaption")
