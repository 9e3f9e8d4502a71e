import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from ocr_model.alphabet import LATIN
from ocr_model.crop import find_letter
from ocr_model.glyph import normalise
from ocr_model.model import Model
from tests.support.letters import crop, font, read


def ink_box(picture):
    return ImageOps.invert(picture.convert("L")).getbbox()


def between_neighbours(letter):
    word = Image.new("L", (120, 50), 255)
    ImageDraw.Draw(word).text((60, 25), f"M{letter}M", 0, font(32), anchor="mm")
    half = font(32).getlength(letter) / 2 + 6
    return word.crop((round(60 - half), 5, round(60 + half), 48))


def on_tile(letter):
    page = Image.new("RGB", (56, 56), "white")
    ImageDraw.Draw(page).rounded_rectangle((3, 3, 52, 52), 8, "navy")
    ImageDraw.Draw(page).text((28, 28), letter, "white", font(30), anchor="mm")
    return page


def tight(letter, margin, name="DejaVuSans.ttf"):
    picture = crop(letter, name=name)
    return ImageOps.expand(picture.crop(ink_box(picture)), margin, "white")


LOOKS = {
    "dark on light": crop,
    "light on dark": lambda letter: crop(letter, ink="white", paper="#203040"),
    "red on green of one brightness": lambda letter: crop(letter, ink="#ff4040", paper="#20b020"),
    "faint": lambda letter: crop(letter, ink="#c8c8c8"),
    "tiny": lambda letter: crop(letter, 11),
    "huge": lambda letter: crop(letter, 300),
    "serif": lambda letter: crop(letter, name="DejaVuSerif.ttf"),
    "in a corner": lambda letter: ImageOps.expand(crop(letter), (40, 30, 0, 0), "white"),
    "in a ruled cell": lambda letter: ImageOps.expand(crop(letter), 2, "black"),
    "between neighbours": between_neighbours,
    "on a tile": on_tile,
    "bold, with a margin of one pixel": lambda letter: tight(letter, 1, "DejaVuSans-Bold.ttf"),
    "with no margin": lambda letter: tight(letter, 0 if letter != "I" else 2),  # or an I is one flat colour
}


@pytest.mark.parametrize("look", LOOKS)
def test_every_letter_is_found_in_any_look(look):
    glyphs = np.array([normalise(*find_letter(np.asarray(LOOKS[look](letter)))) for letter in LATIN])
    assert read(Model.load(), glyphs) == "".join(LATIN)


@pytest.mark.parametrize("letter", "ijÑÄЙЫЁÇΞ")
def test_the_box_holds_every_part_of_a_letter(letter):
    picture = crop(letter)
    ink, box = find_letter(np.asarray(picture))
    scale = picture.height / len(ink)
    edges = np.array([box.x, box.y, box.x + box.width, box.y + box.height]) * scale
    assert edges == pytest.approx(ink_box(picture), abs=2)


def test_a_stroke_inside_a_letter_stays():
    ink, _ = find_letter(np.asarray(crop("Θ")))
    assert cv2.connectedComponents((ink > 128).view(np.uint8))[0] == 3  # the background, the ring and the bar


@pytest.mark.parametrize("shape", [(1, 1), (30, 30), (2, 500, 3)])
def test_a_blank_crop_is_refused(shape):
    with pytest.raises(ValueError, match="blank"):
        find_letter(np.full(shape, 200, np.uint8))


def test_noise_of_any_shape_gives_a_glyph():
    random = np.random.default_rng(0)
    for _ in range(40):
        noise = random.integers(0, 256, random.integers(3, 40, 2), np.uint8)
        assert normalise(*find_letter(noise)).shape == (28, 28)
