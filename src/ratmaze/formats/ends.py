"""A grid's kind and its two ends, from the user's options, its marks and its border."""

from collections.abc import Callable, Sequence
from itertools import combinations, islice, permutations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError, Remedy, quote
from ratmaze.formats.source import End, Grid, Kind, Options, SeveralGoals, Source, cells_of, symbols_of
from ratmaze.frame import Frame
from ratmaze.maze import Maze
from ratmaze.rules import Cell

ROLES = ("start", "goal")
BOTH_ENDS: Remedy = {"start": ..., "goal": ...}


class Marks(NamedTuple):
    """The cells that a file marks as ends."""

    starts: Sequence[Cell] = ()
    goals: Sequence[Cell] = ()
    doubt: tuple[Remedy, ...] = ()  # if several marks may not all be goals: what the user could give to settle it
    spare: Sequence[str] = ()  # rare symbols that may mark an end, though nothing says so
    is_unsure: bool = False  # the one mark may be an item, as T for a trap, and two spare symbols the ends


NO_MARKS = Marks()
FindGaps = Callable[[Sequence[Cell]], list[Cell]]  # the gaps in the outer wall, but for those that hold these cells


def settle(
    grid: Grid, marks: Marks, options: Options, notes: list[str], *, drawn: bool = False, digits: bool = False
) -> Source:
    """The maze that a grid and its marks stand for.

    `drawn` says that it is a picture, or a drawing with blank floor. Nobody writes the classic puzzle so, and
    less of an outer wall shows that it is a walled maze.
    """
    has_wall = is_mostly_walled if drawn else is_plainly_walled
    kind: Kind = "marked" if marks.starts or marks.goals else "walled" if has_wall(grid) else "classic"
    start, goals = choose(
        grid, kind, marks, options, notes, lambda but: gaps(grid, but) if wall_share(grid) >= 0.5 else []
    )
    maze = Maze(grid, start=start, goal=goals, notes=notes)
    return Source(maze, kind, "RD" if kind == "classic" else "4", digits)


def choose(
    grid: Grid, kind: Kind, marks: Marks, options: Options, notes: list[str], find_gaps: FindGaps
) -> tuple[Cell | None, Cell | list[Cell] | None]:
    """The start and the goals: the user's, else the marks, else the gaps. None stands for a classic corner."""
    found = {"start": _starts(options.start, marks), "goal": _goals(grid, options.goal, marks)}
    missing = [role for role in ROLES if not found[role]]
    if missing and kind != "classic":
        cells = _unmarked(grid, kind, found, marks, notes, find_gaps)
        found = {role: found[role] or [cell] for role, cell in zip(ROLES, cells, strict=True)}
    elif len(missing) == 2 and marks.spare and not (grid[0, 0] and grid[-1, -1]):
        cause = f"a corner is a wall, and {quote(marks.spare[0])} may mark an end"
        raise _which_ends(cause, grid, missing, marks, find_gaps(()))
    starts, goals = found.values()
    return starts[0] if starts else None, goals[0] if len(goals) == 1 else goals or None


def _starts(given: End, marks: Marks) -> list[Cell]:
    """The start, or nothing if neither the user nor a mark gives it."""
    if isinstance(given, tuple):
        return [given]
    if len(marks.starts) > 1:
        offers = [{"start": cell} for cell in marks.starts[:3]]
        raise MazeError(f"there is more than one start, at {listed(marks.starts)}", *offers, {"start": ...})
    return [*marks.starts]


def _goals(grid: Grid, given: End | SeveralGoals, marks: Marks) -> list[Cell]:
    if isinstance(given, tuple):
        return [given]
    if given is None and len(marks.goals) > 1 and marks.doubt:
        cause = f"there is more than one mark for the goal, at {listed(marks.goals)}, and they may not all be goals"
        raise MazeError(cause, *marks.doubt, *({"goal": cell} for cell in marks.goals[:3]))
    marked = marks.goals if given is None or symbols_of(given) else ()
    return [*marked] if cells_of(given) is None else [*Maze(grid, goal=cells_of(given)).goals, *marked]


