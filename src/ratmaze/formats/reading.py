"""From a table of symbols to a maze: its legend, its marks, and what the text round it says."""

from dataclasses import replace
from typing import Any

import numpy as np

from ratmaze.errors import MazeError, quote
from ratmaze.formats import ends
from ratmaze.formats.alphabets import SURE_GOALS, are_few_goals, is_plainly_ringed, is_ringed
from ratmaze.formats.census import Census
from ratmaze.formats.legend import Legend, find_legend, remedy, which_wall
from ratmaze.formats.marking import spare_symbols
from ratmaze.formats.named import as_wall
from ratmaze.formats.remarks import NO_REMARKS, Remarks
from ratmaze.formats.source import Grid, Options, Source, symbols_of
from ratmaze.formats.stated import is_inside, with_stated_ends
from ratmaze.formats.table import NUMBER, Table
from ratmaze.formats.thin_walled import note_blocks, room_of, settle_rooms
from ratmaze.maze import Maze


def interpret(table: Table, options: Options, notes: list[str], said: Remarks = NO_REMARKS) -> Source:
    """The maze that a table of symbols stands for. `said` is what the text round it says."""
    if len(table.symbols) > 2 and options.wall is None:
        from ratmaze.formats.room_sides import from_digits

        table = from_digits(table, notes) or table
    note_blocks(table, options, notes)
    census = Census(table)
    legend = find_legend(census, options)
    grid = census.without(legend.walls)
    digits = options.wall is None and census.symbols.keys() <= {"0", "1"}
    _mind_legend(census, legend, said, options)
    if digits and "1" in census.symbols:
        _mind_ones(grid, said, options, notes)
    as_rooms = options.as_rooms(table.thin)
    _note_legend(census, legend, options, notes, as_rooms)
    marks = _marks(census, grid, legend, options)
    marks = with_stated_ends(grid, marks, said, options, notes, in_rooms=as_rooms and table.thin, digits=digits)
    if as_rooms:
        return settle_rooms(grid, marks, options, notes, thin=table.thin, one_way=table.one_way)
    source = ends.settle(grid, marks, options, notes, drawn=" " in census.symbols, digits=digits)
    if source.kind == "walled" and not digits and options.start is options.goal is None:
        _refuse_stacked(grid)
    return _borne_out(source, census, legend, options) if legend.floor else source


def _mind_legend(census: Census, legend: Legend, said: Remarks, options: Options) -> None:
    """Ask if the text gives a legend of its own that is not the one found."""
    stated = {meaning: symbol for meaning, symbol in said.legend.items() if symbol in census.symbols}
    others = census.commonest(name for name in census.symbols if name != stated["floor"]) if "floor" in stated else []
    if others and stated["floor"] in legend.walls:
        stated.setdefault("wall", others[0])
    found = {"wall": legend.walls, "start": legend.marking.start, "goal": legend.marking.goal}
    clashes = {role: stated[role] for role in found if role in stated and getattr(options, role) is None}
    clashes = {role: symbol for role, symbol in clashes.items() if found[role] and symbol not in found[role]}
    if clashes:
        role, symbol = next(iter(clashes.items()))
        own = {role: as_wall(found[role]) if role == "wall" else found[role][0] for role in clashes}
        theirs = {role: as_wall([symbol]) if role == "wall" else symbol for role, symbol in clashes.items()}
        raise MazeError(f"the text seems to say that {quote(as_wall([symbol]))} is the {role}", theirs, own)


def _mind_ones(grid: Grid, said: Remarks, options: Options, notes: list[str]) -> None:
    """1 is open in a bare matrix, but where there is a sign that it may be the wall, ask."""
    cells = [said.start, said.goal] if said.start else [getattr(options, role) for role in options.stated]
    if _are_walls(grid, cells) and cells != [(0, 0), (len(grid) - 1, grid.shape[1] - 1)]:
        raise MazeError("both ends are on 0s, as if 1 were the wall", {"wall": 1}, {"wall": 0})
    if options.classic or not is_ringed(grid):
        return
    is_closed = np.count_nonzero(~ends.border(grid)) <= 2
    has_ends = said.start not in (None, (0, 0)) or (said.numbers and len(said.numbers.values) > 1)
    if is_plainly_ringed(grid) or (is_closed and has_ends):
        raise MazeError("the grid is ringed with 1s, as if 1 were the wall", {"wall": 1}, {"wall": 0})
    if is_closed:
        notes.append("the grid is ringed with 1s, which are read as open: if they are its walls, give 1 as the wall")


