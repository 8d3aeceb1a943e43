"""What kind of maze is wanted, validated once; and the tries that it takes to draw one."""

import math
from collections.abc import Iterator
from copy import copy
from itertools import repeat
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratmaze import search
from ratmaze.board import Board
from ratmaze.errors import MazeError, quote, whole_number
from ratmaze.generators.backtracks import backtracks
from ratmaze.generators.carver import Carver
from ratmaze.generators.farthest import farthest, farthest_among
from ratmaze.generators.openings import cut_openings, edge_rooms
from ratmaze.generators.quota import picks
from ratmaze.limits import check_size
from ratmaze.maze import Maze
from ratmaze.phrases import counted
from ratmaze.rooms import from_blocks
from ratmaze.rules import FOUR, RIGHT_DOWN, Cell, Moves, make_rules
from ratmaze.search.distances import FAR, lengths_from

ALGORITHMS = ("backtracker", "prim", "kruskal", "wilson", "scatter")
ENDS = ("corners", "random", "farthest")
SOLVABLE = ("yes", "no", "any")
DENSITY = 0.25
MOST_BACKTRACKS = 1_000_000  # that may be asked for: each is counted by making it
_EFFORT = 100_000_000  # cells drawn in search of one maze; and likewise backtracks counted
_PASSABLE = 0.4  # past this density the walls close in on any wide scatter, and a laid route would stand out


