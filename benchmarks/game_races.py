"""What a game or a robot asks on every turn: range, edits, crowds, large units and waypoints."""

import heapq
from functools import cache, partial

import numpy as np

import ratmaze
from benchmarks import mazes
from benchmarks.harness import DATA, Race

SIDE = 512
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
TURNS = 50  # in one timing, since each takes only microseconds


@cache
def ground(kind, side=SIDE):
    """Costs, with 0 for a wall."""
    if kind == "halls":
        return np.pad(mazes.halls(side - 1), (0, 1)).astype(np.int8)
    grid = mazes.scattered(side, 0.1)
    return (grid * (np.random.default_rng(1).integers(1, 10, grid.shape) if kind == "costs 1 to 9" else 1)).astype(
        np.int8
    )


def open_cells(costs, number, seed=0):
    return [*map(tuple, np.random.default_rng(seed).choice(np.argwhere(costs), number, replace=False).tolist())]


def python_flood(costs, start, within):
    """Breadth-first search, a ring at a time. The tables have a ring of walls on their far sides."""
    found, ring = {start: 0}, [start]
    for moves in range(1, within + 1):
        ring, last = [], ring
        for row, col in last:
            for down, right in STEPS:
                if costs[row + down][col + right] and (cell := (row + down, col + right)) not in found:
                    found[cell] = moves
                    ring.append(cell)
    return found


def python_dijkstra(costs, start, within):
    found, waiting = {start: 0}, [(0, start)]
    while waiting:
        cost, (row, col) = heapq.heappop(waiting)
        if cost == found[row, col]:
            for down, right in STEPS:
                price, cell = costs[row + down][col + right], (row + down, col + right)
                if price and cost + price < found.get(cell, within + 1):
                    found[cell] = cost + price
                    heapq.heappush(waiting, (cost + price, cell))
    return found


def reach(kind, within, side=SIDE, as_table=False):
    """`as_table` also reads each `cost`, and drops it before the next, as a game does once it has drawn it."""

    def ours():
        maze, starts = ratmaze.Maze.from_costs(ground(kind, side)), open_cells(ground(kind, side), TURNS)

        def cells_after_cost(start):
            found = maze.reach(start, 4, within=within)
            assert found.cost[start] == 0
            return found.cells

        if as_table:
            return lambda: [*map(cells_after_cost, starts)]
        return lambda: [maze.reach(start, 4, within=within).cells for start in starts]

    def python():
        costs, starts = np.pad(ground(kind, side), (0, 1)).tolist(), open_cells(ground(kind, side), TURNS)
        search = python_dijkstra if kind == "costs 1 to 9" else python_flood
        return lambda: [search(costs, start, within) for start in starts]

    def cells(results):
        return [sorted(map(tuple, found.tolist() if isinstance(found, np.ndarray) else found)) for found in results]

    name = f"`reach` within {within}{' and its `cost`' * as_table}, {TURNS} starts, {side} square, {kind}"
    return Race(name, ours, {"plain Python": python}, None if as_table else 5, cells)


def short_queries(costs, number=20):
    """Pairs of open cells that are at most ten rows and ten columns apart."""
    rng, queries = np.random.default_rng(2), []
    for start in open_cells(costs, number):
        top, left = max(0, start[0] - 10), max(0, start[1] - 10)
        near = np.argwhere(costs[top : start[0] + 11, left : start[1] + 11]) + np.array([top, left])
        queries.append((start, tuple(rng.choice(near).tolist())))
    return queries


def edits(kind, moves, edit, target):
    """Each turn changes a cell for good. tcod's routes are not always shortest, so only which exist must agree."""

    def turns():
        return open_cells(ground(kind), 5000, seed=3), short_queries(ground(kind))

    def ours():
        (cells, queries), start = turns(), ratmaze.Maze.from_costs(ground(kind))
        start.routes(moves).shortest()

        def work():
            maze = start
            for cell in cells[:TURNS]:
                maze = maze.edited(walls=[cell]) if edit == "wall" else maze.edited(costs={cell: 5})
                found = [maze.routes(moves, start=here, goal=there).shortest() for here, there in queries]
                found = [route and np.asarray(route) for route in found]
            return [cells is not None for cells in found]

        return work

    def tcod():
        from tcod.path import AStar

        (cells, queries), costs = turns(), ground(kind).copy()
        finder = AStar(costs, 2**0.5 if moves == 8 else 0)  # it reads the array as that changes

        def work():
            for cell in cells[:TURNS]:
                costs[cell] = 0 if edit == "wall" else 5
                found = [finder.get_path(*here, *there) for here, there in queries]
            return [bool(path) or here == there for path, (here, there) in zip(found, queries, strict=True)]

        return work

    name = f"{TURNS} turns of a new {edit} and 20 short queries, {moves} moves, {SIDE} square, {kind}"
    return Race(name, ours, {"tcod, kept": tcod}, target)


