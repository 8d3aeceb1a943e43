"""ROS maps, and the frame that turns their metres into cells."""

import json
import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import ratmaze
from ratmaze import Frame, Maze, MazeError

STORED = Path(__file__).with_name("stored")
FIELDS = {
    "image": "map.pgm",
    "resolution": "0.5",
    "origin": "[-1.0, -2.0, 0.0]",
    "negate": "0",
    "occupied_thresh": "0.65",
    "free_thresh": "0.196",
}
# A room of 3x5 in its walls, with a margin of unknown.
ROOM = np.pad(np.pad(np.full((3, 5), 254, np.uint8), 1), 1, constant_values=205)


def yaml_text(**fields):
    return "".join(f"{key}: {value}\n" for key, value in (FIELDS | fields).items() if value is not None)


def saved_map(folder, pixels=ROOM, **fields):
    folder.mkdir(exist_ok=True)
    image = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
    image.save(folder / fields.get("picture", fields.get("image") or "map.pgm"))
    (folder / "map.yaml").write_text(yaml_text(**fields))
    return folder / "map.yaml"


@pytest.mark.parametrize("negate", ["0", "1", "true", "false"])
@pytest.mark.parametrize("free", [0, 0.196, 0.2, 0.25, 1])
@pytest.mark.parametrize("mode", [None, "trinary", "Scale"])
def test_a_pixel_is_open_just_if_it_is_free(tmp_path, negate, free, mode):
    greys = np.arange(256, dtype=np.uint8).reshape(8, 32)
    maze = ratmaze.load(saved_map(tmp_path, greys, negate=negate, free_thresh=free, mode=mode))
    occupancy = [[(grey if negate in ("1", "true") else 255 - grey) / 255 for grey in row] for row in greys.tolist()]
    assert maze.grid.tolist() == [[share <= free for share in row] for row in occupancy]


@pytest.mark.parametrize("kind", ["L", "1", "P", "RGB", "RGBA", "LA"])
def test_any_kind_of_picture_is_read_whole(tmp_path, kind):
    picture = Image.fromarray(ROOM == 254).convert(kind)
    maze = ratmaze.load(saved_map(tmp_path, picture, image="a map.png"))
    assert (maze, maze.frame) == (Maze(ROOM == 254, start=(2, 2), goal=(4, 6)), Frame((7, 9), 0.5, (-1, -2, 0)))


def test_what_is_transparent_is_unknown(tmp_path):
    maze = ratmaze.load(saved_map(tmp_path, np.uint8([[[255, 255], [255, 254], [255, 0]]]), image="map.png"))
    assert maze.grid.tolist() == [[True, False, False]]
    assert "read as wall: 2 pixels" in maze.notes[0]


def test_the_notes_say_what_became_of_the_unknown(tmp_path):
    assert "read as wall: 28 pixels" in ratmaze.load(saved_map(tmp_path)).notes[0]
    assert "205 usually means unknown, but is free" in ratmaze.load(saved_map(tmp_path, free_thresh=0.25)).notes[0]


