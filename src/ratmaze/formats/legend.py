"""Which of a grid's symbols are its walls.

Once the marks are set aside, the two common symbols are the wall and the floor. Whatever that leaves open is a
question, whose remedies are the possible legends, likeliest first.
"""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from ratmaze.errors import MazeError, Remedy, quote
from ratmaze.formats import ends
from ratmaze.formats.alphabets import FLOORS, SURE_FLOORS, SURE_GOALS, SURE_WALLS, WALLS, is_stroke, known_alphabet
from ratmaze.formats.census import MOST_KINDS, Census, Names
from ratmaze.formats.marking import RARE, Marking, find_marking
from ratmaze.formats.named import as_wall, named_marks, named_walls, wall_names
from ratmaze.formats.source import Grid, Options
from ratmaze.formats.table import NUMBER
from ratmaze.maze import Maze
from ratmaze.rooms import has_posts
from ratmaze.rules import Cell


class Legend(NamedTuple):
    """Every symbol that is not among the walls is open."""

    walls: Names
    marking: Marking
    floor: Names | None = None  # only if it may instead be the wall: the finished maze must then bear this legend out


def find_legend(census: Census, options: Options) -> Legend:
    symbols = census.symbols
    if "nan" in symbols and "nan" not in wall_names(options.wall):
        where = census.table.where(symbols["nan"])
        raise MazeError(f"the grid holds NaN {where}: a cell must be a wall or open")
    given = Marking(named_marks("start", options.start, symbols), named_marks("goal", options.goal, symbols))
    names = given.without([*symbols])
    if options.wall is None:
        return _bare_numbers(names, given) or _usual(census, names, given, options) or _inferred(census, given, options)
    # Thin walls have become "#" by now, whichever strokes they were drawn with.
    walls = given.without(named_walls(options.wall, names or symbols, ["#"] * census.table.thin))
    return Legend(walls, find_marking(census, [name for name in names if name not in walls], given, grounds=1))


def _bare_numbers(names: Names, given: Marking) -> Legend | None:
    """In a matrix of 0 and one other value, with no marks, 0 is the wall."""
    others = [name for name in names if name != "0"]
    if given.start + given.goal or len(others) > 1 or not all(NUMBER.fullmatch(n) and n[0] != "-" for n in others):
        return None
    is_sure = others in ([], ["1"], ["255"]) or "0" not in names
    return Legend(["0"] * ("0" in names), given, None if is_sure else others)


def _usual(census: Census, names: Names, given: Marking, options: Options) -> Legend | None:
    """The legend of a known alphabet, unless a mark or a second floor may be doing the work of a missing symbol."""
    if not (known := known_alphabet(names)):
        return None
    walls, start, goal = ([name for name in names if name.upper() == symbol] for symbol in (known[0], *known[1]))
    floors = Marking(start, goal).without([name for name in names if name not in walls])
    if not (walls and floors) and None in (options.start, options.goal):
        marks = start + goal * (not floors or goal[:1] not in map(list, SURE_GOALS))
        if len(floors) > 1 or max(map(census.count, marks), default=0) > 2:
            return None
    return Legend(walls, Marking(given.start or start, given.goal or goal))


def _inferred(census: Census, given: Marking, options: Options) -> Legend:
    if (count := len(census.symbols)) > MOST_KINDS:
        raise MazeError(f"this does not fit a grid maze: its cells hold {count:,} different values", {"wall": ...})
    marking = find_marking(census, given.without([*census.symbols]), given, grounds=2)
    kinds = _kinds(census, marking)
    if len(kinds) == 1 and marking.has_both:  # all floor
        return Legend([], marking)
    for test in (_has_sure_floor, _rings, _has_usual_wall, _hangs_together) if len(kinds) == 2 else ():
        for wall, floor in kinds, kinds[::-1]:
            if test(census, wall, floor, marking):
                is_sure = "".join(wall).upper() in WALLS and floor[0] in SURE_FLOORS
                return Legend(wall, marking, None if is_sure else floor)
    raise which_wall(census, marking, options)


