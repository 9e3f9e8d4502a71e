import os
from pathlib import Path

import pytest

from bot.desktop.virtual import Display, chromium, chromium_command, virtual_display
from bot.errors import Unavailable
from tests.support.needs import need_programs


@pytest.fixture
def fake_chromium(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (program := tmp_path / "chromium").touch(0o755)
    return program


@pytest.mark.parametrize(("user", "unprotected"), [(0, True), (1000, False)])
def test_only_root_loses_the_sandbox(fake_chromium, monkeypatch, user, unprotected):
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    assert ("--no-sandbox" in chromium_command("about:blank", Path("profile"), [])) == unprotected


@pytest.mark.parametrize(("said", "message"), [("No usable sandbox!", "chromium-sandbox"), ("no libnss", "no libnss")])
def test_a_browser_that_dies_is_reported(fake_chromium, said, message):
    fake_chromium.write_text(f"#!/bin/sh\necho '{said}' >&2; exit 1")
    with pytest.raises(Unavailable, match=message), chromium("about:blank", Display(":0", Path(os.devnull), 9, 9)):
        pass


def test_a_missing_xvfb_is_named(fake_chromium):
    with pytest.raises(Unavailable, match="apt-get install xvfb"), virtual_display():
        pass


def test_a_virtual_display_takes_the_place_of_wayland_and_gives_it_back(monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    need_programs("Xvfb")
    with virtual_display(320, 240) as display:
        assert (os.environ["DISPLAY"], os.environ.get("WAYLAND_DISPLAY")) == (display.name, None)
    assert (os.environ.get("DISPLAY"), os.environ["WAYLAND_DISPLAY"]) == (None, "wayland-0")
