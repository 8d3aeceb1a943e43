"""From bytes to text, for mazes, batches and answers alike."""

from ratmaze.errors import MazeError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of trust
NOT_TEXT = "this is a binary file, or text in a rare encoding: save it as UTF-8 text, or a maze as PNG or .npy"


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
