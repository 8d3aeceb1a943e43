"""English for numbers and rules, shared by summaries, pages and captions."""

from ratmaze.rules import NAMES, Rules

MOVE_NAMES = dict(
    zip(NAMES, ("right", "down", "left", "up", "down-right", "down-left", "up-left", "up-right"), strict=True)
)


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "route"), counted(1200, "move")
    ('1 route', '1,200 moves')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def maze_noun(in_rooms: bool) -> str:
    """What follows a maze's size, and says what that counts."""
    return "maze of rooms" if in_rooms else "maze"


def demands(rules: Rules) -> list[str]:
    """What the rules ask of a route besides its moves, such as "at most 9 moves" and "every cell"."""
    phrases = ["every cell"] * rules.every_cell
    if rules.turn_cost:
        phrases += [f"{rules.turn_cost:g} a quarter turn", *[f"facing {rules.facing}"] * bool(rules.facing)]
    if rules.max_moves is None:
        return phrases
    return ["fewest moves" if rules.max_moves == "fewest" else f"at most {counted(rules.max_moves, 'move')}", *phrases]
