import re
from dataclasses import dataclass
from typing import Any

import click

from ratmaze.batch import Grade, Outcome
from ratmaze.check import NO_ANSWER, Expect, Verdict
from ratmaze.check.replies import pattern_of
from ratmaze.check.verdict import explained, verdict_json
from ratmaze.cli.options import (
    expect_option,
    format_option,
    jobs_option,
    json_by_name,
    maze_options,
    refuse_picture,
    rule_options,
)
from ratmaze.cli.output import CUT_SHORT, STATUSES, on_closed_pipe
from ratmaze.cli.request import Request, summarise
from ratmaze.errors import MazeError, TooLargeError
from ratmaze.job import Job
from ratmaze.limits import longest_answer
from ratmaze.saving import is_pattern

_ENDINGS = {"done": "passed", "failed": "failed", "past a limit": "undecided"}


@click.command("check")
@maze_options
@click.argument("answer_path", metavar="[ANSWER_FILE]", required=False)
@rule_options
@click.option("--answer", metavar="TEXT", help="The answer itself, in place of a file.")
@expect_option
@click.option("--extract", metavar="REGEX", help="Grade only this pattern's last match, or its first group.")
@click.option("--shortest", is_flag=True, help="Also fail a valid route that is not a cheapest.")
@click.option("--answer-field", metavar="NAME", help="The field of each record to grade. [default: answer]")
@click.option("--by", metavar="FIELD", multiple=True, help="End with a table of accuracy by FIELD. May be given again.")
@format_option(["text", "json"], help="[default: json for records, else text]")
@jobs_option
def command(
    answer_path: str | None,
    answer: str | bytes | None,
    expect: Expect,
    extract: str | None,
    shortest: bool,
    answer_field: str | None,
    by: tuple[str, ...],
    form: str | None,
    jobs: int,
    **options: Any,
) -> int:
    """Grade an answer: moves, cells, a solution matrix, or the claim that there is no route.

    Of a longer reply, only the final answer counts. Given JSON Lines whose records have an "answer", add a "verdict" to
    each, and end with a tally.
    """
    request = Request(**options)
    refuse_picture(request.output)
    pattern = None if extract is None else pattern_of(extract)
    grader = _Grader(expect, pattern, shortest, answer_field or "answer", json_by_name(form, request.output) or "text")
    if answer_path is not None and answer is not None:
        raise MazeError("give ANSWER_FILE or --answer, not both")
    if answer_path == request.path == "-":
        raise MazeError("the maze and the answer cannot both come from standard input")
    one_answer = answer is not None or answer_path is not None
    if one_answer and (by or answer_field is not None):
        raise MazeError("--answer-field and --by are for records that hold their own answers, but one answer was given")
    with request.job_or_batch('one answer was given: put an "answer" in each record' if one_answer else None) as job:
        if not isinstance(job, Job):
            from ratmaze.cli.batches import run_batch

            if form == "text" or is_pattern(request.output):
                return run_batch(request, job, grader.bare, jobs, "lines", by=by)
            return run_batch(request, job, grader.as_field, jobs, "records", "verdict", by)
    if answer_path is not None:
        request.inputs.append(answer_path)
        answer = _read_answer(answer_path, longest_answer(job.maze.grid.size))
    if answer is None:
        raise MazeError("no answer: name a file after the maze, or use --answer TEXT")
    verdict = grader.check(job, answer)
    label, grade = grader.grade(verdict)
    with on_closed_pipe(CUT_SHORT), request.writing() as stream:
        stream.write(grader.text(verdict))
    summarise(job, f"{_ENDINGS[grade]}: {label}")
    return STATUSES[grade]


def _read_answer(path: str, most: int) -> bytes:
    data = bytearray()
    with click.open_file(path, "rb") as file:
        while piece := file.read(2**20):
            data += piece
            if len(data) > most:
                raise TooLargeError(f"{path}: an answer for this maze may take up to {most:,} bytes, and this has more")
    return bytes(data)


@dataclass(frozen=True)
class _Grader:
    expect: Expect
    extract: re.Pattern[str] | None
    shortest: bool
    field: str
    form: str

    def check(self, job: Job, answer: Any) -> Verdict:
        return job.routes.check(answer, expect=self.expect, extract=self.extract)

    def grade(self, verdict: Verdict) -> tuple[str, Grade]:
        """What a tally calls the verdict, and its grade."""
        if not verdict.valid:
            return verdict.reason, "failed"
        if not self.shortest or verdict.shortest:
            return verdict.reason, "done"
        if verdict.shortest is None:
            return "ok but not known to be shortest", "past a limit"
        return "ok but not shortest", "failed"

    def text(self, verdict: Verdict) -> bytes:
        return f"{verdict_json(verdict) if self.form == 'json' else explained(verdict, self.expect)}\n".encode()

    def bare(self, job: Job) -> Outcome:
        verdict = self._own_verdict(job)
        return Outcome(self.text(verdict), *self.grade(verdict))

    def as_field(self, job: Job) -> Outcome:
        verdict = self._own_verdict(job)
        return Outcome({"verdict": verdict_json(verdict)}, *self.grade(verdict))

    def _own_verdict(self, job: Job) -> Verdict:
        if not isinstance(job.data, dict) or self.field not in job.data:
            raise MazeError(f'the record has no "{self.field}"')
        answer = job.data[self.field]
        # Null is what a failed call leaves, except in "route", where it is how `solve` says that there is none.
        return self.check(job, NO_ANSWER if answer is None and self.field != "route" else answer)
