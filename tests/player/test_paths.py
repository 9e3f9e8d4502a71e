from dataclasses import replace

import pytest

from bot.player.scrolling.survey import whole_at
from bot.puzzle.grid import Grid
from bot.vision.notices import grid_cut_off
from tests.player.simulated import BOARD, BOARD_WORDS, Simulated, board

REFUSED = ("STAR", "RAIN", "HELP")
GAMES = {
    "drag": {"dwell": 0.035},
    "unfocused": {"swallows": 1},
    "the last tile again": {"gesture": "tap-last", "refusal": "stay"},
    "Enter": {"gesture": "tap-enter", "refusal": "stay"},
    "with a clock and notices": {"gesture": "tap-last", "refusal": "notice", "ticking": True},
    "refused words flash": {"refusal": "flash", "hover": "cell"},
    "deaf after a word": {"lag": 0.4, "deaf": 0.4},
    "a win screen after the last word": {"after": {10: lambda game: game.set(cover="whole")}},
    "a Submit button": {"gesture": "tap-each", "buttons": ("Submit", "Reset"), "counter": "{found} words"},
    "scrolls": {"after": {4: lambda game: game.set(offset=(0, 57))}},
}


@pytest.mark.parametrize("traits", GAMES.values(), ids=GAMES)
def test_plays_every_word_though_some_are_refused(traits):
    game = board(refuses=REFUSED, **traits)
    played = game.play()
    assert set(game.found) == set(BOARD_WORDS) - set(REFUSED)
    assert played.won
    assert sorted(played.texts("taken")) == sorted(game.found)


def test_refusals_change_neither_pace_nor_gesture():
    taking, refusing = board(), board(refuses=BOARD_WORDS[1:])
    taking.play(), refusing.play()
    assert refusing.presses == taking.presses == len(BOARD_WORDS)
    assert refusing.time < taking.time + 1
    assert not refusing.enters


@pytest.mark.parametrize(
    "traits",
    [{"gesture": "none", "ticking": True}, {"refuses": BOARD_WORDS, "refusal": "notice", "hover": "cell"}],
    ids=["frozen, with a clock", "refuses all, with a notice"],
)
def test_a_board_that_takes_nothing_is_given_up(traits):
    game = board(**traits)
    played = game.play()
    assert (played.won, played.texts("taken")) == (False, [])
    assert played.seconds < 12


def test_three_letter_words_are_played_on_a_board_that_takes_no_longer_one():
    short = ("TEN", "NIL", "DEN", "PIN")
    game = board(guesses=short, refuses=BOARD_WORDS)
    game.words = (*BOARD_WORDS, *short)
    played = game.play()
    assert (played.won, played.texts("taken"), game.found) == (True, list(short), list(short))


@pytest.mark.parametrize(("taken", "tried"), [(("TEN", "NIL", "DEN", "PIN"), 4), ((), 3)], ids=["taken", "refused"])
def test_a_few_three_letter_words_are_tried_when_the_longer_ones_run_out(taken, tried):
    game = board(guesses=("TEN", "NIL", "DEN", "PIN"))
    game.words = (*BOARD_WORDS, *taken)
    game.play()
    assert (game.found, len(game.handed_in)) == ([*BOARD_WORDS, *taken], len(BOARD_WORDS) + tried)


def test_a_score_below_the_fold_is_looked_at_to_learn_whether_three_letter_words_count():
    short = ("TEN", "NIL", "DEN", "PIN", "TAR")
    game = board(guesses=short, page_height=1100, counter_y=760, counter="Score: {found}")
    game.words = (*BOARD_WORDS, *short)
    game.play()
    assert sorted(game.found) == sorted(game.words)


def test_a_board_is_not_cut_off_towards_an_end_of_its_page():
    game = board()
    puzzle = game.read(game.grab(*game.monitors()))
    cut = replace(puzzle.seen, notices=(grid_cut_off("top"), grid_cut_off("bottom")))
    assert whole_at(cut, {"above"}).cut_sides == ["bottom"]


def test_a_board_that_goes_deaf_is_given_up():
    game = board(after={2: lambda game: game.set(gesture="none")})
    played = game.play(delay=0.4)
    assert (played.texts("taken"), len(played.texts("not-played")) > 0) == (list(BOARD_WORDS[:2]), True)


