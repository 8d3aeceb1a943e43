"""Mazes from pictures."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from ratmaze import Maze, MazeError, TooLargeError, formats, generate
from ratmaze.rooms import from_blocks

NEAREST, SMOOTH = Image.Resampling.NEAREST, Image.Resampling.BICUBIC


def perfect(cells, seed=1):
    """A perfect maze of so many cells a side, with a gap above and a gap below."""
    side = 2 * cells + 1
    grid = generate(side, side, seed=seed).grid.copy()
    start, goal = (0, cells - 1 | 1), (side - 1, cells + 1 | 1)
    grid[start] = grid[goal] = True
    return Maze(grid, start=start, goal=goal)


MAZE = perfect(7)


def drawn(maze=MAZE, wall=1, corridor=None, margin=0, colours=("black", "white")):
    sizes = [np.resize([wall, corridor or wall], side) for side in maze.shape]
    image = Image.fromarray(maze.grid.repeat(sizes[0], 0).repeat(sizes[1], 1)).convert("L")
    return ImageOps.colorize(ImageOps.expand(image, margin, 255), *colours)


def scaled(image, factor, how=NEAREST):
    return image.convert("RGB").resize((round(image.width * factor), round(image.height * factor)), how)


def read(image, kind="PNG", **options):
    data = io.BytesIO()
    image.save(data, kind)
    return formats.read(data.getvalue(), **options).maze


def read_thin(image, kind="PNG", **options):
    """The blocks of a picture with thin walls, once it is seen that by default they are read as their rooms."""
    blocks, rooms = (read(image, kind, **options, rooms=rooms) for rooms in (False, None))
    grid, exits = from_blocks(blocks.grid)
    start, goal = (np.clip(np.subtract(end, 1) // 2, 0, None) for end in (blocks.start, blocks.goal))
    assert rooms == Maze(grid, exits=exits, start=start, goal=goal)
    return blocks


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", mode) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")]
    + [("GIF", "P"), ("BMP", "1"), ("BMP", "RGB"), ("PPM", "L"), ("PPM", "1"), ("JPEG", "L"), ("JPEG", "CMYK")],
)
@pytest.mark.parametrize("size", [1, 6])
def test_kinds_of_file(kind, mode, size):
    assert read(drawn(wall=size).convert(mode), kind) == MAZE


@pytest.mark.parametrize("factor", [2, 2.5, 3, 3.5, 4.3, 7.77, 20])
@pytest.mark.parametrize("margin", [0, 11])
def test_any_scale(factor, margin):
    assert read(ImageOps.expand(scaled(drawn(), factor), margin, "white")) == MAZE


def test_no_lattice_is_a_pixel_a_cell():
    image = Image.new("1", (120, 90), 1)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 119, 89), outline=0, width=2)
    pen.line([(31, 0), (48, 61), (90, 37)], 0, 2)
    pen.rectangle((0, 20, 1, 26), 1)
    pen.rectangle((118, 60, 119, 66), 1)
    maze = read(ImageOps.expand(image, 11, 1))
    assert maze == Maze(np.asarray(image), start=(20, 0), goal=(60, 119))


@pytest.mark.parametrize("factor", [3.5, 5, 8.2])
@pytest.mark.parametrize("how", [NEAREST, Image.Resampling.BILINEAR, SMOOTH, Image.Resampling.LANCZOS])
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_blurred(factor, how, kind):
    assert read(scaled(drawn(), factor, how), kind) == MAZE


def test_thin_walls_and_wide_corridors():
    maze = read_thin(drawn(perfect(20), 2, 14, margin=1))
    assert maze == perfect(20)
    assert maze.shape == (41, 41)
    assert maze.routes(4).count() == 1
    assert maze.notes[:2] == (
        "read the picture as 41x41 cells: walls of 2 pixels and corridors of 14 each became a cell",
        "cropped it to pixel rows 1 to 322 and columns 1 to 322",
    )


@pytest.mark.parametrize(("wall", "corridor"), [(1, 4), (1, 9), (2, 14), (3, 20), (5, 8), (10, 4)])
@pytest.mark.parametrize("margin", [0, 15])
def test_walls_of_any_thickness(wall, corridor, margin):
    assert (read_thin if wall < corridor else read)(drawn(MAZE, wall, corridor, margin)) == MAZE


@pytest.mark.parametrize(
    ("factor", "how"), [(1, NEAREST), (0.8, SMOOTH), (1.25, SMOOTH), (1.5, NEAREST), (3.5, SMOOTH)]
)
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_screenshot_of_thin_walls(factor, how, kind):
    assert read_thin(scaled(drawn(perfect(20), 2, 14, margin=9), factor, how), kind) == perfect(20)


@pytest.mark.parametrize(
    "colours",
    [("navy", "ivory"), ("grey", "white"), ("darkgreen", "white"), ("firebrick", "white"), ("black", "silver")],
)
def test_other_colours(colours):
    assert read(drawn(wall=8, margin=5, colours=colours)) == MAZE


def test_light_walls():
    assert read(drawn(wall=5, margin=4, colours=("white", "black")), wall="light") == MAZE


def test_what_is_clear_is_floor():
    image = Image.new("RGBA", drawn(wall=4).size, "black")
    image.putalpha(ImageOps.invert(drawn(wall=4).convert("L")))
    assert read(image) == MAZE


def test_a_caption_is_cropped():
    image = drawn(MAZE, 2, 14, margin=30)
    ImageDraw.Draw(image).text((35, 5), "7 by 7 maze", "black")
    assert read_thin(image) == MAZE


@pytest.mark.parametrize(("size", "kind"), [(1, "PNG"), (4, "PNG"), (12, "PNG"), (12, "JPEG"), (12, "GIF")])
@pytest.mark.parametrize("colours", [("lime", "red"), ("green", "crimson"), ("#2ecc71", "#e74c3c")])
def test_green_is_the_start_and_red_the_goal(size, kind, colours):
    image = drawn(wall=size)
    for (row, col), colour in zip([(13, 3), (1, 11)], colours, strict=True):
        image.paste(colour, (col * size, row * size, (col + 1) * size, (row + 1) * size))
    assert read(image, kind) == Maze(MAZE.grid, start=(13, 3), goal=(1, 11))


@pytest.mark.parametrize("colour", ["red", "blue"])
def test_a_solution_is_floor(colour):
    image = drawn(wall=10)
    cells = MAZE.routes(4).shortest().cells
    ImageDraw.Draw(image).line([(10 * col + 5, 10 * row + 5) for row, col in cells], colour, 3)
    assert read(image) == MAZE


@pytest.mark.parametrize("size", [1, 10])
def test_a_matrix_with_no_border(size):
    maze = Maze(np.random.default_rng(3).random((8, 12)) < 0.7)
    assert read(drawn(maze, size)) == maze


OPEN = Maze(["1000", "1101", "0100", "1111"])  # its last row is all floor
CLOSED = Maze(generate(15, 15, seed=2).grid, start=(1, 1), goal=(13, 13))


def tiled(maze, gap, ground, wall="black", size=30):
    image = Image.new("RGB", (maze.shape[1] * size + gap, maze.shape[0] * size + gap), ground)
    for (row, col), is_open in np.ndenumerate(maze.grid):
        image.paste(
            "white" if is_open else wall, (col * size + gap, row * size + gap, (col + 1) * size, (row + 1) * size)
        )
    return image


@pytest.mark.parametrize("maze", [OPEN, CLOSED, MAZE], ids=["open", "closed", "gaps"])
@pytest.mark.parametrize("ground", ["black", "dimgrey", "lightgrey", "white"])
@pytest.mark.parametrize("gap", [1, 2, 5])
def test_ruled_lines_are_neither_wall_nor_floor(maze, ground, gap):
    assert read(tiled(maze, gap, ground)) == maze


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_textbook_figure(kind):
    image = ImageOps.expand(tiled(OPEN, 2, "black", "darkgrey", 60), 15, "white")
    ImageDraw.Draw(image).text((30, 40), "Source", "black")
    assert read(image, kind) == OPEN


@pytest.mark.parametrize("seed", range(12))
def test_a_blurred_margin_is_cropped(seed):
    grid = np.pad(np.random.default_rng(seed).random((5, 30)) < 0.7, 1)
    grid[:2, 1] = grid[-2:, -2] = True
    maze = Maze(grid, start=(0, 1), goal=(6, 30))
    assert read(scaled(drawn(maze, margin=2), 3.5, SMOOTH)) == maze


def test_blur_opens_no_posts():
    assert read_thin(scaled(drawn(perfect(24), 1, 21, margin=5), 1.5, SMOOTH)) == perfect(24)


SCATTERED = Maze(np.eye(10, dtype=bool) | (np.random.default_rng(4).random((10, 10)) < 0.7))


def plotted(maze, *parts):
    """A figure as plotting libraries lay it out: a little off the middle, with these parts round it."""
    image = Image.new("RGB", (640, 480), "white")
    image.paste(drawn(maze).resize((370, 370), NEAREST), (143, 58))
    pen = ImageDraw.Draw(image)
    if "title" in parts:
        pen.text((328, 50), "Generated Maze", "black", anchor="mb", font_size=17)
    for place in range(76, 420, 74):
        if "grid" in parts:
            pen.line((143, place, 512, place), "#b0b0b0")
            pen.line((place + 85, 58, place + 85, 427), "#b0b0b0")
        if "axes" in parts:
            pen.rectangle((143, 58, 512, 427), outline="black")
            pen.line((138, place, 143, place), "black")
            pen.text((134, place), str(place), "black", anchor="rm", font_size=14)
            pen.text((place + 85, 438), str(place), "black", anchor="mt", font_size=14)
    if "bar" in parts:
        image.paste(Image.linear_gradient("L").resize((18, 370)), (535, 58))
        pen.rectangle((535, 58, 553, 427), outline="black")
    return image


@pytest.mark.parametrize("maze", [OPEN, SCATTERED, CLOSED, perfect(5)], ids=["open", "scattered", "closed", "gaps"])
@pytest.mark.parametrize("parts", ["title", "axes", "axes title", "axes bar", "axes grid", "axes bar grid title"])
def test_what_is_round_a_plot_is_cropped(maze, parts):
    image = plotted(maze, *parts.split())
    assert read(image) == maze
    assert read(image, cell_size=370 / maze.shape[0]) == maze


@pytest.mark.parametrize("turns", range(4))
def test_a_title_shows_which_margin_is_floor(turns):
    grid = np.rot90(OPEN.grid, turns)
    assert np.array_equal(read(plotted(Maze(grid), "title"), wall="dark", start=(1, 1), goal=(2, 2)).grid, grid)


def test_floor_that_runs_into_a_lopsided_margin_is_refused():
    with pytest.raises(MazeError, match="cannot be told from the margin"):
        read(ImageOps.expand(plotted(OPEN, "title"), (0, 0, 0, 50), "white"))


def test_captions_wider_than_the_maze_are_cropped():
    image = drawn(perfect(5), 2, 14, margin=40)
    ImageDraw.Draw(image).text((40, 10), "5 by 5 orthogonal maze", "black", font_size=16)
    ImageDraw.Draw(image).text((10, 142), "Made for the second lesson", "black")
    assert read_thin(image) == perfect(5)


def test_no_route_goes_through_a_margin_that_cannot_be_cropped():
    image = ImageOps.expand(drawn(SCATTERED, 12), 60, "white").rotate(7, fillcolor="white")
    ImageDraw.Draw(image).text((2, 100), "Legend", "black")
    with pytest.raises(MazeError, match=r"give start=... and goal=..."):
        read(image)
    assert read(image, start=(40, 40), goal=(70, 70)).goal == (70, 70)


@pytest.mark.parametrize("cell_size", [None, 1])
def test_a_small_picture_with_no_margin_stays_as_it_is(cell_size):
    for turns in range(4):
        grid = np.rot90(OPEN.grid, turns)
        options = {"wall": "dark", "start": (1, 1), "goal": (2, 2)} if turns and not cell_size else {}
        assert np.array_equal(read(Image.fromarray(grid), cell_size=cell_size, **options).grid, grid)


def test_a_row_of_floor_is_not_margin():
    assert read(drawn(OPEN, 30, margin=17)) == OPEN


@pytest.mark.parametrize("frame", [1, 25, (0, 30, 0, 0)], ids=["axes", "window", "title bar"])
def test_no_route_goes_round_inside_a_frame(frame):
    image = ImageOps.expand(drawn(MAZE, 2, 14, margin=16), frame, "black")
    assert read_thin(image) == MAZE
    assert frame != 1 or read_thin(ImageOps.expand(image, 40, "white")) == MAZE


@pytest.mark.parametrize("width", [1, 2, 4, 6, 9])
def test_walls_drawn_as_strokes(width):
    image = Image.new("L", (250, 250), "white")
    for row, col in np.argwhere(~MAZE.grid).tolist():
        if (row + col) % 2:
            tips = [(col + step * (col % 2), row + step * (row % 2)) for step in (-1, 1)]
            ImageDraw.Draw(image).line([(20 + 15 * x, 20 + 15 * y) for x, y in tips], "black", width)
    assert read_thin(image) == MAZE


@pytest.mark.parametrize("colours", [("blue", "red"), ("green", "blue"), ("red", "red"), ("blue", "yellow")])
def test_other_marks(colours):
    image = drawn(CLOSED, 10)
    for place, colour in zip((10, 130), colours, strict=True):
        image.paste(colour, (place, place, place + 10, place + 10))
    assert read(image) == CLOSED


def test_thin_lines_are_walls_in_any_colour():
    image = drawn(MAZE, 2, 22, margin=20, colours=("white", "black"))
    assert read_thin(image) == read_thin(image, wall="light") == MAZE


def test_no_route_goes_round_a_round_maze():
    image = Image.new("RGB", (200, 200), "white")
    pen = ImageDraw.Draw(image)
    pen.ellipse((10, 10, 190, 190), outline="black", width=3)
    pen.line((100, 10, 100, 190), "black", 3)
    with pytest.raises(MazeError, match="round or tilted"):
        read(image)
    pen.ellipse((30, 30, 44, 44), "green")  # each in a gap, on either side of the wall
    pen.ellipse((156, 30, 170, 44), "red")
    with pytest.raises(MazeError, match="no route joins its ends"):
        read(image)
    assert not read(image, start=(27, 27), goal=(27, 153)).routes(4)
    pen.line((100, 90, 100, 110), "white", 3)
    assert min(row for row, _ in read(image).routes(4).shortest().cells) > 20


def test_cell_size_overrides():
    assert read(drawn(wall=6), cell_size=3).shape == (30, 30)
    assert read(Image.new("L", (30, 20), "white"), cell_size=10).shape == (2, 3)


def test_a_robot_never_crosses_the_unknown():
    pixels = np.full((80, 90), 254, np.uint8)
    pixels[np.random.default_rng(0).random(pixels.shape) < 0.05] = 0
    pixels[:, 30:55] = 205
    maze = read(Image.fromarray(pixels), "PPM", start=(1, 1), goal=(78, 88))
    assert np.array_equal(maze.grid, pixels == 254)
    assert any("grey" in note for note in maze.notes)


def chunk(content):
    return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))


@pytest.mark.parametrize("channels", [1, 3])
@pytest.mark.parametrize(("wall", "clear"), [(0x3000, 0), (0, 0x1200), (0x1000, 0x0010)])
def test_the_clear_level_of_a_16_bit_png_is_floor(channels, wall, clear):
    levels = np.where(MAZE.grid, clear, wall)
    levels[1] = np.where(MAZE.grid[1], 0xFFFF, wall)
    rows = b"".join(b"\0" + row.repeat(channels).astype(">u2").tobytes() for row in levels)
    header = b"IHDR" + struct.pack(">IIBBBBB", *MAZE.shape, 16, channels - 1, 0, 0, 0)
    chunks = header, b"tRNS" + struct.pack(">H", clear) * channels, b"IDAT" + zlib.compress(rows), b"IEND"
    assert formats.read(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))).maze == MAZE


@pytest.mark.parametrize("header", [b"P1\n", b"P1# comment\n", b"P1 # one\n# two\n", b"P1#\r"])
def test_a_pbm_may_have_a_comment_anywhere_in_its_header(header):
    assert formats.read(header + b"3 2\n0 0 1\n1 0 0\n").maze == Maze(["110", "011"])


def test_a_huge_picture_is_refused_from_its_header():
    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 20_000, 20_000, 1, 0, 0, 0, 0))
    with pytest.raises(TooLargeError, match="20000x20000"):
        formats.read(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT"))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"wall": "#"}, "'dark' or 'light'"), ({"cell_size": 0}, "1 or more"), ({"start": "S"}, "has no symbols")],
)
def test_bad_options(options, message):
    with pytest.raises(MazeError, match=message):
        read(drawn(), **options)


def test_a_picture_that_is_cut_short():
    data = io.BytesIO()
    drawn(wall=9).save(data, "PNG")
    with pytest.raises(MazeError, match="PNG picture cannot be read"):
        formats.read(data.getvalue()[:200])


@pytest.mark.parametrize(
    ("name", "shape", "length"),
    [
        ("tiny", (10, 10), 15),
        ("small", (15, 15), 44),
        ("normal", (41, 41), 308),
        ("braid200", (201, 201), 596),
        ("backtracking_7x7", (15, 15), None),
        ("css_4x5", (9, 11), None),
    ],
)
def test_public_pictures(outside_data, name, shape, length):
    path = outside_data / "pictures" / f"{name}.png"
    maze = formats.load(path, rooms=False)
    assert maze.shape == shape
    assert length in (None, maze.routes(4).shortest().length)
    with Image.open(path) as image:
        for how in (NEAREST, SMOOTH, Image.Resampling.LANCZOS):
            assert read(scaled(image, 3.5, how), "BMP", rooms=False) == maze
            assert read(scaled(image, 3.5, how), "JPEG", rooms=False) == maze


def test_the_largest_public_picture(outside_data):
    maze = formats.load(outside_data / "pictures" / "perfect2k.png")
    assert (maze.shape, maze.start, maze.goal) == ((2001, 2001), (0, 1009), (2000, 1897))
