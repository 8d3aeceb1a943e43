"""Where a search stands after some of its steps: what the terminal and the GIF draw."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ratmaze.lesson.narration import KNOWN_ROUTE, sentence
from ratmaze.phrases import counted
from ratmaze.render.scene import Scene
from ratmaze.render.sides import sides_of
from ratmaze.rules import NAMES, STEPS, Cell
from ratmaze.textbook import Step

WALL, FLOOR, ABANDONED, AGAIN, QUEUED = range(5)  # what `Replay.marks` holds
_ONCE_ENTERED = (WALL, ABANDONED, AGAIN, AGAIN, ABANDONED)  # what each of those marks becomes when the rat enters
_STEPS = dict(zip(NAMES, STEPS, strict=True))


class Tally:
    """Steps on their way to a display, counted as they pass."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps = iter(steps)
        self.kinds: Counter[str] = Counter()
        self.taken = 0
        self.cut = False
        self.ended = False

    def __iter__(self) -> Iterator[Step]:
        """The steps not yet taken, without the "cut" that may follow them."""
        for step in self._steps:
            if step.kind == "cut":
                self.cut = True
            else:
                self.kinds[step.kind] += 1
                self.taken += 1
                yield step
        self.ended = True

    def verdict(self) -> str:
        """How the search ended. One that was cut never says that there is no route."""
        found = self.kinds["found"]
        routes = "a route" if found == 1 else f"{found:,} routes"
        steps = counted(self.taken, "step")
        if self.cut:
            return f"Cut after {steps}, with {f'{routes} so far' if found else 'the search unfinished'}."
        return f"Found {routes} in {steps}." if found else f"No route: the search ended after {steps}."


class Replay:
    def __init__(self, scene: Scene, method: str, tally: Tally, limit: int | None = None) -> None:
        """`limit` is the most moves that a route may have."""
        self.scene = scene
        self.sides = sides_of(scene)
        self.method = method
        self.tally = tally
        self.limit = limit
        self.last: Step | None = None
        self.rat: Cell | None = None
        self.marks = scene.grid.astype(np.uint8)  # every cell entered is marked, and the route is drawn over the marks
        self._came_from: dict[Cell, Cell | None] = {}
        self._corner = (0, 0)

    def advance(self, count: int) -> None:
        """Take that many steps, or as many as are left."""
        for step in islice(self.tally, count):
            self.last = step
            if step.kind == "enter":
                down, right = _STEPS[step.move] if step.move else (0, 0)
                self._came_from[step.cell] = (step.cell[0] - down, step.cell[1] - right) if step.move else None
                self.rat = step.cell
                self.marks[step.cell] = _ONCE_ENTERED[self.marks[step.cell]]
            elif step.kind == "back":
                self.rat = self._came_from[step.cell]
            elif step.kind == "queue":
                self.marks[step.cell] = QUEUED

    def route(self) -> NDArray[np.int64]:
        """The cells from the start to the rat."""
        cells, cell = [], self.rat
        while cell:
            cells.append(cell)
            cell = self._came_from[cell]
        return np.array(cells[::-1], np.int64).reshape(-1, 2)

    def window(self, height: int, width: int) -> tuple[Cell, NDArray[np.uint8]]:
        """The top-left cell and the marks of a view that moves only when the rat nears its edge."""
        corner = []
        rat = self.rat or self.scene.start
        for first, at, span, size in zip(self._corner, rat, (height, width), self.marks.shape, strict=True):
            if not first + span // 8 <= at < first + span - span // 8:
                first = at - span // 2
            corner.append(max(0, min(first, size - span)))
        top, left = self._corner = corner[0], corner[1]
        return self._corner, self.marks[top : top + height, left : left + width].copy()

    def caption(self) -> str:
        if self.tally.ended and self.method == KNOWN_ROUTE:
            return f"At the goal, after {counted(self.tally.taken - 1, 'move')}."
        if self.tally.ended:
            return self.tally.verdict()
        return sentence(self.method, self.last, self.limit) if self.last else ""

    def counters(self) -> str:
        kinds = self.tally.kinds
        third = f"queued {kinds['queue']:,}" if self.method == "bfs" else f"backed up {kinds['back']:,}"
        return f"entered {kinds['enter']:,}   blocked {kinds['blocked']:,}   {third}   routes {kinds['found']:,}"

    def signal(self) -> tuple[Cell, bool] | None:
        """The cell that the last step looked at without going there, and whether it passed."""
        if self.last is None or self.tally.ended or self.last.kind not in ("blocked", "reject", "test"):
            return None
        return self.last.cell, self.last.kind == "test"

    def closed_step(self) -> Cell | None:
        """The rows and columns of the last move, if a closed side stopped it. The signal then belongs on that side."""
        return _STEPS[self.last.move] if self.last and self.last.move and self.last.why == "closed" else None

    def is_home(self) -> bool:
        """Whether the search has ended with the rat on a goal, which then shows in its place."""
        return self.tally.ended and self.rat in self.scene.goals
