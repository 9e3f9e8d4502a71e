"""The `wordbot` command: its subcommands, and how each kind of failure ends."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated, Any

import typer

from bot import __version__
from bot.cli.help import Command, Group
from bot.cli.plain import error_json, print_json
from bot.errors import BadInput, Stopped, Unavailable, WordbotError

COMMANDS = ("play", "hint", "solve", "demo", "label", "train", "evaluate", "web", "doctor")
ABOUT = "Read the letter puzzle on the screen, and play it with the mouse."
EPILOG = "New here? Try `wordbot demo`. Each command has its own --help."
CTRL_C = "Stopped by Ctrl-C."
CLOSED_PIPE = 141  # the exit code that a shell reports for SIGPIPE
GC_OBJECTS = 50_000  # between collections: at the usual 700, they take a tenth of the time spent on imports


class _ClosedPipe(Exception):
    pass


@contextmanager
def _our_endings() -> Iterator[None]:
    """Typer would answer these with exit codes that mean something else here."""
    try:
        yield
    except KeyboardInterrupt:
        raise Stopped(CTRL_C) from None
    except BrokenPipeError:
        raise _ClosedPipe from None


class _Wordbot(Group):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _our_endings():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _our_endings():
            return super().invoke(ctx)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a cp1252 pipe has no Cyrillic
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our arrays are small, and its idle threads spin
    gc.set_threshold(GC_OBJECTS)
    try:
        code = _run(sys.argv[1:])
        print(end="", flush=True)  # a closed pipe shows here at the latest
    except (_ClosedPipe, BrokenPipeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush would complain
        code = CLOSED_PIPE
    gc.freeze()  # spares a last sweep through every module
    sys.exit(code)


def make_app(arguments: list[str]) -> typer.Typer:
    """Only the command that is asked for is imported and set up, since every launch pays for it."""
    app = typer.Typer(
        cls=_Wordbot, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback(help=ABOUT, epilog=EPILOG)(_before_any_command)
    for name in arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS:
        app.command(name, cls=Command)(getattr(import_module(f"bot.cli.commands.{name}"), name))
    return app


def _run(arguments: list[str]) -> int:
    failure: WordbotError
    try:
        # Left to read the arguments itself, Typer expands *.png on Windows, where the shell does not.
        return int(
            make_app(arguments)(None if arguments else ["--help"], prog_name="wordbot", standalone_mode=False) or 0
        )
    except WordbotError as error:
        failure = error
    except typer.TyperException as error:
        command = f"{arguments[0]} " if arguments and arguments[0] in COMMANDS else ""
        failure = BadInput(f"{error.format_message().rstrip('.')}. See `wordbot {command}--help`.")
    except (typer.Abort, KeyboardInterrupt):
        failure = Stopped(CTRL_C)
    except MemoryError:
        failure = Unavailable("There is not enough free memory. Close something, or use a smaller input.")
    from bot.cli.show import show_error

    if "--json" in arguments:
        print_json(error_json(failure))
    show_error(failure)
    return failure.exit_code


def _show_version(asked: bool) -> None:
    if asked:
        print(f"wordbot {__version__}")
        raise typer.Exit


def _before_any_command(
    version: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_show_version)] = False,
) -> None:
    pass
