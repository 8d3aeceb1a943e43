"""What ratmaze writes of a maze loads back as the same maze, in this release and in every later one."""

import io
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from ratmaze import Maze, MazeError, formats, generate
from ratmaze.formats import Source
from ratmaze.formats.ends import stated_kind
from ratmaze.formats.write import matrix_text, maze_matrix, maze_record, maze_text


@st.composite
def sources(draw):
    rows, cols = draw(st.integers(1, 11)), draw(st.integers(1, 11))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    grid = random.random((rows, cols)) < draw(st.sampled_from([0, 0.3, 0.6, 0.9, 1]))
    if (border := draw(st.sampled_from([None, None, False, True]))) is not None:
        grid[[0, -1]] = grid[:, [0, -1]] = border
    cells = st.none() | st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    maze, moves = Maze(grid, start=draw(cells), goal=draw(cells)), draw(st.sampled_from(["RD", "4", "8"]))
    return Source(maze, stated_kind(maze, moves), moves)


@given(sources(), st.sampled_from([None, "#.AB", "█·SE", "X_SF", "*.SG"]), st.booleans())
def test_a_drawing_loads_back(source, symbols, size_line):
    text = maze_text(source, symbols=symbols, size_line=size_line)
    again = formats.read(f"{text}\n".encode())
    assert again.maze == source.maze
    assert source.kind != "classic" or (again.kind, again.moves) == ("classic", "RD")


def dense_sources(count):
    """Mazes whose walls may pass for a floor: small dense scatters, and perfect mazes turned inside out."""
    random = np.random.default_rng(0)
    for seed in range(count):
        grid = random.random(random.integers(5, 7, 2)) < random.uniform(0.3, 0.6)
        if seed % 4 == 0:
            grid = ~generate(*(2 * random.integers(3, 7, 2) + 1).tolist(), seed=seed).grid
            grid = grid[1:-1, 1:-1] if seed % 8 else grid
        start, goal = (tuple(random.integers(grid.shape).tolist()) for _ in range(2))
        if seed % 3:
            grid[start] = grid[goal] = True
        maze, moves = (Maze(grid, start=start, goal=goal), "4") if seed % 5 else (Maze(grid), "RD")
        yield Source(maze, stated_kind(maze, moves), moves)


@pytest.mark.parametrize("symbols", [None, "#.AB", "█·SE", "*.SG"])
def test_a_dense_drawing_loads_back(symbols):
    for number, source in enumerate(dense_sources(400)):
        text = maze_text(source, symbols=symbols, size_line=number % 7 == 0)
        assert formats.parse(text) == source.maze, text


def test_a_dense_matrix_or_record_loads_back():
    for source in dense_sources(400):
        assert formats.parse(maze_matrix(source)) == formats.parse(record_line(source)) == source.maze


@pytest.mark.parametrize("size_line", ["", "10 12\n"])
def test_a_matrix_whose_walls_join_its_corners_needs_no_comment(size_line):
    """The first release wrote none. In any other spelling, these cells are a question."""
    grid = np.indices((10, 12)).sum(0) % 2 == 1
    grid[0] = grid[:, -1] = False
    text = size_line + matrix_text(grid)
    assert formats.parse(text) == Maze(grid)
    with pytest.raises(MazeError, match="as if 1 were the wall"):
        formats.parse(text.replace(" ", ","))


@given(sources())
def test_spaces_as_floor_load_back_or_are_refused(source):
    try:
        text = maze_text(source, symbols="# SG")
    except MazeError as error:
        assert "use another symbol" in str(error)
    else:
        assert formats.parse(f"{text}\n") == source.maze


def test_a_walled_maze_may_have_spaces_as_floor():
    assert maze_text(CROWDED, symbols="# AB") == "#A# ###\n#     #\n#####B#"


@given(sources(), st.booleans())
def test_a_matrix_loads_back(source, size_line):
    size = "{} {}\n".format(*source.maze.shape) * size_line
    assert formats.parse(size + maze_matrix(source)) == source.maze


@pytest.mark.parametrize("cols", [1, 2, 3])
@pytest.mark.parametrize("rows", [1, 2, 3, 10, 11])
@pytest.mark.parametrize("form", [("--format", "matrix"), (), ("--symbols", "X_SF"), ("--symbols", "█·AB")])
def test_a_narrow_maze_loads_back_under_its_size_line(cli, tmp_path, rows, cols, form):
    random = np.random.default_rng(rows)
    for share in (0, 0.5, 0.5, 0.8, 1):
        maze = Maze(random.random((rows, cols)) < share)
        (tmp_path / "maze.json").write_text(record_line(Source(maze, "classic", "RD")))
        assert formats.parse(cli("show", tmp_path / "maze.json", "--size-line", *form).out) == maze


@given(sources())
def test_a_record_loads_back(source):
    assert formats.read(json.dumps(maze_record(source)).encode()) == source
    assert formats.from_record(maze_record(source)) == source


@given(sources())
def test_a_png_loads_back(tmp_path_factory, source):
    from ratmaze.cli import run

    folder = tmp_path_factory.getbasetemp()
    (folder / "maze.json").write_text(json.dumps(maze_record(source)))
    assert run(["show", str(folder / "maze.json"), "-o", str(folder / "maze.png")]) == 0
    again = formats.read((folder / "maze.png").read_bytes())
    assert (again.maze, again.moves) == (source.maze, source.moves)