def _kinds(census: Census, marking: Marking) -> list[Names]:
    """The kinds of ground, weightiest first. Blanks and dots are one kind, and so are the strokes of a line drawing."""
    names = marking.without([*census.symbols])
    floor = [name for name in names if name in SURE_FLOORS]
    strokes = [name for name in names if is_stroke(name) or name in ("+", "=")]
    groups = [floor] * (0 < len(floor) < len(names)) + [strokes] * ("|" in strokes or not "".join(strokes).isascii())

    def weight(kind: Names) -> tuple[int, bool]:
        is_usual = kind[0].upper() in (*SURE_FLOORS, *SURE_WALLS, "0", "1")
        return census.total(kind) * (3 if is_usual else 1), kind[0] != " "

    return sorted(groups + [[name] for name in names if name not in chain(*groups)], key=weight, reverse=True)


def _has_sure_floor(census: Census, wall: Names, floor: Names, marking: Marking) -> bool:
    """A blank or a dot is the floor. An unknown symbol that occurs once beside it may be an item, and no wall."""
    is_wall = wall[0].upper() in WALLS or census.total(wall) > 1
    return floor[0] in SURE_FLOORS and wall[0] not in SURE_FLOORS and is_wall


def _rings(census: Census, wall: Names, floor: Names, marking: Marking) -> bool:
    """Whether a symbol is an outer wall round marked ends. With no marks, it must be plainly one, and no number."""
    grid = census.without(wall)
    if floor[0].upper() in WALLS.union(SURE_WALLS) - {"*", "+"}:
        return False
    if not marking.has_both:
        return ends.is_plainly_walled(grid) and not all(map(NUMBER.fullmatch, wall + floor))
    if min(grid.shape) < 3 or grid[:: len(grid) - 1, :: grid.shape[1] - 1].any():
        return False
    # An open field has floor all round too, but little else inside. An open maze has walls that reach its edge.
    return bool(ends.border(census.without(floor)).all()) and bool(grid[1:-1, 1:-1].mean() >= 1 / 3)


def _has_usual_wall(census: Census, wall: Names, floor: Names, marking: Marking) -> bool:
    """A "#" is the wall beside anything. An X or a W needs a usual floor beside it, or to go round the maze."""
    is_backed = floor[0].upper() in FLOORS or (wall != ["*"] and ends.is_plainly_walled(census.without(wall)))
    return wall[0].upper() in (WALLS if is_backed else SURE_WALLS) and floor[0].upper() not in WALLS


def _hangs_together(census: Census, wall: Names, floor: Names, marking: Marking) -> bool:
    """Whether the floor joins the marked ends and nearly all of itself, while the wall is posts or lies in pieces."""
    if not marking.has_both or floor[0].upper() in WALLS.union(SURE_WALLS):
        return False
    start, goals = census.cells(marking.start)[0], census.cells(marking.goal)
    maze, rival = (Maze(census.without(kind), start=start, goal=goals) for kind in (wall, floor))
    if min(maze.shape) < 7 or not maze.routes(4) or share_reached(maze.grid, goals) < 0.95:
        return False
    return has_posts(maze.grid) or (not rival.routes(4) and share_reached(rival.grid, [start, *goals]) < 0.25)


def share_reached(grid: Grid, cells: Sequence[Cell]) -> float:
    """How much of the floor is joined to these cells."""
    return float(np.isfinite(Maze(grid).toward([*cells], 4).cost)[grid].mean())


def is_inside_out(grid: Grid) -> bool:
    """Whether the walls lead from corner to corner, as a floor would. Below 10x10 that may be chance.

    So does an outer wall. But the floor within one is a single piece, or fills a third of it and has two gaps at most.
    """
    if min(grid.shape) < 10 or grid[0, 0] or grid[-1, -1] or not grid.any():
        return False
    if ends.is_plainly_walled(grid):
        is_roomy = 3 * np.count_nonzero(grid) >= grid[1:-1, 1:-1].size and len(ends.gaps(grid)) <= 2
        if is_roomy or share_reached(grid, ends.first_and_last(grid)[:1]) == 1:
            return False
    return bool(Maze(~grid).routes(4))


