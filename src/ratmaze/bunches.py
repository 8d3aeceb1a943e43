"""Gathers lines that come quickly, to be written together, while slow ones show at once."""

from collections.abc import Iterator
from itertools import islice
from math import inf
from time import perf_counter

_LONGEST_WAIT = 0.01  # seconds
_MOST_LETTERS = 100_000


def bunches(lines: Iterator[str], until: float = inf) -> Iterator[list[str]]:
    """Lists of lines, none empty, to the end of them or until `perf_counter` passes `until`."""
    size = 1
    while True:
        began = perf_counter()
        ready: list[str] = []
        try:
            ready.extend(islice(lines, size))
        finally:  # what was found before a limit or Ctrl-C is still written
            if ready:
                yield ready
        now = perf_counter()
        if len(ready) < size or now > until:
            return
        size = size * 2 if now - began < _LONGEST_WAIT and size * len(ready[0]) < _MOST_LETTERS else max(1, size // 2)
