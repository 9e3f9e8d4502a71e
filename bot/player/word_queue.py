"""Which word to play next."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from bot.player import vocabulary
from bot.player.options import PlayOptions
from bot.player.puzzle import ScreenPuzzle
from bot.player.rules import GameRules
from bot.puzzle.letters import letters_of
from bot.puzzle.solution import Word
from bot.solver.lines import find_lines

MAX_TURNS = 3  # that a word gets, where it keeps seeming taken and then not
MIN_STRAY_LETTERS = 3

_LABELS = vocabulary.FOUND | vocabulary.SCORE | vocabulary.NOT_PROGRESS | vocabulary.REMAINING


class WordQueue:
    def __init__(
        self, puzzle: ScreenPuzzle, rules: GameRules, options: PlayOptions, done: Collection[str] = ()
    ) -> None:
        """Queue the puzzle's words, less those whose letters are in `done`."""
        self._puzzle, self._rules, self._limit = puzzle, rules, options.limit
        self._key = puzzle.solution.grid.key
        self.words = [word for word in rules.words(options) if self._key(word.text) not in done]
        self._probes = rules.probes(self.words[: self._limit])[: self._limit]
        self.extras: list[Word] = []  # may be among the game's words: each gets one try, and a refusal is no loss
        self._turns: Counter[Word] = Counter()
        self._exhausted: set[Word] = set()  # have had every try with a gesture that the game takes
        if rules.must_take:
            self.add_extras([*puzzle.strays, *_nearby_words(puzzle)])

    @property
    def planned(self) -> list[Word]:
        """The words that the result names even if unplayed. Guesses at a hidden list are not among them."""
        if self._rules.must_take:
            return self.words
        return [] if self._rules.has_an_end else self.words[: self._limit]

    def is_expected(self, word: Word) -> bool:
        """Whether the game should take the word."""
        return self._rules.must_take and word not in self.extras

    def waiting(self, taken: Collection[Word]) -> list[Word]:
        """Return the words that are still to be played, as far as the limit allows."""
        return [word for word in self.words[: self._limit] if word not in taken and word not in self._exhausted]

    def is_last(self, word: Word, taken: Collection[Word], looks_done: Callable[[Word], bool]) -> bool:
        """Whether no other word is left to play."""
        words = self.words if self._rules.has_an_end else self.words[: self._limit]
        return all(other == word or other in taken or other in self._exhausted or looks_done(other) for other in words)

    def next(self, taken: Collection[Word], *, proven: bool, rank: Callable[[Word], tuple[bool, ...]]) -> Word | None:
        """Return the word to play next, or None. `proven` says whether a gesture is known to work.

        Of the words that the game should take, those with the fewest turns and then the lowest `rank` go first.
        """
        if not proven and self._probes:
            return next((word for word in self._probes if not self._turns[word]), None)
        if taken and not self._rules.has_an_end and set(taken).isdisjoint(self.words):
            tried = [word for word in self.words if self._turns[word]]  # the board takes short words, and not these
            self.words = list(dict.fromkeys([*tried, *self._puzzle.guesses(), *self.words]))
        waiting = self.waiting(taken)
        if not self._rules.must_take:
            apart = (word for word in waiting if not (self._rules.has_an_end and _overlaps(word, taken)))
            return next(apart, waiting[0] if waiting else None)
        extras = [word for word in self.extras if word not in self._exhausted and word not in taken]
        if proven and extras and len(waiting) <= 1 and len(taken) + len(waiting) < (self._limit or math.inf):
            return extras[0]  # before the last word, after which the game may close
        return min(waiting, key=lambda word: (self._turns[word], rank(word)), default=None)

    def begin_turn(self, word: Word) -> int:
        """Count a turn for the word, and return how many it has had before."""
        self._turns[word] += 1
        if self._turns[word] >= MAX_TURNS and self._rules.must_take:
            self._exhausted.add(word)
        return self._turns[word] - 1

    def finish(self, word: Word) -> None:
        self._exhausted.add(word)

    def reopen(self) -> None:
        """Give the refused words another turn, since another gesture has turned out to be the right one."""
        self._exhausted = {word for word in self._exhausted if self._turns[word] >= MAX_TURNS}

    def new_words(self, words: Iterable[Word]) -> list[Word]:
        """Return those of the words that are in the grid, and neither a known word nor a piece of one."""
        known = [*self._puzzle.solution.words, *self.words, *self.extras]
        new = {self._key(word.text): word for word in words if word.status == "found"}
        texts = {self._key(word.text) for word in known if word.cells}
        return [word for text, word in new.items() if text not in texts and not _is_piece(word, known)]

    def add_extras(self, words: Iterable[Word]) -> None:
        self.extras += self.new_words(words)

    def add_guesses(self, count: int, *, min_length: int = 0) -> list[Word]:
        """Add as extras, and return, those of the `count` likeliest guesses that are new and long enough."""
        listed = [word for word in self._puzzle.solution.words if word.cells]
        likeliest = [word for word in self._puzzle.guesses() if not _overlaps(word, [*listed, *self.words])][:count]
        new = self.new_words(word for word in likeliest if len(word.cells) >= min_length)
        self.extras += new
        return new


def _nearby_words(puzzle: ScreenPuzzle) -> Sequence[Word]:
    """Return the texts around the puzzle that are in the grid. The list reader may have left one out."""
    texts = [
        text
        for text, _ in (puzzle.texts if puzzle.entries else ())
        if len(letters_of(text)) >= MIN_STRAY_LETTERS and vocabulary.folded(text) not in _LABELS
    ]
    return find_lines(puzzle.solution.grid, texts)


def _is_piece(word: Word, others: Iterable[Word]) -> bool:
    return any(set(word.cells) <= set(other.cells) for other in others)


def _overlaps(word: Word, others: Iterable[Word]) -> bool:
    """Whether the word shares more than one cell with any place of another, as hidden words seldom do."""
    return any(len(set(word.cells) & set(place)) > 1 for other in others for place in other.places)
