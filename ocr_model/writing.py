"""From shapes to letters. A grid is written in one script and one case, which settles I or l, and H or Cyrillic Н."""

import numpy as np
from numpy.typing import NDArray

from ocr_model.alphabet import LATIN, script_of, shapes_of
from ocr_model.card import Card

Probs = NDArray[np.float64]

STRAY = 1e-3  # how likely a letter of another case or script is, beside one of the grid's own
SAME_BAR = 0.3  # the same for I and l, which many fonts draw alike, however sure the network is
LOWER_CASE = 0.25  # how common lower-case grids are, beside grids of capitals
MIXED_CASE = 0.01  # the same for grids that have both
OTHER_SCRIPT = 0.2  # the same for each further script that the model has learnt


class Writings:
    """The ways in which a grid can be written, each as an outputs x alphabet table of what a shape means there."""

    def __init__(self, card: Card) -> None:
        latin = [letter for letter in card.alphabet if script_of(letter) == "LATIN"]
        capitals = _table(card, [(letter, letter) for letter in latin])
        lower = _table(card, [(letter.lower() if letter in LATIN else letter, letter) for letter in latin])
        ways = [(1.0, capitals), (LOWER_CASE, lower), (MIXED_CASE, (capitals + lower) / 2)]
        for script in sorted(set(map(script_of, card.alphabet)) - {"LATIN"}):
            letters = [letter for letter in card.alphabet if script_of(letter) == script]
            pairs = [(shape, letter) for letter in letters for shape in shapes_of(letter)]
            ways.append((OTHER_SCRIPT, _table(card, pairs)))
        self._priors = np.array([prior for prior, _ in ways])
        tables = np.stack([table for _, table in ways])
        self._grid_tables = np.maximum(tables, STRAY * tables.max(axis=0))
        self._any_writing = np.tensordot(self._priors, self._grid_tables, axes=1)
        if {"I", "L"} <= set(card.alphabet):
            for way, shape, letter in ((0, "l", "I"), (1, "I", "L")):
                self._grid_tables[way, card.outputs.index(shape), card.alphabet.index(letter)] = SAME_BAR

    def letters(self, shapes: Probs, is_letter: Probs, *, one_grid: bool) -> Probs:
        """N x outputs to N x alphabet. With `one_grid`, the glyphs vote on the writing, as far as they are letters."""
        return to_letters(shapes, self.vote(shapes, is_letter) if one_grid else self._any_writing)

    def vote(self, shapes: Probs, is_letter: Probs) -> Probs:
        """Return the table for a grid with these glyphs: every writing's table, weighted by its posterior."""
        log_posterior = np.log(self._priors) + is_letter @ np.log(shapes @ self._grid_tables.sum(axis=2).T)
        return np.tensordot(np.exp(log_posterior - log_posterior.max()), self._grid_tables, axes=1)


def to_letters(shapes: Probs, writing: Probs) -> Probs:
    """Turn N x outputs probabilities into N x alphabet, by a writing's table."""
    probs: Probs = shapes @ writing
    probs /= probs.sum(axis=1, keepdims=True)
    return probs


def _table(card: Card, meanings: list[tuple[str, str]]) -> Probs:
    table = np.zeros((len(card.outputs), len(card.alphabet)))
    for shape, letter in meanings:
        table[card.outputs.index(shape), card.alphabet.index(letter)] = 1
    return table
