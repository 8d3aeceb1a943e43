"""One maze and the rules to ask it under, from a file or a record and the settings that override them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ratmaze import formats
from ratmaze.errors import MazeError
from ratmaze.formats.record import rule_fields_in
from ratmaze.frame import Frame
from ratmaze.maze import Maze
from ratmaze.routes import Routes
from ratmaze.rules import Cell, Corners, MaxMoves, Rules, make_rules


@dataclass(frozen=True)
class Position:
    """An end in metres, on a maze that has a frame."""

    x: float
    y: float


@dataclass(frozen=True)
class Metres:
    length: float


@dataclass(frozen=True)
class Settings:
    """What a user says about a maze. None leaves the matter to the file, and failing that to the default."""

    start: Cell | str | Position | None = None
    goal: Cell | str | Position | list[Cell | str | Position] | None = None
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
    size: int | None = None
    radius: float | Metres | None = None
    folder: formats.Folder | None = None

    @cached_property
    def reading(self) -> dict[str, Any]:
        """What has been said that may change the maze of a file or a record, by name."""
        names = "wall", "start", "goal", "rooms", "size", "radius"
        said = {name: value for name in names if (value := getattr(self, name)) is not None}
        return said | {"classic": True} if self.classic else said

    @cached_property
    def ends_in_metres(self) -> dict[str, list[Any]]:
        """The start and the goals, each in a list, where any of them is a position."""
        ends = {"start": [self.start], "goal": self.goal if isinstance(self.goal, list) else [self.goal]}
        return {role: given for role, given in ends.items() if any(isinstance(end, Position) for end in given)}

    @cached_property
    def for_reader(self) -> dict[str, Any]:
        """The reader's keyword arguments. Metres mean nothing until it is done, so any cell stands in for them."""
        said = {name: value for name, value in self.reading.items() if name not in ("size", "radius")}
        return said | dict.fromkeys(self.ends_in_metres, (0, 0)) | {"has_moves": self.moves is not None}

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
            self.source = formats.from_record(data, **settings.for_reader)
            self.stated = rule_fields_in(data)  # what the record itself says
        else:
            self.source = formats.read(
                data, cell_size=settings.cell_size, folder=settings.folder, **settings.for_reader
            )
            self.stated = self.source.rule_fields or {}
        self.moves = self.source.moves if settings.moves is None else settings.moves
        self.other_rules = self.stated | settings.rule_fields  # than the moves, as arguments of `Maze.routes`
        costs = self.other_rules.pop("costs", None)
        self.maze = self.source.maze
        if costs is not None and not without_costs:
            is_file = isinstance(costs, formats.NumberFile)
            self.maze = Maze(self.maze, costs=costs.table(self.maze.shape) if is_file else costs)
        if settings.ends_in_metres:
            self.maze = _placed(self.maze, settings.ends_in_metres)
        self.bare_maze = self.maze  # for a unit of one cell
        if settings.size is not None or settings.radius is not None:
            self.maze = _inflated(self.maze, settings.size, settings.radius)
        if self.maze is not self.source.maze:
            self.source = replace(self.source, maze=self.maze)

    @property
    def rules(self) -> Rules:
        return make_rules(self.moves, **self.other_rules)

    @property
    def routes(self) -> Routes:
        return self.maze.routes(self.moves, **self.other_rules)


def _frame_of(maze: Maze, name: str) -> Frame:
    if maze.frame is None:
        raise MazeError(f"the {name} is in metres, but this maze has no scale, as a ROS map's YAML has: count in cells")
    return maze.frame


def _placed(maze: Maze, ends: dict[str, list[Any]]) -> Maze:
    cells: dict[str, Any] = {}
    for role, given in ends.items():
        frame = _frame_of(maze, role)
        try:
            cells[role] = [frame.cell(end.x, end.y) if isinstance(end, Position) else end for end in given]
        except MazeError as error:
            raise error.about(f"the {role}") from None
    return Maze(maze, start=cells.get("start", [None])[0], goal=cells.get("goal"))


def _inflated(maze: Maze, size: int | None, radius: float | Metres | None) -> Maze:
    if isinstance(radius, Metres):
        return maze.inflated(size, radius=radius.length / _frame_of(maze, "radius").resolution)
    inflated = maze.inflated(size, radius=radius)
    if radius is None or maze.frame is None:
        return inflated
    note = f"the radius has no unit, so it counts cells of {maze.frame.resolution:g} m; {radius:g}m would be metres"
    return Maze(inflated, notes=[*maze.notes, note])
