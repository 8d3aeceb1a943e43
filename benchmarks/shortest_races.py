"""Shortest routes against the compiled path finders. Every query ends with the route's cells in an array."""

from dataclasses import replace
from functools import cache, partial

import numpy as np

import ratmaze
from benchmarks import mazes, peers
from benchmarks.harness import DATA, Race

MAPS = {"Berlin_0_256": 20, "32room_000": 20, "maze512-32-0": 20, "maze512-1-0": 10, "random512-10-0": 2.5}
SAMPLE = 50  # queries of a map, spread evenly over its lengths
# These cut corners, or price a diagonal otherwise; tcod's routes are not always shortest. They race all the same.
INEXACT_EIGHT = frozenset(peers.WEIGHTED)
INEXACT_FOUR = frozenset({"tcod", "dijkstra3d bidirectional"})


def cells_of(routes):
    route = routes.shortest()
    return route and np.asarray(route)


def route_costs(costs, found):
    def cost(cells):
        cells = np.asarray(cells, int)
        return round(float(np.hypot(*np.diff(cells, axis=0).T) @ costs()[cells[1:, 0], cells[1:, 1]]), 3)

    return [None if cells is None else cost(cells) for cells in found]


def race(name, costs, queries, moves, ours, target, rivals=None):
    def peer(make):
        query, ends = make(costs(), moves == 8), queries()
        return lambda: [query(start, goal) for start, goal in ends]

    rivals = rivals or (peers.EIGHT if moves == 8 else peers.FOUR)
    return Race(
        name,
        ours,
        {name: partial(peer, make) for name, make in rivals.items()},
        target,
        partial(route_costs, costs),
        patience=30,
        inexact=INEXACT_EIGHT if moves == 8 else INEXACT_FOUR,
        prepare=costs,
    )


def scenarios(name):
    rows = [line.split()[4:] for line in (DATA / "movingai" / f"{name}.map.scen").read_text().splitlines()[1:]]
    return [((int(y), int(x)), (int(goal_y), int(goal_x)), float(length)) for x, y, goal_x, goal_y, length in rows]


def on_one_maze(name, grid, queries, moves, target, rivals=None):
    def ours():
        maze, ends = ratmaze.Maze(grid()), queries()
        return lambda: [cells_of(maze.routes(moves, start=start, goal=goal)) for start, goal in ends]

    return race(name, grid, queries, moves, ours, target, rivals)


def many_queries(name, moves, target):
    grid = cache(lambda: ratmaze.load(DATA / "movingai" / f"{name}.map").grid.copy())

    def queries():
        every = scenarios(name)
        return [every[index][:2] for index in np.linspace(0, len(every) - 1, SAMPLE).astype(int)]

    return on_one_maze(f"{moves} moves, {SAMPLE} queries, {name}", grid, queries, moves, target)


