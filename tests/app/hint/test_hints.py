import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.app.hint import BoardHint, Hinter, NoHint
from bot.app.hint.found import found_in_picture
from bot.app.solve import Options, solve_picture, solve_text
from bot.puzzle import examples
from tests.app.solve.drawn import ANIMALS, BOARD, FIRST, PITCH, drawn

PETS = solve_text("CATS\nXOYZ\nDOGE\n///\nCAT\nEMU\nDOG\nCOG", Options()).solution


def test_each_word_that_is_left_has_its_turn():
    hinter, found = Hinter(), {PETS.words[2]}
    assert [hinter.next(PETS, listed=True, found=found).word.text for _ in range(3)] == ["CAT", "COG", "CAT"]
    assert hinter.next(PETS, listed=True, found=PETS.words) == NoHint(missing=("EMU",))


@pytest.mark.parametrize(
    ("asked", "cells"), [("dog", ((2, 0), (2, 1), (2, 2))), ("sze", ((0, 3), (1, 3), (2, 3))), ("yak", ())]
)
def test_any_word_may_be_asked_for(asked, cells):
    assert Hinter().next(PETS, listed=True, asked=asked).word.cells == cells


def test_a_board_is_only_counted():
    board = solve_text("CATS\nXOYZ\nDOGE", Options.of(dictionary=["cats", "coat", "coats", "doge", "zebra"])).solution
    found = [word for word in board.words if word.text == "DOGE"]
    assert Hinter().next(board, listed=False, found=found) == BoardHint({4: 2, 5: 1}, {"CA": 1, "CO": 2}, ("DOGE",))


def test_with_no_list_the_hint_is_a_guess():
    solution = solve_text(examples.text("animals").split("///")[0], Options()).solution
    hint = Hinter().next(solution, listed=False)
    assert (hint.word, hint.is_guess) == (solution.suggestions[0], True)


def test_a_word_that_is_marked_only_on_the_grid_counts_as_found():
    marker = Image.new("RGB", drawn().size, "white")
    ImageDraw.Draw(marker).rectangle([FIRST - 18, FIRST + PITCH - 18, FIRST + 18, FIRST + 6 * PITCH + 18], "gold")
    solved = solve_picture(np.minimum(drawn(), marker), Options.of(words=ANIMALS.words))
    assert {word.text for word in found_in_picture(solved)} == {"BADGER"}


def test_words_beside_a_board_count_as_found_unless_they_are_in_prose():
    solved = solve_picture(np.asarray(drawn(BOARD, ["NEWS", "Donated", "Set a date for it"])), Options())
    assert "DATE" in [word.text for word in solved.solution.words]
    assert {word.text for word in found_in_picture(solved)} == {"NEWS", "DONATED"}
