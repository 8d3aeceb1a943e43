"""Reading files: against NumPy, Pillow and the json module, and against ratmaze's own time on a tenth of the text."""

import json
import multiprocessing
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import ratmaze
from benchmarks import mazes
from benchmarks.harness import Race

SIDE = 4000


def matrix(side=SIDE):
    grid = np.random.default_rng(1).random((side, side), np.float32) >= 0.3
    grid[0, 0] = grid[-1, -1] = True
    return grid


def text(grid, symbols="01", between=""):
    rows = np.array([*symbols])[grid.view(np.uint8)]
    return "".join(between.join(row.tolist()) + "\n" for row in rows)


def drawn(grid, symbols="#."):
    """Marked, with an S in the first cell and a G in the last."""
    return "S" + text(grid, symbols)[1:-2] + "G\n"


def nested(grid):
    return "[[" + text(grid, between=", ").strip().replace("\n", "],\n [") + "]]"


def record(grid):
    return json.dumps({"maze": text(grid, "#.").split(), "start": [0, 0], "goal": [1, 1], "moves": "4"})


def moving_ai(grid):
    return f"type octile\nheight {len(grid)}\nwidth {len(grid)}\nmap\n{text(grid, '@.')}"


def by_hand(rows, wall):
    return np.array([[cell != wall for cell in row] for row in rows])


def loadtxt(path, **options):
    return np.loadtxt(path, **{"dtype": np.uint8} | options)


def pillow(path, size):
    """Told the cell size, which ratmaze has to find."""
    from PIL import Image

    return np.asarray(Image.open(path).convert("L"))[size // 2 :: size, size // 2 :: size] > 127


def picture(path, side, size):
    from PIL import Image

    grid = np.pad(mazes.perfect(side - 2), 1)
    Image.fromarray(grid.repeat(size, 0).repeat(size, 1)).convert("RGB").save(path)


def cells(result):
    grid = np.asarray(getattr(result, "grid", result), bool)
    return grid.shape, hash(grid.tobytes())


def attempt(text):
    try:
        return ratmaze.parse(text)
    except ratmaze.MazeError as error:
        return error


def apart(write):
    """Write a file in another process, or the entrants would reuse its freed memory and seem to need none."""

    def prepare():
        process = multiprocessing.get_context("fork").Process(target=write)
        process.start()
        process.join()

    return prepare


def file_race(name, path, content, peer_name, peer, target):
    return Race(
        name,
        lambda: partial(ratmaze.load, path),
        {peer_name: lambda: partial(peer, path)},
        target,
        cells,
        prepare=apart(lambda: path.write_text(content(), "utf-8")),
    )


def races():
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        path, spaced = folder / "maze", folder / "spaced"

        apart(lambda: spaced.write_text(text(matrix(), between=" ")))()
        for form, megabytes, content in (
            ("spaced", 32, lambda: text(matrix(), between=" ")),
            ("packed", 16, lambda: text(matrix())),
            ("drawn", 16, lambda: drawn(matrix())),
            ("drawn in blocks and spaces", 26, lambda: drawn(matrix(), "█ ")),
            ("as a CSV from Windows", 32, lambda: "\ufeff" + text(matrix(), between=",").replace("\n", "\r\n")),
        ):
            name = f"A 4000x4000, {form} (a file of {megabytes} MB)"
            yield file_race(name, path, content, "numpy.loadtxt of the spaced one", lambda _: loadtxt(spaced), 1)

        for title, content, peer_name, peer, target in (
            ("A 4x4 matrix", lambda: text(matrix(4), between=" "), "numpy.loadtxt", loadtxt, None),
            ("A 100x100 matrix", lambda: text(matrix(100), between=" "), "numpy.loadtxt", loadtxt, None),
            (
                "A 1000x1000 from numpy.savetxt",
                lambda: text(matrix(1000), [f"{value:.18e}" for value in (0, 1)], " "),
                "numpy.loadtxt",
                partial(loadtxt, dtype=float),
                2,
            ),
            (
                "A 1000x1000 as a fully quoted CSV",
                lambda: text(matrix(1000), ['"0"', '"1"'], ","),
                "numpy.loadtxt",
                partial(loadtxt, delimiter=",", quotechar='"'),
                None,
            ),
            (
                "A 2000x2000 as nested lists",
                lambda: nested(matrix(2000)),
                "json and NumPy",
                lambda path: np.array(json.loads(path.read_text()), np.uint8),
                2,
            ),
            (
                "A 2000x2000 as a JSON record of lists",
                lambda: f'{{"maze": {nested(matrix(2000))}}}',
                "json and NumPy",
                lambda path: np.array(json.loads(path.read_text())["maze"], np.uint8),
                2,
            ),
            (
                "A 2000x2000 as a JSON record of strings",
                lambda: record(matrix(2000)),
                "json and a comprehension",
                lambda path: by_hand(json.loads(path.read_text())["maze"], "#"),
                2,
            ),
            (
                "A 1024x1024 Moving AI map",
                lambda: moving_ai(matrix(1024)),
                "a comprehension",
                lambda path: by_hand(path.read_text().splitlines()[4:], "@"),
                2,
            ),
        ):
            yield file_race(title, path, content, peer_name, peer, target)

        array, png = folder / "maze.npy", folder / "maze.png"
        yield Race(
            "A 4000x4000 .npy of int64",
            lambda: partial(ratmaze.load, array),
            {"numpy.load, then Maze": lambda: lambda: ratmaze.Maze(np.load(array))},
            answer=cells,
            prepare=apart(lambda: np.save(array, matrix().astype(np.int64))),
        )
        for side, size in (2001, 1), (201, 10):
            yield Race(
                f"A {side}x{side} as an RGB PNG, cells of {size}x{size} pixels",
                lambda: partial(ratmaze.load, png),
                {"Pillow, told the cell size": lambda size=size: partial(pillow, png, size)},
                answer=cells,
                prepare=apart(partial(picture, png, side, size)),
            )

    # In step with the text is a ratio of 0.1.
    for shape, content in {
        "a square matrix": lambda count: text(matrix(round(count**0.5)), between=" "),
        "one very long line": lambda count: "1 0 " * (count // 2),
        "very many short lines": lambda count: "1 0 1 1\n" * (count // 20),
        "rows in brackets on one line": lambda count: "[" + "[1,0,1,1]," * (count // 100) + "]",
        "deep brackets": lambda count: "[" * count + "1" + "]" * count,
        "thin walls": lambda count: "+--" * 300 + "+\n" + ("|  " * 300 + "|\n" + "+--" * 300 + "+\n") * (count // 2000),
    }.items():
        yield Race(
            f"Ten times the text: {shape}",
            lambda content=content: partial(attempt, content(10_000_000)),
            {"ratmaze on a tenth": lambda content=content: partial(attempt, content(1_000_000))},
            target=1 / 15,
            answer=type,
        )
