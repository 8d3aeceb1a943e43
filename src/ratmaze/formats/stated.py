"""The ends that the text round a grid gives, in words ("start = (0, 2)") or as bare numbers.

People count from 0 or from 1, and give the row first or the column. Words are read as (row, col) from 0 where that
fits. Bare numbers are the ends if there are just four, and just one way of counting puts both on the floor.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

from ratmaze.errors import MazeError, Remedy
from ratmaze.formats import ends
from ratmaze.formats.remarks import Numbers, Remarks
from ratmaze.formats.source import Grid, Options
from ratmaze.formats.thin_walled import block_of, room_of
from ratmaze.maze import Maze
from ratmaze.rooms import has_posts
from ratmaze.rules import Cell

Ends = dict[str, Cell]  # by role


class Stated(NamedTuple):
    """A grid of blocks, and how to understand the ends that its text states."""

    grid: Grid
    in_rooms: bool  # the text counts rooms
    digits: bool  # a matrix in which 1 is open only by default
    notes: list[str]

    @property
    def cells(self) -> Grid:
        """What the text counts."""
        return self.grid[1::2, 1::2] if self.in_rooms else self.grid

    def block(self, cell: Cell) -> Cell:
        return block_of(cell) if self.in_rooms else cell

    def added_to(self, marks: ends.Marks, said: Remarks, options: Options) -> ends.Marks:
        """The marks, with those that the text adds."""
        if options.stated and not (options.rooms or self.in_rooms):
            stated = {role: end for role in options.stated if type(end := getattr(options, role)) is tuple}
            _check_inside(stated, self.cells)
        if said.places and not (marks.starts or marks.goals or said.start or said.goal):
            self._mind_places({role: place for role, place in said.places.items() if getattr(options, role) is None})
        if not any((said.start, said.goal, said.numbers)):
            return marks
        if said.more_goals and options.goal is None and not marks.goals:
            every = [said.goal, *said.more_goals]
            raise MazeError(f"the text gives the goal as {ends.listed(every)}", {"goal": every}, {"goal": said.goal})
        added = self._found(_by_role(marks.starts, marks.goals), said, options)
        starts, goals = ([self.block(added[role])] if role in added else [] for role in ends.ROLES)
        return marks._replace(starts=marks.starts or starts, goals=marks.goals or goals)

    def _mind_places(self, places: dict[str, str]) -> None:
        """Ask about such ends as "top right" or "B3", unless the grid's own ends are there."""
        own = self._own_ends()
        cells = {role: _cell_at(place, self.cells, own.values()) for role, place in places.items()}
        if own and not _agrees(cells, own):
            unmoved = {role: own[role] for role in cells}
            raise MazeError(f"the text gives {_spelt(places)}", cells, unmoved, dict.fromkeys(cells, ...))

    def _own_ends(self) -> Ends:
        return _corners(self.cells) if self.in_rooms else own_ends(self.grid)

    def _found(self, marked: dict[str, list[Cell]], said: Remarks, options: Options) -> Ends:
        shown = {role: room_of(cells[0]) if self.in_rooms else cells[0] for role, cells in marked.items()}
        wanted = [role for role in ends.ROLES if getattr(options, role) is None]
        used = self._in_words({role: cell for role in wanted if (cell := getattr(said, role))}, shown)
        if not said.numbers:
            return used
        pairs = [pair for pair in _pairs(said.numbers, self.grid) if not _is_given(pair, options)]
        missing = [role for role in wanted if role not in shown | used]
        if missing and pairs and (found := self._in_numbers(pairs, missing, said.numbers)):
            self.notes.append(f"{said.numbers.where} gives {_spelt(found)}: counted in no other way are both open")
            return found
        self.notes.append(f"skipped the numbers in {said.numbers.where.rstrip(',')}")
        return used

    def _in_words(self, stated: Ends, shown: Ends) -> Ends:
        """The stated ends that have no mark. The classic corners give none, so that the maze stays classic."""
        cells, words = self.cells, _spelt(stated)
        ways = _on_floor(stated, cells)
        if not any(_agrees(way, shown) for way in _countings(stated)):
            raise MazeError(f"the text gives {words}, but the marks are elsewhere", shown, *ways)
        if stated.keys() <= shown.keys():
            return {}
        if self._are_corners(stated):
            return {role: _corners(cells)[role] for role in stated if self.in_rooms or shown}
        _check_inside(stated, cells)
        if (ways and stated not in ways and not self.digits) or not _agrees(stated, shown):
            raise MazeError(f"the text gives {words}, but may not count (row, col) from 0", *ways, stated)
        self.notes.append(f"the text gives {words}, read as (row, col) from 0")
        return stated

    def _are_corners(self, stated: Ends) -> bool:
        corners = {role: _corners(self.cells)[role] for role in stated}
        return corners in _countings(stated)[: 4 if len(stated) == 2 else 1] and bool(self.cells[0, 0] or self.digits)

    def _in_numbers(self, pairs: list[Cell], missing: list[str], numbers: Numbers) -> Ends:
        """The `missing` ends, or none if the pairs only repeat those that the grid shows. In any doubt, ask."""
        own = self._own_ends()
        both = dict(zip(ends.ROLES, pairs, strict=True)) if len(pairs) == 2 else {}
        if both and own in _countings(both):
            return {}
        offers = [*_offers(pairs, missing, self.cells)]
        if len(missing) == len(both) and numbers.may_be_ends and self._is_only_way(offers, both):
            return offers[0]
        wall: list[Remedy] = [{"wall": 1}] * self.digits  # 1 may be the wall, above all if it goes round the grid
        ranked = [*wall, *offers] if ends.wall_share(self.grid) < 0.25 else [*offers, *wall]
        unmoved = [{role: own[role] for role in missing}] if own else []
        raise MazeError(
            f"{numbers.where} has numbers that may be the ends", *ranked, *unmoved, dict.fromkeys(missing, ...)
        )

    def _is_only_way(self, offers: list[Ends], both: Ends) -> bool:
        """Whether just one counting has both ends on the floor, with a route, and none has both on a matrix's 0s."""
        if not offers or offers.count(offers[0]) < len(offers) or (self.digits and _on_floor(both, ~self.cells)):
            return False
        start, goal = map(self.block, offers[0].values())
        return start != goal and bool(Maze(self.grid, start=start, goal=goal).routes(4))


