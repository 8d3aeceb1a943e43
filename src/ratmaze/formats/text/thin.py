"""Drawings whose walls are lines between the cells, as blocks: r by c rooms make 2r+1 by 2c+1.

    +--+--+     ┌─┬─┐      ___      +--+--+--+
    |  |  |     │ │ │     | | |     |S >  |##|
    +  +--+     ╵ └─┘     | |_|     +--+^^+--+

Posts stand where a row that holds horizontal strokes meets a column that holds vertical ones. A drawing with every
post, as ratmaze and micromouse contests write it, cannot be a table or a margin. So it may have solid cells, one-way
sides and blank rows.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError
from ratmaze.formats.alphabets import MARKS, is_stroke
from ratmaze.formats.scan import cells_without, symbols_in
from ratmaze.formats.source import Grid
from ratmaze.formats.table import Table
from ratmaze.formats.text.lines import NUMBERS, Lines, is_writing
from ratmaze.formats.thin_walled import Codes, codes_of, room_of, thin_table
from ratmaze.limits import check_size
from ratmaze.rooms import from_blocks
from ratmaze.rules import ARROWS

POSTS = "+oO:"
FLOOR = " .*·" + ARROWS
MOST_SYMBOLS = 12  # in the rooms
Posts = NDArray[np.intp]  # the rows, or the columns, that hold posts
_POST_ROW = re.compile(r" *+([+o])([-v^ ]++)\1(?:[-v^ ]++\1)*+\s*+")
_AMONG_POSTS = {*MARKS, *map(str.lower, MARKS), *"#<>v^"}
# Each move out of a room, and the arrow on that side which forbids it.
_ONE_WAY = dict(zip("RDLU", "<^>v", strict=True))


def read_posts(lines: Lines, top: int) -> tuple[Table, Lines] | None:
    """The blocks of a drawing with every post that begins at `top`, and the lines round it; else None."""
    texts, bottom = lines.texts, top
    if not (first := _POST_ROW.fullmatch(texts[top])):
        return None
    while bottom + 2 < len(texts) and _POST_ROW.fullmatch(texts[bottom + 2]):
        bottom += 2
    outside = lines.only([index for index in (*range(top), *range(bottom + 1, len(texts))) if texts[index].strip()])
    if not all(map(_is_remark, outside.texts)):
        return None
    table = _with_posts(texts[top : bottom + 1], first[1], len(first[2]))
    return (table, outside) if table else None


def _is_remark(line: str) -> bool:
    is_arrow = line.strip() in ("|", "v", "V", "^", "↓", "↑")  # towards a gap
    return is_arrow or bool(NUMBERS.fullmatch(line)) or (is_writing(line) and not re.search(r"[|]|[-+]{2}", line))


def _with_posts(rows: list[str], post: str, width: int) -> Table | None:
    """`width` is a room's. A table differs by its "#", which does not fill a cell, and by its "*" with no way in."""
    symbols, strokes = symbols_in(rows), [post, "-", "|"]
    marks = [symbol for symbol in symbols if symbol not in (*strokes, " ", "*", *ARROWS)]
    if not _AMONG_POSTS.issuperset(marks) or (codes := _blocks(rows, strokes, marks, False)) is None:
        return None
    solid = np.count_nonzero(codes[1::2, 1::2] == ord("#"))
    is_filled = "#" not in marks or (width > 1 and sum(row.count("#") for row in rows) == width * solid)
    is_ruled = "*" in symbols and not any(map(np.any, from_blocks(codes == ord(" "))[1].values()))
    return thin_table(codes, _one_way(codes)) if is_filled and not is_ruled else None


def _one_way(codes: Codes) -> dict[str, Grid] | None:
    """False for each move that an arrow between two rooms forbids. The arrows are then wiped out."""
    inner = codes[1:-1, 1:-1]
    if not (is_arrow := np.isin(inner, [*map(ord, _ONE_WAY.values())])).any():
        return None
    allowed = {move: from_blocks(np.pad(inner, 1) != ord(arrow))[1][move] for move, arrow in _ONE_WAY.items()}
    is_arrow[::2, ::2] = False  # in a room, it is some other symbol
    inner[is_arrow] = ord(" ")
    return None if all(map(np.all, allowed.values())) else allowed


def read_thin(lines: Lines, declared: Collection[str]) -> Table | None:
    """The blocks of any drawing with thin walls; None if the lines are something else. `declared` are marks too."""
    if not any(map(is_stroke, symbols_in(lines.texts[:4]))):  # an outer wall is there, or just under a mark
        return None
    rows = _in_usual_strokes(_single_spaced(lines))
    strokes, marks, singles = _strokes_and_marks(rows)
    is_drawn = not {*strokes} <= {*"-_", *POSTS} or {"+", "-"} <= {*strokes}
    if not is_drawn or len(marks) > MOST_SYMBOLS or "#" in {*marks} - singles:
        return None
    if "_" in strokes:  # an underscore is the wall below its cell: give it a line of its own
        below = dict.fromkeys(map(ord, [*marks, *FLOOR]), " ") | {ord("_"): "-"}
        rows = [line for row in rows for line in (row.replace("_", " "), row.translate(below))]
        strokes.append("-")
    may_be_ends = {*marks} <= {*singles, *MARKS, *map(str.lower, MARKS), *declared}
    codes = _blocks(rows, strokes, marks, may_be_ends)
    # One room that is full of other symbols is a frame round cells.
    return thin_table(codes) if codes is not None and (may_be_ends or codes.size > 9) else None


