"""A recursion tree as a slide, beside its maze.

Each call stands above its first child, and its other children take new columns to the right. So nothing is ever to
the right of a call that is still on the stack, and its moves left to try are written there.
"""

from bisect import bisect_left
from itertools import islice
from typing import NamedTuple

import numpy as np

from ratmaze.lesson.axes import draw_axes
from ratmaze.lesson.replay import Tally
from ratmaze.lesson.tree import Call, Tree
from ratmaze.phrases import counted
from ratmaze.render import colours
from ratmaze.render.canvas import Canvas, Point
from ratmaze.render.colours import FAINT_INK, INK, PAPER, Colour
from ratmaze.render.figures import AnyCanvas, badged, centres, draw_ends, draw_ground, paint_goals, turns
from ratmaze.render.scene import Scene
from ratmaze.render.sides import sides_of
from ratmaze.render.thin_walls import draw_sides
from ratmaze.textbook.course import Course

WIDTH, HEIGHT, MARGIN = 1600, 900, 40  # pixels
TOP, BOTTOM = 130, 850  # of the maze and the tree
MAZE_SIDE, LEAST_CELL = 330, 8  # a maze whose cells would be smaller is left out
TREE_LEFT = 440
LEAST_FONT, LARGEST_FONT = 13, 26
LEVEL = 2.5  # the height of a level of the tree, in font sizes
LETTER = 0.6  # the width of a letter, likewise
MOST_STEPS = 10_000  # a tree of more could fit only by folding nearly all of them away
SHORTEST_FOLD = 3  # calls

# How each kind of call looks: its fill, its border and its words in the key.
_LOOKS: dict[str, tuple[Colour, Colour, str]] = {
    "stack": (colours.ROUTE_FLOOR, colours.ROUTE, "on the way to the rat"),
    "found": (colours.START, colours.START, "a route ends here"),
    "plain": (colours.FLOOR, colours.PALE_WALL, "the first time at its cell"),
    "repeated": (colours.AGAIN, colours.AGAIN, "repeated: the cell was entered before"),
    "saved": (PAPER, colours.ONE_WAY, "saved: a known dead end, not entered"),
}


class Box(NamedTuple):
    """A call's place in the tree. With `folded`, it stands for that many calls in a row, none of which branches."""

    call: Call
    column: int
    level: int
    parent: "Box | None"
    folded: int


def slide(kind: type[AnyCanvas], scene: Scene, course: Course, tally: Tally, heading: str, facts: str) -> AnyCanvas:
    """The tree of all the tally's steps, or of as many as fit, with a note that says so."""
    steps = list(islice(tally, MOST_STEPS))
    for _ in tally:  # the note tells how long the whole search is
        pass

    def is_too_large(count: int) -> bool:
        return _Layout.of(Tree(steps[:count], course.moves, course.goals)).font < LEAST_FONT

    shown = len(steps)
    if is_too_large(shown):
        shown = bisect_left(range(shown), True, key=is_too_large) - 1
    tree = Tree(steps[:shown], course.moves, course.goals)
    layout = _Layout.of(tree)
    canvas = kind.blank(WIDTH, HEIGHT)
    canvas.text((MARGIN, 50), heading, 34, INK, "start", bold=True)
    canvas.text((MARGIN, 90), f"{facts}. {tally.verdict()}", 19, FAINT_INK, "start")
    layout.draw(canvas)
    _draw_key(canvas, _draw_maze(canvas, scene, tree), layout)
    if shown < tally.taken:
        note = f"The tree is cut to fit: it shows the first {shown:,} of {counted(tally.taken, 'step')}."
        canvas.text((TREE_LEFT, HEIGHT - 28), note, 20, colours.GOAL, "start")
    return canvas


