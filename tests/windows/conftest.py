"""Tests for Windows Python with wordbot installed in it. scripts/test-windows runs them under Wine.

On Windows itself: `pip install . pytest pytest-timeout`, then `pytest -o python_files=on_*.py tests/windows`.
on_desktop.py covers the screen and takes the mouse.
"""

import pytest

from tests.app.solve.drawn import drawn


@pytest.fixture(autouse=True)
def _as_a_user(tmp_path, monkeypatch):
    """Work in an empty folder, with the installed wordbot and the system's own encodings."""
    monkeypatch.chdir(tmp_path)
    for name in ("PYTHONPATH", "PYTHONUTF8", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def picture(tmp_path):
    """The path of a picture of the puzzle ANIMALS."""
    drawn().save(path := tmp_path / "shot.png")
    return path
