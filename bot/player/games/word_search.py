"""A word search with a list. The game should take every listed word, so a refused word is played again."""

from collections.abc import Iterable

from bot.player import vocabulary
from bot.player.actions import CAREFUL, QUICK, SLOW, SLOWEST, InputMethod
from bot.player.games import conclusions
from bot.player.games.game import LISTED_PROBE_WORDS, MIN_SAME_LETTERS, Conclusion, Game, Standing, Turn
from bot.player.games.order import covered_by_others, early_words, in_playing_order, overlaps
from bot.player.judge import Verdicts
from bot.player.options import PlayOptions
from bot.player.puzzle import ZOOM_OUT, ScreenPuzzle
from bot.player.result import PlayedWord, WordOutcome
from bot.puzzle.letters import letters_of
from bot.puzzle.solution import Status, Word
from bot.solver.lines import find_lines
from bot.vision.seen import ListGap

PACES = (QUICK, CAREFUL, SLOW, SLOWEST)  # for a word's first try at one place, its second, and so on
MAX_REFUSALS = 3  # of a word at one place, whose selection the tiles showed
MIN_WORD_LETTERS = 3
PROBE_LETTERS = 5  # A shorter word may lie in the grid by chance as well.
MIN_UNLIKELY_LETTERS = 6  # Chance seldom puts so long a word in a grid.
GUESSES_PER_WORD, MAX_GUESSES = 3, 24  # from the dictionary, for each word that the list lacks and in all

INITIAL_OUTCOMES: dict[Status, WordOutcome] = {
    "found": "not-played",
    "struck": "already-done",
    "missing": "missing",
    "undecided": "missing",
}
GAP_REASONS: dict[ListGap, str] = {
    "above": "The word list seems cut off at its top.",
    "below": "The word list seems cut off at its bottom.",
    "covered": "The word list seems cut off or partly covered.",
    "unread": "Part of the word list could not be read.",
}
# Some games list and count words for which they found no room, so the game may have nothing more to give.
NOT_IN_THE_GRID = Conclusion("unconfirmed", "The list has words that were not found in the grid.")
_LABELS = vocabulary.FOUND | vocabulary.SCORE | vocabulary.NOT_PROGRESS | vocabulary.REMAINING | vocabulary.TIME