def _strokes_and_marks(rows: list[str]) -> tuple[list[str], list[str], set[str]]:
    """The third result is the symbols that occur once. Such an "o" or "*" is a mark, and no post or floor."""
    symbols, text = symbols_in(rows), "".join(rows)
    singles = {symbol for symbol in symbols if symbol not in " +" + ARROWS and text.count(symbol) == 1}
    strokes = [symbol for symbol in symbols if is_stroke(symbol) or symbol in {*POSTS} - singles]
    return strokes, [symbol for symbol in symbols if symbol not in {*strokes, *{*FLOOR} - singles}], singles


def _single_spaced(lines: Lines) -> list[str]:
    rows = [text.rstrip() for text in lines.texts]
    is_double_spaced = not any(map(all, pairwise(rows)))
    return [row for index, row in enumerate(rows) if row or (not is_double_spaced and _is_inside(lines, index))]


def _is_inside(lines: Lines, index: int) -> bool:
    """Whether an empty line is a row of rooms with no bars, or of walls with no posts or dashes."""
    beside = "".join(both := lines.texts[index - 1 : index + 2 : 2])
    return len(both) == 2 and not (re.search("[|│║]", beside) and re.search(r"[-_]|[^\0-~]", beside))


def _in_usual_strokes(rows: list[str]) -> list[str]:
    """A "=" is a dash, and a typewriter has dots for posts and I for a bar."""
    if any("+=" in row for row in rows):
        return [row.replace("=", "-") for row in rows]
    if any(":-" in row or "-:" in row for row in rows):
        return [row.replace("I", "|").replace(".", ":" if "-" in row else ".") for row in rows]
    return rows


def _blocks(rows: list[str], strokes: list[str], marks: list[str], may_be_ends: bool) -> Codes | None:
    """Each mark goes in the block that it was drawn in or beside. None if two share one, or an item is on a wall."""
    check_size(len(rows) // 2, (width := max(map(len, rows))) // 4)
    if not (lattice := next(_lattices(rows, strokes), None)):
        return None
    walls, row_posts, col_posts = lattice
    codes = codes_of(walls)
    for mark in marks:
        down, across = np.divmod(np.flatnonzero(~cells_without(rows, width, [mark])), width)
        blocks = _block(down, row_posts), _block(across, col_posts)
        if may_be_ends and walls[blocks].any():
            room = room_of(np.transpose(blocks)[walls[blocks]][0].tolist())
            raise MazeError(f"the mark {mark!r} is on or behind a wall of the room {room}: draw it in a room or a gap")
        if np.any(codes[blocks] != ord(" ")):
            return None
        codes[blocks] = ord(mark)
    return codes


def _block(positions: Posts, posts: Posts) -> Posts:
    cell, within = np.divmod(positions.clip(posts[0], posts[-1]) - posts[0], posts[1] - posts[0])
    return 2 * cell + (within > 0)


def _lattices(rows: list[str], strokes: list[str]) -> Iterator[tuple[Grid, Posts, Posts]]:
    """The blocks that are wall, and the rows and columns of the posts, for each spacing that fits."""
    width = max(map(len, rows))
    ink = ~cells_without(rows, width, strokes)
    right, down, left, up = (~cells_without(rows, width, [s for s in strokes if way in _arms(s)]) for way in "RDLU")
    # Only a straight stroke may lie between two posts.
    row_posts, col_posts = np.any(right | left | (down != up), axis=1), np.any(down | up | (right != left), axis=0)
    # The few walls of a small drawing may leave a line of posts unused.
    if min(ink.shape) < 5 and any(len(_arms(stroke)) == 3 for stroke in strokes):
        row_posts |= _stops_short(down, up, left & right)
        col_posts |= _stops_short(right.T, left.T, (up & down).T)
    for level, upright in _spacings(_evenly(row_posts), _evenly(col_posts), strokes):
        is_outside = ink[:, upright[-1] + 2 :].any() or ink[:, : max(upright[0] - 1, 0)].any()
        horizontal = _segments(ink[level], right[level], left[level], upright)
        vertical = _segments(ink.T[upright], down.T[upright], up.T[upright], level)
        if not (horizontal is None or vertical is None or is_outside or ("_" not in strokes and ink[: level[0]].any())):
            walls = np.ones((2 * len(level) - 1, 2 * len(upright) - 1), bool)
            walls[1::2, 1::2], walls[::2, 1::2], walls[1::2, ::2] = False, horizontal, vertical.T
            yield walls, level, upright


def _stops_short(down: Grid, up: Grid, level: Grid) -> Grid:
    """The rows in which an upright wall ends at a level one that has no arm to meet it. Those hold posts."""
    ends = np.zeros_like(down)
    ends[:-1] = down[:-1] & level[1:] & ~up[1:]
    ends[1:] |= up[1:] & level[:-1] & ~down[:-1]
    return np.any(ends, axis=1)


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
    between = [ink[:, posts[0] + step : posts[-1] : pitch] for step in range(1, pitch)]
    if pitch > 3 and not (between[0].any() or between[-1].any()):  # as in "+ -- +"
        between = between[1:-1]
    return between[0] if all(np.array_equal(between[0], other) for other in between[1:]) else None
