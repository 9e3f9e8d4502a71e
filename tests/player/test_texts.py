import numpy as np
import pytest
from PIL import Image, ImageDraw

from bot.desktop import Area, Frame
from bot.player.watching.texts import new_lines
from tests.player.simulated import Simulated


def frame(text="", light=1.0):
    image = Image.new("RGB", (400, 200), "white")
    ImageDraw.Draw(image).text((30, 30), text, "black", font_size=22)
    return Frame((np.asarray(image) * light).astype(np.uint8), Area(0, 0, 400, 200))


@pytest.mark.parametrize(
    ("before", "after", "lines"),
    [(frame(), frame("You win"), ("You win",)), (frame("You win"), frame("You win", light=0.5), ())],
    ids=["new on a plain page", "only dimmed"],
)
def test_only_new_text_is_a_message(before, after, lines):
    game = Simulated()
    assert new_lines(before, after, game.read(game.grab(*game.monitors()))) == lines


def test_a_line_that_a_message_has_pushed_down_is_not_a_message():
    game, before, after = Simulated(), frame("Well done"), frame("You win")
    after.pixels[100:] = before.pixels[:100]
    assert new_lines(before, after, game.read(game.grab(*game.monitors()))) == ("You win",)
