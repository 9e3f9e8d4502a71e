"""What the speller's frames say: the likeliest text, the likeliest of some words, and the chance of any one."""

import math
import string
from collections.abc import Callable
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ocr_model.speller.line import BLANK, CHARACTERS
from ocr_model.speller.network import Maps

LETTERS = string.ascii_uppercase
NOTHING = len(LETTERS)  # the column for all that is no letter
TWINS = {"I": "l", "L": "I", "O": "0"}  # a letter, and a character that many fonts draw like it
TWIN_SHARE = 0.4  # of that character's chance goes to the letter as well
QUIET = 0.999  # frames with this much of nothing are as one
WORTH_TRYING = 2e-4  # a letter's least chance in a frame, for the search
NEVER = 1e-5  # and the least chance of anything anywhere
BEAM = 16
LETTER_BONUS = 18  # few letters pass the test, so one that does is this many times likelier than it seemed


class Mark(NamedTuple):
    """A character, and the frame in which it shows."""

    frame: int
    character: str
    doubt: float


class Spelling:
    """Words are plain capitals here: case, spaces and punctuation come back with their marks."""

    def __init__(self, chances: Maps) -> None:
        self.chances = chances
        self._costs: dict[str, float] = {}

    @cached_property
    def marks(self) -> list[Mark]:
        """The likeliest text."""
        best = self.chances.argmax(axis=1).tolist()
        spans = [(output, list(frames)) for output, frames in groupby(range(len(best)), best.__getitem__)]
        peaks = [(max(frames, key=lambda n: self.chances[n, out]), out) for out, frames in spans if out != BLANK]
        return [self._mark(frame, CHARACTERS[output]) for frame, output in peaks]

    @cached_property
    def word(self) -> str:
        return "".join(mark.character for mark in self.marks if mark.character.isalpha()).upper()

    def cost(self, word: str) -> float:
        """In nats: how unlikely it is that the letters are these."""
        if word not in self._costs:
            self._costs[word] = self._summed_cost(word)
        return self._costs[word]

    def _summed_cost(self, word: str) -> float:
        """Over all ways of placing its letters in the frames."""
        columns = np.full(2 * len(word) + 1, NOTHING)
        columns[1::2] = [LETTERS.find(letter) for letter in word]
        shapes = np.where(columns == LETTERS.index("L"), LETTERS.index("I"), columns)
        may_leap = shapes[2:] != shapes[:-2]  # two alike need a frame of nothing between them
        paths, cost = np.eye(1, len(columns))[0], 0.0
        for chances in self._letters[self._telling][:, columns] + NEVER:
            moved = paths.copy()
            moved[1:] += paths[:-1]
            moved[2:] += paths[:-2] * may_leap
            paths = moved * chances
            cost -= math.log(total := paths.sum())
            paths /= total
        return max(cost - math.log(paths[-2:].sum() + 1e-300), 0)

    def extra_cost(self, word: str) -> float:
        """Beyond that of its own likeliest letters."""
        return 0.0 if word == self.word else max(self.cost(word) - self.cost(self.word), 0)

    def likeliest(self, may_begin: Callable[[str], bool]) -> list[Mark]:
        """The likeliest text whose letters, and each beginning of them, pass the test; empty if none comes close."""
        beam: dict[tuple[str, bool], tuple[float, tuple[int, ...]]] = {("", False): (1.0, ())}
        for frame in self._telling.tolist():
            *chances, nothing = self._letters[frame].tolist()
            letters = [(LETTERS[n], chance) for n, chance in enumerate(chances) if chance > WORTH_TRYING]
            grown: dict[tuple[str, bool], tuple[float, tuple[int, ...]]] = {}
            for (word, in_letter), (so_far, frames) in beam.items():
                steps = [(word, False, nothing + NEVER, frames)]
                for letter, chance in letters:
                    if in_letter and word[-1] == letter:
                        steps.append((word, True, chance, frames))
                    elif not (in_letter and word[-1] + letter in ("IL", "LI")) and may_begin(word + letter):
                        steps.append((word + letter, True, chance * LETTER_BONUS, (*frames, frame)))
                for longer, is_letter, chance, its_frames in steps:
                    path = so_far * chance, its_frames
                    grown[longer, is_letter] = max(grown.get((longer, is_letter), path), path)
            best = sorted(grown.items(), key=lambda item: -item[1][0])[:BEAM]
            beam = {state: path for state, path in best if path[0] > NEVER * best[0][1][0]}
        (word, _), (_, frames) = next(iter(beam.items()))
        chosen = [
            self._mark(frame, self._in_its_case(frame, letter)) for frame, letter in zip(frames, word, strict=True)
        ]
        signs = [mark for mark in self.marks if not mark.character.isalpha()]
        kept = [mark for mark in signs if mark.character == " " or all(abs(mark.frame - n) > 1 for n in frames)]
        return sorted(chosen + kept) if chosen else []

    @cached_property
    def _letters(self) -> Maps:
        """Frames x 26 letters and nothing."""
        capitals, small = self.chances[:, :NOTHING], self.chances[:, NOTHING : 2 * NOTHING]
        letters = np.c_[capitals + small, self.chances[:, 2 * NOTHING :].sum(axis=1)]
        for letter, shape in TWINS.items():
            letters[:, LETTERS.index(letter)] += TWIN_SHARE * self.chances[:, CHARACTERS.index(shape)]
        return np.asarray(letters, np.float32)

    @cached_property
    def _telling(self) -> NDArray[np.intp]:
        quiet = self._letters[:, NOTHING] > QUIET
        return np.flatnonzero(~(quiet & np.r_[True, quiet[:-1]]))

    def _in_its_case(self, frame: int, letter: str) -> str:
        capital, small = (self.chances[frame, CHARACTERS.index(c)] for c in (letter, letter.lower()))
        bar = TWIN_SHARE * self.chances[frame, CHARACTERS.index("l" if letter == "I" else "I")]
        capital += self.chances[frame, CHARACTERS.index("0")] * (letter == "O")
        return letter if capital + bar * (letter == "I") > small + bar * (letter == "L") else letter.lower()

    def _mark(self, frame: int, character: str) -> Mark:
        """A character may be spread over the frames around its own."""
        near = slice(max(frame - 1, 0), frame + 2)
        if character.isalpha():
            own, column = self._letters, LETTERS.index(character.upper())
        else:
            own, column = self.chances, CHARACTERS.index(character)
        rivals = 1 - own[frame, column] - self.chances[frame, BLANK]
        return Mark(frame, character, float(max(1 - own[near, column].sum(), rivals, 0)))
