"""The maze that a PNG carries in the text chunk of write.png_note."""

import base64
import json
import zlib

import numpy as np
from PIL.Image import Image

from ratmaze.formats import ends
from ratmaze.formats.picture.lattice import Lattice, middles, room_edges
from ratmaze.formats.picture.pixels import Edges, pixels_of, shade
from ratmaze.formats.source import NOTE_KEY, Grid, Options, Picture, SeveralGoals, Source, cells_of
from ratmaze.formats.thin_walled import as_blocks, settle_rooms
from ratmaze.limits import check_size
from ratmaze.maze import Maze
from ratmaze.rules import make_rules


def from_note(image: Image, options: Options) -> Source | None:
    """None if the note is damaged, or the picture no longer shows it."""
    try:
        note = json.loads(image.info[NOTE_KEY])
        lattice = Lattice(np.array(note["row_edges"], np.intp), np.array(note["col_edges"], np.intp))
        for edges, side in zip(lattice[:2], image.size[::-1], strict=True):
            if edges.ndim != 1 or edges[0] < 0 or edges[-1] > side or np.diff(edges).min() < 1:
                return None
        rows, cols = lattice.shape
        check_size(rows, cols)
        grid = _unpacked(note["open"], rows, cols)
        exits = {move: _unpacked(bits, rows, cols) for move, bits in dict(note.get("exits", {})).items()}
        maze = Maze(grid, start=note["start"], goal=note.get("goals", note["goal"]), exits=exits)
        moves = note["moves"]
        make_rules(moves)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError, zlib.error):
        return None
    if _is_edited(image, lattice, maze) or (exits and _has_edited_sides(image, lattice, maze)):
        return None
    if exits and options.rooms is False:
        maze, exits, picture = as_blocks(maze), {}, None
    elif options.rooms and not exits:
        picture = Picture(image, room_edges(lattice.rows), room_edges(lattice.cols)) if rows * cols % 2 else None
    else:
        picture = Picture(image, lattice.rows, lattice.cols)
    options = options.over(Options(None, maze.start, SeveralGoals([], maze.goals)))
    if options.rooms and not exits:
        maze = settle_rooms(grid, ends.NO_MARKS, options, [], thin=False).maze
    else:
        maze = Maze(maze.grid, start=cells_of(options.start), goal=cells_of(options.goal), exits=exits)
    return Source(maze, ends.stated_kind(maze, moves), moves, picture=picture)


def _unpacked(text: str, rows: int, cols: int) -> Grid:
    bits = zlib.decompressobj().decompress(base64.b64decode(text), rows * cols // 8 + 1)
    return np.unpackbits(np.frombuffer(bits, np.uint8))[: rows * cols].reshape(rows, cols).view(bool)


def _is_edited(image: Image, lattice: Lattice, maze: Maze) -> bool:
    """Whether the middle of a cell shows that a wall was added or rubbed out."""
    rows, cols = middles(lattice.rows), middles(lattice.cols)
    return _contradicts(image, rows, cols, maze.grid, _clear_of_ends(image, lattice, maze))


def _has_edited_sides(image: Image, lattice: Lattice, maze: Maze) -> bool:
    """Whether the middle of a side between two rooms shows the same. One-way sides are not judged."""
    if min(np.diff(lattice.rows).min(), np.diff(lattice.cols).min()) < 4:
        return False
    clear, free = _clear_of_ends(image, lattice, maze) & maze.grid, np.ones(maze.shape, bool)
    right, down, left, up = (maze.exits.get(move, free) for move in "RDLU")
    across = clear[:, :-1] & clear[:, 1:] & (right[:, :-1] == left[:, 1:])
    below = clear[:-1] & clear[1:] & (down[:-1] == up[1:])
    rows, cols = lattice.rows, lattice.cols
    return _contradicts(image, middles(rows), cols[1:-1], right[:, :-1], across) or _contradicts(
        image, rows[1:-1], middles(cols), down[:-1], below
    )


def _clear_of_ends(image: Image, lattice: Lattice, maze: Maze) -> Grid:
    """The cells that the badge of an end cannot cover."""
    clear = np.ones(maze.shape, bool)
    reach, centres = 20 + min(image.size) // 40, (middles(lattice.rows), middles(lattice.cols))
    for cell in (maze.start, *maze.goals):
        rows, cols = (
            slice(*np.searchsorted(along, [along[at] - reach, along[at] + reach + 1]))
            for along, at in zip(centres, cell, strict=True)
        )
        clear[rows, cols] = False
    return clear


def _contradicts(image: Image, rows: Edges, cols: Edges, is_open: Grid, judged: Grid) -> bool:
    """Whether, at these pixels, a wall now has the very colour of the floor, or the floor that of a wall, or black."""
    if not (judged & is_open).any() or not (judged & ~is_open).any():
        return False
    colours = np.asarray(image)[rows].take(cols, axis=1).reshape(*is_open.shape, -1)
    wall, floor = (np.median(colours[judged & side][:999], axis=0) for side in (~is_open, is_open))
    black = shade(pixels_of(image)[:, rows].take(cols, axis=2)) == 0
    black &= black[judged & is_open].mean() < 0.5  # unless the floor is
    wrong = np.where(is_open, (colours == wall).all(axis=2) | black, (colours == floor).all(axis=2))
    return bool((judged & wrong).any())
