"""An ordered map over a stream, in this process or in a pool of them, in flat memory."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter
from typing import Any, TypeVar

from ratmaze.errors import TooLargeError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Seconds of work to a chunk. Alone, its results must fit a pipe's buffer, or the reader and we would take turns.
SPELL_ALONE = 0.001
SPELL_POOLED = 0.02  # long enough to hide the cost of sending it


def mapped(
    work: Callable[[Item], Result], blocks: Iterable[Sequence[Item]], jobs: int = 1
) -> Generator[list[Result], None, None]:
    """`work` of each item of each block, in order, a chunk at a time. Closing the generator stops the workers."""
    size = 1

    def chunks() -> Iterator[Sequence[Item]]:
        for block in blocks:
            done = 0
            while chunk := block[done : done + size]:
                done += len(chunk)
                yield chunk

    jobs = min(jobs, max(2, os.cpu_count() or 1))
    spell = SPELL_ALONE if jobs == 1 else SPELL_POOLED
    timed = (_timed(work, chunk) for chunk in chunks()) if jobs == 1 else _pooled(work, chunks(), jobs)
    try:
        for results, seconds in timed:
            size = max(1, min(2 * size, int(len(results) * spell / (seconds + 1e-9))))
            yield results
    finally:
        timed.close()


def _timed(work: Callable[[Item], Result], chunk: Sequence[Item]) -> tuple[list[Result], float]:
    began = perf_counter()
    return list(map(work, chunk)), perf_counter() - began


def _pooled(
    work: Callable[[Item], Result], chunks: Iterator[Sequence[Item]], jobs: int
) -> Generator[tuple[list[Result], float], None, None]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import Pipe

    pending: deque[Future[tuple[list[Result], float]]] = deque()
    watched, held = Pipe(duplex=False)
    with watched, ProcessPoolExecutor(jobs, initializer=_begin, initargs=(work, watched, held)) as pool, held:
        try:
            for chunk in chunks:
                with _ctrl_c_held():
                    pending.append(pool.submit(_work_on, chunk))
                while pending and (len(pending) > 3 * jobs or pending[0].done()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor:
            raise TooLargeError("a worker process was killed, perhaps for want of memory: try fewer jobs") from None


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A worker that starts in here is deaf to Ctrl-C from its first moment, and so prints no traceback."""
    mask = None if sys.platform == "win32" else signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if mask is not None:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


# The rest runs in the workers.
_work: Callable[[Any], Any]
_between_chunks = threading.Lock()


def _begin(work: Callable[[Any], Any], watched: Any, held: Any) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    sys.set_int_max_str_digits(0)
    held.close()
    _between_chunks.acquire()
    threading.Thread(target=_end_with_parent, args=(watched,), daemon=True).start()


def _end_with_parent(watched: Any) -> None:
    """The pipe closes when the parent is done, gives up or dies. No worker may then work on."""
    watched.poll(None)
    _between_chunks.acquire(timeout=2)  # to die halfway through sending a result would hang the pool
    os._exit(0)


def _work_on(chunk: Sequence[Any]) -> tuple[list[Any], float]:
    _between_chunks.release()
    try:
        return _timed(_work, chunk)
    finally:
        _between_chunks.acquire()
