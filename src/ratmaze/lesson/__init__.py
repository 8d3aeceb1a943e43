"""A textbook search for people to follow: in sentences, in the terminal, as a GIF, a slide or a page."""

import json
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, pairwise
from typing import Any, BinaryIO

from ratmaze.errors import MazeError, quote
from ratmaze.lesson.narration import IDEAS, KNOWN_ROUTE, pseudocode, sentence
from ratmaze.lesson.replay import Replay, Tally
from ratmaze.maze import Maze
from ratmaze.phrases import demands, maze_noun
from ratmaze.render.scene import Scene
from ratmaze.route import Route
from ratmaze.route_text import route_json
from ratmaze.rules import NAMES, STEPS, Rules
from ratmaze.textbook import EXHAUSTIVE, METHODS, Step
from ratmaze.textbook.course import Course

# By default a search plays slowly enough to follow, or else quickly enough to be over in half a minute.
SLOW_SPEED, SECONDS = 4, 30
BRISK_SPEED = 10  # the most that can be followed. A page starts no faster, since it has ways to skip ahead.
USUAL_STEPS = 100_000
TITLE = "Rat in a maze"


class Lesson:
    """One search of one maze. Show it in one way, once; `tally` then says how the search ended.

    `speed` is in steps a second. The other arguments are those of `Routes.trace`.
    """

    def __init__(
        self,
        maze: Maze,
        rules: Rules,
        method: Any = "backtracking",
        *,
        all_routes: bool = False,
        max_steps: int = USUAL_STEPS,
        speed: float | None = None,
    ) -> None:
        self._scene = Scene.of(maze)
        self._rules = rules
        self._routes = maze.routes(**rules.arguments)
        self._method = method
        self._all_routes = all_routes
        self._max_steps = max_steps
        self._speed = speed
        self.tally = Tally(self._trace(method, all_routes))

    def sentences(self) -> Iterator[str]:
        """A numbered line for each step, and one more if the trace was cut."""
        limit = self._course.max_moves
        for step in self.tally:
            yield f"{self.tally.taken:>6}  {step.kind:<7}  {sentence(self._method, step, limit)}"
        if self.tally.cut:
            yield f"{'':6}  cut      {self.tally.verdict()}"

    def records(self) -> Iterator[str]:
        """The same as JSON objects."""
        for step in self.tally:
            text = json.dumps({"step": self.tally.taken, **step._asdict(), "route": None})
            yield text if step.route is None else text.removesuffix("null}") + route_json(step.route) + "}"
        if self.tally.cut:
            yield json.dumps({"step": self.tally.taken, "kind": "cut"})

    def play(self, terminal: BinaryIO) -> None:
        from ratmaze.lesson.animation import animate

        animate(terminal, self._replay(), self._pace(USUAL_STEPS)[1])

    def gif(self) -> bytes:
        from ratmaze.lesson.gif import gif

        return gif(self._replay(), *self._pace(min(self._max_steps, 2**31 - 1)))

    def tree(self, extension: str = ".svg") -> bytes:
        """A slide of the recursion tree, as an ".svg" or a ".png" file. A large tree is cut, with a note."""
        from ratmaze.lesson.slide import slide
        from ratmaze.render.svg import Svg

        if extension not in (".svg", ".png"):
            raise MazeError(f"a tree is drawn as '.svg' or '.png', not {quote(extension)}")
        heading = f"The {'search' if self._method == 'bfs' else 'recursion'} tree of {self._method}"
        facts = ", ".join(self._facts()).replace("×", "x")  # a PNG's font has no such sign
        arguments = self._scene, self._course, self.tally, heading, facts
        if extension == ".svg":
            return slide(Svg, *arguments).encode()
        from ratmaze.render.png import Png

        return slide(Png, *arguments).encode()

    def page(self, title: str = TITLE) -> bytes:
        """A page that plays all four methods, and opens on this one."""
        from ratmaze.lesson import player

        return player.page(title, self.data())

    def data(self, progress: Callable[[], object] = lambda: None) -> dict[str, Any]:
        """All that a page shows, as values for JSON. `progress` is called now and then, and may raise to stop it."""
        from ratmaze.lesson.recording import maze_fields

        return maze_fields(self._scene, self._rules, self._course) | {
            "facts": " · ".join(self._facts()),
            "allRoutes": self._all_routes,
            "first": self._method,
            "methods": [{"name": name, "idea": IDEAS[name]} | self._recording(name, progress) for name in METHODS],
        }

    def _recording(self, method: str, progress: Callable[[], object]) -> dict[str, Any]:
        from ratmaze.lesson.recording import method_fields

        all_routes, limited = self._all_routes and method in EXHAUSTIVE, self._course.max_moves is not None
        try:
            tally = self.tally if method == self._method else Tally(self._trace(method, all_routes))
        except MazeError as refusal:
            return {"refusal": str(refusal)}
        code = pseudocode(method, self._rules.name, limited, self._rules.every_cell, all_routes)
        fields = method_fields(method, tally, code, limited, progress)
        return fields | {"allRoutes": all_routes, "speed": self._speed or min(_usual_speed(tally.taken), BRISK_SPEED)}

    def _facts(self) -> list[str]:
        rows, cols = self._scene.grid.shape
        maze = f"{rows}×{cols} {maze_noun(bool(self._scene.exits))}"
        return [maze, f"moves {self._rules.name}", *demands(self._rules), *["all routes"] * self._all_routes]

    @cached_property
    def _course(self) -> Course:
        return Course(self._routes._puzzle)

    def _replay(self) -> Replay:
        return Replay(self._scene, self._method, self.tally, self._course.max_moves)

    def _trace(self, method: Any, all_routes: bool) -> Iterator[Step]:
        return self._routes.trace(method, all_routes=all_routes, max_steps=self._max_steps)

    def _pace(self, most: int) -> tuple[int, float]:
        """The number of steps, counted no further than `most`, and the speed to show them at."""
        total = sum(step.kind != "cut" for step in islice(self._trace(self._method, self._all_routes), most))
        return total, self._speed or _usual_speed(total)


def route_gif(maze: Maze, route: Route) -> bytes:
    """The rat running along a route that is already known."""
    from ratmaze.lesson.gif import gif

    cells = route.cells
    names = dict(zip(STEPS, NAMES, strict=True))
    moves = [None, *(names[after[0] - before[0], after[1] - before[1]] for before, after in pairwise(cells))]
    steps = [Step("enter", cell, depth, move) for depth, (cell, move) in enumerate(zip(cells, moves, strict=True))]
    return gif(Replay(Scene.of(maze), KNOWN_ROUTE, Tally(steps)), len(steps), _usual_speed(len(steps)))


def _usual_speed(steps: int) -> float:
    return max(SLOW_SPEED, round(steps / SECONDS))
