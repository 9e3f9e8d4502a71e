"""Programs written against earlier releases, with the labels and models that those stored, still work."""

import subprocess
import sys


def test_each_released_program_passes(shared):
    programs = sorted(shared.glob("released/*/program.py"))
    assert programs
    for program in programs:
        done = subprocess.run([sys.executable, program], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
