"""The sides of rooms: which have a wall on them, and what colour it is.

Each side is judged by its contrast with the floor just beside it, so the floor may have any colours, and a pale wall
counts as well as a black one. The corners of the lines are never looked at.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratmaze.formats.picture.lattice import require
from ratmaze.formats.picture.pixels import Colours, Mask, distance, off_blends, typical
from ratmaze.formats.picture.proof import Crossings, middle_run

LEAST_CONTRAST = 24
PAINT = 50  # so far from any blend of wall and floor is a mark or a route
# A side weighs from 0 if open to 1 for a strong wall. Between these it is in doubt: on bare floor, and beside paint.
IN_DOUBT = np.array([[0.17, 0.3], [0.33, 0.56]])

Ink = NDArray[np.float32]


class Scheme(NamedTuple):
    wall: Colours
    floor: Colours

    @property
    def contrast(self) -> int:
        return int(distance(self.wall, self.floor))


def boldest_colour(floor: Colours, *both: Crossings) -> Colours:
    """The colour of the boldest lines."""
    weights, colours = [], []
    for crossings in both:
        ridges = crossings.ridges() * (distance(crossings.colours, floor) >= LEAST_CONTRAST)
        weights.append(middle_run(ridges.sum(axis=0, dtype=np.int32)).ravel())
        peaks = np.take_along_axis(crossings.colours, ridges.argmax(axis=0)[None, None], 1)[:, 0]
        colours.append(typical(peaks).reshape(len(peaks), -1))
    weight = np.concatenate(weights)
    require(weight.max() >= LEAST_CONTRAST)
    return typical(np.concatenate(colours, axis=1)[:, weight >= 0.7 * _bold(weight)])


def _bold(weights: Ink) -> float:
    """The weight of a strong wall, even where walls are few."""
    return float(np.quantile(weights[weights >= 0.3 * weights.max()], 0.75))


def blocks_of(level: Crossings, upright: Crossings, is_room: Mask, scheme: Scheme) -> Mask:
    """The grid of rooms, sides and posts, from the crossings of the level lines and of the upright ones."""
    grid = np.zeros((2 * len(is_room) + 1, 2 * is_room.shape[1] + 1), bool)
    grid[1::2, 1::2] = is_room
    inner = [Crossings(crossings.colours[:, :, 1:-1]) for crossings in (level, upright)]
    between = [rooms[1:] & rooms[:-1] for rooms in (is_room, is_room.T)]
    inks = [_ink(crossings, scheme) for crossings in inner]
    faint, bold = _levels(np.concatenate([inks[0][between[0]], inks[1][between[1]]]))
    for axis, (view, crossings) in enumerate([(grid, level), (grid.T, upright)]):
        view[2:-1:2, 1::2] = _open_sides(inner[axis], (inks[axis] - faint) / (bold - faint), between[axis], scheme)
        view[0, 1::2] = view[1, 1::2] & _gaps(crossings.colours[:, ::-1, 0], scheme)
        view[-1, 1::2] = view[-2, 1::2] & _gaps(crossings.colours[:, :, -1], scheme)
    return grid


def _open_sides(sides: Crossings, weights: Ink, judged: Mask, scheme: Scheme) -> Mask:
    """No side may be in doubt, and none that is open may have a line on it or just beside it."""
    by_paint = (off_blends(sides.colours, *scheme) > PAINT).any(axis=0).mean(axis=-1) > 0.5
    surely_open, surely_wall = np.moveaxis(IN_DOUBT[by_paint.astype(int)], -1, 0)
    is_open = judged & (weights <= surely_open)
    require((weights >= surely_wall)[judged & ~is_open].all())
    require(not middle_run(_is_beside_ink(sides, scheme))[is_open].any())
    require(not _has_other_lines(sides, is_open, scheme))
    return is_open


def _is_beside_ink(sides: Crossings, scheme: Scheme) -> Mask:
    """Whether each run begins or ends in the wall's colour: on a letter, or on a wall that is off its line."""
    return distance(sides.colours[:, [0, -1]], scheme.wall).min(axis=0) < LEAST_CONTRAST


def _toward(colours: Colours, start: Colours, wall: Colours) -> Ink:
    """How far each colour has gone from `start` towards the wall's, as a share of the way."""
    way = wall.reshape(-1, *[1] * (colours.ndim - 1)) - start.astype(np.float32)
    gone = ((colours - start.astype(np.float32)) * way).sum(axis=0)
    return gone / np.maximum((way * way).sum(axis=0), LEAST_CONTRAST**2)


def _ink(crossings: Crossings, scheme: Scheme) -> Ink:
    """How many pixels' worth of wall lie on each side. Runs that a mark or a route covers count only if all do."""
    colours, (wall, floor) = crossings.colours, scheme
    share = np.minimum(_toward(colours, colours[:, :1], wall), _toward(colours, colours[:, -1:], wall))
    share[distance(colours, floor) < LEAST_CONTRAST // 2] = 0  # bare floor between two marks
    ink = (share.clip(0.08, 1.5) - 0.08).sum(axis=0)
    covered = off_blends(colours[:, colours.shape[1] // 2], wall, floor) > PAINT
    covered |= _is_beside_ink(crossings, scheme)
    covered &= ~covered.all(axis=-1, keepdims=True)
    ranked = np.sort(np.where(covered, np.inf, ink), axis=-1)
    return np.take_along_axis(ranked, (~covered).sum(axis=-1, keepdims=True) // 2, -1)[..., 0]


def _levels(inks: Ink) -> tuple[float, float]:
    """The ink on an open side, which is more than none where every cell is ruled, and that on a strong wall."""
    faint = float(np.quantile(inks, 0.2, method="lower")) if len(inks) else 0
    require(np.count_nonzero(inks > 0.3 + 2 * faint) > 0.03 * len(inks))
    return faint, faint + _bold(inks - faint)


def _has_other_lines(sides: Crossings, is_open: Mask, scheme: Scheme) -> bool:
    """Whether a side that seems open has a line in some third colour, where most open sides have none."""
    is_floor = distance(sides.colours, scheme.floor) < LEAST_CONTRAST
    ridges = middle_run((sides.ridges() * ~is_floor).max(axis=0))[is_open]
    return len(ridges) > 0 and bool(ridges.max() > np.median(ridges) + max(LEAST_CONTRAST, 0.3 * scheme.contrast))


def _gaps(outwards: Colours, scheme: Scheme) -> Mask:
    """Where an outer wall is missing. If what is outside looks like wall, only its own line of pixels counts."""
    share = _toward(outwards, scheme.floor.reshape(-1, 1, 1, 1), scheme.wall)
    is_paint = (off_blends(outwards, *scheme) > 90) & (share < np.maximum(share[0], share[-1]) + 0.2)
    share = middle_run(share * ~is_paint)
    fullness = np.median(share, axis=1)
    line = int(np.argmax(fullness >= 0.9 * fullness.max()))
    beside = np.minimum(share[0], 0.8 * fullness[line])  # the floor of each room may have a shade of its own
    is_clear = share[-1] < 0.3 * fullness[line]  # outside, so a line drawn by hand may wander a little
    wander = max(1, len(share) // 5)
    found = np.where(is_clear, share[max(line - wander, 0) : line + wander + 2].max(axis=0), share[line])
    return (found < (beside + fullness[line]) / 2) | (fullness[line] < 0.2)
