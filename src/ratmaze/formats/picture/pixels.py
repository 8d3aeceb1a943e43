"""A picture as an array, and the arithmetic of its colours.

Every array of colours here has its channels first: three of them, or one if the picture is grey.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Colours: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]
Edges: TypeAlias = NDArray[np.intp]
Box: TypeAlias = tuple[slice, slice]

COLOURED = 30  # a colour whose channels are further apart than this is no grey
SAMPLE = 20_000  # colours that stand for a whole picture
_LUMA = np.array([77, 150, 29], np.uint16)  # in 256ths


def pixels_of(image: Image.Image) -> Colours:
    """The colours of a picture. What is transparent shows white, or black if the rest is nearly white."""
    if image.has_transparency_data and (image.mode != "RGBA" or image.getchannel("A").getextrema() != (255, 255)):
        image = _on_backdrop(image.convert("RGBA"))
    if image.mode in ("1", "L") or (image.mode == "P" and _has_grey_palette(image)):
        return np.asarray(image.convert("L"))[None]
    image = image if image.mode in ("RGB", "RGBA") else image.convert("RGB")
    red, green, blue = (np.frombuffer(image.tobytes("raw", band), np.uint8).reshape(image.height, -1) for band in "RGB")
    return red[None] if np.array_equal(red, green) and np.array_equal(red, blue) else np.stack([red, green, blue])


def _has_grey_palette(image: Image.Image) -> bool:
    palette = image.getpalette() or []
    return palette[::3] == palette[1::3] == palette[2::3]


def _on_backdrop(image: Image.Image) -> Image.Image:
    shown = np.asarray(image.convert("L"))[np.asarray(image.getchannel("A")) > 127]
    is_white = shown.size and np.count_nonzero(shown > 224) > 0.9 * shown.size
    return Image.alpha_composite(Image.new("RGBA", image.size, "black" if is_white else "white"), image)


def shade(colours: Colours) -> NDArray[np.uint8]:
    """How light each colour is."""
    if len(colours) == 1:
        return colours[0]
    red, green, blue = (
        np.multiply(plane, weight, dtype=np.uint16) for plane, weight in zip(colours, _LUMA, strict=True)
    )
    return ((red + green + blue) >> 8).astype(np.uint8)


def sharpened(shades: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """In black and white alone."""
    return (shades > (int(shades.min()) + int(shades.max())) // 2).view(np.uint8) * np.uint8(255)


def distance(colours: Colours, others: Colours) -> NDArray[np.uint8]:
    """The largest difference in any channel. `others` may be one colour."""
    others = others.reshape(others.shape + (1,) * (colours.ndim - others.ndim))
    apart = np.maximum(colours, others) - np.minimum(colours, others)
    return apart[0] if len(apart) == 1 else apart.max(axis=0)


def chroma(colours: Colours) -> NDArray[np.uint8]:
    """How far each colour is from a grey."""
    return colours.max(axis=0) - colours.min(axis=0)


def off_blends(colours: Colours, one: Colours, other: Colours, most: float = 1) -> NDArray[np.float32]:
    """The distance of each colour from the nearest blend of two, such as smoothing makes where they meet.

    A blend goes from `one` towards `other`, at `most` so many times the way.
    """
    start, end = (end.astype(np.float32).reshape(end.shape + (1,) * (colours.ndim - end.ndim)) for end in (one, other))
    offset, way = colours - start, end - start
    share = ((offset * way).sum(axis=0) / (way * way).sum(axis=0).clip(1)).clip(0, most)
    return np.abs(offset - share * way).max(axis=0)


def typical(colours: Colours) -> Colours:
    """The colour of median shade along the last axis. Unlike the median of each channel, it is one that occurs."""
    middle = colours.shape[-1] // 2
    order = np.argsort(shade(colours)[None], kind="stable").take([middle], -1)
    return np.take_along_axis(colours, order, -1).squeeze(-1)


def some(colours: Colours) -> Colours:
    """A sample of colours from all over a picture. The step is odd, so as to meet posts and rooms."""
    step = int((colours[0].size / SAMPLE) ** 0.5) | 1 if min(colours.shape[1:]) > 100 else 1
    return colours[:, ::step, ::step].reshape(len(colours), -1)


def count(mask: Mask, axis: int) -> NDArray[np.int32]:
    """As numpy.count_nonzero, which is several times slower along an axis."""
    return np.add.reduce(mask.view(np.uint8), axis=axis, dtype=np.int32)


def runs(present: Mask) -> list[slice]:
    """Each run of true values."""
    bounds = np.flatnonzero(np.diff(present, prepend=False, append=False)).tolist()
    return [*map(slice, bounds[::2], bounds[1::2])]


def bounds(present: Mask) -> slice:
    """From the first true value to the last; everything if there is none."""
    return slice(int(present.argmax()), len(present) - int(present[::-1].argmax()))


def box_round(mask: Mask) -> Box:
    return bounds(np.any(mask, axis=1)), bounds(np.any(mask, axis=0))


def everything(picture: NDArray[Any]) -> Box:
    return np.s_[0 : picture.shape[-2], 0 : picture.shape[-1]]


def length(span: slice) -> int:
    return span.stop - span.start


def grown(mask: Mask) -> Mask:
    """The mask, with every pixel that touches it."""
    wider = mask.copy()
    for view in (wider, wider.T):
        view[1:] |= view[:-1].copy(order="K")
        view[:-1] |= view[1:].copy(order="K")
    return wider
