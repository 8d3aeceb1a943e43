import json
import sys
from typing import Any

import click

from ratmaze.cli.options import (
    corners_option,
    expect_option,
    format_option,
    json_by_name,
    output_option,
    refuse_picture,
)
from ratmaze.cli.output import CUT_SHORT, on_closed_pipe, progress_bar, say, writing
from ratmaze.judging import MAZES, Program, judge
from ratmaze.judging.running import TIMEOUT
from ratmaze.saving.drafts import on_fatal_signals


@click.command("judge", context_settings={"allow_interspersed_args": False, "show_default": True})
@click.argument("program", metavar="-- PROGRAM [ARGUMENT]...", nargs=-1)
@expect_option
@click.option("--moves", default="RD", metavar="MOVES", help="The directions allowed: RD, DLRU, R,D,SE, 4 or 8.")
@corners_option
@click.option("-n", "n", type=click.IntRange(min=1), default=MAZES, metavar="N", help="How many mazes to try.")
@click.option("--seed", type=click.IntRange(min=0), default=0, metavar="S", help="The same seed gives the same mazes.")
@click.option("--square", is_flag=True, help="Only square mazes, with N alone on the first line.")
@click.option(
    "--symbols", metavar="WFSG", help="Give packed rows with these for wall and floor, not 0s and 1s: '#.AB'."
)
@click.option("--timeout", type=float, default=TIMEOUT, metavar="SECONDS", help="The time allowed for each maze.")
@format_option(["text", "json"], help="[default: text]")
@output_option
def command(
    program: tuple[str, ...], symbols: str | None, corners: Any, form: str | None, output: str | None, **options: Any
) -> int:
    """Try a program on many mazes, and show a smallest one that it gets wrong.

    The program runs once for each maze. It reads "ROWS COLS" and a matrix in which 1 is open, and prints its answer for
    routes from the top-left corner to the bottom-right, or -1 if there are none. This is no sandbox: the program can do
    whatever you can.
    """
    if not program:
        raise click.UsageError(
            "no program to judge: put its command after --, as in: ratmaze judge -- python student.py"
        )
    refuse_picture(output)
    # A signal does not reach the program, which has a process group of its own. An exception kills it on its way out.
    with on_fatal_signals(lambda number, _: sys.exit(128 + number)), writing(output, program) as stream:
        with progress_bar("judging") as advance:
            judgement = judge(Program(program, symbols), corners=corners or "never", progress=advance, **options)
        text = json.dumps(judgement.record()) if json_by_name(form, output) == "json" else judgement
        with on_closed_pipe(CUT_SHORT):
            stream.write(f"{text}\n".encode())
            stream.flush()
    say("--expect {expect}, --moves {moves}, --seed {seed}: ".format(**options) + ("passed" if judgement else "failed"))
    return 0 if judgement else 1
