"""The command line: finds the command, runs it, and turns any failure into one line and an exit status."""

import sys
from importlib import import_module
from typing import NoReturn

import click

import ratmaze
from ratmaze.cli.output import on_closed_pipe, say, switch_on_escapes
from ratmaze.errors import MazeError, TooLargeError

# Each has a module of its name here, which defines `command`. A command returns its exit status, or None for 0.
COMMANDS = ["solve", "list", "count", "sample", "heat", "check", "judge", "watch", "play", "show", "generate"]


class LazyGroup(click.Group):
    """Imports only the command that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"ratmaze.cli.{cmd_name}").command if cmd_name in COMMANDS else None


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(
    ratmaze.__version__, message=f"ratmaze %(version)s ({'compiled' if ratmaze.COMPILED else 'uncompiled'})"
)
def group() -> None:
    """Answer any question about the routes through a maze.

    A maze is a file (text, a picture, a Moving AI map or a NumPy array) or standard input.

    Exit status: 0 done; 1 no route, or a failed check; 2 bad input; 3 past a limit; 130 interrupted; 141 a check
    or batch cut short by a closed pipe.
    """
    if not ratmaze.COMPILED:
        say("ratmaze: running uncompiled, which is slow; install it again with a C compiler at hand")


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        with on_closed_pipe(0), group.make_context("ratmaze", arguments or ["--help"]) as context:
            status = group.invoke(context)
        return status or 0
    except click.exceptions.Exit as done:
        return done.exit_code
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    except MemoryError:
        return _fail("out of memory", 3)
    except click.ClickException as error:
        return _fail(error.format_message(), 2)
    except MazeError as error:
        from ratmaze.cli.flags import question

        reason, readings = question(error)
        return _fail(reason, 3 if isinstance(error, TooLargeError) else 2, *readings)
    except OSError as error:
        return _fail(f"{error.filename or 'input or output'}: {error.strerror or error}", 2)


def _fail(reason: str, status: int, *readings: str) -> int:
    for line in "ratmaze: " + " ".join(reason.splitlines()), *readings:
        say(line)
    return status


def main() -> NoReturn:
    sys.set_int_max_str_digits(0)  # counts run to any number of digits
    # If we are killed, multiprocessing's resource tracker tidies up. It inherits this filter, and so says nothing.
    sys.warnoptions.append("ignore:resource_tracker:UserWarning")
    switch_on_escapes()
    sys.exit(run(sys.argv[1:]))
