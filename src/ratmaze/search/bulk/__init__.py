"""Every route as a line of text, in order, at about the speed of copying memory.

Nearly all the work of backtracking is near the routes' ends, where the same few tails come up again and again. So the
lister finds the first routes, and then hands over to the copier, which remembers tails:

    survey.py        the cells that the rest of a route could use
    situations.py    what follows from those, remembered
    copier.py        lines from heads and tails

The copier takes as much of the listing as it can afford to survey. When that is done, the lister goes on from there.
"""

from collections.abc import Iterator
from itertools import islice
from time import perf_counter
from typing import TypeAlias

from ratmaze.bunches import bunches
from ratmaze.puzzle import Puzzle
from ratmaze.rules import DIRECTIONS, LETTERS, NAMES
from ratmaze.search.lister import Lister
from ratmaze.search.questions import listing

Chunk: TypeAlias = tuple[bytes | memoryview, int]  # whole lines, and how many; good until the next is asked for

# To hand over takes surveys of the whole maze. Only the time taken depends on when that happens, and no line does.
FIRST_SECONDS = 0.002  # a listing that ends sooner never pays for them,
SECONDS_A_CELL = 1e-7  # and a large maze waits longer
SURVEY_SHARE = 0.2  # of the time, at most


def chunks(puzzle: Puzzle, named: bool, limit: int) -> Iterator[Chunk | list[str]]:
    """The first `limit` routes: the lister's as lists of words, and the copier's as chunks.

    A line of a chunk is a word, or if `named` its moves' names with commas between them.
    """
    words = listing(puzzle)
    copier = None
    surveys_due = perf_counter() + FIRST_SECONDS + SECONDS_A_CELL * len(puzzle.board.cells)
    while True:
        last = None
        for bunch in bunches(islice(words, limit), surveys_due):
            last, limit = bunch[-1], limit - len(bunch)
            yield bunch
        if last is None or not limit:
            return
        if not isinstance(words, Lister) or not len(route := words.route()):
            surveys_due = float("inf")
            continue
        from ratmaze.search.bulk.copier import Copier

        began = perf_counter()
        copier = copier or Copier(puzzle, _spelling(named))
        shared = copier.take_over(route, last.encode("ascii").translate(DIRECTIONS), words.most_moves())
        # Time spent listing earns time for surveys, but no more than a second of it is saved up.
        surveys_due = max(surveys_due, began - 1) + (perf_counter() - began) / SURVEY_SHARE
        if shared is not None:
            while (chunk := copier.next_chunk(limit))[1]:
                limit -= chunk[1]
                yield chunk
            words.back_out(shared)


def _spelling(named: bool) -> list[bytes]:
    """The text of each direction within a line, and then at its end."""
    pieces = [(name if named else letter).encode() for letter, name in zip(LETTERS, NAMES, strict=True)]
    return [piece + b"," * named for piece in pieces] + [piece + b"\n" for piece in pieces]
