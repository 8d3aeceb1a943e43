"""Takes off what would pass for cells: labels, remarks, a header, an index column, and a sample's output."""

import re
from collections.abc import Collection, Iterable
from itertools import dropwhile, pairwise
from string import ascii_uppercase

from ratmaze.formats.alphabets import MARKS, WALLS
from ratmaze.formats.remarks import ROLE_NAMES
from ratmaze.formats.scan import symbols_in
from ratmaze.formats.text.lines import NUMBERS, Lines, is_blank, is_writing, words_of

_LABEL = re.compile(
    r"\s*+(?:(?:input|maze|grid|matrix) ?[:=](?=\s*(?:[01][ ,]+){2})|(?:row ?)?\d{1,9}+(?::|[.)] )|>|- )"
    r"(?=\s*[01][01 ,\t]{2,}+$)",
    re.IGNORECASE,
)
_REMARK = re.compile(r"(?:[01][01 ,;\t]{2,}+(?<=\s)(?=#)|[^<←/]{5,}+(?<=\s))((?:<-|←|//|#)\W*+(?:[01]\W++)?[^\W\d]{3})")
_SAMPLE = re.compile(r"(?i)[#* ]{0,9}+(?:sample |expected )?(in|out)put")
_INDEX = re.compile(r"""[\s"[]*+(?:(?i:r|row)[ _]?)?([0-9]{1,9}|[A-Z])(?:,\]|"|\.0)?(?: *[,;\t|]| )""")
_SIGNS = {word: role[0].upper() for role, words in ROLE_NAMES.items() for word in words} | {"in": "S", "out": "G"}
# An outer wall with one gap: packed, or with a space after each cell.
_ONE_GAP = re.compile(r" *+(\S)(?:\1*+([ .·_-]++)\1++|(?: \1)*+ ([ .·_-])(?: \1)++) *+")


def without_answer(lines: Lines, notes: list[str]) -> Lines:
    """A judge's sample has an input and then an output, which may look like a maze too."""
    asked = False
    for index, text in enumerate(lines.texts):
        if heading := _SAMPLE.match(text):
            if asked and heading[1].lower() == "out":
                notes.append(f"skipped the sample's output, from line {index + 1}")
                return lines.cut(0, index)
            asked |= heading[1].lower() == "in"
    return lines


def without_labels(lines: Lines, notes: list[str]) -> tuple[Lines, list[str]]:
    """The lines less a label before a row or a remark after it; and those remarks, which may hold a legend."""
    texts, remarks, labelled = [*lines.texts], [], False
    for index, text in enumerate(texts):
        has_sign = "/" in text or "<" in text or "←" in text or ("#" in text and text[0] in "01")  # quicker to look for
        if has_sign and (remark := _REMARK.match(text)):
            texts[index] = text = text[: remark.start(1)]
            remarks.append(remark.string[remark.start(1) :])
        if label := _LABEL.match(text):
            texts[index], labelled = text[label.end() :], True
    notes += ["skipped the remarks after the rows"] * bool(remarks) + ["skipped the labels before the rows"] * labelled
    return Lines(texts, lines.numbers), remarks


def with_signs_inside(lines: Lines, notes: list[str]) -> Lines:
    """A line that is only a mark at a gap in the outer wall, or a word such as "Exit" by one, marks that gap."""
    texts = [*lines.texts]
    wall = next((found[1] for found in map(_ONE_GAP.fullmatch, texts) if found and found[1].upper() in WALLS), "")
    rows = [index for index, text in enumerate(texts) if wall in text] if wall else []
    for _ in "above", "below":  # less such lines as "Maze #1" and "# = wall"
        rows = [*dropwhile(lambda at: is_writing(texts[at]), rows)][::-1]
    for at, beyond in ((rows[0], rows[0] - 1), (rows[-1], rows[-1] + 1)) if len(rows) > 2 else ():
        if not (0 <= beyond < len(texts) and (found := _ONE_GAP.fullmatch(texts[at])) and found[1] == wall):
            continue
        sign, gap = texts[beyond].strip(), range(*found.span(found.lastindex or 0))
        col = texts[beyond].find(sign)
        is_mark = sign.upper() in MARKS and col in gap and texts[at][col] != " "  # on a blank floor, it may be a row
        mark, col = (sign, col) if is_mark else (_SIGNS.get(sign.lower(), ""), gap[0])
        heads_numbers = any(map(NUMBERS.fullmatch, texts[beyond + 1 : beyond + 2]))
        if is_mark or (mark and not (heads_numbers or _has_marks("".join(lines.only(rows).texts)))):
            texts[beyond], texts[at] = "", texts[at][:col] + mark + texts[at][col + 1 :]
            notes.append(f"the {sign!r} outside the wall is read as in the gap beside it")
    return Lines(texts, lines.numbers)


