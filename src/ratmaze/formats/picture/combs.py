"""Proposals for the lines on which a maze is drawn.

Colour changes mostly on those lines, so the changes, summed along each row of pixels, rise and fall like the teeth of
a comb. The peaks of their spectrum give the spacings to try. Changes to lighter and to darker are kept apart: each
falls on one face of a wall, and the distance between the two is the wall's width.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ratmaze.formats.picture.lattice import Positions
from ratmaze.formats.picture.palette import swatches_of
from ratmaze.formats.picture.pixels import Box, Colours, distance, length, runs, shade, sharpened, some

NOISE = 10  # a smaller change between two pixels is ignored
LEAST_PERIOD = 2.3  # pixels
MOST_PAIRS = 10
FEW_CELLS = 16  # up to so many a side, a picture may have too few lines for a spectrum


class Comb(NamedTuple):
    """Evenly spaced lines along one axis. One has its middle at `phase`."""

    period: float
    phase: float
    width: float
    fit: float  # 1 if every change of colour is on a line, and 0 if no more are than by chance

    @property
    def is_thin(self) -> bool:
        """Whether the lines are clearly narrower than what is between them, and not equal blocks that were scaled."""
        return self.period >= 2.48 * self.width and self.period - 2 * self.width > 1.25

    @property
    def is_telling(self) -> bool:
        """Whether the fit is good enough to try. Small cells leave few pixels for the checks, and must fit better."""
        return self.fit > (0.7 if self.period < 7 else 0.35)

    @property
    def rounded(self) -> tuple[float, ...]:
        """The same for two combs that would give the same tracing."""
        return round(self.period, 1), round(self.phase % self.period), round(self.width), round(self.fit * 5)

    def lines(self, span: slice) -> Positions:
        """From the line nearest to the start of the span to that nearest to its end."""
        first, last = (round((end - self.phase) / self.period) for end in (span.start, span.stop))
        return self.phase + self.period * np.arange(first, last + 1)

    def faces(self, span: slice) -> Positions:
        """Where each of those lines begins and ends."""
        return np.add.outer(self.lines(span), [-self.width / 2, self.width / 2]).ravel()


Combs: TypeAlias = tuple[Comb, Comb]  # of the rows, and of the columns


class Profile(NamedTuple):
    """How much lighter, and how much darker, a box turns just before each row of pixels."""

    positions: Positions
    turns: NDArray[np.float64]

    @classmethod
    def of(cls, plane: NDArray[np.uint8], rows: slice, cols: slice) -> "Profile":
        first = max(rows.start - 2, 0)
        view = plane[first : rows.stop + 2, cols][:, :: length(cols) // 600 | 1]
        most = np.maximum(view[1:], view[:-1])
        turns = np.array(
            [(np.maximum(most - side, NOISE) - NOISE).sum(axis=1) for side in (view[:-1], view[1:])], float
        )
        # An outer wall or a frame is the longest line, and may be off the lattice. It counts for no more than others.
        rim = turns.shape[1] // 12 + 3
        turns = turns.clip(0, turns[:, rim:-rim].max(initial=0) or None)
        return cls(np.arange(first + 1.0, first + len(view)), turns**1.5)  # long lines outweigh letters and routes

    @property
    def line_count(self) -> int:
        return max(len(runs(turns > 0.05 * turns.max(initial=0))) for turns in self.turns)


def planes(pixels: Colours) -> Iterator[NDArray[np.uint8]]:
    """Views in grey: as it is, without blur, with paint as white, of each main colour, and without ruling."""
    yield (grey := shade(pixels))
    yield sharpened(grey)
    if len(pixels) > 1:
        yield pixels.max(axis=0)
        for colour in swatches_of(some(pixels), parts=5)[0].T[:3]:
            yield (distance(pixels, colour) < 50).view(np.uint8) * np.uint8(255)
    yield _without_hairlines(_without_hairlines(grey).T).T


def _without_hairlines(plane: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The median of each pixel and those two rows above and below it."""
    padded = np.pad(plane, ((2, 2), (0, 0)), "edge")
    return plane.clip(np.minimum(padded[:-4], padded[4:]), np.maximum(padded[:-4], padded[4:]))


def profiles(plane: NDArray[np.uint8], box: Box) -> tuple[Profile, Profile]:
    return Profile.of(plane, *box), Profile.of(plane.T, *box[::-1])


def comb_pairs(down: Profile, across: Profile) -> list[Combs]:
    """Combs for the rows and the columns, the coarsest first. Only many lines can show that cells are not square."""
    found = _combs(down), _combs(across)
    pairs = {pair for pair in product(*found) if oblongness(pair) < 1.06}
    clear = [
        [comb for comb in combs if comb.fit > 0.6 and len(profile.positions) > max(3.5 * comb.period, 60)]
        for combs, profile in zip(found, (down, across), strict=True)
    ]
    pairs |= {pair for pair in zip(clear[0][:1], clear[1], strict=False) if oblongness(pair) < 3.2}
    return sorted(pairs, key=lambda pair: (-pair[0].period * pair[1].period, pair))[:MOST_PAIRS]


