"""Where text goes: results to standard output or a file, everything else to standard error."""

import errno
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from time import perf_counter
from typing import BinaryIO

from click.exceptions import Exit

from ratmaze.bunches import bunches
from ratmaze.errors import MazeError, printable
from ratmaze.phrases import counted

STATUSES = {"bad": 2, "past a limit": 3, "failed": 1, "done": 0}  # by grade. A batch has that of its worst record.
_UNITS = ("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)
CUT_SHORT = 141  # the status that a shell gives a program killed by a closed pipe


def say(line: str) -> None:
    """One line to standard error, which may be closed. It may quote a user, so escape codes are spelt out."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(printable(line), file=sys.stderr)


def is_terminal(path: str | None) -> bool:
    """Whether results for `-o path` go to a terminal."""
    return path in (None, "-") and sys.stdout is not None and sys.stdout.isatty()


def switch_on_escapes() -> None:
    """The classic Windows console shows colour codes as text, unless it is told to obey them."""
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()


@contextmanager
def writing(path: str | None, inputs: Iterable[str | None] = ()) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears whole or not at all and is none of `inputs` ("-" is stdin)."""
    if path is not None and path != "-":
        from ratmaze.saving import drafts

        with drafts.writing(path, inputs) as stream:
            yield stream
        return
    if sys.stdout is None:
        raise MazeError("standard output is closed")
    try:
        yield sys.stdout.buffer
    finally:
        sys.stdout.buffer.flush()


@contextmanager
def on_closed_pipe(status: int) -> Iterator[None]:
    """End quietly with `status` if the program that reads the output has gone, as after `| head`."""
    try:
        yield
    except OSError as error:
        on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
        if not (isinstance(error, BrokenPipeError) or on_windows):
            raise
        if sys.stdout is not None:  # Python flushes it again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise Exit(status) from None


def write_lines(stream: BinaryIO, lines: Iterator[str]) -> int:
    """Write each line and return how many there were. Quick lines are written together; slow ones show at once."""
    total = 0
    for ready in bunches(lines):
        stream.write("\n".join([*ready, ""]).encode())
        stream.flush()
        total += len(ready)
    return total


def time_left(spent: float, done: int, total: int) -> str:
    """In round figures, as befits a guess; and none until there is something to go by.

    >>> time_left(10, 1, 4), time_left(10, 1, 40), time_left(10, 1, 4000), time_left(1, 1, 4)
    ('about 30 seconds left', 'about 6 minutes left', 'about 11 hours left', '')
    """
    if not 0 < done < total or spent < 2:
        return ""
    left = spent * (total - done) / done
    unit, seconds = next(pair for pair in _UNITS if left >= 1.5 * pair[1] or pair[1] == 1)
    return f"about {counted(max(1, round(float(f'{left / seconds:.2g}'))), unit)} left"


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int | None], None]]:
    """A callback taking (done, total or None). Work that lasts half a second shows a bar, in a terminal only.

    The bar tells the time that is left, so `done` should rise in proportion to the time spent. With no total, it tells
    how many are done.
    """
    began = perf_counter()
    shown_from = began + 0.5 if sys.stderr is not None and sys.stderr.isatty() else float("inf")
    bar = None

    def advance(done: int, total: int | None) -> None:
        nonlocal bar
        if bar is None and perf_counter() > shown_from:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TaskProgressColumn

            columns = "{task.description}", BarColumn(), TaskProgressColumn(), "{task.fields[news]}"
            bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task(label, total=total, news="")
            bar.start()
        if bar is not None:
            news = f"{done:,}" if total is None else time_left(perf_counter() - began, done, total)
            bar.update(bar.task_ids[0], completed=done, total=total, news=news)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.stop()
