"""Run the installed wordbot.exe, and write stand-ins for other programs."""

import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from pathlib import Path

WORDBOT = Path(sysconfig.get_path("scripts"), "wordbot.exe")
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


def wordbot(*arguments, piped=""):
    return subprocess.run([WORDBOT, *arguments], input=piped, capture_output=True, encoding="utf-8", timeout=240)


@contextmanager
def started(*command):
    """Yield the process, with a pipe for each stream, and kill it afterwards."""
    with subprocess.Popen(command, encoding="utf-8", **PIPES) as process:
        try:
            yield process
        finally:
            process.kill()


def write_program(path, code):
    """Make a program named `path` that runs this Python code."""
    path.parent.mkdir(parents=True, exist_ok=True)
    (script := path.with_name(f"{path.name}-script.py")).write_text(code, encoding="utf-8")
    path.with_suffix(".cmd").write_text(f'@"{sys.executable}" "%~dp0{script.name}" %*\n', encoding="oem")
