import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, BinaryIO

import click

from ratmaze.batch import Outcome
from ratmaze.cli.answers import NO_ROUTE, is_coloured, route_form, route_writer, write_coloured
from ratmaze.cli.options import format_option, jobs_option, maze_options, rule_options
from ratmaze.cli.output import progress_bar
from ratmaze.cli.request import Request, summarise, summarise_none
from ratmaze.errors import TooLargeError
from ratmaze.job import Job
from ratmaze.limits import longest_answer
from ratmaze.phrases import counted
from ratmaze.route import Route
from ratmaze.saving import is_pattern
from ratmaze.writing import FORMATS, Format


@click.command("list")
@maze_options
@rule_options
@click.option("--limit", type=click.IntRange(1, sys.maxsize), metavar="N", help="Stop after N routes.")
@click.option("--by-cost", is_flag=True, help="From the cheapest route up.")
@format_option(FORMATS, help="[default: json for several records, else cells]")
@jobs_option
def command(limit: int | None, by_cost: bool, form: Format | None, jobs: int, **options: Any) -> int:
    """List every route, in the order that backtracking finds them, or by cost.

    Given several records of JSON Lines, add "routes" to each, or with -o 'dir/{id}.txt' write a file for each.
    """
    request = Request(**options)
    lister = _Lister(limit, by_cost, route_form(form, request.output), request.output)
    with request.job_or_batch(lone_is_maze=True) as job:
        if not isinstance(job, Job):
            from ratmaze.cli.batches import run_batch

            if form not in (None, "json") or is_pattern(request.output):
                return run_batch(request, job, lister.bare, jobs, "paragraphs")
            return run_batch(request, job, replace(lister, form="json").as_field, jobs, "records", "routes")
    with request.writing() as stream:
        found = lister.write(stream, job)
    if not found:
        summarise_none(job)
        return 1
    summarise(job, counted(found, "route") + (", stopped at --limit" if found == limit else ""))
    return 0


@dataclass(frozen=True)
class _Lister:
    limit: int | None
    by_cost: bool
    form: Format
    output: str | None

    def write(self, stream: BinaryIO, job: Job) -> int:
        if is_coloured(self.form, self.output):
            return write_coloured(stream, job.source, self._routes(job))
        # A pipe may lead to the screen, where a bar would get among the routes.
        with progress_bar("routes") as progress:
            to_file = self.output not in (None, "-") or (stream.seekable() and not stream.isatty())
            return job.routes.write(
                stream, self.form, self.limit, by_cost=self.by_cost, progress=progress if to_file else None
            )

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
        for text in map(route_writer(job.source, self.form, self.output), self._routes(job)):
            room -= len(text) + 2
            if room < 0:
                raise TooLargeError(f"more than {len(texts):,} routes are too many for one record", {"limit": ...})
            texts.append(text)
        return texts

    def _routes(self, job: Job) -> Iterator[Route]:
        return islice(job.routes.by_cost() if self.by_cost else job.routes, self.limit)

    def _outcome(self, result: bytes | dict[str, str], found: int) -> Outcome:
        if not found:
            return Outcome(result, "with no route", "failed", no_route=True)
        return Outcome(result, "stopped at --limit" if found == self.limit else "listed")
