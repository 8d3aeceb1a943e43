"""Writes a file whole or not at all: the bytes go to a hidden draft beside it, which then takes its name."""

import os
import re
import signal
import stat
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from ratmaze.errors import MazeError, printable

# Where /dev/stdout, /dev/fd/1 and /proc/self/fd/1 lead. These name an open stream, not a file to be replaced.
_DESCRIPTOR = re.compile(r"(?:/dev|/proc/(?P<process>\d+)(?:/task/\d+)?)/fd/(?P<number>\d+)")
_FATAL_SIGNALS = [signal.SIGTERM] if sys.platform == "win32" else [signal.SIGTERM, signal.SIGHUP]


def cannot_write(path: str, why: str | None) -> MazeError:
    return MazeError(f"cannot write {printable(path)}: {why}")


@contextmanager
def writing(path: str, inputs: Iterable[str | None] = ()) -> Iterator[BinaryIO]:
    """A stream to the file at `path`, which must be none of `inputs`. Among those, "-" is standard input.

    A device, a pipe or a stream that is already open cannot be replaced, and is written to directly.
    """
    try:
        old = _status(path)
        if old and stat.S_ISREG(old.st_mode) and any(_is_file(name, old) for name in inputs if name is not None):
            raise MazeError(f"{printable(path)} is an input, and would be lost: write to another file")
        target, descriptor = _followed(path)
        if descriptor and descriptor["process"] in (None, str(os.getpid())) and old:
            with open(os.dup(int(descriptor["number"])), "wb") as stream:  # opening it anew would empty the file
                yield stream
        elif descriptor or (old and not stat.S_ISREG(old.st_mode)):
            with open(path, "ab" if descriptor else "wb") as stream:
                yield stream
        elif old and not (old.st_mode & 0o222 and os.access(path, os.W_OK)):  # `access` lets root write anything
            raise cannot_write(path, "it is read-only")
        elif not os.path.basename(target):
            raise cannot_write(path, "it is not the name of a file")
        else:
            with _replacing(target, old) as draft:
                yield draft
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(path, error.strerror) from None


def _status(path: str) -> os.stat_result | None:
    try:
        return os.stat(path)
    except FileNotFoundError:
        return None
    except ValueError as error:  # a NUL, or text that the file system cannot encode
        raise cannot_write(path, str(error)) from None


def _is_file(name: str, file: os.stat_result) -> bool:
    with suppress(OSError):
        return os.path.samestat(os.fstat(0) if name == "-" else os.stat(name), file)
    return False


def _followed(path: str) -> tuple[str, re.Match[str] | None]:
    """Where a chain of symbolic links ends, or the descriptor that it reaches first.

    `os.path.realpath` will not do. It goes through a descriptor to its file, and it turns "maze.txt/" and
    "missing/../maze.txt", which name nothing, into "maze.txt".
    """
    while True:
        folder, name = os.path.split(path)
        descriptor = _DESCRIPTOR.fullmatch(f"{os.path.realpath(folder)}/{name}") if name.isdigit() else None
        if descriptor or not os.path.islink(path):
            return path, descriptor
        path = os.path.join(folder, os.readlink(path))


@contextmanager
def _replacing(target: str, old: os.stat_result | None) -> Iterator[BinaryIO]:
    """A draft that only its owner can read. When it is complete it becomes `target`, with the old permissions."""
    draft = os.path.join(os.path.dirname(target), f".ratmaze-{os.urandom(6).hex()}.part")
    with _removed_afterwards(draft):
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if old else 0o666)) as stream:
            mode = stat.S_IMODE((old or os.fstat(stream.fileno())).st_mode)  # a new file's is what the umask left
            _set_mode(draft, 0o600)
            yield stream
        if old and sys.platform != "win32":
            for owner in (-1, old.st_uid):  # we may be allowed to keep the group, but not the owner
                with suppress(OSError):
                    os.chown(draft, owner, old.st_gid)
        _set_mode(draft, mode)
        os.replace(draft, target)


def _set_mode(path: str, mode: int) -> None:
    with suppress(PermissionError):  # some file systems, such as FAT, have no permissions to set
        os.chmod(path, mode)


@contextmanager
def _removed_afterwards(path: str) -> Iterator[None]:
    """Remove a file at the end of the `with`, or before then if SIGTERM or SIGHUP is about to end the process."""
    process = os.getpid()

    def remove() -> None:
        with suppress(OSError):
            os.unlink(path)

    def die(number: int, frame: object) -> None:
        if os.getpid() == process:  # a forked worker inherits this handler, but the draft is not its own
            remove()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    with on_fatal_signals(die):
        try:
            yield
        finally:
            remove()


@contextmanager
def on_fatal_signals(handler: Callable[[int, object], object]) -> Iterator[None]:
    """Have `handler` answer SIGTERM and SIGHUP, unless the program already handles or ignores them."""
    is_main = threading.current_thread() is threading.main_thread()  # no other may set handlers
    caught = [number for number in _FATAL_SIGNALS if is_main and signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in caught:
            signal.signal(number, handler)
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
