import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.desktop import Area, Frame
from bot.player.numbers import find_readouts, parse_numbers
from bot.player.page_text import Text, find_submit_buttons, read_text


@pytest.mark.parametrize(
    ("phrase", "numbers"),
    [
        ("3 of 8", [("found", 3, 8)]),
        ("Words Found: 0/9", [("found", 0, 9)]),
        ("12 / 29 mots trouves", [("found", 12, 29)]),
        ("3 de 10 palabras", [("found", 3, 10)]),
        ("5 words left", [("remaining", 5, None)]),
        ("SCORE: 1,250", [("score", 1250, None)]),
        ("4 point(s)", [("score", 4, None)]),
        ("Score 12 Time 0:45", [("score", 12, None), ("clock", 45, None)]),
        ("3 of 8 found, 2 bonus", [("found", 3, 8), ("found", 2, None)]),
        ("Puzzle: 4 min", [("other", 4, None)]),
        ("Tempo: 29s", [("clock", 29, None)]),
        ("Lives: 3", [("lives", 3, None)]),
        ("Lives ••", [("lives", 2, None)]),
        ("Mistakes remaining: 4", [("lives", 4, None)]),
        ("Errors 1/3", [("mistakes", 1, 3)]),
        ("Moves: 7", [("other", 7, None)]),
        ("Level 2 of 10", [("other", 2, 10)]),
        ("9/25/2020", [("other", 0, None)]),
        ("17", [("unknown", 17, None)]),
    ],
)
def test_a_number_means_what_the_words_beside_it_say(phrase, numbers):
    assert [number[:3] for number in parse_numbers(phrase)] == numbers


@pytest.mark.parametrize(("label", "meanings"), [("Score", ["score"]), ("Lives", ["lives"]), ("Level", [])])
def test_a_bare_number_takes_the_label_above_it(label, meanings):
    texts = [Text(label, Area(100, 100, 60, 12)), Text("40", Area(115, 122, 30, 20))]
    assert [number.meaning for readout in find_readouts(texts) for number in readout.numbers] == meanings


@pytest.mark.parametrize(
    ("label", "is_pressed"),
    [
        *((label, True) for label in ("Submit", "ENTER", "Check word", "Enviar", "Verifier", "Prufen", "VaIider")),
        *((label, False) for label in ("New game", "Hint", "Solve", "Reset", "Submit score", "Check answers")),
        ("Enter word", False),
    ],
)
def test_which_buttons_hand_a_word_in(label, is_pressed):
    assert bool(list(find_submit_buttons([Text(label, Area(0, 0, 60, 12))]))) == is_pressed


def test_a_key_that_a_sentence_names_is_no_button():
    texts = [Text("To finish a word press", Area(0, 0, 150, 12)), Text("Enter", Area(160, 0, 40, 12))]
    assert not list(find_submit_buttons(texts))


def test_a_button_in_a_long_row_of_buttons_is_found():
    texts = [Text(label, Area(80 * n, 0, 70, 12)) for n, label in enumerate(["New game", "Submit", "Give up"])]
    assert [button.text for button in find_submit_buttons(texts)] == ["Submit"]


@pytest.mark.parametrize(
    ("fills", "outline", "paper", "ink", "size"),
    [(("#345", "#0a4"), None, "#112", "white", 16), (("#eee", "#eee"), "#777", "white", "black", 13)],
    ids=["two colours", "close frames"],
)
def test_the_labels_of_two_buttons_are_read_apart(fills, outline, paper, ink, size):
    image = Image.new("RGB", (340, 84), paper)
    draw, left = ImageDraw.Draw(image), 30
    for label, fill in zip(("Clear", "Submit"), fills, strict=True):
        right = left + draw.textlength(label, font_size=size) + 1.2 * size
        draw.rectangle((left, 42 - 0.8 * size, right, 42 + 0.8 * size), fill, outline)
        draw.text(((left + right) / 2, 42), label, ink, anchor="mm", font_size=size)
        left = right + 5
    frame = Frame(np.asarray(image), Area(0, 0, *image.size))
    assert sorted(text for text, _ in read_text(frame, frame.area) if text.isalpha()) == ["Clear", "Submit"]
