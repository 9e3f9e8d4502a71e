"""Align a reading with the grid's straight lines, and weigh the best place against chance."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bot.puzzle.grid import Cell, Grid
from bot.puzzle.solution import Place
from bot.solver.likelihood.reading import Floats, Reading, probs_of

FORWARDS = ((0, 1), (1, 0), (1, 1), (-1, 1))  # the most usual first
BREAK = "\n"  # between two lines of the grid

AGREEMENT_PROB = 1 / 18  # that two unrelated letters agree; more than 1/26, since words share the common letters
MIN_CELL_PROB = 2e-4  # the least chance of any letter in any cell, however sure the model is
MIN_MISREAD_PROB = 2.5e-3  # a disagreement less likely than this is no misreading: the print really differs
INSERTION_SHARE = 0.005  # the share of misreadings that add a character
DELETION_SHARE = 0.03  # and that lose a letter
MIN_EVIDENCE = 0.0  # in nats: a place that needs a correction must beat chance by this
NEAR_SHARE = 0.7  # of a word's letters agree in a near miss
MAX_PLACES = 50  # kept for one word
MAX_EXTENSION = 3  # letters
MAX_RIVALS = 4  # next-best places that are looked at
_IMPOSSIBLE = -1e6

Pairs = list[tuple[int | None, int | None]]  # a letter of the reading and a slot of the grid's lines; either may lack


@dataclass(frozen=True, eq=False)
class Fit:
    """Where a reading comes closest to the grid."""

    reading: Reading
    places: tuple[Place, ...]  # equally good
    spelt: str  # what the grid has there
    sources: tuple[int | None, ...]  # for each letter of the place, the index of the character read for it
    support: Floats  # letters x alphabet: the chance of the reading, were that the cell's letter
    evidence: float  # in nats: how much likelier the reading is as this word than as unrelated text
    holds: bool  # misreadings explain every difference; otherwise this is a near miss
    exact: bool
    meant: str  # the letters that the reading and the cells make likeliest together
    rarity: float  # in nats: the evidence, had both been beyond doubt
    strain: float = 0.0  # in nats: what it costs the cells to be the letters that are meant
    lead: float = math.inf  # in nats, over the best place that spells something else

    def as_near_miss(self) -> "Fit":
        return replace(self, holds=False)


class Matcher:
    """All the straight lines of one grid, end to end, with the probability of each letter."""

    def __init__(self, grid: Grid, probs: Floats, alphabet: tuple[str, ...]) -> None:
        self.grid, self.alphabet = grid, alphabet
        lines = _lines(grid)
        tiles = {cell: grid[cell] for cell in grid.cells()}
        self._cells = [cell for line in lines for cell in (*(cell for cell in line for _ in tiles[cell]), None)]
        self._text = "".join("".join(map(tiles.__getitem__, line)) + BREAK for line in lines)
        self._longest = max(map(len, self._text.split(BREAK)))
        self._cell_probs = probs
        self._fits: dict[Reading, Fit | None] = {}

    @cached_property
    def _breaks(self) -> NDArray[np.bool_]:
        return np.array([cell is None for cell in self._cells])

    @cached_property
    def _slot_probs(self) -> Floats:
        """Slots x alphabet probabilities. The second letter of a tile is taken as certain."""
        probs: Floats = self._cell_probs[tuple(np.array([cell or (0, 0) for cell in self._cells]).T)]
        for slot, (before, cell) in enumerate(pairwise(self._cells), 1):
            if cell and cell == before:
                probs[slot] = [letter == self._text[slot] for letter in self.alphabet]
        return probs

    def fit(self, reading: Reading) -> Fit | None:
        """Return the reading's best place, even a near miss, or None where the grid has nothing like the reading."""
        if reading not in self._fits:
            self._fits[reading] = self.exact_fit(reading) or self._closest(reading)
        return self._fits[reading]

    def has(self, letters: str) -> bool:
        """Return whether the letters stand in a line anywhere."""
        return letters in self._text

    def extensions(self, letters: str) -> Iterator[tuple[str, str]]:
        """Yield the few letters that come before, or after, the first line that spells `letters`."""
        before, _, after = self._text.partition(letters)
        before, after = before.rpartition(BREAK)[2], after.partition(BREAK)[0]
        yield from ((before[-count:], "") for count in range(1, min(len(before), MAX_EXTENSION) + 1))
        yield from (("", after[:count]) for count in range(1, min(len(after), MAX_EXTENSION) + 1))

    def exact_fit(self, reading: Reading) -> Fit | None:
        letters = reading.letters(self.alphabet)
        word = "".join(letter for _, letter in letters)
        places: dict[frozenset[Cell], Place] = {}  # by their cells, since a palindrome is one word
        start = self._text.find(word) if word else -1
        while start >= 0 and len(places) < MAX_PLACES:
            place = self._place(start, start + len(word))
            if self.grid.spelt(place) == word:
                places.setdefault(frozenset(place), place)
            start = self._text.find(word, start + 1)
        if not places:
            return None
        evidence = self.rarity(len(word))
        sources = tuple(index for index, _ in letters)
        found, support = tuple(places.values()), self._support(reading)
        return Fit(
            reading, found, word, sources, support, evidence, holds=True, exact=True, meant=word, rarity=evidence
        )

    def _closest(self, reading: Reading) -> Fit | None:
        letters = reading.letters(self.alphabet)
        if not 3 <= len(letters) <= self._longest + 2:
            return None
        support = self._support(reading)
        error_probs = np.array([reading.error_probs[index] for index, _ in letters])
        agree = support @ self._slot_probs.T + MIN_CELL_PROB
        extra, dropped = (
            error_probs * INSERTION_SHARE + MIN_CELL_PROB / 10,
            error_probs.max() * DELETION_SHARE + MIN_CELL_PROB / 10,
        )
        gains = np.where(self._breaks, _IMPOSSIBLE, np.log(agree / AGREEMENT_PROB))
        skips = np.where(self._breaks, _IMPOSSIBLE, math.log(dropped))
        alignments = _align(gains, np.log(extra / AGREEMENT_PROB), skips)
        score, pairs = next(alignments)
        rival = next((other for other, its in alignments if self._spelt(its) != self._spelt(pairs)), -math.inf)

        slots = [(at, slot) for at, slot in pairs if slot is not None]
        probs = [dropped if at is None else extra[at] if slot is None else agree[at, slot] for at, slot in pairs]
        evidence = score - self._surprise(len(slots))
        holds = bool(min(probs) >= MIN_MISREAD_PROB and evidence >= MIN_EVIDENCE)
        same = sum(at is not None and letters[at][1] == self._text[slot] for at, slot in slots)
        if len(slots) < 3 or not (holds or same >= NEAR_SHARE * len(pairs)):
            return None
        place = self._place(slots[0][1], slots[-1][1] + 1)
        support = np.array([np.ones(len(self.alphabet)) if at is None else support[at] for at, _ in slots])
        cells = self._slot_probs[[slot for _, slot in slots]] + MIN_CELL_PROB
        meant = (support * cells).argmax(axis=1)
        return Fit(
            reading,
            places=(place,),
            spelt=self._spelt(pairs),
            sources=tuple(None if at is None else letters[at][0] for at, _ in slots),
            support=support,
            evidence=evidence,
            holds=holds and self.grid.spelt(place) == self._spelt(pairs),  # no half of a two-letter tile
            exact=False,
            meant="".join(self.alphabet[letter] for letter in meant),
            rarity=self.rarity(len(slots)),
            strain=float(np.log(cells.max(axis=1) / cells[np.arange(len(cells)), meant]).sum()),
            lead=score - rival,
        )

    def _support(self, reading: Reading) -> Floats:
        letters = reading.letters(self.alphabet)
        return np.array([probs_of(reading, index, letter, self.alphabet) for index, letter in letters])

    def _spelt(self, pairs: Pairs) -> str:
        return "".join(self._text[slot] for _, slot in pairs if slot is not None)

    def _place(self, start: int, end: int) -> Place:
        return tuple(dict.fromkeys(cell for cell in self._cells[start:end] if cell))

    def rarity(self, length: int) -> float:
        """Return the evidence, in nats, of a word of this length that is in the grid just as it was read."""
        return -length * math.log(AGREEMENT_PROB) - self._surprise(length)

    def _surprise(self, length: int) -> float:
        """The log of about how many places a word of this length could take."""
        room = max(self._longest - length + 1, 1) / self._longest
        return math.log(max(len(self._text) * room**1.5, 1))


