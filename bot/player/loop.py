"""The one loop that plays every kind of game: choose a word, try it, and at the end see whether there is more."""

import logging
import math
from collections.abc import Collection, Iterator, Sequence

from bot.desktop.geometry import around
from bot.player.actor import COVER_TIMEOUT_S, Actor, GridLost
from bot.player.control import play_control
from bot.player.ending import Ending
from bot.player.gestures import Tactic
from bot.player.moves import MovePlayer
from bot.player.options import PlayOptions
from bot.player.progress import OnProgress, Progress, Stopwatch
from bot.player.puzzle import PuzzleReader
from bot.player.relisting import reread_list
from bot.player.result import PlayedWord
from bot.player.rules import HiddenListRules, rules_of
from bot.player.scrolling.scan import DOWN, UP
from bot.player.scrolling.view import notches_for
from bot.player.verifiers.move import Move
from bot.player.verifiers.ranking import MoveVerifier
from bot.player.word_queue import WordQueue
from bot.puzzle.solution import Place, Word

log = logging.getLogger(__name__)

STALL_TIMEOUT_S = 12  # with no word taken, after which no further try is begun
TENTATIVE_EXTRA_S = 3  # more, for a number that has risen once to prove itself
STALL_DELAY_CELLS = 40  # a --delay adds the time of this many cells to the timeout
MIN_STALL_FAILURES = 3  # words that must have failed too, in a game that has taken some
WORDS_BEFORE_CONTROL = 3  # words for which only marks vouch
CLOSING_TIMEOUT_S = 1.0  # for a grid to come back after the last word, if it has only scrolled
GUESSES_PER_WORD, MAX_GUESSES = 3, 12  # from the dictionary, for each word that the list lacks and in all
SPOT_CHECKS, MIN_SPOT_CHECK_LENGTH = 2, 6  # words, and letters
MAX_IGNORED_TRIES = 4  # tries of a word whose selection doesn't show


