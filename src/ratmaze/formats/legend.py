"""Which of a grid's symbols are its walls, and which mark its ends.

The two common symbols are the wall and the floor, and two that each occur once are the ends. Whatever that leaves
open is a question, whose remedies are the possible legends, likeliest first.
"""

from itertools import chain
from typing import NamedTuple

import numpy as np

from ratmaze.errors import MazeError, Remedy, quote
from ratmaze.formats import ends
from ratmaze.formats.alphabets import (
    ENDS,
    FLOORS,
    SURE_FLOORS,
    SURE_GOALS,
    SURE_WALLS,
    WALLS,
    goal_likeness,
    is_stroke,
    known_alphabet,
)
from ratmaze.formats.census import MOST_KINDS, Census
from ratmaze.formats.named import as_wall, named_marks, named_walls, wall_names
from ratmaze.formats.source import Options
from ratmaze.formats.table import NUMBER

Names = list[str]
RARE = 4  # a symbol on no more cells than this might be a mark


class Legend(NamedTuple):
    """Every symbol that is not among the walls is open."""

    walls: Names
    start: Names
    goal: Names
    is_inferred: bool = False  # the marks are told only by being rare
    unless_joined: MazeError | None = None  # the question to ask if no route joins the ends

    def remedy(self, walls: Names, options: Options) -> Remedy:
        """The options that say these walls, and the marks that the user has not overruled."""
        marks = zip(ends.ROLES, (self.start, self.goal), (options.start, options.goal), strict=True)
        named = {role: names[0] for role, names, given in marks if self.is_inferred and given is None}
        return {"wall": as_wall(walls)} | named


def find_legend(census: Census, options: Options) -> Legend:
    symbols = census.symbols
    if "nan" in symbols and "nan" not in wall_names(options.wall):
        raise MazeError(f"the grid holds NaN {census.table.where(symbols['nan'])}: a cell must be a wall or open")
    given = Legend([], named_marks("start", options.start, symbols), named_marks("goal", options.goal, symbols))
    names = [name for name in symbols if name not in given.start + given.goal]
    if options.wall is not None:
        walls = [name for name in named_walls(options.wall, names or symbols) if name in names]
        return _with_marks(census, [name for name in names if name not in walls], given._replace(walls=walls), 1)
    has_ends = options.start is not None and options.goal is not None
    if usual := _bare_numbers(names, given) or _usual_symbols(census, names, given, has_ends):
        return usual
    if len(symbols) > MOST_KINDS:
        raise MazeError(
            f"this does not fit a grid maze: its cells hold {len(symbols):,} different values", {"wall": ...}
        )
    legend = _with_marks(census, names, given, 2)
    return _with_walls(census, [name for name in names if name not in legend.start + legend.goal], legend, options)


def _bare_numbers(names: Names, given: Legend) -> Legend | None:
    """In a matrix of 0 and one other value, with no marks, 0 is the wall."""
    others = [name for name in names if name != "0"]
    if given.start or given.goal or len(others) > 1 or not all(NUMBER.fullmatch(n) and n[0] != "-" for n in others):
        return None
    return given._replace(walls=["0"] * ("0" in names))


def _usual_symbols(census: Census, names: Names, given: Legend, has_ends: bool) -> Legend | None:
    """The legend of a known alphabet, unless the grid speaks against it."""
    if not (known := known_alphabet(names)):
        return None
    walls, start, goal = ([name for name in names if name.upper() == symbol] for symbol in (known[0], *known[1]))
    floors = [name for name in names if name not in walls + start + goal]
    if not ((walls and floors) or has_ends):  # a mark or a second floor may be doing the work of the missing one
        marks = start + [name for name in goal if not (floors and name in SURE_GOALS)]
        if len(floors) > 1 or any(census.count(name) > 2 for name in marks):
            return None
    if "O" in map(str.upper, floors) and start and goal and _rings(census, floors, walls, Legend([], start, goal)):
        return None  # an O is as good a wall as it is a floor
    return Legend(walls, given.start or start, given.goal or goal)


