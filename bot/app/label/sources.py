"""Where letters to label come from: the grids in a file, or on the screen."""

import time
from collections.abc import Callable
from contextlib import suppress

from bot.desktop import open_screen
from bot.errors import NoPuzzle
from bot.vision.files import decode_pages
from bot.vision.grid import find_grid
from bot.vision.seen import SeenGrid
from ocr_model.model import Model

SCREEN_WAIT_S = 20  # long enough to move the terminal off the puzzle
BETWEEN_LOOKS_S = 0.5


def grids_in_file(data: bytes, name: str, model: Model) -> list[SeenGrid]:
    """One for a picture; for a PDF, one for each page that has a puzzle."""
    grids, why_not = [], None
    for picture in decode_pages(data, name):
        try:
            grids.append(find_grid(picture, model, any_letters=True))
        except NoPuzzle as error:
            why_not = error
    if not grids:
        raise NoPuzzle(f"{name}: {why_not}")
    return grids


def grid_on_screen(model: Model, on_waiting: Callable[[], None], wait_s: float = SCREEN_WAIT_S) -> SeenGrid:
    """`on_waiting` is called once, if no puzzle is in view at first."""
    deadline, told = time.monotonic() + wait_s, False
    with open_screen() as screen:
        while True:
            for monitor in screen.monitors():
                with suppress(NoPuzzle):
                    return find_grid(screen.grab(monitor).pixels, model, any_letters=True)
            if time.monotonic() > deadline:
                raise NoPuzzle("No letter grid is on the screen. Uncover the puzzle, or name a picture of it.")
            if not told:
                on_waiting()
                told = True
            time.sleep(BETWEEN_LOOKS_S)
