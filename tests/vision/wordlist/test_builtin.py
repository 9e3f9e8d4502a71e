import numpy as np
import pytest

from bot.vision.rect import Rect
from bot.vision.wordlist.foreground import extract_foreground
from bot.vision.wordlist.recognise import reading_of
from bot.vision.wordlist.recognise.builtin import recognise
from tests.vision.wordlist.scene import Scene


def line_of(text, **look):
    scene = Scene()
    left, top, right, bottom = scene.text((20, 20), text, **look)
    return extract_foreground(np.array(scene.image), Rect(left - 1, top - 1, right + 1, bottom + 1))


def text_of(prediction):
    return reading_of(prediction.characters).text


@pytest.mark.parametrize("text", ["QUARTZ", "Sea Hawk,", "25. kiwi", "TUG-OF-WAR"])
@pytest.mark.parametrize("name", ["DejaVu Sans", "Karla", "Vollkorn"])
def test_reads_an_entry(text, name):
    assert text_of(*recognise([line_of(text, size=22, name=name)])) == text


def test_reads_through_a_strike():
    assert text_of(*recognise([line_of("Marathon", size=22, struck=True)])) == "Marathon"


def test_a_part_of_a_line_has_only_its_own_letters():
    line = line_of("HOT   DOG", size=30)
    [prediction] = recognise([line])
    assert text_of(prediction.between(line.box.middle[0], line.box.right)) == "DOG"


def test_a_line_reads_the_same_whatever_is_read_with_it():
    lines = [line_of(text, size=22) for text in ("WALNUT", "a long line of words that goes on " * 2, "Fig")]
    for alone, together in zip((recognise([line])[0] for line in lines), recognise(lines), strict=True):
        np.testing.assert_allclose(alone.decoder.probs, together.decoder.probs, atol=1e-4)
