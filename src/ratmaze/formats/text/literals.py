"""The rows of a grid that is written as a literal of some programming language. Nothing is evaluated.

A *row* is a string, or brackets round plain values, and all between two rows is *glue*. Rows make a grid while their
glue closes each bracket that it opens and leads each row in by the same words: `, list(` or `); maze.append(`.
"""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from ratmaze.errors import MazeError
from ratmaze.formats.text.blanks import elided
from ratmaze.formats.text.lines import Lines, is_writing, numbered, words_of

_STRING = r"""(?:"[^"\n]*+"|'[^'\n]*+')"""
_COMMENT = r"(?://|[\#%]|--[ ])[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_TOKENS = rf"""(?P<size>(?<=\w)(?:\[[\w ,]{{0,20}}+\])++(?![,;]?\s*[\[\]])|\(\)|\[\](?=[\[\w]))
    |(?P<plain>[\[{{(][^][{{}}()"'/\n]*+[\]}})])
    |(?P<values>[\[{{(](?:[^][{{}}()"'`/\#%]++|{_STRING}|{_COMMENT})*+[\]}})])
    |(?P<long>\"\"\"[^"]*+\"\"\"|'''[^']*+'''|(?<!`)`[^`]++`(?!`))
    |(?P<string>(?<![^\W\dbfruL]){_STRING})
    |(?P<comment>{_COMMENT})
    |(?P<glue>[^][{{}}()"'`/\#%-]++|[\]}})]++|.)"""
_INSIDE = re.compile(_TOKENS, re.VERBOSE)
# Outside any bracket, a line with a string and another value is a spreadsheet's.
_OUTSIDE = re.compile(rf"""(?P<sheet>{_STRING}[ ]*+[,;\t][ ]*+[^\s\#/][^\n]*+|(?<=[,;\t])"[^\n]*+)|{_TOKENS}""", re.X)
_VALUE = re.compile(rf"""({_STRING}|[^\s,"'\#%/]++)|{_COMMENT}""")
_STRAY = re.compile(r"""(?<![\w.])\d|["'*]|\[\s*\]|,\s*+\w++\s*+,""")  # a value that belongs to no row
_DIGITS = re.compile(r"(?:[01][, ]++){4}")
_MOST_DEPTH = 200


class _Row(NamedTuple):
    glue: str  # before it
    text: str
    line: int
    span: tuple[int, int]

    @property
    def lead(self) -> str:
        """The words and brackets that lead the row in."""
        return re.sub(r"[\d\s+-]", "", re.split("[,;\n]", self.glue.rstrip(" \t"))[-1])


class _Grid(NamedTuple):
    rows: list[_Row]
    glue: str  # after the last row

    @property
    def width(self) -> int:
        return len(cells) if len(cells := words_of(self.rows[0].text)) > 1 else len(self.rows[0].text)

    @property
    def bulk(self) -> int:
        return sum(len(row.text) for row in self.rows)

    @property
    def rank(self) -> tuple[bool, bool, bool]:
        """Beside the maze, a program often has single lists, a list of steps, two wide, and a grid of zeros."""
        is_varied = len({row.text for row in self.rows}) > 1 or {*words_of(self.rows[0].text.lower())} - {"0", "false"}
        return len(self.rows) > 1, self.width > 2, bool(is_varied)


class Literal(NamedTuple):
    rows: Lines
    around: Lines
    remarks: list[str]  # the comments among the rows


def literal_rows(lines: Lines, declared: Collection[str]) -> Literal | None:
    """The one grid among a text's brackets and strings, or None if it is not there."""
    text = "\n".join(lines.texts)
    grids = sorted(_grids(text, declared), key=lambda grid: (grid.rank, grid.bulk), reverse=True)
    if not grids:
        return None
    best, *others = grids
    first, last = best.rows[0].span[0], best.rows[-1].span[1]
    rest = numbered((text[:first] + "\n" * text.count("\n", first, last) + text[last:]).split("\n"))
    bare = [*filter(_is_bare, rest.texts)]
    if 2 * sum(map(len, bare)) > best.bulk or (best.width == 2 and len(bare) > 1):
        return None  # the brackets are in a title or a header, or hold a list of cells
    around = rest.where(re.compile(r"\w").search)
    if 1 in (len(best.rows), best.width) and (others or any("=" not in line for line in around.texts)):
        return None  # a lone list, or a few strings, among other things
    _check_glue(best)
    _check_alone(best, others, lines)
    between = (text[one.span[1] : other.span[0]] for one, other in pairwise(best.rows))
    texts = [row.text.replace("\n", " ").strip(" \t,") if "\n" in row.text else row.text for row in best.rows]
    return Literal(Lines(texts, [row.line for row in best.rows]), around, [glue for glue in between if len(glue) > 8])


def _is_bare(line: str) -> bool:
    """Whether a line looks like a row with no brackets or quotes."""
    return len(line.strip()) > 1 and not re.search(r"""[][{}()"'`=:/]""", line) and not is_writing(line)


def _check_glue(grid: _Grid) -> None:
    """Refuse a grid that shares its brackets with any value but its rows."""
    first, last = grid.rows[0], grid.rows[-1]
    for row in grid.rows[1:]:
        if row.glue.strip(" \n,") and (odd := re.search(r"\.\.\.|…", row.glue) or _STRAY.search(row.glue)):
            raise (elided if odd[0] in ("...", "…") else _stray)(row.line - row.glue.count("\n", odd.start()))
    cell = "|".join(map(re.escape, {*"".join(words_of(first.text + " " + last.text))}))
    least = max(3, 3 * len("".join(words_of(first.text))) // 4)
    for row, glue in (first, first.glue), (last, grid.glue):
        if cell and len(glue) >= least and re.search(rf"""(?:(?:{cell})[ ,'"]*+){{{least}}}""", glue):
            raise _stray(row.line)  # a row that has lost a bracket or a quote
    if len(grid.rows) > 1:
        lead = re.escape(grid.rows[1].lead)
        before, after = re.sub(r"[\s+-]", "", first.glue), re.sub(r"[\s,;]|\.\w+|\(\)", "", grid.glue)
        if re.search(f",{lead}$", before):
            raise _stray(first.line)
        is_closed = re.match(rf"[\]}})]{{{_depth(grid.rows[1].lead) + 1}}}", after)
        if re.search(rf"[\[{{(]{lead}$", before) and not is_closed:
            unclosed = f"the bracket on line {first.line} is never closed: the text may have been cut short"
            raise _stray(last.line) if grid.glue.strip(" \n,") else MazeError(unclosed)


def _stray(line: int) -> MazeError:
    return MazeError(f"line {line} does not fit a grid maze: it has a value outside any row")


def _check_alone(best: _Grid, others: list[_Grid], lines: Lines) -> None:
    symbols = {*"".join(row.text for row in best.rows)} if others else {*()}
    for other in others:
        is_like = not any(map(str.isalpha, {*"".join(row.text for row in other.rows)} - symbols))
        if other.rank >= best.rank and best.rank[0] and (is_like or len({len(row.text) for row in other.rows}) == 1):
            one, two = sorted([best.rows[0].line, other.rows[0].line])
            raise MazeError(f"there is more than one grid, on line {one} and on line {two}: keep only the maze")
        is_led_alike = other.rows[0].lead == best.rows[-1].lead or not re.search("[=:]", other.rows[0].lead)
        if len(other.rows) == 1 and is_led_alike and other.width == best.width > 2 and is_like:
            raise lines.misfit(other.rows[0].line - 1, ", for it has a row outside the grid")


def _depth(glue: str) -> int:
    """How many more brackets it opens than it closes."""
    return sum(map(glue.count, "[{(")) - sum(map(glue.count, "]})"))


def _grids(text: str, declared: Collection[str]) -> Iterator[_Grid]:
    run: list[_Row] = []
    for row in _rows(text, declared):
        if run and (row.line == 0 or not _continues(run, row)):
            yield _Grid(_unfolded(run[0]) if len(run) == 1 else run, row.glue)
            run = []
        run.append(row)


def _continues(run: list[_Row], row: _Row) -> bool:
    if not row.glue.strip(" \n,"):
        return len(run) == 1 or not run[-1].lead
    before = re.split("(?s)[,;\n](?!.*[,;\n])", row.glue)[0]  # all but the lead
    is_apart = is_writing(before.partition("\n")[2]) or re.search(r"[\]})].*[\[{(](?![\]})])", before)
    is_led = run[0].lead.endswith(row.lead) if len(run) == 1 else run[-1].lead == row.lead
    return is_led and _depth(row.glue) == 0 and not is_apart


def _unfolded(row: _Row) -> list[_Row]:
    """On its own, a flat list whose rows end in semicolons or at the ends of lines is a grid too."""
    pieces = [(down, piece) for down, line in enumerate(row.text.split("\n")) for piece in line.split(";")]
    pieces = [(down, piece.strip(" \t,")) for down, piece in pieces if piece.strip(" \t,")] if len(pieces) > 1 else []
    return [_Row("", piece, row.line + down, row.span) for down, piece in pieces] or [row]


def _rows(text: str, declared: Collection[str]) -> Iterator[_Row]:
    """The rows in order, and then one on line 0 that holds the last glue."""
    glue: list[str] = []
    position, line, depth = 0, 1, 0
    while token := (_INSIDE if depth > 0 else _OUTSIDE).match(text, position):
        kind, piece = token.lastgroup, token[0]
        rows = _rows_in(str(kind), piece, declared)
        if kind == "values" and not rows:  # its strings may be rows themselves
            kind, piece = "glue", piece[0]
        for down, row in rows:
            yield _Row("".join(glue), row, line + down, token.span())
            glue = []
        if not rows and kind != "comment":
            glue.append("()" if kind == "size" else piece)
            depth += _depth(piece) if kind == "glue" else 0
        if depth > _MOST_DEPTH:
            raise MazeError(f"line {line} does not fit a grid maze: its brackets are nested too deeply")
        position, line = position + len(piece), line + (0 if kind == "plain" else piece.count("\n"))
    yield _Row("".join(glue), "", 0, (0, 0))


def _rows_in(kind: str, piece: str, declared: Collection[str]) -> list[tuple[int, str]]:
    """The rows of one token, each with how many lines down it is."""
    if kind == "long":
        lines = [*enumerate(piece.strip(piece[0]).removeprefix("\\").split("\n"))]
        inked = [down for down, line in lines if line.strip()]
        rows = lines[inked[0] : inked[-1] + 1] if len(inked) > 1 else []
    elif kind == "string":
        rows = [(0, row) for row in piece[1:-1].replace("\\r", "").split("\\n") if row]
    elif kind == "values":
        return [(0, row)] if (row := _cells(piece[1:-1], declared)) else []
    else:
        rows = [(0, piece[1:-1].strip(" ,"))] if kind == "plain" and piece[1:-1].strip() else []
        if rows and _DIGITS.match(rows[0][1]):  # far quicker than to look for words
            return rows
    return [] if 2 * sum(is_writing(row, declared) for _, row in rows) > len(rows) else rows


def _cells(values: str, declared: Collection[str]) -> str:
    """The values between brackets as a row, unless most are long strings. One odd cell, such as "n/a", is kept."""
    if '"' not in values and "'" not in values:
        row = re.sub(_COMMENT, "", values)
        return "" if is_writing(row, declared) else row
    cells = [cell for cell in _VALUE.findall(values) if cell]
    bare = [cell[1:-1] if cell[0] in "\"'" else cell for cell in cells]
    has_words = any(len(symbol) > 2 and symbol.isalpha() for symbol in declared)
    count = sum(bool(re.fullmatch(r".|\d\.\d*", cell)) or (has_words and cell.isalpha()) for cell in bare)
    return ",".join(bare) if 2 * count > len(bare) and not {":", "="} & {*cells} else ""
