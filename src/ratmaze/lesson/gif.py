"""A search as an animated GIF, for slides."""

import io
import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ratmaze.lesson import axes
from ratmaze.lesson.narration import KNOWN_ROUTE, left_cells
from ratmaze.lesson.replay import Replay
from ratmaze.render import colours
from ratmaze.render.canvas import Point
from ratmaze.render.colours import FAINT_INK, FLOOR, FUR, INK, PAPER, PINK, ROUTE, START, STOP, WALL, Colour, blend
from ratmaze.render.figures import LETTERED, badged, centres, draw_ends, draw_ground, paint_goals, rim, turns
from ratmaze.render.png import Png
from ratmaze.render.thin_walls import draw_sides
from ratmaze.rules import Cell

MOST_FRAMES = 200
SHORTEST_FRAME, LONGEST_FRAME, LAST_FRAME = 0.05, 10, 3  # seconds
WIDTH, HEIGHT = 720, 480  # the most that the maze takes, in pixels
LEAST_CELL, LINED_CELL, LARGEST_CELL = 4, 8, 72
MARGIN, TEXT_WIDTH, TEXT_HEIGHT = 20, 480, 112
LIMITED_TEXT_WIDTH = 640  # for the longer sentences under a limit on moves
_GROUND = [WALL, FLOOR, colours.ABANDONED, colours.AGAIN, colours.QUEUED, colours.ROUTE_FLOOR, ROUTE]


def gif(replay: Replay, total: int, speed: float) -> bytes:
    """The `total` steps of a replay at `speed` steps a second, with several steps to a frame where there are many."""
    steps_a_frame = math.ceil(max(total / MOST_FRAMES, speed * SHORTEST_FRAME))
    first, *others = _frames(replay, total, steps_a_frame)
    seconds = [min(steps_a_frame / speed, LONGEST_FRAME)] * len(others) + [LAST_FRAME]
    file = io.BytesIO()
    durations = [round(second * 100) * 10 for second in seconds]
    palette = bytes(first.getpalette() or ())  # unless it is passed to `save`, each frame carries a copy
    first.save(
        file, "GIF", save_all=True, append_images=others, duration=durations, loop=0, palette=palette, optimize=True
    )
    return file.getvalue()


def _frames(replay: Replay, total: int, steps_a_frame: int) -> Iterator[Image.Image]:
    palette = _palette([colours.ONE_WAY] if replay.sides else [])
    goal_shades = np.zeros_like(replay.marks)
    paint_goals(replay.scene, goal_shades, len(_GROUND))
    replay.advance(1)
    while True:
        yield _frame(replay, total, goal_shades).quantize(palette=palette, dither=Image.Dither.NONE)
        if replay.tally.ended:
            return
        replay.advance(steps_a_frame)


def _palette(extra: list[Colour]) -> Image.Image:
    """One palette for all frames, so that each stores only what changed: the colours, and blends for smooth edges."""
    main = [*_GROUND, PAPER, INK, START, colours.GOAL, STOP, FUR, PINK, *extra]
    blends = [blend(one, other, share) for one, other in combinations(main, 2) for share in (1 / 3, 2 / 3)]
    greys = [blend(PAPER, INK, share / 16) for share in range(2, 16)]
    # Pillow matches colours to within 4 in 255: a blend that near a main colour could take its place.
    distinct = [one for one in blends + greys if all(math.dist(one, other) > 14 for other in [*main, colours.SEAM])]
    image = Image.new("P", (1, 1))
    image.putpalette([part for colour in [*main, colours.SEAM, *distinct] for part in colour])
    return image


