"""A canvas of SVG shapes.

Many programs read SVG with libxml2, which has two limits:

- It refuses an attribute of more than 10 MB. So a long path or line is cut up, and a large picture is tiled.
- It refuses to hold 10 MB of the file at once, and lets go of what it has read only when its 4,000-byte buffer runs out
  between two elements. So every few megabytes there is a run of blanks that is longer than that buffer.
"""

import base64
from collections.abc import Sequence
from html import escape
from itertools import product
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from ratmaze.render.canvas import Align, Point
from ratmaze.render.colours import PAPER, Colour
from ratmaze.render.runs import repeated, runs, true_runs

if TYPE_CHECKING:
    from PIL.Image import Image

BETWEEN_BLANKS = 2_000_000  # bytes
MOST_POINTS = 50_000  # in one path or line: about a megabyte
MOST_PICTURE_BYTES = 4_000_000  # in one embedded picture
TILE = 768  # pixels a side, which come to less than that even if they do not compress


class Svg:
    def __init__(self, width: int, height: int, zoom: int = 1) -> None:
        self.parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * zoom}" height="{height * zoom}" '
            f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">'
        ]

    @classmethod
    def blank(cls, width: int, height: int) -> Self:
        canvas = cls(width, height)
        canvas.box((width / 2, height / 2), width, height, PAPER)
        return canvas

    @classmethod
    def over(cls, image: "Image") -> Self:
        from ratmaze.render.png import Png

        canvas = cls(*image.size, zoom=max(1, 960 // max(image.size)))  # the original may be a pixel a cell
        picture = Png.over(image)
        if len(data := picture.encode()) <= MOST_PICTURE_BYTES:
            canvas._embed("", image.size, data)
            return canvas
        for top, left in product(range(0, image.height, TILE), range(0, image.width, TILE)):
            # Tiles overlap a little, or the background would show between them when the figure is scaled down.
            tile = picture.image.crop((left, top, min(left + TILE + 8, image.width), min(top + TILE + 8, image.height)))
            canvas._embed(f'x="{left}" y="{top}" ', tile.size, Png(tile).encode())
        return canvas

    def _embed(self, position: str, size: tuple[int, int], png: bytes) -> None:
        self.parts.append(
            f'<image {position}width="{size[0]}" height="{size[1]}" style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{base64.b64encode(png).decode()}"/>'
        )

    def cells(self, corner: tuple[int, int], size: int, shades: NDArray[np.uint8], palette: Sequence[Colour]) -> None:
        """The commonest shade is a backdrop; each other is a path, with a stroke for each run along a row."""
        rows, cols = shades.shape
        strokes, run_shades = runs(shades)
        counts = np.bincount(run_shades)
        backdrop, *others = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
        self.parts.append(f'<g transform="translate{corner} scale({size})" shape-rendering="crispEdges">')
        self.parts.append(f'<rect width="{cols}" height="{rows}" fill="{_hex(palette[backdrop])}"/>')
        for shade in others:
            self._paths(f'stroke="{_hex(palette[shade])}" ', "M%d %d.5h%d", strokes[run_shades == shade])
        self.parts.append("</g>")

    def grid_lines(
        self,
        corner: tuple[int, int],
        size: int,
        upright: NDArray[np.bool_],
        level: NDArray[np.bool_],
        width: int,
        colour: Colour,
    ) -> None:
        shift = width % 2 / 2
        self.parts.append(
            f'<g transform="translate({corner[0] + shift} {corner[1] + shift}) scale({size})" stroke="{_hex(colour)}" '
            f'stroke-width="{width / size:.6g}" stroke-linecap="square">'
        )
        self._paths("", "M%d %dh%d", true_runs(level))
        self._paths("", "M%d %dv%d", true_runs(upright.T)[:, [1, 0, 2]])
        self.parts.append("</g>")

    def _paths(self, attributes: str, pattern: str, table: NDArray[Any]) -> None:
        """The pattern for each row of the table, in as many paths as that takes."""
        for first in range(0, len(table), MOST_POINTS):
            self.parts.append(f'<path {attributes}d="{repeated(pattern, table[first : first + MOST_POINTS])}"/>')

    def box(self, centre: Point, width: float, height: float, colour: Colour, radius: float = 0) -> None:
        self.parts.append(
            f'<rect x="{centre[0] - width / 2:.8g}" y="{centre[1] - height / 2:.8g}" width="{width:.8g}" '
            f'height="{height:.8g}" rx="{radius:.4g}" fill="{_hex(colour)}"/>'
        )

    def line(self, points: NDArray[Any], width: float, colour: Colour) -> None:
        for first in range(0, max(1, len(points) - 1), MOST_POINTS):
            stretch = points[first : first + MOST_POINTS + 1]  # it ends where the next begins
            self.parts.append(
                f'<polyline fill="none" stroke="{_hex(colour)}" stroke-width="{width:.4g}" stroke-linecap="round" '
                f'stroke-linejoin="round" points="{repeated("%.10g,%.10g ", stretch).rstrip()}"/>'
            )

    def stamps(self, places: NDArray[np.int64], points: NDArray[Any], width: float, colour: Colour) -> None:
        style = f'fill="none" stroke="{_hex(colour)}" stroke-width="{width:.4g}" stroke-linecap="round" '
        strokes = repeated("l%.3g %.3g", np.diff(points, axis=0))
        self._paths(f'{style}stroke-linejoin="round" ', f"M%.1f %.1f{strokes}", places + points[0])

    def text(
        self, at: Point, label: str, size: float, colour: Colour, align: Align = "middle", bold: bool = False
    ) -> None:
        self.parts.append(
            f'<text x="{at[0]:.8g}" y="{at[1] + size * 0.35:.8g}" font-size="{size:.4g}" fill="{_hex(colour)}" '
            f'text-anchor="{align}" font-weight="{"bold" if bold else "normal"}">{escape(label)}</text>'
        )

    def encode(self) -> bytes:
        pieces, unbroken = [], 0
        for part in self.parts:
            unbroken += len(part)
            if unbroken > BETWEEN_BLANKS:
                pieces.append(" " * 8192)
                unbroken = len(part)
            pieces.append(part)
        return "\n".join([*pieces, "</svg>\n"]).encode()


def _hex(colour: Colour) -> str:
    return "#" + bytes(colour).hex()
