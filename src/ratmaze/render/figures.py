"""The pictures of a maze: with its route, over its original, or as a heat map."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ratmaze.render import colours
from ratmaze.render.canvas import Canvas, Point
from ratmaze.render.colours import FLOOR, GOAL, PAPER, ROUTE, START, WALL, Colour
from ratmaze.render.scene import Scene
from ratmaze.render.sides import sides_of
from ratmaze.render.thin_walls import draw_sides, wall_width
from ratmaze.rules import Cell

if TYPE_CHECKING:
    from PIL.Image import Image

AnyCanvas = TypeVar("AnyCanvas", bound=Canvas)

SIDE = 960  # pixels: about how long a picture is
LETTERED = 16  # the least cell size, in pixels, at which letters and seams can be made out
NUMBERED = 30  # likewise for a heat map's percentages
LONGEST_HEAT_MAP = 4096  # cells
MOST_BADGES = 32  # more goals than this would hide the maze, so their cells are painted instead


def cell_size(shape: tuple[int, ...], side: int = SIDE, largest: int = SIDE) -> int:
    """Pixels a cell, for a picture about `side` pixels long. Cells stay at 4 pixels while that is a modest picture."""
    rows, cols = shape
    least = min(4, max(1, int(2 * side / (rows * cols) ** 0.5)), max(1, 16 * side // max(shape)))
    return max(least, min(largest, side // max(shape)))


def figure_cell_size(scene: Scene, side: int = SIDE, largest: int = SIDE) -> int:
    """The same for a scene. A room needs a pixel for its wall and another for its floor, and looks better with four."""
    shape = scene.grid.shape
    if not scene.exits:
        return cell_size(shape, side, largest)
    with_rim = round(side / (max(shape) + 2 / 3))  # the rim is a third of a room on each side
    return max(cell_size(shape, side, min(largest, with_rim)), 4 if cell_size(shape, 2 * side) > 2 else 2)


def rim(scene: Scene, size: int) -> int:
    """The pixels round a figure's cells. Half of a thin outer wall lies there, and a margin lets its openings show."""
    return wall_width(size) + size // 4 if scene.exits else 0