def _maze(replay: Replay, size: int, corner: Cell, shades: NDArray[np.uint8], goal_shades: NDArray[np.uint8]) -> Png:
    """The window of the maze that begins at `corner` and has these marks."""
    scene = replay.scene
    edge = rim(scene, size)
    route = replay.route() - corner
    shown = tuple(route[((route >= 0) & (route < shades.shape)).all(axis=1)].T)
    if size < LINED_CELL:  # too small for a line
        shades[shown] = _GROUND.index(ROUTE)
    else:
        shades[shown] = (shades[shown] > 0) * _GROUND.index(colours.ROUTE_FLOOR)
    maze = Png.blank(shades.shape[1] * size + 2 * edge, shades.shape[0] * size + 2 * edge)
    shades = np.maximum(shades, goal_shades[corner[0] :, corner[1] :][: shades.shape[0], : shades.shape[1]])
    draw_ground(maze, (edge, edge), size, shades, [*_GROUND, colours.GOAL])
    if len(route) and size >= LINED_CELL:
        maze.line(centres(turns(route), size) + edge, size * 0.24 if size >= LETTERED else 2, ROUTE)
    if replay.sides:
        draw_sides(maze, (edge, edge), size, replay.sides.window(corner, shades.shape), WALL)
    draw_ends(maze, scene, centres(np.array(badged(scene)) - corner, size) + edge, size)
    if len(route) and not replay.is_home():
        _draw_rat(maze, (centres(route[-1:], size)[0] + edge).tolist(), max(size, LETTERED))
    if signal := replay.signal():
        cell = np.subtract(signal[0], corner) - np.divide(replay.closed_step() or (0, 0), 2)
        inset = edge or size * 0.17  # a move that leaves the maze shows on the outer wall
        point = np.clip(centres([cell], size)[0] + edge, inset, np.subtract(maze.image.size, inset))
        _draw_signal(maze, point.tolist(), size, signal[1])
    return maze


def _frame(replay: Replay, total: int, goal_shades: NDArray[np.uint8]) -> Image.Image:
    rows, cols = replay.scene.grid.shape
    size = max(LINED_CELL if replay.sides else LEAST_CELL, min(LARGEST_CELL, HEIGHT // rows, WIDTH // cols))
    corner, shades = replay.window(HEIGHT // size, WIDTH // size)
    maze = _maze(replay, size, corner, shades, goal_shades)
    text_width = TEXT_WIDTH if replay.limit is None else LIMITED_TEXT_WIDTH
    gutter = axes.text_width(rows - 1)
    width = max(gutter + maze.image.width, text_width) + 2 * MARGIN
    left, above, edge = (width + gutter - maze.image.width) // 2, MARGIN + axes.FONT, rim(replay.scene, size)
    top = above + maze.image.height
    page = Png(
        _with_axes(width, top + TEXT_HEIGHT, (left + edge, above + edge), size, corner, shades.shape, edge + 6).copy()
    )
    page.image.paste(maze.image, (left, above))
    page.text((MARGIN, top + 26), replay.method, 18, FAINT_INK, "start")
    page.text((width - MARGIN, top + 26), f"step {replay.tally.taken:,} of {total:,}", 18, FAINT_INK, "end")
    page.text((MARGIN, top + 56), replay.caption(), 18, INK, "start")
    if replay.method != KNOWN_ROUTE:
        _draw_key(page, top + 88, replay.method, left_cells(replay.method, replay.limit is not None))
    return page.image


@lru_cache(maxsize=1)  # the numbers change only when the window moves, and take long to draw
def _with_axes(width: int, height: int, *arguments: Any) -> Image.Image:
    page = Png.blank(width, height)
    axes.draw_axes(page, *arguments)
    return page.image


def _draw_key(canvas: Png, y: int, method: str, left_name: str) -> None:
    third = ("in the queue", colours.QUEUED) if method == "bfs" else ("entered again", colours.AGAIN)
    for left, (label, colour) in {0: ("route", ROUTE), 90: third, 230: (left_name, colours.ABANDONED)}.items():
        canvas.box((MARGIN + left + 7, y), 14, 14, colour)
        canvas.text((MARGIN + left + 21, y), label, 15, FAINT_INK, "start")


def _draw_rat(canvas: Png, at: Point, size: int) -> None:
    """A face of discs, each given by its centre and width as shares of a cell."""
    ears = [(side * 0.24, -0.2, width, colour) for side in (-1, 1) for width, colour in ((0.4, FUR), (0.25, PINK))]
    eyes = [(side * 0.11, 0.03, 0.09, INK) for side in (-1, 1)]
    outline = [(x, y, width + 0.07, INK) for x, y, width, _ in [*ears[::2], (0, 0.08, 0.6, FUR)]]
    for x, y, width, colour in [*outline, *ears, (0, 0.08, 0.6, FUR), *eyes, (0, 0.21, 0.13, PINK)]:
        canvas.box((at[0] + x * size, at[1] + y * size), width * size, width * size, colour, width * size / 2)


def _draw_signal(canvas: Png, at: Point, size: int, passed: bool) -> None:
    """A tick or a cross on a white disc."""
    canvas.box(at, size * 0.5, size * 0.5, PAPER, size * 0.25)
    strokes = [[(-1, 0), (-0.3, 0.8), (1, -0.8)]] if passed else [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]
    for stroke in strokes:
        canvas.line(np.array(stroke) * size * 0.1 + at, size * 0.08, START if passed else STOP)
