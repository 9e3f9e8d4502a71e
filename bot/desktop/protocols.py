"""What every back end offers. The player knows these, and no platform."""

from typing import Protocol

from bot.desktop.geometry import Area, Frame, Point


class Screen(Protocol):
    def monitors(self) -> list[Area]:
        """Each monitor, the primary one first."""

    def grab(self, area: Area) -> Frame:
        """What the area shows now, at full resolution and without the cursor.

        An area that reaches past the monitors is cut down to them, so go by the frame's own area.
        """


class Pointer(Protocol):
    """Once the user has taken over, `move`, `press`, `scroll` and `enter` let the button up and raise Stopped."""

    def position(self) -> Point | None:
        """Where the pointer is, or None on a desktop that doesn't tell."""

    def move(self, point: Point) -> None:
        """Jump there, with no pause. With the button down this is a drag."""

    def press(self) -> None:
        """Put the main button down at the point of the last move, and nowhere else."""

    def release(self) -> None:
        """Let the button up, if we hold it. It never raises."""

    def scroll(self, notches: int) -> None:
        """Turn the wheel by this many clicks, at the point of the last move. Positive shows what lies further down.

        A drag goes on through it. How far the page moves is up to the program, and a setting may reverse it.
        """

    def enter(self) -> None:
        """Tap the Enter key."""


class Desktop(Protocol):
    """Closing it lets the button up."""

    @property
    def how_to_stop(self) -> str:
        """A sentence to print before play starts."""

    @property
    def screen(self) -> Screen: ...

    @property
    def pointer(self) -> Pointer: ...

    def user_took_over(self) -> bool:
        """Whether the user has asked us to stop. It is cheap, and stays true.

        Moving the mouse before the first press or scroll stops nothing.
        """

    def hand_back(self) -> None:
        """Between games: the mouse is the user's until we press or scroll. A screen corner still stops us."""
