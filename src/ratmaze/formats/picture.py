"""A maze from its picture: the margin, the lattice, and the coloured marks."""

from collections.abc import Iterator
from dataclasses import replace
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL.Image import Image

from ratmaze.errors import MazeError, check_size, quote
from ratmaze.formats import ends
from ratmaze.formats.lattice import Edges, Lattice, Mask, even_lattice, find_lattice, grown, is_too_busy, middles
from ratmaze.formats.pixels import Pixels, classify, open_picture
from ratmaze.formats.source import NOTE_KEY, Grid, Options, Picture, Source, check_end
from ratmaze.formats.text import with_moves
from ratmaze.maze import Maze
from ratmaze.rules import Cell

Box = tuple[slice, slice]
COLOURS = ("green", "red")  # of the start and of the goal


def read_picture(data: bytes, kind: str, options: Options, cell_size: float | None) -> Source:
    if options.wall is not None and str(options.wall) not in ("dark", "light"):
        raise MazeError(f"a picture's --wall is 'dark' or 'light', not {quote(options.wall)}")
    if cell_size is not None and not (isinstance(cell_size, Real) and 1 <= cell_size < 1e9):
        raise MazeError(f"--cell-size must be a number of pixels, 1 or more, not {quote(cell_size)}")
    for role, end in zip(ends.ROLES, (options.start, options.goal), strict=True):
        if isinstance(end, str):
            raise MazeError(
                f"a picture has no symbols: give --{role} as ROW,COL, or paint the start green and the goal red"
            )
    image = open_picture(data, kind)
    pixels = classify(image, light_walls=options.wall == "light")
    notes: list[str] = []
    if NOTE_KEY in image.info and options.wall is None and cell_size is None:
        if source := _from_note(image, pixels, options):
            return source
        notes.append("the picture has changed since ratmaze drew it, so it is read from its pixels alone")
    lattice, walls = _place(pixels, cell_size, notes)
    grid: Grid = ~lattice.sample(walls)
    if grid.all() and image.has_transparency_data:
        raise MazeError("the picture has no dark walls: if they are light on a clear ground, give --wall light")
    start, goal = (
        _marked(mask, colour, lattice, grid, notes)
        for mask, colour in zip((pixels.green, pixels.red), COLOURS, strict=True)
    )
    source = ends.settle(grid, (start, goal), options, notes)
    return Source(source.maze, "picture", "4", picture=Picture(image, lattice.rows, lattice.cols))


def _place(pixels: Pixels, cell_size: float | None, notes: list[str]) -> tuple[Lattice, Mask]:
    """The lattice in the picture's own coordinates, and the pixels that are wall."""
    walls = pixels.walls if pixels.grey is None else pixels.walls | pixels.grey
    painted = pixels.painted
    ink = pixels.walls if pixels.grey is None else pixels.walls & ~pixels.grey
    whole = np.s_[0 : ink.shape[0], 0 : ink.shape[1]]
    box = _without_margin(ink, painted) if ink.any() else whole
    if painted is not None:
        painted = grown(grown(painted))  # JPEG smears a colour
    for guess in _guesses(ink, box, whole, pixels.soft) if cell_size is None else ():
        lattice = find_lattice(walls[guess], None if painted is None else painted[guess], pixels.soft)
        # What is left of a maze whose floor was taken for margin is no frame, or is too small to hold anything.
        if lattice and (guess == whole or _has_margin(ink) or ends.is_walled(~lattice.sample(walls[guess]))):
            box = guess
            break
    else:
        outside = walls.size - walls[box].size
        if cell_size is None and np.count_nonzero(walls) - np.count_nonzero(walls[box]) == outside:
            box = whole  # a robot's map, whose margin is all unknown
        lattice = even_lattice(walls[box].shape, cell_size or 1)
    rows, cols = lattice.rows + box[0].start, lattice.cols + box[1].start
    notes.append(f"read the picture as {len(rows) - 1}x{len(cols) - 1} cells: {lattice.scale}")
    if (rows[-1] - rows[0], cols[-1] - cols[0]) != walls.shape:
        notes.append(f"cropped it to pixel rows {rows[0]} to {rows[-1] - 1} and columns {cols[0]} to {cols[-1] - 1}")
    lattice = Lattice(rows, cols, lattice.scale)
    if pixels.grey is not None and lattice.sample(pixels.grey).any():
        notes.append("the grey areas, which a robot's map uses for the unknown, are read as wall")
    return lattice, walls


def _without_margin(ink: Mask, painted: Mask | None) -> Box:
    """The maze without its margin. Where there is no outer wall, light rows at the edge may be floor, and stay."""
    tight = _box_round(ink)
    if painted is not None and ends.wall_share(~(ink[tight] | painted[tight])) < 0.6:
        tight = _box_round(ink | painted)
    inked = ink[tight]
    framed = min(inked.shape) > 2 and ends.wall_share(~inked) >= 0.6 and not inked.all()
    afloat = _has_margin(ink) and min(inked.shape) >= 32 and inked.any(axis=0).all() and inked.any(axis=1).all()
    return tight if framed or afloat else np.s_[0 : ink.shape[0], 0 : ink.shape[1]]


def _has_margin(ink: Mask) -> bool:
    return not ends.border(ink).any()


