"""Writes many routes to an open file, in each format, as they are found."""

from collections.abc import Callable, Iterator
from io import IOBase, RawIOBase
from typing import IO, Any, Literal, TypeAlias, get_args

from ratmaze.bunches import bunches
from ratmaze.errors import MazeError, check_progress, quote
from ratmaze.puzzle import Puzzle
from ratmaze.route import Route, RouteStream
from ratmaze.search.bulk import Chunk, chunks

Format: TypeAlias = Literal["matrix", "cells", "directions", "drawing", "json"]
FORMATS: tuple[Format, ...] = get_args(Format)
Tell: TypeAlias = Callable[[int, None], object] | None  # is given the number of routes written so far
_CHUNK_BYTES = 1 << 18


def check_options(form: Any, progress: Any) -> None:
    check_progress(progress)
    if form not in FORMATS:
        raise MazeError(f"format must be {', '.join(map(repr, FORMATS[:-1]))} or {FORMATS[-1]!r}, not {quote(form)}")


def write_all(file: IO[Any], puzzle: Puzzle, form: str, limit: int, progress: Tell = None) -> int:
    """The first `limit` routes, in order. Returns how many there were."""
    return _write(file, puzzle, form, chunks(puzzle, _is_named(puzzle, form), limit), progress)


def write_words(file: IO[Any], puzzle: Puzzle, form: str, words: Iterator[str], progress: Tell = None) -> int:
    return _write(file, puzzle, form, bunches(words), progress)


def _is_named(puzzle: Puzzle, form: str) -> bool:
    return form == "directions" and puzzle.rules.diagonals


def text_of(route: Route, form: str) -> str:
    """One route, with no final newline."""
    if form == "directions":
        return route.directions
    if form == "drawing":
        from ratmaze.render.display import route_drawing
        from ratmaze.render.scene import Scene

        return route_drawing(Scene.of(route.maze, route))
    from ratmaze.route_text import route_json, route_text

    return route_json(route) if form == "json" else route_text(route, form)


def _write(file: IO[Any], puzzle: Puzzle, form: str, routes: Iterator[Chunk | list[str]], progress: Tell) -> int:
    put = _putter(file)
    # Lines of moves: the directions themselves, or words from which the other formats are made.
    texts: Iterator[Chunk] = (_as_chunk(puzzle, form, some) if isinstance(some, list) else some for some in routes)
    if form == "drawing" or (form == "json" and puzzle.maze is not None and puzzle.maze.frame is not None):
        texts = _one_by_one(puzzle, form, texts)
    elif form != "directions":
        texts = _in_bulk(puzzle, form, texts)
    total = 0
    for text, count in texts:
        if form in ("matrix", "drawing"):  # an empty line goes between two, and none after the last
            text = text[:-1]
            put(b"\n" if total else b"")
        put(text)
        if hasattr(file, "flush"):  # so that a slow route shows at once
            file.flush()
        total += count
        if progress:
            progress(total, None)
    return total


def _as_chunk(puzzle: Puzzle, form: str, words: list[str]) -> Chunk:
    if _is_named(puzzle, form):
        words = [route.directions for route in RouteStream(puzzle, iter(words))]
    return "\n".join([*words, ""]).encode(), len(words)


def _in_bulk(puzzle: Puzzle, form: str, word_chunks: Iterator[Chunk]) -> Iterator[Chunk]:
    from ratmaze.route_text import Speller

    speller = None
    for chunk, _ in word_chunks:
        speller = speller or Speller(puzzle, form)
        words, first = bytes(chunk), 0
        while first < len(words):
            text, count, first = speller.lines(words, first, _CHUNK_BYTES)
            yield text, count


def _one_by_one(puzzle: Puzzle, form: str, word_chunks: Iterator[Chunk]) -> Iterator[Chunk]:
    end = "\n\n" if form == "drawing" else "\n"
    for chunk, _ in word_chunks:
        for texts in bunches(text_of(Route(puzzle, word), form) + end for word in str(chunk, "ascii").splitlines()):
            yield "".join(texts).encode(), len(texts)


def _putter(file: IO[Any]) -> Callable[[bytes | memoryview], object]:
    """The way to write a chunk to this kind of file."""

    def in_parts(text: bytes | memoryview) -> None:
        while text:
            text = memoryview(text)[file.write(text) :]

    try:
        file.write(b"")
    except TypeError:  # it is open for text
        return lambda text: file.write(str(text, "utf-8"))
    if isinstance(file, RawIOBase):  # which may take only a part
        return in_parts
    # A real file is done with a chunk when it returns. Another object may keep it, and the next would overwrite it.
    return file.write if isinstance(file, IOBase) else lambda text: file.write(bytes(text))
