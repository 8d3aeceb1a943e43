"""What is known about a puzzle's routes before any sweep."""

from ratmaze.board import Board
from ratmaze.counting.budget import Budget
from ratmaze.puzzle import Puzzle
from ratmaze.rules import Cell, Rules
from ratmaze.search.distances import FAR
from ratmaze.search.tours import diagonals_needed


def settled(puzzle: Puzzle) -> int | None:
    """The number of routes, where a quick test decides it: 0, or 1 for the route of no moves."""
    if not puzzle.ends_open:
        return 0
    if puzzle.start == puzzle.goal:
        return int(not puzzle.rules.every_cell or puzzle.board.open_count == 1)
    return 0 if puzzle.rules.every_cell and not _tour_possible(puzzle) else None


def search_limit(rules: Rules) -> int:
    """The most moves that a search for lengths need look."""
    return min(rules.max_moves, FAR) if isinstance(rules.max_moves, int) else FAR


def cropped(puzzle: Puzzle, budget: Budget) -> tuple[Puzzle, Cell]:
    """The puzzle in the part of its maze that `max_moves` leaves in reach, and that part's top-left cell."""
    board, limit = puzzle.board, puzzle.rules.max_moves
    if not isinstance(limit, int) or puzzle.rules.every_cell or puzzle.several_goals:
        return puzzle, (0, 0)
    start, goal = board.cell(puzzle.start), board.cell(puzzle.goal)
    rows, cols = (_lines_in_reach(one, other, limit) for one, other in zip(start, goal, strict=True))
    part = board.grid[rows, cols]
    if 2 * part.size > board.rows * board.cols:
        return puzzle, (0, 0)
    budget.take(2 * (part.shape[0] + 2) * (part.shape[1] + 2))
    return cut_out(puzzle, rows, cols, start, goal), (rows.start, cols.start)


def _lines_in_reach(one: int, other: int, limit: int) -> slice:
    """The rows, or the columns, that so many moves from one to another can visit: half as far from their middle."""
    moves = max(limit, abs(one - other))
    return slice(max(0, (one + other - moves + 1) // 2), (one + other + moves) // 2 + 1)


def cut_out(puzzle: Puzzle, rows: slice, cols: slice, start: Cell, goal: Cell) -> Puzzle:
    """The same rules on a rectangle of the maze, with no costs, between two of its cells."""
    whole = puzzle.board
    board = Board.of(whole.grid[rows, cols], None if whole.closed is None else whole.inner(whole.closed)[rows, cols])
    first, last = (board.address((row - rows.start, col - cols.start)) for row, col in (start, goal))
    return Puzzle(board, puzzle.rules, first, last)


def _tour_possible(puzzle: Puzzle) -> bool:
    """Quick tests for `every_cell`: the route's length, and that straight moves alternate a chessboard's colours."""
    board, rules = puzzle.board, puzzle.rules
    if puzzle.several_goals:
        return False
    if isinstance(rules.max_moves, int) and rules.max_moves < board.open_count - 1:
        return False
    # Every move gains ground along a heading, so a route visits at most one cell of each line across it.
    if rules.heading and board.open_count > 2 * (board.rows + board.cols):
        return False
    return rules.diagonals or not diagonals_needed(puzzle)
