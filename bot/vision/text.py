"""Read any text in a picture with the built-in line reader: counters, buttons and dialogs."""

import re
import string
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.vision.rect import Rect
from bot.vision.seen import Picture
from bot.vision.wordlist.detect import detect_text
from bot.vision.wordlist.foreground import MIN_STROKE_SHADE, TextLine, extract_foreground
from bot.vision.wordlist.recognise.builtin import CtcPrediction, recognise
from ocr_model.recogniser.ctc import Symbol

MIN_SIDE_PX = 8  # a smaller picture holds no legible text
DIGIT_LOOKALIKES = {"O": "0", "o": "0", "I": "1", "l": "1"}  # trained on word lists, the line reader prefers letters
MIN_SLASH_HEIGHT = 0.6  # of the line's height
MAX_SLASH_WIDTH = 0.7  # of its own height
MIN_SLASH_SLOPE = 0.16  # across for each pixel up
MAX_SLASH_SPREAD = 0.075  # of its height: how far its pixels lie from its middle line


class PlacedText(NamedTuple):
    """Words that stand close in a row, and their box."""

    text: str
    box: Rect


def read_lines(picture: Picture, max_height: float, skip: Sequence[Rect] = ()) -> list[PlacedText]:
    """Return the picture's lines of text that are up to `max_height` pixels high, but for those in `skip`."""
    if min(picture.shape[:2]) < MIN_SIDE_PX:
        return []
    boxes = [box for box in detect_text(picture, max_height) if all(max(box.gaps(known)) >= 0 for known in skip)]
    lines = [line for box in boxes if (line := extract_foreground(picture, box)) and line.clarity > 0]
    texts = {line.box: _decode(line, prediction) for line, prediction in zip(lines, recognise(lines), strict=True)}
    return [PlacedText(text, box) for box, text in texts.items() if text]


def _decode(line: TextLine, prediction: CtcPrediction) -> str:
    """Return the likeliest text. A word made only of numerals and their look-alikes is decoded as a number."""
    words = []
    for is_space, group in groupby(_with_slashes(line, prediction), lambda symbol: symbol.character == " "):
        symbols = list(group)
        characters = [symbol.character for symbol in symbols]
        if set(characters) <= {*string.digits, *"/:.,", *DIGIT_LOOKALIKES}:
            characters = [DIGIT_LOOKALIKES.get(character, character) for character in characters]
        if not is_space:
            words.append(re.sub(r"(?<=\d)O|^O(?=of$)", "0", "".join(characters)))
    return re.sub(r"(?<=1) (?=1)", "", " ".join(words))  # the narrow 1s of 11 stand far apart


def _with_slashes(line: TextLine, prediction: CtcPrediction) -> list[Symbol]:
    """Return the characters, with each slash put in by its shape: the line reader often takes one for a 1."""
    symbols = prediction.decoder.greedy
    if sum(symbol.character.isdigit() or symbol.character == "O" for symbol in symbols) < 2:
        return symbols
    _, labels, stats, _ = cv2.connectedComponentsWithStats((line.foreground > MIN_STROKE_SHADE).astype(np.uint8))
    width, height = stats[1:, cv2.CC_STAT_WIDTH], stats[1:, cv2.CC_STAT_HEIGHT]
    tall = np.flatnonzero((height > MIN_SLASH_HEIGHT * len(line.foreground)) & (width < MAX_SLASH_WIDTH * height)) + 1
    slashes = [xs for ys, xs in (np.nonzero(labels == label) for label in tall) if _is_slash(ys, xs)]
    for xs in slashes:
        first, last = ((line.box.left + x - prediction.left) / prediction.step for x in (xs.min(), xs.max() + 1))
        symbols = [symbol for symbol in symbols if not first - 0.5 <= symbol.frame <= last]
        symbols = sorted([*symbols, Symbol(round((first + last) / 2), "/", 0.0)])
    return symbols


def _is_slash(ys: NDArray[np.intp], xs: NDArray[np.intp]) -> bool:
    """Whether the pixels form one straight stroke that leans to the right."""
    down, across = ys - ys.mean(), xs - xs.mean()
    slope = down @ across / (down @ down)
    return bool(slope < -MIN_SLASH_SLOPE and np.std(across - slope * down) < MAX_SLASH_SPREAD * np.ptp(ys))
