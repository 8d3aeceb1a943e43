"""The English that tells a final answer from a try, an example or one that is taken back.

A word that is missing from the first group below costs an `unreadable`. One that is missing from the others could cost
a wrong verdict, so those are generous.
"""

import re

from ratmaze.check.notations import CELL, SO, cells_named
from ratmaze.check.verdict import Expect
from ratmaze.rules import Cell


def _any(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.I)


# Words that present an answer.
_RESULT = "answer|output|result|response|conclusion|correction|write|return"
_ANSWER = f"{_RESULT}|should be|i get|we get|gives(?: us)?"
_NAMES = {
    "route": _any(f"{_ANSWER}|path|route|solution|way|moves|movements|directions|steps|sequence|cells|matrix|solved"),
    "all": _any(f"{_ANSWER}|paths|routes|solutions|ways|list|only (?:path|route)"),
    "count": _any(f"{_ANSWER}|count|total|paths|routes|solutions|ways|there are|there is|maze has"),
    "length": _any(f"{_ANSWER}|length|distance|moves|steps|shortest|minimum|fewest"),
}
_CONCLUDES = _any(f"{SO}|final|answer|output|conclusion|correct(?:ed|ion)?|shortest|optimal")
_NAMES_THE_WHOLE = re.compile(  # "the path is", but not "a shorter path is" or "going down is"
    rf"(?:\b(?:{_RESULT}|get)(?: here)?"
    rf"|\b(?:{SO}),? it"
    r"|(?:\A\W*|\b(?:the|a|shortest|minimum|final|valid|all|of) )"
    r"(?:path|route|solution|maze|problem|task|length|distance|minimum|steps|moves|directions)s?(?: found| length)?)"
    r"(?: (?:from|to|for) (?:(?!is )\S++ ?){1,6}?)?(?: ?(?:is|are|\w+ be)(?: \w+)?)?[\s*_:=]*\Z",
    re.I,
)
_QUANTITY = re.compile(
    r"\bnumber of (?:\w+ ){0,2}?(?:(?P<count>path|route|way|solution)|(?P<length>move|step))|\bnumber of"
    r"|\b(?P<extent>length|distance|moves|steps)\b",
    re.I,
)
_HANDS_OVER = re.compile(rf"\W*(?:{SO}|(?:\w+, )?here(?: you go| it is)?)\W*", re.I)

# Words that make what follows a condition, an example, one of several or a part.
_EXAMPLE = _any(r"example|sample|e\.g|such as|(?<!looks )like|said|says|(?:should|must|need)\b.{0,80}\bformat\w*")
_SUPPOSES = _any(
    rf"{_EXAMPLE.pattern}|if|when|unless|whether|(?:in|which) case|otherwise|suppose|assum\w+|\Awithout"  # a condition
    r"|maybe|perhaps|might|guess|claims?|thought|tentative|draft|provisional|preliminary|possible(?= answer)"
    r"|after (?:going|moving|that)|from t?here|(?:start|begin)\w* with|rest of the|x, ?y"  # not the route as asked
)
_QUALIFIES = _any(
    r"try|trying|tried|attempt|could|can (?:go|move|either)|consider|explor\w+|check\w*|verif\w+|test\w*"  # a try
    r"|or|option|candidate|another|other|alternat\w+|longer|(?:path|route) #?(?:[0-9]+|[a-d])(?=\W*:)"  # one of several
    r"|so far|current\w*|partial|next|(?<!th.)first|second|last|remaining|rest|then|continu\w+|final \w+ moves"
    r"|previous\w*|earlier|initial\w*|original|wrong|incorrect|invalid|bad|fail\w*|blocked|dead|never"  # given up
    r"|revers\w+|backwards?|back (?:to|from)|visited|neighbou?r\w*|queue|open cells(?=[ :*]*$)"  # a search's notes
    r"|allowed|available|legal|(?:possible|valid) (?:move|dir)\w+|denote|define|(?:un)?use[ds]"  # the rules
    r"|(?:from|to|at|of|the|and)(?=[ :*]*$)"  # a place, as in: the path from `S`
)
_NEGATES = re.compile(r"(?:\bnot|n['\u2019]t)\b(?! (?:hit|cross|pass|touch|revisit|enter|go through)\b)", re.I)
_DIRECTION = re.compile(r"(?<!top.)(?<!bottom.)(?<!upper.)(?<!lower.)\b(?:up|down|left|right)\b(?! and down)", re.I)
_CLAUSE_END = re.compile(r"[,;](?! ?-?[0-9])")