def _by_role(*found: Any) -> dict[str, Any]:
    return {role: end for role, end in zip(ends.ROLES, found, strict=True) if end}


def _countings(stated: Ends) -> list[Ends]:
    """What the cells would be as (row, col) from 0, under each way of counting."""
    return [
        {role: (cell[swap] - first, cell[1 - swap] - first) for role, cell in stated.items()}
        for swap in (0, 1)
        for first in (0, 1)
    ]


def is_inside(cell: Cell, cells: Grid) -> bool:
    return 0 <= cell[0] < cells.shape[0] and 0 <= cell[1] < cells.shape[1]


def _on_floor(stated: Ends, cells: Grid) -> list[Ends]:
    return [way for way in _countings(stated) if all(is_inside(cell, cells) and cells[cell] for cell in way.values())]


def _agrees(stated: Ends, known: Ends) -> bool:
    return all(known.get(role, cell) == cell for role, cell in stated.items())


def _check_inside(stated: Ends, cells: Grid) -> None:
    if not all(is_inside(cell, cells) for cell in stated.values()):
        rows, cols = cells.shape
        cause = f"the text gives {_spelt(stated)}, but as (row, col) from 0 that is outside a {rows}x{cols} maze"
        raise MazeError(cause, *_on_floor(stated, cells), dict.fromkeys(stated, ...))


def _spelt(stated: Mapping[str, object]) -> str:
    return " and ".join(f"the {role} as {cell}" for role, cell in stated.items())


def _corners(cells: Grid) -> Ends:
    return {"start": (0, 0), "goal": (cells.shape[0] - 1, cells.shape[1] - 1)}


def _cell_at(place: str, cells: Grid, usual: Iterable[Cell]) -> Cell:
    """A spreadsheet's cell, or a corner. One of the `usual` ends stands for a corner that is a wall beside it."""
    if place[1].isdigit():
        return int(place[1:]) - 1, ord(place[0]) - ord("A")
    row, col = (cells.shape[0] - 1) * (place[0] in "bBlL"), (cells.shape[1] - 1) * place.lower().endswith("right")
    return next((end for end in usual if not cells[row, col] and abs(end[0] - row) + abs(end[1] - col) < 3), (row, col))


def _is_given(pair: Cell, options: Options) -> bool:
    """Whether the user has already made an end of these two numbers."""
    return any(way["end"] in (options.start, options.goal) for way in _countings({"end": pair}))


def _pairs(numbers: Numbers, grid: Grid) -> list[Cell]:
    """The numbers two by two, less a size that counts the rooms between a grid's blocks, and any that are too large."""
    values, rooms = numbers.values, sorted(side // 2 for side in grid.shape)
    if numbers.mismatch and has_posts(grid) and rooms in (sorted(values[:2]), values * 2):
        values = values[2:]
    elif numbers.mismatch and len(values) < 4 and not ends.is_mostly_walled(grid):
        raise numbers.mismatch  # a row may be missing
    values = values[len(values) % 2 :]
    return [pair for pair in zip(values[::2], values[1::2], strict=True) if max(pair) <= max(grid.shape)]


def own_ends(grid: Grid) -> Ends:
    """The ends that the grid would have by itself."""
    with suppress(MazeError):
        maze = ends.settle(grid, ends.NO_MARKS, Options(), []).maze
        return {"start": maze.start, "goal": maze.goal}
    return {}


def _offers(pairs: Sequence[Cell], missing: list[str], cells: Grid) -> Iterator[Ends]:
    """The ways to take the missing ends from these pairs: the first two, the first and the last, and so on."""
    if len(pairs) < len(missing):
        choices = [{role: pairs[0]} for role in missing]
    else:
        picks = [pairs[: len(missing)], [pairs[0], pairs[-1]][-len(missing) :], *combinations(pairs[:4], len(missing))]
        choices = [dict(zip(missing, pick, strict=True)) for pick in picks]
    for choice in choices:
        yield from _on_floor(choice, cells)
