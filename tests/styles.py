"""Random mazes, drawn in random styles. Each style returns a picture, and the maze that it shows."""

import io
import random

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from PIL import Image, ImageDraw, ImageOps

from ratmaze import Maze, generate
from ratmaze.rooms import from_blocks

# Each is a wall and its floor.
USUAL = [("black", "white")] * 4 + [("#333", "#eee"), ("navy", "ivory"), ("#5d4037", "#ffe0b2"), ("grey", "white")]
UNUSUAL = [("white", "black"), ("#ddd", "#1e1e1e"), ("#2121ff", "black"), ("orange", "#223"), ("teal", "white")]
GREENS, REDS = ["lime", "green", "#2ecc71"], ["red", "crimson", "#e74c3c"]
ROUTES = ["blue", "magenta", "orange", "red", "#2e9bf5"]
SMOOTHING = [Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS]


def walled(pick, most=9):
    """Blocks with posts, and their ends: two gaps, two marked rooms, or the first and the last room."""
    rows, cols = (2 * pick.randint(4, most) + 1 for _ in range(2))
    grid = generate(rows, cols, seed=pick.randrange(2**30), loops=pick.choice([0, 0, 0.1])).grid.copy()
    ends = pick.choice(["gaps", "gaps", "marks", "corners"])
    start, goal = (1, 1), (rows - 2, cols - 2)
    if ends == "gaps":
        start, goal = (0, pick.randrange(1, cols, 2)), (rows - 1, pick.randrange(1, cols, 2))
        grid[start] = grid[goal] = True
    elif ends == "marks":
        start, goal = pick.sample([(row, col) for row in range(1, rows, 2) for col in range(1, cols, 2)], 2)
    return Maze(grid, start=start, goal=goal), ends == "marks"


def scattered(pick):
    """Walls at random, with no outer wall, and a route between two corners."""
    while True:
        shape = pick.randint(6, 14), pick.randint(6, 14)
        grid = np.random.default_rng(pick.randrange(2**30)).random(shape) > 0.3
        if not (grid.all(axis=0).any() or grid.all(axis=1).any()) and Maze(grid).routes(4):
            return Maze(grid), pick.random() < 0.4


