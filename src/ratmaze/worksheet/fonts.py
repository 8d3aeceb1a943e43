"""A font that has every character of a title. ReportLab would draw a black box for any that its font lacks."""

import os
import struct
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from ratmaze.errors import MazeError, printable

# Every PDF viewer has these two, with the characters of Western Europe.
PLAIN, BOLD = "Helvetica", "Helvetica-Bold"
# What Linux, Windows and macOS usually have: for Latin, Greek and Cyrillic, then for Chinese, Japanese and Korean.
_INSTALLED = (
    *("DejaVuSans-Bold.ttf", "NotoSans-Bold.ttf", "LiberationSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf"),
    *("DejaVuSans.ttf", "wqy-microhei.ttc", "wqy-zenhei.ttc", "ipag.ttf", "NanumGothic.ttf"),
    *("msyh.ttc", "msgothic.ttc", "malgun.ttf", "Arial Unicode.ttf"),
)
_JOINING = ("MONGOLIAN", "PHAGS-PA", "HANGUL CHOSEONG", "HANGUL JUNGSEONG", "HANGUL JONGSEONG")  # by Unicode name


def font_for(title: str, path: str | None) -> str:
    """The name under which ReportLab knows the font: that of the file at `path`, or else the first that will do."""
    for character in title:
        if why := _why_unset(character):
            raise MazeError(f"the title has {_described(character)}, and a worksheet cannot set {why}")
    if path is not None:
        font = _embedded(os.path.abspath(path))
        if lacking := _lacking(font, title):
            raise MazeError(f"the title has {_described(lacking[0])}, which {printable(path)} lacks")
        return font.fontName
    fewest = [character for character in title if not character.encode("cp1252", "ignore")]
    if not fewest:
        return BOLD
    for font in _installed():
        if not (lacking := _lacking(font, title)):
            return font.fontName
        fewest = min(fewest, lacking, key=len)
    cause = f"the title has {_described(fewest[0])}, and none of the usual fonts here has all of its characters"
    raise MazeError(cause, {"font": "FILE.ttf"})


def _why_unset(character: str) -> str | None:
    """ReportLab sets one character after another, from left to right. What needs more would come out wrong."""
    category = unicodedata.category(character)
    if category[0] == "C":
        return "a code that has no shape"
    if unicodedata.bidirectional(character) in ("R", "AL"):
        return "a script that runs from right to left"
    if category[0] == "M" or unicodedata.name(character, "").startswith(_JOINING):
        return "characters that combine or join"
    return "emoji or other characters past U+FFFF" if ord(character) > 0xFFFF else None


def _described(character: str) -> str:
    return f"'{printable(character)}' (U+{ord(character):04X})"


def _lacking(font: TTFont, title: str) -> list[str]:
    return [character for character in title if not font.face.charToGlyph.get(ord(character))]


def _installed() -> Iterator[TTFont]:
    from PIL import ImageFont

    for name in _INSTALLED:
        with suppress(OSError, MazeError):  # Pillow knows where each system keeps its fonts
            yield _embedded(str(ImageFont.truetype(name).path))


@cache
def _embedded(path: str) -> TTFont:
    try:
        with open(path, "rb") as file:
            font = TTFont(f"ratmaze:{path}", file)
    except OSError as error:
        raise MazeError(f"cannot read the font {printable(path)}: {error.strerror}") from None
    except (TTFError, struct.error, LookupError, ValueError):
        raise MazeError(f"{printable(path)} is not a TrueType font that can be put in a PDF") from None
    pdfmetrics.registerFont(font)
    return font
