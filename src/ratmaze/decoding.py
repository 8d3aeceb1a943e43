"""From bytes to text, for mazes, batches and answers alike."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain

from ratmaze.errors import MazeError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of trust
NOT_TEXT = "this is a binary file, or text in a rare encoding: save it as UTF-8 text, or a maze as PNG or .npy"

# How JSON begins in UTF-16: with a byte-order mark, or with an ASCII character, of which one byte is zero.
_UTF_16 = re.compile(rb"(?P<utf_16>\xff\xfe|\xfe\xff)|(?P<utf_16_le>[^\0]\0)|(?P<utf_16_be>\0[^\0])")


def decode(data: bytes) -> str:
    r"""The text in UTF-8, in UTF-16 with a byte-order mark, or in Windows-1252.

    >>> decode(b"caf\xe9"), decode("café".encode("utf-16"))
    ('café', 'café')
    """
    from charset_normalizer import from_bytes

    # A maze is all "mess" to a test made for prose, so that test is off: the first encoding that fits is right.
    matches = from_bytes(data, cp_isolation=ENCODINGS, steps=1, chunk_size=4, threshold=100, preemptive_behaviour=False)
    if not matches:
        raise MazeError(NOT_TEXT)
    return str(min(matches, key=lambda match: ENCODINGS.index(match.encoding)))


def with_byte_newlines(reads: Iterator[bytes]) -> Iterator[bytes]:
    r"""A stream of JSON that can be cut at each b"\n" into lines for `decode`. UTF-16 cannot, so it becomes UTF-8.

    Bad bytes of UTF-16 become escapes such as \xd8, which are no JSON, so that only their own line fails.

    >>> b"".join(with_byte_newlines(iter(["{}\n".encode("utf-16")])))
    b'{}\n'
    """
    head = next(reads, b"")
    head += next(reads, b"") if len(head) == 1 else b""
    reads = chain([head], reads)
    if wide := _UTF_16.match(head):
        return map(str.encode, codecs.iterdecode(reads, str(wide.lastgroup), "backslashreplace"))
    return reads
