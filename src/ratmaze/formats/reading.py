"""From a table of symbols to a maze: its legend, its marks, and what the text round it says."""

from dataclasses import replace

import numpy as np

from ratmaze.errors import MazeError, quote
from ratmaze.formats import ends
from ratmaze.formats.alphabets import SURE_FLOORS, SURE_GOALS, are_few_goals, is_plainly_ringed, is_ringed
from ratmaze.formats.census import Census
from ratmaze.formats.legend import Legend, either_wall, find_legend, is_inside_out, remedy, share_reached, which_wall
from ratmaze.formats.marking import spare_symbols
from ratmaze.formats.named import as_wall
from ratmaze.formats.remarks import NO_REMARKS, Remarks
from ratmaze.formats.source import Grid, Options, Source, symbols_of
from ratmaze.formats.stated import Stated, is_inside, own_ends
from ratmaze.formats.table import NUMBER, Table
from ratmaze.formats.thin_walled import note_blocks, room_of, settle_rooms
from ratmaze.maze import Maze
from ratmaze.rooms import has_posts


def interpret(table: Table, options: Options, notes: list[str], said: Remarks = NO_REMARKS) -> Source:
    """The maze that a table of symbols stands for. `said` is what the text round it says."""
    if len(table.symbols) > 2 and options.wall is None:
        from ratmaze.formats.room_sides import from_digits

        table = from_digits(table, notes) or table
    census = Census(table)
    legend = find_legend(census, options)
    grid = census.without(legend.walls)
    digits = options.wall is None and census.symbols.keys() <= {"0", "1"}
    _mind_legend(census, legend, said, options)
    if digits and "1" in census.symbols and _are_ones_walls(table, grid, said, options, notes):
        return interpret(table, options._replace(wall=1), notes, said)
    note_blocks(table, options, notes)
    as_rooms = options.as_rooms(table.thin)
    _note_legend(census, legend, options, notes, as_rooms)
    marks = Stated(grid, as_rooms and table.thin, digits, notes).added_to(
        _marks(census, grid, legend, options), said, options
    )
    if as_rooms:
        return settle_rooms(grid, marks, options, notes, thin=table.thin, one_way=table.one_way)
    if options.wall is None and not (digits or options.stated) and _may_be_corridors(grid):
        _mind_corridors(grid, marks, census, legend, options, notes)
    source = ends.settle(grid, marks, options, notes, drawn=" " in census.symbols, digits=digits)
    return source if digits else _borne_out(source, census, legend, options)


def _mind_legend(census: Census, legend: Legend, said: Remarks, options: Options) -> None:
    """Ask if the text gives a legend of its own that is not the one found."""
    stated = {meaning: symbol for meaning, symbol in said.legend.items() if symbol in census.symbols}
    if stated.get("floor") in legend.walls:
        stated.setdefault("wall", census.commonest(census.symbols.keys() - {stated["floor"]} or legend.walls)[0])
    found = {"wall": legend.walls, "start": legend.marking.start, "goal": legend.marking.goal}
    roles = [role for role, names in found.items() if names and stated.get(role, names[0]) not in names]
    if roles := [role for role in roles if getattr(options, role) is None]:
        theirs = {role: as_wall([stated[role]]) if role == "wall" else stated[role] for role in roles}
        own = {role: as_wall(found[role]) if role == "wall" else found[role][0] for role in roles}
        raise MazeError(f"the text seems to say that {quote(theirs[roles[0]])} is the {roles[0]}", theirs, own)


def _are_ones_walls(table: Table, grid: Grid, said: Remarks, options: Options, notes: list[str]) -> bool:
    """1 is open in a bare matrix, but is the wall if it plainly rings stated ends. With lesser signs of that, ask."""
    cells = [said.start, said.goal] if said.start else [getattr(options, role) for role in options.stated]
    corners = [(0, 0), (len(grid) - 1, grid.shape[1] - 1)]
    on_zeros = [cell for cell in cells if isinstance(cell, tuple) and is_inside(cell, grid) and not grid[cell]]
    are_on_zeros = len(on_zeros) == 2 and cells != corners
    numbers = len(said.numbers.values) if said.numbers and said.numbers.values != [0, 0, *corners[1]] else 0
    if (are_on_zeros or numbers == 4) and is_plainly_ringed(grid):
        notes.append("the 1s ring the maze round its ends, so they are its walls")
        return True
    given = said.start, said.goal, options.start, options.goal
    has_other_ends = options.classic or numbers > 1 or any(end not in (None, *corners) for end in given)
    if are_on_zeros or (not has_other_ends and is_inside_out(grid)):
        if are_on_zeros or not (table.may_be_ours and own_ends(grid)):  # with no ends, ours would have a comment
            raise MazeError("both ends are on 0s, as if 1 were the wall", {"wall": 1}, {"wall": 0})
        notes.append("the 0s lead from corner to corner, and are read as walls: if they are open, give 1 as the wall")
    if not options.classic and is_ringed(grid):
        _mind_ring(grid, said.start not in (None, (0, 0)) or numbers > 1, notes)
    return False


def _mind_ring(grid: Grid, has_ends: bool, notes: list[str]) -> None:
    is_closed = np.count_nonzero(~ends.border(grid)) <= 2
    if is_plainly_ringed(grid) or (is_closed and has_ends):
        raise MazeError("the grid is ringed with 1s, as if 1 were the wall", {"wall": 1}, {"wall": 0})
    if is_closed:
        notes.append("the grid is ringed with 1s, which are read as open: if they are its walls, give 1 as the wall")


