"""One self-contained page that replays the steps of each method. It holds no solver.

Its script is written as JavaScript modules, which are joined into one here, so no two may define the same name.
"""

import html
import json
import posixpath
import re
from collections.abc import Iterator
from importlib.resources import files
from string import Template
from typing import Any

_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_HERE = "lesson/player/"


def page(title: str, lesson: dict[str, Any], main: str = _HERE + "offline.js", editor: str | None = None) -> bytes:
    """The page of a lesson's `data`, run by the module `main`. `editor` names an .html and a .css file to add.

    Paths begin in the ratmaze package.
    """
    styles = [_HERE + "looks", _HERE + "layout", *filter(None, [editor])]
    text = Template(_read(_HERE + "player.html")).substitute(
        title=html.escape(title),
        facts=html.escape(lesson["facts"]),
        css="\n".join(_read(f"{name}.css") for name in styles),
        editor=_read(f"{editor}.html") if editor else "",
        lesson=json.dumps(lesson).replace("<", "\\u003c"),
        js="".join(_modules(main, set())),
    )
    return text.encode(errors="replace")  # a file's name need not be valid text


def _modules(path: str, joined: set[str]) -> Iterator[str]:
    """A module without its imports and exports, after those that it imports and that are not yet `joined`."""
    if path not in joined:
        joined.add(path)
        source = _read(path)
        for imported in _IMPORT.findall(source):
            yield from _modules(posixpath.normpath(posixpath.join(path, "..", imported)), joined)
        yield _EXPORT.sub("", _IMPORT.sub("", source))


def _read(path: str) -> str:
    return files("ratmaze").joinpath(path).read_text("utf-8")