class PlayLoop:
    """Plays one reading of a puzzle."""

    def __init__(
        self, actor: Actor, read: PuzzleReader, options: PlayOptions, until: float, done: Collection[str]
    ) -> None:
        """Set up play. No word is begun after the time `until`. `done` has the letters of words to leave out."""
        self._actor, self._read, self._options, self._until = actor, read, options, until
        self._tracker, self._clock, puzzle = actor.tracker, actor.clock, actor.tracker.puzzle
        self.rules = rules = rules_of(puzzle)
        self.queue, self.policy = WordQueue(puzzle, rules, options, done), rules.policy(options)
        self.missing: list[Word] = []  # entries that the list gained, and that are not in the grid
        beside = [*puzzle.entries.values(), *(readout.area for readout in puzzle.readouts)]
        actor.bring_into_view(puzzle.extent(0.5), [around(beside)] if beside else [])
        start = actor.observe_unhovered()
        self.verifier = MoveVerifier(self._tracker, start, rules.evidence)
        self.player = MovePlayer(actor, self.verifier, self.policy, start)
        self.ending = Ending(actor, self.verifier)
        self._stopwatch = Stopwatch()
        self._started = self._clock.now()
        self._failed: set[Word] = set()  # since the last word that was taken
        self._control_played = False
        self._spot_checks: list[Word] | None = None
        self._tapped: tuple[Move, float] | None = None

    @property
    def cut_short(self) -> bool:
        """Whether --limit or --time has left words unplayed."""
        out_of_time = self._clock.now() >= self._until and bool(self.queue.waiting(self.verifier.accepted))
        return out_of_time or len(self.queue.words) > (self._options.limit or math.inf)

    @property
    def list_is_partial(self) -> bool:
        """Whether the game has taken a word that we did not see in its list, so that there may be more such."""
        return any(word in self.verifier.accepted for word in self._spot_checks or ())

    def play(self, on_progress: OnProgress) -> None:
        """Play until the game is complete or no word is left to try.

        Raises Stopped or Unavailable. Even then, the verifier tells how far play got.
        """
        try:
            while word := self._next_word() or self._look_for_more():
                started, proven = self._clock.now(), self.policy.proven
                self._play_word(word)
                if proven:
                    self._stopwatch.add(word, self._clock.now() - started)
                self._report(on_progress)
        except GridLost:
            if not (self.player.last and self._is_last(self.player.last.word)):
                self.ending.interrupted_after(self.player.last)
                raise
            log.info("the grid went after the last word")
            self.ending.closed_after(self.player.last)

    def _next_word(self) -> Word | None:
        if self._is_complete() or self.policy.has_given_up or self._is_stalled() or self._clock.now() >= self._until:
            return None
        verifier, tracker = self.verifier, self._tracker
        waiting = self.queue.waiting(verifier.accepted)
        if self._count_marks_only() >= (WORDS_BEFORE_CONTROL if len(waiting) > 1 else 1) and waiting:
            self._play_control()
        if len(waiting) <= 1 and self.rules.must_take and self.policy.proven:
            self._add_spot_checks()
        self._scroll_list_to(waiting)

        def rank(word: Word) -> tuple[bool, ...]:
            """Return the word's sort key. One that looks done goes last, as it can't show which gesture works."""
            out_of_view = not all(map(tracker.in_view, word.cells))
            return verifier.marks.looks_done(word), verifier.word_list.is_scrolled_away(word), out_of_view

        return self.queue.next(verifier.accepted, proven=bool(self.policy.proven), rank=rank)

    def _scroll_list_to(self, words: Sequence[Word]) -> None:
        """Scroll the list's own box, if it has one, until the entry of one of the words shows."""
        box, is_away = self._tracker.view.list_box, self.verifier.word_list.is_scrolled_away
        if box and words and all(map(is_away, words)):
            self.player.await_final_verdicts()
            self._actor.bring_into_view(box.viewport)
            self.player.audit()
            for direction in (UP, DOWN):
                notches = direction * notches_for(box.viewport.height, box.notch)
                while all(map(is_away, words)) and self._actor.scroll_box(notches, box.viewport)[1]:
                    self.player.audit()

    def _play_word(self, word: Word) -> None:
        policy, proven, expected = self.policy, self.policy.proven, self.queue.is_expected(word)
        is_retry = self.queue.begin_turn(word) > 0
        one_try = bool(proven) and (not expected or self.verifier.marks.looks_done(word))
        move = None
        for cells, tactic in self._tries(word, one_try=one_try, is_retry=is_retry):
            if self.ending.shows_win_after(word):
                break
            if self._is_last(word):
                self.ending.expect_after(word)
            for _ in range(MAX_IGNORED_TRIES):
                move = self.player.play(word, cells, tactic, expected=expected, cover_timeout=self._cover_timeout(word))
                if move.evidence or not (one_try and self.player.was_ignored(move)):
                    break
                log.info("%s was ignored", word.text)
                self._actor.wait(self.player.answer_s)
            if move and move.evidence:
                break
            if expected or (move and self.player.was_ignored(move)):
                self._failed.add(word)
            if (self._is_stalled() and policy.has_lost_a_word) or self._clock.now() >= self._until:
                break
        if move and move.evidence:
            self._failed = set()
            if one_try:
                policy.guess_worked(move.tactic)
            else:
                policy.worked(move.tactic)
                if proven and policy.proven and policy.proven.method != proven.method:
                    self.queue.reopen()
        elif not one_try:
            policy.lost_word()
            if expected:
                self.player.allow_more_time()
        if (proven and not (move and move.evidence)) or (move and move.evidence and not expected):
            self.queue.finish(word)

    def _tries(self, word: Word, *, one_try: bool, is_retry: bool) -> Iterator[tuple[Place, Tactic]]:
        """Yield the places and tactics for one turn. A word that was overruled goes to its other places first."""
        policy = self.policy
        elsewhere = [(cells, policy.careful()) for cells in word.other_places] if policy.proven else []
        here = [(word.cells, tactic) for tactic in (policy.plan_guess() if one_try else policy.plan())]
        for cells, tactic in [*elsewhere, *here] if is_retry and not one_try else [*here, *elsewhere]:
            if tactic.submit != "enter" or self._options.submit == "enter" or self.player.is_no_editor:
                yield cells, tactic

    def _look_for_more(self) -> Word | None:
        """Let the verdicts settle, and look for more if the game is not complete. Returns a word that needs playing."""
        for step in (self._settle, self._reread_list, self._guess):
            if self._is_complete():
                return None
            step()
            if word := self._next_word():
                return word
        return None

    def _settle(self) -> None:
        """Wait for the last verdicts, and test the words for which only marks vouch."""
        player, verifier = self.player, self.verifier
        if self.rules.must_take:
            player.await_final_verdicts()
        else:
            player.await_late_answer()
        if self.rules.has_an_end and verifier.moves:
            player.check_counter_and_list()
        if self._count_marks_only():
            self._play_control()
        last = player.last
        if last and last.evidence == "marks" and self._tapped != (last, last.played_at):
            # No later press has shown that its marks are more than a selection.
            self._tapped = last, last.played_at
            if player.cell_selection.stays or verifier.marks.have_vanished or last.tactic.gesture == "tap-each":
                player.test_by_tap(last)

    def _reread_list(self) -> None:
        if self.rules.must_take and self.verifier.accepted and not self.cut_short:
            self.missing += reread_list(self._read, self.player.audit(), self._tracker, self.queue, self.verifier)

    def _guess(self) -> None:
        """Queue dictionary words as guesses, where a counter or a spot check shows that the list lacks some."""
        if self.rules.must_take and not self.cut_short:
            if count := self.verifier.counter.count:
                self.queue.add_guesses(min(GUESSES_PER_WORD * (count.words_left or 0), MAX_GUESSES))
            elif self.list_is_partial:
                self.queue.add_guesses(MAX_GUESSES)

    def _add_spot_checks(self) -> None:
        """Queue a few long unlisted words of the grid, if there is no counter: chance seldom makes such a word."""
        if self._spot_checks is None and self._tracker.puzzle.entries and not self.verifier.counter.count:
            self._spot_checks = self.queue.add_guesses(SPOT_CHECKS, min_length=MIN_SPOT_CHECK_LENGTH)

    def _play_control(self) -> None:
        if not self._control_played and (tactic := self.policy.proven):
            self._control_played, player = True, self.player
            marks = self.verifier.marks
            play_control(self._actor, marks, player.cell_selection, player.text_selection, tactic, player.answer_s)
            player.audit()

    def _count_marks_only(self) -> int:
        """Return for how many words only marks vouch, and no stronger verifier is about to speak."""
        return sum(
            move.evidence == "marks" and move.final_at <= move.verdict.final_at
            for move in self.verifier.accepted.values()
        )

    def _is_complete(self) -> bool:
        count = self.verifier.counter.count
        return self.ending.announced_a_win or bool(self.rules.has_an_end and count and count.words_left == 0)

    def _is_stalled(self) -> bool:
        """Whether the game has taken no word for so long that play should stop."""
        accepted = self.verifier.accepted.values()
        taken_at = [move.played_at for move in accepted if not move.verdict.tentative]
        if taken_at and len(self._failed) < MIN_STALL_FAILURES:
            return False
        allowed = (
            STALL_TIMEOUT_S
            + STALL_DELAY_CELLS * (self._options.delay or 0)
            + TENTATIVE_EXTRA_S * bool(accepted and not taken_at)
        )
        return self._clock.now() - max(taken_at, default=self._started) > allowed

    def _is_last(self, word: Word) -> bool:
        """Whether the game should be complete once the word is taken."""
        verifier, count = self.verifier, self.verifier.counter.count
        if count and (left := count.words_left) is not None:
            counted = {move.word for move in verifier.moves if move.accepted_by("counter")}
            if left <= len({word, *verifier.accepted} - counted):
                return True
            if self.rules.has_an_end:
                return False
        return self.queue.is_last(word, verifier.accepted, verifier.marks.looks_done)

    def _cover_timeout(self, word: Word) -> float:
        return CLOSING_TIMEOUT_S if self._is_last(word) else COVER_TIMEOUT_S

    def _report(self, on_progress: OnProgress) -> None:
        """Report the progress, once the game has surely taken a word.

        Any sooner, our own progress line could pass for the game's score.
        """
        accepted = self.verifier.accepted
        taken = [PlayedWord(m.word.text, "taken", m.cells) for m in accepted.values() if not m.verdict.tentative]
        if not taken:
            return
        if isinstance(self.rules, HiddenListRules):
            on_progress(Progress(len(accepted), self._tracker.puzzle.words_left or len(accepted), None, taken))
            return
        waiting, total = self.queue.waiting(accepted), len(self.queue.words[: self._options.limit])
        seconds = self._stopwatch.estimate(waiting)
        seconds = None if seconds is None else max(min(seconds, self._until - self._clock.now()), 0)
        on_progress(Progress(total - len(waiting), total, seconds, taken))
