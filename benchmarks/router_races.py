"""A router against `shortest()` on the same queries, on one thread. Building it is timed apart.

The targets are multiples of release 0.1.0's `shortest()`, which races too if RATMAZE_RELEASED names its interpreter.
That runs in a process of its own, so its memory is not weighed.
"""

import pickle
from functools import cache, partial
from operator import attrgetter
from subprocess import PIPE, Popen

import numpy as np

import ratmaze
from benchmarks import mazes
from benchmarks.harness import DATA, Race
from benchmarks.release_races import RELEASED
from benchmarks.shortest_races import scenarios

# The targets for `costs` and for `route`.
MAPS = {
    "32room_000": (11, 5),
    "Berlin_0_256": (5.5, 2),
    "maze512-1-0": (4, 2),
    "maze512-32-0": (24, 4),
    "random512-10-0": (1, 1),
}

# Takes a maze and its queries, and then answers them all each time that it is asked.
SERVE = """
import pickle, sys, numpy, ratmaze
grid, costs, moves, pairs, with_cells = pickle.load(sys.stdin.buffer)
maze = ratmaze.Maze(grid, costs=costs)
def cost(route):
    if with_cells:
        numpy.asarray(route)
    return route.cost
while True:
    found = [cost(maze.routes(moves, start=start, goal=goal).shortest()) for start, goal in pairs]
    pickle.dump(found, sys.stdout.buffer)
    sys.stdout.flush()
    if not sys.stdin.buffer.read(1):
        break
"""


def by_the_release(load, moves, with_cells):
    maze, pairs = load()
    process = Popen([RELEASED, "-I", "-c", SERVE], stdin=PIPE, stdout=PIPE)

    def ask(message=b"?"):
        process.stdin.write(message)
        process.stdin.flush()
        return pickle.load(process.stdout)

    costs = None if maze.costs is None else maze.costs.tolist()
    ask(pickle.dumps((maze.grid.tolist(), costs, moves, pairs, with_cells)))
    return ask


def published(name):
    return ratmaze.load(DATA / "movingai" / f"{name}.map"), [query[:2] for query in scenarios(name)]


def made(make, count=1000):
    """Random pairs of cells from the largest part of a map."""
    from scipy.ndimage import label

    costs = make()
    parts = label(costs)[0]
    cells = np.argwhere(parts == 1 + np.bincount(parts.ravel())[1:].argmax())
    pairs = cells[np.random.default_rng(2).integers(len(cells), size=(count, 2))]
    return ratmaze.Maze.from_costs(costs), [(tuple(start), tuple(goal)) for start, goal in pairs.tolist()]


def races_on(name, load, moves, targets=(2, 2)):
    load = cache(load)

    def by_search(read):
        maze, pairs = load()
        return lambda: [read(maze.routes(moves, start=start, goal=goal).shortest()) for start, goal in pairs]

    def costs():
        router, (starts, goals) = load()[0].router(moves), np.array(load()[1]).swapaxes(0, 1)
        return lambda: router.costs(starts, goals, threads=1)

    def routes():
        router, pairs = load()[0].router(moves), load()[1]
        return lambda: [with_cells(router.route(start, goal)) for start, goal in pairs]

    def with_cells(route):
        np.asarray(route)
        return route

    def rounded(found):
        return np.round([getattr(each, "cost", each) for each in found], 6).tolist()

    name = f"{moves} moves, {name}"
    yield Race(f"Build, {name}", lambda: partial(load()[0].router, moves), answer=None, prepare=load)
    for ours, read, target in (costs, attrgetter("cost"), targets[0]), (routes, with_cells, targets[1]):
        title = f"`{'costs' if ours is costs else 'route'}`, {name}"
        yield Race(title, ours, {"`shortest`": partial(by_search, read)}, 1, rounded)
        if RELEASED:
            released = partial(by_the_release, load, moves, ours is routes)
            yield Race(f"{title}, against 0.1.0", ours, {"0.1.0": released}, target, rounded)


def on_threads(threads):
    maze, pairs = made(partial(mazes.small_rooms, 512), 500)
    router, cells = maze.router(8), np.reshape(pairs, (-1, 2))
    return lambda: router.table(cells, threads=threads).sum()


def searching_on(threads):
    maze, pairs = made(partial(mazes.scattered, 512, 0.1), 1000)
    router, (starts, goals) = maze.router(8), np.transpose(pairs, (1, 0, 2))
    return lambda: router.costs(starts, goals, threads=threads).sum()


def races():
    if (DATA / "movingai").is_dir():
        for name, targets in MAPS.items():
            yield from races_on(f"all queries of {name}", partial(published, name), 8, targets)
    for name, make, moves in [
        ("512 square, caves", partial(mazes.caves, 512, 12, -0.4), 8),
        ("512 square, open ground with many rocks", partial(mazes.caves, 512, 6, -0.9), 8),
        ("512 square, small rooms", partial(mazes.small_rooms, 512), 8),
        ("512 square, 35% walls", partial(mazes.scattered, 512, 0.35), 8),
        ("512 square, 25% walls", partial(mazes.scattered, 512, 0.25), 8),
        ("512 square, caves", partial(mazes.caves, 512, 12, -0.4), 4),
    ]:
        yield from races_on(name, partial(made, make), moves)
    terrain = partial(np.random.default_rng(1).integers, 1, 10, (512, 512))
    yield from races_on("512 square, costs 1 to 9", partial(made, terrain, 100), 8)
    name = "`table` of 1,000 cells, 512 square, small rooms, two threads"
    yield Race(name, partial(on_threads, 2), {"one thread": partial(on_threads, 1)})
    name = "`costs` with no index, 512 square, 10% walls, two threads"
    yield Race(name, partial(searching_on, 2), {"one thread": partial(searching_on, 1)})
