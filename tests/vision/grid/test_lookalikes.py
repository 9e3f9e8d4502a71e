from dataclasses import replace

import pytest

from bot.puzzle.grid import Grid
from bot.vision.grid import find_grid, propagate_letters
from tests.vision.grid.sketch import sketch

TRUE = Grid.of(["COWTAK", "HOSMER", "BUDGOP", "YLNFXQ"])
MISREAD = Grid.of(["COWTAK", "HDSMER", "BUDGDP", "YLNFXD"])  # COW has put the first O right
COW = [(0, 0), (0, 1), (0, 2)]


@pytest.fixture
def seen(model):
    read = find_grid(sketch(TRUE.rows, size=40, pitch=(64, 64)).picture, model)
    return replace(read, probs=read.probs * 0 + 1 / len(read.alphabet))


def test_doubtful_cells_take_the_letter_of_their_proven_twin(seen):
    grid, doubtful = propagate_letters(seen, MISREAD, [(1, 1), (2, 4)], COW)
    assert (grid[1, 1], grid[2, 4], doubtful) == ("O", "O", ())


def test_a_misreading_that_a_word_put_right_is_put_right_in_its_twins(seen):
    all_misread = replace(seen, grid=Grid.of(["CDWTAK", *MISREAD.rows[1:]]))
    grid, _ = propagate_letters(all_misread, MISREAD, [], [*COW, (2, 2)])
    assert (grid[1, 1], grid[2, 4], grid[2, 2]) == ("O", "O", "D")


def test_a_doubtful_cell_without_a_proven_twin_stays_doubtful(seen):
    assert propagate_letters(seen, TRUE, [(3, 3)], COW) == (TRUE, ((3, 3),))


def test_without_found_words_nothing_changes(seen):
    assert propagate_letters(seen, MISREAD, [(1, 1)], []) == (MISREAD, ((1, 1),))


def test_a_letter_that_no_sure_cell_shows_is_not_given_up_without_doubt(seen):
    cells = [(1, 1), (2, 2), (2, 4), (3, 5)]  # every D, and the Q that was read as one
    grid, doubtful = propagate_letters(seen, MISREAD, cells, COW)
    assert (grid[1, 1], grid[2, 2], doubtful) == ("O", "D", tuple(cells))
