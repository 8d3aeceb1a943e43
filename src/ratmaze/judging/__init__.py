"""Tries a solver on many classic mazes, and shrinks the first that it gets wrong to a smallest one."""

from collections.abc import Callable
from functools import cache, partial
from itertools import islice
from typing import Any

from ratmaze.check import Expect
from ratmaze.errors import MazeError, check_progress, quote, whole_number
from ratmaze.judging.attempts import Attempt, Solver, attempt
from ratmaze.judging.judgement import Judgement
from ratmaze.judging.running import TIMEOUT, Function, Program
from ratmaze.judging.shrinking import shrunk
from ratmaze.judging.trials import EDGE_CASES, Rows, is_fair, trial_mazes
from ratmaze.routes import Progress
from ratmaze.rules import Corners, Moves, make_rules

__all__ = ["Judgement", "Program", "judge"]

MAZES = 80


def judge(
    function: Callable[[list[list[int]]], Any] | Program,
    moves: Moves,
    *,
    expect: Expect = "route",
    n: int = MAZES,
    seed: int = 0,
    square: bool = False,
    corners: Corners = "never",
    timeout: float = TIMEOUT,
    progress: Progress = None,
) -> Judgement:
    """Try a solver on `n` mazes. The `Judgement` is true if all its answers were right, so it suits an `assert`.

    `function` takes a list of rows, in which 1 is open and 0 a wall, and answers for routes from the top-left corner to
    the bottom-right one, in any form that `Routes.check` reads under `expect`. None or False says that there is no
    route. An exception is a failure, and so is a call that takes over `timeout` seconds (in the main thread, and not on
    Windows or in Pyodide). A `ratmaze.judging.Program` may stand in for the function.

    The mazes are the edge cases, and then random ones of growing size, the same for the same `seed`; with `square`, as
    wide as they are tall. The first that fails is shrunk until no row, column or wall can go. `progress` is called with
    the number of mazes done and `n`.

    >>> def along_the_edge(grid):
    ...     return "R" * (len(grid[0]) - 1) + "D" * (len(grid) - 1)
    >>> judgement = judge(along_the_edge, "RD")
    >>> bool(judgement), judgement.maze.grid.tolist(), judgement.verdict.reason
    (False, [[False]], 'wall')
    """
    rules, n, seed = make_rules(moves, corners=corners), whole_number("n", n, 1), whole_number("seed", seed)
    if not isinstance(timeout, int | float) or not 0 < timeout <= 10**6:
        raise MazeError(f"timeout must be a number of seconds above 0 and up to a million, not {quote(timeout)}")
    if not isinstance(function, Program) and not callable(function):
        raise MazeError(f"a function to judge is needed, not {quote(function)}")
    check_progress(progress)
    solver: Solver = function if isinstance(function, Program) else Function(function)
    tried: Callable[[Rows], Attempt] = cache(partial(attempt, solver, rules, expect, square, timeout))
    advance = progress or (lambda done, total: None)

    def fails(rows: Rows) -> bool:
        advance(done, n)  # shrinking can take as long again
        return is_fair(rows, rules) and not tried(rows).verdict

    for done, rows in enumerate(islice(trial_mazes(rules, seed, square), n)):
        advance(done, n)
        if not tried(rows).verdict:
            return Judgement(done, seed, EDGE_CASES.get(rows, "a random one"), tried(shrunk(rows, fails, square)))
    return Judgement(n, seed)