@pytest.mark.parametrize(
    "data",
    [
        ("# saved on Monday\n---\n" + yaml_text(mode="trinary", robot="tb3")).replace("\n", "\r\n").encode("utf-8-sig"),
        yaml_text().encode("utf-16"),
        yaml_text(resolution="5e-1", image='"./map.pgm"  # café').encode("cp1252"),
        yaml_text(origin="\n- -1\n- -2\n- 0").encode(),
        yaml_text(origin="[-1, -2, -nan]").encode(),
        ("{" + ", ".join(sorted(yaml_text().splitlines())) + "}").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, data):
    clean = ratmaze.load(saved_map(tmp_path))
    (tmp_path / "any name").write_bytes(data)
    maze = ratmaze.load(tmp_path / "any name")
    assert (maze, maze.frame) == (clean, clean.frame)


def test_the_picture_may_have_a_whole_path(tmp_path):
    clean = ratmaze.load(saved_map(tmp_path / "maps"))
    (tmp_path / "map.yml").write_text(yaml_text(image=tmp_path / "maps" / "map.pgm"))
    assert ratmaze.load(tmp_path / "map.yml") == clean


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *[(yaml_text(**{key: None}), f"lacks the key '{key}'") for key in FIELDS],
        ("image: map.pgm\n", "lacks the keys 'resolution', 'origin'"),
        (yaml_text(image="lost.pgm"), "image: cannot read .*lost.pgm: No such file"),
        (yaml_text(image="map.yaml"), "map.yaml is no PGM"),
        (yaml_text(image="."), "cannot read"),
        (yaml_text(image="[a]"), "image must be"),
        (yaml_text(mode="raw"), "mode 'raw'"),
        (yaml_text(resolution=0), "resolution must be"),
        (yaml_text(resolution="fine"), "resolution must be"),
        (yaml_text(origin="[1, 2]"), "origin must be three"),
        (yaml_text(origin="[.inf, 2, 0]"), "origin must be three"),
        (yaml_text(negate=2), "negate must be"),
        (yaml_text(free_thresh=25), "free_thresh must be"),
        (yaml_text(origin="[1, 2"), r"line \d of this ROS map is not valid YAML"),
        (yaml_text(saved="2024-13-01"), "not valid YAML"),
        (yaml_text(saved="[" * 5000), "not valid YAML"),
        (yaml_text(negate="!!python/object/apply:int [0]"), "not valid YAML"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_map_gets_one_line(cli, tmp_path, text, words):
    saved_map(tmp_path).write_text(text)
    with pytest.raises(MazeError, match=words):
        ratmaze.load("map.yaml")
    result = cli("solve", "map.yaml")
    assert (result.status, result.err.count("\n")) == (2, 1)


def test_text_opens_no_file_and_a_heading_makes_no_map():
    with pytest.raises(MazeError, match="load takes its path"):
        ratmaze.parse(yaml_text())
    assert ratmaze.parse("origin: top left\n\nS.#..\n#...#\n#.#.G\n").shape == (3, 5)


@given(st.floats(0.01, 9), st.floats(-99, 99), st.floats(-99, 99), st.sampled_from([0, 0, math.pi / 2, -2.5]))
def test_a_frame_is_a_shift_a_turn_and_a_scale(resolution, left, bottom, yaw):
    frame, cells = Frame((3, 4), resolution, (left, bottom, yaw)), np.argwhere(np.ones((3, 4)))
    turned = complex(math.cos(yaw), math.sin(yaw)) * resolution
    for (row, col), (x, y) in zip(cells, frame.position(cells), strict=True):
        assert complex(x, y) == pytest.approx(complex(left, bottom) + complex(col + 0.5, 2.5 - row) * turned, abs=1e-9)
        assert frame.cell(x, y) == frame.cell(x + 0.3 * resolution, y - 0.3 * resolution) == (row, col)


def test_a_frame_is_exact_at_the_edges_of_cells():
    frame = Frame((384, 384), 0.05, (-10, -10, 0))
    assert [frame.cell(step / 20 - 10, -10) for step in range(384)] == [(383, col) for col in range(384)]
    assert (frame.position((383, 0)).tolist(), frame.position([]).shape) == ([-9.975, -9.975], (0, 2))
    for call in lambda: frame.cell(9.2, 0), lambda: frame.cell(math.nan, 0), lambda: frame.position([1, 2, 3]):
        with pytest.raises(MazeError):
            call()


def test_the_command_takes_metres(cli, tmp_path):
    saved_map(tmp_path / "maps")
    ends = "--start", "0.25m,-0.75m", "--goal", "2.25m, 0.25m"
    result = cli("solve", "maps/map.yaml", *ends, "--format", "json")
    route = json.loads(result.out)
    assert (route["cells"][0], route["cells"][-1], route["length"]) == ([4, 2], [2, 6], 4)
    assert "default" not in result.err
    assert "to (2, 6) or (3, 3)" in cli("solve", "maps/map.yaml", *ends, "--goal", "3,3").err
    narrow = cli("solve", "maps/map.yaml", *ends, "--radius", "0.75m")
    assert (narrow.status, "hint: --start 3,3 --goal 3,5 would" in narrow.err) == (1, True)
    assert cli("show", "maps/map.yaml", "--radius", "0.75m").out == cli("show", "maps/map.yaml", "--radius", 1.5).out
    assert "0.2m would be metres" in cli("show", "maps/map.yaml", "--radius", 0.2).err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["map.yaml", "--start", "-9m,0m"], "the start: the position (-9 m, 0 m) is outside the map"),
        (["map.yaml", "--goal", "1.5,-2"], "1.5m,-2m"),
        (["map.yaml", "--goal", "G"], "no marks"),
        (["map.yaml", "--wall", "light"], "thresholds"),
        (["-", "--start", "0m,0m"], "the start is in metres, but this maze has no scale"),
        (["map.yaml", "-o", "map.png"], "map.png"),
    ],
)
def test_the_command_refuses_in_one_line(cli, tmp_path, options, words):
    saved_map(tmp_path, image="map.png")
    picture = Path("map.png").read_bytes()
    result = cli("solve", *options, stdin="1 1")
    assert (result.status, result.err.count("\n"), words in result.err) == (2, 1, True), result.err
    assert Path("map.png").read_bytes() == picture


def test_a_record_keeps_the_frame(cli, tmp_path):
    maze = ratmaze.load(saved_map(tmp_path))
    maze.save("saved.json", route=maze.routes(8, start=(3, 3)).shortest())
    Path("shown.json").write_text(cli("show", "map.yaml", "--format", "json").out)
    assert ratmaze.load("saved.json").frame == ratmaze.load("shown.json", classic=True).frame == maze.frame
    batch = cli("solve", "--start", "0.25m,-0.75m", stdin=Path("shown.json").read_text() * 2)
    assert [json.loads(line)["route"]["cells"][0] for line in batch.out.splitlines()] == [[4, 2]] * 2
    assert ratmaze.parse('{"maze": ["..", ".."], "frame": 7}').frame is None


def test_the_stored_forms_keep_their_frame():
    expected = Maze(["110", "111"], costs=[[1, 2, 3], [4, 5, 6]]), Frame((2, 3), 0.05, (-1.5, 2, 0.5))
    maze, reach = pickle.loads((STORED / "framed.pkl").read_bytes())
    record = ratmaze.load(STORED / "framed.json")
    assert (maze, maze.frame) == (record, record.frame) == expected
    assert reach.cost.tolist() == maze.reach((0, 0), 4, within=5).cost.tolist()


def test_the_sandbox_of_nav2(outside_data):
    maze = ratmaze.load(outside_data / "ros" / "tb3_sandbox.yaml")
    assert np.array_equal(maze.grid, np.asarray(Image.open(outside_data / "ros" / "tb3_sandbox.pgm")) > 205)
    start, goal = maze.frame.cell(-2, -0.5), maze.frame.cell(1.5, 1.5)
    route = maze.inflated(radius=0.2 / maze.frame.resolution).routes(8, start=start, goal=goal).shortest()
    walls = maze.frame.position(np.argwhere(~maze.grid))
    assert min(np.hypot(*(walls - point).T).min() for point in maze.frame.position(route)) == pytest.approx(
        0.2, abs=0.01
    )
