"""What came of judging a solver, as words and as a record."""

import json
from dataclasses import dataclass
from pprint import pformat
from typing import Any

import numpy as np

from ratmaze.check import Verdict
from ratmaze.check.notations import Matrix, Walk, cells_of
from ratmaze.check.readings import Reader
from ratmaze.check.verdict import fault, verdict_json
from ratmaze.errors import printable, quote
from ratmaze.formats import Source
from ratmaze.formats.write import maze_record
from ratmaze.judging.attempts import Attempt
from ratmaze.judging.running import Program
from ratmaze.maze import Maze
from ratmaze.phrases import counted

_SHOWN_LINES, _SHOWN_WIDTH = 14, 200
_RECORDED = 2**16  # characters of output
_READABLE = {
    "route": "moves (DRR, or down right right), cells from (0, 0) on, or a matrix with 1 on the route",
    "all": "routes such as DRR RDR, between spaces or one on each line",
    "count": "a whole number",
    "length": "a whole number of moves",
}


@dataclass(frozen=True, repr=False)
class Judgement:
    """How a solver fared, from `ratmaze.judge`. It is true if every answer was right, and prints as a report.

    After a failure, `maze`, `output`, `verdict`, `problem` and `right_answer` tell of the shrunk maze.
    Otherwise they are None.
    """

    passed: int  # mazes, before any failure
    seed: int
    case: str | None = None  # what the first maze that failed was for, such as "the goal is a wall"
    _failure: Attempt | None = None

    def __bool__(self) -> bool:
        return self._failure is None

    @property
    def maze(self) -> Maze | None:
        return self._failure and self._failure.maze

    @property
    def output(self) -> Any:
        """What the function returned, or the program printed."""
        return self._failure and self._failure.run.output

    @property
    def verdict(self) -> Verdict | None:
        return self._failure and self._failure.verdict

    @property
    def problem(self) -> str | None:
        """What is wrong and where, in one line."""
        return self._failure and _problem(self._failure)

    @property
    def right_answer(self) -> str | None:
        return self._failure and _right_answer(self._failure)

    def record(self) -> dict[str, Any]:
        """All of it, ready for JSON. After a failure it is a record that every command reads."""
        record = {"ok": bool(self), "passed": self.passed, "seed": self.seed}
        if (failure := self._failure) is None:
            return record | dict.fromkeys(["maze", "output", "verdict"])
        rules = failure.routes._puzzle.rules
        record |= maze_record(Source(failure.maze, "classic", rules.name))
        return record | {
            **({"corners": rules.corners} if rules.diagonals else {}),
            "case": self.case,
            "input": failure.run.given,
            "output": _output(failure)[:_RECORDED],
            "errors": failure.run.errors,
            "verdict": json.loads(verdict_json(failure.verdict)),
            "problem": self.problem,
            "right_answer": self.right_answer,
        }

    def __repr__(self) -> str:
        """One line, which pytest shows for a failed `assert`."""
        if (failure := self._failure) is None:
            return f"<Judgement: passed {counted(self.passed, 'maze')}>"
        output = "" if failure.run.mishap else f" it gave {quote(self.output)}"
        return f"<Judgement: on {failure.maze.grid.astype(int).tolist()}{output}; {self.problem}>"

    def __str__(self) -> str:
        if (failure := self._failure) is None:
            return f"Passed all {counted(self.passed, 'maze')}."
        rows, cols = failure.maze.shape
        verb = "printed" if isinstance(failure.solver, Program) else "returned"
        heading = f"Failed on maze {self.passed + 1} ({self.case}). Shrunk to {rows}x{cols}, it is:"
        lines = _section(heading, failure.run.given)
        if output := _output(failure).rstrip():
            lines += _section(f"It {verb}:", output)
        elif not failure.run.mishap:
            lines.append(f"It {verb} nothing.")
        if failure.run.mishap and failure.run.errors.strip():
            lines += _section("Its error:", "\n".join(failure.run.errors.splitlines()[-6:]))
        lines += _section("What is wrong:", _problem(failure))
        if failure.verdict.reason == "unreadable":
            forms = f"{_READABLE[failure.expect]}; or -1 for no route"
            lines += _section("What can be read, best with nothing after it:", forms)
        why_none = failure.routes.why_none()
        why_none = "the one cell, which is start and goal, is a wall" if why_none and rows == cols == 1 else why_none
        heading = f"A right answer, since {why_none}:" if why_none else "A right answer:"
        return "\n".join(lines + _section(heading, _right_answer(failure) or "(an empty line: no move is needed)"))


def _section(heading: str, text: str) -> list[str]:
    """A heading, and under it a text that is cut to size and cannot command a terminal."""
    lines = text.splitlines()
    shown = [line if len(line) <= _SHOWN_WIDTH else f"{line[:_SHOWN_WIDTH]}..." for line in lines[:_SHOWN_LINES]]
    if len(lines) > len(shown):
        shown.append(f"... and {counted(len(lines) - len(shown), 'more line')}")
    return [heading, *(f"    {printable(line.expandtabs())}" for line in shown)]


def _output(failure: Attempt) -> str:
    if isinstance(failure.solver, Program):
        return failure.run.output
    return "" if failure.run.mishap else pformat(failure.run.output, compact=True)


def _problem(failure: Attempt) -> str:
    verdict = failure.verdict
    problem = failure.run.account or fault(verdict, failure.expect) + _place(failure)
    if verdict.length == 0 and verdict.passage == "":
        problem = f"an empty answer is read as a route of no moves, which {problem.removeprefix('the answer ')}"
    return f"{verdict.reason}: {problem}"


def _place(failure: Attempt) -> str:
    """The cells at which a route goes wrong, as the end of a sentence."""
    verdict, grid = failure.verdict, failure.maze.grid
    answer = next(each for each in (verdict.route, verdict.passage, failure.run.output, "") if each is not None)
    reading = next(iter(Reader(failure.routes._puzzle, "route").read(answer)), None)
    if isinstance(reading, Matrix) and verdict.reason == "wall":
        return f" at {tuple(np.argwhere(reading.on_route & ~grid)[0].tolist())}"
    if isinstance(reading, Matrix) and verdict.reason == "illegal-move":
        return ", as no route goes through just these cells"
    if not isinstance(reading, Walk):
        return ""
    cells = cells_of(reading)
    if verdict.at is not None:
        return ", from " + " to ".join(map(str, cells[verdict.at : verdict.at + 2]))
    places = {"wall": f" at {cells[0]}", "wrong-start": f", but at {cells[0]}", "stopped-short": f", at {cells[-1]}"}
    return places.get(verdict.reason, "")


def _right_answer(failure: Attempt) -> str:
    routes = failure.routes
    if failure.expect == "count":
        return str(routes.count())
    if (shortest := routes.shortest()) is None:
        return "-1"
    if failure.expect == "all":
        return " ".join(route.directions for route in routes)
    return str(shortest.length) if failure.expect == "length" else shortest.directions
