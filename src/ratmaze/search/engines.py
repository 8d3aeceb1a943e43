"""Which engine finds a cheapest route of any length. `pick_engine` alone decides, and `cheapest` runs it.

The pick rests on the puzzle and never on earlier queries, so a question has the same answer on every run.
"""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

import cython
import numpy as np

from ratmaze.rules import DIRECTIONS, EIGHT, FOUR, LETTERS, SE, make_rules
from ratmaze.search.astar import astar
from ratmaze.search.jumps import by_jumps
from ratmaze.search.lookout import an_end_is_walled_in
from ratmaze.search.stepper import Stepper
from ratmaze.search.straight_line import straight_line

if cython.compiled:
    from cython.cimports.ratmaze.kernel import Ints
    from cython.cimports.ratmaze.puzzle import Puzzle
    from cython.cimports.ratmaze.search.hadlock import Hadlock
    from cython.cimports.ratmaze.search.indexes import has_open_square, is_spacious, strips_of, wall_corners
    from cython.cimports.ratmaze.search.workspace import Workspace, borrow
else:
    from ratmaze.kernel import Ints
    from ratmaze.puzzle import Puzzle
    from ratmaze.search.hadlock import Hadlock
    from ratmaze.search.indexes import has_open_square, is_spacious, strips_of, wall_corners
    from ratmaze.search.workspace import Workspace, borrow

Engine: TypeAlias = Literal["hadlock", "hadlock then jumps", "jumps", "stepper", "skipping stepper", "astar"]

# benchmarks/thresholds.py times the engines on both sides of each of these.
LEAST_CELLS_FOR_JUMPS = 10_000  # with four moves; a smaller board is flooded before their table is built
MOST_CORNERS_FOR_JUMPS = 0.045  # jutting ones, to an open cell; each forces turns, and cuts jumps short
LEAST_INNER_SHARE = 0.4  # inner corners to a jutting one, where walls are long enough to make many moves blind
NEARLY_TWO = 1.9  # past this diagonal cost so many routes tie that the stepper may redo its work many times over
AIMED_SHARE = 16  # on spacious ground, Hadlock's search gives way to jumps after visiting one cell in so many
FEW_GOALS = 4  # that are quicker to reach one by one, on the fast paths, than all at once by A*

_STAIRS = make_rules(8, diagonal_cost=2)
_STRAIGHTENED = str.maketrans(dict(zip(LETTERS[SE:], ("RD", "LD", "LU", "RU"), strict=True)))


@cython.ccall
def pick_engine(puzzle: Puzzle) -> Engine:
    """Every engine but A* is a fast path, for one goal in a maze with no costs."""
    board, rules = puzzle.board, puzzle.rules
    if board.costs is not None or puzzle.several_goals or (rules.mask & FOUR) != FOUR:
        return "astar"
    if not (rules.diagonals and _diagonals_help(puzzle)):
        large: cython.bint = len(board.open) > LEAST_CELLS_FOR_JUMPS
        return "hadlock then jumps" if large and board.plain and is_spacious(board) else "hadlock"
    diagonal_cost: cython.double = rules.diagonal_cost
    if rules.mask != EIGHT or not board.plain or not 1 <= diagonal_cost <= 2:
        return "astar"
    jutting, inner = wall_corners(board)
    if jutting < MOST_CORNERS_FOR_JUMPS:
        return "jumps"
    if diagonal_cost > NEARLY_TWO:
        return "astar"
    return "skipping stepper" if inner > LEAST_INNER_SHARE * jutting else "stepper"


@cython.cfunc
def _diagonals_help(puzzle: Puzzle) -> cython.bint:
    """Where a diagonal may pass no wall, two straight moves can always stand in for it."""
    rules = puzzle.rules
    return rules.corners != "never" or (rules.diagonal_cost < 2 and has_open_square(puzzle.board))


