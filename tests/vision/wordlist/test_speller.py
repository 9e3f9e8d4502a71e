import numpy as np
import pytest

from bot.vision.wordlist.ink import lift
from bot.vision.wordlist.page import Rect
from bot.vision.wordlist.speller import spell
from ocr_model.model import Model
from tests.vision.wordlist.scene import Scene


@pytest.mark.parametrize(("printed", "spelt"), [("QUARTZ", "QUARTZ"), ("Sea Hawk,", "SEA HAWK"), ("KIWI", "KIWI")])
def test_spells_a_word(printed, spelt):
    scene = Scene()
    left, top, right, bottom = scene.text((20, 20), printed, size=24)
    run = lift(np.array(scene.image), Rect(left - 1, top - 1, right + 1, bottom + 1))
    assert [token.reading.text for token in spell(run, Model.load())] == [spelt]