class _Layout:
    """Where each call goes, and the largest font at which all fit."""

    def __init__(self, tree: Tree, fold: bool) -> None:
        self.tree = tree
        self.stack = set(tree.stack())
        self.boxes = _boxes(tree, fold)
        self.box_width = LETTER * max((len(_label(box)) for box in self.boxes), default=0) + 0.7  # in font sizes
        self.pitch = self.box_width + 0.6
        widths = (box.column * self.pitch + self.pitch + LETTER * len(self._untried(box)) for box in self.boxes)
        height = LEVEL * max((box.level + 1 for box in self.boxes), default=1)
        self.font = min(LARGEST_FONT, (WIDTH - MARGIN - TREE_LEFT) / max(widths, default=1), (BOTTOM - TOP) / height)

    @classmethod
    def of(cls, tree: Tree) -> "_Layout":
        """With a box for every call, if that fits."""
        whole = cls(tree, fold=False)
        return whole if whole.font >= LEAST_FONT else cls(tree, fold=True)

    def look(self, call: Call) -> str:
        looks = {"found": call.found, "saved": call.saved, "repeated": call.repeated, "stack": call in self.stack}
        return next((name for name, applies in looks.items() if applies), "plain")

    def draw(self, canvas: Canvas) -> None:
        for box in sorted(self.boxes[1:], key=lambda box: box.call in self.stack):  # the stack's lines go on top
            self._draw_edge(canvas, box)
        for box in self.boxes:
            x, y = self._centre(box)
            look = self.look(box.call)
            _draw_box(canvas, (x, y), self.box_width * self.font, 1.4 * self.font, look)
            canvas.text((x, y), _label(box), self.font, PAPER if look == "found" else INK)
            if untried := self._untried(box):
                canvas.text((x + self.pitch * self.font / 2, y), untried, self.font * 0.9, colours.DEEP_ROUTE, "start")

    def _draw_edge(self, canvas: Canvas, box: Box) -> None:
        assert box.parent and box.call.move
        (x0, y0), (x1, y1) = self._centre(box.parent), self._centre(box)
        bend = y0 + self.font * 0.95
        width, colour = (3, colours.ROUTE) if box.call in self.stack else (2, colours.PALE_WALL)
        canvas.line(np.array([(x0, y0), (x0, bend), (x1, bend), (x1, y1)]), width, colour)
        canvas.text((x1 + 5, y1 - self.font * 1.1), box.call.move, self.font * 0.72, FAINT_INK, "start")

    def _centre(self, box: Box) -> Point:
        return TREE_LEFT + (box.column + 0.5) * self.pitch * self.font, TOP + (box.level + 0.3) * LEVEL * self.font

    def _untried(self, box: Box) -> str:
        is_waiting = self.tree.is_recursive and box.call in self.stack and not box.folded
        return f"to try: {' '.join(box.call.untried)}" if is_waiting and box.call.untried else ""


def _boxes(tree: Tree, fold: bool) -> list[Box]:
    """The boxes, each parent before its children."""
    boxes: list[Box] = []
    waiting: list[tuple[Call, Box | None]] = [(call, None) for call in tree.calls[:1]]
    column = 0
    while waiting:
        call, parent = waiting.pop()
        run = _corridor(call) if fold and parent else []
        box = Box(call, column, parent.level + 1 if parent else 0, parent, len(run))
        boxes.append(box)
        children = (run[-1] if run else call).children
        waiting += [(child, box) for child in reversed(children)]
        column += not children
    return boxes


def _corridor(call: Call) -> list[Call]:
    """The calls from this one down that have one child each and are marked alike; none if too few to fold."""
    run: list[Call] = []
    while len(call.children) == 1 and (not run or call.repeated == run[0].repeated):
        run.append(call)
        call = call.children[0]
    return run if len(run) >= SHORTEST_FOLD else []


def _label(box: Box) -> str:
    return f"+{box.folded}" if box.folded else "{},{}".format(*box.call.cell)


def _draw_box(canvas: Canvas, at: Point, width: float, height: float, look: str) -> None:
    fill, border, _ = _LOOKS[look]
    canvas.box(at, width, height, border, height / 4)
    canvas.box(at, width - 3, height - 3, fill, height / 4 - 1.5)


def _draw_maze(canvas: Canvas, scene: Scene, tree: Tree) -> int:
    """The maze with the rat's route and the repeated cells. Returns the height at which it ends."""
    size = min(64, MAZE_SIDE // max(scene.grid.shape))
    if size < LEAST_CELL:
        return TOP - 30
    corner = (MARGIN + 26, TOP + 20)
    shades = scene.grid.astype(np.uint8)
    for call in tree.calls:
        if call.repeated and scene.grid[call.cell]:
            shades[call.cell] = 2
    paint_goals(scene, shades, 3)
    draw_ground(canvas, corner, size, shades, [colours.WALL, colours.FLOOR, colours.AGAIN, colours.GOAL])
    if route := [call.cell for call in tree.stack()]:
        canvas.line(centres(turns(np.array(route)), size) + corner, size * 0.24, colours.ROUTE)
    if sides := sides_of(scene):
        draw_sides(canvas, corner, size, sides, colours.WALL)
    draw_ends(canvas, scene, centres(badged(scene), size) + corner, size)
    draw_axes(canvas, corner, size, (0, 0), scene.grid.shape, 7)
    return corner[1] + size * len(shades)


def _draw_key(canvas: Canvas, top: int, layout: _Layout) -> None:
    calls = layout.tree.calls
    saved, repeated = sum(call.saved for call in calls), sum(call.repeated for call in calls)
    totals = f"{counted(len(calls) - saved, 'call')}, {repeated:,} repeated" + f", {saved:,} saved" * bool(saved)
    if not layout.tree.is_recursive:
        totals = f"{counted(len(calls), 'cell')} queued"
    canvas.text((MARGIN, top + 44), totals, 22, INK, "start", bold=True)
    used = {layout.look(call) for call in calls}
    y = top + 84
    for look in filter(used.__contains__, _LOOKS):
        _draw_box(canvas, (MARGIN + 17, y), 34, 22, look)
        canvas.text((MARGIN + 44, y), _LOOKS[look][2], 17, FAINT_INK, "start")
        y += 32
    if any(box.folded for box in layout.boxes):
        canvas.text((MARGIN, y), "+5 stands for 5 calls with no branch", 17, FAINT_INK, "start")