def _has_marks(cells: str) -> bool:
    return any(symbol.upper() in MARKS or cells.count(symbol) == 1 for symbol in symbols_in([cells]))


def without_header(lines: Lines, declared: Collection[str], notes: list[str]) -> Lines:
    """Drop a line that numbers or letters the columns, and a column under it that numbers the rows.

    Only writing may come before it, so the search ends at the first row.
    """
    filled = [index for index, text in enumerate(lines.texts) if not is_blank(text)]
    for position, (top, next_) in enumerate(pairwise(filled)):
        header = lines.texts[top]
        if (names := column_names(header)) or (header[0] in ",;\t" and is_writing(header)):
            below = map(lines.texts.__getitem__, (filled[at] for at in range(position + 1, len(filled))))
            rows = _without_index(header, names, below)
            if rows or _heads(names, lines.texts[next_ : next_ + 3], declared):
                texts = [*lines.texts]
                for index, row in zip(filled[position:], ["", *rows], strict=False):
                    texts[index] = row
                also = ", and the index column under it" * bool(rows)
                notes.append(f"skipped line {lines.numbers[top]}, a header{also}")
                return Lines(texts, lines.numbers)
        if len(header) == len(lines.texts[next_]) and not is_writing(header):
            break
    return lines


def _without_index(header: str, names: list[str], below: Iterable[str]) -> list[str]:
    """The rows, if each begins with a label that counts from 0, 1 or A and the header names the other cells."""
    is_cornered = not names  # beside an empty corner, any names may head an index
    count = len(words_of(header)) if is_cornered else len(names)
    rows: list[str] = []
    expected = ["0", "1", "A"]
    for row in below if count > 1 else ():
        label = _INDEX.match(row)
        if not label or (name := label[1].lstrip("0") or "0") not in expected:
            break
        rows.append(row[label.end() :])
        expected = [str(int(name) + 1) if name.isdigit() else chr(ord(name) + 1)]
    return rows if len(rows) > 1 + is_cornered and _has_cells(rows[0], count) else []


def _heads(names: list[str], below: list[str], declared: Collection[str]) -> bool:
    """Whether names that count are a header, though no index is under them. In a grid of many values, a row can."""
    if len(names) < 3 or not {*names[2:]}.isdisjoint(declared) or not _has_cells(below[0], len(names)):
        return False
    is_plain = names[-1].isdigit()
    return not is_plain or (len(names) > 3 and not any(names[-1] in row or names[-2] in row for row in below))


def _has_cells(row: str, count: int) -> bool:
    parted = [row.count(sign) + 1 for sign in ",;\t"]
    return count in (len(words_of(row)), *parted) or 2 < count == len(row.strip())


def column_names(line: str) -> list[str]:
    """The names in a line that counts or letters columns, without the index column's; none for any other line.

    >>> column_names("id,Col 1,Col 2"), column_names(" A B C"), column_names("012"), column_names("0 1 1")
    (['1', '2'], ['A', 'B', 'C'], ['0', '1', '2'], [])
    """
    if not ("2" in line or "B" in line or "b" in line or re.fullmatch(r"\D*+0\D++1\D*+", line)):
        return []
    if len(line := line.strip()) > 2 and line.isdigit():
        return [*line] if line in "0123456789" * (len(line) // 10 + 2) and line[0] in "01" else []
    cells = re.split(r"[,;\t]" if re.search(r"(?<!\[)[,;\t]", line) else r"\s+", line)
    names = [re.sub(r"^\D+(?=\d)|\.0$|\W", "", cell) for cell in cells if cell.strip('" ')]
    has_corner = bool(names) and len(words_of(line)[0]) > 1
    return next((tail for tail in (names, names[1:] * has_corner) if _counts(tail)), [])


def _counts(names: list[str]) -> bool:
    counting = [[str(number + first) for number in range(len(names))] for first in (0, 1)]
    return bool(names) and (names in counting or [*map(str.upper, names)] == [*ascii_uppercase[: len(names)]])
