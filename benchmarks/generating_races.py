"""Making mazes, grading answers, and both by the hundred thousand.

maze-dataset needs old versions of its own dependencies ("muutils<0.9"), so it races only where it is installed.
"""

import json
import shlex
import sys
import tempfile
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import numpy as np

import ratmaze
from benchmarks.harness import RATMAZE, Race, command

MAZELIB = {"backtracker": "BacktrackingGenerator", "prim": "Prims", "kruskal": "Kruskal", "wilson": "Wilsons"}
MAZE_DATASET = {"backtracker": "gen_dfs", "prim": "gen_prim", "kruskal": "gen_kruskal", "wilson": "gen_wilson"}
SCRATCH = tempfile.TemporaryDirectory()


def ours(algorithm, side, number):
    return lambda: lambda: [ratmaze.generate(side, side, algorithm=algorithm, seed=n).grid for n in range(number)]


def mazelib(algorithm, side, number):
    def entrant():
        name = MAZELIB[algorithm]
        generator = getattr(__import__(f"mazelib.generate.{name}", fromlist=[name]), name)(side // 2, side // 2)
        return lambda: [generator.generate() == 0 for _ in range(number)]

    return entrant


def maze_dataset(algorithm, side, number):
    def entrant():
        from maze_dataset.generation import GENERATORS_MAP

        generator, rooms = GENERATORS_MAP[MAZE_DATASET[algorithm]], np.array([side // 2] * 2)
        return lambda: [generator(rooms) for _ in range(number)]

    return entrant


def scipy_kruskal(side):
    from scipy.sparse import coo_matrix
    from scipy.sparse.csgraph import minimum_spanning_tree

    def work():
        width = side // 2
        rooms = np.arange(width * width, dtype=np.int32).reshape(width, width)
        one = np.concatenate([rooms[:, :-1].ravel(), rooms[:-1].ravel()])
        other = np.concatenate([rooms[:, 1:].ravel(), rooms[1:].ravel()])
        weights = 1 + np.random.default_rng(0).random(len(one))
        tree = minimum_spanning_tree(coo_matrix((weights, (one, other)), (rooms.size, rooms.size))).tocoo()
        grid = np.zeros((side, side), bool)
        grid[1::2, 1::2] = True
        grid[tree.row // width + tree.col // width + 1, tree.row % width + tree.col % width + 1] = True
        return [grid]

    return work


def are_perfect(mazes):
    """Whether each is in one piece, and has just the open cells of a tree of its rooms."""
    from scipy.ndimage import label

    grids = [maze if isinstance(maze, np.ndarray) else maze.as_pixels()[..., 0] > 0 for maze in mazes]
    return all(label(grid)[1] == 1 and grid.sum() == 2 * grid[1::2, 1::2].size - 1 for grid in grids)


def pure_python_peers(algorithm, side, number):
    peers = {"mazelib": mazelib(algorithm, side, number)}
    if find_spec("maze_dataset"):
        peers["maze-dataset"] = maze_dataset(algorithm, side, number)
    return peers


def piped(number, raced):
    def mazelib_alone():
        generate = mazelib("backtracker", 31, 100)()
        return lambda: sum(len(generate()) for _ in range(number // 100))

    program = shlex.quote(RATMAZE)
    line = f"{program} generate 31x31 -n {number} --seed 1 | {program} solve | wc -l"
    name = f"`generate 31x31 -n {number}` piped to `solve`, whole processes"
    peers = {"mazelib, generating alone": mazelib_alone} if raced else {}
    return Race(name, lambda: command(line, shell=True), peers, 10, int, number)


def graded(number):
    """Half of the answers are shortest routes, and half stop short."""

    @cache
    def records():
        mazes = [ratmaze.generate(31, 31, loops=0.1, seed=seed) for seed in range(number)]
        return [(maze.grid, maze.routes(4).shortest().cells[: None if n % 2 else -1]) for n, maze in enumerate(mazes)]

    def library():
        given = records()
        return lambda: sum(
            ratmaze.Maze(grid, start=(1, 1), goal=(29, 29)).routes(4).check(cells).shortest for grid, cells in given
        )

    def plain_python():
        given = [(grid.tolist(), cells) for grid, cells in records()]
        return lambda: sum(is_shortest(grid, cells, (1, 1), (29, 29)) for grid, cells in given)

    name = f"Grade {number:,} answers on 31x31 mazes, shortest length included"
    return Race(name, library, {"a plain Python grader": plain_python}, 2, expected=number // 2, prepare=records)


def replies(number):
    """Half of them are right. Each has 2 kB of reasoning, with tries in it, and then its answer in bold type."""
    reasoning = "From (1, 1) I could go: right, down. That path is blocked, so let me try another.\n\n" * 24

    def library():
        mazes = [ratmaze.generate(31, 31, loops=0.1, seed=seed) for seed in range(number)]
        words = [maze.routes(4).shortest().directions[: None if n % 2 else -1] for n, maze in enumerate(mazes)]
        given = [(maze, f"{reasoning}So the path is:\n\n**{word}**") for maze, word in zip(mazes, words, strict=True)]
        return lambda: sum(maze.routes(4).check(reply).valid for maze, reply in given)

    return Race(f"Find and grade the answers of {number:,} replies of 2 kB, untagged", library, expected=number // 2)


def judged():
    program = Path(__file__).parents[1] / "tests" / "student.py"
    arguments = "--expect", "all", "--moves", "DLRU", "--", sys.executable, program, "all", "DLRU"
    name = "`judge` of a right Python program that lists all routes, whole processes"
    return Race(name, lambda: command(RATMAZE, "judge", *arguments), expected=b"Passed all 80 mazes.\n")


def is_shortest(grid, cells, start, goal):
    """For a maze that is walled all round."""
    lengths, queue = {start: 0}, [start]
    for row, col in queue:
        if (row, col) == goal:
            break
        for cell in ((row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)):
            if grid[cell[0]][cell[1]] and cell not in lengths:
                lengths[cell] = lengths[row, col] + 1
                queue.append(cell)
    legal = all(abs(r - row) + abs(c - col) == 1 and grid[r][c] for (row, col), (r, c) in pairwise(cells))
    return legal and (cells[0], cells[-1], len(cells) - 1) == (start, goal, lengths[goal])


def batch(name, number):
    """The command on a file of records, against a script that puts each to the library."""
    path = Path(SCRATCH.name) / f"{name}.jsonl"
    field, ask = {
        "count": ("count", lambda routes, record: str(routes.count())),
        "check": ("verdict", lambda routes, record: {"valid": routes.check(record["answer"]).valid}),
    }[name]

    def written():
        lines = command(RATMAZE, "generate", "31x31", "-n", number, "--seed", 1)().splitlines()
        path.write_bytes(b"".join(line[:-1] + b', "answer": "RRDD"}\n' for line in lines))

    def whole_process():
        written()
        return command(RATMAZE, name, path)

    def script():
        def answered(line):
            record = json.loads(line)
            maze = ratmaze.Maze(record["maze"], wall="#", start=record["start"], goal=record["goal"])
            return json.dumps(record | {field: ask(maze.routes(record["moves"]), record)})

        written()
        return lambda: "\n".join(map(answered, path.read_text().splitlines()))

    def results(output):
        found = [json.loads(line)[field] for line in output.splitlines()]
        return [result["valid"] for result in found] if name == "check" else found

    peers = {"a loop over the library": script}
    return Race(f"`{name}` of {number:,} records, whole process", whole_process, peers, None, results)


def races():
    for algorithm in MAZELIB:
        peers = pure_python_peers(algorithm, 1003, 1)
        name = f"One 1003x1003 maze, {algorithm}"
        yield Race(name, ours(algorithm, 1003, 1), peers, 50, are_perfect, True, patience=10)
    for algorithm in ("kruskal", "backtracker"):
        peers = {"SciPy's spanning tree": lambda: scipy_kruskal(1003)}
        name = f"One 1003x1003 maze, {algorithm}, against compiled code"
        yield Race(name, ours(algorithm, 1003, 1), peers, 2, are_perfect, True)
    peers = pure_python_peers("backtracker", 31, 1000)
    yield Race("1,000 mazes of 31x31", ours("backtracker", 31, 1000), peers, 25, are_perfect, True, patience=10)
    yield piped(20_000, raced=True)  # mazelib's rate is steady, and it would take minutes over the next row
    yield piped(100_000, raced=False)
    yield graded(2000)
    yield replies(2000)
    yield judged()
    yield batch("check", 20_000)
    yield batch("count", 5000)
