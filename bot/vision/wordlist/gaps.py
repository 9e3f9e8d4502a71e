"""Where the list may hold more than was read: beyond an edge, under a cover, or in a line that gave no entry."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from bot.vision.rect import Rect
from bot.vision.seen import ListGap
from bot.vision.text.line import Colour, colour_distance
from bot.vision.text.page import Page
from bot.vision.text.prediction import MAX_ERROR_PROB
from bot.vision.wordlist.candidate import Candidate
from bot.vision.wordlist.layout import ListLayout

MIN_COVER_DIFFERENCE = 24  # grey levels: what lies over the list differs from its background by more
MAX_MARGIN = 1.5  # in capital heights: a list with this much room after its last line ends there
MAX_CLIPPED_SIZE = 0.8  # of the entries' size: what shows of a line that its panel clips
MAX_PANEL_REACH = 40  # in capital heights: how far to either side a list's panel is looked for


def find_gap(layout: ListLayout, page: Page, candidates: Sequence[Candidate]) -> ListGap | None:
    """Return where entries may be missing, or None for a list that seems whole."""
    size, boxes = layout.size, [entry.box for entry in layout.entries]
    margin = round(min(max(layout.step - 0.6 * size, 1), MAX_MARGIN * size))
    remnants = [each.box for each in candidates if _is_remnant(each, layout, page)]
    if not _end_shows(layout, page, margin) or not all(page.shows(_grown(box, 0, 0, 2)) for box in boxes + remnants):
        return "below"
    if any(_is_clipped_last_line(each, layout) for each in candidates):
        return "below"
    if not all(page.shows(_grown(box, 2, 0, 0)) for box in boxes + remnants) or _is_covered(layout, page):
        return "covered"
    guessed_ends = [entry.box for entry in layout.entries if entry.match.reading.error_probs[-1:] == (MAX_ERROR_PROB,)]
    if not all(page.shows(_grown(box, round(size), 0, 0)) for box in guessed_ends):
        return "covered"
    grid_top = page.grid_box.top - page.steps[1]  # A picture may be cropped as close to its list as to its grid.
    if not all(page.shows(_grown(box, 0, margin // 2 + 1 if box.top < grid_top else 1, 0)) for box in boxes + remnants):
        return "above"
    return "unread" if _skips_a_line(layout, page, candidates) else None


def _end_shows(layout: ListLayout, page: Page, margin: int) -> bool:
    """Whether there is free room where a further entry would stand: under a column, or in the last row."""
    ends = layout.columns if layout.has_columns else layout.rows[-1:]
    if any(page.shows(_grown(line[-1].box, 0, 0, margin)) for line in ends):
        return True
    *others, last = (row[-1].box.right - row[0].box.left for row in layout.rows)
    widest = max(entry.box.width for entry in layout.entries)
    return not layout.has_columns and last + layout.gap + widest <= max(others, default=0)


def touches_edge(box: Rect, page: Page) -> bool:
    return not page.shows(_grown(box, 1, 1, 1))


def _grown(box: Rect, across: int, up: int, down: int) -> Rect:
    return Rect(box.left - across, box.top - up, box.right + across, box.bottom + down)


def _is_remnant(text: Candidate, layout: ListLayout, page: Page) -> bool:
    """Whether the text is a line that the picture's edge cuts, near the entries and in their colour."""
    if text.box.height > 1.5 * layout.size or text.box.width < layout.size or not touches_edge(text.box, page):
        return False
    return any(
        colour_distance(text.colour, entry.colour) < colour_distance(entry.colour, entry.background) / 3
        and text.box.gaps(entry.box)[0] < layout.gap
        and text.box.gaps(entry.box)[1] < layout.step
        for entry in layout.entries
    )


def _is_clipped_last_line(text: Candidate, layout: ListLayout) -> bool:
    """Whether the text is the list's last line, and its panel clips it.

    Such a line is as wide as the others, but it is lower and ends above its baseline. It may still be easy to read.
    """
    is_low = text.size < MAX_CLIPPED_SIZE * layout.size and text.box.width > 1.5 * layout.size
    if not is_low or any(entry.box.top > text.box.bottom for entry in layout.entries):
        return False
    above = [each for each in layout.entries if text.box.gaps(each.box)[0] < 0 and not text.box.in_row_with(each.box)]
    if not above:
        return False
    baselines, last = sorted(each.baseline for each in above), max(above, key=lambda each: each.baseline)
    step = median(np.diff(baselines).tolist() or [layout.step])
    return (
        colour_distance(text.colour, last.colour) < colour_distance(last.colour, last.background) / 3
        and abs(text.box.top - last.box.top - step) < 0.4 * layout.size
        and last.baseline + step - text.box.bottom > (1 - MAX_CLIPPED_SIZE) * layout.size
        and text.letter_width > 0.85 * last.letter_width
    )


