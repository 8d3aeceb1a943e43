"""From the bytes of a file to a maze and its kind. The content decides, never the file's name."""

import io
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from ratmaze.decoding import decode
from ratmaze.errors import MazeError, TooLargeError, file_name, printable, quote
from ratmaze.formats import record
from ratmaze.formats.reading import interpret
from ratmaze.formats.source import End, Options, Picture, Source, check_end, check_goal
from ratmaze.formats.text import lines_of, read_lines
from ratmaze.limits import MAX_ARRAY_BYTES, MAX_FILE_BYTES
from ratmaze.maze import Maze

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["Folder", "NumberFile", "Picture", "Source", "from_record", "load", "parse", "read", "read_bytes"]

_RECORD = re.compile(r'[\s\[]*+\{\s*+["“][^"”\n]*+["”]\s*+:')
_JSON = re.compile(_RECORD.pattern + r'|\s*+\[[\s\[]*+"')  # or a list of strings: one of numbers is read as any literal
_MOVING_AI = re.compile(r"\s*type[ \t]+\w+\s+(?:height|width)\s", re.IGNORECASE)
# A key of a ROS map. One whose keys are in quotes is JSON, and taken for a record.
_ROS_KEY = re.compile(r"(?:^|[{,])[ \t]*+(image|resolution|origin|negate|occupied_thresh|free_thresh)[ \t]*+:", re.M)
_LONGEST_ROS_MAP = 2**14  # characters, in which the YAML of any has room a hundred times over
Reader = Callable[..., Source]  # reads one file under some `Options`, and for a picture its `cell_size`
_NPY = b"\x93NUMPY"
_NO_OPTIONS = Options()  # made once: small records come by the hundred thousand
_CHUNK = 2**16  # bytes read at a time from a pipe
# Each group has the name of Pillow's class for that kind of picture.
_PICTURE = re.compile(
    rb"(?P<Png>\x89PNG)|(?P<Jpeg>\xff\xd8\xff)|(?P<Gif>GIF8[79]a)|(?P<Bmp>BM....\0\0\0\0)"
    rb"|(?P<Ppm>P[1-6](?:\s|#[^\r\n]*+)++[0-9])|(?P<WebP>RIFF....WEBP)",
    re.DOTALL,
)


def load(
    path: str | os.PathLike[str],
    *,
    wall: Any = None,
    start: End = None,
    goal: Any = None,
    cell_size: float | None = None,
    classic: bool = False,
    rooms: bool | None = None,
) -> Maze:
    """The maze in a file: a matrix, a drawing, a literal, a record, a picture, a .npy array, a Moving AI or ROS map.

    `wall` names the symbols or numbers that are walls; for a picture it is "dark" or "light". `start` and `goal` are
    each (row, col) or the symbol that marks it; `goal` may also be a list of those, or a boolean mask. `cell_size` is
    a picture's pixels per cell. `classic` makes the ends the top-left and bottom-right corners, whatever the file
    marks or states.

    A drawing or picture with thin walls has a cell for each room, and its walls are the maze's `exits`. With
    `rooms=False` each wall and post is a cell too, so r by c rooms make 2r+1 by 2c+1 blocks. `rooms=True` reads such
    blocks as rooms. What the reader decided for itself is in the maze's `notes`. The time grows with the file's size.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     Maze([[1, 1], [0, 1]]).save(path := pathlib.Path(folder, "corner.png"))
    ...     load(path)
    <Maze 2x2 from (0, 0) to (1, 1)>
    """
    arguments = {"wall": wall, "start": start, "goal": goal, "classic": classic, "rooms": rooms}
    folder = Folder(os.path.dirname(file_name(path)))
    return _maze_of(read(_bytes_of(path), cell_size=cell_size, folder=folder, **arguments))


def parse(
    text: str,
    *,
    wall: Any = None,
    start: End = None,
    goal: Any = None,
    classic: bool = False,
    rooms: bool | None = None,
) -> Maze:
    """The maze in a text, of any kind that `load` reads.

    >>> parse("S.#\\n#.G")
    <Maze 2x3 from (0, 0) to (1, 2)>
    >>> parse("1 1 1\\n0 1\\n0 1 1")
    Traceback (most recent call last):
    ratmaze.errors.MazeError: line 2 has 2 cells, but line 1 has 3
    """
    if not isinstance(text, str):
        raise MazeError(f"parse takes text, not {quote(text)}: load reads a file, and Maze takes lists and arrays")
    return _maze_of(_read_or_ask(_text_reader(text), wall=wall, start=start, goal=goal, classic=classic, rooms=rooms))


