"""Drawings whose walls are lines between the cells, as blocks: r by c rooms make 2r+1 by 2c+1.

    +--+--+     ┌─┬─┐      ___
    |  |  |     │ │ │     | | |
    +  +--+     ╵ └─┘     | |_|

Posts stand where a row that holds horizontal strokes meets a column that holds vertical ones.
"""

import unicodedata
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError
from ratmaze.formats.alphabets import MARKS, is_stroke
from ratmaze.formats.scan import cells_without, symbols_in
from ratmaze.formats.source import Grid
from ratmaze.formats.table import Table
from ratmaze.formats.text.lines import Lines
from ratmaze.formats.thin_walled import room_of
from ratmaze.limits import check_size
from ratmaze.rules import ARROWS

POSTS = "+oO:"
FLOOR = " .*·" + ARROWS
Posts = NDArray[np.intp]  # the rows, or the columns, that hold posts


def read_thin(lines: Lines, declared: Collection[str]) -> Table | None:
    """The blocks of a thin-wall drawing; None if the lines are something else. `declared` are the user's marks."""
    if not any(map(is_stroke, symbols_in(lines.texts))):
        return None
    rows = _plainly_drawn(lines)
    strokes, marks = _strokes_and_marks(rows, declared)
    if not strokes:
        return None
    check_size(len(rows), max(map(len, rows)))
    if "_" in strokes:  # an underscore is the wall below its cell: give it a line of its own
        below = dict.fromkeys(map(ord, [*marks, *FLOOR]), " ") | {ord("_"): "-"}
        rows = [line for row in rows for line in (row.replace("_", " "), row.translate(below))]
        strokes.append("-")
    lattice = _lattice(rows, strokes)
    blocks = lattice and _marked(rows, marks, *lattice)
    return Table(blocks, len(blocks[0]), symbols_in(blocks), {}, thin=True) if blocks else None


def _plainly_drawn(lines: Lines) -> list[str]:
    """The rows without double spacing, and with the dots and I of the typewriter style as posts and bars."""
    rows = [text.rstrip() for index, text in enumerate(lines.texts) if text.strip() or _is_inside(lines, index)]
    if not any(":-" in row or "-:" in row for row in rows):
        return rows
    return [row.replace("I", "|").replace(".", ":" if "-" in row else ".") for row in rows]


def _strokes_and_marks(rows: list[str], declared: Collection[str]) -> tuple[list[str], list[str]]:
    """No strokes, if the symbols are not those of thin walls. Any symbol that occurs once may be a mark."""
    symbols = [symbol for symbol in symbols_in(rows) if symbol not in " " + ARROWS]
    text = "".join(rows)
    singles = [symbol for symbol in symbols if not is_stroke(symbol) and symbol != "+" and text.count(symbol) == 1]
    strokes = [symbol for symbol in symbols if is_stroke(symbol) or (symbol in POSTS and symbol not in singles)]
    others = [*{*symbols}.difference(strokes, singles, FLOOR)]
    is_drawn = not {*strokes} <= {*"-_", *POSTS} or {"+", "-"} <= {*strokes}
    are_marks = len(singles + others) <= 4 and all(mark.upper() in MARKS or mark in declared for mark in others)
    return strokes * (is_drawn and are_marks), singles + sorted(others)


def _lattice(rows: list[str], strokes: list[str]) -> tuple[Grid, Posts, Posts] | None:
    """The blocks that are wall, and the rows and columns of the posts."""
    width = max(map(len, rows))

    def having(*directions: str) -> Grid:
        return ~cells_without(rows, width, [s for s in strokes if any(arm in _arms(s) for arm in directions)])

    ink = ~cells_without(rows, width, strokes)
    row_posts = _evenly(np.any(having("LEFT", "RIGHT", "HORIZONTAL"), axis=1))
    col_posts = _evenly(np.any(having("UP", "DOWN", "VERTICAL"), axis=0))
    if min(len(row_posts), len(col_posts)) < 2:
        return None
    is_spaced = max(strokes) > "~" or min(np.diff(row_posts)[0], np.diff(col_posts)[0]) > 1  # box strokes need no gap
    ways = [(row_posts, col_posts)] * bool(is_spaced)
    if "_" in strokes:  # with no posts drawn, a small maze may not show its spacing
        ways.append((np.arange(row_posts[0], row_posts[-1] + 1, 2), np.arange(col_posts[0], col_posts[-1] + 1, 2)))
    for down, across in ways:
        # A stroke beyond the last post would be lost.
        if min(len(down), len(across)) > 1 and not (
            ink[:, across[-1] + 2 :].any() or ink[:, : max(across[0] - 1, 0)].any()
        ):
            walls = _walls(ink, having("RIGHT", "HORIZONTAL"), having("DOWN", "VERTICAL"), down, across)
            if walls is not None and not (ink[: down[0]].any() and "_" not in strokes):
                return walls, down, across
    return None


