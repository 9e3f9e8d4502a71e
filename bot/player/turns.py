"""Plays a game's turns, in batches where that is safe, and has the page judged after each batch."""

import logging
from collections.abc import Callable
from itertools import takewhile

from bot.player.actions import STEADY, InputMethod
from bot.player.games.game import Standing, Turn
from bot.player.habits import ANSWER_S, QUICK_ANSWER_S, Habits
from bot.player.judge import Move, Verdicts
from bot.player.page import GamePage
from bot.player.probing import MethodFinder
from bot.vision.seen import ListGap

log = logging.getLogger(__name__)

MAX_IGNORED_MOVES = 3  # in a row, in a game whose tiles have responded: it has frozen, or its time is up
MAX_FRUITLESS_MOVES = 24  # with an input method that has yet to get a word accepted
MAX_CONFIRMATION_WAIT_S = 4  # the longest wait for an unlabelled number to prove to be a score and not a clock
MAX_BOARD_WAIT_S = 1.5  # for each word's score. One slow answer on a busy machine must not slow down a whole board.
ANSWER_MARGIN = 1.5  # times as long as the game took to answer its first word


class TurnPlayer:
    def __init__(
        self,
        page: GamePage,
        habits: Habits,
        list_gap: ListGap | None,
        until: float,
        after_turn: Callable[[Standing], None],
    ) -> None:
        """No word is begun after the time `until`."""
        self._page, self._game, self._habits, self._list_gap = page, page.game, habits, list_gap
        self._until, self._after_turn = until, after_turn
        self._finder: MethodFinder | None = None if habits.method else MethodFinder(page, habits, self._must_end)

    @property
    def standing(self) -> Standing:
        page = self._page
        tries: dict[str, list[Move]] = {}
        for move in self._moves:
            tries.setdefault(move.word, []).append(move)
        return Standing(
            page.verdicts,
            page.record.moves,
            self._habits.method,
            self._list_gap,
            drags_select_text=bool(page.text_selection.selects_text),
            ran_out_of_time=page.clock.now() >= self._until,
            tries=tries,
        )

    @property
    def _moves(self) -> list[Move]:
        """The moves that were played by the method in use."""
        return [move for move in self._page.record.moves if move.method == self._habits.method]

    def play(self) -> None:
        """Play until the game is over or no turn is left. Raises GridLost, after which play may be resumed."""
        habits = self._habits
        if self._finder:
            habits.method, self._finder = self._finder.find(), None
            log.info("the input method is %s, and the game answers in %.2f s", habits.method, habits.answer_s)
            self._after_turn(self.standing)
        while habits.method and not self._must_end() and not self._has_stalled():
            if not (turns := self._game.next_turns(self.standing)):
                self._review()
                if self._must_end() or not self._game.next_turns(self.standing):
                    return
            elif habits.method.is_judged_at_the_end:
                self._page.select_all_and_check(
                    [Turn(w, self._game.words[w].cells, STEADY) for w in self._game.probes()],
                    habits.method,
                    self._until,
                )
                self._page.look(self._game.is_over, ANSWER_S)
                return
            elif self._game.is_board and self._page.verdicts.stakes.lives is None:
                self._play_on_a_board(turns, habits.method)
            else:
                self._play_batch(turns if self._may_batch(habits.method) else turns[:1], habits.method)
        self._review()

    def _must_end(self) -> bool:
        return self._game.is_over(self._page.verdicts) or self._page.clock.now() >= self._until

    def _is_ignored(self) -> bool:
        """Whether the tiles once responded, and have ignored the latest moves."""
        moves, accepted = self._moves, self._page.verdicts.accepted
        is_ignored = all(move.responded is False and move.word not in accepted for move in moves[-MAX_IGNORED_MOVES:])
        return is_ignored and any(move.responded for move in moves)

    def _has_stalled(self) -> bool:
        if self._is_ignored():
            return True
        moves = self._moves
        if len(moves) < MAX_FRUITLESS_MOVES or self._has_scored():
            return False
        puzzle = self._game.puzzle
        if (puzzle.progress_areas or puzzle.solution.lengths) and any(
            move.responded for move in moves[-MAX_IGNORED_MOVES:]
        ):
            return False  # The game takes only a few hidden words, and would show any that it took.
        self._review()
        return not self._has_scored()

    def _has_scored(self) -> bool:
        verdicts = self._page.verdicts
        return bool(verdicts.accepted or verdicts.counter_has_moved or verdicts.highlighted - verdicts.rejected)

    def _may_batch(self, method: InputMethod) -> bool:
        """Whether a word may follow another unchecked. A lost tap, or a late answer, would spoil the next word."""
        page, habits = self._page, self._habits
        answers_at_once = habits.answer_s <= QUICK_ANSWER_S + 2 * page.patience.lag
        is_safe = page.verdicts.stakes.lives is None and page.text_selection.selects_text is False
        return method.gesture == "drag" and answers_at_once and is_safe and not habits.letters_change

    def _play(self, turn: Turn, method: InputMethod, *, checks_response: bool) -> Move:
        page, pace = self._page, self._habits.pace(turn.pace, self._page)
        checks_response = (checks_response or pace.waits_for_cells) and any(move.selection for move in self._moves)
        answer_s = min(ANSWER_MARGIN * self._habits.answer_s, MAX_BOARD_WAIT_S)
        page.play(turn._replace(pace=pace), method, checks_response=checks_response, answer_s=answer_s)
        return page.record.moves[-1]

    def _play_on_a_board(self, turns: list[Turn], method: InputMethod) -> None:
        """Play on with no wait for answers: the score is captured while the next word is selected."""
        page = self._page
        for turn in turns:
            if is_test := self._game.hangs_on(turn.word, page.verdicts) and not page.shows_all_evidence:
                page.look_elsewhere(lambda _verdicts: False)
            move = self._play(turn, method, checks_response=True)
            if method != InputMethod("drag") and move.selection:
                self._await_free_tiles(move)
            if is_test:
                page.look_elsewhere(lambda _verdicts: False)
            self._after_turn(self.standing)
            if self._habits.letters_change:
                page.await_new_tiles(move, MAX_BOARD_WAIT_S)
            if self._must_end() or page.verdicts.stakes.reason_not_to_guess or move.responded is False:
                return

    def _await_free_tiles(self, move: Move) -> bool:
        """Let a refused word's flash end, and clear what stays selected. Return whether there was either."""
        page = self._page
        if not page.stays_selected(move) and not self._game.is_board:
            return page.clear_selection(move)
        page.actor.park()
        seconds = QUICK_ANSWER_S / 2 if self._habits.selection_stays else ANSWER_S
        if not page.patience.wait_until(lambda: not page.stays_selected(move), seconds):
            self._habits.selection_stays |= page.clear_selection(move)
        return True

    def _play_batch(self, turns: list[Turn], method: InputMethod) -> None:
        """Play the turns, wait for the answer to the last, and clear what a refused word has left selected."""
        page, is_alone = self._page, len(turns) == 1
        if is_alone and turns[0].word not in self.standing.tries:
            page.expect_message()
        moves: list[Move] = []
        for turn in takewhile(lambda _turn: not self._must_end() and not self._is_ignored(), turns):
            if moves and page.verdicts.highlighted:
                page.await_highlight(moves[-1])
            moves.append(self._play(turn, method, checks_response=is_alone))
        if moves:
            self._await_answers(moves)
            if is_alone and page.restore_highlights(moves[-1]):
                self._await_answers(moves)
            verdicts, word = page.verdicts, moves[-1].word
            is_kept = word in verdicts.accepted or (word in verdicts.highlighted and method.gesture == "drag")
            if is_alone and not is_kept and not self._game.is_over(verdicts) and self._await_free_tiles(moves[-1]):
                page.look_once()
        self._after_turn(self.standing)

    def _await_answers(self, moves: list[Move]) -> None:
        self._await_answers_in_view(moves)
        self._drop_any_selected_text(moves[-1])
        self._seek_answers_elsewhere(moves[-1].word)

    def _await_answers_in_view(self, moves: list[Move]) -> None:
        page, last = self._page, moves[-1].word
        confirms_words = any(map(page.verdicts.is_confirmed, page.verdicts.accepted)) and page.shows_all_evidence

        def is_answered(verdicts: Verdicts) -> bool:
            is_taken = verdicts.is_confirmed(last) if confirms_words else last in verdicts.accepted
            is_counted = not verdicts.count or all(move.word in verdicts.accepted for move in moves)
            is_counted |= verdicts.accepted.get(last) == "list"  # The list has shown the earlier words' verdicts too.
            return verdicts.shows_an_ending or (is_taken and is_counted)

        usual_s = QUICK_ANSWER_S if self._game.is_guess(last) and page.verdicts.stakes.lives is None else ANSWER_S
        page.look(is_answered, max(usual_s, ANSWER_MARGIN * self._habits.answer_s), may_end=len(moves) == 1)

    def _drop_any_selected_text(self, move: Move) -> None:
        page = self._page
        if len(page.verdicts.accepted) > 1:  # In a document, the second drag would have dropped the first selection.
            page.text_selection.rule_out_document()
        if page.text_selection.selects_text is None and not page.verdicts.is_confirmed(move.word):
            page.drop_selected_text(move)

    def _seek_answers_elsewhere(self, last: str) -> None:
        """Look for the verdicts that are still due in a message, and in a counter or a list that is out of view."""
        page = self._page
        expected = {last, *(move.word for move in self._moves if not self._game.is_guess(move.word))}

        def is_complete(verdicts: Verdicts) -> bool:
            return self._game.is_over(verdicts) or expected <= verdicts.accepted.keys()

        if last not in page.verdicts.accepted and not (self._game.is_guess(last) or self._game.is_over(page.verdicts)):
            page.read_messages()  # The game may have ended, and the word must then be left alone.
        page.look_elsewhere(is_complete)

    def _review(self) -> None:
        """Let the verdicts settle: a highlight may fade, or be overruled by a counter or a list out of view."""
        page, game = self._page, self._game

        def is_settled(verdicts: Verdicts) -> bool:
            return verdicts.shows_an_ending or all(map(verdicts.is_confirmed, page.record.words))

        if not is_settled(page.verdicts):
            page.look(is_settled, page.submitted_at + max(ANSWER_S, self._habits.answer_s) - page.clock.now())
            page.look_elsewhere(is_settled)
            if 0 < page.verdicts.confirmation_wait_s <= MAX_CONFIRMATION_WAIT_S:
                page.look(is_settled, page.verdicts.confirmation_wait_s)
        elif page.verdicts.count and not page.verdicts.count_is_current:
            page.look_elsewhere(lambda verdicts: game.is_over(verdicts) or verdicts.count_is_current)
