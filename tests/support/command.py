"""Run `wordbot` as a user does, in a process of its own."""

import subprocess
import sys

WORDBOT = [sys.executable, "-c", "from bot.cli.main import main; import sys; sys.argv[0] = 'wordbot'; main()"]


def wordbot(*arguments, timeout=240, **options):
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    return subprocess.run(
        [*WORDBOT, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=timeout, **options
    )
