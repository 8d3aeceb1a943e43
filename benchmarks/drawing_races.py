"""Drawing: against the least that a script could do for a picture of the same size."""

import io
import json
import sys
import tempfile
import threading
from functools import cache, partial
from http.client import HTTPConnection
from pathlib import Path

import numpy as np

import ratmaze
from benchmarks.harness import DATA, RATMAZE, Race, command
from ratmaze import live
from ratmaze.formats import Source
from ratmaze.formats.write import maze_record

RESAVE = "import sys; from PIL import Image; Image.open(sys.argv[1]).convert('RGB').save(sys.argv[2])"


@cache
def solved(side):
    maze = ratmaze.generate(side, side, seed=1)
    return maze, maze.routes(4).shortest()


@cache
def solved_rooms(side):
    return ratmaze.generate(side, side, rooms=True, seed=1).routes(4).shortest()


def pillow_picture(side):
    """Walls, floor and route as an RGB array, scaled and saved: what a user writes by hand."""
    from PIL import Image

    maze, route = solved(side)
    size = Image.open(io.BytesIO(route._repr_png_())).size

    def work():
        pixels = np.where(maze.grid[..., None], np.uint8([255, 255, 255]), np.uint8([80, 80, 80]))
        pixels[tuple(np.asarray(route).T)] = (0, 84, 214)
        file = io.BytesIO()
        Image.fromarray(pixels).resize(size, Image.Resampling.NEAREST).save(file, "PNG")
        return file.getvalue()

    return work


def joined_text(side):
    maze, route = solved(side)
    arrows = dict(zip("RDLU", "→↓←↑", strict=True))

    def work():
        rows = [["." if cell else "#" for cell in row] for row in maze.grid.tolist()]
        for (row, col), move in zip(route.cells, route.directions, strict=False):
            rows[row][col] = arrows[move]
        rows[maze.start[0]][maze.start[1]], rows[maze.goal[0]][maze.goal[1]] = "S", "G"
        return "\n".join(map("".join, rows))

    return work


def live_edit(maze, moves, **rules):
    """What the live page asks after an edit, with the heat map on, and without the browser's time to draw it."""
    server = live.server(maze, moves)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    request = json.dumps({"record": maze_record(Source(maze, "marked", moves)) | rules, "quick": True})

    def work():
        for question in "searches", "count", "heat":
            connection = HTTPConnection(server.host)
            connection.request("POST", server.root + question, request)
            reply = json.load(connection.getresponse())
            assert "error" not in reply, reply
        assert reply["shares"]

    return work


def live_races():
    field = ratmaze.Maze(np.ones((10, 10)))
    scatter = ratmaze.generate(10, 10, algorithm="scatter", seed=1)
    for kind, maze, moves, rules in [
        ("open", field, "RD", {}),
        ("open", field, "4", {}),
        ("open, at most 30 moves", field, "4", {"max_moves": 30}),
        ("open, at most 12 moves", field, "8", {"max_moves": 12}),
        ("scattered walls", scatter, "RD", {}),
        ("scattered walls, all routes", scatter, "4", {"all_routes": True}),
        ("scattered walls", scatter, "8", {}),
        ("corridors", ratmaze.generate(10, 10, loops=0.1, seed=1), "4", {}),
        ("rooms", ratmaze.generate(10, 10, loops=0.1, rooms=True, seed=1), "4", {}),
    ]:
        yield Race(f"An edit in `ratmaze play`, 10x10, moves {moves}, {kind}", partial(live_edit, maze, moves, **rules))


def races():
    yield from live_races()
    with tempfile.TemporaryDirectory() as folder:
        picture, out = DATA / "pictures" / "perfect2k.png", Path(folder) / "out.png"
        if picture.exists():
            yield Race(
                "`ratmaze solve perfect2k.png -o out.png`, whole process",
                lambda: command(RATMAZE, "solve", picture, "-o", out),
                {
                    "Pillow, opening it and saving it as RGB": lambda: command(
                        sys.executable, "-c", RESAVE, picture, out
                    )
                },
                target=1 / 1.5,
                answer=None,
            )
        yield Race(
            "A solved 2001x2001 as a PNG",
            lambda: solved(2001)[1]._repr_png_,
            {"NumPy and Pillow by hand": lambda: pillow_picture(2001)},
            target=2,
            answer=None,
        )
        yield Race(
            "A solved 2001x2001 as text",
            lambda: solved(2001)[1].__str__,
            {"a join by hand": lambda: joined_text(2001)},
            target=2,
        )
        for name in "rooms.png", "rooms.svg", "rooms.txt":
            yield Race(
                f"A solved 1000x1000 of rooms, saved as `{name}`",
                lambda name=name: partial(solved_rooms(1000).save, Path(folder, name)),
            )
        room = Path(folder) / "room.txt"  # its goal is walled in, so backtracking runs until it is cut
        room.write_text(("1" * 30 + "\n") * 28 + "1" * 29 + "0\n" + "1" * 28 + "01\n")
        for output in "-o lesson.html", "-o lesson.gif", "--tree -o tree.png":
            line = f"cd '{folder}'; '{RATMAZE}' watch '{room}' --moves 4 {output}; test $? = 3 || exit 2"
            yield Race(f"`ratmaze watch {output}`, 100,000 steps", lambda line=line: command(line, shell=True))
