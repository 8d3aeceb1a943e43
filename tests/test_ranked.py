"""The ranked count is right: against brute force, the hashed sweep and published counts, however it is run."""

import csv
import math
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from brute import NAMES, Case

import ratmaze
from ratmaze.counting import ranked
from ratmaze.counting.budget import Budget
from ratmaze.counting.graph import Graph
from ratmaze.counting.ranked import RankedCount, pairings, programs, vectors
from ratmaze.counting.ranked.ring import steps_across
from ratmaze.counting.schedule import Schedule

MODULI = [1, 2, 7, 1_000_000_007, 2**31 + 11, 2**48, 2**48 - 59, 2**61 - 1, 2**64, 10**30, 3**200]
OPEN_13 = 64528039343270018963357185158482118  # from the OEIS, A007764


def counters(routes, mod=None, rng=None):
    """One for each component, however small, or None if there is no route. `rng` shuffles their schedules."""
    puzzle = routes._puzzle
    graph = Graph(puzzle, None, Budget(None, None))
    if not graph.size or (puzzle.rules.every_cell and graph.cells < puzzle.board.open_count):
        return None
    orders = [Schedule(graph, component, 0).order for component in graph.components]
    return [
        RankedCount(steps_across(graph, part, rng.permutation(order) if rng else order), puzzle.rules.every_cell, mod)
        for part, order in zip(graph.components, orders, strict=True)
    ]


def by_ranks(routes, mod=None, rng=None, threads=1):
    parts = counters(routes, mod, rng)
    total = math.prod(part.count(Budget(None, None, threads)) for part in parts) if parts else 0
    return total % mod if mod else total


