"""What was played and what the page showed, as plain values. A word is named by its letters."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.player.actions import InputMethod
from bot.player.numbers import Meaning, Number
from bot.player.page_text import Text
from bot.puzzle.grid import Cell
from bot.puzzle.solution import Place

ANSWERED_S, ANSWERED_LAGS = 0.5, 4  # A page that is still unchanged this long after a move has refused the move.

Colour = tuple[float, float, float]


class Highlight(NamedTuple):
    """A tile's mean colour before play, and after the tile changed."""

    before: Colour
    after: Colour


class NumberId(NamedTuple):
    """Names one number of the page in all snapshots."""

    meaning: Meaning
    total: int | None = None
    ordinal: int = 0  # among the numbers with the same meaning and total


@dataclass(frozen=True)
class Move:
    word: str
    cells: Place
    method: InputMethod = InputMethod("drag")  # noqa: RUF009 - it is immutable
    responded: bool | None = None  # The tiles showed the selection. None if we did not look.
    selection: Highlight | None = None  # how a selected tile looked
    time: float = 0.0  # when it was submitted
    lag: float = 0.0  # the seconds by which the screen was behind the input then
    reading: int = 0  # counts the readings of the scene, each of which is a new baseline for the tiles


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """What the page showed at one moment. Whatever was out of view or covered is absent."""

    moves: int  # how many had been submitted
    time: float = 0.0
    reading: int = 0
    numbers: Mapping[NumberId, Number] = field(default_factory=dict)
    entries: Mapping[str, bool] = field(default_factory=dict)  # whether a word's entry is struck, restyled or gone
    highlights: Mapping[Cell, Highlight] | None = None  # the tiles that have changed. None if the grid is covered
    coloured: frozenset[Cell] = frozenset()  # the tiles that stood out before play, which a game may leave as they are
    texts: tuple[Text, ...] = ()  # the texts that have appeared beside a board since the start
    messages: tuple[str, ...] = ()  # the lines of text that are new anywhere on the screen


@dataclass
class Record:
    moves: list[Move] = field(default_factory=list)
    snapshots: list[Snapshot] = field(default_factory=list)

    @property
    def words(self) -> list[str]:
        """The words that were played, each once."""
        return list(dict.fromkeys(move.word for move in self.moves))

    def is_premature(self, snapshot: Snapshot) -> bool:
        """Whether the snapshot may be from before the game's answer to the last move, which a later snapshot shows."""
        is_after_last_move = bool(self.moves) and snapshot.moves == len(self.moves)
        return (
            is_after_last_move
            and snapshot is not self.snapshots[-1]
            and snapshot.time < self.moves[-1].time + ANSWERED_S + ANSWERED_LAGS * self.moves[-1].lag
        )

    def readings_of(self, number_id: NumberId) -> list[tuple[Snapshot, Number]]:
        return [(each, each.numbers[number_id]) for each in self.snapshots if number_id in each.numbers]

    @property
    def number_ids(self) -> list[NumberId]:
        return list(dict.fromkeys(number_id for each in self.snapshots for number_id in each.numbers))


class Testimony(NamedTuple):
    """What one kind of evidence says. A word in neither set is left undecided."""

    accepted: frozenset[str] = frozenset()
    rejected: frozenset[str] = frozenset()
