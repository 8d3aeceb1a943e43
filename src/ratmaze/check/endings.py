"""The passage that ends a reply, where no tag or label marks the answer.

It counts if words present it as the answer ("so the path is: ...") or if it is set off from all before it. It does not
if it may be a try, a step, one of several, or the place at which the reply was cut.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, takewhile
from typing import TYPE_CHECKING

from ratmaze.check import wording
from ratmaze.check.claims import total_in
from ratmaze.check.comparing import agree, answers_in, repeats_itself, takes_back
from ratmaze.check.notations import CELL, WRAPPING, length_of, moves_in, plain
from ratmaze.check.passages import Passage, Style, after_verb, backwards, is_a_length

if TYPE_CHECKING:
    from ratmaze.check.readings import Reader

_DANGLING = re.compile(
    r"(?:[,;:(\[{=|…]|\.\.|[\w)]\W*-|(?:\)|\w\w) ?(?:-?>|=>|→)"  # punctuation that promises more
    r"|\b(?:then|and|to|at|from|the|go|move|step)"
    r"|(?:up|down|left|right)\W++[rdlu]|(?-i:[a-z]{2} [rdlu])"  # the first letter of a word
    r"|\n\W*+(?:step )?[0-9]++[.):]|\n[<*#`\\-]++|\A<|<\w++)\s*\Z",  # the beginning of an item, of markup or of a tag
    re.I,
)
_WORD_BEGUN = re.compile(r"[^0-9]|[A-Z][a-z]|[NSEWnsew][nsew]++|Right|Left|Down")  # as "Row", "We" or "Right, so" begin
_MOST_REMARKS = 3  # sentences after an answer


def ending(text: str, reader: "Reader") -> str | None:
    """The passage that ends a text, but for a few remarks on it, if nothing puts it in doubt."""
    earlier = backwards(text, reader)
    last = _with_its_total(next(earlier, None), earlier, reader)
    if last and not last.lines and last.lead.endswith(":") and wording.presents(last.lead, reader.expect):
        return "" if reader.read("") else None  # "Path:", where no move is needed
    remarks: list[str] = []
    while last and not last.lines and len(remarks) < _MOST_REMARKS and _is_a_remark(last.lead, True, reader):
        remarks.insert(0, last.lead)
        last = next(earlier, None)
    if last is None or not answers_in(last.text, reader):
        return _told_outright(text.strip(), reader)
    if last.style != Style.FENCED and (is_cut_short(text, last.text) or repeats_itself(last.text, reader)):
        return None
    previous = next(earlier, None)
    if remarks and not _outlasts(last, previous, remarks, reader):
        return None
    return last.text if _is_final(last, previous, earlier, reader) else None


def _with_its_total(last: Passage | None, earlier: Iterator[Passage], reader: "Reader") -> Passage | None:
    """A route's length, or the number of routes in a list, may have a paragraph of its own."""
    if last is None:
        return None
    line = last.lead + last.text if reader.expect == "all" else last.text
    if not (
        total_in(plain(line)) is not None if reader.expect == "all" else reader.expect == "route" and is_a_length(line)
    ):
        return last
    before = next(earlier, None)
    return before and replace(before, lines=[*before.lines, line])


def _outlasts(passage: Passage, previous: Passage | None, remarks: list[str], reader: "Reader") -> bool:
    """Whether a passage stands out from the reasoning, and the sentences after it only comment on it."""
    answer = reader.read(passage.text)
    lead = passage.lead or (previous.lead if previous and previous.introduces(passage) else "")
    if passage.is_ambiguous or (length_of(answer[0]) == 1 and not lead):  # "Right. This is a maze."
        return False
    is_marked = passage.style == Style.BOLD or (passage.style == Style.FENCED and bool(lead))
    if not (is_marked or previous is None or (answer != [None] and wording.concludes(lead))):
        return False
    are_remarks = all(_is_a_remark(remark, answer == [None], reader) for remark in remarks)
    return are_remarks and not takes_back("\n".join(remarks), answer, reader)


def _is_a_remark(sentence: str, no_route: bool, reader: "Reader") -> bool:
    """Whatever may follow a route may also follow the claim that there is `no_route`."""
    return wording.is_a_remark(sentence, no_route) or wording.names_another_quantity(sentence, reader.expect)


def _is_final(last: Passage, previous: Passage | None, earlier: Iterator[Passage], reader: "Reader") -> bool:
    if last.lead:
        return _is_presented(last, last, reader) and _is_settled(last, last.lead, previous, earlier, reader)
    if previous and previous.introduces(last):
        return _is_presented(last, previous, reader) and _is_settled(last, previous.lead, previous, earlier, reader)
    return previous is None or _is_set_off(last, previous, earlier, reader)


