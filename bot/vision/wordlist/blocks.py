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
MOST_RUNS = 400
LEAST_BULLETS = 3


def blocks_of(page: Page, boxes: Sequence[Rect]) -> list[tuple[float, list[Run]]]:
    """All the runs, in blocks, each with its promise; the most promising first."""
    near_first = sorted(boxes, key=lambda box: max(box.gaps(page.grid_box)))[:MOST_RUNS]
    runs = [run for box in near_first if (run := lift(page.pixels, box)) and run.clarity > 0]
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


def without_bullets(runs: Sequence[Run], page: Page) -> dict[Run, Run]:
    """For each run that begins with the same mark as several others, set apart from its letters: the rest of it."""
    marks = {run: mark for run in runs if (mark := _first_mark(run)) is not None}
    rests = {}
    for run, mark in marks.items():
        twins = sum(bool((np.abs(mark - other) <= 0.12 * mark + 1).all()) for other in marks.values())
        aligned = [other for other in runs if abs(other.box.left - run.box.left) <= 2]
        if twins >= max(LEAST_BULLETS, len(aligned) / 4):
            box = run.box._replace(left=run.box.left + run.blobs[1][0])
            if rest := lift(page.pixels, box):
                rests[run] = rest
    return rests


def _first_mark(run: Run) -> NDArray[np.float64] | None:
    """The width, height and heaviness of a first blob that a space parts from the next."""
    if len(run.blobs) < 2:
        return None
    starts, ends = np.array(run.blobs).T
    first, *others = (starts[1:] - ends[:-1]).tolist()
    usual = sorted(others)[len(others) // 2] if others else 0
    if first < 0.2 * run.box.height + 1.2 * usual or ends[0] > 1.4 * run.box.height:
        return None
    mark = run.ink[:, : ends[0]]
    return np.array([ends[0], np.count_nonzero(mark.max(axis=1) > 0.3), math.sqrt(mark.sum())])
