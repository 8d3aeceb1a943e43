"""The ends that the text round a grid gives, in words ("start = (0, 2)") or as bare numbers.

People count from 0 or from 1, and give the row first or the column. Words are read as (row, col) from 0 where that
fits. Bare numbers may be anything, so they are a question, unless they only repeat the ends that the grid shows.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

import numpy as np

from ratmaze.errors import MazeError, Remedy
from ratmaze.formats import ends
from ratmaze.formats.remarks import Numbers, Remarks
from ratmaze.formats.source import Grid, Options
from ratmaze.formats.thin_walled import block_of, room_of
from ratmaze.rooms import has_posts
from ratmaze.rules import Cell

Ends = dict[str, Cell]  # by role


def with_stated_ends(
    grid: Grid, marks: ends.Marks, said: Remarks, options: Options, notes: list[str], *, in_rooms: bool, digits: bool
) -> ends.Marks:
    """The marks, with those that the text adds. Marks are on blocks, though the text may count rooms."""
    cells = grid[1::2, 1::2] if in_rooms else grid
    if options.stated and not (options.rooms or in_rooms):
        _check_inside({role: end for role in options.stated if isinstance(end := getattr(options, role), tuple)}, cells)
    if not (said.start or said.goal or said.numbers):
        return marks
    if said.goal and said.more_goals and options.goal is None and not marks.goals:
        goals = [said.goal, *said.more_goals]
        raise MazeError(f"the text gives the goal as {ends.listed(goals)}", {"goal": goals}, {"goal": said.goal})
    shown = {role: found[0] for role, found in _by_role(marks.starts, marks.goals).items()}
    shown = {role: room_of(cell) for role, cell in shown.items()} if in_rooms else shown
    given = _by_role(options.start is not None, options.goal is not None)
    stated = {role: cell for role, cell in _by_role(said.start, said.goal).items() if role not in given}
    used = _in_words(cells, stated, shown, notes, in_rooms, digits)
    if said.numbers:
        missing = [role for role in ends.ROLES if role not in (*given, *shown, *used)]
        pairs = [pair for pair in _pairs(said.numbers, grid) if not _is_given(pair, options)]
        if missing and pairs:
            _ask_about(pairs, said.numbers.where, said.shift, grid, cells, missing, digits)
        notes.append(f"skipped the numbers in {said.numbers.where.rstrip(',')}")
    added = {role: [block_of(cell) if in_rooms else cell] for role, cell in used.items()}
    return marks._replace(starts=marks.starts or added.get("start", ()), goals=marks.goals or added.get("goal", ()))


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
    return any(all(known.get(role, cell) == cell for role, cell in way.items()) for way in _countings(stated))


def _check_inside(stated: Ends, cells: Grid) -> None:
    if not all(is_inside(cell, cells) for cell in stated.values()):
        rows, cols = cells.shape
        cause = f"the text gives {_spelt(stated)}, but as (row, col) from 0 that is outside a {rows}x{cols} maze"
        raise MazeError(cause, *_on_floor(stated, cells), dict.fromkeys(stated, ...))


def _spelt(stated: Ends) -> str:
    return " and ".join(f"the {role} as {cell}" for role, cell in stated.items())


def _corners(cells: Grid) -> Ends:
    return {"start": (0, 0), "goal": (cells.shape[0] - 1, cells.shape[1] - 1)}


def _in_words(cells: Grid, stated: Ends, shown: Ends, notes: list[str], in_rooms: bool, digits: bool) -> Ends:
    """The stated ends that have no mark. The classic corners give none, so that the maze stays classic."""
    words = _spelt(stated)
    if not _agrees(stated, shown):
        raise MazeError(f"the text gives {words}, but the marks are elsewhere", shown, *_on_floor(stated, cells))
    if stated.keys() <= shown.keys():
        return {}
    corners = {role: cell for role, cell in _corners(cells).items() if role in stated}
    if corners in _countings(stated) and (cells[0, 0] or digits) and (corners == stated or len(stated) == 2):
        return corners if in_rooms or shown else {}
    _check_inside(stated, cells)
    ways = _on_floor(stated, cells)
    is_off_the_floor = bool(ways) and stated not in ways and not digits
    if is_off_the_floor or any(stated.get(role, cell) != cell for role, cell in shown.items()):
        raise MazeError(f"the text gives {words}, but may not count (row, col) from 0", *ways, stated)
    notes.append(f"the text gives {words}, read as (row, col) from 0")
    return stated


def _is_given(pair: Cell, options: Options) -> bool:
    """Whether the user has already made an end of these two numbers."""
    return any(way["end"] in (options.start, options.goal) for way in _countings({"end": pair}))


def _ask_about(
    pairs: list[Cell], where: str, shift: Cell | None, grid: Grid, cells: Grid, missing: list[str], digits: bool
) -> None:
    """Raise, unless the pairs are only the ends that the grid shows. No mark or option fills the `missing` roles."""
    own = _own_ends(grid) if cells is grid else _corners(cells)
    if len(pairs) == 2 and own in _countings(dict(zip(ends.ROLES, pairs, strict=True))):
        return
    offers = [*_offers(pairs, missing, cells)]
    if shift and len(missing) == 2 <= len(pairs):  # the route that comes with them tells which way round they are
        offers.sort(key=lambda way: np.subtract(way["goal"], way["start"]).tolist() != [*shift])
    if digits:  # 1 may be the wall, above all if it goes round the grid
        offers.insert(0 if ends.wall_share(grid) < 0.25 else len(offers), {"wall": 1})
    offers.append({role: own.get(role, ...) for role in missing})
    raise MazeError(f"{where} has numbers that may be the ends", *offers, dict.fromkeys(missing, ...))


def _pairs(numbers: Numbers, grid: Grid) -> list[Cell]:
    """The numbers two by two, less a size that counts the rooms between a grid's blocks, and any that are too large."""
    values, rooms = numbers.values, sorted(side // 2 for side in grid.shape)
    if numbers.mismatch and has_posts(grid) and rooms in (sorted(values[:2]), values * 2):
        values = values[2:]
    elif numbers.mismatch and len(values) < 4 and not ends.is_mostly_walled(grid):
        raise numbers.mismatch  # a row may be missing
    values = values[len(values) % 2 :]
    return [pair for pair in zip(values[::2], values[1::2], strict=True) if max(pair) <= max(grid.shape)]


def _own_ends(grid: Grid) -> Ends:
    """The ends that the grid would have by itself."""
    with suppress(MazeError):
        maze = ends.settle(grid, ends.NO_MARKS, Options(), []).maze
        return {"start": maze.start, "goal": maze.goal}
    return {}


def _offers(pairs: Sequence[Cell], missing: list[str], cells: Grid) -> Iterator[Remedy]:
    """The ways to take the missing ends from these pairs: the first two, the first and the last, and so on."""
    if len(pairs) < len(missing):
        choices = [{role: pairs[0]} for role in missing]
    else:
        picks = [pairs[: len(missing)], [pairs[0], pairs[-1]][-len(missing) :], *combinations(pairs[:4], len(missing))]
        choices = [dict(zip(missing, pick, strict=True)) for pick in picks]
    for choice in choices:
        yield from _on_floor(choice, cells)
