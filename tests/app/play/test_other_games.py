"""Games that are not our practice game."""

import configparser
import gzip
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.desktop.processes import running
from tests.app.play.pages import restless_game
from tests.support.browser import wait_for
from tests.support.command import WORDBOT, wordbot
from tests.support.needs import need_programs

TANGLET, TANGLET_WORDS = "/usr/games/tanglet", Path("/usr/share/tanglet/gamedata/en/words")
TANGLET_GAME = """[Current]
Version=3
Size=4
Density=1
Minimum=3
TimerMode=7
Locale=en
Dice=tanglet:en/dice
Words=tanglet:en/words
Letters=S, T, A, R, E, N, I, L, D, O, P, E, M, U, C, H
"""


def test_wins_a_game_with_hover_effects_and_lag(open_window):
    address, words = restless_game()
    page = open_window(address, size=(1000, 640))
    run = wordbot("play", "--yes")
    assert (run.returncode, sorted(page.evaluate("found")), page.evaluate("strays")) == (0, sorted(words), 0), (
        run.stdout
    )


def test_wins_the_word_search_puzzle_from_npm(open_window, tmp_path):
    need_programs("npm")
    folder = shutil.copytree(Path(__file__).with_name("npm_game"), tmp_path / "game")
    for command in (["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"], ["run", "build"]):
        subprocess.run(["npm", *command], cwd=folder, check=True, capture_output=True)
    page = open_window((folder / "index.html").as_uri())
    wait_for(page, "!!window.marked")
    run = wordbot("play", "--yes", "--json")
    words = json.loads(run.stdout)["words"]
    assert (run.returncode, len(words), page.evaluate("strays")) == (0, 6, 0), run.stdout
    assert set(map(tuple, page.evaluate("marked"))) == {tuple(cell) for word in words for cell in word["cells"]}


@pytest.fixture
def play_tanglet(display, tmp_path):
    """play_tanglet(words, *flags) gives the words that wordbot played, and those in Tanglet's own record."""
    need_programs(TANGLET, "openbox", "xdotool")
    settings, dictionary = tmp_path / "GottCode" / "Tanglet.conf", tmp_path / "words.txt"
    settings.parent.mkdir()
    settings.write_text(TANGLET_GAME)
    home = os.environ | dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(tmp_path))

    def play(words, *flags):
        dictionary.write_text(words)
        with running(["openbox"], env=home), running([TANGLET], env=home) as tanglet:
            run = wordbot("play", "--yes", "--json", "--dictionary", dictionary, *flags)
            subprocess.run(["xdotool", "key", "ctrl+q"], check=True)
            tanglet.wait(60)
        assert run.returncode == 0, run.stderr
        record = configparser.ConfigParser(interpolation=None)
        record.read(settings)
        played = {word["text"].upper() for word in json.loads(run.stdout)["words"] if word["status"] != "not-played"}
        return played, set(record["Current"]["Found"].split(", "))

    return play


def test_tanglet_takes_the_words_of_its_own_list(play_tanglet):
    played, found = play_tanglet(gzip.decompress(TANGLET_WORDS.read_bytes()).decode(), "--limit", 25)
    assert len(played) == 25
    assert len(played & found) >= 0.95 * len(played)


def test_tapping_in_tanglet_clears_refused_words(play_tanglet):
    """A refused word stays selected, and one that ends in a corner greys every other tile."""
    words = ["RAIN", "DENTS", "MDETS", "PILE", "HCUM", "MUCH"]
    played, found = play_tanglet("\n".join(words), "--gesture", "tap-each")
    assert (played, found) == (set(words), {"RAIN", "DENTS", "PILE", "MUCH"})


@pytest.mark.parametrize(
    ("label", "stage"),
    [
        ("screens/thewordsearch-2", "--popup-after 3"),
        ("screens/thewordsearch-2", "--gesture tap --lag 250 --scroll-after 5"),
    ],
)
def test_wins_on_the_stage(shared, label, stage):
    """The referee turns a real screenshot into a game, and counts every press."""
    need_programs("Xvfb")
    referee = [sys.executable, shared / "tools" / "stage.py", shared / "corpus" / f"{label}.json", *stage.split()]
    run = subprocess.run([*referee, "--", *WORDBOT, "play", "--yes"], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