def cheapest(
    puzzle: Puzzle, engine: Any = None, landmarks: Any = None, skips: cython.bint = False, unlocked: cython.bint = False
) -> str | None:
    """A cheapest route between open ends. A test or a benchmark may name an `Engine` that suits the rules.

    The rest are for a router. `landmarks` guide A*. With `skips` the stepper always skips, which amid clutter repays
    its table only over many queries. If `unlocked`, the engine's loop releases the interpreter's lock. That is for
    batches alone: beside a busy thread, one short query would wait milliseconds to get the lock back.

    Two quick looks come before any engine, and before the sample of the ground that picks one: the straight line
    between the ends, and whether an end is walled in.
    """
    if puzzle.several_goals and len(puzzle.goals) <= FEW_GOALS and not engine:
        return _cheapest_to_each(puzzle)
    word = None if engine or puzzle.several_goals else straight_line(puzzle)
    if word is not None:
        return word
    workspace: Workspace = borrow(puzzle.board)
    needs_tables: cython.bint = puzzle.board.costs is not None or puzzle.rules.mask != FOUR
    if workspace.lookout.begin(puzzle, puzzle.several_goals) and not (needs_tables and _is_hopeless(puzzle)):
        engine = engine or pick_engine(puzzle)
        word = _run(
            "skipping stepper" if skips and engine == "stepper" else engine, puzzle, workspace, landmarks, unlocked
        )
    workspace.give_back()
    return word


@cython.cfunc
def _cheapest_to_each(puzzle: Puzzle) -> Any:
    """Search for the goals one by one, the closest first, until none that is left could be cheaper."""
    best, least = None, float("inf")
    for bound, goal in sorted([(_cost_without_walls(puzzle, goal), goal) for goal in puzzle.goals]):
        if bound >= least:
            break
        word = cheapest(puzzle.toward(goal))
        if word is not None and (cost := puzzle.cost_of(word)) < least:
            best, least = word, cost
    # The cheapest can pass another goal only where rounding has swallowed the rest of its cost.
    exact: cython.bint = puzzle.board.costs is None and not puzzle.rules.diagonals
    return best if best is None or exact else _up_to_a_goal(puzzle, best)


@cython.cfunc
def _cost_without_walls(puzzle: Puzzle, goal: cython.int) -> cython.double:
    """No route to this goal costs less."""
    stride: cython.int = puzzle.board.stride
    rows: cython.int = abs(goal // stride - puzzle.start // stride)
    cols: cython.int = abs(goal % stride - puzzle.start % stride)
    per_longer, per_shorter = puzzle.rules.least_rates
    return puzzle.board.cost_range[0] * (per_longer * max(rows, cols) + per_shorter * min(rows, cols))


@cython.cfunc
def _up_to_a_goal(puzzle: Puzzle, word: str) -> str:
    """A route to one goal may pass through another, and then it ends there."""
    offsets: Ints = puzzle.board.offset_view()
    goals: Ints = np.array(puzzle.goals, np.intc).data
    moves: bytes = word.encode("ascii").translate(DIRECTIONS)
    address: cython.int = puzzle.start
    length: cython.Py_ssize_t
    index: cython.Py_ssize_t
    for length in range(len(moves)):
        address += offsets[moves[length]]
        for index in range(len(goals)):
            if address == goals[index]:
                return word[: length + 1]
    return word


@cython.cfunc
def _is_hopeless(puzzle: Puzzle) -> cython.bint:
    """A longer look for a walled-in end is worth it only before the table of exits is built, over every cell."""
    return not puzzle.board.has_exits(puzzle.rules.corners) and an_end_is_walled_in(puzzle)


@cython.cfunc
def _run(engine: str, puzzle: Puzzle, workspace: Workspace, landmarks: Any, unlocked: cython.bint) -> Any:
    size: cython.int = len(puzzle.board.open)
    if engine == "hadlock" or engine == "hadlock then jumps":
        workspace.hadlock = workspace.hadlock or Hadlock(puzzle)
        hadlock: Hadlock = workspace.hadlock
        if hadlock.aim(puzzle, workspace.lookout, size if engine == "hadlock" else size // AIMED_SHARE, unlocked):
            return hadlock.word(puzzle)
        if engine == "hadlock":
            hadlock.flood(puzzle, unlocked)
            return hadlock.word(puzzle)
        # A diagonal that passes no wall and costs 2 is as good as two straight moves.
        word = None if _is_hopeless(puzzle) else _run("jumps", puzzle.under(_STAIRS), workspace, None, unlocked)
        return word and word.translate(_STRAIGHTENED)
    if engine == "stepper" or engine == "skipping stepper":
        workspace.stepper = workspace.stepper or Stepper(strips_of(puzzle.board))
        return workspace.stepper.search(puzzle, workspace.lookout, engine != "stepper", unlocked)
    open_list = workspace.open_list_for(puzzle.board)
    if engine == "jumps":
        return by_jumps(puzzle, open_list, workspace.lookout, unlocked)
    return astar(puzzle, open_list, workspace.lookout, landmarks, unlocked)
