"""Which of the cells' colours belong together: a dark tone, a light tone, and other colours.

One tone is the wall and the other the floor. Which is which is for `polarity` to say.
"""

from functools import partial, reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratmaze.formats.picture.lattice import require
from ratmaze.formats.picture.pixels import COLOURED, Colours, Mask, chroma, distance, shade, some

DARK, LIGHT, OTHER = range(3)
MOST_COLOURS = 24
FEW_COLOURS = 12  # a picture whose cells have more is blurred or noisy
LEAST_CONTRAST = 16

Labels = NDArray[np.uint8]


class Tones(NamedTuple):
    of_cells: Labels  # DARK, LIGHT or OTHER
    dark: Colours  # each colour of that tone, the commonest first
    light: Colours
    tolerance: int  # how far a colour may be from another and still be the same

    @property
    def contrast(self) -> int:
        return int(distance(self.dark[:, 0], self.light[:, 0]))

    @property
    def is_noisy(self) -> bool:
        return self.tolerance > self.contrast // 8

    def colours(self, tone: int) -> Colours:
        return self.light if tone == LIGHT else self.dark


def tones_of(cells: Colours, is_blurred: bool = False) -> Tones:
    swatches, counts, tolerance = swatches_of(some(cells))
    require(len(counts) > 1)
    main = _main_two(swatches, counts)
    groups = [[main[0]], [main[1]]]
    if len(counts) > 2 and counts[2] > 2:
        groups = _by_posts(_labels(cells, swatches, tolerance), counts) or groups
    dark, light = sorted((swatches[:, group] for group in groups), key=lambda colours: int(shade(colours[:, 0])))
    require(distance(dark[:, 0], light[:, 0]) >= LEAST_CONTRAST)
    near = int(0.45 * distance(dark[:, 0], light[:, 0])) if is_blurred else tolerance
    is_dark, is_either = _is_any(cells, dark, near), _is_any(cells, light, near)
    is_either |= is_dark
    labels = np.add(is_dark, is_either, out=is_dark.view(np.uint8), dtype=np.uint8)  # in place, as a large maze needs
    np.subtract(OTHER, labels, out=labels)
    return Tones(labels, dark, light, tolerance)


def _is_any(cells: Colours, colours: Colours, tolerance: int) -> Mask:
    """Whether each cell is near to one of these colours."""
    return reduce(
        or_, (reduce(and_, map(partial(_is_near, tolerance), cells, colour)) for colour in colours.T.tolist())
    )


def _is_near(tolerance: int, plane: NDArray[np.uint8], level: int) -> Mask:
    low, high = max(level - tolerance, 0), min(level + tolerance, 255)
    return plane - np.uint8(low) <= high - low  # bytes wrap round, so one comparison tests both bounds


def swatches_of(colours: Colours, parts: int | None = None) -> tuple[Colours, NDArray[np.intp], int]:
    """The distinct colours and how many cells have each, the commonest first. Near colours count as one.

    The third result is how near: one of so many `parts` of the range of colours.
    """
    codes = (colours.astype(np.int32) << 8 * np.arange(len(colours))[:, None]).sum(axis=0)
    _, firsts, counts = np.unique(codes, return_index=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    colours, counts = colours[:, firsts[order]], counts[order]
    span = int(np.ptp(colours, axis=1).max())
    is_noisy = len(counts) > FEW_COLOURS or (distance(colours[:, :, None], colours[:, None]) < 8).sum() > len(counts)
    tolerance = max(6, span // (parts or (4 if is_noisy else 12)))
    swatches: list[Colours] = []
    totals: list[int] = []
    while len(counts) and len(totals) < MOST_COLOURS:
        near = distance(colours, colours[:, 0]) <= tolerance
        swatches.append(colours[:, 0])
        totals.append(counts[near].sum())
        colours, counts = colours[:, ~near], counts[~near]
    order = np.argsort(np.negative(totals), kind="stable")
    return np.array(swatches).T[:, order], np.array(totals)[order], tolerance


def _main_two(swatches: Colours, counts: NDArray[np.intp]) -> list[int]:
    """The darkest and the lightest of the common greys, since paint is coloured.

    Without two of those, the commonest colour, and the common one that is furthest from it in shade.
    """
    greys = np.flatnonzero((chroma(swatches) <= COLOURED) & (counts > max(2, 0.012 * counts.sum())))
    if len(greys) < 2:
        common = np.flatnonzero(counts >= min(counts[1], max(3, 0.05 * counts[1])))[1:]
        return [0, int(common[np.abs(shade(swatches[:, common]) - float(shade(swatches[:, 0]))).argmax()])]
    shades = shade(swatches[:, greys])
    return [int(greys[shades.argmin()]), int(greys[shades.argmax()])]


def _labels(cells: Colours, swatches: Colours, tolerance: int) -> Labels:
    """The swatch of each cell, or one past the last."""
    labels = np.full(cells.shape[1:], swatches.shape[1], np.uint8)
    for index in reversed(range(swatches.shape[1])):
        labels[_is_any(cells, swatches[:, [index]], tolerance)] = index
    return labels


def _by_posts(labels: Labels, counts: NDArray[np.intp]) -> list[list[int]] | None:
    """In a maze of posts and rooms by turns, the colours of the posts and those of the rooms, however many they are."""
    for shift in (0, 1) if min(labels.shape) >= 5 else ():
        posts, rooms = (
            np.bincount(part.ravel(), minlength=len(counts))[: len(counts)] * (counts > 2)
            for part in (labels[::2, shift::2], labels[1::2, 1 - shift :: 2])
        )
        if posts.any() and rooms.any() and not (posts * rooms).any():
            return [sorted(np.flatnonzero(part).tolist(), key=lambda index: -part[index]) for part in (posts, rooms)]
    return None
