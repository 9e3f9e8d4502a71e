from dataclasses import replace

import numpy as np
import pytest

from bot.puzzle.grid import Grid
from bot.vision.wordlist import tesseract
from bot.vision.wordlist.first_look import FirstLook
from bot.vision.wordlist.reader import read_list
from tests.support.needs import need_programs
from tests.vision.wordlist.scene import PITCH, ROWS, WORDS, Scene, seen_grid, texts

SEEN = seen_grid()
TRUE = SEEN.outline
GUESSES = {
    "right": (TRUE, 1),
    "a row short": (replace(TRUE, centres=TRUE.centres[:-1], tiles=TRUE.tiles[:-1]), 1),
    "over the list": (replace(TRUE, centres=np.add(TRUE.centres, (4 * PITCH, 0))), 2),
}


@pytest.mark.parametrize(("guess", "calls"), GUESSES.values(), ids=GUESSES)
def test_the_list_is_the_same_wherever_the_grid_seemed_to_lie(guess, calls, monkeypatch):
    need_programs("tesseract")
    sheets, read = [], tesseract.read
    monkeypatch.setattr(tesseract, "calls_for", lambda lines: 1)
    monkeypatch.setattr(tesseract, "read", lambda sheet, lang: sheets.append(sheet) or read(sheet, lang))
    picture = Scene().column(WORDS).picture
    listed = read_list(picture, SEEN, first=FirstLook(picture, guess, "eng"))
    assert (texts(listed), listed.warnings, len(sheets)) == (WORDS, (), calls)


def test_a_list_in_a_notch_of_the_grid_is_not_taken_for_its_tiles():
    need_programs("tesseract")
    rows = [row[:6] + "    " if number >= 7 else row for number, row in enumerate(ROWS)]
    seen = seen_grid()
    seen = replace(seen, grid=Grid.of([row.replace(" ", ".") for row in rows]))
    picture = Scene(rows).column(WORDS[:3], at=(450, 372)).picture
    assert texts(read_list(picture, seen, first=FirstLook(picture, TRUE, "eng"))) == WORDS[:3]
