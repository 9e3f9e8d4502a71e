"""The page's text that Tesseract has not seen yet, and which of it is worth its time."""

from collections.abc import Sequence
from functools import reduce
from itertools import compress

import numpy as np

from bot.vision.wordlist.blocks import LINE_GAP_HEIGHTS, UNEVEN_HEIGHTS, Pairs, blocks_of
from bot.vision.wordlist.groups import groups_of
from bot.vision.wordlist.ink import SAME_COLOUR, Run
from bot.vision.wordlist.layout import COLUMN_GAP_SIZES
from bot.vision.wordlist.page import Page, Rect
from bot.vision.wordlist.textlines import find_runs

LONGEST = 110  # in run heights: a line of running text as wide as a screen
NEAR = 0.3  # in grid sizes: text farther away is not even lifted, until it is wanted
ALIKE = 1.45  # the most by which two words in one font differ in height
SENTENCE = 2.5  # times the widest entry: what is longer, and stands apart, is no more of the list
NEXT_LINE = 2.5  # in its heights: text like the best block's is read with it, if no farther above or below
LINE_OF_TEXT, WORDS_TO_A_LINE = 20, 4  # in its heights; among so many shorter runs, it is a sentence and can wait
FIRST_SHARE = 0.45  # blocks with this share of the best one's promise are read with it


class Unread:
    def __init__(self, page: Page) -> None:
        self._page = page
        boxes = [box for box in find_runs(page) if box.width < LONGEST * box.height]
        reach = NEAR * max(page.grid_box.width, page.grid_box.height)
        columns = _columns(boxes)
        self._far = [
            box for column in columns if all(max(b.gaps(page.grid_box)) > reach for b in column) for box in column
        ]
        self._blocks = blocks_of(page, [box for box in boxes if box not in self._far])
        self._runs = [run for _, block in self._blocks for run in block]

    def likeliest(self) -> list[Run]:
        best, best_block = self._blocks[0] if self._blocks else (0, [])
        first = [run for promise, block in self._blocks if promise >= FIRST_SHARE * best for run in block]
        more = self.like(best_block or None)
        if best_block:
            whole = reduce(Rect.union, (run.box for run in best_block))
            more = [run for run in more if run.box.gaps(whole)[1] < NEXT_LINE * run.box.height]
        runs = list(dict.fromkeys(first + more))
        words = [run for run in runs if run.box.width < LINE_OF_TEXT * run.box.height]
        return words if len(words) >= WORDS_TO_A_LINE * (len(runs) - len(words)) and words[:1] == runs[:1] else runs

    def like(self, known: Sequence[Run] | None) -> list[Run]:
        """The runs that could be in one list with the known ones; with None, all."""
        reached = self._far if known is None else self._within_reach(known)
        self._far = [box for box in self._far if box not in reached]
        self._runs += self._lifted(reached)
        return list(self._runs) if known is None else akin(self._runs, known)

    def boldest(self, seen: Sequence[Rect]) -> list[Run]:
        """The runs that show only once a pattern behind them is ignored."""
        boxes = find_runs(self._page, boldest=True)
        return self._lifted([box for box in boxes if box.width > box.height and not _is_covered(box, seen)])

    def move_to(self, page: Page) -> None:
        """The same page, whose grid is now known better."""
        self._page = page
        self._runs = [run for run in self._runs if not page.on_grid(*run.box.middle)]

    def remove(self, read: Sequence[Run]) -> None:
        self._runs = [run for run in self._runs if run not in read]

    def _within_reach(self, known: Sequence[Run]) -> list[Rect]:
        """The far boxes that stand on the known runs' background, close to them, or in their rows."""
        corners = self._page.pixels[[max(box.top - 2, 0) for box in self._far], [box.left for box in self._far]]
        differences = np.abs(corners[:, None] - np.array([run.paper for run in known])).max(axis=2)
        whole = reduce(Rect.union, (run.box for run in known))
        beside = COLUMN_GAP_SIZES * max(run.box.height for run in known)
        return [
            box
            for box, difference in zip(self._far, differences.min(axis=1), strict=True)
            for across, down in [box.gaps(whole)]
            if difference < 2 * SAME_COLOUR
            or max(across, down) < LINE_GAP_HEIGHTS * box.height
            or (down < 0 and across < beside)
        ]

    def _lifted(self, boxes: Sequence[Rect]) -> list[Run]:
        return [run for _, block in blocks_of(self._page, boxes) for run in block]


def akin(runs: Sequence[Run], known: Sequence[Run]) -> list[Run]:
    """The runs that could be more of the list: of its size, and beside it, in its colours, or in its ink and rows."""
    if not (runs and known):
        return []
    pairs = Pairs(runs, known)
    beside = (pairs.across < 0) & (pairs.down < LINE_GAP_HEIGHTS * pairs.higher)
    beside |= (pairs.down < 0) & (pairs.across < 4 * pairs.higher)
    alike = (pairs.inks < SAME_COLOUR) & ((pairs.papers < SAME_COLOUR) | (pairs.down < -pairs.lower / 2))
    alike &= pairs.higher <= ALIKE * pairs.lower
    alike[[run.box.width > SENTENCE * max(other.box.width for other in known) for run in runs]] = False
    akin = ((beside & (pairs.higher <= UNEVEN_HEIGHTS * pairs.lower)) | alike).any(axis=1)
    return list(compress(runs, akin))


def _columns(boxes: Sequence[Rect]) -> list[list[Rect]]:
    """Boxes that begin below one another stay together, so that their bullets are seen to be alike."""
    left, top, _, bottom = np.array(boxes).reshape(-1, 4).T
    linked = (np.abs(left[:, None] - left) <= 3) & (np.abs(top[:, None] - top) < LINE_GAP_HEIGHTS * (bottom - top))
    links = [(one, other) for one, other in np.argwhere(linked).tolist()]
    return [[boxes[index] for index in group] for group in groups_of(len(boxes), links)]


def _is_covered(box: Rect, others: Sequence[Rect]) -> bool:
    """Whether boxes on the same line already hold nearly all of it."""
    gaps = [box.gaps(other) for other in others if -box.gaps(other)[1] > 0.55 * other.height]
    return sum(max(-across, 0) for across, _ in gaps) > box.width - box.height / 2
