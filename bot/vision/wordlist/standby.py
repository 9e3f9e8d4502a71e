"""A Tesseract that starts before its picture exists. Starting is half of its time, and needs nothing from us.

The last thing that it loads is the user's own word list. Given a named pipe for that, it waits there until the pipe
closes, and only then opens the picture.
"""

import os
import shlex
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from PIL import Image

POSSIBLE = hasattr(os, "mkfifo")
POLL_S = 0.02
DISMISS_S = 2.0  # the longest wait for one that is not needed; it ends by itself


class Standby:
    def __init__(self, run: Callable[[str, str], bytes]) -> None:
        """`run` calls Tesseract on a file, with more options."""
        self._folder = tempfile.TemporaryDirectory(prefix="wordbot-")
        self._sheet, self._gate = (Path(self._folder.name, name) for name in ("sheet.pgm", "gate"))
        os.mkfifo(self._gate)
        self._held = os.open(self._gate, os.O_RDWR)  # should this process die, the pipe closes and Tesseract ends
        self._answer: Future[bytes] = Future()
        self._thread = threading.Thread(target=self._run, args=(run,), daemon=True)
        self._thread.start()

    def read(self, image: Image.Image) -> bytes:
        try:
            image.save(self._sheet)
        finally:
            self._release(patience=None)
        return self._answer.result()

    def dismiss(self) -> None:
        self._release(patience=round(DISMISS_S / POLL_S))

    def _run(self, run: Callable[[str, str], bytes]) -> None:
        try:
            self._answer.set_result(run(str(self._sheet), f"--user-words {shlex.quote(str(self._gate))}"))
        except Exception as error:
            self._answer.set_exception(error)

    def _release(self, patience: int | None) -> None:
        os.close(self._held)
        polls = 0
        while self._thread.is_alive() and polls != patience:
            with suppress(OSError):  # it may have reached the pipe only now
                os.close(os.open(self._gate, os.O_WRONLY | os.O_NONBLOCK))
            self._thread.join(POLL_S)
            polls += 1
        self._folder.cleanup()
