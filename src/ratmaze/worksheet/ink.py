"""A maze on paper: black lines, pale walls and bare floor, so that it takes little ink and survives a photocopier.

It is drawn in units of one cell, from its top left, with y going down. Walls and routes are written as PDF's own
operators, a table at a time, since a call for each line would take ten times as long: `m` moves the pen, `l` draws a
line and `re` a rectangle, and then `S` strokes them or `f` fills them.
"""

import numpy as np
from numpy.typing import NDArray
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from ratmaze.render import colours
from ratmaze.render.colours import Colour
from ratmaze.render.figures import MOST_BADGES, centres, turns
from ratmaze.render.runs import repeated, true_runs
from ratmaze.render.scene import Scene
from ratmaze.render.sides import CLOSED, Sides
from ratmaze.render.thin_walls import arrowheads
from ratmaze.rooms import Mask
from ratmaze.rules import Cell
from ratmaze.worksheet.fonts import BOLD, PLAIN

BLACK, RULED_GREY = (0, 0, 0), (190, 190, 190)
OUTLINED_WALL, BARE_WALL = (222, 222, 222), (175, 175, 175)
PALE_ROUTE = colours.blend(colours.ROUTE, colours.PAPER, 0.45)  # under the numbers of a maze with costs
LETTERED = 6  # the least cell, in points, in which a letter can be read
OUTLINED = 4  # likewise, in which a wall has room for an outline
RULED = 14  # likewise, in which lines between open cells help more than they clutter
_ROUND, _SQUARE = 1, 2  # PDF's ends and joints of lines


def draw_maze(canvas: Canvas, left: float, top: float, size: float, scene: Scene) -> None:
    """`left` and `top` are on the page, and `size` is that of a cell, in points."""
    canvas.saveState()
    canvas.transform(size, 0, 0, -size, left, top)
    canvas.setLineCap(_SQUARE)
    canvas.setLineJoin(_ROUND)
    (rows, cols), costs = scene.grid.shape, scene.costs
    if (size >= RULED and not scene.exits) or costs is not None:  # among thin walls, they could pass for more walls
        _set_pen(canvas, RULED_GREY, min(0.3 / size, 0.02))
        _stroke_sides(canvas, np.ones((rows, cols + 1), bool), np.ones((rows + 1, cols), bool))
    _fill(canvas, ~scene.grid, OUTLINED_WALL if size >= OUTLINED else BARE_WALL)
    if scene.cells is not None:
        _draw_route(canvas, scene.cells, size, colours.DEEP_ROUTE if costs is None else PALE_ROUTE)
    if scene.exits:
        _draw_sides(canvas, Sides.of(scene.grid, scene.exits), size)
    else:
        _outline_blocks(canvas, scene.grid, size)
    _draw_ends(canvas, scene, size)
    if costs is not None:
        _draw_costs(canvas, scene, costs)
    canvas.restoreState()


def _draw_route(canvas: Canvas, cells: NDArray[np.int64], size: float, colour: Colour) -> None:
    _set_pen(canvas, colour, min(max(0.16, 1.5 / size), 5 / size, 0.7))
    points = centres(turns(cells), 1)
    canvas.addLiteral(repeated("%g %g m\n", points[:1]) + repeated("%g %g l\n", points[1:]) + "S")


def _outline_blocks(canvas: Canvas, grid: Mask, size: float) -> None:
    """A line wherever wall meets floor, and a heavier one all round."""
    if size >= OUTLINED:
        _set_pen(canvas, BLACK, min(0.8 / size, 0.07))
        _stroke_sides(canvas, *(np.diff(grid, axis=axis, prepend=False, append=False) for axis in (1, 0)))
    _set_pen(canvas, BLACK, min(1.5 / size, 0.5))
    canvas.rect(0, 0, grid.shape[1], grid.shape[0])


