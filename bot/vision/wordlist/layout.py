"""How a list's entries stand to one another: in columns or rows, at an even spacing."""

from collections.abc import Sequence
from itertools import compress, pairwise

import numpy as np
from numpy.typing import NDArray

from bot.vision.wordlist.candidate import Candidate
from bot.vision.wordlist.groups import groups_of
from bot.vision.wordlist.pairs import BoxPairs


class ListLayout:
    """The rows, columns and spacing of a list's entries. Lengths are in pixels."""

    def __init__(self, entries: Sequence[Candidate]) -> None:
        self.entries = entries
        self.size = float(np.median([entry.size for entry in entries]))
        boxes = [entry.box for entry in entries]
        pairs = BoxPairs(boxes, boxes)
        in_row, stacked = pairs.in_row & ~np.eye(len(boxes), dtype=bool), ~pairs.in_row & (pairs.across < self.size)
        steps = np.where(stacked, np.abs(pairs.downwards), np.inf).min(axis=1)[stacked.any(axis=1)]
        gaps = np.where(in_row, pairs.across, np.inf).min(axis=1)[in_row.any(axis=1)]
        self.step = float(np.median(steps)) if len(steps) else 0.0  # from one line to the next
        self.gap = float(np.median(gaps)) if len(gaps) else 0.0  # between neighbours in a row
        # The entries that line up with another: by left edge, right edge or middle, whichever suits the most.
        aligned = max((stacked & (pairs.offsets < self.size / 6 + 1)).any(axis=2), key=sum)
        self.in_columns = set(compress(entries, aligned))
        self.has_commas = sum(entry.text.endswith((",", ";")) for entry in entries) * 3 > len(entries)
        self.has_columns = not self.has_commas and (len(gaps) <= len(boxes) / 3 or float(aligned.mean()) >= 0.7)
        self.columns, self.rows = self._lines(pairs.across < 0, 1), self._lines(pairs.in_row, 0)

    def in_order(self) -> list[Candidate]:
        """Return the entries down each column in turn, or along each row."""
        return [entry for line in (self.columns if self.has_columns else self.rows) for entry in line]

    def is_alphabetical(self) -> bool:
        """Return whether all entries are in alphabetical order, which the second line of a wrapped one seldom keeps."""
        return all(one.letters <= other.letters for one, other in pairwise(self.in_order()))

    def _lines(self, together: NDArray[np.bool_], along: int) -> list[list[Candidate]]:
        """Return the entries grouped by the `together` matrix, each group sorted along x (0) or y (1)."""
        groups = groups_of(len(self.entries), np.argwhere(np.triu(together)).tolist())
        lines = [sorted((self.entries[index] for index in group), key=lambda e: e.box[along]) for group in groups]
        return sorted(lines, key=lambda line: line[0].box[1 - along])
