"""`python -m benchmarks.ranked_costs` measures the constants of the ranked count."""

import timeit
from unittest import mock

import ratmaze
from benchmarks.harness import duration
from benchmarks.mazes import open_grid, scattered
from ratmaze.counting import ranked
from ratmaze.counting.budget import Budget
from ratmaze.counting.graph import Graph
from ratmaze.counting.ranked import RankedCount, programs, vectors
from ratmaze.counting.ranked.ring import steps_across
from ratmaze.counting.schedule import Schedule


def seconds(work):
    return min(timeit.repeat(work, number=1, repeat=3))


def planned(routes):
    """The schedule and the ranked count of a maze's largest component."""
    puzzle = routes._puzzle
    graph = Graph(puzzle, None, Budget(None, None))
    component = max(graph.components, key=lambda part: part.vertices)
    schedule = Schedule(graph, component, float("inf"), discount=ranked.SPEEDUP)
    return schedule, RankedCount(steps_across(graph, component, schedule.order), puzzle.rules.every_cell, None)


def costs():
    """With the right constants, a unit of ranked cost takes one time on every row: about that of a hashed state."""
    yield ["Maze", "hashed", "for a state", "ranked", "for a unit of cost", "speedup", "bits for a loop"]
    cases = [(f"Open {side}x{side}", open_grid(side), {}) for side in (8, 10, 11, 12, 13)]
    cases.append(("Open 12x12, ends inside", open_grid(12), {"start": (3, 4), "goal": (9, 8)}))
    cases.append(("Open 13x13, every cell", open_grid(13), {"every_cell": True}))
    for side, density in ((16, 0.1), (16, 0.25), (18, 0.15), (20, 0.15), (24, 0.25)):
        cases.append((f"{side}x{side} with {density:.0%} walls", scattered(side, density), {}))
    for name, grid, rules in cases:
        routes = ratmaze.Maze(grid).routes(4, **rules)
        schedule, counter = planned(routes)
        with mock.patch.object(RankedCount, "of", return_value=None):
            hashed = seconds(lambda routes=routes: routes.count(threads=1))
        ours = seconds(lambda routes=routes: planned(routes)[1].count(Budget(None, None, 1)))
        bits = counter.count(Budget(None, None)).bit_length() / counter._steps[-1].loops
        units = [f"{1e9 * time / cost:.0f} ns" for time, cost in ((hashed, schedule.total), (ours, counter.cost))]
        yield [name, duration(hashed), units[0], duration(ours), units[1], f"{hashed / ours:.1f}", f"{bits:.2f}"]


def sweep_of(module, constant, values, sides, threads):
    yield [constant, *(f"open {side}x{side}" for side in sides)]
    counters = [planned(ratmaze.Maze(open_grid(side)).routes(4))[1] for side in sides]
    for value in sorted({*values, getattr(module, constant)}):
        label = f"**{value}**" if value == getattr(module, constant) else str(value)
        with mock.patch.object(module, constant, value):
            times = [seconds(lambda each=each: each.count(Budget(None, None, threads))) for each in counters]
        yield [label, *map(duration, times)]


if __name__ == "__main__":
    for table in (
        costs(),
        sweep_of(programs, "MAX_WINDOW", (25, 50, 100, 400), (14, 15), 1),
        sweep_of(vectors, "LEAST_TASK_WORDS", (1 << 10, 1 << 12, 1 << 14, 1 << 16), (11, 12, 13, 14), 2),
    ):
        for number, cells in enumerate(table):
            print(f"| {' | '.join(cells)} |" + ("\n" + "|---" * len(cells) + "|") * (number == 0), flush=True)
        print()
