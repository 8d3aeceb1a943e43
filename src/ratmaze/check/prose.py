"""Where in a longer reply, such as a language model's, the answer may be.

Only one passage is ever graded, the first of these that is readable, so a reply gains nothing by offering several.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ratmaze.check.notations import STATED_LENGTH, WRAPPING, is_steps, says_no_route

BARE, OFFERED, FINAL = range(3)  # how strongly the words before a passage present it as the answer

_THINKING = re.compile(r"</think(?:ing)?>")
_TAG = re.compile(r"<(?:final_)?(?:answer|solution|path|route)(?:_start)?>|\\boxed\{")
_TAG_END = re.compile(r"<[/|a-uw-z]")  # a lone < or <v is a move
_LATEX = re.compile(r"\\(rightarrow|to)\b|\\(?:text[a-z]*|math[a-z]+|left|right)\b|\\[()\[\],; ]")
_FENCE = re.compile(r"```(?:[a-z]*[ \t]*\r?\n)?")
_SENTENCE_END = re.compile(r"\n|(?<=[^0-9][.!?]) +|, (?=which )| and (?=it )|<\|[a-z_]*end[a-z_]*\|>")
_LEAD_IN = re.compile(r".*(?:(?<![0-9]):|\b(?:is|are|be)\b| = |answer -(?= ))")
_WEAK_LEAD_IN = re.compile(r"\b(?:via|go|move)\b")
_FINAL = re.compile(r"\banswer\W{0,6}(?::|\bis\b|$)")
_OFFER = re.compile(r"\b(?:answer|path|route|solution|moves|directions|steps|sequence|cells|matrix|output|result)\b")
_DOUBT = re.compile(r"\b(?:not(?! (?:hit|cross|pass|touch|revisit))|wrong|invalid|incorrect|fails?|blocked)\b|n't")
# Two words, or one that is punctuated or a heading. A lone word may be a route with a slip in it.
_WORDY = re.compile(r"[a-z](?:[^a-z]++[a-z]|\W{0,2}[.!?:])|# [a-z]")


@dataclass
class _Passage:
    rank: int
    lines: list[str] = field(default_factory=list)


def passages(text: str) -> Iterator[str]:
    """The likeliest first: what is called the answer, then the last route offered, then what stands at an end."""
    text = _THINKING.split(text)[-1]
    if tags := list(_TAG.finditer(text)):
        rest = text[tags[-1].end() :]
        text = _TAG_END.split(rest, maxsplit=1)[0] if tags[-1][0].startswith("<") else _braced(rest)
    text = _LATEX.sub(lambda match: "->" if match[1] else "", text)
    if tags:
        yield text.strip("{}")
    found = [_Passage(BARE)]
    for number, part in enumerate(_FENCE.split(text)):
        if number % 2:
            _begin(found, OFFERED, part)
            _begin(found, BARE)
        else:
            for sentence in _SENTENCE_END.split(part):
                _add(found, sentence)
    last_final = max((index for index, passage in enumerate(found) if passage.rank == FINAL), default=0)
    found = found[last_final:]
    at_an_end = [passage for passage in (found[-1], found[0]) if passage.rank == BARE]
    offered = sorted((passage for passage in reversed(found) if passage.rank), key=lambda passage: -passage.rank)
    yield from ("\n".join(passage.lines) for passage in offered + at_an_end if passage.lines)
    # Among several sentences, "we go down" may be just one step of the reasoning.
    if (verb := _WEAK_LEAD_IN.search(text)) and not _DOUBT.search(text) and not _SENTENCE_END.search(text.strip()):
        yield text[verb.end() :]


def _braced(text: str) -> str:
    """Up to the brace that closes one already open."""
    depth = 1
    for brace in re.finditer("[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return text[: brace.start()]
    return text


def _begin(found: list[_Passage], rank: int, *lines: str) -> None:
    """What presented an empty passage presents the next: "Answer:" may be followed by "The path is"."""
    if rank and not found[-1].lines:
        rank = max(rank, found.pop().rank)
    found.append(_Passage(rank, list(lines)))


def _add(found: list[_Passage], sentence: str) -> None:
    if not sentence.strip(WRAPPING + "-="):
        return
    if says_no_route(sentence) and len(sentence.split()) > 1:
        _begin(found, OFFERED, sentence)
        _begin(found, BARE)
    elif _is_notation(sentence) and not _is_heading(sentence):
        found[-1].lines.append(sentence)
    else:
        lead_in = _LEAD_IN.match(sentence)
        words, rest = (lead_in[0], sentence[lead_in.end() :]) if lead_in else (sentence, "")
        offers = _OFFER.search(words) and not _DOUBT.search(words) and (lead_in or _is_heading(words))
        _begin(found, FINAL if offers and _FINAL.search(words) else OFFERED if offers else BARE)
        if _DOUBT.search(words) and lead_in:
            found[-1].lines.append(words)  # which makes whatever it presents unreadable
        _add(found, rest)


def _is_notation(sentence: str) -> bool:
    sentence = STATED_LENGTH.sub("", sentence.rstrip(WRAPPING)) if "(" in sentence[-30:] else sentence
    return not _WORDY.search(sentence) or is_steps(sentence) or says_no_route(sentence)


def _is_heading(sentence: str) -> bool:
    return len(sentence) < 40 and bool(_OFFER.fullmatch(sentence.strip(WRAPPING).rpartition(" ")[2]))