class Recipe:
    """The arguments of `generate`, but for the seed."""

    def __init__(
        self,
        rows: int,
        cols: int,
        algorithm: str = "backtracker",
        loops: float = 0,
        density: float | None = None,
        moves: Moves | None = None,
        solvable: bool | str | float = True,
        min_moves: int | None = None,
        max_moves: int | None = None,
        ends: str = "corners",
        rooms: bool = False,
        openings: bool = False,
        min_backtracks: int | None = None,
    ) -> None:
        self.algorithm = _option("algorithm", algorithm, ALGORITHMS)
        self.perfect = algorithm != "scatter"
        self.rows, self.cols = whole_number("rows", rows, 1), whole_number("cols", cols, 1)
        self.rooms, self.openings = bool(rooms), bool(openings)
        self.blocks = (2 * self.rows + 1, 2 * self.cols + 1) if rooms else (self.rows, self.cols)  # what is carved
        check_size(self.rows, self.cols)
        check_size(*self.blocks)
        self.loops = _share("loops", loops)
        self.density = DENSITY if density is None else _share("density", density)
        self.ends = _option("ends", ends, ENDS)
        self.solvable, self.solvable_share = _solvability(solvable)
        self.min_moves = 0 if min_moves is None else whole_number("min_moves", min_moves)
        self.max_moves = None if max_moves is None else whole_number("max_moves", max_moves)
        self.bounded = min_moves is not None or max_moves is not None
        self.min_backtracks = 0 if min_backtracks is None else whole_number("min_backtracks", min_backtracks)
        self.rules = make_rules(moves if moves is not None else "4" if self.perfect or ends != "corners" else "RD")
        self.connected = self.perfect and (self.rules.mask & FOUR) == FOUR  # every maze is solvable
        self._refuse_contradictions(density)
        self._refuse_too_many_backtracks()
        corner_to_corner = sum(self._last_room) - 2 if self.perfect and not rooms else self.rows + self.cols - 2
        self.may_lay_route = (
            not self.connected
            and (self.rules.mask & RIGHT_DOWN) == RIGHT_DOWN
            and self.ends == "corners"
            and self.min_moves <= corner_to_corner
            and self.density <= _PASSABLE
        )

    def _refuse_contradictions(self, density: float | None) -> None:
        if self.perfect and min(self.blocks) < 3:
            raise MazeError(
                f"a walled maze needs 3 rows and 3 columns, not {self.rows}x{self.cols}: scatter can do less"
            )
        if self.perfect and density is not None:
            raise MazeError(f"density is for the scatter algorithm: {self.algorithm} takes loops")
        if not self.perfect and (self.rooms or self.openings):
            raise MazeError("rooms and openings are for perfect mazes: the scatter algorithm makes a bare matrix")
        if not self.perfect and self.loops:
            raise MazeError("loops is for perfect mazes: the scatter algorithm takes density")
        if self.max_moves is not None and self.min_moves > self.max_moves:
            raise MazeError(f"no route has at least {quote(self.min_moves)} moves and at most {quote(self.max_moves)}")
        longest = self.rules.most_moves(self.rows, self.cols)
        if self.min_moves > longest:
            maze = f"{self.rows}x{self.cols} maze"
            raise MazeError(f"no route in a {maze} has {quote(self.min_moves)} moves by {self.rules.name}")
        some_have_none = self.solvable == "no" or self.solvable_share is not None
        if (self.solvable == "no" and self.bounded) or (some_have_none and self.ends == "farthest"):
            raise MazeError("a maze with no route has no length to bound, and no farthest ends")
        if some_have_none and self.connected:
            raise MazeError(f"every {self.algorithm} maze has a route: use the scatter algorithm, or fewer moves")

    def _refuse_too_many_backtracks(self) -> None:
        if self.min_backtracks > MOST_BACKTRACKS:
            raise MazeError(f"min_backtracks must be at most {MOST_BACKTRACKS:,}, not {quote(self.min_backtracks)}")
        if self.min_backtracks and self.perfect and not self.loops and not self.rules.diagonals:
            # With one way to each cell, the rat backs out of none twice.
            rooms = math.prod((side - 1) // 2 for side in self.blocks)
            cells = rooms if self.rooms else 2 * rooms - 1 + 4 * self.openings
            if self.min_backtracks > cells:
                maze, times = f"perfect {self.rows}x{self.cols} maze", counted(self.min_backtracks, "time")
                raise MazeError(f"no {maze} makes the rat back up {times}: ask for fewer, or for a larger maze")

    def in_turn(self, seed: int) -> Iterator["Recipe"]:
        """The recipe for each maze of a series: this one, or under a share, one with a route or one without."""
        if self.solvable_share is None:
            return repeat(self)
        with_route, without = copy(self), copy(self)
        with_route.solvable, without.solvable = "yes", "no"
        return (with_route if picked else without for picked in picks(self.solvable_share, seed))

    def maze(self, seed: int, index: int = 0) -> Maze:
        """One of the endless series of mazes that a seed stands for. Only `in_turn` heeds a share."""
        carver = Carver(*self.blocks, seed, index)
        tries = max(10, _EFFORT // (math.prod(self.blocks) + 1000) // (1 if self.ends == "corners" else 10))
        lengths: set[int | None] = set()
        too_few: list[int] = []  # the backtracks of each maze that fell short in those alone
        may_lay_route, counted_in_all = self.may_lay_route and self.solvable == "yes", 0
        for done in range(tries):
            # Without left or up, hardly any large perfect maze has a route; nor has a long, thin scatter.
            lay_route = may_lay_route and (self.perfect or (done > 3 + tries // 100 and lengths == {None}))
            maze = self._with_ends(carver, self._grid(carver, lay_route))
            if self.bounded or not (self.connected or self.solvable == "any"):
                length = self.fewest(maze)
                if not (self.solvable != "yes" if length is None else self._allows(length)):
                    lengths.add(length)
                    continue
            if (count := self._backtracks(maze)) == self.min_backtracks:
                return maze
            too_few.append(count)
            if (counted_in_all := counted_in_all + count) > _EFFORT:
                break
        raise MazeError(f"gave up after {done + 1:,} tries: {self._obstacle(lengths, too_few)}")

    def fewest(self, maze: Maze) -> int | None:
        """The least length of a route, or None."""
        return search.fewest(maze.routes(self.rules.name)._puzzle)

    def _backtracks(self, maze: Maze) -> int:
        """How often the rat backs up, counted no further than is asked for."""
        return self.min_backtracks and backtracks(maze.routes(self.rules.name)._puzzle, self.min_backtracks)

    def _allows(self, length: Any) -> Any:
        """Whether a shortest route may have this length, or each of an array of lengths."""
        most = self.rows * self.cols if self.max_moves is None else self.max_moves
        return (self.solvable != "no") & (length >= self.min_moves) & (length <= most)

    @property
    def _last_room(self) -> tuple[int, int]:
        """Its block."""
        rows, cols = self.blocks
        return rows - 3 + rows % 2, cols - 3 + cols % 2

    def _grid(self, carver: Carver, lay_route: bool) -> NDArray[np.uint8]:
        if self.perfect:
            return carver.perfect(self.algorithm, self.loops, lay_route, forks=self.min_backtracks > 0)
        return carver.scatter(self.density, lay_route)

    def _with_ends(self, carver: Carver, grid: NDArray[np.uint8]) -> Maze:
        if self.ends == "corners" and not self.perfect:
            return Maze(grid)
        start, goal = ((1, 1), self._last_room) if self.ends == "corners" else self._chosen_ends(carver, grid)
        if self.openings:
            gaps = cut_openings(grid, start, goal)
            start, goal = (start, goal) if self.rooms else gaps
        return _as_rooms(grid, start, goal) if self.rooms else Maze(grid, start=start, goal=goal)

    def _chosen_ends(self, carver: Carver, grid: NDArray[np.uint8]) -> tuple[Cell, Cell]:
        """Random or farthest ends, as blocks. With openings they are rooms beside the outer wall."""
        board = (_as_rooms(grid, (1, 1), (1, 1)) if self.rooms else Maze(grid))._board
        scale = 2 if self.rooms else 1
        edge = None
        if self.openings:
            rows, cols = (edge_rooms(grid.shape) // scale).T
            edge = (rows + 1) * board.stride + cols + 1
        if self.ends == "random":
            ends = self._random_ends(carver, board, np.flatnonzero(board.cells) if edge is None else edge)
        else:
            ends = farthest(board, self.rules) if edge is None else farthest_among(board, self.rules, edge)
        start, goal = ((scale * (row + 1) - 1, scale * (col + 1) - 1) for row, col in map(board.cell, ends))
        return start, goal

    def _random_ends(self, carver: Carver, board: Board, addresses: NDArray[np.intp]) -> tuple[int, int]:
        """Any of these cells, and any other that suits the recipe; failing that, any other at all."""
        start = int(addresses[carver.below(len(addresses))])
        goals = addresses[addresses != start] if len(addresses) > 1 else addresses
        if self.bounded or not self.connected:
            lengths = lengths_from(board, self.rules, start)[goals].astype(np.int64)
            suited = np.where(lengths == FAR, self.solvable != "yes", self._allows(lengths))
            goals = goals[suited] if suited.any() else goals
        return start, int(goals[carver.below(len(goals))])

    def _obstacle(self, lengths: set[int | None], too_few: list[int]) -> str:
        """What the tries came to, and what to change."""
        found = sorted(length for length in lengths if length is not None)
        moves = f"by the moves {self.rules.name}"
        if too_few:
            times = counted(max(too_few), "time")
            return f"{moves} the rat backed up at most {times}; ask for fewer, or for a larger maze"
        if not found:
            return f"no maze had a route {moves}; allow more moves" + ("" if self.perfect else ", or lower the density")
        if self.solvable == "no":
            return f"every maze had a route {moves}" + ("" if self.perfect else "; raise the density")
        span = f"{found[0]:,} to {found[-1]:,}" if len(found) > 1 else f"{found[0]:,}"
        return f"the shortest routes {moves} had {span} moves; change the bounds, the size, the ends or the moves"


def _as_rooms(blocks: NDArray[np.uint8], start: Cell, goal: Cell) -> Maze:
    grid, exits = from_blocks(blocks.view(bool))
    return Maze(grid, exits=exits, start=(start[0] // 2, start[1] // 2), goal=(goal[0] // 2, goal[1] // 2))


def _option(name: str, value: Any, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise MazeError(f"{name} must be {', '.join(choices[:-1])} or {choices[-1]}, not {quote(value)}")
    return value


def _solvability(value: Any) -> tuple[str, float | None]:
    """One of SOLVABLE; and the share that is to have a route, if it is neither all nor none."""
    if isinstance(value, str) and value in SOLVABLE:
        return value, None
    try:
        share = _share("solvable", bool(value) if isinstance(value, np.bool_) else value)
    except MazeError:
        raise MazeError(f"solvable must be yes, no, any or a share from 0 to 1, not {quote(value)}") from None
    return ("yes", None) if share == 1 else ("no", None) if share == 0 else ("any", share)


def _share(name: str, value: Any) -> float:
    if not isinstance(value, int | float | Real) or not 0 <= value <= 1:  # type: ignore[operator]
        raise MazeError(f"{name} must be a number from 0 to 1, not {quote(value)}")
    return float(value)
