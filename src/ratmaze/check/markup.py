"""What a language model puts round its answer: its thinking, its special tokens, and tags and boxes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Each pattern begins with its bracket, outside any group and with its case fixed, which makes a search far quicker.
_THOUGHT = r"(?:seed:)?think(?:ing)?|thoughts?|reasoning|analysis|scratchpad|reflection"
_THINKING_BEGINS = re.compile(
    rf"[<◁\[](?i:(?<!\[)(?:{_THOUGHT})[>▷]|think\]|\|begin_of_thought\|>|\|channel\|>analysis|\|im_start\|>user)"
)
_THINKING_ENDS = re.compile(  # or the model's turn begins, after a prompt
    rf"[<◁\[](?i:/(?:{_THOUGHT}|inst)[>▷\]]|\|end_of_thought\|>|\|channel\|>final|start_of_turn>model"
    r"|\|(?:im_start|start_header_id)\|>assistant|\|assistant\|>)"
)
_MOVE_TOKEN = re.compile(r"<\|(?i:(up|down|left|right))\|>")
_OTHER_TOKEN = re.compile(r"[<\[](?i:[|\uff5c](?!\w+_of_box)[\w▁]{1,40}[|\uff5c]>|/?s>|(?:eos|pad|end_of_turn)[>\]])")

_NAME = r"(?:final[_ -]?)?(?:answer|solution|path|route)s?"
_OPENING = rf"{_NAME}(?:_start)?>|\|begin_of_box\|>|answer\]"
_CLOSING = rf"/{_NAME}>|{_NAME}_end>|\|end_of_box\|>|/answer\]"
_MENTION = re.compile(rf"<(?i:(?:{_OPENING})(?:[ .…]*+<(?:{_CLOSING}))?`? tags?\b)")
_TAG = re.compile(rf"[<\[\\](?i:({_OPENING})|({_CLOSING})|(?<=\\)(?:boxed|fbox) ?\{{)")
_BOLD_ON_LINES = re.compile(r"\*\*\n([^*\n]++)\n\*\*\s*+\Z")
_BRACE = re.compile("[{}]")


class Tagged(NamedTuple):
    before: str
    content: str
    after: str


def spoken(reply: str) -> str | None:
    """The reply without its thinking and special tokens; None if it ends while thinking."""
    reply = _BOLD_ON_LINES.sub(r"**\1**", reply.replace("\r\n", "\n").rstrip().removesuffix("\n\n---"))
    if "<" not in reply and "[" not in reply and "◁" not in reply:
        return reply
    *thoughts, text = _THINKING_ENDS.split(reply)
    if _THINKING_BEGINS.search(text):
        return None
    text = _MENTION.sub("tags", _OTHER_TOKEN.sub("\n", _MOVE_TOKEN.sub(r" \1 ", text)))
    if thoughts and not text.strip():  # the reasons may come after a tagged answer
        opening, *later = _THINKING_BEGINS.split(thoughts[0])
        return opening if later and last_tagged(opening) else None
    return text


def last_tagged(text: str) -> Tagged | None:
    """The last tag or box that is closed."""
    *_, last = [None, *_closed(text)]
    return last and Tagged(text[: last[0]], text[last[1] : last[2]], text[last[3] :])


def tags_backwards(text: str) -> Iterator[tuple[str, str]]:
    """What each closed tag or box holds, and the text from there to the next."""
    end = len(text)
    for opening, first, last, closing in reversed([*_closed(text)]):
        yield text[first:last], text[closing:end]
        end = opening


def _closed(text: str) -> Iterator[tuple[int, int, int, int]]:
    """Where each begins, where its content begins and ends, and where it ends. An empty one must end the text."""
    opening = None
    box_end = 0
    for tag in _TAG.finditer(text):
        if tag[1]:
            opening = tag
        elif tag[2]:
            if opening and (tag.end() == len(text) or text[opening.end() : tag.start()].strip()):
                yield opening.start(), opening.end(), tag.start(), tag.end()
            opening = None
        elif tag.start() >= box_end:
            box_end = _closing_brace(text, tag.end())
            if box_end < len(text) and text[tag.end() : box_end].strip():
                yield tag.start(), tag.end(), box_end, box_end + 1


def leaves_a_tag_open(text: str) -> bool:
    """Whether the last tag or box was begun and not ended."""
    *_, last = [None, *_TAG.finditer(text)]
    return last is not None and not last[2] and (bool(last[1]) or _closing_brace(text, last.end()) == len(text))


def _closing_brace(text: str, start: int) -> int:
    """The index of the brace that closes one already open, or the text's length if none does."""
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return len(text)
