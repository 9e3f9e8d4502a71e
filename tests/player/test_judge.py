"""The judge and each kind of evidence, from tables. Nothing here has a screen or a clock."""

import pytest

from bot.desktop import Area
from bot.player.actions import InputMethod
from bot.player.judge import Move, Record, Snapshot, judge
from bot.player.judge.counter import scores, unchanged_counts, word_counts
from bot.player.judge.entries import list_entries
from bot.player.judge.found_list import found_list
from bot.player.judge.highlights import highlights
from bot.player.judge.message import closing_message, refusal
from bot.player.judge.record import Highlight, NumberId
from bot.player.judge.stakes import stakes
from bot.player.numbers import parse_numbers
from bot.player.page_text import Text

WORDS = ("CAT", "DOG", "EEL", "FOX")
ROWS = {word: tuple((row, column) for column in range(3)) for row, word in enumerate(WORDS)}
PAPER = (250, 250, 250)
GREEN, BLUE, RED, YELLOW = (
    Highlight(PAPER, colour) for colour in ((150, 230, 150), (140, 180, 250), (250, 140, 140), (250, 235, 130))
)


def record(played, *snapshots, selection=None):
    return Record([Move(word, ROWS[word], selection=selection) for word in played.split()], list(snapshots))


def shows(moves, phrase="", *, time=0.0, marked=None, **facts):
    """A snapshot after so many moves, with the numbers of a phrase and each marked word's highlight."""
    numbers = {NumberId(number.meaning, number.total): number for number in parse_numbers(phrase)}
    tiles = None if marked is None else {cell: look for word, look in marked.items() for cell in ROWS[word]}
    return Snapshot(moves=moves, time=time, numbers=numbers, highlights=tiles, **facts)


def says(testimony):
    return " ".join(sorted(testimony.accepted)), " ".join(sorted(testimony.rejected))


@pytest.mark.parametrize(
    ("played", "counts", "verdict"),
    [
        ("CAT DOG", {1: 1, 2: 1}, ("CAT", "DOG")),
        ("CAT DOG EEL", {1: 1, 3: 3}, ("CAT DOG EEL", "")),
        ("CAT DOG EEL", {1: 1, 3: 2}, ("CAT", "")),
        ("CAT DOG EEL EEL", {1: 1, 3: 2, 4: 3}, ("CAT DOG EEL", "")),
        ("CAT DOG", {1: 0, 2: 2}, ("CAT DOG", "")),
        ("CAT DOG", {1: 1, 2: 7}, ("CAT", "")),
        ("CAT DOG", {1: 1, 2: 0}, ("CAT", "")),
        ("CAT DOG", {1: 0, 2: 0}, ("", "")),
    ],
    ids=["one by one", "a whole batch", "part of a batch", "a replay", "late", "misread", "reset", "never moved"],
)
def test_a_count_of_words(played, counts, verdict):
    snapshots = [shows(moves, f"{count} of 8") for moves, count in ({0: 0} | counts).items()]
    assert says(word_counts(record(played, *snapshots))) == verdict


def test_a_rise_is_not_shared_with_the_words_of_an_input_method_that_the_tiles_ignored():
    ignored = [Move(word, ROWS[word], responded=False) for word in ("CAT", "DOG")]
    tapped = Move("EEL", ROWS["EEL"], InputMethod("tap-each"), responded=True)
    assert says(scores(Record([*ignored, tapped], [shows(0, "Score: 0"), shows(3, "Score: 5")]))) == ("EEL", "CAT DOG")


def test_a_count_from_before_the_games_answer_refuses_nothing_once_a_dialog_hides_the_counter():
    snapshots = [shows(0, "0 of 2"), shows(1, "1 of 2"), shows(2, "1 of 2", time=0.04), shows(2, time=1)]
    verdicts = judge(record("CAT DOG", *snapshots))
    assert (verdicts.rejected, verdicts.count_is_current) == (frozenset(), False)


@pytest.mark.parametrize(("count", "is_current"), [(2, False), (3, True)])
def test_a_count_that_came_into_view_just_after_the_last_word_is_current_only_if_it_has_every_word(count, is_current):
    snapshots = [shows(0, "0 of 4"), shows(3, f"{count} of 4", time=0.04), shows(3, time=1)]
    assert judge(record("CAT DOG EEL", *snapshots)).count_is_current == is_current


@pytest.mark.parametrize(("lag", "rejected"), [(0, {"DOG"}), (0.3, set())])
def test_a_slow_screen_has_longer_to_show_its_answer(lag, rejected):
    moves = [Move(word, ROWS[word], lag=lag) for word in ("CAT", "DOG")]
    snapshots = [shows(0, "0 of 2"), shows(1, "1 of 2"), shows(2, "1 of 2", time=0.9), shows(2, time=2)]
    assert judge(Record(moves, snapshots)).rejected == rejected