def edit_alone(kind, edit, is_used):
    """Against a copy of the grid and any costs. The copies and repairs of an edit wait until the new maze is used."""

    def made():
        maze = ratmaze.Maze.from_costs(ground(kind))
        maze.routes(8).shortest()
        return maze, open_cells(ground(kind), TURNS)

    def ours():
        maze, cells = made()
        change = (lambda cell: {"walls": [cell]}) if edit == "wall" else (lambda cell: {"costs": {cell: 5.5}})
        changes = [*map(change, cells)]
        if is_used:
            return lambda: [maze.edited(**arguments).grid.shape for arguments in changes]
        return lambda: [maze.edited(**arguments) for arguments in changes]

    def copy():
        maze, cells = made()
        arrays = [array.copy() for array in (maze.grid, maze.costs) if array is not None]

        def work():
            for _ in cells:
                copies = [array.copy() for array in arrays]
            return copies

        return work

    name = f"{TURNS} edits of a {edit}, {'each then used' if is_used else 'alone'}, {SIDE} square, {kind}"
    return Race(name, ours, {"copying the grid and costs": copy}, None if is_used else 1, answer=None)


def crowd(number):
    def walked(step):
        agents = np.array(open_cells(ground("10% walls"), number))

        def work():
            cells = agents
            for _ in range(TURNS):
                cells = step(cells)
            return cells

        return work

    def field():
        return ratmaze.Maze(ground("10% walls")).toward(open_cells(ground("10% walls"), 1), 4)

    def downhill():
        cost, steps = np.pad(field().cost, 1, constant_values=np.inf), np.array([(0, 0), *STEPS])

        def step(cells):
            near = cells[:, None] + (steps + 1)
            return cells + steps[cost[near[..., 0], near[..., 1]].argmin(axis=1)]

        return walked(step)

    def costs_left(cells):
        return field().cost[tuple(cells.T)].tolist()

    name = f"`field.step`, {TURNS} turns of {number:,} agents, {SIDE} square"
    return Race(name, lambda: walked(field().step), {"NumPy by hand": downhill}, 2, costs_left)


def inflation(name, grid, **unit):
    def ours():
        maze = ratmaze.Maze(grid())
        return lambda: maze.inflated(**unit).grid

    def scipy():
        from scipy.ndimage import distance_transform_edt, minimum_filter

        cells, size = grid(), unit.get("size")
        if size:
            return lambda: minimum_filter(cells, size, mode="constant", origin=-(size // 2))
        return lambda: distance_transform_edt(np.pad(cells, 1))[1:-1, 1:-1] >= unit["radius"]

    said = ", ".join(f"{key}={value}" for key, value in unit.items())
    return Race(f"`inflated({said})`, {name}", ours, {"SciPy": scipy}, answer=np.ndarray.tobytes)


def smoothing(name, maze, moves):
    def ours():
        route = maze().routes(moves).shortest()
        return lambda: route.waypoints(smooth=True)

    return Race(f"Smooth waypoints, corner to corner, {name}", ours)


def races():
    yield reach("10% walls", 6)
    yield reach("10% walls", 6, side=4096)
    yield from (reach("10% walls", 6, side, as_table=True) for side in (SIDE, 4096))
    yield reach("costs 1 to 9", 30)
    for moves in 4, 8:
        yield edits("costs 1 to 9", moves, "wall", 1.5)
        yield edits("costs 1 to 9", moves, "cost", 1.5)
        yield edits("10% walls", moves, "wall", 2)
        yield edits("halls", moves, "wall", 2)
    for kind, edit in ("costs 1 to 9", "wall"), ("costs 1 to 9", "cost"), ("10% walls", "wall"):
        yield from (edit_alone(kind, edit, is_used) for is_used in (False, True))
    yield from map(crowd, (200, 20_000))
    for unit in {"size": 2}, {"radius": 4}, {"radius": 30}:
        yield inflation("1023 square, a few walls", partial(mazes.scattered, 1023, 0.0002), **unit)
    if (sandbox := DATA / "ros" / "tb3_sandbox.yaml").exists():
        yield inflation("Nav2's sandbox", lambda: ratmaze.load(sandbox).grid, radius=4)
    yield smoothing("1023 square, perfect maze", lambda: ratmaze.Maze(mazes.perfect(1023)), 4)
    yield smoothing("1023 square, costs 1 to 9", lambda: ratmaze.Maze.from_costs(ground("costs 1 to 9", 1023)), 8)
