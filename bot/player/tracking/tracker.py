"""Keeps track of where the grid is, which of its cells are in view, and whether anything covers them."""

import logging
import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.desktop import Area, Frame, Point, Screen
from bot.desktop.geometry import Pixels, around
from bot.errors import BadInput
from bot.player.clock import Clock
from bot.player.frames import crop, grown, moved, painted_over
from bot.player.games import kind_of
from bot.player.puzzle import ScreenPuzzle
from bot.player.scrolling.view import PageView, Scroller
from bot.player.tracking.backdrop import surroundings_are_dimmed
from bot.player.tracking.changes import NOISE_LEVELS, background_colours, change_amounts
from bot.player.tracking.follow import cell_offsets, find_again
from bot.player.tracking.letters import MIN_SIMILARITY, LetterMatch, LetterMatcher
from bot.player.tracking.observation import GRID_MARGIN, LETTER_WINDOW, CellSampler, Flags, Observation
from bot.puzzle.grid import Cell

log = logging.getLogger(__name__)

MAX_HIDDEN_CELLS = 1  # may be hidden, as by a tooltip, without stopping play. A hidden cell is never pressed.
RECENT_WORDS = 2  # whose cells may still be drawn over by our own selection
SETTLED_S = 0.7  # for a found word's highlight to finish its animation
MAX_UNCHANGED_LEVELS = 2.0  # the mean difference of a cell that still has its known look
MIN_RESTYLED_LEVELS = 40  # the same for a cell with a new background
SEARCH_INTERVAL_S = 0.2  # while the grid can't be found, since each search takes in every monitor
FOLLOWED_ROWS = 6  # middle rows by which the grid is found again: its ends may have left the window
MAX_ROW_FRACTION = 0.1  # of a pitch, by which a step may differ from a whole number of rows
MIN_RESTYLED_RATIO = 3  # repainted cells that show their letter, for each hidden one, where nothing covers them
MAX_SIMILARITY_DROP = 0.04  # in a typical letter's similarity: a shift of a pixel or two makes more
MIN_UNDIMMED_GAIN = 0.94  # of a typical letter's contrast: a backdrop of 12% black leaves 0.88
BACKDROP_REACH = 3  # pitches around the grid that a backdrop would dim too
BACKDROP_STEP = 3  # pixels between those that are compared
LETTER_REACH = 0.65  # letter heights above and below a cell's centre that must be in the viewport
MIN_ROW_SHARE = 0.8  # of its letters must show, for a row outside the known viewport to count as in view


@dataclass(frozen=True, eq=False)
class _Capture:
    frame: Frame
    grid: Pixels
    observation: Observation
    match: LetterMatch
    hidden: Flags  # the cells in view that show neither their letter nor a known highlight

    @property
    def similarity(self) -> float:
        in_view = self.observation.in_view
        return float(np.median(self.match.similarity[in_view])) if in_view.any() else 0.0


