"""A maze from its picture: the margin, the lattice, and the coloured marks."""

import math
from itertools import islice, product
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ratmaze.errors import MazeError, quote
from ratmaze.formats import ends
from ratmaze.formats.picture import margins
from ratmaze.formats.picture.lattice import (
    Edges,
    Lattice,
    Mask,
    even_lattice,
    find_lattice,
    grown,
    is_too_busy,
    room_edges,
)
from ratmaze.formats.picture.margins import Box
from ratmaze.formats.picture.opening import open_picture
from ratmaze.formats.picture.pixels import Pixels, classify, patch_boxes, shows_one_way_sides
from ratmaze.formats.picture.tiles import find_tiles
from ratmaze.formats.source import NOTE_KEY, Grid, Options, Picture, Source, symbols_of
from ratmaze.formats.thin_walled import room_of, settle_rooms
from ratmaze.rules import Cell

OUTLINED = "what lies outside the maze's outline is read as wall"
_LINE = "the {} line is read as floor, not as a mark"


def read_picture(data: bytes, kind: str, options: Options, cell_size: float | None) -> Source:
    if options.wall is not None and str(options.wall) not in ("dark", "light"):
        raise MazeError(f"a picture's wall is 'dark' or 'light', not {quote(options.wall)}")
    if cell_size is not None and not (isinstance(cell_size, Real) and 1 <= cell_size < 1e9):
        raise MazeError(f"the cell size must be a number of pixels, 1 or more, not {quote(cell_size)}")
    for role, end in zip(ends.ROLES, (options.start, options.goal), strict=True):
        if symbols_of(end):
            raise MazeError("a picture has no symbols, only green for the start and red for the goal", {role: ...})
    image = open_picture(data, kind)
    pixels = classify(image, light_walls=options.wall == "light")
    notes: list[str] = []
    if NOTE_KEY in image.info and options.wall is None and cell_size is None:
        from ratmaze.formats.picture.note import from_note

        if source := from_note(image, pixels, options):
            return source
        notes.append("the picture has changed since ratmaze drew it, so it is read from its pixels alone")
    if options.wall is None and shows_one_way_sides(image, pixels.shade):
        raise MazeError("this picture's one-way sides cannot be read from its pixels: use the file as ratmaze wrote it")
    lattice, grid, adrift = _locate(pixels, cell_size, options, notes)
    as_rooms = options.as_rooms(lattice.thin)
    if options.wall is None:
        if grid.all() and image.has_transparency_data:
            raise MazeError(
                "the picture has no dark walls, but may have light ones on a clear ground", {"wall": "light"}
            )
        sizes = np.diff(lattice.cols)
        if len(sizes) > 4 and np.median(sizes[2:-1:2]) > 4 * np.median(sizes[1::2]):
            raise MazeError("the picture has thin light lines on a dark ground", {"wall": "light"}, {"wall": "dark"})
    marks = _marks(pixels, lattice, as_rooms, notes)
    needs_ends = not (marks.starts or marks.goals) and None in (options.start, options.goal)
    if OUTLINED in notes and needs_ends and not ends.gaps(grid):
        raise MazeError("the maze is round or tilted, so its ends cannot be found: paint the start green, the goal red")
    if adrift and needs_ends:
        raise MazeError(
            "the maze cannot be told from what is round it, and a route would go through the blank margin "
            "unless the picture is cropped to the maze",
            ends.BOTH_ENDS,
        )
    if not as_rooms:
        maze = ends.settle(grid, marks, options, notes, drawn=True).maze
        return Source(maze, "picture", "4", picture=Picture(image, lattice.rows, lattice.cols))
    if lattice.thin:
        grid = grid.copy()
        grid[::2, ::2] = False  # a post that no wall meets is seldom drawn
    maze = settle_rooms(grid, marks, options, notes, thin=lattice.thin).maze
    return Source(maze, "picture", "4", picture=Picture(image, room_edges(lattice.rows), room_edges(lattice.cols)))


