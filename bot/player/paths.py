"""Play a path game: find out how it takes a word, then play the rest without waiting for a verdict on each.

Such a game refuses many dictionary words, so a word that scores nothing changes neither pace nor gesture.
"""

import logging
import math
import random
from collections.abc import Callable, Sequence
from itertools import cycle

from bot.player.changes import selected
from bot.player.hand import POLL_S, GridLost, Hand
from bot.player.manner import Manner
from bot.player.path_proof import ANSWER_S, PATH_PACE, QUICK_S, Proof, ignore_what_ticks, probes, prove
from bot.player.result import PlayedWord
from bot.player.scoreboard import Scoreboard
from bot.player.tactics import Tactic
from bot.player.tidy import tidy
from bot.player.view import Look
from bot.puzzle.solution import Word

log = logging.getLogger(__name__)

BETWEEN_WORDS_S = 0.02  # a frame for the game to open a dialog in, before we look for one
OVERHEAD_S = 0.05  # a word, for that and the looks
PROOF_S = 4.0  # for finding out how the game takes a word
HEARINGS = 4  # tries of a word whose selection doesn't show, as when the game is deaf after the last one


def words_to_play(words: Sequence[Word], manner: Manner) -> list[Word]:
    """In the order of play. `words` come commonest first."""
    if manner.order == "long":
        words = sorted(words, key=lambda word: -len(word.text))
    elif manner.order == "random":
        words = random.sample(words, len(words))
    return list(words[: manner.limit])


def seconds_to_play(words: Sequence[Word], manner: Manner) -> float:
    """An estimate."""
    pause = PATH_PACE.pause if manner.delay is None else manner.delay
    seconds = PROOF_S + sum(len(word.cells) * pause + OVERHEAD_S for word in words)
    return min(seconds, manner.time or math.inf)


class PathGame:
    def __init__(self, hand: Hand, words: Sequence[Word], manner: Manner, progress: Callable[[int], None]) -> None:
        self._hand, self._view, self._manner, self._progress = hand, hand.lookout.view, manner, progress
        self._words = words_to_play(words, manner)
        self._commonest = sorted(self._words, key={word: rank for rank, word in enumerate(words)}.__getitem__)
        self._scoreboard = Scoreboard(self._view)
        self._until = hand.clock.now() + (manner.time or math.inf)
        self._played: dict[Word, Tactic] = {}
        self._taken: set[Word] = set()
        self._awaited: Word | None = None  # the last word that the game heard
        self._score: Look | None = None
        self.gesture: str | None = None
        self.ended_by_game = False  # a win screen or a new board followed the last word

    def play(self) -> None:
        """Raises Stopped. Either way `outcomes` then tells how far it got."""
        if not (proof := self._find_the_way()):
            return
        self.gesture = proof.tactic.gesture
        self._scoreboard.narrow_to(proof.score)
        self._score = self._hand.clear_look()
        done = {word for word, tactic in self._played.items() if tactic == proof.tactic}
        rest = [word for word in self._words if word not in done]
        try:
            for number, word in enumerate(rest, len(done) + 1):
                if self._hand.clock.now() >= self._until:
                    break
                self._play_word(word, proof)
                self._progress(number)
            self._await_score()
        except GridLost:
            if rest and self._awaited != rest[-1]:
                raise
            self.ended_by_game = True
            self._taken.update(rest[-1:])

    def outcomes(self) -> list[PlayedWord]:
        def outcome(word: Word) -> PlayedWord:
            if word in self._taken:
                return PlayedWord(word.text, "taken", word.cells)
            return PlayedWord(word.text, "not-taken" if word in self._played else "not-played", word.cells)

        return [outcome(word) for word in self._words]

    def _find_the_way(self) -> Proof | None:
        """No progress is reported meanwhile: our own progress bar could pass for the game's score."""
        ignore_what_ticks(self._hand, self._scoreboard)
        tactics = probes(self._manner.gesture, self._manner.submit, self._manner.delay)
        for word, tactic in zip(cycle(self._commonest), tactics):
            self._played[word] = tactic
            proof = prove(self._hand, self._scoreboard, word.cells, tactic)
            log.info("%s by %s: %s", word.text, tactic, "taken" if proof else "no score")
            if proof:
                self._taken.add(word)
                return proof
            if self._hand.clock.now() >= self._until:
                break
        return None

    def _play_word(self, word: Word, proof: Proof) -> None:
        hand, indices = self._hand, [self._view.index[cell] for cell in word.cells]
        before, heard = hand.clear_look(), False

        def before_handing_in() -> None:
            nonlocal heard
            look = self._view.cut(self._view.grab())
            self._read_score(look)
            heard = selected(before, look, indices) or not (proof.shows_selection and proof.clears_quickly)

        for _ in range(HEARINGS):
            hand.play(word.cells, proof.tactic, before_handing_in)
            self._played[word] = proof.tactic
            if heard:
                break
            log.info("%s was not heard", word.text)
            self._await_score(QUICK_S)
            self._await_clear_tiles(before, word, proof)
        self._awaited = word
        self._await_clear_tiles(before, word, proof)
        if self._view.puzzle.listed:
            self._await_score()

    def _await_clear_tiles(self, before: Look, word: Word, proof: Proof) -> None:
        """A refused word that was tapped may stay selected."""
        hand, indices = self._hand, [self._view.index[cell] for cell in word.cells]
        tapped = proof.tactic.gesture != "drag"
        until = hand.clock.now() + (QUICK_S if proof.clears_quickly else ANSWER_S * tapped)
        hand.wait(BETWEEN_WORDS_S)
        while selected(before, hand.clear_look(), indices):
            if hand.clock.now() >= until:
                if tapped:
                    tidy(hand, before, word.cells)
                return
            hand.wait(POLL_S)

    def _await_score(self, patience: float = ANSWER_S) -> None:
        until = self._hand.clock.now() + patience
        while self._hand.clock.now() < until and not self._read_score(self._hand.clear_look()):
            self._hand.wait(POLL_S)

    def _read_score(self, look: Look) -> bool:
        """If the score has moved since we last read it, that was for the last word."""
        moved = self._score is not None and bool(self._scoreboard.changes(self._score, look).any())
        if moved and self._awaited:
            self._taken.add(self._awaited)
        self._score = look
        return moved