def _is_inside(lines: Lines, index: int) -> bool:
    """Whether an empty line is a row of cells with a gap at each side, and not double spacing."""
    near = lines.texts[max(index - 2, 0) : index + 3]
    return (
        0 < index < len(lines.texts) - 1
        and sum(not text.strip() for text in near) == 1
        and all("|" not in text and "│" not in text for text in (lines.texts[index - 1], lines.texts[index + 1]))
    )


def _arms(stroke: str) -> list[str]:
    """The directions in which a stroke reaches, in the words of its Unicode name."""
    if stroke in "-|" + POSTS:
        return {"-": ["HORIZONTAL"], "|": ["VERTICAL"]}.get(stroke, ["HORIZONTAL", "VERTICAL"])
    return unicodedata.name(stroke).split()


def _evenly(present: Grid) -> Posts:
    """The widest even spacing that takes in every index at which `present` is true."""
    positions = np.flatnonzero(present)
    if len(positions) < 2:
        return positions
    return np.arange(positions[0], positions[-1] + 1, int(np.gcd.reduce(np.diff(positions))))


def _walls(ink: Grid, rightward: Grid, downward: Grid, row_posts: Posts, col_posts: Posts) -> Grid | None:
    """The blocks that are wall, if the strokes fit these posts."""
    across = _segments(ink[row_posts], rightward[row_posts], col_posts)
    down = _segments(ink[:, col_posts].T, downward[:, col_posts].T, row_posts)
    if across is None or down is None:
        return None
    walls = np.ones((2 * len(row_posts) - 1, 2 * len(col_posts) - 1), bool)
    walls[1::2, 1::2], walls[::2, 1::2], walls[1::2, ::2] = False, across, down.T
    return walls


def _segments(ink: Grid, onward: Grid, posts: Posts) -> Grid | None:
    """Whether a wall joins each post to the next along these lines; None if a wall is only partly drawn."""
    pitch = posts[1] - posts[0]
    if pitch == 1:
        return onward[:, posts[:-1]]
    between = ink[:, posts[0] : posts[-1]].reshape(len(ink), -1, pitch)[:, :, 1:]
    walls: Grid = np.all(between, axis=2)
    return walls if np.array_equal(walls, between.any(axis=2)) else None


def _marked(rows: list[str], marks: list[str], walls: Grid, row_posts: Posts, col_posts: Posts) -> list[str] | None:
    """The blocks as text, with each mark in the block that it was drawn in or beside. None if two share one."""
    blocks = [line.tobytes().decode() for line in np.where(walls, np.uint8(ord("#")), np.uint8(ord(" ")))]
    for mark in marks:
        for down, across in np.argwhere(~cells_without(rows, max(map(len, rows)), [mark])).tolist():
            row, col = _block(down, row_posts), _block(across, col_posts)
            if blocks[row][col] == "#":
                raise MazeError(
                    f"the mark {mark!r} is on or behind a wall of the room {room_of((row, col))}: "
                    "draw it in a room or a gap"
                )
            if blocks[row][col] not in (" ", mark):
                return None
            blocks[row] = blocks[row][:col] + mark + blocks[row][col + 1 :]
    return blocks


def _block(position: int, posts: Posts) -> int:
    cell, within = divmod(int(np.clip(position, posts[0], posts[-1]) - posts[0]), int(posts[1] - posts[0]))
    return 2 * cell + (within > 0)
