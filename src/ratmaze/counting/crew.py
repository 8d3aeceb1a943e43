"""Running a kernel on several threads.

Work is cut into numbered *tasks*, each a call of a kernel that releases the interpreter's lock:

>>> squares = [0] * 5
>>> with Crew(2) as crew:
...     crew.run(lambda task: squares.__setitem__(task, task * task), 5)
>>> squares
[0, 1, 4, 9, 16]

A crew lives for one question, and starts its threads when it first has two tasks. So a small count starts none, and
none is left over for a forked process to wait on.
"""

from collections.abc import Callable, Iterator
from typing import Any, Self


class Crew:
    """The calling thread, and `threads - 1` helpers."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._helpers: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._helpers is not None:
            self._helpers.shutdown()
            self._helpers = None

    def run(self, work: Callable[[int], object], tasks: int, threads: int | None = None) -> None:
        """Call `work(0)` to `work(tasks - 1)`, each on whichever thread is free, and wait for them all.

        Ctrl-C gets in between tasks, so keep each to a few hundredths of a second. After it, or any other error, the
        tasks not yet begun are dropped. Handing out work costs about 50 microseconds. A task may take memory from the
        `Budget`, but must not report to it. `threads` holds some of the crew back.
        """
        waiting = iter(range(tasks))  # the interpreter's lock hands each number to one thread
        helping = []
        try:
            for _ in range(min(self.threads, threads or tasks, tasks) - 1):
                helping.append(self._pool().submit(_work_through, work, waiting))
            _work_through(work, waiting)
        finally:
            _drop(waiting)
            for helper in helping:
                if not helper.cancel():  # one that never got a core is not waited for
                    helper.result()

    def _pool(self) -> Any:
        if self._helpers is None:
            from concurrent.futures import ThreadPoolExecutor

            self._helpers = ThreadPoolExecutor(self.threads - 1, "ratmaze")
        return self._helpers


def _work_through(work: Callable[[int], object], waiting: Iterator[int]) -> None:
    try:
        for task in waiting:
            work(task)
    finally:
        _drop(waiting)


def _drop(waiting: Iterator[int]) -> None:
    for _ in waiting:
        pass
