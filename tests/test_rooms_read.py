"""Thin walls load as rooms, and a file may have several goals."""

import io
import json
from itertools import cycle

import numpy as np
import pytest
from PIL import Image, ImageDraw
from test_pictures_read import SMOOTH, drawn, perfect, read, scaled

from ratmaze import Maze, MazeError, formats, generate, parse


def rooms(blocks, start, goal):
    """The maze that some blocks stand for, worked out side by side."""
    blocks = np.array([[cell not in "#0" for cell in row] for row in blocks] if isinstance(blocks, list) else blocks)
    sides = {"R": blocks[1::2, 2::2], "D": blocks[2::2, 1::2], "L": blocks[1::2, :-1:2], "U": blocks[:-1:2, 1::2]}
    return Maze(blocks[1::2, 1::2], exits=sides, start=start, goal=goal)


BLOCKS = ["#.#####", "#...#.#", "###.#.#", "#.....#", "#####.#"]
POSTS = "+  +--+--+\n|     |  |\n+--+  +  +\n|        |\n+--+--+  +"
CLOSED = "+--+--+--+\n|     |  |\n+--+  +  +\n|        |\n+--+--+--+"
BOXED = "┌───────┬───┐\n│       │   │\n├───╴   ╵   │\n│           │\n└───────────┘"
TWO_BY_THREE = rooms(BLOCKS, (0, 0), (1, 2))
MICROMOUSE = """\
o---o---o---o---o
|               |
o   o---o---o   o
|   | G   G |   |
o   o   o   o   o
|   | G   G     |
o   o---o---o   o
| S |           |
o---o---o---o---o
"""


def test_lengths_and_ends_are_in_rooms():
    maze = parse(POSTS)
    assert maze == TWO_BY_THREE
    assert [route.directions for route in maze.routes(4)] == ["RDR"]
    assert maze.notes == ("the ends are taken from the two gaps in the border, (0, 0) and (1, 2)",)
    assert (maze.exits["U"][0].tolist(), maze.exits["D"][-1].tolist()) == ([True, False, False], [False, False, True])


@pytest.mark.parametrize("title", ["", "Practice maze\n", "# final, 2024\n\n"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "  \n"])
def test_a_micromouse_file(title, end):
    maze = formats.read((title + MICROMOUSE).replace("\n", end).encode()).maze
    assert (maze.shape, maze.start, maze.goals) == ((4, 4), (3, 0), ((1, 1), (1, 2), (2, 1), (2, 2)))
    assert maze.routes(4).shortest().directions == "UUURRRDDL"


def test_a_half_size_micromouse_file_has_nine_goals():
    grid = generate(65, 65, seed=3).grid
    lines = [
        [*"".join(" " * len(ink) if is_open else ink for is_open, ink in zip(row, cycle(inks)))]
        for row, inks in zip(grid, cycle([("o", "---"), ("|", "   ")]))
    ]
    goals = [(row, col) for row in (5, 6, 7) for col in (20, 21, 22)]
    for (row, col), mark in [((31, 0), "S"), *((goal, "G") for goal in goals)]:
        lines[2 * row + 1][4 * col + 2] = mark
    assert parse("\n".join(map("".join, lines))) == rooms(grid, (31, 0), goals)


@pytest.mark.parametrize(
    ("text", "options", "start", "goal"),
    [
        (CLOSED, {}, (0, 0), (1, 2)),
        (CLOSED, {"start": (1, 0), "goal": (0, 2)}, (1, 0), (0, 2)),
        (BOXED, {"start": (1, 0), "goal": [(0, 2), (0, 0)]}, (1, 0), [(0, 2), (0, 0)]),
        (POSTS, {"start": (1, 2)}, (1, 2), (0, 0)),
        (POSTS, {"classic": True}, (0, 0), (1, 2)),
        (POSTS.replace("|        |", "|      S |"), {}, (1, 2), (0, 0)),  # beside one gap, so the other is the goal
        (f"{CLOSED}\nstart = (1, 0)\ngoal = (0, 2)", {}, (1, 0), (0, 2)),
        (f"{BOXED}\nstart = (1, 0)\ngoal = (0, 2)", {}, (1, 0), (0, 2)),
        (f"{CLOSED}\nstart = (1, 1)\ngoal = (2, 3)", {}, (0, 0), (1, 2)),
        (f"Rows: 2\nCols: 3\n{CLOSED}", {}, (0, 0), (1, 2)),
        (f"2 3\n{CLOSED}", {}, (0, 0), (1, 2)),
        (json.dumps({"maze": CLOSED.split("\n"), "start": [1, 0], "goal": [0, 2], "rows": 2}), {}, (1, 0), (0, 2)),
        (json.dumps({"maze": BOXED, "start": [1, 0], "goal": [0, 2]}), {}, (1, 0), (0, 2)),
    ],
)
def test_given_and_stated_ends_count_rooms(text, options, start, goal):
    assert parse(text, **options) == rooms(BLOCKS, start, goal)


