"""Decode the line recogniser's frames: greedily, by prefix beam search, or by the CTC forward algorithm."""

import math
import string
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocr_model.recogniser.line import BLANK, CHARACTERS
from ocr_model.recogniser.network import Maps

LETTERS = string.ascii_uppercase
NO_LETTER = len(LETTERS)  # the column for the blank and for all characters that are no letters
BY_SIZE = "CKOPSUVWXYZ"  # letters whose case only their size or their place on the line can tell
TWIN_SHARE = 0.4  # of the probability of a character that many fonts draw like a letter, that the letter gets too
MIN_BLANK_PROB = 0.999  # consecutive frames with this blank probability are merged
MIN_BEAM_PROB = 1e-4  # of a letter in a frame, for the beam search to try the letter
MIN_PROB = 1e-5  # of anything in any frame
MIN_PATH_PROB = 1e-7  # a path in the beam that is less likely is dropped
BEAM = 12
LETTER_BONUS = 18  # few letters continue a prefix, so one that does is this many times likelier than it seemed
_I, _L, _O, _SMALL_L, _ZERO, _SPACE = map(CHARACTERS.index, "ILOl0 ")
_GREEDY_WEIGHTS = 1 + (np.arange(BLANK + 1) == _SPACE)  # a space shares its probability with the frame beside it


class Symbol(NamedTuple):
    """A character, and the frame in which it shows."""

    frame: int
    character: str
    error_prob: float


