"""The live page in a real browser, against a server of the test's own."""

import threading
from pathlib import Path

import numpy as np
import pytest
from browsing import NOTE_WRITING, axes, chromium, expect, labels, painted, position

import ratmaze
from ratmaze import Maze, live
from ratmaze.render import colours

CLASSIC = ratmaze.parse(live.CLASSIC)
OPEN = Maze(np.ones((4, 4)))


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def play(browser):
    """Serve a maze and open its page, which has its `server`. No script may fail."""
    page, errors = browser.new_page(), []
    page.add_init_script(NOTE_WRITING)
    page.on("pageerror", lambda error: errors.append(error))

    def open_page(maze=CLASSIC, moves="RD", **options):
        page.server = live.server(maze, moves, **options)
        threading.Thread(target=page.server.serve_forever, args=[0.01], daemon=True).start()
        page.goto(page.server.address)
        expect(page.locator("#count")).not_to_be_empty()
        return page

    yield open_page
    page.close()
    stop(page.server)
    assert errors == []


def stop(server):
    server.shutdown()
    server.server_close()


def drag(page, *points):
    """Press at the first point and let go at the last. (2, 0) is the middle of that cell, as the axes number it."""
    box, numbers = page.locator("#maze").bounding_box(), axes(page)
    first_row, first_col = (number for number in numbers if number["text"] == "0")
    size = numbers[1]["y"] - first_row["y"]
    left, top = box["x"] + first_col["x"], box["y"] + first_row["y"] - 0.35 * first_row["size"]
    for index, (row, col) in enumerate(points):
        page.mouse.move(left + col * size, top + row * size)
        if not index:
            page.mouse.down()
    page.mouse.up()


def downloaded(page, button):
    expect(page.locator("#lanes")).to_have_attribute("aria-busy", "false")
    with page.expect_download() as download:
        page.click(button)
    return Path(download.value.path())


def maze_on(page):
    return ratmaze.load(downloaded(page, "#save-text"))


def counts(page, text):
    expect(page.locator("#count")).to_have_text(text)


def test_a_phone_shows_how_to_edit_and_no_key_to_numbers_that_it_lacks(play):
    page = play(ratmaze.generate(21, 21, seed=1), 4, method="bfs")
    page.set_viewport_size({"width": 1366, "height": 1000})
    page.uncheck("#show-tree")  # beside a tree, a phone has no key at all
    expect(page.get_by_text("numbers: moves from the start")).to_be_visible()
    page.set_viewport_size({"width": 375, "height": 667})
    expect(page.get_by_text("numbers: moves from the start")).to_be_hidden()
    for part in "#hint", "#count", "#maze", "#play":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)


def test_a_click_or_a_drag_changes_walls_and_each_is_one_undo(play):
    page = play()
    counts(page, "1 route")
    drag(page, (2, 0))
    counts(page, "3 routes")
    assert page.text_content("#routes") == "Route: DRDDRR" and position(page) > 0
    drag(page, (3, 1), (3, 3))  # no wall is built on the goal
    counts(page, "No route: the goal is cut off from the start under the moves RD")
    assert maze_on(page).grid[3].tolist() == [True, False, False, True]
    page.click("#undo")
    counts(page, "3 routes")
    page.keyboard.press("Control+z")
    assert maze_on(page) == CLASSIC and page.is_disabled("#undo")
    page.click("#redo")
    counts(page, "3 routes")


def test_an_end_is_dragged_over_walls_and_opens_only_the_last(play):
    page = play()
    drag(page, (3, 3), (2, 3), (2, 2), (1, 2))
    drag(page, (0, 0), (1, 0))
    grid = CLASSIC.grid.copy()
    grid[1, 2] = True
    assert maze_on(page) == Maze(grid, start=(1, 0), goal=(1, 2))


