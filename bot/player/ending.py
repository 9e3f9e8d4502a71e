"""How a game ends: it closes, deals anew, or says that it is won or lost."""

import logging

from bot.desktop import Frame
from bot.player.actor import Actor
from bot.player.verifiers.announcement import Announcement, read_announcement
from bot.player.verifiers.move import Move
from bot.player.verifiers.ranking import MoveVerifier
from bot.puzzle.solution import Word

log = logging.getLogger(__name__)

MAX_CLOSING_DELAY_S = 2.0  # from the last word until a game that closes has done so
MAX_ANNOUNCEMENT_DELAY_S = 1.6  # from the last word until a game has put up its message


class Ending:
    """What the screen shows of the game's end, after what may be its last word."""

    def __init__(self, actor: Actor, verifier: MoveVerifier) -> None:
        self._tracker, self._clock, self._verifier = actor.tracker, actor.clock, verifier
        self._before: tuple[Word, Frame] | None = None  # the screen before the first try of what may be the last word
        self.announced: Announcement | None = None
        self.closing_move: Move | None = None  # after which the grid vanished
        self.closing_move_taken = False
        self.move_behind_dialog: Move | None = None  # shows as taken only behind the dialog that stopped play

    @property
    def announced_a_win(self) -> bool:
        return self.announced in ("won", "praise")

    def expect_after(self, word: Word) -> None:
        """Capture the screen before the first try of this word, so that a later message can be told from old text."""
        if not (self._before and self._before[0] == word):
            self._before = word, self._tracker.grab_screen()

    def shows_win_after(self, word: Word) -> bool:
        """Return whether the game has said that it is won since the word was first tried.

        A browser's own alert stops the page before it is redrawn, so the last word may never show as taken.
        """
        return bool(self._before and self._before[0] == word and self._read_announcement() and self.announced_a_win)

    def closed_after(self, move: Move) -> None:
        """Note that the grid vanished after this move, and decide whether the game took the move's word.

        A word that a verifier refused, or that had long shown no sign of being taken, is not what closed the game.
        """
        self.closing_move = move
        taken_behind_dialog = self._verifier.judge_covered(self._tracker.snapshot(), move)
        if move.evidence in (None, "marks"):
            self._read_announcement()
        log.info("behind the dialog the last word is taken: %s; announced: %s", taken_behind_dialog, self.announced)
        failed = not move.evidence and (
            (move.overruled and move.expected) or self._tracker.clear_at > move.played_at + MAX_CLOSING_DELAY_S
        )
        nothing_against = self.announced is None and (
            taken_behind_dialog if taken_behind_dialog is not None else not failed
        )
        self.closing_move_taken = self.announced_a_win or nothing_against

    def interrupted_after(self, move: Move | None) -> None:
        """Note that the grid vanished with words still to play, and see whether the move before that was taken."""
        if move and not move.evidence and self._verifier.judge_covered(self._tracker.snapshot(), move):
            self.move_behind_dialog = move

    def await_announcement(self) -> None:
        """Wait briefly for the game's closing message, and read it."""
        if self._before and self.announced is None and self._read_announcement() is None:
            self._clock.sleep(max(self._verifier.moves[-1].played_at + MAX_ANNOUNCEMENT_DELAY_S - self._clock.now(), 0))
            self._read_announcement()

    def _read_announcement(self) -> Announcement | None:
        if self._before:
            self.announced = read_announcement(self._before[1], self._tracker.grab_screen(), self._before[0].text)
        return self.announced