def _with_marks(census: Census, names: Names, legend: Legend, grounds: int) -> Legend:
    """Find the marks that the user has not named. The commonest `grounds` of these symbols are floor or wall."""
    if len(names) < 2 and not any(name.upper() in "".join(ENDS) for name in names):
        return legend
    counts = census.counts
    common = [name for name in census.commonest(names) if counts[name] > 1]
    rare = [name for name in names if name not in common[:grounds] and name not in (" ", "#") and counts[name]]
    singles = sorted((name for name in rare if counts[name] == 1), key=goal_order)
    start, goal = _usual_marks(rare, singles, legend)
    wanted = [legend.start, legend.goal].count([])
    # Among many kinds of ground, such as heights, two may occur once by chance.
    is_plain = len(common) >= grounds and 4 * sum(map(counts.__getitem__, common[grounds:])) < counts.total() / 2
    if len(singles) == wanted > 0 and is_plain and not (start and goal and {start[0], goal[0]} & {*singles}):
        return legend._replace(start=legend.start or singles[:1], goal=legend.goal or singles[-1:], is_inferred=True)
    return legend._replace(start=start, goal=goal)


def goal_order(name: str) -> tuple[int, float, str]:
    """Numbers and letters that mean nothing go from the smaller to the larger, and other signs in reading order."""
    is_number = bool(NUMBER.fullmatch(name))
    return goal_likeness(name), float(name) if is_number else 0, name if name.isalpha() else ""


def _usual_marks(rare: Names, singles: Names, legend: Legend) -> tuple[Names, Names]:
    """The usual pair of letters that fits best, or one of such a pair; nothing if another fits as well."""

    def fit(pair: str) -> tuple[Names, Names]:
        start, goal = ([name for name in rare if name.upper() == mark] for mark in pair)
        return legend.start or start, legend.goal or goal

    def score(marks: tuple[Names, Names]) -> tuple[int, int]:
        return sum(map(bool, marks)), sum(names[0] in singles for names in marks if names)

    fits = [fit(pair) for pair in (*ENDS, *["P."] * ("." in singles and "P" in map(str.upper, rare)))]
    best = [marks for marks in fits if score(marks) == max(map(score, fits))]
    if all(best[0]) and best[0] == fits[0]:  # S and G
        return best[0]
    start, goal = best[0]
    return start * all(start == other for other, _ in best), goal * all(goal == other for _, other in best)


def _with_walls(census: Census, names: Names, legend: Legend, options: Options) -> Legend:
    kinds = _kinds(census, names)
    if len(kinds) == 1 and legend.start and legend.goal:  # all floor
        return legend
    question = _question(census, kinds, legend, options)
    walls = _wall_of_two(census, kinds, legend) if len(kinds) == 2 else None
    if walls is None:
        raise question
    is_sure = all(name.upper() in WALLS for name in walls) and any(name in SURE_FLOORS for name in names)
    return legend._replace(walls=walls, unless_joined=None if is_sure else question)


def _kinds(census: Census, names: Names) -> list[Names]:
    """The kinds of ground, commonest first. Blanks and dots are one kind, and so are the strokes of a line drawing."""
    floor = [name for name in names if name in SURE_FLOORS]
    strokes = [name for name in names if is_stroke(name) or name == "+"]
    groups = [floor] * (0 < len(floor) < len(names)) + [strokes] * ("|" in strokes or max(strokes, default="") > "~")
    kinds = groups + [[name] for name in names if not any(name in group for group in groups)]

    def weight(kind: Names) -> tuple[int, bool]:
        is_usual = kind[0].upper() in (*SURE_FLOORS, *SURE_WALLS, "0", "1")
        return sum(map(census.counts.__getitem__, kind)) * (3 if is_usual else 1), kind[0] != " "

    return sorted(kinds, key=weight, reverse=True)


