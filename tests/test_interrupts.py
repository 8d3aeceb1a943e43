"""Each long question lets Ctrl-C in, and the same objects answer rightly afterwards."""

import sys

import numpy as np
import pytest

from ratmaze import Maze, generate
from ratmaze.kernel import breathe

SIDE = 1301  # more cells than any engine visits between two breaths


def interrupt(work):
    """Press Ctrl-C at the first moment that a kernel allows."""

    def watch(frame, event, argument):
        if event == "call" and frame.f_code is breathe.__code__:
            raise KeyboardInterrupt

    sys.setprofile(watch)
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        sys.setprofile(None)


def trap(costs=None):
    """Scattered walls, and one long wall that every search must go round."""
    grid = np.random.default_rng(1).random((SIDE, SIDE)) > 0.1
    grid[:3] = grid[-3:] = grid[:, :3] = grid[:, -3:] = True
    grid[-4, 1:] = False
    return Maze(grid, costs=costs)


def terrain():
    return trap(np.random.default_rng(2).integers(1, 10, (SIDE, SIDE)))


@pytest.mark.parametrize(
    ("make", "ask"),
    [
        (trap, lambda maze: maze.routes(4).shortest()),
        (trap, lambda maze: maze.routes(8).shortest()),
        (trap, lambda maze: maze.routes(4).first()),
        (trap, lambda maze: maze.routes("DLRU", max_moves="fewest", start=(0, SIDE - 1)).first()),
        (trap, lambda maze: maze.toward(maze.goal, 4).route(maze.start)),
        (lambda: generate(SIDE, SIDE, seed=1), lambda maze: maze.routes(4).shortest()),
        (terrain, lambda maze: maze.routes(4).shortest()),
        (lambda: Maze(np.ones((31, 31))), lambda maze: maze.routes(4, every_cell=True).first()),
    ],
)
def test_an_interrupted_search_spoils_no_later_one(make, ask):
    expected = ask(make())
    maze = make()
    interrupt(lambda: ask(maze))
    assert ask(maze) == expected is not None


@pytest.mark.parametrize("rules", [{}, {"max_moves": 20}, {"every_cell": True}])
def test_an_interrupted_listing_goes_on_where_it_was(rules):
    routes = Maze(np.ones((7, 5)) if rules else np.ones((5, 5))).routes(4, **rules)
    listing, found = iter(routes), []
    interrupt(lambda: found.extend(listing))
    assert found + list(listing) == list(routes)


@pytest.mark.parametrize("algorithm", ["backtracker", "prim", "kruskal", "wilson", "scatter"])
def test_an_interrupted_generator_gives_the_same_maze_again(algorithm):
    expected = generate(3001, 3001, algorithm=algorithm, seed=1)
    interrupt(lambda: generate(3001, 3001, algorithm=algorithm, seed=1))
    assert generate(3001, 3001, algorithm=algorithm, seed=1) == expected
