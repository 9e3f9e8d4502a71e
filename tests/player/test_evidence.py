"""What a claim rests on, against the simulated game."""

import pytest

from bot.puzzle.grid import Grid
from tests.player.simulated import ANIMALS, BOARD, BOARD_WORDS, SEARCH, Simulated

COUNTER = "{found} of {total} words"


@pytest.mark.parametrize(
    ("traits", "evidence"),
    [
        ({"counter": COUNTER}, "counter"),
        ({}, "list"),
        ({"listing": "still"}, "marks"),
        ({"listing": "still", "after": {7: lambda game: game.set(cover="whole", notice="You win")}}, "message"),
    ],
)
def test_a_win_names_its_evidence(traits, evidence):
    played = Simulated(**traits).play()
    assert (played.won, played.evidence) == (True, evidence)
    assert played.reason.endswith(".")


@pytest.mark.parametrize("traits", [{"listing": "still"}, {}, {"counter": COUNTER}], ids=str)
def test_no_wrong_move_is_played_on_purpose(traits):
    game = Simulated(**traits)
    assert (game.play().won, sorted(game.handed_in)) == (True, sorted(ANIMALS))


def test_a_grid_that_goes_after_the_last_word_proves_nothing():
    played = Simulated(listing="still", after={7: lambda game: game.set(cover="whole")}).play()
    assert (played.outcome, played.stopped, played.texts("not-taken")) == ("unconfirmed", None, ["OTTER"])


def test_a_counter_that_stays_still_overrules_the_highlights():
    played = Simulated(listing="still", counter="0 of {total} words").play()
    assert (played.outcome, played.texts("taken")) == ("lost", [])


def test_a_counter_that_wants_a_word_overrules_a_message():
    game = Simulated(visible=6, grows=False, counter=COUNTER, after={6: lambda game: game.set(notice="You win")})
    assert game.play().outcome == "unconfirmed"


def test_the_words_of_a_batch_are_judged_when_the_user_takes_the_mouse():
    game = Simulated(after={3: lambda game: game.set(takeover_after=game.time)})
    played = game.play()
    assert (played.outcome, played.texts("taken")) == ("stopped", ["TIGER", "WOLF", "MOOSE"])


@pytest.mark.parametrize("traits", [{}, {"listing": "still", "counter": COUNTER}, {"listing": "still"}], ids=str)
@pytest.mark.parametrize("start", [(1, 1), (5, 3)])
def test_a_red_mark_is_overruled_and_the_word_is_tried_at_its_other_place(traits, start):
    grid = Grid.of([*SEARCH.rows[:5], "SVKWOLFX", *SEARCH.rows[6:]])
    game = Simulated(grid, places={"WOLF": start}, refusal="red", mark="fill", **traits)
    played = game.play()
    assert (played.won, sorted(game.found)) == (True, sorted(ANIMALS))
    assert next(word.cells[0] for word in played.words if word.text == "WOLF") == start


def test_a_counter_with_more_words_than_the_list_shows_denies_the_win():
    played = Simulated(visible=5, grows=False, counter=COUNTER).play()
    assert (played.won, len(played.texts("taken")), played.reason) == (
        False,
        5,
        "The game's counter shows 5 of 7. The list has words that were not seen.",
    )


def test_the_dictionary_supplies_the_words_that_a_counter_says_are_lacking():
    played = Simulated(visible=5, grows=False, counter=COUNTER, guesses=("CAMEL", "OTTER")).play()
    assert (played.won, played.texts("taken")) == (True, list(ANIMALS))


def test_a_list_that_is_all_struck_is_no_win_while_the_counter_wants_more():
    played = Simulated(visible=4, grows=False, found=list(ANIMALS[:4]), counter=COUNTER).play()
    assert (played.outcome, "counter shows 4 of 7" in played.reason) == ("lost", True)


@pytest.mark.parametrize("gesture", ["drag", "tap", "tap-each"])
def test_a_hidden_list_is_guessed_until_the_counter_is_full(gesture):
    guesses = ("TIGER", "ZEBRA", "CAME", "BRA", *ANIMALS[1:], "AME", "TIG")
    game = Simulated(visible=0, grows=False, counter=COUNTER, guesses=tuple(dict.fromkeys(guesses)), gesture=gesture)
    played = game.play()
    assert (played.won, played.listed, sorted(played.texts("taken"))) == (True, False, sorted(ANIMALS))


