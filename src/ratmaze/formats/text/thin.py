"""Drawings whose walls are lines between the cells, as blocks: r by c rooms make 2r+1 by 2c+1.

    +--+--+     ┌─┬─┐      ___
    |  |  |     │ │ │     | | |
    +  +--+     ╵ └─┘     | |_|

Posts stand where a row that holds horizontal strokes meets a column that holds vertical ones.
"""

import unicodedata
from collections.abc import Collection
from itertools import pairwise, product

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
    if not any(map(is_stroke, symbols_in(lines.texts[:4]))):  # an outer wall is there, or just under a mark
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
    """The rows without double spacing, and in the usual strokes: "=" is a dash, and a typewriter has dots and I."""
    rows = [text.rstrip() for text in lines.texts]
    is_double_spaced = not any(map(all, pairwise(rows)))
    rows = [row for index, row in enumerate(rows) if row or (not is_double_spaced and _is_inside(lines, index))]
    if any("+=" in row for row in rows):
        return [row.replace("=", "-") for row in rows]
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
    ink = ~cells_without(rows, width, strokes)
    arms = {way: ~cells_without(rows, width, [s for s in strokes if way in _arms(s)]) for way in "RDLU"}
    # Only a straight stroke may lie between two posts.
    row_posts = _evenly(np.any(arms["R"] | arms["L"] | (arms["D"] != arms["U"]), axis=1))
    col_posts = _evenly(np.any(arms["D"] | arms["U"] | (arms["R"] != arms["L"]), axis=0))
    for down, across in _spacings(row_posts, col_posts, strokes):
        is_all_inside = not (ink[:, across[-1] + 2 :].any() or ink[:, : max(across[0] - 1, 0)].any())
        if is_all_inside and ("_" in strokes or not ink[: down[0]].any()):
            horizontal = _segments(ink[down], arms["R"][down], arms["L"][down], across)
            vertical = _segments(ink.T[across], arms["D"].T[across], arms["U"].T[across], down)
            if horizontal is not None and vertical is not None:
                walls = np.ones((2 * len(down) - 1, 2 * len(across) - 1), bool)
                walls[1::2, 1::2], walls[::2, 1::2], walls[1::2, ::2] = False, horizontal, vertical.T
                return walls, down, across
    return None


def _spacings(down: Posts, across: Posts, strokes: list[str]) -> list[tuple[Posts, Posts]]:
    """Where the posts may be, likeliest first. Unless all are drawn, a small maze has more than its walls show."""
    if min(len(down), len(across)) < 2:
        return []
    height, width = int(down[1] - down[0]), int(across[1] - across[0])
    least = 2 if "".join(strokes).isascii() else 1  # box strokes need no gap between posts
    heights, widths = [height], [width]
    if {*strokes}.isdisjoint(POSTS):
        widths += [6, 5, 4, 3, 2]
        heights = [2] if "_" in strokes else [2, height] if width <= 5 else [height, 2]  # rooms look about square
    return [
        (np.arange(down[0], down[-1] + 1, rows), np.arange(across[0], across[-1] + 1, cols))
        for rows, cols in product(heights, widths)
        if min(rows, cols) >= least and height % rows == width % cols == 0
    ]


def _is_inside(lines: Lines, index: int) -> bool:
    """Whether an empty line is a row of rooms with no bars, or of walls with no posts or dashes."""
    beside = lines.texts[index - 1 : index + 2 : 2]
    has_bars = ["|" in text or "│" in text or "║" in text for text in beside]
    has_dashes = any("-" in text or "_" in text or not text.isascii() for text in beside)
    return len(beside) == 2 and not (any(has_bars) and has_dashes)


def _arms(stroke: str) -> str:
    """The directions in which a stroke reaches. A box stroke's Unicode name tells."""
    if stroke.isascii():
        return {"-": "RL", "|": "DU", "_": ""}.get(stroke, "RDLU")
    words = {"RIGHT": "R", "DOWN": "D", "LEFT": "L", "UP": "U", "HORIZONTAL": "RL", "VERTICAL": "DU"}
    return "".join(words.get(word, "") for word in unicodedata.name(stroke).split())


def _evenly(present: Grid) -> Posts:
    """The widest even spacing that takes in every index at which `present` is true."""
    positions = np.flatnonzero(present)
    if len(positions) < 2:
        return positions
    return np.arange(positions[0], positions[-1] + 1, int(np.gcd.reduce(np.diff(positions))))


def _segments(ink: Grid, onward: Grid, back: Grid, posts: Posts) -> Grid | None:
    """Whether a wall joins each post to the next along these lines; None if a wall is only partly drawn."""
    pitch = posts[1] - posts[0]
    if pitch == 1:  # a wall's free end may be a whole stroke, which the next post does not answer
        return onward[:, posts[:-1]] & back[:, posts[1:]]
    between = ink[:, posts[0] : posts[-1]].reshape(len(ink), -1, pitch)[:, :, 1:]
    if pitch > 3 and not between[:, :, [0, -1]].any():  # as in "+ -- +"
        between = between[:, :, 1:-1]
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
    first, second, last = posts.item(0), posts.item(1), posts.item(-1)
    cell, within = divmod(min(max(position, first), last) - first, second - first)
    return 2 * cell + (within > 0)