def test_the_time_left_is_told_within_a_quarter():
    game, told = board(refuses=REFUSED[1:]), []
    game.play(lambda progress: told.append((game.time, progress.seconds_left)))
    estimates = [(told[-1][0] - at, left) for at, left in told if left][:4]
    assert len(estimates) == 4
    assert all(left == pytest.approx(real, rel=0.25) for real, left in estimates)


@pytest.mark.parametrize("cover", ["whole", "backdrop"])
def test_a_dialog_stops_play_and_gets_no_enter(cover):
    seen = []
    game = board(gesture="tap-enter", after={3: lambda game: (game.set(cover=cover), seen.append(game.enters))})
    assert game.play(submit="enter").stopped
    assert [game.enters] == seen


@pytest.mark.parametrize(("lives", "left"), [(3, 2), (1, 1)])
def test_guessing_stops_at_the_first_lost_life_and_before_the_last(lives, left):
    game = board(refuses=BOARD_WORDS[2:], lives=lives)
    played = game.play()
    assert (game.lives, "stopped guessing" in played.reason) == (left, True)


@pytest.mark.parametrize(("says", "outcome"), [("You lost", "lost"), ("Time is up", "won"), ("Subscribe", "stopped")])
def test_what_a_covered_board_says_decides_its_outcome(says, outcome):
    assert board(after={3: lambda game: game.set(cover="whole", notice=says)}).play().outcome == outcome


def test_a_score_below_the_fold_is_scrolled_to():
    game = board(page_height=1000, counter_y=800, counter="Score {found}")
    played = game.play()
    assert (played.won, played.evidence, sorted(game.found)) == (True, "counter", sorted(BOARD_WORDS))


def test_limit_and_order():
    game = board()
    game.words = (*BOARD_WORDS, "STAIR", "STAINED")
    game.play(order="long", limit=3)
    assert sorted(game.found) == ["STAINED", "STAIR", "STAR"]


def test_time_runs_out_as_a_normal_end():
    game = board()
    assert game.play(time=1.5).won
    assert 1 < len(game.found) < len(BOARD_WORDS)


@pytest.mark.parametrize("label", ["Words", "Score"])
def test_words_are_credited_once_a_number_that_was_illegible_can_be_read_again(label):
    game = board()
    game.captions = lambda: [(f"{label} {'x' * (n - 3) if 3 < (n := len(game.shown_found)) < 7 else n}", (120, 240))]
    assert game.play().texts("taken") == list(BOARD_WORDS)


def test_a_board_whose_tiles_are_replaced_is_played_on_with_its_new_words():
    refilled = Grid.of(["FOLD", "ENIL", "DOPE", "MUCH"])
    game = Simulated(BOARD, ("STAR", "NODE", "TAIL", "FOLD", "MUCH"), "path")
    game.solve = lambda texts: [word for word in Simulated.solve(game, texts) if word.cells]
    game.after = {1: lambda game: game.set(grid=refilled)}
    played = game.play()
    assert (played.won, sorted(game.found)) == (True, ["FOLD", "MUCH", "NODE", "STAR"])


def test_a_board_that_keeps_the_press_of_a_failed_drag_gets_a_word_from_that_tile():
    game = Simulated(BOARD, ("STAR", "MUCH", "SEND", "HELP", "SENT"), "path", "tap-each", buttons=("Submit",))
    game.set(is_strict=True, shows_selection=False)
    game.play()
    assert game.handed_in[0] in ("SEND", "SENT")


def test_a_button_that_the_echo_of_a_word_pushes_out_of_the_window_is_scrolled_to():
    class Anchored(Simulated):
        """A selection adds a line above the grid, and the browser scrolls so that the grid keeps its place."""

        def button_places(self):
            return [("Submit", (150, 20))]

        def press(self):
            had_selection = bool(self.trail)
            super().press()
            push = 24 * (bool(self.trail) - had_selection)
            self.offset, self.scrolled = (0, self.offset[1] + push), max(self.scrolled + push, 0)

    game = Anchored(BOARD, BOARD_WORDS[:3], "path", gesture="tap-each", buttons=("Submit",), page_height=900)
    game.play(submit="button")
    assert sorted(game.found) == sorted(BOARD_WORDS[:3])
