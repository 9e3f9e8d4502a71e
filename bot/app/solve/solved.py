"""A solution, with what it was read from."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.puzzle.solution import Solution

if TYPE_CHECKING:
    from bot.vision.seen import Picture, SeenGrid
    from bot.vision.wordlist.reader import SeenList


@dataclass(frozen=True, eq=False)
class Solved:
    solution: Solution
    listed: bool  # the words came from a list or from --find, not from the dictionary
    reason: str = ""  # why these rules were picked; empty if the user picked them
    picture: "Picture | None" = None
    seen: "SeenGrid | None" = None
    seen_list: "SeenList | None" = None  # only for a list in the picture: its boxes go with solution.words

    def overlay(self) -> "Picture":
        """The picture with the solution drawn on it. A typed puzzle gets a picture of its own."""
        from bot.vision import overlay

        if self.picture is None or self.seen is None:
            return overlay.draw_typed(self.solution)
        return overlay.draw(self.picture, self.solution, self.seen, self.seen_list.boxes if self.seen_list else ())
