import unicodedata

import pytest

from bot.puzzle.language import LANGUAGES
from ocr_model.alphabet import ALPHABET, NOT_A_LETTER, label_of, outputs_for, script_of, shapes_of
from ocr_model.model import Model


@pytest.mark.parametrize(
    ("text", "label"),
    [("a", "A"), ("ñ", "Ñ"), ("n\u0303", "Ñ"), ("й", "Й"), ("ς", "Σ"), ("ß", "ß"), ("ẞ", "ß"), (NOT_A_LETTER,) * 2],
)
def test_labels_have_no_case(text, label):
    assert label_of(text) == label


@pytest.mark.parametrize("text", ["", "AB", "7", ".", "/", "..", "\0"])
def test_a_label_is_one_letter(text):
    with pytest.raises(ValueError, match="not one letter"):
        label_of(text)


def test_no_two_labels_are_one_folder_where_case_is_ignored():
    labels = {label_of(letter) for letter in map(chr, range(0x530)) if letter.isalpha() and letter != "\u0374"}
    assert len({unicodedata.normalize("NFD", label.lower()) for label in labels}) == len(labels)


def test_twins_are_of_different_scripts():
    shapes = [(script_of(letter), shape) for letter in ALPHABET for shape in shapes_of(letter)]
    assert len(set(shapes)) == len(shapes)


def test_the_shipped_model_has_every_languages_letters():
    assert {letter for language in LANGUAGES for letter in language.letters} == set(Model.load().alphabet)


def test_new_letters_add_outputs_at_the_end_and_twins_add_none():
    known = outputs_for("HN")
    assert outputs_for("НЖÑHN", known) == (*known, "Ж", "Ñ", "ñ")