def _lines(grid: Grid) -> list[list[Cell]]:
    """Every run of tiles from edge or hole to edge or hole, in each direction."""
    cells = grid.cells()
    tiles = set(cells)
    lines = []
    for down, right in FORWARDS:
        for row, column in cells:
            if (row - down, column - right) not in tiles:
                line = [(row, column)]
                while (ahead := (line[-1][0] + down, line[-1][1] + right)) in tiles:
                    line.append(ahead)
                lines.append(line)
    return lines + [line[::-1] for line in lines]


def _align(gains: Floats, extras: Floats, skips: Floats) -> Iterator[tuple[float, Pairs]]:
    """The best alignments of all the letters with any stretch of slots, each with its score.

    `gains` (letters x slots) scores a pair, `extras` a letter with no slot, and `skips` a slot with no letter.
    """
    best = np.zeros(gains.shape[1] + 1)  # by the number of slots behind
    moves = []
    for gain, extra in zip(gains, extras, strict=True):
        options = np.full((3, len(best)), _IMPOSSIBLE * len(gains))
        options[0, 1:] = best[:-1] + gain
        options[1] = best + extra
        options[2, 2:] = best[:-2] + skips[:-1] + gain[1:]
        moves.append(options)
        best = options.max(axis=0)
    for last in np.argsort(-best, kind="stable")[: 1 + MAX_RIVALS].tolist():
        pairs: Pairs = []
        end = last
        for at in reversed(range(len(gains))):
            move = int(moves[at][:, end].argmax())
            pairs.append((at, None if move == 1 else end - 1))
            if move == 2:
                pairs.append((None, end - 2))
            end -= (1, 0, 2)[move]
        yield float(best[last]), pairs[::-1]