def read(
    data: bytes,
    *,
    wall: Any = None,
    start: End = None,
    goal: Any = None,
    cell_size: float | None = None,
    classic: bool = False,
    rooms: bool | None = None,
    has_moves: bool = False,
    folder: "Folder | None" = None,
) -> Source:
    """The maze in a file's bytes, with its kind.

    `has_moves` says that the file's own moves will not be used. `folder` is the file's, and by default the current one.
    """
    arguments = {"wall": wall, "start": start, "goal": goal, "classic": classic, "rooms": rooms, "has_moves": has_moves}
    if kind := _PICTURE.match(data):
        from ratmaze.formats.picture import read_picture

        return _read_or_ask(partial(read_picture, data, str(kind.lastgroup)), cell_size=cell_size, **arguments)
    if cell_size is not None:
        raise MazeError("a cell size is for pictures, and this is not one")
    if data.startswith(_NPY):
        from ratmaze.formats.npy import array_table, read_array

        table = array_table(read_array(data))
        return _read_or_ask(lambda options: interpret(table, options, []), **arguments)
    reader = _text_reader(decode(data), folder or Folder())
    del data  # a large file need not stay in memory beside its lines and its grid
    return _read_or_ask(reader, **arguments)


def read_bytes(stream: BinaryIO, head: bytes = b"") -> bytes:
    """All of a maze file, or TooLargeError past the limit. `head` is what has been taken from the stream already."""
    try:
        size = os.fstat(stream.fileno()).st_size  # a file on a disk is read in one piece, or refused unread
    except OSError:
        size = 0
    first = head + stream.read(size if 0 < size <= MAX_FILE_BYTES else _CHUNK)
    most = MAX_ARRAY_BYTES if first.startswith(_NPY) else MAX_FILE_BYTES
    data = io.BytesIO(first)
    data.seek(0, io.SEEK_END)
    while max(size, data.tell()) <= most:
        if not (chunk := stream.read(_CHUNK)):
            return data.getvalue()
        data.write(chunk)
    raise TooLargeError(f"the file is past the limit of {most / 2**30:g} GiB")


def from_record(
    fields: dict[str, Any],
    /,
    *,
    wall: Any = None,
    start: End = None,
    goal: Any = None,
    classic: bool = False,
    rooms: bool | None = None,
    has_moves: bool = False,
) -> Source:
    """The maze in a JSON object that has been parsed already."""
    reader = partial(record.read_record, fields)
    return _read_or_ask(reader, wall=wall, start=start, goal=goal, classic=classic, rooms=rooms, has_moves=has_moves)


class Folder:
    """Where a maze's file is, and so where the picture that a ROS map names is looked for."""

    def __init__(self, path: str = "") -> None:
        self.path = path
        self.opened: list[str] = []  # these are input too, which no output should replace

    def picture(self, name: str) -> "Image":
        from ratmaze.formats.picture.opening import open_picture

        path = os.path.join(self.path, name)
        self.opened.append(path)
        try:
            data = _bytes_of(path)
            if not (kind := _PICTURE.match(data)):
                raise MazeError(f"{printable(path)} is no PGM, PNG, BMP, JPEG, GIF or WebP")
            return open_picture(data, str(kind.lastgroup))
        except MazeError as error:
            raise error.about("the ROS map's image") from None


