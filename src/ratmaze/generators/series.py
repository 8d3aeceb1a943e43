"""Many mazes from one seed, no two with the same walls."""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from hashlib import blake2b
from itertools import chain, islice
from typing import TypeVar

from ratmaze.batch.pool import mapped
from ratmaze.errors import MazeError
from ratmaze.generators.recipe import Recipe
from ratmaze.maze import Maze

Result = TypeVar("Result")
_ORDERED_AT_ONCE = 4096  # candidates: more than a chunk of the pool holds


def fingerprint(maze: Maze) -> bytes:
    """Stands for a maze's walls. The same walls with other ends would still leak a training maze into a test."""
    board = maze._board
    return blake2b(board.layout(), digest_size=16, salt=b"%d" % board.stride).digest()


def series(
    recipe: Recipe, seed: int, finish: Callable[[Maze], Result], excluded: set[bytes], jobs: int = 1
) -> Generator[Result, None, None]:
    """`finish` of one new maze after another, until the caller closes this or no new one can be found.

    Candidate i depends on the seed and i alone, and repeats are dropped here, in order: so `jobs` changes nothing.
    A repeat must not upset the share that has a route, so the next candidate of the same kind takes its place.
    """
    seen = set(excluded)
    repeats = 0
    orders = enumerate(recipe.in_turn(seed))
    groups = iter(lambda: [*islice(orders, _ORDERED_AT_ONCE)], [])
    due = recipe.in_turn(seed)
    wanted = next(due).solvable
    with closing(mapped(partial(_candidate, seed, finish), groups, jobs)) as chunks:
        for candidate, made_by in zip(chain.from_iterable(chunks), recipe.in_turn(seed), strict=False):
            if made_by.solvable != wanted:
                continue
            if isinstance(candidate, MazeError):
                raise candidate
            mark, result = candidate
            if mark not in seen:
                seen.add(mark)
                repeats, wanted = 0, next(due).solvable
                yield result
            # The last of n equally likely mazes takes n tries on average, and 20 n almost never.
            elif (repeats := repeats + 1) > 20 * len(seen) + 10_000_000 // (recipe.rows * recipe.cols + 1000):
                raise MazeError(
                    f"found only {len(seen) - len(excluded):,} new {recipe.rows}x{recipe.cols} mazes of this kind, "
                    f"then {repeats:,} repeats in a row: ask for fewer mazes, or larger ones"
                )


def _candidate(
    seed: int, finish: Callable[[Maze], Result], order: tuple[int, Recipe]
) -> tuple[bytes, Result] | MazeError:
    index, recipe = order
    try:
        maze = recipe.maze(seed, index)
        return fingerprint(maze), finish(maze)
    except MazeError as error:  # it counts only if the series gets this far
        return error
