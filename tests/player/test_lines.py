"""Whole word searches against the simulated game. `play` itself checks that no press strays and the button ends up."""

from dataclasses import replace

import pytest

from bot.desktop import Point
from bot.player.games.hidden_list import MAX_REFUSALS_IN_A_ROW
from bot.player.options import PlayOptions
from bot.player.patience import Patience
from bot.player.player import Player
from bot.player.scrolling.survey import survey
from bot.puzzle.grid import Grid
from tests.player.simulated import ANIMALS, OTHER, SEARCH, Simulated, play_on


def happens(**change):
    return lambda game: game.set(**change)


def passes(seconds, **change):
    def start(game):
        before = {name: getattr(game, name) for name in change}
        game.later(seconds, lambda: game.set(**before))
        game.set(**change)

    return start


def scrolls_smoothly(game):
    for step in range(1, 11):
        game.later(step * 0.02, lambda step=step: game.set(offset=(0, 6 * step)))
    game.set(offset=(0, 3))


GAMES = {
    "plain": {},
    "every cell must be visited": {"dwell": 0.035},
    "selects the cells between": {"draws_lines": True},
    "slowly": {"dwell": 0.09},
    "tap the ends": {"gesture": "tap"},
    "tap each": {"gesture": "tap-each"},
    "tap, with a selection left over": {"gesture": "tap", "trail": [(3, 6)]},
    "tap, unfocused": {"gesture": "tap", "swallows": 1},
    "tap each, unfocused": {"gesture": "tap-each", "swallows": 1},
    "no tap undoes a selection": {"gesture": "tap-each", "is_strict": True, "swallows": 2},
    "a tap toggles a tile": {"gesture": "toggle"},
    "a tap toggles a tile, and leaves a focus ring": {"gesture": "toggle", "focus_ring": True},
    "a tap on a found word unmarks its tile": {"gesture": "mark", "mark": "none"},
    "a tap marks a tile, and only the end is announced": {
        "gesture": "mark",
        "mark": "none",
        "listing": "still",
        "after": {7: happens(notice="You win")},
    },
    "a selection spreads the rows and columns": {"gesture": "tap", "spreads": 1},
    "lag": {"lag": 0.4, "deaf": 0.4},
    "long lag": {"lag": 1.2, "deaf": 1.2},
    "long lag, tap": {"lag": 1.2, "deaf": 1.2, "gesture": "tap"},
    "deaf while it celebrates": {"deaf": 0.7},
    "hover": {"hover": "cell", "gesture": "tap"},
    "hover on row and column": {"hover": "cross", "gesture": "tap-each", "listing": "still"},
    "hover enlarges": {"hover": "enlarge", "gesture": "tap"},
    **{f"marks by {m}": {"mark": m, "listing": "still"} for m in ("fill", "invert", "enlarge", "ink")},
    "colourful tiles": {"colourful": True, "listing": "still"},
    "marks by a thick line": {"mark": "scribble"},
    "marks only the list": {"mark": "none"},
    "drops words from the list": {"listing": "drop"},
    "only drops words from the list": {"mark": "none", "listing": "drop"},
    "a refused word flashes": {"dwell": 0.035, "refusal": "flash", "listing": "still"},
    "a refused word stays selected": {"dwell": 0.035, "refusal": "stay"},
    "the list grows": {"visible": 3},
    "scrolls": {"after": {2: happens(offset=(0, 57))}},
    "scrolls by one row": {"after": {2: happens(offset=(0, 32))}},
    "scrolls smoothly": {"after": {2: scrolls_smoothly}},
    "shifts a little": {"after": {2: happens(offset=(2, 0)), 4: happens(offset=(10, 0))}, "listing": "still"},
    "scrolls after the last word": {"after": {7: happens(offset=(40, 20))}},
    "is zoomed": {"after": {3: happens(zoom=1.25)}},
    "judges two seconds late": {"judges_after": 2},
    "wants Submit after the taps": {"gesture": "tap-each", "buttons": ("Submit", "Hint")},
    "pushes its buttons aside": {"gesture": "tap-each", "buttons": ("Hint", "Submit", "Reset"), "pushes_buttons": 12},
    "wants Submit after the drag": {"buttons": ("Reset", "Submit")},
    "wants Submit, and no tap clears its selection": {"buttons": ("Submit",), "selection_grows": True, "dwell": 0.001},
    "has one life": {"lives": 1, "guesses": ("TIGERQ", "SVKJYZ")},
    "has one life, and ignores input after a word": {"lives": 1, "deaf": 0.6},
    "counts below the fold": {
        "page_height": 900,
        "counter_y": 700,
        "counter": "{found} of {total}",
        "listing": "still",
    },
    "shows a long toast": {"after": {2: passes(5, cover="small")}},
    "shows a toast": {"after": {2: passes(1.5, cover="small")}},
    "shows a win screen": {"after": {7: happens(cover="whole")}},
    "dims for a win screen": {"after": {7: happens(cover="backdrop")}},
    "deals a new grid": {"after": {7: happens(grid=OTHER, marked=[])}},
    "its tiles change colour": {"after": {2: happens(paper=(190, 180, 215))}, "listing": "still"},
    "only counts": {"mark": "none", "listing": "still", "counter": "Found: {found}/{total}"},
    "counts late": {"counter": "{found} of {total}", "lag": 0.3},
    "counts, and closes over its counter": {"counter": "{found} of {total}", "after": {7: happens(cover="whole")}},
    **{
        f"dims at scale 1.25, {x} points along": {"scale": 1.25, "origin": (x, x), "after": {7: happens(cover="faint")}}
        for x in (0, 1)
    },
    "Retina, left of the main monitor": {
        "scale": 2,
        "origin": Point(-640, -100),
        "after": {2: happens(offset=(9, 41))},
    },
}