def _refuse_stacked(grid: Grid) -> None:
    """Two whole rows of wall with floor above and below are the bottom of one maze and the top of the next."""
    in_use = np.flatnonzero(np.any(grid, axis=1))
    if len(apart := in_use[1:][np.diff(in_use) == 3]):
        raise MazeError(f"a second maze seems to begin at row {apart[0] - 1}: keep one", ends.BOTH_ENDS)


def _are_walls(grid: Grid, cells: list[Any]) -> bool:
    inside = [cell for cell in cells if isinstance(cell, tuple) and is_inside(cell, grid)]
    return len(inside) == 2 and not (grid[inside[0]] or grid[inside[1]])


def _borne_out(source: Source, census: Census, legend: Legend, options: Options) -> Source:
    """Ask if the maze makes as much sense with its wall and floor swapped: they are then a rival reading."""
    maze, swapped = source.maze, census.without(legend.floor or [])
    if source.kind == "marked":
        is_suspect = not maze.routes(4) or ends.wall_share(swapped) >= 0.75
        has_rival = is_suspect and bool(Maze(swapped, start=maze.start, goal=maze.goals).routes(4))
    else:
        is_suspect = source.kind == "walled" or bool(swapped[maze.start] and swapped[maze.goal])
        has_rival = is_plainly_ringed(maze.grid) or (is_suspect and not maze.routes(4))
        has_rival |= source.kind == "classic" and len(legend.walls) > 1  # thin walls whose rooms were not found
    if has_rival and not options.classic:
        raise which_wall(census, legend.marking, options)
    # The classic puzzle is written in numbers or a known alphabet. A drawing in any other goes all four ways.
    is_drawing = source.kind == "classic" and not all(map(NUMBER.fullmatch, census.symbols))
    return replace(source, kind="marked", moves="4") if is_drawing else source


def _note_legend(census: Census, legend: Legend, options: Options, notes: list[str], as_rooms: bool) -> None:
    if legend.floor:
        notes.append(f"the walls are {ends.listed([*map(quote, legend.walls)])}")
    marking = legend.marking
    for role, given, names in ("start", options.start, marking.start), ("goal", options.goal, marking.goal):
        if given is None and names and names[0].upper() not in "SG" and len(cells := census.cells(names)) == 1:
            notes.append(f"the {role} is the {quote(names[0])} at {room_of(cells[0]) if as_rooms else cells[0]}")


def _marks(census: Census, grid: Grid, legend: Legend, options: Options) -> ends.Marks:
    """The cells that hold the symbols of the start and of the goal."""
    marking = legend.marking
    marks = ends.Marks(census.cells(marking.start), census.cells(marking.goal))
    if not marking.has_both and (len(census.symbols) > 2 or marks.starts or marks.goals):
        named = legend.walls * (options.wall is not None)
        unused = marking.without([name for name in census.symbols if name not in named])
        marks = marks._replace(spare=spare_symbols(census, unused))
    if marking.is_inferred and options.wall is options.start is options.goal is None:
        _mind_gaps(grid, marks, legend, options)
    return _with_several_goals(census, grid, marks, marking.goal, options) if len(marks.goals) > 1 else marks


def _with_several_goals(census: Census, grid: Grid, marks: ends.Marks, goal: list[str], options: Options) -> ends.Marks:
    count = sum(map(census.count, goal))
    is_sure = len(goal) == 1 and goal[0].upper() in SURE_GOALS and (census.table.thin or are_few_goals(count, grid))
    has_start = isinstance(options.start, tuple) or (options.start is None and marks.starts)  # Pac-Man's G is a ghost
    if symbols_of(options.goal) or (options.goal is None and is_sure and has_start):
        return marks._replace(goals=census.cells(goal, count))
    return marks._replace(doubt=({"goal": goal[0]}, {"goal": ...}))


def _mind_gaps(grid: Grid, marks: ends.Marks, legend: Legend, options: Options) -> None:
    """Two unknown symbols may be a key and a door, where the outer wall has its own way in and out."""
    gaps = ends.gaps(grid, [*marks.starts, *marks.goals]) if ends.is_mostly_walled(grid) else []
    if len(gaps) == 2:
        by_marks = remedy(legend.walls, legend.marking, options)
        cause = f"the ends may be the {quote(by_marks['start'])} and the {quote(by_marks['goal'])}, or the two gaps"
        raise MazeError(cause, by_marks, {**by_marks, "start": gaps[0], "goal": gaps[1]})