def _unmarked(
    grid: Grid, kind: Kind, found: dict[str, list[Cell]], marks: Marks, notes: list[str], find_gaps: FindGaps
) -> Sequence[Cell]:
    """A start and a goal from the gaps, or else from the open cells, to stand for those that are not yet `found`."""
    missing = [role for role in ROLES if not found[role]]
    gaps, free = find_gaps(()), find_gaps(found["start"] + found["goal"])
    subject = f"the {missing[0]} is" if len(missing) == 1 else "the ends are"
    if len(missing) == len(free) == 1:
        notes.append(f"{subject} the gap in the border at {free[0]}")
        return free * 2
    if kind == "marked":
        instead = f"there are gaps in the border at {listed(free)}" if free else "no gap in a border stands for it"
        cause = f"{subject} not marked, and {instead}"
    elif len(gaps) == 2:
        notes.append(f"{subject} taken from the two gaps in the border, {listed(gaps)}")
        return gaps
    elif gaps:
        count = "one gap" if len(gaps) == 1 else f"{len(gaps):,} gaps"
        cause = f"nothing is marked and the border has {count}, at {listed(gaps)}"
    elif marks.spare:
        cause = f"the border has no gap, and {quote(marks.spare[0])} may mark an end"
    else:
        notes.append(
            f"nothing is marked and the border has no gap, so {subject} taken from the first and last open cell"
        )
        return first_and_last(grid)
    raise _which_ends(cause, grid, missing, marks, free)


def _which_ends(cause: str, grid: Grid, missing: list[str], marks: Marks, gaps: list[Cell]) -> MazeError:
    """The question for ends that nothing settles. It offers rare symbols, then gaps, then the first and last cell."""
    symbols, outermost = [*marks.spare[:3]], dict(zip(ROLES, first_and_last(grid), strict=True))
    picks: list[Sequence[Any]] = [*permutations(symbols, len(missing))]
    if len(missing) == 1:
        picks += [[gaps]] * (missing == ["goal"] and 1 < len(gaps) < 10) + [[gap] for gap in gaps[:2] + gaps[-2:]]
    elif len(gaps) > 1:
        picks += [(gaps[0], gaps[-1]), *combinations(gaps[:4], 2)]
    else:
        picks += [*permutations([*gaps, *symbols], 2), *((end, outermost["goal"]) for end in (*gaps, *symbols))]
        picks += [(outermost["start"], end) for end in (*gaps, *symbols)]
    offers = [dict(zip(missing, pick, strict=True)) for pick in picks]
    if marks.is_unsure and len(symbols) > 1:
        offers.insert(1, dict(zip(ROLES, symbols, strict=False)))
    return MazeError(cause, *offers, {role: outermost[role] for role in missing}, dict.fromkeys(missing, ...))


def of_map(grid: Grid, options: Options, notes: list[str], frame: Frame | None = None) -> Maze:
    """The maze in a game's or a robot's map. Its border has many gaps or none, and they are no ends."""
    if symbols_of(options.start) or symbols_of(options.goal):
        raise MazeError("a map has no marks", BOTH_ENDS)
    if options.start is None or options.goal is None:
        notes.append("a map has no marks, so its ends default to the first and the last open cell")
    first, last = first_and_last(grid)
    start, goal = cells_of(options.start or first), cells_of(options.goal or last)
    return Maze(grid, start=start, goal=goal, notes=notes, frame=frame)


def first_and_last(grid: Grid) -> tuple[Cell, Cell]:
    """The first and the last open cell; the corners if there is none."""
    rows, cols = grid.shape
    in_use = np.any(grid, axis=1)
    top, bottom = int(in_use.argmax()), rows - 1 - int(in_use[::-1].argmax())
    return (top, int(grid[top].argmax())), (bottom, cols - 1 - int(grid[bottom, ::-1].argmax()))


