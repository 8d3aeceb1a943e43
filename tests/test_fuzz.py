"""Whatever the input, a reader gives a maze or one line of MazeError."""

import io
import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from test_text import DRAWINGS, DRAWN, MATRICES, THIN_WALLS

from ratmaze import MazeError, formats

pytestmark = pytest.mark.filterwarnings("error")

TEXTS = [*MATRICES.values(), *DRAWINGS.values(), *(text for text, _ in THIN_WALLS.values())]
TEXTS += [path.read_text("utf-8", "ignore") for path in sorted(Path(__file__).with_name("forms").iterdir())]
TEXTS += ["type octile\nheight 2\nwidth 3\nmap\n.@.\n..T\n", "..#\n#..\nstart (0, 2), goal (1, 1), moves R,D,SE"]
PIECES = [*"012#.SGEx,;|+-_[]{}()\"'`:=/*─│┌█→²٣ß", "\\n", "...", "1e999", "nan", "-1", "True"]
PIECES += [" ", "  ", "\n", "\n\n", "\t", "\r", "\x0c", "\ud800", "\U000f0000", "9" * 5000]
scraps = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
ends = st.sampled_from([None] * 12 + ["S", "2", "", " ", "ab", (0, 0), (1, 1), (99, 0), (-1, 0), 3])
walls = st.sampled_from([None] * 16 + ["#", "1", 0, "", ",", " ", "|", "#,X", [1, 2], [], "light", 1.5])
options = st.fixed_dictionaries({"wall": walls, "start": ends, "goal": ends})


def saved(kind, mode, scale):
    data, pixels = io.BytesIO(), DRAWN.grid.repeat(scale, 0).repeat(scale, 1)
    if kind == "NPY":
        np.save(data, pixels.astype(np.uint8).astype(mode))
    else:
        Image.fromarray(pixels).convert(mode).save(data, kind)
    return data.getvalue()


FILES = [saved(kind, "L", 1) for kind in ("PNG", "GIF", "BMP", "PPM")] + [saved("NPY", t, 1) for t in ("?", "f8", "U1")]
FILES += [saved("PNG", "RGBA", 4), saved("PNG", "P", 3), saved("JPEG", "RGB", 8), saved("BMP", "RGB", 2)]


@st.composite
def damaged(draw, samples, junk):
    sample = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 4))):
        first = draw(st.integers(0, len(sample)))
        sample = sample[:first] + draw(junk) + sample[first + draw(st.sampled_from([0, 1, 1, 2, 10, 999])) :]
    return sample


def attempt(read, source, **options):
    try:
        read(source, **options)
    except MazeError as error:
        assert len(str(error).splitlines()) == 1
        assert len(str(error)) < 400


@given(scraps | st.text(max_size=30) | damaged(TEXTS, st.sampled_from(["", *PIECES])), options)
def test_any_text(text, options):
    attempt(formats.parse, text, **options)


def test_every_tiny_text():
    for length in range(1, 5):
        for characters in product("012, \n#S", repeat=length):
            attempt(formats.parse, "".join(characters))


@given(st.binary(max_size=40) | damaged(FILES, st.binary(min_size=1, max_size=1)), options)
def test_any_bytes(data, options):
    attempt(formats.read, data, **options)


@given(
    st.integers(0, 2**32),
    st.tuples(*[st.integers(1, 9)] * 4),
    st.lists(st.sampled_from([0, 0, 0, 1, 1, 1, 2, 3, 4]), min_size=1, max_size=9),
    st.sampled_from([None, None, None, 1, 2.5, 1000]),
    st.sampled_from([None, "light"]),
)
def test_any_picture(seed, sizes, colours, cell_size, wall):
    palette = np.uint8([(0, 0, 0), (255, 255, 255), (128, 128, 128), (0, 200, 0), (255, 0, 0)])
    pixels, data = palette[np.random.default_rng(seed).choice(colours, sizes[:2])], io.BytesIO()
    Image.fromarray(pixels.repeat(sizes[2], 0).repeat(sizes[3], 1)).save(data, "PNG")
    attempt(formats.read, data.getvalue(), cell_size=cell_size, wall=wall)


values = st.recursive(
    st.sampled_from([None, True, 0, 1, 2, -1, 0.5, float("nan"), 10**30, "", "#.", "..", "S", "RD", "1 0"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["x", "y", "maze"]), inner),
    max_leaves=8,
)


@given(st.dictionaries(st.sampled_from(["maze", "grid", "start", "goal", "moves", "wall", "width"]), values))
def test_any_record(record):
    for fields in (record, {"maze": ["..", "#."]} | record):
        attempt(formats.from_record, fields)
        attempt(formats.parse, json.dumps(fields))


@given(scraps | damaged(TEXTS, st.sampled_from(["", *PIECES])))
def test_any_costs(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "costs"
    path.write_text(text, "utf-8", "ignore")
    attempt(lambda path: formats.NumberFile(path).table((4, 6)), path)
