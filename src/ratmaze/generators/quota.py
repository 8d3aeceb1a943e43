"""Which mazes of a series are to have a route, so that a given share of them do."""

from collections.abc import Iterator
from random import Random

_WHOLE = 10**12  # a share is counted in these parts, so that ten times 0.1 is exactly 1


def picks(share: float, seed: int) -> Iterator[bool]:
    """True with the chance `share` each time, in no pattern, and yet `share` * n times in the first n.

    Where that is not a whole number, the count is one of the two nearest. This is Chromy's sequential sampling: the
    count is *ahead* while it is the greater of the two, and the chance of that is always the fraction left over.

    >>> from itertools import islice
    >>> sum(islice(picks(0.8, seed=1), 5)), sum(islice(picks(0.8, seed=1), 1000))
    (4, 800)
    """
    draw, step = Random(seed).random, round(share * _WHOLE)
    fraction, ahead = 0, False
    while True:
        before, was_ahead = fraction, ahead
        carry, fraction = divmod(before + step, _WHOLE)
        if carry:  # the share passes a whole number, and a count that was ahead may fall back to it
            ahead = was_ahead and draw() * before < fraction
        elif not was_ahead:
            ahead = draw() * (_WHOLE - before) < step
        yield carry + ahead > was_ahead
