"""The order in which a word search's words are played: the list's, but for those that would not show in it."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from bot.puzzle.grid import Grid
from bot.puzzle.solution import Word


def covered_by_others(words: Sequence[Word]) -> set[Word]:
    """The words whose every cell belongs to another word too."""
    uses = Counter(cell for word in words for cell in word.cells)
    return {word for word in words if all(uses[cell] > 1 for cell in word.cells)}


def in_playing_order(words: Sequence[Word], grid: Grid, looks_done: Callable[[Word], bool]) -> list[Word]:
    """A covered word can only show before those that cover it, and a game may take CAT from the taps of CATFISH.

    A word that looks done goes last, since it can't tell us which gesture works.
    """
    beginnings = {grid.spelt(word.cells[:length]) for word in words for length in range(len(word.cells))}
    early = covered_by_others(words) | {word for word in words if grid.spelt(word.cells) in beginnings}
    return sorted(words, key=lambda word: (looks_done(word), len(word.cells) if word in early else math.inf))
