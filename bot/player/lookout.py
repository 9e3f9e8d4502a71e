"""Is the grid there, and uncovered? Every press waits for a yes."""

import logging
import math
from collections import deque
from collections.abc import Iterable

import numpy as np

from bot.desktop import Frame, Point
from bot.desktop.geometry import Pixels
from bot.player.changes import NOISE, SAME_PAPER, Flags, change_amounts, differs, paper_colours
from bot.player.clock import Clock
from bot.player.follow import find_again
from bot.player.frames import crop
from bot.player.letters import Letters, Sight
from bot.player.view import Look, View
from bot.puzzle.grid import Cell

log = logging.getLogger(__name__)

FAINTEST = {"line": 0.25, "path": 0.08}  # of a letter's contrast: less is a cover, but path games fade spent tiles
STRAY_CELLS = 1  # may be hidden without stopping play, as by a tooltip. They are never pressed
RECENT_WORDS = 2  # whose cells may still be drawn over by our own selection
SETTLED_S = 0.7  # a found word's mark has finished its animation
SAME_LOOK = 2.0  # levels a sample
SEARCH_EVERY_S = 0.2  # while the grid can't be found, since each search takes in every monitor
RIM_SHARE = 0.5  # of the line around the grid may change without a backdrop: a score may stand on it
DRIFT = 0.04  # the fall in a typical letter's likeness that a shift of a pixel or two makes


class Lookout:
    def __init__(self, view: View, clock: Clock) -> None:
        self.view, self._clock = view, clock
        first = view.cut(view.puzzle.frame)
        self._letters = Letters(first.letters, FAINTEST[view.puzzle.solution.rules])
        self._known = first.letters.copy()  # how each cell looks with the marks of found words on it
        self._rim = first.rim
        self._recent: deque[list[int]] = deque(maxlen=RECENT_WORDS)
        self._settling: dict[int, float] = {}  # the cells of words just found, and when
        self._examined: tuple[object, Pixels, tuple[Look, Sight]] | None = None
        self._next_search = -math.inf
        self._last_clear, self._likeness = (view.puzzle.frame, view.grid_area), 1.0

    def lit_by_hover(self, pointer: Point) -> bool:
        """Whether the cell under the pointer had a background of its own when the puzzle was read."""
        if not self.view.grid_area.holds(pointer):
            return False
        cell = min(self.view.index, key=lambda cell: math.dist(self.view.point(cell), pointer))
        paper = paper_colours(self._known)
        return bool(np.abs(paper[self.view.index[cell]] - np.median(paper, axis=0)).max() > NOISE)

    def playing(self, cells: Iterable[Cell]) -> None:
        """These cells are about to be selected."""
        self._recent.append([self.view.index[cell] for cell in cells])

    def found(self, cells: Iterable[Cell]) -> None:
        """These cells are being marked for good, in whatever way the game likes."""
        self._settling |= {self.view.index[cell]: self._clock.now() for cell in cells}

    def look(self, target: Cell | None = None) -> Look | None:
        """A fresh look, or None if the grid is moving, covered or gone, or `target` doesn't show its letter."""
        frame = self.view.grab()
        look, sight = self._examine(frame)
        hidden = ~sight.shown
        if hidden.any():
            hidden[hidden] = change_amounts(self._known[hidden], look.letters[hidden]) > SAME_LOOK
        foreign = self._not_our_doing(hidden)
        if (foreign > STRAY_CELLS or sight.likeness < self._likeness - DRIFT) and self._follow():
            return None
        if foreign > STRAY_CELLS or (sight.veiled and not self._dimmed_by_selection(look)):
            log.debug("%d cells are hidden%s", foreign, ", and all are dimmed" * sight.veiled)
            return None
        self._last_clear, self._likeness = (frame, self.view.grid_area), sight.likeness
        if not foreign:
            self._learn_marks(look)
        if target is None:
            return look
        index = self.view.index[target]
        as_known = sight.shown[index] or (sight.inked[index] and not hidden[index])
        return look if as_known or self._letters.shown_restyled(index, look.letters[index]) else None

    def _examine(self, frame: Frame) -> tuple[Look, Sight]:
        """The look, and what it shows of the letters. They are worked out only if a pixel has changed."""
        place = (frame.area, self.view.shift, tuple(self.view.panels))
        if not self._examined or self._examined[0] != place or not np.array_equal(self._examined[1], frame.pixels):
            look = self.view.cut(frame)
            self._examined = place, frame.pixels, (look, self._letters.compare(look.letters))
        return self._examined[2]

    def _not_our_doing(self, hidden: Flags) -> int:
        ours = {*self._settling, *(index for word in self._recent for index in word)}
        return sum(index not in ours for index in np.flatnonzero(hidden))

    def _dimmed_by_selection(self, look: Look) -> bool:
        """Some games grey all tiles but those being selected. A backdrop treats all alike, and the page around too."""
        if not self._recent or differs(self._rim, look.rim, RIM_SHARE):
            return False
        paper = paper_colours(look.letters)
        word = self._recent[-1]
        others = np.delete(paper, word, axis=0) if len(word) < len(paper) else paper
        return bool(np.abs(paper[word[0]] - np.median(others, axis=0)).max() > SAME_PAPER)

    def _learn_marks(self, look: Look) -> None:
        for index, when in list(self._settling.items()):
            if self._clock.now() - when >= SETTLED_S:
                self._known[index] = look.letters[index]
                del self._settling[index]

    def _follow(self) -> bool:
        """Move the view to where the grid is now, if its letters are clearer there. True if it has moved."""
        if self._clock.now() < self._next_search:
            return False
        self._next_search = self._clock.now() + SEARCH_EVERY_S
        frame, area = self._last_clear
        here, old = self.view.grid_area, self.view.shift
        corner = find_again(self.view.screen, Frame(crop(frame, area), area), self.view.puzzle.pitch)
        if corner is None or corner == (here.left, here.top):
            return False
        before = self._typical_likeness()
        self.view.shift = Point(old.x + corner.x - here.left, old.y + corner.y - here.top)
        if self._typical_likeness() <= max(before, self._likeness / 2) + DRIFT:
            self.view.shift = old
            return False
        self._next_search = -math.inf
        log.info("the grid has moved by %d, %d", *self.view.shift)
        return True

    def _typical_likeness(self) -> float:
        return self._examine(self.view.grab())[1].likeness
