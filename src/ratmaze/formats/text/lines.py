"""A text as numbered lines, and how to tell writing from a row of cells."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from ratmaze.decoding import NOT_TEXT
from ratmaze.errors import MazeError, Remedy, TooLargeError, quote
from ratmaze.formats.alphabets import KNOWN, MARKS
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.table import TRUTHS
from ratmaze.limits import MAX_CELLS

FILLER = " \t,;"  # a line of these alone holds no symbol
# A size or some cells, such as "4 6", "4x6" or "(0, 0) (3, 5)"
NUMBERS = re.compile(r"[\s,;(\[]*+[0-9]{1,9}+(?:(?:[\s,;()\[\]]++|\s?[xX×]\s?)[0-9]{1,9}+){0,7}[\s,;)\]]*+")
ROUTE = re.compile(r" *+(?:[RDLU]{2,}+ *+)++| *+[NESW]{2,}+ *+")  # the answer, which may follow the maze
RULE = re.compile(r"\s*([-=~_*])\1\1++\s*")  # such as "-----"
# No-break and full-width characters, curled quotes, and characters that cannot be seen.
_PLAINER = {0xA0: " ", 0x3000: " ", 0xFE0F: "", 0x200B: "", 0xFEFF: "", 0x0C: ""}
_PLAINER |= {0x201C: '"', 0x201D: '"', 0x2018: "'", 0x2019: "'", 0x2212: "-"}
_PLAINER |= {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}
_BETWEEN_WORDS = str.maketrans(dict.fromkeys(",;\"'", " "))
_WORD = re.compile(r"[^\W\d_]{3}|[^\W_]\s*+[=:]")  # or a name that is given a value, as in "N = 4"
_HEXADECIMAL = re.compile(r"[0-9A-F\s,]++|[a-f\s,]*+[0-9][0-9a-f\s,]*+")
_CELL_WORDS = {"wall", "none", "null", *TRUTHS}


class Lines(NamedTuple):
    """Lines of text, and the number that each has in its file."""

    texts: list[str]
    numbers: Sequence[int]

    def cut(self, first: int, last: int | None = None) -> "Lines":
        return Lines(self.texts[first:last], self.numbers[first:last])

    def only(self, indexes: Sequence[int]) -> "Lines":
        return Lines([self.texts[index] for index in indexes], [self.numbers[index] for index in indexes])

    def where(self, holds: Callable[[str], object]) -> "Lines":
        return self.only([index for index, text in enumerate(self.texts) if holds(text)])

    def misfit(self, index: int, why: str = "", *remedies: Remedy) -> MazeError:
        text = quote(self.texts[index].strip())
        return MazeError(f"line {self.numbers[index]} does not fit a grid maze: {text}{why}", *remedies)


def numbered(texts: list[str]) -> Lines:
    return Lines(texts, range(1, len(texts) + 1))


def lines_of(text: str) -> list[str]:
    """The lines, with plain characters for those that a word processor or a terminal puts in."""
    if len(text) > MAX_CELLS and max(map(text.count, "\r\n")) > 1.001 * MAX_CELLS:
        raise TooLargeError("the text has more lines than a maze may have cells, 2^28")
    if re.search("[\0-\x08\x0e-\x19]", text[:4096]):
        raise MazeError(NOT_TEXT)
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    for symbol in "\f" if text.isascii() else symbols_in([text]):
        if ord(symbol) in _PLAINER and symbol in text:
            text = text.replace(symbol, _PLAINER[ord(symbol)])
    if "`" in text:  # Markdown's fences
        text = re.sub(r"(?m)(?:^|(?<=\r))[ \t]*+```[\w+#]*+[ \t]*+(?=\r|$)", "", text)
    text = text.removesuffix("\x1a")
    return text.splitlines() if "\r" in text else text.split("\n")


def is_blank(line: str) -> bool:
    return not line.lstrip(FILLER)


def words_of(line: str) -> list[str]:
    return line.translate(_BETWEEN_WORDS).split()


def is_writing(line: str, declared: Collection[str] = ()) -> bool:
    """Whether a line has words. A row has four kinds of cell at most, and repeats them. `declared` are cells.

    >>> [is_writing(line) for line in ("Maze 1", "N = 4", "XSOOXG", "kyuukuk", "rock,air,air")]
    [True, True, False, False, False]
    """
    symbols = {*(symbols_in([line]) if len(line) > 200 else line)}.difference(FILLER)
    letters = {symbol.upper() for symbol in symbols if symbol.isalpha()}
    is_named = bool(letters) and not symbols.isdisjoint("=:")
    if not is_named and (len(letters) < 3 or (letters <= KNOWN and len(letters & MARKS) < 3)):
        return False
    repeats = len(symbols) <= 4 and 2 * (len(line) - sum(map(line.count, FILLER))) >= 3 * len(symbols)
    if repeats or _HEXADECIMAL.fullmatch(line) or not _WORD.search(line):
        return False
    return is_named or not _are_words_cells(Counter(words_of(line.lower())), declared)


def _are_words_cells(words: Counter[str], declared: Collection[str]) -> bool:
    cells = _CELL_WORDS.union(word.lower() for word in declared if len(word) > 1)
    has_cell = any(word in cells or (count > 1 and word.isalpha()) for word, count in words.items())
    symbols = [word for word in words if len(word.strip("`")) == 1 and not word.isalpha()]
    is_legend = "wall" in words and words.total() == len(words) == 2 * len(symbols)  # "1 wall, 0 path"
    return has_cell and len(words) <= 4 and "is" not in words and not is_legend
