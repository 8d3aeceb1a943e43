"""A maze as the text, record or PNG note that loads back as the same maze. Every later release must read these."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError, quote
from ratmaze.formats import ends
from ratmaze.formats.alphabets import SURE_GOALS, are_few_goals, is_plainly_ringed, known_alphabet
from ratmaze.formats.legend import is_inside_out
from ratmaze.formats.record import read_record
from ratmaze.formats.source import NOTE_KEY, Grid, Options, Source
from ratmaze.formats.stated import own_ends
from ratmaze.formats.text import lines_of, read_lines
from ratmaze.maze import Maze

_DRAWN, _BITS = bytes.maketrans(b"\0\1", b"#."), bytes.maketrans(b"\0\1", b"01")


def matrix_text(grid: NDArray[Any]) -> str:
    """Rows such as "1 0 0 0", with no final newline."""
    text = np.full((grid.shape[0], 2 * grid.shape[1]), ord(" "), np.uint8)
    text[:, ::2] = (grid != 0).view(np.uint8) + ord("0")
    text[:, -1] = ord("\n")
    return str(text.ravel()[:-1].data, "ascii")


def maze_matrix(source: Source) -> str:
    """A maze's matrix. Where that alone would not bring back its ends, a comment follows, which numpy.loadtxt skips."""
    maze, grid = source.maze, source.maze.grid
    if maze.exits:
        raise MazeError("a matrix cannot hold walls between cells: write a drawing, JSON or a PNG")
    has_own_ends = len(maze.goals) == 1 and own_ends(grid) == {"start": maze.start, "goal": maze.goal}
    if has_own_ends and not (is_plainly_ringed(grid) or is_inside_out(grid)):
        return matrix_text(grid)
    return f"{matrix_text(grid)}\n# {_caption(source)}, wall 0"


def maze_text(source: Source, *, symbols: str | None = None, size_line: bool = False) -> str:
    """A drawing, with no final newline. `symbols` are the wall, the floor, the start and the goal.

    A classic maze gets no marks, so that it stays classic. Where marks or their absence would not bring back the
    same ends, a last line states them. A maze with exits is drawn with thin walls.
    """
    from ratmaze.render.thin_text import can_mark, thin_text

    maze, grid = source.maze, source.maze.grid
    size = f"{grid.shape[0]} {grid.shape[1]}\n" if size_line else ""
    if maze.exits and symbols is None:
        return size + thin_text(grid, maze.exits, maze.start, maze.goals, moves=source.moves)
    symbols = "#.SG" if symbols is None else symbols
    is_classic = source.kind == "classic" and ends.stated_kind(maze, "RD") == "classic"
    marked = not is_classic and can_mark(grid, maze.start, maze.goals)
    drawing = _drawing(maze, symbols, marked)
    if is_classic:
        plain = not ends.is_mostly_walled(grid)
    else:
        plain = marked and (len(maze.goals) == 1 or (symbols[3] in SURE_GOALS and _read_as_goals(maze)))
    below = "" if plain else f"\n{_caption(source)}"
    if symbols[1] == " ":
        lines = lines_of(size + drawing.translate(str.maketrans(symbols, "# SG")) + below)
        if _loaded_back(read_lines, lines, maze) is None:
            raise MazeError("with spaces as its floor, this maze could not be told from its margin: use another symbol")
    return size + drawing + below


def check_symbols(symbols: str) -> None:
    if len(symbols) != 4 or len({*symbols}) != 4 or not symbols.isprintable():
        raise MazeError(f"symbols must be four different characters, wall, floor, start and goal, not {quote(symbols)}")


def _drawing(maze: Maze, symbols: str, marked: bool) -> str:
    """A line for each row, with the ends `marked` or not."""
    if maze.exits:
        raise MazeError("symbols are for a drawing of blocks, and this maze has walls between its cells")
    check_symbols(symbols)
    wall, floor, start, goal = map(ord, symbols)
    cell = np.dtype("u1" if symbols.isascii() else "<u4")
    text = np.full((maze.shape[0], maze.shape[1] + 1), ord("\n"), cell)
    text[:, :-1] = np.where(maze.grid, cell.type(floor), cell.type(wall))
    if marked:
        text[maze.start], text[tuple(zip(*maze.goals, strict=True))] = start, goal
    return str(text.ravel()[:-1].data, "ascii" if symbols.isascii() else "utf-32-le")


