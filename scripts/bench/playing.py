"""A whole game on the stage, beside a script that knows the answers and never looks."""

import json
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

import bot
from scripts.bench.measure import Row, run, within
from scripts.bench.pictures import SHARED, Pictures

ROUNDS = 5

BLIND = """import json, sys, time
sys.modules["mouseinfo"] = None
import pyautogui
pyautogui.PAUSE = 0
for word in json.loads(sys.argv[1]):
    for number, point in enumerate(word):
        pyautogui.moveTo(*point)
        if not number:
            pyautogui.mouseDown()
        time.sleep(0.05)
    pyautogui.mouseUp()"""
TIMED = """import subprocess, sys, time
started = time.perf_counter()
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(time.perf_counter() - started)
sys.exit(code)"""


def beside_a_blind_script(pictures: Pictures) -> Iterator[Row]:
    picture = pictures.real[1]
    solution = bot.solve(picture)
    points = [[solution.centres[row][column] for row, column in word.cells] for word in solution.words]
    players = (["wordbot", "play", "--yes"], [sys.executable, "-c", BLIND, json.dumps(points)])
    rounds = [[_win(picture, player) for player in players] for _ in range(ROUNDS)]
    ours, blind = map(statistics.median, zip(*rounds, strict=True))
    yield within(f"launch to a checked win, {len(points)} words", ours, "a blind script at 50 ms a cell", blind, 0.5)


def _win(picture: Path, player: list[str]) -> float:
    """Seconds from the player's launch to its exit."""
    stage = [sys.executable, SHARED / "tools" / "stage.py", picture.with_suffix(".json"), "--gesture", "drag"]
    duration, verdict = run(*stage, "--", sys.executable, "-c", TIMED, *player).splitlines()[-2:]
    if not json.loads(verdict)["won"]:
        sys.exit(f"{player[0]} did not win: {verdict}")
    return float(duration)
