"""`map` over a stream, in this process or in a pool of them, in flat memory. Use a pool from the main thread."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar

from ratmaze.cores import become_worker
from ratmaze.errors import TooLargeError

if TYPE_CHECKING:
    from concurrent.futures import Future

Item = TypeVar("Item")
Result = TypeVar("Result")

# Items are worked on in chunks, whose size is adjusted so that each takes about this many seconds.
# In one process they are short. Their output then fits in a pipe's buffer, so we need not wait for the program that
# reads it, and both can run at once.
CHUNK_SECONDS_ALONE = 0.001
# In a pool they are longer, so that sending a chunk to a worker costs little beside the work.
CHUNK_SECONDS_POOLED = 0.02
MOST_WORKERS_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more
WAKE_SECONDS = 0.1  # on Windows, Ctrl-C cannot break into a wait for a result


def mapped(
    work: Callable[[Item], Result], groups: Iterable[Sequence[Item]], jobs: int = 1
) -> Generator[list[Result], None, None]:
    """`work(item)` for each item of each group, in the same order, as a list for each chunk.

    A chunk never spans two groups, so items that have arrived do not wait for those that have not. Closing the
    generator stops the workers.
    """
    size = 1

    def chunks() -> Iterator[Sequence[Item]]:
        for group in groups:
            done = 0
            while chunk := group[done : done + size]:
                done += len(chunk)
                yield chunk

    jobs = min(jobs, max(2, os.cpu_count() or 1), MOST_WORKERS_ON_WINDOWS if sys.platform == "win32" else jobs)
    aim = CHUNK_SECONDS_ALONE if jobs == 1 else CHUNK_SECONDS_POOLED
    timed = (_timed(work, chunk) for chunk in chunks()) if jobs == 1 else _pooled(work, chunks(), jobs)
    try:
        for results, seconds in timed:
            size = max(1, min(2 * size, int(len(results) * aim / (seconds + 1e-9))))
            yield results
    finally:
        timed.close()


def _timed(work: Callable[[Item], Result], chunk: Sequence[Item]) -> tuple[list[Result], float]:
    began = perf_counter()
    return list(map(work, chunk)), perf_counter() - began


def _pooled(
    work: Callable[[Item], Result], chunks: Iterator[Sequence[Item]], jobs: int
) -> Generator[tuple[list[Result], float], None, None]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import Pipe

    pending: deque[Future[tuple[list[Result], float]]] = deque()
    # Nothing is sent down this pipe. We hold one end, and the workers watch the other to learn that we have gone.
    watched, held = Pipe(duplex=False)
    with watched, ProcessPoolExecutor(jobs, initializer=_begin, initargs=(work, watched, held)) as pool, held:
        try:
            for chunk in chunks:
                with _ctrl_c_held():
                    pending.append(pool.submit(_work_on, chunk))
                while pending and (len(pending) > 3 * jobs or pending[0].done()):
                    yield _awaited(pending.popleft())
            while pending:
                yield _awaited(pending.popleft())
        except BrokenExecutor:
            raise TooLargeError("a worker process was killed, perhaps for want of memory: try fewer jobs") from None


def _awaited(future: "Future[Result]") -> Result:
    while not future.done():
        with suppress(TimeoutError):
            future.exception(WAKE_SECONDS)
    return future.result()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Put Ctrl-C off while workers may be starting. Otherwise they would print tracebacks.

    A new process inherits the blocked signal, so it is not interrupted while it imports. Another of our threads may
    still receive the signal, so the handler is swapped too: a worker must not be left with half of its instructions.
    """
    pressed: list[object] = []
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    mask = None if sys.platform == "win32" else signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if mask is not None:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)


# The rest runs in the workers.
_work: Callable[[Any], Any]
_between_chunks = threading.Lock()  # held except during the work itself: the worker may then be sending a result


def _begin(work: Callable[[Any], Any], watched: Any, held: Any) -> None:
    global _work
    _work = work
    become_worker()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    sys.set_int_max_str_digits(0)
    held.close()
    _between_chunks.acquire()
    threading.Thread(target=_end_with_parent, args=(watched,), daemon=True).start()


def _end_with_parent(watched: Any) -> None:
    """The pipe closes when the parent is done, gives up or dies. No worker may then work on."""
    with suppress(BrokenPipeError):  # Windows raises this if the pipe has closed already
        watched.poll(None)
    _between_chunks.acquire(timeout=2)  # to die halfway through sending a result would hang the pool
    os._exit(0)


def _work_on(chunk: Sequence[Any]) -> tuple[list[Any], float]:
    _between_chunks.release()
    try:
        return _timed(_work, chunk)
    finally:
        _between_chunks.acquire()
