"""Keeps every move, asks each verifier about it, and believes the strongest that can tell."""

import logging
from collections.abc import Sequence

from bot.desktop import Area
from bot.player.gestures import Tactic
from bot.player.result import Evidence
from bot.player.tracking.observation import Observation
from bot.player.tracking.tracker import GridTracker
from bot.player.verifiers.counter import CounterVerifier
from bot.player.verifiers.found_list import FoundListVerifier
from bot.player.verifiers.marks import MarksVerifier
from bot.player.verifiers.move import Move, Verifier
from bot.player.verifiers.word_list import ListVerifier
from bot.puzzle.solution import Place, Word

log = logging.getLogger(__name__)


class MoveVerifier:
    def __init__(self, tracker: GridTracker, start: Observation, evidence: Sequence[Evidence]) -> None:
        """Set up the verifiers that `evidence` names as applying to this game."""
        self._tracker = tracker
        self.counter = CounterVerifier(tracker.puzzle, any_number="marks" not in evidence)
        self.word_list, self.marks = ListVerifier(tracker.view), MarksVerifier(tracker, start)
        self._found_list = FoundListVerifier(tracker.puzzle)
        strongest_first: list[Verifier] = [self.counter, self.word_list, self._found_list, self.marks]
        self._verifiers = [verifier for verifier in strongest_first if verifier.name in evidence]
        self._moves: dict[tuple[Word, Place], Move] = {}
        self._accepted: dict[Word, Move] = {}
        tracker.watched = self._areas()

    @property
    def moves(self) -> list[Move]:
        """Every move, in the order of their latest tries."""
        return list(self._moves.values())

    @property
    def accepted(self) -> dict[Word, Move]:
        """The words that the game shows as taken, each with its accepted move."""
        return self._accepted

    @property
    def places(self) -> list[Area]:
        """The areas of the counter and the list, where the page has them."""
        return [place for place in (self.counter.place, self.word_list.place) if place]

    def record(self, word: Word, cells: Place, before: Observation, tactic: Tactic, *, expected: bool) -> Move:
        """Record a try that has just been submitted, and return its move."""
        move = self._moves.pop((word, cells), None) or Move(word, cells, expected, before, tactic)
        move.tactic = tactic
        self._moves[word, cells] = move
        return move

    def update(self, observation: Observation, now: float, *, counter_only: bool = False) -> list[Move]:
        """Bring the verdicts up to date, and return the moves that are no longer accepted."""
        moves = self.moves
        for verifier in [self.counter] if counter_only else reversed(self._verifiers):
            for move, verdict in verifier.judge(observation, moves, now).items():
                move.verdicts[verifier.name] = verdict
                move.overruled |= verdict.accepted is False
        if self.counter.proven and self._found_list in self._verifiers:
            self._verifiers.remove(self._found_list)  # reading it is slow, and the counter overrules it
        before, self._accepted = self._accepted, {move.word: move for move in moves if move.evidence}
        self._tracker.watched = self._areas()
        revoked = [move for word, move in before.items() if word not in self._accepted]
        for move in revoked:
            log.info("%s is not taken after all", move.word.text)
        return revoked

    def judge_covered(self, observation: Observation, move: Move) -> bool | None:
        """Return whether the move was taken, by what still shows behind a dialog, or None if nothing tells."""
        verdicts = (verifier.judge_covered(observation, move) for verifier in self._verifiers)
        return next((verdict for verdict in verdicts if verdict is not None), None)

    def _areas(self) -> list[Area]:
        return [area for verifier in self._verifiers for area in verifier.areas]
