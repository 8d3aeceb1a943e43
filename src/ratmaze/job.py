"""One maze and the rules to ask it under, from a file or a record and the settings that override them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ratmaze import formats
from ratmaze.formats.record import rule_fields_in
from ratmaze.maze import Maze
from ratmaze.routes import Routes
from ratmaze.rules import Cell, Corners, MaxMoves, Rules, make_rules


@dataclass(frozen=True)
class Settings:
    """What a user says about a maze. None leaves the matter to the file, and failing that to the default."""

    start: Cell | str | None = None
    goal: Cell | str | list[Cell | str] | None = None
    wall: str | None = None
    cell_size: float | None = None
    classic: bool = False
    rooms: bool | None = None
    moves: str | None = None
    costs: formats.NumberFile | None = None
    max_moves: MaxMoves = None
    every_cell: bool | None = None
    corners: Corners | None = None
    diagonal_cost: float | None = None
    turn_cost: float | None = None
    facing: str | None = None

    @cached_property
    def reading(self) -> dict[str, Any]:
        """What has been said about reading a file or a record, as keyword arguments."""
        names = "wall", "start", "goal", "rooms"
        said = {name: value for name in names if (value := getattr(self, name)) is not None}
        return said | {"classic": True} if self.classic else said

    @cached_property
    def rule_fields(self) -> dict[str, Any]:
        return rule_fields_in(vars(self))

    def validate(self) -> None:
        """Refuse rules that would be bad for any maze."""
        rules = {name: value for name, value in self.rule_fields.items() if name != "costs"}
        make_rules("4" if self.moves is None else self.moves, **rules)


class Job:
    """A maze that has been read, with its rules. `data` is the bytes of a file, or a record that has been parsed.

    >>> record = {"maze": ["..", ".."], "moves": "8", "max_moves": 1}
    >>> Job(Settings(), record).routes.count(), Job(Settings(max_moves=2), record).routes.count()
    (1, 3)
    """

    def __init__(self, settings: Settings, data: bytes | dict[str, Any], without_costs: bool = False) -> None:
        self.settings = settings
        self.data = data
        if isinstance(data, dict):
            self.source = formats.from_record(data, **settings.reading)
            self.stated = rule_fields_in(data)  # what the record itself says
        else:
            self.source = formats.read(data, cell_size=settings.cell_size, **settings.reading)
            self.stated = self.source.rule_fields or {}
        self.moves = self.source.moves if settings.moves is None else settings.moves
        self.other_rules = self.stated | settings.rule_fields  # than the moves, as arguments of `Maze.routes`
        costs = self.other_rules.pop("costs", None)
        self.maze = self.source.maze
        if costs is not None and not without_costs:
            is_file = isinstance(costs, formats.NumberFile)
            self.maze = Maze(self.maze, costs=costs.table(self.maze.shape) if is_file else costs)

    @property
    def rules(self) -> Rules:
        return make_rules(self.moves, **self.other_rules)

    @property
    def routes(self) -> Routes:
        return self.maze.routes(self.moves, **self.other_rules)
