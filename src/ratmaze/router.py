"""Many cheapest routes on one maze that does not change."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ratmaze import search
from ratmaze.arguments import addresses_of
from ratmaze.cores import thread_count
from ratmaze.crew import Crew
from ratmaze.errors import MazeError, Progress, check_progress
from ratmaze.limits import check_table
from ratmaze.maze import Maze
from ratmaze.puzzle import Puzzle
from ratmaze.route import Route
from ratmaze.rules import FOUR, Cell, Rules, make_rules
from ratmaze.search.astar import flow
from ratmaze.search.hubs import LEAST_CELLS, Hubs, Index, build_index, rules_for_hubs
from ratmaze.search.landmarks import Landmarks, find_landmarks

MOST_INDEXED_CELLS = 2**24 + 2**15  # 4096 square, and its ring
_MOST_ADDRESSES_A_CELL = 1.4
_VERSION = 2  # of the indexes. One that was pickled under another is built again.
_LOOKUPS_A_TASK = 2048
_SEARCHES_A_TASK = 16
_TIMED_TASKS = 3  # the quickest counts, since the first builds tables too
_SECONDS_A_THREAD = 15e-6  # of a search. With less than so much for each, threads only wait for each other.
_MOST_WORKSPACE_CELLS = 2**24  # of all the threads that search, each in a workspace of its own: about 500 MB
_LEAST_CELLS_FOR_FIELDS = 64
_PROGRESS_STEPS = 1000

_Ends = tuple[NDArray[np.intc], NDArray[np.intc]]  # the addresses of starts, and of their goals


class Router:
    """A maze with an index of its cheapest routes, from `Maze.router`.

    Immutable and safe to share between threads. A pickle holds the index, so it loads at once.

    >>> router = Maze([[1, 1, 1], [1, 0, 1]]).router(4)
    >>> router.route((1, 0), (1, 2))
    <Route from (1, 0): URRD>
    """

    __module__ = "ratmaze"  # the name that pickles hold
    __slots__ = ("_board", "_hubs", "_landmarks", "_maze", "_rules")

    def __init__(self, maze: Maze, rules: Rules, progress: Progress = None) -> None:
        check_progress(progress)
        self._maze, self._board, self._rules = maze, maze._board, rules

        def report(share: float) -> None:
            if progress:
                progress(int(share * _PROGRESS_STEPS), _PROGRESS_STEPS)

        self._take(self._index(report))
        report(1)

    def _index(self, report: Callable[[float], object]) -> Index | Landmarks | None:
        board, rules = self._board, self._rules
        if len(board.cells) > MOST_INDEXED_CELLS or (rules.mask & FOUR) != FOUR:
            return None
        if simple_rules := rules_for_hubs(board, rules):  # where hubs do not pay, the fast paths beat landmarks too
            return build_index(board, simple_rules, report)
        # Landmarks take room on the ring of walls too, which is most of a maze that has only a row or two.
        is_thin = len(board.cells) > _MOST_ADDRESSES_A_CELL * max(board.rows * board.cols, LEAST_CELLS)
        return None if is_thin else find_landmarks(board, rules, report)

    def _take(self, index: Index | Landmarks | None) -> None:
        self._hubs = None
        if isinstance(index, Index) and (simple_rules := rules_for_hubs(self._board, self._rules)):
            self._hubs = Hubs(self._board, simple_rules, index)
        self._landmarks = index if isinstance(index, Landmarks) else None

    @property
    def maze(self) -> Maze:
        """The maze that it serves."""
        return self._maze

    def route(self, start: Cell, goal: Cell) -> Route | None:
        """A cheapest route, the same on every run, or None. Among equals it may not be that of `Routes.shortest`."""
        board = self._board
        puzzle = Puzzle(board, self._rules, board.address(start, "start"), board.address(goal, "goal"), self._maze)
        word = self._hubs.word(puzzle) if self._hubs else self._search(puzzle, False)
        return None if word is None else Route(puzzle, word)

    def _search(self, puzzle: Puzzle, unlocked: bool) -> str | None:
        return search.shortest(puzzle, self._landmarks, True, unlocked)

    def costs(self, starts: ArrayLike, goals: ArrayLike, *, threads: int | None = None) -> NDArray[np.float64]:
        """The least cost from each of `starts` to the same one of `goals`, or inf where there is no way.

        Each is an (n, 2) array or a list of cells. `threads` is by default one for each core.

        >>> Maze([[1, 1, 1], [1, 0, 1]]).router(4).costs([(1, 0), (0, 0)], [(1, 2), (1, 1)]).tolist()
        [4.0, inf]
        """
        sources, targets = addresses_of(self._board, starts, "start"), addresses_of(self._board, goals, "goal")
        if len(sources) != len(targets):
            raise MazeError(f"starts and goals go in pairs, but there are {len(sources):,} and {len(targets):,}")
        costs = np.empty(len(sources))
        self._fill(costs, lambda some: (sources[some], targets[some]), threads)
        return costs

    def table(self, cells: ArrayLike, *, threads: int | None = None) -> NDArray[np.float64]:
        """An (n, n) array of the least costs between n cells: row i has those from cell i. The rest is as for `costs`.

        >>> Maze([[1, 1, 1], [1, 0, 1]]).router(4).table([(1, 0), (0, 1), (1, 2)]).tolist()
        [[0.0, 2.0, 4.0], [2.0, 0.0, 2.0], [4.0, 2.0, 0.0]]
        """
        addresses = addresses_of(self._board, cells, "cell")
        count = len(addresses)
        check_table(count)
        table = np.empty((count, count))

        def by_lookups(rows: slice, unlocked: bool) -> None:
            assert self._hubs
            for row in range(rows.start, rows.stop):  # it costs the same to come back, so half are copied
                self._hubs.costs(np.full(count - row, addresses[row]), addresses[row:], table[row, row:])
                table[row:, row] = table[row, row:]

        def by_a_field(column: slice, unlocked: bool) -> None:
            goals = [goal for goal in addresses[column].tolist() if self._board.cells[goal]]
            table[:, column.start] = flow(self._board, self._rules, goals, unlocked)[0][addresses]

        def ends_of(some: slice) -> _Ends:
            rows, columns = np.divmod(np.arange(some.start, some.stop), count)
            return addresses[rows], addresses[columns]

        if self._hubs:
            self._share(by_lookups, count, _LOOKUPS_A_TASK // (count + 1) + 1, threads)
        elif self._fields_pay(addresses):
            self._share(by_a_field, count, 1, threads)
        else:
            self._fill(table.ravel(), ends_of, threads)
        return table

    def _fields_pay(self, addresses: NDArray[np.intc]) -> bool:
        """Whether one search of the whole maze beats one to each cell, whose work goes by its distance squared."""
        if len(addresses) < _LEAST_CELLS_FOR_FIELDS:
            return False
        spread = sum(float(axis.var()) for axis in np.divmod(addresses, self._board.stride))
        return len(addresses) * spread > 8 * len(self._board.cells)

    def _fill(self, costs: NDArray[np.float64], ends_of: Callable[[slice], _Ends], threads: int | None) -> None:
        def work(some: slice, unlocked: bool) -> None:
            starts, goals = ends_of(some)
            if self._hubs:
                self._hubs.costs(starts, goals, costs[some])
                return
            for place, (start, goal) in enumerate(zip(starts.tolist(), goals.tolist(), strict=True), some.start):
                puzzle = Puzzle(self._board, self._rules, start, goal)
                word = self._search(puzzle, unlocked)
                costs[place] = np.inf if word is None else puzzle.cost_of(word)

        self._share(work, len(costs), _LOOKUPS_A_TASK if self._hubs else _SEARCHES_A_TASK, threads)

    def _share(self, work: Callable[[slice, bool], None], jobs: int, a_task: int, threads: int | None) -> None:
        """Call `work` with each slice of the jobs, and with whether its searches may release the interpreter's lock.

        A search needs the lock to begin and to end, and to pass it between threads takes longer than a short search.
        So a few tasks are timed, and the longer their searches take, the more threads share the rest.
        """
        threads, unlocked = thread_count(threads), False
        tasks, timed = -(-jobs // a_task), 0

        def do(task: int) -> float:
            first = (task + tasks // 2) % tasks * a_task  # from the middle, as jobs may be sorted by their length
            began = perf_counter()
            work(slice(first, min(jobs, first + a_task)), unlocked)
            return perf_counter() - began

        if tasks and not self._hubs:
            timed = min(tasks, _TIMED_TASKS)
            worthwhile = int(min(map(do, range(timed))) / a_task / _SECONDS_A_THREAD)
            threads = max(1, min(threads, worthwhile, _MOST_WORKSPACE_CELLS // len(self._board.cells)))
            unlocked = worthwhile > 1
        with Crew(threads) as crew:
            crew.run(lambda task: do(timed + task), tasks - timed)

    def __getstate__(self) -> dict[str, Any]:
        """Plain arrays under their names, so that a later release can read the rest even if it has another index."""
        index = self._hubs.index if self._hubs else self._landmarks
        rules = self._rules.move_arguments
        return {"maze": self._maze, "rules": rules, "version": _VERSION, "index": index and index._asdict()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._maze, self._board, self._rules = state["maze"], state["maze"]._board, make_rules(**state["rules"])
        if state["version"] != _VERSION:
            self._take(self._index(lambda share: None))
        else:
            parts: dict[str, Any] = {name: _for_kernels(part) for name, part in (state["index"] or {}).items()}
            self._take((Landmarks if "unit" in parts else Index)(**parts) if parts else None)

    def __repr__(self) -> str:
        how = "hubs" if self._hubs else "landmarks" if self._landmarks else "no index"
        return f"<Router on {self._board.rows}x{self._board.cols} by {self._rules.name}, with {how}>"


def _for_kernels(part: Any) -> Any:
    """A pickle's arrays may be read-only, as when they are mapped from a file or shared between processes."""
    return np.require(part, requirements=["C", "A", "W"]) if isinstance(part, np.ndarray) else part
