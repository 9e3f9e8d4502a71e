"""How the list's entries look: their size, weight, colours and case."""

import math
from collections import Counter
from collections.abc import Sequence

from bot.vision.ranks import median
from bot.vision.wordlist.entries import BY_SIZE, SHORT, X_HEIGHT, Entry
from bot.vision.wordlist.ink import SAME_COLOUR, Colour, distance

ONE_SHAPE = "COSUVWXZ"  # in both cases
# Differences in size are logs of ratios.
SIZE_SLACK, UNSURE_SLACK, SPREAD_SLACK, STROKE_SLACK = 0.08, 0.15, 0.12, 0.22
FAR_TOO_WIDE = 4  # times the usual width for its letters: a rule or a border
ODD_PER_SIZE, ODD_PER_SPREAD, MOST_FOR_SIZE = 12, 20, 6.0
# The oddness of each plain difference:
OTHER_HEIGHT, OTHER_WEIGHT, OTHER_INK, OTHER_PAPER, OTHER_CASE = 1.5, 1.2, 1.2, 0.8, 2.2


class Style:
    def __init__(self, core: Sequence[Entry]) -> None:
        self._core = core
        live = [entry for entry in core if not entry.struck] or core
        self._size = median(entry.size for entry in live)
        self._spread = median(entry.spread for entry in live)
        self._stroke = median(entry.run.stroke for entry in live)
        self._cases = Counter(entry.case for entry in live)
        self._other_ink = OTHER_INK * (not _are_motley([entry.run.colour for entry in live]))
        self._other_paper = OTHER_PAPER * (not _are_motley([entry.run.paper for entry in live]))

    def oddness(self, entry: Entry) -> float:
        """0 for an entry like the rest."""
        odd = self._size_oddness(entry)
        others = [other.run for other in self._core if other is not entry]
        on_other_paper = bool(others) and all(distance(entry.run.paper, run.paper) > SAME_COLOUR for run in others)
        if entry.struck:
            return odd + self._other_paper * (on_other_paper and not entry.holds)
        odd += self._other_paper * on_other_paper
        odd += OTHER_WEIGHT * (abs(math.log(entry.run.stroke / self._stroke)) > STROKE_SLACK)
        if others:
            odd += self._other_ink * all(distance(entry.run.colour, other.colour) > SAME_COLOUR for other in others)
        is_open = entry.case != "upper" and entry.letters[:1] in f"{ONE_SHAPE}IL"
        alike = sum(self._cases[case] for case in (("title", "lower") if is_open else (entry.case,)))
        shows_case = len(entry.letters) > SHORT and not set(entry.letters[1:]).issubset(BY_SIZE)
        if len(others) > 2 and shows_case and alike <= (entry in self._core):
            odd += OTHER_CASE if entry.is_sure else OTHER_CASE / 2
        return odd

    def _size_oddness(self, entry: Entry) -> float:
        """A size rests on knowing which letters have tails, so it counts for less where they are in doubt."""
        slack = SIZE_SLACK + 1 / self._size + UNSURE_SLACK * (entry.struck or not (entry.holds or entry.is_sure))
        sizes = [entry.size]
        if entry.letters[:1] in ONE_SHAPE:  # either case may have been read for the other
            sizes += [entry.size * X_HEIGHT] * (entry.size > entry.box.height)
            sizes += [entry.box.height / X_HEIGHT] * set(entry.letters).issubset(ONE_SHAPE)
        odd = min(ODD_PER_SIZE * min(_beyond(size / self._size, slack) for size in sizes), MOST_FOR_SIZE)
        if not entry.holds and entry.letters and entry.spread > FAR_TOO_WIDE * self._spread:
            return MOST_FOR_SIZE
        if entry.holds and len(entry.letters) > SHORT:
            return min(odd, OTHER_HEIGHT + ODD_PER_SPREAD * _beyond(entry.spread / self._spread, SPREAD_SLACK))
        return odd


def _are_motley(colours: Sequence[Colour]) -> bool:
    """Where most entries have a colour of their own, one more colour is nothing odd."""
    alone = sum(sum(distance(one, other) <= SAME_COLOUR for other in colours) == 1 for one in colours)
    return len(colours) > 2 and alone > len(colours) / 2


def _beyond(ratio: float, slack: float) -> float:
    return max(0.0, abs(math.log(ratio)) - slack)
