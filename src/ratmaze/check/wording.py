"""The English that tells a final answer from a try, an example or one that is taken back.

A word that is missing from the first group below costs an `unreadable`. One that is missing from the others could cost
a wrong verdict, so those are generous.
"""

import re

from ratmaze.check.verdict import Expect


def _any(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.I)


# Words that present an answer.
_ANSWER = "answer|output|result|response|conclusion|correction|should be|i get|we get|gives(?: us)?|write|return"
_NAMES = {
    "route": _any(f"{_ANSWER}|path|route|solution|way|moves|movements|directions|steps|sequence|cells|matrix|solved"),
    "all": _any(f"{_ANSWER}|paths|routes|solutions|ways|list|only (?:path|route)"),
    "count": _any(f"{_ANSWER}|count|total|paths|routes|solutions|ways|there are|there is|maze has"),
    "length": _any(f"{_ANSWER}|length|distance|moves|steps|shortest|minimum|fewest"),
}
_CONCLUDES = _any("so|thus|hence|therefore|final|answer|output|conclusion|correct(?:ed|ion)?|shortest|optimal")
_LABELS_A_CLAIM = re.compile(
    r"\W*(?:\w+ )?(?:path|route|solution|result|length|distance|minimum)s?(?: \w+)?\W*[:=]\W*", re.I
)
_HANDS_OVER = re.compile(r"\W*(?:so|thus|hence|therefore|(?:\w+, )?here(?: you go| it is)?)\W*", re.I)

# Words that make what follows a condition, an example, one of several or a part.
_SUPPOSES = _any(
    r"if|when|unless|whether|(?:in|which) case|otherwise|suppose|assum\w+|maybe|perhaps|might|guess"  # a condition
    r"|example|sample|e\.g|such as|like|said|says|claims?|thought"  # not its own answer
    r"|after (?:going|moving|that)|from t?here|(?:start|begin)\w* with"  # the rest of a route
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
_ONE_TRY = _any("(?:this|that) (?:path|route|way)")
_NEGATES = re.compile(r"(?:\bnot|n['\u2019]t)\b(?! (?:hit|cross|pass|touch|revisit|enter|go through)\b)", re.I)
_DIRECTION = re.compile(r"(?<!top.)(?<!bottom.)(?<!upper.)(?<!lower.)\b(?:up|down|left|right)\b(?! and down)", re.I)
_CLAUSE_END = re.compile(r"[,;](?! ?-?[0-9])")

# Words that take back what came before.
_RETRACTS = re.compile(
    r"\b(?:wait|oops|whoops|hm+|actually|mistakes?|mistaken|error|wrong|incorrect|invalid|illegal|sorry|apolog\w+"
    r"|correction|corrected|scratch|strike|retract\w*|withdraw\w*|ignore|disregard|forget|never ?mind|nope|hold on"
    r"|second thoughts?|reflection|rather|instead|after all|take (?:that|it|this) back|kidding|mis(?:read|counted|sed)"
    r"|overlooked|(?:un|not )(?:sure|certain|confident)|doubt\w*|guess|give up|i (?:can(?:no|.)t|do(?: no|n.)t|meant?)"
    r"|re-?(?:do|think|consider|check|examine|evaluate|try|vise|start)\w*|(?:try|start) (?:again|over)|should be)\b"
    r"|\bchanged? my (?:mind|answer)|\bnah\b|\bno good\b|\bseems off\b"
    r"|(?:\bnot|n.t|cannot) (?:be |seem |look )?(?:quite )?(?:right|correct|true|it|so|the answer)\b"
    r"|(?:^|[.!?] )\W{0,6}+(?:no[,.!]|(?:but|however|or|maybe|perhaps|alternatively|unfortunately|edit|update)\b)|❌",
    re.I | re.M,
)
_FAULTS_A_ROUTE = re.compile(  # "that path hits a wall", but not "this path never hits a wall"
    r"\b(?:that|this|it|which|path|route|answer|solution|move|step)\b"
    r"(?:(?!\b(?:no|not|without|avoid\w*|never)\b|n.t\b)[^.\n]){0,40}?"
    rf"(?:{_NEGATES.pattern}|\b(?:cannot|fails?|hits|blocked|impossible|dead end|out of bounds|leaves the|falls short"
    r"|(?:is|into|through|crosses|enters) (?:an?|the) (?:wall|obstacle))\b)",
    re.I,
)
_FINDS_A_ROUTE = _any(r"(?:there is|there's|found|see) (?:a|one) (?:\w+ )?(?:path|route|way)|(?:is|are) reachable")
_NARRATES = _any("go|move|then|next|first|finally|again|step|and")
_GOES_ON = _any(r"let me(?! know)|let.s|let us|check\w*|verif\w+|need to")
_CONTINUES = re.compile(r"\W*(?:then|and|next|finally|after(?:wards| that)|followed|continu\w+)\b", re.I)

# Words before and after a tag or "Answer:" that show it to be talked about, and not used.
_BEFORE_A_MENTION = _any(
    r"format\w*|should|must|will|need|(?:of|for|behind|about|explain\w*) (?:the|my|this)(?= answer)"
)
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


def presents_a_claim(lead: str) -> bool:
    """Of no route. "That path is impossible" and "New cells: none" speak of less than the whole maze."""
    return (concludes(lead) or bool(_LABELS_A_CLAIM.fullmatch(lead))) and not _ONE_TRY.search(lead)


def concludes(lead: str) -> bool:
    return bool(_CONCLUDES.search(lead))


def casts_doubt(lead: str) -> bool:
    """Only the last clause can deny: "as we cannot pass, the answer is" does not."""
    clause = _CLAUSE_END.split(lead.rstrip(", *"))[-1]
    clause = clause if len(clause.split()) > 1 else lead  # "another path, of 6 moves, is"
    return bool(_SUPPOSES.search(lead) or _QUALIFIES.search(clause) or _NEGATES.search(clause))


def only_mentions(lead: str, after: str = "") -> bool:
    """Whether the sentence round a tag or "Answer:" speaks of it: "I must write <answer>none</answer> if stuck"."""
    return casts_doubt(lead) or bool(_BEFORE_A_MENTION.search(lead) or _AFTER_A_MENTION.match(after))


def names_a_move(words: str) -> bool:
    return bool(_DIRECTION.search(words))


def retracts(text: str, no_route: bool = False) -> bool:
    """Whether a text takes back the answer before it, which may be the claim that there is `no_route`."""
    return bool(_RETRACTS.search(text) or (_FINDS_A_ROUTE if no_route else _FAULTS_A_ROUTE).search(text))


def narrates(text: str) -> bool:
    """Whether moves are told as a step of a story, as in "Then go down", and not just listed."""
    return bool(_NARRATES.search(text))


def goes_on_working(text: str) -> bool:
    return bool(_GOES_ON.search(text))


def continues(text: str) -> bool:
    """Whether a text begins as the rest of a route would."""
    return bool(_CONTINUES.match(text))
