import json
import math
from dataclasses import dataclass, replace
from typing import Any, BinaryIO

import click

from ratmaze.cli.batches import Batch, opened
from ratmaze.cli.drawing import refuse_picture
from ratmaze.cli.files import is_pattern, names_json
from ratmaze.cli.job import Job, Request, counted
from ratmaze.cli.options import format_option, jobs_option, maze_options, memory_option, rule_options
from ratmaze.cli.output import progress_bar
from ratmaze.maze import Maze
from ratmaze.routes import Progress


@click.command("count")
@maze_options
@rule_options
@click.option("--mod", type=click.IntRange(min=1), metavar="M", help="Give the remainder by M.")
@click.option("--by-length", is_flag=True, help="A line for each length: the length, then its count.")
@memory_option
@format_option(["text", "json"], help="[default: json for records, else text]")
@jobs_option
def command(mod: int | None, by_length: bool, memory: str | None, form: str | None, jobs: int, **options: Any) -> int:
    """Count the routes, exactly.

    Given JSON Lines, add a "count" to each record.
    """
    request = Request(**options)
    refuse_picture(request.output)
    counter = _Counter(mod, by_length, memory, form or ("json" if names_json(request.output) else "text"))
    with opened(request) as job:
        if isinstance(job, Batch):
            Maze([[1]]).routes(4).count(memory=memory)  # a bad --memory is one error, not one for each record
            if form == "text" or is_pattern(request.output):
                return job.run(counter, jobs, spaced=by_length)
            return job.run(replace(counter, form="field"), jobs, "count")
    with job.request.writing() as stream:
        with progress_bar("counting") as advance:
            result = counter.find(job, advance)
        counter.write(stream, result)
    total = sum(result.values()) if isinstance(result, dict) else result
    if mod is not None:
        job.summarise(f"the count is {_shown(total % mod)} modulo {_shown(mod)}")
    elif total:
        job.summarise(counted(total, "route") if total < 10**30 else f"{_shown(total)} routes")
    elif request.every_cell:  # to say why would take a search, which may be far slower than the count
        job.summarise("no route")
    else:
        job.summarise_none()
    return 0


@dataclass(frozen=True)
class _Counter:
    mod: int | None
    by_length: bool
    memory: str | None
    form: str

    def __call__(self, stream: BinaryIO, job: Job) -> tuple[str, int]:
        self.write(stream, self.find(job))
        return "counted", 0

    def find(self, job: Job, progress: Progress = None) -> int | dict[int, int]:
        if not self.by_length:
            return job.routes.count(self.mod, memory=self.memory, progress=progress)
        counts = job.routes.count_by_length(memory=self.memory, progress=progress)
        return {length: count % self.mod for length, count in counts.items()} if self.mod else counts

    def write(self, stream: BinaryIO, result: int | dict[int, int]) -> None:
        if self.form == "text":
            lines = [f"{length} {n}" for length, n in result.items()] if isinstance(result, dict) else [str(result)]
        else:  # as strings, since most readers of JSON would round them
            value = {length: str(n) for length, n in result.items()} if isinstance(result, dict) else str(result)
            lines = [json.dumps(value if self.form == "field" else {"count": value})]
        stream.write("\n".join([*lines, ""]).encode())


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