# Words that take back what came before. _SECOND_THOUGHTS always do. The rest do not where they are said of other routes
# ("a shorter path fails"), and a _MISTAKE or a _FAULT does not where it is denied ("there are no errors").
_SECOND_THOUGHTS = _any(
    r"wait|oops|whoops|hm+|sorry|apolog\w+|correction|corrected|scratch|strike|retract\w*|withdraw\w*|ignore|disregard"
    r"|forget|never ?mind|nope|nah|hold on|second thoughts?|reflection|after all|take (?:that|it|this) back|kidding"
    r"|mis(?:read|counted|sed)|overlooked|guess|give up|i meant?|changed? my (?:mind|answer)|no good|seems off"
    r"|re-?(?:do|think|consider|check|examine|evaluate|try|vise|start)\w*|(?:try|start) (?:again|over)"
    r"|(?<!is )(?<!'s )actually|(?:there is|there's|found) a (?:shorter|better)"
)
_OBJECTS = re.compile(
    r"\A\W*+(?:(?:oh )?no[,.!]|(?:but|however|or|maybe|perhaps|alternatively|unfortunately|edit|update)\b)|[❌✗]"
    r"|\b(?:rather(?! than)|instead(?! of)|(?:un|not )(?:sure|certain|confident)|(?<!no )doubt\w*)\b",
    re.I,
)
_UNABLE = _any("i (?:can(?:no|.)t|do(?: no|n.)t)")
_MISTAKE = _any("mistakes?|mistaken|errors?|wrong|incorrect|false|flawed")
_THE_ANSWER = "that|this|it|which|path|route|answer|solution|move|step"  # what a later sentence calls it
_FAULT = _any(
    rf"invalid|illegal|(?:{_THE_ANSWER})\b(?:\S*+ ){{1,4}}?"
    r"(?:fails?|hits|blocked|impossible(?! to)|dead end|out of bounds|leaves the|falls short"
    r"|(?:is|into|through|crosses|enters) (?:an?|the) (?:wall|obstacle))"
)
_NOT = r"(?:\bnot|n['\u2019]t|cannot) (?:be |seem |look )?(?:quite |actually )?"
_NOT_RIGHT = re.compile(rf"{_NOT}(?:right|correct|true|it|so|the answer)\b", re.I)
_NOT_A_ROUTE = re.compile(
    rf"\b(?:{_THE_ANSWER}|these|we)\b[^,;]{{0,20}}?"
    rf"(?:{_NOT}|never )(?:(?:a |the )?(?:valid|legal|allowed|possible|shortest|optimal|solution|path|route)"
    r"|work|reach|get|arrive|end|lead|solve|avoid|(?:go|do) (?:there|that))",
    re.I,
)
_DENIES = re.compile(r"(?:\b(?:no|not|none|never|without|avoid\w*|around|bypass\w*)|n['\u2019]t)\b.*", re.I)
_OTHER_ROUTES = _any(r"shorter|longer|fewer|faster|better|(?:an)?other|alternative|direct|branch\w*")
_WALLED_CELL = re.compile(
    rf"{CELL}[ ,*`]*+(?:which )?(?:is|=|:) (?:\w+ly |in fact )?(?:an? )?\W?(?:wall|blocked|obstacle|x\b)"
    rf"|there(?: is|'s) an? (?:wall|obstacle) (?:at|in|on) {CELL}",
    re.I,
)
_FINDS_A_ROUTE = _any(
    r"(?:there is|there's|found|see) (?:an?|one) (?:\w+ )?(?:path|route|way|opening|gap)|(?:is|are) reachable"
)

# Words of a remark that follows an answer, and leaves it standing.
_COURTESY = _any(
    r"let me know|(?:if|would|do) you(?:'d)? (?:like|need|want|have)"
    r"|(?:you can|please) (?:check|verify|trace|follow)|feel free|hope (?:th\w+|it)|good luck"
)
_LOOKS_BACK = re.compile(r"\W*+(?:\w+, )?(?:th(?:is|at|ese)|it|you|the (?:path|route)|there is no)\b", re.I)
_THINKS_ALOUD = _any("i|we|let|now|next")
_SENTENCE_BREAK = re.compile(r"\n|(?<=[.!])\s|(?<=\?)\s(?!\W{0,6}no\b)", re.I)  # a question keeps its "No."
_CLAUSE_BREAK = re.compile(r"[,;](?! ?-?[0-9]| which)| (?:so|but|and|because|as)(?= )")
_NARRATES = _any("go|move|then|next|first|finally|again|step|and")
_GOES_ON = _any(r"let me(?! explain)|let.s|let us|(?<!i )(?:check|verify)(?:ing)?|verification|need to")
_CONTINUES = re.compile(r"\W*(?:then|and|next|finally|after(?:wards| that)|followed|continu\w+)\b[^.\n]*", re.I)

# Words before and after a tag or "Answer:" that show it to be talked about, and not used.
_BEFORE_A_LABEL = _any(r"format\w*|should|must|need|(?:of|for|behind|about|explain\w*) (?:the|my|this)(?= answer)")
_AFTER_A_MENTION = re.compile(r"[ ,`\"')$]*(?:if|when|unless|in case|otherwise|or)\b", re.I)

_ENDED = re.compile(r"(?:(?<!\.)[.!]|[\u3002\uff01\u2700-\u27bf\U0001f300-\U0001faff]|```)[\s*_`\"')]*\Z")
_LEADS_ON = re.compile(r"(?:[:?]|\b(?:is|are|be|not|or|like))[\s*_]*\Z", re.I)


def is_finished(text: str) -> bool:
    """Whether it ends in a full stop or the like, an emoji or a code block."""
    return bool(_ENDED.search(text[-20:]))


