"""Which passage of a reply is its final answer.

1. A reply that is an answer and nothing else is its own passage.
2. Otherwise it is the last closed tag, box or "Answer:", unless a different answer or a retraction follows.
   Only another of these replaces a tag or box; an "Answer:" may also be corrected in prose.
3. Failing that, it is the passage that ends the reply (`endings`).

Passages are never joined. Every doubt gives None, and no choice depends on which passage is right.
"""

import re
from itertools import zip_longest
from typing import TYPE_CHECKING

from ratmaze.check import markup, wording
from ratmaze.check.comparing import agree, answers_in, repeats_itself, takes_back
from ratmaze.check.endings import ending, is_about_a_part, is_cut_short
from ratmaze.check.notations import SO, Matrix, Reading, Walk, length_of
from ratmaze.check.passages import Passage, Style, backwards, blocks, passages_in, trimmed

if TYPE_CHECKING:
    from ratmaze.check.readings import Reader

_LABEL = re.compile(
    r"[Aa](?i:nswer(?:[ *_]*+(?::[*_]*+|=|-(?= )|(?P<heading>$))"
    r"|(?P<is> is\b)(?: therefore| thus| simply| as follows)?:?))",
    re.M,
)
_BEFORE_A_HEADING = re.compile(r"[\W_]*(?:(?:the|my|final) )*", re.I)
_BEFORE_IS = re.compile(rf"[\W_]*(?:(?:{SO}),? )?(?:the|my) (?:final |correct )?", re.I)
_PREDICATE = re.compile(r"(?<=is) (?!that )([A-Za-z ]++)(?:[.!]|\s*\Z)")
_SENTENCE_SO_FAR = re.compile(r"(?:.*(?:\n|(?<!e\.g)[.!?] ))?(.*)", re.S)
_OFFERS_A_CHOICE = re.compile(r"\b(?:or|(?<!or )not)[ $*`\\(]*\Z", re.I)
_ANSWERS_A_QUESTION = re.compile(  # "Is (2, 2) open? Answer: no."
    r"\?[\s*_]*+(?i:(?:so )?(?:the )?answer(?: is)?[\s*_:]*+(?=(?:yes|no)(?:[.,!*\n]|\Z)))"
)
_BETWEEN_ITEMS = re.compile(r"(?:[\W0-9]|and|quad|path|route)*+", re.I)
_CLOSERS = " \t\n$*`.\\])"  # of the markup round a tag
_DEEPEST = 3  # tags within tags


def find(reply: str, reader: "Reader") -> str | None:
    text = markup.spoken(reply)
    if text is None:
        return None
    return _find(trimmed(_ANSWERS_A_QUESTION.sub("? ", text.lstrip("\ufeff"))), reader, 0)


def _find(text: str, reader: "Reader", depth: int) -> str | None:
    if _stands_alone(text, reader):
        return text
    if markup.leaves_a_tag_open(text) or depth > _DEEPEST:
        return None
    tagged = markup.last_tagged(text)
    if not tagged and text.count("```") % 2:
        return None
    if label := _last_label(tagged.after if tagged else text, reader):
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
    if passage and reader.expect == "all":
        passage = _with_the_tags_before(passage, tagged.before, reader)
    lead, after = _sentence_so_far(tagged.before), tagged.after.lstrip(_CLOSERS.replace("\n", ""))
    if not after.strip(_CLOSERS):
        return None if _OFFERS_A_CHOICE.search(lead) else passage
    if passage is None or wording.mentions_a_tag(lead, tagged.after, reader.read(passage) == [None]):
        return ending(after, reader)
    return None if _is_withdrawn(passage, after, [*backwards(after, reader)], reader) else passage


def _with_the_tags_before(passage: str, before: str, reader: "Reader") -> str | None:
    """A list may have a tag for each route. With prose between them, it might as well be a change of mind."""
    routes = [passage]
    for content, gap in markup.tags_backwards(before) if _is_one_route(passage, reader) else ():
        if not _is_one_route(content, reader) or agree(reader.read(content), reader.read(passage)):
            break
        if not _BETWEEN_ITEMS.fullmatch(gap):
            return None
        routes.append(content.strip())
    return "\n".join(reversed(routes))


def _is_one_route(text: str, reader: "Reader") -> bool:
    return any(isinstance(reading, list) and len(reading) == 1 for reading in reader.read(text))


def _last_label(text: str, reader: "Reader") -> re.Match[str] | None:
    """The last "Answer:", heading "Answer", or sentence that begins "The answer is"."""
    for label in reversed([*_LABEL.finditer(text)]):
        lead = _sentence_so_far(text[max(0, label.start() - 300) : label.start()])
        if label.lastgroup is None:
            counts = not wording.mentions_a_label(lead + label[0])
        else:
            counts = bool((_BEFORE_IS if label["is"] else _BEFORE_A_HEADING).fullmatch(lead))
        if counts and not _describes_the_answer(label, reader):
            return label
    return None


def _describes_the_answer(label: re.Match[str], reader: "Reader") -> bool:
    """As "The answer is correct." does, and "The answer is right." may."""
    predicate = _PREDICATE.match(label.string, label.end())
    if predicate is None:
        return False
    words = predicate[1]
    return words in ("right", "no", "false") or not (reader.read(words) or wording.names_a_step(words))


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
    after = after.lstrip("`") if first.style == Style.FENCED else after
    is_cut = not wording.is_finished(after) and is_cut_short(after, after)
    if not is_cut and not _is_withdrawn(first.text, after, later[::-1], reader):
        return first.text
    return _correction(after, later[-1], reader.read(first.text) == [None], reader)


def _correction(after: str, last: Passage, no_route: bool, reader: "Reader") -> str | None:
    """What replaces a labelled answer: the `last` passage of the text `after` it, if that is clearly meant to."""
    overrules = last.style == Style.BOLD or wording.concludes(last.lead) or wording.retracts(after, no_route)
    return ending(after, reader) if overrules and not (last.is_ambiguous or wording.continues(after)) else None


def _is_withdrawn(passage: str, after: str, later: list[Passage], reader: "Reader") -> bool:
    """Whether a marked passage is put in doubt by the text `after` it, whose passages are `later`, last first."""
    answer = reader.read(passage)
    if takes_back(after, answer, reader) or wording.continues(after):
        return True
    if any(_is_rival(each, before, answer, reader) for each, before in zip_longest(later, later[1:])):
        return True
    return wording.goes_on_working(later[0].lead if later and wording.is_finished(after) else after)


def _is_rival(passage: Passage, before: Passage | None, answer: list[Reading], reader: "Reader") -> bool:
    """Whether a later passage gives a different answer. An explanation may go over the steps of the same one."""
    other = answers_in(passage.text, reader)
    if not other or agree(answer, other) or is_about_a_part(passage.lead, reader):
        return False
    if passage.is_ambiguous:
        lead = passage.lead or (before.lead if before else "")
        return other == [None] and (not lead or wording.names_the_whole(lead))
    whole, part = answer[0] if answer else None, other[0]
    is_a_part = isinstance(whole, Walk) and isinstance(part, Walk) and part.word in whole.word
    if is_a_part and (wording.casts_doubt(passage.lead) if passage.lead else passage.is_step):
        return False
    return (
        not passage.lead or part is None or wording.presents(passage.lead, reader.expect) or (length_of(part) or 0) > 1
    )


def _sentence_so_far(text: str) -> str:
    return _SENTENCE_SO_FAR.fullmatch(text[-300:])[1]  # type: ignore[index]
