"""How far a game has come, and how long the rest will take."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.player.result import PlayedWord
from bot.puzzle.solution import Word

OVERHEAD_CELLS = 1.5  # submitting a word and seeing the answer takes about as long as this many cells


class Progress(NamedTuple):
    done: int  # words
    total: int
    seconds_left: float | None  # None until the pace is known
    taken: Sequence[PlayedWord] = ()  # so far


OnProgress = Callable[[Progress], None]


class Stopwatch:
    """Times the words that are played once the gesture is known."""

    def __init__(self) -> None:
        self._seconds = self._cells = 0.0

    def add(self, word: Word, seconds: float) -> None:
        self._seconds, self._cells = self._seconds + seconds, self._cells + effort([word])

    def estimate(self, words: Sequence[Word]) -> float | None:
        """Return the seconds that the words would take at the pace so far."""
        return effort(words) * self._seconds / self._cells if self._cells else None


def effort(words: Sequence[Word]) -> float:
    """Return the work of playing the words, in cells."""
    return sum(len(word.cells) + OVERHEAD_CELLS for word in words)
