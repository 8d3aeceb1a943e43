"""What each pixel of a picture shows: wall, floor, the grey between them, or a mark's colour."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ratmaze.formats.picture.lattice import Edges, Mask, grown, run_bounds
from ratmaze.render.colours import ONE_WAY


class Pixels(NamedTuple):
    shade: NDArray[np.uint8]  # the walls are the low values
    walls: Mask
    grey: Mask | None  # if there is a large area of it
    colours: dict[str, Mask]  # those of green, red and blue that are there as marks
    painted: Mask | None  # all of them
    soft: bool  # walls fade into the floor

    def only(self, rows: Edges, cols: Edges) -> "Pixels":
        """The picture that these rows and columns of pixels make."""
        at = np.ix_(rows, cols)
        grey, painted = (None if mask is None else mask[at] for mask in (self.grey, self.painted))
        return self._replace(shade=self.shade[at], walls=self.walls[at], grey=grey, painted=painted)


def classify(image: Image.Image, light_walls: bool) -> Pixels:
    shade, colours = _channels(image, "black" if light_walls else "white")
    if light_walls:
        shade = ~shade
    colours = {name: mask for name, mask in colours.items() if _is_paint(name, mask, shade)}
    painted = reduce(np.logical_or, colours.values()) if colours else None
    step = shade.size // 200_003 * 2 + 1
    plain = shade.ravel()[::step]
    counts = np.bincount(plain if painted is None else plain[~painted.ravel()[::step]], minlength=256)
    dark, light = _extremes(counts)
    grey = _grey(shade, counts, dark, light, painted)
    if grey is not None and _is_coloured(image, grey):
        grey = None
    walls = shade < ((dark + light + 1) // 2 if light - dark >= 48 or (dark, light) == (0, 1) else 128)
    if painted is not None:
        walls &= ~painted
    soft = np.count_nonzero(counts[dark + 20 : max(light - 20, 0)]) > 2
    return Pixels(shade, walls, grey, colours, painted, bool(soft))


def _channels(image: Image.Image, backdrop: str) -> tuple[NDArray[np.uint8], dict[str, Mask]]:
    """Each pixel's brightness, and whether it is green, red or blue. What is transparent shows the backdrop."""
    if image.mode == "P" and image.size != (256, 1):  # classify the palette, not every pixel
        swatch = image.crop((0, 0, 256, 1))
        swatch.frombytes(bytes(range(256)))
        indexes = image.tobytes()

        def spread(table: NDArray[Any]) -> NDArray[Any]:
            return np.frombuffer(indexes.translate(table.tobytes()), table.dtype).reshape(image.height, image.width)

        shade, colours = _channels(swatch, backdrop)
        return spread(shade), {name: spread(mask) for name, mask in colours.items() if mask.any()}
    if image.has_transparency_data and (image.mode != "RGBA" or image.getchannel("A").getextrema() != (255, 255)):
        image = Image.alpha_composite(Image.new("RGBA", image.size, backdrop), image.convert("RGBA"))
    if image.mode in ("1", "L"):
        return np.asarray(image.convert("L")), {}
    r, g, b = map(np.asarray, (image if image.mode in ("RGB", "RGBA") else image.convert("RGB")).split()[:3])
    if np.array_equal(r, g) and np.array_equal(g, b):
        return r, {}

    def above(one: NDArray[np.uint8], other: NDArray[np.uint8], by: int) -> Mask:
        return np.maximum(one, other) - other > by  # in bytes, for speed, so kept from going below zero

    rest = np.maximum(g, b)
    return np.asarray(image.convert("L")), {
        "green": above(g, r, 50) & above(g, b, 30),
        "red": above(r, rest, 80) & (rest <= r // 2 + 10),
        "blue": above(b, r, 80) & above(b, g, 40),
    }


def _is_paint(name: str, colour: Mask, shade: NDArray[np.uint8]) -> bool:
    """Whether a colour is a mark's. One that is all over the picture, and outweighs wall or floor, is theirs."""
    if not colour.any():
        return False
    area = np.count_nonzero(colour)
    others = min(int(np.count_nonzero(side & ~colour)) for side in (shade < 128, shade >= 128))
    if name == "blue":  # a mark or a route; more may be water
        return bool(2 * area < others) and len([*islice(patch_boxes(colour), 3)]) < 3
    return not (area > max(others, 4) and min(colour.any(axis=0).mean(), colour.any(axis=1).mean()) > 0.5)


def patch_boxes(mask: Mask) -> Iterator[tuple[slice, slice]]:
    """A box round each patch that empty rows or columns set apart."""
    for rows in map(slice, *run_bounds(np.any(mask, axis=1))):
        for cols in map(slice, *run_bounds(np.any(mask[rows], axis=0))):
            yield rows, cols


def _is_coloured(image: Image.Image, mask: Mask) -> bool:
    """Whether an area of middling brightness is a colour, such as a plot's yellow floor, and not grey."""
    return bool(np.median(np.ptp(_some_colours(image, mask), axis=1)) > 60)


def shows_one_way_sides(image: Image.Image, shade: NDArray[np.uint8]) -> bool:
    """Whether the picture has the very violet in which ratmaze draws them."""
    alike = shade == np.asarray(Image.new("RGB", (1, 1), ONE_WAY).convert("L")).item()
    return bool(alike.any() and (np.median(_some_colours(image, alike), axis=0) == ONE_WAY).all())


def _some_colours(image: Image.Image, mask: Mask) -> NDArray[np.uint8]:
    """The red, green and blue of nine pixels, spread over the mask."""
    row, col = np.nonzero(mask)
    points = [(int(col[index]), int(row[index])) for index in np.linspace(0, len(row) - 1, 9, dtype=int)]
    return np.array([image.crop((x, y, x + 1, y + 1)).convert("RGB").getpixel((0, 0)) for x, y in points], np.uint8)


def _extremes(counts: NDArray[np.intp]) -> tuple[int, int]:
    """The shades of the walls and of the floor: the darkest and the lightest that are more than specks."""
    below = np.cumsum(counts)
    speck = below[-1] // 500
    return int(np.argmax(below > speck)), int(np.argmax(below >= below[-1] - speck))


def _grey(
    shade: NDArray[np.uint8], counts: NDArray[np.intp], dark: int, light: int, painted: Mask | None
) -> Mask | None:
    """The areas of one shade between wall and floor, if they are large: blurred edges and ruled lines are not."""
    low, high = dark + (light - dark) // 4, light - (light - dark) // 7
    if light - dark < 48:
        return None
    level = low + int(counts[low:high].argmax())
    if counts[level - 3 : level + 4].sum() < 0.01 * counts.sum():
        return None
    flat = ~grown((shade < level - 6) | (shade > level + 6))
    if painted is not None:
        flat &= ~painted
    if np.count_nonzero(flat) < 0.005 * flat.size:
        return None
    fringe = (shade >= low) & (shade < (level + light) // 2)  # the edge of an area may blur and ring
    areas = flat
    for _ in range(6):
        areas = grown(areas) & fringe
    areas = areas if painted is None else areas & ~painted
    return areas if areas.any() else None