def maze_figure(kind: type[AnyCanvas], scene: Scene, size: int) -> AnyCanvas:
    """The maze within its `rim`. Without a route, each mark stays inside its cell, so any program can read the grid."""
    rows, cols = scene.grid.shape
    edge, sides = rim(scene, size), sides_of(scene)
    width, height = cols * size + 2 * edge, rows * size + 2 * edge
    canvas = kind.blank(width, height)
    shades, palette = scene.grid.astype(np.uint8), [WALL, FLOOR]
    # A wall of one pixel lies wholly in the room after it, and moves that room's middle.
    wall = wall_width(size) if sides else 0
    origin = edge + wall % 2 / 2
    ends, end_size = centres(badged(scene), size) + origin, size - wall
    route_width, route_colour = round(size * 0.3), ROUTE
    if scene.costs is not None:
        shades += colours.ground_steps(scene.grid, scene.costs)
        palette += colours.GROUND
    elif scene.cells is not None and size >= LETTERED:
        shades[tuple(scene.cells.T)] = 2
        palette.append(colours.ROUTE_FLOOR)
    if scene.cells is not None and size < LETTERED:
        # among so many walls, a route needs them paler, and its ends larger than a cell
        palette[0], route_colour = colours.PALE_WALL, colours.DEEP_ROUTE
        route_width = size - wall - 2 * (size // 6 if sides else 0)
        end_size = max(size, min(max(20, min(width, height) // 40), width, height))
        ends = _kept_inside(ends, end_size, (width, height))
    if paint_goals(scene, shades, len(palette)):
        palette.append(GOAL)
    draw_ground(canvas, (edge, edge), size, shades, palette)
    if scene.cells is not None:
        canvas.line(centres(turns(scene.cells), size) + origin, route_width, route_colour)
    if sides:
        draw_sides(canvas, (edge, edge), size, sides, palette[0])
    if scene.costs is not None and size >= NUMBERED:
        _draw_costs(canvas, scene, origin + wall / 2, size)
    draw_ends(canvas, scene, ends, end_size)
    return canvas


def _draw_costs(canvas: Canvas, scene: Scene, origin: float, size: int) -> None:
    """The number of each cell that does not cost 1. It goes in a corner, and leaves the middle to a route."""
    assert scene.costs is not None
    for row, col in np.argwhere(scene.costs != 1).tolist():
        label = cost_label(scene.costs[row, col])
        at = origin + (col + 0.06) * size, origin + (row + 0.17) * size
        canvas.text(at, label, min(max(10, size * 0.2), size * 1.4 / len(label)), colours.GROUND_INK, "start")


def cost_label(cost: float) -> str:
    """
    >>> cost_label(2), cost_label(2**0.5), cost_label(1234.5), cost_label(1e9)
    ('2', '1.41', '1234', '1e+09')
    """
    return f"{cost:.0f}" if 100 <= cost < 1e6 else f"{cost:.3g}"


def overlay_figure(
    kind: type[AnyCanvas], scene: Scene, image: "Image", row_edges: ArrayLike, col_edges: ArrayLike
) -> AnyCanvas:
    """The route over the picture that the maze was read from. Cell r spans the pixels edges[r] to edges[r + 1]."""
    assert scene.cells is not None
    tops, lefts = np.asarray(row_edges), np.asarray(col_edges)

    def middles(cells: NDArray[np.int64]) -> NDArray[np.float64]:
        rows, cols = cells.T
        return np.column_stack([lefts[cols] + lefts[cols + 1], tops[rows] + tops[rows + 1]]) / 2

    # Where thin walls are read as blocks, narrow and wide rows alternate. A corridor is as wide as the wide ones.
    corridor = min(float(np.diff(edges[:4]).max()) for edges in (tops, lefts))
    if scene.exits:  # a room spans its share of the walls too
        corridor *= 0.8 if corridor > 4 else 0.5
    canvas = kind.over(image)
    canvas.line(middles(turns(scene.cells)), round(corridor * 0.4) if corridor > 3 else corridor * 0.8, ROUTE)
    ends = middles(np.array(badged(scene)))
    end_size = min(image.size) // 40  # in a fine maze, an end of one cell could not be found
    if end_size > corridor:
        ends = _kept_inside(ends, end_size, image.size)
    draw_ends(canvas, scene, ends, max(corridor, end_size))
    return canvas


def _kept_inside(points: NDArray[np.float64], size: int, picture: tuple[int, int]) -> NDArray[np.float64]:
    """The centres of shapes of that size, moved just enough for the whole of each to show."""
    return np.clip(points, size / 2, np.subtract(picture, size / 2))


def heat_figure(kind: type[AnyCanvas], scene: Scene, heat: NDArray[np.float64]) -> AnyCanvas:
    """The share of routes through each cell, with a legend, and the scene's route if it has one."""
    # In a large maze the routes fan out and most shares are small, so the scale is stretched at its low end.
    power = 1 if cell_size(heat.shape, 800) >= NUMBERED else 0.5
    shades = colours.heat_shades(scene.grid, heat**power)
    has_many_goals = paint_goals(scene, shades, len(colours.HEAT))
    merged = math.ceil(max(shades.shape) / LONGEST_HEAT_MAP)  # a pixel shows the hottest of this many cells each way
    for axis in (0, 1) if merged > 1 else ():
        shades = np.maximum.reduceat(shades, np.arange(0, shades.shape[axis], merged), axis)
    sides = sides_of(scene) if merged == 1 else None
    size = figure_cell_size(scene, 800) if sides else cell_size(shades.shape, 800)
    height, width = shades.shape[0] * size, shades.shape[1] * size
    unit = max(1, round(min(width, 2 * height) / 800))  # the legend grows with a large map
    margin, bar = 24 * unit, 400 * unit
    full_width = max(width, bar + 2 * margin) + 2 * margin
    canvas = kind.blank(full_width, height + 2 * margin + 88 * unit)
    corner = ((full_width - width) // 2, margin)
    wall = WALL if size >= LETTERED else colours.PALE_WALL  # so many dark walls would drown the shades
    palette = [wall, *colours.HEAT[1:]]
    if has_many_goals:
        palette.append(colours.DEEP_ROUTE)  # red would pass for heat
    draw_ground(canvas, corner, size, shades, palette)
    if scene.cells is not None:
        canvas.line(centres(turns(scene.cells) // merged, size) + corner, max(1, round(size * 0.12)), ROUTE)
    if sides:
        draw_sides(canvas, corner, size, sides, colours.INK if size >= LETTERED else WALL)
    if size >= NUMBERED:
        for cell in map(tuple, np.argwhere((heat > 0) & ~scene.goal_mask()).tolist()):
            if cell != scene.start:
                ink = PAPER if colours.is_dark(colours.HEAT[shades[cell]]) else colours.INK
                x, y = centres([cell], size)[0] + corner
                canvas.text((x, y), colours.percent(heat[cell]) + "%" * (size >= 48), max(12, size * 0.27), ink)
    ends = centres(np.array(badged(scene)) // merged, size) + corner
    draw_ends(canvas, scene, ends, max(size, 20 * unit))
    shares = (0, 0.25, 0.5, 0.75, 1) if power == 1 else (0, 0.01, 0.1, 0.25, 0.5, 1)
    ticks = {share**power: f"{share:.0%}" for share in shares}
    draw_legend(canvas, ((full_width - bar) // 2, height + margin), unit, colours.HEAT_TITLE, colours.HEAT, ticks)
    return canvas


def draw_legend(
    canvas: Canvas,
    corner: tuple[int, int],
    unit: int,
    title: str,
    palette: Sequence[Colour],
    ticks: Mapping[float, str],
) -> None:
    """A bar of the palette's last hundred shades, 400 units long. `ticks` are labels, by their share of the way."""
    left, top = corner
    canvas.text((left + 200 * unit, top + 30 * unit), title, 18 * unit, colours.INK)
    canvas.cells((left, top + 50 * unit), 4 * unit, np.tile(np.arange(2, 102, dtype=np.uint8), (4, 1)), palette)
    for share, label in ticks.items():
        canvas.text((left + share * 400 * unit, top + 82 * unit), label, 15 * unit, colours.FAINT_INK)


def draw_ground(
    canvas: Canvas, corner: tuple[int, int], size: int, shades: NDArray[np.uint8], palette: Sequence[Colour]
) -> None:
    """The cells, with a seam between two open ones where there is room. Shade 0 is a wall."""
    canvas.cells(corner, size, shades, palette)
    if size < 2 * LETTERED:
        return
    is_open = shades > 0
    for row, col in np.argwhere(is_open[:, 1:] & is_open[:, :-1]).tolist():
        canvas.box((corner[0] + (col + 1) * size - 0.5, corner[1] + (row + 0.5) * size), 1, size, colours.SEAM)
    for row, col in np.argwhere(is_open[1:] & is_open[:-1]).tolist():
        canvas.box((corner[0] + (col + 0.5) * size, corner[1] + (row + 1) * size - 0.5), size, 1, colours.SEAM)


def badged(scene: Scene) -> list[Cell]:
    """The ends that get a badge: the start, and then the goals. Of very many, only one that a route ends at."""
    if len(scene.goals) <= MOST_BADGES:
        return [scene.start, *scene.goals]
    return [scene.start] if scene.cells is None else [scene.start, tuple(scene.cells[-1].tolist())]


def paint_goals(scene: Scene, shades: NDArray[np.uint8], shade: int) -> bool:
    """Give the goals that shade if they are too many for badges, and say whether they are."""
    if len(scene.goals) <= MOST_BADGES:
        return False
    shades[scene.goal_mask() & scene.grid] = shade
    return True


def draw_ends(canvas: Canvas, scene: Scene, points: NDArray[Any], size: float) -> None:
    """A green disc for the start and a red square for a goal; on a wall, only a rim. `points` are for the `badged`."""
    (start, at_start), *goals = zip(badged(scene), points.tolist(), strict=True)
    for goal, at_goal in goals:
        draw_end(canvas, at_goal, size, "G", bool(scene.grid[goal]))
    draw_end(canvas, at_start, size, "S", bool(scene.grid[start]))


def draw_end(canvas: Canvas, at: Point, size: float, letter: Literal["S", "G"], is_open: bool) -> None:
    colour, rounding = (START, 0.5) if letter == "S" else (GOAL, 0.18)
    if size < LETTERED:
        if is_open:
            canvas.box(at, size, size, colour, size * rounding * (size > 4))
        return
    side = size * (0.76 if size >= 2 * LETTERED else 0.88)
    canvas.box(at, side * 1.1, side * 1.1, PAPER if is_open else WALL, side * 1.1 * rounding)
    canvas.box(at, side, side, colour, side * rounding)
    if not is_open:
        canvas.box(at, side * 0.8, side * 0.8, WALL, side * 0.8 * rounding)
    canvas.text(at, letter, side * 0.62, PAPER, bold=True)


def centres(cells: ArrayLike, size: int) -> NDArray[np.float64]:
    """The point in the middle of each cell."""
    return (np.asarray(cells)[:, ::-1] + 0.5) * size


def turns(cells: NDArray[np.int64]) -> NDArray[np.int64]:
    """A route's two ends and the cells at which it turns."""
    keep = np.ones(len(cells), bool)
    keep[1:-1] = np.diff(cells, 2, axis=0).any(axis=1)
    return cells[keep]
