"""Finds the input method that a game takes. Each try asks whether the tiles responded and the word was taken."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from typing import Literal

from bot.player.actions import CAREFUL, SLOW, Gesture, InputMethod, Pace
from bot.player.games.game import Turn
from bot.player.habits import ANSWER_S, QUICK_ANSWER_S, Habits
from bot.player.judge import Move, Verdicts
from bot.player.page import GamePage

LATE_ANSWER_S = 2.5  # for a game that keeps a word selected while it decides
UNLIKELY_PROBE_INTERVAL = 3  # Every third word that an input method gets is an unlikely word.

# "followed": the tiles showed the selection, and the game then cleared the selection by itself.
# "stuck": we had to clear the selection.
# "kept": the tiles stay changed, which is either the game's highlight or a selection that no tap clears.
Reaction = Literal["taken", "kept", "followed", "stuck", "none"]


class MethodFinder:
    def __init__(self, page: GamePage, habits: Habits, must_end: Callable[[], bool]) -> None:
        self._page, self._game, self._habits, self._must_end = page, page.game, habits, must_end
        # Each try has another word, so a late answer shows which method worked.
        self._words = cycle(sorted(self._game.probes(), key=page.record.words.__contains__))
        self._never_decided: set[InputMethod] = set()  # These methods left a word selected for over LATE_ANSWER_S.

    def find(self) -> InputMethod | None:
        """Return the first method by which the game takes a word.

        Where the words are only guesses, a method whose selection the tiles followed will do.
        """
        methods = self._game.methods() if self._game.probes() else []
        if moves := self._page.record.moves:  # The page has changed after this method, so the method may have worked.
            methods.sort(key=lambda method: method != moves[-1].method)
        fallback: InputMethod | None = None
        check_methods = [method for method in methods if method.is_judged_at_the_end]
        methods = [method for method in methods if method not in check_methods]
        stuck: set[Gesture] = set()
        for pace in (CAREFUL, SLOW):
            working, reactions = self._try_each(methods, pace)
            if working:
                self._habits.fastest_pace = SLOW if pace == SLOW else self._habits.fastest_pace
                return self._accepted_method() or working
            stuck.update(method.gesture for method in methods if reactions[method] == "stuck")
            if "tap-each" in stuck:  # Each tap selects one more tile, so two taps select no line.
                reactions[InputMethod("tap")] = "none"
            methods = [method for method in methods if reactions[method] != "none"] or methods[:1]
            followed = [method for method in methods if reactions[method] == "followed" and self._game.is_guessing]
            if followed:  # The likelier methods that the tiles responded to may only have been too quick.
                fallback, methods = followed[0], methods[: methods.index(followed[0])]
        # Where every word only stays selected, the game judges all the words at once.
        return fallback or next(
            (each for each in check_methods if each.gesture in stuck or self._game.options.submit), None
        )

    def _try_each(
        self, methods: list[InputMethod], pace: Pace
    ) -> tuple[InputMethod | None, dict[InputMethod, Reaction]]:
        """Try the methods until one works. Return that method, if any, and the reaction to each one tried."""
        reactions: dict[InputMethod, Reaction] = {}
        while untried := [method for method in methods if method not in reactions]:
            method = _likeliest(untried, reactions)
            # An unfocused window may swallow the first press, and an old selection may spoil the first word.
            reactions[method] = self._try_method(method, pace, is_first=not self._page.record.moves)
            if reactions[method] == "kept" and (by_button := method._replace(submit="button")) in methods:
                self._try_method(by_button, pace, is_first=False)
            if reactions[method] in ("taken", "kept"):
                return method, reactions
        return None, reactions

    def _accepted_method(self) -> InputMethod | None:
        verdicts, moves = self._page.verdicts, self._page.record.moves
        return next((move.method for move in reversed(moves) if move.word in verdicts.accepted), None)

    def _try_method(self, method: InputMethod, pace: Pace, *, is_first: bool) -> Reaction:
        """Try words while the tiles follow them. A button's first press may submit an earlier try's selection."""
        reaction: Reaction = "none"
        for number in range(1, self._game.max_probe_words + 1):
            if not self._may_try(method):
                break
            begun = self._page.begun_word() if method.gesture == "tap-each" and number == 1 else None
            word = begun or self._next_word(number)
            turn = Turn(word, self._game.words[word].cells, self._habits.pace(pace, self._page))
            if jumps := self._may_jump(method, turn.pace):
                turn = turn._replace(pace=replace(turn.pace, jumps=True))
            reaction = self._try_word(turn, method)
            self._habits.takes_jumps = jumps and reaction in ("taken", "kept") and bool(self._page.actor.selects_lines)
            has_second_try = number == 1 and (method.submit == "button" or is_first or self._has_jumped_in_vain(turn))
            if not _deserves_another_word(method, reaction, has_second_try=has_second_try):
                break
        return reaction

    def _may_jump(self, method: InputMethod, pace: Pace) -> bool:
        """Whether to find out if a drag may skip cells. That can spoil one word, so mistakes must be free."""
        page = self._page
        is_straight_drag = method == InputMethod("drag") and self._game.puzzle.solution.traits.is_straight
        is_untried = page.actor.selects_lines is not False
        return is_straight_drag and is_untried and pace == CAREFUL and not page.verdicts.stakes.counts_mistakes

    def _has_jumped_in_vain(self, turn: Turn) -> bool:
        """Whether the turn tried a jump that the game did not follow, which may have spoilt the word."""
        return turn.pace.jumps and self._page.actor.selects_lines is False

    def _next_word(self, number: int) -> str:
        """Return the word for a method's try of this number, counted from 1."""
        preferred = self._game.unlikely_probes() if number % UNLIKELY_PROBE_INTERVAL == 0 else self._from_first_tile()
        played = self._page.record.words
        has_room = len(played) < (self._game.options.limit or math.inf)
        return next((word for word in preferred if has_room and word not in played), None) or next(self._words)

    def _from_first_tile(self) -> list[str]:
        """Return the words that begin on the tile that was pressed first, as long as no try has shown any effect.

        A game that shows no selection may have kept that press as a word's first letter.
        """
        moves = self._page.record.moves
        if not moves or any(move.responded or move.method.submit for move in moves):
            return []
        return [word for word in self._game.probes() if self._game.words[word].cells[0] == moves[0].cells[0]]

    def _may_try(self, method: InputMethod) -> bool:
        """Whether a try can do no harm. In a document, a drag would move or Enter would replace selected text."""
        selects_text = self._page.text_selection.selects_text
        if self._must_end() or (self._game.is_guessing and self._page.verdicts.stakes.reason_not_to_guess):
            return False
        if method.gesture == "type":  # only for a game that ignores the mouse
            return not (
                selects_text or any(move.responded for move in self._page.record.moves if move.method != method)
            )
        if method.submit == "enter":
            return selects_text is False or self._game.options.submit == "enter"
        return not (selects_text and method.gesture == "drag")

    def _try_word(self, turn: Turn, method: InputMethod) -> Reaction:
        page = self._page
        page.play(turn, method, checks_response=True)
        move = page.record.moves[-1]

        def is_answered(verdicts: Verdicts) -> bool:
            return verdicts.is_confirmed(move.word) or self._game.is_over(verdicts)

        may_be_spoilt = self._has_jumped_in_vain(turn)
        expects_answer = move.responded and page.shows_all_evidence and not may_be_spoilt
        page.look(is_answered, ANSWER_S if expects_answer else QUICK_ANSWER_S)
        if not is_answered(page.verdicts) and page.drop_selected_text(move):
            return "none"
        if (
            not may_be_spoilt
            and self._may_be_deciding(move)
            and not page.look(lambda verdicts: is_answered(verdicts) or not page.stays_selected(move), LATE_ANSWER_S)
        ):
            self._never_decided.add(method)
        if page.verdicts.is_confirmed(move.word):
            self._habits.answer_s = max(page.unanswered_at - page.submitted_at, 0)
        elif move.responded and move.word not in page.verdicts.accepted:
            page.look_elsewhere(is_answered)
        return self._reaction_to(move)

    def _may_be_deciding(self, move: Move) -> bool:
        is_open = move.word not in self._page.verdicts.accepted and not self._game.is_over(self._page.verdicts)
        may_be_late = not (self._game.is_board or move.method.submit or move.method in self._never_decided)
        return is_open and may_be_late and self._page.stays_selected(move)

    def _reaction_to(self, move: Move) -> Reaction:
        """Return how the game took the move. A highlight counts only if it survives a tap."""
        page = self._page
        if page.verdicts.counter_has_moved or any(map(page.verdicts.is_confirmed, page.verdicts.accepted)):
            page.text_selection.rule_out_document()
            return "taken"
        if self._game.is_over(page.verdicts) or (move.word in page.verdicts.accepted and move.method.gesture == "drag"):
            return "taken"
        was_stuck = page.clear_selection(move)
        if was_stuck:
            page.look_once()
        if page.verdicts.stakes.penalty:
            return "taken"  # The game has judged the word, so the method works.
        if not was_stuck and (kept := page.verdicts.highlighted - page.verdicts.rejected):
            return "taken" if kept & page.verdicts.accepted.keys() else "kept"
        if not move.responded:
            return "none"
        return "stuck" if was_stuck else "followed"


def _deserves_another_word(method: InputMethod, reaction: Reaction, *, has_second_try: bool) -> bool:
    """Whether the reaction leaves open if the method works, and another word might settle that."""
    keeps_refused_words = method in (InputMethod("tap-each"), InputMethod("tap-each", "button"))
    is_promising = reaction == "followed" or (reaction == "stuck" and keeps_refused_words)
    is_settled = reaction == "taken" or (reaction == "kept" and method.submit != "button")
    return not is_settled and (is_promising or has_second_try)


def _likeliest(untried: list[InputMethod], reactions: dict[InputMethod, Reaction]) -> InputMethod:
    """Return the method to try next. A whole word that stayed selected may have been waiting for the button."""
    stuck = {method.gesture for method in reactions if reactions[method] == "stuck"} - {"tap"}
    return next((each for each in untried if each.submit == "button" and each.gesture in stuck), untried[0])
