"""The line in which ratmaze states what a drawing's cells cannot show: `start (0, 2), goal (1, 2), moves RD`."""

import re
from typing import NamedTuple

from ratmaze.formats.source import Options, SeveralGoals
from ratmaze.formats.thin_walled import block_of

_CELL = r"\((\d{1,9}), (\d{1,9})\)"
_CAPTION = (
    rf"\s*(?:# )?(?P<ends>start {_CELL}, goals?(?: {_CELL})++)"
    r"(?:, moves (?P<moves>[\w,]+?))?(?:, wall (?P<wall>\S))?(?P<rooms>, in rooms)?\s*"
)


class Caption(NamedTuple):
    line: int  # its index
    stated: Options
    moves: str


def find_caption(lines: list[str], as_blocks: bool) -> Caption | None:
    """A bare start and goal are no caption: people write those too, and they are read as any other remark."""
    for index in [index for index, line in enumerate(lines) if "(" in line and "start (" in line]:
        found = re.fullmatch(_CAPTION, lines[index])
        if found and (found["moves"] or found["rooms"] or "goals" in found["ends"]):
            cells = [(int(row), int(col)) for row, col in re.findall(_CELL, found["ends"])]
            start, *goals = map(block_of, cells) if found["rooms"] and as_blocks else cells
            goal = SeveralGoals([], goals) if len(goals) > 1 else goals[0]
            return Caption(index, Options(found["wall"], start, goal), found["moves"] or "4")
    return None
