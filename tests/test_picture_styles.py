"""Pictures in the styles that people make: each is read exactly, or refused."""

import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import styles
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from test_pictures_read import CLOSED, MAZE, OPEN, SCATTERED, drawn, perfect, read, read_thin

from ratmaze import Maze, MazeError, formats, generate, load
from ratmaze.render.figures import Scene, maze_figure
from ratmaze.render.png import Png

FOLDER = Path(__file__).parent / "pictures"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())  # model-labelled


@pytest.mark.parametrize(
    ("style", "count"), [(styles.lines, 400), (styles.blocks, 300), (styles.tiles, 250), (styles.plot, 100)]
)
def test_random_styles(style, count):
    refused = []
    for seed in range(count):
        data, maze = styles.sample(style, seed)
        try:
            assert formats.read(data).maze == maze, seed
        except MazeError:
            refused.append(seed)
    assert len(refused) <= count // 10, refused


@pytest.mark.parametrize(("style", "seed"), [(styles.plot, 770013), (styles.blocks, 770195)], ids=["line", "island"])
def test_a_route_that_would_be_drawn_on_the_walls_is_a_question(style, seed):
    with pytest.raises(MazeError, match="either colour may be the wall"):
        formats.read(styles.sample(style, seed)[0])


@pytest.mark.parametrize("name", [name for name in EXPECTED if "length" in EXPECTED[name]])
def test_samples(name):
    expected = EXPECTED[name]
    try:
        maze = load(FOLDER / name)
    except MazeError:
        assert expected["outcome"] == "read or refuse"
        return
    assert [*maze.start, *maze.goal] == expected["start"] + expected["goal"]
    assert maze.routes(4).shortest().length == expected["length"]
    assert [*maze.shape] == expected.get("rooms", [*maze.shape])


def test_an_empty_room_is_no_maze():
    with pytest.raises(MazeError, match="no maze"):
        load(FOLDER / "empty-room.png")
    assert load(FOLDER / "empty-room.png", cell_size=1).shape == (200, 200)


def test_a_pixel_a_cell_is_never_cropped():
    image = drawn(MAZE, 3, margin=7)
    maze = read(image, cell_size=1, start=(10, 10), goal=(46, 46))
    assert np.array_equal(maze.grid, np.asarray(image.convert("1")))


def test_a_title_over_a_pixel_a_cell_is_cropped():
    image = drawn(perfect(40), margin=20)
    ImageDraw.Draw(image).text((20, 3), "Maze 12", "black")
    assert read(image) == perfect(40)


def test_obstacles_on_open_ground_are_not_cropped():
    image = Image.new("RGB", (200, 150), "white")
    pen = ImageDraw.Draw(image)
    pen.ellipse((40, 30, 101, 90), "black")
    pen.polygon([(90, 70), (160, 43), (141, 120)], "black")
    pen.ellipse((6, 6, 14, 14), "green")
    pen.ellipse((186, 136, 194, 144), "red")
    maze = read(image)
    assert (maze.shape, maze.start, maze.goal) == ((150, 200), (10, 10), (140, 190))


def test_a_blank_ring_of_pixels_is_floor():
    grid = np.pad(OPEN.grid[:3], 1, constant_values=True)
    assert read(Image.fromarray(grid)) == Maze(grid)


def test_a_mask_of_0s_and_1s():
    assert read(Image.fromarray(MAZE.grid.view(np.uint8))) == MAZE


@pytest.mark.parametrize("cell_size", [None, 1])
def test_every_grey_pixel_of_a_robot_s_map_is_wall(cell_size):
    pixels = np.full((90, 90), 205, np.uint8)
    pixels[20:70, 20:70], pixels[19, 19:70] = 254, 0
    pixels[25:65:3, 40], pixels[30, 50] = 205, 240
    maze = read(Image.fromarray(pixels), "PPM", cell_size=cell_size)
    assert np.array_equal(maze.grid, pixels == 254)
    assert any("grey" in note for note in maze.notes)


def test_a_public_robot_s_map(outside_data):
    path = outside_data / "ros" / "tb3_sandbox.pgm"
    with Image.open(path) as image:
        assert np.array_equal(load(path).grid, np.asarray(image) == 254)


@pytest.mark.parametrize("maze", [MAZE, CLOSED, SCATTERED], ids=["gaps", "closed", "scattered"])
@pytest.mark.parametrize("size", [1, 9])
def test_light_walls_are_told_by_structure(maze, size):
    found = read(drawn(maze, size, colours=("white", "black")))
    assert found == maze
    assert "the lighter colour is read as wall" in found.notes


def test_a_grid_that_reads_either_way_is_a_question():
    grid = np.indices((6, 6)).sum(axis=0) % 2 == 0
    image = drawn(Maze(grid), 10, colours=("purple", "yellow"))
    with pytest.raises(MazeError, match="either colour") as error:
        read(image)
    assert error.value.remedies[0] == {"wall": "dark"}
    assert np.array_equal(read(image, wall="dark").grid, grid)
    assert np.array_equal(read(image, wall="light", start=(0, 1), goal=(1, 0)).grid, ~grid)