@pytest.mark.parametrize("traits", GAMES.values(), ids=GAMES)
def test_wins(traits):
    game = Simulated(**traits)
    played = game.play()
    assert sorted(game.found) == sorted(ANIMALS)
    assert (played.won, played.outcome) == (True, "won"), played.reason
    assert set(game.pressed_buttons) <= {"Submit"}
    assert sorted(played.texts("taken") + played.texts("already-done")) == sorted(ANIMALS)


def test_a_quick_game_gets_one_press_a_word_and_is_read_once():
    game = Simulated(listing="still")
    assert (game.play().gesture, game.presses, game.readings) == ("drag", len(ANIMALS), 1)


def test_a_game_that_selects_the_cells_between_is_dragged_from_end_to_end():
    jumping, tracing = Simulated(draws_lines=True), Simulated()
    jumping.play(), tracing.play()
    assert sorted(jumping.handed_in) == sorted(ANIMALS)
    assert jumping.moves <= tracing.moves - sum(len(word) - 2 for word in ANIMALS[1:]) + 1  # The first word steps back.


def test_a_game_that_keeps_each_cell_that_the_pointer_meets_gets_no_spoilt_word():
    game = Simulated(dwell=0.001)
    game.play()
    assert sorted(game.handed_in) == sorted(ANIMALS)


def test_a_win_that_is_announced_with_words_unplayed_is_not_believed():
    played = Simulated(gesture="tap", after={4: happens(notice="You win", cover="small")}).play()
    assert (played.outcome, len(played.texts("taken"))) == ("unconfirmed", 4)
    assert played.reason.startswith('The screen says "You win", though wordbot has not played ')


def test_no_jump_is_tried_where_a_spoilt_word_would_cost_a_life():
    game = Simulated(dwell=0.001, lives=3)
    assert (game.play().won, game.lives) == (True, 3)


def unsurveyed(game):
    """Play as the command does, which puts off turning the wheel over a puzzle that looks whole."""
    view = survey(game, game.read, game.read(game.grab(*game.monitors())), Patience(game, game.user_took_over))
    assert not game.wheels
    return Player(game, game.read, view, PlayOptions(), game).play(id)


