"""Puts one maze to a function or a program, and survives whatever that does by accident. It is no sandbox."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any, NamedTuple

from ratmaze.check import Reason
from ratmaze.decoding import decode
from ratmaze.errors import MazeError, quote
from ratmaze.formats.write import check_symbols
from ratmaze.judging.trials import Rows
from ratmaze.phrases import counted

TIMEOUT = 5.0  # seconds for one maze
MOST_OUTPUT = 2**20  # bytes. The longest right output, 200 routes as lists of cells, takes under a third of that.
MOST_YIELDED = 10_000  # items from a generator
_KEPT_OF_ERRORS = 2000  # bytes, from the end


class Run(NamedTuple):
    given: str  # the maze, as the solver got it
    output: Any  # what was printed, or returned
    mishap: Reason | None = None  # "crash", "timeout" or "endless-output"
    account: str = ""  # of the mishap, in one line
    errors: str = ""  # the end of standard error, or of a traceback


class _OutOfTime(BaseException):
    """Not an Exception, which the function might catch."""


@dataclass(frozen=True)
class Function:
    solve: Callable[[list[list[int]]], Any]

    def run(self, rows: Rows, square: bool, timeout: float) -> Run:
        grid = [[*row] for row in rows]
        given = _lines(rows, "01", " ")
        try:
            with _alarm(timeout):
                output = self.solve(grid)
                output = [*islice(output, MOST_YIELDED + 1)] if isinstance(output, Iterator) else output
        except _OutOfTime:
            return Run(given, None, "timeout", f"the function had not returned after {timeout:g} s")
        except (Exception, SystemExit) as error:
            frames = traceback.format_tb(error.__traceback__)[1:]
            lines = traceback.format_exception_only(error)  # a syntax error's place is indented, and notes come last
            said = " ".join(next(line for line in lines if not line.startswith(" ")).split())[:200]
            return Run(given, None, "crash", f"the function raised {said}", "".join(frames[-1:]))
        if isinstance(output, list) and len(output) > MOST_YIELDED:
            return Run(given, output, "endless-output", f"the function gave over {counted(MOST_YIELDED, 'item')}")
        return Run(given, output)


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Raise _OutOfTime after so long. Only the main thread gets signals, and Windows and Pyodide have no timer."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def ring(*_: object) -> None:
        raise _OutOfTime

    handler, timer = signal.signal(signal.SIGALRM, ring), signal.getitimer(signal.ITIMER_REAL)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)  # again and again, in case of a bare `except:`
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *timer)  # a test runner may have had one going


@dataclass(frozen=True)
class Program:
    """A command, run with no shell once for each maze, for `ratmaze.judge`.

    On standard input it gets a line with the numbers of rows and columns (for square mazes, one number), and then the
    rows as 0s and 1s between spaces; or packed, in the wall and the floor of four `symbols` such as "#.AB".
    """

    command: Sequence[str | os.PathLike[str]]
    symbols: str | None = None

    def __post_init__(self) -> None:
        parts = self.command if isinstance(self.command, Sequence) and not isinstance(self.command, str) else ()
        if not parts or not all(isinstance(part, str | bytes | os.PathLike) for part in parts):
            raise MazeError(f"a command is a list, of a program and its arguments, not {quote(self.command)}")
        if self.symbols is not None:
            check_symbols(self.symbols)

    def run(self, rows: Rows, square: bool, timeout: float) -> Run:
        size = f"{len(rows)}" if square else f"{len(rows)} {len(rows[0])}"
        given = f"{size}\n{_lines(rows, self.symbols or '01', '' if self.symbols else ' ')}"
        printed, errors, over = bytearray(), bytearray(), threading.Event()
        with self._started(given) as process:
            readers = [_thread(_keep_start, process.stdout, printed, over), _thread(_keep_end, process.stderr, errors)]
            _thread(_await_end, process, over)
            in_time = over.wait(timeout)
        for reader in readers:
            reader.join(1)  # a process that has left the group may hold the pipe open
        run = Run(given, _text(printed[:MOST_OUTPUT]), errors=_text(errors))
        if len(printed) > MOST_OUTPUT:
            return run._replace(mishap="endless-output", account=f"the program printed over {MOST_OUTPUT >> 20} MiB")
        if not in_time:
            return run._replace(mishap="timeout", account=f"the program had not ended after {timeout:g} s")
        return run._replace(mishap="crash", account=_death(process.returncode)) if process.returncode else run

    @contextmanager
    def _started(self, given: str) -> Iterator["subprocess.Popen[bytes]"]:
        """The program, in a process group of its own, so that whatever it starts can be killed with it."""
        with tempfile.TemporaryFile() as source:  # unlike a pipe, a file minds nothing if it is never read
            source.write(given.encode())
            source.seek(0)
            try:
                process = subprocess.Popen(
                    self.command,
                    bufsize=0,
                    stdin=source,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    start_new_session=True,
                )
            except OSError as error:
                raise MazeError(f"cannot run {os.fspath(self.command[0])}: {error.strerror}") from None
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):  # nothing was left to kill
                process.kill() if sys.platform == "win32" else os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _lines(rows: Rows, symbols: str, between: str) -> str:
    return "".join(between.join(symbols[is_open] for is_open in row) + "\n" for row in rows)


def _thread(work: Callable[..., object], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _await_end(process: "subprocess.Popen[bytes]", ended: threading.Event) -> None:
    process.wait()
    ended.set()


def _keep_start(pipe: IO[bytes], kept: bytearray, overflow: threading.Event) -> None:
    with pipe:
        while piece := pipe.read(2**16):
            kept += piece
            if len(kept) > MOST_OUTPUT:
                return overflow.set()


def _keep_end(pipe: IO[bytes], kept: bytearray) -> None:
    with pipe:
        while piece := pipe.read(2**16):
            kept[:] = (kept + piece)[-_KEPT_OF_ERRORS:]


def _text(data: bytearray) -> str:
    try:
        return decode(bytes(data))
    except MazeError:
        return ascii(bytes(data))


def _death(status: int) -> str:
    if status > 0:
        return f"the program ended with status {status}"
    return f"the program was killed by signal {-status} ({signal.strsignal(-status)})"
