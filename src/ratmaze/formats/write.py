"""A maze as the text, record or PNG note that loads back as the same maze."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratmaze.formats.source import NOTE_KEY, Source


def matrix_text(grid: NDArray[Any]) -> str:
    """Rows such as "1 0 0 0", with no final newline."""
    text = np.full((grid.shape[0], 2 * grid.shape[1]), ord(" "), np.uint8)
    text[:, ::2] = (grid != 0).view(np.uint8) + ord("0")
    text[:, -1] = ord("\n")
    return str(text.ravel()[:-1].data, "ascii")


def maze_text(source: Source, *, symbols: str | None = None, size_line: bool = False) -> str:
    wall, floor, start, goal = symbols or "#.SG"
    maze = source.maze
    cells = np.where(maze.grid, floor, wall)
    if source.kind != "classic":
        cells[maze.start], cells[maze.goal] = start, goal
    return "\n".join(["{} {}".format(*maze.shape)] * size_line + ["".join(row) for row in cells])


def maze_record(source: Source) -> dict[str, Any]:
    maze = source.maze
    rows = ["".join(row) for row in np.where(maze.grid, ".", "#")]
    return {"maze": rows, "start": list(maze.start), "goal": list(maze.goal), "moves": source.moves}


def png_note(source: Source, row_edges: Sequence[int], col_edges: Sequence[int]) -> tuple[str, str]:
    import json

    edges = {"row_edges": np.asarray(row_edges).tolist(), "col_edges": np.asarray(col_edges).tolist()}
    return NOTE_KEY, json.dumps(maze_record(source) | edges)
