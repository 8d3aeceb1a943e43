"""Mazes to print: a worksheet as a PDF, and its answer key, numbered alike.

`exercise` says what is shown for a maze, `layout` where it goes on a page, `ink` how it is drawn, `fonts` what a title
is set in, and `pages` puts them together.
"""

import os
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from ratmaze.errors import MazeError, file_name, printable, quote
from ratmaze.maze import Maze
from ratmaze.route import Route
from ratmaze.routes import Routes
from ratmaze.rules import Moves
from ratmaze.saving import WORKSHEET, extension
from ratmaze.saving.drafts import writing
from ratmaze.worksheet.exercise import Exercise, gathered
from ratmaze.worksheet.pages import Style, pdf

__all__ = ["Exercise", "Style", "pdf", "save_worksheet"]

Item: TypeAlias = Maze | Routes | Route


def save_worksheet(
    path: str | os.PathLike[str],
    mazes: Item | Iterable[Item],
    *,
    key: bool = False,
    moves: Moves = 4,
    title: str | None = None,
    per_page: int | None = None,
    paper: str = "A4",
    font: str | os.PathLike[str] | None = None,
) -> None:
    """Write one maze or several as a PDF to print, or with `key` their answers, with the same numbers and places.

    A `Maze` is to be solved by `moves`, and a `Routes` by its own rules: the key has a shortest route of each. For a
    `Route`, it has that route. `per_page` is by default as many as leave room for a pencil, up to 6. `paper` is "A4" or
    "Letter". `font` is a TrueType file for the `title`, in place of the usual ones. A title that cannot be set
    correctly raises `MazeError`, as does a bad maze. The file appears whole or not at all. It takes O(cells).

    >>> import pathlib, tempfile
    >>> from ratmaze import generate
    >>> mazes = [generate(11, 11, seed=seed) for seed in range(4)]
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "key.pdf")
    ...     save_worksheet(path, mazes, key=True, title="Week 3")
    ...     path.read_bytes()[:4]
    b'%PDF'
    """
    name = file_name(path)
    if extension(name) != WORKSHEET:
        raise MazeError(f"cannot write {printable(name)}: a worksheet is a {WORKSHEET} file")
    style = Style(title, per_page, paper, font)
    if isinstance(mazes, Maze | Routes | Route | str) or not isinstance(mazes, Iterable):
        mazes = [mazes]
    exercises = gathered(_exercises(mazes, moves, key))
    with writing(name) as stream:
        stream.write(pdf(exercises, style, key))


def _exercises(items: Iterable[Item], moves: Moves, key: bool) -> Iterator[Exercise]:
    for number, item in enumerate(items, 1):
        try:
            routes = _routes(item, moves)
            exercise = Exercise.of(routes)
            yield exercise.answered(item if isinstance(item, Route) else routes.shortest()) if key else exercise
        except MazeError as error:
            raise error.about(f"maze {number}") from None


def _routes(item: Item, moves: Moves) -> Routes:
    if isinstance(item, Route):
        rules, goals = item._asked()
        return item.maze.routes(start=item.cells[0], goal=goals, **rules.arguments)
    if not isinstance(item, Maze | Routes):
        raise MazeError(f"a Maze, its Routes or a Route is needed, not {quote(item)}")
    return item.routes(moves) if isinstance(item, Maze) else item
