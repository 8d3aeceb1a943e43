import math
import subprocess
import sys

import pytest

ROOM = "1 1 1\n1 1 1\n1 1 1\n"


@pytest.mark.parametrize(
    ("arguments", "printed", "summary"),
    [
        ([], "6\n", ": 6 routes\n"),
        (["--moves", 4], "12\n", ": 12 routes\n"),
        (["--moves", 4, "--mod", 5], "2\n", "2 modulo 5\n"),
        (["--mod", 3], "0\n", "0 modulo 3\n"),
        (["--moves", 4, "--by-length"], "4 6\n6 4\n8 2\n", ": 12 routes\n"),
        (["--moves", 4, "--by-length", "--mod", 4], "4 2\n6 0\n8 2\n", "0 modulo 4\n"),
        (["--moves", 4, "--every-cell"], "2\n", ": 2 routes\n"),
        (["--format", "json"], '{"count": "6"}\n', ": 6 routes\n"),
        (["--format", "json", "--by-length"], '{"count": {"4": "6"}}\n', ": 6 routes\n"),
        (["--max-moves", 3], "0\n", "below the least length"),
        (["--max-moves", 3, "--by-length"], "", "no route"),
    ],
)
def test_count_prints_the_number_and_exits_0(cli, arguments, printed, summary):
    result = cli("count", *arguments, stdin=ROOM)
    assert (result.status, result.out) == (0, printed)
    assert summary in result.err


def test_a_count_past_the_budget_exits_3_and_writes_no_file(cli, tmp_path):
    result = cli("count", "--moves", 4, "--memory", "1M", "-o", "count.txt", stdin=("1" * 20 + "\n") * 20)
    assert (result.status, list(tmp_path.iterdir())) == (3, [])


def test_a_long_count_is_printed_whole_and_summed_up_briefly():
    room = ("1" * 200 + "\n") * 200
    done = subprocess.run([sys.executable, "-m", "ratmaze", "count"], input=room, capture_output=True, text=True)
    assert int(done.stdout) == math.comb(398, 199)
    assert done.stderr.endswith("about 2.58e118 routes\n")
