"""The rules of each kind of game: which words are played, how they are drawn, and which verifiers apply."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from bot.player.gestures import FAST, SAFE, SLOW, SLOWEST, GesturePolicy, InputMethod, Pace
from bot.player.options import PlayOptions
from bot.player.order import in_playing_order, stems_first, without_longer_forms
from bot.player.puzzle import ScreenPuzzle
from bot.player.result import Evidence
from bot.puzzle.solution import Word

SLOW_NO_REST = Pace(0.1, 0, patient=True)


class GameRules(ABC):
    min_contrast: ClassVar[float]  # of a letter, as a share of its contrast when read: less means covered
    evidence: ClassVar[tuple[Evidence, ...]]  # what can vouch for a word
    must_take: ClassVar[bool] = False  # the game takes every word, so one that is refused was played badly
    has_an_end: ClassVar[bool] = True  # a word search is over when its words are found; a board may take more
    probe_words: ClassVar[int] = 3  # are tried with every method before play is given up

    def __init__(self, puzzle: ScreenPuzzle) -> None:
        self._puzzle = puzzle

    @abstractmethod
    def words(self, options: PlayOptions) -> list[Word]:
        """Return the words to play, in order."""

    def probes(self, words: Sequence[Word]) -> list[Word]:
        """Return the words with which to find the gesture, in order, if they are not simply the first to be played."""
        return []

    def policy(self, options: PlayOptions) -> GesturePolicy:
        paces = self._paces() if options.delay is None else [Pace(options.delay, options.delay * self.must_take)]
        return GesturePolicy(self.methods(options), paces, self.probe_words)

    def methods(self, options: PlayOptions) -> list[InputMethod]:
        """Return the input methods to try, in order. A failed drag does no harm, while stray taps stay selected."""
        methods = [InputMethod("drag"), InputMethod("tap"), InputMethod("tap-each")]
        if self._may_press_button(options):
            by_button = [InputMethod("tap-each", "button"), InputMethod("drag", "button"), InputMethod("tap", "button")]
            methods = by_button if options.submit else methods + by_button
        return [method for method in methods if options.gesture in (None, method.gesture)]

    def _may_press_button(self, options: PlayOptions) -> bool:
        return options.press_button and options.submit in (None, "button") and self._puzzle.submit_button is not None

    def _paces(self) -> list[Pace]:
        """Return the paces to try, fastest first. A lost word looks like a refused one, so none is faster than SAFE."""
        return [SAFE, SLOW_NO_REST]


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
        return without_longer_forms(self._puzzle.guesses())[: self.probe_words]


class BoardRules(GameRules):
    """A path game such as Boggle, which marks no words, may fade used tiles, and refuses many dictionary words."""

    min_contrast, has_an_end, probe_words = 0.08, False, 6
    evidence = ("counter", "found-list")

    def words(self, options: PlayOptions) -> list[Word]:
        words = self._puzzle.playable
        if options.order == "long":
            return sorted(words, key=lambda word: -len(word.text))
        return random.sample(words, len(words)) if options.order == "random" else words

    def probes(self, words: Sequence[Word]) -> list[Word]:
        """Return the commonest words, with a three-letter word after the second and the third."""
        wanted = set(words)
        common, short = [word for word in self._puzzle.playable if word in wanted], self._puzzle.guesses()
        return [*common[:2], *short[:1], *common[2:3], *short[1:2], *common[3:]][: self.probe_words]

    def methods(self, options: PlayOptions) -> list[InputMethod]:
        """Return the input methods to try, in order.

        The button is tried twice, since its first press may submit what the earlier tries left selected.
        """
        by_button = [
            InputMethod("tap-each", "button"),
            InputMethod("tap-each", "button"),
            InputMethod("drag", "button"),
        ]
        methods = [InputMethod("drag"), *(by_button if self._may_press_button(options) else [])]
        methods += [InputMethod("tap-each", "last"), InputMethod("tap-each", "enter")]
        gesture = "tap-each" if options.gesture == "tap" else options.gesture
        methods = [method for method in methods if gesture in (None, method.gesture)]
        return [method for method in methods if options.submit in (None, method.submit)] or methods


def rules_of(puzzle: ScreenPuzzle) -> GameRules:
    if puzzle.solution.rules == "path":
        return BoardRules(puzzle)
    return WordSearchRules(puzzle) if puzzle.listed else HiddenListRules(puzzle)
