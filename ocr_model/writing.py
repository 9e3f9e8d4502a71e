"""From shapes to letters. A grid is written in one script and one case, which settles I or l, and H or Cyrillic Н."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocr_model.alphabet import NOT_A_LETTER, script_of
from ocr_model.card import Card

Probs = NDArray[np.float64]

STRAY_PROB = 1e-3  # how likely a letter of another case or script is, beside one of the grid's own
STRAY_BAR_PROB = 0.3  # the same for I and l, which many fonts draw alike, however sure the network is
CASES = (1.0, 0.25, 0.01)  # how common grids of capitals, of small letters and of both are
OTHER_SCRIPT = 0.1  # how common a grid in each further script is, beside a Latin one
OTHER_NOT_LETTERS = 0.2  # the weight of "not a letter" in such a grid, where a 3 is a З and a turned E is a Ш


class Readings(NamedTuple):
    probs: Probs  # N x alphabet, each row summing to 1: which letter, given that it is one
    is_letter: Probs  # N, from 0 to 1


class Writing(NamedTuple):
    """What each of the network's outputs means in one grid."""

    letters: Probs  # outputs x alphabet
    either_case: Probs  # the same, where the case is not known
    kinds: Probs  # outputs x 2: its weight as a letter and as none. A shape of another script has next to neither

    def read(self, shapes: Probs, *, any_case: bool = False) -> Readings:
        """Turn N x outputs probabilities into letters."""
        probs, kinds = shapes @ (self.either_case if any_case else self.letters), shapes @ self.kinds
        return Readings(probs / probs.sum(axis=1, keepdims=True), kinds[:, 0] / kinds.sum(axis=1))


class Writings:
    """The ways in which a grid can be written: each script that the model knows, in each case."""

    def __init__(self, card: Card) -> None:
        scripts = list(dict.fromkeys(map(script_of, card.alphabet)))
        self._priors = np.outer([1 if script == "LATIN" else OTHER_SCRIPT for script in scripts], CASES)
        self._not_a_letter = card.outputs.index(NOT_A_LETTER)
        self._not_letter_weights = np.array([1 if script == "LATIN" else OTHER_NOT_LETTERS for script in scripts])

        # scripts x 2 x outputs x alphabet: 1 where the output is the letter's capital, or its small form
        tables = np.zeros((len(scripts), 2, len(card.outputs), len(card.alphabet)))
        rows = {shape: row for row, shape in enumerate(card.outputs)}
        for column, letter in enumerate(card.alphabet):
            for case, shapes in enumerate(card.shapes(letter)):
                tables[scripts.index(script_of(letter)), case, [rows[shape] for shape in shapes], column] = 1
        in_script = tables.max(axis=1)
        self._has_shape = np.maximum(in_script.max(axis=2), STRAY_PROB)
        self._has_shape[:, self._not_a_letter] = 0

        # Only the few entries that some writing has are kept, as scripts x CASES x entries.
        self._shape, self._entries = tables.shape[2:], np.nonzero(in_script.max(axis=0))
        tables = tables[:, :, self._entries[0], self._entries[1]]
        self._tables = np.maximum(np.concatenate([tables, tables.mean(axis=1, keepdims=True)], axis=1), STRAY_PROB)
        # scripts x CASES x outputs. What is no letter suits every writing, so digits don't make a grid Cyrillic.
        self._likelihoods = np.array([[self._dense(each).max(axis=1) for each in cases] for cases in self._tables])
        self._likelihoods[..., self._not_a_letter] = 1
        self._latin, self._bars = scripts.index("LATIN") if "LATIN" in scripts else 0, np.zeros((2, *self._shape))
        for case, (shape, letter) in enumerate((("l", "I"), ("I", "L")) if {"I", "L"} <= set(card.alphabet) else ()):
            self._bars[case, rows[shape], card.alphabet.index(letter)] = STRAY_BAR_PROB
            self._likelihoods[self._latin, case, rows[shape]] = STRAY_BAR_PROB
        self.unknown = self._mixed(self._priors)

    def vote(self, shapes: Probs) -> Writing:
        """Return the writing of a grid with these glyphs: each one, weighted by its posterior."""
        is_letter = 1 - shapes[:, self._not_a_letter]
        log_posterior = np.log(self._priors) + np.log(self._likelihoods @ shapes.T) @ is_letter
        posterior = np.exp(log_posterior - log_posterior.max())
        writing = self._mixed(posterior)
        bars = np.tensordot(posterior[self._latin, :2] / posterior.sum(), self._bars, axes=1)
        return writing._replace(letters=writing.letters + bars)

    def _mixed(self, weights: Probs) -> Writing:
        """Return the mixture of the writings. `weights` is scripts x CASES."""
        weights = weights / weights.sum()
        scripts = weights.sum(axis=1)
        kinds = np.column_stack([scripts @ self._has_shape, np.zeros(self._shape[0])])
        kinds[self._not_a_letter, 1] = scripts @ self._not_letter_weights
        letters, either_case = (
            np.tensordot(each, self._tables, axes=2) for each in (weights, np.outer(scripts, CASES))
        )
        return Writing(self._dense(letters), self._dense(either_case), kinds)

    def _dense(self, values: Probs) -> Probs:
        table = np.zeros(self._shape)
        table[self._entries] = values
        return table
