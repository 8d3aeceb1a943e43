"""The pages of a worksheet or its key: a heading, the mazes in their slots, and a page number."""

import math
import os
import unicodedata
from collections.abc import Callable, Sequence
from io import BytesIO

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from ratmaze.errors import MazeError, file_name, quote, whole_number
from ratmaze.worksheet.exercise import Exercise
from ratmaze.worksheet.fonts import BOLD, PLAIN, font_for
from ratmaze.worksheet.ink import draw_maze
from ratmaze.worksheet.layout import LARGEST_CELL, Layout, laid_out

PAPERS = {"a4": A4, "letter": LETTER}
MOST_PER_PAGE = 48
MARGIN = 15 * mm  # more than any printer needs
# In points. The title's share is the same whatever it is, so a key may have another title and keep the sheet's layout.
_TITLE, _NAME_LINE, _FOOT = 26, 36, 10


class Style:
    """How the pages look, validated once. The arguments are those of `save_worksheet`."""

    def __init__(
        self,
        title: str | None = None,
        per_page: int | None = None,
        paper: str = "A4",
        font: str | os.PathLike[str] | None = None,
    ) -> None:
        if not isinstance(paper, str) or paper.lower() not in PAPERS:
            raise MazeError(f"paper must be A4 or Letter, not {quote(paper)}")
        if not isinstance(title, str | None):
            raise MazeError(f"a title must be text, not {quote(title)}")
        self.per_page = None if per_page is None else whole_number("per_page", per_page, 1)
        if (self.per_page or 0) > MOST_PER_PAGE:
            raise MazeError(f"a page holds up to {MOST_PER_PAGE} mazes, not {quote(per_page)}")
        self.page_size = PAPERS[paper.lower()]
        self.width = self.page_size[0] - 2 * MARGIN
        self.title = " ".join(unicodedata.normalize("NFC", title or "").split())  # an e and an accent become one é
        self.font_path = None if font is None else file_name(font)
        self.title_size, self.title_lines = _fitted(self.title, self.font, self.width)
        self.top = self.page_size[1] - MARGIN - _TITLE - _NAME_LINE  # of the first maze's slot, from the page's foot

    @property
    def font(self) -> str:
        """The title's. It is looked up anew, since a worker process has not registered it."""
        return font_for(self.title, self.font_path)

    def layout(self, exercises: Sequence[Exercise]) -> Layout:
        return laid_out(exercises, self.width, self.top - MARGIN - _FOOT, self.per_page)


def _fitted(title: str, font: str, width: float) -> tuple[int, list[str]]:
    """The largest size at which a title fits, in one line or two, and those lines."""
    for size in range(18, 8, -1) if len(title) < 1000 else ():
        lines = simpleSplit(title, font, size, width)
        if 1.15 * size * len(lines) <= _TITLE and all(stringWidth(line, font, size) <= width for line in lines):
            return size, lines
    raise MazeError(f"a title of {len(title):,} characters does not fit the top of the page: shorten it")


def pdf(
    exercises: Sequence[Exercise],
    style: Style,
    is_key: bool,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> bytes:
    """The whole file. The same exercises give the same bytes."""
    if not any(exercise.scene for exercise in exercises):
        raise MazeError("there is no maze to put on a worksheet")
    layout, font, file = style.layout(exercises), style.font, BytesIO()
    canvas = Canvas(file, style.page_size, pageCompression=1, invariant=1)
    canvas.setTitle(" – ".join(filter(None, [style.title, "Answer key" * is_key])) or "Mazes")
    canvas.setCreator("ratmaze")
    canvas.setAuthor("")
    canvas.setSubject("")
    pages = math.ceil(len(exercises) / layout.per_page)
    for page in range(pages):
        _draw_heading(canvas, style, font, is_key)
        for index in range(len(exercises))[page * layout.per_page : (page + 1) * layout.per_page]:
            left, down = layout.corner(index)
            number = str(index + 1) if len(exercises) > 1 else ""
            _draw_exercise(canvas, MARGIN + left, style.top - down, layout, number, exercises[index])
            progress(index + 1, len(exercises))
        if pages > 1:
            canvas.setFont(PLAIN, 8)
            canvas.drawCentredString(style.page_size[0] / 2, MARGIN - 6, f"Page {page + 1} of {pages}")
        canvas.showPage()
    _save_in_binary(canvas)
    return file.getvalue()


def _save_in_binary(canvas: Canvas) -> None:
    """ReportLab's default is ASCII85, which takes a third of the time and adds a quarter to the file."""
    usual, rl_config.useA85 = rl_config.useA85, 0
    try:
        canvas.save()
    finally:
        rl_config.useA85 = usual


def _draw_heading(canvas: Canvas, style: Style, font: str, is_key: bool) -> None:
    canvas.setFont(font, style.title_size)
    for line, text in enumerate(style.title_lines):
        canvas.drawString(MARGIN, style.page_size[1] - MARGIN - style.title_size * (1 + 1.15 * line), text)
    baseline = style.top + _NAME_LINE / 2
    canvas.setFont(BOLD if is_key else PLAIN, 11)
    canvas.drawString(MARGIN, baseline, "Answer key" if is_key else "Name")
    if not is_key:
        canvas.setLineWidth(0.5)
        canvas.line(MARGIN + 35, baseline - 1, MARGIN + style.width / 2, baseline - 1)


def _draw_exercise(canvas: Canvas, left: float, top: float, layout: Layout, number: str, exercise: Exercise) -> None:
    """The maze in the middle of its slot's width. Text begins over its left edge, unless it needs more room."""
    scene, font_size = exercise.scene, layout.font_size
    rows, cols = scene.grid.shape if scene else (1, 1)
    size = min(layout.cell_size((rows, cols)), LARGEST_CELL) if scene else min(layout.width, layout.cell_size((1, 1)))
    maze_left, maze_top = left + (layout.width - cols * size) / 2, top - layout.above

    def left_of(width: float) -> float:
        return min(maze_left, left + layout.width - width)

    lines = layout.tasks[exercise.task] if scene else ["Left out"]
    x = left_of(layout.indent + max((stringWidth(line, PLAIN, font_size) for line in lines), default=0))
    baseline = maze_top + (max(len(lines), 1) - 0.5) * layout.leading
    canvas.setFont(BOLD, font_size * 1.2)
    canvas.drawString(x, baseline, number)
    canvas.setFont(PLAIN, font_size)
    for index, line in enumerate(lines):
        canvas.drawString(x + layout.indent, baseline - index * layout.leading, line)
    if scene:
        draw_maze(canvas, maze_left, maze_top, size, scene)
    if answer := _answer(exercise, layout):
        canvas.drawString(
            left_of(stringWidth(answer, PLAIN, font_size)), maze_top - rows * size - layout.leading, answer
        )


def _answer(exercise: Exercise, layout: Layout) -> str:
    """With the route spelt out, where that fits on the line."""
    spelt = f"{exercise.answer}: {exercise.directions}"
    fits = 0 < len(exercise.directions) < 200 and stringWidth(spelt, PLAIN, layout.font_size) <= layout.width
    return spelt if fits else exercise.answer
