"""One try of one word: act, observe and verify, and leave nothing selected."""

import logging
import statistics

from bot.desktop.geometry import around
from bot.player.actor import COVER_TIMEOUT_S, POLL_S, Actor
from bot.player.gestures import GesturePolicy, Tactic
from bot.player.order import covered_by_others
from bot.player.selection import CellSelection, TextSelection
from bot.player.tracking.changes import are_selected
from bot.player.tracking.observation import Observation
from bot.player.verifiers.move import MAX_ANSWER_S, TWO_FRAMES_S, Move
from bot.player.verifiers.ranking import MoveVerifier
from bot.puzzle.solution import Place, Word

log = logging.getLogger(__name__)

TIMEOUT_S = 0.7  # for the game to show that it took a word: a screen can lag the mouse by half of this
TIMEOUT_FACTOR = 2.5  # times the slowest answer so far
TIMEOUT_GROWTH = 1.5  # after each word that failed with every tactic: the answer may just be late
RECENT_ANSWERS = 7
CLEARING_S = 0.3  # for a game to drop the selection of a word that it refused
SETTLING_POLL_S = 0.02
MAX_SETTLING_S = 6.0  # for an accepted move to become safe to follow


class MovePlayer:
    """Plays moves, and learns from them how quickly the game answers and what it leaves selected."""

    def __init__(self, actor: Actor, verifier: MoveVerifier, policy: GesturePolicy, start: Observation) -> None:
        self._actor, self._verifier, self._policy, self._start = actor, verifier, policy, start
        self._tracker, self._clock = actor.tracker, actor.clock
        self.cell_selection = CellSelection(actor, start)
        self.text_selection = TextSelection(actor, self.cell_selection, start)
        self._covered = covered_by_others(self._tracker.puzzle.playable)
        self._delays: list[float] = []  # from submitting a word to seeing it taken
        self._timeout = TIMEOUT_S
        self._shows_selection = self._taps_select = False
        self._cover_timeout = COVER_TIMEOUT_S
        self.last: Move | None = None

    @property
    def answer_s(self) -> float:
        """The seconds in which the game has lately shown that it took a word, with a margin."""
        return min(
            2 * statistics.median_high(self._delays[-RECENT_ANSWERS:] or [TIMEOUT_S]) + TWO_FRAMES_S, MAX_ANSWER_S
        )

    @property
    def is_no_editor(self) -> bool:
        """Whether the grid has shown that it is not editable text, so that Enter can't change a document."""
        return self._taps_select or self.text_selection.selects_text is False

    def allow_more_time(self) -> None:
        self._timeout = min(self._timeout * TIMEOUT_GROWTH, MAX_ANSWER_S)

    def play(self, word: Word, cells: Place, tactic: Tactic, *, expected: bool, cover_timeout: float) -> Move:
        """Return the move, once the game has accepted it or has had the time to.

        Raises Stopped; GridLost if the grid is then covered for `cover_timeout` seconds.
        """
        actor, proven, puzzle = self._actor, self._policy.proven, self._tracker.puzzle
        self._cover_timeout = COVER_TIMEOUT_S
        self._bring_into_view(cells, expected)
        if tactic.gesture == "drag":
            self.text_selection.make_safe(cells[0])
        before, selection = self.audit() if self._verifier.counter.proven else self._observe(), None

        def before_submitting() -> None:
            """Capture a guess's selection. A score that shows by now is a late one for the word before."""
            nonlocal selection
            if not expected:
                selection = self._tracker.snapshot()
                self._verifier.update(selection, self._clock.now(), counter_only=True)

        begun_at = self._clock.now()
        actor.play(cells, tactic, before_submitting)
        move = self.last = self._verifier.record(word, cells, before, tactic, expected=expected)
        move.played_at, move.selected = self._clock.now(), selection
        if selection and tactic.gesture == "tap-each":
            self._taps_select |= are_selected(before, selection, self._tracker.indices(cells))
        move.begun_at, move.trusted = begun_at, bool(proven and proven.method == tactic.method)
        self._cover_timeout = cover_timeout
        actor.park()
        is_sure = any(not other.verdict.tentative for other in self._verifier.accepted.values())
        patient = expected or not (proven and is_sure) or (puzzle.listed and word in puzzle.solution.words)
        after = self._await_verdict(
            move, self._timeout if patient and not self._must_scroll_to_tell() else self.answer_s
        )
        selected_text = tactic.gesture == "drag" and self.text_selection.note_drag(before, after, cells)
        if selected_text and move.evidence in (None, "marks"):
            self.text_selection.drop(cells[0])
            self.audit(move)
        if (
            not move.evidence
            and (expected or not self._verifier.marks.marks_words)
            and (proven or not tactic.pace.jump)
        ):
            self.check_counter_and_list(move)
        if move.evidence == "marks" and tactic.gesture == "tap-each" and not (move.trusted and expected):
            self.test_by_tap(move)  # each letter tapped looks just like a word found
        log.info("%s by %s: %s", word.text, tactic, f"taken, by the {move.evidence}" if move.evidence else "not taken")
        if move.evidence:
            if move.evidence != "marks" or len(self._verifier.accepted) > 1:
                self.text_selection.rule_out()
            self._tracker.note_marked(cells if "marks" in move.verdicts else ())
            self._shows_selection = self._was_selected(move) or self._shows_selection
        if not move.evidence or move.verdict.tentative:
            self._after_refusal(move, before)
        return move

    def was_ignored(self, move: Move) -> bool:
        """Whether a game that shows selections showed none for this move, as while it celebrates the last word."""
        was_whole = move.tactic.gesture == "drag" or move.tactic.submit  # the whole word was selected when captured
        return bool(self._shows_selection and was_whole and move.selected and not self._was_selected(move))

    def audit(self, pending: Move | None = None) -> Observation:
        """Check every move against a fresh observation, and return that observation.

        A move that is no longer accepted counts against its tactic, except the `pending` one, whose verdict may waver.
        """
        observation = self._observe()
        for move in self._verifier.update(observation, self._clock.now()):
            if move is not pending:
                self._verifier.marks.have_vanished |= not move.overruled
                self._policy.misled(move.tactic, [other.tactic for other in self._verifier.accepted.values()])
        return observation

    def await_final_verdicts(self) -> None:
        """Wait until no verdict can change. The user may have the mouse back, so moving it doesn't stop this wait."""
        until = self._clock.now() + MAX_ANSWER_S
        while min(max((move.final_at for move in self._verifier.moves), default=0), until) > self._clock.now():
            self._clock.sleep(SETTLING_POLL_S)
            self.audit()

    def await_late_answer(self) -> None:
        """Wait the full timeout for the last move's verdict, since no later move will show a late answer."""
        for move in self._verifier.moves[-1:]:
            self._await_verdict(move, self._timeout)

    def check_counter_and_list(self, pending: Move | None = None) -> None:
        """Scroll to the counter and the list if they are out of view, and update the verdicts from them."""
        for place in self._verifier.places:
            if self._tracker.view.page and not self._observe().shows(place):
                self._actor.bring_into_view(place, [self._tracker.puzzle.extent(0.5)])
                self.audit(pending)

    def test_by_tap(self, move: Move) -> None:
        """Tap the move's marks. Those of a found word survive that, and a mere selection does not."""
        self._bring_into_view(move.cells, expected=True)
        if self.cell_selection.yields_to_tap(move.before, move.cells):
            self.audit()

    def _must_scroll_to_tell(self) -> bool:
        """Whether the game has taken words without marking them, and its counter and list are out of view."""
        verifier = self._verifier
        unmarked = bool(verifier.accepted) and not any(move.accepted_by("marks") for move in verifier.moves)
        return unmarked and bool(self._tracker.view.page) and not any(map(self._observe().shows, verifier.places))

    def _observe(self) -> Observation:
        return self._actor.observe(self._cover_timeout)

    def _bring_into_view(self, cells: Place, expected: bool) -> None:
        """Scroll to the cells. For a guess, which only the counter can confirm, include the counter if it fits."""
        area, counter = self._actor.cell_area(cells), self._verifier.counter.place
        if not self._tracker.view.page:
            return
        in_view = all(map(self._tracker.in_view, cells))
        if counter and not expected and around([area, counter]).height < self._tracker.viewport.height:
            area, in_view = around([area, counter]), in_view and self._observe().shows(counter)
        if not in_view:
            self.await_final_verdicts()  # a flash that scrolls out of view would pass for a mark
            self._actor.bring_into_view(area, [self._tracker.puzzle.extent(0.5), *self._verifier.places])

    def _await_verdict(self, move: Move, timeout: float) -> Observation:
        """Wait until the move is accepted and the next may follow, or for the timeout. Returns the last observation."""
        accepted_at = None
        while True:
            observation = self.audit(move)
            now = self._clock.now()
            accepted_at = (accepted_at or now) if move.evidence else None
            if accepted_at is None:
                left = move.played_at + timeout - now
            else:
                covered = move.evidence == "marks" and move.word in self._covered  # later marks would hide its going
                safe_at = move.verdict.final_at if covered else move.verdict.next_move_at
                left = min(max(safe_at, move.played_at + TWO_FRAMES_S / 2), accepted_at + MAX_SETTLING_S) - now
            if left <= 0:
                break
            self._actor.wait(min(left, POLL_S if accepted_at is None else TWO_FRAMES_S))
        if accepted_at is not None and not move.verdict.tentative:
            self._delays.append(accepted_at - move.played_at)
            self._timeout = min(max(self._timeout, TIMEOUT_FACTOR * self._delays[-1]), MAX_ANSWER_S)
        return observation

    def _was_selected(self, move: Move) -> bool:
        return bool(move.selected and are_selected(self._start, move.selected, self._tracker.indices(move.cells)))

    def _after_refusal(self, move: Move, before: Observation) -> None:
        """Clear whatever a refused move has left selected, and update the verdicts."""
        tapped = move.tactic.gesture != "drag"
        if move.expected or not move.trusted:
            self.cell_selection.clear(before, move.cells)
        elif tapped:
            indices = self._tracker.indices(move.cells)
            until = move.played_at + (0 if self.cell_selection.stays else CLEARING_S)
            while are_selected(before, self.audit(), indices) and self._clock.now() < until:
                self._actor.wait(POLL_S)
            self.cell_selection.clear(before, move.cells, all_tapped=move.tactic.gesture == "tap-each")
        self.audit()
