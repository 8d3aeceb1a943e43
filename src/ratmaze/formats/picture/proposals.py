"""The tracings of a picture, in the order in which they are tried. The first that passes its checks is taken."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

import numpy as np
from PIL.Image import Image, fromarray
from PIL.ImageFilter import BoxBlur

from ratmaze.errors import MazeError
from ratmaze.formats.picture import combs, freehand, shapes
from ratmaze.formats.picture.boxes import Region, regions
from ratmaze.formats.picture.cell_grid import read_cells
from ratmaze.formats.picture.lattice import Lattice, Tracing, Unfit, even_lattice, require
from ratmaze.formats.picture.pixels import Box, Colours, distance, everything, length, pixels_of, shade
from ratmaze.formats.picture.thin_lines import read_rooms
from ratmaze.formats.picture.tiles import read_bands, read_tiles
from ratmaze.rooms import has_posts

STRAIGHTENED = "the picture was lit evenly and set straight"
AS_PIXELS = {"cell_size": 1, "start": ..., "goal": ...}
LARGE = 250_000  # pixels
GRAIN = 4  # pixels: the radius of the blur that wipes out a texture
TINY, SMALL = 16, 32  # pixels a side: too few for a lattice, and too few for a drawing

_read_plain_rooms: Callable[..., Tracing] = partial(read_rooms, plain=True)


class Search:
    """The search for a lattice in one picture, and what was seen on the way."""

    def __init__(self, pixels: Colours, told: str | None) -> None:
        self.pixels, self.told = pixels, told
        self.boxes: list[Box] = []
        self.tried: set[Hashable] = set()
        self.objection = ""  # why a picture that does show a lattice has no tracing

    def tracing(self) -> Tracing | None:
        """The first that is in no doubt, or else the first of all."""
        doubtful = None
        for propose in self._proposals():
            try:
                tracing = propose()
            except Unfit as unfit:
                self.objection = str(unfit) or self.objection
                continue
            doubtful = doubtful or tracing
            if not tracing.doubt and _may_replace(tracing, doubtful):
                return tracing
            if doubtful.lattice.sizes == (1, 1):
                break
        return doubtful

    def _proposals(self) -> Iterator[Callable[[], Tracing]]:
        pixels, told = self.pixels, self.told
        by_pixel = partial(_read_by_pixel, pixels, told)
        is_busy = _is_busy(pixels)
        if not is_busy and (lattice := _magnified(pixels)):
            yield partial(read_cells, pixels, lattice, told)
        if (is_busy and pixels[0].size > LARGE) or max(pixels.shape) < TINY:
            yield by_pixel
        found: list[Region] = []
        is_photo = pixels[0].size > 4 * LARGE and not freehand.is_flat(pixels)  # and too large to try every way
        for number, plane in enumerate(islice(combs.planes(pixels), 1 if is_photo else None)):
            for region in found if number else regions(pixels):
                found += [region] * (number == 0)
                yield from self._on_combs(region, *combs.profiles(plane, region.box))
        self.boxes = [region.box for region in found]
        if is_busy or min(pixels.shape[1:]) < SMALL or any(_is_busy(pixels[:, *box]) for box in self.boxes[:1]):
            yield by_pixel

    def _on_combs(self, region: Region, down: combs.Profile, across: combs.Profile) -> Iterator[Callable[[], Tracing]]:
        pairs = combs.comb_pairs(down, across)
        even = [*combs.even_pairs(down, across, region.box)]
        if min(down.line_count, across.line_count) > 4 and any(_is_plain(pair, region.box) for pair in pairs):
            self.objection = self.objection or "the picture shows a grid, but not every part of it is wall or floor"
        coarse = combs.coarsest(pairs, region.box)
        attempts = [(_read_plain_rooms, pair) for pair in pairs]
        attempts += [(read_tiles, pair) for pair in combs.coarsest(pairs, region.box, even)]
        attempts += [(read, pair) for pair in coarse for read in (read_rooms, read_bands)]
        for read, pair in attempts:
            key = read, str(region), pair[0].rounded, pair[1].rounded
            if key not in self.tried:
                self.tried.add(key)
                yield partial(read, self.pixels, region, pair, self.told)


def _may_replace(tracing: Tracing, doubtful: Tracing) -> bool:
    """Rooms may, and so may cells of about the same size that are cropped closer or have an outer wall."""
    is_alike = 0.8 < tracing.lattice.sizes[0] / doubtful.lattice.sizes[0] < 1.25
    is_better = tracing.grid.size <= doubtful.grid.size or shapes.is_enclosed(tracing.grid)
    return tracing.lattice.thin or (is_alike and is_better)


def _read_by_pixel(pixels: Colours, told: str | None) -> Tracing:
    """A cell for each pixel. Only a picture with a margin can have a title, which takes time to look for."""
    has_margin = min(pixels.shape[1:]) > 2 * SMALL and (pixels[:, -SMALL:, :2] == pixels[:, -1:, :1]).all()
    return read_cells(pixels, even_lattice(next(regions(pixels)).box if has_margin else everything(pixels), 1), told)


def _is_plain(pair: combs.Combs, box: Box) -> bool:
    """Whether the combs have too many teeth, and fit too well, to be chance."""
    return all(comb.fit > 0.5 and length(span) > 4.5 * comb.period for comb, span in zip(pair, box, strict=True))


def _is_busy(pixels: Colours) -> bool:
    """Whether so many pixels differ from both their neighbours that each must be a cell."""
    sample = shade(pixels[:, :: pixels.shape[1] // 60 | 1])[None]
    changes = distance(sample[:, :, 1:], sample[:, :, :-1]) > int(np.ptp(sample)) // 2
    return int(np.count_nonzero(changes[:, 1:] & changes[:, :-1])) > 0.15 * sample.size


def _magnified(pixels: Colours) -> Lattice | None:
    """The lattice of a picture that is nothing but equal squares of one colour each: the quick and certain case."""
    down = np.flatnonzero((pixels[:, 1:] != pixels[:, :-1]).any(axis=(0, 2))) + 1
    if np.gcd.reduce([*down, pixels.shape[1]]) < 2:
        return None
    distinct = pixels[:, np.r_[0, down]]
    across = np.flatnonzero((distinct[:, :, 1:] != distinct[:, :, :-1]).any(axis=(0, 1))) + 1
    size = int(np.gcd.reduce([*down, *across, *pixels.shape[1:]]))
    lattice = even_lattice(everything(pixels), size)
    is_used = all(len(lines) + 1 > 0.75 * cells for lines, cells in zip((down, across), lattice.shape, strict=True))
    return lattice if size > 1 and is_used and len(down) + len(across) >= (2 if size >= 8 else 4) else None


def find_tracing(image: Image, pixels: Colours, told: str | None) -> tuple[Tracing, Image, Colours]:
    """The tracing, the picture that its lattice is in, and the pixels that were traced.

    A photograph is set straight first. A texture is blurred, in the pixels alone.
    """
    if freehand.is_robot_map(pixels):
        return freehand.read_robot_map(pixels, told), image, pixels
    search = Search(pixels, told)
    if tracing := search.tracing():
        return tracing, image, pixels
    if textured := _as_textured(pixels, told):
        return textured[0], image, textured[1]
    if told != "light" and (photograph := _as_photograph(pixels)):
        return photograph
    try:
        require(not search.objection, search.objection)
        return freehand.read_freehand(pixels, search.boxes, told), image, pixels
    except Unfit as unfit:
        raise MazeError(str(unfit), AS_PIXELS) from None


def _as_textured(pixels: Colours, told: str | None) -> tuple[Tracing, Colours] | None:
    """Blocks of bricks or of characters, blurred until they are plain.

    Blur hides much, so only a flawless maze of posts and rooms will do, with blocks too wide to be blurred lines.
    """
    if not SMALL**2 < pixels[0].size < 8 * LARGE:
        return None
    plain = np.stack([np.asarray(fromarray(plane).filter(BoxBlur(GRAIN))) for plane in pixels])
    tracing = Search(plain, told).tracing()
    if not tracing or tracing.doubt or tracing.lattice.thin or not has_posts(grid := tracing.grid):
        return None
    narrowest = min(np.diff(edges[1:-1]).min() for edges in tracing.lattice[:2])
    is_flawless = min(grid.shape) > 7 and shapes.is_enclosed(grid) and shapes.cohesion(grid) == 1
    return (tracing, plain) if is_flawless and narrowest > 3 * GRAIN + 2 else None


def _as_photograph(pixels: Colours) -> tuple[Tracing, Image, Colours] | None:
    """Only a maze with an outer wall, which shows that its corners were the right ones to go by."""
    from ratmaze.formats.picture.photo import straightened

    if min(pixels.shape[1:]) < 100 or (upright := straightened(pixels)) is None:
        return None
    tracing = Search(lit := pixels_of(upright), "dark").tracing()
    if not tracing or tracing.doubt or min(tracing.lattice.sizes) <= 2 or not shapes.is_enclosed(tracing.grid):
        return None
    return tracing._replace(notes=(STRAIGHTENED, *tracing.notes)), upright, lit


def tracing_of_size(pixels: Colours, size: float, told: str | None) -> Tracing:
    """With cells of the user's size. A pixel a cell is the whole picture; any other size keeps the usual crop."""
    if size == 1 and freehand.is_robot_map(pixels):
        return freehand.read_robot_map(pixels, told)
    box = everything(pixels)
    if size > 1 and not freehand.is_robot_map(pixels):
        with suppress(Unfit):
            search = Search(pixels, told)
            found = search.tracing() or freehand.read_freehand(pixels, search.boxes, told)
            box, told = found.lattice.box, told if found.is_freehand else found.wall_name
    return freehand.read_as_told(pixels, even_lattice(box, size), told)
