"""From the bytes of a picture to a Pillow image of eight bits a channel, under our limits instead of Pillow's."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import numpy as np
from PIL import Image, PngImagePlugin

from ratmaze.errors import MazeError, TooLargeError
from ratmaze.limits import MAX_CELLS, check_size

ORIENTATION = 0x0112  # the Exif tag that says how the camera was held
PNG_DEPTH = 24  # the byte of a PNG file that gives its bits a channel
MAX_PNG_TEXT = MAX_CELLS // 2  # bytes of a PNG's text or colour profile: enough for our note on the largest maze
_SETTINGS = threading.Lock()


def open_picture(data: bytes, kind: str) -> Image.Image:
    """`kind` is the name of Pillow's class for the file, such as "Png"."""
    reader = getattr(import_module(f"PIL.{kind}ImagePlugin"), f"{kind}ImageFile")
    if kind == "Ppm" and data[2:3] == b"#":  # a comment may follow "P1" at once, but Pillow wants a space first
        data = data[:2] + b" " + data[2:]
    try:
        with _our_limits():
            image: Image.Image = reader(io.BytesIO(data))
            check_size(image.height, image.width)
            image.load()
        if "exif" in image.info and image.getexif().get(ORIENTATION, 1) != 1:
            from PIL.ImageOps import exif_transpose

            image = exif_transpose(image)
    except TooLargeError:
        raise
    except Image.DecompressionBombError:
        raise TooLargeError(f"the picture is past the limit of 2^28 ({MAX_CELLS:,}) pixels") from None
    except Exception as error:  # Pillow's decoders raise all kinds
        raise MazeError(f"this {kind.upper()} picture cannot be read: {' '.join(str(error).split())[:100]}") from None
    if kind == "Png" and data[PNG_DEPTH] == 16 and image.mode == "RGB" and "transparency" in image.info:
        # Pillow keeps the high byte of each pixel, but all 16 bits of the colour that is transparent.
        image.info["transparency"] = tuple(level >> 8 for level in image.info["transparency"])
    return _grey_in_bytes(image) if image.mode.startswith("I") else image


@contextmanager
def _our_limits() -> Iterator[None]:
    """Pillow's limits are below ours, and are settings of the whole process. Raise them while a file is read."""
    with _SETTINGS, warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        before = Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK, PngImagePlugin.MAX_TEXT_MEMORY
        Image.MAX_IMAGE_PIXELS = MAX_CELLS // 2  # Pillow warns above this, and refuses above twice this
        PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = MAX_PNG_TEXT
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS, PngImagePlugin.MAX_TEXT_CHUNK, PngImagePlugin.MAX_TEXT_MEMORY = before


def _grey_in_bytes(image: Image.Image) -> Image.Image:
    """A 16-bit grey picture, scaled so that its lightest pixel is white. Its transparent level stays transparent."""
    levels = np.asarray(image, np.float32)
    grey = Image.fromarray((levels * (255 / max(float(levels.max()), 1))).astype(np.uint8))
    grey.info = dict(image.info)
    if (clear := grey.info.pop("transparency", None)) is not None:
        grey.putalpha(Image.fromarray(levels != clear))
    return grey
