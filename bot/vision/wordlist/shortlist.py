"""Choose the lines that are worth reading. A sample shows how the list looks, and text unlike it is passed over."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from bot.solver.likelihood import Matcher
from bot.vision.rect import Rect
from bot.vision.wordlist.foreground import TextLine, extract_foreground
from bot.vision.wordlist.pairs import Pairs
from bot.vision.wordlist.recognise import Recogniser, reading_of
from bot.vision.wordlist.rectify import Page

SAMPLE_LINES, MAX_LINES = 8, 150
MIN_SAMPLE_EVIDENCE = 12.0  # nats: the sample has met the list
MAX_HEIGHT_RATIO = 2.1  # of two words in one font, as "jolly" and "moon"
MAX_WIDTH_RATIO = 3.0  # to the list's widest line: longer text that stands apart is prose
REACH = 5.0  # in heights: text this near the list is read, whatever its background
SAME_BACKGROUND = 56  # grey levels


def shortlist(page: Page, boxes: Sequence[Rect], recogniser: Recogniser | None, matcher: Matcher) -> list[TextLine]:
    """Return the lines that may be entries. With no recogniser for the sample, all may be."""
    boxes = _likeliest_first(page, boxes)
    sample = _lines(page, boxes[:SAMPLE_LINES])
    evidence = [_evidence(reading_of(p.characters).text, matcher) for p in recogniser(sample)] if recogniser else []
    rest = boxes[SAMPLE_LINES:]
    if rest and sum(evidence) > MIN_SAMPLE_EVIDENCE:
        rest = _like(page, rest, list(compress(sample, evidence)))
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


def _like(page: Page, boxes: Sequence[Rect], listed: Sequence[TextLine]) -> list[Rect]:
    """Return the boxes of the listed lines' size that stand near them, in their rows, or on their background."""
    pairs = Pairs(boxes, [line.box for line in listed])
    corners = page.pixels[[max(box.top - 2, 0) for box in boxes], [box.left for box in boxes]]
    same_background = np.abs(corners[:, None] - [line.background for line in listed]).max(axis=2) < SAME_BACKGROUND
    is_short = np.array([[box.width < MAX_WIDTH_RATIO * max(line.box.width for line in listed)] for box in boxes])
    is_near = np.maximum(pairs.across, pairs.down) < REACH * pairs.higher
    is_in_line = pairs.in_row | (pairs.across < 0) & (pairs.down < REACH**2 * pairs.higher)
    is_like = (is_near & (is_short | (pairs.across < 0))) | is_short & (same_background | is_in_line)
    return list(compress(boxes, (is_like & (pairs.higher <= MAX_HEIGHT_RATIO * pairs.lower)).any(axis=1)))
