import json
from dataclasses import dataclass, replace
from typing import Any, BinaryIO

import click

from ratmaze.check import Verdict
from ratmaze.cli.batches import Batch, opened
from ratmaze.cli.drawing import refuse_picture
from ratmaze.cli.files import is_pattern, names_json
from ratmaze.cli.job import Job, Request, counted
from ratmaze.cli.options import format_option, jobs_option, maze_options, rule_options
from ratmaze.cli.output import writing
from ratmaze.errors import MazeError

_MEANINGS = {
    "wrong-start": "does not begin at the start",
    "illegal-move": "breaks the rules for moving",
    "outside": "leaves the maze",
    "wall": "meets a wall",
    "revisit": "returns to a cell",
    "stopped-short": "ends before the goal",
    "overshot": "goes on from the goal",
    "too-long": "is past the limit on moves",
    "missed-cells": "leaves out open cells",
    "route-exists": "says that there is no route",
    "unreadable": "is not moves, cells, a solution matrix or 'none', or it gives a wrong length",
}


@click.command("check")
@maze_options
@click.argument("answer_path", metavar="[ANSWER_FILE]", required=False)
@rule_options
@click.option("--answer", metavar="TEXT", help="The answer itself, in place of a file.")
@click.option("--shortest", is_flag=True, help="Also fail a valid route that is not a cheapest.")
@format_option(["text", "json"], help="[default: json for records, else text]")
@jobs_option
def command(
    answer_path: str | None, answer: str | None, shortest: bool, form: str | None, jobs: int, **options: Any
) -> int:
    """Grade an answer: moves, cells, a solution matrix, or the claim that there is no route.

    Given JSON Lines whose records have an "answer", add a "verdict" to each, and end with a tally.
    """
    request = Request(**options)
    refuse_picture(request.output)
    grader = _Grader(shortest, form or ("json" if names_json(request.output) else "text"))
    if answer_path is not None:
        if answer is not None:
            raise MazeError("give ANSWER_FILE or --answer, not both")
        if answer_path == request.path == "-":
            raise MazeError("the maze and the answer cannot both come from standard input")
        answer = _read_answer(answer_path)
    with opened(request, None if answer is None else 'one answer was given: put an "answer" in each record') as job:
        if isinstance(job, Batch):
            if form == "text" or is_pattern(request.output):
                return job.run(grader, jobs)
            return job.run(replace(grader, form="json"), jobs, "verdict")
    if answer is None:
        raise MazeError("no answer: name a file after the maze, or use --answer TEXT")
    verdict = job.routes.check(answer)
    with writing(job.request.output, [request.path, request.costs, answer_path]) as stream:
        label, status = grader.write(stream, verdict)
    job.summarise(f"{'failed' if status else 'passed'}: {label}")
    return status


def _read_answer(path: str) -> str:
    with click.open_file(path, "rb") as file:
        data = file.read()
    return data.decode(json.detect_encoding(data), "replace")


@dataclass(frozen=True)
class _Grader:
    shortest: bool
    form: str

    def __call__(self, stream: BinaryIO, job: Job) -> tuple[str, int]:
        if not isinstance(job.data, dict) or "answer" not in job.data:
            raise MazeError('the record has no "answer"')
        return self.write(stream, job.routes.check(job.data["answer"]))

    def write(self, stream: BinaryIO, verdict: Verdict) -> tuple[str, int]:
        fields = {name: getattr(verdict, name) for name in Verdict.__match_args__}
        stream.write(f"{json.dumps(fields) if self.form == 'json' else _explained(verdict)}\n".encode())
        if self.shortest and verdict.valid and not verdict.shortest:
            return "ok but not shortest", 1
        return verdict.reason, 0 if verdict.valid else 1


def _explained(verdict: Verdict) -> str:
    best = "" if verdict.best is None else f"; a shortest route has {counted(verdict.best, 'move')}"
    if not verdict.valid:
        subject = "the answer" if verdict.at is None else f"the move at index {verdict.at}"
        return f"{verdict.reason}: {subject} {_MEANINGS[verdict.reason]}{best}"
    if verdict.length is None:
        return "ok: there is no route"
    if verdict.shortest:
        return f"ok: a shortest route, of {counted(verdict.length, 'move')}"
    return f"ok: a route of {counted(verdict.length, 'move')}, but not a cheapest{best}"
