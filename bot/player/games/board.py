"""A path game such as Boggle, which highlights no words, may fade used tiles, and refuses many dictionary words."""

import random
from functools import cached_property

from bot.player.actions import InputMethod
from bot.player.games import conclusions
from bot.player.games.game import LISTED_PROBE_WORDS, MIN_SAME_LETTERS, Conclusion, Game, Standing, Turn
from bot.player.judge import Verdicts
from bot.player.options import PlayOptions
from bot.player.puzzle import ScreenPuzzle
from bot.player.result import Evidence, PlayedWord
from bot.puzzle.solution import Word

BATCH_WORDS = 8
MAX_REFUSED_LONG_WORDS = 16
SHORT_WORD_TRIES = 3


class Board(Game):
    min_contrast, is_board, max_probe_words = 0.08, True, 6

    def __init__(self, puzzle: ScreenPuzzle, options: PlayOptions) -> None:
        super().__init__(puzzle, options)
        self.max_probe_words = LISTED_PROBE_WORDS if puzzle.listed else self.max_probe_words
        self._planned = list(self.words)  # for the tiles that the board has now
        self._ever_planned = set(self._planned)
        self._gone: set[str] = set()  # the words whose tiles were replaced

    @staticmethod
    def fit(puzzle: ScreenPuzzle) -> float:
        return 1.0 if puzzle.solution.rules == "path" else 0.0

    def plan(self) -> list[Word]:
        words = self.puzzle.playable
        if self.options.order == "long":
            return sorted(words, key=lambda word: -len(word.text))
        rng = random.Random(str(self.puzzle.solution.grid.rows))  # One board always gets the same order.
        return rng.sample(words, len(words)) if self.options.order == "random" else words

    def continues_in(self, puzzle: ScreenPuzzle, verdicts: Verdicts) -> bool:
        return puzzle.same_letters(self.puzzle, MIN_SAME_LETTERS)

    def update(self, puzzle: ScreenPuzzle) -> None:
        """Take over the words of the new tiles. Some games replace the tiles of each word that they take."""
        old, self.puzzle = self.puzzle, puzzle
        if puzzle.solution.grid != old.solution.grid:
            planned = {puzzle.key(word): word for word in self.plan()}
            self.words, self._planned = self.words | planned, list(planned)
            self._ever_planned.update(planned)
            vars(self).pop("_short_words", None)  # so that they are found anew
            on_the_board = {*planned, *self._short_words}
            self._gone = self.words.keys() - on_the_board

    def probes(self) -> list[str]:
        """Return the commonest words."""
        allowed = set(self._planned[: self.options.limit])
        return [key for word in self.puzzle.playable if (key := self.puzzle.key(word)) in allowed] or self._short_words

    def unlikely_probes(self) -> list[str]:
        """Most boards refuse three-letter words, and a few take no others."""
        return self._short_words

    def methods(self) -> list[InputMethod]:
        by_button = [InputMethod("tap-each", "button"), InputMethod("drag", "button")] if self.may_press_button else []
        methods = [InputMethod("drag"), *by_button, InputMethod("tap-each", "last"), InputMethod("tap-each", "enter")]
        if self.options.gesture == "type" or self.puzzle.progress_areas:
            methods.append(InputMethod("type", "enter"))
        gesture = "tap-each" if self.options.gesture == "tap" else self.options.gesture
        methods = [method for method in methods if gesture in (None, method.gesture)]
        return [method for method in methods if self.options.submit in (None, method.submit)] or methods

    def next_turns(self, standing: Standing) -> list[Turn]:
        words = [word for word in self._words_to_play(standing) if word not in self._gone]
        return self.guess_turns(words, standing)[:BATCH_WORDS]

    def hangs_on(self, word: str, verdicts: Verdicts) -> bool:
        return word in self._short_words[:SHORT_WORD_TRIES] and not self._took_a_short_word(verdicts)

    def conclude(self, standing: Standing) -> Conclusion:
        """A board has no last word that we could know, so any taken word is a win, unless the game says otherwise."""
        verdicts, message = standing.verdicts, standing.verdicts.message
        if message and message.ending == "lost":
            return Conclusion("lost", f'The game says "{message.text}".')
        if not verdicts.accepted and not verdicts.counter_has_moved:
            return conclusions.with_nothing_taken(standing)
        if verdicts.counter_is_full:
            return conclusions.won_by_full_counter(verdicts)
        if self.puzzle.listed and (left := len(self.puzzle.solution.words) - len(verdicts.accepted)) > 0:
            return Conclusion("lost", f"Listed words that the game did not take: {left}.")
        if self.puzzle.listed and verdicts.count and verdicts.count_is_current:
            return Conclusion(
                "lost", f"The game's counter shows {verdicts.count}. The list has words that were not seen."
            )
        won = conclusions.won_by(conclusions.weakest_evidence(verdicts) or "counter")
        caveat = _caveat(standing, won.evidence)
        return won._replace(reason=f"{won.reason} {caveat}") if caveat else won

    def report(self, standing: Standing) -> list[PlayedWord]:
        words = dict.fromkeys([*self._words_to_play(standing), *(move.word for move in standing.moves)])
        unplaced = [word for word in self.puzzle.solution.words if self.puzzle.listed and not word.cells]
        return [self.played_word(word, standing) for word in words] + [PlayedWord(w.text, "missing") for w in unplaced]

    def _took_a_short_word(self, verdicts: Verdicts) -> bool:
        return not set(verdicts.accepted) <= self._ever_planned

    @cached_property
    def _short_words(self) -> list[str]:
        short = {self.puzzle.key(word): word for word in self.puzzle.guesses()}
        self.words |= short
        return list(short)

    def _words_to_play(self, standing: Standing) -> list[str]:
        """Return the words to play, up to the limit. Three-letter words go first if the game has taken one.

        They also go first if the game has refused many longer words and taken none, since it may take only short words.
        Otherwise a few are tried once the game has refused some longer words, or those have run out.
        """
        accepted, played = standing.verdicts.accepted, {move.word for move in standing.moves}
        refuses_long_words = not accepted and len(standing.moves) >= MAX_REFUSED_LONG_WORDS
        if self._took_a_short_word(standing.verdicts) or refuses_long_words:
            words = [*self._short_words, *self._planned]
        elif len(played - accepted.keys()) >= SHORT_WORD_TRIES or (accepted and played.issuperset(self._planned)):
            words = [*self._short_words[:SHORT_WORD_TRIES], *self._planned]
        else:
            words = self._planned
        return list(dict.fromkeys([*(move.word for move in standing.moves), *words]))[: self.options.limit]


def _caveat(standing: Standing, evidence: Evidence | None) -> str | None:
    """Return why a board that is won may have more words to give, or may have taken more than is reported."""
    verdicts = standing.verdicts
    if reason := verdicts.stakes.reason_not_to_guess:
        return conclusions.stopped_guessing(reason).reason
    if verdicts.refusal:
        return f'Play ended when the game said "{verdicts.refusal}".'
    unjudged = {move.word for move in standing.moves} - verdicts.accepted.keys() - verdicts.rejected
    if unjudged and evidence == "counter":
        return "It was not seen after each word, so the game may have taken more."
    return None
