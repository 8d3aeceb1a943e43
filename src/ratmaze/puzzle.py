"""What every engine is asked about."""

from ratmaze.board import Board
from ratmaze.rules import Rules


class Puzzle:
    """A board, rules and two ends, all valid. Never changed once made."""

    __slots__ = ("board", "goal", "rules", "start")

    def __init__(self, board: Board, rules: Rules, start: int, goal: int) -> None:
        self.board = board
        self.rules = rules
        self.start = start  # spots on the board; either may be a wall
        self.goal = goal

    def __reduce__(self) -> tuple[type["Puzzle"], tuple[Board, Rules, int, int]]:
        return Puzzle, (self.board, self.rules, self.start, self.goal)

    @property
    def ends_open(self) -> bool:
        cells = self.board.cells.data
        return bool(cells[self.start] and cells[self.goal])

    @property
    def exits(self) -> memoryview:
        return self.board.exits(self.rules.corners).data

    def under(self, rules: Rules) -> "Puzzle":
        return Puzzle(self.board, rules, self.start, self.goal)
