"""A box in a picture's pixels."""

from typing import NamedTuple


class Rect(NamedTuple):
    """A box in pixels. Right and bottom are exclusive."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def gaps(self, other: "Rect") -> tuple[int, int]:
        """Return the horizontal and vertical gaps to the other box, negative where the two overlap."""
        left, top, right, bottom = self  # no min and max: this is the innermost loop
        other_left, other_top, other_right, other_bottom = other
        return (
            (left if left > other_left else other_left) - (right if right < other_right else other_right),
            (top if top > other_top else other_top) - (bottom if bottom < other_bottom else other_bottom),
        )

    def union(self, other: "Rect") -> "Rect":
        return Rect(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def in_row_with(self, other: "Rect") -> bool:
        """Whether the boxes overlap vertically by more than half of the shorter one's height."""
        return -2 * self.gaps(other)[1] > min(self.height, other.height)
