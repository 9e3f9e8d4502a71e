"""Choose the lines that are worth reading. A sample shows how the list looks, and text unlike it is passed over."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from bot.solver.likelihood import Matcher
from bot.vision.rect import Rect
from bot.vision.wordlist.foreground import TextLine, colour_distance, extract_foreground
from bot.vision.wordlist.pairs import BoxPairs
from bot.vision.wordlist.recognise import Recogniser, reading_of
from bot.vision.wordlist.rectify import Page

SAMPLE_LINES, MAX_LINES = 8, 150
MIN_SAMPLE_EVIDENCE, MAX_LINE_EVIDENCE = 12.0, 5.0  # nats: to show that the sample hit the list takes several lines
MAX_HEIGHT_RATIO = 2.1  # of two words in one font, as "jolly" and "moon"
MAX_WIDTH_RATIO = 3.0  # to the list's widest line: longer text that stands apart is prose
NEAR_HEIGHTS = 5.0  # text within this many line heights of the list is read, whatever its background
MAX_COLOUR_DISTANCE = 40  # grey levels


def shortlist(page: Page, boxes: Sequence[Rect], recogniser: Recogniser | None, matcher: Matcher) -> list[TextLine]:
    """Return the lines that may be entries. With no recogniser for the sample, all may be."""
    boxes = _likeliest_first(page, boxes)
    sample = _lines(page, boxes[:SAMPLE_LINES])
    evidence = [_evidence(reading_of(p.characters).text, matcher) for p in recogniser(sample)] if recogniser else []
    rest = boxes[SAMPLE_LINES:]
    if rest and sum(min(each, MAX_LINE_EVIDENCE) for each in evidence) > MIN_SAMPLE_EVIDENCE:
        return sample + _lines_like(page, rest, list(compress(sample, evidence)))[:MAX_LINES]
    return sample + _lines(page, rest[:MAX_LINES])


def _lines(page: Page, boxes: Sequence[Rect]) -> list[TextLine]:
    return [line for box in boxes if (line := extract_foreground(page.pixels, box)) and line.clarity > 0]


def _likeliest_first(page: Page, boxes: Sequence[Rect]) -> list[Rect]:
    """Return the boxes, those first that look most like a word among words, near the grid."""
    pairs, grid = BoxPairs(boxes, boxes), page.grid_box
    aspects = np.array([box.width / box.height for box in boxes])
    is_word = np.minimum(aspects / 3, 1) ** 2 * np.minimum(12 / aspects, 1)
    reach = NEAR_HEIGHTS * pairs.min_height
    is_beside = (pairs.across < 0) & (pairs.down < reach) | pairs.in_row & (pairs.across < reach)
    neighbours = np.minimum((is_beside & (pairs.max_height < 1.4 * pairs.min_height)) @ is_word, 4)
    grid_distance = np.array([max(*box.gaps(grid), 0) for box in boxes]) / max(grid.width, grid.height)
    return [boxes[index] for index in np.argsort(-is_word * neighbours / (1 + 9 * grid_distance**2), kind="stable")]


def _evidence(text: str, matcher: Matcher) -> float:
    """Return by how many nats the text's words in the grid beat chance."""
    words = {"".join(filter(str.isalpha, part)).upper() for part in (text, *text.split())}
    return sum(max(matcher.rarity(len(word)), 0) for word in words if matcher.has(word))


def _lines_like(page: Page, boxes: Sequence[Rect], listed: Sequence[TextLine]) -> list[TextLine]:
    """Return the lines that have the size of the `listed` lines, and stand near or in line or have their colours."""
    pairs = BoxPairs(boxes, [line.box for line in listed])
    widths = np.array([[box.width] for box in boxes])
    is_short = widths < MAX_WIDTH_RATIO * max(line.box.width for line in listed)
    is_sized = (pairs.max_height <= MAX_HEIGHT_RATIO * pairs.min_height) & (widths > 0.8 * pairs.min_height)
    is_near = (np.maximum(pairs.across, pairs.down) < NEAR_HEIGHTS * pairs.min_height) & (is_short | (pairs.across < 0))
    is_in_column = (pairs.misalignment < pairs.min_height / 2) & (pairs.down < NEAR_HEIGHTS**2 * pairs.min_height)
    is_in_line = pairs.in_row | is_in_column
    is_placed = (is_sized & (is_near | is_short & is_in_line)).any(axis=1)
    lines = []
    for box, placed in compress(zip(boxes, is_placed, strict=True), is_placed | (is_sized & is_short).any(axis=1)):
        corner = page.pixels[max(box.top - 2, 0), box.left].astype(np.float32)
        if placed or any(colour_distance(corner, each.background) < MAX_COLOUR_DISTANCE for each in listed):
            lines += [
                line
                for line in _lines(page, [box])
                if placed or any(colour_distance(line.colour, each.colour) < MAX_COLOUR_DISTANCE for each in listed)
            ]
    return lines
