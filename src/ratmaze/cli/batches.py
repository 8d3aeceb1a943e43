"""Tells one maze from a batch of records, and puts a command's question to each record."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import chain, islice
from typing import BinaryIO, NamedTuple, TypeAlias

from ratmaze.batch import Input, Line
from ratmaze.cli.files import Files, is_pattern, make_folder, path_for
from ratmaze.cli.job import Job, Request, counted
from ratmaze.cli.output import is_terminal, progress_bar, say
from ratmaze.errors import MazeError, TooLargeError
from ratmaze.rules import make_rules

# Writes the result for one maze, and returns what a tally calls it and its exit status. It must pickle.
Question: TypeAlias = Callable[[BinaryIO, Job], tuple[str, int]]

ONE_PICTURE = "a picture holds one: put {id} in its name, as in -o 'dir/{id}.png'"
RECORD = "*"  # in the place of a field's name: the result is the whole record
_ERRORS_SHOWN = 10


@contextmanager
def opened(request: Request, only_one: str | None = None) -> "Iterator[Job | Batch]":
    """The request's maze or batch. `only_one`, if given, says why a batch must be of one record."""
    with request.open() as stream:
        source = Input(stream)
        data: bytes | dict[str, object]
        if not source.is_batch():
            data = source.whole()
        elif only_one is None:
            yield Batch(request, source, _size(stream))
            return
        else:
            first, *others = islice(chain.from_iterable(source.blocks()), 2)
            if others:
                raise MazeError(f"the input holds several mazes, but {only_one}")
            data = first.record()
    if is_pattern(request.output):
        name = "maze" if request.path == "-" else os.path.splitext(os.path.basename(request.path))[0]
        path = path_for(request.output, data.get("id", 0) if isinstance(data, dict) else name)
        job = Job(replace(request, output=path), data)
        make_folder(path)
        yield job
    else:
        yield Job(request, data)


def _size(stream: BinaryIO) -> int | None:
    try:
        return os.fstat(stream.fileno()).st_size or None
    except OSError:
        return None


class Reply(NamedTuple):
    line: int
    label: str
    status: int
    data: bytes
    path: str | None = None  # the record's own file
    error: str | None = None


@dataclass(frozen=True)
class Batch:
    request: Request
    source: Input
    size: int | None  # in bytes, where it is known

    def run(self, question: Question, jobs: int, field: str | None = None, spaced: bool = False) -> int:
        """Answer each record, end with a tally, and return the exit status.

        With a `field` the result, which is JSON, joins its record under that name. Otherwise it stands alone,
        after an empty line if `spaced`.
        """
        from ratmaze.pool import mapped

        request = self.request
        # A bad option is one error, not one for each record.
        make_rules("4" if request.moves is None else request.moves, diagonal_cost=request.diagonal_cost)
        request.cost_table  # noqa: B018
        files = Files([request.path, request.costs]) if is_pattern(request.output) else None
        tally = _Tally(quiet_after=_ERRORS_SHOWN if field and not files else None)
        with (
            nullcontext() if files else request.writing() as stream,
            closing(mapped(_Asker(request, question, field, spaced), self.source.blocks(), jobs)) as chunks,
            progress_bar("mazes") as advance,
        ):
            for replies in chunks:
                if stream:
                    stream.write(b"".join([reply.data for reply in replies]))
                    stream.flush()
                for reply in replies:
                    tally.add(_filed(files, reply) if files else reply)
                if not is_terminal(request.output):  # there the results themselves show progress
                    advance(self.source.bytes_read, self.size)
        return tally.report()


def _filed(files: Files, reply: Reply) -> Reply:
    try:
        if reply.path is not None:
            files.write(reply.path, reply.data)
    except MazeError as error:
        return _refusal(reply.line, error)
    return reply


def _refusal(line: int, error: MazeError) -> Reply:
    label, status = ("past a limit", 3) if isinstance(error, TooLargeError) else ("bad", 2)
    return Reply(line, label, status, f"error: {error}\n".encode(errors="replace"), error=str(error))


@dataclass(frozen=True)
class _Asker:
    """From a line to its reply. This is the part that worker processes run."""

    request: Request
    question: Question
    field: str | None
    spaced: bool

    def __call__(self, line: Line) -> Reply:
        request, record, path = self.request, None, None
        result = BytesIO()
        try:
            record = line.record()
            if is_pattern(request.output):
                path = path_for(request.output, record.get("id", line.position))
                request = replace(request, output=path)
            label, status = self.question(result, Job(request, record))
        except MazeError as error:
            reply = _refusal(line.number, error)
        else:
            if self.field not in (None, RECORD) and not path:
                data = line.stamped(record, str(self.field), result.getvalue().decode().rstrip()).encode()
                return Reply(line.number, label, status, data)
            reply = Reply(line.number, label, status, result.getvalue(), path)
        if self.field and reply.error:
            kept = {"line": line.number} if record is None else {k: v for k, v in record.items() if k != self.field}
            return reply._replace(data=f"{json.dumps(kept | {'error': reply.error})}\n".encode())
        return reply._replace(data=b"\n" + reply.data) if self.spaced and line.position and not path else reply


class _Tally:
    def __init__(self, quiet_after: int | None) -> None:
        self.labels: Counter[str] = Counter()
        self.statuses = {0}
        self.errors = 0
        self.quiet_after = quiet_after  # errors, where the output holds them too

    def add(self, reply: Reply) -> None:
        self.labels[reply.label] += 1
        self.statuses.add(reply.status)
        if reply.error is not None:
            self.errors += 1
            if self.quiet_after is None or self.errors <= self.quiet_after:
                say(f"ratmaze: line {reply.line}: {reply.error}")

    def report(self) -> int:
        parts = ", ".join(f"{number:,} {label}" for label, number in self.labels.most_common())
        say(f"{counted(self.labels.total(), 'record')}: {parts}")
        return 2 if 2 in self.statuses else max(self.statuses)
