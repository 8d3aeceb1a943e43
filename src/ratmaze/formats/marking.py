"""Which of a grid's symbols mark its ends: a usual pair of letters, or else the two symbols that each occur once."""

from typing import NamedTuple

from ratmaze.formats.alphabets import ENDS, SURE_GOALS, goal_likeness
from ratmaze.formats.census import Census, Names
from ratmaze.formats.table import NUMBER

RARE = 4  # a symbol on no more cells than this might be a mark
_NEVER_MARKS = (" ", "#")


class Marking(NamedTuple):
    start: Names
    goal: Names
    is_inferred: bool = False  # told only by being rare

    @property
    def has_both(self) -> bool:
        return bool(self.start and self.goal)

    def without(self, names: Names) -> Names:
        """These symbols, less the marks."""
        return [name for name in names if name not in self.start and name not in self.goal]


def find_marking(census: Census, names: Names, given: Marking, grounds: int) -> Marking:
    """The marks among these symbols, where the user has named none. The commonest `grounds` are floor or wall."""
    if len(names) < 2 and not any(name.upper() in "".join(ENDS) for name in names):
        return given
    counts = census.counts
    common = [name for name in census.commonest(names) if counts[name] > 1]
    rare = [name for name in names if name not in (*common[:grounds], *_NEVER_MARKS) and counts[name]]
    singles, usual = _singles(census, names), _usual_letters(census, rare, given)
    if usual.has_both and {*usual.start, *usual.goal} & {*singles}:
        return usual
    # Among many kinds of ground, such as heights, two may occur once by chance.
    is_plain = len(common) >= grounds and 8 * census.total(common[grounds:]) < counts.total()
    if is_plain and len(singles) == [given.start, given.goal].count([]) > 0:
        return Marking(given.start or singles[:1], given.goal or singles[-1:], is_inferred=True)
    return usual


def _singles(census: Census, names: Names) -> Names:
    """The symbols that occur once. A "#" counts only as one of two, when it is more likely an end than a wall."""
    singles = sorted((name for name in names if census.counts[name] == 1 and name != " "), key=_goal_order)
    return singles if len(singles) == 2 else [name for name in singles if name != "#"]


def spare_symbols(census: Census, names: Names) -> Names:
    """Those of these symbols that are rare enough to mark an end, the likeliest first."""
    counts = census.counts
    most = min(RARE, (counts.total() - 1) // 6)
    rare = [name for name in names if name not in _NEVER_MARKS and 0 < counts[name] <= most]
    return sorted(rare, key=lambda name: (counts[name], _goal_order(name)))


def _goal_order(name: str) -> tuple[int, float, str]:
    """Numbers and letters that mean nothing go from the smaller to the larger, and other signs in reading order."""
    return goal_likeness(name), float(name) if NUMBER.fullmatch(name) else 0, name if name.isalpha() else ""


def _usual_letters(census: Census, rare: Names, given: Marking) -> Marking:
    """The usual pair that fits best, or one of such a pair. A mark is left out if another fits as well."""
    counts = census.counts

    def spelt(mark: str) -> Names:
        return [name for name in rare if name.upper() == mark and (counts[name] < 10 or name in SURE_GOALS)]

    def score(fit: Marking) -> tuple[int, int]:
        return bool(fit.start) + bool(fit.goal), sum(counts[name] == 1 for name in fit.start[:1] + fit.goal[:1])

    pairs = [*ENDS, *["P."] * (counts["."] == 1 and bool(spelt("P")))]
    fits = [Marking(given.start or spelt(pair[0]), given.goal or spelt(pair[1])) for pair in pairs]
    best = max(fits, key=score)
    rivals = [] if best is fits[0] and best.has_both else [fit for fit in fits if score(fit) == score(best)]  # S and G
    starts, goals = {(*fit.start,) for fit in rivals}, {(*fit.goal,) for fit in rivals}
    return Marking(best.start * (len(starts) < 2), best.goal * (len(goals) < 2))
