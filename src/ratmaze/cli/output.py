"""Where words go: results to standard output or a file, everything else to standard error."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from time import perf_counter
from typing import BinaryIO

from ratmaze.errors import MazeError


def say(line: str) -> None:
    """One line to standard error, which may be closed."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(line, file=sys.stderr)


def is_terminal(path: str | None) -> bool:
    """Whether results for `-o path` go to a terminal."""
    return path in (None, "-") and sys.stdout is not None and sys.stdout.isatty()


@contextmanager
def writing(path: str | None, inputs: Iterable[str | None] = ()) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears whole or not at all and is none of `inputs` ("-" is stdin)."""
    if path is None or path == "-":
        if sys.stdout is None:
            raise MazeError("standard output is closed")
        try:
            yield sys.stdout.buffer
        finally:
            sys.stdout.buffer.flush()
        return
    existing = os.stat(path) if os.path.exists(path) else None
    if existing and not stat.S_ISREG(existing.st_mode):  # a device or a pipe cannot be swapped in
        with open(path, "wb") as stream:
            yield stream
        return
    if existing and any(_is_file(name, existing) for name in inputs if name is not None):
        raise MazeError(f"{path} is an input, and would be lost: write to another file")
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".ratmaze-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as stream:
            yield stream
        if existing:
            os.chmod(draft, stat.S_IMODE(existing.st_mode))
        os.replace(draft, target)
    except OSError as error:
        if error.filename not in (draft, None):
            raise
        raise MazeError(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _is_file(name: str, file: os.stat_result) -> bool:
    with suppress(OSError):
        return os.path.samestat(os.fstat(0) if name == "-" else os.stat(name), file)
    return False


def write_lines(stream: BinaryIO, lines: Iterator[str]) -> int:
    """Write each line and return how many there were. Quick lines go in batches; slow ones show at once."""
    total, size = 0, 1
    while True:
        began = perf_counter()
        batch: list[str] = []
        try:
            batch.extend(islice(lines, size))
        finally:  # what was found before a limit or Ctrl-C is still printed
            total += len(batch)
            text = "\n".join([*batch, ""])
            stream.write(text.encode())
            stream.flush()
        if len(batch) < size:
            return total
        size = size * 2 if perf_counter() - began < 0.01 and len(text) < 100_000 else max(1, size // 2)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int | None], None]]:
    """A callback taking (done, total or None). Work that lasts half a second shows a bar, in a terminal only."""
    shown_from = perf_counter() + 0.5 if sys.stderr is not None and sys.stderr.isatty() else float("inf")
    bar = None

    def advance(done: int, total: int | None) -> None:
        nonlocal bar
        if bar is None and perf_counter() > shown_from:
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task(label, total=total)
            bar.start()
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done, total=total)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.stop()