def is_mostly_walled(grid: Grid) -> bool:
    """Whether the grid has an inside, a wall on a classic end, and a border that is three quarters wall."""
    return min(grid.shape) > 2 and not (grid[0, 0] and grid[-1, -1]) and wall_share(grid) >= 0.75


def is_plainly_walled(grid: Grid) -> bool:
    """Whether the outer wall is so complete that fewer than one random matrix in 1,000 has the like.

    The grid is at least 5x5, its corners are walls, and no gap is wider than a third of its side. It has two gaps at
    most, or on a long border one for every ten cells. Gaps that all lead to an open cell are less likely to be
    chance: there may be one for every six cells or so, and a 5x5 may have no other kind.
    """
    if min(grid.shape) < 5 or grid[0, 0] or grid[0, -1] or grid[-1, 0] or grid[-1, -1] or not is_mostly_walled(grid):
        return False
    count, lead_in, length = 0, True, 2 * sum(grid.shape) - 4
    for side, behind in (grid[:2], grid[:-3:-1], grid.T[:2], grid.T[:-3:-1]):
        bounds = np.flatnonzero(side[1:] != side[:-1])  # before each gap, and at its last cell
        if 3 * np.max(bounds[1::2] - bounds[::2], initial=0) > len(side):
            return False
        count += len(bounds) // 2
        lead_in &= not np.any(side & ~behind)
    return count <= (length - 2) // 6 if lead_in else grid.shape != (5, 5) and count <= max(2, length // 10)


def wall_share(grid: Grid) -> float:
    """How much of the border is wall."""
    ring = border(grid)
    return 1 - int(np.count_nonzero(ring)) / len(ring)


def border(grid: NDArray[Any]) -> NDArray[Any]:
    """The outermost cells, clockwise from the top left."""
    if min(grid.shape) == 1:
        return grid.ravel()
    return np.concatenate([grid[0, :-1], grid[:-1, -1], grid[-1, :0:-1], grid[:0:-1, 0]])


def gaps(grid: Grid, avoiding: Sequence[Cell] = ()) -> list[Cell]:
    """The first cell of each run of open border cells, in reading order, but for runs that hold these cells."""
    rows, cols = grid.shape
    is_open = border(grid).astype(bool)
    row_of, col_of = (border(np.broadcast_to(index, grid.shape))[is_open] for index in np.ogrid[:rows, :cols])
    runs = np.cumsum(~is_open)[is_open]  # the cells of a run have as many walls before them
    if is_open[0] and is_open[-1] and min(rows, cols) > 1:
        runs[runs == runs[-1]] = 0
    by_row = np.lexsort((col_of, row_of))
    firsts = by_row[np.sort(np.unique(runs[by_row], return_index=True)[1])]
    held = np.isin(row_of * cols + col_of, [row * cols + col for row, col in avoiding if 0 <= col < cols])
    firsts = firsts[~np.isin(runs[firsts], runs[held])]
    return list(zip(row_of[firsts].tolist(), col_of[firsts].tolist(), strict=True))


def listed(cells: Sequence[object]) -> str:
    """
    >>> listed([(0, 1), (2, 3)]), listed(range(9))
    ('(0, 1) and (2, 3)', '0, 1, 2, 3, 4, 5 and more')
    """
    names = [*map(str, islice(cells, 6)), *["more"] * (len(cells) > 6)]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def stated_kind(maze: Maze, moves: str) -> Kind:
    """The kind of a maze whose file states its ends and moves outright."""
    rows, cols = maze.shape
    is_classic = moves == "RD" and (maze.start, maze.goals) == ((0, 0), ((rows - 1, cols - 1),)) and not maze.exits
    return "classic" if is_classic else "marked"
