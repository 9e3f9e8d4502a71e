"""In an odd font the model may be sure and wrong about a whole letter: every O is a D. Only the list can show that."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot.puzzle.grid import Cell
from bot.puzzle.letters import letters_of
from bot.solver.likelihood.reading import suits_its_case
from bot.vision.seen import SeenGrid
from bot.vision.wordlist.entries import STRONG, Entry

LEAST_CELLS = 2  # one difference may be a misprint; the same difference in two cells is not
MISTAKEN = 0.3  # of such a cell's probs go to the list's letter


def with_habits_doubted(seen: SeenGrid, members: Sequence[Entry]) -> SeenGrid:
    """With doubt cast on every cell of a letter that sure entries keep disagreeing with; else `seen` itself."""
    disputes: dict[tuple[str, str], set[Cell]] = defaultdict(set)
    for entry in members:
        if (
            entry.fit
            and entry.is_sure
            and entry.fit.rarity > 2 * STRONG
            and len(entry.fit.places[0]) == len(entry.fit.spelt)
        ):
            for cell, source in zip(entry.fit.places[0], entry.fit.sources, strict=True):
                letter = "" if source is None else letters_of(entry.reading.text[source], seen.alphabet)
                if source is not None and letter in seen.alphabet and _disputes(entry, source, seen.grid[cell]):
                    disputes[seen.grid[cell], letter].add(cell)
    probs, doubtful = seen.probs.copy(), set()
    for (tile, letter), disputed in disputes.items():
        for cell in seen.grid.cells() if len(disputed) >= LEAST_CELLS else ():
            if seen.grid[cell] == tile:
                probs[cell] *= 1 - MISTAKEN
                probs[cell][seen.alphabet.index(letter)] += MISTAKEN
                doubtful.add(cell)
    return replace(seen, probs=probs, doubtful=tuple(sorted(doubtful.union(seen.doubtful)))) if doubtful else seen


def _disputes(entry: Entry, index: int, tile: str) -> bool:
    """Tesseract can't be held to an accent, nor to I against l unless the word's case tells them apart."""
    character = entry.reading.text[index]
    if character in "Il" and tile in "IL" and not suits_its_case(entry.reading.text, index):
        return False
    return letters_of(character) != letters_of(tile)
