"""The one way to wait. A timeout follows how slowly this machine and this game have responded so far."""

from collections import deque
from collections.abc import Callable
from statistics import median
from typing import TypeVar

from bot.errors import Stopped
from bot.player.clock import Clock

POLL_S = 0.01  # less than a frame
LONGEST_POLL_S = 0.06  # A poll that took longer was held up by the machine, and the excess is not counted.
LAGS_PER_TIMEOUT = 4
REMEMBERED_LAGS = 16

T = TypeVar("T")


class Patience:
    def __init__(self, clock: Clock, user_took_over: Callable[[], bool]) -> None:
        self.clock, self._user_took_over = clock, user_took_over
        self._lags = deque([0.0], maxlen=REMEMBERED_LAGS)

    @property
    def lag(self) -> float:
        """The seconds that the screen has lately taken to show the effect of an input. One outlier is ignored."""
        return sorted(self._lags)[-2 if len(self._lags) > 2 else -1]

    @property
    def usual_lag(self) -> float:
        return median(self._lags)

    def sleep(self, seconds: float) -> None:
        """Sleep, but raise Stopped as soon as the user takes the mouse."""
        until = self.clock.now() + seconds
        while True:
            if self._user_took_over():
                raise Stopped("Stopped: you took the mouse.")
            if (left := until - self.clock.now()) <= 0:
                return
            self.clock.sleep(min(left, POLL_S))

    def wait_until(self, condition: Callable[[], T], seconds: float, poll_s: float = POLL_S) -> T:
        """Return the condition's first true value, or its last value at the timeout.

        The timeout is `seconds` on a quick machine, and grows with the lag.
        """
        waited, polled_at = 0.0, self.clock.now()
        while not (value := condition()) and waited < seconds + LAGS_PER_TIMEOUT * self.lag:
            self.sleep(poll_s)
            now = self.clock.now()
            waited, polled_at = waited + min(now - polled_at, poll_s + LONGEST_POLL_S), now
        return value

    def await_effect(self, condition: Callable[[], T], seconds: float) -> T:
        """Wait until the screen shows the effect of an input that was just sent, and learn the lag from the wait."""
        sent_at = self.clock.now()
        if value := self.wait_until(condition, seconds):
            self._lags.append(self.clock.now() - sent_at)
        return value