def _is_covered(layout: ListLayout, page: Page) -> bool:
    """Whether a plain surface of another colour begins just after the last entry, or beside a few of them."""
    entries, last = layout.entries, layout.rows[-1][0]
    if any(
        colour_distance(e.background, last.background) > MIN_COVER_DIFFERENCE
        for e in entries
        if e.match.is_match and e.clarity > 0.9
    ):
        return False  # among chips of several colours, or on a picture, another colour means nothing
    down = round(min(max(layout.step - 0.3 * layout.size, 3), 2.5 * layout.size))
    below = last.box._replace(top=last.box.bottom + down - 2, bottom=last.box.bottom + down)
    margins = [_margin_pixels(entry, page) for entry in entries]

    def is_cover(strip: Rect, entry: Candidate) -> bool:
        """A colour that lies beside most entries belongs to their chips, which may be shaded from end to end."""
        if not _is_cover(strip, entry, page):
            return False
        colour = _pixels_in(page, strip).mean(axis=0)
        alike = [(np.abs(each - colour).max(axis=1) < MIN_COVER_DIFFERENCE).sum() for each in margins]
        return 2 * sum(count >= strip.height for count in alike) <= len(entries)

    touched = sum(any(is_cover(strip, entry) for strip in _strips_beside(entry)) for entry in entries)
    return 0 < touched <= len(entries) / 2 or _is_cover(below, last, page)  # what stands beside most is their icon


def _margin_pixels(entry: Candidate, page: Page) -> Colour:
    """Return the pixels just to the left and the right of the entry."""
    box, reach = entry.box, round(1.2 * entry.size)
    sides = box._replace(left=box.left - reach, right=box.left), box._replace(left=box.right, right=box.right + reach)
    return np.vstack([_pixels_in(page, side) for side in sides])


def _strips_beside(entry: Candidate) -> list[Rect]:
    left, top, right, bottom = entry.box
    strips = []
    for far in (max(5, round(0.45 * entry.size)), round(1.2 * entry.size)):  # a letter may be lost with the cover
        strips += [Rect(right + far - 2, top, right + far, bottom), Rect(left - far, top, left - far + 2, bottom)]
    return strips


def _is_cover(strip: Rect, entry: Candidate, page: Page) -> bool:
    """Whether the strip lies on a plain surface of a new colour: not what surrounds the entry's own chip or panel."""
    colours = _pixels_in(page, strip)
    if not len(colours) or colour_distance(colours[0], entry.background) <= MIN_COVER_DIFFERENCE:
        return False
    if max(strip.gaps(page.grid_box)) < 1.2 * max(page.steps) or np.ptp(colours, axis=0).max() > MIN_COVER_DIFFERENCE:
        return False
    colour, box, reach = colours.mean(axis=0), entry.box, round(MAX_PANEL_REACH * entry.size)
    sides = [box._replace(left=box.left - reach, right=box.left), box._replace(left=box.right, right=box.right + reach)]
    others = [_pixels_in(page, side) for side in sides if max(side.gaps(strip)) >= 0]
    return not any((np.abs(side - colour).max(axis=1) < MIN_COVER_DIFFERENCE).sum() > 3 * box.height for side in others)


def _skips_a_line(layout: ListLayout, page: Page, candidates: Sequence[Candidate]) -> bool:
    """Whether something shows between two entries of a column, where a line would fit and no text was read."""
    if not layout.has_columns:
        return False
    for upper, lower in (pair for column in layout.columns for pair in pairwise(column)):
        if lower.box.middle[1] - upper.box.middle[1] > 1.7 * layout.step:
            left, top, right, bottom = upper.box
            line = Rect(
                left, round(top + layout.step + layout.size / 4), right, round(bottom + layout.step - layout.size / 4)
            )
            is_read = any(
                max(line.gaps(each.box)) < 0 and each.error_prob < 0.1 and each.letters for each in candidates
            )
            differs = np.abs(_pixels_in(page, line) - upper.background).max(axis=1) > 2 * MIN_COVER_DIFFERENCE
            if not is_read and differs.sum() > 0.04 * len(differs):
                return True
    return False


def _pixels_in(page: Page, box: Rect) -> Colour:
    left, top, right, bottom = (max(side, 0) for side in box)
    return page.pixels[top:bottom, left:right].reshape(-1, 3).astype(np.float32)