def leads_on(sentence: str) -> bool:
    """Whether it ends in a colon, or in a word that needs more."""
    return bool(_LEADS_ON.search(sentence[-20:]))


def presents(lead: str, expect: Expect) -> bool:
    """Whether these words, which lead up to a passage, give it as the answer."""
    name = _NAMES[expect].search(lead)
    if name is None:
        return bool(_HANDS_OVER.fullmatch(lead))
    return not casts_doubt(lead) and not _DIRECTION.search(lead, name.end())  # that move might be the route's first


def names_the_whole(lead: str) -> bool:
    """Whether "impossible" or "none" after these words is said of the maze. After "New cells:" it is not."""
    sums_up = lead.rstrip("* ").endswith(":") and concludes(lead) and not _OTHER_ROUTES.search(lead)
    return sums_up or bool(_NAMES_THE_WHOLE.search(lead[-100:]) or _HANDS_OVER.fullmatch(lead))


def names_another_quantity(lead: str, expect: Expect) -> bool:
    """Whether a number after these words is not the one asked for. The first quantity that is named decides."""
    quantity = _QUANTITY.search(_CLAUSE_END.split(lead)[-1]) if expect in ("count", "length") else None
    return quantity is not None and (quantity.lastgroup or "").replace("extent", "length") != expect


def concludes(lead: str) -> bool:
    return bool(_CONCLUDES.search(lead))


def casts_doubt(lead: str) -> bool:
    """Only the last clause can deny: "as we cannot pass, the answer is" does not."""
    clause = _CLAUSE_END.split(lead.rstrip(", *"))[-1]
    clause = clause if len(clause.split()) > 1 else lead  # "another path, of 6 moves, is"
    return bool(_SUPPOSES.search(lead) or _QUALIFIES.search(clause) or _NEGATES.search(clause))


def mentions_a_label(lead: str) -> bool:
    """Whether the words up to "Answer:" speak of it, as "the reason for my answer:" does."""
    return casts_doubt(lead) or bool(_BEFORE_A_LABEL.search(lead))


def mentions_a_tag(lead: str, after: str, no_route: bool) -> bool:
    """Whether the sentence round a tag gives it as an example, or as what to write should there be `no_route`."""
    is_a_condition = _AFTER_A_MENTION.match(after) or (no_route and _SUPPOSES.search(lead))
    return bool(is_a_condition or _EXAMPLE.search(lead))


def names_a_move(words: str) -> bool:
    return bool(_DIRECTION.search(words))


def names_a_step(words: str) -> bool:
    """As a word, a letter or a cell."""
    return names_a_move(words) or bool(re.search(rf"{CELL}|\b[RDLU]++\b", words))


def retracts(text: str, no_route: bool = False) -> bool:
    """Whether a text takes back the answer before it, which may be the claim that there is `no_route`."""
    return any(_takes_back(sentence, no_route) for sentence in _sentences(text))


def _takes_back(sentence: str, no_route: bool) -> bool:
    own, *others = _OTHER_ROUTES.split(sentence, 1)
    if _SECOND_THOUGHTS.search(sentence) or _NOT_RIGHT.search(own):
        return True
    if not others and (_OBJECTS.search(own) or _OBJECTS.match(own.rpartition("?")[2])):
        return True
    affirmed = [_DENIES.sub("", clause) for clause in _CLAUSE_BREAK.split(own)]
    if any(map(_MISTAKE.search, affirmed)):
        return True
    if no_route:
        return bool(_FINDS_A_ROUTE.search(sentence))
    return bool(any(map(_FAULT.search, affirmed)) or _NOT_A_ROUTE.search(own) or (not others and _UNABLE.search(own)))


def _sentences(text: str) -> list[str]:
    """Each without any offer to the reader, such as "let me know if that is wrong"."""
    return [_COURTESY.split(sentence, 1)[0] for sentence in _SENTENCE_BREAK.split(text) if sentence]


def clauses(text: str) -> list[str]:
    return [clause for sentence in _sentences(text) for clause in _CLAUSE_BREAK.split(sentence)]


def cells_called_walls(text: str) -> set[Cell]:
    return {cell for said in _WALLED_CELL.finditer(text) for cell in cells_named(said[0])}


def is_a_remark(sentence: str, no_route: bool) -> bool:
    """Whether a finished sentence only comments on the answer before it, or gives the reason for `no_route`."""
    if _COURTESY.search(sentence):
        return is_finished(sentence) or sentence.endswith("?")
    comments = no_route or _LOOKS_BACK.match(sentence) or _OTHER_ROUTES.search(sentence)
    return bool(comments) and is_finished(sentence) and not (_THINKS_ALOUD.search(sentence) or names_a_move(sentence))


def narrates(text: str) -> bool:
    """Whether moves are told as a step of a story, as in "Then go down", and not just listed."""
    return bool(_NARRATES.search(text))


def goes_on_working(text: str) -> bool:
    return any(map(_GOES_ON.search, _sentences(text)))


def continues(text: str) -> bool:
    """Whether a text begins as the rest of a route would."""
    opening = _CONTINUES.match(text)
    return opening is not None and names_a_step(opening[0])