class CtcDecoder:
    """Decodes one line's frames.

    A word is plain capitals here. Case, spaces and punctuation come back in the symbols.
    """

    def __init__(self, probs: Maps) -> None:
        """`probs` is frames x outputs."""
        self.probs = probs
        self._costs: dict[str, float] = {}

    @cached_property
    def greedy(self) -> list[Symbol]:
        """The text of each frame's likeliest output."""
        return [self._symbol(frame, CHARACTERS[output]) for frame, output in self._peaks]

    @cached_property
    def word(self) -> str:
        """The letters of the greedy text."""
        return "".join(CHARACTERS[output] for _, output in self._peaks if output < 2 * NO_LETTER).upper()

    def cost(self, word: str) -> float:
        """Return the negative log probability that the line's letters are `word`."""
        if word not in self._costs:
            self._costs[word] = self._forward(word)
        return self._costs[word]

    def beam_search(self, is_prefix: Callable[[str], bool]) -> list[list[Symbol]]:
        """Return the likeliest texts, best first, of those whose letters pass `is_prefix` as they grow."""
        beam: dict[tuple[str, bool], tuple[float, tuple[int, ...]]] = {("", False): (1.0, ())}
        for frame in self._telling_frames.tolist():
            *probs, blank = self._letter_probs[frame].tolist()
            letters = [(LETTERS[n], prob) for n, prob in enumerate(probs) if prob > MIN_BEAM_PROB]
            grown: dict[tuple[str, bool], tuple[float, tuple[int, ...]]] = {}
            for (word, in_letter), (so_far, frames) in beam.items():
                steps = [(word, False, blank + MIN_PROB, frames)]
                for letter, prob in letters:
                    if in_letter and word[-1] == letter:
                        steps.append((word, True, prob, frames))
                    elif not (in_letter and word[-1] + letter in ("IL", "LI")) and is_prefix(word + letter):
                        steps.append((word + letter, True, prob * LETTER_BONUS, (*frames, frame)))
                for longer, is_letter, prob, its_frames in steps:
                    path = so_far * prob, its_frames
                    grown[longer, is_letter] = max(grown.get((longer, is_letter), path), path)
            best = sorted(grown.items(), key=lambda item: -item[1][0])[:BEAM]
            floor = max(MIN_PROB * best[0][1][0], MIN_PATH_PROB)
            if not (beam := {state: path for state, path in best if path[0] > floor}):
                break
        return [self._symbols(word, frames) for (word, _), (_, frames) in beam.items() if word]

    def _forward(self, word: str) -> float:
        columns = np.full(2 * len(word) + 1, NO_LETTER)
        columns[1::2] = [LETTERS.find(letter) for letter in word]
        shapes = np.where(columns == _L, _I, columns)
        may_skip = shapes[2:] != shapes[:-2]  # two letters that look alike need a blank between them
        paths = np.eye(1, len(columns))[0]
        for probs in self._letter_probs[self._telling_frames][:, columns] + MIN_PROB:
            moved = paths.copy()
            moved[1:] += paths[:-1]
            moved[2:] += paths[:-2] * may_skip
            paths = moved * probs
        return max(-math.log(paths[-2:].sum() + 1e-300), 0)

    @cached_property
    def _peaks(self) -> list[tuple[int, int]]:
        """The likeliest frame and the output of each character of the greedy text."""
        peaks: list[tuple[int, int]] = []
        tops, previous = self.probs.max(axis=1).tolist(), BLANK
        for frame, output in enumerate((self.probs * _GREEDY_WEIGHTS).argmax(axis=1).tolist()):
            if output not in (BLANK, previous):
                peaks.append((frame, output))
            elif output != BLANK and tops[frame] > tops[peaks[-1][0]]:
                peaks[-1] = frame, output
            previous = output
        return peaks

    @cached_property
    def _is_small(self) -> NDArray[np.bool_]:
        """For each frame, whether a small letter is due: the text is in small letters, and no word begins there."""
        telling = [CHARACTERS[output] for _, output in self._peaks[1:] if output < 2 * NO_LETTER]
        telling = [letter for letter in telling if letter.upper() not in BY_SIZE and letter not in "Il"]
        small = np.full(len(self.probs), sum(map(str.islower, telling)) * 2 > len(telling))
        for (frame, _), (_, before) in zip(self._peaks, [(0, _SPACE), *self._peaks], strict=False):
            small[max(frame - 2, 0) : frame + 3] &= before < 2 * NO_LETTER
        return small

    @cached_property
    def _letter_probs(self) -> Maps:
        """Frames x 26 letters and NO_LETTER."""
        probs = self.probs[:, : NO_LETTER + 1] + self.probs[:, NO_LETTER : 2 * NO_LETTER + 1]
        probs[:, NO_LETTER] = self.probs[:, 2 * NO_LETTER :].sum(axis=1)
        probs[:, _I] += TWIN_SHARE * self.probs[:, _SMALL_L] * np.where(self._is_small, TWIN_SHARE**4, 1)
        probs[:, _L] += TWIN_SHARE * self.probs[:, _I]
        probs[:, _O] += TWIN_SHARE * self.probs[:, _ZERO]
        return probs

    @cached_property
    def _telling_frames(self) -> NDArray[np.intp]:
        quiet = self._letter_probs[:, NO_LETTER] > MIN_BLANK_PROB
        quiet[1:] &= quiet[:-1].copy()
        return np.flatnonzero(~quiet)

    def _symbols(self, word: str, frames: tuple[int, ...]) -> list[Symbol]:
        """Return the word's letters in their likeliest case, among the greedy text's spaces and punctuation."""
        letters = [self._symbol(frame, self._cased(frame, letter)) for frame, letter in zip(frames, word, strict=True)]
        signs = [symbol for symbol in self.greedy if not symbol.character.isalpha()]
        return sorted(letters + [s for s in signs if s.character == " " or all(abs(s.frame - n) > 1 for n in frames)])

    def _cased(self, frame: int, letter: str) -> str:
        capital, small = (self.probs[frame, CHARACTERS.index(each)] for each in (letter, letter.lower()))
        twins = self._letter_probs[frame, LETTERS.index(letter)] - capital - small
        return letter if capital + (-twins if letter == "L" else twins) > small else letter.lower()

    def _symbol(self, frame: int, character: str) -> Symbol:
        """A character's probability may be spread over the frames around its own."""
        if character.isalpha():
            probs = self._letter_probs[:, LETTERS.index(character.upper())]
        else:
            probs = self.probs[:, CHARACTERS.index(character)]
        missing, rivals = (
            1 - sum(probs[max(frame - 1, 0) : frame + 2].tolist()),
            1 - probs[frame] - self.probs[frame, BLANK],
        )
        return Symbol(frame, character, max(missing, float(rivals), 0))
