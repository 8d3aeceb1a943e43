"""The first step: from whatever was handed in to the answer alone. `finding` does that for prose."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ratmaze.decoding import decode
from ratmaze.errors import MazeError, quote
from ratmaze.limits import longest_answer

if TYPE_CHECKING:
    from ratmaze.check.readings import Reader

NO_ANSWER = ...  # stands for a reply that has none, since None claims that there is no route

# Such a reply is one line, with no markup, no full stop inside it, and no lone letter at its end. If all of it can be
# read, there is no need to look for the answer within it.
_SIMPLE = re.compile(r"[^\n.*`<\"“]*+(?<! [a-z])\.?\s*+")


def pattern_of(extract: str | re.Pattern[str]) -> re.Pattern[str]:
    if not isinstance(extract.pattern if isinstance(extract, re.Pattern) else extract, str):
        raise MazeError(f"extract must be a regular expression for text, not {quote(extract)}")
    try:
        return re.compile(extract)
    except (re.error, OverflowError, RecursionError) as error:
        raise MazeError(f"{quote(extract)} is no regular expression to extract with: {error}") from None


def final_answer(reply: Any, reader: "Reader", pattern: re.Pattern[str] | None = None) -> Any:
    """The passage to grade, or NO_ANSWER. What is not text, such as a list of cells, is the answer as it stands."""
    reply = _last_message(reply)
    if _size(reply) > longest_answer(reader.puzzle.board.rows * reader.puzzle.board.cols):
        return NO_ANSWER
    if isinstance(reply, bytes):
        try:
            reply = decode(reply)
        except MazeError:
            return NO_ANSWER
    if pattern is not None and reply is not None:
        reply = _last_match(pattern, reply) if isinstance(reply, str) else NO_ANSWER
    if not isinstance(reply, str):
        return reply
    if _SIMPLE.fullmatch(reply) and reader.read(reply.strip()):
        return reply.strip()
    from ratmaze.check.finding import find  # its patterns take a few milliseconds to compile

    passage = find(reply, reader)
    return NO_ANSWER if passage is None else passage


def _last_message(reply: Any) -> Any:
    """Of a chat, or one message of it, the text that the model wrote last. Anything else stays as it is."""
    message = reply[-1] if isinstance(reply, list | tuple) and reply else reply
    if not isinstance(message, dict) or not isinstance(message.get("role"), str):
        return reply
    content = message.get("content")
    if isinstance(content, list):  # in parts, among which the thinking has no "text"
        texts = [part.get("text") if isinstance(part, dict) else part for part in content]
        content = "\n\n".join([text for text in texts if isinstance(text, str)])
    return content if message["role"] in ("assistant", "model") and isinstance(content, str) else NO_ANSWER


def _last_match(pattern: re.Pattern[str], text: str) -> Any:
    """What the first group that took part caught; or the whole match, if the pattern has no groups."""
    last = None
    for match in pattern.finditer(text):
        last = match if match[0] else last
    if last is None:
        return NO_ANSWER
    return next((group for group in last.groups() if group is not None), last[0])


def _size(answer: Any, depth: int = 0) -> int:
    """About how many characters an answer has, counted without copying it."""
    if isinstance(answer, str | bytes):
        return len(answer)
    if isinstance(answer, list | tuple) and answer and depth < 5:
        if isinstance(answer[0], str):
            return sum(len(line) + 1 for line in answer if isinstance(line, str))
        return len(answer) * max(1, _size(answer[0], depth + 1))  # the rows of a table are alike
    if isinstance(answer, np.ndarray):
        return answer.size * answer.itemsize // 4 if answer.dtype.kind == "U" else answer.size
    if isinstance(answer, Mapping) and depth < 5:
        return sum(_size(value, depth + 1) for value in answer.values())
    return 1