def _wall_of_two(census: Census, kinds: list[Names], legend: Legend) -> Names | None:
    """Which of two kinds of ground is the wall, if the grid shows it."""
    for wall, floor in kinds, kinds[::-1]:
        is_usual = wall[0].upper() in WALLS
        if floor[0] in SURE_FLOORS and wall[0] not in SURE_FLOORS and (is_usual or census.counts[wall[0]] > 1):
            return wall
    for wall, floor in kinds, kinds[::-1]:
        if _rings(census, wall, floor, legend):
            return None if floor[0].upper() in SURE_WALLS or floor[0].upper() in WALLS - {"*", "+"} else wall
    for wall, floor in kinds, kinds[::-1]:
        is_backed = floor[0].upper() in FLOORS or (wall != ["*"] and ends.is_plainly_walled(census.without(wall)))
        if wall[0].upper() in (WALLS if is_backed else SURE_WALLS) and floor[0].upper() not in WALLS:
            return wall
    return None


def _rings(census: Census, wall: Names, floor: Names, legend: Legend) -> bool:
    """Whether a symbol is an outer wall round marked ends. With no marks, it must be plainly one, and no number."""
    grid = census.without(wall)
    if not (legend.start and legend.goal):
        return ends.is_plainly_walled(grid) and not all(map(NUMBER.fullmatch, wall + floor))
    if min(grid.shape) < 3 or grid[:: len(grid) - 1, :: grid.shape[1] - 1].any():
        return False
    # An open field has floor all round too, but little else inside. An open maze has walls that reach its edge.
    gaps = np.count_nonzero(~ends.border(census.without(floor)))
    return bool(gaps <= (2 if min(grid.shape) >= 9 else 0) and grid[1:-1, 1:-1].mean() >= 1 / 3)


def _question(census: Census, kinds: list[Names], legend: Legend, options: Options) -> MazeError:
    """Why the walls are in doubt, and each way to name them."""
    if len(kinds) == 2:
        one, other = (quote(as_wall(kind)) if kind != [" "] else "the blank" for kind in kinds)
        cause = f"either {one} or {other} may be the wall"
    else:
        stray = min(chain(*kinds[2:] or kinds), key=[*census.symbols].index)
        cause = f"{census.where(stray)} does not fit a grid maze of two symbols, and may be wall or floor"
    total = sum(census.counts[name] for kind in kinds for name in kind)
    main = sum(census.counts[name] for kind in kinds[:2] for name in kind)
    is_narrow = min(census.without([]).shape) < 3 and (len(kinds) > 2 or legend.is_inferred)
    if 5 * main < 3 * total or not total or is_narrow:
        return MazeError(cause, {"wall": ...})  # a table of something else, such as a list of cells
    return MazeError(cause, *(legend.remedy(walls, options) for walls in _possible_walls(census, kinds, legend)))


def _possible_walls(census: Census, kinds: list[Names], legend: Legend) -> list[Names]:
    def likeness(kind: Names) -> tuple[bool, bool, bool, bool]:
        name, usual = kind[0].upper(), "1" if legend.start and legend.goal else "0"
        return name not in SURE_FLOORS, census.border_share(kind) > 0.7, name in WALLS - {"*"}, name == usual

    if len(kinds) < 2:
        return kinds
    wall, floor = sorted(kinds[:2], key=likeness, reverse=True)
    extras = [name for kind in kinds[2:] for name in kind if name not in SURE_FLOORS]
    solid = [name for name in extras if name.upper() in WALLS and census.counts[name] > RARE]
    common = [name for name in extras if census.counts[name] > RARE]
    swapped = (
        floor + solid
        if floor[0] not in SURE_FLOORS or (not extras and wall[0].upper() not in WALLS and not is_stroke(wall[-1]))
        else []
    )
    ways = [wall + solid, wall, swapped, wall + common, wall + extras, swapped and floor + extras, solid]
    ways += [[*wall, name] for name in extras[:3]]
    return [walls for index, walls in enumerate(ways) if walls and walls not in ways[:index]]
