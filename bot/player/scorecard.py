"""How each word of a game stands, over one reading of the puzzle or several."""

from dataclasses import replace

from bot.player.loop import PlayLoop
from bot.player.outcome import Findings
from bot.player.page_text import Number
from bot.player.puzzle import ScreenPuzzle
from bot.player.result import Evidence, PlayedWord, WordOutcome
from bot.player.rules import rules_of
from bot.player.scrolling.view import PageView
from bot.puzzle.solution import Status, Word

INITIAL_OUTCOMES: dict[Status, WordOutcome] = {
    "found": "not-played",
    "struck": "already-done",
    "missing": "missing",
    "undecided": "missing",
}


class Scorecard:
    def __init__(self, puzzle: ScreenPuzzle) -> None:
        self._key = puzzle.solution.grid.key
        self._words: dict[str, PlayedWord] = {}  # by their letters: two readings may punctuate differently
        self._evidence: dict[str, Evidence] = {}
        self._findings = Findings(words=(), listed=puzzle.listed, has_an_end=rules_of(puzzle).has_an_end)
        if puzzle.listed and not puzzle.playable and puzzle.words_left:
            self._findings = replace(self._findings, count=Number("remaining", puzzle.words_left))
        self.gesture: str | None = None
        for word in puzzle.solution.words if puzzle.listed else ():
            self._set(word, INITIAL_OUTCOMES[word.status])

    @property
    def done(self) -> set[str]:
        """The letters of the words that need no more playing."""
        return {key for key, word in self._words.items() if word.status in ("taken", "already-done")}

    def findings(self, view: PageView) -> Findings:
        words, evidence = tuple(self._words.values()), frozenset(self._evidence.values())
        return replace(
            self._findings,
            words=words,
            evidence=evidence,
            list_gap=view.list_gap or self._findings.list_gap,
            cut_sides=view.puzzle.cut_sides,
        )

    def add_reading(self, puzzle: ScreenPuzzle) -> None:
        """Add the words of a new reading, and settle those that it shows struck.

        A word that is not in the grid is not added: it may be a struck entry, misread.
        """
        for word in puzzle.solution.words:
            known = self._words.get(key := self._key(word.text))
            if word.status == "found" and key not in self.done:
                self._set(word, "not-played")
            elif word.status == "struck" and known and known.status == "not-taken":
                self._words[key], self._evidence[key] = replace(known, status="taken"), "list"

    def record(self, loop: PlayLoop) -> None:
        """Record each word's outcome, and what the game showed, from the loop's present state."""
        verifier, queue, ending = loop.verifier, loop.queue, loop.ending
        count = verifier.counter.count
        complete = bool(count and count.words_left == 0)
        taken: dict[Word, tuple[Evidence, Word]] = {
            word: (move.evidence, replace(word, cells=move.cells))
            for word, move in verifier.accepted.items()
            if move.evidence and not move.verdict.tentative
        }
        played = dict.fromkeys(move.word for move in verifier.moves)
        if ending.announced_a_win and (last := verifier.moves[-1]).word not in taken:
            taken[last.word] = "message", replace(last.word, cells=last.cells)
        elif (move := ending.closing_move) and move.evidence in (None, "marks"):
            taken.pop(move.word, None)
            if ending.closing_move_taken and (loop.rules.has_an_end or taken):
                taken[move.word] = "closed", replace(move.word, cells=move.cells)
        elif move := ending.move_behind_dialog:
            taken[move.word] = "list", replace(move.word, cells=move.cells)
        finished = complete or ending.closing_move or not queue.waiting(taken)
        for word in dict.fromkeys([*queue.planned, *played]):
            if word in taken:
                self._evidence[self._key(word.text)], placed = taken[word]
                self._set(placed, "taken")
            elif word in queue.extras:
                continue
            elif (finished and verifier.marks.looks_done(word)) or (complete and loop.rules.must_take):
                self._set(word, "already-done")
            else:
                self._set(word, "not-taken" if word in played else "not-played")
        for word in loop.missing:
            self._set(word, "missing")
        self.gesture = loop.policy.proven.gesture if loop.policy.proven and taken else self.gesture
        drags_select_text = bool(loop.player.text_selection.selects_text)
        self._findings = replace(
            self._findings,
            count=count,
            announced=ending.announced,
            closed=ending.closing_move_taken,
            drags_select_text=drags_select_text,
            cut_short=loop.cut_short,
            list_gap="unread" if loop.list_is_partial and not ending.closing_move else None,
        )

    def _set(self, word: Word, status: WordOutcome) -> None:
        self._words[self._key(word.text)] = PlayedWord(word.text, status, word.cells)