def as_rooms(maze):
    grid, exits = from_blocks(maze.grid)
    start, goal = (np.clip(np.subtract(end, 1) // 2, 0, None) for end in (maze.start, maze.goal))
    return Maze(grid, exits=exits, start=start, goal=goal)


def segments(maze):
    """Each thin wall, from post to post, as (x, y) in blocks."""
    for row, col in np.argwhere(~maze.grid).tolist():
        if (row + col) % 2:
            yield [(col + step * (col % 2), row + step * (row % 2)) for step in (-1, 1)]


def decorate(pick, pen, maze, marked, at, size):
    """Perhaps a route, and the marks. `at` gives the middle of a block, and `size` is a corridor's width."""
    if size >= 8 and pick.random() < 0.25:
        points = [at(*cell) for cell in maze.routes(4).shortest().cells]
        pen.line(points, pick.choice(ROUTES[:3] if marked else ROUTES), max(1, round(size * pick.uniform(0.1, 0.4))))
    shape, reach = pick.choice([pen.ellipse, pen.rectangle]), size * pick.uniform(0.25, 0.38)
    for cell, colours in ((maze.start, GREENS), (maze.goal, REDS)) if marked else ():
        x, y = at(*cell)
        shape((x - reach, y - reach, x + reach - 1, y + reach - 1), pick.choice(colours))


def surround(pick, image, ground, ink):
    """Perhaps a margin, and in it a title or a window's bar."""
    if pick.random() < 0.3:
        return image
    image = ImageOps.expand(image, pick.randint(3, 30), ground)
    extra = pick.choice(["", "", "title", "window"])
    if extra:
        image = ImageOps.expand(image, (0, 24, 0, 0), ground if extra == "title" else "#c8c8c8")
        ImageDraw.Draw(image).text((12, 5), "A maze, no. 7", ink if extra == "title" else "black", font_size=13)
    return image


def saved(pick, image, size):
    """Perhaps scaled, and perhaps as a JPEG, if its smallest part has pixels enough."""
    if size >= 7 and pick.random() < 0.35:
        factor = pick.uniform(0.85, 1.6)
        image = image.resize((round(image.width * factor), round(image.height * factor)), pick.choice(SMOOTHING))
    data = io.BytesIO()
    if size >= 7 and pick.random() < 0.3:
        image.save(data, "JPEG", quality=pick.randint(60, 95))
    else:
        image.save(data, "PNG", compress_level=0)
    return data.getvalue()


def lines(pick):
    """Thin walls as strokes, which may be smoothed, over faint ruling."""
    maze, marked = walled(pick)
    wall, floor = pick.choice(USUAL + UNUSUAL)
    zoom, size = pick.choice([1, 1, 3]), pick.uniform(9, 22)
    width = pick.randint(zoom, max(zoom, int(size * zoom / 4)))
    step = size * zoom / 2 if zoom > 1 else round(size) / 2

    def at(row, col):
        return int(width + col * step), int(width + row * step)

    image = Image.new("RGB", [side + width + 1 for side in at(*np.subtract(maze.shape, 1))], floor)
    pen = ImageDraw.Draw(image)
    if floor == "white" and wall == "black" and pick.random() < 0.3:
        for tips in segments(Maze(np.zeros(maze.shape))):
            pen.line([at(y, x) for x, y in tips], "#ddd", zoom)
    for tips in segments(maze):
        pen.line([at(y, x) for x, y in tips], wall, width)
    decorate(pick, pen, maze, marked, at, 2 * step - width)
    return saved(pick, surround(pick, image.reduce(zoom), floor, wall), size), as_rooms(maze)


def blocks(pick):
    """A square for each cell, from one pixel up."""
    maze, marked = walled(pick, 7) if (has_wall := pick.random() < 0.75) else scattered(pick)
    wall, floor = pick.choice(USUAL + UNUSUAL)
    size = pick.choice([1, 2, 3, 4, 5, 8, 10, 12, 15, pick.uniform(3, 14)])
    image = ImageOps.colorize(Image.fromarray(maze.grid).convert("L"), wall, floor)
    if marked and size < 8:
        image.paste(pick.choice(GREENS), (*maze.start[::-1], *np.add(maze.start[::-1], 1)))
        image.paste(pick.choice(REDS), (*maze.goal[::-1], *np.add(maze.goal[::-1], 1)))
    image = image.resize((round(image.width * size), round(image.height * size)), Image.Resampling.NEAREST)
    if size >= 8:
        decorate(
            pick, ImageDraw.Draw(image), maze, marked, lambda row, col: ((col + 0.5) * size, (row + 0.5) * size), size
        )
    if has_wall and size >= 4:
        image = surround(
            pick, image, *pick.choice([(floor, wall), ("#789" if wall in ("white", "#ddd") else "white", "black")])
        )
    return saved(pick, image, size), maze


def tiles(pick):
    """As a game draws them: with ruled lines, and with whole cells for the marks and the route."""
    maze, marked = walled(pick, 6) if pick.random() < 0.5 else scattered(pick)
    wall, floor = pick.choice(USUAL + UNUSUAL[:2])
    size, gap = pick.randint(10, 22), pick.choice([1, 1, 2])
    colours = np.where(maze.grid, floor, wall).astype(object)
    if marked:
        if (wall, floor) in USUAL and pick.random() < 0.4:  # on a dark floor, it would leave nothing to tell walls by
            colours[maze.routes(4).shortest().matrix().astype(bool)] = pick.choice(["yellow", "#40e0ff", "violet"])
        colours[maze.start], colours[maze.goal] = pick.choice(GREENS), pick.choice(REDS)
    image = Image.new("RGB", [side * size + gap for side in maze.shape[::-1]], pick.choice(["#999", "#ccc", "black"]))
    for (row, col), colour in np.ndenumerate(colours):
        image.paste(colour, (col * size + gap, row * size + gap, (col + 1) * size, (row + 1) * size))
    return saved(pick, surround(pick, image, "white", "black"), size), maze


def plot(pick):
    """By matplotlib: `imshow` with a colour map, or a line for each wall."""
    figure = Figure(figsize=pick.choice([(3.2, 2.4), (3, 3), (4, 3)]), dpi=pick.choice([80, 100]))
    axes, kind = figure.subplots(), pick.choice(["walled", "walled", "scattered", "lines"])
    maze, marked = scattered(pick) if kind == "scattered" else walled(pick, 7)
    if kind == "lines":
        points = np.array([[*tips, (np.nan, np.nan)] for tips in segments(maze)]).reshape(-1, 2)
        axes.plot(*points.T, color=pick.choice(["black", "navy"]), linewidth=pick.choice([1, 1.5, 2]))
        axes.set(aspect="equal", yinverted=True)
    else:
        colours = pick.choice(["binary", "binary", "gray", "viridis", "Blues", ListedColormap(["wheat", "sienna"])])
        shown = axes.imshow(~maze.grid, cmap=colours)
        if pick.random() < 0.15:
            figure.colorbar(shown)
    if pick.random() < 0.3:
        axes.plot(*np.transpose(maze.routes(4).shortest().cells)[::-1], color="magenta", linewidth=1.5)
    for cell, colour in ((maze.start, "limegreen"), (maze.goal, "red")) if marked else ():
        axes.plot(*cell[::-1], "o", color=colour, markersize=5)
    if pick.random() < 0.5:
        axes.set_title("Maze")
    if pick.random() < 0.6:
        axes.set(xticks=[], yticks=[]) if kind == "scattered" or pick.random() < 0.5 else axes.axis("off")
    return rendered(figure), as_rooms(maze) if kind == "lines" else maze


def rendered(figure):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    data = io.BytesIO()
    Image.fromarray(np.asarray(canvas.buffer_rgba())).save(data, "PNG", compress_level=0)
    return data.getvalue()


def legend_on(maze, **place):
    figure = Figure(figsize=(6.4, 4.8), dpi=100)
    axes = figure.add_axes((0.05, 0.05, 0.7, 0.9), xticks=[], yticks=[])
    axes.imshow(~maze.grid, cmap="binary")
    axes.plot(*maze.start[::-1], "o", color="green", label="Start")
    axes.plot(*maze.goal[::-1], "o", color="red", label="Goal")
    axes.legend(**place)
    return rendered(figure)


def with_legend(pick):
    maze, _ = walled(pick, 6)
    return legend_on(maze, loc=pick.randint(1, 10), fontsize=pick.choice([7, 10])), maze


def thumbnail(pick):
    data, maze = pick.choice([lines, blocks, tiles])(pick)
    image, data = Image.open(io.BytesIO(data)).convert("RGB"), io.BytesIO()
    image.thumbnail([pick.choice([32, 48, 64, 100])] * 2, pick.choice(SMOOTHING))
    image.save(data, "PNG")
    return data.getvalue(), maze


def sample(style, seed):
    return style(random.Random(f"{style.__name__} {seed}"))