class NumberFile:
    """A file with a table of numbers, such as costs, as text or .npy. A cell that holds no number is NaN."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.data = _bytes_of(path)
        self.name = printable(os.fsdecode(path))
        self.tables: dict[tuple[int, int], NDArray[np.float64]] = {}

    def table(self, shape: tuple[int, int]) -> NDArray[np.float64]:
        """Where the text could be several tables, this is the one of that `shape`."""
        from ratmaze.formats.npy import read_array
        from ratmaze.formats.text.number_table import numbers_of

        try:
            if shape not in self.tables and self.data.startswith(_NPY):
                self.tables[shape] = read_array(self.data).astype(float)
            elif shape not in self.tables:
                self.tables[shape] = numbers_of(lines_of(decode(self.data)), shape)
        except ValueError as error:  # the message must not be taken for one about the maze
            fault = error if isinstance(error, MazeError) else MazeError(str(error))
            raise fault.about(self.name) from None
        return self.tables[shape]


def _read_or_ask(reader: Reader, **arguments: Any) -> Source:
    """The maze under the user's arguments. If the reader has a doubt, the error offers the readings that work."""
    try:
        return _read_with(reader, **arguments)
    except MazeError as error:
        if not error.remedies:
            raise
        from ratmaze.formats.asking import completed

        raise completed(error, lambda remedy: _read_with(reader, **{**arguments, **remedy})) from None


def _read_with(
    reader: Reader, wall: Any, start: Any, goal: Any, classic: bool, rooms: Any, has_moves: bool = False, **more: Any
) -> Source:
    options = _options(wall, start, goal, classic, rooms)
    source = reader(options._replace(has_moves=True) if has_moves else options, **more)
    return _as_classic(source, goal) if classic else source


def _options(wall: Any, start: Any, goal: Any, classic: bool, rooms: bool | None) -> Options:
    """With `classic`, both ends count as given, so that no reader looks for them. `_as_classic` places the goal."""
    if classic:
        start, goal = ((0, 0) if end is None else end for end in (start, goal))
    elif wall is start is goal is rooms is None:
        return _NO_OPTIONS
    return Options(wall, check_end("start", start), check_goal(goal), classic, rooms if rooms is None else bool(rooms))


def _maze_of(source: Source) -> Maze:
    """Of the rules that a record states, only the costs belong to a `Maze`."""
    costs = source.rule_fields and source.rule_fields.get("costs")
    return Maze(source.maze, costs=costs) if costs else source.maze


def _as_classic(source: Source, goal: Any) -> Source:
    """With right and down as its moves, and the last corner as its goal unless the user gave one."""
    maze = source.maze
    if goal is None:
        maze = Maze(maze, goal=(maze.shape[0] - 1, maze.shape[1] - 1))
    return replace(source, maze=maze, kind="classic", moves="RD")


def _text_reader(text: str, folder: Folder | None = None) -> Reader:
    """JSON is parsed before anything touches it. Only if that fails are curled quotes and final commas put right.

    A text with no `folder` came from no file, and may open none.
    """
    text = text.removeprefix("\ufeff")
    if _JSON.match(packed := record.with_packed_rows(text)):
        with suppress(record.NotJsonError):
            return partial(record.read_json, record.parsed(packed))
    if _is_ros_map(text):
        if folder is None:
            raise MazeError("a ROS map's picture is a file beside it, so parse cannot read one: load takes its path")
        from ratmaze.formats.ros import read_ros_map

        return partial(read_ros_map, text, folder.picture)
    lines = lines_of(text)
    top = next((at for at, line in enumerate(lines) if line.strip() and not line.startswith(("//", "# "))), 0)
    if _RECORD.match("\n".join(line[:200] for line in lines[top : top + 9])):
        mended = re.sub(r",(?=\s*+[]}])", "", "\n" * top + "\n".join(lines[top:]))
        return partial(record.read_json, record.parsed(mended))
    if _MOVING_AI.match(text):
        from ratmaze.formats.movingai import read_map

        return partial(read_map, lines)
    return partial(read_lines, lines)


def _is_ros_map(text: str) -> bool:
    """Whether it has half of the keys, or no line without one. A maze may have an "origin:" among its headings."""
    if len(text) > _LONGEST_ROS_MAP or ":" not in text:
        return False
    keys = {*_ROS_KEY.findall(text)}
    return len(keys) >= 3 or all(_ROS_KEY.match(line) for line in text.splitlines() if line.strip())


def _bytes_of(path: str | os.PathLike[str]) -> bytes:
    name = file_name(path)
    try:
        with open(path, "rb") as file:
            return read_bytes(file)
    except TooLargeError as error:
        raise error.about(printable(name)) from None
    except (OSError, ValueError) as error:
        if "\n" in name:
            raise MazeError("load takes a file's path: parse reads a maze from text") from None
        raise MazeError(f"cannot read {printable(name)}: {getattr(error, 'strerror', None) or error}") from None
