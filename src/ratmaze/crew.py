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
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, Self


class Crew:
    """The calling thread, and `threads - 1` helpers, or as many of them as the system will start.

    A `ThreadPoolExecutor` would not do, as it takes no work once a program's main thread has ended.
    """

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._helpers: list[Thread] = []
        self._shifts: SimpleQueue[Any] = SimpleQueue()  # each is a future and its arguments, or None to go home

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._shifts.put(None)
        for helper in self._helpers:
            helper.join()

    def run(self, work: Callable[[int], object], tasks: int, threads: int | None = None) -> None:
        """Call `work(0)` to `work(tasks - 1)`, each on whichever thread is free, and wait for them all.

        Ctrl-C gets in between tasks, so keep each to a few hundredths of a second. After it, or any other error, the
        tasks not yet begun are dropped. Handing out work costs about 50 microseconds. A task may take memory from the
        `Budget`, but must not report to it. `threads` holds some of the crew back.
        """
        waiting = iter(range(tasks))  # the interpreter's lock hands each number to one thread
        helping = []
        try:
            for _ in range(self._hire(min(self.threads, threads or tasks, tasks) - 1)):
                from concurrent.futures import Future

                helping.append(shift := Future[None]())
                self._shifts.put((shift, work, waiting))
            _work_through(work, waiting)
        finally:
            _drop(waiting)
            # One that never got a core is not waited for. All the others end before any error is raised.
            errors = [shift.exception() for shift in helping if not shift.cancel()]
        for error in filter(None, errors):
            raise error

    def _hire(self, wanted: int) -> int:
        """Returns how many of so many helpers there are."""
        with suppress(RuntimeError):
            while len(self._helpers) < wanted:
                helper = Thread(target=self._help, name="ratmaze", daemon=True)
                helper.start()
                self._helpers.append(helper)
        return min(wanted, len(self._helpers))

    def _help(self) -> None:
        while _take_shift(self._shifts.get()):
            pass
        self._shifts.put(None)  # for the next helper


def _take_shift(shift: Any) -> bool:
    """False if it is time to go home. As a function, it lets go of the work's arrays before the helper waits again."""
    if shift is None:
        return False
    future, work, waiting = shift
    if future.set_running_or_notify_cancel():
        try:
            _work_through(work, waiting)
            future.set_result(None)
        except BaseException as error:
            future.set_exception(error)
    return True


def _work_through(work: Callable[[int], object], waiting: Iterator[int]) -> None:
    try:
        for task in waiting:
            work(task)
    finally:
        _drop(waiting)


def _drop(waiting: Iterator[int]) -> None:
    for _ in waiting:
        pass
