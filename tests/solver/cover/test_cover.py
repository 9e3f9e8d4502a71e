import random

from bot.puzzle.grid import Grid
from bot.puzzle.language import ENGLISH
from bot.solver.cover import HiddenWords, fit_together
from bot.solver.cover.tilings import tiling_odds
from bot.solver.dictionary import english, english_names
from tests.generated.kinds import FILLWORD, STRANDS
from tests.solver.cover.simulated import tries_to_win


def test_given_words_get_places_that_share_no_tile():
    grid = Grid.of(["TEA", "ATE", "NOT"])  # TEA has three paths, and only one leaves room for the others.
    words = fit_together(grid, ["tea", "ate", "not", "emu"], ENGLISH)
    assert [grid.spelt(word.cells) for word in words] == ["TEA", "ATE", "NOT", ""]
    assert len({cell for word in words for cell in word.cells}) == 9


def test_words_that_need_the_same_tile_do_not_fit():
    assert fit_together(Grid.of(["CAT", "XOX"]), ["cat", "cot"], ENGLISH) is None


def test_a_place_with_no_diagonal_is_preferred_and_a_barred_one_is_avoided():
    grid = Grid.of(["XT", "AX", "TX"])
    assert fit_together(grid, ["at"], ENGLISH)[0].cells == ((1, 0), (2, 0))
    assert fit_together(grid, ["at"], ENGLISH, barred=[((1, 0), (2, 0))])[0].cells == ((1, 0), (0, 1))


def test_the_odds_are_those_of_counting_every_tiling():
    dice = random.Random(1)
    weights = {dice.randrange(1, 256) | 1 << dice.randrange(8): dice.uniform(0.5, 30) for _ in range(12)}
    weights = {piece: weight for piece, weight in weights.items() if piece.bit_count() > 1}
    tilings = [((), 0, 1.0)]
    for piece, weight in weights.items():
        tilings += [
            ((*pieces, piece), used | piece, so_far * weight) for pieces, used, so_far in tilings if not used & piece
        ]
    total = sum(weight for _, _, weight in tilings)
    odds = tiling_odds(weights, 255)
    for piece in weights:
        assert abs(odds.probs[piece] - sum(weight for pieces, _, weight in tilings if piece in pieces) / total) < 1e-9


def test_a_strands_game_with_a_phrase_is_won_from_its_verdicts():
    assert tries_to_win(*STRANDS) <= 20


def test_a_fillword_is_solved_from_its_letters_alone():
    rows, words = FILLWORD
    assert {word.text for word in HiddenWords(Grid.of(rows), english(), ENGLISH).best_tiling()} == set(words)


def test_the_last_tiles_are_spelt_though_the_dictionary_lacks_their_word():
    assert tries_to_win(["PLANET", "RADLOM"], ["PLANET", "MOLDAR"]) <= 20


def test_a_name_is_guessed_among_words():
    solver = HiddenWords(Grid.of(["NAIR", "XIBO", "ELPA", "XXXM"]), english(), ENGLISH, names=english_names())
    assert "NAIROBI" in [word.text for word in solver.best_tiling()]
