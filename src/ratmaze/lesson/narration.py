"""What to say about a search: a sentence for each step, and the pseudocode whose line it ran."""

from typing import NamedTuple

from ratmaze.phrases import MOVE_NAMES, counted
from ratmaze.rules import NAMES
from ratmaze.textbook import Step

IDEAS = {
    "naive": "Make a whole route, then look at the walls",
    "backtracking": "Turn back at the first wall",
    "memo": "Backtrack, and remember the dead ends",
    "bfs": "Spread out, nearest cells first",
}
KNOWN_ROUTE = "route"  # stands in for a method where the rat only follows a route, and searches for nothing
# What a cell is to each method once the rat has left it.
_LEFT_CELLS = {"naive": "abandoned", "backtracking": "abandoned", "memo": "known dead end", "bfs": "visited"}

# Sentences are looked up by *event*: a step's kind, followed by its reason, or by "start" if no move led to the cell.
_COMMON = {
    "enter start": "Start at {cell} and mark it.",
    "enter": "Go {move} to {cell} and mark it.",
    "blocked start": "The start, {cell}, is a wall.",
    "blocked outside": "Cannot go {move}: that is outside the maze.",
    "blocked wall": "Cannot go {move}: {cell} is a wall.",
    "blocked corner": "Cannot go {move} to {cell}: that cuts a wall's corner.",
    "blocked closed": "Cannot go {move}: the way to {cell} is closed.",
    "blocked visited": "Cannot go {move}: {cell} is already on the route.",
    "blocked limit": "Cannot go {move} to {cell}: no moves are left.",
    "back": "Nothing more to try from {cell}: unmark it and back up.",
    "found": "At the goal: a route of length {depth}.",
    "reject cells left": "At the goal, but with cells still to visit.",
}
_SENTENCES = {
    "naive": _COMMON
    | {
        "enter": "Go {move} to {cell}, without looking for walls.",
        "test start": "A candidate is complete. Test it: {cell} is open.",
        "test": "Test the candidate: {cell} is open.",
        "reject start": "The candidate fails: its start, {cell}, is a wall.",
        "reject wall": "The candidate fails: {cell} is a wall.",
        "reject corner": "The candidate fails: it cuts a corner to reach {cell}.",
        "reject closed": "The candidate fails: the way to {cell} is closed.",
        "reject cells left": "The candidate fails: it leaves cells out.",
        "found": "The candidate passes: a route of length {depth}.",
    },
    "backtracking": _COMMON,
    KNOWN_ROUTE: {"enter start": "Start at {cell}.", "enter": "Go {move} to {cell}."},
    "memo": _COMMON
    | {
        "blocked dead end": "No need to go {move}: {cell} is a known dead end.",
        "back": "{cell} is a dead end: remember that and back up.",
    },
    "bfs": _COMMON
    | {
        "queue start": "Put the start, {cell}, in the queue.",
        "queue": "Look {move}: {cell} is new, so it joins the queue.",
        "enter start": "Take {cell} from the front of the queue.",
        "enter": "Take {cell} from the front of the queue.",
        "blocked visited": "Look {move}: {cell} has been seen already.",
    },
}
# Under a limit on moves, a rat that comes to a dead end with more moves left may yet get through.
_LIMITED_MEMO = _SENTENCES["memo"] | {
    "enter": "Go {move} to {cell} and mark it, with {left} left.",
    "blocked dead end": "No need to go {move}: with {left} left, {cell} is a known dead end.",
    "back": "{cell} is a dead end with at most {left} left: remember that and back up.",
}


def sentences(method: str, limited: bool) -> dict[str, str]:
    """A method's sentence for each event, with blanks. `limited` says whether there is a limit on moves."""
    return _LIMITED_MEMO if limited and method == "memo" else _SENTENCES[method]


def left_cells(method: str, limited: bool) -> str:
    return "dead end with so few moves left" if limited and method == "memo" else _LEFT_CELLS[method]


def event(step: Step) -> str:
    if step.move is None and step.kind not in ("back", "found") and step.why != "cells left":
        return f"{step.kind} start"
    return f"{step.kind} {step.why}" if step.why else step.kind


def sentence(method: str, step: Step, limit: int | None = None) -> str:
    """`limit` is the most moves that a route may have.

    >>> sentence("memo", Step("blocked", (0, 1), 1, "R", "wall"))
    'Cannot go right: (0, 1) is a wall.'
    >>> sentence("memo", Step("back", (0, 1), 3), limit=5)
    '(0, 1) is a dead end with at most 2 moves left: remember that and back up.'
    """
    text = sentences(method, limit is not None)[event(step)]
    left = None if limit is None else counted(limit - step.depth, "move")
    return text.format(cell=step.cell, move=MOVE_NAMES.get(step.move or ""), depth=step.depth, left=left)


class Line(NamedTuple):
    text: str
    events: tuple[str, ...] = ()  # the line is lit during these


def pseudocode(method: str, moves: str, limited: bool, every_cell: bool, all_routes: bool) -> list[Line]:
    """The method as a textbook prints it, with just the lines that these rules need."""
    moves = moves if "," in moves or moves in NAMES else ", ".join(moves)
    leave, cell = ("skip it", "next") if method == "bfs" else ("return", "cell")
    walled = ("blocked wall", "blocked corner", "blocked closed", "blocked start")
    checks = [Line(f"if {cell} is outside: {leave}", ("blocked outside",))]
    if method != "naive":
        checks += [Line(f"if a wall is in the way: {leave}", walled)]
    checks += [Line(f"if {cell} is marked: {leave}", ("blocked visited",))]
    if limited:
        checks += [Line(f"if no moves are left: {leave}", ("blocked limit",))]
    dead_end = "a dead end with so few left" if limited else "a dead end"
    if method == "memo":
        checks += [Line(f"if cell is {dead_end}: return", ("blocked dead end",))]
    report = Line("report the route" + ("" if all_routes else " and stop"), ("found",))
    if method == "bfs":
        return [
            Line("mark start and queue it", ("queue start",)),
            Line("while the queue is not empty:"),
            Line("  take cell from its front", ("enter", "enter start")),
            Line("  if cell is the goal:"),
            *_indented(2, [report]),
            Line(f"  for move in {moves}:"),
            *_indented(2, [Line("next = cell + move"), *checks, Line("mark next and queue it", ("queue",))]),
        ]
    tests = [Line("if cells are left: reject it", ("reject cells left",))] if every_cell else []
    if method == "naive":
        tests[:0] = [
            Line("for each cell of the route:", ("test", "test start")),
            Line("  if it is a wall: reject it", ("reject wall", "reject corner", "reject closed", "reject start")),
        ]
    body = [
        *checks,
        Line("mark cell", ("enter", "enter start")),
        Line("if cell is the goal:"),
        *_indented(1, [*tests, report]),
        Line(f"else for move in {moves}:"),
        Line("  solve(cell + move)"),
        Line("unmark cell" + (f"; it is {dead_end}" if method == "memo" else ""), ("back",)),
    ]
    return [Line("solve(cell):"), *_indented(1, body)]


def _indented(levels: int, lines: list[Line]) -> list[Line]:
    return [Line("  " * levels + line.text, line.events) for line in lines]