def test_the_wheel_is_turned_only_if_the_game_has_not_ended_with_its_list():
    ending = Simulated(after={7: happens(notice="You win")})
    silent = Simulated()
    assert (unsurveyed(ending).won, ending.wheels) == (True, 0)
    assert (unsurveyed(silent).won, silent.wheels > 0) == (True, True)


def test_a_page_that_pushes_its_grid_below_the_fold_is_scrolled():
    game = Simulated(page_height=900, after={2: happens(offset=(0, 190))})
    assert (unsurveyed(game).won, sorted(game.found), game.strays) == (True, sorted(ANIMALS), 0)


def test_results_after_the_list_has_marked_every_word_are_no_loss():
    assert Simulated(after={7: happens(notice="Game over")}).play().won


def test_results_that_hide_the_verdict_on_the_last_word_are_no_loss_and_no_win():
    played = Simulated(
        mark="none", after={7: happens(notice="Game over", cover="whole", visible=0, grows=False)}
    ).play()
    assert (played.outcome, len(played.texts("taken"))) == ("unconfirmed", 6)


@pytest.mark.parametrize(("total", "outcome"), [(9, "lost"), (300, "won")])
def test_a_counter_that_wants_more_words_than_the_grid_can_hold_spans_several_puzzles(total, outcome):
    assert Simulated(counter=f"Found {{found}} of {total}").play().outcome == outcome


def test_a_score_out_of_as_many_as_are_listed_counts_the_words():
    played = Simulated(mark="none", listing="still", counter="Score: {found}/{total}").play()
    assert (played.reason, len(played.texts("taken"))) == ("The game's counter shows 7 of 7.", 7)


def test_an_entry_that_changed_between_reading_and_play_is_no_evidence():
    game = Simulated(refuses=("MOOSE",))
    puzzle = game.read(game.grab(*game.monitors()))
    game.shown_found.append("MOOSE")
    assert play_on(game, puzzle, game.read).texts("not-taken") == ["MOOSE"]


def test_a_grid_that_loses_its_taken_word_is_the_same_game_though_most_letters_change():
    rows = [*("".join(row) for row in SEARCH.rows[:7]), "QXZJVKWY"]
    fallen = Grid.of([rows[-1], *rows[:-1]])
    game = Simulated(words=("OTTER", "TIGER", "CAMEL"), mark="none", after={1: happens(grid=fallen)})
    game.play()
    assert sorted(game.found) == ["CAMEL", "OTTER", "TIGER"]


@pytest.mark.parametrize(("misread", "outcome"), [("", "won"), ("CAMEL", "unconfirmed")])
def test_known_words_are_found_among_fallen_tiles_though_the_list_is_then_misread(misread, outcome):
    class Misreading(Simulated):
        def read(self, frame, _seen=None):
            puzzle = super().read(frame)
            if not self.found:
                return puzzle
            words = tuple(replace(w, status="struck") if w.text == misread else w for w in puzzle.solution.words)
            return replace(puzzle, solution=replace(puzzle.solution, words=words), list_gap="unread")

    rows = [*SEARCH.rows[:5], SEARCH.rows[6], "QXZJVKWY", "YWKVJZXQ"]
    game = Misreading(words=("OTTER", "TIGER", "CAMEL"), mark="none", after={1: happens(grid=Grid.of(rows))})
    assert (game.play().outcome, sorted(game.found)) == (outcome, ["CAMEL", "OTTER", "TIGER"])


def test_tiles_that_fall_by_a_row_are_not_taken_for_a_scroll_and_the_highest_word_goes_first(caplog):
    caplog.set_level("INFO")
    rows = zip(["QXZJVKWY", *SEARCH.rows[:-1]], SEARCH.rows, strict=True)
    fallen = Grid.of([*new[:6], *old[6:]] for new, old in rows)
    game = Simulated(words=("OTTER", "CAMEL", "TIGER"), mark="none", after={1: happens(grid=fallen)})
    assert (game.play().won, game.found) == (True, ["OTTER", "TIGER", "CAMEL"])
    assert "has moved" not in caplog.text


