"""The ways in which the strands that cross a frontier can be paired behind it, each with a number: its *rank*.

A *strand* is one end of a fragment of a route. Without diagonals fragments cannot cross, so their strands nest like
brackets. A strand is *loose*, written x, if its fragment's other end is the start or the goal:

    ┌─────┐
    │  S  │  ┌──┐
    │  │  │  │  │
    (  x  )  (  )

A *family* is all the pairings with so many strands, so many of them loose, and a rank is a position in its family. With
two loose ends and no strand, there is one pairing: the finished route. A sweep changes pairings in these ways:

    OPEN at 1      ( )      ->  ( ( ) )    a new fragment
    JOIN at 0      ( ( ) )  ->  ( )        two fragments become one; a fragment may not join itself
    RELEASE at 0   ( ( ) )  ->  ( ) x      a strand stops at the start or the goal
    TURN           ( ) ( )  ->  ( ( ) )    the last strand goes round to the front, as the frontier is a ring

Each is tabulated as pairs of ranks, before and after. The tables are small, since they say nothing of where on the
frontier the strands are: 16 strands, none loose, have 1,430 pairings.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import comb, prod
from typing import Any, TypeAlias

import numpy as np

from ratmaze.counting.budget import Budget

Table: TypeAlias = tuple[int, int, int]  # a change, and the loose strands and all the strands of a family
OPEN, JOIN, RELEASE, TURN = range(4)
MAX_STRANDS = 31  # the tables have room for this many, which is far more than memory has
STRANDS_GAINED = {OPEN: 2, JOIN: -2, RELEASE: -1, TURN: 0}
_SPANS = (4, 3, MAX_STRANDS + 1, MAX_STRANDS + 1, 2)
_SMALL_TABLE = 25_000  # ranks
_TABULATING_BYTES = 40  # for each rank of the longest table
_OPENS, _LOOSE, _CLOSES = 1, 0, -1  # the letters of a pairing, whose running sum is its depth


@cache
def family_size(loose: int, strands: int) -> int:
    """The places for the loose strands, times a Catalan number for the rest."""
    if strands < loose or (strands - loose) % 2:
        return int((loose, strands) == (2, 0))
    pairs = (strands - loose) // 2
    return comb(strands, loose) * comb(2 * pairs, pairs) // (pairs + 1)


def most_merged(loose: int, strands: int) -> int:
    """A bound on how many pairings one change turns into the same pairing, of so many strands.

    To undo a JOIN is to cut one fragment of the result: a pair in one way, or a loose one in either of two.
    """
    return strands // 2 + 2 * loose + 1


class Family:
    """Its pairings, as the rows of `letters`, in the order of their ranks."""

    def __init__(self, letters: Any) -> None:
        self._keys, firsts = np.unique(_keys(letters), return_index=True)
        self.letters = letters[firsts]

    def ranks(self, letters: Any) -> Any:
        """-1 for each row that is not of this family."""
        keys = _keys(letters)
        ranks = np.searchsorted(self._keys, keys) % len(self._keys)
        return np.where(self._keys[ranks] == keys, ranks, -1)


class Tables:
    """What each change does to the ranks of each family that a sweep can meet.

    `spans[change, loose, strands, place]` is a range of `sources` and `targets`, which hold ranks before and after.
    """

    def __init__(self, wanted: list[Table], budget: Budget) -> None:
        length = sum(map(table_length, wanted))
        self.sources, self.targets = budget.zeros(length, np.intc), budget.zeros(length, np.intc)
        self.spans = np.reshape(budget.zeros(prod(_SPANS), np.longlong), _SPANS)
        sources, targets, end = np.asarray(self.sources), np.asarray(self.targets), 0
        families = _Families()
        for table in wanted:
            small = table_length(table) <= _SMALL_TABLE
            before, after, spans = _small_table(table) if small else families.tabulate(*table)
            self.spans[table][: len(spans)] = spans + end
            start, end = end, end + len(before)
            sources[start:end], targets[start:end] = before, after


@cache
def _small_table(table: Table) -> tuple[Any, Any, Any]:
    """These are kept, as making them would be much of the work of a small count. They take about a megabyte."""
    return _SMALL_FAMILIES.tabulate(*table)


class _Families:
    """Makes each family, and its TURN, once."""

    def __init__(self) -> None:
        self._families: dict[tuple[int, int], Family] = {}
        self._turns: dict[tuple[int, int], Any] = {}

    def tabulate(self, change: int, loose: int, strands: int) -> tuple[Any, Any, Any]:
        """The ranks before and after the change, at each place in turn, and the span of each place among them."""
        before, after = [], []
        for ranks in self._changed_ranks(change, loose, strands):
            before.append(np.flatnonzero(ranks >= 0).astype(np.intc))
            after.append(ranks[before[-1]])
        ends = np.cumsum([0, *map(len, before)])
        return np.concatenate(before), np.concatenate(after, dtype=np.intc), np.transpose([ends[:-1], ends[1:]])

    def _family(self, loose: int, strands: int) -> Family:
        """Made from a smaller family, by putting a loose strand, or else a pair, in each place."""
        if (loose, strands) not in self._families:
            letters = np.zeros((1, 0), np.int8)
            if strands:
                new = [_LOOSE] if loose else [_OPENS, _CLOSES]
                smaller = self._family(max(loose - 1, 0), strands - len(new)).letters
                letters = np.vstack([_inserted(smaller, place, new) for place in range(strands - len(new) + 1)])
            self._families[loose, strands] = Family(letters)
        return self._families[loose, strands]

    def _turn(self, loose: int, strands: int) -> Any:
        """By rank, the rank after a TURN. It ends with a -1, so that a rank of -1 stays so."""
        if (loose, strands) not in self._turns:
            family = self._family(loose, strands)
            turn = np.append(np.arange(len(family.letters)), -1)
            if strands:
                turn[family.ranks(_first_to_last(family.letters))] = np.arange(len(family.letters))
            self._turns[loose, strands] = turn
        return self._turns[loose, strands]

    def _changed_ranks(self, change: int, loose: int, strands: int) -> Iterator[Any]:
        """For each place in turn: by rank, the rank after the change, or -1.

        Only the change at place 0 is worked out on letters. At the next, it is the same with both families turned.
        """
        turn = self._turn(loose, strands)[:-1]
        if change == TURN:
            yield turn
            return
        after = _after(change, loose, strands)
        letters = self._family(loose, strands).letters
        ranks = self._family(*after).ranks(_AT_THE_FRONT[change](letters))
        if change == JOIN:
            ranks[(letters[:, 0] == _OPENS) & (letters[:, 1] == _CLOSES)] = -1  # a closed loop
        for _ in range(_places(change, strands)):
            yield ranks
            ranks[turn] = self._turn(*after)[ranks]


_SMALL_FAMILIES = _Families()


def tables_up_to(change: int, loose: int, most: int) -> list[Table]:
    """One for each family of at most so many strands that the change can apply to."""
    tables = [(change, loose, strands) for strands in range(most + 1) if family_size(loose, strands)]
    return [table for table in tables if family_size(*_after(*table))]


@cache
def table_length(table: Table) -> int:
    change, loose, strands = table
    return family_size(loose, strands) * _places(change, strands)


def table_bytes(tables: list[Table]) -> int:
    return 8 * (sum(map(table_length, tables)) + prod(_SPANS))


def tabulating_bytes(tables: list[Table]) -> int:
    """What making them takes besides, for a while."""
    return _TABULATING_BYTES * max(map(table_length, tables), default=0)


def family_sizes() -> Any:
    """By loose strands and then by all strands."""
    return np.array([family_size(*family) for family in product(range(3), range(MAX_STRANDS + 1))], np.longlong)


def _after(change: int, loose: int, strands: int) -> tuple[int, int]:
    return loose + (change == RELEASE), strands + STRANDS_GAINED[change]


def _places(change: int, strands: int) -> int:
    return {OPEN: strands + 1, JOIN: strands - 1, RELEASE: strands, TURN: 1}[change]


def _keys(letters: Any) -> Any:
    """Each row as a number in base 3."""
    keys = np.zeros(len(letters), np.longlong)
    for column in letters.T:
        keys = 3 * keys + column
    return keys


def _inserted(letters: Any, place: int, new: list[int]) -> Any:
    return np.hstack([letters[:, :place], np.full((len(letters), len(new)), new, np.int8), letters[:, place:]])


def _mates(letters: Any, place: int) -> tuple[Any, Any]:
    """An index of the bracket that closes the one at `place`, in each row. For a loose strand, it is that strand."""
    depths = np.cumsum(letters[:, place:], axis=1, dtype=np.int8)
    return np.arange(len(letters)), place + np.argmax(depths == 0, axis=1)


def _first_to_last(letters: Any) -> Any:
    turned = letters.copy()
    turned[_mates(letters, 0)] = letters[:, 0]
    turned[:, 0] = -letters[:, 0]
    return np.roll(turned, -1, axis=1)


def _opened(letters: Any) -> Any:
    return _inserted(letters, 0, [_OPENS, _CLOSES])


def _joined(letters: Any) -> Any:
    """The two mates become a pair. If either strand is loose, so is the other's mate."""
    joined = letters.copy()
    paired = letters[:, 0] * letters[:, 1]
    joined[_mates(letters, 0)] = _CLOSES * paired
    joined[_mates(letters, 1)] = _OPENS * paired
    return joined[:, 2:]


def _released(letters: Any) -> Any:
    released = letters.copy()
    released[_mates(letters, 0)] = _LOOSE
    return released[:, 1:]


_AT_THE_FRONT = {OPEN: _opened, JOIN: _joined, RELEASE: _released}
