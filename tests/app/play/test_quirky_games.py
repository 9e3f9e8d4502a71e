"""A page of our own with the quirks of real games, in a window as small as a laptop's. The page says what happened."""

import json
import os
import pty
import subprocess
from pathlib import Path

import pytest

from tests.support.browser import wait_for
from tests.support.command import WORDBOT, wordbot
from tests.support.needs import need_programs
from tests.support.waiting import wait_until
from tests.support.wayland import headless_sway, wayland_window

PAGE = Path(__file__).with_name("quirky.html").as_uri()
TALL = "banner=200&size=13&cell=48&list=below&count=8"


@pytest.fixture
def open_game(open_window):
    return lambda quirks, **window: open_window(f"{PAGE}?{quirks}", size=(1000, 620), **window)


def play(page, *flags):
    """Return the exit code, the result, the page's own record, and the messages."""
    run = wordbot("play", "--yes", "--json", "--wait", 2, *flags)
    return run.returncode, json.loads(run.stdout), page.evaluate("truth"), run.stderr


def taken(result):
    return sorted(word["text"].upper() for word in result["words"] if word["status"] == "taken")


WINNABLE = {
    "below the fold, between a fixed bar and a taskbar": "banner=150&size=13&cell=48&bar=1&taskbar=1&wash=1&footer=9",
    "a list that stays put": "size=15&cell=50&list=sticky&count=8&counter=fraction",
    "a word taller than the window": "size=15&cell=50&long=EXTRAORDINARILY&count=4&end=deal",
    "a grid that keeps the wheel": "greedy=1&banner=100&size=11&cell=46&list=below&gesture=tap",
    "scrolled past its list": "list=above&size=12&cell=46&at=230&footer=6",
    "a list in a box, and no marks": "box=190&count=12&size=12&cell=36&marks=none",
    "a list out of view that drops its words": "list=below&size=12&cell=46&marks=none&done=drop",
    "a clipped list and a counter": "clip=125&counter=fraction",
    "a hidden list": "listed=0&counter=left&count=4",
    "a Check button": "gesture=each&buttons=Hint,Check&submit=Check&count=4",
    "selectable text": "selectable=1&done=still&count=4",
}


@pytest.mark.parametrize("quirks", WINNABLE.values(), ids=WINNABLE)
def test_wins(open_game, quirks):
    code, result, truth, _ = play(open_game(quirks))
    assert (code, taken(result), sorted(truth["found"])) == (0, sorted(truth["words"]), sorted(truth["words"]))
    assert set(truth["pressed"]) <= {"Check"}


def test_scrolls_at_a_fractional_scale(open_game):
    code, _, truth, _ = play(open_game(TALL, scale=1.5))
    assert (code, len(truth["found"]), truth["pressed"]) == (0, 8, [])


def test_scrolls_on_sway(playwright, chromium_path):
    need_programs("sway", "grim")
    with headless_sway("mode 1000x620"), wayland_window(playwright, f"{PAGE}?{TALL}") as page:
        code, _, truth, _ = play(page, "--wait", 10)
    assert (code, len(truth["found"]), truth["pressed"]) == (0, 8, [])


def test_an_alert_that_stops_the_page_before_the_last_word_shows_is_a_win(open_game):
    page = open_game("end=alert&count=4")
    page.on("dialog", lambda _dialog: None)  # it stays open
    run = wordbot("play", "--yes", "--json")
    assert (run.returncode, json.loads(run.stdout)["evidence"]) == (0, "message")


def test_the_wheel_is_left_alone_when_asked_and_the_cut_is_named(open_game):
    page = open_game("banner=128&size=13&cell=48&count=8")
    assert "Nothing was touched" in wordbot("play", "--dry-run").stderr
    code, result, truth, _ = play(page, "--no-scroll")
    assert (code, truth["wheels"]) == (1, 0)
    assert "grid seems cut off at its bottom. Zoom out" in result["reason"]


def test_watch_does_not_scroll_a_page_with_no_sign_of_a_list(open_game, start_playing, tmp_path):
    page = open_game(TALL)
    start_playing("--watch", "--yes", "--debug", tmp_path)
    wait_until(lambda: any(log.read_text() for log in tmp_path.glob("*/decisions.log")), "a verdict")
    assert page.evaluate("truth.wheels") == 0


def test_a_hidden_list_is_asked_about_before_the_wheel_turns(open_game):
    page = open_game("listed=0&counter=fraction")
    run = wordbot("play", input="n\n")
    assert (run.returncode, "hides its list of 6 words" in run.stderr) == (5, True)
    assert page.evaluate("[truth.wheels, truth.handedIn]") == [0, []]


def test_the_strip_of_a_grid_that_cannot_be_scrolled_is_no_board(open_game):
    code, result, truth, _ = play(open_game("banner=340&size=10&cell=44&list=below&frozen=1"))
    assert (code, result["error"]["code"], truth["handedIn"]) == (3, "no-puzzle", [])


@pytest.mark.parametrize("quirks", ["editor=1", "editor=selected", "editor=1&board=any"])
def test_a_puzzle_in_an_editor_is_left_as_it_was(open_game, quirks):
    code, result, truth, _ = play(open_game(quirks), *["--rules", "path"] * ("board" in quirks))
    assert (code, truth["edits"], truth["keys"], taken(result)) == (1, 0, 0, [])
    assert "only selected text" in result["reason"]


@pytest.mark.parametrize(
    ("quirks", "evidence", "pressed"),
    [
        ("board=picky&keeps=1&echo=stays", "found-list", set()),
        ("board=any&gesture=each&buttons=Nuevo juego,Enviar,Pista&submit=Enviar&counter=score", "counter", {"Enviar"}),
        ("board=any&counter=bare&banner=280", "counter", set()),
    ],
    ids=["a list of found words", "a button in Spanish", "a bare number, and a row below the fold"],
)
def test_a_board_is_believed_by_its_score_or_its_list(open_game, quirks, evidence, pressed):
    code, result, truth, messages = play(open_game(quirks), "--limit", 8)
    assert (code, result["evidence"], len(result["grid"])) == (0, evidence, 4)
    assert (taken(result), set(truth["pressed"])) == (sorted(truth["found"]), pressed)
    assert all(f'may press "{label}"' in messages for label in pressed)


def test_an_echo_a_notice_an_advert_a_clock_and_a_count_of_moves_are_no_score(open_game):
    page = open_game("board=any&refuses=all&echo=stays&notice=1&advert=1&clock=2&moves=1")
    code, result, _, _ = play(page, "--limit", 30, "--gesture", "drag")
    assert (code, taken(result)) == (1, [])


def test_the_bell_rings_at_a_terminal(open_game):
    page = open_game("count=3")
    terminal, ours = pty.openpty()
    subprocess.run(
        [*WORDBOT, "play", "--yes"], stdout=subprocess.DEVNULL, stderr=ours, env=os.environ | {"TERM": "xterm"}
    )
    os.close(ours)
    shown = os.read(terminal, 1 << 16)
    os.close(terminal)
    assert (shown.endswith(b"\a"), wait_for(page, "truth.found.length")) == (True, 3)