def test_a_puzzle_that_has_changed_its_size_before_the_first_word_is_read_again():
    game = Simulated()
    puzzle = game.read(game.grab(*game.monitors()))
    game.zoom = 1.25
    assert (play_on(game, puzzle, game.read).won, game.strays) == (True, 0)


def test_a_hidden_list_keeps_no_direction_back_that_only_a_wrong_gesture_failed_in():
    runs = [SEARCH.spelt([(row, column + step) for step in range(3)]) for row in (4, 5) for column in range(6)]
    game = Simulated(words=ANIMALS[:5], visible=0, grows=False, gesture="tap", counter="Found {found} of {total}")
    game.guesses = ("WOLF", "MOOSE", "TIGER", "ZEBRA", "BEAR", *runs)
    assert game.play().won
    assert len(set(game.handed_in) & set(runs)) < len(runs) / 2


def test_a_hidden_list_with_no_counter_is_given_up_after_a_run_of_refusals():
    runs = [SEARCH.spelt([(row, column + step) for step in range(3)]) for row in range(1, 8) for column in range(6)]
    game = Simulated(visible=0, grows=False, guesses=("TIGER", *runs))
    played = game.play()
    assert (played.outcome, played.texts("taken")) == ("unconfirmed", ["TIGER"])
    assert len(game.handed_in) == 1 + MAX_REFUSALS_IN_A_ROW


def test_a_swallowed_press_costs_neither_the_gesture_nor_the_pace():
    game = Simulated(swallows=1)
    assert game.play().gesture == "drag"
    assert game.presses == len(ANIMALS) + 1
    assert game.time < Simulated().play().seconds + 2


def test_a_given_delay_is_kept():
    game = Simulated()
    assert game.play(delay=0.2).won
    assert game.time > 0.2 * sum(map(len, ANIMALS))


def test_a_given_gesture_is_the_only_one():
    played = Simulated(gesture="tap-each").play(gesture="tap")
    assert (played.won, played.texts("taken")) == (False, [])


@pytest.mark.parametrize(
    "traits",
    [
        {"gesture": "none"},
        {"gesture": "none", "colourful": True},
        {"gesture": "none", "hover": "cross"},
        {"refuses": ANIMALS, "refusal": "flash"},
        {"refuses": ANIMALS, "refusal": "stay"},
        {"refuses": ANIMALS, "refusal": "red"},
        {"refuses": ANIMALS, "refusal": "red", "listing": "still", "counter": "Moves: {tries}"},
        {"refuses": ANIMALS, "gesture": "tap-each"},
    ],
    ids=str,
)
def test_a_game_that_takes_nothing_is_not_won(traits):
    played = Simulated(**traits).play()
    assert (played.won, played.stopped, played.texts("taken")) == (False, None, [])
    assert played.seconds < 17


def test_a_dead_game_is_given_up_within_ten_seconds_and_the_cause_is_named():
    played = Simulated(gesture="none").play()
    assert (played.outcome, played.seconds < 10, "did not react" in played.reason) == ("lost", True, True)


