"""Which gesture to try, and how fast: begin at the fastest, and go by what the game takes."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

Gesture = Literal["drag", "tap", "tap-each"]
Submit = Literal["last", "enter"]  # how a tapped path is handed in: its last tile again, or the Enter key
GESTURES: tuple[Gesture, ...] = get_args(Gesture)  # a failed drag does no harm, while stray taps stay selected


@dataclass(frozen=True)
class Pace:
    pause: float  # seconds on each cell
    rest: float  # seconds before each word, for a game that is deaf while it celebrates the last
    jump: bool = False  # a drag leaves out the cells on the way


FAST = Pace(0.005, 0, jump=True)
SAFE = Pace(0.05, 0)  # games that sample the pointer lose words below 35 to 50 ms a cell
SLOW = Pace(0.1, 0.4)
PACES = (FAST, SAFE, SLOW, Pace(0.15, 1.0))
PROBE_WORDS = 3  # are tried with every gesture before a game counts as frozen: one or two may be misread or done
RETRIES = 2  # slower tries of a lost word
GIVE_UP_AFTER = 6  # words lost in a row in a game that took some: it has frozen, or its time is up
DOUBT_AFTER = 2  # words lost in a row, and the other gestures get another chance


@dataclass(frozen=True)
class Tactic:
    gesture: Gesture
    pace: Pace
    submit: Submit | None = None

    def __str__(self) -> str:
        return f"{self.gesture} at {self.pace.pause * 1000:.0f} ms" + (f", then {self.submit}" if self.submit else "")


class Tactics:
    """For a word search, where each word that is lost shows."""

    def __init__(self, gesture: Gesture | None = None, delay: float | None = None) -> None:
        self._gestures = (gesture,) if gesture else GESTURES
        self._paces = PACES if delay is None else (Pace(delay, delay),)
        self.proven: Tactic | None = None
        self._hurry = False
        self._lost_in_a_row = self._taken_in_this_way = 0
        self._misleading: set[Tactic] = set()  # left marks that did not last, so they are tried last
        self._on_trial: set[Tactic] = set()  # those that are cleared if they work where all else has failed

    @property
    def hopeless(self) -> bool:
        return self._lost_in_a_row >= (GIVE_UP_AFTER if self.proven else PROBE_WORDS)

    def plan(self) -> list[Tactic]:
        """What to try on the next word, in order."""
        plan = self._retries(self.proven) if self.proven else self._probes()
        self._on_trial = set(self._misleading)
        return sorted(plan, key=lambda tactic: tactic in self._misleading)

    def careful(self, gesture: Gesture) -> Tactic:
        """For a word's other places."""
        pace = self.proven.pace if self.proven else SAFE
        return Tactic(gesture, self._pace(max(1, self._level(pace))))

    def worked(self, tactic: Tactic) -> None:
        if tactic in self._misleading - self._on_trial:
            return
        self._misleading.discard(tactic)
        # What failed before the first word may have failed because the window had no focus.
        self._hurry = self.proven is None and tactic.pace == SAFE and SAFE in self._paces[1:]
        same_way = self.proven is not None and self.proven.gesture == tactic.gesture
        self._taken_in_this_way = self._taken_in_this_way * same_way + 1
        self.proven, self._lost_in_a_row = tactic, 0

    def lost_word(self) -> None:
        self._hurry = False
        self._lost_in_a_row += 1

    def misled(self, tactic: Tactic, lasting: list[Tactic]) -> None:
        """A word seemed taken, but its mark went away. `lasting` is how the words that stay were played."""
        if tactic not in lasting:
            self._misleading.add(tactic)
            self._on_trial.discard(tactic)
            if tactic == self.proven:
                self.proven = lasting[-1] if lasting else None

    def _probes(self) -> list[Tactic]:
        """An unfocused window may swallow the first press, so the first gesture is tried twice."""
        first = [Tactic(self._gestures[0], self._pace(0))] if not self._lost_in_a_row else []
        level = 2 if self._lost_in_a_row == 1 else 1
        return first + [Tactic(gesture, self._pace(level)) for gesture in self._gestures]

    def _retries(self, proven: Tactic) -> list[Tactic]:
        level = self._level(proven.pace)
        levels = range(level - self._hurry, level + RETRIES + 1)
        # A single word is thin proof: its mark may have been a slow game's answer to the gesture before.
        thin = self._taken_in_this_way == 1 and self._lost_in_a_row <= DOUBT_AFTER
        doubt = thin or self._lost_in_a_row == DOUBT_AFTER
        others = [gesture for gesture in self._gestures if doubt and gesture != proven.gesture]
        return [replace(proven, pace=self._pace(n)) for n in levels] + [self.careful(gesture) for gesture in others]

    def _level(self, pace: Pace) -> int:
        return self._paces.index(pace) if pace in self._paces else 0

    def _pace(self, level: int) -> Pace:
        return self._paces[min(level, len(self._paces) - 1)]
