"""Paste runs of text on a clean sheet, one a line, and have Tesseract read it."""

import math
from collections.abc import Sequence
from concurrent.futures import wait
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from bot.vision.wordlist import tesseract
from bot.vision.wordlist.background import PATIENCE_S, in_background
from bot.vision.wordlist.ink import INKED, Run, Shades, stretches
from bot.vision.wordlist.strikes import rubbed_out, strikes_in
from bot.vision.wordlist.tesseract import Token
from ocr_model.glyph import Ink
from ocr_model.speller.line import brightened, usual_stretch

LINE_PX = 64
MARGIN_PX = 16
WIDEST_PX = 4000


class Way(NamedTuple):
    """How a run is drawn for Tesseract. Each way makes other mistakes."""

    height: int = 28  # in pixels
    stretch: float | None = 1.0  # of the width; None for the proportions of a usual font
    gamma: float = 1.0  # above 1 fades the strokes' edges
    thin: bool = False  # a pixel off each stroke
    slant: float = 0.0
    even: bool = False  # every letter as high as the line, for handwriting and small capitals
    rub_out: bool = True


PLAIN = Way(stretch=None)  # Tesseract's time goes with the width
OTHER_WAYS = (
    Way(36, stretch=1.2, thin=True),
    Way(21),
    Way(even=True),
    Way(stretch=1.6, rub_out=False),
    Way(24, gamma=0.6, slant=0.15),
)


class Sheets:
    """Tesseract sets to work on them at once, in the background."""

    def __init__(self, jobs: Sequence[tuple[Run, Way]], lang: str) -> None:
        self._runs = [run for run, _ in jobs]
        self._lines = [_drawn(run, way) for run, way in jobs]
        self._calls = [in_background(partial(_read_lines, lines, lang)) for lines in _shared_out(self._lines)]

    def tokens(self) -> list[list[Token]]:
        """For each run, placed in the page's pixels. This waits for Tesseract."""
        read = [tokens for call in self._calls for tokens in call.result()]
        return [
            [_placed(token, run, line.shape[1]) for token in tokens]
            for run, line, tokens in zip(self._runs, self._lines, read, strict=True)
        ]

    def abandon(self) -> None:
        """Give Tesseract a moment to end, so that its files are removed."""
        wait(self._calls, PATIENCE_S)


def _shared_out(lines: list[Ink]) -> list[list[Ink]]:
    """As much work for each Tesseract."""
    if not lines:
        return []
    calls = tesseract.calls_for(len(lines))
    work = np.cumsum([line.shape[1] / line.shape[0] + 2 for line in lines])
    cuts = sorted({0, len(lines), *np.searchsorted(work, work[-1] * np.arange(1, calls) / calls).tolist()})
    return [lines[first:last] for first, last in pairwise(cuts)]


def _drawn(run: Run, way: Way) -> Ink:
    ink = brightened(rubbed_out(run.ink, strikes_in(run)) if way.rub_out else run.ink)
    stretch = way.stretch or usual_stretch(ink)
    if way.even:
        ink = _evened(ink)
    scale = way.height / (len(ink) - 2)
    size = min(math.ceil(ink.shape[1] * scale * stretch), WIDEST_PX), min(round(len(ink) * scale), LINE_PX - 12)
    line = cv2.resize(ink, size, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA)
    if way.slant:
        lean = way.slant * len(line)
        line = cv2.warpAffine(line, np.array([[1, -way.slant, lean], [0, 1, 0]]), (size[0] + math.ceil(lean), size[1]))
    if way.thin:
        line = cv2.erode(line, np.ones((2, 2), np.uint8))
    return np.asarray(np.clip(line, 0, 1) ** way.gamma * 255, np.uint8)


def _evened(ink: Shades) -> Shades:
    ink = ink.copy()
    for left, right in stretches(ink.max(axis=0) > INKED / 2):
        top, bottom = max(stretches(ink[:, left:right].max(axis=1) > INKED / 2), key=lambda rows: rows[1] - rows[0])
        if bottom - top > 0.35 * len(ink):  # not a mark; and a letter loses its accent
            letter = ink[max(top - 1, 0) : bottom + 1, left:right]
            ink[:, left:right] = cv2.resize(letter, (right - left, len(ink)), interpolation=cv2.INTER_CUBIC)
    return ink


def _read_lines(lines: list[Ink], lang: str) -> list[list[Token]]:
    sheet = np.zeros((LINE_PX * len(lines), max(line.shape[1] for line in lines) + 2 * MARGIN_PX), np.uint8)
    for number, line in enumerate(lines):
        top = number * LINE_PX + (LINE_PX - len(line)) // 2
        sheet[top : top + len(line), MARGIN_PX : MARGIN_PX + line.shape[1]] = line
    tokens: list[list[Token]] = [[] for _ in lines]
    for middle, token in tesseract.read(sheet, lang):
        if token.reading.text.strip():
            tokens[min(int(middle // LINE_PX), len(lines) - 1)].append(token)
    return tokens


def _placed(token: Token, run: Run, drawn_width: int) -> Token:
    scale = (run.box.width + 2) / drawn_width
    left, right = (run.box.left - 1 + (x - MARGIN_PX) * scale for x in (token.left, token.right))
    return replace(token, left=left, right=right)