def _refuse_stacked(grid: Grid) -> None:
    """Two whole rows of wall with floor above and below are the bottom of one maze and the top of the next."""
    in_use = np.flatnonzero(np.any(grid, axis=1))
    if len(apart := in_use[1:][np.diff(in_use) == 3]):
        raise MazeError(f"a second maze seems to begin at row {apart[0] - 1}: keep one", ends.BOTH_ENDS)


def _borne_out(source: Source, census: Census, legend: Legend, options: Options) -> Source:
    """Ask if the grid may be two mazes, or makes as much sense with its wall and floor swapped."""
    if source.kind == "walled" and options.start is options.goal is None:
        _refuse_stacked(source.maze.grid)
    if not legend.floor:
        return source
    if not options.classic and _has_rival(source, census.without(legend.floor), len(legend.walls)):
        raise which_wall(census, legend.marking, options)
    # The classic puzzle is written in numbers or a known alphabet. A drawing in any other goes all four ways.
    is_drawing = source.kind == "classic" and not all(map(NUMBER.fullmatch, census.symbols))
    return replace(source, kind="marked", moves="4") if is_drawing else source


def _has_rival(source: Source, swapped: Grid, kinds_of_wall: int) -> bool:
    maze = source.maze
    if source.kind == "marked":
        is_suspect = not maze.routes(4) or ends.wall_share(swapped) >= 0.75
        return is_suspect and bool(Maze(swapped, start=maze.start, goal=maze.goals).routes(4))
    is_suspect = source.kind == "walled" or bool(swapped[maze.start] and swapped[maze.goal])
    is_thin = source.kind == "classic" and kinds_of_wall > 1  # thin walls whose rooms were not found
    return is_thin or is_plainly_ringed(maze.grid) or (is_suspect and not maze.routes(4))


def _may_be_corridors(grid: Grid) -> bool:
    """Whether the walls are no outer wall, but are a quarter of the cells, and one cell wide everywhere."""
    if min(grid.shape) < 5 or _has_thick_wall(grid[:9]) or np.count_nonzero(ends.border(grid)) < 3:  # the usual cases
        return False
    if (ends.wall_share(grid) >= 0.75 and len(ends.gaps(grid)) < 3) or 4 * np.count_nonzero(grid) > 3 * grid.size:
        return False
    return not _has_thick_wall(grid) and (grid.size >= 49 or not _has_thick_wall(~grid))  # or it may be chance


def _has_thick_wall(grid: Grid) -> bool:
    return not np.all(grid[1:, 1:] | grid[1:, :-1] | grid[:-1, 1:] | grid[:-1, :-1])


def _mind_corridors(
    grid: Grid, marks: ends.Marks, census: Census, legend: Legend, options: Options, notes: list[str]
) -> None:
    """Even "#" may be the floor, if it is one piece with the ends, and the other symbol has no route or is posts.

    A blank or a dot stays the floor, since that is how we draw every maze, however dense.
    """
    floor = legend.marking.without([name for name in census.symbols if name not in legend.walls])
    swapped = census.without(floor)
    try:
        maze = ends.settle(swapped, marks, options, []).maze
    except MazeError:
        return
    are_posts = has_posts(swapped) or (
        marks.starts and not any(np.remainder(maze.start, 2)) and has_posts(np.pad(swapped, 1))
    )
    is_suspect = are_posts or not Maze(grid, start=maze.start, goal=maze.goals).routes(4)
    if not (is_suspect and maze.routes(4) and share_reached(swapped, maze.goals) == 1):
        return
    if not {*floor} <= {*SURE_FLOORS}:
        readings = (remedy(census, walls, legend.marking, options) for walls in (floor, legend.walls))
        raise MazeError(either_wall(floor, legend.walls), *readings)
    notes += [f"the walls are laid out like a floor: if they are, give {quote(name)} as the wall" for name in floor[:1]]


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
        lone = "".join(marking.start + marking.goal).upper()
        is_unsure = lone not in "SG" and options.start is options.goal is None
        marks = marks._replace(spare=spare_symbols(census, unused), is_unsure=is_unsure)
    if marking.is_inferred and options.wall is options.start is options.goal is None:
        _mind_gaps(census, grid, marks, legend, options)
    return _with_several_goals(census, grid, marks, marking.goal, options) if len(marks.goals) > 1 else marks


def _with_several_goals(census: Census, grid: Grid, marks: ends.Marks, goal: list[str], options: Options) -> ends.Marks:
    count = sum(map(census.count, goal))
    is_sure = len(goal) == 1 and goal[0].upper() in SURE_GOALS and (census.table.thin or are_few_goals(count, grid))
    has_start = isinstance(options.start, tuple) or (options.start is None and marks.starts)  # Pac-Man's G is a ghost
    if symbols_of(options.goal) or (options.goal is None and is_sure and has_start):
        return marks._replace(goals=census.cells(goal, count))
    return marks._replace(doubt=({"goal": goal[0]}, {"goal": ...}))


def _mind_gaps(census: Census, grid: Grid, marks: ends.Marks, legend: Legend, options: Options) -> None:
    """Two unknown symbols may be a key and a door, where the outer wall has its own way in and out."""
    gaps = ends.gaps(grid, [*marks.starts, *marks.goals]) if ends.is_mostly_walled(grid) else []
    if len(gaps) == 2:
        by_marks = remedy(census, legend.walls, legend.marking, options)
        cause = f"the ends may be the {quote(by_marks['start'])} and the {quote(by_marks['goal'])}, or the two gaps"
        raise MazeError(cause, by_marks, {**by_marks, "start": gaps[0], "goal": gaps[1]})