def test_a_third_colour_that_is_strewn_about_is_a_question():
    image = drawn(SCATTERED, 10)
    for row, col in (10 * np.argwhere(~SCATTERED.grid)[::2]).tolist():
        image.paste("navy", (col, row, col + 10, row + 10))
    with pytest.raises(MazeError, match="third colour") as error:
        read(image)
    assert read(image, **error.value.remedies[0]) == SCATTERED


def test_an_end_is_never_chosen_on_a_wall():
    grid = SCATTERED.grid.copy()
    grid[-1, -1] = False
    with pytest.raises(MazeError, match=r"goal would be the wall at \(9, 9\)"):
        read(drawn(Maze(grid), 10))
    assert read(drawn(Maze(grid), 10), goal=(8, 8)) == Maze(grid, goal=(8, 8))


def test_a_maze_with_no_route_still_opens():
    grid = MAZE.grid.copy()
    grid[1, MAZE.start[1]] = False
    assert read(drawn(Maze(grid), 8)) == Maze(grid, start=MAZE.start, goal=MAZE.goal)


def test_a_drawn_route_shows_the_ends():
    maze = Maze(CLOSED.grid, start=(3, 7), goal=(11, 5))
    image = drawn(maze, 12)
    ImageDraw.Draw(image).line([(12 * col + 6, 12 * row + 6) for row, col in maze.routes(4).shortest().cells], "red", 3)
    assert read(image) == maze


def test_two_letters_are_the_ends():
    image = drawn(CLOSED, 20)
    for letter, place in ("A", (150, 70)), ("B", (110, 230)):
        ImageDraw.Draw(image).text(place, letter, "black", anchor="mm", font_size=12)
    assert read(image) == Maze(CLOSED.grid, start=(3, 7), goal=(11, 5))


def test_a_mark_that_may_hide_a_wall_is_a_question():
    image = drawn(perfect(20), 2, 14)
    ImageDraw.Draw(image).ellipse((120, 120, 154, 154), "red")
    with pytest.raises(MazeError, match="may hide a wall"):
        read(image)


def test_a_wall_off_the_lattice_is_never_crossed():
    image = drawn(MAZE, 2, 22, margin=10)
    row, col = MAZE.routes(4).shortest().cells[1]
    ImageDraw.Draw(image).line((12 * col, 12 * row + 11, 12 * col + 22, 12 * row + 11), "black", 2)
    with pytest.raises(MazeError, match="not every part of it is wall or floor"):
        read(image)


def test_two_mazes_are_neither_joined_nor_chosen_from():
    image = Image.new("RGB", (290, 140), "white")
    for left, seed in (10, 1), (157, 2):
        image.paste(drawn(perfect(7, seed), 2, 14), (left, 12))
    with pytest.raises(MazeError):
        read(image)


def test_walls_of_bricks():
    image = drawn(CLOSED, 24, colours=("brown", "wheat"))
    pixels = np.array(image)
    pixels[::8][pixels[::8, :, 0] < 200] = 204
    assert read(Image.fromarray(pixels)) == CLOSED


def test_a_search_that_was_painted_on_a_ruled_board_is_floor():
    grid = np.ones((12, 12), bool)
    grid[2:9, 4] = grid[6, 7:] = False
    pixels = np.where(grid[..., None], np.uint8([255, 255, 255]), np.uint8([12, 53, 71]))
    pixels[grid & (np.indices(grid.shape).sum(axis=0) < 17)] = 175, 238, 238
    pixels[1, 1], pixels[9, 8] = (0, 221, 0), (238, 68, 0)
    pixels = pixels.repeat(16, 0).repeat(16, 1)
    pixels[::16] = pixels[:, ::16] = 200
    assert read(Image.fromarray(pixels)) == Maze(grid, start=(1, 1), goal=(9, 8))


def photographed(image, angle):
    tilted = image.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    pixels = np.asarray(tilted.filter(ImageFilter.GaussianBlur(0.8))) * np.linspace(0.5, 0.9, tilted.width)[:, None]
    grain = np.random.default_rng(0).normal(0, 3, (*pixels.shape[:2], 1))
    return Image.fromarray((pixels + grain).clip(0, 255).astype(np.uint8))


@pytest.mark.parametrize("angle", [-11, 4])
def test_a_photograph_is_set_straight(angle):
    assert read_thin(photographed(drawn(MAZE, 4, 30, margin=40), angle), "JPEG") == MAZE


def test_a_photograph_is_never_said_to_have_no_route():
    grid = MAZE.grid.copy()
    grid[2, 1::2] = False
    with pytest.raises(MazeError):
        read(photographed(drawn(Maze(grid), 4, 30, margin=40), 5), "JPEG")


