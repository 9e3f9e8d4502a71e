"""Play a word search: a word, a look, the next word. Whether a mark lasts is checked while later words are played."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence

from bot.player.hand import COVER_PATIENCE_S, POLL_S, GridLost, Hand
from bot.player.ledger import LASTING_S, Claim, Ledger
from bot.player.order import covered_by_others, in_playing_order
from bot.player.result import PlayedWord
from bot.player.tactics import Tactic, Tactics
from bot.player.tidy import only_selected, tidy
from bot.puzzle.solution import Place, Word

log = logging.getLogger(__name__)

SURE_S = 0.035  # from the release to the next word, given a mark on every cell: two frames, for a dialog to open in
UNSURE_S = 0.15  # that a mark on only some cells must stay, since a selection in the making looks the same
PATIENCE_S = 0.8  # for a mark to appear: a screen can lag the mouse by half of this
MOST_PATIENCE_S = 3.0
PATIENCE_FACTOR = 2.5  # times the slowest answer so far
PATIENCE_GROWTH = 1.5  # after each word that is lost altogether: the answer may just be late
WIN_SCREEN_S = 1.0  # for a grid to come back after the last word, if it has only scrolled
LAST_POLL_S = 0.02
TURNS = 4  # that a word gets at most, where its mark keeps going away


class LineGame:
    def __init__(self, hand: Hand, words: Sequence[Word], tactics: Tactics, progress: Callable[[int], None]) -> None:
        self._hand, self._clock, self._tactics, self._progress = hand, hand.clock, tactics, progress
        self._ledger = Ledger(hand.lookout.view, hand.first_look())
        self._covered = covered_by_others(words)
        self._words = in_playing_order(words, hand.lookout.view.puzzle.solution.grid, self._ledger.looks_done)
        self._turns: Counter[Word] = Counter()
        self._settled: set[Word] = set()  # have had every try with a gesture that the game takes
        self._last: Claim | None = None
        self._denied: Claim | None = None
        self._patience = PATIENCE_S
        self._cautious = False  # marks have come and gone, so each must last before the next word
        self.ended_by_game = False  # a win screen or a new grid followed the last word

    @property
    def gesture(self) -> str | None:
        return self._tactics.proven.gesture if self._tactics.proven else None

    def play(self) -> None:
        """Raises Stopped. Either way `outcomes` then tells how far it got."""
        try:
            while word := self._next_word() or self._after_the_last():
                self._play_word(word)
                self._progress(len(self._ledger.showing))
        except GridLost:
            if not self._is_last(self._last):
                raise
            log.info("the grid went after the last word")
            self.ended_by_game = True

    def outcomes(self) -> list[PlayedWord]:
        taken = {claim.word: claim.cells for claim in self._ledger.showing if claim is not self._denied}
        if self.ended_by_game and self._last:
            taken.setdefault(self._last.word, self._last.cells)
        finished = self.ended_by_game or self._next_word() is None

        def outcome(word: Word) -> PlayedWord:
            if word in taken:
                return PlayedWord(word.text, "taken", taken[word])
            if finished and self._ledger.looks_done(word):
                return PlayedWord(word.text, "already-done", word.cells)
            return PlayedWord(word.text, "not-taken" if self._ledger.played(word) else "not-played", word.cells)

        return [outcome(word) for word in self._words]

    def _next_word(self) -> Word | None:
        if self._tactics.hopeless:
            return None
        waiting = [word for word in self._words if not self._ledger.taken(word) and word not in self._settled]
        return min(waiting, key=lambda word: self._turns[word], default=None)

    def _play_word(self, word: Word) -> None:
        self._turns[word] += 1
        proven, looks_done = self._tactics.proven, self._ledger.looks_done(word)
        tries = [(word.cells, tactic) for tactic in self._tactics.plan()]
        if proven and looks_done:
            tries = [(word.cells, self._tactics.careful(proven.gesture))]
        if proven:
            tries += [(cells, self._tactics.careful(proven.gesture)) for cells in word.other_places]
        worked = next((tactic for cells, tactic in tries if self._try(word, cells, tactic)), None)
        if (proven and not worked) or self._turns[word] >= TURNS:
            self._settled.add(word)
        if proven and looks_done:
            return  # which says nothing about the gesture
        if worked:
            self._tactics.worked(worked)
            if proven and self.gesture != proven.gesture:
                self._settled.clear()
        else:
            self._patience = min(self._patience * PATIENCE_GROWTH, MOST_PATIENCE_S)
            self._tactics.lost_word()

    def _try(self, word: Word, cells: Place, tactic: Tactic) -> bool:
        hand, proven = self._hand, self._tactics.proven
        before = hand.clear_look()
        hand.play(cells, tactic)
        claim = self._last = self._ledger.claim(word, cells, before, tactic)
        claim.played_at, claim.trusted = self._clock.now(), bool(proven and proven.gesture == tactic.gesture)
        hand.park()
        taken = self._await_mark(claim)
        log.info("%s by %s: %s", word.text, tactic, "taken" if taken else "no mark")
        if not taken:
            self._last = None
            tidy(hand, claim.before, cells)
        self._audit()
        if taken and tactic.gesture == "tap-each" and not (claim.trusted or claim.in_list):
            self._stands_a_tap(claim)  # each letter tapped looks just like a word found
        if claim.since is not None:
            hand.lookout.found(cells)
        return claim.since is not None

    def _await_mark(self, claim: Claim) -> bool:
        patience = WIN_SCREEN_S if self._is_last(claim) else COVER_PATIENCE_S
        while True:
            look = self._hand.clear_look(patience=patience)
            now = self._clock.now()
            self._ledger.check(look, now, [claim])
            if claim.since is None:
                if now - claim.played_at > self._patience:
                    return False
                self._hand.wait(POLL_S)
            elif (left := self._safe_from(claim, claim.since) - now) > 0:
                self._hand.wait(min(left, POLL_S))
            else:
                delay = claim.since - claim.played_at
                self._patience = min(max(self._patience, PATIENCE_FACTOR * delay), MOST_PATIENCE_S)
                return True

    def _safe_from(self, claim: Claim, since: float) -> float:
        """When the next word may be played, if the mark stays."""
        if self._cautious or claim.word in self._covered:
            return since + LASTING_S
        return claim.played_at + SURE_S if claim.all_changed or claim.in_list else since + UNSURE_S

    def _audit(self) -> None:
        look = self._hand.clear_look(patience=WIN_SCREEN_S if self._is_last(self._last) else COVER_PATIENCE_S)
        now = self._clock.now()
        for claim in self._ledger.check(look, now):
            self._cautious = True
            self._tactics.misled(claim.tactic, [c.tactic for c in self._ledger.showing if c.lasted(now)])

    def _after_the_last(self) -> Word | None:
        """Wait for the newest marks to last. Returns a word that turns out to need another try."""
        while any(not (c.lasted(self._clock.now()) or (c.on_grid and c.in_list)) for c in self._ledger.showing):
            self._clock.sleep(LAST_POLL_S)  # the user may have the mouse back already
            self._audit()
        last = self._last
        if last and last.since is not None and not last.in_list:
            # No later press has shown that its marks are more than a selection.
            denied = self._ledger.list_denies(last)
            if denied or self._cautious or last.tactic.gesture == "tap-each":
                self._denied = last if self._stands_a_tap(last) and denied else None
        return self._next_word()

    def _stands_a_tap(self, claim: Claim) -> bool:
        """If it doesn't, the words before it may be part of the same selection."""
        doubted = [claim, *(other for other in self._ledger.showing if other is not claim and not other.in_list)]
        for other in doubted:
            if other.since is not None and not only_selected(self._hand, other.before, other.cells) and other is claim:
                break
            self._audit()
        return claim.since is not None

    def _is_last(self, claim: Claim | None) -> bool:
        """Whether nothing is left to find once this claim's word is taken."""
        others = (word for word in self._words if claim and word != claim.word)
        return bool(claim) and all(self._ledger.taken(w) or self._ledger.looks_done(w) for w in others)
