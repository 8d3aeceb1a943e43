"""From a table of symbols to a maze: its legend, its marks, and what the text round it says."""

from dataclasses import replace

import numpy as np

from ratmaze.errors import MazeError, quote
from ratmaze.formats import ends
from ratmaze.formats.alphabets import SURE_GOALS, are_few_goals, is_plainly_ringed, is_ringed
from ratmaze.formats.census import Census
from ratmaze.formats.legend import RARE, Legend, find_legend, goal_order
from ratmaze.formats.remarks import NO_REMARKS, Remarks
from ratmaze.formats.source import Grid, Options, Source, symbols_of
from ratmaze.formats.stated import with_stated_ends
from ratmaze.formats.table import Table
from ratmaze.formats.thin_walled import note_blocks, room_of, settle_rooms


def interpret(table: Table, options: Options, notes: list[str], said: Remarks = NO_REMARKS) -> Source:
    """The maze that a table of symbols stands for. `said` is what the text round it says."""
    if len(table.symbols) > 3 and options.wall is None:
        from ratmaze.formats.room_sides import from_digits

        table = from_digits(table, notes) or table
    note_blocks(table, options, notes)
    census = Census(table)
    legend = find_legend(census, options)
    grid = census.without(legend.walls)
    digits = options.wall is None and census.symbols.keys() <= {"0", "1"}
    if digits and "1" in census.symbols:
        _mind_ones(grid, said, options, notes)
    as_rooms = options.as_rooms(table.thin)
    _note_legend(census, legend, options, notes, as_rooms)
    marks = _marks(census, grid, legend, options)
    marks = with_stated_ends(grid, marks, said, options, notes, in_rooms=as_rooms and table.thin, digits=digits)
    if as_rooms:
        source = settle_rooms(grid, marks, options, notes, thin=table.thin, one_way=table.one_way)
    else:
        source = ends.settle(grid, marks, options, notes, drawn=" " in census.symbols, digits=digits)
    maze = source.maze
    is_cut_off = source.kind == "classic" and maze.grid[maze.start] and maze.grid[maze.goal]  # swapped, they are walls
    if legend.unless_joined and not is_cut_off and not maze.routes(4):
        raise legend.unless_joined
    # The classic puzzle is written in 0s and 1s or a known alphabet. A drawing in any other goes all four ways.
    return replace(source, kind="marked", moves="4") if legend.unless_joined and source.kind == "classic" else source


def _mind_ones(grid: Grid, said: Remarks, options: Options, notes: list[str]) -> None:
    """1 is open in a bare matrix, but where there is a sign that it may be the wall, ask."""
    if said.one_is_wall:
        raise MazeError("the text seems to say that 1 is the wall", {"wall": 1}, {"wall": 0})
    if options.classic or not is_ringed(grid):
        return
    is_closed = np.count_nonzero(~ends.border(grid)) <= 2
    has_ends = said.start not in (None, (0, 0)) or (said.numbers and len(said.numbers.values) > 1)
    if is_plainly_ringed(grid) or (is_closed and has_ends):
        raise MazeError("the grid is ringed with 1s, as if 1 were the wall", {"wall": 1}, {"wall": 0})
    if is_closed:
        notes.append("the grid is ringed with 1s, which are read as open: if they are its walls, give 1 as the wall")


def _note_legend(census: Census, legend: Legend, options: Options, notes: list[str], as_rooms: bool) -> None:
    if legend.unless_joined:
        notes.append(f"the walls are {ends.listed([*map(quote, legend.walls)])}")
    for role, given, names in zip(ends.ROLES, (options.start, options.goal), (legend.start, legend.goal), strict=True):
        if given is None and names and names[0].upper() not in "SG" and len(cells := census.cells(names)) == 1:
            notes.append(f"the {role} is the {quote(names[0])} at {room_of(cells[0]) if as_rooms else cells[0]}")


def _marks(census: Census, grid: Grid, legend: Legend, options: Options) -> ends.Marks:
    """The cells that hold the symbols of the start and of the goal."""
    marks = ends.Marks(census.cells(legend.start), census.cells(legend.goal), spare=_spare(census, legend, options))
    if legend.is_inferred and options.wall is options.start is options.goal is None:
        _mind_gaps(grid, marks, legend, options)
    if len(marks.goals) < 2:
        return marks
    count, name = sum(map(census.count, legend.goal)), legend.goal[0]
    is_sure = len(legend.goal) == 1 and name.upper() in SURE_GOALS and (census.table.thin or are_few_goals(count, grid))
    has_start = isinstance(options.start, tuple) or (options.start is None and marks.starts)  # Pac-Man's G is a ghost
    if symbols_of(options.goal) or (options.goal is None and is_sure and has_start):
        return marks._replace(goals=census.cells(legend.goal, count))
    return marks._replace(doubt=({"goal": name}, {"goal": ...}))


def _spare(census: Census, legend: Legend, options: Options) -> list[str]:
    """The rare symbols that have no part, where an end has no mark. One of them may be it."""
    if (legend.start and legend.goal) or (len(census.symbols) < 3 and not (legend.start or legend.goal)):
        return []
    taken = [" ", "#", *legend.start, *legend.goal, *legend.walls * (options.wall is not None)]
    counts = census.counts
    rare = [name for name in counts if name not in taken and counts[name] <= RARE and 6 * counts[name] < counts.total()]
    return sorted(rare, key=lambda name: (counts[name], goal_order(name)))


def _mind_gaps(grid: Grid, marks: ends.Marks, legend: Legend, options: Options) -> None:
    """Two unknown symbols may be a key and a door, where the outer wall has its own way in and out."""
    gaps = ends.gaps(grid, [*marks.starts, *marks.goals]) if ends.is_mostly_walled(grid) else []
    if len(gaps) == 2:
        by_marks = legend.remedy(legend.walls, options)
        cause = f"the ends may be the {quote(legend.start[0])} and the {quote(legend.goal[0])}, or the two gaps"
        raise MazeError(cause, by_marks, {**by_marks, "start": gaps[0], "goal": gaps[1]})
