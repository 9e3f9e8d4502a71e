import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.vision.rect import Rect
from bot.vision.text.detect import Detection
from bot.vision.text.page_text import PlacedText, each_once, read_lines
from tests.support.needs import missing


@pytest.mark.parametrize("font", ["DejaVuSans.ttf", "DejaVuSansMono-Bold.ttf", "LiberationSans-Bold.ttf"])
@pytest.mark.parametrize("text", ["0 / 29", "7/10", "Score 100", "3 of 8", "1", "0", "0 words", "11"])
def test_a_counter_is_read_as_digits(text, font):
    picture = Image.new("RGB", (240, 60), "navy")
    try:
        ImageDraw.Draw(picture).text((20, 14), text, "white", ImageFont.truetype(font, 22))
    except OSError:
        missing(f"{font} is not installed")
    lines = sorted(read_lines(np.array(picture), 1, bool), key=lambda line: line.box.left)
    assert "".join(line.text for line in lines).replace(" ", "").upper() == text.replace(" ", "").upper()


def test_buttons_that_the_detector_joins_are_read_apart(monkeypatch):
    picture, font, left = Image.new("RGB", (420, 70), "white"), ImageFont.truetype("DejaVuSans.ttf", 17), 20
    draw, labels = ImageDraw.Draw(picture), ["Start over", "Submit", "Hint"]
    for label in labels:
        right = left + round(font.getlength(label)) + 14
        draw.rectangle((left, 20, right, 48), "#eee", "#777")
        draw.text((left + 7, 24), label, "black", font)
        left = right + 6
    one_line = Detection(Rect(24, 22, left - 10, 46), Rect(27, 27, left - 13, 41), 1)
    monkeypatch.setattr("bot.vision.text.page_text.detect_lines", lambda *_: [one_line])
    assert [line.text for line in read_lines(np.array(picture), 1, bool)] == labels


def test_a_label_that_was_detected_twice_is_given_once():
    alone, in_its_row, elsewhere = (PlacedText("Go", Rect(x, 0, x + 40, 12)) for x in (10, 12, 200))
    assert each_once([alone, in_its_row, elsewhere]) == [alone, elsewhere]
