"""A Tesseract that starts before its picture exists. Starting is half of its time, and needs nothing from us.

Once it has loaded everything, it opens its output, and only then the picture. Given a named pipe for that output, it
waits there until the pipe has a reader.
"""

import os
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path

from PIL import Image

from bot.vision.wordlist.background import PATIENCE_S, in_background

POSSIBLE = hasattr(os, "mkfifo")
# Reads the pipe once its own input closes. That happens too if this process is killed, so no Tesseract is left waiting.
_READER = ["/bin/sh", "-c", 'read -r _; exec cat "$0" > "$1"']
_PATH = {"PATH": os.defpath}


class Standby:
    def __init__(self, run: Callable[[str, str], None]) -> None:
        """`run` calls Tesseract with a picture's path, and a path to which it adds .hocr for its output."""
        self._folder = tempfile.TemporaryDirectory(prefix="wordbot-")
        self._sheet, pipe, self._page = (Path(self._folder.name, name) for name in ("sheet.pgm", "out.hocr", "page"))
        os.mkfifo(pipe)
        self._reader = subprocess.Popen(
            [*_READER, pipe, self._page],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=_PATH,
            start_new_session=True,  # so that it outlives a Ctrl-C, and lets Tesseract go
        )
        self._running = in_background(lambda: run(str(self._sheet), str(pipe.with_suffix(""))))

    def read(self, image: Image.Image) -> bytes:
        try:
            image.save(self._sheet)
            self._release()
            self._running.result()
            with suppress(subprocess.TimeoutExpired):
                self._reader.wait(PATIENCE_S)
            return self._page.read_bytes()
        finally:
            self.dismiss()

    def dismiss(self) -> None:
        """With no picture there, Tesseract ends at once."""
        self._release()
        wait([self._running], PATIENCE_S)
        self._reader.kill()  # it still waits if Tesseract failed before it opened the pipe
        self._reader.wait()
        self._folder.cleanup()

    def _release(self) -> None:
        assert self._reader.stdin
        self._reader.stdin.close()
