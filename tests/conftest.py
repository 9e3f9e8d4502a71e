"""Fixtures for every test. No test sees the user's own folders, screen or mouse."""

import os
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.browser import DEBUGGING, attached_page, launch_headless
from tests.support.needs import missing, need_programs
from tests.support.waiting import PATIENCE

REPOSITORY = Path(__file__).resolve().parent.parent
USERS_DESKTOP = ("DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "SWAYSOCK", "DBUS_SESSION_BUS_ADDRESS")
# The tests run in more processes than there are cores, so a library's own threads would only spin and wait.
THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM", "TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS")


def pytest_configure():
    for name in THREAD_LIMITS:
        os.environ.setdefault(name, "1")
    for name in USERS_DESKTOP:
        os.environ.pop(name, None)
    _stop_passing_on_ignored_signals()


def _stop_passing_on_ignored_signals():
    """nohup and a script's `&` make pytest ignore signals that tests send to the programs which they start.

    A program inherits an ignored signal, but not a handler. So a handler that does nothing takes its place.
    """
    from bot.desktop.signals import STOP_SIGNALS

    for number in STOP_SIGNALS:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


def pytest_collection_modifyitems(items):
    """Start the tests that have a long timeout first, so that no process is left to finish one alone."""
    items.sort(key=lambda item: not item.get_closest_marker("timeout"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _home_of_wider_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDBOT_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def wordbot_home(tmp_path_factory, monkeypatch):
    """An empty WORDBOT_HOME for each test."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("WORDBOT_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def repository():
    return REPOSITORY


@pytest.fixture(scope="session")
def shared():
    """The folder beside the repository, with real puzzles in corpus/ and their referees in tools/."""
    folder = REPOSITORY.parent / "shared"
    if not (folder / "corpus").is_dir():
        pytest.skip("../shared, with the corpus of real puzzles, is absent")
    return folder


@pytest.fixture(scope="session")
def tensorflow():
    """Start TensorFlow as `wordbot train` does. A bare import may leave its fast kernels off for the whole process."""
    from ocr_model.extra import start_tensorflow

    start_tensorflow()


@pytest.fixture
def start_display():
    """start_display(width, height) starts Xvfb, and makes it the desktop of this test and of what it runs."""
    from bot.desktop.virtual import virtual_display

    need_programs("Xvfb")
    with ExitStack() as stack:
        yield lambda *size: stack.enter_context(virtual_display(*size))


@pytest.fixture
def display(start_display):
    return start_display()


@pytest.fixture(scope="session")
def chromium_path():
    from bot.desktop.virtual import find_chromium
    from bot.errors import Unavailable

    try:
        return find_chromium()
    except Unavailable:
        missing("Chromium is not installed")


@pytest.fixture(scope="session")
def playwright():
    """The one Playwright of this process: a second can't start while it runs."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright, chromium_path):
    """A headless Chromium."""
    with launch_headless(playwright, chromium_path) as headless:
        yield headless


@pytest.fixture
def page(browser):
    """A fresh page of the headless Chromium."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(PATIENCE * 1000)
        yield context.new_page()


@pytest.fixture
def open_window(start_display, playwright, chromium_path):
    """open_window(url) shows a page in a real Chromium window that fills an Xvfb display, and returns it to question.

    The display is the given one, or a new one of `size` times `scale` pixels.
    """
    from bot.desktop.virtual import chromium

    with ExitStack() as stack:

        def open_(url, *, display=None, size=(1280, 900), scale=1, flags=()):
            display = display or start_display(*(round(side * scale) for side in size))
            profile = stack.enter_context(chromium(url, display, scale=scale, flags=[DEBUGGING, *flags]))
            return stack.enter_context(attached_page(playwright, profile))

        yield open_