def random_queries(name, make, target):
    """Between cells of the part of the map that holds its middle open cell."""
    grid = cache(make)

    def queries():
        middle = np.argwhere(grid())[grid().sum() // 2]
        cells = ratmaze.Maze(grid()).reach(middle, 4).cells
        return [tuple(map(tuple, ends)) for ends in np.random.default_rng(3).choice(cells, (4 * SAMPLE, 2)).tolist()]

    return on_one_maze(
        f"8 moves, {4 * SAMPLE} queries, {name}", grid, queries, 8, target, {"nano-astar": peers.nano_astar}
    )


def published(name):
    def ours():
        maze, every = ratmaze.load(DATA / "movingai" / f"{name}.map"), scenarios(name)
        return lambda: sum(
            abs(maze.routes(8, start=start, goal=goal).shortest().cost - length) > 0.01 for start, goal, length in every
        )

    return Race(f"8 moves, all {len(scenarios(name)):,} published lengths, {name}", ours, expected=0)


def corner_to_corner(costs):
    return lambda: [((0, 0), (costs().shape[0] - 1, costs().shape[1] - 1))]


def one_query(kind, side, make, moves, target):
    grid = cache(lambda: make(side))

    def ours():
        cells = grid()
        return lambda: [cells_of(ratmaze.Maze(cells).routes(moves))]

    # At the largest size these need minutes or gigabytes, and are far from the fastest at the others.
    rivals = {name: make for name, make in peers.FOUR.items() if name != "tcod"} if side > 2000 else None
    return race(
        f"{moves} moves, new maze, {side} square, {kind}", grid, corner_to_corner(grid), moves, ours, target, rivals
    )


def like_for_like(kind, side, make):
    """The fastest peers cut corners and price a diagonal at 1, which is far less work. So race on equal rules too."""
    exact = one_query(kind, side, make, 8, 2)
    yield replace(
        exact, name=f"{exact.name}; peers with the same answer", peers={"nano-astar": exact.peers["nano-astar"]}
    )

    def ours():
        cells = make(side)
        return lambda: [cells_of(ratmaze.Maze(cells).routes(8, corners="always", diagonal_cost=1))]

    rivals = {"pyastar2d": exact.peers["pyastar2d"]}
    yield Race(
        f"{exact.name}; by pyastar2d's rules", ours, rivals, 2, lambda found: len(found[0]), prepare=exact.prepare
    )


@cache
def terrain():
    return np.random.default_rng(1).integers(1, 10, (1023, 1023)) * mazes.scattered(1023, 0.1)


def with_costs(moves):
    def ours():
        grid, costs = terrain() > 0, terrain().astype(np.float32)
        return lambda: [cells_of(ratmaze.Maze(grid, costs=costs).routes(moves))]

    name = f"{moves} moves, new maze, 1023 square, costs 1 to 9"
    return race(name, terrain, corner_to_corner(terrain), moves, ours, 2, peers.WEIGHTED)


def field(weighted):
    """The cost from every cell to the centre. Peers spread from it, which differs only in which end is paid for."""

    def table():
        costs = (terrain() if weighted else terrain() > 0).astype(np.int32)
        costs[511, 511] = 1
        return costs

    def ours():
        grid, costs = table() > 0, table() if weighted else None
        return lambda: (ratmaze.Maze(grid, costs=costs).toward((511, 511), 4).cost, True)

    def dijkstra3d():
        from dijkstra3d import distance_field

        weights = np.asfortranarray(np.where(table(), table(), np.inf), np.float32)
        return lambda: (distance_field(weights, (511, 511), connectivity=4), False)

    def tcod():
        from tcod.path import dijkstra2d, maxarray

        costs = table()

        def work():
            distance = maxarray(costs.shape)
            distance[511, 511] = 0
            return dijkstra2d(distance, costs, 1, None, out=distance), False

        return work

    def scipy():
        from scipy.sparse.csgraph import dijkstra

        graph = peers.adjacency(table())
        return lambda: (dijkstra(graph, indices=511 * 1023 + 511).reshape(1023, 1023), False)

    def total(result):
        cost, inward = result
        return (cost + (table() - 1) * inward)[cost < 1e9].sum(dtype=float)

    name = f"`toward`, new maze, 1023 square, {'costs 1 to 9' if weighted else '10% walls'}"
    return Race(name, ours, {"dijkstra3d": dijkstra3d, "tcod": tcod, "SciPy": scipy}, 2, total, prepare=terrain)


def races():
    if (DATA / "movingai").is_dir():
        for name, target in MAPS.items():
            yield many_queries(name, 8, target)
        for name in MAPS:
            yield many_queries(name, 4, 4)
        yield from map(published, MAPS)
    for side in (64, 128, 256, 512):
        yield random_queries(f"{side} square, small rooms", partial(mazes.small_rooms, side), 20)
        yield random_queries(f"{side} square, caves", partial(mazes.caves, side, 6, -0.5), 20)
    kinds = {
        "open": mazes.open_grid,
        "25% walls": partial(mazes.scattered, density=0.25),
        "perfect maze": mazes.perfect,
        "walled-in goal": lambda side: mazes.walled_in(mazes.scattered(side, 0.1)),
    }
    for side in (31, 255, 1023, 4095):
        for kind, make in kinds.items():
            yield one_query(kind, side, make, 4, 1.5 if side == 31 else 4)
    scatters = {f"{density:.0%} walls": partial(mazes.scattered, density=density) for density in (0.02, 0.25)}
    for side in (255, 1023):
        for kind, make in {**kinds, **scatters, "halls": mazes.halls}.items():
            yield one_query(kind, side, make, 8, 2)
        for kind, make in scatters.items():
            yield from like_for_like(kind, side, make)
    yield from map(with_costs, (4, 8))
    yield from map(field, (False, True))
