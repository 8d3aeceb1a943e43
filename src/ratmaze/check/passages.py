"""Cuts prose into passages: the stretches that could each be an answer, and the sentences between them.

In this reply, the list is one passage, whose *lead* is the sentence above it. The last line is another, since it is
written differently:

    We try BFS. The path is:
    1. down
    2. right
    **down, right**
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from ratmaze.check import wording
from ratmaze.check.notations import STATED_LENGTH, WRAPPING, moves_in, plain

if TYPE_CHECKING:
    from ratmaze.check.readings import Reader

Style = Enum("Style", ["PLAIN", "LISTED", "BOLD", "FENCED"])

_ITEM = r"[ \t]*+(?:[-•*+] |\**+(?:[0-9]{1,9}+[.)](?![0-9])|step [0-9]))"
_LISTED = re.compile(_ITEM, re.I)
# A heading, or a sentence that is all in bold type, code or mathematics.
_BOLD = re.compile(r"\s*+(?:#++ .*|(\*\*|__|`|\$)(?:(?!\1).)++\1[.!]?\s*+)")
_FENCE = re.compile(  # a code block, or displayed mathematics
    r"```(?:[\w+]*+[ \t]*+\n)?(.*?)```|^(?:\$\$|\\\[)[ \t]*+\n((?:[^$\\]|\\[^\[\]])++)(?:\$\$|\\\])", re.S | re.M
)
_BLANK_LINES = re.compile(r"\n(?:[ \t]*+(?:[-*_]{3}[ \t]*+)?\n)++")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)([.!?][*_\"”')`]*+) ++(?=\S)")
_NUMBERED_IN_LINE = re.compile(r"\b1\. [^.]*+(?<=\b2)\. ")
# A word of any language, as opposed to a run of a drawing's symbols, such as "oo" or "#So#".
_WORD = re.compile(r"(?<![^\s*_(\[\"'`])([a-z])\1*+[a-z]++(?![^\s*_.,:;!?)\]\"'`])|[^\W\x00-\u024f]", re.I)
_LEAD_END = re.compile(  # where the words may stop and the passage begin
    r":[*_]*+(?=\s|$)|:(?=[^\s*_0-9])| = |(?= \*\*| `)"
    r"|\b(?:is|are|be|has|takes|requires)(?: thus| therefore| simply)?\b(?!:)",
    re.I,
)
_ENDS_IN_BOLD = re.compile(r"\w[^*]*+\*\*([^*]++)\*\*\W*+\Z")
_JUDGES_HEAD = re.compile("yes|[0-9]++")  # the lines that an online judge wants before a route
_VERB = re.compile(r"\b(?:via|go|move)\b", re.I)
_MOST_LEAD_ENDS = 6  # of a sentence's last, at which a passage is looked for


@dataclass
class Passage:
    lead: str  # the words before it in its sentence; all of the sentence, if it has no `lines`
    style: Style
    lines: list[str] = field(default_factory=list)
    opens_line: bool = True
    opens_block: bool = False  # a paragraph, or a code block

    @property
    def text(self) -> str:
        return trimmed("\n".join(self.lines))

    @property
    def is_step(self) -> bool:
        """Whether it is worded as one step among others: "Then go down.", or an item of a list."""
        return self.style == Style.LISTED or wording.narrates(self.text)

    @property
    def is_ambiguous(self) -> bool:
        """Whether it is one word that prose has other uses for, as in "so the path is right" or "walls hit: none"."""
        word = self.text.strip(WRAPPING).lower()
        is_a_predicate = self.style == Style.PLAIN and self.lead.endswith(" is")
        return word in ("no", "none", "null", "false", "[]") or (word == "right" and is_a_predicate)

    def introduces(self, passage: "Passage") -> bool:
        """Whether this sentence leads up to the next passage, as a heading does or one that ends in a colon."""
        if self.lines or wording.is_finished(self.lead):
            return False
        is_apart = passage.opens_block or passage.style == Style.BOLD or self.style == Style.LISTED
        return not is_apart or self.style == Style.BOLD or wording.leads_on(self.lead)


def trimmed(text: str) -> str:
    """Without the space round it, except before the first of several lines, where a drawing may have its floor."""
    return text.lstrip("\n").rstrip() if "\n" in text.strip() else text.strip()


def blocks(text: str) -> list[tuple[str, bool]]:
    """The paragraphs and code blocks, each with whether it is fenced. A list with blank lines in it is one."""
    found: list[tuple[list[str], bool]] = []
    for index, part in enumerate(_FENCE.split(text)):
        if index % 3:
            found += [([part], True)] if part is not None else []
            continue
        in_list = False
        for paragraph in filter(str.strip, _BLANK_LINES.split(part)):
            if not (in_list and _LISTED.match(paragraph)):
                found.append(([], False))
            found[-1][0].append(paragraph.strip("\n"))
            in_list = bool(_LISTED.match(found[-1][0][-1].rpartition("\n")[2]))
    return [("\n".join(paragraphs), fenced) for paragraphs, fenced in found]


def passages_in(block: tuple[str, bool], reader: "Reader", wrapped: bool = False) -> list[Passage]:
    """`wrapped` says that a route may run on over several lines, where otherwise each line has one step."""
    text, fenced = block
    if fenced:
        return [Passage("", Style.FENCED, [text], opens_block=True)]
    if (opening := re.search(r"^[\[{]\s*+[\"'\[{]", text, re.M)) and reader.read(text[opening.start() :]):
        before = passages_in((text[: opening.start()], False), reader) if opening.start() else []
        return [*before, Passage("", Style.PLAIN, [text[opening.start() :]])]  # JSON, over several lines
    found: list[Passage] = []
    for line in filter(str.strip, text.split("\n")):
        for sentence in _sentences(line, reader):
            if found and _joins(found[-1], sentence, wrapped or reader.expect == "all"):
                found[-1].lines += sentence.lines
                found[-1].style = Style.LISTED if sentence.style == Style.LISTED else found[-1].style
            else:
                sentence.opens_block = not found
                found.append(sentence)
    return found


def backwards(text: str, reader: "Reader") -> Iterator[Passage]:
    """From the last to the first, and lazily: the end of a long reply seldom needs its beginning."""
    for block in reversed(blocks(text)):
        yield from reversed(passages_in(block, reader))


def after_verb(text: str) -> Passage | None:
    """What follows "go" or "move" in a text of one sentence. Among several sentences, that would be just one step."""
    verb = None if "\n" in text or _SENTENCE_END.search(text) else _VERB.search(text)
    return verb and Passage(text[: verb.start()], Style.PLAIN, [text[verb.end() :]])


def is_a_length(text: str) -> bool:
    return len(text) < 50 and bool(STATED_LENGTH.fullmatch(plain(text).strip(WRAPPING)))


def _sentences(line: str, reader: "Reader") -> Iterator[Passage]:
    item = _LISTED.match(line)
    if item and _is_notation(line, reader):
        yield Passage("", Style.LISTED, [line])
        return
    label, rest = (item[0], line[item.end() :]) if item else ("", line)
    sentences = [rest] if _NUMBERED_IN_LINE.search(line) or not _WORD.search(line) else _split(rest)
    for index, sentence in enumerate([label + sentences[0], *sentences[1:]]):
        lead, text = _lead_and_text(sentence, reader)
        style = Style.LISTED if item else Style.BOLD if _BOLD.fullmatch(text or lead) else Style.PLAIN
        yield Passage(lead, style, [text] if text else [], not index)


def _split(line: str) -> list[str]:
    return _SENTENCE_END.sub("\\1\n", line).split("\n")


def _lead_and_text(sentence: str, reader: "Reader") -> tuple[str, str]:
    """The longest end of a sentence that is notation, and the words before it."""
    ends = [match.end() for match in _LEAD_END.finditer(sentence)][-_MOST_LEAD_ENDS:]
    for end in [0, *ends]:
        text = sentence[end:]
        if (
            (not end or text.strip(WRAPPING + ":"))
            and not text.rstrip("* ").endswith(":")
            and _is_notation(text, reader)
        ):
            is_prose = _ends_in_another_route(text) or (
                end and _is_said_of_something_else(sentence[:end], text, reader)
            )
            return (sentence, "") if is_prose else (sentence[:end], text)
    return sentence, ""


def _is_said_of_something_else(lead: str, text: str, reader: "Reader") -> bool:
    """As in "a shorter path is impossible"; or, where the routes are to be counted, in "the length is 4"."""
    if reader.read(text) == [None]:
        return len(text.split()) < 3 and not wording.names_the_whole(lead)
    return not _WORD.search(text) and wording.names_another_quantity(lead, reader.expect)


def _ends_in_another_route(text: str) -> bool:
    """As "right, down **right down**" does."""
    bold = text.count("**") == 2 and _ENDS_IN_BOLD.search(text[-1000:])
    return bool(bold) and len(moves_in(plain(bold[1])) or "") > 1  # type: ignore[index]


def _is_notation(text: str, reader: "Reader") -> bool:
    if not _WORD.search(text):
        return True
    if plain(text).strip(WRAPPING) == "yes" or (reader.expect == "route" and is_a_length(text)):
        return True
    return moves_in(plain(text)) is not None or bool(reader.read(text))


def _joins(passage: Passage, sentence: Passage, wrapped: bool) -> bool:
    """Whether a sentence is more of the passage before it, and not the same again or another answer."""
    if sentence.lead or not (passage.lines and sentence.lines):
        return False
    last, this = _Line.of(passage.lines[-1]), _Line.of(sentence.lines[0])
    if is_a_length(this.text) or _JUDGES_HEAD.fullmatch(last.text.strip(WRAPPING)):
        return True
    if passage.style == sentence.style == Style.LISTED:
        return wrapped or not (last.is_whole or this.is_whole)
    if wrapped and passage.style == sentence.style and (sentence.opens_line or this.narrates):
        sums_up = last.narrates and not this.narrates and len(this.moves or "") > 1
        return (last.moves is None) == (this.moves is None) and not sums_up
    if last.is_whole or this.is_whole:
        return False
    if not this.moves or (not last.moves and sentence.style == Style.LISTED):  # cells, or a row of a matrix
        return sentence.style != Style.BOLD or passage.style == Style.BOLD
    return passage.style == sentence.style and not passage.lead and last.is_a_step_like(this)


class _Line(NamedTuple):
    text: str  # `plain`
    moves: str | None  # as from `moves_in`
    narrates: bool

    @staticmethod
    def of(written: str) -> "_Line":
        text = plain(written)
        return _Line(text, moves_in(text), wording.narrates(text))

    @property
    def is_whole(self) -> bool:
        """Whether it is an answer in words, such as a claim or JSON, to which no line can add."""
        return self.moves is None and bool(_WORD.search(self.text))

    def is_a_step_like(self, other: "_Line") -> bool:
        """Whether each goes in one direction at most, and both are written in the same way."""
        are_straight = all(line.moves is not None and len({*line.moves}) <= 1 for line in (self, other))
        return are_straight and ("(" in self.text, self.narrates) == ("(" in other.text, other.narrates)
