"""The command that serves the live page."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest


@contextmanager
def playing(*arguments, stdin=None, **environment):
    """The address that the command prints. Ctrl-C must then stop it quietly."""
    line, pipe = [sys.executable, "-m", "ratmaze", "play", *arguments], subprocess.PIPE
    with subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=pipe, text=True, env=os.environ | environment) as play:
        try:
            if stdin:
                play.stdin.write(stdin)
                play.stdin.close()
            yield play.stdout.readline().strip()
            play.send_signal(signal.SIGINT)
            assert play.wait(30) == 130 and "Traceback" not in play.stderr.read()
        finally:
            play.kill()


def lesson_at(address):
    assert address.startswith("http://127.0.0.1:")
    page = build_opener(ProxyHandler({})).open(address).read().decode()
    return json.JSONDecoder().raw_decode(page.partition('type="application/json">')[2])[0]


def test_with_no_file_it_opens_a_browser_on_the_classic(tmp_path):
    opened = tmp_path / "opened"
    with playing(BROWSER=f"sh -c 'echo %s > {opened}'") as address:
        assert lesson_at(address)["record"]["maze"] == [".###", "..#.", "#.##", "...."]
        deadline = time.monotonic() + 30
        while not (opened.exists() and opened.read_text().strip() == address):
            assert time.monotonic() < deadline
            time.sleep(0.02)


def test_it_takes_a_maze_and_its_rules(tmp_path):
    rooms, opened = "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n", tmp_path / "opened"
    options = "-", "--no-browser", "--max-moves", "5", "--all"
    with playing(*options, stdin=rooms, BROWSER=f"sh -c 'echo %s > {opened}'") as address:
        assert lesson_at(address)["facts"] == "2×2 maze of rooms · moves RDLU · at most 5 moves · all routes"
    assert not opened.exists()


@pytest.mark.parametrize("arguments", [["missing.txt"], ["--moves", "X"], ["--all", "--method", "bfs"], ["-o", "x"]])
def test_bad_input_gets_one_line_and_no_address(cli, arguments):
    result = cli("play", "--no-browser", *arguments)
    assert (result.status, result.out, len(result.err.splitlines())) == (2, "", 1)
