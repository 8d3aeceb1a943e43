"""Finding routes. Every function takes a Puzzle and answers in words."""

from ratmaze.search.questions import by_cost, exists, fewest, first, listing, move_limit, shortest, why_none

__all__ = ["by_cost", "exists", "fewest", "first", "listing", "move_limit", "shortest", "why_none"]
