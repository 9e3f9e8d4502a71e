"""Where the list may hold more than was read: beyond an edge, under a cover, or in a line that gave no text."""

from collections.abc import Iterator, Sequence

import numpy as np

from bot.vision.wordlist.entries import Entry
from bot.vision.wordlist.ink import Colour, Run, distance, lift
from bot.vision.wordlist.layout import UNEVEN, Layout, in_a_column, middle
from bot.vision.wordlist.page import Page, Rect

OTHER_COLOUR = 24  # grey levels: what lies over the list differs from its background by more
CLIPPED = 0.8  # of the list's size: an entry lower than this has lost its top or its foot


def is_clipped(entry: Entry, page: Page) -> bool:
    """Whether it touches the picture's edge."""
    left, top, right, bottom = entry.box
    return not page.shows(Rect(left - 1, top - 1, right + 1, bottom + 1))


def is_cut_off(layout: Layout, page: Page) -> bool:
    """Whether the picture ends before the next line could begin, or something lies over the list."""
    between = max(round((layout.step or 0) - 1.2 * layout.size), 1)
    for entry in layout.members:
        left, top, right, bottom = entry.box
        if not page.shows(Rect(left - 1, top - 1, right + 1, bottom + min(between, round(layout.size)))):
            return True
    ends = [max(layout.members, key=lambda entry: side * middle(entry.box)) for side in (1, -1)]
    if len(layout.members) > 2 and any(entry.size < CLIPPED * layout.size - 1 and not entry.struck for entry in ends):
        return True
    touched = sum(_is_touched(entry, page) for entry in layout.members)
    return 0 < touched <= len(layout.members) / 2 and _is_plain(layout)


def overlooked(layout: Layout, page: Page, entries: Sequence[Entry], due: Sequence[Run]) -> list[Run]:
    """Ink of the list's colour where its next line would be, but no text was found: it may touch a picture there."""
    taken = [entry.box for entry in entries if entry.size < UNEVEN * layout.size or entry.is_sure or entry.holds]
    taken += [run.box for run in due]
    runs = []
    for box, beside in _next_places(layout):
        core = box._replace(top=box.top + box.height // 3, bottom=box.bottom - box.height // 3)
        if not page.shows(core) or any(max(core.gaps(other)) < 0 for other in [*taken, page.grid_box]):
            continue
        run = lift(page.pixels, Rect(max(box.left, 0), max(box.top, 0), box.right + round(layout.size), box.bottom))
        if run and len(run.blobs) > 2 and distance(run.colour, beside.run.colour) < beside.run.contrast / 4:
            runs.append(run)
            taken.append(box)
    return runs


def skips_a_line(layout: Layout, page: Page, entries: Sequence[Entry]) -> bool:
    """Whether a place within a column shows something, though nothing was read there."""
    for box, above in _next_places(layout):
        below = [e for e in layout.members if e.box.top > box.top and in_a_column(above.box, e.box, layout.size)]
        if box.top > above.box.top and below and not any(max(box.gaps(e.box)) < -box.height / 3 for e in entries):
            colours = _colours(page, box._replace(top=box.top + box.height // 4, bottom=box.bottom - box.height // 4))
            if (np.abs(colours - above.run.paper).max(axis=1) > 2 * OTHER_COLOUR).mean() > 0.04:
                return True
    return False


def _next_places(layout: Layout) -> Iterator[tuple[Rect, Entry]]:
    """The line above and the line below each entry of a column, where no member stands."""
    if not (layout.has_columns and layout.step):
        return
    half = min(layout.step / 2, 0.85 * layout.size)
    for entry in layout.members:
        column = [other.box for other in layout.members if other.box.gaps(entry.box)[0] < 0]
        left, right = min(box.left for box in column), max(box.right for box in column)
        for level in (middle(entry.box) - layout.step, middle(entry.box) + layout.step):
            if all(abs(middle(box) - level) > 0.7 * layout.step for box in column):
                yield Rect(left - 1, round(level - half), right + 1, round(level + half)), entry


def _is_plain(layout: Layout) -> bool:
    """Whether all entries have one background: not chips of several colours, nor a picture."""
    return all(distance(entry.run.paper, layout.members[0].run.paper) < OTHER_COLOUR for entry in layout.members)


def _is_touched(entry: Entry, page: Page) -> bool:
    """Whether a plain surface of another colour begins right at one of its ends."""
    left, top, right, bottom = entry.box
    near, far = 2, max(4, round(0.3 * entry.size))
    for beside in (Rect(right + near, top, right + far, bottom), Rect(left - far, top, left - near, bottom)):
        colours = _colours(page, beside)
        if len(colours) and all(
            distance(c, entry.run.paper) > OTHER_COLOUR for c in np.percentile(colours, (10, 90), 0)
        ):
            return True
    return False


def _colours(page: Page, box: Rect) -> Colour:
    left, top, right, bottom = (max(side, 0) for side in box)
    return page.pixels[top:bottom, left:right].reshape(-1, 3).astype(np.float32)
