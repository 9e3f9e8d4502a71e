"""Before anything is read: which runs stand together like a list, and which of their marks are bullets."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bot.vision.wordlist.groups import groups_of
from bot.vision.wordlist.ink import Run, lift
from bot.vision.wordlist.page import Page, Rect

UNEVEN = 1.75  # the most by which two words of one font differ in height, as "jolly" and "moon" do
LINES_APART = 4.0  # in heights: the widest gap between the lines of a list
WORDS_APART = 9.0  # and between the words of a row
FIRST_SHARE = 0.45  # blocks with this share of the best one's promise are read with it
LEAST_BULLETS = 3


def blocks_of(page: Page, boxes: Sequence[Rect]) -> list[tuple[float, list[Run]]]:
    """All the runs, in blocks, each with its promise; the most promising first."""
    runs = [run for box in boxes if (run := lift(page.pixels, box)) and run.clarity > 0]
    runs = _without_bullets(runs, page)
    links = np.argwhere(np.triu(_together(runs))).tolist()
    blocks = [[runs[index] for index in group] for group in groups_of(len(runs), links)]
    return sorted(((_promise(block, page), block) for block in blocks), key=lambda pair: -pair[0])


def _together(runs: Sequence[Run]) -> NDArray[np.bool_]:
    left, top, right, bottom = np.array([run.box for run in runs], float).reshape(-1, 4).T
    height = bottom - top
    lower, higher = np.minimum.outer(height, height), np.maximum.outer(height, height)
    across = np.maximum.outer(left, left) - np.minimum.outer(right, right)
    down = np.maximum.outer(top, top) - np.minimum.outer(bottom, bottom)
    stacked = (across < 0) & (down < LINES_APART * higher)
    in_a_row = (down < -lower / 2) & (across < WORDS_APART * higher)
    papers = np.array([run.paper for run in runs]).reshape(-1, 3)
    same_paper = np.abs(papers[:, None] - papers).max(axis=2, initial=0) < 40
    return np.asarray((higher <= UNEVEN * lower) & (stacked | in_a_row) & same_paper)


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
    all_marks = np.array(list(marks.values()))
    rests = {}
    for run, mark in marks.items():
        twins = (np.abs(all_marks - mark) <= 0.12 * mark + 1).all(axis=1).sum()
        aligned = sum(abs(other.box.left - run.box.left) <= 2 for other in runs)
        if twins >= max(LEAST_BULLETS, aligned / 4):
            rests[run] = lift(page.pixels, run.box._replace(left=run.box.left + run.blobs[1][0]))
    bulleted = [(run.box, rest.box) for run, rest in rests.items() if rest]
    for run in runs:  # a bullet that touches its word, or is broken, in a column of bullets
        column = [
            rest for box, rest in bulleted if max(abs(box.left - run.box.left), abs(box.height - run.box.height)) <= 2
        ]
        if run not in rests and column and len(bulleted) >= LEAST_BULLETS and column[0].height < 0.85 * run.box.height:
            box = run.box._replace(left=min(rest.left for rest in column))
            rests[run] = lift(page.pixels, box) if box.width > box.height else None
    return [rests.get(run) or run for run in runs]


def _first_mark(run: Run) -> NDArray[np.float64] | None:
    """The width, height and heaviness of a first blob that a space parts from the next."""
    if len(run.blobs) < 2:
        return None
    starts, ends = np.array(run.blobs).T
    first, *others = (starts[1:] - ends[:-1]).tolist()
    usual = sorted(others)[len(others) // 2] if others else 0
    mark, rest = run.ink[:, : ends[0]], run.ink[:, ends[0] :]
    height, rest_height = (np.count_nonzero(ink.max(axis=1) > 0.3) for ink in (mark, rest))
    is_apart = first >= 0.2 * run.box.height + 1.2 * usual
    is_box = first > usual and height > 1.2 * rest_height and abs(ends[0] - height) <= 1 and mark.mean() < 0.25
    if not (is_apart or is_box) or ends[0] > 1.4 * run.box.height:
        return None
    return np.array([ends[0], height, math.sqrt(mark.sum())])
