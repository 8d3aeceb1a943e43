"""A maze from its picture: propose tracings, verify each against the pixels, and then answer or ask.

`proposals` gives the order. `boxes` and `combs` propose where the maze and its lattice are. `thin_lines`, `tiles`
and `freehand` each make a whole tracing of such a proposal, or decline it, by the checks in `proof` and `shapes`.
`paint` and `mark_roles` find the marks. This module settles the ends, and makes sure that they suit the tracing.
"""

from numbers import Real

import numpy as np
from PIL.Image import Image, Resampling

from ratmaze.errors import MazeError, quote
from ratmaze.formats import ends
from ratmaze.formats.picture import shapes
from ratmaze.formats.picture.cell_grid import WALLS
from ratmaze.formats.picture.freehand import OUTLINED
from ratmaze.formats.picture.lattice import Lattice, Tracing, room_edges
from ratmaze.formats.picture.legibility import THUMBNAIL, has_legend, is_thumbnail, is_tinged
from ratmaze.formats.picture.mark_roles import marks_of
from ratmaze.formats.picture.opening import open_picture
from ratmaze.formats.picture.paint import hides_walls, paint_on
from ratmaze.formats.picture.pixels import Colours, Mask, distance, pixels_of
from ratmaze.formats.picture.proposals import AS_PIXELS, SMALL, STRAIGHTENED, find_tracing, tracing_of_size
from ratmaze.formats.source import NOTE_KEY, Options, Picture, Source, symbols_of
from ratmaze.formats.thin_walled import room_of, settle_rooms
from ratmaze.maze import Maze
from ratmaze.render.colours import ONE_WAY
from ratmaze.rooms import has_posts
from ratmaze.rules import Cell

EITHER_WALL = [{"wall": wall} for wall in WALLS]


def read_picture(data: bytes, kind: str, options: Options, cell_size: float | None) -> Source:
    _check_options(options, cell_size)
    image = open_picture(data, kind)
    if NOTE_KEY not in image.info or options.wall is not None or cell_size is not None:
        return _from_pixels(image, options, cell_size, [])
    from ratmaze.formats.picture.note import from_note

    changed = "the picture has changed since ratmaze drew it, so it is read from its pixels alone"
    return from_note(image, options) or _from_pixels(image, options, None, [changed])


def _from_pixels(image: Image, options: Options, cell_size: float | None, notes: list[str]) -> Source:
    pixels = pixels_of(image)
    if options.wall is None and len(pixels) > 1 and _shows_one_way_sides(pixels):
        raise MazeError("this picture's one-way sides cannot be read from its pixels: use the file as ratmaze wrote it")
    if cell_size is not None:
        tracing = tracing_of_size(pixels, cell_size, options.wall)
        return _settled(tracing, _marks(pixels, tracing, options, notes, image), options, notes, image)
    tracing, upright, traced = find_tracing(image, pixels, options.wall)
    # A texture is blurred away for its tracing, and a legend's words with it.
    if options.wall is None and has_legend(pixels if upright is image else traced, tracing):
        raise MazeError("a legend lies over the maze, and may hide walls: save the plot without it")
    image, pixels = upright, traced
    marks = _marks(pixels, tracing, options, notes, image, may_ask=options.wall is None)
    if options.start is None or options.goal is None:
        _check_drawing(tracing, marks)
    source = _settled(tracing, marks, options, notes, image)
    _check_ends(source.maze, options)
    if options.start is options.goal is None:
        _check_route(source.maze, tracing, marks, may_ask=options.wall is None)
    if options.wall is None and is_thumbnail(pixels, tracing):
        _check_thumbnail(source.maze, image, tracing, options)
    return source