def test_a_slow_machine_only_makes_play_slower():
    class Stalling(Simulated):
        """Every fifth capture takes over a second, and the game's own time stands still meanwhile."""

        captures = 0

        def now(self):
            return self.time + 1.2 * (self.captures // 5)

        def grab(self, area):
            self.captures += 1
            return super().grab(area)

    assert Stalling(gesture="tap", lag=0.2, deaf=0.2).play().won


@pytest.mark.parametrize("refusal", ["", "flash", "stay", "red"])
@pytest.mark.parametrize("word", ["TIGER", "BEAR", "OTTER"])
def test_a_refused_word_is_named_and_the_rest_are_played(word, refusal):
    game = Simulated(refuses=(word,), refusal=refusal)
    played = game.play()
    assert (played.won, played.texts("not-taken"), len(game.found)) == (False, [word], len(ANIMALS) - 1)


def test_a_refused_first_word_does_not_discredit_the_only_pace():
    game = Simulated(refuses=("TIGER",), refusal="flash", listing="still")
    assert game.play(delay=0.05).texts("not-taken") == ["TIGER"]
    assert len(game.found) == len(ANIMALS) - 1


@pytest.mark.parametrize("rows", [8, 7], ids=["no filler", "a row of filler"])
def test_wins_where_nearly_every_cell_is_in_a_word(rows):
    words = tuple("".join(row) for row in SEARCH.rows[:rows])
    game = Simulated(words=words, listing="still")
    assert (game.play().won, game.handed_in) == (True, list(words))


def test_gives_up_on_a_game_that_freezes():
    words = tuple("".join(row) for row in SEARCH.rows)
    played = Simulated(words=words, after={1: happens(gesture="none")}).play(gesture="drag")
    assert (played.outcome, played.reason, played.texts("taken")) == (
        "lost",
        "The game stopped taking words.",
        [words[0]],
    )
    assert played.seconds < 12


def test_a_word_that_is_not_in_the_grid_spoils_the_win():
    played = Simulated(words=(*ANIMALS, "LYNX")).play()
    assert (played.won, played.texts("missing"), len(played.texts("taken"))) == (False, ["LYNX"], len(ANIMALS))


def test_no_guess_is_played_along_a_listed_words_other_place():
    grid = Grid.of(["".join(row) for row in SEARCH.rows] + ["QXCAMELS"])
    game = Simulated(grid=grid, guesses=("CAMELS",))
    assert game.play().won
    assert max(map(len, game.handed_in)) == 5


def test_a_word_is_tried_at_its_other_places():
    grid = Grid.of([*SEARCH.rows[:5], "SVKWOLFX", *SEARCH.rows[6:]])
    for start in (1, 1), (5, 3):
        played = Simulated(grid, places={"WOLF": start}).play()
        assert played.won
        assert next(word.cells[0] for word in played.words if word.text == "WOLF") == start


@pytest.mark.parametrize("gesture", ["drag", "tap-each"])
def test_a_word_inside_another_goes_first(gesture):
    game = Simulated(words=(*ANIMALS, "CAME"), mark="fill", listing="still", gesture=gesture)
    assert game.play().texts("taken") == [*ANIMALS, "CAME"]
    assert game.found.index("CAME") < game.found.index("CAMEL")


@pytest.mark.parametrize("mark", ["capsule", "fill", "ink"])
@pytest.mark.parametrize("listing", ["strike", "still"])
def test_finishes_a_half_played_game(listing, mark):
    game = Simulated(found=["TIGER", "ZEBRA", "MOOSE"], listing=listing, mark=mark)
    played = game.play()
    assert (played.won, played.texts("already-done"), len(game.found)) == (True, ["TIGER", "ZEBRA", "MOOSE"], 7)


@pytest.mark.parametrize(
    "change",
    [*({"cover": c} for c in ("whole", "small", "backdrop", "faint")), {"grid": OTHER}, {"offset": (0, 400)}],
    ids=["dialog", "small popup", "backdrop", "12% black", "another grid", "scrolled away"],
)
@pytest.mark.parametrize("gesture", ["drag", "tap-each"])
def test_stops_without_another_press(gesture, change):
    presses = []
    game = Simulated(gesture=gesture, after={3: lambda game: (game.set(**change), presses.append(game.presses))})
    played = game.play()
    assert (played.won, [game.presses]) == (False, presses)
    assert "covered or gone" in played.stopped


def test_a_row_that_was_hovered_when_it_was_read_is_not_a_found_word():
    game = Simulated(gesture="none", hover="cross", words=("TIGER",), listing="still")
    game.at = Point(*game.centre((0, 6)))
    assert game.play().texts("not-taken") == ["TIGER"]


def test_a_dialog_between_two_taps_gets_no_press():
    game = Simulated(gesture="tap")
    game.later(0.08, lambda: game.set(cover="whole"))
    assert game.play(gesture="tap", delay=0.05).stopped
    assert game.presses <= 1


@pytest.mark.parametrize("moment", [0.02, 0.15, 0.4, 0.9])
def test_the_user_takes_the_mouse_at_once(moment):
    game = Simulated(takeover_after=moment)
    assert "mouse" in game.play(delay=0.1).stopped
    assert game.time < moment + 0.03
