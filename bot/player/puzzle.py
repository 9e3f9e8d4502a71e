"""A puzzle as it was read from the screen, and whether two readings are of the same one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.desktop import Area, Frame, Point
from bot.puzzle.grid import Cell
from bot.puzzle.solution import Solution, Word
from bot.vision.seen import Floats, SeenGrid

SAME_LETTERS = 0.7  # of the cells: highlights spoil a few, while two random grids share a fifth at most
SAME_PLACE = 0.3  # pitches


@dataclass(frozen=True, eq=False)
class Puzzle:
    frame: Frame
    seen: SeenGrid
    solution: Solution
    listed: bool  # the words come from a list, not from the dictionary
    boxes: tuple[Floats, ...] = ()  # the outline of each word's entry in the frame, where a list was read there

    @cached_property
    def points(self) -> dict[Cell, Point]:
        return {cell: self.frame.to_screen(*self.seen.centres[cell]) for cell in self.solution.grid.cells()}

    @cached_property
    def pitch(self) -> float:
        """In points."""
        return self.seen.pitch / self.frame.scale

    @cached_property
    def entries(self) -> dict[Word, Area]:
        """Where the list shows each word."""
        if len(self.boxes) != len(self.solution.words):
            return {}
        corners = ((self.frame.to_screen(*box.min(0)), self.frame.to_screen(*box.max(0))) for box in self.boxes)
        areas = (Area(a.x, a.y, b.x - a.x + 1, b.y - a.y + 1) for a, b in corners)
        return dict(zip(self.solution.words, areas, strict=True))

    @property
    def playable(self) -> list[Word]:
        return [word for word in self.solution.words if word.status == "found"]

    def extent(self, margin: float) -> Area:
        """From the first centre to the last, and `margin` pitches more on each side."""
        xs, ys = zip(*self.points.values(), strict=True)
        reach = round(margin * self.pitch)
        return Area(min(xs) - reach, min(ys) - reach, max(xs) - min(xs) + 2 * reach, max(ys) - min(ys) + 2 * reach)

    def same_letters(self, other: "Puzzle") -> bool:
        """Whether the other is this grid, wherever it now stands."""
        mine, theirs = self.solution.grid, other.solution.grid
        if mine.shape != theirs.shape:
            return False
        return bool(np.mean([mine[cell] == theirs[cell] for cell in mine.cells()]) >= SAME_LETTERS)

    def part_of(self, other: "Puzzle") -> bool:
        """Whether this is the other grid, or what a dialog leaves to be seen of it."""
        cells, points = list(other.points), np.array(list(other.points.values()))
        agreeing = 0
        for cell, point in self.points.items():
            distances = np.linalg.norm(points - point, axis=1)
            if distances.min() <= SAME_PLACE * other.pitch:
                agreeing += self.solution.grid[cell] == other.solution.grid[cells[distances.argmin()]]
        return self.same_letters(other) or agreeing >= SAME_LETTERS * len(self.points)


Reader = Callable[[Frame], Puzzle]  # raises NoPuzzle