def test_a_count_of_the_words_left_falls():
    assert says(word_counts(record("CAT", shows(0, "4 words left"), shows(1, "3 words left")))) == ("CAT", "")


@pytest.mark.parametrize(
    ("phrase", "rejected"),
    [("0 of 4", "CAT"), ("Words found: 0", "CAT"), ("3/14", ""), ("Find 12 words", ""), ("Level 0 of 4", "")],
)
def test_only_a_plausible_count_speaks_by_staying_still(phrase, rejected):
    assert says(unchanged_counts(record("CAT", shows(0, phrase), shows(1, phrase)), 4)) == ("", rejected)


@pytest.mark.parametrize(
    ("readings", "verdict"),
    [
        ([(1, "Score 30", 1), (2, "Score 30", 2), (3, "Score 70", 3)], ("CAT EEL", "DOG")),
        ([(3, "Score 70", 3)], ("", "")),
        ([(1, "3", 0.3), (2, "7", 0.6), (3, "7", 3)], ("CAT DOG", "EEL")),
        ([(1, "1", 1), (2, "2", 2), (3, "3", 3), (3, "4", 4), (3, "5", 5)], ("", "")),
        ([(1, "1", 1.9), (2, "2", 2.1), (3, "2", 3.9)], ("", "")),
        ([(1, "5", 0.3), (2, "9", 0.6), (3, "5", 1), (3, "5", 2), (3, "9", 9)], ("", "")),
    ],
    ids=[
        "after each word",
        "only at the end",
        "a bare number that rests",
        "one that ticks on",
        "a tick seen late",
        "an advert",
    ],
)
def test_a_score(readings, verdict):
    first = shows(0, "Score 0" if "Score" in readings[0][1] else "0")
    snapshots = [shows(moves, phrase, time=time) for moves, phrase, time in readings]
    assert says(scores(record("CAT DOG EEL", first, *snapshots))) == verdict


@pytest.mark.parametrize(
    ("states", "verdict"),
    [
        ([(2, {"CAT": True, "DOG": False})], ("CAT", "DOG")),
        ([(2, {"CAT": False, "DOG": False})], ("", "")),
        ([(2, {"CAT": True})], ("CAT", "")),
        ([(0, {"CAT": True}), (2, {"CAT": True})], ("", "")),
        ([(1, {"CAT": True}), (2, {"CAT": False})], ("", "")),
    ],
    ids=["one of two", "a list that marks nothing", "out of view", "altered before play", "a flash"],
)
def test_the_lists_entries(states, verdict):
    assert says(list_entries(record("CAT DOG", *(shows(moves, entries=each) for moves, each in states)))) == verdict


@pytest.mark.parametrize(
    ("lines", "accepted"),
    [
        ([["cat"], ["cat"], ["cat", "eel"]], "CAT EEL"),
        ([["cat"], ["cat"], ["cat"]], "CAT"),
        ([["CAT"], ["DOG"], ["EEL"]], ""),
        ([["CAT is unknown"], ["CAT is unknown"], ["CAT is unknown"]], ""),
    ],
    ids=["a list", "the last word refused", "an echo", "a notice"],
)
def test_a_list_of_found_words(lines, accepted):
    texts = [tuple(Text(text, Area(0, 20 * row, 50, 12)) for row, text in enumerate(each)) for each in lines]
    snapshots = [shows(moves, texts=each) for moves, each in enumerate(texts, 1)]
    assert says(found_list(record("CAT DOG EEL", *snapshots))) == (accepted, "")


def test_an_echo_that_spells_an_earlier_word_again_is_no_list():
    snapshots = [shows(moves, texts=(Text("CAT", Area(0, 0, 50, 12)),)) for moves in (0, 2)]
    assert says(found_list(record("CAT DOG EEL", *snapshots))) == ("", "")


def test_a_word_on_the_tiles_of_a_refused_word_gets_the_highlight_that_came_with_it():
    moves = [Move("TAC", ROWS["CAT"][::-1]), Move("CAT", ROWS["CAT"]), Move("DOG", ROWS["DOG"])]
    snapshots = [shows(1, marked={}), shows(2, marked={"CAT": GREEN}), shows(3, marked={"CAT": GREEN})]
    assert says(highlights(Record(moves, snapshots))) == ("CAT", "")


