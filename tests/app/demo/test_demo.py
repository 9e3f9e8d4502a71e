import json
import os
import pty

from PIL import Image

from bot.app.practice import Order
from bot.desktop.processes import running
from bot.web.server import serve
from tests.support.command import WORDBOT, wordbot
from tests.support.waiting import wait_until


def test_with_no_display_it_wins_on_its_own_and_saves_a_gif(chromium_path, tmp_path):
    (tmp_path / "wordbot-demo.gif").write_text("an earlier one")
    run = wordbot("demo", "--json", "--seed", 1, cwd=tmp_path)
    assert (run.returncode, json.loads(run.stdout)["won"]) == (0, True), run.stderr
    assert (tmp_path / "wordbot-demo.gif").read_text() == "an earlier one"
    with Image.open(tmp_path / "wordbot-demo-2.gif") as film:
        assert film.n_frames > 10


def test_a_gif_that_cannot_be_saved_is_refused_before_playing(tmp_path):
    run = wordbot("demo", "--gif", tmp_path / "absent" / "demo.gif")
    assert (run.returncode, "can't be saved" in run.stderr) == (2, True)


def test_on_a_screen_it_waits_for_enter_and_for_its_own_puzzle(open_window, tmp_path):
    """The user's browser is a script that notes the address, and another puzzle is already open."""
    noted, browser, said = tmp_path / "address", tmp_path / "browser", tmp_path / "messages"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{noted}"\n')
    browser.chmod(0o755)
    keyboard, terminal = pty.openpty()
    with serve() as server, said.open("w") as messages:
        page = open_window(server + Order(level="hard", seed=2).address())
        environment = os.environ | {"BROWSER": str(browser)}
        with running([*WORDBOT, "demo", "--seed", "1"], env=environment, stdin=terminal, stderr=messages) as demo:
            wait_until(lambda: "Press Enter" in said.read_text(), "the question")
            assert "Waiting" not in said.read_text()
            os.write(keyboard, b"\n")
            wait_until(lambda: "not the demo's" in said.read_text(), "the other puzzle to be passed by")
            assert page.evaluate("wordbotGame.found") == []
            page.goto(noted.read_text().strip())
            assert demo.wait(120) == 0
            assert page.evaluate("wordbotGame.won")
    os.close(keyboard)
    os.close(terminal)