@pytest.mark.parametrize("side", [3, 40])
def test_noise_is_no_maze(side):
    noise = np.random.default_rng(0).integers(0, 256, (150 // side * 3, 150 // side * 3, 3), np.uint8)
    with pytest.raises(MazeError):
        read(Image.fromarray(noise).resize((150, 150), Image.Resampling.BICUBIC))


@pytest.mark.parametrize("solved", [False, True])
@pytest.mark.parametrize("maze", [OPEN, CLOSED, styles.as_rooms(CLOSED)], ids=["open", "closed", "rooms"])
def test_our_own_picture_opens_without_its_note(tmp_path, maze, solved):
    (maze.routes(4).shortest() if solved else maze).save(tmp_path / "maze.png")
    with Image.open(tmp_path / "maze.png") as image:
        assert read(Image.fromarray(np.asarray(image.convert("RGB")))) == maze


def in_window(image, colour, margin):
    """With a margin, a title bar and a window's thin edge."""
    window = ImageOps.expand(ImageOps.expand(image, margin, colour), (0, 22, 0, 0), "#e8e6e8")
    ImageDraw.Draw(window).text((30, 4), "Maze", "black")
    return ImageOps.expand(window, 1, "#707070")


def squares(maze, size, gap, wall, floor, ground):
    """Tiles that the ground shows between, with the start in green and the goal in red."""
    image = Image.new("RGB", (maze.shape[1] * size, maze.shape[0] * size), ground)
    for (row, col), is_open in np.ndenumerate(maze.grid):
        colour = {maze.start: "lime", maze.goal: "red"}.get((row, col), floor if is_open else wall)
        box = col * size + gap, row * size + gap, (col + 1) * size - gap, (row + 1) * size - gap
        ImageDraw.Draw(image).rectangle(box, colour)
    return image


@pytest.mark.parametrize("margin", range(20, 56, 3))
def test_a_window_s_dark_margin_is_not_the_outer_wall_of_light_blocks(margin):
    maze = generate(11, 13, seed=margin)
    with suppress(MazeError):
        assert read(in_window(squares(maze, 24, 2, "white", "black", "black"), "black", margin)) == maze


@pytest.mark.parametrize(("corridor", "margin"), [(39, 20), (39, 17), (24, 50), (24, 24)])
def test_a_window_s_edge_and_title_bar_are_not_rooms(corridor, margin):
    image = drawn(perfect(9), 1, corridor, colours=("black", "#d9d9d9"))
    assert read_thin(in_window(image, "#d9d9d9", margin)) == perfect(9)


def test_faint_ruling_is_not_wall():
    maze = generate(6, 6, algorithm="scatter", moves=4, seed=1)
    assert formats.read(maze_figure(Png, Scene.of(maze), 96).encode()).maze == maze


def test_a_low_and_wide_maze_of_pixels_loses_its_margin():
    grid = np.zeros((7, 35), bool)
    grid[1::2, 1:-1] = grid[:3, 1] = grid[4:, -2] = True
    maze = read(Image.fromarray(np.pad(grid, ((2, 1), (7, 3)), constant_values=True)))
    assert maze == Maze(grid, start=(0, 1), goal=(6, 33))


def test_red_tiles_side_by_side_are_not_all_goals():
    maze = generate(11, 13, seed=1)
    image = squares(maze, 50, 2, "#282828", "#edf0fc", "black")
    row, col = np.argwhere(maze.grid[5:, :-1] & maze.grid[5:, 1:])[0] + (5, 0)
    for at in col, col + 1:
        ImageDraw.floodfill(image, (at * 50 + 25, row * 50 + 25), (212, 97, 85))
    with pytest.raises(MazeError, match="may not all be goals"):
        read(image)


def test_a_mark_with_wall_all_round_it_is_not_trusted_to_have_no_route():
    image = drawn(perfect(9), 1, 12)
    ImageDraw.Draw(image).rectangle((52, 52, 65, 65), "green", "black")
    ImageDraw.Draw(image).ellipse((107, 107, 114, 114), "red")
    with pytest.raises(MazeError, match="cannot be read for certain"):
        read(image)


@pytest.mark.parametrize(("style", "count", "least"), [(styles.with_legend, 5, 0), (styles.thumbnail, 150, 90)])
def test_a_legend_or_a_thumbnail_is_never_misread(style, count, least):
    exact = 0
    for seed in range(count):
        data, maze = styles.sample(style, seed)
        with suppress(MazeError):
            assert formats.read(data).maze == maze, seed
            exact += 1
    assert exact >= least


def test_a_legend_is_named_unless_it_is_beside_the_maze():
    with pytest.raises(MazeError, match="a legend lies over the maze"):
        formats.read(styles.legend_on(MAZE, loc="upper right"))
    assert formats.read(styles.legend_on(MAZE, loc="upper left", bbox_to_anchor=(1.02, 1))).maze == MAZE
