"""The mazes that a solver is tried on: the edge cases, and then random ones of growing size."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, islice
from random import Random
from typing import TypeAlias

from ratmaze.maze import Maze
from ratmaze.rules import SE, Rules

Rows: TypeAlias = tuple[tuple[int, ...], ...]  # 1 is open

# A right solver may be slow, and may print every route, so a maze must stay within these.
MOST_ROUTES = 200
MOST_STEPS = 20_000  # of plain backtracking, to the end of its search
LARGEST_SIDE = 12
_MAZES_A_SIDE = 6  # the largest side grows by one after so many

# A report names the one that failed first. A "/" ends a row.
_DRAWN = {
    "no move is needed": "1",
    "one row": "111",
    "one column": "1/1/1",
    "two routes": "11/11",
    "the goal is a wall": "11/10",
    "the start is a wall": "01/11",
    "both ends are one wall": "0",
    "a wall across one row": "101",
    "a wall across one column": "1/0/1",
    "open only at a corner": "10/01",
    "no route, after a search": "110/110/001",
    "only down first": "10/11",
    "only right first": "11/01",
    "wider than tall": "111/111",
    "taller than wide": "11/11/11",
    "many routes": "111/111/111",
    "a dead end to the right": "111/100/111",
    "a dead end below": "111/101/101",
    "round a pillar": "111/101/111",
    "an index of -1 wraps to the far side": "101/001/111",
    "long dead ends on both sides": "1111/1100/0111/1101",
    "left is needed": "11111/00001/11111/10000/11111",
    "up is needed": "10111/10101/10101/10101/11101",
    "a short way and a long one, across": "11111/10001/10111/10100/11111",
    "a short way and a long one, down": "11111/10001/10111/10101/11101",
    "south-east is needed": "100/010/001",
    "south-west is needed": "1110/0001/0010/0011",
    "north-east is needed": "1000/1000/1011/0101",
    "north-west is needed": "1111111/0000001/0110001/1001001/1000110/1000000/1111111",
}
EDGE_CASES = {tuple(tuple(map(int, row)) for row in text.split("/")): name for name, text in _DRAWN.items()}


def trial_mazes(rules: Rules, seed: int, square: bool) -> Iterator[Rows]:
    """An endless stream of fair mazes. The edge cases are the same for any seed."""
    random = Random(seed)
    scattered = (
        _random_maze(random, rules, min(LARGEST_SIDE, 4 + number // _MAZES_A_SIDE), square, number % 5 != 4)
        for number in count()
    )
    edge_cases = [rows for rows in EDGE_CASES if len(rows) == len(rows[0]) or not square]
    return (rows for rows in chain(edge_cases, scattered) if is_fair(rows, rules))


def is_fair(rows: Rows, rules: Rules) -> bool:
    """Whether plain backtracking could list the routes in a moment, even if it took both ends to be open."""
    opened = [[*row] for row in rows]
    opened[0][0] = opened[-1][-1] = 1
    routes = Maze(opened).routes(**rules.arguments)
    if next(islice(routes, MOST_ROUTES, None), None) is not None:
        return False
    return deque(routes.trace("backtracking", all_routes=True, max_steps=MOST_STEPS), 1)[0].kind != "cut"


def _random_maze(random: Random, rules: Rules, side: int, square: bool, solvable: bool) -> Rows:
    """Scatters walls, and adds more until the maze is fair. To be `solvable`, it spares one route."""
    height, width = side, side if square else side - int(random.random() * side / 2)
    height, width = (width, height) if random.random() < 0.5 else (height, width)
    density = 0.15 + 0.25 * random.random()
    grid = [[int(random.random() >= density) for _ in range(width)] for _ in range(height)]
    spared = {(0, 0), (height - 1, width - 1), *(_winding_route(random, rules, height, width) if solvable else ())}
    for row, col in spared:
        grid[row][col] = 1
    # Only `random()` is promised to stay the same from one Python to the next.
    cells = sorted(((row, col) for row in range(height) for col in range(width)), key=lambda _: random.random())
    while cells and not is_fair(tuple(map(tuple, grid)), rules):
        for row, col in {*cells[-side:]} - spared:
            grid[row][col] = 0
        del cells[-side:]
    return tuple(map(tuple, grid))


def _winding_route(random: Random, rules: Rules, height: int, width: int) -> tuple[tuple[int, int], ...]:
    """The cheapest route over very uneven ground, which may take any of the moves."""
    costs = [[1000.0 ** random.random() for _ in range(width)] for _ in range(height)]
    straight = tuple(move for move in rules.moves if move < SE)
    if rules.corners != "always" and straight:  # walls beside a diagonal would bar it
        rules = replace(rules, moves=straight)
    route = Maze([[1] * width] * height, costs=costs).routes(**rules.arguments).shortest()
    return () if route is None else route.cells