def _draw_sides(canvas: Canvas, sides: Sides, size: float) -> None:
    """A line on each closed side, and an arrowhead across each that is one-way."""
    _set_pen(canvas, BLACK, min(1.5 / size, 0.09))
    _stroke_sides(canvas, sides.upright == CLOSED, sides.level == CLOSED)
    _set_pen(canvas, colours.ONE_WAY, min(1.5 / size, 0.07))
    for places, shape in arrowheads(sides):
        if len(places):
            heads = (places[:, None] + 0.18 * shape).reshape(-1, 6)
            canvas.addLiteral(repeated("%.2f %.2f m %.2f %.2f l %.2f %.2f l\n", heads) + "S")


def _stroke_sides(canvas: Canvas, upright: Mask, level: Mask) -> None:
    """The masks are shaped as in `Sides`."""
    (left, y, length), (top, x, height) = true_runs(level).T, true_runs(upright.T).T
    lines = np.hstack([[left, y, left + length, y], [x, top, x, top + height]]).T
    if len(lines):
        canvas.addLiteral(repeated("%d %d m %d %d l\n", lines) + "S")


def _fill(canvas: Canvas, cells: Mask, colour: Colour) -> None:
    if cells.any():
        canvas.setFillColorRGB(*_shares(colour))
        canvas.addLiteral(repeated("%d %d %d 1 re\n", true_runs(cells)) + "f")


def _draw_ends(canvas: Canvas, scene: Scene, size: float) -> None:
    """An S in a circle and a G in a square. Where a letter would not fit its cell, the shape rings a painted cell."""
    goals, is_fine = scene.goals, size < LETTERED
    if is_fine:
        _fill(canvas, scene.goal_mask(), colours.GOAL)
        canvas.setFillColorRGB(*_shares(colours.START))
        canvas.rect(scene.start[1], scene.start[0], 1, 1, stroke=0, fill=1)
        goals = goals if len(goals) <= MOST_BADGES else []
    radius = LETTERED / size if is_fine else 0.37 if scene.costs is None else 0.26
    for (row, col), letter in [*((goal, "G") for goal in goals), (scene.start, "S")]:
        x, y, fill = col + 0.5, row + 0.5, not is_fine and bool(scene.grid[row, col])
        canvas.setFillColorRGB(1, 1, 1)
        _set_pen(canvas, colours.GOAL if letter == "G" else colours.START, min(radius / 6, 1.5 / size))
        if letter == "G":
            canvas.rect(x - radius, y - radius, 2 * radius, 2 * radius, fill=fill)
        else:
            canvas.circle(x, y, radius, fill=fill)
        if not is_fine and (letter == "S" or (row, col) != scene.start):
            label = "S G" if letter == "S" and scene.start in goals else letter
            _write(canvas, x, y, label, BOLD, radius * 1.45, radius * 1.6)


def _draw_costs(canvas: Canvas, scene: Scene, costs: NDArray[np.float64]) -> None:
    """A number in each cell that can be entered. A goal's is in its corner, clear of the G."""
    goals: set[Cell] = {*scene.goals}
    for row, col in np.argwhere(scene.grid).tolist():
        label = f"{costs[row, col]:g}"
        if (row, col) in goals:
            _write(canvas, col + 0.5, row + 0.885, label, PLAIN, 0.22, 0.85)
        elif (row, col) != scene.start:
            _write(canvas, col + 0.5, row + 0.5, label, PLAIN, 0.42, 0.85)


def _write(canvas: Canvas, x: float, y: float, label: str, font: str, size: float, widest: float) -> None:
    """Black text, centred on a point and no wider than `widest`."""
    width = stringWidth(label, font, 1)
    size = min(size, widest / width)
    text = canvas.beginText()
    text.setFont(font, 1)
    text.setFillGray(0)
    text.setTextTransform(size, 0, 0, -size, x - width * size / 2, y + 0.36 * size)  # upright, though y goes down
    text.textOut(label)
    canvas.drawText(text)


def _set_pen(canvas: Canvas, colour: Colour, width: float) -> None:
    canvas.setStrokeColorRGB(*_shares(colour))
    canvas.setLineWidth(width)


def _shares(colour: Colour) -> tuple[float, float, float]:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255
