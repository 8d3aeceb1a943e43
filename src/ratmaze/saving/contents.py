"""What `save` puts in each type of file."""

import json
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import MazeError, quote
from ratmaze.formats import Source
from ratmaze.formats.write import maze_record, maze_text
from ratmaze.maze import Maze
from ratmaze.render.display import route_drawing
from ratmaze.render.heat_table import heat_json, heat_matrix
from ratmaze.render.scene import Scene
from ratmaze.route import Route
from ratmaze.route_text import route_json
from ratmaze.rules import Rules, make_rules
from ratmaze.saving import JSON, LESSONS, STILLS, WORKSHEET
from ratmaze.saving.stills import still

_SHORT_NAMES = {make_rules(moves).name: moves for moves in "48"}


def contents(extension: str, maze: Maze | None, route: Route | None, heat: Any) -> Iterable[bytes]:
    """The pieces of a file. With no maze, the route's own is drawn, and JSON holds the route alone."""
    if route is not None and not isinstance(route, Route):
        raise MazeError(f"route must be a Route, not {quote(route)}")
    rules = None
    if route is not None:
        if maze is None and extension in JSON:
            return [f"{route_json(route)}\n".encode()]
        maze, rules = _fitted(maze, route)
    assert maze is not None
    shares = None if heat is None else _shares(maze, heat)
    source = Source(maze, "marked", _SHORT_NAMES.get(rules.name, rules.name) if rules else "4")
    if extension in STILLS:
        return [still(extension, source, route, shares)]
    if extension in JSON:
        return _record(source, rules, route, shares)
    if shares is not None:
        has_no_heat = extension in (*LESSONS, WORKSHEET)
        if has_no_heat or route is not None:
            held = "no heat map" if has_no_heat else "a route or a heat map, not both"
            raise MazeError(f"this type of file holds {held}: write a .png, .svg or .json")
        return heat_matrix(shares)
    if extension in LESSONS:
        return [_lesson(extension, maze, rules, route)]
    if extension == WORKSHEET:
        from ratmaze.worksheet import Exercise, Style, pdf

        exercise = Exercise.of(maze.routes(**(rules or make_rules(4)).arguments))
        return [pdf([exercise.answered(route) if route else exercise], Style(), is_key=route is not None)]
    return [f"{maze_text(source) if route is None else route_drawing(Scene.of(maze, route))}\n".encode()]


def _fitted(maze: Maze | None, route: Route) -> tuple[Maze, Rules]:
    """The maze, or else the route's own, with ends that suit the route; and the rules that the route moves by."""
    rules, goals = route._asked()
    rules, cells = rules.unlimited, np.asarray(route)
    start = tuple(cells[0].tolist())
    if maze is None:
        maze = route.maze
    else:
        _check_fits(maze, route, rules)
        if route in maze.routes(start=start, **rules.arguments):
            goals = maze.goals
    if (start, goals) != (maze.start, maze.goals):
        maze = Maze(maze, start=start, goal=goals)
    return maze, rules


def _check_fits(maze: Maze, route: Route, rules: Rules) -> None:
    if route.maze.shape != maze.shape:
        raise MazeError(f"the route's maze has the shape {route.maze.shape}, but this one has {maze.shape}")
    cells = np.asarray(route)
    if len(walled := cells[~maze.grid[cells[:, 0], cells[:, 1]]]):
        raise MazeError(f"the route does not fit this maze: it passes through the wall at {tuple(walled[0].tolist())}")
    start, goal = map(tuple, cells[[0, -1]].tolist())
    routes = maze.routes(start=start, goal=goal, **rules.arguments)
    if route not in routes:
        at = routes.check(route).at or 0
        here, there = map(tuple, cells[at : at + 2].tolist())
        raise MazeError(f"the route does not fit this maze: the way from {here} to {there} is closed")


def _shares(maze: Maze, heat: Any) -> NDArray[np.float64]:
    try:
        shares = np.asarray(heat, np.float64)
    except (TypeError, ValueError, OverflowError):
        raise MazeError(f"heat must be a table of numbers, as from Routes.heat, not {quote(heat)}") from None
    if shares.shape != maze.shape:
        raise MazeError(f"heat has the shape {shares.shape}, but the maze has {maze.shape}")
    fits = (shares >= 0) & (shares <= maze.grid * (1 + 1e-9))
    if not fits.all():
        cell = tuple(np.argwhere(~fits)[0].tolist())
        raise MazeError(f"heat is {shares[cell]:g} at {cell}, but a share is from 0 to 1, and 0 on a wall")
    return shares


def _record(
    source: Source, rules: Rules | None, route: Route | None, shares: NDArray[np.float64] | None
) -> Iterable[bytes]:
    """One line of a batch, with a field for each thing that there is."""
    fields = maze_record(source)
    if source.maze.costs is not None:
        fields["costs"] = source.maze.costs.tolist()
    if rules:
        usual = make_rules(rules.name).arguments
        fields |= {name: value for name, value in rules.arguments.items() if value != usual[name]}
    opening = json.dumps(fields).removesuffix("}") + ("" if route is None else f', "route": {route_json(route)}')
    if shares is None:
        return [f"{opening}}}\n".encode()]
    heat = heat_json(shares)
    return chain([f"{opening}, ".encode(), next(heat).removeprefix(b"{")], heat)


def _lesson(extension: str, maze: Maze, rules: Rules | None, route: Route | None) -> bytes:
    from ratmaze.lesson import Lesson, route_gif

    if extension == ".gif" and route is not None:
        return route_gif(maze, route)
    lesson = Lesson(maze, rules or make_rules("RD" if maze.routes("RD") else "4"))
    return lesson.gif() if extension == ".gif" else lesson.page()