# Never edit these samples: files like them exist. A new form of output gets a new sample.
CLASSIC = Source(Maze(["110", "011"]), "classic", "RD")
MARKED = Source(Maze(["110", "011"], start=(1, 2), goal=(0, 0)), "marked", "4")
ON_A_WALL = Source(Maze(["110", "011"], start=(0, 2), goal=(1, 1)), "marked", "R,D,SE")
GAPS = Source(Maze(["01010", "01110", "00010"]), "classic", "RD")
CROWDED = Source(Maze(["0101000", "0111110", "0000010"], start=(0, 1), goal=(2, 5)), "marked", "4")


def record_line(source):
    return json.dumps(maze_record(source))


@pytest.mark.parametrize(
    ("source", "write", "stored"),
    [
        (CLASSIC, maze_text, "..#\n#.."),
        (MARKED, maze_text, "G.#\n#.S"),
        (ON_A_WALL, maze_text, "..#\n#..\nstart (0, 2), goal (1, 1), moves R,D,SE"),
        (GAPS, maze_text, "#.#.#\n#...#\n###.#\nstart (0, 0), goal (2, 4), moves RD"),
        (CLASSIC, maze_matrix, "1 1 0\n0 1 1"),
        (
            CROWDED,
            maze_matrix,
            "0 1 0 1 0 0 0\n0 1 1 1 1 1 0\n0 0 0 0 0 1 0\n# start (0, 1), goal (2, 5), moves 4, wall 0",
        ),
        (CLASSIC, record_line, '{"maze": ["..#", "#.."], "start": [0, 0], "goal": [1, 2], "moves": "RD"}'),
        (ON_A_WALL, record_line, '{"maze": ["..#", "#.."], "start": [0, 2], "goal": [1, 1], "moves": "R,D,SE"}'),
    ],
)
def test_stored_forms(source, write, stored):
    again = formats.read(f"{stored}\n".encode())
    assert (again.maze, again.kind, again.moves) == (source.maze, source.kind, source.moves)
    assert write(source) == stored


STORED = Path(__file__).with_name("stored")
FILES = {
    "classic.txt": CLASSIC,
    "classic-matrix.txt": CLASSIC,
    "crowded-matrix.txt": CROWDED,
    "marked.jsonl": MARKED,
    "marked.png": MARKED,
    "marked.txt": MARKED,
    "marked-solved.png": MARKED,
    "marked-solved.txt": MARKED,
    "on-a-wall.txt": ON_A_WALL,
}


@pytest.mark.parametrize("name", FILES)
def test_stored_files(name):
    again, source = formats.read((STORED / name).read_bytes()), FILES[name]
    assert (again.maze, again.kind, again.moves, again.maze.notes) == (source.maze, source.kind, source.moves, ())


def test_a_stored_batch(cli):
    assert cli("solve", STORED / "generated.jsonl", "--format", "directions").out == "DDRR\nRRDD\n"


def test_a_record_may_gain_fields():
    stored = '{"maze": ["..#", "#.."], "start": [1, 2], "goal": [0, 0], "moves": "4", "seed": 7, "later": {"a": [1]}}'
    assert formats.read(stored.encode()) == MARKED


def stored_png(shades):
    note = '{"start":[1,2],"goal":[0,0],"moves":"4",'
    note += '"row_edges":[0,90,180],"col_edges":[0,90,180,270],"open":"eAE7AwAAzQDN"}'
    chunks, data = PngInfo(), io.BytesIO()
    chunks.add_text("ratmaze", note)
    Image.fromarray(np.uint8(shades).repeat(90, 0).repeat(90, 1)).save(data, "PNG", pnginfo=chunks)
    return formats.read(data.getvalue()).maze


def test_stored_png_note():
    assert stored_png([[255, 255, 90], [90, 255, 255]]) == MARKED.maze


def test_a_png_that_was_edited_is_read_from_its_pixels():
    maze = stored_png([[255, 0, 0], [0, 255, 255]])
    assert maze.grid.tolist() == [[True, False, False], [False, True, True]]
    assert "has changed" in maze.notes[0]


@pytest.mark.parametrize("symbols", [None, "▓░SG"])
@pytest.mark.parametrize("ends", [{}, {"start": (0, 2), "goal": (4, 10)}, {"start": (0, 0), "goal": (4, 10)}])
def test_a_maze_of_doubled_columns_is_not_halved(symbols, ends):
    maze = Maze(Maze(["0100000", "0111010", "0001010", "0111110", "0000010"]).grid.repeat(2, 1), **ends)
    text = maze_text(Source(maze, stated_kind(maze, "RD"), "RD"), symbols=symbols)
    assert formats.parse(text) == maze
    assert any("though the rest is 2 wide" in note for note in formats.parse(text).notes) == ("S" in text)


@given(sources(), st.sampled_from(["#.AB", "█·SE", "XORC", "*-SG", "@,<>"]))
def test_a_record_in_other_symbols_loads_back(source, symbols):
    assert formats.from_record(maze_record(source, symbols=symbols)).maze == source.maze


def test_a_classic_maze_that_would_be_walled_if_halved_is_not_halved():
    maze = Maze(Maze(["0110010", "0010000", "0110100", "1110010", "1111100", "0000110", "1000000"]).grid.repeat(2, 1))
    assert formats.parse(maze_text(Source(maze, "classic", "RD"))) == maze


def test_a_first_row_of_marks_over_solid_wall_is_no_title():
    assert formats.parse("3 4\nG S \n████\n████") == Maze(["1111", "0000", "0000"], start=(0, 2), goal=(0, 0))