def _locate(pixels: Pixels, cell_size: float | None, options: Options, notes: list[str]) -> tuple[Lattice, Grid, bool]:
    """The lattice in the picture's own coordinates, its open cells, and whether a margin may be left among them."""
    clear_rows = margins.between_captions(pixels.walls)
    found = _find(pixels, clear_rows)
    frames = [] if found or is_too_busy(pixels.walls) else margins.frames_in(pixels.walls)
    kept = margins.unruled(pixels.shade, frames[0]) if frames else None
    if kept and (found := _find(plain := pixels.only(*kept), clear_rows)):
        pixels = plain
        notes.append("the plot's grid lines are ignored")
    walls, ink = _walls_and_ink(pixels)
    if found and cell_size is None:
        lattice, grid = found
    else:
        box = found[0].box if found else _likely_box(pixels, walls, ink, cell_size)
        lattice = even_lattice(walls[box].shape, cell_size or 1)
        blocked = lattice.sample(walls[box])
        if cell_size is None and margins.has_margin(walls) and box != margins.everything(ink):
            drawn = blocked if pixels.painted is None else blocked | pixels.painted[box]
            if (corners := margins.outside(drawn)) is not None:
                blocked = blocked | corners
                notes.append(OUTLINED)
        lattice, grid = lattice.within(box), ~blocked
    rows, cols, scale, thin = lattice
    if options.as_rooms(thin):
        scale = scale.replace(" each became a cell", "").replace("pixels a cell", "pixels a block")
        notes.append(f"read the picture as {len(grid) // 2}x{grid.shape[1] // 2} rooms: {scale}")
    else:
        notes.append(f"read the picture as {len(rows) - 1}x{len(cols) - 1} cells: {scale}")
    if (rows[-1] - rows[0], cols[-1] - cols[0]) != walls.shape:
        notes.append(f"cropped it to pixel rows {rows[0]} to {rows[-1] - 1} and columns {cols[0]} to {cols[-1] - 1}")
    if pixels.grey is not None and lattice.sample(pixels.grey).any():
        notes.append("the grey areas, which a robot's map uses for the unknown, are read as wall")
    return lattice, grid, not found and min(walls.shape) >= margins.LEAST_SIDE and margins.is_adrift(~grid)


def _walls_and_ink(pixels: Pixels) -> tuple[Mask, Mask]:
    """The walls with the grey areas, and without them."""
    if pixels.grey is None:
        return pixels.walls, pixels.walls
    return pixels.walls | pixels.grey, pixels.walls & ~pixels.grey


def _likely_box(pixels: Pixels, walls: Mask, ink: Mask, cell_size: float | None) -> Box:
    """Where the maze is in a picture that shows no lattice."""
    box = margins.without_margin(ink, pixels.painted)
    if cell_size is None and np.count_nonzero(~walls) == np.count_nonzero(~walls[box]):
        return margins.everything(ink)  # a robot's map, whose margin is all unknown
    if margins.is_adrift(walls[box]):
        for frame in margins.frames_in(ink):
            if cell_size or is_too_busy(ink[frame]):
                return frame
    return box if margins.has_margin(ink) or margins.holds_maze(walls[box]) else margins.everything(ink)


def _find(pixels: Pixels, clear_rows: slice) -> tuple[Lattice, Grid] | None:
    """The lattice that these rows of a picture are drawn on, and its open cells."""
    uncaptioned = np.zeros_like(pixels.walls)  # and a copy, which the search may mend
    uncaptioned[clear_rows] = pixels.walls[clear_rows]
    bare = pixels._replace(walls=uncaptioned)
    walls, ink = _walls_and_ink(bare)
    found = _search(bare, walls, ink, captioned=clear_rows != slice(0, len(ink)))
    if not found:
        return None
    box, lattice, blocked = found
    lattice, grid = lattice.within(box), ~blocked
    return margins.refitted(lattice, grid, pixels.walls, clear_rows) if margins.has_margin(ink) else (lattice, grid)


def _search(pixels: Pixels, walls: Mask, ink: Mask, captioned: bool) -> tuple[Box, Lattice, Mask] | None:
    """The part of the picture that has a lattice, that lattice, and its cells that are wall."""
    likely = margins.without_margin(ink, pixels.painted)
    if is_too_busy(walls[likely]):
        return None
    boxes: list[Box] = []
    for box in margins.guesses(ink, pixels.shade, likely, pixels.soft):
        boxes += [box] * (box not in boxes and not (captioned and box == margins.everything(ink)))
    for box in margins.drawn_on(pixels.shade), *boxes[:2]:
        for lines in [pixels.walls] if pixels.grey is None else [pixels.walls, walls]:
            if tiles := find_tiles(lines[box], walls[box]):
                return box, *tiles
    painted = None if pixels.painted is None else grown(grown(pixels.painted))  # JPEG smears a colour
    for box in boxes:
        if lattice := find_lattice(walls[box], None if painted is None else painted[box], pixels.soft):
            blocked = lattice.sample(walls[box])
            # Only a margin all round, an outer wall or a plot's axes show that the rest is no part of the maze.
            afloat = margins.has_margin(ink) and np.count_nonzero(ink[box]) >= 0.99 * np.count_nonzero(ink)
            axes = ends.border(ink[box]).mean() > max(0.9, ends.border(blocked).mean() + 0.1)
            if box == margins.everything(ink) or afloat or axes or margins.holds_maze(blocked):
                return box, lattice, blocked
    return None


