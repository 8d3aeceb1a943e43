"""How many threads a question uses when it is not told."""

import os
from typing import Any

from ratmaze.errors import whole_number

_is_worker = False


def default_threads() -> int:
    """One for each core that this process may use; or one in all, in a worker that shares the cores with others."""
    if _is_worker:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_count(threads: Any) -> int:
    """What a user gave as `threads`, or for None the default."""
    return default_threads() if threads is None else whole_number("threads", threads, 1)


def become_worker() -> None:
    global _is_worker
    _is_worker = True
