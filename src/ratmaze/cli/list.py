import sys
from dataclasses import dataclass
from itertools import islice
from typing import Any

import click

from ratmaze.batch import Outcome
from ratmaze.cli.answers import FORMATS, NO_ROUTE, route_form, route_writer, write_routes
from ratmaze.cli.options import format_option, jobs_option, maze_options, rule_options
from ratmaze.cli.request import Request, summarise, summarise_none
from ratmaze.errors import TooLargeError
from ratmaze.job import Job
from ratmaze.limits import longest_answer
from ratmaze.phrases import counted
from ratmaze.saving import is_pattern


@click.command("list")
@maze_options
@rule_options
@click.option("--limit", type=click.IntRange(1, sys.maxsize), metavar="N", help="Stop after N routes.")
@format_option(FORMATS, help="[default: json for several records, else cells]")
@jobs_option
def command(limit: int | None, form: str | None, jobs: int, **options: Any) -> int:
    """List every route, in the order that backtracking finds them.

    Given several records of JSON Lines, add "routes" to each, or with -o 'dir/{id}.txt' write a file for each.
    """
    request = Request(**options)
    bare_form = route_form(form, request.output)
    with request.job_or_batch(lone_is_maze=True) as job:
        if not isinstance(job, Job):
            from ratmaze.cli.batches import run_batch

            if form not in (None, "json") or is_pattern(request.output):
                return run_batch(request, job, _Lister(limit, bare_form, request.output).bare, jobs, "paragraphs")
            return run_batch(request, job, _Lister(limit, "json", request.output).as_field, jobs, "records", "routes")
    with request.writing() as stream:
        found = write_routes(stream, job.source, islice(job.routes, limit), bare_form, request.output)
    if not found:
        summarise_none(job)
        return 1
    summarise(job, counted(found, "route") + (", stopped at --limit" if found == limit else ""))
    return 0


@dataclass(frozen=True)
class _Lister:
    limit: int | None
    form: str
    output: str | None

    def bare(self, job: Job) -> Outcome:
        texts = self._texts(job)
        between = "\n\n" if self.form in ("matrix", "drawing") else "\n"
        none = "null" if self.form == "json" else NO_ROUTE
        return self._outcome(f"{between.join(texts or [none])}\n".encode(), len(texts))

    def as_field(self, job: Job) -> Outcome:
        texts = self._texts(job)
        return self._outcome({"routes": f"[{', '.join(texts)}]"}, len(texts))

    def _texts(self, job: Job) -> list[str]:
        """A record's routes are held in memory, so they may take only as much room as `check` would read back."""
        texts: list[str] = []
        room = longest_answer(job.maze.grid.size)
        for text in map(route_writer(job.source, self.form, self.output), islice(job.routes, self.limit)):
            room -= len(text) + 2
            if room < 0:
                raise TooLargeError(f"more than {len(texts):,} routes are too many for one record", {"limit": ...})
            texts.append(text)
        return texts

    def _outcome(self, result: bytes | dict[str, str], found: int) -> Outcome:
        if not found:
            return Outcome(result, "with no route", "failed", no_route=True)
        return Outcome(result, "stopped at --limit" if found == self.limit else "listed")
