"""The Caps Lock light: the one key that any program can see on Wayland, whichever window has the focus."""

from contextlib import suppress
from pathlib import Path

LEDS_FOLDER = Path("/sys/class/leds")


class CapsLock:
    def __init__(self) -> None:
        self._lights = sorted(LEDS_FOLDER.glob("*::capslock/brightness"))
        self._lit = self._is_lit()

    @property
    def exists(self) -> bool:
        return bool(self._lights)

    def toggled(self) -> bool:
        """Return whether it was switched on or off since the last call."""
        was_lit, self._lit = self._lit, self._is_lit()
        return was_lit != self._lit

    def _is_lit(self) -> bool:
        for light in self._lights:
            with suppress(OSError):  # a keyboard was unplugged
                if light.read_text().strip() != "0":
                    return True
        return False
