"""Which passage of a reply is its final answer.

1. A reply that is an answer and nothing else is its own passage.
2. Otherwise it is the last closed tag, box or "Answer:", unless a different answer or a retraction follows.
3. Failing that, it is the passage that ends the reply (`endings`).

Passages are never joined. Every doubt gives None, and no choice depends on which passage is right.
"""

import re
from typing import TYPE_CHECKING

from ratmaze.check import markup, wording
from ratmaze.check.comparing import agree, answers_in, repeats_itself
from ratmaze.check.endings import ending, is_cut_short
from ratmaze.check.notations import Matrix, Reading, Walk, length_of
from ratmaze.check.passages import Passage, Style, backwards, blocks, passages_in, trimmed

if TYPE_CHECKING:
    from ratmaze.check.readings import Reader

_LABEL = re.compile(
    r"[Aa](?i:nswer(?:[ *_]*+(?::[*_]*+|=|-(?= )|(?P<heading>$))|(?P<is> is\b)(?: therefore| thus)?:?))", re.M
)
_BEFORE_A_HEADING = re.compile(r"[\W_]*(?:(?:the|my|final) )*", re.I)
_BEFORE_IS = re.compile(r"[\W_]*(?:(?:so|thus|hence|therefore),? )?(?:the|my) (?:final |correct )?", re.I)
_SENTENCE_SO_FAR = re.compile(r"(?:.*(?:\n|(?<!e\.g)[.!?] ))?(.*)", re.S)
_OFFERS_A_CHOICE = re.compile(r"\b(?:or|not)\W*\Z", re.I)
_CLOSERS = " \t\n$*`.\\])"  # of the markup round a tag
_DEEPEST = 3  # tags within tags


def find(reply: str, reader: "Reader") -> str | None:
    text = markup.spoken(reply)
    return None if text is None else _find(trimmed(text.lstrip("\ufeff")), reader, 0)


def _find(text: str, reader: "Reader", depth: int) -> str | None:
    if _stands_alone(text, reader):
        return text
    if markup.leaves_a_tag_open(text) or text.count("```") % 2 or depth > _DEEPEST:
        return None
    tagged = markup.last_tagged(text)
    if label := _last_label(tagged.after if tagged else text):
        return _after_label(label, reader)
    return _in_tag(tagged, reader, depth) if tagged else ending(text, reader)


def _stands_alone(text: str, reader: "Reader") -> bool:
    """Whether all of a text is one answer."""
    readings = reader.read(text)
    if not text or not readings:
        return bool(readings)
    if text.lstrip().startswith(("{", "[")) or any(isinstance(reading, Matrix) for reading in readings):
        return True
    if length_of(readings[0]) == 0 or (reader.expect == "all" and "**" not in text and "`" not in text):
        return True
    if is_cut_short(text, "") or re.search(r"[a-z]{2} [rdlu]\Z", text[-4:]) or len(blocks(text)) > 1:
        return False
    # An answer that is given twice changes its style at the end, so the middle of a long one need not be cut up.
    lines = text.split("\n")
    ends = "\n".join(lines if len(lines) < 9 else [lines[0], *lines[-3:]])
    return not repeats_itself(text, reader) and len(passages_in((ends, False), reader, wrapped=True)) == 1


def _in_tag(tagged: markup.Tagged, reader: "Reader", depth: int) -> str | None:
    content = trimmed(tagged.content)
    passage: str | None = content
    if "\n" in content or not reader.read(content):  # a tag may hold a whole reply
        passage = _find(content, reader, depth + 1) or (None if reader.read(content) else content)
    lead, after = _sentence_so_far(tagged.before), tagged.after.lstrip(_CLOSERS.replace("\n", ""))
    if not after.strip(_CLOSERS):
        return None if _OFFERS_A_CHOICE.search(lead) else passage
    if passage is None or wording.only_mentions(lead, tagged.after):
        return ending(after, reader)
    return _unless_withdrawn(passage, after, [*backwards(after, reader)], reader)


def _last_label(text: str) -> re.Match[str] | None:
    """The last "Answer:", heading "Answer", or sentence that begins "The answer is"."""
    for label in reversed([*_LABEL.finditer(text)]):
        lead = _sentence_so_far(text[max(0, label.start() - 300) : label.start()])
        if label.lastgroup is None:
            counts = not wording.only_mentions(lead + label[0])
        else:
            counts = bool((_BEFORE_IS if label["is"] else _BEFORE_A_HEADING).fullmatch(lead))
        if counts:
            return label
    return None


def _after_label(label: re.Match[str], reader: "Reader") -> str | None:
    text = label.string[label.end() :]
    found = [passage for block in blocks(text) for passage in passages_in(block, reader, wrapped=True)]
    if len(found) > 1 and found[0].introduces(found[1]) and wording.presents(found[0].lead, reader.expect):
        del found[0]  # "Answer: the path is:"
    if not found:
        return None
    first, *later = found
    if not answers_in(first.text, reader) or (first.lead and not wording.presents(first.lead, reader.expect)):
        return ending(text, reader)
    if repeats_itself(first.text, reader) or (later and first.style == later[0].style == Style.LISTED):
        return ending(text, reader)  # there may be more of it
    if not later:
        return None if first.style != Style.FENCED and is_cut_short(label.string, first.text) else first.text
    after = text
    for line in first.lines:
        after = after.partition(line)[2]
    if label["is"] and (wording.goes_on_working(after) or not wording.is_finished(after)):
        return ending(label.string, reader)  # it was said in passing, on the way to another answer
    return _unless_withdrawn(
        first.text, after.lstrip("`") if first.style == Style.FENCED else after, later[::-1], reader
    )


def _unless_withdrawn(passage: str, after: str, later: list[Passage], reader: "Reader") -> str | None:
    """A marked passage, or what replaces it in the text `after` it, whose passages are `later`, last first."""
    answer, last = reader.read(passage), later[0] if later else Passage("", Style.PLAIN)
    if wording.retracts(after, no_route=answer == [None]):
        return ending(after, reader)
    if wording.continues(after):
        return None
    if any(_is_rival(each, answer, reader) for each in later):
        overrules = last.style == Style.BOLD or wording.concludes(last.lead) or not answer
        return ending(after, reader) if overrules else None
    still_working = wording.goes_on_working(last.lead if wording.is_finished(after) else after)
    return ending(after, reader) if still_working or is_cut_short(after, after) else passage


def _is_rival(passage: Passage, answer: list[Reading], reader: "Reader") -> bool:
    """Whether a later passage gives a different answer. An explanation may go over the steps of the same one."""
    other = answers_in(passage.text, reader)
    if not other or agree(answer, other):
        return False
    if passage.lead:
        return wording.presents(passage.lead, reader.expect) or (length_of(other[0]) or 0) > 1
    whole, part = answer[0] if answer else None, other[0]
    return not (passage.is_step and isinstance(whole, Walk) and isinstance(part, Walk) and part.word in whole.word)


def _sentence_so_far(text: str) -> str:
    return _SENTENCE_SO_FAR.fullmatch(text[-300:])[1]  # type: ignore[index]
