"""A batch's results by the values of some fields, such as the model that wrote each answer."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, TypeAlias

from ratmaze.errors import MazeError, printable
from ratmaze.job import Job

Group: TypeAlias = tuple[str, ...]  # a value for each field, as text
ABSENT = "(none)"
_WIDEST = 60  # characters of a value in the table


def group_of(fields: Sequence[str], record: dict[str, Any], job: Job | None) -> Group:
    """A record that does not state its `size` or `fewest` has them worked out, if its maze could be read."""
    values = [record[name] if name in record else _worked_out(name, job) for name in fields]
    return tuple(
        [ABSENT if value is None else value if isinstance(value, str) else json.dumps(value) for value in values]
    )


def _worked_out(name: str, job: Job | None) -> str | int | None:
    if job is None or name not in ("size", "fewest"):
        return None
    if name == "size":
        return "{}x{}".format(*job.maze.shape)
    try:
        route = job.maze.routes(job.moves, corners=job.rules.corners, max_moves="fewest").shortest()
    except MazeError:  # the record's own error says so
        return None
    return None if route is None else route.length


class Scores:
    """How many records of each group passed, and how many got each label.

    >>> scores = Scores(["model"])
    >>> for model, label in [("b", "ok"), ("a", "ok"), ("a", "wall")]:
    ...     scores.add((model,), label, label == "ok")
    >>> print(*scores.table(), sep="\\n")
    model  records  accuracy  ok  wall
    a            2     50.0%   1     1
    b            1    100.0%   1     0
    """

    def __init__(self, fields: Sequence[str]) -> None:
        self.fields = fields
        self.labels: defaultdict[Group, Counter[str]] = defaultdict(Counter)
        self.passed: Counter[Group] = Counter()

    def add(self, group: Group, label: str, passed: bool) -> None:
        self.labels[group][label] += 1
        self.passed[group] += passed

    def table(self) -> list[str]:
        """A line for each group, in order, and a column for each label, the commonest first."""
        totals: Counter[str] = Counter()
        for counts in self.labels.values():
            totals.update(counts)
        labels = [label for label, _ in totals.most_common()]
        rows = [[*self.fields, "records", "accuracy", *labels]]
        for group in sorted(self.labels, key=_natural_order):
            counts = self.labels[group]
            figures = [f"{counts.total():,}", f"{self.passed[group] / counts.total():.1%}"]
            rows.append([*map(_shown, group), *figures, *(f"{counts[label]:,}" for label in labels)])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        pads = [str.ljust] * len(self.fields) + [str.rjust] * (len(labels) + 2)
        return ["  ".join(pad(text, width) for pad, text, width in zip(pads, row, widths, strict=True)) for row in rows]


def _shown(value: str) -> str:
    return printable(value if len(value) <= _WIDEST else f"{value[: _WIDEST - 3]}...")


def _natural_order(group: Group) -> list[tuple[bool, list[Any]]]:
    """Numbers by their value, so that 9x9 comes before 11x11, and what is absent last."""
    parts = [re.split(r"([0-9]{1,15}(?:\.[0-9]+)?)", value) for value in group]
    return [
        (value == ABSENT, [float(part) if index % 2 else part for index, part in enumerate(split)])
        for value, split in zip(group, parts, strict=True)
    ]
