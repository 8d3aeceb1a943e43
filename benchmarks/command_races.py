"""What the command adds: each whole process against a script that asks the library the same."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.harness import RATMAZE, Race, command

LOADED = "import sys, itertools, ratmaze; maze = ratmaze.load(sys.argv[1]); routes = maze.routes(4)\n"
# The maze's file type, the command, and the script.
JOBS = [
    ("txt", "solve", "print(routes.shortest())"),
    ("png", "solve --format directions", "print(routes.shortest().directions)"),
    ("json", "solve --format directions --first", "print(routes.first().directions)"),
    ("txt", "list --format directions --limit 10", "for r in itertools.islice(routes, 10): print(r.directions)"),
    ("txt", "count", "print(routes.count())"),
    ("txt", "sample --format directions -n 10 --seed 1", "for r in routes.sample(10, 1): print(r.directions)"),
    ("txt", "check --answer none --format json", None),
    ("txt", "heat", None),
    ("png", "show", "print(maze)"),
]


def races():
    with tempfile.TemporaryDirectory() as folder:
        for side in (21, 4001):
            for kind, line, script in JOBS:
                path = Path(folder, f"{side}.{kind}")
                name, *options = line.split()
                # Where the library has no such text, the script only works out the answer.
                asked = script or {"check": "routes.check('none')", "heat": "routes.heat()"}[name]
                yield Race(
                    f"`{line}`, {side}x{side} .{kind}",
                    partial(command, RATMAZE, name, path, *options),
                    {"a script": partial(command, sys.executable, "-c", LOADED + asked, path)},
                    answer=hash if script else None,
                    prepare=command(RATMAZE, "generate", f"{side}x{side}", "--seed", 1, "-o", path),
                )
