"""What one question may spend, and how it reports on the way."""

import mmap
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, NoReturn

import numpy as np

from ratmaze.cores import thread_count
from ratmaze.counting.sizes import in_bytes, readable
from ratmaze.errors import Progress, TooLargeError, check_progress
from ratmaze.puzzle import Puzzle

DEFAULT = 2 << 30
MANY_ROUTES = "the sample is large", ["drawing fewer routes at a time"]  # a cause and advice
_TICKS = 1_000_000  # the total that progress counts up to
ITEM_BYTES: dict[type, int] = {np.uint8: 1, np.intc: 4, np.longlong: 8, np.ulonglong: 8, np.float64: 8}
_PAST_ANY_MACHINE = 2**40  # bytes, from which a refusal does not advise a larger budget
_PAST_GUESSING = 2**50  # and from which it gives no figure
_BYTES_TO_A_THREAD = 4 << 20  # of the limit, so that what is set aside covers each thread's stack and heap
_MAPPED = 1 << 16  # bytes, from which an array gets pages of its own


def _pages(size: int) -> mmap.mmap:
    """Memory that goes back to the system when it is dropped. The heap would keep it, and so pass the budget."""
    pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    with suppress(AttributeError, OSError):  # Linux only
        pages.madvise(mmap.MADV_HUGEPAGE)
    return pages


class Budget:
    """Engines get every large array here, so the limit is checked before the memory is taken."""

    __slots__ = (
        "_has_exits",
        "_progress",
        "_reported",
        "_ticks",
        "advice",
        "cause",
        "limit",
        "part",
        "parts",
        "stint",
        "threads",
        "used",
    )

    def __init__(self, memory: Any, progress: Progress, threads: Any = None) -> None:
        check_progress(progress)
        threads = thread_count(threads)
        self.limit = DEFAULT if memory is None else min(in_bytes(memory), 2**48)
        self.threads = min(threads, 1 + self.limit // _BYTES_TO_A_THREAD)
        # Set aside for the interpreter's own small objects, and for a heap that grows by pages of 2 MiB.
        self.used = self.limit // 16 + min(self.limit // 4, 4 << 20)
        self.cause = "the maze is large"  # for a refusal; an engine that knows better says so
        self.advice = ["a smaller maze"]
        self.part, self.parts = 0, 1  # each goal that is counted alone has an equal share of the progress
        self.stint = 0.0, 1.0  # the part of that share that belongs to the engine at work, from and to
        self._has_exits = False
        self._progress = progress
        self._reported = 0.0
        self._ticks = 0

    @property
    def free(self) -> int:
        return self.limit - self.used

    def take(self, size: int, blame: tuple[str, list[str]] | None = None) -> None:
        """`blame` is the cause and the advice, should this be too much."""
        if self.used + size > self.limit:
            self.cause, self.advice = blame or (self.cause, self.advice)
            self.refuse()
        self.used += size

    def release(self, size: int) -> None:
        self.used -= size

    def exits(self, puzzle: Puzzle) -> Any:
        """The board's table of legal moves. The board keeps it, so it is charged once and never released."""
        if not self._has_exits:
            self.take(len(puzzle.board.cells) * (1 if puzzle.board.plain else 5))  # closed moves take more tables
            self._has_exits = True
        return puzzle.exits

    def zeros(self, length: int, dtype: type, blame: tuple[str, list[str]] | None = None) -> Any:
        """A memoryview of zeros, charged to the budget."""
        size = length * ITEM_BYTES[dtype]
        self.take(size, blame)
        try:
            return np.zeros(length, dtype).data if size < _MAPPED else np.frombuffer(_pages(size), dtype).data
        except (MemoryError, OSError):
            raise TooLargeError(f"this machine ran out of memory: {self.cause}. Try {self.advice[-1]}") from None

    def refuse_outright(self) -> NoReturn:
        """For work that no budget would do for."""
        self.refuse(_PAST_GUESSING)

    def refuse(self, needed: float = 0) -> NoReturn:
        guess = f" (it would take roughly {readable(needed)})" if 0 < needed < _PAST_GUESSING else ""
        *others, last = self.advice + ([] if needed >= _PAST_ANY_MACHINE else ["a larger memory budget"])
        advice = f"{', '.join(others)} or {last}" if others else last
        raise TooLargeError(
            f"this needs more than the memory budget of {readable(self.limit)}{guess}: {self.cause}. Try {advice}"
        )

    def report(self, done: int, total: int) -> None:
        """Tell the caller, at most twenty times a second. Like `kernel.breathe`, this lets Ctrl-C in."""
        if self._progress is not None:
            self.report_share(lambda: done / total)

    def report_share(self, share: Callable[[], float]) -> None:
        """The same, for a share of the work that is worked out only when it is wanted. Progress never falls."""
        if self._progress is not None and monotonic() > self._reported + 0.05:
            self._reported = monotonic()
            begins, ends = self.stint
            ticks = int(_TICKS * (self.part + begins + (ends - begins) * share()) / self.parts)
            self._ticks = min(max(self._ticks, ticks), _TICKS - 1)
            self._progress(self._ticks, _TICKS)

    def finish(self) -> None:
        if self._progress is not None:
            self._progress(_TICKS, _TICKS)
