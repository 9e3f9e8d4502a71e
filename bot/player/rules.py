"""The rules of each kind of game: which words are played, how they are drawn, and which verifiers apply."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from bot.player.gestures import FAST, SAFE, SLOW, SLOWEST, GesturePolicy, Pace, Way
from bot.player.options import PlayOptions
from bot.player.order import in_playing_order, stems_first
from bot.player.puzzle import Puzzle
from bot.player.result import Evidence
from bot.puzzle.solution import Word

SLOW_ON_A_BOARD = Pace(0.1, 0, patient=True)


class GameRules(ABC):
    min_contrast: ClassVar[float]  # of a letter, as a share of its first: less is a cover
    evidence: ClassVar[tuple[Evidence, ...]]  # what can vouch for a word
    must_take: ClassVar[bool] = False  # the game takes every word, so one that is refused was played badly
    has_an_end: ClassVar[bool] = True  # a word search is over when its words are found; a board may take more
    probe_words: ClassVar[int] = 3  # are tried in every way before a game counts as dead

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle

    @abstractmethod
    def words(self, options: PlayOptions) -> list[Word]:
        """Return the words to play, in order."""

    def probes(self, words: Sequence[Word]) -> list[Word]:
        """Return the words with which to find the gesture, in order, if they are not simply the first to be played."""
        return []

    def policy(self, options: PlayOptions) -> GesturePolicy:
        paces = self._paces() if options.delay is None else [Pace(options.delay, options.delay * self.must_take)]
        return GesturePolicy(self.ways(options), paces, self.probe_words)

    def ways(self, options: PlayOptions) -> list[Way]:
        """Return the ways to play a word. A failed drag does no harm, while stray taps stay selected."""
        ways = [Way("drag"), Way("tap"), Way("tap-each")]
        if self._may_press_button(options):
            by_button = [Way("tap-each", "button"), Way("drag", "button"), Way("tap", "button")]
            ways = by_button if options.submit else ways + by_button
        return [way for way in ways if options.gesture in (None, way.gesture)]

    def _may_press_button(self, options: PlayOptions) -> bool:
        return options.press_button and options.submit in (None, "button") and self._puzzle.submit_button is not None

    def _paces(self) -> list[Pace]:
        """A lost word looks like a refused one, so nothing faster is tried."""
        return [SAFE, SLOW_ON_A_BOARD]


class WordSearchRules(GameRules):
    min_contrast, must_take = 0.25, True
    evidence = ("counter", "list", "marks")

    def words(self, options: PlayOptions) -> list[Word]:
        return in_playing_order(self._puzzle.playable, self._puzzle.solution.grid)

    def _paces(self) -> list[Pace]:
        return [FAST, SAFE, SLOW, SLOWEST]


class HiddenListRules(GameRules):
    """A word search that shows only how many words there are."""

    min_contrast, probe_words = 0.25, 4
    evidence = ("counter", "marks")

    def words(self, options: PlayOptions) -> list[Word]:
        return stems_first(self._puzzle.guesses())

    def probes(self, words: Sequence[Word]) -> list[Word]:
        return list(self._puzzle.guesses()[: self.probe_words])


class BoardRules(GameRules):
    """A path game leaves its tiles as they were, fades spent ones, and refuses many of the dictionary's words."""

    min_contrast, has_an_end, probe_words = 0.08, False, 6
    evidence = ("counter", "found-list")

    def words(self, options: PlayOptions) -> list[Word]:
        words = self._puzzle.playable
        if options.order == "long":
            return sorted(words, key=lambda word: -len(word.text))
        return random.sample(words, len(words)) if options.order == "random" else words

    def probes(self, words: Sequence[Word]) -> list[Word]:
        """The commonest words, and after two of them a three-letter word in turn."""
        wanted = set(words)
        common, short = [word for word in self._puzzle.playable if word in wanted], self._puzzle.guesses()
        return [*common[:2], *short[:1], *common[2:3], *short[1:2], *common[3:]][: self.probe_words]

    def ways(self, options: PlayOptions) -> list[Way]:
        """The button is tried twice, since its first press may hand in what the tries before it left behind."""
        by_button = [Way("tap-each", "button"), Way("tap-each", "button"), Way("drag", "button")]
        ways = [Way("drag"), *(by_button if self._may_press_button(options) else [])]
        ways += [Way("tap-each", "last"), Way("tap-each", "enter")]
        gesture = "tap-each" if options.gesture == "tap" else options.gesture
        ways = [way for way in ways if gesture in (None, way.gesture)]
        return [way for way in ways if options.submit in (None, way.submit)] or ways


def rules_of(puzzle: Puzzle) -> GameRules:
    if puzzle.solution.rules == "path":
        return BoardRules(puzzle)
    return WordSearchRules(puzzle) if puzzle.listed else HiddenListRules(puzzle)
