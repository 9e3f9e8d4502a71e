"""Evidence from a word search's list: the word's own entry is struck, recoloured or gone."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from bot.desktop import Area, Point
from bot.desktop.geometry import Pixels, around
from bot.player.frames import crop, grown, moved
from bot.player.puzzle import ScreenPuzzle
from bot.player.result import Evidence
from bot.player.scrolling.view import PageView
from bot.player.tracking.backdrop import unchanged_behind
from bot.player.tracking.changes import NOISE_LEVELS, differs
from bot.player.tracking.observation import Observation
from bot.player.verifiers.move import ACCEPTED, CANNOT_TELL, MIN_HABIT_WORDS, REJECTED, Move, Verdict, answer_time
from bot.puzzle.solution import Word

PADDING = (0.3, 0.1)  # text heights across and down, so that CAT is not found again in CATFISH
LIST_MARGIN = 2  # pitches around the list, into which its entries may move
BLUR_SIGMA = 1.6  # pixels across: text that has moved is drawn anew, a fraction of a pixel off
MAX_ENTRY_MISMATCH = 0.3  # of an entry's contrast, between it and itself drawn anew
MIN_UNCHANGED_SHARE = 0.6  # of an entry's width, that must show unchanged behind a dialog


@dataclass(eq=False)
class _Entry:
    pixels: Pixels  # how it looks while its word is still to be found
    area: Area | None  # None while it is scrolled out of its box
    altered: bool = False
    disturbed_at: float = -1.0  # when it last moved or was redrawn
    seen_at: float = -1.0  # when it last showed intact


class ListVerifier:
    name: Evidence = "list"

    def __init__(self, view: PageView) -> None:
        self._view = view
        self._entries: dict[Word, _Entry] = {}
        self._delays: list[float] = []
        self._last: Observation | None = None
        self.add(view.boxed_list or view.puzzle, (view.boxed_list or view.puzzle).playable)

    def add(self, reading: ScreenPuzzle, words: Sequence[Word]) -> None:
        """Watch the entries of these words too."""
        for word in words:
            if area := reading.entries.get(word):
                area = grown(area, *(padding * area.height for padding in PADDING))
                self._entries[word] = _Entry(crop(reading.frame, area), None if self._view.list_box else area)
        places = [entry.area for entry in self._entries.values() if entry.area]
        self._list_area = self._view.list_box.viewport if self._view.list_box else around(places) if places else None

    @property
    def place(self) -> Area | None:
        """The list's area on the page."""
        return self._list_area

    @property
    def areas(self) -> list[Area]:
        return [grown(self._list_area, LIST_MARGIN * self._view.puzzle.pitch)] if self._list_area else []

    def is_scrolled_away(self, word: Word) -> bool:
        """Whether the word's entry is out of sight in the list's own box."""
        return word in self._entries and self._entries[word].area is None

    def has_entry_at(self, area: Area) -> bool:
        return any(entry.area and entry.area.overlap(area) for entry in self._entries.values())

    def judge(self, observation: Observation, moves: Sequence[Move], now: float) -> dict[Move, Verdict]:
        latest = {move.word: move for move in moves}
        if observation is not self._last:
            self._follow_entries(observation, latest, now)
        self._last = observation
        for entry in self._entries.values():
            if entry.area and not entry.altered and observation.shows(entry.area):
                entry.seen_at = now
        played = {move: self._entries[move.word] for move in moves if move.word in self._entries}
        altered = sum(entry.altered for entry in self._entries.values())
        due = {move: move.played_at + answer_time(self._delays) for move in played}
        untouched = {m for m, e in played.items() if not e.altered and e.disturbed_at < m.played_at}
        has_habit = altered >= max(MIN_HABIT_WORDS, len({m.word for m in untouched if played[m].seen_at >= due[m]}))

        def verdict(move: Move, entry: _Entry) -> Verdict:
            if entry.altered:
                return ACCEPTED if move is latest[move.word] else REJECTED
            if not (has_habit and move in untouched):
                return CANNOT_TELL
            return REJECTED if entry.seen_at >= due[move] else Verdict(None, final_at=due[move])

        return {move: verdict(move, entry) for move, entry in played.items()}

    def judge_covered(self, observation: Observation, move: Move) -> bool | None:
        entry, last = self._entries.get(move.word), self._last
        if entry and entry.altered:
            return True
        if not (entry and entry.area and last and observation.shows(entry.area)):
            return None
        others = [other.area for other in self._entries.values() if other is not entry and other.area]
        pairs = [(last.crop(area), observation.crop(area)) for area in others if last.shows(area)]
        if not pairs:
            return None

        def unchanged_share(before: Pixels, after: Pixels) -> float:
            inked = np.ptp(before, axis=0).max(axis=1) > NOISE_LEVELS
            return (
                float(np.mean(np.all(unchanged_behind(before, after, pairs)[:, inked], axis=0))) if inked.any() else 1
            )

        if unchanged_share(entry.pixels, observation.crop(entry.area)) >= MIN_UNCHANGED_SHARE:
            return False if sum(other.altered for other in self._entries.values()) >= MIN_HABIT_WORDS else None
        return True if np.median([unchanged_share(*pair) for pair in pairs]) >= MIN_UNCHANGED_SHARE else None

    def _follow_entries(self, observation: Observation, latest: dict[Word, Move], now: float) -> None:
        """Find again the entries that have moved, as in a list that closes up, and note those that are altered."""
        last = self._last
        box_moved = last is None or last.list_scrolls != observation.list_scrolls
        page_moved = last is None or last.shift != observation.shift
        in_view = {w: e for w, e in self._entries.items() if e.area and observation.shows(e.area)}
        differing = {w for w, e in in_view.items() if e.area and differs(e.pixels, observation.crop(e.area))}
        for word, entry in in_view.items():
            entry.altered &= word in differing or box_moved
        unsettled = {w for w in differing if not self._entries[w].altered}
        elsewhere = {word for word, entry in self._entries.items() if word not in in_view and not entry.altered}
        searched = unsettled | (elsewhere if unsettled or box_moved or page_moved else set())
        found = {word: self._search(self._entries[word], observation) for word in searched}
        waiting = [word for word in in_view if word not in latest]
        all_redrawn = 2 * len(differing.intersection(waiting)) > len(waiting)
        obscured = 2 * sum(word in found and not found[word] for word in waiting) > len(waiting)
        for word, area in found.items():
            entry = self._entries[word]
            restyled_in_place = area and entry.area and max(map(abs, np.subtract(area, entry.area))) <= 2
            is_answer = word in latest and word in in_view and not (obscured or (box_moved and self._view.list_box))
            if is_answer and (not area or (restyled_in_place and not (all_redrawn or page_moved))):
                entry.altered = True
                self._delays += [now - latest[word].played_at] * (not page_moved)
            elif area:
                entry.area, entry.pixels, entry.disturbed_at = area, observation.crop(area), now
            elif word in in_view:
                entry.area, entry.disturbed_at = None if self._view.list_box else entry.area, now

    def _search(self, entry: _Entry, observation: Observation) -> Area | None:
        """Return where in or around the list the entry shows much as it did."""
        wide = self.areas[0]
        stuck = moved(wide, Point(-observation.shift.x, -observation.shift.y))  # a sticky list doesn't scroll
        if not (region := around([wide, stuck]).overlap(observation.page.area)):
            return None
        scene, wanted = (_blurred(pixels) for pixels in (observation.crop(region), entry.pixels))
        if scene.shape[0] < wanted.shape[0] or scene.shape[1] < wanted.shape[1]:
            return None
        least, _, (x, y), _ = cv2.minMaxLoc(cv2.matchTemplate(scene, wanted, cv2.TM_SQDIFF))
        if least > MAX_ENTRY_MISMATCH**2 * float(wanted.var()) * wanted.size:
            return None
        left, top, width, height = (round(n / observation.scale) for n in (x, y, *wanted.shape[::-1]))
        return Area(region.left + left, region.top + top, width, height)


def _blurred(pixels: Pixels) -> Pixels:
    return np.asarray(
        cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (0, 0), BLUR_SIGMA, sigmaY=BLUR_SIGMA / 2), np.uint8
    )
