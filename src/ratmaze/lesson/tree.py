"""The recursion tree of a search: a call for each time that the rat enters a cell, under the call that it came from.

Breadth-first search has no recursion. Its tree has each cell under the one from which it was first seen.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ratmaze.rules import Cell
from ratmaze.textbook import Step


@dataclass(eq=False)
class Call:
    cell: Cell
    move: str | None  # the one that led here
    parent: "Call | None"
    untried: list[str]  # the moves still to try from here
    repeated: bool = False  # an earlier call entered the same cell
    saved: bool = False  # memo knew the cell for a dead end, and did not enter it
    found: bool = False  # a route ends here
    children: list["Call"] = field(default_factory=list)


class Tree:
    """The tree after some steps. `calls` are in the order in which they were made, and `current` is the rat's."""

    def __init__(self, steps: Iterable[Step], moves: Sequence[str], goals: Iterable[Cell]) -> None:
        self.calls: list[Call] = []
        self.current: Call | None = None
        self.is_recursive = True
        self._moves, self._goals = moves, set(goals)
        self._seen: set[Cell] = set()
        self._queue: deque[Call] = deque()
        for step in steps:
            self._take(step)

    def stack(self) -> list[Call]:
        """The calls from the rat's back to the first."""
        calls, call = [], self.current
        while call:
            calls.append(call)
            call = call.parent
        return calls

    def _take(self, step: Step) -> None:
        if step.kind == "queue":
            self.is_recursive = False
            self._queue.append(self._call(step))
        elif step.kind == "enter":
            self.current = self._call(step) if self.is_recursive else self._queue.popleft()
        elif step.why == "dead end":
            self._call(step)
        elif self.current is None:  # the start is a wall
            return
        elif step.kind == "blocked":
            del self.current.untried[0]
        elif step.kind == "found":
            self.current.found = True
        elif step.kind == "back":
            self.current = self.current.parent

    def _call(self, step: Step) -> Call:
        saved = step.why == "dead end"
        untried = [] if saved or step.cell in self._goals else list(self._moves)
        call = Call(step.cell, step.move, self.current, untried, step.cell in self._seen and not saved, saved)
        if self.current:
            self.current.children.append(call)
            del self.current.untried[0]
        self._seen.add(step.cell)
        self.calls.append(call)
        return call
