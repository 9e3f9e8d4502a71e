import pytest

from bot.puzzle.grid import Grid
from bot.solver.lines import MAX_PLACES, find_lines
from bot.solver.near_miss import with_near_misses


@pytest.mark.parametrize(
    ("rows", "text", "spelt"),
    [
        (["OBIWAN", "XXXXXX"], "Obi-Wan", "OBIWAN"),
        (["ÉFAC", "XXXX"], "cafe", "CAFÉ"),
        (["CAFE", "XXXX"], "café", "CAFE"),
        ([["T", "I", "QU"], "XXX"], "quit", "QUIT"),
        ([["QU", "I", "T"], "XXX"], "uit", ""),
        (["CA.T", "XXXX"], "cat", ""),
        (["XXCA", "TXXX"], "cat", ""),
        (["МОИ", "XXX"], "мой", ""),
        (["CAT", "XXX"], "?", ""),
    ],
)
def test_what_matches(rows, text, spelt):
    grid = Grid.of(rows)
    (word,) = find_lines(grid, [text])
    assert (word.text, word.status, grid.spelt(word.cells)) == (text, "found" if spelt else "missing", spelt)


def test_a_palindrome_is_one_word():
    (word,) = find_lines(Grid.of(["LEVEL", "XXXXX"]), ["level"])
    assert (word.cells[0], word.other_places) == ((0, 0), ())


def test_a_word_prefers_the_place_that_is_not_inside_a_longer_one():
    cream, _ = find_lines(Grid.of(["ICECREAM", "XXXXXXXX", "MAERCXXX"]), ["CREAM", "ICE CREAM"])
    assert cream.cells[0] == (2, 4)
    assert [place[0] for place in cream.other_places] == [(0, 3)]


def test_a_grid_of_one_letter_gives_a_few_places():
    found, missing = find_lines(Grid.of(["A" * 80] * 80), ["A" * 20, "A" * 19 + "B"], wrap=True)
    assert (len(found.other_places), missing.status) == (MAX_PLACES - 1, "missing")


def test_a_near_miss_is_named_and_stays_missing():
    grid = Grid.of(["SKSOHG", "BATXXX", "XXXXXX"])
    words = with_near_misses(grid, find_lines(grid, ["Ghosts", "Bats", "Witch"]))
    assert [(word.status, word.near_miss) for word in words] == [("missing", "GHOSKS"), *[("missing", None)] * 2]
