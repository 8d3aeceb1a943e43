import io
import os
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import ratmaze
from ratmaze.cli import run

# Seeded and quick by default; `--hypothesis-profile thorough` hunts at length.
RELAXED = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=200 if ratmaze.COMPILED else 40, derandomize=True, **RELAXED)
settings.register_profile("thorough", max_examples=10_000, derandomize=False, **RELAXED)
settings.load_profile("quick")

# A background job inherits Ctrl-C ignored, and would pass that on to the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Run the command in this process, in an empty folder: `cli("solve", "--moves", 4, stdin="1 1")`."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return call


@pytest.fixture
def outside_data():
    """The folder of public data sets, which is not part of the project."""
    folder = Path(os.environ.get("RATMAZE_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("the public data sets are absent: point RATMAZE_DATA at them")
    return folder
