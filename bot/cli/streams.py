"""Standard output and standard error, where they are pipes or files."""

import errno
import io
import os
import sys
from typing import Any, TextIO

from bot.errors import OutputFailed


class ClosedPipe(Exception):
    """The program that read our output has gone."""


class _Output(io.FileIO):
    """A pipe or a file whose failures can't be mistaken for those of any other file."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())  # or Python's last flush would fail too
            if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is how Windows says it
                raise ClosedPipe from None
            raise OutputFailed(
                f"The output could not be written: {error.strerror}. Free some space, or send it somewhere else."
            ) from error


def reopen_streams() -> None:
    """Write UTF-8 to pipes and files, unless PYTHONIOENCODING says otherwise."""
    sys.stdout, sys.stderr = _reopened(sys.stdout), _reopened(sys.stderr)


def _reopened(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream.isatty():
        stream.reconfigure(errors="replace")
        return stream
    return io.TextIOWrapper(
        io.BufferedWriter(_Output(stream.fileno(), "w", closefd=False)),
        encoding=stream.encoding if os.environ.get("PYTHONIOENCODING") else "utf-8",
        errors="replace",
        line_buffering=stream.line_buffering or stream.write_through,
    )
