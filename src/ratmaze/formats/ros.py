"""A robot's map, as ROS saves it: a YAML file that names a picture, and says how to read it and where it lies.

Each pixel is a cell, and nothing is cropped, so that the map keeps its place. A pixel's *occupancy* runs from 0 for
white to 1 for black, or the other way under `negate`. As in Nav2's map server, it is free if that is at most
`free_thresh` and it is opaque. Only free pixels are open.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import yaml
from PIL.Image import Image

from ratmaze.errors import MazeError, quote
from ratmaze.formats import ends
from ratmaze.formats.source import Grid, Options, Source
from ratmaze.frame import Frame
from ratmaze.phrases import counted

KEYS = ("image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh")
MODES = ("trinary", "scale")  # they differ only in what they make of the pixels that are not free
UNKNOWN_GREY = 205  # that ROS paints what the robot has not seen


def read_ros_map(text: str, picture_named: Callable[[str], Image], options: Options) -> Source:
    if options.wall is not None or options.rooms:
        raise MazeError("a ROS map has a cell for each pixel, and its own thresholds say which are walls")
    fields, notes = _fields(text), list[str]()
    grid = _free_pixels(picture_named(fields["image"]), fields, notes)
    frame = Frame(grid.shape, _number(fields["resolution"]), _origin(fields["origin"], notes))
    return Source(ends.of_map(grid, options, notes, frame), "map", "8")


def _fields(text: str) -> dict[str, Any]:
    """The keys, with all but the frame's checked."""
    try:
        fields = yaml.safe_load(text)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1} of " if error.problem_mark else ""
        raise MazeError(f"{line}this ROS map is not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, RecursionError):  # as a date of month 13 raises
        raise MazeError("this ROS map is not valid YAML: it holds a character or a value that cannot be read") from None
    fields = fields if isinstance(fields, dict) else {}
    if missing := [repr(key) for key in KEYS if fields.get(key) is None]:
        raise MazeError(f"this ROS map lacks the key{'s' * (len(missing) > 1)} {ends.listed(missing)}")
    if not isinstance(fields["image"], str) or not fields["image"]:
        raise MazeError(f"image must be the name of the map's picture, not {quote(fields['image'])}")
    if str(mode := fields.get("mode") or MODES[0]).lower() not in MODES:
        raise MazeError(f"a ROS map of the mode {quote(mode)} cannot be read: save it as {' or '.join(MODES)}")
    if _number(fields["negate"]) not in (0, 1):
        raise MazeError(f"negate must be 0 or 1, not {quote(fields['negate'])}")
    for key in "free_thresh", "occupied_thresh":
        if type(share := _number(fields[key])) not in (int, float) or not 0 <= share <= 1:
            raise MazeError(f"{key} must be a number from 0 to 1, not {quote(fields[key])}")
    return fields


def _number(value: Any) -> Any:
    """PyYAML takes 5e-2 and -.5 for text, where ROS takes them for numbers."""
    with suppress(ValueError):
        return float(value) if isinstance(value, str) else value
    return value


def _origin(origin: Any, notes: list[str]) -> Any:
    if not isinstance(origin, list):
        return origin
    numbers = [*map(_number, origin)]
    if len(numbers) == 3 and isinstance(numbers[2], float) and np.isnan(numbers[2]):
        notes.append("the yaw of the origin is not a number, and is taken as 0")
        numbers[2] = 0
    return numbers


def _free_pixels(image: Image, fields: dict[str, Any], notes: list[str]) -> Grid:
    levels = np.arange(256)
    occupancy = (levels if _number(fields["negate"]) else 255 - levels) / 255
    is_free = occupancy <= _number(fields["free_thresh"])
    is_unknown = ~is_free & (occupancy < _number(fields["occupied_thresh"]))
    image = image.convert("RGBA") if image.has_transparency_data else image
    grey = image.convert("L")
    grid: Grid = np.asarray(grey.point(is_free.astype(int).tolist())).view(bool)
    opaque = image.getchannel("A").point([0] * 255 + [255]) if image.mode == "RGBA" else None
    pixels = np.array(grey.histogram(opaque))
    if unknown := int(pixels[is_unknown].sum() + grid.size - pixels.sum()):
        notes.append(f"what is neither free nor occupied is read as wall: {counted(unknown, 'pixel')}")
    if is_free[UNKNOWN_GREY] and pixels[UNKNOWN_GREY]:
        notes.append(f"the grey {UNKNOWN_GREY} usually means unknown, but is free by this map's free_thresh")
    return grid if opaque is None else grid & (np.asarray(opaque) > 0)
