"""Large files are read up to the stated limits, and refused past them within bounded memory."""

import io
import struct
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from ratmaze import Maze, MazeError, TooLargeError, formats, limits
from ratmaze.formats.picture.opening import open_picture
from ratmaze.formats.write import png_note

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/zero and a cap on memory")
CAPPED = """
import resource, sys
from ratmaze import TooLargeError, formats
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + int(sys.argv[3]),) * 2)
try:
    getattr(formats, sys.argv[1])(sys.argv[2])
except TooLargeError as error:
    print(error)
"""


def under_a_cap(reader, path, spare):
    command = [sys.executable, "-c", CAPPED, reader, str(path), str(spare)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@linux_only
def test_an_endless_file_is_refused():
    assert under_a_cap("load", "/dev/zero", 2**31) == "/dev/zero: the file is past the limit of 1.5 GiB\n"


@linux_only
@pytest.mark.parametrize("reader", ["load", "NumberFile"])
@pytest.mark.parametrize(
    ("head", "most"), [(b"1 0\n", limits.MAX_FILE_BYTES), (b"\x93NUMPY", limits.MAX_ARRAY_BYTES)], ids=["text", "npy"]
)
def test_a_file_past_the_limit_is_refused_unread(tmp_path, reader, head, most):
    with open(tmp_path / "huge", "wb") as file:
        file.write(head)
        file.truncate(most + 1)
    assert f"past the limit of {most / 2**30:g} GiB" in under_a_cap(reader, tmp_path / "huge", 2**24)


def test_the_head_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(formats, "MAX_FILE_BYTES", 6)
    assert formats.read_bytes(io.BytesIO(b"0\n11"), head=b"1 ") == b"1 0\n11"
    with pytest.raises(TooLargeError):
        formats.read_bytes(io.BytesIO(b"0\n1 1"), head=b"1 ")


def npy(array):
    data = io.BytesIO()
    np.save(data, array)
    return data.getvalue()


def test_a_tall_array_makes_no_object_for_each_row():
    data = npy(np.ones((2**20, 2), np.uint8))
    formats.read(npy(np.ones((2, 2))))  # the imports
    tracemalloc.start()
    try:
        assert formats.read(data).maze.goal == (2**20 - 1, 1)
        assert tracemalloc.get_traced_memory()[1] < 10 * 2**21
    finally:
        tracemalloc.stop()


def test_cells_of_an_array_are_found_by_row_and_column():
    symbols = np.array([[*"..#"], [*"G.S"]])
    assert formats.read(npy(symbols)).maze == Maze(["110", "111"], start=(1, 2), goal=(1, 0))
    with pytest.raises(MazeError, match=r"7 at \(2, 1\)"):
        formats.read(npy([[1, 0], [1, 1], [1, 7]]))


def jpeg_claiming(side):
    """A small JPEG, whose header gives another size. A decoder fills in the rest."""
    data = io.BytesIO()
    Image.new("L", (8, 8), "white").save(data, "JPEG")
    before, marker, after = data.getvalue().partition(b"\xff\xc0\0\x0b\x08")
    return before + marker + struct.pack(">HH", side, side) + after[4:]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [9_700, 13_500])
def test_a_jpeg_past_pillow_s_limits_is_opened_quietly(side):
    before = Image.MAX_IMAGE_PIXELS
    assert open_picture(jpeg_claiming(side), "Jpeg").size == (side, side)
    assert before == Image.MAX_IMAGE_PIXELS


@pytest.mark.filterwarnings("error")
def test_a_jpeg_past_our_limit_is_too_large():
    with pytest.raises(TooLargeError, match=r"2\^28"):
        formats.read(jpeg_claiming(16_385))


@pytest.mark.parametrize("extra", ["text", "international text", "profile", "note"])
def test_a_png_may_have_large_chunks(extra):
    maze, padding = Maze(["110", "011"], start=(1, 2) if extra == "note" else None), " " * 3_000_000
    chunks, data = PngImagePlugin.PngInfo(), io.BytesIO()
    if extra == "text":
        chunks.add_text("Comment", padding, zip=True)
    elif extra == "international text":
        chunks.add_itxt("XML:com.adobe.xmp", padding, zip=True)
    elif extra == "note":
        key, note = png_note(formats.Source(maze, "marked", "4"), range(3), range(4))
        chunks.add_text(key, note + padding, zip=True)
    profile = padding.encode() if extra == "profile" else None
    Image.fromarray(maze.grid).save(data, "PNG", pnginfo=chunks, icc_profile=profile)
    assert formats.read(data.getvalue()).maze == maze
