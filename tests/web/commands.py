"""A `wordbot` command that serves a page, in a process of its own."""

import subprocess
from contextlib import contextmanager

from tests.support.command import WORDBOT

# A shell's background jobs ignore Ctrl-C, and so would their children.
HEED_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"


@contextmanager
def serving(*arguments, first=""):
    """Yields the process, and the address that it printed. `first` is Python to run before the command."""
    program = [*WORDBOT[:-1], HEED_CTRL_C + first + WORDBOT[-1]]
    command = [*program, *map(str, arguments), "--port", "0"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        try:
            address = process.stdout.readline().strip()
            assert address, process.stderr.read()
            yield process, address
        finally:
            process.kill()
