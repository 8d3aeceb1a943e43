"""Puts one question to each record of a batch. A bad record gets an error, and the rest go on."""

import json
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ratmaze.batch import Grade, Input, Line, Outcome
from ratmaze.batch.groups import Group, group_of
from ratmaze.batch.id_files import IdFiles, path_for
from ratmaze.batch.pool import mapped
from ratmaze.diagnosis import diagnosed_job, hints
from ratmaze.errors import MazeError, TooLargeError, printable
from ratmaze.job import Job, Settings

Layout = Literal["records", "lines", "paragraphs"]  # JSON Lines; or bare results, without or with blank lines between
# Notes and hints go in this field. Its name is not "notes", which a record may have and which readers search for ends.
ADVICE = "advice"


class Reply(NamedTuple):
    """What comes out for one line."""

    line: int
    label: str
    grade: Grade
    data: bytes
    path: str | None = None  # the record's own file
    error: MazeError | None = None
    advice: Mapping[str, Sequence[str]] | None = None  # hints, and the notes that `data` has no room for
    group: Group = ()  # the record's values for `Runner.by`


@dataclass(frozen=True)
class Runner:
    """A question, and the form of its replies. It goes to worker processes, so its functions must pickle."""

    settings: Settings
    question: Callable[[Job], Outcome]
    spell: Callable[[str, Any], str]  # writes a remedy's argument, as for `MazeError.message`
    layout: Layout
    field: str | None = None  # of an older result, which must not outlive an error
    pattern: str | None = None  # a path with {id} in it, to write a file for each record
    by: tuple[str, ...] = ()  # fields to tally the replies by

    def run(
        self, source: Input, jobs: int = 1, inputs: Sequence[str | None] = ()
    ) -> Generator[list[Reply], None, None]:
        """The replies in the input's order, a few at a time. No record's file replaces one of `inputs`."""
        self.settings.validate()  # a bad setting is one error, not one for each record
        files = IdFiles(inputs)
        with closing(mapped(self.reply, source.arrivals(), jobs)) as chunks:
            for replies in chunks:
                yield [self._filed(files, reply) for reply in replies] if self.pattern else replies

    def reply(self, line: Line) -> Reply:
        record = job = None
        try:
            record = line.record()
            path = self.pattern and path_for(self.pattern, record.get("id", line.position))
            job = diagnosed_job(self.settings, record)
            outcome = self.question(job)
            advice = self._advice(job, outcome)
        except MazeError as error:
            reply = self._refusal(line.number, error)
            if self.layout == "records":
                reply = reply._replace(data=self._with_error(line, record, error.message(self.spell)))
        else:
            if isinstance(outcome.result, bytes):
                reply = Reply(line.number, outcome.label, outcome.grade, outcome.result, path, None, advice)
            else:
                fields, stale = outcome.result, self._stale(record)
                if advice and (ADVICE in stale or ADVICE not in record):
                    fields = {**fields, ADVICE: json.dumps(advice)}
                    advice.pop("notes", None)
                data = f"{line.edited(record, stale + outcome.dropped, fields)}\n".encode()
                reply = Reply(line.number, outcome.label, outcome.grade, data, path, None, advice)
        if self.by:
            reply = reply._replace(group=group_of(self.by, record or {}, job))
        if self.layout == "paragraphs" and line.position and not self.pattern:
            return reply._replace(data=b"\n" + reply.data)
        return reply

    def _advice(self, job: Job, outcome: Outcome) -> dict[str, Sequence[str]]:
        advice: dict[str, Sequence[str]] = {"notes": job.maze.notes} if job.maze.notes else {}
        if outcome.no_route and (found := hints(job)):
            advice["hints"] = [hint.message(self.spell) for hint in found]
        return advice

    def _stale(self, record: dict[str, Any]) -> tuple[str, ...]:
        """The fields that an earlier run may have left. An `advice` of another shape is the user's own."""
        stale = ("error", self.field) if self.field else ("error",)
        advice = record.get(ADVICE)
        return (*stale, ADVICE) if isinstance(advice, dict) and advice.keys() <= {"notes", "hints"} else stale

    def _with_error(self, line: Line, record: dict[str, Any] | None, error: str) -> bytes:
        if record is None:
            return f"{json.dumps({'line': line.number, 'error': error})}\n".encode()
        return f"{line.edited(record, self._stale(record), {'error': json.dumps(error)})}\n".encode()

    def _refusal(self, line: int, error: MazeError) -> Reply:
        grade: Grade = "past a limit" if isinstance(error, TooLargeError) else "bad"
        data = f"error: {printable(error.message(self.spell))}\n".encode()
        return Reply(line, grade, grade, data, error=error.with_traceback(None))

    def _filed(self, files: IdFiles, reply: Reply) -> Reply:
        try:
            if reply.path:
                files.write(reply.path, reply.data)
        except MazeError as error:
            return self._refusal(reply.line, error)._replace(group=reply.group)
        return reply
