"""Which gesture to try, and how fast: begin at the fastest, and adapt to what the game takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

Gesture = Literal["drag", "tap", "tap-each"]
Submit = Literal["button", "last", "enter"]  # how a word is submitted: by a button, its last tile again, or the key


class InputMethod(NamedTuple):
    """A gesture and a way to submit the word, at any pace."""

    gesture: Gesture
    submit: Submit | None = None


@dataclass(frozen=True)
class Pace:
    pause: float  # seconds on each cell
    rest: float  # seconds before each word, for a game that ignores input while it celebrates the last
    jump: bool = False  # a drag leaves out the cells on the way
    patient: bool = False  # a drag waits for each cell to show as selected, since a slow game skips the others


FAST = Pace(0.005, 0, jump=True)
SAFE = Pace(0.05, 0)  # games that sample the pointer lose words below 35 to 50 ms a cell
SLOW = Pace(0.1, 0.4, patient=True)
SLOWEST = Pace(0.15, 1.0, patient=True)
FASTER_PACE_TRIALS = 3  # guesses that a faster pace must win before it is kept
MAX_RETRIES = 2  # slower tries of a lost word: one that the game should take, and did not
MAX_LOST_WORDS = 6  # words lost in a row in a game that took some: it has frozen, or its time is up
LOST_WORDS_TO_REPROBE = 2  # words lost in a row, and the other gestures get another chance


@dataclass(frozen=True)
class Tactic:
    """An input method at one pace."""

    gesture: Gesture
    pace: Pace
    submit: Submit | None = None

    @property
    def method(self) -> InputMethod:
        return InputMethod(self.gesture, self.submit)

    def __str__(self) -> str:
        return f"{self.gesture} at {self.pace.pause * 1000:.0f} ms" + (f", then {self.submit}" if self.submit else "")


class GesturePolicy:
    def __init__(self, methods: Sequence[InputMethod], paces: Sequence[Pace], probe_words: int) -> None:
        """Try the methods in this order, and the paces fastest first. Give up if `probe_words` words fail in all."""
        self._methods, self._paces, self._probe_words = methods, paces, probe_words
        self._safe_level = int(paces[0].jump)
        self.proven: Tactic | None = None  # the tactic that the game is known to take
        self._try_faster = False
        self._lost_in_a_row = self._taken_by_this_method = self._trials = 0
        self._misleading: set[Tactic] = set()  # seemed to work and did not, so they are tried last
        self._on_trial: set[Tactic] = set()  # misleading ones that are trusted again if they work where all else failed

    @property
    def has_given_up(self) -> bool:
        return self._lost_in_a_row >= (MAX_LOST_WORDS if self.proven else self._probe_words)

    @property
    def has_lost_a_word(self) -> bool:
        """Whether a word has failed with every tactic since the last word that was taken."""
        return self._lost_in_a_row > 0

    def plan(self) -> list[Tactic]:
        """Return what to try, in order, on a word that the game should take."""
        plan = self._retries(self.proven) if self.proven else self._probes()
        self._on_trial = set(self._misleading)
        return sorted(plan, key=lambda tactic: tactic in self._misleading)

    def plan_guess(self) -> list[Tactic]:
        """Return what to try on a word that the game may well refuse: one tactic, once the pace is settled."""
        careful = self.careful()
        return [self._tactic(careful.method, self._safe_level), careful] if self._trials else [careful]

    def guess_worked(self, tactic: Tactic) -> None:
        """Note that the game took a guess, and adopt a faster pace that has passed its trials.

        A lost guess looks like a refused one, so a faster pace must work several times before it is kept.
        """
        if self._trials:
            self._trials = 0 if tactic == self.proven else self._trials - 1
            self.proven = self.proven if self._trials else tactic

    def careful(self, method: InputMethod | None = None) -> Tactic:
        """Return a tactic that is slow enough to lose no word, with the proven method unless one is given."""
        assert self.proven
        return self._tactic(method or self.proven.method, max(self._safe_level, self._paces.index(self.proven.pace)))

    def worked(self, tactic: Tactic) -> None:
        """Note that the game took a word by this tactic, which becomes the proven one unless it has misled us."""
        if tactic in self._misleading - self._on_trial:
            return
        self._misleading.discard(tactic)
        # What failed before the first word may have failed because the window had no focus, or the word was wrong.
        self._try_faster = self.proven is None and tactic.pace != self._paces[0]
        self._trials = FASTER_PACE_TRIALS * (self._try_faster and not self._safe_level)
        same_method = self.proven is not None and self.proven.method == tactic.method
        self._taken_by_this_method = self._taken_by_this_method * same_method + 1
        self.proven, self._lost_in_a_row = tactic, 0

    def lost_word(self) -> None:
        self._try_faster = False
        self._lost_in_a_row += 1

    def misled(self, tactic: Tactic, accepted: Sequence[Tactic]) -> None:
        """Note that a word seemed taken and was not. `accepted` is how the words that stay taken were played."""
        if tactic not in accepted:
            self._misleading.add(tactic)
            self._on_trial.discard(tactic)
            if tactic == self.proven:
                self.proven = accepted[-1] if accepted else None

    def _probes(self) -> list[Tactic]:
        """Return the tactics to try while none is proven.

        An unfocused window may swallow the first press, so the first word gets the first method twice. The second word
        is played slowly.
        """
        level = self._safe_level + (self._lost_in_a_row == 1)
        first = [self._tactic(self._methods[0], each) for each in ([level] if self._lost_in_a_row else [0, 1])]
        return first + [self._tactic(method, level) for method in self._methods[1:]]

    def _retries(self, proven: Tactic) -> list[Tactic]:
        """Return the proven method at ever slower paces, and then the other methods if that one is in doubt."""
        level = self._paces.index(proven.pace)
        paces = [self._tactic(proven.method, n).pace for n in range(level - self._try_faster, level + MAX_RETRIES + 1)]
        # A single word is thin proof: what showed may have been a slow game's answer to the gesture before.
        is_weak_proof = self._taken_by_this_method == 1 and self._lost_in_a_row <= LOST_WORDS_TO_REPROBE
        reprobe = is_weak_proof or self._lost_in_a_row == LOST_WORDS_TO_REPROBE
        others = [method for method in dict.fromkeys(self._methods) if reprobe and method != proven.method]
        return [replace(proven, pace=pace) for pace in paces] + [self.careful(method) for method in others]

    def _tactic(self, method: InputMethod, level: int) -> Tactic:
        return Tactic(method.gesture, self._paces[min(level, len(self._paces) - 1)], method.submit)
