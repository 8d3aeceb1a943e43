"""Counts and samples against Graphillion, given a good edge order, and against a plain big-integer loop."""

import csv
from functools import partial
from itertools import islice, product

import numpy as np

import ratmaze
from benchmarks.harness import DATA, Race
from benchmarks.mazes import open_grid, perfect, scattered
from ratmaze import Routes


def braided(side, share, seed):
    """A perfect maze without its border, with a share of all its wall cells opened, posts too."""
    grid = ratmaze.generate(side, side, seed=seed).grid[1:-1, 1:-1].copy()
    walls = np.flatnonzero(~grid)
    grid.flat[np.random.default_rng(seed).choice(walls, int(share * len(walls)), replace=False)] = True
    return grid


def woods(slopes):
    """Junctions six by six in a 141x141, joined by winding corridors of many lengths; with slopes, only downhill."""
    rng = np.random.default_rng(23)
    grid = np.zeros((141, 141), bool)
    lines = range(10, 131, 24)
    for view in (grid, grid.T):
        for row, col in product(lines, lines[:-1]):
            view[row, col : col + 25] = True
            for bend in (col + 10, col + 14):
                depth = rng.integers(2, 8)
                view[row : row + depth, bend : bend + 3] = True
                view[row : row + depth - 1, bend + 1] = False
    grid[:10, 10] = grid[130:, 130] = True
    uphill = np.ones_like(grid)
    uphill[np.ix_(lines, np.add(lines, 1))] = not slopes
    return ratmaze.Maze(grid, start=(0, 10), goal=(140, 130), exits={"L": uphill, "U": uphill.T})


def longest_in_the_woods(slopes):
    maze = woods(slopes)
    return lambda: maze.routes(4).longest().length


def ours(make, moves=4, ask=Routes.count, **rules):
    def entrant():
        grid = make()
        ratmaze.Maze([[1, 1], [1, 1]]).routes(4).count()  # loads the engines, as the peers' imports are untimed too
        return lambda: ask(ratmaze.Maze(grid).routes(moves, **rules))

    return entrant


def refusal(routes):
    try:
        routes.count()
    except ratmaze.TooLargeError:
        return True
    return False


def graphillion(make, steps=((0, 1), (1, 0)), ask=lambda paths: paths.len()):
    def entrant():
        from graphillion import GraphSet

        cells = [tuple(cell) for cell in np.argwhere(make()).tolist()]
        numbers = {cell: number for number, cell in enumerate(cells, 1)}
        pairs = [((row, col), (row + down, col + right)) for row, col in cells for down, right in steps]
        edges = [(numbers[cell], numbers[other]) for cell, other in pairs if other in numbers]

        def work():
            GraphSet.set_universe(edges, traversal="as-is")
            return ask(GraphSet.paths(1, len(cells)))

        return work

    return {"Graphillion": entrant}


def row_loop(make):
    def entrant():
        rows = make().tolist()

        def work():
            ways = [1] + [0] * (len(rows[0]) - 1)
            for row in rows:
                left = 0
                for col, is_open in enumerate(row):
                    ways[col] = left = left + ways[col] if is_open else 0
            return ways[-1]

        return work

    return {"a big-integer loop": entrant}


def published(moves, side):
    """The count for an open square from the OEIS, if the public data sets are there."""
    if not (DATA / "counts.csv").exists():
        return None
    with open(DATA / "counts.csv") as file:
        wanted = [str(moves), "false", str(side), str(side)]
        return next(int(row[5]) for row in csv.reader(file) if row[1:5] == wanted)


def races():
    for side in (11, 13, 14):
        make = partial(open_grid, side)
        target = 25 if side > 11 else None
        yield Race(f"Count, open {side}x{side}", ours(make), graphillion(make), target, expected=published(4, side))
    for side in (15, 18, 19):
        yield Race(f"Count, open {side}x{side}", ours(partial(open_grid, side)), expected=published(4, side))
    for seed in range(4):
        make = partial(scattered, 20, 0.25, 4, 100 * seed)
        yield Race(f"Count, 20x20 with 25% walls, maze {seed + 1}", ours(make), graphillion(make), 25, patience=20)
    for seed in range(4):
        make = partial(braided, 101, 0.05, seed)
        yield Race(f"Count, 101x101 perfect maze with 5% of its walls opened, maze {seed + 1}", ours(make))
    yield Race("Count, 4001x4001 perfect maze", ours(partial(perfect, 4001)), expected=1)

    make = partial(open_grid, 8)
    eight = graphillion(make, ((0, 1), (1, -1), (1, 0), (1, 1)))
    yield Race("Count, eight moves, open 8x8", ours(make, 8), eight, expected=published(8, 8))

    make = partial(open_grid, 10)
    yield Race(
        "10,000 samples, open 10x10",
        ours(make, ask=lambda routes: routes.sample(10_000, seed=1)),
        graphillion(make, ask=lambda paths: list(islice(paths.rand_iter(), 10_000))),
        50,
        answer=len,
    )
    yield Race(
        "Count within 30 moves, open 10x10",
        ours(make, max_moves=30),
        graphillion(make, ask=lambda paths: paths.smaller(31).len()),
        expected=3_098_247_352,
    )
    yield Race("Heat, open 10x10", ours(make, ask=Routes.heat), answer=None)

    yield Race("Count through every cell, eight moves, open 8x8", ours(partial(open_grid, 8), 8, every_cell=True))
    yield Race("Count, open 3x3", ours(partial(open_grid, 3)), expected=12)

    for seed in range(2):
        make = partial(scattered, 12, 0.12, 4, 100 * seed)
        yield Race(
            f"Longest route, 12x12 with 12% walls, maze {seed + 1}",
            ours(make, ask=lambda routes: routes.longest().length),
            graphillion(make, ask=lambda paths: len(next(paths.max_iter()))),
            10,
        )
    for slopes in (False, True):
        name = f"Longest route, 141x141 of corridors with 36 junctions{' and slopes' * slopes}"
        yield Race(name, partial(longest_in_the_woods, slopes))
    for moves in ("R,D,SE", "RDL"):
        make = partial(scattered, 2000, 0.1, "RD")
        yield Race(
            f"Longest route by {moves}, 2000x2000 with 10% walls", ours(make, moves, Routes.longest), answer=None
        )

    # The peak memory of these must be below the budget.
    make = partial(open_grid, 12)
    for name, ask in (("10,000 samples", partial(Routes.sample, n=10_000, seed=1)), ("Heat", Routes.heat)):
        yield Race(
            f"{name}, open 12x12, in a budget of 64 MiB", ours(make, ask=partial(ask, memory="64M")), answer=None
        )
    for side in (40, 3000):
        yield Race(f"Refuse an open {side}x{side}", ours(partial(open_grid, side), ask=refusal), expected=True)

    for side, target in ((1000, 8), (3000, 4)):
        make = partial(scattered, side, 0.1, "RD")
        yield Race(f"Count right and down, {side}x{side} with 10% walls", ours(make, "RD"), row_loop(make), target)
    make = partial(scattered, 10_000, 0.1, "RD")
    yield Race("Count right and down, 10000x10000 with 10% walls", ours(make, "RD"), answer=None)
    make = partial(scattered, 4000, 0.1, "RD")
    yield Race("Heat right and down, 4000x4000 with 10% walls", ours(make, "RD", Routes.heat), answer=None)
    ten = partial(Routes.sample, n=10, seed=1)
    yield Race("10 samples right and down, 4000x4000 with 10% walls", ours(make, "RD", ten), answer=len, expected=10)
