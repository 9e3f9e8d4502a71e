"""Choose the lines that are worth reading. A sample shows how the list looks, and text unlike it is passed over."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from bot.solver.likelihood import Matcher
from bot.vision.rect import Rect
from bot.vision.wordlist.foreground import TextLine, distance, extract_foreground
from bot.vision.wordlist.pairs import Pairs
from bot.vision.wordlist.recognise import Recogniser, reading_of
from bot.vision.wordlist.rectify import Page

SAMPLE_LINES, MAX_LINES = 8, 150
MIN_SAMPLE_EVIDENCE, MAX_LINE_EVIDENCE = 12.0, 5.0  # nats: the sample has met the list, which takes several lines
MAX_HEIGHT_RATIO = 2.1  # of two words in one font, as "jolly" and "moon"
MAX_WIDTH_RATIO = 3.0  # to the list's widest line: longer text that stands apart is prose
REACH = 5.0  # in heights: text this near the list is read, whatever its background
SAME_COLOUR = 40  # grey levels


def shortlist(page: Page, boxes: Sequence[Rect], recogniser: Recogniser | None, matcher: Matcher) -> list[TextLine]:
    """Return the lines that may be entries. With no recogniser for the sample, all may be."""
    boxes = _likeliest_first(page, boxes)
    sample = _lines(page, boxes[:SAMPLE_LINES])
    evidence = [_evidence(reading_of(p.characters).text, matcher) for p in recogniser(sample)] if recogniser else []
    rest = boxes[SAMPLE_LINES:]
    if rest and sum(min(each, MAX_LINE_EVIDENCE) for each in evidence) > MIN_SAMPLE_EVIDENCE:
        return sample + _like(page, rest, list(compress(sample, evidence)))[:MAX_LINES]
    return sample + _lines(page, rest[:MAX_LINES])


def _lines(page: Page, boxes: Sequence[Rect]) -> list[TextLine]:
    return [line for box in boxes if (line := extract_foreground(page.pixels, box)) and line.clarity > 0]


def _likeliest_first(page: Page, boxes: Sequence[Rect]) -> list[Rect]:
    """Return the boxes by how much each looks like a word among words, near the grid."""
    pairs, grid = Pairs(boxes, boxes), page.grid_box
    lengths = np.array([box.width / box.height for box in boxes])
    is_word = np.minimum(lengths / 3, 1) ** 2 * np.minimum(12 / lengths, 1)
    is_beside = (pairs.across < 0) & (pairs.down < REACH * pairs.lower) | pairs.in_row & (
        pairs.across < REACH * pairs.lower
    )
    company = np.minimum((is_beside & (pairs.higher < 1.4 * pairs.lower)) @ is_word, 4)
    away = np.array([max(*box.gaps(grid), 0) for box in boxes]) / max(grid.width, grid.height)
    return [boxes[index] for index in np.argsort(-is_word * company / (1 + 9 * away**2), kind="stable")]


def _evidence(text: str, matcher: Matcher) -> float:
    """Return by how many nats the text's words in the grid beat chance."""
    words = {"".join(filter(str.isalpha, part)).upper() for part in (text, *text.split())}
    return sum(max(matcher.rarity(len(word)), 0) for word in words if matcher.has(word))


def _like(page: Page, boxes: Sequence[Rect], listed: Sequence[TextLine]) -> list[TextLine]:
    """Return the lines of the listed ones' size that stand near those or in line with them, or that look the same."""
    pairs = Pairs(boxes, [line.box for line in listed])
    widths = np.array([[box.width] for box in boxes])
    is_short = widths < MAX_WIDTH_RATIO * max(line.box.width for line in listed)
    is_sized = (pairs.higher <= MAX_HEIGHT_RATIO * pairs.lower) & (widths > 0.8 * pairs.lower)
    is_near = (np.maximum(pairs.across, pairs.down) < REACH * pairs.lower) & (is_short | (pairs.across < 0))
    is_in_line = pairs.in_row | (pairs.misalignment < pairs.lower / 2) & (pairs.down < REACH**2 * pairs.lower)
    is_placed = (is_sized & (is_near | is_short & is_in_line)).any(axis=1)
    lines = []
    for box, placed in compress(zip(boxes, is_placed, strict=True), is_placed | (is_sized & is_short).any(axis=1)):
        corner = page.pixels[max(box.top - 2, 0), box.left].astype(np.float32)
        if placed or any(distance(corner, each.background) < SAME_COLOUR for each in listed):
            lines += [
                line
                for line in _lines(page, [box])
                if placed or any(distance(line.colour, each.colour) < SAME_COLOUR for each in listed)
            ]
    return lines