def is_cut_short(text: str, passage: str) -> bool:
    """Whether a text, which ends in this passage, stops in the middle of something."""
    line = text.rstrip().rpartition("\n")[2]
    if re.search("[A-Za-z0-9]", passage or line) and any(line.count(mark) % 2 for mark in ("**", "`", '"', "$")):
        return True
    is_open = any(passage.count(opening) > passage.count(closing) for opening, closing in ("()", "[]", "{}"))
    return is_open or bool(_DANGLING.search(passage[-40:]))


def _told_outright(text: str, reader: "Reader") -> str | None:
    """The moves of a reply that is one sentence, such as "You should go down, right."."""
    told = after_verb(text)
    if told is None or not wording.is_finished(text) or not answers_in(told.text, reader):
        return None
    in_doubt = wording.casts_doubt(told.lead) or wording.names_a_move(told.lead) or re.search(CELL, told.lead)
    return None if in_doubt else told.text


def _is_presented(passage: Passage, sentence: Passage, reader: "Reader") -> bool:
    """Whether the sentence that leads up to a passage gives it as the answer to the whole maze."""
    lead = sentence.lead
    if _is_half_a_word(passage) or "?" in lead[-5:]:
        return False
    if wording.names_another_quantity(lead, reader.expect) and passage.text.strip(WRAPPING).isdigit():
        return False
    if passage.style == Style.BOLD and sentence is not passage and not passage.is_ambiguous:
        return not wording.casts_doubt(lead)
    if not wording.presents(lead, reader.expect) or (sentence.style == Style.LISTED and not wording.concludes(lead)):
        return False
    if (passage.is_ambiguous or reader.read(passage.text) == [None]) and not wording.names_the_whole(lead):
        return False
    return not is_about_a_part(lead, reader)


def is_about_a_part(lead: str, reader: "Reader") -> bool:
    """Whether it speaks of the way from a cell that is no end, or of the number of ways to one."""
    places = re.findall(rf"(?:from{'|to|reach' * (reader.expect == 'count')}) {CELL}", lead, re.I)
    return not all(reader.is_end((int(row), int(col))) for row, col in places)


def _is_settled(
    passage: Passage, lead: str, previous: Passage | None, earlier: Iterator[Passage], reader: "Reader"
) -> bool:
    """Whether a presented passage is the only one on offer: any other was taken back, or this one concludes."""
    is_in_a_series = previous is not None and previous.lines and previous.lead == lead
    overrules = passage.style == Style.BOLD or wording.concludes(lead) or wording.retracts(lead)
    if overrules and not (is_in_a_series or passage.is_ambiguous):
        return True
    for other in chain([previous] if previous else [], earlier):
        rival = answers_in(other.text, reader)
        if rival and (not other.lead or wording.presents(other.lead, reader.expect)):
            return agree(reader.read(passage.text), rival)
        if wording.retracts(other.lead):
            break
    return True


def _is_set_off(passage: Passage, previous: Passage, earlier: Iterator[Passage], reader: "Reader") -> bool:
    """Whether a passage that nothing introduces is an answer in its own right, and those next to it say the same."""
    is_bold = passage.style == Style.BOLD
    if _is_half_a_word(passage) or not (is_bold or _is_clear_in_plain_type(passage, previous, reader)):
        return False
    neighbours = takewhile(lambda other: bool(other.lines), chain([previous], earlier))
    # Bold type overrules the plain, and any answer overrules the list of steps that it sums up.
    rivals = [
        other
        for other in neighbours
        if (other.style == Style.BOLD and not other.lead if is_bold else other.style != Style.LISTED)
    ]
    return not any(_differs(rival, passage, reader) for rival in rivals)


def _differs(other: Passage, passage: Passage, reader: "Reader") -> bool:
    """Moves that cannot be read may differ too: they may be several routes. Steps need not be readable."""
    if readings := answers_in(other.text, reader):
        return not agree(reader.read(passage.text), readings)
    return not other.is_step and bool(moves_in(plain(other.lines[-1])))


def _is_clear_in_plain_type(passage: Passage, previous: Passage, reader: "Reader") -> bool:
    text, reading = passage.text, reader.read(passage.text)[0]
    is_a_sentence = not passage.opens_line and wording.is_finished(text)
    after_a_move = wording.names_a_move(previous.lead + previous.text)
    if passage.style == Style.LISTED or is_about_a_part(text, reader):
        return False
    if reading is None and len(text.split()) > 2:  # a sentence, which must be finished, and not about the try before it
        return wording.is_finished(text) and (wording.concludes(text) or not after_a_move)
    if reading is None:
        return not passage.is_ambiguous and not is_a_sentence
    if passage.style == Style.FENCED or reader.expect != "route":
        return True
    may_be_second_half = not (passage.opens_block or previous.lead) and previous.text == text
    return not (passage.is_step or may_be_second_half or (is_a_sentence and (length_of(reading) == 1 or after_a_move)))


def _is_half_a_word(passage: Passage) -> bool:
    return bool(_WORD_BEGUN.fullmatch(passage.text.lstrip("# ")))
