"""Commands that a message asks the user to type."""

import shlex
import subprocess
import sys


def as_typed(*words: str) -> str:
    """Quoted for this system's shell. cmd.exe takes single quotes as part of the word."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
