"""A maze alone, in each `--format`: what `show` and `generate` write."""

import json
from typing import Any, BinaryIO, NamedTuple

from ratmaze.cli.answers import write_drawing
from ratmaze.cli.options import json_by_name, wants_picture
from ratmaze.errors import MazeError
from ratmaze.formats import Source
from ratmaze.formats.write import check_symbols, maze_matrix, maze_record, maze_text

FORMATS = ["matrix", "drawing", "json"]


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
        form = json_by_name(form, output) or ("drawing" if symbols is not None else usual)
        if symbols is not None and form not in ("drawing", "json"):
            raise MazeError(f"--symbols shapes a drawing in text or JSON, but the output is {_NOUNS[form]}")
        if size_line and form not in ("drawing", "matrix"):
            raise MazeError(f"--size-line shapes a drawing or matrix in text, but the output is {_NOUNS[form]}")
        if symbols is not None:
            check_symbols(symbols)  # before any work
        return MazeWriter(form, symbols, size_line, output)

    def write(self, stream: BinaryIO, source: Source, rules: dict[str, Any]) -> None:
        """`rules` are those that the maze's own record stated, which only JSON can hold."""
        if self.form == "json":
            text = json.dumps(maze_record(source, symbols=self.symbols) | rules)
        elif self.form == "matrix":
            text = "{} {}\n".format(*source.maze.shape) * self.size_line + maze_matrix(source)
        elif self.size_line or self.symbols is not None:
            text = maze_text(source, symbols=self.symbols, size_line=self.size_line)
        else:
            return write_drawing(stream, source, None, self.output)
        stream.write(f"{text}\n".encode())


_NOUNS = {"matrix": "a matrix", "json": "JSON", "picture": "a picture"}