def test_the_keys_edit_too(play):
    page = play(OPEN)
    page.focus("#maze")
    for key in "ArrowRight", "Enter", "ArrowDown", "s", "ArrowDown", "g":
        page.keyboard.press(key)
    assert maze_on(page) == Maze([[1, 0, 1, 1]] + [[1] * 4] * 3, start=(1, 1), goal=(2, 1))


def test_resizing_keeps_the_goal_in_its_corner(play):
    page = play()
    page.fill("#rows", "5")
    page.fill("#cols", "2")
    page.keyboard.press("Enter")
    assert maze_on(page) == Maze([[1, 0], [1, 1], [0, 1], [1, 1], [1, 1]])
    page.click("#clear")
    counts(page, "5 routes")


def test_the_rules_can_be_changed(play):
    page = play(OPEN)
    page.click("#arrows [value=R]")
    page.click("#arrows [value=R]")
    expect(page.locator("#routes")).to_have_text("Route: DDDRRR")
    page.fill("#moves", "4")
    page.keyboard.press("Enter")
    counts(page, "184 routes")
    page.fill("#limit", "8")
    page.locator("#limit").blur()
    page.select_option("#task", "all")
    counts(page, "56 routes")
    expect(page.locator("#verdict")).to_contain_text("Found 56 routes")
    expect(page.locator("nav .total").first).to_contain_text("steps")  # once the rest of the trace has come
    page.fill("#moves", "RX")
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("unknown move 'X'")
    expect(page.locator("#moves")).to_have_value("RDLU")
    assert '"max_moves":8' in downloaded(page, "#save-record").read_text()


def test_the_heat_map_follows_the_edits(play):
    page = play(Maze(np.ones((2, 3))))
    page.check("#show-heat")
    page.wait_for_function("() => maze.written.some(({text}) => text == '67')")
    assert labels(page) == ["100", "67", "33", "33", "67", "100"]
    drag(page, (1, 0))
    page.wait_for_function("() => maze.written.some(({text}) => text == '50')")
    assert labels(page) == ["100", "100", "50", "50", "100"]


def test_rooms_get_thin_walls(play):
    page = play(OPEN)
    page.select_option("#kind", "rooms")
    page.click("#random")
    expect(page.locator("#facts")).to_contain_text("maze of rooms")
    page.click("#clear")
    counts(page, "20 routes")
    drag(page, (0, 0.45), (2, 0.45))
    counts(page, "1 route")
    assert maze_on(page).exits["L"][:, 1].tolist() == [False, False, False, True]
    page.fill("#rows", "5")
    page.keyboard.press("Enter")
    counts(page, "4 routes")


def test_a_long_count_blocks_no_edit(play):
    page = play(Maze(np.ones((12, 12))), 8)
    counts(page, "Counting the routes…")
    page.fill("#moves", "RD")
    page.keyboard.press("Enter")
    counts(page, "705,432 routes")


def test_reloading_keeps_the_edited_maze_and_the_step(play):
    page = play()
    drag(page, (2, 0))
    counts(page, "3 routes")
    page.locator("#scrub").fill("4")
    page.reload()
    counts(page, "3 routes")
    assert position(page) == 4


def test_the_offline_page_is_the_edited_maze(play, tmp_path):
    page = play(title="Year 12")
    drag(page, (1, 1))
    page.goto(downloaded(page, "#save-page").rename(tmp_path / "lesson.html").as_uri() + "#step=99")
    expect(page.locator("#verdict")).to_contain_text("No route")
    assert page.title() == "Year 12" and not page.locator("#editor").count()


def test_when_the_server_goes_the_page_says_so_and_keeps_the_maze(play):
    page = play()
    drag(page, (2, 0))
    counts(page, "3 routes")
    before, walls = maze_on(page), painted(page, colours.WALL)
    stop(page.server)
    drag(page, (0, 1))
    expect(page.locator("#trouble")).to_contain_text("The server has stopped")
    assert maze_on(page) == before and painted(page, colours.WALL) == walls
    page.click("#back")
    assert page.text_content("#verdict") == ""
