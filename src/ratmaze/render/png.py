"""A canvas of pixels."""

import io
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from ratmaze.render.canvas import Align, Point
from ratmaze.render.colours import PAPER, Colour
from ratmaze.render.sides import arms

# Past this many pixels a picture of few colours keeps a palette: a byte a pixel, and far quicker to compress.
LARGE = 2_000_000
MASK_PIXELS = 16_000_000  # the most that smoothing one shape may take


class Png:
    def __init__(self, image: Image.Image) -> None:
        self.image = image

    @cached_property
    def _pen(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.image)

    @classmethod
    def blank(cls, width: int, height: int) -> Self:
        return cls(Image.new("P" if width * height > LARGE else "RGB", (width, height), PAPER))

    @classmethod
    def over(cls, image: Image.Image) -> Self:
        copy = _in_colour(image)
        # Bytes 16 to 19 of an ICC profile name its colour space. In a colour PNG, a grey or CMYK one is an error.
        if (copy.info.get("icc_profile") or b"")[16:20] != b"RGB ":
            copy.info.pop("icc_profile", None)
        return cls(copy)

    def cells(self, corner: tuple[int, int], size: int, shades: NDArray[np.uint8], palette: Sequence[Colour]) -> None:
        tiles = Image.fromarray(shades)
        if self.image.mode == "P":
            assert self.image.palette is not None
            indexes = [self.image.palette.getcolor(colour) for colour in palette]
            tiles = tiles.point(indexes + [0] * (256 - len(indexes)))
        tiles.putpalette([part for colour in palette for part in colour])
        self.image.paste(tiles.resize((tiles.width * size, tiles.height * size), Image.Resampling.NEAREST), corner)

    def grid_lines(
        self,
        corner: tuple[int, int],
        size: int,
        upright: NDArray[np.bool_],
        level: NDArray[np.bool_],
        width: int,
        colour: Colour,
    ) -> None:
        rows, cols = len(upright), level.shape[1]
        blocks = np.zeros((2 * rows + 1, 2 * cols + 1), bool)
        blocks[::2, ::2], blocks[1::2, ::2], blocks[::2, 1::2] = arms(upright, level), upright, level
        for axis in 1, 0:  # narrow and wide blocks alternate
            blocks = blocks.repeat(np.resize([width, size - width], blocks.shape[axis]), axis)
        mask = Image.fromarray(blocks)
        self._pen.bitmap((corner[0] - width // 2, corner[1] - width // 2), mask, colour)

    def box(self, centre: Point, width: float, height: float, colour: Colour, radius: float = 0) -> None:
        def draw(pen: ImageDraw.ImageDraw, points: NDArray[Any], zoom: int, ink: Any) -> None:
            pen.rounded_rectangle(_pixels_within(*points.ravel().tolist()), radius * zoom, ink)

        x, y = centre
        edges = x - width / 2, y - height / 2, x + width / 2, y + height / 2
        if radius:
            self._shape(draw, np.reshape(edges, (2, 2)), 0, colour, smooth=True)
        else:  # it needs no smoothing, and a picture may have thousands
            self._pen.rectangle(_pixels_within(*edges), colour)

    def line(self, points: NDArray[Any], width: float, colour: Colour) -> None:
        def draw(pen: ImageDraw.ImageDraw, points: NDArray[Any], zoom: int, ink: Any) -> None:
            pixels = max(1, round(width * zoom))
            centres = np.floor(points - 0.5 * (pixels % 2 == 0))
            pen.line(centres.ravel().tolist(), ink, pixels)
            if pixels > 2:
                for left, top in (centres - (pixels - 1) // 2).tolist():
                    pen.ellipse((left, top, left + pixels - 1, top + pixels - 1), ink)

        self._shape(draw, points, width, colour, smooth=width > 2)

    def stamps(self, places: NDArray[np.int64], points: NDArray[Any], width: float, colour: Colour) -> None:
        reach = int(np.abs(points).max() + width) + 1
        stamp = Png(Image.new("RGB", (2 * reach, 2 * reach)))
        stamp.line(points + reach, width, PAPER)
        mask = stamp.image.convert("1" if self.image.mode == "P" else "L", dither=Image.Dither.NONE)
        for place in (places - reach).tolist():
            self._pen.bitmap(place, mask, colour)

    def _shape(
        self, draw: Callable[..., None], points: NDArray[Any], reach: float, colour: Colour, smooth: bool
    ) -> None:
        """Pillow's shapes are jagged, so a smooth one is drawn larger, on a mask, and shrunk."""
        corner = np.floor(points.min(axis=0) - reach).astype(int)
        width, height = np.ceil(points.max(axis=0) + reach - corner).astype(int).tolist()
        zoom = min(4, int((MASK_PIXELS / max(1, width * height)) ** 0.5))
        if not smooth or zoom < 2 or self.image.mode == "P":
            draw(self._pen, points, 1, colour)
            return
        mask = Image.new("L", (width * zoom, height * zoom))
        draw(ImageDraw.Draw(mask), (points - corner) * zoom, zoom, 255)
        self.image.paste(colour, tuple(corner.tolist()), mask.reduce(zoom))

    def text(
        self, at: Point, label: str, size: float, colour: Colour, align: Align = "middle", bold: bool = False
    ) -> None:
        font = _font(round(size))
        anchor = {"start": "ls", "middle": "ms", "end": "rs"}[align]
        stroke = size / 40 if bold else 0
        baseline = (at[0], at[1] + size * 0.35)
        self._pen.text(baseline, label, colour, font, anchor, stroke_width=stroke)

    def encode(self, note: tuple[str, str] | None = None) -> bytes:
        """The file, with `note` (a key and its text) as a text chunk."""
        chunks = PngImagePlugin.PngInfo()
        if note:
            chunks.add_text(*note)
        file = io.BytesIO()
        level = 3 if self.image.width * self.image.height > LARGE else 6
        self.image.save(file, "PNG", pnginfo=chunks, compress_level=level)
        return file.getvalue()


def _pixels_within(*edges: float) -> tuple[int, int, int, int]:
    """From a box's left, top, right and bottom edges to its first and last pixels. It has one at least."""
    left, top, right, bottom = map(round, edges)
    return left, top, max(left, right - 1), max(top, bottom - 1)


def _in_colour(image: Image.Image) -> Image.Image:
    """A copy that can be drawn on in any colour. The reader has brought the picture to eight bits a channel."""
    if image.has_transparency_data:
        return image.convert("RGBA")
    if image.width * image.height > LARGE and image.mode in ("1", "L", "P") and image.getcolors(200):
        copy = image.convert("L") if image.mode == "1" else image.copy()
        copy.putpalette(image.getpalette() or np.arange(256, dtype=np.uint8).repeat(3).tobytes())
        return copy
    return image.convert("RGB")


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
