"""A batch on the command line: replies to the output, errors and a tally to standard error, and the exit status."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing, nullcontext

from ratmaze.batch import Input, Outcome
from ratmaze.batch.groups import Scores
from ratmaze.batch.runner import Layout, Reply, Runner
from ratmaze.cli import flags
from ratmaze.cli.output import CUT_SHORT, STATUSES, is_terminal, on_closed_pipe, progress_bar, say
from ratmaze.cli.request import Request
from ratmaze.job import Job
from ratmaze.phrases import counted
from ratmaze.saving import is_pattern

_SHOWN = 10  # notes and hints; and errors, if the output holds them too


def run_batch(
    request: Request,
    source: Input,
    question: Callable[[Job], Outcome],
    jobs: int,
    layout: Layout,
    field: str | None = None,
    by: tuple[str, ...] = (),
) -> int:
    """Answer each record, end with a tally, and return the exit status. `Runner` explains the arguments."""
    pattern = request.output if is_pattern(request.output) else None
    runner = Runner(request.settings, question, flags.flag, layout, field, pattern, by)
    report = Report(errors_in_output=layout == "records" and not pattern, scores=Scores(by) if by else None)
    with (
        on_closed_pipe(CUT_SHORT),
        nullcontext() if pattern else request.writing() as stream,
        closing(runner.run(source, jobs, request.inputs)) as chunks,
        progress_bar("mazes") as advance,
    ):
        size = source.size()
        for replies in chunks:
            if stream:
                stream.write(b"".join([reply.data for reply in replies]))
                stream.flush()
            for reply in replies:
                report.add(reply)
            if not is_terminal(request.output):  # there the results themselves show progress
                advance(source.bytes_read, size)
    return report.finish()


class Report:
    def __init__(self, errors_in_output: bool, scores: Scores | None = None) -> None:
        self.scores = scores
        self.errors_in_output = errors_in_output
        self.labels: Counter[str] = Counter()
        self.grades = {"done"}
        self.errors = self.advised = 0

    def add(self, reply: Reply) -> None:
        self.labels[reply.label] += 1
        self.grades.add(reply.grade)
        if self.scores:
            self.scores.add(reply.group, reply.label, reply.grade == "done")
        if reply.error is not None:
            self.errors += 1
            if self.errors <= _SHOWN or not self.errors_in_output:
                reason, readings = flags.question(reply.error)
                for line in f"ratmaze: line {reply.line}: {reason}", *readings:
                    say(line)
        if reply.advice:
            self.advised += 1
            for kind, texts in reply.advice.items() if self.advised <= _SHOWN else ():
                for text in texts:
                    say(f"{kind.removesuffix('s')}: line {reply.line}: {text}")

    def finish(self) -> int:
        if self.advised > _SHOWN:
            say(f"note: {counted(self.advised - _SHOWN, 'more record')} had notes or hints; JSON Lines holds all")
        for row in self.scores.table() if self.scores else ():
            say(row)
        parts = ", ".join(f"{number:,} {label}" for label, number in self.labels.most_common())
        say(f"{counted(self.labels.total(), 'record')}: {parts}")
        return next(status for grade, status in STATUSES.items() if grade in self.grades)
