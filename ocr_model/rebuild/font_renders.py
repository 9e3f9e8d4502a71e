"""Drawing what the shipped model learns from: each face's letters, and the things that are not letters."""

import string
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ocr_model.alphabet import NOT_A_LETTER
from ocr_model.augment import MASTER_SIDE
from ocr_model.examples import Examples
from ocr_model.glyph import LETTER_SIDE, Ink

Drawn = tuple[str, Ink | None]  # a label and its render; None where the font lacks the character

FONT_SIZE = 64  # px: capitals come out a little larger than a render's letter
ACCENTED = "ÀÁÂÃÄÅÇÈÉÊËÍÎÏÑÓÔÕÖÚÛÜ"
SYMBOLS = "#$%&*+=?@<>/\\~^_-–•·×÷«»§¶©®°±€£¥{}[]():;,.\"'↑↓"
# By quarter turns anticlockwise: the letters that don't then look like a letter. N becomes Z, and d becomes p.
TURNED = {1: "ABDEFGJKMPRSTVWYabdefghijkpqrstvy", 2: "ABCDEFGKLRTVYacegkrvy", 3: "ABDEFGJKLMPRSTVWYabdefghijkpqrstvy"}
LOOK_ALIKE_SHARE = 0.12  # of faces that give their 0 and 1: few, so that a real O or I stays a letter
OUTLINED_SHARE = 0.03  # of faces that also give hollow capitals, as vision sees a letter with a contrasting rim
SAME_SHAPE = 0.8  # the correlation above which a face's lower case is only small capitals
ICON_CODES = range(0xE000, 0xF300)  # where icon fonts keep their pictures


def render_of(ink: Ink) -> Ink | None:
    """The ink, centred and scaled as in a glyph of twice the size."""
    x, y, width, height = cv2.boundingRect(ink)
    if not width:
        return None
    scale = 2 * LETTER_SIDE / max(width, height)
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    letter = cv2.resize(ink[y : y + height, x : x + width], size, interpolation=cv2.INTER_AREA)
    render = np.zeros((MASTER_SIDE, MASTER_SIDE), np.uint8)
    left, top = ((MASTER_SIDE - length) // 2 for length in size)
    render[top : top + size[1], left : left + size[0]] = cv2.convertScaleAbs(letter, alpha=255 / max(letter.max(), 1))
    return render


def examples_of(drawn: Iterable[Drawn]) -> Examples:
    kept = [(label, render) for label, render in drawn if render is not None]
    return Examples(np.array([render for _, render in kept]), np.array([label for label, _ in kept]))


class Face:
    def __init__(self, path: Path) -> None:
        self._font = ImageFont.truetype(path, FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)
        self._missing = self._ink("\uffff")

    def draw(self, text: str, *, hollow: bool = False) -> Ink | None:
        ink = self._ink(text)
        if np.array_equal(ink, self._missing):
            return None
        if hollow:
            ink = np.asarray(cv2.dilate(ink, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))) - ink, np.uint8)
        return render_of(ink)

    def _ink(self, text: str) -> Ink:
        page = Image.new("L", ((len(text) + 1) * FONT_SIZE, 2 * FONT_SIZE))
        ImageDraw.Draw(page).text((FONT_SIZE // 2, 1.4 * FONT_SIZE), text, 255, self._font, anchor="ls")
        return np.asarray(page)


def draw_face(path: Path, random: Random) -> Iterator[Drawn]:
    face = Face(path)
    letters = {letter: render for letter in string.ascii_letters if (render := face.draw(letter)) is not None}
    if has_only_capitals(letters):
        letters = {letter: render for letter, render in letters.items() if letter.isupper()}
    yield from letters.items()
    for accented in random.sample(ACCENTED + ACCENTED.lower() * ("a" in letters), 6):
        yield accented, face.draw(accented)
    if random.random() < OUTLINED_SHARE:
        yield from ((letter, face.draw(letter, hollow=True)) for letter in string.ascii_uppercase)
    yield from ((NOT_A_LETTER, face.draw(text)) for text in _other_texts(random))
    for turns, candidates in TURNED.items():
        for letter in random.sample(candidates, 5):
            yield NOT_A_LETTER, np.rot90(letters[letter], turns) if letter in letters else None


def draw_icons(path: Path, random: Random, most: int) -> list[Drawn]:
    face = Face(path)
    drawn = (face.draw(chr(code)) for code in random.sample(ICON_CODES, len(ICON_CODES)))
    icons = [render for render in drawn if render is not None]
    return [(NOT_A_LETTER, render) for render in icons[:most]]


def _other_texts(random: Random) -> list[str]:
    """Digits, numbers, symbols and bits of words. A Qu tile is not among them, nor is a pair such as rn."""
    digits = [*"23456789", *(digit for digit in "011" if random.random() < LOOK_ALIKE_SHARE)]
    numbers = [str(random.randint(10, 31)), str(random.randint(10, 31)), str(random.randint(10, 199))]
    bits = ["".join(random.choices("aabcdeeeghkmnoopsstuwy", k=random.choice((2, 2, 3, 4)))) for _ in range(5)]
    return [*digits, *numbers, *random.sample(SYMBOLS, 5), *bits[:2], bits[2].title(), *map(str.upper, bits[3:])]


def has_only_capitals(letters: dict[str, Ink]) -> bool:
    pairs = [(letters[letter], letters[letter.upper()]) for letter in "abdeghnqr" if letter in letters]
    likeness = [np.corrcoef(lower.ravel(), upper.ravel())[0, 1] for lower, upper in pairs]
    return not likeness or float(np.median(likeness)) > SAME_SHAPE
