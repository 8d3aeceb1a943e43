"""A route drawn into its maze, in blocks or between thin walls. It stands for the matrix of the cells that it marks.

The maze is known, so the legend is read off the drawing: the wall is what its walls show, the floor is the most usual
kind of floor among its open cells, and what is left must be arrows or one more symbol.
"""

import re
from textwrap import dedent

import numpy as np
from numpy.typing import NDArray

from ratmaze.check.notations import Matrix, Walk
from ratmaze.puzzle import Puzzle
from ratmaze.rules import ARROWS, STEPS, Cell

# The last line of a drawing whose marks do not tell its ends.
_CAPTION = re.compile(r"start \((\d{1,9}), (\d{1,9})\), goals? (\(.*)")
_NUMBERS = re.compile(r"[-0-9 \r\n]*+")  # a matrix, or a cell on each line
_FLOORS = " .·⬜□_0O1o-"  # the likeliest first
_POINTERS = {*ARROWS, *"*<>^v"}  # these may be mixed in one route

Symbols = NDArray[np.uint32]


def drawn_routes(puzzle: Puzzle, text: str) -> list[Walk | Matrix]:
    """What a text may show: one route, or with several goals one to each that it may end at."""
    board = puzzle.board
    if text.count("\n") < board.rows - 1 or _NUMBERS.fullmatch(text):
        return []
    lines = text.replace("\ufe0f", "").rstrip().strip("\ufeff\r\n").splitlines()
    caption = _CAPTION.fullmatch(lines[-1]) if len(lines) > 1 else None
    start = (int(caption[1]), int(caption[2])) if caption else board.cell(puzzle.start)
    if caption and str(start) in caption[3]:
        return [Walk(start, "")]
    symbols = _symbols(lines[:-1] if caption else lines, board.rows, board.cols)
    if symbols is None or not (start[0] < board.rows and start[1] < board.cols):
        return []
    goals = [*map(board.cell, puzzle.goals)]
    marked = _marked(symbols, board.grid, start, goals, bool(caption))
    if marked is None:
        return []
    if not caption and not puzzle.several_goals:
        return [Matrix(marked)] if marked.sum() > 2 or _are_neighbours(start, goals[0]) else []
    marked[tuple(np.transpose(goals))], marked[start] = False, True
    routes: list[Walk | Matrix] = []
    for goal in _goals_reached(goals, symbols, marked):
        routes.append(whole := Matrix(marked.copy()))
        whole.on_route[goal] = True
    return routes or [Matrix(marked)]


def _are_neighbours(one: Cell, other: Cell) -> bool:
    """Between ends that touch, a route has no cell to mark. Otherwise a drawing with no marks is no answer."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def _symbols(lines: list[str], rows: int, cols: int) -> Symbols | None:
    """A character's code for each cell, if the lines have the maze's shape."""
    if len(lines) == 2 * rows + 1 and lines[0].startswith("+"):
        lines = _rooms(lines, cols)
    if len(lines) != rows:
        return None
    if max(map(len, lines)) > cols:
        lines = [line.rstrip() for line in dedent("\n".join(lines)).split("\n")]
    if max(map(len, lines)) > cols and not any(line[1::2].strip() for line in lines):  # a space between cells
        lines = [line[::2] for line in lines]
    text = "".join(lines)
    if max(map(len, lines)) > cols:
        return None
    if len(text) < rows * cols and "." in text and " " not in text:  # only a floor of spaces can be left off
        return None
    text = "".join([line.ljust(cols) for line in lines])
    return np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").reshape(rows, cols)


def _rooms(lines: list[str], cols: int) -> list[str]:
    """A drawing of thin walls as a character a room."""
    width = max(2, (len(lines[0].rstrip()) - 1) // cols)
    return [
        "".join([line[first : first + width - 1].strip()[:1] or " " for first in range(1, cols * width, width)])
        for line in lines[1::2]
    ]


def _marked(
    symbols: Symbols, grid: NDArray[np.bool_], start: Cell, goals: list[Cell], captioned: bool
) -> NDArray[np.bool_] | None:
    """The cells that show neither wall nor floor, if this is a drawing of the maze with one kind of mark."""
    between = np.ones(grid.shape, bool)  # the ends may show anything
    between[tuple(np.transpose([start, *goals]))] = False
    on_walls, on_floor = _kinds(symbols[between & ~grid]), _kinds(symbols[between & grid])
    wall = max(on_walls, key=lambda kind: (kind == "#", on_walls[kind]), default="#")
    if captioned or (chr(symbols[start]) in "Ss" and chr(symbols[goals[0]]) in "Gg"):
        wall = "#" if wall in {" ", *_POINTERS} - {"*"} else wall
    elif not _shows_the_walls(symbols, grid, wall):  # it may be moves or cells that happen to have the maze's shape
        return None
    floor = _floor(on_floor.keys() - {wall}, wall)
    marks = (on_walls.keys() | on_floor.keys()) - {wall, floor}
    if len(marks) > 1 and not marks <= _POINTERS:
        return None
    return (symbols != ord(wall)) & (symbols != ord(floor))


def _shows_the_walls(symbols: Symbols, grid: NDArray[np.bool_], wall: str) -> bool:
    """Whether a symbol that is no part of a move or a cell is on walls, and on nothing else."""
    if wall in _POINTERS or wall in " ;.-" or (wall.isalnum() and wall not in "Xx01") or (symbols == ord(",")).any():
        return False
    shown = symbols == ord(wall)
    fills_the_shape = min(grid.shape) > 1 and not (symbols[~grid] == ord(" ")).any()
    return fills_the_shape and bool(shown.any()) and not (shown & grid).any()


def _kinds(symbols: Symbols) -> dict[str, int]:
    counts = np.bincount(symbols)
    return {chr(code): int(counts[code]) for code in np.flatnonzero(counts)}


def _floor(kinds: set[str], wall: str) -> str:
    """A route may cover all of the floor: between walls of "#", a lone "o" is a mark."""
    floors = _FLOORS[:5] if len(kinds) == 1 and wall == "#" else _FLOORS
    return next((floor for floor in floors if floor in kinds), " ")


def _goals_reached(goals: list[Cell], symbols: Symbols, marked: NDArray[np.bool_]) -> list[Cell]:
    """The goals that an arrow points at; or if none does, those beside a marked cell."""
    beside, pointed_at = [], []
    ringed = np.pad(marked, 1)
    for row, col in goals:
        for (down, right), arrow in zip(STEPS, ARROWS, strict=True):
            if ringed[row - down + 1, col - right + 1]:
                beside.append((row, col))
                if symbols[row - down, col - right] == ord(arrow):
                    pointed_at.append((row, col))
    return list(dict.fromkeys(pointed_at or beside))