@pytest.mark.parametrize(
    ("marks", "accepted"),
    [
        ([{"CAT": GREEN, "DOG": GREEN}], "CAT DOG"),
        ([{"CAT": GREEN, "DOG": RED}], "CAT"),
        ([{"CAT": GREEN, "DOG": RED, "EEL": BLUE}], "CAT DOG EEL"),
        ([{"CAT": YELLOW, "DOG": YELLOW}], ""),
        ([{"CAT": GREEN}, {}], ""),
        ([{"CAT": GREEN}, None], "CAT"),
    ],
    ids=["green", "red", "red in a palette", "like the selection", "faded", "covered since"],
)
def test_highlights(marks, accepted):
    snapshots = [shows(3, marked=each) for each in marks]
    assert says(highlights(record("CAT DOG EEL", *snapshots, selection=YELLOW))) == (accepted, "")


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        (["Puzzle complete!"], "won"),
        (["¡Excelente! Has completado el ejercicio."], "won"),
        (["Поздравляем! Вы нашли все слова"], "won"),
        (["Words found: 10/10"], "won"),
        (["Game over", "You won"], "won"),
        (["Game over", "You lost"], "lost"),
        (["Better luck next time!"], "lost"),
        (["Time's up!"], "over"),
        (["Congratulations!"], "praise"),
        (["Congratulations, you found CAT"], None),
        (["You have won a phone"], None),
        (["Advertisement", "You win!"], None),
        (["You win when every word is found"], None),
        (["All the words have been found!"], "won"),
        (["Tous les mots ont été trouvés"], "won"),
        (["All done: you found 5 of 8 words"], None),
        (["You haven't found all the words"], None),
        (["Find all the words. Found: 3"], None),
    ],
)
def test_a_closing_message(lines, ending):
    message = closing_message(record("CAT", shows(1, messages=tuple(lines))))
    assert (message and message.ending) == ending


@pytest.mark.parametrize(
    ("line", "refuses"), [("Invalid word", True), ("Not in word list", True), ("Word list", False)]
)
def test_a_refusal(line, refuses):
    assert refusal(record("CAT", shows(1, messages=("OK", line)))) == (line if refuses else None)


def test_a_message_from_before_the_last_move_is_not_the_closing_one():
    assert closing_message(record("CAT DOG", shows(1, messages=("You win",)))) is None


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        ("Lives: 3", "Lives: 3", None),
        ("Lives: 3", "Lives: 2", "cost a life"),
        ("Lives: 1", "Lives: 1", "would lose"),
        ("Mistakes 2/3", "Mistakes 2/3", "would lose"),
        ("Errors: 0", "Errors: 1", "as mistakes"),
        ("Score 50", "Score 40", "cost points"),
        ("Time 0:59", "Time 0:58", None),
        ("Time 0:59", "Time 0:38", "cost time"),
    ],
)
def test_when_guessing_must_stop(before, after, reason):
    found = stakes(record("CAT", shows(0, before), shows(1, after, time=1))).reason_not_to_guess
    assert (reason in found) if reason else found is None


@pytest.mark.parametrize(
    ("last", "accepted"),
    [
        (shows(2, marked={"CAT": GREEN, "DOG": GREEN}), {"CAT": "marks", "DOG": "marks"}),
        (shows(2, "0 of 4", marked={"CAT": GREEN, "DOG": GREEN}), {}),
        (shows(2, "1 of 4", marked={"CAT": GREEN, "DOG": GREEN}), {}),
        (shows(2, "1 of 4", entries={"CAT": True, "DOG": False}), {"CAT": "list"}),
        (shows(2, "2 of 4", entries={"CAT": True, "DOG": False}), {"CAT": "counter", "DOG": "counter"}),
        (shows(2, marked={"CAT": GREEN, "DOG": GREEN}, entries={"CAT": True, "DOG": False}), {"CAT": "list"}),
    ],
    ids=["marks", "a still counter", "more marks than counted", "the list tells which", "the counter", "the list"],
)
def test_stronger_evidence_overrules_weaker(last, accepted):
    assert judge(record("CAT DOG", shows(0, "0 of 4"), last), 4).accepted == accepted


def test_highlights_that_spread_over_unplayed_words_are_no_evidence():
    assert says(highlights(record("CAT", shows(1, marked=dict.fromkeys(WORDS, BLUE))))) == ("", "")


@pytest.mark.parametrize(("text", "is_penalty"), [("dog", False), ("Dog is no word", True)])
def test_a_score_that_falls_is_no_penalty_where_a_table_has_listed_the_word(text, is_penalty):
    fallen = shows(2, "Score 1", texts=(Text(text, Area(0, 0, 40, 12)),))
    played = record("CAT DOG", shows(0, "Score 0"), shows(1, "Score 2"), fallen)
    assert bool(stakes(played).penalty) == is_penalty
