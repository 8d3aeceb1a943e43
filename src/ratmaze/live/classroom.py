"""What the live page may ask. It sends its maze and rules each time, as a JSON record, so nothing is kept here."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from time import monotonic
from typing import Any, TypeAlias, TypeVar

from ratmaze.errors import MazeError, TooLargeError, quote
from ratmaze.formats import Source
from ratmaze.formats.write import maze_record, maze_text
from ratmaze.generators import generate
from ratmaze.job import Job, Settings
from ratmaze.lesson import Lesson, player
from ratmaze.maze import Maze
from ratmaze.phrases import counted
from ratmaze.render.thin_text import caption
from ratmaze.rules import RIGHT_DOWN, Rules

Fields: TypeAlias = dict[str, Any]
Check: TypeAlias = Callable[[], object]  # raises once the page has stopped waiting for the answer
Answer = TypeVar("Answer")

LONGEST_SIDE = 256  # cells
QUICK_STEPS = 2000  # of each method, in the first answer to an edit. The page then asks for the rest.
COUNT_SECONDS, COUNT_MEMORY = 5, "256M"
LONGEST_COUNT = 21  # digits that are shown in full
# The arguments of `generate` for each kind of random maze.
RANDOM_KINDS: dict[str, Fields] = {
    "blocks": {"algorithm": "scatter"},
    "corridors": {"loops": 0.1},
    "rooms": {"loops": 0.1, "rooms": True},
}


class Classroom:
    """The page as it opens, and its `questions`: by name, functions of a request's fields that give a reply's."""

    def __init__(self, maze: Maze, rules: Rules, method: str, all_routes: bool, max_steps: int, title: str) -> None:
        _check_size(maze)
        Lesson(maze, rules, method, all_routes=all_routes, max_steps=max_steps)  # refuses what the method cannot do
        self._max_steps, self._title = max_steps, title
        self.questions: dict[str, Callable[[Fields, Check], Fields]] = {
            "searches": self._searches,
            "count": _count,
            "heat": _heat,
            "random": _random,
            "offline": self._offline,
        }
        record = _record(maze) | rules.arguments | {"all_routes": all_routes}
        opening = self._searches({"record": record, "quick": True}, lambda: None)
        opening |= {"first": method, "record": record, "longestSide": LONGEST_SIDE}
        self.page = player.page(title, opening, "live/live.js", "live/editor")

    def _searches(self, request: Fields, check: Check) -> Fields:
        """A lesson's data, and the maze as text, which the page can then save even if the server goes."""
        job = _job(request)
        max_steps = min(self._max_steps, QUICK_STEPS) if request.get("quick") else self._max_steps
        data = _lesson(job, request, max_steps).data(check)
        for method in data["methods"]:
            method["growing"] = method.get("cut", False) and max_steps < self._max_steps
        return data | {"text": _text(job)}

    def _offline(self, request: Fields, check: Check) -> Fields:
        return {"page": _lesson(_job(request), request, self._max_steps).page(self._title).decode()}


def _job(request: Fields) -> Job:
    if not isinstance(record := request.get("record"), dict):
        raise MazeError(f"a request needs a 'record' of the maze, not {quote(record)}")
    job = Job(Settings(), record)
    _check_size(job.maze)
    return job


def _check_size(maze: Maze) -> None:
    if max(maze.shape) > LONGEST_SIDE:
        rows, cols = maze.shape
        raise TooLargeError(f"a live page holds up to {LONGEST_SIDE} cells a side, not {rows}x{cols}: watch it instead")


def _record(maze: Maze) -> Fields:
    """The fields that make a maze, with its goals always as a list."""
    record = maze_record(Source(maze, "marked", "4"))
    return {"maze": record["maze"], "start": maze.start, "goals": maze.goals, "exits": record.get("exits")}


def _text(job: Job) -> str | None:
    """A drawing. Its last line states the moves, unless it would be read with those anyway."""
    maze, moves = job.maze, job.rules.name
    try:
        text = maze_text(replace(job.source, moves=moves))
    except MazeError:  # a drawing cannot show a closed diagonal
        return None
    with suppress(MazeError):
        if Job(Settings(), text.encode()).rules.moves == job.rules.moves:
            return f"{text}\n"
    return f"{text}\n{caption(maze.start, maze.goals, moves, in_rooms=bool(maze.exits))}\n"


def _lesson(job: Job, request: Fields, max_steps: int) -> Lesson:
    all_routes = bool(request["record"].get("all_routes"))
    return Lesson(job.maze, job.rules, all_routes=all_routes, max_steps=max_steps)


def _count(request: Fields, check: Check) -> Fields:
    job = _job(request)
    total = _within_budget(job.routes.count, check)
    if total is None:
        return {"text": "Too large to count here", "exact": None}
    if not total:  # through every cell, to find the reason could take a long search
        return {"text": "No route" if job.rules.every_cell else f"No route: {job.routes.why_none()}", "exact": "0"}
    digits = str(Decimal(total))  # `str` alone refuses a number of over 4,300 digits
    rounded = f"About {digits[0]}.{digits[1:3]} × 10^{len(digits) - 1} routes"
    return {"text": rounded if len(digits) > LONGEST_COUNT else counted(total, "route"), "exact": digits}


def _heat(request: Fields, check: Check) -> Fields:
    heat = _within_budget(_job(request).routes.heat, check)
    return {"shares": None if heat is None else heat.ravel().tolist()}


def _within_budget(question: Callable[..., Answer], check: Check) -> Answer | None:
    """The answer to a question about all routes, or None if that takes too much time or memory."""
    deadline = monotonic() + COUNT_SECONDS

    def progress(done: int, total: int) -> None:
        check()
        if done < total and monotonic() > deadline:
            raise TooLargeError("this takes too long")

    try:
        return question(memory=COUNT_MEMORY, progress=progress)
    except TooLargeError:
        return None


def _random(request: Fields, check: Check) -> Fields:
    """A maze of the same size. It has a route by the same moves, if those include right and down."""
    job, kind = _job(request), request.get("kind")
    if not isinstance(kind, str) or kind not in RANDOM_KINDS:
        raise MazeError(f"unknown kind of maze {quote(kind)}: choose from {', '.join(RANDOM_KINDS)}")
    moves = job.rules.name if job.rules.mask & RIGHT_DOWN == RIGHT_DOWN else "4"
    return _record(generate(*job.maze.shape, moves=moves, **RANDOM_KINDS[kind]))
