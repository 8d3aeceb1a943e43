"""From the blocks that a reader found to a maze of rooms, with its ends in rooms.

Room (r, c) is block (2r + 1, 2c + 1). The blocks between two rooms are their sides, and the rest are posts.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError
from ratmaze.formats import ends
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.source import Grid, Kind, Options, SeveralGoals, Source, cells_of, symbols_of
from ratmaze.formats.table import Table
from ratmaze.maze import Maze
from ratmaze.rooms import from_blocks, has_posts, to_blocks
from ratmaze.rules import Cell

Codes = NDArray[np.uint32]  # the code of a character for each block
OneWay = dict[str, Grid] | None  # false for each move out of a room that an arrow forbids


def codes_of(walls: Grid) -> Codes:
    return np.where(walls, np.uint32(ord("#")), np.uint32(ord(" "))).astype("<u4", "C", copy=False)


def thin_table(codes: Codes, one_way: OneWay = None) -> Table:
    rows = [str(row.data, "utf-32-le", "replace") for row in codes]
    return Table(rows, codes.shape[1], symbols_in(rows), {}, thin=True, one_way=one_way)


def settle_rooms(
    blocks: Grid, marks: ends.Marks, options: Options, notes: list[str], *, thin: bool, one_way: OneWay = None
) -> Source:
    """The maze of rooms that these blocks, and the marks on them, stand for.

    The user's ends count rooms. Those that the file states count rooms if it is drawn `thin`, and otherwise blocks.
    """
    _check_posts(blocks)
    grid, exits = from_blocks(blocks)
    if one_way:
        exits = {move: mask & one_way[move] for move, mask in exits.items()}

    def openings(but: Sequence[Cell]) -> list[Cell]:
        return [room for room in map(room_of, ends.gaps(blocks)) if room not in but]

    options = options if thin else _stated_in_rooms(options, blocks)
    kind: Kind = "marked" if marks.starts or marks.goals else "walled"
    marks = marks._replace(
        starts=[] if isinstance(options.start, tuple) else _rooms_of("start", marks.starts, blocks),
        goals=_rooms_of("goal", marks.goals, blocks) if options.goal is None or symbols_of(options.goal) else [],
    )
    start, goals = ends.choose(grid, kind, marks, options, notes, openings)
    return Source(Maze(grid, exits=exits, start=start, goal=goals, notes=notes), kind, "4")


def _stated_in_rooms(options: Options, blocks: Grid) -> Options:
    if "start" in options.stated and isinstance(options.start, tuple):
        options = options._replace(start=_rooms_of("start", [options.start], blocks)[0])
    if "goal" in options.stated and (goals := cells_of(options.goal)) is not None:
        options = options._replace(goal=SeveralGoals([], _rooms_of("goal", Maze(blocks, goal=goals).goals, blocks)))
    return options


def _rooms_of(role: str, cells: Sequence[Cell], blocks: Grid) -> list[Cell]:
    for cell in cells:
        if any(index % 2 == 0 and 0 < index < side - 1 for index, side in zip(cell, blocks.shape, strict=True)):
            cause = f"the {role} is between rooms, beside the room {room_of(cell)}"
            raise MazeError(cause, {role: ...}, {"rooms": False})
    return [*dict.fromkeys(map(room_of, cells))]


def _check_posts(blocks: Grid) -> None:
    if has_posts(blocks):
        return
    rows, cols = blocks.shape
    if min(rows, cols) < 3 or rows * cols % 2 == 0:
        fault = f"it is {rows}x{cols}, and r by c rooms take 2r+1 by 2c+1 blocks"
    else:
        row, col = np.argwhere(blocks[::2, ::2])[0].tolist()
        fault = f"{2 * row, 2 * col} is open, and a post must stand wherever an even row meets an even column"
    raise MazeError(f"this grid cannot be read as rooms: {fault}")


def note_blocks(table: Table, options: Options, notes: list[str]) -> None:
    """Say so if thin walls are to be read as blocks."""
    if table.thin and options.rooms is False:
        if table.one_way:
            raise _not_blocks()
        rows, cols = table.shape
        became = f"{rows // 2}x{cols // 2} cells with thin walls became {rows}x{cols} blocks"
        notes.append(f"{became}, so lengths are doubled")


def as_blocks(maze: Maze) -> Maze:
    """A maze of rooms with a cell for each wall and post too."""
    blocks = to_blocks(maze)
    grid, exits = from_blocks(blocks)
    if Maze(grid, exits=exits, start=maze.start, goal=maze.goals) != maze:
        raise _not_blocks()
    return Maze(blocks, start=block_of(maze.start), goal=[*map(block_of, maze.goals)])


def _not_blocks() -> MazeError:
    return MazeError("this maze has one-way or diagonal exits, which blocks cannot hold", {"rooms": True})


def room_of(block: Cell) -> Cell:
    """The room that a block is, or that is beside an opening in the outer wall.

    >>> room_of((3, 5)), room_of((0, 5)), room_of((4, 5))
    ((1, 2), (0, 2), (1, 2))
    """
    return max(block[0] - 1, 0) // 2, max(block[1] - 1, 0) // 2


def block_of(room: Cell) -> Cell:
    return 2 * room[0] + 1, 2 * room[1] + 1
