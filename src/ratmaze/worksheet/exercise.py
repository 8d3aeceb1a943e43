"""What a worksheet shows for one maze: the maze, its rules in words, and in the key its answer."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ratmaze.errors import MazeError, TooLargeError, one_of
from ratmaze.maze import Maze, maze_of
from ratmaze.phrases import MOVE_NAMES, counted
from ratmaze.render.scene import Scene
from ratmaze.render.sides import closed_diagonals, sides_of
from ratmaze.route import Route
from ratmaze.routes import Routes
from ratmaze.rules import EIGHT, FOUR, NAMES, Rules

LONGEST_SIDE = 2048  # cells, which are then a tenth of a millimetre
LONGEST_SIDE_WITH_COSTS = 128  # a cell is then 1.4 mm, and its number can no longer be read
MOST_MAZES, MOST_CELLS = 10_000, 2**25  # in one file, which is made in memory

_CORNERS = {
    "never": "A diagonal may not touch a wall.",
    "one": "A diagonal may touch one wall.",
    "always": "A diagonal may pass between walls.",
}


class Exercise(NamedTuple):
    scene: Scene | None  # None keeps the place and the number of a maze that could not be had
    task: str = ""
    answer: str = ""
    directions: str = ""

    @classmethod
    def of(cls, routes: Routes) -> "Exercise":
        maze, rules = maze_of(routes._puzzle), routes._puzzle.rules
        _check_printable(maze, rules)
        scene = Scene(maze.grid, maze.exits, routes.start, routes.goals, costs=maze.costs)
        return cls(scene, " ".join(_moves_said(rules) + _demands_said(scene, rules)))

    def answered(self, route: Route | None) -> "Exercise":
        """The same in the key."""
        assert self.scene is not None
        if route is None:
            return self._replace(answer="No route")
        cost = "" if self.scene.costs is None and not route._puzzle.rules.turn_cost else f", cost {route.cost:.6g}"
        scene = self.scene._replace(cells=np.asarray(route))
        return self._replace(scene=scene, answer=counted(route.length, "move") + cost, directions=route.directions)


def gathered(exercises: Iterable[Exercise]) -> list[Exercise]:
    """All of them, unless they are too many for one file: so an endless stream is refused too."""
    kept, cells = [], 0
    for exercise in exercises:
        kept.append(exercise)
        cells += exercise.scene.grid.size if exercise.scene else 0
        if len(kept) > MOST_MAZES or cells > MOST_CELLS:
            raise TooLargeError(f"a worksheet holds up to {MOST_MAZES:,} mazes and {MOST_CELLS:,} cells: split the set")
    return kept


def _check_printable(maze: Maze, rules: Rules) -> None:
    longest, kind = (LONGEST_SIDE, "maze") if maze.costs is None else (LONGEST_SIDE_WITH_COSTS, "maze with costs")
    if max(maze.shape) > longest:
        size = "{}x{}".format(*maze.shape)
        raise TooLargeError(f"a {size} {kind} is too fine to print, past {longest:,} cells a side: draw a .png or .svg")
    for move in closed_diagonals(maze.grid, maze.exits):
        if NAMES.index(move) in rules.moves:
            raise MazeError(f"a worksheet cannot show that the diagonal {move} is closed in places")


def _moves_said(rules: Rules) -> list[str]:
    """Nothing for the four moves that anyone expects of a maze."""
    if rules.mask == FOUR:
        return []
    *others, last = [MOVE_NAMES[NAMES[move]] for move in sorted(rules.moves)]
    ways = one_of([", ".join(others), last] if others else [last])
    moves = "Move in any of the eight directions." if rules.mask == EIGHT else f"Move only {ways}."
    return [moves, _CORNERS[rules.corners]] if rules.diagonals else [moves]


def _demands_said(scene: Scene, rules: Rules) -> list[str]:
    said, has_costs = [], scene.costs is not None
    if len(scene.goals) > 1:
        said.append("End at any G.")
    if (sides := sides_of(scene)) and any(mask.any() for mask in sides.one_way()):
        said.append("Arrows are one-way.")
    if rules.every_cell:
        said.append("Visit every open cell once.")
    if rules.max_moves is not None:
        limit = "the fewest moves" if rules.max_moves == "fewest" else f"at most {counted(rules.max_moves, 'move')}"
        said.append(f"Take {limit}.")
    if has_costs or rules.turn_cost:
        diagonally = f", times {rules.diagonal_cost:.4g} by a diagonal" if rules.diagonals else ""
        said.append(f"Pay the least: entering a cell costs {'its number' if has_costs else 1}{diagonally}.")
    if rules.turn_cost:
        facing = f" Start facing {MOVE_NAMES[rules.facing]}." if rules.facing else ""
        said.append(f"A quarter turn costs {rules.turn_cost:.4g}.{facing}")
    return said
