"""Thin-wall drawings with every post drawn, as ratmaze and micromouse contests write them.

    +--+--+--+     o---o---o
    |S >     |     | G   G |
    +--+^^+  +     o   o---o
    |##|   G |     | S     |
    +--+--+--+     o---o---o

The form is rigid, so each character's meaning follows from its position. That allows solid cells, one-way sides and
blank rows, which `thin.py` could not tell from a table or a margin. Anything that does not fit is left to it.
"""

import re

import numpy as np
from numpy.typing import NDArray

from ratmaze.formats.alphabets import MARKS
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.table import Table
from ratmaze.formats.text.lines import NUMBERS, Lines, is_writing
from ratmaze.limits import check_size
from ratmaze.rules import ARROWS

_POST_ROW = re.compile(r"( *+)([+o])([-v^ ]++)\2(?:[-v^ ]++\2)*+\s*+")
_IN_ROOMS = " " + "".join(MARKS) + "".join(MARKS).lower() + ARROWS
Codes = NDArray[np.uint32]  # a character's code each


def read_posts(lines: Lines, top: int) -> tuple[Table, Lines] | None:
    """The blocks of such a drawing that begins at `top`, and the lines round it. None if the text is anything else."""
    texts, bottom = lines.texts, top
    if not (first := _POST_ROW.fullmatch(texts[top])):
        return None
    while bottom + 2 < len(texts) and _POST_ROW.fullmatch(texts[bottom + 2]):
        bottom += 2
    outside = [index for index in (*range(top), *range(bottom + 1, len(texts))) if texts[index].strip()]
    if bottom == top or not all(_is_remark(texts[index]) for index in outside):
        return None
    table = _table(texts[top : bottom + 1], indent=len(first[1]), pitch=len(first[3]) + 1)
    return (table, lines.only(outside)) if table else None


def _is_remark(line: str) -> bool:
    is_arrow = line.strip() in ("|", "v", "V", "^", "↓", "↑")  # towards a gap
    return is_arrow or bool(NUMBERS.fullmatch(line)) or (is_writing(line) and not re.search(r"[|]|[-+]{2}", line))


def _table(rows: list[str], indent: int, pitch: int) -> Table | None:
    width = len(rows[0].rstrip()) - indent
    if width % pitch != 1 or any(row[:indent].strip() or row[indent + width :].strip() for row in rows):
        return None
    check_size(len(rows) // 2, width // pitch)
    text = "".join(row[indent : indent + width].ljust(width) for row in rows)
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").reshape(len(rows), width)
    between = np.array([codes[:, step::pitch] for step in range(1, pitch)])  # the characters from post to post
    blocks = np.empty((len(rows), 2 * (width // pitch) + 1), "<u4")
    blocks[:, ::2], blocks[:, 1::2] = codes[:, ::pitch], between.max(axis=0)
    posts, across, down, rooms = blocks[::2, ::2], blocks[1::2, ::2], blocks[::2, 1::2], blocks[1::2, 1::2]
    is_ruled = not (np.any(across == ord(" ")) or np.any(down == ord(" ")))  # as a table is, whose "*" may be a wall
    in_rooms = _IN_ROOMS + "#" * (pitch > 2) + "*" * (not is_ruled)
    if (
        not np.all((between == blocks[:, 1::2]) | (between == ord(" ")))  # a side or a room has one symbol
        or np.any(_holds(blocks[:, 1::2], "-#") & (between.min(axis=0) == ord(" ")))  # which a wall fills
        or not (np.all(posts == posts[0, 0]) and _holds(across, "|<> ").all() and _holds(down, "-v^ ").all())
        or not (_holds(across[:, [0, -1]], "| ").all() and _holds(down[[0, -1]], "- ").all())
        or not _holds(rooms, in_rooms).all()
        or not ("-" in text or "|" in text)
    ):
        return None
    one_way = None
    if _holds(across, "<>").any() or _holds(down, "v^").any():
        against = across[:, 1:] != ord("<"), down[1:] != ord("^"), across[:, :-1] != ord(">"), down[:-1] != ord("v")
        one_way = dict(zip("RDLU", against, strict=True))
    for sides in across, down:
        sides[:] = np.where(_holds(sides, "|-"), ord("#"), ord(" "))
    posts[:] = ord("#")
    rooms[rooms == ord("*")] = ord(" ")  # a route, where arrows cannot be printed
    drawn = [str(row.data, "utf-32-le") for row in blocks]
    return Table(drawn, blocks.shape[1], symbols_in(drawn), {}, thin=True, one_way=one_way)


def _holds(codes: Codes, symbols: str) -> NDArray[np.bool_]:
    return np.isin(codes, [*map(ord, symbols)])
