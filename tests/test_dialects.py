"""Random grids, written in each dialect, are read back; and what is not one grid never passes for one."""

import csv
import io
import json
import pprint
from itertools import permutations

import numpy as np
import pytest

from ratmaze import Maze, MazeError, formats, generate, parse


def sheet(cells, **style):
    text = io.StringIO()
    csv.writer(text, **style).writerows(cells)
    return text.getvalue()


def lines(cells, between, form="{}", end="\n"):
    return end.join(form.format(between.join(row)) for row in cells)


def markdown(cells):
    return "|  " * len(cells[0]) + "|\n" + "|--" * len(cells[0]) + "|\n" + lines(cells, " | ", "| {} |")


def indexed(cells):
    return sheet([["", *range(len(cells[0]))], *([number, *row] for number, row in enumerate(cells))])


DIALECTS = {
    "packed": lambda cells: lines(cells, ""),
    "spaced": lambda cells: lines(cells, " "),
    "aligned": lambda cells: lines(cells, "   ", "  {}"),
    "commas": sheet,
    "commas and spaces": lambda cells: lines(cells, ", "),
    "semicolons": lambda cells: sheet(cells, delimiter=";"),
    "tabs": lambda cells: sheet(cells, delimiter="\t"),
    "quoted": lambda cells: sheet(cells, quoting=csv.QUOTE_ALL),
    "indexed": indexed,
    "Markdown": markdown,
    "boxed": lambda cells: (
        lines(cells, " | ", "+---" * len(cells[0]) + "+\n| {} |") + "\n" + "+---" * len(cells[0]) + "+"
    ),
    "Python": lambda cells: f"maze = {pprint.pformat(cells, width=200)}",
    "C": lambda cells: "char maze[9][9] = {\n" + lines(cells, "', '", "{{'{}'}}", ",\n") + "\n};",
    "strings": lambda cells: "maze = [\n" + lines(cells, "", '    "{}",') + "\n]",
    "JSON": lambda cells: json.dumps(cells, indent=1),
    "record": lambda cells: json.dumps({"maze": [*map("".join, cells)]}),
}
ROUND = ["{}", "{}\n\n", "My maze\n{}", "{rows} {cols}\n{}", "Level 3 (hard)\n\n{}\nGood luck, rat!"]


def grids(seed, count=40):
    random = np.random.default_rng(seed)
    for _ in range(count):
        grid = random.random(random.integers(3, 9, 2)) < random.choice([0.4, 0.7, 0.9])
        grid[1, 1], grid[0, 0], grid[-1, -1] = False, True, True
        yield grid, random


@pytest.mark.parametrize("symbols", ["01", "#.", "#.SG", "X_AB"])
@pytest.mark.parametrize("name", DIALECTS)
def test_a_random_grid_is_read_back(name, symbols):
    for grid, random in grids([len(name), len(symbols)]):
        cells = np.where(grid, symbols[1], symbols[0])
        if len(symbols) == 4:
            cells[0, 0], cells[-1, -1] = symbols[2:]
        frame = "{}" if name in ("JSON", "record") else random.choice(ROUND)
        text = frame.format(DIALECTS[name](cells.tolist()), rows=len(grid), cols=len(grid[0]))
        assert parse(text, wall=0 if symbols == "01" and len(grid) == 8 else None) == Maze(grid), text


@pytest.mark.parametrize("name", ["commas", "semicolons", "tabs", "quoted", "Markdown", "indexed"])
@pytest.mark.parametrize("wall", ["1", "x"])
def test_a_sheet_with_a_blank_floor_keeps_every_row_and_column(name, wall):
    for grid, _ in grids(len(name), 150):
        text = DIALECTS[name](np.where(grid, "", wall).tolist())
        assert np.array_equal(parse(text, wall=wall, classic=True).grid, grid), text


@pytest.mark.parametrize("between", ["\n\n", "\n\n\n", "\nSolution:\n", "\n\nMaze 2\n", "\n-----------------------\n"])
@pytest.mark.parametrize("name", ["packed", "spaced", "commas", "Python", "strings", "Markdown"])
@pytest.mark.parametrize("symbols", ["01", "#."])
def test_two_grids_are_never_joined(name, between, symbols):
    for grid, random in grids(1, 15):
        pair = grid, random.permutation(grid)[random.integers(2) :]
        texts = [DIALECTS[name](np.where(one, symbols[1], symbols[0]).tolist()).strip() for one in pair]
        with pytest.raises(MazeError):
            pytest.fail(f"{parse(between.join(texts))!r} from {between.join(texts)!r}")


