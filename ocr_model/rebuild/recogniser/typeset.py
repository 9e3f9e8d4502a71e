"""Setting a text from a font's ready-drawn characters, which is ten times faster than asking FreeType."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ocr_model.alphabet import plain
from ocr_model.glyph import Ink
from ocr_model.rebuild.font_renders import has_only_capitals, render_of
from ocr_model.rebuild.recogniser.texts import ACCENTED
from ocr_model.recogniser.line import BULLET, CHARACTERS

CAPITAL = 30  # px: the height of every font's capitals
ROWS, BASELINE = 72, 48
FREEHAND, SMALL_CAPITALS = 0.2, 0.12  # shares of lines: each letter in a size and slant of its own; no lower case
KERNED = "AFLPTVWYrvwy"  # reach over or under their neighbours


class DrawnCharacter(NamedTuple):
    """One character, placed from the pen's column and the line's top."""

    ink: Ink
    left: int
    top: int
    advance: float


class Typeface:
    def __init__(self, path: Path) -> None:
        font = ImageFont.truetype(path, 100, layout_engine=ImageFont.Layout.BASIC)
        capital = np.median([-font.getbbox(letter, anchor="ls")[1] for letter in "EHMNZ"])
        font = font.font_variant(size=round(100 * CAPITAL / max(float(capital), 25)))
        missing = _draw_character(font, "\uffff").ink
        characters = {
            character: _draw_character(font, character) for character in CHARACTERS + ACCENTED + ACCENTED.lower()
        }
        self._characters = {
            c: drawn for c, drawn in characters.items() if c == " " or not np.array_equal(drawn.ink, missing)
        }
        font_renders = {
            c: render_of(drawn.ink) for c, drawn in self._characters.items() if c.isalpha() and drawn.ink.size
        }
        self._only_capitals = has_only_capitals({c: render for c, render in font_renders.items() if render is not None})

    def set(self, text: str, random: Random) -> tuple[Ink, str]:
        """The ink, and what it says: without accents, and without what the font lacks."""
        text = "".join(c for c in text if c in self._characters or c == BULLET).strip()
        tracking = random.choice((0, 0, 0, random.uniform(-1.5, 3), random.uniform(0, 7)))
        space = random.choice((0, 0, 0, random.uniform(0, 20)))
        bob, freehand = 1.5 * (random.random() < 0.1), random.random() < FREEHAND
        tracking = random.uniform(-3.5, 1) if freehand and random.random() < 0.5 else tracking
        small = random.uniform(0.55, 0.9) if random.random() < SMALL_CAPITALS else None
        pen, placed = float(CAPITAL), []
        for character in text:
            drawn = _bullet(random) if character == BULLET else self._characters[character]
            if small and character.islower() and character.upper() in self._characters:
                drawn = _reshaped(self._characters[character.upper()], small, small**0.7, 0)
            if freehand and character.isalpha():
                drawn = _reshaped(drawn, 2 ** random.gauss(0, 0.13), 2 ** random.gauss(0, 0.2), random.gauss(0, 0.1))
            kern = random.uniform(0, 2.5) * (character in KERNED and random.random() < 0.4)
            placed.append((drawn.ink, max(round(pen - kern) + drawn.left, 0), drawn.top + round(random.gauss(0, bob))))
            advance = max(drawn.advance, 7) + space if character == " " else drawn.advance
            pen += advance + tracking - 1.5 * kern + random.uniform(-0.5, 0.5)
        line = np.zeros((ROWS, round(pen) + CAPITAL), np.uint8)
        for ink, left, top in placed:
            place = line[max(top, 0) : max(top, 0) + len(ink), left : left + ink.shape[1]]
            np.maximum(place, ink[: len(place), : place.shape[1]], out=place)
        label = "".join(map(plain, text))
        return line, label.upper() if self._only_capitals or small else label


def _draw_character(font: ImageFont.FreeTypeFont, character: str) -> DrawnCharacter:
    page = Image.new("L", (4 * CAPITAL, ROWS))
    ImageDraw.Draw(page).text((CAPITAL, BASELINE), character, 255, font, anchor="ls")
    ink = np.asarray(page)
    x, y, width, height = cv2.boundingRect(ink)
    return DrawnCharacter(ink[y : y + height, x : x + width].copy(), x - CAPITAL, y, font.getlength(character))


def _reshaped(drawn: DrawnCharacter, higher: float, wider: float, slant: float) -> DrawnCharacter:
    rows, columns = drawn.ink.shape
    if not drawn.ink.size:
        return drawn
    lean = slant * rows
    move = np.array([[wider, slant, max(-lean, 0)], [0, higher, 0]])
    ink = cv2.warpAffine(drawn.ink, move, (round(columns * wider + abs(lean)) + 1, round(rows * higher) + 1))
    left, top = round(drawn.left * wider - abs(lean) / 2), round(BASELINE + (drawn.top - BASELINE) * higher)
    return DrawnCharacter(np.asarray(ink, np.uint8), left, top, drawn.advance * wider)


def _bullet(random: Random) -> DrawnCharacter:
    """A dot, a ring, a box, a star or a tick. A ring is smaller than any O."""
    kind = random.choice(("dot", "dot", "ring", "box", "box", "star", "tick"))
    side = random.randint(*{"dot": (6, 20), "ring": (10, 18)}.get(kind, (20, 36)))
    ink, middle = np.zeros((side + 3, side + 3), np.uint8), side // 2 + 1
    if kind in ("dot", "ring"):
        cv2.circle(ink, (middle, middle), side // 2, 255, -1 if kind == "dot" else 2, cv2.LINE_AA)
    elif kind == "box":
        cv2.rectangle(ink, (1, 1), (side, side), 255, random.choice((1, 2, 2, -1)))
    elif kind == "star":
        tips = middle * (1 + 1j) - 1j * side / 2 * np.exp(np.arange(10) * np.pi / 5 * 1j) * np.tile((1, 0.4), 5)
        cv2.fillPoly(ink, [np.c_[tips.real, tips.imag].astype(np.int32)], 255, cv2.LINE_AA)
    else:
        cv2.polylines(ink, [np.array([(1, middle), (side // 3, side), (side, 1)], np.int32)], False, 255, 3)
    return DrawnCharacter(
        ink, 0, BASELINE - CAPITAL // 2 - middle + random.randint(-1, 3), side + random.uniform(3, 12)
    )
