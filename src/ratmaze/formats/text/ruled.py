"""Tables whose cells are between bars or in boxes: Markdown, LaTeX, `[#][ ]` and the like."""

import re

from ratmaze.formats.alphabets import WALLS
from ratmaze.formats.text.lines import Lines, is_writing

_RULING = re.compile(r"[|+:┌├└\s]*+[-=─][-=─|+:┬┼┴┐┤┘\s]*+|\s*\\hline\s*")
_BARRED_DIGITS = re.compile(r"[\s|│&*\\]*+[0-9][0-9\s|│&*\\]*+")
_BARRED = re.compile(r"\s*+[|│](?:\s*+(?:[^\s|│]|\w++)?+\s*+[|│]){2,}+\s*+")
_BOXED = re.compile(r"(?:\s*+\[ ?[^][] ?\]){2,}+\s*+")
_FOR_TABS = str.maketrans({"|": "\t", "│": "\t", "&": "\t", "\\": None})


def without_ruling(lines: Lines) -> Lines:
    """The table with tabs between its cells. Anything else stays as it is, thin walls above all."""
    ruled = {text for text in lines.texts if "|" in text or "│" in text or "&" in text or "]" in text[:40]}
    rows = [text for text in ruled if not _RULING.fullmatch(text)]
    rows = [text for text in rows if _BARRED.fullmatch(text) or not is_writing(text)]
    if 2 * len(boxed := [*filter(_BOXED.fullmatch, rows)]) > len(rows):
        cells = {row: "\t".join(re.split(r"\]\s*+\[", row.strip()[1:-1])) for row in boxed}
    elif _is_table(rows):
        cells = {row: row.strip().strip("|│").replace("**", "").translate(_FOR_TABS) for row in rows}
        cells = {row: text.replace(" ", "") for row, text in cells.items()}
    elif 2 * sum(bool(_BARRED_DIGITS.fullmatch(row)) for row in rows) > len(rows):  # bars round it, or beside an index
        cells = {row: " ".join(row.replace("**", "").translate(_FOR_TABS).split()) for row in rows}
    else:
        return lines
    texts = [cells.get(text, text) for text in lines.texts]
    top = next(index for index, text in enumerate(lines.texts) if text in cells)
    if not texts[top].strip() and re.match(r"\s*\|[ :]*-", "".join(lines.texts[top + 1 : top + 2])):
        texts[top] = ""  # Markdown insists on a header
    # A plain rule may part two tables, as an empty line would.
    kept = [at for at, text in enumerate(texts) if not _RULING.fullmatch(text) or not text.strip("-=─ ")]
    return Lines(["" if _RULING.fullmatch(text) else text for text in texts], lines.numbers).only(kept)


def _is_table(rows: list[str]) -> bool:
    """Whether bars part all the cells of every row, and some cell is a wall or a digit: thin walls hold only marks."""
    bare = [row.replace("**", "") for row in rows]
    if len({row.count("|") + row.count("│") for row in bare}) != 1 or not all(map(_BARRED.fullmatch, bare)):
        return False
    return any(symbol.isdigit() or symbol.upper() in WALLS for symbol in {*"".join(bare)})
