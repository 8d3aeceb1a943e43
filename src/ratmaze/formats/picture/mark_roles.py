"""Which of a picture's marks are the ends: patches of paint, letters, or the two tips of a route that was drawn in."""

import math
from itertools import combinations, product

import numpy as np

from ratmaze.formats import ends
from ratmaze.formats.picture import shapes
from ratmaze.formats.picture.lattice import Lattice, Tracing
from ratmaze.formats.picture.paint import Paint, Patch
from ratmaze.formats.picture.pixels import Mask
from ratmaze.formats.thin_walled import room_of
from ratmaze.rules import Cell


def marks_of(paint: Paint, tracing: Tracing, as_rooms: bool, notes: list[str]) -> ends.Marks:
    """Green is the start and red the goal. Where one is missing, any other mark stands in, if there is just one."""

    def shown(cell: Cell) -> Cell:
        return room_of(cell) if as_rooms else cell

    notes += paint.notes
    starts, goals, spare = _roles(paint, tracing)
    if spare:
        notes.append(f"the {spare[0].colour} at {shown(spare[0].cell)} is read as floor, not as a mark")
    cells = [patch.cell for patch in goals]
    if as_rooms:
        cells = [block for cell in cells for block in _rooms_round(cell, tracing.lattice)]
    if starts:
        notes.append(f"{starts[0].colour} marks the start, at {shown(starts[0].cell)}")
    if goals:
        notes.append(
            f"{goals[0].colour} marks the goal{'s' * (len(cells) > 1)}, at {ends.listed([*map(shown, cells)])}"
        )
    is_sure = len(goals) < 2 or (not spare and not paint.lines.any() and _are_all_goals(starts, goals))
    return ends.Marks([patch.cell for patch in starts], cells, () if is_sure else ({"goal": ...},))


def _roles(paint: Paint, tracing: Tracing) -> tuple[list[Patch], list[Patch], list[Patch]]:
    """The starts, the goals, and the patches that are neither."""
    starts, goals = ([patch for patch in paint.patches if patch.colour == colour] for colour in ("green", "red"))
    spare = [patch for patch in paint.patches if patch.colour not in ("green", "red")]
    marked = starts + goals
    if len(marked) > 1:
        return (marked[:1], marked[1:], spare) if len(marked) == 2 else (starts, goals, spare)
    if not marked and len(spare) != 2 and len(ends.gaps(tracing.grid)) == 2:
        return [], [], spare
    if pair := _completed(starts, goals, spare, paint, tracing):
        # Green may be the goal of a blue rat, and is if they stand in the last and the first cell.
        first, last = pair[::-1] if (pair[1].cell, pair[0].cell) == ends.first_and_last(tracing.grid) else pair
        return [first], [last], []
    return (starts, goals, spare) if marked else (spare, [], [])


def _completed(
    starts: list[Patch], goals: list[Patch], spare: list[Patch], paint: Paint, tracing: Tracing
) -> list[Patch]:
    """A start and a goal, if other patches, or else a drawn route, or else letters, supply just what is missing."""

    def apart(signs: list[Cell], name: str) -> list[Patch]:
        clear = [cell for cell in signs if all(math.dist(cell, mark.cell) > 2 for mark in starts + goals)]
        return [Patch(cell, name) for cell in clear if tracing.grid[cell]]

    choices = spare, apart(_tips(paint.lines, tracing.grid), "the drawn route"), apart(sorted(tracing.odd), "a sign")
    return next((starts + others + goals for others in choices if len(starts + others + goals) == 2), [])


def _tips(lines: Mask, grid: Mask) -> list[Cell]:
    """The two ends of an unbroken line. If it fades out beside the first and last open cells, it ends there."""
    if not lines.any() or shapes.cohesion(lines) < 1:
        return []
    padded = np.pad(lines, 1).view(np.uint8)
    neighbours = padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]
    tips = [(row, col) for row, col in np.argwhere(lines & (neighbours == 1)).tolist()]
    if len(tips) != 2:
        return []
    corners = ends.first_and_last(grid)
    return [*corners] if max(map(math.dist, tips, corners)) <= 1 else tips


def _are_all_goals(starts: list[Patch], goals: list[Patch]) -> bool:
    """Whether red patches are a few like dots. Lettering, a dotted route and a painted search lie close together."""
    areas = [patch.area for patch in goals]
    alike = len(goals) <= 9 and all(patch.is_dot for patch in goals) and max(areas) <= 1.5 * min(areas)
    are_apart = all(math.dist(one.cell, other.cell) > 2 for one, other in combinations(starts + goals, 2))
    return alike and len(starts) == 1 and are_apart


def _rooms_round(block: Cell, lattice: Lattice) -> list[Cell]:
    """A mark that is centred between two or four rooms lies in them all. Any other block stands for itself."""
    rows, cols = (
        [index - 1, index + 1] if index % 2 == 0 and 0 < index < len(edges) - 2 else [index]
        for index, edges in zip(block, lattice[:2], strict=True)
    )
    return [*product(rows, cols)]
