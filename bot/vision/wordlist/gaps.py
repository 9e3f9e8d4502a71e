"""Where the list may hold more than was read: beyond an edge, under a cover, or in a line that gave no text."""

from collections.abc import Sequence

import numpy as np

from bot.vision.seen import ListGap
from bot.vision.wordlist.entries import Entry
from bot.vision.wordlist.ink import Colour, distance
from bot.vision.wordlist.layout import BESIDE, UNEVEN_SIZES, Layout, in_a_column, middle
from bot.vision.wordlist.page import Page, Rect

OTHER_COLOUR = 24  # grey levels: what lies over the list differs from its background by more
CLIPPED = 0.85  # of the list's size: an entry lower than this has lost its top or its foot
WIDEST_MARGIN = 1.5  # in sizes: a list with this much room after its last line ends there
PANEL = 40  # in sizes: how far to either side a list's panel is looked for


def is_clipped(entry: Entry, page: Page) -> bool:
    """Whether it touches the picture's edge."""
    left, top, right, bottom = entry.box
    return not page.shows(Rect(left - 1, top - 1, right + 1, bottom + 1))


def cut_off(layout: Layout, page: Page, entries: Sequence[Entry]) -> ListGap | None:
    """Where the picture ends before the next line could show, or else whether something lies over the list."""
    margin = round(min(max((layout.step or 0) - 0.6 * layout.size, 1), WIDEST_MARGIN * layout.size))
    boxes = [entry.box for entry in layout.members]
    if not all(page.shows(box._replace(bottom=box.bottom + margin)) for box in boxes):
        return "below"
    if _is_covered(layout, page, entries):
        return "covered"
    return None if all(page.shows(box._replace(top=box.top - margin // 2)) for box in boxes) else "above"


def _is_covered(layout: Layout, page: Page, entries: Sequence[Entry]) -> bool:
    members, size = layout.members, layout.size
    if not all(page.shows(e.box._replace(left=e.box.left - 2, right=e.box.right + 2)) for e in members):
        return True
    remnants = [entry for entry in entries if entry.box.height < UNEVEN_SIZES * size and is_clipped(entry, page)]
    inked = (e for e in remnants if any(distance(e.run.colour, m.run.colour) < m.run.contrast / 3 for m in members))
    if any(layout.oddness(entry) <= BESIDE for entry in inked):
        return True
    first, last = (end(members, key=lambda entry: middle(entry.box)) for end in (min, max))
    if any(entry.size < CLIPPED * size - 1 and not (entry.is_sure or entry.struck) for entry in (first, last)):
        return True
    if any(distance(entry.run.paper, first.run.paper) > OTHER_COLOUR for entry in members if entry.is_sure):
        return False  # among chips of several colours, or on a picture, another colour means nothing
    down = round(min(max((layout.step or 0) - 0.3 * size, 3), 2.5 * size))
    below = last.box._replace(top=last.box.bottom + down - 2, bottom=last.box.bottom + down)
    touched = sum(any(_is_cover(strip, entry, page) for strip in _ends(entry)) for entry in members)
    return 0 < touched <= len(members) / 2 or _is_cover(below, last, page)  # what stands beside most is their icon


def skips_a_line(layout: Layout, page: Page, entries: Sequence[Entry]) -> bool:
    """Whether a place within a column shows something, though nothing was read there."""
    for box, above in layout.next_places():
        below = [e for e in layout.members if e.box.top > box.top and in_a_column(above.box, e.box, layout.size)]
        is_read = any(max(box.gaps(entry.box)) < -box.height / 3 for entry in entries)
        if box.top > above.box.top and below and not is_read:
            colours = _colours(page, box._replace(top=box.top + box.height // 4, bottom=box.bottom - box.height // 4))
            if (np.abs(colours - above.run.paper).max(axis=1) > 2 * OTHER_COLOUR).mean() > 0.04:
                return True
    return False


def _ends(entry: Entry) -> list[Rect]:
    """Strips beside its first and last letters."""
    left, top, right, bottom = entry.box
    strips = []
    for far in (max(5, round(0.45 * entry.size)), round(1.2 * entry.size)):  # a letter may be lost with the cover
        strips += [Rect(right + far - 2, top, right + far, bottom), Rect(left - far, top, left - far + 2, bottom)]
    return strips


def _is_cover(strip: Rect, entry: Entry, page: Page) -> bool:
    """Whether the strip lies on a plain surface of a new colour: not what surrounds the entry's own chip or panel."""
    colours = _colours(page, strip)
    if not len(colours) or distance(colours[0], entry.run.paper) <= OTHER_COLOUR:
        return False
    if max(strip.gaps(page.grid_box)) < 1.2 * max(page.steps) or np.ptp(colours, axis=0).max() > OTHER_COLOUR:
        return False
    colour, box, reach = colours.mean(axis=0), entry.box, round(PANEL * entry.size)
    sides = [box._replace(left=box.left - reach, right=box.left), box._replace(left=box.right, right=box.right + reach)]
    others = [_colours(page, side) for side in sides if max(side.gaps(strip)) >= 0]
    return not any((np.abs(side - colour).max(axis=1) < OTHER_COLOUR).sum() > 3 * box.height for side in others)


def _colours(page: Page, box: Rect) -> Colour:
    left, top, right, bottom = (max(side, 0) for side in box)
    return page.pixels[top:bottom, left:right].reshape(-1, 3).astype(np.float32)
