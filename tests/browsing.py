"""What the tests of the offline page and of the live one share."""

import shutil
from contextlib import contextmanager

import pytest

sync_api = pytest.importorskip("playwright.sync_api", reason="needs Playwright: pip install playwright")
expect = sync_api.expect


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if program is None:
        pytest.skip("needs Chromium on the PATH: apt-get install chromium")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def position(page):
    return int(page.input_value("#scrub"))


def painted(page, colour):
    """How many of the maze's pixels have that colour."""
    script = """(colour) => {
        const copy = new OffscreenCanvas(maze.width, maze.height).getContext("2d");
        copy.drawImage(maze, 0, 0);
        const {data} = copy.getImageData(0, 0, maze.width, maze.height);
        return new Uint32Array(data.buffer).filter((pixel) => (pixel & 0xffffff) == colour).length;
    }"""
    return page.evaluate(script, int.from_bytes(bytes(colour), "little"))


# Keeps, on each canvas, what its latest drawing wrote: the text, its size and where it went.
NOTE_WRITING = """
    const pen = CanvasRenderingContext2D.prototype, {clearRect, fillText} = pen;
    pen.clearRect = function (...given) { this.canvas.written = []; clearRect.apply(this, given); };
    pen.fillText = function (text, x, y) {
        const size = parseFloat(/[\\d.]+px/.exec(this.font));
        this.canvas.written.push({text: `${text}`, x, y, size, ink: this.fillStyle});
        fillText.call(this, text, x, y);
    };
"""
_AXES, _LABELS = "#5a6374", "#1f2430"  # their inks, in the light


def axes(page):
    return [item for item in page.evaluate("maze.written") if item["ink"] == _AXES]


def labels(page):
    """The numbers in the cells, in reading order."""
    return [item["text"] for item in page.evaluate("maze.written") if item["ink"] == _LABELS]
