"""The gate for the reader: real pictures, which no model was trained or fitted on."""

import shlex
import subprocess
import sys

import pytest

from tests.support.command import WORDBOT
from tests.support.needs import need_programs


@pytest.mark.parametrize("folder", ["screens", "print", "boards", "negative"])
def test_every_real_picture_is_read_exactly(shared, folder):
    need_programs("tesseract")
    command = [shared / "tools" / "score.py", shared / "corpus" / folder, "--command", shlex.join(WORDBOT)]
    done = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