def coarsest(pairs: list[Combs], box: Box, even: Sequence[Combs] = ()) -> list[Combs]:
    """The coarsest first, without those that cut up another's cells. `even` pairs fill in where none fits as well."""
    periods = [rows.period for rows, cols in pairs if min(rows.fit, cols.fit) > 0.8 and oblongness((rows, cols)) < 1.06]
    even = [pair for pair in even if all(abs(pair[0].period / period - 1) > 0.04 for period in periods)]
    coarser = [pair for pair in pairs if length(box[0]) > 3.5 * pair[0].period]
    kept = [pair for pair in (*pairs, *even) if not any(_divides(pair, other) for other in coarser)]
    return sorted(kept, key=lambda pair: -pair[0].period * (1.04 if pair in pairs else 1))


def _divides(pair: Combs, coarser: Combs) -> bool:
    """Whether a pair only cuts up the cells of a coarser one, whose lines are slim and fit well."""
    times = [wide.period / comb.period for comb, wide in zip(pair, coarser, strict=True)]
    is_slim = all(
        comb.width > 0.6 and comb.is_thin and comb.fit > (0.65 if comb.width < 0.3 * comb.period else 0.97)
        for comb in coarser
    )
    return is_slim and max(times) > 1.5 and all(abs(ratio - round(ratio)) < 0.05 for ratio in times)


def oblongness(pair: Combs) -> float:
    return max(comb.period for comb in pair) / min(comb.period for comb in pair)


def even_pairs(down: Profile, across: Profile, box: Box) -> Iterator[Combs]:
    """The ways to cut a box into a few square cells such that the colour changes between them."""
    height, width = sorted(map(length, box))
    for cells in range(1, min(FEW_CELLS, height // 4) + 1):
        along = round(width * cells / height)
        if abs(width / along - height / cells) <= 0.04 * height / cells + 1 / cells:
            rows, cols = (_even(*axis, height / cells) for axis in zip((down, across), box, strict=True))
            if rows.is_telling and cols.is_telling:
                yield rows, cols


def _even(profile: Profile, span: slice, size: float) -> Comb:
    period = length(span) / round(length(span) / size)
    reach, weights = max(1.1, 0.1 * period), profile.turns.sum(axis=0)
    near = np.abs(_offsets(profile.positions, span.start, period)) <= reach
    return Comb(period, span.start, 0, _fit(weights[near].sum() / weights.sum() if weights.any() else 1, reach, period))


def _combs(profile: Profile) -> list[Comb]:
    """The few that fit best, with no two alike."""
    found: list[Comb] = []
    for period in _periods(profile):
        comb = _comb(profile, period)
        if comb.is_telling and not (found and found[-1].period < 1.01 * comb.period):
            found.append(comb)
    best = max((comb.fit for comb in found), default=0)
    return [comb for comb in found if comb.fit >= 0.55 * best][:10]


def _periods(profile: Profile) -> list[float]:
    """The peaks of the spectrum, from the longest period down."""
    side = len(profile.positions)
    size = 16 << side.bit_length()
    strength = np.abs(np.fft.rfft(profile.turns, size)).sum(axis=0)
    inner = strength[1:-1]
    peaks = 1 + np.flatnonzero((inner > strength[:-2]) & (inner >= strength[2:]) & (inner > 0.2 * strength[0]))
    peaks = peaks[(peaks > 1.4 * size / max(side, 1)) & (peaks < size / LEAST_PERIOD)]
    return [size / peak for peak in peaks[strength[peaks] >= 0.45 * strength[peaks].max(initial=0)][:18].tolist()]


def _comb(profile: Profile, period: float) -> Comb:
    """The comb of about this period that the changes of colour lie on."""
    positions, turns = profile
    reach = min(max(1.1, 0.05 * period), 0.28 * period)
    faces = np.array([_fullest_phase(positions, weights, period, reach) for weights in turns])
    # Least squares on the changes near those faces, which leaves out a drawn route and lettering.
    offsets = _offsets(positions, faces[:, None], period)
    weights = turns * (np.abs(offsets) <= reach) + 1e-9
    numbers = (positions - offsets - faces[:, None]) / period
    mean_number, mean_offset = (np.average(values, 1, weights) for values in (numbers, offsets))
    spread = numbers - mean_number[:, None]
    stretch = (weights * spread * offsets).sum() / max((weights * spread**2).sum(), 1)
    lighter, darker = faces + mean_offset - stretch * mean_number
    period += stretch
    width = float(_offsets(lighter, darker, period))
    return Comb(period, darker + width / 2, abs(width), _fit(weights.sum() / turns.sum(), reach, period))


def _fullest_phase(positions: Positions, weights: NDArray[np.float64], period: float, reach: float) -> float:
    bins = int(4 * period)
    folded = np.bincount((positions / period * bins).astype(int) % bins, weights, bins)
    half = max(1, round(reach / period * bins))
    smooth = np.convolve(np.pad(folded, half, "wrap"), np.hanning(2 * half + 3)[1:-1], "valid")
    return (int(smooth.argmax()) + 0.5) * period / bins


def _offsets(positions: Positions, phase: Positions | float, period: float) -> Positions:
    """How far each position is past the nearest line."""
    return (positions - phase + period / 2) % period - period / 2


def _fit(share: float, reach: float, period: float) -> float:
    chance = 2 * reach / period
    return float((share - chance) / (1 - chance))
