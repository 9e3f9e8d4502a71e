"""The `wordbot` command."""

import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from bot.cli.console import messages
from bot.errors import WordbotError

COMMANDS = ("play", "solve", "demo", "label", "train", "evaluate", "web", "doctor")


def main() -> None:
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Read the letter puzzle on the screen, and play it with the mouse.")(lambda: None)
    for name in COMMANDS:
        if find_spec(module := f"bot.cli.commands.{name}"):
            app.command(name)(getattr(import_module(module), name))
    try:
        app()
    except WordbotError as error:
        messages.print(str(error), style="red")
        sys.exit(error.exit_code)