def by_hashing(routes, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(RankedCount, "of", lambda *_: None)
        return routes.count()


def random_case(rng, sides, every_cell=False):
    """With walls, thin walls, both or neither, and its ends anywhere."""
    shape = rng.integers(*sides, 2, endpoint=True)
    grid = rng.random(shape) >= rng.choice([0, 0.04] if every_cell else [0, 0.1, 0.2])
    cells = [tuple(cell) for cell in np.argwhere(np.ones(shape)).tolist()]
    start, goal = (cells[index] for index in rng.choice(len(cells), 2, replace=False))
    grid[start] = grid[goal] = True
    right, down = rng.random((2, *shape)) >= rng.choice([0, 0.08])
    exits = {"R": right, "D": down, "L": np.roll(right, 1, 1), "U": np.roll(down, 1, 0)}
    return Case(grid.tolist(), start, goal, NAMES[:4], every_cell=every_cell, exits=exits)


def open_routes(rows, cols, **rules):
    return ratmaze.Maze(np.ones((rows, cols), bool)).routes(4, **rules)


@pytest.fixture
def small_tasks(monkeypatch):
    """So that even a small maze is shared among threads."""
    monkeypatch.setattr(vectors, "LEAST_TASK_WORDS", 16)


@pytest.mark.oracle
@pytest.mark.parametrize("every_cell", [False, True])
def test_small_mazes_agree_with_brute_force_in_any_order(every_cell):
    rng = np.random.default_rng(1)
    found = 0
    for _ in range(200 if ratmaze.COMPILED else 30):
        case = random_case(rng, (2, 4 + ratmaze.COMPILED), every_cell)
        assert by_ranks(case.routes) == by_ranks(case.routes, rng=rng) == len(case.expected), case
        found += bool(case.expected)
    assert found > 5


@pytest.mark.parametrize("every_cell", [False, True])
def test_every_placement_of_the_ends_agrees_with_the_hashed_sweep(every_cell, monkeypatch):
    for start, goal in combinations(np.ndindex(5, 6), 2):
        routes = open_routes(5, 6, start=start, goal=goal, every_cell=every_cell)
        assert by_ranks(routes) == by_hashing(routes, monkeypatch), (start, goal)


@pytest.mark.parametrize("every_cell", [False, True])
def test_wider_mazes_agree_with_the_hashed_sweep(every_cell, monkeypatch, small_tasks):
    rng = np.random.default_rng(2)
    long_counts = 0
    for index in range(70):
        routes = random_case(rng, (7, 11), every_cell).routes
        expected, mod = by_hashing(routes, monkeypatch), MODULI[index % len(MODULI)]
        assert by_ranks(routes, threads=1 + index % 3) == routes.count() == expected, index
        assert by_ranks(routes, mod) == routes.count(mod) == expected % mod, index
        long_counts += expected > 1000
    assert long_counts > 5


def test_a_poor_order_turns_the_ring_and_releases_its_anchors(monkeypatch):
    rng = np.random.default_rng(3)
    kinds = Counter()
    for _ in range(60):
        routes = random_case(rng, (5, 6)).routes
        parts = counters(routes, rng=rng) or []
        kinds.update((step.kind, step.loose) for part in parts for step in part._steps if step.size.strands > 4)
        total = math.prod(part.count(Budget(None, None)) for part in parts) if parts else 0
        assert total == by_hashing(routes, monkeypatch)
    assert {(pairings.TURN, 0), (pairings.TURN, 1), (pairings.TURN, 2), (pairings.RELEASE, 1)} <= set(kinds)


@pytest.mark.oracle
@pytest.mark.parametrize("mod", [None, *MODULI] if ratmaze.COMPILED else [None, 7, 2**61 - 1])
def test_long_numbers_gain_limbs_and_fold_under_any_modulus(mod, monkeypatch):
    routes = open_routes(4, 200 if ratmaze.COMPILED else 60, start=(1, 1))
    expected = by_hashing(routes, monkeypatch)
    assert expected > 2**120
    assert by_ranks(routes, mod) == (expected % mod if mod else expected)


def test_a_program_stops_short_before_its_numbers_could_overflow(monkeypatch):
    (part,) = counters(open_routes(13, 13))
    usual = len(list(part._programs()))
    monkeypatch.setattr(programs, "MAX_GROWTH", 64)
    assert len(list(part._programs())) > usual
    assert part.count(Budget(None, None)) == OPEN_13


@pytest.mark.parametrize("mod", [None, 2**61 - 1])
@pytest.mark.parametrize("threads", [1, 3])
def test_the_least_memory_takes_several_sweeps_and_changes_nothing(mod, threads, small_tasks):
    (part,) = counters(open_routes(13, 13), mod)
    budget = Budget(None, None, threads)
    budget.used = used = budget.limit - part.bytes
    assert len(part._moduli(budget.free)) == 4
    assert part.count(budget) == OPEN_13
    assert budget.used == used


def test_the_memory_that_is_promised_is_enough_for_any_length_of_number(monkeypatch):
    monkeypatch.setattr(ranked, "_PROGRAM_BYTES", 1 << 13)  # or it would hide a tile that is larger than promised
    rng = np.random.default_rng(4)
    mazes = [open_routes(8, 60), open_routes(6, 100, start=(3, 3), goal=(2, 9))]
    for routes in mazes + [random_case(rng, (9, 12)).routes for _ in range(15)]:
        for part in counters(routes) or []:
            expected = part.count(Budget(None, None))
            for limbs in {1, (part._exact_limbs + 1) // 2, part._exact_limbs}:
                budget = Budget(None, None)
                budget.used = budget.limit - part._bytes(limbs)
                assert part.count(budget) == expected


@pytest.mark.parametrize("ends", [{}, {"start": (2, 3), "goal": (9, 10)}])
def test_a_wide_count_goes_by_ranks_wherever_its_ends_are(ends, monkeypatch):
    counted = []
    count = RankedCount.count
    monkeypatch.setattr(RankedCount, "count", lambda *arguments: counted.append(count(*arguments)) or counted[-1])
    assert [open_routes(13, 13, **ends).count()] == counted


def test_progress_follows_the_work(monkeypatch):
    (part,) = counters(open_routes(13, 13))
    reports = []
    monkeypatch.setattr(Budget, "report", lambda _, done, total: reports.append(done / total))
    part.count(Budget(None, None))
    assert reports[-1] == 1
    assert all(0 < after - before < 0.1 for before, after in pairwise(reports))
    assert reports[len(reports) // 2] < 0.45  # the early rows have short numbers


def test_an_interrupted_count_can_be_made_again(small_tasks):
    def interrupt(done, total):
        raise KeyboardInterrupt

    (part,) = counters(open_routes(13, 13))
    with pytest.raises(KeyboardInterrupt):
        part.count(Budget(None, interrupt, 2))
    assert part.count(Budget(None, None, 2)) == OPEN_13


@pytest.mark.parametrize("loose", range(3))
def test_no_table_merges_more_pairings_than_the_bound_that_guards_the_limbs(loose):
    changes = [pairings.JOIN, pairings.RELEASE] if loose < 2 else [pairings.JOIN]
    wanted = [table for change in changes for table in pairings.tables_up_to(change, loose, 12)]
    tables = pairings.Tables(wanted, Budget(None, None))
    for change, _, strands in wanted:
        merged = [np.bincount(tables.targets[start:end]) for start, end in tables.spans[change, loose, strands]]
        most = max(counts.max(initial=0) for counts in merged)
        assert most <= pairings.most_merged(loose, strands + pairings.STRANDS_GAINED[change])


def test_published_counts(outside_data):
    with open(outside_data / "counts.csv") as file:
        rows = [row for row in csv.DictReader(file) if row["moves"] == "4"]
    rows = [row for row in rows if 2 <= min(int(row["rows"]), int(row["cols"])) <= 15]
    assert len(rows) > 100
    for row in rows:
        routes = open_routes(int(row["rows"]), int(row["cols"]), every_cell=row["every_cell"] == "true")
        assert by_ranks(routes, threads=2) == int(row["routes"]), row