def remedy(census: Census, walls: Names, marking: Marking, options: Options) -> Remedy:
    """The options that name these walls, and any unusual marks that the user has not overruled."""
    marks = zip(ends.ROLES, (marking.start, marking.goal), (options.start, options.goal), strict=True)
    named = {role: names[0] for role, names, given in marks if marking.is_inferred and given is None}
    if census.table.thin:
        return {"wall": as_wall(["|" if name == "#" else name for name in walls]), "rooms": True} | named
    return {"wall": as_wall(walls)} | named


def which_wall(census: Census, marking: Marking, options: Options) -> MazeError:
    """Why the walls are in doubt, and each way to name them."""
    kinds = _kinds(census, marking)
    if len(kinds) == 2:
        cause = either_wall(*kinds)
    else:
        stray = min(chain(*kinds[2:] or kinds), key=[*census.symbols].index)
        cause = f"{census.where(stray)} does not fit a grid maze of two symbols, and may be wall or floor"
    if min(census.without([]).shape) < 3 and (len(kinds) > 2 or marking.is_inferred):
        return MazeError(cause, {"wall": ...})  # a table of something else, such as a list of cells
    remedies = [remedy(census, walls, marking, options) for walls in _possible_walls(census, kinds, marking) if walls]
    is_lone = len(kinds) == 3 and census.total(kinds[2]) == 1 and kinds[2] != [" "]
    if is_lone and not any((marking.start, marking.goal, options.goal)):
        remedies[1:1] = [{**remedy, "goal": kinds[2][0]} for remedy in remedies[:3:2]]  # a lone symbol may be the goal
    return MazeError(cause, *remedies or [{"wall": ...}])


def either_wall(*kinds: Names) -> str:
    one, other = (quote(as_wall(kind)) if kind != [" "] else "the blank" for kind in kinds)
    return f"either {one} or {other} may be the wall"


def _possible_walls(census: Census, kinds: list[Names], marking: Marking) -> list[Names]:
    if len(kinds) < 2:
        return kinds
    extras = [name for name in chain(*kinds[2:]) if name not in SURE_FLOORS]
    common = [name for name in extras if census.counts[name] > RARE]
    # A game's map has a number for each tile, and one of them is bare floor.
    tiles = [kinds[1] + extras, kinds[0] + extras] * (len(extras) > 3 and all(map(NUMBER.fullmatch, chain(*kinds))))
    if 5 * census.total(chain(*kinds[:2])) < 3 * census.total(chain(*kinds)):
        return tiles
    wall, floor = sorted(kinds[:2], key=partial(_wall_likeness, census, marking), reverse=True)
    solid = [name for name in extras if name in SURE_WALLS or (name in common and _is_drawn_as_wall(name))]
    may_swap = floor[0] not in SURE_FLOORS or not (extras or _is_drawn_as_wall(wall[0]) or is_stroke(wall[-1]))
    ways = [wall + solid, wall, (floor + solid) * may_swap, wall + common, wall + extras, (floor + extras) * may_swap]
    return tiles * (census.total(extras) > 2 * RARE) + ways + [[*wall, name] for name in extras[:3]] + [solid]


def _is_drawn_as_wall(name: str) -> bool:
    return name.upper() in WALLS or is_stroke(name)


def _wall_likeness(census: Census, marking: Marking, kind: Names) -> tuple[bool, ...]:
    name, share = kind[0].upper(), census.total(kind) / census.counts.total()
    rings = ends.wall_share(census.without(kind)) > min(max(share + 0.2, 0.7), 0.99)
    is_usual = name in WALLS - {"*"} or name == ("1" if marking.has_both else "0")
    return name not in SURE_FLOORS, rings, is_usual, share < 0.5
