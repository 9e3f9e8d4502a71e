"""How a list's entries stand to one another: in columns or rows, at an even spacing."""

from collections.abc import Iterator, Sequence

from bot.vision.ranks import median
from bot.vision.wordlist.entries import Entry
from bot.vision.wordlist.groups import groups_of
from bot.vision.wordlist.page import Rect

UNEVEN_SIZES = 1.5  # the most by which two entries of a list differ in size
LINE_GAP_SIZES = 5.0  # in sizes: the widest gap between the lines of a list
COLUMN_GAP_SIZES = 14.0  # and between its columns
# The oddness of a place:
AMID, IN_STEP, BESIDE, OUT_OF_STEP, LEVEL_WITH, APART = -2.5, 0.0, 1.2, 2.0, 2.9, 4.5


def in_a_row(one: Rect, other: Rect) -> bool:
    overlap = -one.gaps(other)[1]
    return overlap > 0 and 2 * overlap > min(one.height, other.height)


def in_a_column(one: Rect, other: Rect, size: float) -> bool:
    """Whether they share their left edge, their middle or their right edge."""
    left, right = one.left - other.left, one.right - other.right
    return min(abs(left), abs(right), abs(left + right) / 2) <= 0.45 * size and not in_a_row(one, other)


def are_near(one: Entry, other: Entry) -> bool:
    smaller, larger = sorted((one.size, other.size))
    across, down = one.box.gaps(other.box)
    if larger > UNEVEN_SIZES * smaller or down > LINE_GAP_SIZES * smaller:
        return False
    return across < (COLUMN_GAP_SIZES if in_a_row(one.box, other.box) else 1) * smaller


def middle(box: Rect) -> float:
    return (box.top + box.bottom) / 2


class Layout:
    def __init__(self, members: Sequence[Entry]) -> None:
        self.members = members
        self.size = median(entry.size for entry in members)
        steps = [abs(middle(entry.box) - middle(near.box)) for entry in members if (near := self._next_line(entry))]
        self.step = median(steps) if steps else None  # from one line to the next
        rows = {entry: self._row(entry) for entry in members}
        gaps = [min(other.box.gaps(entry.box)[0] for other in row) for entry, row in rows.items() if row]
        self._widest_gap, self.usual_gap = max(gaps, default=0), median(gaps or [0])
        self.has_columns = len(gaps) <= len(members) / 3 or 0.7 * len(members) <= sum(
            any(in_a_column(entry.box, other.box, self.size / 3) for other in members) for entry in members
        )

    def oddness(self, entry: Entry) -> float:
        """How ill the entry's place suits the other members."""
        if self.surrounds(entry):
            return AMID
        odd = APART
        if (near := self._next_line(entry)) and entry.box.gaps(near.box)[1] <= LINE_GAP_SIZES * self.size:
            step = abs(middle(entry.box) - middle(near.box))
            usual = self.step or min(step, (4.2 if self._begins_alike(entry) else 2.2) * self.size)
            in_step = abs(step - usual) <= 0.1 * usual + 0.2 * self.size
            is_aligned = in_a_column(entry.box, near.box, self.size)
            odd = OUT_OF_STEP if not in_step else IN_STEP if is_aligned or not self.has_columns else BESIDE
        if row := self._row(entry):
            gap = min(entry.box.gaps(other.box)[0] for other in row)
            is_close = gap <= 1.3 * self._widest_gap + self.size
            odd = min(odd, IN_STEP if is_close and not self.has_columns else BESIDE if is_close else LEVEL_WITH)
        return odd

    def continues(self, entry: Entry) -> bool:
        """Whether it shares a row with members, or could begin the list's next line."""
        return bool(self._row(entry)) or self.step is not None or self._begins_alike(entry)

    def surrounds(self, entry: Entry) -> bool:
        """Whether members stand close on both sides of it, in its column or in a row of running text."""
        box = entry.box
        reach = 3.3 * (self.step or 0)
        column = [
            middle(e.box) - middle(box)
            for e in self.members
            if in_a_column(box, e.box, self.size) and box.gaps(e.box)[0] < 0
        ]
        row = [e.box.left - box.left for e in self._row(entry) if e.box.gaps(box)[0] <= self._widest_gap + self.size]
        sides: list[Sequence[float]] = [[way for way in column if abs(way) <= reach], [] if self.has_columns else row]
        return any(ways and min(ways) < 0 < max(ways) for ways in sides)

    def fills_a_line(self, entry: Entry) -> bool:
        """Whether it spans a line that is free between two members, whatever else clings to it."""
        box, reach = entry.box, 2.4 * (self.step or 0)
        ways = [middle(e.box) - middle(box) for e in self.members if -box.gaps(e.box)[0] > e.box.width / 2]
        ways = [way for way in ways if abs(way) <= reach]
        return bool(ways) and min(ways) < 0 < max(ways) and min(map(abs, ways)) > reach / 4

    def next_places(self) -> Iterator[tuple[Rect, Entry]]:
        """The line above and the line below each entry of a column, where no member stands."""
        if not (self.has_columns and self.step):
            return
        half = min(self.step / 2, 0.85 * self.size)
        boxes = [entry.box for entry in self.members]
        for entry in self.members:
            column = [box for box in boxes if box.left < entry.box.right and entry.box.left < box.right]
            left, right = min(box.left for box in column), max(box.right for box in column)
            for level in (middle(entry.box) - self.step, middle(entry.box) + self.step):
                if all(abs(box.top + box.bottom - 2 * level) > 1.4 * self.step for box in column):
                    yield Rect(left - 1, round(level - half), right + 1, round(level + half)), entry

    def in_order(self) -> list[Entry]:
        """Down each column in turn, or along each row."""
        boxes = [entry.box for entry in self.members]
        together = (lambda one, other: one.gaps(other)[0] < 0) if self.has_columns else in_a_row
        links = [(i, j) for i, one in enumerate(boxes) for j, other in enumerate(boxes[:i]) if together(one, other)]
        lines = [[self.members[index] for index in group] for group in groups_of(len(boxes), links)]
        across, along = (0, 1) if self.has_columns else (1, 0)
        lines.sort(key=lambda line: line[0].box[across])
        return [entry for line in lines for entry in sorted(line, key=lambda entry: entry.box[along])]

    def _begins_alike(self, entry: Entry) -> bool:
        """Whether it stands below a member, with the same left edge."""
        return any(abs(e.box.left - entry.box.left) <= 2 and e.box.bottom < entry.box.top for e in self.members)

    def _row(self, entry: Entry) -> list[Entry]:
        box = entry.box
        level = (other for other in self.members if other.box.top < box.bottom and box.top < other.box.bottom)
        return [other for other in level if other is not entry and in_a_row(box, other.box)]

    def _next_line(self, entry: Entry) -> Entry | None:
        """The nearest member above or below."""
        box = entry.box
        nearest_first = sorted(
            self.members, key=lambda other: abs(other.box.top + other.box.bottom - box.top - box.bottom)
        )
        return next((e for e in nearest_first if box.gaps(e.box)[0] < self.size and not in_a_row(box, e.box)), None)
