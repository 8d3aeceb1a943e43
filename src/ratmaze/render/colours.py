"""One set of colours for every picture. The route and the ends differ in shape too, for colour-blind readers."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Colour: TypeAlias = tuple[int, int, int]

PAPER = (255, 255, 255)
INK = (31, 36, 48)
FAINT_INK = (98, 107, 124)
WALL = (72, 79, 94)
PALE_WALL = (150, 157, 170)
FLOOR = (243, 245, 248)
SEAM = (219, 224, 232)
ROUTE = (46, 155, 245)
DEEP_ROUTE = (0, 84, 214)
START = (0, 158, 115)
GOAL = (217, 72, 16)
ABANDONED = (250, 222, 160)
AGAIN = (240, 174, 69)
QUEUED = (195, 166, 242)
ONE_WAY = (134, 46, 178)
STOP = (226, 40, 72)
FUR = (150, 156, 170)
PINK = (247, 178, 190)


def blend(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with that share of `other` mixed in."""
    red, green, blue = (round(mine + (theirs - mine) * share) for mine, theirs in zip(colour, other, strict=True))
    return red, green, blue


def is_dark(colour: Colour) -> bool:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2] < 140


ROUTE_FLOOR = blend(FLOOR, ROUTE, 0.2)

# Ever dearer ground. The dearest is still far lighter than a wall, so that a program can tell the two by their shade.
GROUND = [blend(FLOOR, (222, 184, 116), step / 8) for step in range(1, 9)]
GROUND_INK = (96, 70, 24)


def _hundred_shades(ramp: list[Colour]) -> list[Colour]:
    """A wall, the floor, and then 100 steps along a ramp of five colours."""
    return [WALL, FLOOR] + [blend(ramp[n // 25], ramp[n // 25 + 1], (n % 25 + 1) / 25) for n in range(100)]


# A field's shades, from no cost to the greatest.
FIELD = _hundred_shades([(255, 250, 190), (190, 230, 176), (112, 200, 190), (56, 160, 205), (40, 104, 200)])
# A heat map's shades: a wall, a cell on no route, then 1% to 100%, ever darker so that no hue is needed to read it.
# The hottest has no blue in it: to colour-blind readers a purple would look just like a wall.
HEAT = _hundred_shades([(255, 243, 191), (254, 200, 96), (248, 141, 60), (226, 70, 42), (165, 15, 21)])
HEAT_TITLE = "Share of routes through each cell"


def heat_shades(grid: NDArray[np.bool_], heat: NDArray[np.float64]) -> NDArray[np.uint8]:
    """For each cell, its index into HEAT. Any share above 0 shows."""
    shades = np.maximum((heat * np.float32(100) + 0.5).astype(np.uint8), heat > 0)
    return ((shades + 1) * grid).astype(np.uint8, copy=False)


def ground_steps(grid: NDArray[np.bool_], costs: NDArray[np.float64]) -> NDArray[np.uint8]:
    """0 for walls and the cheapest cells, and for the rest 1 + an index into GROUND.

    The steps go by the logarithm, so that one very dear cell does not hide the difference between the others.
    """
    least, most = costs.min(initial=np.inf, where=grid), costs.max(initial=0, where=grid)
    steps = np.zeros(grid.shape, np.uint8)
    for bound in np.geomspace(least, most, len(GROUND) + 1)[:-1] if least < most else ():
        steps += costs > bound
    return steps * grid


def percent(share: float) -> str:
    """A whole percentage that says 0 only for no route and 100 only for all.

    >>> percent(0.001), percent(0.5), percent(0.999), percent(1)
    ('<1', '50', '>99', '100')
    """
    return "<1" if 0 < share <= 0.005 else ">99" if 0.995 <= share < 1 - 1e-9 else f"{share * 100:.0f}"
