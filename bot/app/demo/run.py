"""The demo, on the user's screen or on one of our own."""

import os
import random
import webbrowser
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

from bot.app.demo.film import Camera
from bot.app.play import PlayListener, Settings, games, play
from bot.app.practice import Order, deal
from bot.app.solve import Options
from bot.desktop import has_display, open_desktop
from bot.desktop.virtual import chromium, virtual_display
from bot.errors import BadInput
from bot.player.options import PlayOptions
from bot.player.puzzle import ScreenPuzzle
from bot.player.result import Played
from bot.player.stopping import stop_on_signals
from bot.puzzle.grid import Grid

WATCHABLE = PlayOptions(delay=0.07)
SCREEN = (960, 860)  # pixels: the hard level with little around it
DEFAULT_GIF = Path("wordbot-demo.gif")
AFTER_WIN_S = 1.0  # filmed after the last word
DEALT_LETTERS = 0.95  # of the cells must read as they were dealt
SEEDS = 1_000_000


def demo(
    server: str,
    listener: PlayListener,
    go_ahead: Callable[[], None],
    *,
    seed: int | None = None,
    gif: Path | None = None,
) -> Played:
    """Deal a practice game from the base URL `server`, and play it. The player sees only the game's pixels.

    On the user's own screen, `go_ahead` is called once the browser has been opened, and play waits for it to return.
    """
    order = Order(level="hard", seed=random.randrange(SEEDS) if seed is None else seed)
    address, dealt = server + order.address(), deal(order).grid
    settings = Settings(objection=lambda puzzle: _objection(puzzle, dealt, address))
    with stop_on_signals():
        if gif or not has_display():
            return _filmed(address, settings, listener, gif or _unused(DEFAULT_GIF))
        with open_desktop():  # say what is wrong with it before a browser opens
            opened = webbrowser.open(address)
        listener.note(f"{'Opened' if opened else 'Open this in your browser:'} {address}")
        go_ahead()
        return play(Options(), WATCHABLE, settings, listener)


def _filmed(address: str, settings: Settings, listener: PlayListener, gif: Path) -> Played:
    if gif.is_dir() or not os.access(gif.parent, os.W_OK):
        raise BadInput(f"The GIF can't be saved as {gif}. Name a file in a folder that you can write in, with --gif.")
    listener.note("Playing on a virtual screen.")
    camera = Camera()
    with (
        virtual_display(*SCREEN) as display,
        chromium(address, display),
        closing(games(Options(), WATCHABLE, replace(settings, clock_for=camera.pointed_at), listener)) as played,
    ):
        result = next(played)
        camera.sleep(AFTER_WIN_S)
    camera.save(gif)
    listener.note(f"Saved the game as {gif}")
    return result


def _objection(puzzle: ScreenPuzzle, dealt: Grid, address: str) -> str | None:
    grid = puzzle.solution.grid
    same = sum(grid[cell] == dealt[cell] for cell in dealt.cells()) if grid.shape == dealt.shape else 0
    if same < DEALT_LETTERS * len(dealt.cells()):
        return f"The puzzle on the screen is not the demo's. Bring all of {address} into view."
    return None


def _unused(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not name.exists())
