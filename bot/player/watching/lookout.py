"""Picks the captures of a changing page that are worth judging."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.player.tracking.observation import Observation
from bot.player.tracking.tracker import GridTracker

STILL_S = 0.04  # The page is still once it has not changed for this long, which is over two frames.
MAX_RESTLESS_S = 0.1  # A page that is never still is judged this often.


class Sighting(NamedTuple):
    observation: Observation
    is_clear: bool  # Nothing covers the grid.
    is_still: bool
    time: float


class Lookout:
    def __init__(self, tracker: GridTracker) -> None:
        self._tracker, self._clock = tracker, tracker.clock
        self._last: Sighting | None = None
        self._judged: Observation | None = None
        self._changed_at = self._judged_at = self._clock.now()
        self.passed_at: float | None = None  # when the page last looked as in a sighting that the caller let pass

    def poll(self, *, force: bool = False) -> Iterator[Sighting]:
        """Capture the page, and yield the sighting if the page has changed and is still, or if `force` is given.

        The last sighting before anything covers the grid is yielded too, since a closing dialog may hide the evidence.
        """
        previous, started = self._last, self._clock.now()
        observation, is_clear = self._tracker.look()
        now = self._clock.now()
        if not previous or observation is not previous.observation:
            self._changed_at = now
        self._last = sighting = Sighting(observation, is_clear, now >= self._changed_at + STILL_S, started)
        if previous and previous.is_clear and not is_clear and previous.observation is not self._judged:
            yield previous
        is_due = sighting.is_still or (is_clear and now >= self._judged_at + MAX_RESTLESS_S)
        if force or (is_due and observation is not self._judged):
            yield sighting
            self._judged, self._judged_at = observation, self._clock.now()
        if observation is self._judged:
            self.passed_at = now
