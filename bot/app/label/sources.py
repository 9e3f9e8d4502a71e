"""Where letters to label come from: the grids in a file, or on the screen."""

import time
from collections.abc import Callable
from contextlib import suppress

from bot.app.label.pictures import GridPicture
from bot.desktop import open_screen
from bot.errors import NoPuzzle
from bot.vision.files import count_pages, decode_pages
from bot.vision.grid import find_grid
from bot.vision.seen import Picture
from ocr_model.model import Model

SCREEN_WAIT_S = 20  # long enough to move the terminal off the puzzle
BETWEEN_LOOKS_S = 0.5


def grids_in_file(data: bytes, name: str, model: Model) -> list[GridPicture]:
    """Return a picture's grid, or the grid of each page of a PDF that has one."""
    grids, why_not, has_pages = [], None, count_pages(data, name) > 1
    for page, picture in enumerate(decode_pages(data, name), 1):
        try:
            grids.append(_grid_in(picture, f"{name}, page {page}" if has_pages else name, model))
        except NoPuzzle as error:
            why_not = error
    if not grids:
        raise NoPuzzle(f"{name}: {why_not}")
    return grids


def grid_on_screen(model: Model, on_waiting: Callable[[], None], wait_s: float = SCREEN_WAIT_S) -> GridPicture:
    """Wait for a grid on the screen, and return it. `on_waiting` is called once, if none is in view at first."""
    deadline, told = time.monotonic() + wait_s, False
    with open_screen() as screen:
        while True:
            for monitor in screen.monitors():
                with suppress(NoPuzzle):
                    return _grid_in(screen.grab(monitor).pixels, "The screen", model)
            if time.monotonic() > deadline:
                raise NoPuzzle("No letter grid is on the screen. Uncover the puzzle, or name a picture of it.")
            if not told:
                on_waiting()
                told = True
            time.sleep(BETWEEN_LOOKS_S)


def _grid_in(picture: Picture, name: str, model: Model) -> GridPicture:
    return GridPicture.of(name, picture, find_grid(picture, model, any_letters=True))
