"""Wide counts against release 0.1.0, whose interpreter RATMAZE_RELEASED names. Without it, ratmaze runs alone.

Each entrant is a whole process.
"""

import os
import sys

from benchmarks.counting_races import published
from benchmarks.harness import Race, command
from benchmarks.mazes import open_grid, scattered

RELEASED = os.environ.get("RATMAZE_RELEASED")
# Each comes to a whole number, on which the two must agree. The braces take the option for threads.
COUNT = "routes.count({})"
BY_LENGTH = "sum(length * count for length, count in routes.count_by_length({}).items())"
HEAT = "round(1e6 * routes.heat({}).sum())"
SAMPLE = "len(routes.sample(100, 1, {}))"


def asking(python, grids, rules, question):
    def entrant():
        mazes = [grid.astype(int).tolist() for grid in grids()]
        each = f"[ratmaze.Maze(grid).routes(**{rules}) for grid in {mazes}]"
        isolated = ["-I"] * (python == RELEASED)  # or a PYTHONPATH could hand it this ratmaze
        return command(python, *isolated, "-c", f"import ratmaze; print(sum({question} for routes in {each}))")

    return entrant


def race(name, grids, target, threads=1, expected=None, question=COUNT, **rules):
    rules = {"moves": 4} | rules
    peers = {"0.1.0": asking(RELEASED, grids, rules, question.format(""))} if RELEASED else {}
    name += ", one thread" if threads == 1 else f", {threads} threads"
    ours = asking(sys.executable, grids, rules, question.format(f"threads={threads}"))
    return Race(name, ours, peers, target, int, expected)


def square(side, times=1):
    return lambda: [open_grid(side)] * times


def walled(side, density, mazes):
    return lambda: [scattered(side, density, 4, 100 * seed) for seed in range(mazes)]


def races():
    for side in (16, 17):
        for threads, target in ((1, 2), (2, 3.6)):
            yield race(f"Count, open {side}x{side}", square(side), target, threads, published(4, side))
    yield race("Count, open 14x14, from (1, 1)", square(14), 6, start=(1, 1))
    yield race("Count, open 14x14, from (3, 4) to (10, 9)", square(14), 6, start=(3, 4), goal=(10, 9))
    for side, density, mazes in ((16, 0.05, 3), (16, 0.1, 5), (20, 0.15, 5), (24, 0.25, 20)):
        yield race(f"Count, {mazes} of {side}x{side} with {density:.0%} walls", walled(side, density, mazes), 2)
    yield race("Count through every cell, open 15x15", square(15), 2, every_cell=True)
    for threads, target in ((1, None), (2, 2)):
        yield race("Count, eight moves, open 9x9", square(9), target, threads, published(8, 9), moves=8)
        yield race("Heat, open 14x14", square(14), target, threads, question=HEAT)
        yield race("100 samples, open 14x14", square(14), target, threads, question=SAMPLE)
        # Once takes hardly longer than to start Python.
        yield race("Count by length, open 12x12, five times", square(12, 5), target, threads, question=BY_LENGTH)