def _guesses(ink: Mask, likely: Box, whole: Box, soft: bool) -> Iterator[Box]:
    """Where a lattice may be. A fringe, a caption, a plot's ticks or a window's edge may lie outside the outer wall."""
    if not soft:
        yield likely
    if is_too_busy(ink[likely]):
        return
    if min(ink.shape) > 32 and not _has_margin(ink) and _has_margin(ink[3:-3, 3:-3]):
        ink = np.pad(ink[3:-3, 3:-3], 3)
    rows, cols = (_bounds(2 * full > full.max()) for full in (np.count_nonzero(ink, axis) for axis in (1, 0)))
    inked = ink[rows, cols]
    frame = [(rows, cols)] * (min(inked.shape) >= 32 and ends.wall_share(~inked) >= 0.75)
    fringed = np.subtract(ink[likely].shape, inked.shape).max() <= 4
    tried = [] if soft else [likely]
    for box in (*frame * int(fringed), likely, *frame, whole, _box_round(ink)):
        if box not in tried:
            tried.append(box)
            yield box


def _box_round(mask: Mask) -> Box:
    return _bounds(np.any(mask, axis=1)), _bounds(np.any(mask, axis=0))


def _bounds(present: Mask) -> slice:
    return slice(int(present.argmax()), len(present) - int(present[::-1].argmax()))


def _marked(mask: Mask | None, colour: str, lattice: Lattice, grid: Grid, notes: list[str]) -> list[Cell]:
    """The cell under each patch of a colour. A patch outside the maze, such as an arrow, marks the nearest cell."""
    if mask is None:
        return []
    patches = []
    for rows in _runs(np.any(mask, axis=1)):
        for cols in _runs(np.any(mask[rows], axis=0)):
            down, across = np.nonzero(mask[rows, cols])
            patches.append((down + rows.start, across + cols.start))
            if len(patches) > 1000:
                break
    largest = max(len(down) for down, _ in patches)
    cells = []
    for down, across in patches:
        if 8 * len(down) < largest:  # a fringe of the real mark
            continue
        spans = [
            np.ptp(_cell_at(edges, places)) + 1 for edges, places in ((lattice.rows, down), (lattice.cols, across))
        ]
        area = (np.ptp(down) + 1) * (np.ptp(across) + 1)
        if max(spans) > 3 and (len(down) < 0.3 * area or max(spans) > 4 * min(spans)):
            notes.append(f"the {colour} line is read as floor, not as a mark")
            continue
        cells.append((int(_cell_at(lattice.rows, down.mean())), int(_cell_at(lattice.cols, across.mean()))))
    for cell in cells[:1]:
        notes.append(f"{colour} marks the {ends.ROLES[COLOURS.index(colour)]}, at {cell}")
    return sorted(set(cells))


def _runs(present: Mask) -> list[slice]:
    bounds = np.flatnonzero(np.diff(present, prepend=False, append=False)).tolist()
    return list(map(slice, bounds[::2], bounds[1::2]))


def _cell_at(edges: Edges, places: ArrayLike) -> NDArray[np.intp]:
    return np.searchsorted(edges[1:-1], np.add(places, 0.5), "right")


def _from_note(image: Image, pixels: Pixels, options: Options) -> Source | None:
    """The maze that write.png_note describes. None if the note is damaged, or the picture no longer shows it."""
    import base64
    import json
    import zlib

    try:
        note = json.loads(image.info[NOTE_KEY])
        lattice = Lattice(np.array(note["row_edges"], np.intp), np.array(note["col_edges"], np.intp), "")
        for edges, side in zip(lattice[:2], pixels.shade.shape, strict=True):
            if edges.ndim != 1 or edges[0] < 0 or edges[-1] > side or np.diff(edges).min() < 1:
                return None
        rows, cols = len(lattice.rows) - 1, len(lattice.cols) - 1
        check_size(rows, cols)
        bits = zlib.decompressobj().decompress(base64.b64decode(note["open"]), rows * cols // 8 + 1)
        grid = np.unpackbits(np.frombuffer(bits, np.uint8))[: rows * cols].reshape(rows, cols).view(bool)
        stated = Options(None, check_end("start", note["start"]), check_end("goal", note["goal"]))
        drawn = with_moves(ends.settle(grid, ends.NO_MARKS, stated, []), note["moves"])
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError, zlib.error):
        return None
    if _is_edited(image, pixels.shade, lattice, drawn.maze):
        return None
    source = with_moves(ends.settle(grid, ends.NO_MARKS, options.over(stated), []), drawn.moves)
    return replace(source, picture=Picture(image, lattice.rows, lattice.cols))


def _is_edited(image: Image, shade: NDArray[np.uint8], lattice: Lattice, maze: Maze) -> bool:
    """Whether a wall now has the very colour of the floor, or the floor that of a wall, or black."""
    grid = maze.grid
    if grid.all() or not grid.any():
        return False
    colours = lattice.sample(np.asarray(image)).reshape(*grid.shape, -1)
    judged = np.ones(grid.shape, bool)
    reach = 20 + min(image.size) // 40  # the badge of an end may cover its neighbours
    for cell in (maze.start, maze.goal):
        rows, cols = (
            np.abs(middles(edges) - middles(edges)[at]) <= reach for edges, at in zip(lattice[:2], cell, strict=True)
        )
        judged[np.ix_(rows, cols)] = False
    if not (judged & grid).any() or not (judged & ~grid).any():
        return False
    wall, floor = (np.median(colours[judged & side][:999], axis=0) for side in (~grid, grid))
    black = lattice.sample(shade) == 0
    black &= black[judged & grid].mean() < 0.5  # unless the floor is
    return bool((judged & np.where(grid, (colours == wall).all(axis=2) | black, (colours == floor).all(axis=2))).any())
