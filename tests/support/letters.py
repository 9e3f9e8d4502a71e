"""Letters drawn for tests of the model, in DejaVu, which has Cyrillic and Greek too."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ocr_model.crop import find_letter
from ocr_model.examples import Examples
from ocr_model.glyph import normalise
from ocr_model.store import LetterStore
from tests.support.needs import missing

CYRILLIC = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"


def font(size, name="DejaVuSans.ttf"):
    try:
        return ImageFont.truetype(name, size)
    except OSError:
        return missing(f"the font {name} (Debian: fonts-dejavu-core)")


def crop(text, size=32, name="DejaVuSans.ttf", ink="black", paper="white"):
    picture = Image.new("RGB", (round(size * (0.7 + 0.8 * len(text))), round(size * 1.6)), paper)
    ImageDraw.Draw(picture).text((picture.width / 2, picture.height / 2), text, ink, font(size, name), anchor="mm")
    return picture


def glyphs(letters, size=32, name="DejaVuSans.ttf"):
    return np.array([normalise(*find_letter(np.asarray(crop(letter, size, name)))) for letter in letters])


def examples(letters, sizes=(32,), name="DejaVuSans.ttf"):
    drawn = np.concatenate([glyphs(letters, size, name) for size in sizes])
    return Examples(drawn, np.array(list(letters) * len(sizes)))


def fill(folder, letters, sizes=(32,), name="DejaVuSans.ttf"):
    """A store with each letter at each size."""
    store, drawn = LetterStore(folder), examples(letters, sizes, name)
    for glyph, label in zip(drawn.glyphs, drawn.labels.tolist(), strict=True):
        store.add(glyph, label)
    return store


def read(model, batch, **options):
    return "".join(model.alphabet[best] for best in model.read(batch, **options).probs.argmax(axis=1))