def _check_thumbnail(maze: Maze, image: Image, tracing: Tracing, options: Options) -> None:
    """Blur fits many mazes, and fades marks. So the ends must be plain, and an enlarged copy must agree."""
    cause, pixels = "the picture is too small to be read for certain", pixels_of(image)
    if tracing.lattice.sizes == (1, 1) and has_posts(tracing.grid) and tracing.grid[1::2, 1::2].all():
        return  # only the noise of a JPEG
    if tracing.lattice.pitch < (4.1 if tracing.lattice.thin else 1.1):
        raise MazeError(cause, AS_PIXELS)
    if None in (options.start, options.goal) and not _has_plain_ends(maze, pixels, tracing):
        raise MazeError(f"{cause}, and its marks may have faded", ends.BOTH_ENDS)
    times = max(3, THUMBNAIL // max(image.size) + 1)  # so that the copy is no thumbnail
    copy = image.convert("RGBA").resize((times * image.width, times * image.height), Resampling.BICUBIC)
    try:
        other: Maze | None = _from_pixels(copy, options, None, []).maze
    except MazeError:  # with no outer wall, nothing else shows that the lattice is the right one
        other = maze if shapes.is_enclosed(tracing.grid) else None
    if other != maze:
        raise MazeError(cause, AS_PIXELS)


def _has_plain_ends(maze: Maze, pixels: Colours, tracing: Tracing) -> bool:
    """Whether they are green and red, the two gaps, or the corners of a maze with no trace of a mark."""
    if {"green", "red"} <= {patch.colour for patch in paint_on(pixels, tracing).patches}:
        return True
    gaps = [*map(room_of, ends.gaps(tracing.grid))] if maze.exits else ends.gaps(tracing.grid)
    chosen = maze.start, maze.goal
    return [*chosen] == gaps or (chosen == ends.first_and_last(maze.grid) and not is_tinged(pixels, tracing))


def _check_options(options: Options, cell_size: float | None) -> None:
    if options.wall is not None and not (isinstance(options.wall, str) and options.wall in WALLS):
        raise MazeError(f"a picture's wall is 'dark' or 'light', not {quote(options.wall)}")
    if cell_size is not None and not (isinstance(cell_size, Real) and 1 <= cell_size < 1e9):
        raise MazeError(f"the cell size must be a number of pixels, 1 or more, not {quote(cell_size)}")
    for role, end in zip(ends.ROLES, (options.start, options.goal), strict=True):
        if symbols_of(end):
            raise MazeError("a picture has no symbols, only green for the start and red for the goal", {role: ...})


def _shows_one_way_sides(pixels: Colours) -> bool:
    """Whether the picture has the very violet in which ratmaze draws them."""
    alike = pixels[:, pixels[0] == ONE_WAY[0]]
    return int(np.count_nonzero(distance(alike, np.array(ONE_WAY, np.uint8)) == 0)) > max(alike.shape[1] / 8, 1)


def _lattice_notes(lattice: Lattice, options: Options, image: Image) -> list[str]:
    rows, cols, thin = lattice
    height, width = lattice.shape
    if options.as_rooms(thin):
        notes = [f"read the picture as {height // 2}x{width // 2} rooms: {_scale(lattice, 'a block', '')}"]
    else:
        notes = [f"read the picture as {height}x{width} cells: {_scale(lattice, 'a cell', ' each became a cell')}"]
    if (cols[-1] - cols[0], rows[-1] - rows[0]) != image.size:
        notes.append(f"cropped it to pixel rows {rows[0]} to {rows[-1] - 1} and columns {cols[0]} to {cols[-1] - 1}")
    return notes


def _scale(lattice: Lattice, each: str, became: str) -> str:
    tall, wide = lattice.sizes
    if lattice.thin:
        sizes = np.diff(lattice.cols)
        return f"walls of {sizes[2:-1:2].mean():.3g} pixels and corridors of {sizes[1::2].mean():.3g}{became}"
    if tall == wide == 1:
        return f"one pixel {each}"
    return f"{wide:.3g} pixels {each}" if abs(tall - wide) < 0.05 * wide else f"{wide:.3g} by {tall:.3g} pixels {each}"


def _marks(
    pixels: Colours, tracing: Tracing, options: Options, notes: list[str], image: Image, may_ask: bool = False
) -> ends.Marks:
    """The marks, once no doubt about the walls is left."""
    if tracing.doubt and may_ask:
        raise tracing.doubt
    paint = paint_on(pixels, tracing)
    if paint.is_on_walls and may_ask:
        raise MazeError("a line is drawn along the walls, so either colour may be the wall", *EITHER_WALL)
    if hides_walls(paint, tracing.lattice) and may_ask:
        cause = "a mark is so large that it may hide a wall, and all that is under it would be floor"
        raise MazeError(cause, {"wall": tracing.wall_name})
    notes += [*_lattice_notes(tracing.lattice, options, image), *tracing.notes]
    return marks_of(paint, tracing, options.as_rooms(tracing.lattice.thin), notes)


def _check_drawing(tracing: Tracing, marks: ends.Marks) -> None:
    """A picture with a cell for each pixel may be no maze, or one whose ends cannot be guessed."""
    grid = tracing.grid
    if tracing.lattice.sizes != (1, 1) or min(grid.shape) < SMALL or marks.starts or marks.goals:
        return
    if grid[4:-4, 4:-4].all() or not grid.any():
        raise MazeError("there is no maze: the picture has no walls within its outline", {"cell_size": 1})
    if OUTLINED in tracing.notes:
        cause = "the maze is round or tilted, so its ends cannot be found unless they are painted green and red"
        raise MazeError(cause, ends.BOTH_ENDS)
    if ends.wall_share(grid) < min(0.1, (1 - np.count_nonzero(grid) / grid.size) / 4):
        raise MazeError(
            "the maze cannot be told from what is round it, and a route would go through the blank margin "
            "unless the picture is cropped to the maze",
            ends.BOTH_ENDS,
        )


def _settled(tracing: Tracing, marks: ends.Marks, options: Options, notes: list[str], image: Image) -> Source:
    rows, cols, thin = tracing.lattice
    if not options.as_rooms(thin):
        maze = ends.settle(tracing.grid, marks, options, notes, drawn=True).maze
        return Source(maze, "picture", "4", picture=Picture(image, rows, cols))
    maze = settle_rooms(tracing.grid, marks, options, notes, thin=thin).maze
    return Source(maze, "picture", "4", picture=Picture(image, room_edges(rows), room_edges(cols)))


def _check_ends(maze: Maze, options: Options) -> None:
    """An end that the reader chose must be open."""
    chosen = {"start": [maze.start], "goal": maze.goals}
    missing = {role: ... for role in ends.ROLES if getattr(options, role) is None}
    for role in missing:
        if walled := [cell for cell in chosen[role] if not maze.grid[cell]]:
            raise MazeError(f"the picture does not show its ends: the {role} would be the wall at {walled[0]}", missing)


def _check_route(maze: Maze, tracing: Tracing, marks: ends.Marks, may_ask: bool) -> None:
    """Only a drawing on a lattice, whose ends are plain to see, is trusted to have no route."""
    is_shut_in = tracing.lattice.thin and any(_is_shut_in(tracing.grid, cell) for cell in (*marks.starts, *marks.goals))
    if (tracing.is_freehand or STRAIGHTENED in tracing.notes or is_shut_in) and not maze.routes(4):
        raise MazeError(
            "this picture cannot be read for certain: as far as can be seen, no route joins its ends", AS_PIXELS
        )
    # Paint is floor wherever it is. On the wall's colour, it makes an island that holds both ends.
    is_island = tracing.is_freehand and 10 * shapes.piece(maze.grid, maze.start).sum() < maze.grid.sum()
    is_sparse = not ends.is_mostly_walled(tracing.grid) and tracing.grid.mean() < 0.5
    if may_ask and (is_island or (is_sparse and not maze.routes(4))):
        raise MazeError("either colour may be the wall", *EITHER_WALL)
    is_guess = not (marks.starts or marks.goals or ends.border(tracing.grid).any())
    if is_guess and min(tracing.lattice.sizes) > 1 and not maze.routes(4):
        raise MazeError(
            "the picture does not show its ends, and no route joins its first and last open cell", ends.BOTH_ENDS
        )


def _is_shut_in(grid: Mask, mark: Cell) -> bool:
    """Whether a mark has wall all round it. Its own rim, which JPEG darkens, may have passed for those walls."""
    row, col = mark
    return int(grid[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2].sum()) <= 1