def test_one_way_sides_and_solid_cells():
    maze = parse("+--+--+--+\n|S >     |\n+--+^^+vv+\n|##|  <G |\n+--+--+--+")
    assert maze.grid.tolist() == [[True, True, True], [False, True, True]]
    assert [route.directions for route in maze.routes(4)] == ["RRD"]
    assert [route.directions for route in maze.routes(4, start=(1, 2), goal=(0, 2))] == ["LUR"]
    assert not maze.routes(4, start=(0, 1), goal=(0, 0))


def picture_of(blocks, kind="PNG"):
    data = io.BytesIO()
    Image.fromarray(np.array([[cell == "." for cell in row] for row in blocks]).repeat(9, 0).repeat(9, 1)).save(
        data, kind
    )
    return data.getvalue()


MATRIX = "\n".join(BLOCKS).translate(str.maketrans("#.", "01"))
OF_BLOCKS = {
    "drawing": "\n".join(BLOCKS).encode(),
    "matrix": MATRIX.encode(),
    "marked": "\n".join(BLOCKS).replace("#.#####", "#S#####").replace("#.....#", "#....G#").encode(),
    "stated": f"{MATRIX}\n# start (1, 1), goal (4, 5), moves 4, wall 0".encode(),
    "remark": f"{MATRIX}\nstart = (1, 1)\ngoal = (3, 5)".encode(),
    "record": json.dumps({"maze": BLOCKS, "start": [1, 1], "goal": [3, 5], "moves": "4"}).encode(),
    "map": "\n".join(["type tile\nheight 5\nwidth 7\nmap", *BLOCKS]).replace("#", "@").encode(),
    "picture": picture_of(BLOCKS),
}


@pytest.mark.parametrize("name", OF_BLOCKS)
def test_blocks_are_read_as_rooms_on_request(name):
    data = OF_BLOCKS[name]
    source = formats.read(data, rooms=True)
    assert (source.maze, source.moves) == (TWO_BY_THREE, "4")
    assert formats.read(data, rooms=True, start=(1, 0), goal=(1, 1)).maze == rooms(BLOCKS, (1, 0), (1, 1))
    assert formats.read(data, rooms=False).maze == formats.read(data).maze
    assert formats.read(data).maze.shape == (5, 7)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("S.#\n#.G", {"rooms": True}, "rooms"),
        ("#####\n#S..#\n#...#\n#..G#\n#####", {"rooms": True}, r"\(2, 2\)"),
        ("#####\n#.SG#\n#####", {"rooms": True}, r"the start is between rooms, beside the room \(0, 0\)"),
        ("+--+--+\n|S >G |\n+--+--+", {"rooms": False}, "exits, which blocks cannot hold"),
        (POSTS, {"goal": (3, 5)}, "outside"),
        (f"3 3\n{POSTS}", {}, "line 1, '3 3', has numbers that may be the ends"),
        (f"Rows: 3\n{POSTS}", {}, "gives Rows 3"),
        (POSTS.replace("+  +--+--+", "+  +--+  +"), {}, r"3 gaps, at \(0, 0\), \(0, 2\) and \(1, 2\)"),
        ("S..\n..G", {"goal": []}, "no goals"),
        ("S..\n..G", {"goal": np.ones((3, 3), bool)}, "shape"),
        ("S..\n..G", {"goal": ["G", "Q"]}, "no cell is marked 'Q'"),
        ("S..\n..G", {"goal": 3}, "goal must be"),
        ('{"maze": ["..."], "goal": [0, 0], "goals": [[0, 1], [0, 2]]}', {}, "not among its 'goals'"),
        ('{"maze": ["..."], "exits": {"R": ["12"]}}', {}, "rows of 0s and 1s"),
        ('{"maze": ["..."], "exits": {"R": ["11"]}}', {}, "shape"),
        # A letter that is all over a maze is its floor, its grass or its coins.
        ("SGG\n#G#\n#GG", {}, "the goal is not marked"),
        ("S.GG.G\n.#G#GG\nGG..G.\n.G.G..", {}, "may not all be goals"),
        ("SEE\n#E#\n#EE", {}, "the goal is not marked"),
        ("S..E\n....\n...E", {}, "give goal='E' or"),
        ("R..C\n....\n...C", {}, "give goal='C' or"),
        ("S..G\n....\n...g", {}, "may not all be goals"),
        ("%%%%%%\n%P..G%\n%...G%\n%%%%%%", {"wall": "%", "start": "P"}, "may not all be goals"),
    ],
)
def test_refused(text, options, message):
    with pytest.raises(MazeError, match=message):
        parse(text, **options)


