"""Seeded grids to time on. True is open."""

import numpy as np

import ratmaze


def open_grid(side):
    return np.ones((side, side), bool)


def scattered(side, density, moves=4, seed=0):
    """The first grid from this seed on with a route between its corners."""
    while True:
        grid = np.random.default_rng(seed).random((side, side), np.float32) >= density
        grid[0, 0] = grid[-1, -1] = True
        if ratmaze.Maze(grid).routes(moves):
            return grid
        seed += 1


def perfect(side, algorithm="backtracker"):
    """A maze with no loops and no outer wall, so that its corners are open. `side` must be odd."""
    return ratmaze.generate(side + 2, side + 2, algorithm=algorithm, seed=1).grid[1:-1, 1:-1].copy()


def looped(side):
    """Like `perfect`, with some walls taken out."""
    return ratmaze.generate(side + 2, side + 2, loops=0.2, seed=1).grid[1:-1, 1:-1].copy()


def walled_in(grid):
    """The same grid with a wall round the 3x3 corner that holds its goal."""
    grid = grid.copy()
    grid[-4, -4:] = grid[-4:, -4] = False
    return grid


def halls(side):
    """Halls of 15x15, with a door in each wall. `side` must be one less than a multiple of 16."""
    rng = np.random.default_rng(1)
    grid = open_grid(side)
    grid[15:-1:16] = grid[:, 15:-1:16] = False
    for view in (grid, grid.T):
        for wall in range(15, side - 1, 16):
            doors = np.arange(0, side - 13, 16)
            view[wall, doors + rng.integers(0, 14, len(doors))] = True
    return grid


def thin(side):
    """As many cells as the square, in seven rows: scattered walls, and one clear way along the middle."""
    grid = np.random.default_rng(7).random((7, side * side // 7), np.float32) >= 0.1
    grid[3] = grid[:, 0] = grid[:, -1] = True
    return grid


def nearly_solid(side):
    grid = np.zeros((side, side), bool)
    grid[0] = grid[:, -1] = True
    return grid


def halved(side):
    """Scattered walls, and one right across the middle: both ends have room, and there is no route."""
    grid = scattered(side, 0.1, seed=7)
    grid[side // 2] = False
    return grid


def spiral(side):
    """One corridor from the top-left corner to the centre. `side` must be odd."""
    ring = np.minimum(np.arange(side), np.arange(side)[::-1])
    grid = np.minimum.outer(ring, ring) % 2 == 0
    for depth in range(0, side // 2 - 1, 2):
        grid[depth + 1, depth], grid[depth + 2, depth + 1] = False, True
    return grid


def caves(side, smoothing, level):
    """Rounded rock with ragged edges, as in a game's map. A lower `level` leaves more of it open."""
    from scipy.ndimage import gaussian_filter

    coarse, fine = map(gaussian_filter, np.random.default_rng(1).normal(size=(2, side, side)), (smoothing, 1.5))
    return coarse / coarse.std() + 0.15 * fine / fine.std() > level


def small_rooms(side):
    """Rooms of 7x7, with a door in four walls of five."""
    rng = np.random.default_rng(1)
    grid = open_grid(side)
    grid[::8] = grid[:, ::8] = False
    for view in (grid, grid.T):
        for wall in range(8, side, 8):
            doors = np.arange(0, side - 7, 8)
            view[wall, (doors + rng.integers(1, 8, len(doors)))[rng.random(len(doors)) < 0.8]] = True
    return grid
