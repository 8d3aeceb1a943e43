"""A maze alone, in each `--format`: what `show` and `generate` write."""

import json
from typing import Any, BinaryIO, NamedTuple

from ratmaze.cli.drawing import wants_picture, write_drawing
from ratmaze.cli.files import names_json
from ratmaze.errors import MazeError
from ratmaze.formats import Source
from ratmaze.formats.write import maze_matrix, maze_record, maze_text
from ratmaze.maze import Maze

FORMATS = ["matrix", "drawing", "json"]


class _Subject(NamedTuple):
    source: Source
    maze: Maze


class MazeWriter(NamedTuple):
    form: str  # one of FORMATS, or "picture"
    symbols: str | None
    size_line: bool
    output: str | None

    @staticmethod
    def asked(form: str | None, symbols: str | None, size_line: bool, output: str | None, usual: str) -> "MazeWriter":
        """The writer that some options ask for. `usual` is the form where they say nothing."""
        if wants_picture(output, form):
            form = "picture"
        form = form or ("json" if names_json(output) else "drawing" if symbols is not None else usual)
        if symbols is not None and form != "drawing":
            raise MazeError(f"--symbols shapes a drawing in text, but the output is {_NOUNS[form]}")
        if size_line and form not in ("drawing", "matrix"):
            raise MazeError(f"--size-line shapes a drawing or matrix in text, but the output is {_NOUNS[form]}")
        if symbols is not None:
            maze_text(Source(Maze([[1]]), "classic", "RD"), symbols=symbols)  # refuse bad ones before any work
        return MazeWriter(form, symbols, size_line, output)

    def write(self, stream: BinaryIO, source: Source, fields: dict[str, Any]) -> None:
        """`fields` are what a record holds besides its maze."""
        if self.form == "json":
            kept = {key: value for key, value in fields.items() if key != "wall"}  # it spoke of the old rows
            text = json.dumps(kept | maze_record(source))
        elif self.form == "matrix":
            text = "{} {}\n".format(*source.maze.shape) * self.size_line + maze_matrix(source)
        elif self.size_line or self.symbols is not None:
            text = maze_text(source, symbols=self.symbols, size_line=self.size_line)
        else:
            return write_drawing(stream, _Subject(source, source.maze), None, self.output)
        stream.write(f"{text}\n".encode())


_NOUNS = {"matrix": "a matrix", "json": "JSON", "picture": "a picture"}
