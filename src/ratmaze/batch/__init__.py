"""Batches: streams of JSON records, one a line.

This module reads them, in flat memory, and `runner` answers them. `Outcome` is here, not there, so that a command
which is given a single maze need not import the runner and its pool.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, BinaryIO, Literal, NamedTuple

from ratmaze import formats
from ratmaze.decoding import decode, with_byte_newlines
from ratmaze.errors import MazeError, TooLargeError
from ratmaze.formats.record import KEYS
from ratmaze.limits import MAX_EXCLUDED, MAX_FILE_BYTES, MAX_LINE_BYTES
from ratmaze.maze import Maze

READ_SIZE = 2**16  # bytes
# A batch has a record among its first 20 lines, not counting blank ones, of which there may be many.
_OPENING_LINES, _OPENING_LINES_WITH_BLANKS = 20, 2**17
_OBJECT = re.compile(rb'^[ \t\xef\xbb\xbf]*+\{\s*+"', re.MULTILINE)  # perhaps after a byte-order mark
_MARGIN = " \t\r\ufeff"  # files joined end to end bring their byte-order marks along

# How a record fared, from best to worst. "failed" is no route, or a wrong answer.
Grade = Literal["done", "failed", "past a limit", "bad"]


class Outcome(NamedTuple):
    """What a question makes of one maze."""

    result: bytes | Mapping[str, str]  # the output itself, or fields to give the record, with JSON for values
    label: str  # what a tally calls it
    grade: Grade = "done"
    no_route: bool = False  # so that hints are worth looking for
    dropped: tuple[str, ...] = ()  # fields of the record that the result makes untrue


class Line(NamedTuple):
    number: int  # from 1
    position: int  # among the lines that are not blank, from 0
    text: str
    too_long: bool = False  # then `text` is only its beginning
    is_text: bool = True  # if not, likewise

    def record(self) -> dict[str, Any]:
        if self.too_long:
            raise TooLargeError(f"the line is past the limit of {MAX_LINE_BYTES >> 20} MiB")
        if not self.is_text:
            raise MazeError("not UTF-8 text")
        try:
            record = json.loads(self.text)
        except json.JSONDecodeError as error:
            raise MazeError(f"not JSON: {error.msg.removesuffix(' at')} at column {error.colno}") from None
        except (ValueError, RecursionError):
            raise MazeError("the JSON is nested too deeply, or holds too long a number") from None
        if not isinstance(record, dict):
            raise MazeError('not a record: a line must be a JSON object with a "maze" field')
        return record

    def edited(self, record: dict[str, Any], dropped: tuple[str, ...], fields: Mapping[str, str]) -> str:
        """This line, which holds `record`, without the `dropped` fields and with `fields`, whose values are JSON.

        The other fields keep their spelling: parsing and printing them again would turn 1e400 into Infinity.

        >>> line = Line(1, 0, '{"big": 1e400, "error": "old"}')
        >>> line.edited(line.record(), ("error",), {"count": '"2"'})
        '{"big": 1e400, "count": "2"}'
        """
        if record and record.keys().isdisjoint((*dropped, *fields)):  # the usual case, and far quicker
            text = self.text[:-1].rstrip()
            for name, value in fields.items():
                text += f', "{name}": {value}'
            return text + "}"
        kept = {name: text for name, text in _members(self.text) if name not in dropped}
        added = {name: f'"{name}": {value}' for name, value in fields.items()}
        return f"{{{', '.join((kept | added).values())}}}"


_PUNCTUATION = re.compile(r"[\s,:]*")
_decode_at = json.JSONDecoder().raw_decode


def _members(text: str) -> Iterator[tuple[str, str]]:
    """Each field of a valid JSON object: its name, and its text from the name to the end of the value."""

    def past_punctuation(index: int) -> int:
        return _PUNCTUATION.match(text, index).end()  # type: ignore[union-attr]

    end = 1
    while text[first := past_punctuation(end)] != "}":
        name, end = _decode_at(text, first)
        _, end = _decode_at(text, past_punctuation(end))
        yield name, text[first:end]


class Input:
    """A stream that holds either a batch of records or one maze in any other form.

    Call `is_batch` first, and once. Then call `arrivals` if it is one, and `whole` if not.
    """

    def __init__(self, stream: BinaryIO) -> None:
        self.bytes_read = 0
        self._stream = stream
        self._head: list[bytes] | None = []  # all that has been read, until it proves to be a batch
        self._whole: bytes | None = None
        self._lines_read = 0
        self._arrivals: Iterator[list[Line]] = iter(())

    def size(self) -> int | None:
        """In bytes, if the stream is a file."""
        try:
            return os.fstat(self._stream.fileno()).st_size or None
        except OSError:
            return None

    def is_batch(self) -> bool:
        """Read just enough to tell. Bad lines may come before the first record."""
        reads, head = with_byte_newlines(self._reads()), b""
        while not _OBJECT.search(head):  # most files are told apart without decoding them
            if len(head) >= READ_SIZE or not (data := next(reads, b"")):
                return False
            head += data
        later = self._lines(chain([head], reads))
        lines: list[Line] = []
        for arrival in later:
            lines += arrival
            if lines and lines[0].text.startswith("["):  # JSON, but one array
                return False
            if any(line.too_long or _holds_maze(_fields_of(line)) for line in lines[:_OPENING_LINES]):
                self._head, self._arrivals = None, chain([lines], later)
                return True
            if len(lines) >= _OPENING_LINES or self._lines_read > _OPENING_LINES_WITH_BLANKS:
                break
            if self.bytes_read > 2 * MAX_LINE_BYTES:
                break
        return bool(lines) and lines[0].text.startswith("{") and self._is_spread_record(lines[0])

    def _is_spread_record(self, first: Line) -> bool:
        """Whether the stream is one record over many lines. With no `maze` field, it is another program's maze file."""
        text = decode(b"".join(with_byte_newlines(iter([self.whole()])))).strip(_MARGIN + "\n")
        if "maze" not in _fields_of(first._replace(text=text)):
            return False
        joined = " ".join([part for line in text.split("\n") if (part := line.strip(_MARGIN))])
        self._whole, self._arrivals = None, iter([[first._replace(text=joined)]])
        return True

    def whole(self) -> bytes:
        """All the bytes of a stream that is no batch."""
        if self._whole is None:
            head, self._head = b"".join(self._head or ()), None
            self._whole = formats.read_bytes(self._stream, head)
        return self._whole

    def arrivals(self) -> Iterator[list[Line]]:
        """The lines of a batch that are not blank, as many at a time as have arrived."""
        return self._arrivals

    def lone_line(self) -> Line | None:
        """The line of a batch that has only one. To tell, this waits for a second, and keeps both for `arrivals`."""
        lines: list[Line] = []
        for arrival in self._arrivals:
            lines += arrival
            if len(lines) > 1:
                break
        self._arrivals = chain([lines], self._arrivals)
        return lines[0] if len(lines) == 1 else None

    def mazes(self, name: str) -> Iterator[Maze]:
        """The maze of each record, or the one maze, or none. This calls `is_batch`, and puts `name` in any error."""
        where = name
        try:
            if self.is_batch():
                for line in chain.from_iterable(self.arrivals()):
                    where = f"{name}, line {line.number}"
                    if line.position >= MAX_EXCLUDED:
                        raise TooLargeError(f"the file is past the limit of {MAX_EXCLUDED:,} mazes")
                    yield formats.from_record(line.record()).maze
            elif self.whole().strip():
                yield formats.read(self.whole()).maze
        except MazeError as error:
            raise error.about(where) from None

    def _reads(self) -> Iterator[bytes]:
        """The stream's bytes as they come: `read1` does not wait for a pipe to fill."""
        for data in iter(partial(self._stream.read1, READ_SIZE), b""):  # type: ignore[attr-defined]
            self.bytes_read += len(data)
            if self._head is not None:
                self._head.append(data)
            yield data

    def _lines(self, reads: Iterator[bytes]) -> Iterator[list[Line]]:
        """The lines that each read completes. A line past the limit is given as soon as it passes it, and not kept."""
        position = 0
        unfinished: list[bytes] = []  # the pieces of the line that has not ended yet
        length = 0  # of that line so far
        for data in chain(reads, [b"\n"]):
            lines = []
            piece, newline, rest = data.partition(b"\n")
            if length <= MAX_LINE_BYTES < length + len(piece):
                beginning = _beginning(b"".join([*unfinished[:1], piece]))
                lines.append(Line(self._lines_read + 1, position, beginning, too_long=True))
                position += 1
                unfinished.clear()
            length += len(piece)
            if length <= MAX_LINE_BYTES:
                unfinished.append(piece)
            elif length > MAX_FILE_BYTES:  # it may never end
                raise TooLargeError(f"line {self._lines_read + 1} has not ended after {length / 2**30:.2g} GiB")
            if newline:
                *ended, begun = [b"".join(unfinished), *rest.split(b"\n")]
                unfinished, length = [begun], len(begun)
                lines += _decoded(ended, self._lines_read + 1, position)
                position = lines[-1].position + 1 if lines else position
                self._lines_read += len(ended)
                del ended  # a line may be huge
            yield lines


