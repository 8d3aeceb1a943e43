"""The picture of a field: each cell shaded by its cost, with a legend."""

import numpy as np
from numpy.typing import NDArray

from ratmaze.render import colours
from ratmaze.render.figures import (
    LETTERED,
    NUMBERED,
    AnyCanvas,
    centres,
    cost_label,
    draw_end,
    draw_ground,
    draw_legend,
    figure_cell_size,
    paint_goals,
)
from ratmaze.render.scene import Scene
from ratmaze.render.sides import sides_of
from ratmaze.render.thin_walls import draw_sides

MARGIN, LEGEND_WIDTH, LEGEND_HEIGHT = 24, 400, 80  # pixels


def field_figure(kind: type[AnyCanvas], scene: Scene, cost: NDArray[np.float64], side: int) -> AnyCanvas:
    """The cost to the scene's goals, or if it has none from its start. An open cell that costs inf stays unshaded."""
    size = figure_cell_size(scene, side, 40)
    height, width = cost.shape[0] * size, cost.shape[1] * size
    full_width = max(width, LEGEND_WIDTH) + 2 * MARGIN
    canvas = kind.blank(full_width, height + 2 * MARGIN + LEGEND_HEIGHT)
    corner = ((full_width - width) // 2, MARGIN)
    reached = np.isfinite(cost)
    most = float(cost.max(initial=0, where=reached))
    shades = scene.grid.astype(np.uint8)
    shades[reached] = 2 + np.rint(cost[reached] / (most or 1) * (len(colours.FIELD) - 3))
    palette = colours.FIELD
    has_many_goals = paint_goals(scene, shades, len(palette))
    draw_ground(canvas, corner, size, shades, [*palette, colours.GOAL])
    if sides := sides_of(scene):
        draw_sides(canvas, corner, size, sides, colours.INK)
    for cell in map(tuple, np.argwhere(reached & (cost > 0)).tolist()) if size >= NUMBERED else ():
        ink = colours.PAPER if colours.is_dark(palette[shades[cell]]) else colours.INK
        label = cost_label(cost[cell])
        x, y = centres([cell], size)[0] + corner
        canvas.text((x, y), label, min(size * 0.36, size * 1.5 / len(label)), ink)
    for cell in () if has_many_goals else scene.goals or [scene.start]:
        x, y = centres([cell], size)[0] + corner
        # A badge that is large enough for its letter would hide a small range.
        badge = size if not scene.goals else max(size, LETTERED)
        draw_end(canvas, (x, y), badge, "G" if scene.goals else "S", bool(scene.grid[cell]))
    title = "Cost to the nearest goal" if scene.goals else "Cost from the start"
    ticks = {share: cost_label(most * share) for share in ((0, 0.5, 1) if most else (0,))}
    draw_legend(canvas, ((full_width - LEGEND_WIDTH) // 2, height + MARGIN), 1, title, colours.FIELD, ticks)
    return canvas
