from dataclasses import replace

import numpy as np
import pytest

from bot.app.solve import Options, solve_picture, solve_text
from bot.puzzle.colours import word_colour
from bot.vision.overlay import marks, typed
from bot.vision.overlay.words import LINE_OPACITY, MISSING
from tests.app.solve.drawn import ANIMALS, FIRST, PITCH, drawn


def tinted(pixel, number):
    return np.abs(pixel - (255 + LINE_OPACITY * (np.array(word_colour(number)) - 255))).max() < 3


def count(picture, colour):
    return int((np.abs(picture - np.array(colour)).max(axis=2) < 40).sum())


def test_a_picture_shows_what_was_read():
    picture = np.asarray(drawn(words=[*ANIMALS.words[:5], "GECKA"]))
    solved = solve_picture(picture, Options())
    overlay = solved.overlay()
    assert overlay.shape == picture.shape
    assert tinted(overlay[FIRST + 2 * PITCH + PITCH // 2, FIRST], 0)  # between two letters of BADGER
    assert all(count(overlay, colour) > 50 for colour in (marks.GRID, marks.LIST, MISSING))
    unsure = replace(solved, solution=replace(solved.solution, doubtful=((7, 0),)))
    assert count(unsure.overlay(), marks.DOUBTFUL) > count(overlay, marks.DOUBTFUL) + 50
    assert (picture == np.asarray(drawn(words=[*ANIMALS.words[:5], "GECKA"]))).all()


def test_a_word_over_a_joined_edge_is_drawn_in_pieces():
    overlay = solve_text("T X X C A\nX X X X X\nWRAP\n///\nCAT", Options()).overlay()
    pitch = typed.MAX_PITCH
    row = overlay[typed.MARGIN + pitch // 2, typed.MARGIN :]
    assert tinted(row[4 * pitch], 0)
    assert (row[2 * pitch] == 255).all()


@pytest.mark.parametrize(
    "text",
    [
        "S T A R\nE QU . N\nL A E T",
        "кот\nдом\n///\nкот\nслон\x07" + "я" * 500,
        "A\n///\nA",
        "\n".join(["AB" * 150] * 2) + "\n///\nAB",
    ],
)
def test_any_typed_puzzle_is_drawn(text):
    overlay = solve_text(text, Options()).overlay()
    assert count(overlay, typed.INK) + count(overlay, word_colour(0)) > 0
    assert max(overlay.shape) < 1.1 * typed.MAX_SIDE
