"""Measures the constants of counting/cost_model.py and counting/diagram/sweep.py, and prints each with its value.

Run it again after changing an engine, and move the constants to suit. Times are on one thread unless a row says not.
"""

import sys
import timeit
from math import inf
from unittest import mock

import numpy as np

import ratmaze
from benchmarks import mazes
from benchmarks.harness import duration
from ratmaze.counting import cost_model, planner
from ratmaze.counting.budget import Budget
from ratmaze.counting.diagram import sweep
from ratmaze.counting.evaluators import totals
from ratmaze.counting.graph import Graph
from ratmaze.counting.schedule import Schedule


def seconds(work):
    once = timeit.timeit(work, number=1)
    return min([once, *timeit.repeat(work, number=1, repeat=2 * (once < 0.03))])


def routes(grid, moves=4, **rules):
    return ratmaze.Maze(grid).routes(moves, **rules)


class Watched(sweep.Sweep):
    """Notes a sweep's work and its peak of memory."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        Watched.latest, self.peak, self.widest, self.before = self, 0, 0, self.budget.used

    def advance(self, layer, into):
        super().advance(layer, into)
        self.peak, self.widest = max(self.peak, self.budget.used - self.before), max(self.widest, into.size)


def hashed(question, mod=None, **options):
    """The plan of a hashed count, its seconds, and its sweep."""
    plan = planner.Plan(question._puzzle, Budget(None, None, 1), **options)
    with mock.patch.object(totals, "Sweep", Watched):
        return plan, seconds(lambda: totals.by_length(plan.spec, mod)), Watched.latest


def widest(question):
    """The graph, and its largest component."""
    graph = Graph(question._puzzle, None, Budget(None, None))
    return graph, max(graph.components, key=lambda component: component.vertices)


def constants():
    yield ["Constant", "Value", "Measured"]
    room = routes(mazes.open_grid(12))
    plan, time, done = hashed(room, mod=10**9 + 7)
    state = time / done.states
    yield ["A state, in time", "", f"{state * 1e9:.1f} ns"]
    yield ["A state, as a schedule guesses them", "", f"{time / plan.cost * 1e9:.1f} ns"]
    _, time, done = hashed(routes(mazes.open_grid(11)), by_length=True)
    yield ["WORD_COST", cost_model.WORD_COST, f"{(time / state - done.states) / done.words:.3f}"]
    _, _, done = hashed(routes(mazes.open_grid(13)))
    yield ["STATE_BYTES", cost_model.STATE_BYTES, f"{done.peak / done.widest:.0f}"]

    graph, component = widest(room)
    schedule = Schedule(graph, component, inf)
    rival = cost_model.SEARCH_COST * len(schedule.order) * 17  # which stops it after beams of 1, 4 and 16
    time = seconds(lambda: Schedule(graph, component, rival)) / (21 * len(schedule.order))
    yield ["SEARCH_COST, which is a few times the true cost", cost_model.SEARCH_COST, f"{time / state:.0f}"]

    for name, ask in (("heat", room.heat), ("sample", lambda **options: room.sample(100, **options))):
        with mock.patch("ratmaze.counting.diagram.tape.Tape.backward", lambda tape: iter(())):
            forward = seconds(lambda: room.heat(threads=1))
        share = forward / seconds(lambda ask=ask: ask(threads=1))
        yield [f"FORWARD_SHARES, {name}", cost_model.FORWARD_SHARES[name], f"{share:.2f}"]


def overguesses():
    yield ["Maze", "Vertices to an edge", "Guess at the widest layer, over the truth", "`least_bytes`, over the truth"]
    questions = {
        f"Open 12x12{rule}": routes(mazes.open_grid(12), goal=(11, 10), every_cell=bool(rule))
        for rule in ("", ", every cell")
    }
    questions["Open 12x12, ends inside"] = routes(mazes.open_grid(12), start=(3, 3), goal=(8, 7))
    questions["Open 8x8, eight moves"] = routes(mazes.open_grid(8), 8)
    for side, walls in ((10, 0.05), (12, 0.1), (17, 0.2)):
        questions[f"{side}x{side}, {walls:.0%} walls, eight moves"] = routes(mazes.scattered(side, walls), 8)
    questions["16x16, 35% walls, cutting corners"] = routes(mazes.scattered(16, 0.35), 8, corners="always")
    for side, walls in ((14, 0.05), (17, 0.15), (23, 0.25)):
        questions[f"{side}x{side}, {walls:.0%} walls"] = routes(mazes.scattered(side, walls))
    for name, question in questions.items():
        graph, component = widest(question)
        peak, (_, _, done) = Schedule(graph, component, inf, backward=True).peak, hashed(question)
        vertices, edges = component.vertices, component.edges
        least = cost_model.least_bytes(peak, vertices, edges, question._puzzle.rules)
        yield [name, f"{vertices / edges:.2f}", f"{peak / done.widest:.1f}", f"{least / done.peak:.2f}"]


def trails_or_sweep():
    """The one that the planner takes is in bold."""
    yield ["Under a limit", "Trails", "Simpath"]
    cases = (8, 4, (8, 12)), (10, 4, (8, 10, 12)), (12, 4, (10, 12, 14)), (8, 8, (4, 5, 6)), (9, "R,D,NW", (9, 12, 15))
    for side, moves, slacks in cases:
        for slack in slacks:
            question = routes(mazes.open_grid(side), moves, max_moves=(side - 1) * (1 if moves == 8 else 2) + slack)
            taken = type(planner.Plan(question._puzzle, Budget(None, None)).spec).__name__
            row = [f"Open {side}x{side}, {moves} moves, {slack} to spare"]
            for name, states in (("Trails", 0), ("Simpath", inf)):
                with mock.patch.object(cost_model, "trail_states", lambda *_, states=states: states):
                    time = duration(seconds(lambda question=question: question.count(threads=1)))
                row.append(f"**{time}**" if name == taken else time)
            yield row


def shards():
    yield ["On every core", "Heat, open 10x10", "Heat, open 11x11", "Count, eight moves, open 8x8"]
    works = routes(np.ones((10, 10))).heat, routes(np.ones((11, 11))).heat, routes(np.ones((8, 8)), 8).count
    yield ["As it is", *(duration(seconds(work)) for work in works)]
    for name in ("LEAST_DEALT", "SHARD_BULK", "MOST_STEPS", "SLAB_STATES"):
        for value in (getattr(sweep, name) // 2, getattr(sweep, name) * 2):
            with mock.patch.object(sweep, name, value):
                yield [f"{name} = {value}", *(duration(seconds(work)) for work in works)]


def print_table(words):
    for table in (constants, overguesses, trails_or_sweep, shards):
        if words in table.__name__:
            for number, cells in enumerate(table()):
                line = " | ".join(map(str, cells))
                print(f"| {line} |" + ("\n" + "|---" * len(cells) + "|") * (number == 0), flush=True)
            print()


if __name__ == "__main__":
    print_table("".join(sys.argv[1:]))
