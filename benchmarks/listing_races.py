"""The classic jobs, one right-and-down route and all routes; then routes by cost, and with turns."""

import sys
from functools import cache, partial
from itertools import islice
from pathlib import Path

import numpy as np

import ratmaze
from benchmarks import mazes, peers
from benchmarks.harness import RATMAZE, Race, command

EXAMPLES = Path(__file__).parents[1] / "examples"


def first_route(side, solvable):
    @cache
    def grid():
        cells = mazes.scattered(side, 0.1, "RD")
        if not solvable:  # cut off at the start, which an engine that works back from the goal learns last
            cells[0, 1] = cells[1, 0] = False
        return cells

    def ours():
        cells = grid()
        return lambda: (route := ratmaze.Maze(cells).routes("RD").first()) and np.asarray(route)

    def pyastar2d():
        query = peers.pyastar2d(grid(), False)
        return lambda: query((0, 0), (side - 1, side - 1))

    return Race(
        f"Right/down `first()`, {side} square, 10% walls, {'solvable' if solvable else 'a walled-in start'}",
        ours,
        {"pyastar2d": pyastar2d},
        5,
        lambda cells: 0 if cells is None else len(cells),
        2 * side - 1 if solvable else 0,
        prepare=grid,
    )


def count_directions(side, moves):
    def work():
        found = 0
        for route in ratmaze.Maze(mazes.open_grid(side)).routes(moves):
            route.directions  # noqa: B018
            found += 1
        return found

    return work


def igraph():
    from igraph import Graph

    graph = Graph.Lattice([6, 6], circular=False)
    return lambda: len(graph.get_all_simple_paths(0, 35))


def backtracker():
    grid, last = mazes.open_grid(12).tolist(), 11

    def work():
        found = []

        def extend(row, col, moves):
            if row == col == last:
                found.append(moves)
                return
            if col < last and grid[row][col + 1]:
                extend(row, col + 1, moves + "R")
            if row < last and grid[row + 1][col]:
                extend(row + 1, col, moves + "D")

        extend(0, 0, "")
        return len(found)

    return work


def first_hundred():
    """The cheapest routes of an open 40x40 with costs from 1 to 9."""
    costs = np.random.default_rng(1).integers(1, 10, (40, 40))

    def ours():
        return lambda: [r.cost for r in islice(ratmaze.Maze(costs > 0, costs=costs).routes(4).by_cost(), 100)]

    def graph():
        import networkx as nx

        graph = nx.grid_2d_graph(40, 40).to_directed()
        nx.set_edge_attributes(graph, {(a, b): int(costs[b]) for a, b in graph.edges}, "cost")
        return nx, graph

    def networkx():
        nx, grid = graph()
        paths = partial(nx.shortest_simple_paths, grid, (0, 0), (39, 39), "cost")
        return lambda: [nx.path_weight(grid, path, "cost") for path in islice(paths(), 100)]

    def igraph():
        from igraph import Graph

        grid = Graph.from_networkx(graph()[1])
        paths = partial(grid.get_k_shortest_paths, 0, 1599, 100, weights="cost")
        return lambda: [costs.ravel()[path[1:]].sum() for path in paths()]

    name = "The 100 cheapest routes of a 40x40 with costs, against"
    yield Race(f"{name} NetworkX", ours, {"NetworkX": networkx}, 50)
    yield Race(f"{name} igraph", ours, {"igraph": igraph}, 2)


def with_turns(name, make, turn_cost):
    """Corner to corner, facing right. Both sides set their search up anew, as for a map that is new."""

    def ours():
        grid = make()
        return lambda: ratmaze.Maze(grid).routes(4, turn_cost=turn_cost, facing="R").shortest().cost

    def tcod(heuristic):
        from tcod.path import CustomGraph, Pathfinder

        grid = make().astype(np.int8)
        last = len(grid) - 1

        def work():
            graph = CustomGraph((4, *grid.shape))
            costs = np.broadcast_to(grid, graph.shape)
            for heading, step in enumerate([(0, 1), (1, 0), (0, -1), (-1, 0)]):
                facing = np.broadcast_to(np.arange(4, dtype=np.int8)[:, None, None] == heading, graph.shape)
                graph.add_edge((0, *step), 1, cost=costs, condition=facing)
            for turn in (1, -1, 3, -3):
                graph.add_edge((turn, 0, 0), turn_cost, cost=costs)
            if heuristic:
                graph.set_heuristic(cardinal=1)
            finder = Pathfinder(graph)
            finder.add_root((0, 0, 0))
            for heading in (0, 1):  # the corner is entered going right or down
                finder.path_to((heading, last, last))
            return finder.distance[:2, last, last].min()

        return work

    entrants = {"tcod": partial(tcod, True), "tcod, Dijkstra": partial(tcod, False)}
    return Race(f"`shortest` with a turn at {turn_cost}, {name}", ours, entrants, 3)


def races():
    for side in (1023, 4095):
        for solvable in (True, False):
            yield first_route(side, solvable)
    name = "All 1,262,816 four-way routes of the open 6x6"
    yield Race(name, lambda: count_directions(6, 4), {"igraph": igraph}, 5, expected=1_262_816)
    name = "All 705,432 right/down routes of the open 12x12"
    yield Race(name, lambda: count_directions(12, "RD"), {"plain backtracker": backtracker}, 4, expected=705_432)
    yield from first_hundred()
    yield with_turns("16 square, 25% walls", lambda: mazes.scattered(16, 0.25), 2)
    yield with_turns("512 square, 25% walls", lambda: mazes.scattered(512, 0.25), 2)
    yield with_turns("511 square, halls", lambda: mazes.halls(511), 2)
    yield with_turns("141 square, a maze with loops", lambda: mazes.looped(141), 1000)
    yield Race(
        "`ratmaze solve` on the 4x4",
        lambda: command(RATMAZE, "solve", EXAMPLES / "classic.txt"),
        {"`import numpy`": lambda: command(sys.executable, "-c", "import numpy")},
        1 / 2,
        None,
    )
