import json
import math
from dataclasses import dataclass
from typing import Any

import click

from ratmaze.batch import Outcome
from ratmaze.cli.options import (
    format_option,
    jobs_option,
    json_by_name,
    maze_options,
    memory_option,
    refuse_picture,
    rule_options,
    threads_option,
)
from ratmaze.cli.output import progress_bar
from ratmaze.cli.request import Request, summarise, summarise_none
from ratmaze.job import Job
from ratmaze.phrases import counted
from ratmaze.routes import Progress
from ratmaze.saving import is_pattern


@click.command("count")
@maze_options
@rule_options
@click.option("--mod", type=click.IntRange(min=1), metavar="M", help="Give the remainder by M.")
@click.option("--by-length", is_flag=True, help="A line for each length: the length, then its count.")
@memory_option
@threads_option
@format_option(["text", "json"], help="[default: json for records, else text]")
@jobs_option
def command(
    mod: int | None,
    by_length: bool,
    memory: str | None,
    threads: int | None,
    form: str | None,
    jobs: int,
    **options: Any,
) -> int:
    """Count the routes, exactly.

    Given JSON Lines, add a "count" to each record.
    """
    request = Request(**options)
    refuse_picture(request.output)
    counter = _Counter(mod, by_length, memory, threads, json_by_name(form, request.output) or "text")
    with request.job_or_batch() as job:
        if not isinstance(job, Job):
            from ratmaze.cli.batches import run_batch

            if form == "text" or is_pattern(request.output):
                return run_batch(request, job, counter.bare, jobs, "paragraphs" if by_length else "lines")
            return run_batch(request, job, counter.as_field, jobs, "records", "count")
    with request.writing() as stream:
        with progress_bar("counting") as advance:
            count = counter.find(job, advance)
        stream.write(counter.text(count))
    total = sum(count.values()) if isinstance(count, dict) else count
    if mod is not None:
        summarise(job, f"the count is {_shown(total % mod)} modulo {_shown(mod)}")
    elif total:
        summarise(job, counted(total, "route") if total < 10**30 else f"{_shown(total)} routes")
    elif job.rules.every_cell:  # to say why would take a search, which may be far slower than the count
        summarise(job, "no route")
    else:
        summarise_none(job)
    return 0


@dataclass(frozen=True)
class _Counter:
    mod: int | None
    by_length: bool
    memory: str | None
    threads: int | None
    form: str

    def find(self, job: Job, progress: Progress = None) -> int | dict[int, int]:
        if not self.by_length:
            return job.routes.count(self.mod, memory=self.memory, progress=progress, threads=self.threads)
        counts = job.routes.count_by_length(memory=self.memory, progress=progress, threads=self.threads)
        return {length: count % self.mod for length, count in counts.items()} if self.mod else counts

    def text(self, count: int | dict[int, int]) -> bytes:
        if self.form == "json":
            return f'{{"count": {_json(count)}}}\n'.encode()
        lines = [f"{length} {n}" for length, n in count.items()] if isinstance(count, dict) else [str(count)]
        return "\n".join([*lines, ""]).encode()

    def bare(self, job: Job) -> Outcome:
        count = self.find(job)
        return Outcome(self.text(count), "counted", no_route=not count and not self.mod)

    def as_field(self, job: Job) -> Outcome:
        count = self.find(job)
        return Outcome({"count": _json(count)}, "counted", no_route=not count and not self.mod)


def _json(count: int | dict[int, int]) -> str:
    """Counts are strings, since most readers of JSON would round them."""
    return json.dumps({length: str(n) for length, n in count.items()} if isinstance(count, dict) else str(count))


def _shown(number: int) -> str:
    """
    >>> _shown(1200), _shown(7**1000)
    ('1,200', 'about 1.25e845')
    """
    if number < 10**30:
        return f"{number:,}"
    power, fraction = divmod(math.log10(number), 1)
    digits, carry = f"{10**fraction:.2e}".split("e")
    return f"about {digits}e{int(power) + int(carry)}"