class _Patch(NamedTuple):
    """A patch of one colour, which may be a mark."""

    cell: Cell
    colour: str
    area: int
    is_dot: bool  # filled in, and about as wide as it is tall


def _marks(pixels: Pixels, lattice: Lattice, as_rooms: bool, notes: list[str]) -> ends.Marks:
    """Green is the start and red the goal. Where one is missing, blue or a second patch of the other stands in."""

    def shown(cell: Cell) -> Cell:
        return room_of(cell) if as_rooms else cell

    patches = {colour: _patches(mask, colour, lattice, notes) for colour, mask in pixels.colours.items()}
    starts, goals, spare = (patches.get(colour, []) for colour in ("green", "red", "blue"))
    if len(starts + goals) == 2 and not (starts and goals):
        starts, goals = (starts + goals)[:1], (starts + goals)[1:]
    elif len(starts + goals) == len(spare) == 1:
        starts, goals = starts or spare, goals or spare
    elif spare:
        notes.append(f"the blue at {shown(spare[0].cell)} is read as floor, not as a mark")
    cells = [patch.cell for patch in goals]
    if as_rooms:
        cells = [block for cell in cells for block in _rooms_round(cell, lattice)]
    if starts:
        notes.append(f"{starts[0].colour} marks the start, at {shown(starts[0].cell)}")
    if goals:
        notes.append(
            f"{goals[0].colour} marks the goal{'s' * (len(cells) > 1)}, at {ends.listed([*map(shown, cells)])}"
        )
    is_sure = len(goals) < 2 or (_LINE.format("red") not in notes and _are_all_goals(starts, goals))
    return ends.Marks([patch.cell for patch in starts], cells, () if is_sure else ({"goal": ...},))


def _are_all_goals(starts: list[_Patch], goals: list[_Patch]) -> bool:
    """Whether red patches are a few like dots, and neither lettering nor a dotted route, which begins by the start."""
    areas = [patch.area for patch in goals]
    alike = len(goals) <= 9 and all(patch.is_dot for patch in goals) and max(areas) <= 1.5 * min(areas)
    return alike and len(starts) == 1 and all(math.dist(starts[0].cell, patch.cell) > 2 for patch in goals)


def _rooms_round(block: Cell, lattice: Lattice) -> list[Cell]:
    """A mark that is centred between two or four rooms lies in them all. Any other block stands for itself."""
    rows, cols = (
        [index - 1, index + 1] if index % 2 == 0 and 0 < index < len(edges) - 2 else [index]
        for index, edges in zip(block, lattice[:2], strict=True)
    )
    return [*product(rows, cols)]


def _patches(mask: Mask, colour: str, lattice: Lattice, notes: list[str]) -> list[_Patch]:
    """A patch for each cell that has one. A patch outside the maze, such as an arrow, marks the nearest cell."""
    pixels = []
    for rows, cols in islice(patch_boxes(mask), 1000):
        down, across = np.nonzero(mask[rows, cols])
        pixels.append((down + rows.start, across + cols.start))
    largest = max(len(down) for down, _ in pixels)
    patches = {}
    for down, across in pixels:
        if 8 * len(down) < largest:  # a fringe of the real mark
            continue
        spans = [np.ptp(_cell_at(edges, at)) + 1 for edges, at in ((lattice.rows, down), (lattice.cols, across))]
        height, width = int(np.ptp(down)) + 1, int(np.ptp(across)) + 1
        if max(spans) <= 3 or (len(down) >= 0.3 * height * width and max(spans) <= 4 * min(spans)):
            cell = int(_cell_at(lattice.rows, down.mean())), int(_cell_at(lattice.cols, across.mean()))
            patches[cell] = _Patch(cell, colour, len(down), len(down) >= 0.65 * max(height, width) ** 2)
        elif _LINE.format(colour) not in notes:
            notes.append(_LINE.format(colour))
    return sorted(patches.values())


def _cell_at(edges: Edges, positions: ArrayLike) -> NDArray[np.intp]:
    return np.searchsorted(edges[1:-1], np.add(positions, 0.5), "right")
