"""Makes a failing maze smaller, for as long as it still fails."""

from collections.abc import Callable, Iterator
from itertools import chain, product

from ratmaze.judging.trials import Rows


def shrunk(rows: Rows, fails: Callable[[Rows], bool], square: bool) -> Rows:
    """A maze that fails, from which no row, column or wall can go. A `square` loses a row and a column together.

    >>> shrunk(((1, 1, 1), (0, 0, 1), (1, 1, 0)), lambda rows: len(rows) > 1 and not rows[-1][-1], False)
    ((1,), (0,))
    """
    while smaller := next(filter(fails, chain(_cut(rows, square), _opened(rows))), None):
        rows = smaller
    return rows


def _cut(rows: Rows, square: bool) -> Iterator[Rows]:
    """The maze without some rows or columns. Halves go first, since a failure such as a hang is slow to see."""
    of_rows, of_cols = _spans(len(rows)), _spans(len(rows[0]))
    if square:
        cuts = [(down, across) for down, across in product(of_rows, of_cols) if len(down) == len(across)]
    else:
        cuts = [*product(of_rows, [range(0)]), *product([range(0)], of_cols)]
    for down, across in cuts:
        yield tuple(row[: across.start] + row[across.stop :] for row in rows[: down.start] + rows[down.stop :])


def _spans(side: int) -> list[range]:
    halves = [range(side // 2), range(side - side // 2, side)] if side > 3 else []
    return halves + [range(index, index + 1) for index in range(side) if side > 1]


def _opened(rows: Rows) -> Iterator[Rows]:
    """The maze without one of its walls."""
    for index, row in enumerate(rows):
        for col in (col for col, is_open in enumerate(row) if not is_open):
            yield (*rows[:index], (*row[:col], 1, *row[col + 1 :]), *rows[index + 1 :])
