"""Follows each entry of the word list by its pixels, and tells which have been struck, restyled or removed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.desktop import Area, Point
from bot.desktop.geometry import Pixels, around
from bot.player.frames import crop, grown, likeness, moved
from bot.player.scrolling.view import PageView
from bot.player.tracking.changes import differs
from bot.player.tracking.observation import Observation

PADDING = (0.3, 0.1)  # text heights across and down, so that CAT is not found again in CATFISH
LIST_MARGIN = 2  # pitches around the list, into which its entries may move
BLUR_SIGMA = 1.6  # pixels across: text that has moved is drawn anew, a fraction of a pixel off
MAX_MOVED_MISMATCH, MAX_UNMOVED_MISMATCH = 0.3, 0.12  # of an entry's contrast, between the entry and itself
MIN_RESEMBLANCE = 0.4  # the correlation of an entry with itself when struck through
MIN_SAME_SHAPE = 0.9  # the correlation of an entry with itself when only dimmed


@dataclass(eq=False)
class _Entry:
    pixels: Pixels  # how the entry looks while its word is still to be found
    area: Area
    shift: Point | None  # of the page when those pixels were captured, if known
    last_seen: Pixels


class EntryWatcher:
    def __init__(self, view: PageView, leave_out: Collection[str] = ()) -> None:
        reading = view.boxed_list or view.puzzle
        self._entries: dict[str, _Entry] = {}
        self._done: list[_Entry] = []  # These only show whether the list is covered.
        for word, area in reading.entries.items():
            area = grown(area, *(padding * area.height for padding in PADDING))
            pixels = crop(reading.frame, area)
            entry = _Entry(pixels, area, None if view.page else view.shift, pixels)
            if word.status == "found" and reading.key(word) not in leave_out:
                self._entries[reading.key(word)] = entry
            else:
                self._done.append(entry)
        self._box = view.list_box and view.list_box.viewport
        self.search_area = self.list_area and grown(self.list_area, LIST_MARGIN * view.puzzle.pitch)

    @property
    def list_area(self) -> Area | None:
        """The list's box, or else the area in which its entries were last seen."""
        areas = [entry.area for entry in [*self._entries.values(), *self._done]]
        return self._box or (around(areas) if areas else None)

    def read(self, observation: Observation, played: Collection[str]) -> dict[str, bool]:
        """Return whether each entry in view is altered. An unplayed word's entry may merely move or be restyled."""
        intact = {word: self._find(entry, observation) for word, entry in self._entries.items()}
        states = {word: False for word, is_intact in intact.items() if is_intact}
        if self._box:  # An entry that is not found may be scrolled away.
            return states
        changed = {word: each for word, each in self._in_view(observation).items() if not intact[word]}
        hidden = [word for word in changed if word not in played and not self._resembles(changed[word], observation)]
        if 2 * len(hidden) > len(self._in_view(observation).keys() - set(played)):
            return states  # Something covers the list.
        for word, entry in changed.items():
            entry.last_seen = observation.crop(entry.area)
            if word not in played and word not in hidden:
                entry.pixels, entry.shift = entry.last_seen, observation.shift
            else:
                states[word] = True
        return states

    def read_box(self, observations: Sequence[Observation]) -> dict[str, bool]:
        """Return whether each entry is altered, from observations that show all of the list's box."""
        return {word: not any(self._find(each, seen) for seen in observations) for word, each in self._entries.items()}

    def read_beside_a_dialog(self, observation: Observation) -> dict[str, bool]:
        """Return the states that can be told while the grid is covered. A backdrop may dim or blur the list."""
        entries = {} if self._box else self._in_view(observation)
        now = {word: observation.crop(entry.area) for word, entry in entries.items()}
        visible = {word: entry for word, entry in entries.items() if _shows_whole(entry.pixels, now[word])}
        if not any(differs(_backdrop(each.last_seen), _backdrop(now[word])) for word, each in visible.items()):
            return {word: differs(entry.pixels, now[word]) for word, entry in visible.items()}
        others = [entry for entry in [*entries.values(), *self._done] if observation.shows(entry.area)]
        usual = np.percentile([likeness(entry.last_seen, observation.crop(entry.area)) for entry in others], 75)
        reshaped = [word for word in visible if likeness(entries[word].last_seen, now[word]) < MIN_SAME_SHAPE * usual]
        return dict.fromkeys(reshaped, True) if usual >= MIN_SAME_SHAPE else {}

    def may_have_new_words(self, before: Observation, after: Observation, grid: Area) -> bool:
        """Whether the list has changed by more than the striking of its entries."""
        if self._box or not self.search_area or not (area := self.search_area.overlap(after.page.area)):
            return False
        if not all(self._resembles(entry, after) for entry in self._in_view(after).values()):
            return True
        then, now = before.crop(area), after.crop(area)
        for known in [
            grid,
            *(grown(entry.area, entry.area.height, entry.area.height / 4) for entry in self._entries.values()),
        ]:
            left, top, width, height = (round(n * after.scale) for n in moved(known, Point(-area.left, -area.top)))
            part = np.s_[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
            then[part] = now[part]
        return before.shift == after.shift and differs(then, now, 0.0005)

    def _in_view(self, observation: Observation) -> Mapping[str, _Entry]:
        return {word: entry for word, entry in self._entries.items() if observation.shows(entry.area)}

    def _resembles(self, entry: _Entry, observation: Observation) -> bool:
        return likeness(entry.pixels, observation.crop(entry.area)) >= MIN_RESEMBLANCE

    def _find(self, entry: _Entry, observation: Observation) -> bool:
        """Return whether the entry shows intact in or around the list, and note its new place."""
        if observation.shows(entry.area) and not differs(entry.pixels, observation.crop(entry.area)):
            entry.shift, entry.last_seen = observation.shift, entry.pixels
            return True
        assert self.search_area
        # A sticky list keeps its place on the screen while the page scrolls.
        sticky_area = moved(self.search_area, Point(-observation.shift.x, -observation.shift.y))
        if not (region := around([self.search_area, sticky_area]).overlap(observation.page.area)):
            return False
        scene, wanted = _blurred_part(observation, region), _blurred(entry.pixels)
        if scene.shape[0] < wanted.shape[0] or scene.shape[1] < wanted.shape[1]:
            return False
        _, _, (x, y), _ = cv2.minMaxLoc(cv2.matchTemplate(scene, wanted, cv2.TM_SQDIFF))
        area = moved(
            entry.area._replace(left=region.left, top=region.top),
            Point(*(round(n / observation.scale) for n in (x, y))),
        )
        has_moved = area != entry.area or observation.shift != entry.shift
        then, now = (_blurred_colours(pixels) for pixels in (entry.pixels, observation.crop(area)))
        mismatch = np.sqrt(np.mean((now - then) ** 2) / max(then.var(axis=(0, 1)).mean(), 1))
        if mismatch > (MAX_MOVED_MISMATCH if has_moved else MAX_UNMOVED_MISMATCH):
            return False
        if has_moved:
            entry.area, entry.shift = area, observation.shift
            entry.pixels = entry.last_seen = observation.crop(area)
        return True


def _shows_whole(entry: Pixels, now: Pixels) -> bool:
    """Whether both halves of the entry still look as before, which shows that no dialog's edge crosses the entry."""
    halves = zip(*(np.array_split(pixels, 2, axis=1) for pixels in (entry, now)), strict=True)
    return all(likeness(*pair) >= MIN_RESEMBLANCE for pair in halves)


def _backdrop(pixels: Pixels) -> Pixels:
    """Return the colour behind an entry's text, as a picture of one pixel."""
    return np.asarray(np.median(pixels, axis=(0, 1), keepdims=True), np.uint8)


def _blurred_colours(pixels: Pixels) -> NDArray[np.float32]:
    return np.asarray(cv2.GaussianBlur(pixels, (0, 0), BLUR_SIGMA, sigmaY=BLUR_SIGMA / 2), np.float32)


@lru_cache(maxsize=1)  # Every entry is looked for in the same part.
def _blurred_part(observation: Observation, area: Area) -> NDArray[np.float32]:
    return _blurred(observation.crop(area))


def _blurred(pixels: Pixels) -> NDArray[np.float32]:
    return _blurred_colours(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8))
