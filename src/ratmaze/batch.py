"""Streams of records: JSON Lines in and out, in order and in flat memory."""

import codecs
import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from ratmaze.errors import MazeError

BLOCK = 1 << 16  # bytes read at a time
_OPENING_LINES = 20  # a batch has a record among this many
_OBJECT = re.compile(rb'^[ \t\0\xef\xbb\xbf\xfe\xff]*+\{[\s\0]*+"', re.MULTILINE)  # in UTF-8 or UTF-16


class Line(NamedTuple):
    number: int  # from 1
    position: int  # among the lines that are not blank, from 0
    text: str

    def record(self) -> dict[str, Any]:
        try:
            self.text.encode()  # bytes that could not be decoded fail here
            record = json.loads(self.text)
        except UnicodeError:
            raise MazeError("not UTF-8 text") from None
        except json.JSONDecodeError as error:
            raise MazeError(f"not JSON: {error.msg.removesuffix(' at')} at column {error.colno}") from None
        except (ValueError, RecursionError):
            raise MazeError("the JSON is nested too deeply, or holds too long a number") from None
        if not isinstance(record, dict):
            raise MazeError('not a record: a line must be a JSON object with a "maze" field')
        return record

    def stamped(self, record: dict[str, Any], field: str, value: str) -> str:
        """This line, which holds `record`, with one field set to some JSON. The others keep their spelling."""
        if field in record or not record:
            others = {key: kept for key, kept in record.items() if key != field}
            opening = json.dumps(others)[:-1] + (", " if others else "")
        else:
            opening = self.text[:-1].rstrip() + ", "
        return f'{opening}"{field}": {value}}}\n'


class Input:
    """A stream that holds either a batch of records or one maze in any other form."""

    def __init__(self, stream: BinaryIO) -> None:
        self.bytes_read = 0
        self._stream = stream
        self._arrivals = iter(partial(stream.read1, BLOCK), b"")  # type: ignore[attr-defined]
        self._head = bytearray()  # the bytes so far, until they prove to be a batch
        self._decided = False
        self._blocks = self._lines_by_block()
        self._opening: list[Line] = []

    def is_batch(self) -> bool:
        """Read just enough to tell. Bad lines may come before the first record. Call this first, and once."""
        while not _OBJECT.search(self._head):  # most files are told apart without decoding them
            if len(self._head) >= BLOCK or not (data := next(self._arrivals, b"")):
                return False
            self._head += data
        lines = self._opening
        for block in self._blocks:
            lines += block
            if lines and lines[0].text.startswith("["):  # JSON, but one array
                return False
            if any(map(_is_record, lines[:_OPENING_LINES])):
                self._decided = True
                return True
            if len(lines) >= _OPENING_LINES:
                break
        if not lines or not lines[0].text.startswith("{"):
            return False
        # It may be one record, spread over many lines.
        lines += chain.from_iterable(self._blocks)
        self._opening = [lines[0]._replace(text=" ".join([line.text for line in lines]))]
        return _is_record(self._opening[0])

    def whole(self) -> bytes:
        """All the bytes of a stream that is no batch."""
        return bytes(self._head) + self._stream.read()

    def blocks(self) -> Iterator[list[Line]]:
        """The lines of a batch that are not blank, as many at a time as have arrived."""
        opening, self._opening = self._opening, []
        return chain([opening], self._blocks)

    def _lines_by_block(self) -> Iterator[list[Line]]:
        number = position = 0
        head = bytes(self._head)
        self._head.clear()
        decode = codecs.getincrementaldecoder(json.detect_encoding(head))(_KEEP_BAD_BYTES).decode
        unfinished: list[str] = []
        for data in chain([head], self._arrivals, [b""]):
            self.bytes_read += len(data)
            if not self._decided:
                self._head += data
            *texts, rest = (decode(data, not data) + ("" if data else "\n")).split("\n")
            if texts:
                texts[0] = "".join([*unfinished, texts[0]])
                unfinished.clear()
            unfinished.append(rest)
            lines = []
            for text in texts:
                number += 1
                if text := text.strip(" \t\r\ufeff"):  # files joined end to end bring their marks of byte order
                    lines.append(Line(number, position, text))
                    position += 1
            yield lines


def _is_record(line: Line) -> bool:
    try:
        return line.text.startswith("{") and "maze" in line.record()
    except MazeError:
        return False


# Like "surrogateescape", which cannot cope with UTF-16.
_KEEP_BAD_BYTES = "ratmaze.surrogate"
codecs.register_error(_KEEP_BAD_BYTES, lambda error: ("\udc80", error.end))
