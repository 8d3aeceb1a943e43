"""One maze, put to a solver and graded."""

from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from ratmaze.check import NO_ANSWER, Expect, Verdict
from ratmaze.judging.running import Function, Program, Run
from ratmaze.judging.trials import Rows
from ratmaze.maze import Maze
from ratmaze.routes import Routes
from ratmaze.rules import Rules

Solver: TypeAlias = Function | Program


class Attempt(NamedTuple):
    solver: Solver
    maze: Maze
    routes: Routes
    expect: Expect
    run: Run
    verdict: Verdict


def attempt(solver: Solver, rules: Rules, expect: Expect, square: bool, timeout: float, rows: Rows) -> Attempt:
    maze = Maze(rows)
    routes = maze.routes(**rules.arguments)
    run = solver.run(rows, square, timeout)
    verdict = routes.check(NO_ANSWER if run.mishap else _answer(run.output, routes, expect), expect=expect)
    return Attempt(solver, maze, routes, expect, run, replace(verdict, reason=run.mishap) if run.mishap else verdict)


def _answer(output: Any, routes: Routes, expect: Expect) -> Any:
    """To print each route is to print nothing where there is none, and a blank for the route of no moves."""
    if expect == "all" and isinstance(output, str) and not output.strip():
        return [""] if routes.start == routes.goal and routes else []
    return output
