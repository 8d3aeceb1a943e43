"""Times the shortest-route engines on both sides of each threshold that picks among them.

A row is one kind of ground. Each engine has two times: a random query on a maze whose indexes are built, and then one
query across a new maze. The engine that `pick_engine` takes is in bold. It cannot know how many queries will follow, so
a threshold lies between the two crossings. Run this again after changing an engine, and move the thresholds to suit.
"""

import timeit
from unittest import mock

import numpy as np

import ratmaze
from benchmarks import mazes
from benchmarks.harness import duration
from ratmaze.search import strips, workspace
from ratmaze.search.engines import cheapest, pick_engine

QUERIES = 40


def obstacles(side, density, shape):
    """This many obstacles to a cell, each a rectangle of that shape."""
    corners = np.random.default_rng(1).random((side, side)) < density
    return ~np.any([np.roll(corners, offset, (0, 1)) for offset in np.ndindex(shape)], axis=0)


def best_of_three(work):
    return min(timeit.repeat(work, number=1, repeat=3))


def many_queries(grid, moves, engine, **rules):
    maze = ratmaze.Maze(grid)
    ends = np.random.default_rng(2).choice(np.argwhere(grid), (QUERIES, 2)).tolist()
    puzzles = [maze.routes(moves, start=start, goal=goal, **rules)._puzzle for start, goal in ends if start != goal]
    return duration(best_of_three(lambda: [cheapest(puzzle, engine) for puzzle in puzzles]) / len(puzzles))


def row(name, grid, moves, engines, **rules):
    cells = np.argwhere(np.isfinite(ratmaze.Maze(grid).toward(np.argwhere(grid)[grid.sum() // 2 :][:99], 4).cost))

    def across():
        return ratmaze.Maze(grid, start=cells[0], goal=cells[len(cells) * 4 // 5]).routes(moves, **rules)._puzzle

    def times(engine):
        new = duration(best_of_three(lambda: cheapest(across(), engine)))
        text = f"{many_queries(grid, moves, engine, **rules)}; {new}"
        return f"**{text}**" if engine == pick_engine(across()) else text

    return [name, *map(times, engines)]


def clutter():
    engines = ["jumps", "stepper", "skipping stepper", "astar"]
    yield ["Eight moves, 511 square", *engines]
    for shape in ((1, 1), (1, 2), (3, 3)):
        for density in (0.003, 0.01, 0.02, 0.05, 0.1, 0.25)[: 4 if shape == (3, 3) else None]:
            name = f"{density:.1%} obstacles of {shape[0]}x{shape[1]}"
            yield row(name, obstacles(511, density, shape), 8, engines)
    yield row("Halls of 15x15", mazes.halls(511), 8, engines)
    yield row("Rooms of 7x7", mazes.small_rooms(512), 8, engines)
    yield row("Caves", mazes.caves(511, 3, -0.5), 8, engines)
    yield row("A perfect maze, cutting corners", mazes.perfect(511), 8, engines, corners="one")


def diagonal_costs():
    engines = ["jumps", "stepper", "astar"]
    yield ["Eight moves, 511 square", *engines]
    grounds = {f"{density:.1%} walls": obstacles(511, density, (1, 1)) for density in (0.006, 0.02, 0.2)}
    for name, grid in (grounds | {"Halls of 15x15": mazes.halls(511)}).items():
        for cost in (1, 1.1, 1.85, 1.95):
            yield row(f"{name}, a diagonal cost of {cost}", grid, 8, engines, diagonal_cost=cost)
    for cost in (1.85, 2):  # ties multiply with the distance
        name = f"2.0% walls, 2047 square, cutting corners at a cost of {cost}"
        yield row(name, obstacles(2047, 0.02, (1, 1)), 8, engines, diagonal_cost=cost, corners="one")


def space():
    engines = ["hadlock", "hadlock then jumps"]
    yield ["Four moves", *engines]
    for side in (63, 127, 511):
        yield row(f"Halls of 15x15, {side} square", mazes.halls(side), 4, engines)
    for density in (0.02, 0.05, 0.08, 0.2):
        grid = mazes.halls(511) & obstacles(511, density, (1, 1))
        yield row(f"Halls of 15x15 with {density:.0%} walls, 511 square", grid, 4, engines)


def strip_widths():
    shifts = (0, 4, 5, 6)
    yield ["A* with eight moves, 20% walls", "no strips", *(f"strips of {2**shift}" for shift in shifts[1:])]
    for side in (150, 300, 600, 1500):
        times = []
        for shift in shifts:
            with mock.patch.multiple(strips, SHIFT=shift, LEAST_SIDE=0):
                workspace._spares_for.cache_clear()
                times.append(many_queries(obstacles(side, 0.2, (1, 1)), 8, "astar"))
        yield [f"{side} square", *times]
    workspace._spares_for.cache_clear()


def print_table(words):
    for table in (clutter, diagonal_costs, space, strip_widths):
        if words in table.__name__:
            for number, cells in enumerate(table()):
                print(f"| {' | '.join(cells)} |" + ("\n" + "|---" * len(cells) + "|") * (number == 0), flush=True)
            print()
