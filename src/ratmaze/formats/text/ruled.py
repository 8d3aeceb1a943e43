"""Tables whose cells are between bars or in boxes: Markdown, LaTeX, `[#][ ]` and the like."""

import re
from itertools import pairwise

from ratmaze.formats.alphabets import WALLS
from ratmaze.formats.text.lines import Lines, is_writing

_RULING = re.compile(r"[|+:┌├└\s]*+[-=─][-=─|+:┬┼┴┐┤┘\s]*+|\s*\\hline\s*")
_BARRED_DIGITS = re.compile(r"(?![|*7]++$)[\s|│&*\\]*+[0-9][0-9\s|│&*\\]*+")  # a 7 may be a room's corner
_BARRED = re.compile(r"\s*+[|│](?:\s*+(?:[^\s|│]|\w++)?+\s*+[|│]){2,}+\s*+")
_BOXED = re.compile(r"(?:\s*+\[ ?[^][] ?\]){2,}+\s*+")
_UNDER_HEADER = re.compile(r"\s*\|[ :]*-")
_FOR_TABS = str.maketrans({"|": "\t", "│": "\t", "&": "\t", "\\": None})


def without_ruling(lines: Lines) -> Lines:
    """The table with tabs between its cells. Anything else stays as it is, thin walls above all."""
    ruled = {text for text in lines.texts if "|" in text or "│" in text or "&" in text or "]" in text[:40]}
    cells = _freed([*filter(_may_be_row, ruled)])
    if not cells:
        return lines
    texts = [_bare(text, below, cells) for text, below in pairwise([*lines.texts, ""])]
    return Lines(texts, lines.numbers).where(lambda text: not _RULING.fullmatch(text))


def _bare(text: str, below: str, cells: dict[str, str]) -> str:
    """A plain rule may part two tables, so it is an empty line. So is the blank header that Markdown insists on."""
    bare = cells.get(text, text)
    is_blank_header = not bare.strip() and _UNDER_HEADER.match(below)
    return "" if is_blank_header or (_RULING.fullmatch(bare) and not bare.strip("-=─ ")) else bare


def _may_be_row(text: str) -> bool:
    return not _RULING.fullmatch(text) and (not is_writing(text) or bool(_BARRED.fullmatch(text)))


def _freed(rows: list[str]) -> dict[str, str]:
    """Each row without its bars or boxes, if these lines are a table."""
    boxed = [*filter(_BOXED.fullmatch, rows)]
    if 2 * len(boxed) > len(rows):
        return {row: re.sub(r"\]\s*+\[", "\t", row.strip()[1:-1]) for row in boxed}
    if _is_table(rows):
        return {row: row.strip().strip("|│").replace("**", "").replace(" ", "").translate(_FOR_TABS) for row in rows}
    if 2 * len([*filter(_BARRED_DIGITS.fullmatch, rows)]) > len(rows):  # bars round it, or beside an index
        return {row: " ".join(row.replace("**", "").translate(_FOR_TABS).split()) for row in rows}
    return {}


def _is_table(rows: list[str]) -> bool:
    """Whether bars part all the cells of every row, and some cell is a wall or a digit: thin walls hold only marks."""
    bare = [row.replace("**", "") for row in rows]
    if len({row.count("|") + row.count("│") for row in bare}) != 1 or not all(map(_BARRED.fullmatch, bare)):
        return False
    return any(symbol.isdigit() or symbol.upper() in WALLS for symbol in {*"".join(bare)})
