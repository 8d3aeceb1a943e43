"""A photograph or a scan of a maze, lit evenly and set straight, so that it can be read as a drawing."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from ratmaze.formats import ends
from ratmaze.formats.picture import shapes
from ratmaze.formats.picture.freehand import is_flat
from ratmaze.formats.picture.pixels import Colours, Mask, box_round, grown, length

LONGEST = 1200  # pixels a side that are kept
INK = 165  # darker than this, once the paper is white
COARSE = 144  # pixels a side at which the light on the paper is judged
MARGIN = 0.06
SEEDS = 40


def straightened(pixels: Colours) -> Image.Image | None:
    """The picture with the four corners of its dark drawing at those of a rectangle. None if it has no drawing."""
    image = Image.merge("L" if len(pixels) == 1 else "RGB", [*map(Image.fromarray, pixels)])
    image.thumbnail((LONGEST, LONGEST))
    on_paper = _clear_of_edges(image.convert("L"))
    image = Image.merge(image.mode, [*map(_evenly_lit, image.split())])
    drawing = _drawing((np.asarray(image.convert("L")) < INK) & on_paper)
    if not drawing.any():
        return None
    corners = _corners(drawing)
    sides = corners - np.roll(corners, -1, axis=0)
    top, right, bottom, left = np.linalg.norm(sides, axis=1)
    is_straight = np.abs(sides).min(axis=1).max() <= 1
    if min(top, right, bottom, left) < 0.15 * min(image.size) or (is_straight and is_flat(pixels)):
        return None
    size = np.array([top + bottom, left + right]) / 2
    margin = MARGIN * size.min()
    upright = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size + margin
    width, height = (size + 2 * margin).round().astype(int).tolist()
    mapping = _perspective(upright, corners)
    return image.transform(
        (width, height), Image.Transform.PERSPECTIVE, mapping, Image.Resampling.BICUBIC, fillcolor="white"
    )


def _paper(channel: Image.Image) -> Image.Image:
    """A small copy without the ink."""
    small = channel.resize((COARSE, COARSE), Image.Resampling.BOX)
    return small.filter(ImageFilter.MaxFilter(15)).filter(ImageFilter.MinFilter(15))


def _evenly_lit(channel: Image.Image) -> Image.Image:
    """Each pixel as a share of the paper's brightness thereabouts."""
    light = _paper(channel).filter(ImageFilter.BoxBlur(2)).resize(channel.size, Image.Resampling.BILINEAR)
    return Image.fromarray(
        (np.asarray(channel) * (275 / np.asarray(light, np.float32).clip(20))).clip(0, 255).astype(np.uint8)
    )


def _clear_of_edges(grey: Image.Image) -> Mask:
    """Where the paper does not border on a darker table, which would seem a line of ink."""
    darkest, lightest = (_paper(grey).filter(rank(7)) for rank in (ImageFilter.MinFilter, ImageFilter.MaxFilter))
    return np.asarray(Image.fromarray(np.asarray(darkest) > 0.7 * np.asarray(lightest)).resize(grey.size))


def _drawing(ink: Mask) -> Mask:
    """The large pieces of ink that lie wholly in the picture: not lettering, and not the edge of the paper."""
    joined, pieces = grown(ink), []
    for row, col in np.argwhere(ink)[:: max(1, int(np.count_nonzero(ink)) // SEEDS)].tolist():
        if joined[row, col]:
            joined &= ~(found := shapes.piece(joined, (row, col)))
            pieces += [(max(map(length, box_round(found))), found)] * (not ends.border(found).any())
    largest = max((size for size, _ in pieces), default=0)
    return ink & np.any([found for size, found in pieces if 2.5 * size >= largest], axis=0)


def _corners(drawing: Mask) -> NDArray[np.float64]:
    """(x, y) of the outermost points, clockwise from the top left."""
    points = np.argwhere(drawing)[:, ::-1] + 0.5
    outwards = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    return points[(points @ outwards.T).argmax(axis=0)] + outwards / 2


def _perspective(targets: NDArray[np.float64], sources: NDArray[np.float64]) -> list[float]:
    """The eight numbers by which Pillow finds the source of each point, from four points and their sources."""
    equations = []
    for (x, y), (u, v) in zip(targets, sources, strict=True):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return np.linalg.lstsq(np.array(equations), sources.ravel(), rcond=None)[0].tolist()
