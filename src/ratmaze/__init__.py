"""A maze plus rules is a set of routes, and every feature is a question about that set.

>>> maze = Maze([[1, 1, 0], [0, 1, 1]])
>>> maze.routes("RD").first().directions
'RDR'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ratmaze.board import COMPILED
from ratmaze.errors import MazeError, TooLargeError
from ratmaze.frame import Frame
from ratmaze.maze import Maze
from ratmaze.reach import Reach
from ratmaze.route import Route
from ratmaze.routes import Routes

if TYPE_CHECKING:
    from ratmaze.check import Verdict
    from ratmaze.field import Field
    from ratmaze.formats import load, parse
    from ratmaze.generators import generate
    from ratmaze.judging import Judgement, judge
    from ratmaze.router import Router
    from ratmaze.textbook import Step
    from ratmaze.worksheet import save_worksheet

__version__ = "0.2.0"
__all__ = [
    "COMPILED",
    "Field",
    "Frame",
    "Judgement",
    "Maze",
    "MazeError",
    "Reach",
    "Route",
    "Router",
    "Routes",
    "Step",
    "TooLargeError",
    "Verdict",
    "generate",
    "judge",
    "load",
    "parse",
    "save_worksheet",
]

# Imported on first use, so that a program pays only for what it asks.
_HOMES = {
    "Field": "field",
    "Judgement": "judging",
    "Router": "router",
    "Step": "textbook",
    "Verdict": "check",
    "generate": "generators",
    "judge": "judging",
    "load": "formats",
    "parse": "formats",
    "save_worksheet": "worksheet",
}

if not TYPE_CHECKING:  # a type checker must still notice a misspelt name

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'ratmaze' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"ratmaze.{_HOMES[name]}"), name)
        return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
