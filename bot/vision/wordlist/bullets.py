"""Find the bullets, boxes and numbers before entries by where they stand, since they may read as anything."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from bot.vision.text.line import MIN_STROKE_SHADE, TextLine
from bot.vision.wordlist.candidate import Candidate
from bot.vision.wordlist.pairs import BoxPairs

MAX_BULLET_WIDTH, MIN_SPACE = 1.7, 0.2  # in line heights
MAX_BULLET_ASPECT = 1.3  # of its width to its height, where it was detected apart from its entry
MIN_BULLETS, MIN_BULLET_SHARE = 3, 0.6  # the fewest bullets in a column or row, as a count and as a share of its lines


def bullet_spaces(lines: Sequence[TextLine]) -> dict[TextLine, tuple[int, int]]:
    """Return the edges of the space after each bullet. Most lines of a bulleted column or row have such a space."""
    spaces = {line: space for line in lines if (space := _first_space(line))}
    boxes = [line.box for line in lines]
    pairs = BoxPairs(boxes, boxes)
    offsets = np.abs([pairs.offsets[0], pairs.downwards])
    aligned = (offsets < 0.6 * pairs.min_height) & (pairs.max_height < 1.6 * pairs.min_height)
    counts = aligned @ np.array([line in spaces for line in lines], float)  # in each line's column, and in its row
    has_bullets = ((counts >= MIN_BULLETS) & (counts >= MIN_BULLET_SHARE * aligned.sum(axis=2))).any(axis=0)
    return {line: spaces[line] for line, is_kept in zip(lines, has_bullets, strict=True) if is_kept and line in spaces}


def _first_space(line: TextLine) -> tuple[int, int] | None:
    """Return the widest gap near the line's start, if the shape before that gap stands apart from the text.

    A shape stands apart by a gap that is wider than those between the letters, and by reaching above and below them.
    """
    gaps = [(left, right) for (_, left), (right, _) in pairwise(line.blobs)]
    early = [gap for gap in gaps if gap[0] - line.box.left < MAX_BULLET_WIDTH * line.box.height]
    if not early:
        return None
    left, right = max(early, key=lambda gap: gap[1] - gap[0])
    usual = median([end - start for start, end in gaps if start > left] or [0])
    apart = right - left - usual + 2 * _overhang(line, left)
    return (left, right) if apart > MIN_SPACE * line.box.height else None


def _overhang(line: TextLine, x: int) -> int:
    """Return by how many pixels the strokes to the left of x reach both above and below all the others."""
    strokes, split = line.shades > MIN_STROKE_SHADE, x - line.box.left
    before, after = (np.flatnonzero(part.any(axis=1)) for part in (strokes[:, :split], strokes[:, split:]))
    return max(int(min(after[0] - before[0], before[-1] - after[-1])), 0)


def without_bullet_columns(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Return the candidates, less the square ones that are repeated down a column. Each may read as other letters."""
    squares = [each for each in candidates if each.box.width <= MAX_BULLET_ASPECT * each.box.height]
    pairs = BoxPairs([each.box for each in squares], [each.box for each in squares])
    copies = ((pairs.offsets.max(axis=0) <= 1) & (pairs.max_height - pairs.min_height <= 1)).sum(axis=1)
    bullets = {each for each, count in zip(squares, copies, strict=True) if count >= MIN_BULLETS}
    return [each for each in candidates if each not in bullets]
