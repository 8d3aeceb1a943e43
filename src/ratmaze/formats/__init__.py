"""From the bytes of a file to a maze and its kind. The content decides, never the file's name."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratmaze.formats.source import End, Picture, Source
from ratmaze.maze import Maze

__all__ = ["Picture", "Source", "from_record", "load", "load_numbers", "parse", "read"]


def load(
    path: str | os.PathLike[str],
    *,
    wall: Any = None,
    start: End = None,
    goal: End = None,
    cell_size: float | None = None,
) -> Maze:
    with open(path, "rb") as file:
        return read(file.read(), wall=wall, start=start, goal=goal, cell_size=cell_size).maze


def parse(text: str, *, wall: Any = None, start: End = None, goal: End = None) -> Maze:
    return read(text.encode(), wall=wall, start=start, goal=goal).maze


def read(
    data: bytes, *, wall: Any = None, start: End = None, goal: End = None, cell_size: float | None = None
) -> Source:
    text = data.decode()
    if text.startswith("{"):
        import json

        return from_record(json.loads(text), wall=wall, start=start, goal=goal)
    return from_record(
        {"maze": [line for line in text.splitlines() if line.strip()]}, wall=wall, start=start, goal=goal
    )


def from_record(record: dict[str, Any], *, wall: Any = None, start: End = None, goal: End = None) -> Source:
    rows = ["".join(map(str, row)) for row in record["maze"]]
    digits = set("".join(rows)) <= set("01, ")
    cells = np.array([list(row.replace(" ", "").replace(",", "") if digits else row) for row in rows])
    ends = [
        given or record.get(name) or next((tuple(cell) for cell in np.argwhere(cells == mark).tolist()), None)
        for given, name, mark in ((start, "start", "S"), (goal, "goal", "G"))
    ]
    maze = Maze(cells, wall=wall or ("0" if digits else "#"), start=ends[0], goal=ends[1])
    moves = str(record.get("moves", "4" if any(ends) else "RD"))
    return Source(maze, "classic" if moves == "RD" else "marked", moves, digits)


def load_numbers(path: str | os.PathLike[str]) -> NDArray[np.float64]:
    return np.loadtxt(path, ndmin=2)
