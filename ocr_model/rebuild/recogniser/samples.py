"""Lines as vision might hand them over: bent, struck through, small, worn, and with scraps of their neighbours."""

from collections.abc import Iterator, Sequence
from random import Random

import cv2
import numpy as np

from ocr_model.augment import reweigh, wear
from ocr_model.glyph import Ink
from ocr_model.rebuild.recogniser.texts import entry
from ocr_model.rebuild.recogniser.typeset import BASELINE, CAPITAL, ROWS, Typeface
from ocr_model.recogniser.line import Line, normalise_line

ROUGH = 0.25  # the share of lines that get the hard treatment; the rest look like a plain screenshot
SKETCHED = 0.04
VISIBLE = 50  # of 255: where vision ends a line's box


def samples(families: Sequence[Sequence[Typeface]], random: Random) -> Iterator[tuple[Line, str]]:
    """Yield lines without end, each with its text. Every family comes as often, however many faces it has."""
    while True:
        ink, text = random.choice(random.choice(families)).set(entry(random), random)
        rough = random.random() < ROUGH
        ink = _cluttered(_bent(_sketched(reweigh(ink, random), random), random), random)
        height = random.uniform(7, 12) if random.random() < 0.45 else random.uniform(11, 28)
        scale = height / CAPITAL
        small = np.asarray(cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
        x, y, width, rows = cv2.boundingRect((small > min(VISIBLE, small.max() // 4)).view(np.uint8))
        if text and rows >= 4 and width >= 2:
            worn = wear(small, height, random, rough)[y : y + rows, x : x + width]
            gain = random.uniform(1, 1.35) / max(int(worn.max()), 1)
            yield normalise_line(np.minimum(worn * np.float32(gain), 1)), text


def _sketched(ink: Ink, random: Random) -> Ink:
    """Return the line's letters as outlines, with only hatching or grain within."""
    if random.random() > SKETCHED:
        return ink
    inside = cv2.erode(ink, np.ones((3, 3), np.uint8))
    grain = np.frombuffer(random.randbytes(ink.size), np.uint8).reshape(ink.shape) > random.uniform(0, 150)
    return np.asarray(ink - inside * grain, np.uint8)


def _bent(ink: Ink, random: Random) -> Ink:
    """Return the line stretched, slanted and tilted; or pushed smoothly about, as a hand does."""
    rows, columns = ink.shape
    if random.random() < 0.3:
        shape = (6, columns // 12 + 2, 2)
        pushes = np.frombuffer(random.randbytes(int(np.prod(shape))), np.int8).reshape(shape).astype(np.float32)
        field = cv2.resize(pushes * (random.uniform(1, 3) / 128), (columns, rows), interpolation=cv2.INTER_CUBIC)
        xs, ys = field[..., 0] + np.arange(columns, dtype=np.float32), field[..., 1]
        ys = ys + np.arange(rows, dtype=np.float32)[:, None]
        ink = np.asarray(cv2.remap(ink, xs, ys, cv2.INTER_LINEAR), np.uint8)
    stretch = 2 ** random.gauss(0, 0.17)
    slant = random.gauss(-0.06, 0.14) * (random.random() < 0.25)
    tilt = random.gauss(0, 0.012) * (random.random() < 0.15)
    rise = random.uniform(-2, 2) - tilt * columns / 2
    move = np.array([[stretch, slant, random.uniform(-2, 2) - slant * ROWS / 2], [tilt, 1, rise]])
    return np.asarray(cv2.warpAffine(ink, move, (round(columns * stretch), rows)), np.uint8)


def _cluttered(ink: Ink, random: Random) -> Ink:
    x, y, width, height = cv2.boundingRect(ink)
    draw, layer = random.random(), np.zeros_like(ink)
    strength, thickness = random.choice((255, random.randint(110, 255))), random.choice((1, 1, 2, 2, 3))
    if draw < 0.17:  # a line through it, or under it
        level = BASELINE + round(random.uniform(-0.6, -0.25) * CAPITAL if draw < 0.15 else random.uniform(2, 6))
        cv2.line(
            layer, (x - random.randint(0, 4), level), (x + width + random.randint(0, 6), level), strength, thickness
        )
    elif draw < 0.21:  # the tails of the line above, or the tips of the one below
        level = random.choice((y - random.randint(2, 7), y + height + random.randint(2, 7)))
        for left in random.choices(range(x, x + width + 1), k=random.randint(1, 3)):
            cv2.line(layer, (left, level), (left + random.randint(0, 9), level + random.randint(-2, 2)), strength, 2)
    elif draw < 0.23:  # a chip's or a table's side
        left = random.choice((x - random.randint(7, 20), x + width + random.randint(7, 20)))
        cv2.line(layer, (left, y - random.randint(4, 9)), (left, y + height + random.randint(4, 9)), strength, 1)
    return np.maximum(ink, layer)