class WordSearch(Game):
    is_guessing, max_probe_words = False, LISTED_PROBE_WORDS

    def __init__(self, puzzle: ScreenPuzzle, options: PlayOptions) -> None:
        super().__init__(puzzle, options)
        self._listed = {puzzle.key(word): word for word in puzzle.solution.words}
        self._tiles_change = False

    @staticmethod
    def fit(puzzle: ScreenPuzzle) -> float:
        return 1.0 if puzzle.solution.rules == "line" and puzzle.listed else 0.0

    def plan(self) -> list[Word]:
        return in_playing_order(self.puzzle.playable, self.puzzle.solution.grid)

    def probes(self) -> list[str]:
        """A word that looks done can't show which method works, and one along a row can't show a selection of text.

        The first word is played slowly, so a short one is preferred.
        """
        words = self._wanted()
        if not early_words(self.puzzle.playable, self.puzzle.solution.grid):
            words.sort(key=lambda word: abs(len(self.words[word].cells) - PROBE_LETTERS))
            words.sort(key=lambda word: self.words[word].cells[0][0] == self.words[word].cells[-1][0])
        return sorted(words, key=self.looks_done.__contains__)

    def next_turns(self, standing: Standing) -> list[Turn]:
        """Return the words that are due a try, except the last. The last word may end the game, so is played alone."""
        verdicts = standing.verdicts
        turns = [turn for word in self._wanted() if (turn := self._next_try(word, standing))]
        if self._tiles_change:  # Tiles fall, so the highest word disturbs the fewest others.
            turns.sort(key=lambda turn: max(turn.cells))
        turns.sort(key=lambda turn: (turn.word in self.looks_done, len(standing.tries.get(turn.word, ()))))
        if not turns:
            taken = [self.words[word] for word in verdicts.accepted]
            guesses = [key for key, word in self.words.items() if self.is_guess(key) and not overlaps(word, taken)]
            return self.guess_turns(guesses, standing)[:1]
        hidden_by_others = covered_by_others([self.words[turn.word] for turn in turns])
        batch = [turn for turn in turns if turn.pace == turns[0].pace and turn.word not in self.looks_done]
        if turns[0].pace.rest or self.words[turns[0].word] in hidden_by_others:
            return turns[:1]
        words_left = verdicts.count and verdicts.count.words_left
        return batch[: min(len(turns), words_left or len(turns)) - 1] or turns[:1]

    def is_guess(self, word: str) -> bool:
        return word not in self._listed

    def continues_in(self, puzzle: ScreenPuzzle, verdicts: Verdicts) -> bool:
        """Whether waiting words are still listed, and either many letters are the same or only the taken words went."""
        waiting = set(self._wanted()) - verdicts.accepted.keys()
        if not puzzle.listed or waiting.isdisjoint(map(puzzle.key, puzzle.playable)):
            return False
        placed = {puzzle.key(word) for word in puzzle.solution.words if word.cells}
        have_tiles_fallen = bool(verdicts.accepted) and waiting <= placed and placed.isdisjoint(verdicts.accepted)
        return have_tiles_fallen or puzzle.same_letters(self.puzzle, MIN_SAME_LETTERS)

    def update(self, puzzle: ScreenPuzzle) -> None:
        """Take over the words' new places, and the list's new words. A piece of a known word is a misread entry.

        A list with many struck entries is read less well, so the known words are looked for in the new grid itself.
        """
        if puzzle.solution.grid != self.puzzle.solution.grid:
            self._tiles_change = True
            moved = find_lines(puzzle.solution.grid, [word.text for word in self.words.values()])
            self.words |= {puzzle.key(word): word for word in moved if word.cells}
        self.puzzle = puzzle
        for word in puzzle.playable:
            if (key := puzzle.key(word)) in self._listed or not overlaps(word, self._listed.values()):
                self.words[key] = self._listed[key] = word

    def conclude(self, standing: Standing) -> Conclusion:
        return self._announced_result(standing) or self._result_by_words(standing)

    def _announced_result(self, standing: Standing) -> Conclusion | None:
        """Return the conclusion that the game's counter or message gives, if either gives one."""
        verdicts = standing.verdicts
        if (conclusion := conclusions.by_counter_or_message(verdicts)) and not self._may_show_results(standing):
            return conclusion
        if verdicts.count and verdicts.count_is_current and (verdicts.accepted or not standing.moves):
            return self._with_words_left(standing, self.report(standing))
        if self._is_won_by_message(standing):
            return conclusions.won_by("message")
        if verdicts.message and verdicts.message.ending == "won" and (unplayed := self._unplayed(standing)):
            says = f'The screen says "{verdicts.message.text}"'
            return Conclusion("unconfirmed", f"{says}, though wordbot has not played {self._names(unplayed)}.")
        return None

    def _result_by_words(self, standing: Standing) -> Conclusion:
        """Return the conclusion that the verdicts on the single words add up to."""
        verdicts, words = standing.verdicts, self.report(standing)
        if standing.moves and not verdicts.accepted and any(word.status == "not-taken" for word in words):
            return conclusions.with_nothing_taken(standing)
        if shortfall := self._shortfall(standing, words):
            return shortfall
        if verdicts.count and (verdicts.count.words_left or 0) > 1:  # The counter was read before the last word.
            return Conclusion("unconfirmed", f"The game's counter last showed {verdicts.count}.")
        return conclusions.won_by(conclusions.weakest_evidence(verdicts) or "list")

    def report(self, standing: Standing) -> list[PlayedWord]:
        verdicts, words = standing.verdicts, []
        announced: set[str] = set()  # The game's message of a win vouches for these words.
        if self._is_won_by_message(standing):
            announced = {move.word for move in standing.moves} - verdicts.rejected | {standing.moves[-1].word}
        for key, word in self._listed.items():
            played = self.played_word(key, standing) if key in self.words else None
            if not played:
                words.append(PlayedWord(word.text, INITIAL_OUTCOMES[word.status], word.cells))
            elif played.status == "taken" or key in announced:
                words.append(PlayedWord(played.text, "taken", played.cells))
            elif verdicts.counter_is_full or (key in self.looks_done and played.status == "not-taken"):
                words.append(PlayedWord(played.text, "already-done", played.cells))
            else:
                words.append(played)
        return words + [self.played_word(key, standing) for key in verdicts.accepted if key not in self._listed]

    def _wanted(self) -> list[str]:
        """Return the listed words that are to be played, up to the limit."""
        return [word for word in self.words if word in self._listed][: self.options.limit]

    def _unplayed(self, standing: Standing) -> list[str]:
        """Return the wanted words that have had no move, and did not look done at the start."""
        played = self.looks_done.union(move.word for move in standing.moves)
        return [word for word in self._wanted() if word not in played]

    def _next_try(self, word: str, standing: Standing) -> Turn | None:
        """Return the word's next try, at the place that has had the fewest tries, or None if no try is left."""
        verdicts, tries = standing.verdicts, standing.tries.get(word, [])
        if word in verdicts.accepted:
            return None
        may_have_been_refused = any(move.responded is not False for move in tries)
        if (tries and word in self.looks_done) or (may_have_been_refused and verdicts.stakes.reason_not_to_guess):
            return None
        at_place = {cells: [move for move in tries if move.cells == cells] for cells in self.words[word].places}
        cells = min(at_place, key=lambda cells: len(at_place[cells]))
        if at_place[cells] and word in verdicts.highlighted and word not in verdicts.rejected:
            return None  # The game has had the word, and a second try might deselect the word.
        if len(at_place[cells]) >= len(PACES) or sum(bool(move.responded) for move in at_place[cells]) >= MAX_REFUSALS:
            return None
        return Turn(word, cells, PACES[max(len(at_place[cells]), 1 if tries else 0)])

    def add_guesses(self, standing: Standing) -> bool:
        """Add words that may be in an unseen part of the list: other text on the page, and the dictionary's words."""
        if not self._may_lack_words(standing):
            return False
        known = len(self.words)
        unlisted = self._apart_from_the_list([*self._strays(), *self._dictionary_guesses(standing)])
        self.words |= {self.puzzle.key(word): word for word in unlisted}
        return len(self.words) > known

    def _may_lack_words(self, standing: Standing) -> bool:
        """Whether a counter wants more words than the list has left. With no counter, refusals must seem to be free."""
        verdicts = standing.verdicts
        if not verdicts.accepted or self.options.limit or not self.puzzle.entries:
            return False
        if (words_left := _words_left(verdicts)) is not None:
            return words_left > len(set(self._wanted()) - verdicts.accepted.keys() - self.looks_done)
        # A game that asks the player to pick a word judges only the word that is picked.
        return not verdicts.stakes.are_shown or self.puzzle.asks_to_pick

    def _strays(self) -> list[Word]:
        """Return the page's texts, other than labels, as words to look for in the grid."""
        texts = [text for text, _ in self.puzzle.texts if vocabulary.folded(text) not in _LABELS]
        long_enough = [text for text in texts if len(letters_of(text)) >= MIN_WORD_LETTERS]
        return [*self.puzzle.strays, *find_lines(self.puzzle.solution.grid, long_enough)]

    def _dictionary_guesses(self, standing: Standing) -> list[Word]:
        """Return as many of the dictionary's words as the signs of an unseen part of the list warrant."""
        if standing.method == InputMethod("pick"):  # The page has no entry to pick for a dictionary word.
            return []
        guesses = self._apart_from_the_list(self.puzzle.guesses())[:MAX_GUESSES]
        taken_unlisted = len(standing.verdicts.accepted.keys() - self._listed.keys())
        if words_left := _words_left(standing.verdicts):
            return guesses[: GUESSES_PER_WORD * max(words_left, taken_unlisted)]
        return guesses if taken_unlisted else [word for word in guesses if len(word.cells) >= MIN_UNLIKELY_LETTERS]

    def _apart_from_the_list(self, words: Iterable[Word]) -> list[Word]:
        listed = list(self._listed.values())
        return [word for word in words if word.cells and not overlaps(word, listed)]

    def _may_show_results(self, standing: Standing) -> bool:
        """Whether a message such as "Game over" may be the normal end, since no word is known to be left.

        The message may hide the verdict on the last word.
        """
        verdicts = standing.verdicts
        if not verdicts.message or verdicts.message.ending != "over" or verdicts.count or not standing.moves:
            return False
        hidden = {standing.moves[-1].word} - verdicts.rejected
        return all(word in hidden or verdicts.is_confirmed(word) for word in self._wanted())

    def _is_won_by_message(self, standing: Standing) -> bool:
        """Whether the game's message is the only sign of its last word, or overrules an entry that we did not find."""
        verdicts = standing.verdicts
        if not verdicts.message or not standing.moves or (verdicts.count and verdicts.count_is_current):
            return False
        if verdicts.message.ending == "won":
            return not self._unplayed(standing)
        unresolved = set(self._wanted()) - verdicts.accepted.keys() - self.looks_done - {standing.moves[-1].word}
        list_is_whole = all(word.status != "missing" for word in self._listed.values()) and not standing.list_gap
        return verdicts.message.ending == "praise" and list_is_whole and not unresolved

    def _with_words_left(self, standing: Standing, words: list[PlayedWord]) -> Conclusion:
        shows = f"The game's counter shows {standing.verdicts.count}."
        if standing.verdicts.message:
            return Conclusion("unconfirmed", f'{shows} Yet the screen says "{standing.verdicts.message.text}".')
        if shortfall := self._shortfall(standing, words):
            return Conclusion("unconfirmed" if shortfall == NOT_IN_THE_GRID else "lost", f"{shows} {shortfall.reason}")
        assert standing.verdicts.count
        if (standing.verdicts.count.words_left or 0) * MIN_WORD_LETTERS > len(self.puzzle.points):
            return conclusions.won_by("counter")  # The words left would not fit, so they belong to later puzzles.
        return Conclusion("lost", f"{shows} The list has words that were not seen.")

    def _shortfall(self, standing: Standing, words: list[PlayedWord]) -> Conclusion | None:
        """Return what stands between the game and a win, if anything."""
        statuses = {word.status for word in words}
        if "not-played" in statuses and (standing.ran_out_of_time or self.options.limit):
            return conclusions.AT_THE_LIMIT
        if ("missing" in statuses or standing.list_gap == "unread") and (sides := self.puzzle.cut_sides):
            return Conclusion("lost", f"The grid seems cut off at its {' and '.join(sides)}. {ZOOM_OUT}")
        return self._words_not_taken(standing, statuses) or self._words_not_seen(standing, statuses)

    def _words_not_taken(self, standing: Standing, statuses: set[WordOutcome]) -> Conclusion | None:
        """Return why a listed word that lies in the grid is not taken, if there is such a word."""
        verdicts = standing.verdicts
        not_taken = [word for word in self._wanted() if word in standing.tries and word not in verdicts.accepted]
        not_taken = [word for word in not_taken if word not in self.looks_done]
        if "not-played" in statuses or (not_taken and standing.moves[-1].responded is False):
            return Conclusion("lost", "The game stopped taking words.")
        if refused := [word for word in not_taken if word in verdicts.rejected]:
            return Conclusion("lost", f"The game refused {self._names(refused)}.")
        if not_taken:
            return Conclusion("unconfirmed", f"Nothing showed whether the game took {self._names(not_taken)}.")
        return None

    def _words_not_seen(self, standing: Standing, statuses: set[WordOutcome]) -> Conclusion | None:
        """Return why the game may want words that were not found in the grid, or not read in the list."""
        if "missing" in statuses:
            return NOT_IN_THE_GRID
        is_partly_read = len(self._listed) == 1 or standing.verdicts.accepted.keys() - self._listed.keys()
        if gap := standing.list_gap or ("unread" if is_partly_read and self.puzzle.entries else None):
            return Conclusion("unconfirmed", f"{GAP_REASONS[gap]} {ZOOM_OUT}")
        return None

    def _names(self, words: list[str]) -> str:
        return ", ".join(self.words[word].text.lower() for word in words)


def _words_left(verdicts: Verdicts) -> int | None:
    """Return how many words a counter still wants. A last word that it has not shown yet is counted as taken."""
    if not verdicts.count or not (words_left := verdicts.count.words_left):
        return None
    return words_left if verdicts.count_is_current else words_left - 1
