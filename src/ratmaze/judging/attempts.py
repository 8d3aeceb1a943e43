"""One maze, put to a solver and graded."""

import re
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from ratmaze.check import NO_ANSWER, Expect, Verdict
from ratmaze.judging.running import Function, Program, Run
from ratmaze.judging.trials import Rows
from ratmaze.maze import Maze
from ratmaze.routes import Routes
from ratmaze.rules import Rules

Solver: TypeAlias = Function | Program

# What a program asks for before it reads, such as "Enter the maze: " and then "Row 1: ".
_PROMPT = r"(?:please )?(?:enter|input|type|give)\b[^:?>\n]*+[:?>\n]"
_PROMPTS = re.compile(rf"(?:\s*+{_PROMPT}(?:\s*+row [0-9]++:)*+)*+", re.I)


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
    """Without its prompts. To print each route is to print nothing for none, and a blank for the route of no moves."""
    if not isinstance(output, str):
        return output
    output = output[_PROMPTS.match(output).end() :]  # type: ignore[union-attr]
    if expect == "all" and not output.strip():
        return [""] if routes.start == routes.goal and routes else []
    return output
