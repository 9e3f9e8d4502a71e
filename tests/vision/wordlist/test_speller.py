from dataclasses import replace

import numpy as np
import pytest
from bot.vision.wordlist.ink import lift
from bot.vision.wordlist.page import Rect
from bot.vision.wordlist.speller import spell

from tests.vision.wordlist.scene import Scene


def run_of(text, **look):
    scene = Scene()
    left, top, right, bottom = scene.text((20, 20), text, **look)
    return lift(np.array(scene.image), Rect(left - 1, top - 1, right + 1, bottom + 1))


def texts(tokens):
    return [token.reading.text for token in tokens]


@pytest.mark.parametrize("text", ["QUARTZ", "Sea Hawk,", "25. kiwi", "TUG-OF-WAR"])
@pytest.mark.parametrize("name", ["DejaVu Sans", "Karla", "Vollkorn"])
def test_spells_an_entry(text, name):
    [spelt] = spell([run_of(text, size=22, name=name)])
    assert texts(spelt.tokens()) == text.split()


def test_reads_through_a_line():
    [spelt] = spell([run_of("Marathon", size=22, struck=True)])
    assert texts(spelt.tokens()) == ["Marathon"]


def test_tokens_end_where_their_ink_does():
    run = run_of("HOT   DOG", size=30)
    [spelt] = spell([run])
    hot, dog = spelt.tokens()
    assert (hot.right - run.box.left, dog.left - run.box.left) == (run.blobs[-4][1], run.blobs[-3][0])


def test_a_part_of_a_line_has_only_its_own_letters():
    run = run_of("HOT   DOG", size=30)
    [spelt] = spell([run])
    dog = run.box._replace(left=round(spelt.tokens()[1].left))
    assert spelt.part(replace(run, box=dog)).spelling.word == "DOG"


def test_a_line_reads_the_same_whatever_is_read_with_it():
    runs = [run_of(text, size=22) for text in ("WALNUT", "a long line of words that goes on " * 2, "Fig")]
    for alone, together in zip((spell([run])[0] for run in runs), spell(runs), strict=True):
        np.testing.assert_allclose(alone.spelling.chances, together.spelling.chances, atol=1e-4)
