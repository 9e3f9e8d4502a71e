"""A second opinion on a word that Tesseract is unsure of: the letter model spells it out, and makes other mistakes."""

import math
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from bot.solver.likelihood import Reading
from bot.vision.wordlist.ink import Run, bordered
from bot.vision.wordlist.tesseract import Token
from ocr_model.glyph import Box, Glyphs, Ink, normalise
from ocr_model.model import Model

HEIGHT_PX = 32
NARROWEST_PX = 5  # of a piece of a letter
LOWEST = 0.3  # of the run's height: what is lower is a mark
COMMA = 0.6  # and so is what begins this far down
WIDEST = 1.7  # a letter's width, in its heights
STROKE = 0.35  # and the width of an I or an l, which the model can't tell apart by themselves
SPACE = 0.25  # of the run's height: how much wider than the usual gap a space is
MOST_PIECES, LONGEST = 5, 60  # in a letter, and in a word
LETTER_COST, JOIN_COST, CUT_COST = 0.3, 2.0, 1.0  # nats: for each letter, for two shapes as one, and for one as two
LEAST_DOUBT = 0.1


class _Guess(NamedTuple):
    """The pieces from `start` up to `end`, taken as one letter."""

    start: int
    end: int
    box: Box
    cost: float
    glyph: Glyphs


def spell(run: Run, model: Model) -> list[Token]:
    """The run as one token in capitals, cut into letters wherever the model likes them best."""
    scale = HEIGHT_PX / run.box.height
    large = cv2.resize(bordered(run.ink), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    ink = np.asarray(np.clip(large, 0, 1) * 255, np.uint8)
    pieces = _pieces(ink)
    if not 0 < len(pieces) <= LONGEST:
        return []
    guesses = _guesses(ink, pieces)
    read = model.read(np.array([guess.glyph for guess in guesses]), one_grid=False)
    sureness = read.odds.max(axis=1) * read.is_letter
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
    for index, guess in enumerate(guesses):
        cost = best[guess.start][0] + guess.cost - math.log(sureness[index] + 1e-4)
        best[guess.end] = min(best.get(guess.end, (math.inf, [])), (cost, [*best[guess.start][1], index]))

    chosen = best[len(pieces)][1]
    boxes = [guesses[index].box for index in chosen]
    gaps = [0, *(other.x - one.x - one.width for one, other in pairwise(boxes))]
    text, doubts = "", []
    for index, box, gap in zip(chosen, boxes, gaps, strict=True):
        letter = model.alphabet[int(read.odds[index].argmax())]
        letter = "I" if letter == "L" and box.width < STROKE * box.height else letter
        letters = " " * bool(gap > np.median(gaps) + SPACE * HEIGHT_PX) + letter
        text += letters
        doubts += [min(max(1 - float(sureness[index]), LEAST_DOUBT), 0.9)] * len(letters)
    return [Token(Reading(text, tuple(doubts)), run.box.left, run.box.right)]


def _pieces(ink: Ink) -> list[tuple[int, Ink]]:
    """From left to right, each with the number of its shape. A wide shape is cut wherever it is thin."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats((ink > 127).astype(np.uint8))
    pieces = []
    for shape in sorted(range(1, count), key=lambda shape: 2 * stats[shape, 0] + stats[shape, 2]):
        left, top, width, height, _ = stats[shape].tolist()
        if height < LOWEST * HEIGHT_PX or top > COMMA * len(ink):
            continue
        mask = (labels == shape).astype(np.uint8)
        thickness = np.convolve(mask.sum(axis=0), np.ones(3), "same")
        cuts = [left, left + width]
        for x in sorted(range(left + 1, left + width - 1) if width > 0.7 * height else (), key=thickness.__getitem__):
            if thickness[x] == thickness[x - 1 : x + 2].min() and all(abs(x - cut) >= NARROWEST_PX for cut in cuts):
                cuts.append(x)
        for start, end in pairwise(sorted(cuts)):
            piece = np.zeros_like(mask)
            piece[:, start:end] = mask[:, start:end]
            pieces.append((shape, piece))
    return pieces


def _guesses(ink: Ink, pieces: list[tuple[int, Ink]]) -> list[_Guess]:
    shapes = [shape for shape, _ in pieces]
    guesses = []
    for start in range(len(pieces)):
        mask = np.zeros_like(ink)
        for end in range(start + 1, min(start + MOST_PIECES, len(pieces)) + 1):
            mask |= pieces[end - 1][1]
            box = Box(*cv2.boundingRect(mask))
            if end > start + 1 and box.width > WIDEST * box.height:
                break
            is_cut = end < len(pieces) and shapes[end] == shapes[end - 1]
            cost = LETTER_COST + JOIN_COST * (len(set(shapes[start:end])) - 1) + CUT_COST * is_cut
            own = np.asarray(ink * cv2.dilate(mask, np.ones((3, 3), np.uint8)), np.uint8)
            guesses.append(_Guess(start, end, box, cost, normalise(own, box)))
    return guesses
