"""The actions that can be performed on a game, and the input methods that turn a word into actions."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.puzzle.grid import Cell
from bot.puzzle.solution import Place

Gesture = Literal["drag", "tap", "tap-each", "pick", "type"]  # "pick" taps the word in the list, and then each letter
# A word is submitted by a button, by a second tap on its last tile, or by the Enter key.
# With "check", one press of a button submits all the words together.
Submit = Literal["button", "last", "enter", "check"]


@dataclass(frozen=True)
class Drag:
    cells: Place


@dataclass(frozen=True)
class Tap:
    cell: Cell
    is_selected: bool = False  # We have selected the cell, so the game may have lifted or hidden its letter.


@dataclass(frozen=True)
class PressSubmit:
    """A press on the Submit button that the user was told of."""


@dataclass(frozen=True)
class PressEnter:
    after: Cell  # The key is sent only while this cell shows, since a dialog would have taken the focus.


@dataclass(frozen=True)
class PickEntry:
    """A tap on a word's entry in the list."""

    word: str


@dataclass(frozen=True)
class Type:
    word: str
    cells: Place  # A tap on one of these gives the game the keyboard.


@dataclass(frozen=True)
class Erase:
    """One Backspace for each letter of a word that the game may have refused and left in its box."""

    letters: int
    after: Cell  # The keys are sent only while this cell shows.


Action = Drag | Tap | PressSubmit | PressEnter | PickEntry | Type | Erase


class InputMethod(NamedTuple):
    """A gesture that selects a word, and the way to submit the word if the gesture does not submit it."""

    gesture: Gesture
    submit: Submit | None = None

    def actions(self, cells: Place, word: str = "") -> list[Action]:
        """Return the actions that play a word. The last of them submits the word."""
        selecting: dict[Gesture, list[Action]] = {
            "drag": [Drag(cells)],
            "tap": [Tap(cells[0]), Tap(cells[-1])],
            "tap-each": [Tap(cell) for cell in cells],
            "pick": [PickEntry(word), *map(Tap, cells)],
            "type": [Type(word, cells)],
        }
        submitting: dict[Submit | None, list[Action]] = {
            None: [],
            "check": [],
            "button": [PressSubmit()],
            "last": [Tap(cells[-1], is_selected=True)],
            "enter": [PressEnter(cells[-1])],
        }
        return selecting[self.gesture] + submitting[self.submit]

    def selected_cells(self, cells: Place) -> Place:
        """Return the cells that should show as selected just before the word is submitted."""
        if self.gesture == "tap":
            return (cells[0], cells[-1]) if self.submit else cells[:1]
        return cells[:-1] if self.gesture in ("tap-each", "pick") and self.submit in (None, "check") else cells

    @property
    def is_judged_at_the_end(self) -> bool:
        """Whether all the words are selected first, and then submitted together."""
        return self.submit == "check"

    @property
    def can_be_cleared(self) -> bool:
        """Whether a tap can clear a selection. Otherwise the game would count the tap as a letter of the next word."""
        return self.gesture not in ("type", "pick")

    def __str__(self) -> str:
        return f"{self.gesture}, then {self.submit}" if self.submit else self.gesture


@dataclass(frozen=True)
class Pace:
    """How quickly a word is played."""

    pause: float  # seconds on each cell
    rest: float = 0  # seconds before the word, for a game that ignores input while it celebrates the last word
    waits_for_cells: bool = False  # Wait until each cell shows as selected, since a slow game may skip cells.
    jumps: bool = False  # Drag straight to the last cell, as most word searches select the cells between by themselves.

    def without_waiting(self) -> "Pace":
        """Return the pace at which to go on, in a game that shows no selection to wait for."""
        return Pace(max(self.pause, STEADY.pause))


QUICK = Pace(0.02)  # A browser passes on one move of the pointer in each frame.
STEADY = Pace(0.05)  # Games that sample the pointer lose words below 35 to 50 ms a cell.
CAREFUL = Pace(0.02, waits_for_cells=True)
SLOW = Pace(0.1, 0.4, waits_for_cells=True)
SLOWEST = Pace(0.15, 1.0, waits_for_cells=True)
