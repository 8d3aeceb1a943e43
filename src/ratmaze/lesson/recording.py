"""What the page is given: the maze, and the steps of each method with the words for them, as values for JSON."""

import base64
import zlib
from array import array
from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratmaze.errors import TooLargeError
from ratmaze.lesson.narration import Line, event, left_cells, sentences
from ratmaze.lesson.replay import Tally
from ratmaze.phrases import MOVE_NAMES
from ratmaze.render.scene import Scene
from ratmaze.render.sides import sides_of
from ratmaze.rules import NAMES, STEPS, Rules
from ratmaze.textbook.course import Course
from ratmaze.textbook.ways import ways

MOST_CELLS = 2**22  # the page holds the whole grid, at a bit a cell
MOST_NUMBERED = 2500  # cells; in a larger maze no number could be read
STEPS_A_REPORT = 1000
_MOVES: dict[str | None, int] = {None: len(NAMES)} | {name: number for number, name in enumerate(NAMES)}


def maze_fields(scene: Scene, rules: Rules, course: Course) -> dict[str, Any]:
    """All that does not depend on the method."""
    if scene.grid.size > MOST_CELLS:
        raise TooLargeError(f"a page holds up to {MOST_CELLS:,} cells, not {scene.grid.size:,}: write a .gif instead")
    sides = sides_of(scene)
    return {
        "shape": scene.grid.shape,
        "grid": _packed(np.packbits(scene.grid)),
        "start": scene.start,
        "goals": _packed(np.packbits(scene.goal_mask())),
        "sides": sides and {"upright": _packed(sides.upright), "level": _packed(sides.level)},
        "moves": [
            {"letters": name, "name": MOVE_NAMES[name], "step": step} for name, step in zip(NAMES, STEPS, strict=True)
        ],
        "order": course.moves,
        "limit": course.max_moves,
        "ways": _ways(scene, rules, course),
    }


def _ways(scene: Scene, rules: Rules, course: Course) -> dict[str, Any]:
    """The number of routes from each cell, as text since it may be long; or why there are no such numbers."""
    if rules.heading is None:
        return {"refusal": "These moves can go round in circles, so the counts of routes do not add up."}
    if rules.max_moves is not None or rules.every_cell:
        return {"refusal": "The counts of routes add up only where a route may have any length."}
    if scene.grid.size > MOST_NUMBERED:
        return {"refusal": f"The counts of routes are shown in mazes of up to {MOST_NUMBERED:,} cells."}
    cells = [(row, col) for row, col in np.argwhere(scene.grid).tolist()]
    counts = ways(course, cells, set(scene.goals), rules.heading)
    return {"counts": [str(counts.get(cell, "")) for cell in np.ndindex(scene.grid.shape)]}


def method_fields(
    method: str, tally: Tally, code: list[Line], limited: bool, progress: Callable[[], object]
) -> dict[str, Any]:
    """Run a trace, calling `progress` now and then, and return all that the page shows of it."""
    texts = sentences(method, limited)
    events = {name: number for number, name in enumerate(texts)}
    table = array("i")
    while not tally.ended:
        progress()
        for step in islice(tally, STEPS_A_REPORT):
            table.extend((events[event(step)], _MOVES[step.move], *step.cell))
    # Stored by column, with each cell as its difference from the one before, the table compresses to very little.
    columns = np.frombuffer(table, np.intc).reshape(-1, 4).T.astype("<i4", order="C")
    columns[2:] = np.diff(columns[2:], prepend=0)
    lines = {name: number for number, line in enumerate(code) for name in line.events}
    return {
        "steps": _packed(columns),
        "events": [
            {"name": name, "kind": name.split()[0], "sentence": text, "line": lines.get(name)}
            for name, text in texts.items()
        ],
        "code": [line.text for line in code],
        "left": left_cells(method, limited),
        "cut": tally.cut,
        "verdict": tally.verdict(),
    }


def _packed(values: NDArray[Any]) -> str:
    return base64.b64encode(zlib.compress(values.tobytes())).decode()
