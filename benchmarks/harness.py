"""Times ratmaze and its peers on the same job, each in a process of its own, and checks that they agree."""

import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

DATA = Path(os.environ.get("RATMAZE_DATA") or Path(__file__).parents[2] / "shared" / "data")
RATMAZE = str(Path(sys.executable).with_name("ratmaze"))

# An entrant does its untimed set-up and returns the work to time.
Entrant = Callable[[], Callable[[], Any]]


@dataclass
class Race:
    name: str
    ours: Entrant
    peers: dict[str, Entrant] = field(default_factory=dict)
    target: float | None = None  # the least ratio of the fastest peer's time to ours
    # Untimed: from what an entrant's work returned to a value on which all must agree. None skips the check.
    answer: Callable[[Any], Any] | None = lambda result: result
    expected: Any = None  # a known answer, where there is one
    patience: float = 120  # seconds until an entrant is given up
    inexact: frozenset[str] = frozenset()  # peers that answer a slightly different question, and need not agree
    prepare: Callable[[], Any] = lambda: None  # builds cached input once, for all entrants


class Result(NamedTuple):
    seconds: float
    megabytes: float  # peak resident memory, above what set-up left; for a command, of its largest process
    answer: Any


# A process's peak memory starts from its parent's, so only a small parent can measure it.
_WEIGH = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class command:
    """Work that runs a whole process and returns its standard output."""

    def __init__(self, *arguments: Any, shell: bool = False) -> None:
        self.line = ["sh", "-c", *arguments] if shell else [str(argument) for argument in arguments]

    def __call__(self) -> bytes:
        done = subprocess.run(self.line, capture_output=True, stdin=subprocess.DEVNULL)
        if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
            raise RuntimeError(done.stderr.decode())
        return done.stdout

    def kilobytes(self) -> int:
        return int(subprocess.check_output([sys.executable, "-S", "-c", _WEIGH, *self.line]))


def _kilobytes(key: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(key))


def _measure(race: Race, entrant: Entrant) -> Result:
    """The best of as many runs as fit in half a second, and of at least three unless they are slow."""
    work = entrant()
    ctypes.CDLL(None).malloc_trim(0)  # or the work would reuse freed memory, and seem to need none
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    resident = _kilobytes("VmRSS")
    runs, spent, best = 0, 0.0, float("inf")
    while spent < (0.5 if runs >= 3 else 3):
        result = None
        began = time.perf_counter()
        result = work()
        seconds = time.perf_counter() - began
        runs, spent, best = runs + 1, spent + seconds, min(best, seconds)
        if runs == 1:
            peak = work.kilobytes() if isinstance(work, command) else _kilobytes("VmHWM") - resident
    return Result(best, peak / 1024, race.answer(result) if race.answer else None)


def _apart(race: Race, entrant: Entrant) -> Result | None:
    """Measure in a forked process. None if it runs out of patience."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def measure():
        os.setpgid(0, 0)  # so that a command which it has started is killed with it
        sender.send(_measure(race, entrant))

    process = multiprocessing.get_context("fork").Process(target=measure)
    process.start()
    sender.close()
    try:
        return receiver.recv() if receiver.poll(race.patience) else None
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.join()


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 0.9995 else ("ms", 1e3) if seconds >= 0.0009995 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def _shown(result: Result | None, race: Race) -> str:
    return f"{duration(result.seconds)}, {result.megabytes:.0f} MB" if result else f"over {race.patience:g} s"


def run(race: Race) -> str:
    """One row of the table. Raises if two entrants disagree."""
    race.prepare()
    ours = _apart(race, race.ours)
    peers = {name: _apart(race, entrant) for name, entrant in race.peers.items()}
    finished = {name: result for name, result in peers.items() if result}
    results = {"ratmaze": ours, **finished}
    answers = {name: result.answer for name, result in results.items() if result and name not in race.inexact}
    if race.expected is not None:
        answers["expected"] = race.expected
    if any(answer != next(iter(answers.values())) for answer in answers.values()):
        raise AssertionError(f"{race.name}: the answers differ: {str(answers)[:600]}")
    best = min(finished, key=lambda name: finished[name].seconds, default=next(iter(peers), ""))
    peer = f"{best}: {_shown(peers[best], race)}" if best else ""
    ratio = target = ""
    if ours and best:
        times = (finished[best].seconds if finished else race.patience) / ours.seconds
        ratio = ("" if finished else "over ") + (f"{times:,.0f}x" if times >= 20 else f"{times:.2f}x")
        if race.target:
            target = f"{race.target:.2g}x" if race.target < 10 else f"{race.target:g}x"
            target += "" if times >= race.target else " **missed**"
    return f"| {race.name} | {_shown(ours, race)} | {peer} | {ratio} | {target} |"
