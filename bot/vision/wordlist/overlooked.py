"""Once the list's colour and spacing are known, look again for text that touched a picture and was lost with it."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from bot.vision.wordlist.entries import Entry
from bot.vision.wordlist.ink import SAME_COLOUR, Run, distance, lift, stretches
from bot.vision.wordlist.layout import UNEVEN_SIZES, Layout
from bot.vision.wordlist.page import Page, Rect

LETTER_GAP = 0.25  # in sizes: ink this close to a word is more of the word
SLICED = 0.6  # of a run's usual ink: an outer row with as much is no letter's tip
MOST_LINES = 4
NEAR = 4  # in sizes: how far above or below the list such lines are looked for
LONGEST = 12  # in sizes: the most that a word can have lost


def overlooked(layout: Layout, page: Page, entries: Sequence[Entry]) -> list[Run]:
    """Lines where a column should go on, entries with more letters beside them, and lines that touch."""
    taken = [entry.box for entry in entries if entry.size < UNEVEN_SIZES * layout.size or entry.is_sure or entry.holds]
    runs = []
    for box, beside in layout.next_places():
        core = box._replace(top=box.top + box.height // 3, bottom=box.bottom - box.height // 3)
        if not page.shows(core) or any(max(core.gaps(other)) < 0 for other in [*taken, page.grid_box]):
            continue
        run = lift(page.pixels, Rect(max(box.left, 0), max(box.top, 0), box.right + round(layout.size), box.bottom))
        if not run or len(run.blobs) <= 2 or _is_a_slice(run, box):
            continue
        if distance(run.colour, beside.run.colour) < beside.run.contrast / 4:
            runs.append(run)
            taken.append(box)
    widened = [run for entry in layout.members if not entry.struck and (run := _widened(entry, page))]
    widened = [run for run in widened if sum(max(run.box.gaps(entry.box)) < 0 for entry in layout.members) < 2]
    near = (e for e in entries if any(e.box.gaps(other.box)[1] < NEAR * layout.size for other in layout.members))
    parted = (line for entry in near if not (entry.is_sure or entry.backed) for line in _lines_of(entry, layout, page))
    return runs + [run for run in (*widened, *parted) if run]


def _is_a_slice(run: Run, box: Rect) -> bool:
    """Whether the box cuts through larger letters, such as a heading's."""
    rows = [run.ink[0]] * (run.box.top < box.top) + [run.ink[-1]] * (run.box.bottom >= box.bottom)
    return any(row.mean() > SLICED * run.ink.mean() for row in rows)


def _lines_of(entry: Entry, layout: Layout, page: Page) -> list[Run | None]:
    """The lines of what is as tall as several, where they touch in a tight list."""
    box = entry.box
    count = 1 + round((box.height - 1.2 * layout.size) / layout.step) if layout.step else 1
    if (
        not 1 < count <= MOST_LINES
        or len(entry.run.blobs) < 2
        or distance(entry.run.colour, layout.members[0].run.colour) > SAME_COLOUR
    ):
        return []
    rows, margin = entry.run.ink.sum(axis=1), max(box.height // (4 * count), 1)
    evenly = (box.height * line // count for line in range(1, count))
    cuts = [0, *(y - margin + int(rows[y - margin : y + margin + 1].argmin()) for y in evenly), box.height]
    return [
        lift(page.pixels, box._replace(top=box.top + top + 1, bottom=box.top + bottom))
        for top, bottom in pairwise(cuts)
    ]


def _widened(entry: Entry, page: Page) -> Run | None:
    box, reach = entry.box, round(LONGEST * entry.size)
    start = max(box.left - reach, 0)
    strip = page.pixels[box.top + 1 : box.bottom, start : box.right + reach]
    inked = (np.abs(strip - entry.run.colour).sum(axis=2) < 1.2 * entry.run.contrast).any(axis=0)
    blobs = [(start + left, start + right) for left, right in stretches(inked)]
    left, right, gap = box.left, box.right, LETTER_GAP * entry.size + 1
    for begin, end in blobs:
        right = max(right, end) if begin <= right + gap else right
    for begin, end in reversed(blobs):
        left = min(left, begin) if end >= left - gap else left
    if not 0.5 * entry.size < right - left - box.width < reach:
        return None
    return lift(page.pixels, box._replace(left=left, right=right))
