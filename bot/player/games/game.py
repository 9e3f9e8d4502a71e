"""What the player asks of each kind of game."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from bot.player.actions import CAREFUL, SLOW, STEADY, InputMethod, Pace
from bot.player.judge import Move, Verdicts
from bot.player.options import PlayOptions
from bot.player.puzzle import ScreenPuzzle
from bot.player.result import Evidence, Outcome, PlayedWord
from bot.puzzle.solution import Place, Word
from bot.vision.seen import ListGap

MAX_IGNORED_TRIES = 3  # of one word, whose selection the tiles did not show
MIN_SAME_LETTERS = 0.3  # of the cells, after tiles have fallen. Two random grids share a fifth at most.
LISTED_PROBE_WORDS = 2  # for each input method: a game takes any listed word, unless the word was misread
RECENT_MOVES = 8  # Play stays slow for this many moves after the game has ignored one.


class Turn(NamedTuple):
    """One try of a word."""

    word: str
    cells: Place
    pace: Pace


@dataclass(frozen=True)
class Standing:
    """The state of a game so far: the moves, the judge's verdicts, and what else a conclusion depends on."""

    verdicts: Verdicts
    moves: Sequence[Move]
    method: InputMethod | None = None  # the input method in use
    list_gap: ListGap | None = None
    drags_select_text: bool = False
    ran_out_of_time: bool = False  # The limit of --time has passed.
    tries: Mapping[str, list[Move]] = field(default_factory=dict)  # each word's moves with the method in use


class Conclusion(NamedTuple):
    outcome: Outcome
    reason: str
    evidence: Evidence | None = None


class Game(ABC):
    min_contrast: ClassVar[float] = 0.25  # of a letter, as a share of its contrast when read: less means covered
    is_board: ClassVar[bool] = False  # Tiles are used again, so they show nothing of the words that were taken.
    is_guessing: ClassVar[bool] = True  # The words come from the dictionary, so a refusal is normal.
    erases_words: ClassVar[bool] = False  # A refused word may stay in the game's box, so Backspace follows each word.
    max_probe_words: int  # how many words are tried with an input method to which the tiles respond

    def __init__(self, puzzle: ScreenPuzzle, options: PlayOptions) -> None:
        self.puzzle, self.options = puzzle, options
        self.words = {puzzle.key(word): word for word in self.plan()}  # all that may be played, by their letters
        self.looks_done: set[str] = set()  # the words that were highlighted before play

    @staticmethod
    @abstractmethod
    def fit(puzzle: ScreenPuzzle) -> float:
        """Return how well the puzzle fits this kind of game, from 0 to 1."""

    @abstractmethod
    def plan(self) -> list[Word]:
        """Return the words to play, in order."""

    @abstractmethod
    def next_turns(self, standing: Standing) -> list[Turn]:
        """Return what to play before the page is judged again. An empty list means that the words have run out."""

    @abstractmethod
    def conclude(self, standing: Standing) -> Conclusion: ...

    def report(self, standing: Standing) -> list[PlayedWord]:
        """Return the words that the result names: by default, those that were played."""
        return [self.played_word(word, standing) for word in dict.fromkeys(move.word for move in standing.moves)]

    def probes(self) -> list[str]:
        """Return the words with which to find the input method, best first."""
        return list(self.words)[: self.options.limit]

    def unlikely_probes(self) -> list[str]:
        """Return the words to try now and then with an input method whose first words were refused."""
        return []

    def is_guess(self, word: str) -> bool:
        """Whether the word is only a guess, whose refusal would be no surprise."""
        return self.is_guessing

    def hangs_on(self, word: str, verdicts: Verdicts) -> bool:
        """Whether the next turns depend on this word's verdict, which is then worth scrolling for."""
        return False

    def add_guesses(self, standing: Standing) -> bool:
        """Add words to try now that the others have run out, and return whether there were any."""
        return False

    def met_a_limit(self, standing: Standing) -> bool:
        """Whether --time or --limit has kept some of the words from being played."""
        return standing.ran_out_of_time or len(self.words) > (self.options.limit or len(self.words))

    def is_over(self, verdicts: Verdicts) -> bool:
        """Whether the game has shown that nothing is left to play."""
        return verdicts.counter_is_full or bool(verdicts.message and verdicts.message.ending != "praise")

    def continues_in(self, puzzle: ScreenPuzzle, verdicts: Verdicts) -> bool:
        """Whether a new reading shows this game, and not the next one."""
        return puzzle.same_letters(self.puzzle)

    def update(self, puzzle: ScreenPuzzle) -> None:
        """Go on with a new reading of the game."""
        self.puzzle = puzzle

    def methods(self) -> list[InputMethod]:
        """Return the input methods to try, in order. A failed drag does no harm, while stray taps stay selected."""
        methods = [InputMethod("drag"), InputMethod("tap"), InputMethod("tap-each")]
        if self.may_press_button:
            by_button = [InputMethod("tap-each", "button"), InputMethod("drag", "button"), InputMethod("tap", "button")]
            methods = by_button if self.options.submit else methods + by_button
            check_methods = (
                [InputMethod("tap-each", "check"), InputMethod("drag", "check")] if self.puzzle.listed else []
            )
            methods = check_methods if self.options.submit == "check" else methods + check_methods
        elif self.puzzle.listed and not self.puzzle.progress_areas:  # The game may only wait for all its tiles.
            methods.append(InputMethod("tap-each", "check"))
        if self.puzzle.entries and (self.options.gesture == "pick" or self.puzzle.asks_to_pick):
            methods.insert(1, InputMethod("pick"))
        return [method for method in methods if self.options.gesture in (None, method.gesture)]

    @property
    def may_press_button(self) -> bool:
        options = self.options
        return (
            options.press_button
            and options.submit in (None, "button", "check")
            and self.puzzle.submit_button is not None
        )

    def guess_turns(self, words: Sequence[str], standing: Standing) -> list[Turn]:
        """Return a turn for each word that the game has not had yet, unless a refusal could cost the game."""
        if standing.verdicts.stakes.reason_not_to_guess:
            return []
        ignored = sum(
            move.responded is False for move in standing.moves[-RECENT_MOVES:] if move.method == standing.method
        )
        shows_selections = any(move.selection for move in standing.moves if move.method == standing.method)
        pace = (STEADY, CAREFUL, SLOW)[min(ignored, 2)] if shows_selections else STEADY
        trusted_since = _trusted_since(standing)

        def is_waiting(word: str) -> bool:
            tries = [move for move in standing.tries.get(word, []) if move.time >= trusted_since]
            was_ignored = shows_selections and all(move.responded is False for move in tries)
            return word not in standing.verdicts.accepted and (
                not tries or (was_ignored and len(tries) < MAX_IGNORED_TRIES)
            )

        return [Turn(word, self.words[word].cells, pace) for word in words if is_waiting(word)]

    def played_word(self, word: str, standing: Standing) -> PlayedWord:
        text, moves = self.words[word].text, [move for move in standing.moves if move.word == word]
        if word in standing.verdicts.accepted:
            return PlayedWord(text, "taken", moves[-1].cells)
        return PlayedWord(text, "not-taken" if moves else "not-played", self.words[word].cells)


def _trusted_since(standing: Standing) -> float:
    """Return the time from which a refusal counts.

    Until a word was taken, a selection that another input method had left may have spoilt each word.
    """
    if not any(move.responded and move.method != standing.method for move in standing.moves):
        return -math.inf
    own_moves = (move for move in standing.moves if move.method == standing.method)
    return next((move.time for move in own_moves if move.word in standing.verdicts.accepted), -math.inf)
