"""Evidence from a board's list of the words found so far: the list has gained the word, and keeps it."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from bot.desktop import Area
from bot.player.frames import grown
from bot.player.page_text import Text, read_text
from bot.player.puzzle import ScreenPuzzle
from bot.player.result import Evidence
from bot.player.tracking.changes import changed_areas
from bot.player.tracking.observation import Observation
from bot.player.verifiers.move import CANNOT_TELL, Move, Verdict
from bot.player.vocabulary import folded

MAX_CONFIRMING_MOVES = 3  # moves in which a second word must join the first
ECHO_LAG_S = 0.4  # after which a slow game no longer echoes the word
MARGIN = 6  # points around a change, in which its text is read
MIN_SIMILARITY = 0.8


class FoundListVerifier:
    """Accepts a word that appears outside the grid, once two such words show together.

    That tells a list from a notice, which shows one word at a time. A box that echoes the selection is told by showing
    the word before it is submitted.
    """

    name: Evidence = "found-list"

    def __init__(self, puzzle: ScreenPuzzle) -> None:
        self._puzzle = puzzle
        self._gained: dict[Move, Area] = {}
        self._notices: list[Area] = []
        self._confirmed = False
        self._last: Observation | None = None

    @property
    def areas(self) -> list[Area]:
        return [self._puzzle.frame.area]

    def judge(self, observation: Observation, moves: Sequence[Move], now: float) -> dict[Move, Verdict]:
        if not moves:
            return {}
        before, move = list(self._gained), moves[-1]
        is_due = self._confirmed or now >= move.played_at + ECHO_LAG_S
        if is_due and observation is not self._last and move not in self._gained:
            self._last = observation
            if texts := [text for text in self._new_texts(move, observation) if not _is_echo(text, move)]:
                self._gain(move, texts[0].area, observation)
        if not self._confirmed:
            self._gained = {m: area for m, area in self._gained.items() if m in moves[-MAX_CONFIRMING_MOVES - 1 :]}
        accepted = Verdict(True, tentative=not self._confirmed)
        return dict.fromkeys(before, CANNOT_TELL) | dict.fromkeys(self._gained, accepted)

    def judge_covered(self, observation: Observation, move: Move) -> bool | None:
        return True if move in self._gained else None

    def _gain(self, move: Move, area: Area, observation: Observation) -> None:
        if self._gained and not self._confirmed:
            self._confirmed = any(self._new_texts(earlier, observation) for earlier in self._gained)
            if not self._confirmed:
                self._notices.append(area)
                self._gained = {}
                return
        self._gained[move] = area

    def _new_texts(self, move: Move, observation: Observation) -> list[Text]:
        """Return the texts that hold the move's word, of those that have changed since it was submitted."""
        areas = changed_areas(move.selected, observation, self._puzzle.extent(0.5)) if move.selected else []
        texts = (text for area in areas for text in read_text(observation.page, grown(area, MARGIN)))
        return [text for text in texts if _contains_word(text, move) and not any(map(text.area.overlap, self._notices))]


def _is_echo(text: Text, move: Move) -> bool:
    """Whether the word stood there already before it was submitted, and has only changed its colour."""
    return bool(
        move.selected
        and any(_contains_word(old, move) for old in read_text(move.selected.page, grown(text.area, MARGIN)))
    )


def _contains_word(text: Text, move: Move) -> bool:
    """Whether the text has the move's word, allowing for a misread letter or a comma that passed for one."""
    word = folded(move.word.text)
    parts = [folded(part) for part in re.split(r"[\W_]+", text.text)]
    return any(SequenceMatcher(None, word, part).ratio() >= MIN_SIMILARITY for part in parts)
