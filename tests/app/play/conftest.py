import subprocess
from contextlib import ExitStack

import pytest

from bot.app.practice import Order
from bot.desktop.processes import running
from bot.web.server import serve
from tests.support.browser import wait_for
from tests.support.command import WORDBOT


@pytest.fixture
def server():
    with serve() as base:
        yield base


@pytest.fixture
def practice(open_window, server):
    """practice(order, ...) shows the practice game in a real window, and returns its page."""

    def open_(order=None, *, theme="dark", gesture="drag", **window):
        page = open_window(server + (order or Order()).address(theme=theme, gesture=gesture), **window)
        wait_for(page, "window.wordbotGame?.ready")
        return page

    return open_


@pytest.fixture
def start_playing():
    """start_playing(*flags) runs `wordbot play` in the background."""
    with ExitStack() as stack:
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        yield lambda *flags: stack.enter_context(running([*WORDBOT, "play", *map(str, flags)], **pipes))
