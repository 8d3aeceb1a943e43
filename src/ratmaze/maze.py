"""A grid of open cells and walls, with two ends."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ratmaze.arguments import goal_addresses, split_costs
from ratmaze.board import Board
from ratmaze.edits import Changes, applied, edited
from ratmaze.errors import MazeError, one_of, quote
from ratmaze.frame import Frame
from ratmaze.grids import make_board
from ratmaze.puzzle import Puzzle
from ratmaze.reach import Reach
from ratmaze.routes import Progress, Routes
from ratmaze.rules import NAMES, ROOT_TWO, Cell, Corners, Goals, MaxMoves, Moves, make_rules

if TYPE_CHECKING:
    from ratmaze.field import Field
    from ratmaze.route import Route
    from ratmaze.router import Router


class Maze:
    """A rectangle of cells, each open or a wall. Immutable, picklable and safe to share between threads.

    `grid` is a list of rows or any 2-D array, and is copied, at a byte a cell. Without `wall`, 0 is the wall and the
    grid may hold one other value; with it, those values are walls and the rest are open. A masked cell is a wall.
    `costs` has the grid's shape and holds the cost of entering each cell. `notes` say how a reader came by the maze,
    and `frame` where it lies in the world. `grid` may also be a `Maze`, which then gives whatever else is left out.

    `start` and `goal` are (row, col) and default to the top-left and bottom-right corners. `goal` may instead be a list
    of cells or a boolean mask: a route then ends at one of them, and passes through no other.

    `exits` maps moves to boolean masks of the grid's shape: where one is false, that move may not leave that cell. A
    move with no mask is free. A thin wall closes a move and its reverse, and a one-way side only one of them.

    >>> Maze([[1, 1], [1, 1]], exits={"R": [[False, True], [True, True]]}).routes("RD").first()
    <Route from (0, 0): DR>
    >>> Maze([[1, 0], [1, 1]])
    <Maze 2x2 from (0, 0) to (1, 1)>
    >>> Maze(Maze([[1, 0], [1, 1]], start=(1, 0)), goal=(0, 0))
    <Maze 2x2 from (1, 0) to (0, 0)>
    """

    __module__ = "ratmaze"  # the name that pickles hold
    __slots__ = ("_base", "_changes", "_frame", "_goals", "_masked_moves", "_notes", "_start")
    _base: Board  # the board, but for any changes
    _changes: Changes | None  # of edits that have yet to be applied
    _start: int  # an address, as each goal is
    _goals: tuple[int, ...]
    _masked_moves: tuple[str, ...]
    _notes: tuple[str, ...]
    _frame: Frame | None

    def __init__(
        self,
        grid: ArrayLike,
        *,
        start: Cell | None = None,
        goal: Goals | None = None,
        wall: Any = None,
        costs: ArrayLike | None = None,
        exits: Mapping[str, ArrayLike] | None = None,
        notes: Iterable[str] = (),
        frame: Frame | None = None,
    ) -> None:
        if isinstance(grid, Maze):
            self._inherit(grid, grid._board_with(wall, costs, exits))
            board = self._base
        else:
            self._base = board = make_board(grid, wall, costs, exits)
            self._start, self._goals = board.stride + 1, (board.rows * board.stride + board.cols,)
            self._masked_moves = self._notes = ()
            self._changes = self._frame = None
        if start is not None:
            self._start = board.address(start, "start")
        if goal is not None:
            self._goals = goal_addresses(board, goal)
        if exits is not None:
            self._masked_moves = tuple(exits)
        if notes != ():
            self._notes = tuple(notes)
        if frame is not None:
            if not isinstance(frame, Frame) or frame.shape != self.shape:
                shape = frame.shape if isinstance(frame, Frame) else frame
                raise MazeError(f"frame must be a Frame of the grid's shape, {self.shape}, not {quote(shape)}")
            self._frame = frame

    def _inherit(self, other: "Maze", board: Board, changes: Changes | None = None) -> None:
        """Be the other maze, but for its board."""
        self._base, self._changes, self._start, self._goals = board, changes, other._start, other._goals
        self._masked_moves, self._notes, self._frame = other._masked_moves, other._notes, other._frame

    @property
    def _board(self) -> Board:
        """Threads need no lock: they read the changes before the base, and clear them only once that has them."""
        if changes := self._changes:
            self._base = applied(self._base, changes)
            self._changes = None
        return self._base

    def _board_with(self, wall: Any, costs: ArrayLike | None, exits: Mapping[str, ArrayLike] | None) -> Board:
        if wall is not None:
            raise MazeError("a Maze has its walls already: leave out wall=, or give its grid")
        if costs is None and exits is None:
            return self._board
        return make_board(
            self.grid, None, self.costs if costs is None else costs, self.exits if exits is None else exits
        )

    @classmethod
    def from_costs(
        cls,
        costs: ArrayLike,
        *,
        start: Cell | None = None,
        goal: Goals | None = None,
        exits: Mapping[str, ArrayLike] | None = None,
        frame: Frame | None = None,
    ) -> "Maze":
        """The maze of one table: the cost of entering each cell, with 0 (as in tcod) or inf (pyastar2d) for a wall.

        >>> maze = Maze.from_costs([[1, 0], [7, 1]])
        >>> maze.grid.tolist(), maze.routes(4).shortest().cost
        ([[True, False], [True, True]], 8.0)
        """
        if isinstance(costs, Maze):
            raise MazeError("from_costs takes a table of costs, and this is a Maze already")
        grid, table = split_costs(costs)
        return cls(grid, start=start, goal=goal, costs=table, exits=exits, frame=frame)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._base.rows, self._base.cols

    @property
    def start(self) -> Cell:
        """Where routes begin, as (row, col) from 0. It may be a wall."""
        return self._base.cell(self._start)

    @property
    def goal(self) -> Cell:
        """Where routes end, as (row, col) from 0; of several goals, the first. It may be a wall."""
        return self._base.cell(self._goals[0])

    @property
    def goals(self) -> tuple[Cell, ...]:
        """Every goal: in the order given, or for a mask in reading order."""
        return tuple(map(self._base.cell, self._goals))

    @property
    def exits(self) -> dict[str, NDArray[np.bool_]]:
        """The masks that the maze was given, by move, as read-only arrays; empty if it has none. O(cells)."""
        board, closed = self._base, self._base.closed
        if closed is None:
            return {}
        return {move: board.shown((closed & (1 << NAMES.index(move))) == 0) for move in self._masked_moves}

    @property
    def grid(self) -> NDArray[np.bool_]:
        """A read-only array in which True is open."""
        return self._board.grid

    @property
    def costs(self) -> NDArray[np.float64] | None:
        """A read-only array of the cost of entering each cell (1 on walls), or None if all cost 1."""
        return self._board.shown_costs

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader decided: lines skipped, where the ends came from, scale and crop."""
        return self._notes

    @property
    def frame(self) -> Frame | None:
        """What turns metres into cells and back, for a ROS map; None for a maze that has no place in the world."""
        return self._frame

    def routes(
        self,
        moves: Moves,
        *,
        start: Cell | None = None,
        goal: Goals | None = None,
        max_moves: MaxMoves = None,
        every_cell: bool = False,
        corners: Corners = "never",
        diagonal_cost: float = ROOT_TWO,
        turn_cost: float = 0,
        facing: str | None = None,
    ) -> Routes:
        """The set of routes under these rules. It takes O(1): nothing is searched until you ask it a question.

        A *route* is open cells from the start to the goal, each one move from the last, and no cell twice. Its *length*
        is its number of moves. Its *cost* is the sum, over its moves, of 1 (or `diagonal_cost`) times the cost of the
        cell entered, plus `turn_cost` for each quarter turn, and in proportion for other angles. The first move is a
        turn only if `facing` names the direction that the rat starts in.

        `moves` is an ordered set of directions: "RD", "DLRU", "R,D,SE", 4 or 8. `start` and `goal` replace the maze's
        own. `max_moves` is a limit on a route's length, or "fewest" for the least length there is. `every_cell` keeps
        only routes through all open cells. `corners` says how many walls a diagonal may pass: "never" any, "one", or
        "always", even both. A closed side counts as a wall there.

        >>> maze = Maze([[1, 1, 1], [1, 1, 1]])
        >>> maze.routes("RD").count(), maze.routes(4).count(), maze.routes(4, every_cell=True).count()
        (3, 4, 1)
        """
        rules = make_rules(moves, max_moves, every_cell, corners, diagonal_cost, turn_cost, facing)
        board = self._board if self._changes else self._base  # which saves a call on every query
        first = self._start if start is None else board.address(start, "start")
        goals = self._goals if goal is None else goal_addresses(board, goal)
        return Routes(Puzzle(board, rules, first, goals, self), goals)

    def toward(
        self,
        goals: Goals,
        moves: Moves,
        *,
        corners: Corners = "never",
        diagonal_cost: float = ROOT_TWO,
    ) -> "Field":
        """A *flow field*: the cheapest way from every cell to the nearest of `goals`, for any number of agents.

        `goals` is a cell, a list of cells, or a boolean mask of the maze's shape. The rules are as for `routes`.
        This is Dijkstra's algorithm, backwards from the goals, in O(cells) time and about 22 bytes a cell.

        >>> field = Maze([[1, 1, 1], [0, 0, 1]]).toward((1, 2), 4)
        >>> field.cost[0].tolist(), field.step((0, 0))
        ([3.0, 2.0, 1.0], (0, 1))
        """
        from ratmaze.field import Field

        return Field(self._board, make_rules(moves, corners=corners, diagonal_cost=diagonal_cost), goals, self)

    def reach(
        self,
        start: Cell,
        moves: Moves,
        *,
        within: float | None = None,
        corners: Corners = "never",
        diagonal_cost: float = ROOT_TWO,
    ) -> Reach:
        """The cells that can be reached from `start` at a cost of at most `within`, and the cheapest way to each.

        The rules are as for `routes`, and the maze's goals play no part. This is Dijkstra's algorithm, in O(cells
        reached). The first call builds the maze's table of legal moves, which stays on it, as for `Routes.shortest`.

        >>> reach = Maze([[1, 1, 1, 1]], costs=[[1, 1, 2, 1]]).reach((0, 1), 4, within=2)
        >>> reach.cells.tolist(), reach.cost.tolist()
        ([[0, 0], [0, 1], [0, 2]], [[1.0, 0.0, 2.0, inf]])
        """
        return Reach(self, self._board, make_rules(moves, None, False, corners, diagonal_cost), start, within)

    def router(
        self,
        moves: Moves,
        *,
        corners: Corners = "never",
        diagonal_cost: float = ROOT_TWO,
        progress: Progress = None,
    ) -> "Router":
        """Pay once for an index, and then have cheapest routes and costs between any cells far more quickly.

        The rules are as for `routes`, and the maze's own ends play no part. The index takes about a second and up to
        200 bytes a cell for a 512x512, and `progress` is called now and then with the work done and the work in all.
        Where no index would pay, the router searches.

        >>> Maze([[1, 1, 1], [1, 0, 1]]).router(4).costs([(1, 0)], [(1, 2)]).tolist()
        [4.0]
        """
        from ratmaze.router import Router

        return Router(self, make_rules(moves, corners=corners, diagonal_cost=diagonal_cost), progress)

    def edited(self, walls: Goals = (), floors: Goals = (), costs: Mapping[Cell, float] | None = None) -> "Maze":
        """A new maze with these cells made walls, these made open, and these costs. All else stays as it is.

        `walls` and `floors` are each a cell, a list of cells or a boolean mask. A wall that is opened costs 1 unless
        `costs` has it, and a cost on a wall is ignored. A small edit is only noted. When the new maze is first used,
        the arrays that change are copied and the indexes that queries have built are repaired, once for a run of edits.

        >>> Maze([[1, 1], [0, 1]]).edited(walls=[(0, 1)], floors=[(1, 0)], costs={(1, 0): 5}).routes(4).shortest().cost
        6.0
        """
        waiting = self._changes
        board, changes = edited(self._base, waiting, walls, floors, costs)
        maze = Maze.__new__(Maze)
        maze._inherit(self, board, changes)
        return maze

    def inflated(self, size: int | None = None, *, radius: float | None = None) -> "Maze":
        """The maze for a larger unit: a cell is open if the unit fits there. The shape, ends, costs and frame stay.

        A square of `size` cells a side is placed by its top-left cell. A disc is placed by its centre, which keeps at
        least `radius` cells from the centre of every wall cell, counting those just outside the maze, and from every
        thin wall. An end where the unit does not fit becomes a wall. It takes O(cells × radius).

        >>> Maze([[1, 1, 1, 1], [1, 1, 1, 0]]).inflated(size=2).grid.tolist()
        [[True, True, False, False], [False, False, False, False]]
        """
        from ratmaze.inflation import inflated

        grid, exits = inflated(self.grid, self.exits, size, radius)
        maze = Maze.__new__(Maze)
        maze._inherit(self, make_board(grid, None, self.costs, exits))
        maze._masked_moves = tuple(exits)
        return maze

    def nearest(
        self, moves: Moves, *, start: Cell | None = None, goal: Goals | None = None, corners: Corners = "never"
    ) -> Cell | None:
        """The reachable cell closest to a goal in a straight line; None if the start is a wall.

        It serves a click on a wall or behind one. Ties go to the cell that is cheaper to reach, then to the first in
        reading order. It costs a search for a shortest route to each candidate, and O(cells) if those are cut off.

        >>> Maze([[1, 1, 0, 1]]).nearest(4)
        (0, 1)
        """
        from ratmaze.nearest import nearest

        routes = self.routes(moves, start=start, goal=goal, corners=corners)
        address = nearest(routes._puzzle, routes._goals)
        return None if address is None else self._board.cell(address)

    def save(self, path: str | PathLike[str], *, route: "Route | None" = None, heat: ArrayLike | None = None) -> None:
        """Write the maze to a file, of the type that its name says, with a `route` or a `heat` map if given.

        ".png" and ".svg" are pictures, ".json" and ".jsonl" a record, ".gif" an animation of a search, ".html" a
        page that plays the textbook searches, and ".pdf" a worksheet or, with a route, its key.
        Other types of picture are refused, and any other name gets text. `heat`
        is as from `Routes.heat`. A route or heat map that does not fit this maze raises `MazeError`, as does a file
        that cannot be written. The file appears whole or not at all. It takes O(cells), and for an animation or a page
        up to 100,000 steps of each search.

        >>> import pathlib, tempfile
        >>> maze = Maze([[1, 1], [0, 1]])
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "solved.png")
        ...     maze.save(path, route=maze.routes(4).shortest())
        ...     path.read_bytes()[1:4]
        b'PNG'
        """
        from ratmaze.saving import save

        save(path, self, route, heat)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The grid."""
        return np.array(self.grid, dtype) if copy else np.asarray(self.grid, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return (
            (self.shape, self._start, {*self._goals}) == (other.shape, other._start, {*other._goals})
            and self._board.layout() == other._board.layout()
            and np.array_equal(self.costs, other.costs)  # type: ignore[arg-type]
        )

    def __hash__(self) -> int:
        return hash((self.shape, self._start, frozenset(self._goals), self._board.layout()))

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds only what `Maze` takes, with a bit for each cell, so that the insides are free to change."""
        return {
            "shape": self.shape,
            "grid": _packed(self.grid),
            "start": self.start,
            "goal": list(self.goals),
            "exits": {move: _packed(mask) for move, mask in self.exits.items()},
            "costs": None if self.costs is None else np.ascontiguousarray(self.costs),
            "notes": self.notes,
        } | ({} if self._frame is None else {"frame": self._frame})

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, tuple):  # version 1 stored the slots themselves
            slots = state[1]
            self._base, self._start, self._goals = slots["_board"], slots["_start"], (slots["_goal"],)
            self._masked_moves, self._notes, self._frame, self._changes = (), slots["_notes"], None, None
            return
        arguments = dict(state)
        rows, cols = arguments.pop("shape")

        def unpacked(bits: bytes) -> NDArray[np.bool_]:
            return np.unpackbits(np.frombuffer(bits, np.uint8)).reshape(rows, -1)[:, :cols].view(bool)

        exits = {move: unpacked(bits) for move, bits in arguments.pop("exits").items()}
        Maze.__init__(self, unpacked(arguments.pop("grid")), exits=exits, **arguments)

    def __repr__(self) -> str:
        return f"<Maze {self._base.rows}x{self._base.cols} from {self.start} to {one_of(self.goals)}>"

    def __str__(self) -> str:
        from ratmaze.render.display import as_text
        from ratmaze.render.scene import Scene

        return as_text(Scene.of(self))

    def _repr_png_(self) -> bytes:
        from ratmaze.render.display import as_png
        from ratmaze.render.scene import Scene

        return as_png(Scene.of(self))


def _packed(mask: NDArray[np.bool_]) -> bytes:
    """Each row in whole bytes. To pack along an axis would take NumPy several times as long for a narrow maze."""
    rows, cols = mask.shape
    widened = np.zeros((rows, cols + -cols % 8), bool)
    widened[:, :cols] = mask
    return np.packbits(widened).tobytes()


def maze_of(puzzle: Puzzle) -> Maze:
    """The maze that a puzzle was set on. One from a pickle of version 1 has only its board."""
    if puzzle.maze is None:
        board = puzzle.board
        costs = None if board.costs is None else board.inner(board.costs)
        puzzle.maze = Maze(board.grid, start=board.cell(puzzle.start), goal=board.cell(puzzle.goal), costs=costs)
    return puzzle.maze
