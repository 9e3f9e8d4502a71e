"""Which gesture to try, and how fast: begin at the fastest, and go by what the game takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Gesture = Literal["drag", "tap", "tap-each"]
Submit = Literal["button", "last", "enter"]  # how a word is handed in: by a button, its last tile again, or the key


class Way(NamedTuple):
    """A way to play a word, at any pace."""

    gesture: Gesture
    submit: Submit | None = None


@dataclass(frozen=True)
class Pace:
    pause: float  # seconds on each cell
    rest: float  # seconds before each word, for a game that is deaf while it celebrates the last
    jump: bool = False  # a drag leaves out the cells on the way
    patient: bool = False  # a drag waits for each cell to show as selected, since a slow game skips the others


FAST = Pace(0.005, 0, jump=True)
SAFE = Pace(0.05, 0)  # games that sample the pointer lose words below 35 to 50 ms a cell
SLOW = Pace(0.1, 0.4, patient=True)
SLOWEST = Pace(0.15, 1.0, patient=True)
TRIALS = 3  # of a faster pace on guesses
RETRIES = 2  # slower tries of a lost word
GIVE_UP_AFTER = 6  # words lost in a row in a game that took some: it has frozen, or its time is up
DOUBT_AFTER = 2  # words lost in a row, and the other gestures get another chance


@dataclass(frozen=True)
class Tactic:
    gesture: Gesture
    pace: Pace
    submit: Submit | None = None

    @property
    def way(self) -> Way:
        return Way(self.gesture, self.submit)

    def __str__(self) -> str:
        return f"{self.gesture} at {self.pace.pause * 1000:.0f} ms" + (f", then {self.submit}" if self.submit else "")


class GesturePolicy:
    def __init__(self, ways: Sequence[Way], paces: Sequence[Pace], probe_words: int) -> None:
        """Ways come in the order in which to try them, and paces fastest first. `probe_words` get every way."""
        self._ways, self._paces, self._probe_words = ways, paces, probe_words
        self._safe_level = int(paces[0].jump)
        self.proven: Tactic | None = None
        self._hurry = False
        self._lost_in_a_row = self._taken_in_this_way = self._trials = 0
        self._misleading: set[Tactic] = set()  # seemed to work and did not, so they are tried last
        self._on_trial: set[Tactic] = set()  # those that are cleared if they work where all else has failed

    @property
    def hopeless(self) -> bool:
        return self._lost_in_a_row >= (GIVE_UP_AFTER if self.proven else self._probe_words)

    @property
    def has_lost_a_word(self) -> bool:
        """Whether a word has failed in every way since the last that was taken."""
        return self._lost_in_a_row > 0

    def plan(self) -> list[Tactic]:
        """Return what to try, in order, on a word that the game should take."""
        plan = self._retries(self.proven) if self.proven else self._probes()
        self._on_trial = set(self._misleading)
        return sorted(plan, key=lambda tactic: tactic in self._misleading)

    def plan_guess(self) -> list[Tactic]:
        """Return what to try on a word that the game may well refuse: one tactic, once the pace is settled."""
        careful = self.careful()
        return [self._tactic(careful.way, self._safe_level), careful] if self._trials else [careful]

    def guess_worked(self, tactic: Tactic) -> None:
        """A lost guess looks like a refused one, so a faster pace must work several times before it is kept."""
        if self._trials:
            self._trials = 0 if tactic == self.proven else self._trials - 1
            self.proven = self.proven if self._trials else tactic

    def careful(self, way: Way | None = None) -> Tactic:
        """Return a tactic that loses no word to haste, in the proven way unless one is given."""
        assert self.proven
        return self._tactic(way or self.proven.way, max(self._safe_level, self._paces.index(self.proven.pace)))

    def worked(self, tactic: Tactic) -> None:
        if tactic in self._misleading - self._on_trial:
            return
        self._misleading.discard(tactic)
        # What failed before the first word may have failed because the window had no focus, or the word was wrong.
        self._hurry = self.proven is None and tactic.pace != self._paces[0]
        self._trials = TRIALS * (self._hurry and not self._safe_level)
        same_way = self.proven is not None and self.proven.way == tactic.way
        self._taken_in_this_way = self._taken_in_this_way * same_way + 1
        self.proven, self._lost_in_a_row = tactic, 0

    def lost_word(self) -> None:
        self._hurry = False
        self._lost_in_a_row += 1

    def misled(self, tactic: Tactic, accepted: Sequence[Tactic]) -> None:
        """Note that a word seemed taken and was not. `accepted` is how the words that stay taken were played."""
        if tactic not in accepted:
            self._misleading.add(tactic)
            self._on_trial.discard(tactic)
            if tactic == self.proven:
                self.proven = accepted[-1] if accepted else None

    def _probes(self) -> list[Tactic]:
        """An unfocused window may swallow the first press, so the first way is tried twice. The second word is slow."""
        level = self._safe_level + (self._lost_in_a_row == 1)
        first = [self._tactic(self._ways[0], each) for each in ([level] if self._lost_in_a_row else [0, 1])]
        return first + [self._tactic(way, level) for way in self._ways[1:]]

    def _retries(self, proven: Tactic) -> list[Tactic]:
        level = self._paces.index(proven.pace)
        paces = [self._tactic(proven.way, n).pace for n in range(level - self._hurry, level + RETRIES + 1)]
        # A single word is thin proof: what showed may have been a slow game's answer to the gesture before.
        thin = self._taken_in_this_way == 1 and self._lost_in_a_row <= DOUBT_AFTER
        doubt = thin or self._lost_in_a_row == DOUBT_AFTER
        others = [way for way in dict.fromkeys(self._ways) if doubt and way != proven.way]
        return [replace(proven, pace=pace) for pace in paces] + [self.careful(way) for way in others]

    def _tactic(self, way: Way, level: int) -> Tactic:
        return Tactic(way.gesture, self._paces[min(level, len(self._paces) - 1)], way.submit)
