import os
from unittest.mock import Mock

import numpy as np
import pytest

from bot.app.solve import Options, solve_picture
from bot.errors import BadInput, Unavailable
from bot.puzzle.grid import Grid
from bot.vision.wordlist.recognise import tesseract_program
from tests.app.solve.drawn import ANIMALS, BOARD, FIRST, PITCH, drawn

FIVE = ["BEARS", "OWLHT", "MOLEA", "KRNPG", "FROGS"]


def solved(image, **options):
    return solve_picture(np.asarray(image), Options.of(**options))


@pytest.fixture
def no_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)


@pytest.mark.parametrize(
    ("words", "rules"), [(["BEARS", "MOLE", "FROGS", "STAGS"], "line"), (["BOWL", "LEAP", "HEART", "MOLE"], "path")]
)
def test_beside_a_small_grid_only_straight_words_are_a_list(words, rules):
    result = solved(drawn(FIVE, words))
    assert (result.solution.rules, result.listed, result.solution.warnings) == (rules, rules == "line", ())


@pytest.mark.usefixtures("no_tesseract")
def test_tesseract_is_needed_only_where_it_is_asked_for_and_there_is_a_list():
    assert [word.text for word in solved(drawn()).solution.words] == list(ANIMALS.words)
    assert solved(drawn(BOARD, ()), reader="tesseract").solution.warnings == ()
    assert "Tesseract" in solved(drawn(FIVE, ["BEARS"]), reader="tesseract").solution.warnings[0]
    given = solved(drawn(), words=["otter", "camel"], reader="tesseract")
    assert [word.status for word in given.solution.words] == ["found", "missing"]
    with pytest.raises(Unavailable, match="--reader builtin"):
        solved(drawn(), reader="tesseract")


@pytest.mark.parametrize(("reader", "calls_tesseract"), [("auto", True), ("builtin", False), ("tesseract", True)])
def test_each_reader_reads_the_list(monkeypatch, reader, calls_tesseract):
    monkeypatch.setattr(tesseract_program, "read", spy := Mock(wraps=tesseract_program.read))
    assert [word.text for word in solved(drawn(), reader=reader).solution.words] == list(ANIMALS.words)
    assert spy.called == calls_tesseract


@pytest.mark.parametrize("wrap", [False, True])
def test_missing_words_in_a_grid_that_meets_the_edge_are_warned_of(wrap):
    picture = np.asarray(drawn())[FIRST + PITCH // 2 :]
    result = solved(picture, words=["".join(ANIMALS.grid.rows[0])], wrap=wrap)
    assert "cut off at its top" in " ".join(result.solution.warnings)


def test_a_region_chooses_the_puzzle_and_centres_stay_in_the_whole_picture():
    left, right = np.asarray(drawn(ANIMALS.grid.rows[::-1], ())), np.asarray(drawn())
    width = left.shape[1]
    result = solved(np.hstack([left, right]), region=(width, -20, 9999, 9999))
    assert result.solution.grid == ANIMALS.grid
    assert result.solution.centres[1][2] == pytest.approx((width + FIRST + 2 * PITCH, FIRST + PITCH), abs=4)
    assert [word.text for word in result.solution.words] == list(ANIMALS.words)
    assert min(box[:, 0].min() for box in result.seen_list.boxes) > width + FIRST + 8 * PITCH


def test_a_region_off_the_picture():
    with pytest.raises(BadInput, match="lies outside"):
        solved(drawn(), region="5000,0,10,10")


def test_typed_letters_take_the_places_that_are_seen():
    solution = solved(drawn(FIVE[:3], ()), grid="кошкаслоныдомик", rules="line", find="слон").solution
    assert solution.grid == Grid.of(["КОШКА", "СЛОНЫ", "ДОМИК"])
    assert solution.words[0].cells == ((1, 0), (1, 1), (1, 2), (1, 3))
    with pytest.raises(BadInput, match="9 tiles, but the grid in view is 4×4"):
        solved(drawn(BOARD, ()), grid="catdogemu")


def test_edges_join_in_a_picture_too():
    (word,) = solved(drawn(), wrap=True, find="BHBN").solution.words
    assert word.status == "missing"
    (word,) = solved(drawn(), wrap=True, find="ONBH").solution.words
    assert word.cells == ((1, 6), (1, 7), (1, 0), (1, 1))
