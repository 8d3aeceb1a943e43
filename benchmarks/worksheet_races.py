"""Worksheets, against a script that draws the same mazes with ReportLab; and the sets that go on them."""

import tempfile
from functools import cache, partial
from pathlib import Path

from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

import ratmaze
from benchmarks.harness import RATMAZE, Race, command
from ratmaze.worksheet import save_worksheet


@cache
def routes(side, count):
    return [ratmaze.generate(side, side, seed=seed).routes(4).shortest() for seed in range(count)]


def by_hand(path, solved, across):
    """A square for each wall, a line for the route, a border and a number, with `across` squared mazes to a page."""
    canvas, slot = Canvas(str(path), A4), 540 / across
    for index, route in enumerate(solved):
        row, col = divmod(index % across**2, across)
        left, top, grid = 30 + col * slot, 780 - row * (slot + 20), route.maze.grid.tolist()
        size = (slot - 20) / len(grid)
        canvas.setFillGray(0)
        canvas.drawString(left, top + 5, str(index + 1))
        canvas.rect(left, top, size * len(grid), -size * len(grid))
        canvas.setFillGray(0.87)
        for y, cells in enumerate(grid):
            for x in [x for x, is_open in enumerate(cells) if not is_open]:
                canvas.rect(left + x * size, top - y * size, size, -size, fill=1)
        line = canvas.beginPath()
        for step, (y, x) in enumerate(route.cells):
            (line.lineTo if step else line.moveTo)(left + (x + 0.5) * size, top - (y + 0.5) * size)
        canvas.drawPath(line)
        if (index + 1) % across**2 == 0:
            canvas.showPage()
    canvas.save()


def races():
    with tempfile.TemporaryDirectory() as folder:
        out, batch = Path(folder, "key.pdf"), Path(folder, "set.jsonl")
        for side, count, across in (21, 120, 2), (501, 1, 1):
            solved = partial(routes, side, count)
            yield Race(
                f"An answer key for {count} of {side}x{side}",
                lambda solved=solved, n=across: partial(save_worksheet, out, solved(), key=True, per_page=n**2),
                {"ReportLab by hand": lambda solved=solved, n=across: partial(by_hand, out, solved(), n)},
                target=2,
                answer=None,
            )
        generate = partial(command, RATMAZE, "generate", "--seed", 1, "-o", batch)
        yield Race(
            "`ratmaze solve set.jsonl -o key.pdf`, 30 of 21x21, whole process",
            lambda: command(RATMAZE, "solve", batch, "-o", out),
            prepare=generate("21x21", "-n", 30),
        )
        for options in "--min-backtracks 10", "--algorithm scatter --solvable 0.8", "--symbols #.AB":
            yield Race(
                f"`ratmaze generate 11x11 -n 10000 {options}`",
                partial(generate, "11x11", "-n", 10_000, *options.split()),
            )