def _decoded(lines: list[bytes], first_number: int, first_position: int) -> list[Line]:
    """Those that are neither blank nor a remark. Bad bytes in one line must do nothing to the next."""
    is_ascii = all(map(bytes.isascii, lines))  # then one call does for all, which is far quicker
    texts = decode(b"\n".join(lines)).split("\n") if is_ascii else map(_text_of, lines)
    found: list[Line] = []
    for number, (data, text) in enumerate(zip(lines, texts, strict=True), first_number):
        if text is None:
            found.append(Line(number, first_position + len(found), _beginning(data), is_text=False))
        elif (text := text.strip(_MARGIN)) and not text.startswith(("```", "//")):
            found.append(Line(number, first_position + len(found), text))
    return found


def _text_of(line: bytes) -> str | None:
    with suppress(MazeError):
        return decode(line)
    return None


def _beginning(data: bytes) -> str:
    """The first character of a line that cannot be read, which tells a record from an array."""
    return data.decode("ascii", "ignore").lstrip(_MARGIN)[:1]


def _fields_of(line: Line) -> dict[str, Any]:
    try:
        return line.record() if line.text.startswith("{") else {}
    except MazeError:
        return {}


def _holds_maze(record: dict[str, Any]) -> bool:
    return "maze" in record or any(
        name.lower() in KEYS["maze"] and isinstance(rows, list | str) for name, rows in record.items()
    )
