"""Before anything is read: which runs stand together like a list, and which of their marks are bullets."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bot.vision.wordlist.groups import groups_of
from bot.vision.wordlist.ink import INKED, Run, lift
from bot.vision.wordlist.page import Page, Rect

UNEVEN_HEIGHTS = 2.1  # the most by which two words of one font differ in height, as "jolly" and "moon" do
LINE_GAP_HEIGHTS = 4.0  # in heights: the widest gap between the lines of a list
WORD_GAP_HEIGHTS = 9.0  # and between the words of a row
SAME_PAPER = 32  # grey levels
LEAST_BULLETS = 3
TALL = 0.85  # of a run's height: where the letters have less, its bullet sets that


def blocks_of(page: Page, boxes: Sequence[Rect]) -> list[tuple[float, list[Run]]]:
    """All the runs, in blocks, each with its promise; the most promising first."""
    runs = [run for box in boxes if (run := lift(page.pixels, box)) and run.clarity > 0]
    runs = _without_bullets(runs, page)
    links = [(one, other) for one, other in np.argwhere(np.triu(_together(runs))).tolist()]
    blocks = [[runs[index] for index in group] for group in groups_of(len(runs), links)]
    return sorted(((_promise(block, page), block) for block in blocks), key=lambda pair: -pair[0])


class Pairs:
    """How each of some runs compares with each of some others, as tables."""

    def __init__(self, runs: Sequence[Run], others: Sequence[Run]) -> None:
        one, other = (
            np.array([(*r.box, *r.colour, *r.paper) for r in side]).reshape(-1, 10) for side in (runs, others)
        )
        one = one[:, None]
        heights = one[..., 3] - one[..., 1], other[:, 3] - other[:, 1]
        self.lower, self.higher = np.minimum(*heights), np.maximum(*heights)
        gaps = np.maximum(one[..., :2], other[:, :2]) - np.minimum(one[..., 2:4], other[:, 2:4])
        self.across, self.down = gaps[..., 0], gaps[..., 1]
        squares = (one[..., 4:] - other[:, 4:]) ** 2
        self.inks, self.papers = np.sqrt(squares[..., :3].mean(axis=2)), np.sqrt(squares[..., 3:].mean(axis=2))


def _together(runs: Sequence[Run]) -> NDArray[np.bool_]:
    pairs = Pairs(runs, runs)
    stacked = (pairs.across < 0) & (pairs.down < LINE_GAP_HEIGHTS * pairs.higher)
    in_a_row = (pairs.down < -pairs.lower / 2) & (pairs.across < WORD_GAP_HEIGHTS * pairs.higher)
    return np.asarray(
        (pairs.higher <= UNEVEN_HEIGHTS * pairs.lower) & (stacked | in_a_row) & (pairs.papers < SAME_PAPER)
    )


def _promise(block: Sequence[Run], page: Page) -> float:
    """More for more words, of a size like the grid's letters, on a plain ground, and near the grid."""
    grid = page.grid_box
    away = max(0, min(max(run.box.gaps(grid)) for run in block)) / max(grid.width, grid.height, 1)
    words = 0.0
    for run in block:
        length = run.box.width / run.box.height
        size = max(0.0, abs(math.log(run.box.height / page.letter_height / 0.8)) - 0.4)
        words += run.clarity * min(run.contrast / 60, 1) * min(length / 3, 1.5) ** 2 * math.exp(-2 * size**2)
    return float(words**0.7 / (1 + (4 * away) ** 2))


def _without_bullets(runs: Sequence[Run], page: Page) -> list[Run]:
    """A bullet is a mark that several runs begin with, set apart from their letters."""
    marks = {run: mark for run in runs if (mark := _first_mark(run)) is not None}
    all_marks, lefts = np.array(list(marks.values())), np.array([run.box.left for run in runs])
    rests = {}
    for run, mark in marks.items():
        twins = (np.abs(all_marks - mark) <= 0.12 * mark + 1).all(axis=1).sum()
        aligned = (np.abs(lefts - run.box.left) <= 2).sum()
        if twins >= max(LEAST_BULLETS, aligned / 4):
            rests[run] = lift(page.pixels, run.box._replace(left=run.box.left + run.blobs[1][0]))
    bulleted = [(run.box, rest.box) for run, rest in rests.items() if rest]
    if len(bulleted) >= LEAST_BULLETS:
        rests |= {run: _past_a_tall_bullet(run, bulleted, page) for run in runs if run not in rests}
    return [rests.get(run) or run for run in runs]


def _past_a_tall_bullet(run: Run, bulleted: Sequence[tuple[Rect, Rect]], page: Page) -> Run | None:
    """One that touches its word, or is broken. `bulleted` has other entries' boxes, with and without theirs."""
    left, height = run.box.left, run.box.height
    alike = [(box, rest) for box, rest in bulleted if abs(box.height - height) <= 2 and rest.height < TALL * height]
    column = [rest.left for box, rest in alike if abs(box.left - left) <= height / 3]
    elsewhere = [left + rest.left - box.left for box, rest in alike]
    box = run.box._replace(left=min(column or elsewhere or [run.box.right]))
    rest = lift(page.pixels, box) if box.width > box.height else None
    if column or not rest:
        return rest
    mark = run.ink[:, : box.left - left].max(axis=1) > INKED / 2  # no capital rises above and hangs below its word
    is_around = run.box.top + 1 < rest.box.top and rest.box.bottom < run.box.bottom - 1 and mark.all()
    return rest if is_around else None


def _first_mark(run: Run) -> NDArray[np.float64] | None:
    """The width, height and heaviness of a first blob that a space parts from the next."""
    if len(run.blobs) < 2:
        return None
    first, *others = (start - end for (_, end), (start, _) in pairwise(run.blobs))
    usual, width = sorted(others)[len(others) // 2] if others else 0, run.blobs[0][1]
    is_apart = first >= 0.2 * run.box.height + 1.2 * usual
    may_be_box = first > usual and abs(width - run.box.height) <= 1
    if not (is_apart or may_be_box) or width > 1.4 * run.box.height:
        return None
    mark, rest = run.ink[:, :width], run.ink[:, width:]
    height, rest_height = (np.count_nonzero(ink.max(axis=1) > 0.3) for ink in (mark, rest))
    if not (is_apart or (height > 1.2 * rest_height and mark.mean() < 0.25)):
        return None
    return np.array([width, height, math.sqrt(mark.sum())])
