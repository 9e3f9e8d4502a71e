"""A puzzle, and how the screen shows it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.desktop import Area, Point
from bot.player.puzzle import ScreenPuzzle
from bot.vision.notices import LIST_CUT_OFF
from bot.vision.seen import ListGap

ORIGIN = Point(0, 0)
MAX_NOTCHES = 8  # in one turn of the wheel

WheelSide = Literal["over", "beside"]


@dataclass(frozen=True)
class Scroller:
    """A page or a box that the wheel moves."""

    viewport: Area  # the part of the screen in which it was seen to move
    notch: float  # points by which one click moves its contents up
    offsets: tuple[float, float]  # how far its contents can move up, least and most; infinite with no known end
    side: WheelSide | None = None  # of the grid, where the wheel moves the page


@dataclass(frozen=True, eq=False)
class PageView:
    puzzle: ScreenPuzzle
    screen_area: Area  # the monitor or the region that was captured
    page_ends: frozenset[ListGap] = frozenset()  # "above" and "below", where the page is known to end
    wheel_watched_s: float = math.inf  # The wheel is known to move nothing unseen, on a screen that lags by less.
    shift: Point = ORIGIN  # from the page to the screen, when play begins
    page: Scroller | None = None
    list_box: Scroller | None = None  # its viewport is in page coordinates, since the box scrolls with the page
    boxed_list: ScreenPuzzle | None = None  # the reading of all that the box holds

    @classmethod
    def of(cls, puzzle: ScreenPuzzle) -> "PageView":
        """Return the view of a puzzle that is played as the screen shows it."""
        return cls(puzzle, puzzle.frame.area)

    @property
    def warnings(self) -> tuple[str, ...]:
        """The reading's warnings, except the warning of a cut-off list that scrolling has shown to be whole."""
        whole = self.puzzle.list_gap in self.page_ends
        return tuple(
            warning for warning in self.puzzle.solution.warnings if not (whole and warning == LIST_CUT_OFF.sentence)
        )

    @property
    def list_gap(self) -> ListGap | None:
        """Where the list may still hold more than was read. A list whose page won't scroll further ends there."""
        gap = None if self.puzzle.list_gap in self.page_ends else self.puzzle.list_gap
        return gap or ("unread" if self.puzzle.list_seems_longer else None)


def best_notches(page: Scroller, viewport: Area, offset: int, area: Area, also: Sequence[Area]) -> int:
    """Return the fewest clicks of the wheel that show the most of the area, and then the most of the others.

    The page has moved up by `offset` so far. A turn moves less than half the viewport, so that the move is measurable.
    """

    def shown(part: Area, at: float) -> float:
        return max(min(part.bottom - at, viewport.bottom) - max(part.top - at, viewport.top), 0) / part.height

    def score(notches: int) -> tuple[float, ...]:
        at = min(max(offset + notches * page.notch, page.offsets[0]), page.offsets[1])
        return round(shown(area, at), 2), round(sum(shown(part, at) ** 2 for part in also), 1), -abs(notches)

    reach = round((abs(area.top - offset - viewport.top) + viewport.height) / abs(page.notch)) + 1
    limit = notches_for(viewport.height, page.notch)
    return min(max(max(range(-reach, reach + 1), key=score), -limit), limit)


def notches_for(height: float, notch: float) -> int:
    """Return how many clicks move a viewport of this height by nearly half of it."""
    return min(max(int(0.45 * height / abs(notch)), 1), MAX_NOTCHES)