def _read_as_goals(maze: Maze) -> bool:
    """Whether a mark on each goal would bring back the same goals, with the same one first."""
    return are_few_goals(len(maze.goals), maze.grid) and [*maze.goals] == sorted(maze.goals)


def _loaded_back(read: Callable[[Any, Options], Source], written: Any, maze: Maze) -> Maze | None:
    """What is read from what was written, if it is the same maze."""
    try:
        again = read(written, Options()).maze
    except MazeError:
        return None
    is_same = np.array_equal(again.grid, maze.grid) and (again.start, again.goals) == (maze.start, maze.goals)
    return again if is_same else None


def _caption(source: Source) -> str:
    from ratmaze.render.thin_text import caption

    return caption(source.maze.start, source.maze.goals, source.moves)


def maze_record(source: Source, *, symbols: str | None = None) -> dict[str, Any]:
    """The fields of a JSON record. It has `goals`, `exits` and `frame` only if the maze needs them.

    With `symbols`, as for `maze_text`, the rows are in those, and `wall` tells a reader which of them is the wall.

    >>> maze_record(Source(Maze([[1, 0], [1, 1]]), "classic", "RD"), symbols="@-AB")
    {'maze': ['A@', '-B'], 'start': [0, 0], 'goal': [1, 1], 'moves': 'RD', 'wall': '@'}
    """
    maze, goals = source.maze, source.maze.goals
    record: dict[str, Any] = {
        "maze": _rows(maze.grid, _DRAWN),
        "start": [*maze.start],
        "goal": [*goals[0]],
        "moves": source.moves,
    }
    if len(goals) > 1:
        record["goals"] = [*map(list, goals)]
    if exits := maze.exits:
        record["exits"] = {move: _rows(mask, _BITS) for move, mask in exits.items()}
    if frame := maze.frame:
        record["frame"] = {"resolution": frame.resolution, "origin": [*frame.origin]}
    if symbols is None:
        return record
    # Reading each record back is most of a batch's time. Usual symbols need it only if there is no wall.
    is_sure = _are_usual(symbols) and "#" in "".join(record["maze"])
    for rows in _spellings(maze, symbols):
        respelt = record | {"maze": rows, "wall": symbols[0]}
        if is_sure or ((again := _loaded_back(read_record, respelt, maze)) and not again.notes):
            return respelt
    raise MazeError(f"in the symbols {quote(symbols)} this maze would not load back as it is: use others")


@cache
def _are_usual(symbols: str) -> bool:
    return " " not in symbols and known_alphabet(symbols) == (symbols[:1], symbols[2:])


def _spellings(maze: Maze, symbols: str) -> Iterator[list[str] | list[list[str]]]:
    """A record's rows in these symbols, the best first."""
    from ratmaze.render.thin_text import can_mark

    rows = _drawing(maze, symbols, can_mark(maze.grid, maze.start, maze.goals)).split("\n")
    yield rows
    yield [[*row] for row in rows]  # in text, a space or a comma may be taken for what parts two cells
    yield _drawing(maze, symbols, marked=False).split("\n")  # in a maze with no wall, a mark may be taken for one


def _rows(mask: Grid, symbols: bytes) -> list[str]:
    cells, width = mask.tobytes().translate(symbols).decode(), mask.shape[1]
    return [cells[first : first + width] for first in range(0, len(cells), width)]


def png_note(source: Source, row_edges: Sequence[int], col_edges: Sequence[int]) -> tuple[str, str]:
    """The key and text of a chunk that says which maze a picture shows, whatever is painted over its cells.

    In a maze of rooms, the line for a wall must cover the pixel at the edge between them: edits are looked for there.
    """
    import base64
    import json
    import zlib

    def packed(mask: Grid) -> str:
        return base64.b64encode(zlib.compress(np.packbits(mask).tobytes(), 1)).decode()

    maze = source.maze
    note = {
        "start": maze.start,
        "goal": maze.goal,
        "moves": source.moves,
        "row_edges": np.asarray(row_edges).tolist(),
        "col_edges": np.asarray(col_edges).tolist(),
        "open": packed(maze.grid),
    }
    if len(maze.goals) > 1:
        note["goals"] = maze.goals
    if maze.exits:
        note["exits"] = {move: packed(mask) for move, mask in maze.exits.items()}
    return NOTE_KEY, json.dumps(note, separators=(",", ":"))