class GridTracker:
    def __init__(self, screen: Screen, view: PageView, clock: Clock) -> None:
        self._screen, self.view, self.clock = screen, view, clock
        self.puzzle = puzzle = view.puzzle
        self.index = {cell: index for index, cell in enumerate(puzzle.points)}
        self._scale = puzzle.frame.scale
        self.shift = view.shift  # from the page to the screen
        self.watched: list[Area] = []  # the parts of the page that are captured with the grid
        self._window_shift = Point(0, 0)
        self._grid, self._sampler = puzzle.extent(GRID_MARGIN), CellSampler(puzzle)
        self._ys, self._rows = np.array([(point.y, row) for (row, _), point in puzzle.points.items()]).T
        self._tiles, self._letters = self._sampler.cut(crop(puzzle.frame, self._grid))  # as they were last seen
        self._matcher = LetterMatcher(self._letters, kind_of(puzzle).min_contrast)
        self._known = self._letters.copy()  # how each cell looks with the highlights of found words
        in_words = {cell for word in puzzle.solution.words for cell in word.cells}
        self._filler = np.array([cell not in in_words for cell in self.index])
        self._recent: deque[list[int]] = deque(maxlen=RECENT_WORDS)
        self._found: set[int] = set()  # the cells of found words, which a game may go on redrawing
        self._settling: dict[int, float] = {}  # the cells of words just found, and when
        self._last: _Capture | None = None
        self._last_clear, self._similarity = (puzzle.frame, self._grid), 1.0
        self._undimmed = self._letters, self._matcher.compare(self._letters).contrast
        self._next_search = -math.inf
        self._follows = 0  # how often the grid was followed to a new place

    def point(self, cell: Cell) -> Point:
        """Return the cell's centre on the screen."""
        x, y = self.puzzle.points[cell]
        return Point(x + self.shift.x, y + self.shift.y)

    def indices(self, cells: Iterable[Cell]) -> list[int]:
        return [self.index[cell] for cell in cells]

    @property
    def viewport(self) -> Area:
        """The part of the screen that is known to show the page."""
        if self.view.page:
            return moved(self.view.page.viewport, self._window_shift)
        if self.shift == self._window_shift:
            return moved(self.view.screen_area, self._window_shift)
        rows = around([self._grid, *self.puzzle.entries.values()])  # The page has scrolled; its edges are unknown.
        return moved(self.view.screen_area._replace(top=rows.top, height=rows.height), self._window_shift)

    def in_view(self, cell: Cell) -> bool:
        """Whether the cell lies in the viewport, or else showed in the last capture."""
        last = self._last.observation if self._last and self._last.observation.shift == self.shift else None
        return bool((last.in_view if last else self._in_view(np.zeros_like(self._filler)))[self.index[cell]])

    def note_scroll(self, points: int) -> None:
        """Note that our wheel has moved the page up by this many points."""
        self.shift = Point(self.shift.x, self.shift.y - points)

    def note_scroller(self, page: Scroller) -> None:
        """Note how the page scrolls. The viewport is given where the screen shows it now."""
        viewport = moved(page.viewport, Point(-self._window_shift.x, -self._window_shift.y))
        self.view = replace(self.view, page=replace(page, viewport=viewport))

    def note_selecting(self, cells: Iterable[Cell], *, may_select_text: bool = False) -> None:
        """Note that these cells are about to be selected. A selection of text takes in all between the two ends."""
        indices = self.indices(cells)
        first, last = sorted((indices[0], indices[-1]))
        self._recent.append([*indices, *range(first, last)] if may_select_text else indices)
        self._filler = self._filler & ~np.isin(np.arange(len(self._filler)), indices)

    def note_highlighted(self, cells: Sequence[Cell]) -> None:
        """Note that these cells are being highlighted for good, in whatever way the game likes."""
        self._found.update(self.indices(cells))
        self._settling |= dict.fromkeys(self.indices(cells), self.clock.now())

    def is_lit(self, pointer: Point, observation: Observation | None = None) -> bool:
        """Whether the cell at the point has a background of its own, in the observation or else as it was read."""
        if not moved(self._grid, self.shift).holds(pointer):
            return False
        cell = min(self.index, key=lambda cell: math.dist(self.point(cell), pointer))
        backgrounds = background_colours(observation.letters if observation else self._known)
        return bool(np.abs(backgrounds[self.index[cell]] - np.median(backgrounds, axis=0)).max() > NOISE_LEVELS)

    def grab_screen(self) -> Frame:
        """Capture the whole monitor or region that shows the game."""
        return self._grab(moved(self.view.screen_area, self._window_shift))

    def snapshot(self, *also: Area) -> Observation:
        """Return an observation of the grid's place, covered or not, and of the areas in `also`."""
        return self._capture([*self.watched, *also]).observation

    def observe(self) -> Observation | None:
        """Return a fresh observation, or None if the grid is moving, covered or gone."""
        observation, is_clear = self.look()
        return observation if is_clear else None

    def look(self) -> tuple[Observation, bool]:
        """Return a fresh observation, which is the last one if nothing has changed, and whether the grid is clear."""
        follows, capture = self._follows, self._capture(self.watched)
        is_clear = self._is_clear(capture)
        if follows != self._follows:
            capture = self._capture(self.watched)
            is_clear = self._is_clear(capture)
        return capture.observation, is_clear

    def is_as_read(self, new: ScreenPuzzle) -> bool:
        """Whether a new reading only shows the known grid in its place, or shows a grid behind a dialog's backdrop."""
        is_in_place = new.extent(0).overlap(moved(self._grid, self.shift)) == new.extent(0)
        is_same = new.solution.grid == self.puzzle.solution.grid and abs(new.pitch / self.puzzle.pitch - 1) < 0.03
        return is_in_place and (is_same or self._is_behind_backdrop(self._capture([])))

    def shows_letter(self, cell: Cell, *, selected: bool = False) -> bool:
        """Whether the grid is clear, and this cell is in view and shows its letter.

        A game may lift or blank a letter that we have `selected`, so such a cell passes if the others show theirs.
        """
        capture, index = self._capture([]), self.index[cell]
        if not (self._is_clear(capture) and capture.observation.in_view[index]):
            return False
        as_known = capture.match.shown[index] or (capture.match.inked[index] and not capture.hidden[index])
        if as_known or (selected and np.delete(capture.hidden, index).sum() <= MAX_HIDDEN_CELLS):
            return True
        return self._matcher.shown_restyled(index, capture.observation.letters[index])

    def _grab(self, area: Area) -> Frame:
        try:
            return self._screen.grab(area)
        except BadInput:  # The area has scrolled off the screen, or its monitor has been unplugged.
            return Frame(np.zeros((area.height, area.width, 3), np.uint8), area)

    def _capture(self, watched: list[Area]) -> _Capture:
        """Capture the grid and the watched areas. The cells are compared again only if the grid's pixels changed."""
        pinned = watched if self.shift.y else []  # where a sticky part of the page would still be
        frame = self._grab(around([moved(around([self._grid, *watched]), self.shift), *pinned]))
        last = self._last if self._last and self._last.observation.shift == self.shift else None
        if last and last.frame.area == frame.area and np.array_equal(last.frame.pixels, frame.pixels):
            return last
        grid = crop(frame, moved(self._grid, self.shift), self._scale)
        if last and np.array_equal(last.grid, grid):
            page = self._page_in(frame, last.observation.in_view)
            observation = replace(last.observation, page=page, screen=frame, filler=self._filler)
            self._last = replace(last, frame=frame, observation=observation)
            return self._last
        tiles, letters = self._sampler.cut(grid)
        match = self._matcher.compare(letters)
        unlike = ~match.shown
        if unlike.any():
            unlike[unlike] = change_amounts(self._known[unlike], letters[unlike]) > MAX_UNCHANGED_LEVELS
        in_view = self._in_view(~unlike)
        letter_window = LETTER_WINDOW * self.puzzle.seen.letter_height / self._scale
        for patches, known, height in (
            (tiles, self._tiles, self.puzzle.pitch),
            (letters, self._letters, letter_window),
        ):
            unseen = ~in_view[:, None] | self._cut_off_rows(height, patches.shape[1])
            patches[unseen] = known[unseen]
        page = self._page_in(frame, in_view)
        observation = Observation(page, frame, self._scale, self.shift, tiles, letters, in_view, self._filler)
        self._last = _Capture(frame, grid, observation, match, unlike & in_view)
        return self._last

    def _cut_off_rows(self, height: float, samples: int) -> Flags:
        """Return, for a patch around each cell's centre, the rows of samples that the window's edge cuts off."""
        ys, viewport = self._ys[:, None] + self.shift.y + np.linspace(-0.5, 0.5, samples) * height, self.viewport
        outside = (ys < viewport.top) | (ys >= viewport.bottom)
        return np.asarray(outside & ~outside[:, [samples // 2]])

    def _page_in(self, frame: Frame, in_view: Flags) -> Frame:
        """Return the part of the capture that shows the page: all, if the grid is whole and the viewport unknown."""
        rows = self.viewport if self.view.page or not in_view.all() else frame.area
        shown = frame.area.overlap(frame.area._replace(top=rows.top, height=rows.height)) or frame.area
        pixels = frame.pixels if shown == frame.area else crop(frame, shown)
        return Frame(pixels, moved(shown, Point(-self.shift.x, -self.shift.y)))

    def _in_view(self, recognised: Flags) -> Flags:
        """Return the cells in the known viewport, and those beyond it that show, in a row of which most cells show."""
        reach, viewport = LETTER_REACH * self.puzzle.seen.letter_height / self._scale, self.viewport
        ys = self._ys + self.shift.y
        row_shown = np.bincount(self._rows, recognised) >= MIN_ROW_SHARE * np.bincount(self._rows)
        shown = row_shown[self._rows] & (recognised | np.isin(np.arange(len(ys)), list(self._ours)))
        return np.asarray(((ys - reach >= viewport.top) & (ys + reach <= viewport.bottom)) | shown)

    def _is_clear(self, capture: _Capture) -> bool:
        """Whether the grid is in its place and uncovered. Follows a grid that moved, and remembers a clear one."""
        observation = capture.observation
        if not observation.in_view.any():
            return self.view.page is not None  # we have scrolled past the grid, to the list or the counter
        foreign = self._hidden_by_others(capture)
        hidden = 0 if len(foreign) > MAX_HIDDEN_CELLS and self._is_restyled(capture, foreign) else len(foreign)
        if (
            hidden > MAX_HIDDEN_CELLS or capture.similarity < self._similarity - MAX_SIMILARITY_DROP
        ) and self._follow():
            return False
        if hidden > MAX_HIDDEN_CELLS or self._is_behind_backdrop(capture):
            return False
        part = self._grid.overlap(observation.page.area) or self._grid
        self._last_clear, self._similarity = (observation.page, part), capture.similarity
        self._tiles, self._letters = observation.tiles, observation.letters
        if not foreign:
            self._learn_highlights(observation)
        return True

    @property
    def _ours(self) -> set[int]:
        """The cells that our own selections and found words may have drawn over."""
        return {*self._found, *(index for word in self._recent for index in word)}

    def _hidden_by_others(self, capture: _Capture) -> list[int]:
        return sorted(set(np.flatnonzero(capture.hidden).tolist()) - self._ours)

    def _is_restyled(self, capture: _Capture, hidden: list[int]) -> bool:
        """Whether the hidden cells are just a few of many repainted ones, like narrow letters in selected text."""
        repainted = capture.match.shown & (
            change_amounts(self._known, capture.observation.letters) > MIN_RESTYLED_LEVELS
        )
        repainted[list(self._ours)] = False
        return bool(capture.match.inked[hidden].all() and repainted.sum() >= MIN_RESTYLED_RATIO * len(hidden))

    def _is_behind_backdrop(self, capture: _Capture) -> bool:
        """Whether a dialog's backdrop dims the grid. Unlike faded tiles, a backdrop dims the page too."""
        observation, (letters, contrast) = capture.observation, self._undimmed
        in_view = observation.in_view
        gain = float(np.median(capture.match.contrast[in_view] / np.maximum(contrast[in_view], 1e-3)))
        if gain >= MIN_UNDIMMED_GAIN:
            return False
        levels = [patches[in_view].mean(axis=(1, 2, 3)) for patches in (letters, observation.letters)]
        offset = float(np.median(levels[1] - gain * levels[0]))
        wide = grown(around([self._grid, *self.puzzle.entries.values()]), BACKDROP_REACH * self.puzzle.pitch)
        on_screen = moved(wide.overlap(self.puzzle.frame.area) or wide, self.shift)
        now = self._grab(on_screen.overlap(self.viewport) or on_screen)
        before = crop(self.puzzle.frame, moved(now.area, Point(-self.shift.x, -self.shift.y)))
        beside = painted_over(Frame(np.ones_like(before), now.area), moved(self._grid, self.shift)).pixels[..., 0] > 0
        some = np.s_[::BACKDROP_STEP, ::BACKDROP_STEP]
        if surroundings_are_dimmed(
            before[some][beside[some]], crop(now, now.area, self._scale)[some][beside[some]], gain, offset
        ):
            return True
        self._undimmed = observation.letters, np.where(in_view, capture.match.contrast, contrast)
        return False

    def _learn_highlights(self, observation: Observation) -> None:
        """Remember how the cells of found words look, once their highlights have settled."""
        for index, when in list(self._settling.items()):
            if not observation.in_view[index]:
                self._settling[index] = self.clock.now()
            elif self.clock.now() - when >= SETTLED_S:
                self._known[index] = observation.letters[index]
                del self._settling[index]

    def _follow(self) -> bool:
        """Look for the grid's cells in other places, and return whether their letters are clearer there."""
        if self.clock.now() < self._next_search:
            return False
        self._next_search = self.clock.now() + SEARCH_INTERVAL_S
        if not (self._follow_grid() or self._follow_cells()):
            return False
        self._next_search, self._follows = -math.inf, self._follows + 1
        return True

    def _follow_grid(self) -> bool:
        (page, area), old = self._last_clear, (self.shift, self._window_shift)
        middle_rows = grown(area, 0, min((FOLLOWED_ROWS * self.puzzle.pitch - area.height) / 2, 0))
        part = Frame(crop(page, middle_rows), middle_rows)
        corner = find_again(self._screen, part, self.puzzle.pitch)
        if corner is None or (shift := Point(corner.x - part.area.left, corner.y - part.area.top)) == self.shift:
            return False
        before = self._capture([]).similarity
        if abs(across := shift.x - self.shift.x) > self.puzzle.pitch / 2:  # no scroll does that: the window has moved
            self._window_shift = Point(old[1].x + across, old[1].y + shift.y - self.shift.y)
        self.shift = shift
        if not self._is_clearer_than(before) or self._may_have_fallen(shift.y - old[0].y):
            self.shift, self._window_shift = old
            return False
        log.info("the grid has moved by %d, %d", *self.shift)
        return True

    def _may_have_fallen(self, step: int) -> bool:
        """Whether a step down by whole rows has found only some of the letters, as it does where tiles have fallen."""
        rows = step / self.puzzle.pitch
        is_whole_rows = round(rows) > 0 and abs(rows - round(rows)) < MAX_ROW_FRACTION
        return is_whole_rows and len(self._hidden_by_others(self._capture([]))) > MAX_HIDDEN_CELLS

    def _follow_cells(self) -> bool:
        sampler, capture, as_read = self._sampler, self._capture([]), crop(self.puzzle.frame, self._grid)
        offsets = cell_offsets(as_read, capture.grid, list(self.index), sampler.centres, self.puzzle.seen.pitch)
        if np.array_equal(offsets, sampler.offsets):
            return False
        old, sampler.offsets, self._last = sampler.offsets, offsets, None
        if not self._is_clearer_than(capture.similarity):
            sampler.offsets, self._last = old, capture
            return False
        log.info("the grid's cells have moved by up to %d pixels", np.abs(offsets).max())
        return True

    def _is_clearer_than(self, similarity: float) -> bool:
        """Where our selection hides most of a few tiles, some other place may seem a little clearer."""
        least = max(similarity, self._similarity / 2, MIN_SIMILARITY) + MAX_SIMILARITY_DROP
        return self._capture([]).similarity > least