@pytest.mark.parametrize("drops_last", [False, True])
@pytest.mark.parametrize("wrong", [("JYE",), ("SVK", "JYE")], ids=["first refusal", "later refusal"])
def test_a_wrong_guess_is_cleared_though_a_mark_hides_its_last_selected_cell(wrong, drops_last):
    guesses = ("TIGER", "BEAR", *wrong, "WOLF", "ZEBRA", "MOOSE", "CAMEL", "OTTER")
    traits = {"gesture": "tap-each", "mark": "fill", "marks_hide_selection": True, "drops_last": drops_last}
    played = Simulated(visible=0, grows=False, counter=COUNTER, guesses=guesses, **traits).play()
    assert (played.won, sorted(played.texts("taken"))) == (True, sorted(ANIMALS))


def test_a_hidden_word_is_not_taken_for_its_likelier_longer_form():
    game = Simulated(visible=0, grows=False, counter=COUNTER, guesses=("CAMELV", *ANIMALS), gesture="tap-each")
    played = game.play()
    assert (played.won, sorted(played.texts("taken"))) == (True, sorted(ANIMALS))


@pytest.mark.parametrize("listing", ["strike", "still"])
def test_a_closing_dialog_is_no_win_while_the_last_word_shows_untaken_behind_it(listing):
    class TimesOut(Simulated):
        def _hand_in(self, cells):
            if len(self.found) == len(ANIMALS) - 1 and self._counts(cells):
                return self.set(trail=[], cover="backdrop")
            return super()._hand_in(cells)

    played = TimesOut(listing=listing).play()
    assert (played.won, played.texts("not-taken")) == (False, ["OTTER"])


def test_a_game_that_calls_itself_complete_overrules_text_that_we_took_for_a_missing_word():
    game = Simulated(words=(*ANIMALS, "LYNX"), after={7: lambda game: game.set(notice="Puzzle complete")})
    played = game.play()
    assert (played.won, played.evidence, played.texts("missing")) == (True, "message", ["LYNX"])


def test_praise_for_the_last_word_is_no_win_while_another_is_missing():
    game = Simulated(words=(*ANIMALS, "LYNX"), after={7: lambda game: game.set(notice="Congratulations")})
    assert not game.play().won


@pytest.mark.parametrize(("options", "third"), [({"limit": 3}, "ZEBRA"), ({"time": 1, "delay": 0.07}, "MOOSE")])
def test_a_limit_ends_a_word_search_unwon(options, third):
    game = Simulated()
    played = game.play(**options)
    assert (played.won, played.stopped, played.texts("taken")) == (False, None, ["TIGER", "WOLF", third])
    assert (sorted(game.found), "limit" in played.reason) == (sorted(["TIGER", "WOLF", third]), True)


def test_limits_that_are_not_reached_change_nothing():
    assert Simulated().play(limit=7, time=60).won


def test_the_words_so_far_outlive_the_screen():
    game = Simulated(after={3: lambda game: game.set(dies_after=game.time + 0.02)})
    played = game.play()
    assert (played.outcome, played.texts("taken"), played.texts("not-played")) == (
        "stopped",
        ["MOOSE"],
        ["ZEBRA", "BEAR", "CAMEL", "OTTER"],
    )
    assert played.to_json()["error"] == {"code": "unavailable", "message": "The screen can't be captured."}


class BareNumber(Simulated):
    """A board whose only caption is `number()`: its text and its left edge."""

    def captions(self):
        text, left = self.number()
        return [(text, (left, 240))]


@pytest.mark.parametrize("period", [1, 2])
def test_a_bare_number_that_ticks_on_is_no_score(period):
    game = BareNumber(BOARD, BOARD_WORDS, "path", refuses=BOARD_WORDS)
    game.number = lambda: (str(20 + int(game.time / period)), 120)
    played = game.play()
    assert (played.won, played.texts("taken")) == (False, [])


def test_a_score_is_followed_when_the_text_before_it_pushes_it_along():
    game = BareNumber(BOARD, BOARD_WORDS, "path")
    game.number = lambda: (str(len(game.shown_found) + 2), 120 + 16 * (len(game.shown_found) > 3))
    assert sorted(game.play().texts("taken")) == sorted(game.found)


def test_a_list_of_one_word_is_too_short_to_prove_a_win():
    played = Simulated(words=("WOLF",)).play()
    assert (played.outcome, played.texts("taken")) == ("unconfirmed", ["WOLF"])