@pytest.mark.parametrize("rows", [3, 99, 101, 450])
def test_one_row_among_any_number_may_have_a_remark(rows):
    texts = ["1 0 1 1"] * rows
    texts[rows // 2] += "  # the middle"
    assert parse("\n".join(texts)).shape == (rows, 4)


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("odd", [None, 10, -1, 1.5, True, "#", [], [1]])
def test_large_json_lists_are_read_as_small_ones_are(odd, indent):
    cells = np.random.default_rng(0).integers(2, size=(60, 50)).tolist()
    cells[30][20] = 1 if odd is None else odd
    record = {"id": '"grid": [[1]]', "maze": cells, "costs": np.full((60, 50), 2).tolist()}

    def outcome(read, written):
        try:
            return read(written, wall=0).maze
        except MazeError as error:
            return str(error)

    assert outcome(formats.read, json.dumps(record, indent=indent).encode()) == outcome(formats.from_record, record)


def test_a_table_of_any_width():
    assert parse(markdown([["1"] * 1200, ["0", "1"] * 600])).shape == (2, 1200)


def test_a_row_that_sticks_out_of_the_wall_is_named():
    with pytest.raises(MazeError, match="line 3 has 8 cells, but line 1 has 7"):
        parse("# #####\n#     #\n##### ##\n#     #\n##### #")


def test_wide_cells_stay_where_their_size_or_ends_count_characters():
    wide = "\n".join("".join(2 * cell for cell in row) for row in ["# ###", "#   #", "### #", "#   #", "# ###"])
    assert [parse(head + wide).shape for head in ("", "5 5\n", "5 10\n", "start: 1,2\ngoal: 3,3\n")] == [
        (5, 5),
        (5, 5),
        (5, 10),
        (5, 10),
    ]


def sides_of(seed):
    """A maze of rooms, and for each room whether it has a wall to the north, east, south and west."""
    maze = generate(3 + seed % 3, 4, rooms=True, seed=seed)
    exits = [maze.exits[move].copy() for move in "URDL"]
    exits[0][0] = exits[1][:, -1] = exits[2][-1] = exits[3][:, 0] = False
    return Maze(maze.grid, exits=dict(zip("URDL", exits, strict=True))), ~np.stack(exits, axis=2)


@pytest.mark.parametrize("is_wall", [True, False])
def test_a_digit_for_each_room_in_any_order_of_bits(is_wall):
    for seed, bits in enumerate(permutations([1, 2, 4, 8])):
        maze, walls = sides_of(seed)
        values = ((walls == is_wall) @ bits).tolist()
        for form, between in ("{:X}", ""), ("{:x}", " "), ("{}", ","):
            assert parse(lines([[*map(form.format, row)] for row in values], between)) == maze
        assert parse(json.dumps({"cells": values})) == maze


@pytest.mark.parametrize("is_wall", [True, False])
@pytest.mark.parametrize("names", ["north east south west", "N E S W", "up right down left", "top right bottom left"])
def test_named_sides(names, is_wall):
    for seed in range(4):
        maze, walls = sides_of(seed)
        rooms = [[dict(zip(names.split(), room, strict=True)) for room in row] for row in (walls == is_wall).tolist()]
        placed = [{"x": col, "y": row, "sides": rooms[row][col]} for col, row in np.ndindex(maze.shape[::-1])]
        table = [[f"({room['y'] + 1}, {room['x'] + 1})", *map(int, room["sides"].values())] for room in placed]
        texts = [*map(json.dumps, (rooms, {"name": "one", "rooms": rooms}, placed, {"maze": {"cells": placed}}))]
        for text in [*texts, sheet([["cell", *names.split()], *table])]:
            assert formats.read(text.encode()).maze == maze, text


def test_rooms_that_disagree_or_are_missing_are_refused():
    header = "cell,E,W,N,S\n"
    with pytest.raises(MazeError, match=r"the room \(0, 0\) and the next disagree"):
        parse(header + '"(1, 1)",1,0,0,0\n"(1, 2)",0,0,0,1\n"(2, 1)",0,0,0,0\n"(2, 2)",0,0,1,0')
    with pytest.raises(MazeError, match="3 rooms are given, which do not fill their 2x2 grid"):
        parse(header + '"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,1\n"(2, 2)",0,0,1,0')


def test_a_room_may_say_that_it_is_an_end():
    rooms = [[{"walls": ["N", "S", "W"], "type": "goal"}, {"walls": "NS"}, {"walls": ["n", "e", "s"], "isStart": True}]]
    maze = parse(json.dumps(rooms))
    assert maze.routes(4).shortest().directions == "LL"


def with_strokes(blocks, post, dash):
    def ink(row, col):
        stroke = (post, dash, "|", " " * len(dash))[row % 2 * 2 + col % 2]
        return " " * len(stroke) if blocks[row, col] else stroke

    return ["".join(ink(row, col) for col in range(blocks.shape[1])) for row in range(len(blocks))]


def with_boxes(blocks, joints):
    """`joints` has a stroke for each sum of 1 for an arm up, 2 right, 4 down and 8 left."""
    wall = np.pad(~blocks, 1)
    posts = wall[:-2, 1:-1] + 2 * wall[1:-1, 2:] + 4 * wall[2:, 1:-1] + 8 * wall[1:-1, :-2]
    rows = [[*row] for row in with_strokes(blocks, "+", joints[10] * 3)]
    for row, col in np.ndindex(posts[::2, ::2].shape):
        rows[2 * row][4 * col] = joints[posts[2 * row, 2 * col]]
    return ["".join(row).replace("|", joints[5]) for row in rows]


@pytest.mark.parametrize(
    ("draw", "style"),
    [(with_strokes, (post, dash)) for post in "+o " for dash in ("-", "--", "---", " -- ")]
    + [(with_boxes, (joints,)) for joints in (" ╵╶└╷│┌├╴┘─┴┐┤┬┼", " │─└││┌├─┘─┴┐┤┬┼", " ║═╚║║╔╠═╝═╩╗╣╦╬")],
)
def test_random_thin_walls_are_read_back(draw, style):
    for seed in range(30):
        blocks = generate(7 + seed % 3 * 2, 7 + seed % 4 * 2, seed=seed).grid.copy()
        blocks[0, 1] = blocks[-1, -2] = seed % 2
        text = "\n".join(map(str.rstrip, draw(blocks, *style)))
        assert np.array_equal(parse(text, rooms=False).grid, blocks), text


@pytest.mark.parametrize("width", [1, 2, 3, 4])
@pytest.mark.parametrize("joints", [" ╵╶└╷│┌├╴┘─┴┐┤┬┼", " │─└││┌├─┘─┴┐┤┬┼", " ║═╚║║╔╠═╝═╩╗╣╦╬"])
@pytest.mark.parametrize("shape", [(5, 5), (5, 9), (7, 7)])
def test_a_box_drawing_with_a_line_for_each_row_of_posts(shape, joints, width):
    for seed in range(25):
        blocks = generate(*shape, seed=seed).grid
        rows = [
            [row[col] + row[col + 1 : col + 2] * (width - 1) for col in range(0, len(row), 4)]
            for row in with_boxes(blocks, joints)[::2]
        ]
        text = "\n".join(map("".join, rows))
        assert np.array_equal(parse(text, rooms=False).grid, blocks), text


@pytest.mark.parametrize(("symbols", "level", "upright"), [("*_|7", 0, 1), ("-_|L", 2, 3)])
def test_a_character_for_each_room(symbols, level, upright):
    for seed in range(12):
        maze, walls = sides_of(seed)
        text = lines(np.array([*symbols])[walls[:, :, level] + 2 * walls[:, :, upright]].tolist(), "")
        assert parse(text) == parse("{} {}\n".format(*maze.shape) + text) == maze, text


@pytest.mark.parametrize("symbols", ["#.SG", "# SG", "█.SG", "#.🐀🧀"])
def test_long_rows_keep_a_symbol_that_comes_late(symbols):
    grid = np.random.default_rng(2).random((9, 150)) > 0.3
    grid[3, 149] = grid[7, 70] = True
    cells = np.where(grid, symbols[1], symbols[0])
    cells[3, 149], cells[7, 70] = symbols[2:]
    assert parse(lines(cells, "")) == Maze(grid, start=(3, 149), goal=(7, 70))
