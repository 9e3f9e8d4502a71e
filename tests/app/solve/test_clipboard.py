import io
import subprocess

import pytest

from bot.app.solve import Options, solve_page
from bot.app.solve.clipboard import read_clipboard
from bot.desktop.processes import running
from bot.errors import BadInput, Unavailable
from bot.puzzle.grid import Grid
from tests.app.solve.drawn import BOARD, drawn
from tests.support.command import wordbot
from tests.support.needs import need_programs
from tests.support.waiting import wait_until

XCLIP = ["xclip", "-selection", "clipboard"]


@pytest.fixture
def copied(display, tmp_path):
    """copied(data, target) owns the X clipboard for as long as its block runs."""
    need_programs("xclip")

    def copy(data, target):
        (file := tmp_path / "copied").write_bytes(data)
        return running([*XCLIP, "-quiet", "-t", target, file], stderr=subprocess.DEVNULL)

    return copy


def await_target(target):
    def is_offered():
        return target.encode() in subprocess.run([*XCLIP, "-o", "-t", "TARGETS"], capture_output=True).stdout

    wait_until(is_offered, "the clipboard is set")


def test_nothing_then_text_then_a_picture(copied):
    with pytest.raises(BadInput, match="Copy the puzzle first"):
        read_clipboard()
    with copied("КОТ\nДОМ\n///\nкот".encode(), "UTF8_STRING"):
        await_target("UTF8_STRING")
        assert "clipboard: 2x3, 1 of 1 found" in wordbot("solve", "--clipboard").stdout
    drawn(BOARD, ()).save(picture := io.BytesIO(), "PNG")
    with copied(picture.getvalue(), "image/png"):
        await_target("image/png")
        assert solve_page(read_clipboard(), "clipboard", Options()).solution.grid == Grid.of(BOARD)


@pytest.mark.skipif("sys.platform != 'linux'")
def test_what_is_lacking_is_named(monkeypatch):
    with pytest.raises(Unavailable, match="DISPLAY"):
        read_clipboard()
    monkeypatch.setenv("DISPLAY", "none")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Unavailable, match="install xclip"):
        read_clipboard()