@pytest.mark.parametrize(
    ("text", "goal", "goals"),
    [
        ("S..G\n....\n...G", None, [(0, 3), (2, 3)]),
        ("S..E\n....\n...E", "E", [(0, 3), (2, 3)]),
        ("S..X\n....\n...Y", ["Y", "X"], [(0, 3), (2, 3)]),
        ("S..G\n....\n...G", [(1, 1), "G"], [(1, 1), (0, 3), (2, 3)]),
        ("S..G\n....\n...G", [(2, 0), (1, 1)], [(2, 0), (1, 1)]),
        ("S..G\n....\n...G", iter([(2, 0), (1, 1)]), [(2, 0), (1, 1)]),
        ("S..G\n....\n...G", np.eye(3, 4, 2, dtype=bool), [(0, 2), (1, 3)]),
        ("SGGG\nGGGG\nGGG.", "G", [(row, col) for row in range(3) for col in range(4)][1:-1]),
        ('{"maze": ["....", "....", "...."], "start": [0, 0], "goals": [[2, 0], [1, 1]]}', None, [(2, 0), (1, 1)]),
        ('{"maze": ["....", "....", "...."], "start": [0, 0], "end": [[2, 0], [1, 1]]}', None, [(2, 0), (1, 1)]),
        ('{"maze": ["....", "....", "...."], "goal": [2, 0], "goals": [[2, 0], [1, 1]]}', (2, 2), [(2, 2)]),
        ('{"maze": ["S...", "....", "...G"], "goals": 1, "exits": ["east"]}', None, [(2, 3)]),
    ],
)
def test_several_goals(text, goal, goals):
    maze = parse(text, goal=goal)
    assert (maze.shape, maze.start, maze.goals) == ((3, 4), (0, 0), tuple(goals))


LARGE = perfect(9)
ROOMS = rooms(LARGE.grid, (0, 4), (8, 5))


def paint(image, colour, room, radius=4, offset=0):
    row, col = (16 * index + 9 + offset for index in room)
    ImageDraw.Draw(image).ellipse((col - radius, row - radius, col + radius, row + radius), colour)
    return image


@pytest.mark.parametrize(("factor", "kind"), [(1, "PNG"), (1.25, "JPEG"), (3.5, "PNG")])
def test_a_picture_of_thin_walls(factor, kind):
    maze = read(scaled(drawn(LARGE, 2, 14, margin=9), factor, SMOOTH), kind)
    assert maze == ROOMS
    assert maze.notes[0].startswith("read the picture as 9x9 rooms: walls of")


@pytest.mark.parametrize(("wall", "corridor", "rooms"), [(2, 14, None), (8, 8, True)])
def test_a_picture_s_edges_are_those_of_its_rooms(wall, corridor, rooms):
    data = io.BytesIO()
    drawn(LARGE, wall, corridor, margin=5).save(data, "PNG")
    picture = formats.read(data.getvalue(), rooms=rooms).picture
    assert picture.row_edges.tolist() == picture.col_edges.tolist() == [5 + wall // 2 + 16 * n for n in range(10)]


def test_a_post_that_no_wall_meets_need_not_be_drawn():
    grid = LARGE.grid.copy()
    grid[7:10, 7:10] = True
    image = paint(paint(drawn(Maze(grid), 2, 14), "green", (8, 0)), "red", (3, 3), radius=11, offset=8)
    grid[8, 8] = False
    assert read(image) == rooms(grid, (8, 0), [(3, 3), (3, 4), (4, 3), (4, 4)])


def test_marks_in_a_picture_are_in_rooms():
    image = paint(drawn(LARGE, 2, 14), "green", (8, 0))
    maze = read(paint(paint(image, "red", (1, 7)), "red", (5, 2)))
    assert maze == rooms(LARGE.grid, (8, 0), [(1, 7), (5, 2)])
    assert maze.notes[1:] == ("green marks the start, at (8, 0)", "red marks the goals, at (1, 7) and (5, 2)")


@pytest.mark.parametrize("radii", [{(0, 1): 4, (0, 2): 4, (0, 3): 4}, {(5, 5): 5, (7, 2): 3}], ids=["trail", "unlike"])
def test_red_dots_that_may_not_be_goals_are_refused(radii):
    image = paint(drawn(LARGE, 2, 14), "green", (0, 0))
    for room, radius in radii.items():
        paint(image, "red", room, radius)
    with pytest.raises(MazeError, match="may not all be goals"):
        read(image)
    assert read(image, goal=[*radii]).goals == tuple(radii)
