"""The built-in recogniser of Latin text. It knows more fonts than Tesseract, and reads through a strike."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby

from bot.vision.wordlist.foreground import TextLine
from bot.vision.wordlist.recognise import Character
from ocr_model.recogniser.ctc import BY_SIZE, CtcDecoder, Symbol
from ocr_model.recogniser.line import TEXT_HEIGHT, normalise_line
from ocr_model.recogniser.model import MARGIN, frame_probs
from ocr_model.recogniser.weights import load_weights

_shipped_weights = cache(load_weights)


@dataclass(frozen=True)
class CtcPrediction:
    """A LinePrediction that has a probability for every character in every frame."""

    decoder: CtcDecoder
    left: float  # of the first frame, in the page's pixels
    step: float  # from one frame to the next

    @cached_property
    def characters(self) -> list[Character]:
        return self._placed(self.decoder.greedy)

    def between(self, left: float, right: float) -> "CtcPrediction":
        count = len(self.decoder.probs)
        first, last = (math.ceil(min(max((x - self.left) / self.step, 0), count)) for x in (left, right))
        if (first, last) == (0, count):
            return self
        first = min(first, count - 1)
        decoder = CtcDecoder(self.decoder.probs[first : max(last, first + 1)])
        return CtcPrediction(decoder, self.left + first * self.step, self.step)

    def cost(self, word: str) -> float:
        return self.decoder.cost(word)

    def alternatives(self, is_prefix: Callable[[str], bool]) -> list[list[Character]]:
        return [self._placed(symbols) for symbols in self.decoder.beam_search(is_prefix)[:4]]

    def _placed(self, symbols: Sequence[Symbol]) -> list[Character]:
        words = groupby((symbol.character for symbol in symbols), lambda character: character == " ")
        text = "".join(_in_one_case("".join(word)) for _, word in words)
        return [Character(c, self.left + s.frame * self.step, s.error_prob) for c, s in zip(text, symbols, strict=True)]


def recognise(lines: Sequence[TextLine]) -> list[CtcPrediction]:
    """Return a prediction for each line."""
    all_probs = frame_probs([normalise_line(line.foreground) for line in lines], _shipped_weights()) if lines else []
    predictions = []
    for line, probs in zip(lines, all_probs, strict=True):
        margin = MARGIN / TEXT_HEIGHT * line.box.height + 1
        step = (line.box.width + 2 * margin) / len(probs)
        predictions.append(CtcPrediction(CtcDecoder(probs), line.box.left - margin, step))
    return predictions


def _in_one_case(word: str) -> str:
    """Return the word with each letter whose shape doesn't show its case in the case of the others."""
    telling = [
        letter for letter in word[1:] if letter.isalpha() and letter.upper() not in BY_SIZE and letter not in "Il"
    ]
    if not telling:
        return word
    if sum(map(str.isupper, telling)) * 2 > len(telling):
        return "".join(c.upper() if c.upper() in BY_SIZE else "I" if c == "l" else c for c in word)
    return word[0] + "".join(c.lower() if c in BY_SIZE else "l" if c == "I" else c for c in word[1:])
